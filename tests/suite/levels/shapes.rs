//! Objects, and the collision shapes of tiles.

use tilepath::{Finder, Point};

use super::{drawn, layer, map, objects, open};
use crate::editors::assert_refused;

#[test]
fn each_kind_of_object_blocks_the_tiles_whose_centres_it_holds() {
    for (object, centres, overlaps) in [
        ("x='16' y='0' width='32' height='16'>", ".##./..../....", ".##./..../...."),
        ("x='10' y='10' width='16' height='16'>", "..../.#../....", "##../##../...."),
        ("x='32' y='0' width='48' height='16' rotation='90'>", ".#../.#../.#..", ".#../.#../.#.."),
        ("x='4' y='4' width='40' height='40'><ellipse/>", ".#../###./.#..", "###./###./###."),
        ("x='0' y='0' width='64' height='16'><capsule/>", "####/..../....", "####/..../...."),
        ("x='0' y='0'><polygon points='0,0 40,0 0,40'/>", "##../#.../....", "###./##../#..."),
        ("x='16' y='32' gid='1'>", "..../.#../....", "..../.#../...."),
        ("x='8' y='8'><point/>", "..../..../....", "..../..../...."),
        ("x='0' y='0' width='64' height='48'><text/>", "..../..../....", "..../..../...."),
        ("x='-1e6' y='-1e6' width='2e6' height='2e6'>", "####/####/####", "####/####/####"),
    ] {
        let text = map(4, 3, &objects(&format!("<object {object}</object>")));
        assert_eq!(drawn(&text, |it| it.walls_objects("O")), centres, "{object}");
        assert_eq!(drawn(&text, |it| it.walls_objects("O").any_overlap()), overlaps, "{object}");
    }
}

#[test]
fn random_turned_boxes_and_ellipses_agree_with_a_test_of_each_centre() {
    let mut random = fastrand::Rng::with_seed(14);
    let shapes = [
        "orthogonal",
        "oblique' skewx='0",
        "hexagonal' hexsidelength='6' staggeraxis='x",
        "staggered' staggeraxis='y' staggerindex='even",
    ];
    for round in 0..200 {
        let [x, y, width, height, degrees] =
            [120.0, 120.0, 90.0, 90.0, 360.0].map(|most| 1.0 + random.f64() * most);
        let outline = if round % 3 == 0 { "<ellipse/>" } else { "" };
        let object = format!(
            "<object x='{x}' y='{y}' width='{width}' height='{height}' rotation='{degrees}'>{outline}</object>"
        );
        let text = map(9, 9, &objects(&object))
            .replace("<map", &format!("<map orientation='{}'", shapes[round % 4]));
        let (sine, cosine) = f64::to_radians(degrees).sin_cos();
        let is_inside = |[px, py]: [f64; 2]| {
            let u = ((px - x) * cosine + (py - y) * sine) / width - 0.5;
            let v = ((py - y) * cosine - (px - x) * sine) / height - 0.5;
            if outline.is_empty() { u.abs().max(v.abs()) < 0.5 } else { u.hypot(v) < 0.5 }
        };
        let level = open(&text, |it| it.walls_objects("O")).unwrap();
        let grid = level.grid().unwrap();
        assert!(
            grid.iter().all(|(at, it)| it.is_none() == is_inside(level.centre_of(at))),
            "{text}"
        );
        let touched =
            open(&text, |it| it.walls_objects("O").any_overlap()).unwrap().grid().unwrap();
        let pixels =
            (0..400).map(|_| [0; 2].map(|_| random.f64() * 150.0)).filter(|&it| is_inside(it));
        assert!(
            pixels.filter_map(|it| touched.get(level.tile_at(it))).all(Option::is_none),
            "{text}"
        );
    }
}

#[test]
fn an_isometric_map_measures_objects_along_its_axes() {
    let text = map(3, 2, &objects("<object x='16' y='0' width='32' height='16'/>"));
    let text = text.replace("tilewidth='16'", "orientation='isometric' tilewidth='32'");
    assert_eq!(drawn(&text, |it| it.walls_objects("O").any_overlap()), ".##/...");
}

