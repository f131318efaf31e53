//! Tiled maps that are sound.

#![cfg(feature = "tiled")]
#![allow(clippy::float_cmp, reason = "these pixels and weights are exact")]

use std::collections::BTreeMap;

use crate::editors::{Chunk, ENCODINGS, assert_refused, drawn, tmj, tmx};
use tilepath::{
    Finder, Pathfinder, Point, Rect,
    formats::{Loader, Property},
};

/// A map of 4 x 1 tiles.
fn strip(body: &str) -> String {
    format!("<map width='4' height='1' tilewidth='16' tileheight='16'>{body}</map>")
}

fn layer(name: &str, cells: &str, properties: &str) -> String {
    format!(
        "<layer name='{name}'><properties>{properties}</properties>\
         <data encoding='csv'>{cells}</data></layer>"
    )
}

fn tile(id: u32, property: &str) -> String {
    format!("<tile id='{id}'><properties><property {property}/></properties></tile>")
}

#[test]
fn every_encoding_gives_the_cells_that_were_written() {
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..20 {
        let (width, height, is_infinite) =
            (random.usize(1..20), random.usize(1..20), round % 2 == 0);
        let corners: &[(i32, i32)] =
            if is_infinite { &[(-40, -20), (0, 0), (20, -60)] } else { &[(0, 0)] };
        let mut cell =
            || if random.bool() { 0 } else { random.u32(1..999) | random.u32(..16) << 28 };
        let chunk = |&(x, y): &(i32, i32)| {
            ((x, y, width, height), (0..width * height).map(|_| cell()).collect())
        };
        let chunks: Vec<Chunk> = corners.iter().map(chunk).collect();
        let placed = chunks.iter().flat_map(|((x, y, ..), cells)| {
            Rect::new((*x, *y), width, height).points().zip(cells.iter().copied())
        });
        let expected: BTreeMap<Point, u32> = placed.filter(|cell| cell.1 != 0).collect();
        for text in
            ENCODINGS.iter().flat_map(|it| [tmx, tmj].map(|write| write(&chunks, it, is_infinite)))
        {
            let map = Loader::bytes(&text).walls("Walls").open().unwrap();
            let cells =
                map.layers()[0].cells().map(|it| (it.at, it.value | u32::from(it.flips) << 28));
            assert_eq!(cells.collect::<BTreeMap<Point, u32>>(), expected, "{text}");
            let whole = if is_infinite {
                Rect::new((-40, -60), 60 + width, 60 + height)
            } else {
                Rect::new((0, 0), width, height)
            };
            let grid = map.grid().unwrap();
            assert_eq!(grid.bounds(), whole);
            assert!(grid.iter().all(|(at, weight)| weight.is_none() == expected.contains_key(&at)));
        }
    }
}

#[test]
fn the_sample_is_the_same_in_both_formats_by_both_marks_from_disk_and_memory() {
    let expected = "############/#0000#.....#/#..0.#444..#/#..0.#44#..#/#..00004#..#/#....#44#..#/\
                    #....#44#..#/############";
    let tileset = std::fs::read("maps/keep.tsx").unwrap();
    for file in ["maps/keep.tmx", "maps/keep.tmj"] {
        let text = std::fs::read_to_string(file).unwrap();
        let resaved = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        for loader in
            [Loader::file(file), Loader::bytes(&resaved).with_file("./keep.tsx", &tileset)]
        {
            let loader = loader.weight_property("cost");
            for name in ["Walls", "Building/Walls", "Building", "Walls:stone", "Walls:2"] {
                assert_eq!(drawn(&loader.clone().walls(name).grid().unwrap()), expected);
            }
            let map = loader.walls_property("solid").open().unwrap();
            assert_eq!(drawn(&map.grid().unwrap()), expected);
            assert_eq!(
                [map.locate("Start").unwrap(), map.locate("Goal").unwrap()],
                [(1, 1), (10, 6)]
            );
        }
    }
}

#[test]
fn a_path_on_an_infinite_map_has_the_editors_points() {
    let text = tmx(&[((-2, -2, 2, 2), vec![0, 1, 0, 0])], "zlib", true);
    let grid = Loader::bytes(&text).walls("Walls").grid().unwrap();
    let pathfinder = Pathfinder::with_weights(Finder::Jps, &grid, |weight| *weight);
    let path = pathfinder.find_path((-2, -2), (-1, -1)).unwrap();
    assert_eq!(path.waypoints(), [(-2, -2), (-2, -1), (-1, -1)]);
}

