//! Among the cheapest paths to a position, the one that keeps nearest to the straight line.
//!
//! This is A* once more, on pairs: the cost first, and then the sum of the squares of each
//! position's distance from the line. It cannot share the kernel, whose costs are single numbers.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{Aim, Compass, Request};
use crate::{
    Path,
    kernel::State,
    map::{Move, VIA_LINK, VIA_NOTHING},
    path::{Polyline, Way},
    types::cost::Cost,
};

/// A way's cost, and how far it has strayed.
type Score = (Cost, u128);

#[derive(Clone, Debug)]
pub(super) struct Ruler {
    /// A cheapest path, which is the answer if this search is cut short.
    found: Path,
    end: State,
    compass: Compass,
    /// The best way to each position met, and its last move.
    ways: FxHashMap<State, (Score, Move)>,
    /// By score, with the estimate added to the cost.
    queue: BinaryHeap<Reverse<(Score, Cost, State)>>,
}

impl Ruler {
    pub(super) fn new(request: &Request<'_>, found: Path) -> Self {
        let [origin, end] =
            [found.start(), found.end()].map(|at| request.view.layout.state_inside(at));
        let compass =
            Compass::for_steps(request, &Aim { origin, targets: vec![end], shortfall: None });
        let stay = Move { from: origin, to: origin, via: VIA_NOTHING };
        let (ways, queue) = ([(origin, ((0, 0), stay))], [Reverse(((0, 0), 0, origin))]);
        Self { found, end, compass, ways: ways.into_iter().collect(), queue: queue.into() }
    }

    /// Expands up to `budget` positions. Returns whether it has ended.
    pub(super) fn advance(&mut self, request: &Request<'_>, budget: &mut u64) -> bool {
        let (view, start) = (&request.view, self.found.start());
        let plane = view.map.geometry().plane(start);
        let line = plane.offset(start, self.found.end());
        while *budget > 0 {
            let Some(Reverse(((_, strayed), cost, state))) = self.queue.pop() else { return true };
            if self.ways[&state].0 != (cost, strayed) {
                continue;
            }
            *budget -= 1;
            if state == self.end {
                self.retrace(request);
                return true;
            }
            view.moves(state, false, |step| {
                let at = view.layout.point(step.to);
                let (dx, dy) = plane.offset(start, at);
                let off_line = u128::from((dx * line.1 - dy * line.0).unsigned_abs());
                let score = (cost + view.cost(step), strayed + off_line.pow(2));
                if self.ways.get(&step.to).is_none_or(|known| score < known.0) {
                    self.ways.insert(step.to, (score, step));
                    self.queue.push(Reverse((
                        (score.0 + self.compass.at(at), score.1),
                        score.0,
                        step.to,
                    )));
                }
            });
        }
        false
    }

    fn retrace(&mut self, request: &Request<'_>) {
        let mut polyline = Polyline::new(request.world.map.geometry(), self.found.end());
        let mut step = self.ways[&self.end].1;
        while step.via != VIA_NOTHING {
            let way = if step.via == VIA_LINK { Way::Link } else { Way::Line };
            polyline.push(request.view.layout.point(step.from), way);
            step = self.ways[&step.from].1;
        }
        polyline.reverse();
        if let Ok(cost) = request.pricer().check(&polyline) {
            (self.found.polyline, self.found.cost) = (polyline, cost);
        }
    }

    pub(super) fn path(&self, expanded: u64) -> Path {
        Path { expanded, ..self.found.clone() }
    }
}
