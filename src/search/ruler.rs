//! Among the cheapest paths to a position, the one that keeps nearest to the straight line.
//!
//! This is A* once more, on pairs: the cost first, and then the sum of the squares of each
//! position's distance from the line. It cannot share the kernel, whose costs are single numbers.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{Aim, Request, estimate::Estimate};
use crate::{
    Path, Point,
    kernel::State,
    map::{Layout, Move, VIA_LINK, VIA_NOTHING},
    path::{Polyline, Way},
    types::cost::Cost,
};

/// A way's cost, and how far it has strayed.
type Score = (Cost, u128);

/// Calls its second argument with each move out of a position, and that move's cost.
pub(crate) type Moves<'a> = &'a dyn Fn(State, &mut dyn FnMut(Move, Cost));

#[derive(Clone, Debug)]
pub(crate) struct Ruler {
    layout: Layout,
    ends: [Point; 2],
    estimate: Estimate,
    /// The best way to each position met, and its last move.
    ways: FxHashMap<State, (Score, Move)>,
    /// By score, with the estimate added to the cost.
    queue: BinaryHeap<Reverse<(Score, Cost, State)>>,
}

impl Ruler {
    pub(crate) fn new(layout: &Layout, ends: [Point; 2]) -> Self {
        let origin = layout.state_inside(ends[0]);
        let stay = Move { from: origin, to: origin, via: VIA_NOTHING };
        let (ways, queue) = ([(origin, ((0, 0), stay))], [Reverse(((0, 0), 0, origin))]);
        let (ways, estimate) = (ways.into_iter().collect(), Estimate::default());
        Self { layout: *layout, ends, estimate, ways, queue: queue.into() }
    }

    /// Expands up to `budget` positions. Gives the route once it has come to the end.
    pub(crate) fn advance(&mut self, moves: Moves<'_>, budget: &mut u64) -> Option<Polyline> {
        let ([start, end], layout) = (self.ends, self.layout);
        let plane = layout.geometry().plane(start);
        let line = plane.offset(start, end);
        while *budget > 0 {
            let Reverse(((_, strayed), cost, state)) = self.queue.pop()?;
            if self.ways[&state].0 != (cost, strayed) {
                continue;
            }
            *budget -= 1;
            if layout.point(state) == end {
                return Some(self.retrace(state));
            }
            moves(state, &mut |step, price| {
                let at = layout.point(step.to);
                let (dx, dy) = plane.offset(start, at);
                let off_line = u128::from((dx * line.1 - dy * line.0).unsigned_abs());
                let score = (cost + price, strayed + off_line.pow(2));
                let known = self.ways.entry(step.to).or_insert(((Cost::MAX, 0), step));
                if score < known.0 {
                    *known = (score, step);
                    let total = score.0 + self.estimate.at(at);
                    self.queue.push(Reverse(((total, score.1), score.0, step.to)));
                } else if score == known.0 && price > 0 && step.from < known.1.from {
                    // A tie goes by the position, so that the estimate cannot change the route.
                    known.1 = step;
                }
            });
        }
        None
    }

    fn retrace(&self, end: State) -> Polyline {
        let mut polyline = Polyline::new(self.layout.geometry(), self.ends[1]);
        let mut step = self.ways[&end].1;
        while step.via != VIA_NOTHING {
            let way = if step.via == VIA_LINK { Way::Link } else { Way::Line };
            polyline.push(self.layout.point(step.from), way);
            step = self.ways[&step.from].1;
        }
        polyline.reverse();
        polyline
    }
}

/// The ruler's search, once a first one has found where the path ends.
#[derive(Clone, Debug)]
pub(super) struct SecondPass {
    /// A cheapest path, which is the answer if this search is cut short.
    found: Path,
    ruler: Ruler,
}

impl SecondPass {
    pub(super) fn new(request: &Request<'_>, found: Path) -> Self {
        let (layout, ends) = (request.view.layout, [found.start(), found.end()]);
        let [origin, end] = ends.map(|at| layout.state_inside(at));
        let estimate =
            Estimate::for_steps(request, &Aim { origin, targets: vec![end], shortfall: None });
        Self { found, ruler: Ruler { estimate, ..Ruler::new(layout, ends) } }
    }

    /// Expands up to `budget` positions. Returns whether it has ended.
    pub(super) fn advance(&mut self, request: &Request<'_>, budget: &mut u64) -> bool {
        let view = &request.view;
        let moves: Moves<'_> =
            &|from, take| view.moves(from, false, |step| take(step, view.cost(step)));
        let Some(polyline) = self.ruler.advance(moves, budget) else { return *budget > 0 };
        if let Ok(cost) = request.pricer().check(&polyline) {
            (self.found.polyline, self.found.cost) = (polyline, cost);
        }
        true
    }

    pub(super) fn path(&self, expanded: u64) -> Path {
        Path { expanded, ..self.found.clone() }
    }
}
