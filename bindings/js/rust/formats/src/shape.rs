//! What a grid holds besides its tiles.

use serde_json::{Value, json};
use tilepath::{Finder, Grid, Link, Pathfinder, Point};

use crate::{Result, shared};

pub fn point(at: Point) -> Value {
    json!({ "x": at.x, "y": at.y })
}

fn link(link: Link) -> Option<String> {
    let (kind, from, to) = match link {
        Link::ThinWall { a, b, .. } => ("thin-wall", a, b),
        Link::OneWayTile { at, towards, .. } => ("one-way-tile", at, towards),
        _ => return None,
    };
    Some(json!({ "kind": kind, "from": point(from), "to": point(to) }).to_string())
}

/// The grid's tiling, floors, thin walls and one-way tiles, as JSON.
pub fn shape<T>(grid: &Grid<T>) -> Result<String> {
    shared::make_room(shared::tile_count(grid.bounds())? * 64)?;
    let pathfinder = Pathfinder::try_new(Finder::AStar, &grid.map(|_| true), true)?;
    // One link's JSON is built at a time, since a level may have a million.
    let links = pathfinder.links().into_iter().filter_map(link).collect::<Vec<_>>().join(",");
    // Tiles on different floors have no distance.
    let corner = grid.bounds().origin();
    let is_ground = |&row: &i32| pathfinder.distance(corner, (corner.x, corner.y + row)).is_some();
    let floors = grid.height() / (0..grid.height() as i32).take_while(is_ground).count();
    Ok(format!(r#"{{"tiling":"{}","floors":{floors},"links":[{links}]}}"#, pathfinder.tiling()))
}
