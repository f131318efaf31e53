//! Floors, bridges, properties and classes.

use super::{asked_for, drawn, layer, map, objects, open};
use crate::editors::assert_refused;

fn properties(attributes: &str) -> String {
    format!("<properties><property {attributes}/></properties>")
}

#[test]
fn floors_and_bridges() {
    let layers = [("Floor", "0,1,1,1,0"), ("Walls", "0,0,2,2,0"), ("Bridge", "0,0,3,4,3")];
    let text = map(5, 1, &layers.map(|(name, cells)| layer(name, cells)).concat());
    assert_eq!(drawn(&text, |it| it.floor("Floor")), "#...#");
    assert_eq!(drawn(&text, |it| it.floor("Floor").floor("Bridge")), "#....");
    assert_eq!(drawn(&text, |it| it.floor("Floor").walls("Walls").bridge("Bridge:3")), "#..#.");
    assert_eq!(drawn(&text, |it| it.walls("Walls").bridge("Bridge").weight("4", 2.0)), "...2.");
    let warnings = open(&text, |it| it.walls("Walls").weight("Bridge:3", 1.0)).unwrap().doubts();
    assert_eq!(asked_for(&warnings[0]), ["bridge Bridge:3"]);
}

#[test]
fn a_property_may_be_narrowed_to_a_layer_or_a_value_or_have_no_value() {
    let tiles = [
        "name='walkable' type='bool' value='false'",
        "name='walkable' type='bool' value='true'",
        "name='solid' value=''",
        "name='kind' value='lava'",
    ];
    let tiles =
        [0, 1, 2, 3].map(|id| format!("<tile id='{id}'>{}</tile>", properties(tiles[id]))).concat();
    let text = map(
        5,
        1,
        &format!(
            "<tileset firstgid='1'>{tiles}</tileset>{}{}",
            layer("A", "1,2,3,4,0"),
            layer("B", "0,0,0,0,1")
        ),
    );
    for (mark, cells) in [
        ("walkable=false", "#...#"),
        ("B:walkable=false", "....#"),
        ("solid", "..#.."),
        ("A:solid=", "..#.."),
        ("kind=lava", "...#."),
    ] {
        assert_eq!(drawn(&text, |it| it.walls_property(mark)), cells, "{mark}");
    }
    assert_refused(open(&text, |it| it.walls_property("C:solid")), &["unknown layer \"C\""]);
}

#[test]
fn a_project_gives_the_defaults_of_classes() {
    let (kit, project) = (
        include_str!("../../data/levels/kit.tmx"),
        include_str!("../../data/levels/kit.tiled-project"),
    );
    let with = |mark| drawn(kit, |it| it.with_file("p", project).project("p").walls_property(mark));
    assert_eq!([with("solid"), with("body.hull.solid")], ["#..#../#.....", "..#.../#....."]);
    assert_eq!(drawn(kit, |it| it.walls_property("solid")), "...#../......");
    let doubt = &open(kit, |it| it.walls_property("solid")).unwrap().doubts().pop().unwrap();
    let fault = &open(kit, |it| it.walls_property("body.hull.solid")).unwrap_err();
    for (fault, class) in [(doubt, "\"Wall\""), (fault, "\"Body\"")] {
        assert!(fault.to_string().contains(class), "{fault}");
        assert_eq!(asked_for(fault), ["project"]);
    }
    assert_eq!(drawn(kit, |it| it.walls("Wall")), "....../#.....");
}

#[test]
fn objects_that_a_mark_leaves_out_are_named() {
    let solid = properties("name='solid' type='bool' value='true'");
    let inner = layer("A", "1,0") + &objects("<object x='16' width='16' height='16'/>");
    let text = map(2, 1, &format!("<group name='G'>{solid}{inner}</group>"));
    for level in [open(&text, |it| it.walls("G")), open(&text, |it| it.walls_property("solid"))] {
        assert_eq!(asked_for(&level.unwrap().doubts()[0])[0], "walls_objects G/O");
    }
    assert_eq!(drawn(&text, |it| it.walls("G")), "#.");
    assert_eq!(drawn(&text, |it| it.walls_property("G:solid")), "##");
    assert_eq!(open(&text, |it| it.walls("G").walls_objects("G")).unwrap().warnings(), [""; 0]);
    let fault = open(&map(2, 1, &objects(&solid)), |it| it.walls_property("solid")).unwrap_err();
    assert_eq!(asked_for(&fault)[0], "walls_objects O");
}

#[test]
fn a_missing_tileset_stops_only_the_marks_that_need_it() {
    let sets = format!(
        "<tileset firstgid='1'><tile id='0'>{}</tile></tileset><tileset firstgid='5' source='gone.tsx'/>",
        properties("name='solid' type='bool' value='true'")
    );
    let text = map(2, 1, &(sets + &layer("A", "1,0") + &layer("B", "0,5")));
    assert_eq!(drawn(&text, |it| it.walls("B")), ".#");
    assert_eq!(drawn(&text, |it| it.walls_property("A:solid")), "#.");
    for level in [open(&text, |it| it.walls_property("solid")), open(&text, |it| it.walls_shapes())]
    {
        assert_refused(level.unwrap().grid(), &["gone.tsx"]);
    }
}

