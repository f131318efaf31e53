//! The cost to one goal, searched for only as far as it is asked: A* from the goal towards its
//! units, taken up again whenever a question needs more (Silver, "Cooperative Pathfinding", 2005).
//!
//! Every answer is exact, and in integers. So it does not depend on what was asked before, and a
//! loaded crowd, which has searched nothing yet, gets the same answers as the one that was saved.

use super::{
    Ground, Ring,
    ground::Metric,
    table::{FAR, Place, Table},
};
use crate::{kernel::State, types::cost::Cost};

/// No dearer way is followed, so that no sum overflows. It takes thousands of tolls to get here.
const DEAREST: Cost = 1 << 63;

/// A disc that holds the units.
#[derive(Clone, Copy, Debug, Default)]
struct Aim {
    metric: Metric,
    centre: Place,
    radius: Cost,
}

impl Aim {
    #[inline(always)]
    fn estimate(&self, place: Place) -> Cost {
        self.metric.between(place, self.centre).saturating_sub(self.radius)
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Search {
    goal: State,
    /// The cost of some way from each position reached.
    table: Table,
    /// The positions whose costs have not been passed on to their neighbours.
    frontier: Vec<State>,
    /// No position of the frontier has less for its cost plus its estimate. One that has no more
    /// than this has its least cost.
    bound: Cost,
    aim: Aim,
    /// The corners of the box that holds the units now.
    units: [Place; 2],
}

impl Search {
    /// Begins again, in the same memory.
    pub(super) fn restart(&mut self, ground: &Ground<'_>, goal: State) {
        (self.goal, self.bound) = (goal, 0);
        self.table.clear(ground.view.layout);
        self.table.set(ground.place(goal), 0);
        self.frontier.clear();
        self.frontier.push(goal);
    }

    pub(super) fn goal(&self) -> State {
        self.goal
    }

    /// Begins a turn, in which the units are in the box between two places.
    pub(super) fn expect(&mut self, units: [Place; 2]) {
        self.units = units;
    }

    /// The cost of the best way found so far from a position.
    #[inline]
    pub(in crate::crowd) fn known(&self, ground: &Ground<'_>, state: State) -> Cost {
        self.table.get(ground.place(state))
    }

    /// The least cost from a position, or [`FAR`].
    #[inline]
    pub(in crate::crowd) fn cost(
        &mut self,
        ground: &Ground<'_>,
        ring: &mut Ring,
        state: State,
    ) -> Cost {
        self.settle(ground, ring, state, 0, FAR)
    }

    /// Whether a move is the first of a cheapest way, given the least cost from its start. This
    /// needs less search than the cost from its end would.
    #[inline]
    pub(in crate::crowd) fn is_best(
        &mut self,
        ground: &Ground<'_>,
        ring: &mut Ring,
        here: Cost,
        (to, price): (State, Cost),
    ) -> bool {
        let rest = here.checked_sub(price + ground.toll(to, self.goal));
        rest.is_some_and(|rest| self.settle(ground, ring, to, rest, rest + 1) <= rest)
    }

    /// Gives a position's cost once that is at most `enough`, or is the least, or is sure to stay
    /// at `limit` or more.
    #[inline]
    fn settle(
        &mut self,
        ground: &Ground<'_>,
        ring: &mut Ring,
        state: State,
        enough: Cost,
        limit: Cost,
    ) -> Cost {
        let place = ground.place(state);
        let cost = self.table.get(place);
        if cost <= enough || self.bound == FAR || self.is_sure(place, cost.min(limit)) {
            return cost;
        }
        let least = ground.metric.between(place, ground.place(self.goal));
        if cost.min(limit) > least && ground.joins(state, self.goal) {
            self.resume(ground, ring, place, enough.max(least), limit);
        }
        self.table.get(place)
    }

    /// Whether no way from a place is yet to be found that costs less than this.
    #[inline(always)]
    fn is_sure(&self, place: Place, cost: Cost) -> bool {
        cost.saturating_add(self.aim.estimate(place)) <= self.bound
    }

    /// Turns towards where the units are now, and works out the bound for that.
    fn take_aim(&mut self, ground: &Ground<'_>) {
        let ([least, greatest], metric) = (self.units, ground.metric);
        let centre = (least.0.midpoint(greatest.0), least.1.midpoint(greatest.1));
        self.aim = Aim { metric, centre, radius: metric.between(centre, greatest) };
        let places = self.frontier.iter().map(|&state| ground.place(state));
        self.bound =
            places.map(|it| self.table.get(it) + self.aim.estimate(it)).min().unwrap_or(FAR);
    }

    #[inline(never)]
    fn resume(
        &mut self,
        ground: &Ground<'_>,
        ring: &mut Ring,
        target: Place,
        enough: Cost,
        limit: Cost,
    ) {
        self.take_aim(ground);
        if self.is_sure(target, self.table.get(target).min(limit)) {
            return;
        }
        let (aim, width) = (self.aim, ground.view.map.positions().lightest().costs[0] / 2);
        // Some work beyond what is needed pays for loading the frontier.
        let mut owed = self.frontier.len() / 2;
        let shift = width.max(1).ilog2();
        ring.begin(self.bound >> shift);
        for state in self.frontier.drain(..) {
            let (place, cost) = (ground.place(state), self.table.get(ground.place(state)));
            ring.extend([((cost + aim.estimate(place)) >> shift, (state, cost))]);
        }
        let (mut batch, mut ties) = (Vec::new(), Vec::new());
        'search: loop {
            self.bound = ring.take(&mut batch).map_or(FAR, |number| number << shift);
            if self.bound == FAR
                || owed == 0 && self.is_sure(target, self.table.get(target).min(limit))
            {
                break;
            }
            owed = owed.saturating_sub(batch.len());
            // Ties go depth first, which crosses open ground with no look to either side.
            while let Some((state, cost)) = ties.pop().or_else(|| batch.pop()) {
                let (place, table) = (ground.place(state), &mut self.table);
                if table.get(place) < cost {
                    continue;
                }
                let (rank, onward) =
                    (cost + aim.estimate(place), cost + ground.toll(state, self.goal));
                let mut is_done = false;
                let wanted =
                    table.dearer_around(place, ground.plain_prices(state).map(|it| onward + it));
                ground.moves_into(state, wanted, |from, price| {
                    let (place, offer) = (ground.place(from), onward + price);
                    if offer < table.get(place).min(DEAREST) {
                        table.set(place, offer);
                        is_done |= place == target && offer <= enough;
                        match offer + aim.estimate(place) {
                            same if same == rank => ties.push((from, offer)),
                            higher => ring.extend([(higher >> shift, (from, offer))]),
                        }
                    }
                });
                if is_done && aim.radius == 0 {
                    break 'search;
                }
            }
        }
        let waiting = ties.into_iter().chain(batch).chain(ring.drain());
        let live = waiting.filter(|&(state, cost)| self.table.get(ground.place(state)) == cost);
        self.frontier.extend(live.map(|entry| entry.0));
    }

    /// Catches up with the map, where `changed` holds both ends of each move that may differ.
    ///
    /// Each cost that no move accounts for any more is forgotten, and then those that rested on it.
    /// The positions round the hole join the frontier, so it is filled only if a unit asks.
    pub(super) fn repair(&mut self, ground: &Ground<'_>, changed: &[State]) {
        let known = |table: &Table, state: State| table.get(ground.place(state));
        let mut doubted: Vec<State> =
            changed.iter().copied().filter(|&it| known(&self.table, it) != FAR).collect();
        if doubted.is_empty() && self.aim.metric == ground.metric {
            return;
        }
        self.frontier.extend(&doubted);
        while let Some(state) = doubted.pop() {
            let (cost, before) = (known(&self.table, state), self.frontier.len());
            if cost == FAR || state == self.goal {
                continue;
            }
            let mut holds = false;
            ground.view.moves(state, false, |step| {
                let rest = known(&self.table, step.to);
                if rest != FAR && !holds {
                    holds = rest + ground.toll(step.to, self.goal) + ground.price(step) <= cost;
                    self.frontier.push(step.to);
                }
            });
            if holds {
                self.frontier.truncate(before);
                continue;
            }
            self.table.set(ground.place(state), FAR);
            ground.moves_into(state, u8::MAX, |from, price| {
                if (cost + price..FAR).contains(&known(&self.table, from)) {
                    doubted.push(from);
                }
            });
        }
        self.frontier.retain(|&state| known(&self.table, state) != FAR);
        self.frontier.sort_unstable();
        self.frontier.dedup();
        self.frontier.shrink_to_fit();
        self.take_aim(ground);
    }
}
