//! The moves on a staggered map, whose diamonds do not adjoin as their columns and rows suggest.
//!
//! Two of a diamond's four neighbours are a step away in the grid. Thin walls stop the grid's other
//! steps, and links make the remaining moves, so that every position stays the editor's own.

use super::Geometry;
use crate::{Diagonal, Error, Link, Pathfinder, Point, limits::MAX_LINKS};

/// The most tiles on a staggered map, each of which has up to six links.
const MAX_TILES: usize = MAX_LINKS / 6;

/// The links that give a pathfinder with no diagonal steps the moves of this one on diamonds.
pub(super) fn links(
    pathfinder: &Pathfinder,
    geometry: &Geometry,
    thin_walls: &[(Point, Point)],
) -> Result<Vec<Link>, Error> {
    let bounds = pathfinder.bounds();
    if pathfinder.size() > 1 || pathfinder.hex().is_some() || pathfinder.wrap().is_some() {
        return Err(Error::Unsupported(
            "a staggered map cannot have large units, hexagons or wrapping".to_owned(),
        ));
    } else if bounds.area() > MAX_TILES {
        return Err(Error::TooLarge(format!("a staggered map has at most {MAX_TILES} tiles")));
    }
    let is_parted = |a: Point, b: Point| thin_walls.binary_search(&(a.min(b), a.max(b))).is_ok();
    let mut links = Vec::new();
    for from in bounds.points() {
        let at = geometry.swapped(from);
        let near = |along: i32, down: i32| geometry.swapped(Point::new(at.x + along, at.y + down));
        if bounds.contains(near(1, 0)) {
            links.push(Link::thin_wall(from, near(1, 0)));
        }
        if is_parted(from, near(0, 1)) {
            links.push(Link::thin_wall(from, near(0, 1)));
        }
        if !pathfinder.can_stand(from) {
            continue;
        }
        let mut join = |to: Point, length: f64| {
            links.extend(
                pathfinder.weight(to).map(|weight| Link::one_way(from, to, length * weight)),
            );
        };
        let lean = if geometry.indent(at.y) > 0.0 { 1 } else { -1 };
        for to in [near(lean, -1), near(lean, 1)].into_iter().filter(|&to| !is_parted(from, to)) {
            join(to, 1.0);
        }
        // Each diamond that touches at a corner, and the two that a step to it passes between.
        let corners = [
            (near(lean, 0), [near(lean, -1), near(lean, 1)]),
            (near(-lean, 0), [near(0, -1), near(0, 1)]),
            (near(0, -2), [near(0, -1), near(lean, -1)]),
            (near(0, 2), [near(0, 1), near(lean, 1)]),
        ];
        for (to, sides) in corners {
            let unwalled =
                sides.into_iter().filter(|&it| !is_parted(from, it) && !is_parted(it, to));
            let open = unwalled.clone().filter(|&side| pathfinder.can_stand(side)).count();
            let is_allowed = match pathfinder.diagonal() {
                Diagonal::Never => false,
                Diagonal::NoCornerCutting => open == 2,
                Diagonal::CornerCutting => open > 0,
                Diagonal::Tunnelling => unwalled.count() > 0,
            };
            if is_allowed {
                join(to, pathfinder.diagonal_cost());
            }
        }
    }
    Ok(links)
}
