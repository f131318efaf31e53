//! Theta*: a step may instead be a straight line from the turn before it.
//!
//! See Nash, Daniel, Koenig and Felner, "Theta*: Any-Angle Path Planning on Grids", 2007.

use std::cmp::Ordering;

use super::steps::take_links;
use crate::{
    Point,
    kernel::{Node, Sink, Space, State},
    map::{Move, VIA_NOTHING, View},
    types::{
        cost::{Cost, to_fixed},
        movement::{Direction, Directions},
    },
};

/// A line and the steps along it round differently. The line must win that tie, or the next leg
/// could not start from the last real turn.
const ROUNDING: Cost = 16;

pub(crate) struct AnyAngle<'a> {
    pub(crate) view: &'a View<'a>,
    pub(crate) turn_cost: Cost,
}

impl AnyAngle<'_> {
    /// The cost so far at `state`, once the unit has turned there to face `next`.
    fn leaving(&self, state: State, node: Node, next: Point) -> Cost {
        let point = |state: State| self.view.layout.point(state);
        let turns = self.turn_cost > 0
            && node.via < VIA_NOTHING
            && self.view.map.geometry().plane(next).is_turn(point(node.parent), point(state), next);
        node.cost + if turns { self.turn_cost } else { 0 }
    }

    /// Whether a line is priced by its length alone, and barred only by whole tiles.
    fn is_even(&self) -> bool {
        let map = self.view.map;
        self.turn_cost == 0
            && self.view.is_plain()
            && map.geometry().is_plain()
            && map.positions().is_uniform()
            && !(map.has_step_costs() || map.links().has_fences())
    }

    /// Whether the line from `turn` to `to`, which lies (dx, dy) from it, is clear on even ground.
    ///
    /// It passes between the two positions just before `to`. If both were reached by lines from
    /// `turn`, no tile can fit between those, and the line need not be walked.
    #[inline]
    fn sees(&self, turn: State, to: State, (dx, dy): (i64, i64), sink: &impl Sink) -> bool {
        let (view, slant) = (self.view, Direction::towards(dx, dy));
        let along = match dx.abs().cmp(&dy.abs()) {
            Ordering::Greater => Direction::towards(dx, 0),
            Ordering::Less => Direction::towards(0, dy),
            Ordering::Equal => slant,
        };
        let is_seen = |last_step: Direction| {
            let before = view.layout.step(to, last_step.opposite());
            view.map.mask(before).allows(last_step)
                && sink.known(before).is_some_and(|it| it.parent == turn && it.via < VIA_NOTHING)
        };
        is_seen(along) && is_seen(slant)
            || view.walk(turn, view.layout.point(to), view.map.rules().is_four_way()).is_ok()
    }

    /// What `expand` does, with all that even ground makes needless left out.
    #[inline]
    fn expand_evenly(&self, state: State, node: Node, turn: Node, sink: &mut impl Sink) {
        let (view, lightest) = (self.view, self.view.map.positions().lightest());
        let (dx, dy) = view.layout.point(node.parent).delta(view.layout.point(state));
        for direction in Directions(view.map.mask(state).moves() & view.directions()) {
            let to = view.layout.step(state, direction);
            let known = sink.known(to);
            // Nothing beats the line from the last turn, if it has that already.
            if known.is_some_and(|it| it.closed || it.parent == node.parent && it.via < VIA_NOTHING)
            {
                continue;
            }
            let offset = (dx + i64::from(direction.delta().0), dy + i64::from(direction.delta().1));
            let length = ((offset.0 * offset.0 + offset.1 * offset.1) as f64).sqrt();
            let by_line = turn.cost + to_fixed(length * lightest.weight);
            let by_step = node.cost + lightest.costs[usize::from(direction.is_diagonal())];
            let takes_line = by_line <= by_step + ROUNDING
                && known.is_none_or(|known| by_line < known.cost)
                && self.sees(node.parent, to, offset, sink);
            let (cost, parent) = if takes_line { (by_line, node.parent) } else { (by_step, state) };
            sink.offer(to, Node::open(cost, parent, direction.number()));
        }
    }
}

impl Space for AnyAngle<'_> {
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        let (view, mask) = (self.view, self.view.mask(state));
        let last_turn = sink.known(node.parent).filter(|_| node.via < VIA_NOTHING);
        if let Some(turn) = last_turn.filter(|_| !mask.is_linked() && self.is_even()) {
            return self.expand_evenly(state, node, turn, sink);
        }
        let (four_way, lightest) =
            (view.map.rules().is_four_way(), view.map.positions().lightest().weight);
        let (before, here) = (view.layout.point(node.parent), view.layout.point(state));
        let (geometry, plane) = (view.map.geometry(), view.map.geometry().plane(here));
        let (dx, dy) = plane.offset(before, here);
        let follows_grid = dx == 0 || dy == 0 || dx.abs() == dy.abs();
        let straight_on = |direction: Direction| {
            follows_grid
                && Point::default().delta(direction.step_from(Point::default()))
                    == (dx.signum(), dy.signum())
        };
        for direction in Directions(mask.moves() & view.directions()) {
            let to = view.layout.neighbour(state, direction);
            let (target, known) = (view.layout.point(to), sink.known(to));
            if known.is_some_and(|known| known.closed) {
                continue;
            }
            let by_step = self.leaving(state, node, target)
                + view.cost(Move { from: state, to, via: direction.number() });
            let mut best = Node::open(by_step, state, direction.number());
            if last_turn.is_some()
                && straight_on(direction)
                && geometry.is_on_the_way(before, here, target)
            {
                // Walking the whole line again would cost a corridor the square of its length.
                best.parent = node.parent;
            } else if let Some(turn) = last_turn {
                let length = plane.distance(before, target);
                let before = self.leaving(node.parent, turn, target);
                let worth_it = |cost: Cost| {
                    cost <= by_step + ROUNDING && known.is_none_or(|known| cost < known.cost)
                };
                if worth_it(before + to_fixed(length * lightest))
                    && let Ok(price) = view.line_price(node.parent, target, four_way)
                    && let by_line = before + to_fixed(price)
                    && worth_it(by_line)
                {
                    best = Node::open(by_line, node.parent, direction.number());
                }
            }
            sink.offer(to, best);
        }
        if mask.is_linked() {
            take_links(view, state, node, sink);
        }
    }
}
