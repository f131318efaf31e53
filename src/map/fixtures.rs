//! What a level says about moving, besides its tiles.

use serde::{Deserialize, Serialize};

use super::{Geometry, Links, Rules};
use crate::{Error, Link, Point, Tiling};

/// A grid that comes from an editor carries these, and every pathfinder on it takes them up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fixtures {
    pub(crate) tiling: Tiling,
    pub(crate) thin_walls: Vec<(Point, Point)>,
}

impl Fixtures {
    fn links(&self) -> impl Iterator<Item = Link> {
        self.thin_walls.iter().map(|&(a, b)| Link::thin_wall(a, b))
    }

    /// Refuses fixtures that have no meaning on a map of this size.
    pub(crate) fn check(&self, geometry: Geometry) -> Result<(), Error> {
        let geometry = geometry.shaped(self.tiling, None);
        Rules::default().with_tiling(self.tiling)?.check(&geometry)?;
        self.links().try_for_each(|link| geometry.check_link(link).map(drop))
    }

    /// The same, on a map whose points have all moved by an offset.
    pub(crate) fn shifted(&self, (dx, dy): (i64, i64)) -> Self {
        let shifted = |at: Point| at.shifted(dx as i32, dy as i32);
        let thin_walls = self.thin_walls.iter().map(|&(a, b)| (shifted(a), shifted(b))).collect();
        Self { tiling: self.tiling.shifted((dx, dy)), thin_walls }
    }

    /// Adds the thin walls to `links`, in place of those of the `old` level.
    pub(crate) fn put_up(&self, links: &mut Links, old: Option<&Self>) {
        old.into_iter().flat_map(Self::links).for_each(|link| links.remove(link));
        self.links().for_each(|link| links.add(link));
    }
}
