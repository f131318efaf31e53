//! Reading a search's nodes: as a path when it ends, and as a trace on the way.

use super::{Request, Run, method::Method, nearest::Nearest};
use crate::{
    Entry, Error, NoPath, Path, Point,
    finders::{HEADINGS, corner_of_jump},
    kernel::{Frontier, Node, Outcome, Pool, State, ancestry, waiting},
    map::{VIA_LINK, VIA_NOTHING},
    path::Way,
    types::cost::to_float,
};

impl Run {
    #[inline]
    fn point(&self, request: &Request<'_>, state: State) -> Point {
        request.view.layout.point(if self.method == Method::Turns {
            state / HEADINGS
        } else {
            state
        })
    }

    /// The path for a search that has ended.
    pub(super) fn answer(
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
        let cost = if self.method == Method::AnyAngle {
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
        } else if self.clipped {
            NoPath::AreaLimit
        } else {
            self.aim.shortfall.unwrap_or(NoPath::Unreachable)
        }
    }

    /// The visited state nearest to the goal that a unit may stop at; among equals, the cheapest.
    fn nearest_visited(&self, request: &Request<'_>, pool: &impl Pool) -> Option<State> {
        let mut states = request.options.nearest.then(|| self.log.visited.clone())?;
        states.push(self.first_state());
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
        for (_, node) in ancestry(pool, end) {
            let is_plain_step = node.via < VIA_NOTHING
                && self.method != Method::Turns
                && !request.view.mask(node.parent).is_irregular();
            if let Some((far_end, _)) =
                run.take().filter(|run| !(is_plain_step && run.1 == node.via))
            {
                self.polyline.push_run(map.layout().point(far_end));
            }
            if is_plain_step && self.method == Method::Steps {
                run = Some((node.parent, node.via));
                continue;
            }
            let parent = self.point(request, node.parent);
            if is_plain_step && self.method == Method::Jumps {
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
            cost: if self.method.counts_steps() { node.cost as f64 } else { to_float(node.cost) },
            estimate: self.estimate.at(at).map_or(f64::NAN, to_float),
            predecessor: (node.parent != state).then(|| self.point(request, node.parent)),
        }
    }

    /// The latest visit of a traced search.
    pub(crate) fn last_visit(&self, request: &Request<'_>) -> Option<Entry<Point>> {
        self.log.last_visit.map(|(state, node)| self.entry(request, state, node))
    }

    pub(crate) fn frontier(&self, request: &Request<'_>, pool: &impl Pool) -> Vec<Entry<Point>> {
        let queued = match self.method {
            Method::Breadth | Method::Depth => self.in_order.list(),
            Method::BothEnds => self.two_way.list(),
            Method::Hexagons => self.levels.list(),
            _ => self.best_first.list(),
        };
        waiting(pool, queued)
            .into_iter()
            .map(|(state, node)| self.entry(request, state, node))
            .collect()
    }
}
