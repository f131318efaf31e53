//! Levels whose walls are easy to lose or to misplace.

use tilepath::{
    Error, Finder, Rect,
    formats::{Loader, TileMap},
};

use super::{asked_for, case, drawn, layer, map, objects, open};
use crate::editors::{self, assert_refused};

const PROJECT: &str = include_str!("../../data/levels/cases/p.tiled-project");
const COLUMN: &str = "..#../..#../..#..";

fn with_project(loader: Loader<'_>) -> Loader<'_> {
    loader.with_file("p", PROJECT).project("p")
}

/// The cost from the middle of the left edge to the middle of the right.
fn across(level: Result<TileMap, Error>) -> Option<f64> {
    let pathfinder = level.unwrap().pathfinder(Finder::AStar).unwrap();
    pathfinder.find_path((0, 1), (4, 1)).ok().map(|path| path.cost())
}

#[test]
fn a_shape_too_thin_for_a_centre_bars_the_steps_across_it() {
    assert_eq!(across(open(&case("thin-shape.tmx"), |it| it.walls_shapes())), None);
    for shape in [
        "x='30' y='0' width='4' height='48'>",
        "x='30' y='-20' width='4' height='88'><ellipse/>",
        "x='20' y='-9' width='2' height='80' rotation='-20'>",
        "x='32' y='0'><polygon points='0,0 16,0 16,16 2,16 2,48 0,48'/>",
    ] {
        let text = map(5, 3, &objects(&format!("<object {shape}</object>")));
        assert_eq!(across(open(&text, |it| it.walls_objects("O"))), None, "{shape}");
    }
    let whole = map(5, 3, &objects("<object x='16' width='32' height='32'/>"));
    assert_eq!(open(&whole, |it| it.walls_objects("O")).unwrap().thin_walls().unwrap(), []);
}

#[test]
fn a_mark_that_matches_nothing_is_refused_with_what_there_is() {
    let text = case("value-typo.tmx");
    assert_refused(open(&text, |it| it.walls_property("kind=wall")), &["choose from Wall"]);
    assert_eq!(drawn(&text, |it| it.walls_property("kind=Wall")), COLUMN);
    let never = text.replace("Wall", "false");
    assert_refused(open(&never, |it| it.walls_property("kind")), &["choose from false"]);
    assert_refused(
        open(&text, |it| it.walls_shapes()).unwrap().grid(),
        &["collision shape", "kind"],
    );
    assert_refused(
        open(&case("sensor.tmx"), |it| it.walls_shapes_in("G:wall")),
        &["solid, trigger"],
    );
    assert_refused(
        open(&case("named.tmx"), |it| it.walls_objects("Obstacles:x")),
        &["player, wall"],
    );
}

#[test]
fn enums_match_by_name_as_numbers_and_as_flags() {
    let text = case("enum-int.tmx");
    for mark in ["terrain=Wall", "terrain=1"] {
        assert_eq!(drawn(&text, |it| with_project(it).walls_property(mark)), COLUMN);
    }
    let fault = open(&text, |it| it.walls_property("terrain=Wall")).unwrap_err();
    assert_eq!(asked_for(&fault), ["project"]);

    let flags = |kind: &str, values: [&str; 4]| {
        let tile = |id: usize| {
            let property = format!("name='b' {kind} propertytype='Blocks' value='{}'", values[id]);
            format!("<tile id='{id}'><properties><property {property}/></properties></tile>")
        };
        let tiles = [0, 1, 2, 3].map(tile).concat();
        map(4, 1, &format!("<tileset firstgid='1'>{tiles}</tileset>{}", layer("A", "1,2,3,4")))
    };
    let words = flags("", ["", "Walk", "Sight", "Walk,Sight"]);
    for text in [&words, &flags("type='int'", ["0", "1", "2", "3"])] {
        let with = |mark| drawn(text, |it| with_project(it).walls_property(mark));
        assert_eq!(["b=Walk", "b=Sight", "b=Sight,Walk"].map(with), [".#.#", "..##", "...#"]);
    }
    assert_eq!(drawn(&words, |it| it.walls_property("b=Walk")), ".#.#");
}

#[test]
fn names_count_beside_classes_and_groups_beside_layers() {
    assert_eq!(drawn(&case("mixed.tmx"), |it| it.walls_objects("Things:wall")), COLUMN);
    let classed = layer("B", "0,0,1,0").replace("<layer", "<layer class='W'");
    let body = format!(
        "{}<group name='W'>{}</group>{classed}",
        layer("W", "1,0,0,0"),
        layer("A", "0,1,0,0")
    );
    assert_eq!(drawn(&map(4, 1, &body), |it| it.walls("W")), "###.");
    assert_eq!(open(&map(4, 1, &body), |it| it).unwrap().layer("W").unwrap().name(), "W");
}

#[test]
fn the_class_of_an_object_hides_that_of_its_tile() {
    let cost = |text: &str| across(open(text, |it| with_project(it).walls_property("O:solid")));
    let text = case("class-override.tmx");
    assert_eq!(cost(&text), Some(4.0));
    assert!(cost(&text.replace(" type=\"Decor\"", "")) > Some(4.8));
}

#[test]
fn collision_shapes_can_be_chosen_by_class() {
    for mark in ["solid", "G:solid"] {
        assert_eq!(drawn(&case("sensor.tmx"), |it| it.walls_shapes_in(mark)), "..#../...../..#..");
    }
}

#[test]
fn an_infinite_map_holds_every_marked_object() {
    let text = case("infinite-objects.tmx");
    let grid = Loader::bytes(&text).walls_objects("Walls").grid().unwrap();
    assert_eq!(grid.bounds(), Rect::between((-16, 0), (5, 15)));
    assert_eq!(grid.iter().filter(|tile| tile.1.is_none()).count(), 17);
    let json = r#"{"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "infinite": true,
        "layers": [{"type": "objectgroup", "name": "O", "objects": [{"x": -32, "width": 16, "height": 16}]}]}"#;
    assert_eq!(editors::drawn(&Loader::bytes(json).walls_objects("O").grid().unwrap()), "#...");
}

