//! Projects of the level editor `LDtk`.

#![cfg(all(feature = "ldtk", feature = "tiled"))]
#![allow(clippy::float_cmp, reason = "these pixels are exact")]

use crate::editors::{assert_refused, drawn};
use serde_json::{Value, json};
use tilepath::formats::Loader;

const SHORE: &str = "########/#..#...#/...#..../...##.../#..#...#/########";
const COVE: &str = "#####/....#/.##.#/....#/#####";

fn island() -> Value {
    serde_json::from_str(include_str!("../../../maps/island.ldtk")).unwrap()
}

fn walls(loader: Loader<'_>) -> String {
    drawn(&loader.walls("Terrain").grid().unwrap())
}

#[test]
fn values_go_by_number_or_by_name() {
    let island = || Loader::file("maps/island.ldtk");
    assert_eq!(walls(island()), SHORE);
    for marsh in ["3", "marsh", "Terrain:3", "Terrain:marsh"] {
        assert_eq!(walls(island().weight(marsh, 4.0)), SHORE.replace("...##...", "...44..."));
    }
    let rocks = island().walls("Terrain:rock").level("Cove").grid().unwrap();
    assert_eq!(drawn(&rocks), "...../...../.##../...../.....");
    for unknown in ["lava", "9"] {
        let loader = island().walls("Terrain").weight(unknown, 2.0);
        assert_refused(loader.grid(), &["unknown value", "marsh, rock, water"]);
    }
    assert_refused(island().grid(), &["island.ldtk", "\"Terrain\""]);
    assert_refused(island().walls("Things").grid(), &["holds entities"]);
}

#[test]
fn entities_give_tiles_whatever_their_pivot() {
    let map = Loader::file("maps/island.ldtk").open().unwrap();
    assert_eq!(map.locate("Goal").unwrap(), (6, 4));
    assert_eq!(map.centre_of((6, 4)), [104.0, 72.0]);
    assert_refused(map.locate("Chest"), &["(6, 1)", "(1, 4)"]);
}

#[test]
fn only_the_chosen_levels_file_is_needed() {
    let (mut project, folder) = (island(), tempfile::tempdir().unwrap());
    let cove = project["levels"][1].to_string();
    for (level, name) in ["island/Shore.ldtkl", "island/Cove.ldtkl"].into_iter().enumerate() {
        project["levels"][level]["layerInstances"] = Value::Null;
        project["levels"][level]["externalRelPath"] = json!(name);
    }
    let (project, file) = (project.to_string(), folder.path().join("island.ldtk"));
    std::fs::create_dir(folder.path().join("island")).unwrap();
    std::fs::write(folder.path().join("island/Cove.ldtkl"), &cove).unwrap();
    std::fs::write(&file, &project).unwrap();
    for loader in
        [Loader::file(&file), Loader::bytes(&project).with_file("island/Cove.ldtkl", &cove)]
    {
        assert_refused(loader.open(), &["island/Shore.ldtkl", "needs this file"]);
        assert_eq!(walls(loader.level("Cove")), COVE);
    }
    assert_eq!(walls(Loader::bytes(&cove)), COVE);
}

#[test]
fn levels_are_found_in_every_world() {
    let mut project = island();
    let levels = std::mem::replace(&mut project["levels"], json!([]));
    let mut twin = levels[1].clone();
    twin["identifier"] = json!("Shore");
    project["worlds"] =
        json!([{"identifier": "Day", "levels": levels}, {"identifier": "Night", "levels": [twin]}]);
    let text = project.to_string();
    let level = |name: &str| Loader::bytes(&text).level(name);
    assert_eq!(walls(Loader::bytes(&text)), SHORE);
    assert_eq!([walls(level("Cove")), walls(level("Night/Shore"))], [COVE; 2]);
    assert_refused(level("Shore").open(), &["\"Day/Shore\" or \"Night/Shore\""]);
    assert_refused(level("Cave").open(), &["unknown level", "Day/Cove"]);
}

#[test]
fn tiles_and_pixels_are_those_of_the_layer_of_walls() {
    let mut project = island();
    let fine = json!({"__identifier": "Fine", "__type": "IntGrid", "__cWid": 16, "__cHei": 12,
        "__gridSize": 8, "__pxTotalOffsetX": 6, "intGridCsv": vec![0; 192]});
    project["levels"][0]["layerInstances"].as_array_mut().unwrap().insert(0, fine);
    let text = project.to_string();
    assert_eq!(Loader::bytes(&text).open().unwrap().bounds().width(), 8);
    assert_eq!(walls(Loader::bytes(&text)), SHORE);
    let map = Loader::bytes(&text).walls("Fine").open().unwrap();
    assert_eq!((map.grid().unwrap().width(), map.locate("Start").unwrap()), (16, (2, 3).into()));
    assert_refused(
        Loader::bytes(&text).walls("Fine").walls("Terrain").open(),
        &["different sizes"],
    );
    let whole = text.replace("\"__pxTotalOffsetX\":6", "\"__pxTotalOffsetX\":8");
    let map = Loader::bytes(&whole).walls("Fine").walls("Terrain").open().unwrap();
    assert_eq!(map.locate("Start").unwrap(), (3, 3));
}

#[test]
fn the_first_layer_is_the_top_one() {
    let mut project = island();
    let mut over = project["levels"][1]["layerInstances"][1].clone();
    over["__identifier"] = json!("Over");
    project["levels"][1]["layerInstances"].as_array_mut().unwrap().insert(0, over);
    let text = project.to_string();
    let loader = Loader::bytes(&text).level("Cove").weight("Over:2", 5.0).weight("rock", 9.0);
    assert_eq!(walls(loader), COVE.replace(".##.", ".55."));
}

#[test]
fn a_size_that_disagrees_with_the_data_is_refused() {
    let open = |width, height| Loader::bytes(&crate::editors::ldtk(width, height, &[0; 6])).open();
    assert!(open(3, 2).is_ok());
    assert_refused(open(3, 3), &["\"Walls\" is 3 x 3", "6 cells"]);
    assert_refused(open(100_000, 100_000), &["too large"]);
}

#[test]
fn a_file_with_no_definitions_knows_only_the_values_that_it_holds() {
    let level = island()["levels"][0].to_string();
    let loader = || Loader::bytes(&level);
    assert!(loader().walls("Terrain:1").weight("3", 2.0).grid().is_ok());
    assert_refused(loader().walls("Terrain:99").grid(), &["unknown value", "no cell holds it"]);
    assert_refused(loader().walls("Terrain").weight("99", 3.0).grid(), &["unknown value"]);
}
