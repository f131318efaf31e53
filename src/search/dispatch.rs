//! Putting an expansion, a guide, a pool and a frontier together, and running the kernel on them.
//!
//! Each combination is compiled as a loop of its own. Only the commonest get the quick guide and a
//! pool whose kind is known in advance; all the rest share one guide and either pool.

use super::{
    Mode, Request, Run,
    estimate::Metric,
    guides::{GeneralGuide, SingleGoalGuide, StraightGuide},
    method::Method,
    shaped::{Bearing, HexBearing},
};
use crate::{
    Error, Path,
    finders::{AnyAngle, Hexagons, Hops, JumpPoints, MAX_JUMP_TARGETS, Steps, Turns},
    kernel::{AnyPool, Frontier, Guide, Node, OneWay, Outcome, Pool, Sink, Space, State, StepPool},
    map::{FEW_PASSAGES, Layout, VIA_NOTHING},
    types::{
        cost::{Cost, to_fixed},
        movement::Direction,
    },
};

/// What to do with the expansion and frontier, once they are chosen.
pub(super) enum Task<'a> {
    Begin(State),
    Advance(&'a mut u64),
    ExpandAgain(&'a [State]),
}

/// Which loop a search runs in. All but the first are for one target, with nothing to check or note.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Loop {
    #[default]
    General,
    Jumps(Metric),
    Hops(Metric),
    /// Steps on plain squares. It and `Shaped` keep their nodes in a [`StepPool`].
    Steps(Metric),
    /// Steps on hexagons, or on a map that wraps.
    Shaped,
    /// Steps on plain squares, for a search that pauses.
    PagedSteps(Metric),
    /// Theta*, with what a tile of straight-line distance costs in its estimate.
    Lines(f64),
}

/// Works out each node's parent from the direction of its step.
struct WithParents<'a>(StepPool<'a>, &'a Layout);

impl Pool for WithParents<'_> {
    #[inline]
    fn get(&self, state: State) -> Option<Node> {
        let node = self.0.get(state)?;
        let back = || self.1.neighbour(state, Direction::from_number(node.via).opposite());
        Some(Node { parent: if node.via < VIA_NOTHING { back() } else { state }, ..node })
    }

    fn set(&mut self, state: State, node: Node) {
        self.0.set(state, node);
    }
}

impl Run {
    /// The greatest cost, in the unit that the method counts in.
    pub(super) fn budget(&self, request: &Request<'_>) -> Cost {
        let Some(max_cost) = request.options.max_cost.map(|it| request.world.map.budget(it)) else {
            return Cost::MAX;
        };
        if !self.method.counts_steps() {
            return max_cost;
        }
        let (map, passages) = (&request.world.map, request.world.map.links().passages());
        let step =
            if passages.len() > FEW_PASSAGES { 0 } else { map.positions().lightest().costs[0] };
        let links = passages.take(FEW_PASSAGES).map(|(.., cost)| to_fixed(cost));
        max_cost.checked_div(links.fold(step, Cost::min)).unwrap_or(Cost::MAX)
    }

    /// `may_be_compact` is false once costs have outgrown a [`StepPool`].
    #[inline]
    pub(super) fn choose_loop(
        &self,
        request: &Request<'_>,
        pool: &AnyPool<'_>,
        may_be_compact: bool,
    ) -> Loop {
        let has_extras = self.mode != Mode::Fast
            || request.options.max_cost.is_some()
            || request.may_stop_anywhere()
            || self.tabled.is_guiding
            || self.perimeter.surplus > 0;
        if has_extras || self.aim.targets.len() != 1 {
            return Loop::General;
        }
        let is_compact = may_be_compact
            && self.estimate.is_admissible
            && request.world.map.links().passages().len() == 0;
        let has_bearing = || {
            self.estimate.as_compass_steps().is_some()
                && request.landmarks_towards(&self.aim, self.mode).is_none()
        };
        let is_paged = matches!(pool, AnyPool::Paged(_));
        match (self.method, self.estimate.as_metric()) {
            (Method::Jumps, Some(metric)) => Loop::Jumps(metric),
            (Method::Steps, Some(metric)) if is_paged => Loop::PagedSteps(metric),
            _ if is_paged => Loop::General,
            (Method::Breadth | Method::Depth, Some(metric)) => Loop::Hops(metric),
            (Method::AnyAngle, None) => {
                self.estimate.as_straight_line().map_or(Loop::General, Loop::Lines)
            }
            (Method::Steps, Some(metric)) if is_compact => Loop::Steps(metric),
            (Method::Steps | Method::Hexagons, None) if is_compact && has_bearing() => Loop::Shaped,
            _ => Loop::General,
        }
    }

