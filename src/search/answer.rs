//! Reading a search's nodes: as a path when it ends, and as a trace on the way.

use super::{
    Request, Run,
    nearest::Nearest,
    plan::{Expansion, PoolKind, Queue},
};
use crate::{
    Entry, Error, NoPath, Path, Point, Tiling,
    finders::{HEADINGS, corner_of_jump},
    kernel::{Frontier, Node, Outcome, Pool, State, StepPool, ancestry, waiting},
    map::{Layout, VIA_LINK, VIA_NOTHING},
    path::Way,
    types::{cost::to_float, movement::Direction},
};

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
    #[inline]
    fn point(&self, request: &Request<'_>, state: State) -> Point {
        request.view.layout.point(if self.plan.expansion == Expansion::Turns {
            state / HEADINGS
        } else {
            state
        })
    }

    /// The path for a search that has ended.
    pub(super) fn conclude(
        &mut self,
        request: &Request<'_>,
        outcome: Outcome,
    ) -> Result<Path, Error> {
        let mut pools = std::mem::take(&mut self.pools);
        let answer = match self.plan.pool {
            PoolKind::Dense => self.answer(request, &pools.dense, outcome),
            PoolKind::Paged => self.answer(request, &pools.paged, outcome),
            PoolKind::Sparse => self.answer(request, &pools.sparse, outcome),
            PoolKind::Compact => {
                let pool = WithParents(StepPool::of(&mut pools.dense), request.view.layout);
                self.answer(request, &pool, outcome)
            }
        };
        self.pools = pools;
        answer
    }

    fn answer(
        &mut self,
        request: &Request<'_>,
        pool: &impl Pool,
        outcome: Outcome,
    ) -> Result<Path, Error> {
        let (end, shortfall) = if let Outcome::Found(end) = outcome {
            (end, self.aim.shortfall)
        } else {
            let cause = self.cause(outcome);
            (self.nearest_visited(request, pool).ok_or(cause)?, Some(cause))
        };
        self.retrace(request, pool, end);
        let pricer = request.pricer();
        let cost = if self.plan.expansion == Expansion::AnyAngle {
            pricer.skip_bends(&mut self.polyline);
            pricer.check(&self.polyline)
        } else {
            pricer.trust(&self.polyline)
        };
        // Only an edit under a paused search can break its route, and that search checks again.
        Ok(request.path(&self.polyline, cost.unwrap_or(0.0), shortfall, self.expanded))
    }

    fn cause(&self, outcome: Outcome) -> NoPath {
        if outcome == Outcome::Paused {
            NoPath::ExpansionLimit
        } else if self.log.over_budget {
            NoPath::CostLimit
        } else if self.log.was_clipped {
            NoPath::AreaLimit
        } else {
            self.aim.shortfall.unwrap_or(NoPath::Unreachable)
        }
    }

    /// The visited state nearest to the goal that a unit may stop at; among equals, the cheapest.
    fn nearest_visited(&self, request: &Request<'_>, pool: &impl Pool) -> Option<State> {
        let mut states = request.options.nearest.then(|| self.log.visited.clone())?;
        states.push(self.first_state(request));
        states.sort_unstable();
        let stops = states.into_iter().filter_map(|state| {
            let at = self.point(request, state);
            request.view.stopping(at)?;
            Some((at, (pool.get(state)?.cost, state)))
        });
        let mut nearest = Nearest::new(request.world.map.geometry(), Vec::new());
        nearest.among(request.goal.tiles(), stops);
        nearest.found.into_iter().min().map(|(_, state)| state)
    }

    fn retrace(&mut self, request: &Request<'_>, pool: &impl Pool, end: State) {
        let line = Way::line(request.world.map.rules().is_four_way());
        self.polyline.restart(request.world.map.geometry(), self.point(request, end));
        let map = &request.world.map;
        // The far end and direction of a run of plain steps, which is added once it is whole.
        let mut run: Option<(State, u8)> = None;
        for (state, node) in ancestry(pool, end) {
            // Edits under a paused search may have changed the masks, so only the shape is asked.
            let crosses_seam = || {
                let (layout, direction) = (map.layout(), Direction::from_number(node.via));
                layout.neighbour(node.parent, direction) == state
                    && layout.step(node.parent, direction) != state
            };
            let is_plain_step = node.via < VIA_NOTHING
                && self.plan.expansion != Expansion::Turns
                && map.tiling() == Tiling::Squares
                && !(map.wraps() && crosses_seam());
            if let Some((far_end, _)) =
                run.take().filter(|run| !(is_plain_step && run.1 == node.via))
            {
                self.polyline.push_run(map.layout().point(far_end));
            }
            if is_plain_step && self.plan.expansion == Expansion::Steps {
                run = Some((node.parent, node.via));
                continue;
            }
            let parent = self.point(request, node.parent);
            if is_plain_step && self.plan.expansion == Expansion::Jumps {
                self.polyline.push_run(corner_of_jump(map, parent, self.polyline.end()));
                self.polyline.push_run(parent);
            } else {
                self.polyline.push(parent, if node.via == VIA_LINK { Way::Link } else { line });
            }
        }
        self.polyline.reverse();
    }

    fn entry(&self, request: &Request<'_>, state: State, node: Node) -> Entry<Point> {
        let at = self.point(request, state);
        Entry {
            node: at,
            cost: if self.plan.counts_steps() { node.cost as f64 } else { to_float(node.cost) },
            estimate: self.heuristic.at(at).map_or(f64::NAN, to_float),
            predecessor: (node.parent != state).then(|| self.point(request, node.parent)),
        }
    }

    /// The latest visit of a traced search.
    pub(crate) fn last_visit(&self, request: &Request<'_>) -> Option<Entry<Point>> {
        self.log.last_visit.map(|(state, node)| self.entry(request, state, node))
    }

    pub(crate) fn frontier(&self, request: &Request<'_>) -> Vec<Entry<Point>> {
        let queued = match self.plan.queue {
            Queue::OldestFirst | Queue::NewestFirst => self.queues.in_order.list(),
            Queue::BothEnds => self.queues.two_way.list(),
            Queue::Heap | Queue::Buckets => self.queues.best_first.list(),
        };
        waiting(&self.pools.paged, queued)
            .into_iter()
            .map(|(state, node)| self.entry(request, state, node))
            .collect()
    }
}
