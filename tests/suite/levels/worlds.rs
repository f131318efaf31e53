//! Tiled's worlds.

use tilepath::{Error, formats::Loader};

use super::{layer, map, objects};
use crate::editors::{as_json, assert_refused, drawn};

const TILESET: &str = "<tileset tilewidth='16'><tile id='0'><properties>\
                       <property name='solid' value='true'/></properties></tile></tileset>";

#[test]
fn a_world_is_one_grid_by_its_list_or_its_pattern() {
    let room = |first: u32, source: &str, rest: &str| {
        map(2, 1, &format!("<tileset firstgid='{first}' source='{source}'/>{rest}"))
    };
    let west = room(1, "t.tsx", &layer("A", "1,2"));
    let east = layer("A", "6,5") + &objects("<object name='Goal' x='4' y='4'/>");
    let (beside, within) = (room(5, "t.tsx", &east), as_json(&room(5, "../t.tsx", &east)));
    let list = r#"{"type": "world", "maps": [{"fileName": "m0-0.tmx", "x": -32, "y": 0},
        {"fileName": "in/b.tmj", "x": 0, "y": 16}]}"#;
    let pattern = r#"{"patterns": [{"regexp": "m(\\d+)-(\\d+)\\.tmx", "multiplierX": 32,
        "multiplierY": 16, "offsetX": -32}]}"#;
    for world in [list, pattern] {
        let files = [
            ("m0-0.tmx", &*west),
            ("m1-1.tmx", &beside),
            ("in/b.tmj", &within),
            ("t.tsx", TILESET),
        ];
        let loader = files
            .into_iter()
            .fold(Loader::bytes(world), |it, (name, text)| it.with_file(name, text));
        let level = loader.clone().walls_property("solid").open().unwrap();
        assert_eq!(drawn(&level.grid().unwrap()), "#.##/##.#");
        assert_eq!(
            (level.bounds().origin(), level.locate("Goal").unwrap()),
            ((-2, 0).into(), (0, 1).into())
        );
        assert_eq!(drawn(&loader.floor("A").grid().unwrap()), "..##/##..");
    }
}

#[test]
fn a_world_that_cannot_be_one_grid_is_refused() {
    let world = r#"{"maps": [{"fileName": "a"}, {"fileName": "b", "x": 16}]}"#;
    let room = map(1, 1, &layer("A", "1"));
    let loader = Loader::bytes(world).with_file("a", &room);
    let fault = loader.open().unwrap_err();
    assert!(matches!(fault.root(), Error::MissingFile { file, .. } if file == "b"), "{fault}");
    assert_refused(loader.with_file("b", &room.replace("16", "8")).open(), &["b: ", "one size"]);
    let far = world.replace("16", "1e15");
    assert_refused(
        Loader::bytes(&far).with_file("a", &room).with_file("b", &room).open(),
        &["position"],
    );
    assert_refused(Loader::bytes(r#"{"patterns": [{"regexp": "(a)"}]}"#).open(), &["two groups"]);
}
