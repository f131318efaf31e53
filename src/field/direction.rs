//! A field's direction at any real position.

use super::Field;
use crate::{
    Point, Rect, Tiling,
    map::{Plane, VIA_LINK, VIA_NOTHING},
    types::{movement::Direction, vector::Vector},
};

/// How hard a wall turns a unit away, where a tile's own direction counts 1.
const REPULSION: f64 = 1.5;
/// A unit that goes this far, or less, in the direction given enters no wall. It is a quarter of a
/// tile, and a little more for rounding.
const STRIDE: f64 = 0.250_001;

impl Field {
    /// The way to go from a real position, at length 1, where tile (x, y) is the square from
    /// (x, y) to (x + 1, y + 1). For a large unit, give the middle of its top left tile.
    ///
    /// It blends the [next steps](Self::next_step) of the four nearest tiles and bends away from
    /// walls, so it turns gradually, except where two ways part. On other
    /// [tilings](crate::Tiling::centre_of), and on maps with thin walls, one-way tiles or a step
    /// cost, it points at the middle of the next tile. A unit that follows it by up to a quarter of
    /// a tile at a time never enters a wall.
    ///
    /// None on a tile with no next step, and where that is a link.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...\n...\n...")?, '.');
    /// let field = pathfinder.field((2, 1))?;
    /// assert_eq!(field.direction((0.7, 1.5)), Some([1.0, 0.0]));
    /// assert!(field.direction((1.5, 1.7)).is_some_and(|[x, y]| x > 0.9 && y < 0.0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn direction(&self, position: impl Into<[f64; 2]>) -> Option<[f64; 2]> {
        let (at, geometry) = (Vector::from(position.into()), self.costs.layout.geometry());
        let tiling = geometry.whole.tiling;
        let tile = Some(tiling.tile_under(at)).filter(|_| at.length().is_finite())?;
        let plane = geometry.plane(tile);
        let step = self.step_at(&plane, tile)??;
        let (centre, next) = (tiling.centre(tile), tiling.centre(tiling.step(tile, step)));
        let is_open = |tile: Point| self.step_at(&plane, tile).is_some();
        let is_narrow = self.onward.has_barriers
            || !step.parts().into_iter().all(|it| is_open(tiling.step(tile, it)));
        if plane.is_across_corner(step) && is_narrow {
            // Only the very corner is sure to be free, so the unit makes for that. From the edge of
            // its tile, that line would run on along the edge of a wall.
            let (onward, way) = (next - centre, (centre + next) * 0.5 - at);
            let way = way.unit().filter(|way| way.dot(onward) > 1.0 + 1e-6);
            return way.or_else(|| (centre - at).unit()).map(Into::into);
        }
        // The line to the next tile's middle leaves the two tiles nowhere.
        let direct = (next - at).unit()?;
        if tiling != Tiling::Squares || self.onward.has_barriers {
            return Some(direct.into());
        }
        let blend = self.blend(&plane, at, (next - centre).unit()?);
        // Every direction gains on the tile's own, so a unit cannot stall or circle on it.
        let blend = blend.unit().filter(|_| blend.dot(next - centre) > 0.05);
        let is_safe =
            |way: &Vector| Rect::between(tile, (at + *way * STRIDE).tile()).points().all(is_open);
        Some(blend.filter(is_safe).unwrap_or(direct).into())
    }

    /// None for a tile with no cost. Otherwise its next step, if that is no link.
    #[allow(clippy::option_option, reason = "a wall differs from a goal")]
    fn step_at(&self, plane: &Plane, tile: Point) -> Option<Option<Direction>> {
        let tile = Some(plane.fold(tile)).filter(|&it| plane.bounds.contains(it))?;
        Some(match self.onward.moves[self.costs.reached(tile)? as usize] {
            VIA_NOTHING | VIA_LINK => None,
            number => Some(Direction::from_number(number)),
        })
    }

    fn blend(&self, plane: &Plane, at: Vector, own: Vector) -> Vector {
        let first = (at - Vector::new(0.5, 0.5)).tile();
        let tiles = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| first.shifted(dx, dy));
        tiles.into_iter().fold(Vector::default(), |sum, tile| {
            let (centre, inwards) = (plane.tiling.centre(tile), plane.tiling.centre(tile) - at);
            let mut weight = (1.0 - inwards.x.abs()) * (1.0 - inwards.y.abs());
            let way = match self.step_at(plane, tile) {
                Some(Some(step)) => {
                    let way = (plane.tiling.centre(step.step_from(tile)) - centre).unit();
                    way.filter(|way| way.dot(own) > -0.1)
                }
                Some(None) => inwards.unit(),
                None => {
                    weight *= REPULSION;
                    (at - centre).unit()
                }
            };
            sum + way.unwrap_or(own) * weight
        })
    }
}
