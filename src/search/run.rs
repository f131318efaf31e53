//! A search in progress: all of it but the node pool.

use super::{
    Request, Settings,
    aim::Aim,
    estimate::Estimate,
    guides::{GeneralGuide, Log, SingleGoalGuide},
    method::Method,
    shaped::{Bearing, HexGuide},
};
use crate::{
    Error, Finder, NoPath, Path, Point, Rect,
    finders::{AnyAngle, HEADINGS, Hexagons, Hops, JumpPoints, MAX_JUMP_TARGETS, Steps, Turns},
    kernel::{
        BestFirst, Frontier, Guide, InOrder, Levels, Node, OneWay, Outcome, Pool, Sink, Space,
        State, TwoWay,
    },
    map::VIA_NOTHING,
    path::Polyline,
    types::cost::{Cost, fits, to_fixed},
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
    pub(super) method: Method,
    pub(super) aim: Aim,
    pub(super) estimate: Estimate,
    pub(super) log: Log,
    pub(super) clipped: bool,
    must_seek_cheapest: bool,
    pub(super) expanded: u64,
    pub(super) polyline: Polyline,
    pub(super) best_first: BestFirst,
    pub(super) levels: Levels,
    pub(super) in_order: InOrder,
    pub(super) two_way: TwoWay,
}

