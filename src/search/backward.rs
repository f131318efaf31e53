//! A search back from a goal that can be paused, resumed in another order, and mended after edits.
//!
//! The perimeter of a path's search and the costs that lead a crowd are both this search. They
//! differ in how they rank positions, and in when they pause.

use super::{
    cost_table::{Cell, CostTable, FAR},
    estimate::{Estimate, Sense},
    metric::Metric,
};
use crate::{
    Point, Rect,
    kernel::{Ring, State},
    map::{Geometry, Layout, NavMap},
    types::cost::Cost,
};

/// No dearer way is followed, so that no sum overflows.
const DEAREST: Cost = 1 << 63;
/// With more passages, sorting through them for each estimate takes longer than most searches.
const MAX_ESTIMATED_PASSAGES: usize = 4096;

/// Positions, each with the cost that it had when it was queued. It is empty between calls, so
/// that many searches can share one.
pub(crate) type BackwardQueue = Ring<(State, Cost)>;

/// The moves that a search follows backwards, and the order in which it takes positions.
pub(crate) trait Inward {
    /// The least goes first. It must never fall from a position to one that it makes an offer to.
    fn rank(&mut self, state: State, cell: Cell, cost: Cost) -> Cost;

    /// The directions, as bits, in which an offer from this position may be an improvement.
    #[inline(always)]
    fn wanted(&self, _table: &CostTable, _state: State, _cell: Cell, _cost: Cost) -> u8 {
        u8::MAX
    }

    /// Calls `take` with the start of each move into a position that has this cost, and the cost
    /// from there. It may leave out steps from directions that are not `wanted`.
    fn offers(
        &mut self,
        state: State,
        cost: Cost,
        wanted: u8,
        take: impl FnMut(&mut Self, State, Cost),
    );
}

#[derive(Clone, Debug)]
pub(crate) struct Backward {
    layout: Layout,
    /// The cost of some way to the goal from each position reached.
    table: CostTable,
    /// The positions whose costs have not been passed on to their neighbours.
    frontier: Vec<State>,
    bound: Cost,
}

impl Default for Backward {
    fn default() -> Self {
        let layout = Layout::new(Geometry::new(Rect::at(Point::default()), 0));
        Self { layout, table: CostTable::default(), frontier: Vec::new(), bound: FAR }
    }
}

