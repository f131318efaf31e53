//! The cost to one goal, searched for only as far as it is asked: A* from the goal towards its
//! units, taken up again whenever a question needs more (Silver, "Cooperative Pathfinding", 2005).
//!
//! Every answer is exact, and in integers. So it does not depend on what was asked before, and a
//! loaded crowd, which has searched nothing yet, gets the same answers as the one that was saved.

use super::{Moves, unit_map::Changes};
use crate::{
    Rect,
    kernel::State,
    search::{
        backward::{Backward, BackwardQueue, BoxEstimate, Inward},
        cost_table::{Cell, CostTable, FAR},
    },
    types::cost::Cost,
};

#[derive(Clone, Debug)]
pub(in crate::crowd) struct CostToGo {
    search: Backward,
    /// The estimate of the way from the box `aimed_at`, which ranks the search.
    from_units: BoxEstimate,
    aimed_at: Rect,
    /// The box that holds the units now.
    pub(super) units: Rect,
    /// The positions that satisfy the goal, in order.
    ends: Vec<State>,
    to_ends: BoxEstimate,
}

impl Default for CostToGo {
    fn default() -> Self {
        Self {
            search: Backward::default(),
            from_units: BoxEstimate::default(),
            aimed_at: Rect::EMPTY,
            units: Rect::EMPTY,
            ends: Vec::new(),
            to_ends: BoxEstimate::default(),
        }
    }
}

