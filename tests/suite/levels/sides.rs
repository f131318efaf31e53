//! Properties that close a side of a tile or make it one-way, and how they travel with the grid.

use tilepath::{Finder, Floors, Grid, Link, Pathfinder, formats::Loader};

use super::{layer, map, open};
use crate::editors::assert_refused;

type Weights = Grid<Option<f64>>;

fn links(grid: &Weights) -> Vec<Link> {
    Pathfinder::with_weights(Finder::AStar, grid, |weight| *weight).links()
}

/// A map of 3 x 3 whose middle tile has a property and these flips.
fn middle(name: &str, value: &str, flips: u32) -> String {
    let property = format!("<properties><property name='{name}' value='{value}'/></properties>");
    let cells = layer("A", &format!("0,0,0,0,{},0,0,0,0", 1 | flips << 28));
    map(3, 3, &format!("<tileset firstgid='1'><tile id='0'>{property}</tile></tileset>{cells}"))
}

#[test]
fn each_spelling_closes_its_side() {
    for (name, value, flips, mark, beyond) in [
        ("fence", "left", 0, "fence", &[(0, 1)][..]),
        ("fence", "Top, east", 0, "A:fence", &[(1, 0), (2, 1)]),
        ("ge_collide_down", "true", 0, "ge_collide", &[(1, 2)]),
        ("collideRight", "true", 0, "collide", &[(2, 1)]),
        ("collideRight", "false", 0, "collide", &[]),
        ("rail", "true", 0, "rail=up", &[(1, 0)]),
        ("rail", "true", 0, "rail", &[(1, 0), (0, 1), (2, 1), (1, 2)]),
        ("fence", "left", 8, "fence", &[(2, 1)]),
        ("fence", "left", 10, "fence", &[(1, 0)]),
    ] {
        let level = open(&middle(name, value, flips), |it| it.walls_sides(mark)).unwrap();
        let walls: Vec<Link> = beyond.iter().map(|&at| Link::thin_wall((1, 1), at)).collect();
        assert_eq!(links(&level.grid().unwrap()), walls, "{name} {value} {flips}");
    }
    let fine = open(&middle("fence", "left", 0), |it| it.walls_sides("fence").subdivide(2));
    assert_eq!(
        links(&fine.unwrap().grid().unwrap()),
        [2, 3].map(|y| Link::thin_wall((1, y), (2, y)))
    );
}

#[test]
fn what_names_no_side_is_refused() {
    let grid = |value, mark| open(&middle("p", value, 0), |it| it.one_way(mark))?.grid();
    assert_refused(grid("sideways", "p"), &["(1, 1)", "left, right, up or down"]);
    assert_refused(grid("true", "p"), &["NAME=SIDE"]);
    assert_refused(grid("left,up", "p"), &["several directions"]);
    assert_refused(grid("true", "p=over"), &["unknown side"]);
    assert_refused(grid("left", "q"), &["unknown property", "p"]);
}

#[test]
fn one_way_tiles_travel_with_the_grid() -> Result<(), Box<dyn std::error::Error>> {
    let grid = Loader::file("maps/ledges.tmx").walls_sides("fence").one_way("ledge").grid()?;
    let expected = |x: i32, y: i32| {
        let [left, middle] = [x, x + 1].map(|x| Link::thin_wall((x, y + 1), (x, y + 2)));
        vec![Link::one_way_tile((x + 2, y + 1), (x + 2, y + 2)), left, middle]
    };
    let mut replaced = Grid::from_rows([[Some(1.0); 3]; 3])?;
    let follower = Pathfinder::with_weights(Finder::AStar, &replaced, |weight| *weight);
    replaced.replace(grid.clone())?;
    assert_eq!(follower.links(), expected(0, 0));
    let text: Weights = serde_json::from_str(include_str!("../../data/levels/ledges.json"))?;
    let bytes: Weights =
        postcard::from_bytes(include_bytes!("../../data/levels/ledges.postcard")).unwrap();
    let again = postcard::from_bytes(&postcard::to_allocvec(&grid).unwrap()).unwrap();
    for same in [text, bytes, again, grid.map(|weight| *weight)] {
        assert_eq!(links(&same), expected(0, 0));
    }
    assert_eq!(links(&grid.clone().with_origin((5, -7))?), expected(5, -7));
    let floors = Floors::new([Grid::from_rows([[Some(1.0); 3]; 3])?, grid])?;
    assert_eq!(links(&floors), expected(0, 3));
    Ok(())
}
