//! The moves that a crowd's units of one kind can make, their prices, and the immovable units.

use std::cell::RefCell;

use bitvec::vec::BitVec;

use super::dead_ends::DeadEnds;
use crate::{
    kernel::State,
    limits::MIN_WEIGHT,
    map::{Move, VIA_LINK, View},
    types::{
        cost::{Cost, UNIT, to_fixed},
        movement::Directions,
    },
    world::World,
};

/// The price of passing an immovable unit: units go round if they can, and else walk up and wait.
pub(in crate::crowd) const TOLL: Cost = 1_000_000_000 * UNIT;

pub(in crate::crowd) struct Moves<'a> {
    pub(in crate::crowd) world: &'a World,
    pub(in crate::crowd) view: View<'a>,
    /// By state, whether a unit there would overlap an immovable one. Empty if there is none.
    pinned: &'a BitVec,
    pub(super) dead_ends: RefCell<&'a mut DeadEnds>,
}

impl<'a> Moves<'a> {
    pub(super) fn new(world: &'a World, pinned: &'a BitVec, dead_ends: &'a mut DeadEnds) -> Self {
        Self { world, view: View::plain(&world.map), pinned, dead_ends: dead_ends.into() }
    }

    #[inline(always)]
    pub(in crate::crowd) fn is_pinned(&self, state: State) -> bool {
        !self.pinned.is_empty() && self.pinned[state as usize]
    }

    /// What entering a position adds, given its cost to go. The goal itself has no toll.
    #[inline(always)]
    pub(super) fn toll(&self, state: State, cost: Cost) -> Cost {
        if self.is_pinned(state) && cost > 0 { TOLL } else { 0 }
    }

    /// The cost of the cheapest straight step on the map.
    #[inline]
    pub(in crate::crowd) fn least_step(&self) -> Cost {
        self.view.map.positions().lightest().costs[0].max(1)
    }

    /// A link takes a turn even if it is free. This also makes every best move lower the cost to go.
    #[inline]
    pub(in crate::crowd) fn price(&self, step: Move) -> Cost {
        let cost = self.view.cost(step);
        if step.via == VIA_LINK { cost.max(to_fixed(MIN_WEIGHT)) } else { cost }
    }

    /// Whether one move leads from a position to another.
    #[inline]
    pub(in crate::crowd) fn allows(&self, from: State, to: State) -> bool {
        let mut is_legal = false;
        self.view.moves(from, false, |step| is_legal |= step.to == to);
        is_legal
    }

    /// Calls `take` with the start and the price of each move into a position. If those are all
    /// plain steps, it leaves out any from a direction that is not among the bits of `wanted`.
    #[inline(always)]
    pub(super) fn entering(&self, state: State, wanted: u8, mut take: impl FnMut(State, Cost)) {
        let (view, mask) = (&self.view, self.view.map.mask(state));
        if !mask.has_only_plain_steps() {
            return self.all_entering(state, &mut take);
        }
        let (prices, is_fenced) = (view.even_costs(state), view.map.links().has_fences());
        let steps = if is_fenced {
            view.moves_into(state, mask).0
        } else {
            mask.moves() & view.directions()
        };
        for direction in Directions(steps & wanted) {
            take(view.layout.step(state, direction), prices[usize::from(direction.is_diagonal())]);
        }
    }

    #[inline(never)]
    fn all_entering(&self, state: State, take: &mut impl FnMut(State, Cost)) {
        self.view.moves(state, true, |step| take(step.from, self.price(step)));
    }

    /// Whether there may be a way between two positions, as far as can be told without a search.
    pub(in crate::crowd) fn joins(&self, from: State, to: State) -> bool {
        let (map, regions) = (&self.world.map, &self.world.regions);
        map.mask(from).is_open() && map.mask(to).is_open() && regions.of(from) == regions.of(to)
    }

    /// How many moves lead out of a position.
    #[inline]
    pub(in crate::crowd) fn count(&self, state: State) -> u32 {
        let mask = self.view.map.mask(state);
        let mut count = (mask.moves() & self.view.directions()).count_ones();
        if mask.is_linked() {
            self.view.passages(state, false, |_, _| count += 1);
        }
        count
    }
}