    #[inline]
    pub(super) fn perform(
        &mut self,
        request: &Request<'_>,
        pool: &mut AnyPool<'_>,
        task: Task<'_>,
    ) -> Outcome {
        let (&[target], false) = (&self.aim.targets[..], matches!(self.chosen_loop, Loop::General))
        else {
            return self.perform_in_general(request, pool, task);
        };
        let (view, landmarks) = (&request.view, request.landmarks_towards(&self.aim, self.mode));
        let guide =
            |metric: Metric| SingleGoalGuide::new(view.layout, metric, landmarks.as_ref(), target);
        match (self.chosen_loop, pool) {
            (Loop::Jumps(metric), _) => {
                let jumps = self.jump_points::<1>(request);
                task.quickly(&jumps, &mut guide(metric), &mut self.sparse, &mut self.best_first)
            }
            (Loop::Hops(metric), AnyPool::Dense(dense)) => {
                task.quickly(&Hops(view), &mut guide(metric), *dense, &mut self.in_order)
            }
            (Loop::Steps(metric), AnyPool::Dense(dense)) => {
                let (steps, pool) = (Steps::new(view, true), &mut StepPool::of(dense));
                task.quickly(&steps, &mut guide(metric), pool, &mut self.best_first)
            }
            (Loop::PagedSteps(metric), AnyPool::Paged(paged)) => {
                let steps = Steps::new(view, self.estimate.is_admissible);
                task.quickly(&steps, &mut guide(metric), *paged, &mut self.best_first)
            }
            (Loop::Lines(cost), AnyPool::Dense(dense)) => {
                let lines =
                    AnyAngle::new(view, &request.world.jumps, to_fixed(request.options.turn_cost));
                let guide = &mut StraightGuide::new(view.layout, cost, target);
                task.quickly(&lines, guide, *dense, &mut self.best_first)
            }
            (Loop::Shaped, AnyPool::Dense(dense)) => {
                let costs = self.estimate.as_compass_steps().unwrap_or_default();
                let (mut guide, pool) =
                    (Bearing::new(view.layout, target, costs), &mut StepPool::of(dense));
                if self.method == Method::Hexagons {
                    task.quickly(&Hexagons(view), &mut HexBearing(guide), pool, &mut self.levels)
                } else {
                    task.quickly(&Steps::new(view, true), &mut guide, pool, &mut self.best_first)
                }
            }
            (_, pool) => self.perform_in_general(request, pool, task),
        }
    }

    /// Whether the way found costs more than its pool can hold, and so may not be the cheapest.
    #[inline]
    pub(super) fn has_outgrown(&self, pool: &mut AnyPool<'_>, outcome: Outcome) -> bool {
        match (self.chosen_loop, pool, outcome) {
            (Loop::Steps(_) | Loop::Shaped, AnyPool::Dense(dense), Outcome::Found(end)) => {
                StepPool::of(dense).cost(end) == StepPool::GREATEST
            }
            // Pruning by such costs may have cut off the only way.
            (Loop::Steps(_) | Loop::Shaped, _, Outcome::Exhausted) => {
                self.best_first.latest_total() >= Some(StepPool::GREATEST)
            }
            _ => false,
        }
    }

