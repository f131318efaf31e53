//! A grid's tiles as one walkable rule reads them.

use std::{collections::BTreeMap, sync::Arc};

use super::{Extras, Fixtures, Geometry, Layout, Rules, StepCosts, Terrain};
use crate::{Error, Point, limits::is_weight, types::cost::DiagonalLength};

/// One edit of a grid, as one walkable rule reads it.
#[derive(Debug, Default)]
pub(crate) struct Edit {
    pub(crate) weights: Vec<(Point, Option<f64>)>,
    /// For the tiles edited and their neighbours, if steps have step costs.
    pub(crate) extras: Vec<(Point, Extras)>,
}

#[derive(Clone, Debug)]
pub(crate) struct TileWeights {
    pub(crate) layout: Layout,
    pub(crate) terrain: Terrain,
    /// For all eight neighbours, as if the map wrapped, so that changing the rules needs no grid.
    pub(crate) step_costs: Option<StepCosts>,
    /// Those of the latest level that the tiles came from.
    pub(crate) fixtures: Option<Arc<Fixtures>>,
    /// The tiles whose weight is out of range. They count as blocked until an edit mends them.
    pub(super) bad_weights: BTreeMap<Point, f64>,
}

impl TileWeights {
    /// `weigh_row` is given a row's number, from zero, and gives back each run of equal weights.
    pub(crate) fn new(
        geometry: Geometry,
        weigh_row: impl Fn(usize, &mut dyn FnMut(usize, Option<f64>)),
    ) -> Self {
        let (layout, bounds) = (Layout::new(geometry), geometry.whole.bounds);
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
        Self { layout, terrain, step_costs: None, fixtures: None, bad_weights }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        let first = self.bad_weights.first_key_value();
        first.map_or(Ok(()), |(&at, &weight)| Err(Error::BadWeight { weight, at: Some(at) }))
    }

    /// Takes another layout. Whatever falls outside its bounds must be blocked already.
    pub(crate) fn reshape(&mut self, layout: Layout) {
        let old = std::mem::replace(&mut self.layout, layout);
        if old.capacity() != layout.capacity() {
            self.terrain.reallocate(&old, &layout);
            self.step_costs.iter_mut().for_each(|costs| costs.reallocate(&old, &layout));
        }
    }

    /// A copy with no room to grow, whose numbers are those of a map made afresh.
    pub(crate) fn tight(&self) -> Self {
        let mut tiles = self.clone();
        tiles.reshape(Layout::new(*self.layout.geometry()));
        tiles
    }

    /// Refuses rules that have no meaning on these tiles.
    pub(crate) fn check_rules(&self, rules: &Rules) -> Result<(), Error> {
        if self.step_costs.as_ref().is_some_and(|costs| !costs.serves(rules.tiling)) {
            return Err(Error::Unsupported(format!(
                "the tiles cannot become {} under a step cost; clear it, and set it again afterwards",
                rules.tiling
            )));
        }
        rules.check(self.layout.geometry())
    }

    /// None for a tile that is blocked or outside.
    pub(crate) fn weight(&self, point: Point) -> Option<f64> {
        self.terrain.weight(self.layout.state(point)?)
    }

    /// Whether giving the tile this weight would change anything.
    fn differs(&self, point: Point, weight: Option<f64>) -> bool {
        self.weight(point) != weight || self.bad_weights.contains_key(&point)
    }

    /// What the steps out of a tile add, which is nothing off the map.
    pub(crate) fn extras(&self, tile: Point) -> Extras {
        let costs = self.step_costs.as_ref().zip(self.layout.state(tile));
        costs.map_or([0.0; 8], |(costs, state)| costs.at(state))
    }

    fn extras_differ(&self, tile: Point, extras: &Extras) -> bool {
        self.step_costs.is_some() && self.extras(tile).map(f64::to_bits) != extras.map(f64::to_bits)
    }

    pub(crate) fn is_changed_by(&self, edit: &Edit) -> bool {
        edit.weights.iter().any(|&(tile, weight)| self.differs(tile, weight))
            || edit.extras.iter().any(|(tile, extras)| self.extras_differ(*tile, extras))
    }

    /// The edit that gives these tiles the weights of `new` ones within their bounds, if an edit can.
    pub(crate) fn edit_into(&self, new: &Self) -> Option<Edit> {
        let shape = |it: &Self| it.step_costs.as_ref().map(|it| it.tiling);
        let is_alike = shape(self) == shape(new);
        let tiles = new.layout.bounds().points();
        (is_alike && new.check().is_ok()).then(|| Edit {
            weights: (tiles.clone().map(|tile| (tile, new.weight(tile))))
                .filter(|&(tile, weight)| self.differs(tile, weight))
                .collect(),
            extras: (tiles
                .take_while(|_| new.step_costs.is_some())
                .map(|tile| (tile, new.extras(tile))))
            .filter(|(tile, extras)| self.extras_differ(*tile, extras))
            .collect(),
        })
    }
}