#[test]
fn a_weight_that_may_be_the_default_of_a_class_gets_a_warning() {
    let cost = properties("name='cost' type='int' value='5'");
    let set = format!(
        "<tileset firstgid='1'><tile id='0' type='Mud'/><tile id='1' type='Mud'>{cost}</tile></tileset>"
    );
    let warnings = |cells| {
        let text = map(2, 1, &format!("{set}{}", layer("A", cells)));
        open(&text, |it| it.floor("A").weight_property("cost")).unwrap().warnings()
    };
    assert!(warnings("2,2").is_empty() && warnings("1,2")[0].contains("class \"Mud\""));
}

fn with_property(name: &str, value: &str) -> String {
    properties(&format!("name='{name}' value='{value}'"))
}

/// A tileset whose tiles each have one property.
fn tiles_with(properties: &[(&str, &str)]) -> String {
    let tile = |(id, (name, value)): (usize, &(&str, &str))| {
        format!("<tile id='{id}' type='t{id}'>{}</tile>", with_property(name, value))
    };
    let tiles: String = properties.iter().enumerate().map(tile).collect();
    format!(
        "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='9'>{tiles}</tileset>"
    )
}

fn middle_tile(body: &str) -> String {
    objects(&format!("<object id='1' x='16' y='0' width='16' height='16'>{body}</object>"))
}

#[test]
fn advice_keeps_the_value() {
    let text =
        map(3, 1, &(layer("A", "0,0,0") + &middle_tile(&with_property("walkable", "false"))));
    let fault = open(&text, |it| it.walls_property("walkable=false")).unwrap_err();
    assert_eq!(asked_for(&fault), ["walls_objects O", "walls_property O:walkable=false"]);
    assert_eq!(drawn(&text, |it| it.walls_property("O:walkable=false")), ".#.");
    let vague = open(&text.replace("false", "some"), |it| it.walls_property("O:walkable"));
    assert_refused(vague, &["must be true or false"]);
}

#[test]
fn objects_are_weighed_in_the_order_of_their_layers() {
    let (tiles, road) = (tiles_with(&[("cost", "2")]), layer("Road", "1,1,0"));
    let swamp = middle_tile(&with_property("cost", "5"));
    let walled = |top: String| map(3, 1, &(tiles.clone() + &layer("W", "0,0,0") + &top));
    let (under, over) = (walled(swamp.clone() + &road), walled(road + &swamp));
    for (text, weights) in [(&under, "22."), (&over, "25.")] {
        assert_eq!(
            drawn(text, |it| it.walls("W").weight_property("cost").weight("O", 5.0)),
            weights
        );
    }
    let doubts = open(&over, |it| it.walls("W").weight_property("cost")).unwrap().doubts();
    let [tilepath::Error::NeedsMark { marks, .. }] = &doubts[..] else { panic!("{doubts:?}") };
    assert_eq!(drawn(&over, |it| it.walls("W").weight_property("cost").apply(&marks[0])), "25.");
}

#[test]
fn objects_that_block_nothing_get_a_warning() {
    let text = map(2, 1, &objects("<object id='1' x='14' y='0' width='4' height='4'/>"));
    let doubts = open(&text, |it| it.walls_objects("O")).unwrap().doubts();
    assert_eq!(asked_for(&doubts[0]), ["any_overlap"]);
    assert!(open(&text, |it| it.walls_objects("O").any_overlap()).unwrap().warnings().is_empty());
}

#[test]
fn a_group_in_a_group_goes_by_its_own_name() {
    let inner =
        format!("<group name='Rock'>{}{}</group>", layer("A", "1,0,0"), layer("B", "0,0,1"));
    let within = |outer: &str| format!("<group name='{outer}'>{inner}</group>");
    assert_eq!(drawn(&map(3, 1, &within("Up")), |it| it.walls("Rock")), "#.#");
    let fault = open(&map(3, 1, &(within("Up") + &within("Down"))), |it| it.walls("Rock"));
    assert!(fault.unwrap_err().to_string().contains(r#"could be "Up/Rock" or "Down/Rock""#));
}

#[test]
fn suggestions_pass_over_false_friends_and_can_all_be_given() {
    let likely = |body: String| -> Vec<String> {
        let found = open(&map(3, 1, &body), |it| it).unwrap().suggestions().into_iter();
        found.map(|it| format!("{} {}", it.mark, it.argument.unwrap())).collect()
    };
    let names = ["Outdoor", "NoCollision", "non-solid", "Wallpaper", "Volcano walls"];
    let camera = middle_tile("").replace("name='O'", "name='Camera-Boundaries'");
    assert_eq!(
        likely(names.map(|name| layer(name, "1,1,1")).concat() + &camera),
        ["walls Volcano walls"]
    );
    let tiles = |properties| tiles_with(properties) + &layer("A", "1,2,3");
    assert_eq!(
        likely(tiles(&[("solid", "true"), ("solid", "top")])),
        ["walls_property solid=true", "walls_sides solid"]
    );
    assert_eq!(
        likely(tiles(&[("cost", "0"), ("weight", "2"), ("weight2", "3")])),
        ["weight_property weight"]
    );
    let barrel = objects("<object id='1' gid='1' x='0' y='16'/>");
    assert_eq!(likely(tiles_with(&[("solid", "true")]) + &barrel), ["walls_property O:solid"]);
}
