//! Hexagonal and staggered maps, whose neighbours are judged here by their pixels alone.

use tilepath::{Diagonal, Finder, Pathfinder, Point, formats::TileMap};

use super::{layer, objects, open};

fn level(shape: &str, axis: &str, index: &str, walls: &str) -> TileMap {
    let text = format!(
        "<map orientation='{shape}' staggeraxis='{axis}' staggerindex='{index}' hexsidelength='16' \
         width='5' height='5' tilewidth='32' tileheight='32'>{}{}</map>",
        layer("A", &["0"; 25].join(",")),
        objects(walls)
    );
    open(&text, |it| it.walls_objects("O")).unwrap()
}

#[test]
fn pixels_are_the_editors() {
    for (shape, axis, index, centre) in [
        ("hexagonal", "y", "odd", [64.0, 40.0]),
        ("hexagonal", "x", "even", [40.0, 48.0]),
        ("staggered", "y", "even", [48.0, 32.0]),
        ("staggered", "x", "odd", [32.0, 64.0]),
    ] {
        assert_eq!(level(shape, axis, index, "").centre_of((1, 1)), centre);
    }
}

#[test]
fn neighbours_are_the_tiles_that_touch() {
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        for (shape, rule, reach) in [
            ("hexagonal", Diagonal::default(), 33.0),
            ("staggered", Diagonal::Never, 23.0),
            ("staggered", Diagonal::Tunnelling, 33.0),
        ] {
            let map = level(shape, axis, index, "");
            let mut pathfinder =
                Pathfinder::with_weights(Finder::AStar, &map.grid().unwrap(), |it| *it);
            pathfinder.set_diagonal(rule);
            map.configure(&mut pathfinder).unwrap();
            for (a, b) in
                map.bounds().points().flat_map(|a| map.bounds().points().map(move |b| (a, b)))
            {
                let ([ax, ay], [bx, by]) = (map.centre_of(a), map.centre_of(b));
                let apart = (ax - bx).hypot(ay - by);
                let cost = pathfinder.find_path(a, b).unwrap().cost();
                assert_eq!(cost < 1.5, apart < reach, "{shape} {axis} {index}: {a} to {b}");
                if apart < 23.0 || shape == "hexagonal" && apart < reach {
                    assert_eq!(map.tile_at([0.55 * ax + 0.45 * bx, 0.55 * ay + 0.45 * by]), a);
                }
            }
        }
    }
}

#[test]
fn a_line_parts_such_a_map_too() {
    for (shape, axis) in
        [("hexagonal", "x"), ("hexagonal", "y"), ("staggered", "x"), ("staggered", "y")]
    {
        let map = level(
            shape,
            axis,
            "odd",
            "<object x='50' y='-9'><polyline points='0,0 9,300'/></object>",
        );
        let pathfinder = map.pathfinder(Finder::Jps).unwrap();
        let can_reach = |to: (i32, i32)| pathfinder.can_reach(Point::new(0, 0), to);
        assert!(can_reach((0, 4)) && !can_reach((4, 0)), "{shape} {axis}");
    }
}