/// What to do with the expansion and frontier, once they are chosen.
enum Task<'a> {
    Begin(State),
    Advance(&'a mut u64),
    ExpandAgain(&'a [State]),
}

impl Run {
    /// Starts a search, unless the answer is already known to be no.
    #[inline]
    pub(crate) fn begin(
        &mut self,
        request: &Request<'_>,
        pool: &mut impl Pool,
        mode: Mode,
    ) -> Result<(), Error> {
        (self.mode, self.expanded) = (mode, 0);
        self.aim.take(request)?;
        // On a prepared map, Dijkstra asks for a cheapest path like any other exact finder.
        if request.settings.finder == Finder::Dijkstra
            && request.prepared().is_some_and(|it| it.landmarks().is_some())
            && mode == Mode::Fast
        {
            self.begin_with(request, &Settings::new(Finder::AStar), pool);
        } else {
            self.begin_with(request, request.settings, pool);
        }
        Ok(())
    }

    fn begin_with(&mut self, request: &Request<'_>, settings: &Settings, pool: &mut impl Pool) {
        self.method = Method::choose(settings.finder, request, &self.aim, self.mode);
        self.estimate.fit(request, settings, &self.aim);
        self.must_seek_cheapest = false;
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
        pool.reset(request.view.layout.states());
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
        pool: &mut impl Pool,
        mut budget: u64,
    ) -> Result<Option<Path>, Error> {
        let limit = request.options.max_expansions.unwrap_or(u64::MAX);
        loop {
            if self.must_seek_cheapest {
                self.begin_with(request, &Settings::new(Finder::AStar), pool);
            }
            let allowed = budget.min(limit - self.expanded);
            let mut left = allowed;
            let outcome = self.perform(request, pool, Task::Advance(&mut left));
            self.expanded += allowed - left;
            budget -= allowed - left;
            self.clipped |= request.view.was_clipped();
            if let Some(fault) = self.log.fault.take() {
                return Err(fault);
            } else if outcome == Outcome::Paused && self.expanded < limit {
                return Ok(None);
            }
            let answer = self.answer(request, pool, outcome);
            if !self.may_have_missed(request, &answer) {
                return answer.map(Some);
            }
            // Put off, so that a trace still sees the last visit.
            self.must_seek_cheapest = true;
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
        let is_exact = self.estimate.is_admissible
            && !self.method.counts_steps()
            && self.method != Method::AnyAngle;
        !is_exact
            && match answer {
                Ok(path) => path.shortfall == Some(NoPath::CostLimit) || !fits(path.cost, max_cost),
                Err(error) => *error == Error::NoPath(NoPath::CostLimit),
            }
    }

    /// Lets an unpruned search take the moves that edits in `areas` have opened behind it.
    pub(crate) fn revisit(&mut self, request: &Request<'_>, pool: &mut impl Pool, areas: &[Rect]) {
        let layout = request.view.layout;
        let entrances =
            request.world.map.links().passages().filter_map(|(from, ..)| layout.state(from));
        let positions = areas.iter().flat_map(|&area| layout.rows(area).flatten()).chain(entrances);
        let each = if self.method == Method::Turns { HEADINGS } else { 1 };
        let states = positions.flat_map(|position| position * each..(position + 1) * each);
        let closed: Vec<State> =
            states.filter(|&state| pool.get(state).is_some_and(|node| node.closed)).collect();
        self.perform(request, pool, Task::ExpandAgain(&closed));
    }

    /// Whether the search would head for the same positions if it began now.
    pub(crate) fn is_still_aimed(&self, request: &Request<'_>) -> bool {
        let mut aim = Aim::default();
        aim.take(request).is_ok() && aim == self.aim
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

    /// The greatest cost, in the unit that the method counts in.
    fn budget(&self, request: &Request<'_>) -> Cost {
        let Some(max_cost) = request.options.max_cost.map(to_fixed) else { return Cost::MAX };
        if !self.method.counts_steps() {
            return max_cost;
        }
        let map = &request.world.map;
        let links = map.links().passages().map(|(.., cost)| to_fixed(cost));
        max_cost
            .checked_div(links.fold(map.positions().lightest().costs[0], Cost::min))
            .unwrap_or(Cost::MAX)
    }

    fn perform(&mut self, request: &Request<'_>, pool: &mut impl Pool, task: Task<'_>) -> Outcome {
        let (view, jumps, options, budget) =
            (&request.view, &request.world.jumps, request.options, self.budget(request));
        let steps = Steps::new(view, self.estimate.is_admissible && self.mode != Mode::Unpruned);
        let landmarks = request.landmarks_towards(&self.aim, self.mode);
        let best_first = &mut self.best_first;
        let needs_no_log = self.mode != Mode::Traced
            && options.max_cost.is_none()
            && !(request.may_stop_anywhere() || options.nearest && self.mode == Mode::Unpruned);
        if let (Some(metric), &[target]) = (self.estimate.as_metric(), &self.aim.targets[..])
            && needs_no_log
        {
            let guide = &mut SingleGoalGuide::new(view.layout, metric, |_| 0, target);
            match (self.method, &landmarks) {
                (Method::Steps, None) => return task.with(&steps, guide, pool, best_first),
                (Method::Steps, Some(landmarks)) => {
                    let guide = &mut SingleGoalGuide::new(
                        view.layout,
                        metric,
                        |state| landmarks.from(state),
                        target,
                    );
                    return task.with(&steps, guide, pool, best_first);
                }
                (Method::Jumps, None) => {
                    return task.with(
                        &JumpPoints::<1>::new(view, jumps, &[target]),
                        guide,
                        pool,
                        best_first,
                    );
                }
                (Method::Breadth, _) => {
                    return task.with(&Hops(view), guide, pool, &mut self.in_order);
                }
                _ => {}
            }
        }
        let is_simple = needs_no_log && landmarks.is_none() && self.aim.targets.len() == 1;
        let costs = self.estimate.as_compass_steps().filter(|_| is_simple);
        let bearing = costs.map(|costs| Bearing::new(view.layout, self.aim.targets[0], costs));
        if let (Method::Steps, Some(mut guide), false) =
            (self.method, bearing, view.map.is_hexagonal())
        {
            return task.with(&steps, &mut guide, pool, best_first);
        }
        let (has_headings, turn_cost) = (self.method == Method::Turns, to_fixed(options.turn_cost));
        let (aim, estimate, log) = (&self.aim, &self.estimate, &mut self.log);
        // The nearest position within the budget may be one from which the goal is beyond it, and
        // an edit may make an estimate too high.
        let looks_ahead = estimate.is_admissible && !options.nearest && self.mode != Mode::Unpruned;
        let guide = &mut GeneralGuide {
            request,
            aim,
            estimate,
            landmarks,
            log,
            looks_ahead,
            has_headings,
            budget,
        };
        match (self.method, task) {
            (Method::Steps, task) => task.with(&steps, guide, pool, best_first),
            (Method::Hexagons, task) => task.with(
                &Hexagons(view),
                &mut HexGuide { bearing, general: guide },
                pool,
                &mut self.levels,
            ),
            (Method::Jumps, task) => task.with(
                &JumpPoints::<MAX_JUMP_TARGETS>::new(view, jumps, &aim.targets),
                guide,
                pool,
                best_first,
            ),
            (Method::Turns, task) => task.with(&Turns { view, turn_cost }, guide, pool, best_first),
            (Method::AnyAngle, task) => {
                task.with(&AnyAngle { view, turn_cost }, guide, pool, best_first)
            }
            (Method::Breadth | Method::Depth, task) => {
                task.with(&Hops(view), guide, pool, &mut self.in_order)
            }
            (Method::BothEnds, Task::Advance(budget)) => {
                let outcome = self.two_way.run(&Hops(view), pool, budget);
                self.log.last_visit = self.two_way.take_visit();
                outcome
            }
            (Method::BothEnds, _) => {
                self.two_way.begin(pool, aim.origin, &aim.targets, VIA_NOTHING);
                Outcome::Paused
            }
        }
    }
}

impl Task<'_> {
    /// Not inlined, so that each search loop is a function of its own, with its own registers.
    #[inline(never)]
    fn with(
        self,
        space: &impl Space,
        guide: &mut impl Guide,
        pool: &mut impl Pool,
        frontier: &mut impl Frontier,
    ) -> Outcome {
        let mut search = OneWay { guide, pool, frontier };
        match self {
            Self::Advance(budget) => return search.run(space, budget),
            Self::Begin(state) => search.offer(state, Node::open(0, state, VIA_NOTHING)),
            Self::ExpandAgain(states) => search.expand_again(space, states),
        }
        Outcome::Paused
    }
}
