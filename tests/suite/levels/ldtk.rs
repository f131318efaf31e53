//! Tags, groups, entities, cell sizes, worlds and the simple export.

use serde_json::{Value, json};
use tilepath::formats::Loader;

use crate::editors::drawn;

const CAVES: &str = "tests/data/levels/caves.ldtk";

#[track_caller]
fn cells(loader: &Loader<'_>) -> String {
    drawn(&loader.grid().unwrap())
}

#[test]
fn tags_groups_and_entities_are_walls_or_weights() {
    let caves = || Loader::file(CAVES);
    assert_eq!(cells(&caves().walls("Walls:solid")), ".##./....");
    assert_eq!(cells(&caves().walls("Walls").weight("solid", 4.0)), ".44#/....");
    assert_eq!(cells(&caves().walls("Decor:Block").weight("Mud", 3.0)), "..../#3..");
    assert_eq!(cells(&caves().walls_property("Block")), "..../#...");
    for crates in [
        caves().walls_objects("Things:Crate"),
        caves().walls("Things:heavy"),
        caves().walls_property("Things:fixed"),
    ] {
        assert_eq!(cells(&crates), "..../..##");
    }
    assert_eq!(cells(&caves().walls("Walls:rock").weight("Crate", 2.0)), ".#../..22");
}

#[test]
fn mixed_cell_sizes_give_the_finer_grid_and_entities_stand_on_their_pivots() {
    let mixed = Loader::file(CAVES).walls("Walls:rock").walls("Fine").weight("moss", 2.0);
    assert_eq!(cells(&mixed), "..##..22/..##..22/......../.......#");
    let map = mixed.open().unwrap();
    assert_eq!(["Start", "Crate"].map(|name| map.locate(name).unwrap()), [(0, 0), (6, 3)]);
}

#[test]
fn a_world_is_one_grid_in_the_project_and_in_its_export() {
    for file in [CAVES, "tests/data/levels/simplified"] {
        let world = Loader::file(file).walls("Walls").world();
        assert_eq!(cells(&world), ".#####/....../#####.");
        assert_eq!(world.open().unwrap().locate("Crate").unwrap().x, -1);
    }
    let linear = std::fs::read_to_string(CAVES).unwrap().replace("GridVania", "LinearVertical");
    assert_eq!(cells(&Loader::bytes(&linear).walls("Walls").world()), ".###/..../..##/#.##");
}

#[test]
fn an_exported_level_takes_names_and_pivots_from_its_project() {
    let west = Loader::file("tests/data/levels/simplified/West/data.json");
    assert_eq!(cells(&west.clone().walls("Walls:2")), "..#./....");
    assert_eq!(
        cells(&west.project(CAVES).walls("Walls:solid").walls_objects("Things")),
        ".##./..##"
    );
}

/// An empty level of 40 x 16 pixels, with a layer of 8-pixel cells and one of 16.
fn level(name: &str, x: i32) -> Value {
    let layer = |name, size, width: usize, height: usize| {
        json!({"__identifier": name, "__type": "IntGrid", "__gridSize": size, "__cWid": width,
            "__cHei": height, "intGridCsv": vec![0; width * height]})
    };
    json!({"identifier": name, "pxWid": 40, "pxHei": 16, "worldX": x, "worldY": 0,
        "layerInstances": [layer("Fine", 8, 5, 2), layer("Coarse", 16, 3, 1)]})
}

#[test]
fn levels_that_adjoin_on_the_finer_grid_have_no_wall_between() {
    let text =
        json!({"defs": {"layers": []}, "levels": [level("A", 0), level("B", 40)]}).to_string();
    assert_eq!(cells(&Loader::bytes(&text).walls("Fine").world()), "........../..........");
}

#[test]
fn an_export_keeps_its_worlds_apart() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: String| std::fs::write(folder.path().join(name), text).unwrap();
    for (name, row) in [("A", "1,0,0"), ("B", "0,0,1")] {
        std::fs::create_dir(folder.path().join(name)).unwrap();
        let data =
            json!({"identifier": name, "x": 0, "y": 0, "width": 48, "height": 16, "entities": {}});
        save(&format!("{name}/data.json"), data.to_string());
        save(&format!("{name}/Walls.csv"), row.to_owned());
    }
    let worlds = ["A", "B"].map(|name| json!({"identifier": name, "levels": [level(name, 0)]}));
    save("game.ldtk", json!({"worlds": worlds}).to_string());
    let export = Loader::file(folder.path()).walls("Walls").world();
    assert_eq!(super::asked_for(&export.grid().unwrap_err()), ["project"]);
    let export = export.project(folder.path().join("game.ldtk"));
    assert_eq!([cells(&export), cells(&export.level("B"))], ["#..", "..#"]);
}
