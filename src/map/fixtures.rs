//! What a level says about moving, besides its tiles.

use serde::{Deserialize, Serialize};

use super::{Geometry, Links, Rules};
use crate::{Error, Link, Point, Rect, Tiling};

/// A grid that comes from an editor carries these, and every pathfinder on it takes them up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fixtures {
    pub(crate) tiling: Tiling,
    pub(crate) thin_walls: Vec<(Point, Point)>,
    /// Each one-way tile, and the tile that it points at.
    pub(crate) one_way_tiles: Vec<(Point, Point)>,
}

impl Fixtures {
    pub(crate) fn links(&self) -> impl Iterator<Item = Link> {
        let arrows = self.one_way_tiles.iter().map(|&(at, to)| Link::one_way_tile(at, to));
        self.thin_walls.iter().map(|&(a, b)| Link::thin_wall(a, b)).chain(arrows)
    }

    /// Refuses fixtures that have no meaning on a map of this size.
    pub(crate) fn check(&self, geometry: Geometry) -> Result<(), Error> {
        self.check_tiling(geometry)?;
        let geometry = geometry.shaped(self.tiling, None);
        self.links().try_for_each(|link| geometry.check_link(link).map(drop))
    }

    pub(crate) fn check_tiling(&self, geometry: Geometry) -> Result<(), Error> {
        Rules::default().with_tiling(self.tiling)?.check(&geometry.shaped(self.tiling, None))
    }

    /// Without those that a grid has left behind by shrinking.
    pub(crate) fn within(&self, bounds: Rect) -> Self {
        let mut within = self.clone();
        within.thin_walls.retain(|&(a, b)| bounds.contains(a) && bounds.contains(b));
        within.one_way_tiles.retain(|&(at, _)| bounds.contains(at));
        within
    }

    /// Adds those of a floor that lies this many rows down.
    pub(crate) fn add_floor(&mut self, floor: &Self, rows: usize) {
        let raised = floor.shifted((0, rows as i64));
        self.thin_walls.extend(raised.thin_walls);
        self.one_way_tiles.extend(raised.one_way_tiles);
    }

    /// The same, on a map whose points have all moved by an offset.
    pub(crate) fn shifted(&self, (dx, dy): (i64, i64)) -> Self {
        let shifted = |at: Point| at.shifted(dx as i32, dy as i32);
        let [thin_walls, one_way_tiles] = [&self.thin_walls, &self.one_way_tiles]
            .map(|pairs| pairs.iter().map(|&(a, b)| (shifted(a), shifted(b))).collect());
        Self { tiling: self.tiling.shifted((dx, dy)), thin_walls, one_way_tiles }
    }

    /// Adds the thin walls and one-way tiles to `links`, in place of those of the `old` level.
    pub(crate) fn put_up(&self, links: &mut Links, old: Option<&Self>) {
        old.into_iter().flat_map(Self::links).for_each(|link| links.remove(link));
        self.links().for_each(|link| links.add(link));
    }
}
