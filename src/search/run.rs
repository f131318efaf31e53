//! A search in progress. It holds everything but the node pool, which its caller lends it.

use super::{
    Request, Settings,
    aim::Aim,
    dispatch::{Loop, Task},
    estimate::Estimate,
    guides::Log,
    kept::Tabled,
    method::Method,
    perimeter::Perimeter,
    ruler::Ruler,
};
use crate::{
    Error, Finder, NoPath, Path, Point, Rect,
    finders::{HEADINGS, Hexagons, Turns},
    kernel::{AnyPool, BestFirst, InOrder, Levels, Outcome, Pool, SparsePool, State, TwoWay},
    path::Polyline,
    types::cost::fits,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    /// As fast as can be.
    #[default]
    Fast,
    /// The same search, with each visit noted for a trace.
    Traced,
    /// Skips no position, so that it can be told about edits with [`Run::revisit`].
    Unpruned,
}

/// Its vectors are kept from one search to the next, so a warm search allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub(super) mode: Mode,
    /// The finder that searches in place of the user's, with its default estimate.
    pub(super) stand_in: Option<Finder>,
    pub(super) method: Method,
    pub(super) chosen_loop: Loop,
    /// Whether costs have outgrown the compact pool.
    is_too_dear: bool,
    pub(super) aim: Aim,
    pub(super) estimate: Estimate,
    pub(super) tabled: Tabled,
    pub(super) perimeter: Perimeter,
    /// The second search, once the first has found where the path ends.
    ruler: Option<Box<Ruler>>,
    pub(super) log: Log,
    /// Whether the query's area has kept the search from some move.
    pub(super) clipped: bool,
    /// Whether it must start again as A*, having perhaps missed a path that fits the greatest cost.
    must_seek_cheapest: bool,
    pub(super) expanded: u64,
    pub(super) polyline: Polyline,
    pub(super) best_first: BestFirst,
    pub(super) levels: Levels,
    pub(super) sprint: super::sprint::Sprint,
    pub(super) in_order: InOrder,
    pub(super) two_way: TwoWay,
    pub(super) sparse: SparsePool,
}

impl Run {
    /// Starts a search, unless the answer is already known to be no.
    pub(crate) fn begin(
        &mut self,
        request: &Request<'_>,
        pool: &mut AnyPool<'_>,
        mode: Mode,
    ) -> Result<(), Error> {
        (self.mode, self.expanded, self.is_too_dear, self.ruler) = (mode, 0, false, None);
        self.aim.take(request)?;
        self.stand_in = if mode == Mode::Fast { request.finder_for_tables() } else { None };
        self.perimeter.forget_sealed();
        self.set_out(request, pool);
        Ok(())
    }

    /// Chooses the method and the estimate for the aim, and starts from nothing.
    pub(super) fn set_out(&mut self, request: &Request<'_>, pool: &mut AnyPool<'_>) {
        let stand_in = self.stand_in.map(Settings::new);
        let settings = stand_in.as_ref().unwrap_or(request.settings);
        self.method = Method::choose(settings.finder, request, &self.aim, self.mode);
        self.estimate.fit(request, settings, &self.aim);
        self.must_seek_cheapest = false;
        self.plan_tables(request);
        self.plan_perimeter(request);
        self.restart(request, pool);
    }

    /// Forgets every node, and queues the start.
    pub(super) fn restart(&mut self, request: &Request<'_>, pool: &mut AnyPool<'_>) {
        self.log.visited.clear();
        (self.log.over_budget, self.log.fault, self.clipped) = (false, None, false);
        // Jumps skip moves on the strength of cheapest costs, so they must be able to correct one.
        let reopens = self.method == Method::Jumps
            || !self.estimate.is_greedy && self.method != Method::AnyAngle;
        self.best_first.reset(reopens, self.estimate.is_admissible);
        if self.method == Method::Hexagons {
            let grain =
                if self.estimate.is_admissible { Hexagons::grain(&request.world.map) } else { 0 };
            self.levels.reset(grain, reopens, self.estimate.is_admissible);
        }
        self.in_order.reset(self.method == Method::Depth);
        // Jumps differ too much in length for buckets to pay.
        if self.estimate.is_admissible
            && matches!(self.method, Method::Steps | Method::Turns | Method::AnyAngle)
        {
            self.best_first.expect_steps_of(request.world.map.positions().lightest().costs[0]);
        }
        self.chosen_loop = self.choose_loop(request, pool, !self.is_too_dear);
        if let Loop::Jumps(_) = self.chosen_loop {
            self.sparse.reset(request.view.layout.states());
        } else {
            pool.reset(request.view.layout.states());
        }
        self.perform(request, pool, Task::Begin(self.first_state()));
    }

    pub(super) fn first_state(&self) -> State {
        if self.method == Method::Turns {
            Turns::first_state(self.aim.origin)
        } else {
            self.aim.origin
        }
    }

