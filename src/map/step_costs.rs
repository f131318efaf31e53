//! What each step adds to its price because of the tile left and the tile entered.

use crate::{Tiling, kernel::State, types::movement::Direction};

/// What the steps out of one tile add, by direction. Infinity forbids a step.
pub(crate) type Extras = [f64; 8];

const PAGE: usize = 16;

/// Kept in pages that exist only where something is added, so that a few rivers on a large map
/// take little memory.
#[derive(Clone, Debug)]
pub(crate) struct StepCosts {
    pages: Vec<Option<Box<[Extras; PAGE]>>>,
    forbidden: usize,
    /// The tiling whose neighbours were asked about.
    pub(super) tiling: Tiling,
}

impl StepCosts {
    pub(crate) fn free(states: usize, tiling: Tiling) -> Self {
        Self { pages: vec![None; states.div_ceil(PAGE)], forbidden: 0, tiling }
    }

    /// Whether the steps of a tiling are among those that were asked about.
    pub(super) fn serves(&self, tiling: Tiling) -> bool {
        self.tiling == tiling || self.tiling.steps_by_grid() && tiling.steps_by_grid()
    }

    #[inline]
    pub(crate) fn at(&self, state: State) -> &Extras {
        self.pages[state as usize / PAGE]
            .as_ref()
            .map_or(&[0.0; 8], |page| &page[state as usize % PAGE])
    }

    #[inline]
    pub(crate) fn extra(&self, from: State, direction: Direction) -> f64 {
        self.at(from)[direction.index()]
    }

    pub(crate) fn differs(&self, state: State, extras: &Extras) -> bool {
        self.at(state).map(f64::to_bits) != extras.map(f64::to_bits)
    }

    /// Returns whether anything changed.
    pub(crate) fn set(&mut self, state: State, extras: &Extras) -> bool {
        if !self.differs(state, extras) {
            return false;
        }
        let forbidden = |extras: &Extras| extras.iter().filter(|extra| extra.is_infinite()).count();
        self.forbidden = self.forbidden + forbidden(extras) - forbidden(self.at(state));
        let page = self.pages[state as usize / PAGE].get_or_insert_default();
        page[state as usize % PAGE] = *extras;
        true
    }

    pub(crate) fn forbids_any(&self) -> bool {
        self.forbidden > 0
    }

    /// The memory of a table made afresh with these costs, whatever edits led to them.
    pub(crate) fn bytes(&self) -> usize {
        let used = self
            .pages
            .iter()
            .flatten()
            .filter(|page| page.as_flattened().iter().any(|&it| it > 0.0));
        size_of_val(&self.pages[..]) + used.count() * size_of::<[Extras; PAGE]>()
    }
}
