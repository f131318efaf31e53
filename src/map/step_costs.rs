//! What each step adds to its price because of the tile left and the tile entered.

use std::sync::Arc;

use super::Layout;
use crate::{Tiling, kernel::State, types::movement::Direction};

/// What the steps out of one tile add, by direction. Infinity forbids a step.
pub(crate) type Extras = [f64; 8];

/// The tiles of a page. Their steps are just few enough for a byte to number.
const PAGE: usize = 32;

/// The step costs of some consecutive tiles. Few of them differ, so each distinct one is kept once.
#[derive(Clone, Debug)]
struct Page {
    /// The place in `values` of each step's cost.
    steps: [[u8; 8]; PAGE],
    values: Vec<f64>,
}

impl Page {
    fn at(&self, tile: usize) -> Extras {
        self.steps[tile].map(|place| self.values[usize::from(place)])
    }

    fn set(&mut self, tile: usize, extras: &Extras) {
        if self.values.len() + extras.len() > 256 {
            // Some values may be those of steps that have changed since.
            let all: [Extras; PAGE] =
                std::array::from_fn(|it| if it == tile { *extras } else { self.at(it) });
            self.values.clear();
            return all.iter().enumerate().for_each(|(tile, extras)| self.write(tile, extras));
        }
        self.write(tile, extras);
    }

    fn write(&mut self, tile: usize, extras: &Extras) {
        for (step, extra) in self.steps[tile].iter_mut().zip(extras) {
            let known = self.values.iter().position(|it| it.to_bits() == extra.to_bits());
            *step = known.unwrap_or(self.values.len()) as u8;
            self.values.extend(known.is_none().then_some(extra));
        }
    }
}

/// Kept in pages that exist only where something is added, so that a few rivers on a large map
/// take little memory. Copies of the map share the pages that neither has changed.
#[derive(Clone, Debug)]
pub(crate) struct StepCosts {
    pages: Vec<Option<Arc<Page>>>,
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
    pub(crate) fn at(&self, state: State) -> Extras {
        self.pages[state as usize / PAGE]
            .as_ref()
            .map_or([0.0; 8], |page| page.at(state as usize % PAGE))
    }

    #[inline]
    pub(crate) fn extra(&self, from: State, direction: Direction) -> f64 {
        let page = self.pages[from as usize / PAGE].as_ref();
        page.map_or(0.0, |it| {
            it.values[usize::from(it.steps[from as usize % PAGE][direction.index()])]
        })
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
        self.forbidden = self.forbidden + forbidden(extras) - forbidden(&self.at(state));
        let free = || Arc::new(Page { steps: [[0; 8]; PAGE], values: vec![0.0] });
        let page = self.pages[state as usize / PAGE].get_or_insert_with(free);
        Arc::make_mut(page).set(state as usize % PAGE, extras);
        true
    }

    pub(crate) fn forbids_any(&self) -> bool {
        self.forbidden > 0
    }

    /// The same costs, for another numbering of the map.
    pub(super) fn reallocate(&mut self, old: &Layout, new: &Layout) {
        let (mut costs, kept) =
            (Self::free(new.states(), self.tiling), old.bounds().intersection(new.bounds()));
        for (from, to) in old.rows(kept).flatten().zip(new.rows(kept).flatten()) {
            costs.set(to, &self.at(from));
        }
        *self = costs;
    }

    /// The memory of a table made afresh with these costs, whatever edits led to them.
    pub(crate) fn bytes(&self) -> usize {
        let bytes = |page: &Arc<Page>| {
            let mut used: Vec<u64> =
                (0..PAGE).flat_map(|tile| page.at(tile)).map(f64::to_bits).collect();
            used.sort_unstable();
            used.dedup();
            // A vector may be half empty, and an `Arc` has two counts.
            if used == [0] { 0 } else { size_of::<Page>() + 16 + 16 * (used.len() + 1) }
        };
        size_of_val(&self.pages[..]) + self.pages.iter().flatten().map(bytes).sum::<usize>()
    }
}
