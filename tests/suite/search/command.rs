//! `tilepath path` and `tilepath scen`.

#![cfg(feature = "cli")]

use std::{fs, process::Command};

use serde_json::{Value, json};

/// Runs the command beside these files. Gives the exit code, the output and the messages.
fn run(files: &[(&str, &str)], arguments: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut tilepath = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    let output = tilepath.current_dir(&folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn path(map: &str, options: &str) -> (i32, Value) {
    let name = if map.starts_with(['[', '{']) { "map.json" } else { "map.txt" };
    let (code, out, _) = run(&[(name, map)], format!("path {name} --json {options}").trim_end());
    (code, serde_json::from_str(&out).unwrap_or_default())
}

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let (code, out, _) =
        run(&[("cave.txt", include_str!("../../../maps/cave.txt"))], "path cave.txt");
    assert!(
        code == 0 && out.contains('*') && include_str!("../../../README.md").contains(&out),
        "{out}"
    );
}

#[test]
fn a_path_as_json() {
    let expected = json!({
        "cost": 4.5, "length": 3.0, "waypoints": [[0, 0], [2, 0], [2, 1]],
        "steps": [[0, 0], [1, 0], [2, 0], [2, 1]], "expanded": 4, "goal": [2, 1], "shortfall": null,
    });
    assert_eq!(path("S~.\n##G", "--weight ~=2.5"), (0, expected));
}

#[test]
fn a_trace_comes_before_the_path_and_keeps_out_of_json() {
    let table = "          node    cost  estimate  predecessor\n\
                 visit 2   (1, 0)  1     1         (0, 0)\n\
                 frontier  (2, 0)  2     0         (1, 0)\n";
    let (code, out, _) = run(&[("map.txt", "S.G")], "path map.txt --trace");
    assert!(code == 0 && out.contains(table) && out.ends_with("3 expanded\n"), "{out}");
    let (_, out, messages) = run(&[("map.txt", "S.G")], "path map.txt --trace --json");
    assert!(messages.contains(table), "{messages}");
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap(), path("S.G", "").1);
}

#[test]
fn movement_options_and_negative_coordinates() {
    let map = r#"{"origin": [-2, -1], "rows": [[0, 1, 0], [1, 0, 0], [7, 7, 7]]}"#;
    let cost =
        |options: &str| path(map, &format!("--from -2,-1 --to 0,0 {options}")).1["cost"].as_f64();
    assert_eq!(cost("--finder JPS"), None);
    assert_eq!(
        cost("--diagonal tunnelling --heuristic zero"),
        Some(1.0 + std::f64::consts::SQRT_2)
    );
    assert_eq!(cost("--diagonal never --walkable 0 --walkable 1 --prepare"), Some(3.0));
    assert_eq!(path(map, "--from -2,-1 --to -1,-1 --size 2 --weight 1=4").1["cost"], 4.0);
}

#[test]
fn several_goals_and_getting_near() {
    assert_eq!(path("..S.#G", "--to 0,0 --to 3,0").1["goal"], json!([3, 0]));
    let (code, near) = path("..S.#G", "--nearest");
    assert_eq!(
        (code, &near["steps"], &near["shortfall"]),
        (0, &json!([[2, 0], [3, 0]]), &json!("unreachable"))
    );
}

#[test]
fn no_path_exits_1_and_bad_input_2() {
    for (options, code) in [
        ("", 1),
        ("--to 9,9", 1),
        ("--from 1,0", 1),
        ("--finder astr", 2),
        ("--heuristic octil", 2),
        ("--weight .=0", 2),
        ("--weight .", 2),
        ("--walkable ab", 2),
        ("--size 0", 2),
        ("--to 1", 2),
    ] {
        assert_eq!(path("S#G", options).0, code, "{options}");
    }
    for map in ["", "S.\n.", "...", "SSG"] {
        assert_eq!(path(map, "").0, 2, "{map}");
    }
    assert!(run(&[], "path absent.txt").2.contains("absent.txt"));
}

const ROOM: (&str, &str) = ("room.map", "type octile\nheight 2\nwidth 4\nmap\n.S@.\nG.@.\n");

#[test]
fn s_and_g_are_only_terrain_in_a_moving_ai_map() {
    assert_eq!(run(&[ROOM], "path room.map").0, 2);
    assert_eq!(run(&[ROOM], "path room.map --from 1,0 --to 0,1").0, 0);
}

#[test]
fn a_scenario_is_answered_and_checked() {
    let scenario = |cost: &str| {
        format!("version 1\n0 room.map 4 2 0 0 1 0 {cost}\n0 room.map 4 2 0 0 3 0 0\n")
    };
    let (code, out, _) = run(
        &[ROOM, ("s", &scenario("1"))],
        "scen room.map s --finder jps --prepare --repeat 2 --json",
    );
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((code, &report["costs"]), (0, &json!([1.0, null])));
    for figure in ["mean_us", "load_s", "prepare_s", "prepared_bytes"] {
        assert!(report[figure].as_f64().unwrap() > 0.0, "{figure}");
    }
    let (code, _, messages) = run(&[ROOM, ("s", &scenario("1.5"))], "scen room.map s");
    assert!(code == 1 && messages.contains("line 2"), "{messages}");
    let (code, _, messages) =
        run(&[ROOM, ("s", &scenario("1").replace(" 4 2 ", " 8 8 "))], "scen room.map s");
    assert!(code == 2 && messages.contains("8 x 8"), "{messages}");
}
