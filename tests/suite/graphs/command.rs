//! `tilepath graph`.

#![cfg(feature = "cli")]

use std::process::Command;

use serde_json::{Value, json};

/// The exit code, standard output and standard error.
fn run(file: &str, args: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    let output = command.args(["graph", file]).args(args.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run_on(text: &str, args: &str) -> (i32, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    run(file.path().to_str().unwrap(), args)
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn reports_the_worked_example_as_json() {
    let letters = |text: &str| text.chars().collect::<Vec<_>>();
    let rows = [
        ("dijkstra", "BAFGDC", "BAGDC", 9.0),
        ("A*", "BFAGDC", "BAGDC", 9.0),
        ("bfs", "BAFEGC", "BEC", 19.0),
        ("floyd", "", "BAGDC", 9.0),
    ];
    for (finder, visited, nodes, cost) in rows {
        let args = format!("--from B --to C --json --trace --finder {finder}");
        let (code, out, trace) = run("maps/peril.json", &args);
        let report = json!({"cost": cost, "nodes": letters(nodes), "visited": letters(visited)});
        assert_eq!((code, parsed(&out)), (0, report));
        assert_eq!(trace.matches("visit ").count(), visited.len());
    }
}

#[test]
fn prints_a_table_after_each_visit() {
    let (_, out, _) = run("maps/peril.json", "--from B --to C --finder astar --trace");
    let first = [
        "          node  cost  estimate  predecessor",
        "visit 1   B     0     10        -",
        "frontier  F     3     18        B",
        "frontier  A     3     23        B",
        "frontier  E     17    13        B",
        "",
    ];
    assert_eq!(out.lines().take(6).collect::<Vec<_>>(), first);
    assert!(out.ends_with("astar: B to C, cost 9, 4 steps, 6 expanded\n"), "{out}");
}

#[test]
fn a_route_reads_as_directions() {
    let (_, out, _) = run("maps/house.json", "--from cellar --to porch");
    let directions = [
        "cellar -> kitchen: up, cost 3",
        "kitchen -> hall: west, cost 1",
        "hall -> porch: south, cost 1",
    ];
    assert_eq!(out.lines().take(3).collect::<Vec<_>>(), directions);
}

#[test]
fn exits_with_one_if_there_is_no_route() {
    let text = r#"{"edges": [{"from": -1, "to": "2", "one_way": true}]}"#;
    assert_eq!(run_on(text, "--from -1 --to 2").0, 0);
    for (finder, visited) in [("dijkstra", json!(["2"])), ("floyd", json!([]))] {
        let (code, out, _) = run_on(text, &format!("--from 2 --to -1 --json --finder {finder}"));
        assert_eq!(
            (code, parsed(&out)),
            (1, json!({"cost": null, "nodes": [], "visited": visited}))
        );
    }
}

#[test]
fn exits_with_two_on_bad_input() {
    let faults = [
        ("peril", "--from B --to Z", r#"unknown node "Z"; choose from B, A"#),
        ("peril", "--from Z --to B --finder floyd", r#"unknown node "Z""#),
        ("peril", "--from B --to C --finder jps", "jps needs a grid"),
        ("peril", "--from B --to C --finder thetastar", "thetastar needs a grid"),
        ("peril", "--from B --to C --finder best", "dfs, floyd"),
        ("missing", "--from B --to C", "maps/missing.json"),
    ];
    for (name, args, cause) in faults {
        let (code, out, message) = run(&format!("maps/{name}.json"), args);
        assert!(code == 2 && out.is_empty() && message.contains(cause), "{message}");
    }
}

#[test]
fn names_cannot_command_the_terminal() {
    let text = r#"{"edges": [{"from": "a", "to": "\u001b[2J", "label": "\u001b[1m"},
        {"from": "\u001b[2J", "to": "b"}]}"#;
    let runs = [
        run_on(text, "--from a --to b --trace"),
        run_on(text, "--from a --to b --trace --finder floyd"),
        run_on(text, "--from a --to c"),
        run_on(r#"{"\u001b[2J": 1}"#, "--from a --to b"),
    ];
    for (_, out, message) in runs {
        let all = out + &message;
        assert!(!all.contains('\u{1b}') && all.contains("u{1b}[2J"), "{all}");
    }
}

#[test]
fn a_trace_from_both_ends_gives_each_row_its_side() {
    let sides = |finder: &str| {
        let out = run("maps/peril.json", &format!("--from B --to C --trace --finder {finder}")).1;
        let rows = out.lines().filter(|line| line.starts_with("visit"));
        rows.map(|row| row.rsplit(' ').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(sides("bibfs"), ["start", "goal"]);
    assert_eq!(sides("bfs")[..2], ["-", "B"]);
}

#[test]
fn a_name_cannot_turn_the_text_round() {
    let text = r#"{"edges": [{"from": "a", "to": "b", "label": "\u202e\u2066\u200f\u061cé"}]}"#;
    let out = run_on(text, "--from a --to b").1;
    assert!(out.contains(r"\u{202e}\u{2066}\u{200f}\u{61c}é"), "{out}");
}

#[test]
fn a_bare_list_of_edges_is_told_what_it_lacks() {
    let (code, _, errors) = run_on(r#" [{"from": "a", "to": "b"}]"#, "--from a --to b");
    assert!(code == 2 && errors.contains(r#"{"edges": [...]}"#), "{errors}");
}