    /// The path for a search that has ended, from whichever pool its loop used.
    pub(super) fn conclude(
        &mut self,
        request: &Request<'_>,
        pool: &mut AnyPool<'_>,
        outcome: Outcome,
    ) -> Result<Path, Error> {
        match (self.chosen_loop, pool) {
            (Loop::Jumps(_), _) => {
                let sparse = std::mem::take(&mut self.sparse);
                let answer = self.answer(request, &sparse, outcome);
                self.sparse = sparse;
                answer
            }
            (Loop::Steps(_) | Loop::Shaped, AnyPool::Dense(dense)) => self.answer(
                request,
                &WithParents(StepPool::of(dense), request.view.layout),
                outcome,
            ),
            (_, pool) => self.answer(request, &*pool, outcome),
        }
    }

    #[inline]
    fn jump_points<'a, const N: usize>(&self, request: &'a Request<'_>) -> JumpPoints<'a, N> {
        JumpPoints::new(&request.view, &request.world.jumps, &self.aim.targets)
            .starting_at(self.aim.origin)
    }

    fn perform_in_general(
        &mut self,
        request: &Request<'_>,
        pool: &mut AnyPool<'_>,
        task: Task<'_>,
    ) -> Outcome {
        let (view, options) = (&request.view, request.options);
        let is_trusted = self.estimate.is_admissible && self.mode != Mode::Unpruned;
        // Exact costs lead straight to the goal, and pruning could only send them down a dead end.
        let steps = Steps::new(view, is_trusted && !self.tabled.is_guiding);
        let jumps =
            (self.method == Method::Jumps).then(|| self.jump_points::<MAX_JUMP_TARGETS>(request));
        let (turn_cost, budget) = (to_fixed(options.turn_cost), self.budget(request));
        let best_first = &mut self.best_first;
        let guide = &mut GeneralGuide {
            request,
            aim: &self.aim,
            estimate: &self.estimate,
            tabled: &mut self.tabled,
            perimeter: &self.perimeter,
            landmarks: request.landmarks_towards(&self.aim, self.mode),
            log: &mut self.log,
            // The nearest position within the budget may be one from which the goal is beyond it,
            // and an edit may make an estimate too high.
            looks_ahead: is_trusted && !options.nearest,
            has_headings: self.method == Method::Turns,
            budget,
        };
        if let Some(jumps) = &jumps {
            return task.quickly(jumps, guide, pool, best_first);
        }
        match (self.method, task) {
            (Method::Steps | Method::Jumps, task) => task.with(&steps, guide, pool, best_first),
            (Method::Hexagons, task) => {
                task.quickly(&Hexagons(view), guide, pool, &mut self.levels)
            }
            (Method::Turns, task) => task.with(&Turns { view, turn_cost }, guide, pool, best_first),
            (Method::AnyAngle, task) => task.with(
                &AnyAngle::new(view, &request.world.jumps, turn_cost),
                guide,
                pool,
                best_first,
            ),
            (Method::Breadth | Method::Depth, task) => {
                task.with(&Hops(view), guide, pool, &mut self.in_order)
            }
            (Method::BothEnds, Task::Advance(budget)) => {
                let outcome = self.two_way.run(&Hops(view), pool, budget);
                self.log.last_visit = self.two_way.take_visit();
                outcome
            }
            (Method::BothEnds, _) => {
                self.two_way.begin(pool, self.aim.origin, &self.aim.targets, VIA_NOTHING);
                Outcome::Paused
            }
        }
    }
}

impl Task<'_> {
    fn with(
        self,
        space: &impl Space,
        guide: &mut impl Guide,
        pool: &mut impl Pool,
        frontier: &mut impl Frontier,
    ) -> Outcome {
        if let Self::ExpandAgain(states) = self {
            OneWay { guide, pool, frontier }.expand_again(space, states);
            return Outcome::Paused;
        }
        self.quickly(space, guide, pool, frontier)
    }

    /// For a search that prunes, and so is never told about edits. Not inlined, so that each loop
    /// is a function of its own, with its own registers.
    #[inline(never)]
    fn quickly(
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
            Self::ExpandAgain(_) => {}
        }
        Outcome::Paused
    }
}