#[test]
fn a_tile_belongs_to_the_last_tileset_that_starts_at_or_before_it() {
    let solid = |id| tile(id, "name='Walk Collision' type='bool' value='true'");
    let sets = format!(
        "<tileset firstgid='10'>{}</tileset><tileset firstgid='1'>{}</tileset>",
        solid(1),
        solid(0)
    );
    let text = strip(&(sets + &layer("A", "2147483649,2,10,11", "")));
    assert_eq!(
        drawn(&Loader::bytes(&text).walls_property("Walk Collision").grid().unwrap()),
        "#..#"
    );
}

#[test]
fn layers_take_properties_from_their_groups_even_when_hidden() {
    let solid = |value| format!("<property name='solid' type='bool' value='{value}'/>");
    let text = strip(&format!(
        "<group name='G' visible='0'><properties>{}</properties>{}{}</group>{}",
        solid(true),
        layer("Lent", "1,0,0,0", ""),
        layer("Own", "0,1,0,0", &solid(false)),
        layer("Typed", "0,0,1,0", "<property name='solid' value='True'/>"),
    ));
    assert_eq!(drawn(&Loader::bytes(&text).walls_property("solid").grid().unwrap()), "#.#.");
}

#[test]
fn the_top_weight_counts_and_never_opens_a_wall() {
    let text = strip(&format!(
        "<tileset firstgid='1'>{}</tileset>{}{}{}",
        tile(1, "name='cost' type='float' value='2'"),
        layer("Walls", "1,0,0,0", ""),
        layer("Swamp", "1,1,1,2", "<property name='cost' type='int' value='7'/>"),
        layer("Bridge", "2,2,1,0", ""),
    ));
    let loader = Loader::bytes(&text).walls("Walls");
    assert_eq!(drawn(&loader.clone().weight_property("cost").grid().unwrap()), "#272");
    assert_eq!(drawn(&loader.weight("Walls:1", 5.0).weight("0", 3.0).grid().unwrap()), "5333");
}

#[test]
fn class_members_and_old_json_properties_are_read() {
    let class = "<property name='body' type='class'><properties>\
        <property name='solid' type='bool' value='true'/></properties></property>\
        <property name='note'>a &amp;\nb</property>";
    let map = Loader::bytes(&strip(&layer("A", "0,1,0,0", class)))
        .walls_property("body.solid")
        .open()
        .unwrap();
    assert_eq!(drawn(&map.grid().unwrap()), ".#..");
    assert_eq!(map.layers()[0].property("note"), Some(&Property::Text("a &\nb".into())));

    let old = r#"{"version": 1, "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tiles": {"0": {"type": "tree"}}, "tileproperties": {"1": {"solid": true}}}],
        "layers": [{"type": "tilelayer", "name": "A", "data": [1, 2, 0], "properties": {"cost": "3"}},
            {"type": "tilelayer", "name": "B", "data": [0, 0, 1],
             "properties": [{"name": "body", "type": "class", "value": {"solid": true}}]}]}"#;
    let loader = Loader::bytes(old).walls_property("solid").walls_property("body.solid");
    assert_eq!(drawn(&loader.weight_property("cost").grid().unwrap()), "3##");
}

#[test]
fn objects_stand_on_the_tiles_that_the_editor_shows() {
    let text = strip(
        "<tileset firstgid='1'><tile id='0' type='Guard'/></tileset>\
         <tileset firstgid='5' objectalignment='topleft'/>\
         <objectgroup>\
          <object name='edge' x='32' y='16'><point/></object>\
          <object name='box' x='0' y='0' width='48' height='80'/>\
          <object name='turned' x='32' y='32' width='48' height='16' rotation='90'/>\
          <object gid='2147483649' x='16' y='48' width='16' height='48'/>\
          <object name='hung' gid='5' x='16' y='48' width='16' height='16'/>\
          <object template='kit/door.tj' x='48' y='16'/>\
         </objectgroup>\
         <group offsetx='16'><objectgroup offsety='-32'><object class='moved' x='1' y='1'/></objectgroup></group>",
    );
    let door = r#"{"object": {"name": "door", "gid": 1, "width": 16, "height": 16},
        "tileset": {"firstgid": 1, "source": "../doors.tsx"}}"#;
    let loader = Loader::bytes(&text).with_file("doors.tsx", "<tileset tilewidth='16'/>");
    let map = loader.clone().with_file("kit/door.tj", door).open().unwrap();
    let names = ["edge", "box", "turned", "Guard", "hung", "door", "moved"];
    let tiles = names.map(|name| map.locate(name).unwrap());
    assert_eq!(tiles, [(2, 1), (1, 2), (1, 3), (1, 2), (1, 3), (3, 0), (1, -2)]);
    assert_refused(map.locate("Door"), &["unknown object", "door, edge"]);

    let without_template = loader.open().unwrap();
    assert_eq!(without_template.locate("box"), Ok(Point::new(1, 2)));
    assert_refused(without_template.locate("door"), &["kit/door.tj"]);
}

