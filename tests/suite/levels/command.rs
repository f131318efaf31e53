//! The same marks in the command, and what `info` makes of them.

use std::{
    fs,
    process::{Command, Output},
};

use serde_json::Value;

use super::{layer, map};

/// Options are parted by spaces.
fn output(command: &str, map: &str, options: &str) -> Output {
    let mut tilepath = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    tilepath.args([command, map]).args(options.split_whitespace()).output().unwrap()
}

/// The message of a command that must fail.
#[track_caller]
fn refused(command: &str, map: &str, options: &str) -> String {
    let output = output(command, map, options);
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// The output and the messages of a command that must succeed.
#[track_caller]
fn run(command: &str, map: &str, options: &str) -> (String, String) {
    let output = output(command, map, options);
    assert!(output.status.success(), "{output:?}");
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
fn report(command: &str, map: &str, options: &str) -> Value {
    serde_json::from_str(&run(command, map, &format!("{options} --json")).0).unwrap()
}

fn saved(folder: &tempfile::TempDir, name: &str, text: &str) -> String {
    fs::write(folder.path().join(name), text).unwrap();
    folder.path().join(name).to_str().unwrap().to_owned()
}

#[test]
fn info_suggests_marks_and_counts_what_they_block() {
    let (out, _) = run("info", "maps/yard.tmx", "");
    assert!(
        out.ends_with("marks:\n  --walls-objects Collision\n  --walls-shapes\n  --bridge Bridge\n"),
        "{out}"
    );
    assert!(out.contains("object layers:\n  \"Collision\": 3 objects"));
    let all = report("info", "maps/yard.tmx", "--walls-objects Collision --bridge Bridge");
    assert_eq!([&all["blocked"], &all["thin_walls"]], [10, 5]);
    assert_eq!(report("info", "maps/yard.tmx", "--walls-shapes=Props --subdivide 2")["blocked"], 4);
    assert_eq!(
        report("info", "maps/island.ldtk", "--walls Terrain:rock --level Cove")["blocked"],
        2
    );

    let folder = tempfile::tempdir().unwrap();
    let text = map(1, 1, &(layer("Bob&apos;s $(walls)", "1") + &layer("-walls&#10;", "1")));
    let (out, _) = run("info", &saved(&folder, "a.tmx", &text), "");
    assert!(out.ends_with("  --walls 'Bob'\\''s $(walls)'\n  --walls=$'-walls\\n'\n"), "{out}");
}

#[test]
fn thin_walls_and_neighbours_reach_the_subcommands() {
    let options = "--walls-objects Collision --diagonal never";
    assert_eq!(report("path", "maps/yard.tmx", options)["cost"], 19.0);
    assert_eq!(report("field", "maps/yard.tmx", options)["costs"][0][0], 19.0);
    let folder = tempfile::tempdir().unwrap();
    for (shape, rule, cost) in [("hexagonal", "", 1.0), ("staggered", "--diagonal never", 2.0)] {
        let head = format!("<map orientation='{shape}' staggeraxis='y' hexsidelength='8'");
        let file =
            saved(&folder, "a.tmx", &map(2, 2, &layer("A", "0,0,0,0")).replace("<map", &head));
        assert_eq!(
            report("path", &file, &format!("--walls A --from 0,0 --to 1,0 {rule}"))["cost"],
            cost
        );
        assert_eq!(report("path", &file, "--walls A --from 0,1 --to 1,0")["cost"], 1.0);
        assert_eq!(report("info", &file, "")["width"], 2);
    }
}

#[test]
fn other_hexagons_than_the_file_has_are_refused_if_they_would_change_its_grid() {
    let fault = refused("path", "maps/yard.tmx", "--walls-objects Collision --hex odd-r");
    assert!(fault.contains("thin walls between squares"), "{fault}");
    let folder = tempfile::tempdir().unwrap();
    let head = "<map orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='8'";
    let file = saved(&folder, "a.tmx", &map(2, 2, &layer("A", "0,0,0,0")).replace("<map", head));
    let options = |layout| format!("--walls A --from 0,0 --to 1,0 --hex {layout}");
    assert_eq!(report("path", &file, &options("odd-r"))["cost"], 1.0);
    assert!(refused("path", &file, &options("even-q")).contains("has odd-r hexagons"));
}

#[test]
fn flip_bits_and_misspelt_keys_get_a_note() {
    let folder = tempfile::tempdir().unwrap();
    let table = saved(&folder, "a.csv", "3,-2147483645,1073741827,-1\n");
    assert!(run("info", &table, "").1.contains("--ignore-flips"));
    let blocked = |options| report("info", &table, options)["blocked"].clone();
    assert_eq!([blocked("--walkable 3"), blocked("--walkable 3 --ignore-flips")], [3, 1]);
    let rows = saved(&folder, "a.json", r#"{"orgin": [5, 5], "rows": [[0]]}"#);
    assert!(run("info", &rows, "").1.contains("\"orgin\" is ignored"));
}

#[test]
fn the_command_words_the_marks_that_an_error_asks_for() {
    let folder = tempfile::tempdir().unwrap();
    let odd = "<objectgroup name='$5 &apos;`ls`'><object width='9' height='9'><properties>\
               <property name='solid'/></properties></object></objectgroup>";
    let fault =
        refused("info", &saved(&folder, "a.tmx", &map(1, 1, odd)), "--walls-property solid");
    assert!(fault.contains(r"give --walls-objects '$5 '\''`ls`' or --walls-property "), "{fault}");
    assert!(refused("path", "maps/yard.tmx", "").contains("give --walls LAYER or"));
    assert!(refused("path", &saved(&folder, "a.txt", "S..\n.G"), "").contains("give --pad"));
}

#[test]
fn info_counts_its_suggestions_and_names_a_project_only_if_it_matters() {
    let info = |name: &str| run("info", &format!("tests/data/levels/cases/{name}"), "").0;
    let end = "block 2 of 15 tiles, and make 0 thin walls\nlikely marks:\n  --walls Collision\n";
    assert!(info("floor2.tmx").ends_with(end));
    assert!(info("enum-int.tmx").contains("  --walls-property terrain=Wall\n  --project "));
    assert!(info("sensor.tmx").ends_with("marks:\n  --walls-shapes=G:solid\n"));

    let folder = tempfile::tempdir().unwrap();
    let named =
        (0..300).map(|number| format!("<object name='tree{number}'/><object name='coin'/>"));
    let text = map(1, 1, &super::objects(&named.collect::<String>()));
    let (out, _) = run("info", &saved(&folder, "a.tmx", &text), "");
    assert!(out.lines().count() < 50 && out.contains("\"coin\" at (0, 0) and 299 more"), "{out}");
}

#[test]
fn a_picture_is_a_map_of_colours() {
    let cost = |options: &str| {
        let options = format!("--from 1,3 --to 3,3 --diagonal never {options}");
        report("path", "maps/cave.png", &options)["cost"].clone()
    };
    assert_eq!(
        [cost(""), cost("--weight #4080FF=2"), cost("--walkable fff --walkable 4080ff")],
        [4.0, 3.0, 2.0]
    );
    assert!(run("info", "maps/cave.png", "").0.contains("#4080ff: 1\n"));
    assert!(refused("path", "maps/cave.png", "--walkable blue").contains("colours such as"));
}

#[test]
fn a_file_of_another_kind_is_refused_as_that() {
    let folder = tempfile::tempdir().unwrap();
    for (extension, text, kind) in [
        ("tscn", "[gd_scene format=3]\n\n[node name=\"Map\"]\n", "Godot"),
        ("lua", "return {\n  version = \"1.10\",\n}\n", "Lua"),
        ("svg", "<?xml version=\"1.0\"?>\n<!-- a -->\n<svg></svg>", "SVG"),
        ("tsx", "<?xml version=\"1.0\"?>\n<tileset name=\"t\"/>", "tileset"),
    ] {
        for extension in [extension, "txt", "xml"] {
            let fault = refused("info", &saved(&folder, &format!("a.{extension}"), text), "");
            assert!(fault.contains(kind) && !fault.contains("pad"), "{fault}");
        }
    }
    for name in ["a.json", "a.tsj"] {
        let tileset = saved(&folder, name, r#"{"type": "tileset", "tilewidth": 16}"#);
        assert!(refused("info", &tileset, "").contains("a Tiled tileset"));
    }
}
