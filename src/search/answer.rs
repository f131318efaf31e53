//! Reading a search's nodes: as a path when it ends, and as a trace on the way.

use super::{Job, Run, method::Method, nearest::Nearest};
use crate::{
    Entry, Error, NoPath, Path, Point,
    finders::{HEADINGS, corner_of_jump},
    kernel::{Frontier, Node, Outcome, Pool, State, ancestry, waiting},
    map::VIA_LINK,
    path::Way,
    types::cost::to_float,
};

impl Run {
    #[inline]
    fn point(&self, job: &Job<'_>, state: State) -> Point {
        job.view.layout.point(if self.method == Method::Turns { state / HEADINGS } else { state })
    }

    /// The path for a search that has ended.
    pub(super) fn answer(
        &mut self,
        job: &Job<'_>,
        pool: &impl Pool,
        outcome: Outcome,
    ) -> Result<Path, Error> {
        let (end, shortfall) = if let Outcome::Found(end) = outcome {
            (end, self.aim.shortfall)
        } else {
            let cause = self.cause(outcome);
            (self.nearest_visited(job, pool).ok_or(cause)?, Some(cause))
        };
        self.retrace(job, pool, end);
        let tariff = job.tariff();
        let cost = if self.method == Method::AnyAngle {
            tariff.check(&self.route)
        } else {
            tariff.trust(&self.route)
        };
        // Only an edit under a paused search can break its route, and that search checks again.
        Ok(job.path(&self.route, cost.unwrap_or(0.0), shortfall, self.expanded))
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
    fn nearest_visited(&self, job: &Job<'_>, pool: &impl Pool) -> Option<State> {
        let mut states = job.options.nearest.then(|| self.log.visited.clone())?;
        states.push(self.first_state());
        states.sort_unstable();
        let stops = states.into_iter().filter_map(|state| {
            let at = self.point(job, state);
            job.view.stopping(at)?;
            Some((at, (pool.get(state)?.cost, state)))
        });
        let mut nearest = Nearest::new(Vec::new());
        nearest.among(job.goal.tiles(), stops);
        nearest.found.into_iter().min().map(|(_, state)| state)
    }

    fn retrace(&mut self, job: &Job<'_>, pool: &impl Pool, end: State) {
        let line = Way::line(job.world.map.rules().is_four_way());
        self.route.restart(self.point(job, end));
        for (_, node) in ancestry(pool, end) {
            let parent = self.point(job, node.parent);
            if self.method == Method::Jumps && node.via != VIA_LINK {
                self.route.push(corner_of_jump(&job.world.map, parent, self.route.end()), line);
            }
            self.route.push(parent, if node.via == VIA_LINK { Way::Link } else { line });
        }
        self.route.reverse();
    }

    fn entry(&self, job: &Job<'_>, state: State, node: Node) -> Entry<Point> {
        let at = self.point(job, state);
        Entry {
            node: at,
            cost: if self.method.counts_steps() { node.cost as f64 } else { to_float(node.cost) },
            estimate: self.estimate.at(at).map_or(f64::NAN, to_float),
            predecessor: (node.parent != state).then(|| self.point(job, node.parent)),
        }
    }

    /// The latest visit of a watched search.
    pub(crate) fn last_visit(&self, job: &Job<'_>) -> Option<Entry<Point>> {
        self.log.last_visit.map(|(state, node)| self.entry(job, state, node))
    }

    pub(crate) fn frontier(&self, job: &Job<'_>, pool: &impl Pool) -> Vec<Entry<Point>> {
        let queued = match self.method {
            Method::Breadth => self.breadth_first.list(),
            Method::Depth => self.depth_first.list(),
            Method::BothEnds => self.two_way.list(),
            _ => self.best_first.list(),
        };
        waiting(pool, queued)
            .into_iter()
            .map(|(state, node)| self.entry(job, state, node))
            .collect()
    }
}