#[test]
fn isometric_and_oblique_pixels_convert_both_ways() {
    let open = |shape: &str| {
        let text = format!(
            "<map {shape} width='4' height='3' tilewidth='34' tileheight='17'><objectgroup>\
             <object name='corner' x='51' y='17'/>\
             <object name='tree' gid='1' x='34' y='51' width='34' height='60'/></objectgroup></map>"
        );
        Loader::bytes(&text).open().unwrap()
    };
    let (isometric, oblique) =
        (open("orientation='isometric'"), open("orientation='oblique' skewx='6'"));
    assert_eq!([(0, 0), (1, 0)].map(|at| isometric.centre_of(at)), [[51.0, 8.5], [68.0, 17.0]]);
    assert_eq!(["corner", "tree"].map(|name| isometric.locate(name).unwrap()), [(3, 1), (1, 2)]);
    assert_eq!(oblique.centre_of((0, 1)), [26.0, 25.5]);
    for map in [isometric, oblique] {
        assert!(
            Rect::between((-9, -9), (9, 9)).points().all(|at| map.tile_at(map.centre_of(at)) == at)
        );
        assert!(!map.bounds().contains(map.tile_at([f64::NAN, 0.0])));
    }
}

#[test]
fn names_are_never_guessed() {
    let keep = || Loader::file("maps/keep.tmx");
    assert_refused(keep().grid(), &["keep.tmx", "\"Building/Walls\"", "\"cost\", \"solid\""]);
    assert_refused(
        keep().walls("walls").grid(),
        &["keep.tmx", "unknown layer", "Building/Walls, Ground"],
    );
    assert_refused(keep().walls("Places").grid(), &["holds objects"]);
    assert_refused(keep().walls("Walls:brick").grid(), &["unknown value", "grass, mud"]);
    assert_refused(keep().walls_property("Solid").grid(), &["unknown property", "cost, solid"]);
    assert_refused(
        keep().walls("Walls").weight_property("solid").grid(),
        &["(6, 2)", "is false", "a weight"],
    );
    assert_refused(keep().walls("Walls").weight("mud", 0.0).grid(), &["bad weight"]);
    assert_refused(keep().level("One").open(), &["no levels"]);
    let inner = layer("W", "1,0,0,0", "<property name='solid' value='perhaps'/>");
    let twice = strip(&format!("<group name='A'>{inner}</group><group name='B'>{inner}</group>"));
    assert_refused(Loader::bytes(&twice).walls("W").grid(), &["\"A/W\" or \"B/W\""]);
    assert_refused(
        Loader::bytes(&twice).walls_property("solid").grid(),
        &["perhaps", "true or false"],
    );
}

#[test]
fn the_offset_of_the_walls_counts_however_they_are_marked() {
    let text = strip(&format!(
        "<tileset firstgid='1' tilewidth='16'>{}</tileset>{}<group offsetx='12'>{}</group>\
         <objectgroup><object name='Start' x='40' y='8'/></objectgroup>",
        tile(1, "name='solid' type='bool' value='true'"),
        layer("Ground", "1,1,1,1", ""),
        layer("Walls", "0,0,0,2", "<property name='blocks' type='bool' value='true'/>"),
    ));
    let place = |loader: Loader<'_>| {
        let map = loader.open().unwrap();
        (map.locate("Start").unwrap().x, map.centre_of((0, 0))[0])
    };
    let loader = || Loader::bytes(&text);
    for marked in [
        loader().walls("Walls"),
        loader().walls("Walls").weight("1", 2.0),
        loader().walls_property("solid"),
        loader().walls_property("blocks"),
    ] {
        assert_eq!(place(marked), (1, 20.0));
    }
    assert_eq!(place(loader().walls("Ground").walls_property("solid")), (2, 8.0));
}

#[test]
fn a_number_must_be_a_tile_of_some_tileset() {
    for file in ["maps/keep.tmx", "maps/keep.tmj"] {
        let keep = || Loader::file(file);
        assert!(keep().walls("Walls:1").weight("4", 2.0).grid().is_ok());
        assert_refused(keep().walls("Walls:5").grid(), &["unknown value \"5\""]);
        assert_refused(keep().walls("Walls").weight("99", 3.0).grid(), &["unknown value"]);
    }
    let text = strip(&format!(
        "<tileset firstgid='3' tilewidth='16' tilecount='2'/>{}",
        layer("Walls", "0,0,0,3", "")
    ));
    let known =
        [2, 3, 4, 5].map(|id| Loader::bytes(&text).walls(format!("Walls:{id}")).grid().is_ok());
    assert_eq!(known, [false, true, true, false]);
}
