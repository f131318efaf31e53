//! Putting a [`Plan`](super::plan::Plan)'s parts together, and running the kernel's loop on them.
//!
//! Each combination is compiled as a copy of that loop. Only the commonest get a quick guide and a
//! pool whose kind is known in advance; all the rest share one guide and either pool.

use super::{
    Request, Run,
    guides::{GeneralGuide, TargetGuide},
    plan::{Expansion, GuideKind, Pace, PoolKind, Queue},
};
use crate::{
    finders::{AnyAngle, Hexagons, Hops, JumpPoints, MAX_JUMP_TARGETS, Steps, Turns},
    kernel::{
        AnyPool, BestFirst, DensePool, Frontier, Guide, InOrder, Node, OneWay, Outcome, PagedPool,
        Pool, Sink, Space, SparsePool, State, StepPool, TwoWay,
    },
    map::{FEW_PASSAGES, VIA_NOTHING},
    types::cost::{Cost, to_fixed},
};

/// A pool of each kind. Those that no plan has asked for are empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pools {
    pub(crate) dense: DensePool,
    pub(crate) paged: PagedPool,
    pub(super) sparse: SparsePool,
}

impl Pools {
    pub(super) fn reset(&mut self, kind: PoolKind, states: usize) {
        match kind {
            PoolKind::Dense | PoolKind::Compact => self.dense.reset(states),
            PoolKind::Paged => self.paged.reset(),
            PoolKind::Sparse => self.sparse.reset(states),
        }
    }
}

/// A queue of each kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queues {
    pub(crate) best_first: BestFirst,
    pub(super) in_order: InOrder,
    pub(super) two_way: TwoWay,
}

/// What to do with the parts, once they are put together.
pub(super) enum Task<'a> {
    Begin(State),
    Advance(&'a mut u64),
    ExpandAgain(&'a [State]),
}

impl Run {
    /// The greatest cost, in the unit that the plan counts in.
    pub(super) fn budget(&self, request: &Request<'_>) -> Cost {
        let Some(max_cost) = request.options.max_cost.map(|it| request.world.map.budget(it)) else {
            return Cost::MAX;
        };
        if !self.plan.counts_steps() {
            return max_cost;
        }
        let (map, passages) = (&request.world.map, request.world.map.links().passages());
        let step =
            if passages.len() > FEW_PASSAGES { 0 } else { map.positions().lightest().costs[0] };
        let links = passages.take(FEW_PASSAGES).map(|(.., cost)| to_fixed(cost));
        max_cost.checked_div(links.fold(step, Cost::min)).unwrap_or(Cost::MAX)
    }

    #[inline]
    pub(super) fn perform(&mut self, request: &Request<'_>, task: Task<'_>) -> Outcome {
        let (plan, view) = (self.plan, &request.view);
        if plan.guide == GuideKind::General {
            return self.perform_in_general(request, task);
        }
        let (Pools { dense, paged, sparse }, Queues { best_first, in_order, .. }) =
            (&mut self.pools, &mut self.queues);
        let (estimate, target) = (&self.heuristic.estimate, self.aim.targets[0]);
        let landmarks = request.landmarks_towards(&self.aim, self.pace);
        if plan.guide == GuideKind::SquareTarget {
            let guide =
                &mut TargetGuide::<true>::new(view.layout, estimate, landmarks.as_ref(), target);
            let steps = || Steps::new(view, plan.prunes);
            return match plan.pool {
                PoolKind::Sparse => {
                    let jumps = JumpPoints::<1>::new(view, &request.world.jumps, &self.aim.targets);
                    task.quickly(&jumps.starting_at(self.aim.origin), guide, sparse, best_first)
                }
                PoolKind::Compact => {
                    task.quickly(&steps(), guide, &mut StepPool::of(dense), best_first)
                }
                _ => task.quickly(&steps(), guide, paged, best_first),
            };
        }
        let guide =
            &mut TargetGuide::<false>::new(view.layout, estimate, landmarks.as_ref(), target);
        match plan.expansion {
            Expansion::Hops => task.quickly(&Hops(view), guide, dense, in_order),
            Expansion::AnyAngle => task.quickly(&any_angle(request), guide, dense, best_first),
            Expansion::Hexagons => {
                task.quickly(&Hexagons(view), guide, &mut StepPool::of(dense), best_first)
            }
            _ => task.quickly(
                &Steps::new(view, plan.prunes),
                guide,
                &mut StepPool::of(dense),
                best_first,
            ),
        }
    }

    fn perform_in_general(&mut self, request: &Request<'_>, task: Task<'_>) -> Outcome {
        let (plan, view, options, budget) =
            (self.plan, &request.view, request.options, self.budget(request));
        let Queues { best_first, in_order, two_way } = &mut self.queues;
        let pool = &mut match plan.pool {
            PoolKind::Paged => AnyPool::Paged(&mut self.pools.paged),
            _ => AnyPool::Dense(&mut self.pools.dense),
        };
        if plan.queue == Queue::BothEnds {
            let Task::Advance(budget) = task else {
                two_way.begin(pool, self.aim.origin, &self.aim.targets, VIA_NOTHING);
                return Outcome::Paused;
            };
            let outcome = two_way.run(&Hops(view), pool, budget);
            self.log.last_visit = two_way.take_visit();
            return outcome;
        }
        let guide = &mut GeneralGuide {
            request,
            aim: &self.aim,
            heuristic: &self.heuristic,
            kept: self.findings.has_exact_costs.then_some(&mut self.kept),
            perimeter: &self.perimeter,
            landmarks: request.landmarks_towards(&self.aim, self.pace),
            log: &mut self.log,
            // The nearest position within the budget may be one from which the goal is beyond it,
            // and an edit may make an estimate too high.
            looks_ahead: self.heuristic.is_admissible
                && self.pace != Pace::Unpruned
                && !options.nearest,
            has_headings: plan.expansion == Expansion::Turns,
            budget,
        };
        match plan.expansion {
            Expansion::Steps => task.with(&Steps::new(view, plan.prunes), guide, pool, best_first),
            Expansion::Hexagons => task.quickly(&Hexagons(view), guide, pool, best_first),
            Expansion::Jumps => {
                let jumps = JumpPoints::<MAX_JUMP_TARGETS>::new(
                    view,
                    &request.world.jumps,
                    &self.aim.targets,
                );
                task.quickly(&jumps.starting_at(self.aim.origin), guide, pool, best_first)
            }
            Expansion::Turns => task.with(
                &Turns { view, turn_cost: to_fixed(options.turn_cost) },
                guide,
                pool,
                best_first,
            ),
            Expansion::AnyAngle => task.with(&any_angle(request), guide, pool, best_first),
            Expansion::Hops => task.with(&Hops(view), guide, pool, in_order),
        }
    }

    /// Whether the way found costs more than its pool can hold, and so may not be the cheapest.
    #[inline]
    pub(super) fn has_outgrown_its_pool(&mut self, outcome: Outcome) -> bool {
        self.plan.pool == PoolKind::Compact
            && match outcome {
                Outcome::Found(end) => {
                    StepPool::of(&mut self.pools.dense).cost(end) == StepPool::GREATEST
                }
                // Pruning by such costs may have cut off the only way.
                Outcome::Exhausted => {
                    self.queues.best_first.latest_total() >= Some(StepPool::GREATEST)
                }
                Outcome::Paused => false,
            }
    }
}

fn any_angle<'a>(request: &'a Request<'_>) -> AnyAngle<'a> {
    AnyAngle::new(&request.view, &request.world.jumps, to_fixed(request.options.turn_cost))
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
