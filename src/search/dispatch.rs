//! Putting an expansion, a guide, a pool and a frontier together, and running the kernel on them.
//!
//! Each combination is compiled as a loop of its own. Only the commonest get the quick guide and a
//! pool whose kind is known in advance; all the rest share one guide and either pool.

use super::{
    Mode, Request, Run,
    guides::{GeneralGuide, SingleGoalGuide},
    method::Method,
    shaped::{Bearing, HexBearing},
};
use crate::{
    finders::{AnyAngle, Hexagons, Hops, JumpPoints, MAX_JUMP_TARGETS, Steps, Turns},
    kernel::{AnyPool, Frontier, Guide, Node, OneWay, Outcome, Pool, Sink, Space, State},
    map::{FEW_PASSAGES, VIA_NOTHING},
    types::cost::{Cost, to_fixed},
};

/// What to do with the expansion and frontier, once they are chosen.
pub(super) enum Task<'a> {
    Begin(State),
    Advance(&'a mut u64),
    ExpandAgain(&'a [State]),
}

impl Run {
    /// The greatest cost, in the unit that the method counts in.
    pub(super) fn budget(&self, request: &Request<'_>) -> Cost {
        let Some(max_cost) = request.options.max_cost.map(to_fixed) else { return Cost::MAX };
        if !self.method.counts_steps() {
            return max_cost;
        }
        let (map, passages) = (&request.world.map, request.world.map.links().passages());
        let step =
            if passages.len() > FEW_PASSAGES { 0 } else { map.positions().lightest().costs[0] };
        let links = passages.take(FEW_PASSAGES).map(|(.., cost)| to_fixed(cost));
        max_cost.checked_div(links.fold(step, Cost::min)).unwrap_or(Cost::MAX)
    }

    #[inline]
    pub(super) fn perform(
        &mut self,
        request: &Request<'_>,
        pool: &mut AnyPool<'_>,
        task: Task<'_>,
    ) -> Outcome {
        let (view, options) = (&request.view, request.options);
        let has_extras = self.mode != Mode::Fast
            || options.max_cost.is_some()
            || request.may_stop_anywhere()
            || self.tabled.is_guiding
            || self.perimeter.surplus > 0;
        let (&[target], AnyPool::Dense(dense), false) =
            (&self.aim.targets[..], &mut *pool, has_extras)
        else {
            return self.perform_in_general(request, pool, task);
        };
        let (steps, landmarks) = (
            || Steps::new(view, self.estimate.is_admissible),
            request.landmarks_towards(&self.aim, self.mode),
        );
        let direct = self.estimate.as_metric();
        let direct =
            direct.map(|it| SingleGoalGuide::new(view.layout, it, landmarks.as_ref(), target));
        let bearing = self.estimate.as_compass_steps().filter(|_| landmarks.is_none());
        match (self.method, direct, bearing.map(|costs| Bearing::new(view.layout, target, costs))) {
            (Method::Steps, Some(mut guide), _) => {
                task.quickly(&steps(), &mut guide, *dense, &mut self.best_first)
            }
            (Method::Jumps, Some(mut guide), _) => {
                let jumps = self.jump_points::<1>(request);
                task.quickly(&jumps, &mut guide, *dense, &mut self.best_first)
            }
            (Method::Breadth, Some(mut guide), _) => {
                task.quickly(&Hops(view), &mut guide, *dense, &mut self.in_order)
            }
            (Method::Steps, _, Some(mut guide)) => {
                task.quickly(&steps(), &mut guide, *dense, &mut self.best_first)
            }
            (Method::Hexagons, _, Some(guide)) => {
                task.quickly(&Hexagons(view), &mut HexBearing(guide), *dense, &mut self.levels)
            }
            _ => self.perform_in_general(request, pool, task),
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