impl Backward {
    /// Begins again from these positions, in the same memory.
    pub(crate) fn restart(&mut self, layout: &Layout, ends: &[State]) {
        (self.layout, self.bound) = (*layout, 0);
        self.table.clear(layout);
        self.frontier.clear();
        for &end in ends {
            if self.known(end) == FAR {
                self.table.set(layout.column_and_row(end), 0);
                self.frontier.push(end);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn table(&self) -> &CostTable {
        &self.table
    }

    /// The cost of the best way found so far from a position.
    #[inline(always)]
    pub(crate) fn known(&self, state: State) -> Cost {
        self.table.get(self.layout.column_and_row(state))
    }

    /// No position of the frontier ranks lower, so one that ranks no higher has its least cost.
    /// It is [`FAR`] once the search has run out.
    #[inline(always)]
    pub(crate) fn bound(&self) -> Cost {
        self.bound
    }

    pub(crate) fn frontier_len(&self) -> usize {
        self.frontier.len()
    }

    /// Works out the bound for another ranking.
    pub(crate) fn rerank(&mut self, inward: &mut impl Inward) {
        let rank = |&state: &State| {
            inward.rank(state, self.layout.column_and_row(state), self.known(state))
        };
        self.bound = self.frontier.iter().map(rank).min().unwrap_or(FAR);
    }

    /// Searches until it runs out or `pauses`, which is asked before each position, with the bound.
    /// Ranks that differ only in their lowest `blur` bits are taken in any order.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        inward: &mut impl Inward,
        queue: &mut BackwardQueue,
        blur: u32,
        mut pauses: impl FnMut(&CostTable, State, Cost) -> bool,
    ) {
        let Self { layout, table, frontier, bound } = self;
        queue.begin(*bound >> blur);
        for state in frontier.drain(..) {
            let cell = layout.column_and_row(state);
            let cost = table.get(cell);
            queue.extend([(inward.rank(state, cell, cost) >> blur, (state, cost))]);
        }
        let (mut batch, mut ties) = (Vec::new(), Vec::new());
        'search: loop {
            *bound = queue.take(&mut batch).map_or(FAR, |number| number << blur);
            if *bound == FAR {
                break;
            }
            // Ties go depth first, which crosses open ground with no look to either side.
            while let Some((state, cost)) = ties.pop().or_else(|| batch.pop()) {
                let cell = layout.column_and_row(state);
                if table.get(cell) < cost {
                    continue;
                }
                if pauses(table, state, *bound) {
                    ties.push((state, cost));
                    break 'search;
                }
                let rank = inward.rank(state, cell, cost);
                let wanted = inward.wanted(table, state, cell, cost);
                inward.offers(state, cost, wanted, |inward, from, offer| {
                    let cell = layout.column_and_row(from);
                    if offer < DEAREST && table.lower(cell, offer) {
                        match inward.rank(from, cell, offer) {
                            same if same == rank => ties.push((from, offer)),
                            higher => queue.extend([(higher >> blur, (from, offer))]),
                        }
                    }
                });
            }
        }
        let waiting = ties.into_iter().chain(batch).chain(queue.drain());
        let live = waiting.filter(|&(state, cost)| table.get(layout.column_and_row(state)) == cost);
        frontier.extend(live.map(|entry| entry.0));
    }

    /// Catches up with the map, where `changed` holds both ends of each move that may differ. Says
    /// whether that touched the search, which then needs a [`rerank`](Self::rerank). `outward`
    /// gives the end and the whole price of each move out of a position.
    ///
    /// Each cost that no move accounts for any more is forgotten, and then those that rested on it.
    /// The positions round the hole join the frontier, so it is filled only if somebody asks.
    pub(crate) fn repair(
        &mut self,
        changed: &[State],
        outward: impl Fn(State, &mut dyn FnMut(State, Cost)),
        inward: impl Fn(State, &mut dyn FnMut(State, Cost)),
    ) -> bool {
        let mut doubted: Vec<State> =
            changed.iter().copied().filter(|&it| self.known(it) != FAR).collect();
        if doubted.is_empty() {
            return false;
        }
        let mut frontier = std::mem::take(&mut self.frontier);
        frontier.extend(&doubted);
        while let Some(state) = doubted.pop() {
            let (cost, before) = (self.known(state), frontier.len());
            if cost == FAR || cost == 0 {
                continue;
            }
            let mut holds = false;
            outward(state, &mut |to, price| {
                if self.known(to) != FAR && !holds {
                    holds = self.known(to) + price <= cost;
                    frontier.push(to);
                }
            });
            if holds {
                frontier.truncate(before);
                continue;
            }
            self.table.set(self.layout.column_and_row(state), FAR);
            inward(state, &mut |from, least_price| {
                if (cost + least_price..FAR).contains(&self.known(from)) {
                    doubted.push(from);
                }
            });
        }
        frontier.retain(|&state| self.known(state) != FAR);
        frontier.sort_unstable();
        frontier.dedup();
        frontier.shrink_to_fit();
        self.frontier = frontier;
        true
    }
}

/// The shared [`Estimate`] between a box and any position, asked by [`Cell`].
#[derive(Clone, Debug, Default)]
pub(crate) struct BoxEstimate {
    /// The box's corners, if only the metric counts and the map is one floor of squares.
    corners: Option<[Cell; 2]>,
    estimate: Estimate,
}

impl BoxEstimate {
    /// Makes it the estimate of the way from a box, or to it. `other` is the way's other end.
    pub(crate) fn fit(&mut self, map: &NavMap, area: Rect, is_from: bool, other: Point) {
        let (layout, sense) = (map.layout(), if is_from { Sense::From } else { Sense::Towards });
        let is_worth_it = map.links().passages().len() <= MAX_ESTIMATED_PASSAGES;
        let floors = map.geometry().around(area, 0, 0).take_while(|_| is_worth_it);
        self.estimate.fit(map, Metric::tightest(map), floors, (sense, other));
        self.corners = (self.estimate.is_direct() && map.geometry().is_plain())
            .then(|| [area.min, area.max].map(|it| layout.column_and_row(layout.state_inside(it))));
    }

    #[inline(always)]
    pub(crate) fn at(&self, layout: &Layout, (column, row): Cell) -> Cost {
        let Some([min, max]) = self.corners else { return self.at_any(layout, (column, row)) };
        let gap = |it: u32, min: u32, max: u32| min.saturating_sub(it) + it.saturating_sub(max);
        let (dx, dy) = (gap(column, min.0, max.0), gap(row, min.1, max.1));
        self.estimate.metric.by_steps(dx.into(), dy.into())
    }

    #[inline(never)]
    fn at_any(&self, layout: &Layout, (column, row): Cell) -> Cost {
        self.estimate.at(layout.capacity().min.shifted(column as i32 - 1, row as i32 - 1))
    }
}
