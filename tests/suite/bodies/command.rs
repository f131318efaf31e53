//! `tilepath walk`.

#![cfg(feature = "cli")]

use std::{fs, process::Command};

#[test]
fn walk_prints_and_draws_its_points_or_names_the_fault() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map"), "..#..\n.....\n..#..\n").unwrap();
    for (options, code, words) in [
        ("--to 4,1.5 --json", 0, r#"{"points":[[1.0,1.5],[4.0,1.5]],"length":3.0,"cost":3.0}"#),
        ("--to 4,0 --image walk.svg", 0, "3.000, 1.000\n4.000, 0.000\nlength 3.476\n"),
        ("--to 4,1.5 --radius 0.6 --json", 1, r#"{"points":[],"length":null,"cost":null}"#),
        ("--to -0.5,1", 1, "the goal is outside the map"),
        ("--to 4,1.5 --radius -1", 2, "the radius is -1"),
        ("--to 4,5,1,5", 2, "a point for decimals"),
        ("--to 4,1.5 --size 2", 2, "--radius"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
        let arguments = format!("walk map --from 1,1.5 {options}");
        let output = command.current_dir(&folder).args(arguments.split(' ')).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(code) && text.contains(words), "{options}: {text}");
    }
    assert!(fs::read_to_string(folder.path().join("walk.svg")).unwrap().contains("length 3.48"));
}
