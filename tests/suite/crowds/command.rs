//! `tilepath field` and `tilepath crowd`.

#![cfg(feature = "cli")]

use std::{fs, process::Command};

use serde_json::{Value, json};

const MAP: &str = "....#.\n#.~###\n";

/// The exit code, the output and the errors, with `map` and `scen` as files.
fn run(arguments: &str, trips: &[[i32; 4]]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let rows = trips.iter().map(|[a, b, c, d]| format!("0 map 6 2 {a} {b} {c} {d} 0\n"));
    let scenario = rows.fold("version 1\n".to_owned(), |text, row| text + &row);
    fs::write(folder.path().join("map"), MAP).unwrap();
    fs::write(folder.path().join("scen"), scenario).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    let output = command.current_dir(&folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn part(output: &str, key: &str) -> Value {
    serde_json::from_str::<Value>(output).unwrap()[key].take()
}

#[test]
fn field_prints_and_draws_costs() {
    let (code, output, _) =
        run("field map --to 0,0 --to 5,0 --weight ~=3 --diagonal never --json", &[]);
    let costs = json!([[0.0, 1.0, 2.0, 3.0, null, 0.0], [null, 2.0, 3.0, null, null, null]]);
    assert_eq!((code, part(&output, "costs")), (0, costs));
    assert!(run("field map --to 0,0", &[]).1.starts_with("G←←←#.\n#↑~###\n5 tiles"));
    let (code, output, errors) = run("field map --to 4,0 --json", &[]);
    assert_eq!((code, part(&output, "costs")[0][0].take()), (1, Value::Null));
    assert!(errors.contains("the goal is blocked"));
    assert_eq!(run("field map", &[]).0, 2);
}

#[test]
fn crowd_plays_until_all_arrive_or_rest() {
    let trips = [[0, 0, 3, 0], [3, 0, 0, 0]];
    let (code, output, _) = run("crowd map scen --units 2 --json", &trips);
    let turns = part(&output, "turns");
    assert_eq!((code, &turns[0]), (0, &json!([[0, 0], [3, 0]])));
    assert_eq!(turns.as_array().unwrap().last(), Some(&json!([[3, 0], [0, 0]])));
    let output = run("crowd map scen --units 1 --turns 2 --json", &trips).1;
    assert_eq!(part(&output, "turns"), json!([[[0, 0]], [[1, 0]], [[2, 0]]]));
    assert!(run("crowd map scen --units 2", &trips).1.starts_with("O..O#.\n#.~###\nturn"));
    let output = run("crowd map scen --units 2 --json", &[[1, 0, 3, 0], [2, 0, 3, 0]]).1;
    assert_eq!(part(&output, "turns"), json!([[[1, 0], [2, 0]], [[2, 0], [3, 0]]]));
}

#[test]
fn crowd_names_the_row_at_fault() {
    for (trips, expected, words) in [
        (&[[0, 0, 3, 0]][..], 2, "--units is 2, but there are 1 rows"),
        (&[[0, 0, 3, 0], [0, 0, 2, 0]], 2, "line 3: (0, 0) is taken"),
        (&[[0, 0, 3, 0], [4, 0, 2, 0]], 2, "line 3: a unit cannot stand at (4, 0)"),
        (&[[0, 0, 3, 0], [1, 1, 5, 0]], 1, "line 3: (5, 0) cannot be reached"),
    ] {
        let (code, _, errors) = run("crowd map scen --units 2", trips);
        assert!(code == expected && errors.contains(words), "{code}: {errors}");
    }
}

#[test]
fn crowd_says_how_many_have_not_arrived() {
    let (apart, shared) = ([[0, 0, 3, 0], [3, 0, 0, 0]], [[1, 0, 3, 0], [2, 0, 3, 0]]);
    for (options, trips, arrived, ending) in [
        ("", apart, 2, "x)  \n"),
        (" --turns 1", apart, 0, "2 of 2 units have not arrived: --turns ran out\n"),
        ("", shared, 1, "1 of 2 units have not arrived: all are at rest\n"),
    ] {
        let (code, output, _) = run(&format!("crowd map scen --units 2{options} --json"), &trips);
        assert_eq!((code, part(&output, "arrived")), (0, json!(arrived)));
        let (code, output, _) = run(&format!("crowd map scen --units 2{options}"), &trips);
        assert!(code == 0 && output.ends_with(ending), "{output}");
    }
}
