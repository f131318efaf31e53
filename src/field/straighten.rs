//! Choosing among equally cheap first moves, so that a field's paths look right.
//!
//! A flood leaves the choice to the rounding of its sums, which makes a path zigzag. Taking the
//! first of the tied steps in one fixed order gives a single turn on open ground.

use super::{Costs, Onward, Terms, ground::Ground};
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
    pub(super) fn straighten(&mut self, ground: Ground<'_>, costs: &Costs, basins: &[u32]) {
        let (view, states) = (ground.view, 0..ground.view.layout.states() as State);
        self.diagonals.clear();
        if !view.map.has_free_diagonals() {
            if self.threats.is_empty()
                && (basins.is_empty() || view.is_plain() && !view.map.is_directed())
            {
                return self.straighten_plainly(ground, costs);
            }
            return states.for_each(|state| self.choose(view, costs, state, basins));
        }
        let mut order: Vec<State> = states.filter(|&it| costs.at(it).is_finite()).collect();
        order.sort_unstable_by(|&a, &b| costs.at(a).total_cmp(&costs.at(b)).then(a.cmp(&b)));
        self.diagonals.resize(view.layout.states(), 0);
        for state in order {
            self.choose(view, costs, state, basins);
            self.count_diagonals(view, state);
        }
    }

    /// If diagonals are counted, brings a position's count up to date. Says whether it changed.
    pub(super) fn count_diagonals(&mut self, view: &View<'_>, state: State) -> bool {
        let Some(&old) = self.diagonals.get(state as usize) else { return false };
        self.diagonals[state as usize] = match self.moves[state as usize] {
            VIA_NOTHING => 0,
            VIA_LINK => self.exits.get(&state).map_or(0, |&exit| self.diagonals[exit as usize]),
            number => {
                let step = Direction::from_number(number);
                self.diagonals[view.layout.neighbour(state, step) as usize]
                    + u32::from(step.is_diagonal())
            }
        };
        self.diagonals[state as usize] != old
    }

    /// Does what [`choose`](Self::choose) does, but by the map's own tables wherever they hold.
    #[inline(never)]
    fn straighten_plainly(&mut self, ground: Ground<'_>, costs: &Costs) {
        let view = ground.view;
        let (positions, diagonal) = (view.map.positions(), view.step_length(Direction::NORTH_WEST));
        for (state, &mask) in (0..).zip(view.map.masks()) {
            if self.moves[state as usize] == VIA_NOTHING {
                continue;
            }
            if !mask.has_only_plain_steps() || ground.is_overlaid(state) {
                self.choose(view, costs, state, &[]);
                continue;
            }
            let (here, even) = (costs.at(state), positions.class(state).weight);
            let tied = |first: u8, length: f64, is_rough: bool| {
                (first..first + 4).fold(0, |tied, number| {
                    let to = view.layout.step(state, Direction::from_number(number));
                    let weight = if is_rough { positions.class(to).weight } else { even };
                    tied | u8::from(ties(here, costs.at(to), weight * length)) << number
                })
            };
            let tied = if mask.is_rough() {
                tied(0, 1.0, true) | tied(4, diagonal, true)
            } else {
                tied(0, 1.0, false) | tied(4, diagonal, false)
            };
            // The step that gave the position its cost is among these.
            self.moves[state as usize] =
                (tied & mask.moves() & view.directions()).trailing_zeros() as u8;
        }
    }

    /// Takes the tied move with the fewest diagonals, if they are counted, and then the first. A
    /// link comes after every step.
    #[inline(never)]
    pub(super) fn choose(&mut self, view: &View<'_>, costs: &Costs, state: State, basins: &[u32]) {
        if self.moves[state as usize] == VIA_NOTHING {
            return;
        }
        let (here, mut best) = (costs.at(state), None);
        view.moves(state, false, |step| {
            // Two free links could lead to each other, so only the flood may choose one.
            let there = costs.at(step.to);
            let leads_on = (step.via != VIA_LINK || there < here) && self.toll(step.to) == 0.0;
            if leads_on
                && ties(here, there, view.price(step))
                && basins.get(step.to as usize) == basins.get(state as usize)
            {
                let is_diagonal =
                    step.via != VIA_LINK && Direction::from_number(step.via).is_diagonal();
                let count =
                    self.diagonals.get(step.to as usize).map(|it| it + u32::from(is_diagonal));
                let rank = (count, view.heading(step), step.via, step.to);
                best = Some(best.map_or(rank, |best| rank.min(best)));
            }
        });
        match best {
            Some((.., VIA_LINK, exit)) => self.note_link(state, exit),
            Some((.., via, _)) => self.moves[state as usize] = via,
            None => {}
        }
    }
}