#[test]
fn a_layer_blocks_where_it_is_drawn() {
    let text = case("offset.tmx");
    assert_eq!(drawn(&text, |it| it.walls("A").walls("B")), "#..#./#..#./#..#.");
    assert_eq!(drawn(&text, |it| it.walls("B")), "...#./...#./...#.");
    assert_eq!(drawn(&text, |it| it.floor("B")), "###.#/###.#/###.#");
    for (offset, row) in [("4", "##..."), ("30", "#..#."), ("64", "#...."), ("1e300", "#....")] {
        let text = text.replace("offsetx=\"32\"", &format!("offsetx=\"{offset}\""));
        assert_eq!(drawn(&text, |it| it.walls("A").walls("B")), [row; 3].join("/"), "{offset}");
    }
    let world = Loader::bytes(&case("world-offset.ldtk")).world().walls("Walls").grid().unwrap();
    assert_eq!(editors::drawn(&world), ".....#../......../.....#..");
}

#[test]
fn the_grid_ends_where_the_level_does() {
    let text = case("right-edge.ldtk");
    let both = Loader::bytes(&text).walls("Big").walls("Small");
    assert!(!both.pathfinder(Finder::AStar).unwrap().can_reach((0, 0), (0, 2)));
    assert_eq!(Loader::bytes(&text).walls("Big").subdivide(2).grid().unwrap().width(), 5);
}

#[test]
fn shapes_past_the_limit_are_refused_before_the_grid_is_made() {
    let text = map(2048, 2048, &objects(&"<object width='32768' height='32768'/>".repeat(600)));
    let level = Loader::bytes(&text).walls_objects("O").open().unwrap();
    let used =
        allocation_counter::measure(|| assert!(matches!(level.grid(), Err(Error::TooLarge(_)))));
    assert!(used.bytes_max < 1 << 20, "{used:?}");
}

#[test]
fn a_missing_file_is_named_as_a_value() {
    let fault =
        Loader::bytes(include_str!("../../../maps/keep.tmx")).walls_property("solid").open();
    let fault = fault.unwrap_err();
    assert!(
        matches!(fault.root(), Error::MissingFile { file, .. } if file == "keep.tsx"),
        "{fault}"
    );
}
