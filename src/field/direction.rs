//! A field's direction at any real position.

use super::Field;
use crate::{
    Point,
    map::{Plane, VIA_LINK, VIA_NOTHING},
    types::{movement::Direction, vector::Vector},
};

/// How hard a wall turns a unit away, where a tile's own direction counts 1.
const REPULSION: f64 = 1.5;

impl Field {
    /// The way to go from a real position, at length 1, where tile (x, y) is the square from
    /// (x, y) to (x + 1, y + 1). For a large unit, give the middle of its top left tile.
    ///
    /// It blends the [next steps](Self::next_step) of the four nearest tiles and bends away from
    /// walls, so it turns gradually, except where two ways part. On hexagons, whose positions are
    /// those of a [`Follower`](crate::Follower), and on maps with thin walls, one-way tiles or a
    /// cost from two tiles, it points at the middle of the next tile.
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
        let tile = Some(geometry.whole.tile_at(at)).filter(|_| at.length().is_finite())?;
        let plane = geometry.plane(tile);
        let step = self.step_at(&plane, tile)??;
        let (centre, next) = (plane.centre(tile), plane.centre(step.step_from(tile)));
        let is_open = |side: Direction| self.step_at(&plane, side.step_from(tile)).is_some();
        let cuts_corner = step.is_diagonal() && !step.parts().into_iter().all(is_open);
        let way = if plane.hex.is_some() || self.onward.has_barriers && !step.is_diagonal() {
            next - at
        } else if cuts_corner || self.onward.has_barriers {
            // Only the very corner is sure to be free, so the unit makes for that.
            ((centre + next) * 0.5 - at).unit().unwrap_or(next - centre)
        } else {
            let blend = self.blend(&plane, at, (next - centre).unit()?);
            // Every direction gains on the tile's own, so a unit cannot stall or circle on it.
            if blend.dot(next - centre) > 0.05 { blend } else { next - at }
        };
        way.unit().map(Into::into)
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
            let (centre, inwards) = (plane.centre(tile), plane.centre(tile) - at);
            let mut weight = (1.0 - inwards.x.abs()) * (1.0 - inwards.y.abs());
            let way = match self.step_at(plane, tile) {
                Some(Some(step)) => {
                    let way = (plane.centre(step.step_from(tile)) - centre).unit();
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
