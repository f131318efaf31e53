//! The marks that a level suggests.

use tilepath::formats::Loader;

use super::{case, drawn, layer, map, objects, open, written};

fn likely(text: &str) -> Vec<String> {
    written(&open(text, |it| it).unwrap().suggestions())
}

fn layers(layers: &[(&str, &str)]) -> String {
    layers.iter().map(|(name, cells)| layer(name, cells)).collect()
}

#[test]
fn what_the_author_called_collision_overrules_pictures() {
    assert_eq!(likely(&case("floor2.tmx")), ["walls Collision"]);
    let body = layers(&[
        ("Floor", "1,1,0"),
        ("Walls", "1,0,0"),
        ("Doors", "0,1,0"),
        ("enemy_collision", "0,0,1"),
        ("Collisions", "0,1,0"),
    ]);
    assert_eq!(likely(&map(3, 1, &body)), ["walls Collisions"]);
    let body = layers(&[("Walls", "1,0,0"), ("walldecor", "0,1,0"), ("wall_shadows", "0,0,1")]);
    assert_eq!(likely(&map(3, 1, &body)), ["walls Walls"]);
    let ldtk = Loader::bytes(&case("decor-intgrid.ldtk")).open().unwrap();
    assert_eq!(written(&ldtk.suggestions()), ["walls Collisions:walls"]);
}

#[test]
fn only_the_base_layer_is_a_floor() {
    let floors = |cells| likely(&map(3, 1, &layers(&[("Ground", cells), ("Ground2", "0,1,0")])));
    assert_eq!(floors("1,1,0"), ["floor Ground"]);
    assert_eq!(floors("1,1,1"), [""; 0]);
}

#[test]
fn objects_and_shapes_that_units_pass_through_are_left_out() {
    let named = case("named.tmx");
    assert_eq!(likely(&named), ["walls_objects Obstacles:wall", "walls_objects Things:blocker"]);
    assert_eq!(likely(&case("sensor.tmx")), ["walls_shapes G:solid"]);
    let body =
        "<object width='16' height='16'/><object name='exit' x='16' width='16' height='16'/>";
    let text = map(2, 1, &objects(body)).replace("'O'", "'Collision'");
    let marks = open(&text, |it| it).unwrap().suggestions();
    assert_eq!(drawn(&text, |it| marks.iter().fold(it, Loader::apply)), "#.");
}

#[test]
fn the_start_is_never_blocked() {
    let start = objects("<object name='PlayerStart' x='24' y='8'><point/></object>");
    let with = |name, cells| map(4, 1, &(layer(name, cells) + &start));
    assert_eq!(likely(&with("Walls", "0,1,1,1")), [""; 0]);
    assert_eq!(likely(&with("Floor", "1,0,1,1")), [""; 0]);
    assert_eq!(likely(&with("Collision", "1,1,1,0")), ["walls Collision", "bridge O:PlayerStart"]);
    let monsters = objects(&"<object type='spawn' width='16' height='16'/>".repeat(2));
    assert_eq!(likely(&map(2, 1, &(layer("Collision", "1,1") + &monsters))), ["walls Collision"]);
    let text = with("Collision", "0,1,1,1");
    let marks = open(&text, |it| it).unwrap().suggestions();
    assert_eq!(drawn(&text, |it| marks.iter().fold(it, Loader::apply)), "..##");
}

#[test]
fn sides_and_ledges_are_not_whole_walls() {
    let text = std::fs::read_to_string("maps/ledges.tmx").unwrap().replace("fence", "collides");
    assert_eq!(likely(&text), ["walls_sides collides", "one_way ledge"]);
}

#[test]
fn the_way_that_marks_most_of_the_walls_is_the_games() {
    let tiles = "<tileset firstgid='1' tilewidth='16'><tile id='0'><properties>\
                 <property name='collides' value='true'/></properties></tile><tile id='1'>\
                 <objectgroup><object width='16' height='16'/></objectgroup></tile></tileset>";
    let with = |cells: &[(&str, &str)]| likely(&map(3, 1, &format!("{tiles}{}", layers(cells))));
    assert_eq!(with(&[("A", "1,1,2")]), ["walls_property collides"]);
    assert_eq!(with(&[("A", "1,2,2")]), ["walls_property collides", "walls_shapes"]);
    assert_eq!(with(&[("A", "1,0,0"), ("Above Player", "0,1,0")]), ["walls_property A:collides"]);
    assert_eq!(with(&[("A", "1,1,0"), ("Walls", "3,3,3")]), ["walls_property collides"]);
    assert_eq!(
        with(&[("A", "1,0,0"), ("Walls", "3,3,3")]),
        ["walls_property collides", "walls Walls"]
    );
    assert_eq!(with(&[("Collision", "3,3,0"), ("Bridge", "0,3,0")]), ["walls Collision"]);
}
