//! A grid's tiles as one walkable rule reads them.

use std::collections::BTreeMap;

use super::{Layout, Terrain};
use crate::{Error, Point, Rect, cost::DiagonalLength, limits::is_weight};

#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub(crate) layout: Layout,
    pub(crate) terrain: Terrain,
    /// The tiles whose weight is out of range. They count as blocked until an edit mends them.
    pub(super) bad_weights: BTreeMap<Point, f64>,
}

impl Survey {
    /// `weigh_row` is given a row's number, from zero, and fills in its weights.
    pub(crate) fn new(bounds: Rect, mut weigh_row: impl FnMut(usize, &mut [Option<f64>])) -> Self {
        let layout = Layout::new(bounds);
        let mut terrain = Terrain::blocked(layout.states(), DiagonalLength::EUCLIDEAN);
        let mut bad_weights = BTreeMap::new();
        let mut weights = vec![None; bounds.width()];
        for (row, states) in layout.rows(bounds).enumerate() {
            weigh_row(row, &mut weights);
            let mut next = states.start;
            for run in weights.chunk_by(|a, b| a == b) {
                let tiles = next..next + run.len() as u32;
                next = tiles.end;
                match run[0] {
                    Some(weight) if is_weight(weight) => terrain.fill(tiles, weight),
                    Some(bad) => bad_weights.extend(tiles.map(|state| (layout.point(state), bad))),
                    None => {}
                }
            }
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