#[test]
fn lines_are_thin_walls_that_reach_the_pathfinder() {
    for line in ["x='16' y='0'><polyline points='0,0 0,32'/>", "x='18' y='0' height='32'>"] {
        let text = map(2, 3, &objects(&format!("<object {line}</object>")));
        let level = open(&text, |it| it.walls_objects("O")).unwrap();
        assert_eq!(
            level.thin_walls().unwrap(),
            [0, 1].map(|y| (Point::new(0, y), Point::new(1, y)))
        );
        assert_eq!(
            level.pathfinder(Finder::Jps).unwrap().find_path((0, 0), (1, 0)).unwrap().cost(),
            5.0
        );
    }
    // This line passes exactly through centres and corners, and still leaves no gap.
    let slant =
        map(4, 4, &objects("<object x='0' y='0'><polyline points='0,0 24,24 64,64'/></object>"));
    let pathfinder =
        open(&slant, |it| it.walls_objects("O")).unwrap().pathfinder(Finder::AStar).unwrap();
    assert!(!pathfinder.can_reach((0, 3), (3, 0)) && pathfinder.can_reach((1, 0), (3, 2)));
}

#[test]
fn a_class_chooses_objects_and_a_template_lends_its_own() {
    let body = "<object template='post.tx' x='0' y='0'/><object type='a::Door' x='32' width='16' height='16'/>";
    let text = map(3, 2, &objects(body));
    let post = include_str!("../../data/levels/post.tx");
    assert_eq!(drawn(&text, |it| it.with_file("post.tx", post).walls_objects("O:Wall")), ".#./...");
    assert_eq!(
        drawn(&text, |it| it.with_file("post.tx", post).walls_objects("O:a::Door")),
        "..#/..."
    );
    assert_refused(
        open(&text, |it| it.with_file("post.tx", post).walls_objects("O:Wal")),
        &["Wall"],
    );
    assert_refused(open(&text, |it| it.walls_objects("O")).unwrap().grid(), &["post.tx"]);
    assert!(open(&text, |it| it.walls_shapes()).unwrap().warnings()[0].contains("post.tx"));
}

#[test]
fn collision_shapes_are_flipped_with_their_tiles() {
    let set = "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'><objectgroup>\
               <object x='9' y='1' width='6' height='6'/></objectgroup></tile></tileset>";
    for (flips, cells) in
        [(0, ".#/.."), (8, "#./.."), (4, "../.#"), (2, "../#."), (10, "../.#"), (6, "#./..")]
    {
        let text = map(1, 1, &format!("{set}{}", layer("A", &(1_u32 | flips << 28).to_string())));
        assert_eq!(drawn(&text, |it| it.walls_shapes().subdivide(2)), cells, "{flips}");
        assert_eq!(
            [
                drawn(&text, |it| it.walls_shapes()),
                drawn(&text, |it| it.walls_shapes().any_overlap())
            ],
            [".", "#"]
        );
    }
    let text = map(
        2,
        2,
        &format!("{set}{}", objects("<object gid='2147483649' y='32' width='32' height='32'/>")),
    );
    assert_eq!(drawn(&text, |it| it.walls_shapes_in("O")), "#./..");
}

#[test]
fn a_tile_has_its_own_size_and_its_tilesets_offset() {
    let set = "<tileset firstgid='1' tilewidth='16' tileheight='16'><tileoffset x='16' y='0'/>\
               <tile id='0'><image width='48' height='32'/><objectgroup><object width='16' height='16'/>\
               </objectgroup></tile></tileset>";
    let placed = map(4, 2, &format!("{set}{}", objects("<object name='Tree' gid='1' y='32'/>")));
    assert_eq!(drawn(&placed, |it| it.walls_objects("O")), ".###/.###");
    assert_eq!(open(&placed, |it| it).unwrap().locate("Tree").unwrap(), (2, 1));
    let painted = map(4, 2, &format!("{set}{}", layer("A", "0,0,0,0,1,0,0,0")));
    assert_eq!(drawn(&painted, |it| it.walls_shapes()), ".#../....");
}

#[test]
fn shapes_past_the_limits_are_refused() {
    let grid = |side, body: &str| {
        open(&map(side, side, &objects(body)), |it| it.walls_objects("O"))?.grid()
    };
    assert_refused(grid(2, "<object width='1e300' height='1'/>"), &["limit of 2000000000 tiles"]);
    assert_refused(
        grid(256, &"<object width='4096' height='4096'/>".repeat(1100)),
        &["this map's limit"],
    );
    assert_refused(
        open(&map(2, 2, &objects("")), |it| it.walls_shapes().subdivide(0)),
        &["from 1 to 64"],
    );
    assert_refused(
        open(&map(999, 999, &objects("")), |it| it.walls_shapes().subdivide(64)),
        &["too large"],
    );
}