struct TowardsUnits<'a, 'b>(&'a Moves<'b>, &'a BoxEstimate);

impl Inward for TowardsUnits<'_, '_> {
    #[inline(always)]
    fn rank(&mut self, _: State, cell: Cell, cost: Cost) -> Cost {
        cost + self.1.at(self.0.view.layout, cell)
    }

    #[inline(always)]
    fn wanted(&self, table: &CostTable, state: State, cell: Cell, cost: Cost) -> u8 {
        table.dearer_around(cell, self.0.view.even_costs(state).map(|it| cost + it))
    }

    #[inline(always)]
    fn offers(
        &mut self,
        state: State,
        cost: Cost,
        wanted: u8,
        mut take: impl FnMut(&mut Self, State, Cost),
    ) {
        let onward = cost + self.0.toll(state, cost);
        self.0.entering(state, wanted, |from, price| take(self, from, onward + price));
    }
}

impl CostToGo {
    /// Begins again, in the same memory.
    pub(in crate::crowd) fn restart(&mut self, moves: &Moves<'_>, ends: Vec<State>) {
        self.search.restart(moves.view.layout, &ends);
        self.ends = ends;
        self.fit_estimates(moves);
    }

    /// Catches up with a map whose positions have kept their numbers.
    pub(super) fn repair(&mut self, moves: &Moves<'_>, changes: &Changes) {
        let ends = &self.ends;
        let is_touched = self.search.repair(
            &changes.states,
            |state, take| {
                moves.view.moves(state, false, |step| {
                    let is_tolled =
                        moves.is_pinned(step.to) && ends.binary_search(&step.to).is_err();
                    take(step.to, moves.price(step) + moves.toll(step.to, is_tolled.into()));
                });
            },
            |state, take| moves.entering(state, u8::MAX, take),
        );
        if changes.alters_estimates {
            self.fit_estimates(moves);
        } else if is_touched {
            self.aim(moves, self.units);
        }
    }

    fn fit_estimates(&mut self, moves: &Moves<'_>) {
        let points = self.ends.iter().map(|&it| Rect::at(moves.view.layout.point(it)));
        if let Some(area) = points.reduce(Rect::union) {
            self.to_ends.fit(moves.view.map, area, false, self.units.min);
        }
        self.aimed_at = Rect::EMPTY;
        self.aim(moves, self.units);
    }

    /// Turns the search towards a box.
    fn aim(&mut self, moves: &Moves<'_>, area: Rect) {
        if let Some(&end) = self.ends.first().filter(|_| area != self.aimed_at) {
            self.aimed_at = area;
            self.from_units.fit(moves.view.map, area, true, moves.view.layout.point(end));
        }
        self.search.rerank(&mut TowardsUnits(moves, &self.from_units));
    }

    pub(in crate::crowd) fn ends(&self) -> &[State] {
        &self.ends
    }

    pub(in crate::crowd) fn bytes(&self) -> u64 {
        self.search.table().bytes()
    }

    /// The cost of the best way found so far from a position.
    #[inline]
    pub(in crate::crowd) fn known(&self, moves: &Moves<'_>, state: State) -> Cost {
        self.search.table().get(moves.view.layout.column_and_row(state))
    }

    /// The least cost from a position, or [`FAR`].
    #[inline]
    pub(in crate::crowd) fn cost(
        &mut self,
        moves: &Moves<'_>,
        queue: &mut BackwardQueue,
        state: State,
    ) -> Cost {
        self.settle(moves, queue, state, 0, FAR)
    }

    /// Whether a move is the first of a cheapest way, given the least cost from its start. This
    /// needs less search than the cost from its end would.
    #[inline]
    pub(in crate::crowd) fn is_best(
        &mut self,
        moves: &Moves<'_>,
        queue: &mut BackwardQueue,
        here: Cost,
        (to, price): (State, Cost),
    ) -> bool {
        let toll = if moves.is_pinned(to) { moves.toll(to, self.known(moves, to)) } else { 0 };
        let rest = here.checked_sub(price + toll);
        rest.is_some_and(|rest| self.settle(moves, queue, to, rest, rest + 1) <= rest)
    }

    /// Gives a position's cost once that is at most `enough`, or is the least, or is sure to stay
    /// at `limit` or more.
    #[inline]
    fn settle(
        &mut self,
        moves: &Moves<'_>,
        queue: &mut BackwardQueue,
        state: State,
        enough: Cost,
        limit: Cost,
    ) -> Cost {
        let cell = moves.view.layout.column_and_row(state);
        let cost = self.search.table().get(cell);
        if cost <= enough
            || self.search.bound() == FAR
            || self.is_sure(moves, state, cost.min(limit))
        {
            return cost;
        }
        let least = self.to_ends.at(moves.view.layout, cell);
        if cost.min(limit) > least && self.ends.iter().any(|&end| moves.joins(state, end)) {
            self.resume(moves, queue, state, enough.max(least), limit);
        }
        self.search.table().get(cell)
    }

    /// The estimate from the units, unless this may be a floor that they cannot get to. There it
    /// is zero, which is not consistent with the other floors'.
    #[inline(always)]
    fn estimate(&self, moves: &Moves<'_>, state: State) -> Option<Cost> {
        let layout = moves.view.layout;
        let estimate = self.from_units.at(layout, layout.column_and_row(state));
        (estimate > 0
            || !moves.view.map.has_floors()
            || self.aimed_at.contains(layout.point(state)))
        .then_some(estimate)
    }

    /// Whether no way from a position is yet to be found that costs less than this.
    #[inline(always)]
    fn is_sure(&self, moves: &Moves<'_>, state: State, cost: Cost) -> bool {
        self.estimate(moves, state).is_some_and(|it| cost.saturating_add(it) <= self.search.bound())
    }

    #[inline(never)]
    fn resume(
        &mut self,
        moves: &Moves<'_>,
        queue: &mut BackwardQueue,
        target: State,
        enough: Cost,
        limit: Cost,
    ) {
        let layout = moves.view.layout;
        self.aim(moves, self.units);
        if self.estimate(moves, target).is_none() {
            self.aim(moves, self.units.union(Rect::at(layout.point(target))));
        }
        if self.is_sure(moves, target, self.known(moves, target).min(limit)) {
            return;
        }
        let (cell, is_point) = (layout.column_and_row(target), self.aimed_at.area() == 1);
        let estimate = self.from_units.at(layout, cell);
        // Some work beyond what is needed pays for loading the frontier.
        let (mut owed, mut last_bound) = (self.search.frontier_len() / 2, FAR);
        let blur = (moves.least_step() / 2).max(1).ilog2();
        let order = &mut TowardsUnits(moves, &self.from_units);
        self.search.advance(order, queue, blur, |table, _, bound| {
            owed = owed.saturating_sub(1);
            is_point && table.get(cell) <= enough
                || owed == 0
                    && std::mem::replace(&mut last_bound, bound) != bound
                    && table.get(cell).min(limit).saturating_add(estimate) <= bound
        });
    }
}
