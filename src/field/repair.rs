//! Mending a field after edits, at a cost that follows what they changed.
//!
//! First the costs are forgotten that no move now bears out, in rising order. Then the flood goes on
//! from the edge of what was forgotten, and from the edits. This is the method of Ramalingam and Reps,
//! "An Incremental Algorithm for a Generalization of the Shortest-Path Problem", 1996.

use std::{cmp::Reverse, collections::BinaryHeap};

use bitvec::vec::BitVec;
use ordered_float::OrderedFloat;

use super::{Field, Onward, Terms, ground::Ground, queue::Entry};
use crate::{
    kernel::State,
    map::{NavMap, Options, VIA_NOTHING, View},
    types::movement::Direction,
    world::World,
};

/// Looking at a position by itself is reckoned to take as long as flooding this many.
const SLOWNESS: usize = 24;
/// A link that costs less may be lost in the rounding of a sum, and so lead round in a circle.
const FREE: f64 = 1e-4;

/// What a field was made from, besides the map and its options.
#[derive(Clone)]
pub(super) struct Basis {
    /// The goals and their values, in order.
    pub(super) sources: Vec<(State, f64)>,
    pub(super) limit: f64,
    pub(super) overlaid: BitVec,
    /// The occupied positions that were given a way off after the flood.
    pub(super) led: Vec<State>,
}

/// Past this many positions, a new flood is the quicker.
fn most_work(map: &NavMap) -> usize {
    (map.layout().bordered_area() / SLOWNESS).max(256)
}

impl Basis {
    pub(super) fn if_worth_keeping(self, map: &NavMap) -> Option<Self> {
        Some(self).filter(|it| it.sources.len() <= most_work(map) && !has_free_link(map))
    }

    pub(super) fn is_for(&self, sources: &[(State, f64)], limit: f64) -> bool {
        self.sources == sources && self.limit.total_cmp(&limit).is_eq()
    }

    /// The least starting value of a position, or infinity if it is no goal.
    fn value(&self, state: State) -> f64 {
        let from = &self.sources[self.sources.partition_point(|it| it.0 < state)..];
        let values = from.iter().take_while(|it| it.0 == state).map(|it| it.1);
        values.filter(|&it| it <= self.limit).fold(f64::INFINITY, f64::min)
    }
}

fn has_free_link(map: &NavMap) -> bool {
    map.links().passages().any(|(.., cost)| cost < FREE)
}

/// Lists the positions that a flood lowers, until they are too many to go over one by one.
struct Noting<'a> {
    onward: &'a mut Onward,
    changed: &'a mut Vec<State>,
    most: usize,
}

impl Noting<'_> {
    #[inline(always)]
    fn note(&mut self, state: State) {
        if self.changed.len() <= self.most {
            self.changed.push(state);
        }
    }
}

impl Terms for Noting<'_> {
    fn toll(&self, _: State) -> f64 {
        0.0
    }

    fn has_tolls(&self) -> bool {
        false
    }

    #[inline(always)]
    fn note_step(&mut self, from: State, direction: Direction) {
        self.onward.note_step(from, direction);
        self.note(from);
    }

    fn note_link(&mut self, from: State, exit: State) {
        self.onward.note_link(from, exit);
        self.note(from);
    }
}

/// Positions, the cheapest first. One that waits more than once is given once.
#[derive(Default)]
struct Rising {
    heap: BinaryHeap<Reverse<Entry>>,
    last: Option<Entry>,
}

impl Rising {
    fn push(&mut self, cost: f64, state: State) {
        self.heap.extend(cost.is_finite().then_some(Reverse((OrderedFloat(cost), state))));
    }

    fn pop(&mut self) -> Option<(f64, State)> {
        loop {
            let Reverse(entry) = self.heap.pop()?;
            if self.last.replace(entry) != Some(entry) {
                return Some((entry.0.0, entry.1));
            }
        }
    }
}

impl Field {
    /// Whether these options lay over the map just what the field's own do.
    pub(super) fn has_tiles_of(&self, options: &Options) -> bool {
        self.options.as_deref().unwrap_or(&Options::default()).lays_the_same_as(options)
    }

