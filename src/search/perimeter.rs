//! A small search back from the goal, which saves a flood when the goal is hard to get into.
//!
//! If other units ring the goal, or the last steps are very dear, the estimate is far too low
//! everywhere, and A* tries the whole map first. The search from the goal either runs out, which
//! shows that there is no path, or finds a *surplus*: what every way in costs above the estimate.
//! See Kaindl and Kainz, "Bidirectional Heuristic Search Reconsidered", 1997.

use rustc_hash::FxHashSet;

use super::{
    Aim, Pace, Request, Run,
    backward::{Backward, BackwardQueue, Inward},
    cost_table::{Cell, FAR},
    plan::Queue,
};
use crate::{NoPath, kernel::State, map::View, types::cost::Cost};

/// A search gets this many expansions before the first look, which visits each goal and a few more
/// positions. Each later look visits as many again as all before it.
const FIRST_LOOK: u64 = 64;
const FIRST_VISITS: u64 = 4;
/// The search then gets this many expansions for each visit, so looking is never much of the whole.
const SHARE: u64 = 40;
const MAX_VISITS: u64 = 2048;
/// A surplus of fewer steps than this is not worth starting again for.
const LEAST_SURPLUS: Cost = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Perimeter {
    /// After how many expansions in all it is next taken further.
    pub(super) due: u64,
    /// The surplus that the main search last started again with, and now adds to its estimates.
    pub(super) surplus: Cost,
    search: Backward,
    queue: BackwardQueue,
    visited: Vec<State>,
    visits: u64,
    goals: Vec<State>,
    /// Where the unit first stands on open ground, in order.
    origins: Vec<State>,
    /// Whether the query's area has kept it from some move.
    is_clipped: bool,
    /// Positions that the start has been shown not to lead to.
    sealed: FxHashSet<State>,
}

impl Perimeter {
    pub(super) fn forget_sealed(&mut self) {
        self.sealed.clear();
    }

    /// Raises an estimate by as much of the surplus as is still to be paid from this position.
    #[inline]
    pub(super) fn raise(&self, state: State, estimate: Cost) -> Cost {
        if self.surplus == 0 {
            return estimate;
        }
        estimate.saturating_add(self.surplus).min(self.search.known(state))
    }

    /// Gives the surplus once it has made `visits` in all or come to an origin, or none if it runs
    /// out first. `estimate` must be consistent.
    fn grow(
        &mut self,
        view: &View<'_>,
        visits: u64,
        estimate: &mut dyn FnMut(State) -> Cost,
    ) -> Option<Cost> {
        if self.visits == 0 {
            self.search.restart(view.layout, &self.goals);
            self.visited.clear();
        }
        let order = &mut BySurplus { view, estimate };
        self.search.advance(order, &mut self.queue, 0, |_, state, _| {
            let stops = self.visits >= visits || self.origins.binary_search(&state).is_ok();
            if !stops {
                self.visits += 1;
                self.visited.push(state);
            }
            stops
        });
        Some(self.search.bound()).filter(|&surplus| surplus != FAR)
    }
}

/// Ranks positions by how far their cost is above their estimate.
struct BySurplus<'a, 'b> {
    view: &'a View<'b>,
    estimate: &'a mut dyn FnMut(State) -> Cost,
}

impl Inward for BySurplus<'_, '_> {
    fn rank(&mut self, state: State, _: Cell, cost: Cost) -> Cost {
        cost.saturating_sub((self.estimate)(state))
    }

    fn offers(
        &mut self,
        state: State,
        cost: Cost,
        _: u8,
        mut take: impl FnMut(&mut Self, State, Cost),
    ) {
        let view = self.view;
        view.moves(state, true, |step| take(self, step.from, cost + view.cost(step)));
    }
}

impl Run {
    pub(super) fn schedule_perimeter(&mut self, request: &Request<'_>) {
        let (map, terrain) = (&request.world.map, request.world.map.positions());
        let may_be_hard_to_enter = !request.view.is_plain()
            || map.is_directed()
            || map.has_step_costs()
            || terrain.heaviest().costs[0] >= LEAST_SURPLUS * terrain.lightest().costs[0];
        let looks = may_be_hard_to_enter
            && self.pace != Pace::Unpruned
            && self.plan.queue != Queue::BothEnds
            && self.perimeter.sealed.len() as u64 <= MAX_VISITS;
        self.perimeter.due = if looks { self.expanded + FIRST_LOOK } else { u64::MAX };
        (self.perimeter.surplus, self.perimeter.visits, self.perimeter.is_clipped) = (0, 0, false);
        self.findings.has_surplus = false;
    }

