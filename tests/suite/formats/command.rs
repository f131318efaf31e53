//! The command on each kind of map, and `info`, `compare` and `--image`.

#![cfg(feature = "cli")]

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

/// The exit code, the output and the messages. Arguments are parted by spaces, after the map.
fn run(command: &str, map: &str, options: &str) -> (i32, String, String) {
    let mut tilepath = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    let output = tilepath.args([command, map]).args(options.split_whitespace()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn report(command: &str, map: &str, options: &str) -> Value {
    let (code, out, messages) = run(command, map, &format!("{options} --json"));
    assert_eq!(code, 0, "{messages}");
    serde_json::from_str(&out).unwrap()
}

#[track_caller]
fn cost(map: &str, options: &str) -> Value {
    report("path", map, &format!("{options} --diagonal never"))["cost"].clone()
}

#[track_caller]
fn assert_refused(map: &str, options: &str, words: &str) {
    let (code, out, messages) = run("path", map, options);
    assert!(code == 2 && out.is_empty() && messages.contains(words), "{code}: {messages}");
}

fn saved(folder: &TempDir, name: &str, text: &str) -> String {
    let file = folder.path().join(name);
    fs::write(&file, text).unwrap();
    file.to_str().unwrap().to_owned()
}

#[test]
fn editors_maps_take_their_marks_and_ends() {
    let folder = tempfile::tempdir().unwrap();
    saved(&folder, "keep.tsx", include_str!("../../../maps/keep.tsx"));
    let tiled_json = saved(&folder, "keep.JSON", include_str!("../../../maps/keep.tmj"));
    for map in ["maps/keep.tmx", "maps/keep.tmj", &tiled_json] {
        assert_eq!(cost(map, "--walls Walls"), 18.0);
        assert_eq!(cost(map, "--walls-property solid --weight-property cost --to 6,4"), 4.0);
        assert_eq!(cost(map, "--walls Walls --from Goal --to Start"), 18.0);
        assert_eq!(run("path", map, "--walls Walls --walls Ground").0, 1);
        assert_refused(
            map,
            "",
            "\"Ground\", \"Building/Walls\"\n  properties: \"cost\", \"solid\"",
        );
        assert_refused(map, "--walls Walls --to Exit", "choose from Goal, Start");
        assert_refused(map, "--walls Walls --from start", "letter case counts, so write \"Start\"");
        assert_eq!(report("field", map, "--walls Walls --to Start")["costs"][1][1], 0.0);
    }
    let ldtk_json = saved(&folder, "island.json", include_str!("../../../maps/island.ldtk"));
    for map in ["maps/island.ldtk", &ldtk_json] {
        assert_eq!(run("path", map, "--walls Terrain").0, 1);
        assert_eq!(cost(map, "--walls Terrain --walkable marsh"), 8.0);
        assert_eq!(cost(map, "--walls Terrain --weight 3=2.5"), 11.0);
        assert_eq!(cost(map, "--walls Terrain --to Chest"), 3.0);
        assert_eq!(cost(map, "--walls Terrain --level Cove"), 5.0);
        assert_refused(map, "--walls Terrain --from Chest", "(6, 1) and at (1, 4)");
    }
    assert_refused("maps/cellar.csv", "--walls Walls", "are for Tiled and LDtk");
}

#[test]
fn tables_hold_numbers_or_letters() {
    let folder = tempfile::tempdir().unwrap();
    let table = |text| saved(&folder, "a.csv", text);
    assert_eq!(cost("maps/cellar.csv", "--weight 2=3"), 19.0);
    assert_eq!(cost(&table("S;5;G\n#;.;#"), "--weight 5=5"), 6.0);
    assert_eq!(cost(&saved(&folder, "a.tsv", "0.0\t0E+00\n1\t0"), "--from 0,0 --to 1,1"), 2.0);
    assert_eq!(cost(&table("S,,\n#,#,\nG,,"), "--pad ."), 6.0);
    assert_refused(&table("S,,\n#,#,\nG,,"), "", "--pad");
    assert_refused(
        &table("A,B\n0,0\n0,0"),
        "--from 0,1 --to 1,1",
        "line 1, column 1: this row is letters",
    );
    assert_refused(&table("A,0\n0,0\n0,0"), "--from 0,1 --to 1,1", "(0, 0) is 'A'");
    assert_refused(&table("0,０\n0,0"), "--from 0,1 --to 1,1", "(1, 0) is '０'");

    let from_tiled = table("-1,0,-1\n-1,-2147483645,-1\n-1,-1,-1\n");
    assert_eq!(cost(&from_tiled, "--walkable -1 --from 0,0 --to 2,0"), 6.0);
    assert!(run("path", &from_tiled, "--from 0,0 --to 2,0").2.contains("--walkable -1"));
}

#[test]
fn a_marker_is_walkable_only_as_a_default_end() {
    let folder = tempfile::tempdir().unwrap();
    let map = saved(&folder, "a.txt", "_S_G\n____\n");
    assert_eq!(cost(&map, "--walkable _"), 2.0);
    assert_eq!(cost(&map, "--walkable _ --weight G=5"), 6.0);
    assert_eq!(cost(&map, "--walkable _ --from 0,0"), 5.0);
    assert_eq!(cost(&saved(&folder, "b.txt", "S\n#.G\n"), "--pad ."), 3.0);
}

#[test]
fn info_gives_the_size_and_layers() {
    let layers =
        json!([{"name": "Ground", "nonempty": 96}, {"name": "Building/Walls", "nonempty": 45}]);
    assert_eq!(
        report("info", "maps/keep.tmx", ""),
        json!({"width": 12, "height": 8, "origin": [0, 0], "layers": layers})
    );
    let cove = json!({"width": 5, "height": 5, "origin": [0, 0], "layers": [{"name": "Terrain", "nonempty": 15}]});
    assert_eq!(report("info", "maps/island.ldtk", "--level Cove"), cove);
    assert_eq!(
        report("info", "maps/cellar.csv", ""),
        json!({"width": 8, "height": 5, "origin": [0, 0], "layers": []})
    );

    let folder = tempfile::tempdir().unwrap();
    let text = include_str!("../../../maps/island.ldtk")
        .replace("identifier\": \"", "identifier\": \"\\u001b[2J");
    let (_, out, _) = run("info", &saved(&folder, "a.ldtk", &text), "");
    assert!(out.contains("[2JChest\" at (6, 1)") && !out.contains('\u{1b}'), "{out:?}");
}

#[test]
fn compare_agrees_with_path_and_draws_a_panel_for_each_finder() {
    let folder = tempfile::tempdir().unwrap();
    let image = saved(&folder, "a.svg", "");
    let all = report("compare", "maps/ford.txt", &format!("--weight ~=3 --image {image}"));
    let (rows, svg) = (all["finders"].as_array().unwrap(), fs::read_to_string(image).unwrap());
    let table = run("compare", "maps/ford.txt", "--weight ~=3").1;
    assert_eq!(
        [rows.len(), svg.matches("<g ").count(), table.lines().count() - 1],
        [tilepath::Finder::ALL.len(); 3]
    );
    for row in rows {
        let finder = row["finder"].as_str().unwrap();
        let path = report("path", "maps/ford.txt", &format!("--weight ~=3 --finder {finder}"));
        assert_eq!([&row["cost"], &row["expanded"]], [&path["cost"], &path["expanded"]]);
        assert_eq!(row["steps"], path["steps"].as_array().unwrap().len() - 1);
        assert!(svg.contains(&format!(">{finder}: cost")));
    }
    assert_eq!(run("compare", "maps/island.ldtk", "--walls Terrain").0, 1);
}

#[test]
fn a_picture_goes_by_its_extension_and_is_drawn_with_no_path_too() {
    let folder = tempfile::tempdir().unwrap();
    for (command, name, code, start) in
        [("path", "a.PNG", 1, &b"\x89PNG"[..]), ("info", "a.svg", 0, b"<svg")]
    {
        let image = saved(&folder, name, "");
        assert_eq!(
            run(command, "maps/island.ldtk", &format!("--walls Terrain --image {image}")).0,
            code
        );
        assert!(fs::read(image).unwrap().starts_with(start));
    }
    assert_refused("maps/ford.txt", "--image a.jpg", ".svg or .png");
    assert_refused(
        "maps/ford.txt",
        &format!("--image {}/no/a.png", folder.path().display()),
        "a.png",
    );
}

#[test]
fn a_floor_of_spaces_is_kept_whole() {
    let folder = tempfile::tempdir().unwrap();
    let map = saved(&folder, "a.txt", "\n     \n S#G \n ### \n");
    for floor in ["--walkable= ", "--weight= =1"] {
        let mut tilepath = Command::new(env!("CARGO_BIN_EXE_tilepath"));
        let output = tilepath.args(["path", &map, floor, "--json"]).output().unwrap();
        let path: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(path["steps"], json!([[1, 1], [1, 0], [2, 0], [3, 0], [3, 1]]));
    }
}

#[test]
fn a_map_with_no_floor_gets_a_hint() {
    let folder = tempfile::tempdir().unwrap();
    let map = saved(&folder, "a.txt", "S_G\n");
    assert!(run("path", &map, "").2.contains("--walkable TILE"));
    assert!(run("field", &map, "--walkable x").2.contains("--walkable TILE"));
    assert_eq!(run("path", &map, "--walkable _").2, "");
    assert!(run("path", "maps/keep.tmx", "--walls Ground").2.contains("every tile is a wall"));
}

#[test]
fn info_refuses_options_that_it_would_not_use() {
    for option in
        ["--size 2", "--diagonal never", "--weight 2=3", "--walkable 2", "--weight-property cost"]
    {
        let (code, _, messages) = run("info", "maps/keep.tmx", &format!("--walls Walls {option}"));
        assert!(code == 2 && messages.contains(option.split(' ').next().unwrap()), "{messages}");
    }
}

#[test]
fn info_gives_the_origin_of_an_infinite_map() {
    let folder = tempfile::tempdir().unwrap();
    let text = "<map width='1' height='1' tilewidth='8' tileheight='8' infinite='1'><layer name='A'>\
                <data encoding='csv'><chunk x='-2' y='3' width='1' height='1'>1</chunk></data>\
                </layer></map>";
    assert_eq!(report("info", &saved(&folder, "a.tmx", text), "")["origin"], json!([-2, 3]));
}