    /// Returns false if it gave up, and the field must be made anew.
    pub(super) fn repair(&mut self, world: &World, view: &View<'_>, basis: &Basis) -> bool {
        let (map, most) = (view.map, most_work(view.map));
        let is_small =
            |areas: &Vec<crate::Rect>| areas.iter().map(|it| it.area()).sum::<usize>() <= most;
        let Some(areas) =
            self.costs.changes_in(world).filter(|it| is_small(it) && !has_free_link(map))
        else {
            return false;
        };
        let entrances = areas.iter().flat_map(|&area| map.links().entrances_to(area));
        let positions = areas.iter().flat_map(|&area| view.layout.rows(area).flatten());
        let mut changed: Vec<State> =
            positions.chain(entrances.filter_map(|at| view.layout.state(at))).collect();
        self.costs.adopt(world, &mut self.queue);
        basis.led.iter().for_each(|&state| self.forget(state));
        if !self.forget_unfounded(view, basis, &mut changed) {
            return false;
        }

        let Self { costs, onward, queue, .. } = self;
        for &state in &changed {
            if basis.value(state) < costs.at(state) {
                costs.add_goal(state, basis.value(state), queue);
                onward.moves[state as usize] = VIA_NOTHING;
            }
            view.moves(state, false, |step| {
                let offer = costs.at(step.to) + view.price(step);
                if offer < costs.at(state) && offer <= basis.limit {
                    costs.lead_by(step, offer, onward);
                    queue.push_in_order(offer, state);
                }
            });
        }
        let (ground, most) = (Ground { view, overlaid: &basis.overlaid }, changed.len() + most);
        costs.flood(
            ground,
            queue,
            basis.limit,
            &mut Noting { onward, changed: &mut changed, most },
        );
        for &state in &changed {
            if basis.value(state) <= costs.at(state) {
                onward.moves[state as usize] = VIA_NOTHING;
            }
        }
        self.expanded = changed.len() as u64;
        if changed.len() > most || !self.choose_again(view, &changed) {
            self.expanded = view.layout.bounds().area() as u64;
            self.onward.straighten(ground, &self.costs, &[]);
        }
        true
    }

    fn forget(&mut self, state: State) {
        self.costs.replace(state, f64::INFINITY);
        self.onward.moves[state as usize] = VIA_NOTHING;
    }

    /// Forgets the costs that are now too low, and adds their positions to `changed`. Returns false
    /// if there are too many.
    fn forget_unfounded(
        &mut self,
        view: &View<'_>,
        basis: &Basis,
        changed: &mut Vec<State>,
    ) -> bool {
        let (mut doubtful, most) = (Rising::default(), changed.len() + most_work(view.map) / 2);
        for &state in changed.iter() {
            doubtful.push(self.costs.at(state), state);
        }
        while let Some((cost, state)) = doubtful.pop() {
            let mut is_founded = basis.value(state) <= cost;
            view.moves(state, false, |step| {
                is_founded |= self.costs.at(step.to) + view.price(step) <= cost;
            });
            if !is_founded {
                self.forget(state);
                changed.push(state);
                view.moves(state, true, |step| {
                    if self.costs.at(step.from) > cost {
                        doubtful.push(self.costs.at(step.from), step.from);
                    }
                });
            }
            if changed.len() > most {
                return false;
            }
        }
        true
    }

    /// Straightens the ways of these positions and of all that this may sway. Returns false if those
    /// are too many.
    fn choose_again(&mut self, view: &View<'_>, changed: &[State]) -> bool {
        let (Self { costs, onward, .. }, mut waiting) = (self, Rising::default());
        for &state in changed {
            waiting.push(costs.at(state), state);
            view.moves(state, true, |step| waiting.push(costs.at(step.from), step.from));
        }
        for _ in 0..2 * changed.len() + most_work(view.map) {
            let Some((cost, state)) = waiting.pop() else { return true };
            onward.choose(view, costs, state, &[]);
            if onward.count_diagonals(view, state) {
                view.moves(state, true, |step| {
                    if costs.at(step.from) > cost {
                        waiting.push(costs.at(step.from), step.from);
                    }
                });
            }
        }
        false
    }
}
