//! A search in progress, from its first plan to its answer.

use super::{
    Request, Settings,
    aim::Aim,
    dispatch::{Pools, Queues, Task},
    guides::Log,
    heuristic::FittedHeuristic,
    kept::KeptSearch,
    lookup::LookupMemory,
    perimeter::Perimeter,
    plan::{Expansion, Findings, Pace, Plan, Queue},
    ruler::SecondPass,
};
use crate::{
    Error, NoPath, Path, Point, Rect,
    finders::{HEADINGS, Turns},
    kernel::{Outcome, Pool, State},
    path::Polyline,
    types::cost::fits,
};

/// Its vectors are kept from one search to the next, so a warm search allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub(super) pace: Pace,
    pub(super) findings: Findings,
    pub(super) aim: Aim,
    pub(super) heuristic: FittedHeuristic,
    pub(super) plan: Plan,
    pub(super) expanded: u64,
    pub(super) log: Log,
    pub(crate) pools: Pools,
    pub(crate) queues: Queues,
    pub(super) polyline: Polyline,

    // The searches that may come before, interrupt or follow the main one.
    pub(super) lookup: LookupMemory,
    pub(super) kept: KeptSearch,
    pub(super) perimeter: Perimeter,
    ruler: Option<Box<SecondPass>>,
}

impl Run {
    /// Answers a request in one call.
    #[inline]
    pub(crate) fn find(&mut self, request: &Request<'_>) -> Result<Path, Error> {
        if let Some(path) = self.look_up(request)? {
            return Ok(path);
        }
        self.begin(request, Pace::AtOnce)?;
        loop {
            if let Some(path) = self.advance(request, u64::MAX)? {
                return Ok(path);
            }
        }
    }

    /// Starts a search, unless the answer is already known to be no.
    pub(crate) fn begin(&mut self, request: &Request<'_>, pace: Pace) -> Result<(), Error> {
        (self.pace, self.findings, self.expanded, self.ruler) =
            (pace, Findings::default(), 0, None);
        self.aim.take(request)?;
        self.log.was_clipped = request.view.was_clipped();
        self.perimeter.forget_sealed();
        self.set_out(request);
        Ok(())
    }

    /// Fits the heuristic to the aim, and starts from nothing.
    pub(super) fn set_out(&mut self, request: &Request<'_>) {
        let in_place = request.finder_in_place(self.pace, self.findings).map(Settings::new);
        self.heuristic.fit(request, in_place.as_ref().unwrap_or(request.settings), &self.aim);
        (self.findings.has_exact_costs, self.findings.has_surplus) = (false, false);
        self.perimeter.surplus = 0;
        self.restart(request);
        self.schedule_kept_search(request);
        self.schedule_perimeter(request);
    }

    /// Makes a plan from what has been found out, forgets every node, and queues the start.
    pub(super) fn restart(&mut self, request: &Request<'_>) {
        let finder =
            request.finder_in_place(self.pace, self.findings).unwrap_or(request.settings.finder);
        self.plan =
            Plan::new(request, (finder, &self.heuristic), &self.aim, self.pace, self.findings);
        self.log.visited.clear();
        (self.log.over_budget, self.log.fault, self.log.has_missed) = (false, None, false);
        self.queues.best_first.reset(self.plan.reopens, self.heuristic.is_admissible);
        self.queues.in_order.reset(self.plan.queue == Queue::NewestFirst);
        if self.plan.queue == Queue::Buckets {
            self.queues
                .best_first
                .expect_steps_of(request.world.map.positions().lightest().costs[0]);
        }
        self.pools.reset(self.plan.pool, request.view.layout.states());
        self.perform(request, Task::Begin(self.first_state(request)));
    }

    pub(super) fn first_state(&self, request: &Request<'_>) -> State {
        match self.plan.expansion {
            Expansion::Turns => Turns::first_state(&request.view, self.aim.origin),
            _ => self.aim.origin,
        }
    }

    /// Expands up to `budget` nodes. Gives the answer once there is one.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        request: &Request<'_>,
        budget: u64,
    ) -> Result<Option<Path>, Error> {
        if !request.options.has_ruler {
            return self.seek(request, budget);
        }
        let (before, limit) = (self.expanded, request.options.max_expansions.unwrap_or(u64::MAX));
        if self.ruler.is_some() {
            self.log.last_visit = None;
        } else if let Some(path) = self.seek(request, budget)? {
            // An edit may yet open a better ending, which the second search would not notice.
            if self.pace == Pace::Unpruned && path.shortfall.is_some() {
                return Ok(Some(path));
            }
            self.ruler = Some(Box::new(SecondPass::new(request, path)));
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
    fn seek(&mut self, request: &Request<'_>, mut budget: u64) -> Result<Option<Path>, Error> {
        let limit = request.options.max_expansions.unwrap_or(u64::MAX);
        loop {
            if self.log.has_missed {
                self.findings.needs_cheapest = true;
                self.set_out(request);
            }
            if self.expanded == self.perimeter.due {
                self.look_from_goal(request)?;
            }
            if self.expanded >= self.kept.due {
                let found = self.search_kept_tables(request, &mut budget, limit);
                if found.is_some() || self.expanded >= self.kept.due {
                    return Ok(found);
                }
            }
            let pause = limit.min(self.perimeter.due).min(self.kept.due);
            let allowed = budget.min(pause - self.expanded);
            let mut left = allowed;
            let outcome = self.perform(request, Task::Advance(&mut left));
            self.expanded += allowed - left;
            budget -= allowed - left;
            // A paused search has a new view in each call, so the run itself must remember.
            self.log.was_clipped |= request.view.was_clipped();
            if let Some(fault) = self.log.fault.take() {
                return Err(fault);
            } else if self.has_outgrown_its_pool(outcome) {
                self.findings.is_too_dear = true;
                self.restart(request);
            } else if outcome != Outcome::Paused || self.expanded == limit {
                let answer = self.conclude(request, outcome);
                if !self.may_have_missed(request, &answer) {
                    return answer.map(Some);
                }
                // The new start is put off, so that a trace still sees the last visit.
                self.log.has_missed = true;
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
        self.heuristic.is_admissible
            && !matches!(self.plan.expansion, Expansion::Hops | Expansion::AnyAngle)
    }

    /// Lets an unpruned search take the moves that edits in `areas` have opened behind it.
    pub(crate) fn revisit(&mut self, request: &Request<'_>, areas: &[Rect]) {
        let (layout, links) = (request.view.layout, request.world.map.links());
        let entrances = areas.iter().flat_map(|&area| links.entrances_to(area));
        let positions = areas.iter().flat_map(|&area| layout.rows(area).flatten());
        let positions = positions.chain(entrances.filter_map(|from| layout.state(from)));
        let each = if self.plan.expansion == Expansion::Turns { HEADINGS } else { 1 };
        let states = positions.flat_map(|position| position * each..(position + 1) * each);
        let is_closed =
            |&state: &State| self.pools.paged.get(state).is_some_and(|node| node.closed);
        let closed: Vec<State> = states.filter(is_closed).collect();
        self.perform(request, Task::ExpandAgain(&closed));
    }

    pub(crate) fn aims_at(&self, request: &Request<'_>, position: Point) -> bool {
        request.view.layout.state(position).is_some_and(|state| self.aim.targets.contains(&state))
    }

    pub(crate) fn is_out_of_expansions(&self, request: &Request<'_>) -> bool {
        request.options.max_expansions == Some(self.expanded)
    }

    pub(crate) fn pace(&self) -> Pace {
        self.pace
    }

    pub(crate) fn expanded(&self) -> u64 {
        self.expanded
    }
}
