//! Theta*: a step may instead be a straight line from the turn before it.
//!
//! See Nash, Daniel, Koenig and Felner, "Theta*: Any-Angle Path Planning on Grids", 2007.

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
}

impl Space for AnyAngle<'_> {
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        let (view, mask) = (self.view, self.view.mask(state));
        let (four_way, lightest) =
            (view.map.rules().is_four_way(), view.map.positions().lightest().weight);
        let last_turn = sink.known(node.parent).filter(|_| node.via < VIA_NOTHING);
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