    /// Takes the perimeter further, and starts again if that has taught the search enough.
    pub(super) fn look_from_goal(&mut self, request: &Request<'_>) -> Result<(), NoPath> {
        let may_raise = self.is_exact() && self.heuristic.is_guided;
        let is_consistent = may_raise && self.heuristic.is_consistent();
        let (perimeter, view) = (&mut self.perimeter, &request.view.unclipped());
        if perimeter.visits == 0 {
            self.aim.list_ends(request, &mut perimeter.goals);
            self.aim.list_origins(view, &mut perimeter.origins);
        }
        let first = FIRST_VISITS + perimeter.goals.len() as u64;
        let visits = first.max(2 * perimeter.visits);
        perimeter.due = u64::MAX;
        if perimeter.goals.is_empty() || visits > MAX_VISITS {
            return Ok(());
        }
        let estimate = &mut |state: State| {
            let at = view.layout.point(state);
            let direct = self.heuristic.at(at).unwrap_or(0);
            if self.findings.has_exact_costs {
                direct.max(self.kept.cost_to_goal(request, at))
            } else {
                direct
            }
        };
        let estimate: &mut dyn FnMut(State) -> Cost =
            if is_consistent { estimate } else { &mut |_| 0 };
        let surplus = perimeter.grow(view, visits, estimate);
        perimeter.is_clipped |= view.was_clipped();
        let Some(surplus) = surplus else {
            // Only the main search can tell whether the area is what keeps it from the goal.
            return if perimeter.is_clipped { Ok(()) } else { self.give_up_goal(request) };
        };
        if perimeter.visits == visits {
            perimeter.due = self.expanded + visits * SHARE;
        }
        let step = request.world.map.positions().lightest().costs[0];
        // An estimate that is too low by some steps costs a search at least their square.
        let gain = surplus.saturating_sub(perimeter.surplus) / step;
        let pays = surplus / 2 > perimeter.surplus || gain.saturating_mul(gain) > self.expanded;
        if is_consistent && pays && surplus > LEAST_SURPLUS * step {
            (perimeter.surplus, self.findings.has_surplus) = (surplus, true);
            self.restart(request);
        }
        Ok(())
    }

    /// Whether the positions that were found to be sealed off still are, after edits, and still
    /// hold every end that a search beginning now would have.
    pub(crate) fn is_still_sealed(&self, request: &Request<'_>) -> bool {
        let (sealed, view) = (&self.perimeter.sealed, request.view.unclipped());
        let (mut aim, mut ends, mut origins) = (Aim::default(), Vec::new(), Vec::new());
        if sealed.is_empty() || aim.take(request).is_err() {
            return false;
        }
        aim.list_ends(request, &mut ends);
        aim.list_origins(&view, &mut origins);
        let mut is_shut = !ends.is_empty()
            && ends.iter().all(|it| sealed.contains(it))
            && !origins.iter().any(|it| sealed.contains(it));
        for &state in sealed {
            view.moves(state, true, |step| is_shut &= sealed.contains(&step.from));
        }
        is_shut && !view.was_clipped()
    }

    /// Whether the search would head for the same positions if it began now.
    pub(crate) fn is_still_aimed(&self, request: &Request<'_>) -> bool {
        let (mut aim, sealed) = (Aim::default(), &self.perimeter.sealed);
        let mut taken = aim.take(request);
        if request.options.nearest && self.is_still_sealed(request) {
            let cause = aim.shortfall.unwrap_or(NoPath::Unreachable);
            taken = aim.take_nearest(request, cause, &|state| !sealed.contains(&state));
        }
        taken.is_ok() && aim == self.aim
    }

    /// Nothing that the perimeter has met can be reached, so the nearest position lies outside it.
    fn give_up_goal(&mut self, request: &Request<'_>) -> Result<(), NoPath> {
        let cause = self.aim.shortfall.unwrap_or(NoPath::Unreachable);
        let Perimeter { sealed, visited, .. } = &mut self.perimeter;
        sealed.extend(visited.iter());
        if !request.options.nearest {
            return Err(cause);
        }
        self.aim.take_nearest(request, cause, &|state| !sealed.contains(&state))?;
        self.set_out(request);
        Ok(())
    }
}
