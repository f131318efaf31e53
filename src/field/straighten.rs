//! Choosing among equally cheap first moves, so that a field's paths look right.
//!
//! A flood leaves the choice to the rounding of its sums, which makes a path zigzag. Taking the
//! first of the tied steps in one fixed order gives a single turn on open ground.

use super::{Costs, Onward, Terms};
use crate::{
    kernel::State,
    map::{VIA_LINK, VIA_NOTHING, View},
    types::movement::Direction,
};

/// Sums of the same prices in another order differ by less than this share of them.
const ROUNDING: f64 = 2e-14;

/// Whether a step at this price, to a position with the cost `there`, is as good as any.
#[inline(always)]
fn ties(here: f64, there: f64, price: f64) -> bool {
    there + price <= here + (here.abs() + price) * ROUNDING
}

impl Onward {
    /// `basins` numbers each position's basin, if there are any. No way may leave its own.
    pub(super) fn straighten(&mut self, view: &View<'_>, costs: &Costs, basins: &[u32]) {
        self.has_barriers = view.map.links().has_fences() || view.map.has_step_costs();
        let states = 0..view.layout.states() as State;
        if !view.map.has_free_diagonals() {
            if view.is_plain()
                && self.threats.is_empty()
                && (basins.is_empty() || !view.map.is_directed())
            {
                return self.straighten_plainly(view, costs);
            }
            return states.for_each(|state| self.choose(view, costs, state, [&[], basins]));
        }
        // Here tied ways differ in their diagonals, so each position counts those of its own.
        let mut order: Vec<State> = states.filter(|&it| costs.at(it).is_finite()).collect();
        order.sort_unstable_by(|&a, &b| costs.at(a).total_cmp(&costs.at(b)).then(a.cmp(&b)));
        let mut diagonals = vec![0; view.layout.states()];
        for state in order {
            self.choose(view, costs, state, [&diagonals, basins]);
            diagonals[state as usize] = match self.moves[state as usize] {
                VIA_NOTHING => 0,
                VIA_LINK => self.exits.get(&state).map_or(0, |&exit| diagonals[exit as usize]),
                number => {
                    let step = Direction::from_number(number);
                    diagonals[view.layout.neighbour(state, step) as usize]
                        + u32::from(step.is_diagonal())
                }
            };
        }
    }

    /// Prefers the first of the straight steps that tie. Only the map's own prices count.
    #[inline(never)]
    fn straighten_plainly(&mut self, view: &View<'_>, costs: &Costs) {
        let (positions, stride) = (view.map.positions(), view.layout.padded_size().0 as usize);
        for (state, &mask) in view.map.masks().iter().enumerate() {
            if self.moves[state] >= VIA_NOTHING {
                continue;
            }
            if !mask.has_only_plain_steps() {
                self.choose(view, costs, state as State, [&[]; 2]);
                continue;
            }
            let (here, mut tied) = (costs.at(state as State), 0);
            let straight = [state + 1, state + stride, state - 1, state - stride];
            if mask.is_rough() {
                for (number, to) in straight.map(|to| to as State).into_iter().enumerate() {
                    tied |=
                        u8::from(ties(here, costs.at(to), positions.class(to).weight)) << number;
                }
            } else {
                let weight = positions.class(state as State).weight;
                for (number, to) in straight.into_iter().enumerate() {
                    tied |= u8::from(ties(here, costs.at(to as State), weight)) << number;
                }
            }
            self.moves[state] =
                (tied & mask.moves() | 1 << self.moves[state]).trailing_zeros() as u8;
        }
    }

    /// Takes the tied step with the fewest `diagonals`, if they are counted, and then the first.
    #[inline(never)]
    fn choose(
        &mut self,
        view: &View<'_>,
        costs: &Costs,
        state: State,
        [diagonals, basins]: [&[u32]; 2],
    ) {
        if self.moves[state as usize] >= VIA_NOTHING {
            return;
        }
        let ties = |to: State, price: f64| {
            ties(costs.at(state), costs.at(to), price)
                && basins.get(to as usize) == basins.get(state as usize)
        };
        let mut best = None;
        view.moves(state, false, |step| {
            if step.via != VIA_LINK && ties(step.to, view.price(step)) && self.toll(step.to) == 0.0
            {
                let direction = Direction::from_number(step.via);
                let count = diagonals
                    .get(step.to as usize)
                    .map(|it| it + u32::from(direction.is_diagonal()));
                let rank = (count, view.heading(step), step.via);
                best = Some(best.map_or(rank, |best| rank.min(best)));
            }
        });
        if let Some((_, _, via)) = best {
            self.moves[state as usize] = via;
        }
    }
}