    /// Expands up to `budget` nodes. Gives the answer once there is one.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        request: &Request<'_>,
        pool: &mut AnyPool<'_>,
        budget: u64,
    ) -> Result<Option<Path>, Error> {
        if !request.options.has_ruler {
            return self.seek(request, pool, budget);
        }
        let (before, limit) = (self.expanded, request.options.max_expansions.unwrap_or(u64::MAX));
        if self.ruler.is_some() {
            self.log.last_visit = None;
        } else if let Some(path) = self.seek(request, pool, budget)? {
            // An edit may yet open a better ending, which the second search would not notice.
            if self.mode == Mode::Unpruned && path.shortfall.is_some() {
                return Ok(Some(path));
            }
            self.ruler = Some(Box::new(Ruler::new(request, path)));
        }
        let Some(ruler) = &mut self.ruler else { return Ok(None) };
        let allowed = (budget - (self.expanded - before)).min(limit - self.expanded);
        let mut left = allowed;
        let has_ended = ruler.advance(request, &mut left);
        self.expanded += allowed - left;
        Ok((has_ended || self.expanded == limit).then(|| ruler.path(self.expanded)))
    }

    /// The search itself, without the ruler's second pass. It stops at set counts of expansions, to
    /// look back from the goal or to turn to the kept tables.
    fn seek(
        &mut self,
        request: &Request<'_>,
        pool: &mut AnyPool<'_>,
        mut budget: u64,
    ) -> Result<Option<Path>, Error> {
        let is_whole = budget == u64::MAX && self.expanded == 0 && self.method == Method::Hexagons;
        if is_whole && let Some(answer) = self.sprint(request) {
            return answer.map(Some);
        }
        let limit = request.options.max_expansions.unwrap_or(u64::MAX);
        loop {
            if self.must_seek_cheapest {
                self.stand_in = Some(Finder::AStar);
                self.set_out(request, pool);
            }
            if self.expanded == self.perimeter.due {
                self.look_from_goal(request, pool)?;
            }
            if self.expanded >= self.tabled.due {
                let found = self.search_tables(request, pool, &mut budget, limit);
                if found.is_some() || self.expanded >= self.tabled.due {
                    return Ok(found);
                }
            }
            let pause = limit.min(self.perimeter.due).min(self.tabled.due);
            let allowed = budget.min(pause - self.expanded);
            let mut left = allowed;
            let outcome = self.perform(request, pool, Task::Advance(&mut left));
            self.expanded += allowed - left;
            budget -= allowed - left;
            self.clipped |= request.view.was_clipped();
            if let Some(fault) = self.log.fault.take() {
                return Err(fault);
            } else if self.has_outgrown(pool, outcome) {
                self.is_too_dear = true;
                self.restart(request, pool);
            } else if outcome != Outcome::Paused || self.expanded == limit {
                let answer = self.conclude(request, pool, outcome);
                if !self.may_have_missed(request, &answer) {
                    return answer.map(Some);
                }
                // Put off, so that a trace still sees the last visit.
                self.must_seek_cheapest = true;
            }
            if budget == 0 {
                return Ok(None);
            }
        }
    }

    /// A search that does not find cheapest paths cannot show that none fits the greatest cost,
    /// and its own path may not fit. Then the question goes to one that does.
    #[inline]
    fn may_have_missed(&self, request: &Request<'_>, answer: &Result<Path, Error>) -> bool {
        let Some(max_cost) = request.options.max_cost else { return false };
        !self.is_exact()
            && match answer {
                Ok(path) => path.shortfall == Some(NoPath::CostLimit) || !fits(path.cost, max_cost),
                Err(error) => *error == Error::NoPath(NoPath::CostLimit),
            }
    }

    /// Whether it is known to find a cheapest path of steps.
    pub(super) fn is_exact(&self) -> bool {
        self.estimate.is_admissible
            && !self.method.counts_steps()
            && self.method != Method::AnyAngle
    }

    /// Lets an unpruned search take the moves that edits in `areas` have opened behind it.
    pub(crate) fn revisit(
        &mut self,
        request: &Request<'_>,
        pool: &mut AnyPool<'_>,
        areas: &[Rect],
    ) {
        let (layout, links) = (request.view.layout, request.world.map.links());
        let entrances = areas.iter().flat_map(|&area| links.entrances_to(area));
        let positions = areas.iter().flat_map(|&area| layout.rows(area).flatten());
        let positions = positions.chain(entrances.filter_map(|from| layout.state(from)));
        let each = if self.method == Method::Turns { HEADINGS } else { 1 };
        let states = positions.flat_map(|position| position * each..(position + 1) * each);
        let closed: Vec<State> =
            states.filter(|&state| pool.get(state).is_some_and(|node| node.closed)).collect();
        self.perform(request, pool, Task::ExpandAgain(&closed));
    }

    pub(crate) fn aims_at(&self, request: &Request<'_>, position: Point) -> bool {
        request.view.layout.state(position).is_some_and(|state| self.aim.targets.contains(&state))
    }

    pub(crate) fn is_out_of_expansions(&self, request: &Request<'_>) -> bool {
        request.options.max_expansions == Some(self.expanded)
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    pub(crate) fn expanded(&self) -> u64 {
        self.expanded
    }
}
