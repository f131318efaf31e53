//! A grid's tiles as one walkable rule reads them.

use std::collections::BTreeMap;

use super::{Layout, Terrain};
use crate::{Error, Point, Rect, limits::is_weight, types::cost::DiagonalLength};

#[derive(Clone, Debug)]
pub(crate) struct TileWeights {
    pub(crate) layout: Layout,
    pub(crate) terrain: Terrain,
    /// The tiles whose weight is out of range. They count as blocked until an edit mends them.
    pub(super) bad_weights: BTreeMap<Point, f64>,
}

impl TileWeights {
    /// `weigh_row` is given a row's number, from zero, and gives back each run of equal weights.
    pub(crate) fn new(
        bounds: Rect,
        weigh_row: impl Fn(usize, &mut dyn FnMut(usize, Option<f64>)),
    ) -> Self {
        let layout = Layout::new(bounds);
        let mut terrain = Terrain::blocked(layout.states(), DiagonalLength::EUCLIDEAN);
        let mut bad_weights = BTreeMap::new();
        for (row, states) in layout.rows(bounds).enumerate() {
            let mut next = states.start;
            weigh_row(row, &mut |length, weight| {
                let tiles = next..next + length as u32;
                next = tiles.end;
                match weight {
                    Some(weight) if is_weight(weight) => terrain.fill(tiles, weight),
                    Some(bad) => bad_weights.extend(tiles.map(|state| (layout.point(state), bad))),
                    None => {}
                }
            });
        }
        Self { layout, terrain, bad_weights }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        let first = self.bad_weights.first_key_value();
        first.map_or(Ok(()), |(&at, &weight)| Err(Error::BadWeight { weight, at: Some(at) }))
    }

    /// None for a tile that is blocked or outside.
    pub(crate) fn weight(&self, point: Point) -> Option<f64> {
        self.terrain.weight(self.layout.state(point)?)
    }

    /// Whether giving the tile this weight would change anything.
    pub(crate) fn differs(&self, point: Point, weight: Option<f64>) -> bool {
        self.weight(point) != weight || self.bad_weights.contains_key(&point)
    }
}
