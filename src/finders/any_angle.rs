//! Theta*: a step may instead be a straight line from the turn before it.
//!
//! See Nash, Daniel, Koenig and Felner, "Theta*: Any-Angle Path Planning on Grids", 2007.

use super::steps::take_links;
use crate::{
    Point,
    kernel::{Node, Sink, Space, State},
    map::{VIA_NOTHING, View},
    path::is_turn,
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
            && is_turn(point(node.parent), point(state), next);
        node.cost + if turns { self.turn_cost } else { 0 }
    }
}

impl Space for AnyAngle<'_> {
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        let (view, mask) = (self.view, self.view.mask(state));
        let (four_way, lightest) =
            (view.map.rules().is_four_way(), view.map.positions().lightest().weight);
        let last_turn = sink.known(node.parent).filter(|_| node.via < VIA_NOTHING);
        let (dx, dy) = view.layout.point(node.parent).delta(view.layout.point(state));
        let follows_grid = dx == 0 || dy == 0 || dx.abs() == dy.abs();
        let straight_on = |direction: Direction| {
            follows_grid
                && Point::default().delta(direction.step_from(Point::default()))
                    == (dx.signum(), dy.signum())
        };
        for direction in Directions(mask.moves() & view.directions()) {
            let to = view.layout.step(state, direction);
            let (target, known) = (view.layout.point(to), sink.known(to));
            if known.is_some_and(|known| known.closed) {
                continue;
            }
            let by_step = self.leaving(state, node, target) + view.step_cost(to, direction);
            let mut best = Node::open(by_step, state, direction.number());
            if last_turn.is_some() && straight_on(direction) {
                // Walking the whole line again would cost a corridor the square of its length.
                best.parent = node.parent;
            } else if let Some(turn) = last_turn {
                let before = self.leaving(node.parent, turn, target);
                let length = view.layout.point(node.parent).distance(target);
                let worth_it = |cost: Cost| {
                    cost <= by_step + ROUNDING && known.is_none_or(|known| cost < known.cost)
                };
                if worth_it(before + to_fixed(length * lightest))
                    && let Ok((steps, weights)) = view.walk(node.parent, target, four_way)
                    && let by_line = before + to_fixed(length * weights / steps as f64)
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
