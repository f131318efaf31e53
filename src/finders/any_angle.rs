//! Theta*: a step may instead be a straight line from the turn before it.
//!
//! See Nash, Daniel, Koenig and Felner, "Theta*: Any-Angle Path Planning on Grids", 2007.

use super::{sightlines::Sightlines, steps::take_links};
use crate::{
    Point,
    kernel::{Node, Sink, Space, State},
    map::{Class, Move, VIA_LINK, VIA_NOTHING, View, tables::Jumps},
    types::{
        cost::{Cost, to_fixed},
        movement::{Direction, Directions},
    },
};

/// A line and the steps along it round differently. The line must win that tie, or the next leg
/// could not start from the last real turn.
const ROUNDING: Cost = 16;

pub(crate) struct AnyAngle<'a> {
    view: &'a View<'a>,
    jumps: &'a Jumps,
    turn_cost: Cost,
    lightest: Class,
    /// Whether a line is priced by its length alone, and barred only by whole tiles.
    is_even: bool,
    sightlines: Sightlines<'a>,
}

impl<'a> AnyAngle<'a> {
    pub(crate) fn new(view: &'a View<'a>, jumps: &'a Jumps, turn_cost: Cost) -> Self {
        let map = view.map;
        let is_even = turn_cost == 0
            && view.is_plain()
            && map.geometry().is_plain()
            && map.positions().is_uniform()
            && !(map.has_step_costs() || map.links().has_fences());
        let lightest = *map.positions().lightest();
        Self { view, jumps, turn_cost, lightest, is_even, sightlines: Sightlines::new(map, jumps) }
    }

    /// The cost so far at `state`, once the unit has turned there to face `next`.
    fn leaving(&self, state: State, node: Node, next: Point) -> Cost {
        let point = |state: State| self.view.layout.point(state);
        let turns = self.turn_cost > 0
            && match node.via {
                VIA_LINK => false,
                VIA_NOTHING => self.view.turns_at_first(point(state), next),
                _ => self.view.map.geometry().plane(next).is_turn(
                    point(node.parent),
                    point(state),
                    next,
                ),
            };
        node.cost + if turns { self.turn_cost } else { 0 }
    }

    /// What [`expand`](Space::expand) does, with all that even ground makes needless left out.
    #[inline(always)]
    fn expand_evenly(&self, state: State, node: Node, turn: Node, sink: &mut impl Sink) {
        let view = self.view;
        // Nothing beats the line from the last turn, if a neighbour has that already.
        let has_line = |it: Node| it.parent == node.parent && it.via < VIA_NOTHING;
        let mut settled = 0;
        for number in 0..8 {
            let known = sink.known(view.layout.step(state, Direction::from_number(number)));
            settled |= u8::from(known.is_some_and(|it| it.closed | has_line(it))) << number;
        }
        let (dx, dy) = view.layout.point(node.parent).delta(view.layout.point(state));
        for direction in Directions(view.map.mask(state).moves() & view.directions() & !settled) {
            let to = view.layout.step(state, direction);
            let offset = (dx + i64::from(direction.delta().0), dy + i64::from(direction.delta().1));
            let length = ((offset.0 * offset.0 + offset.1 * offset.1) as f64).sqrt();
            let by_line = turn.cost + to_fixed(length * self.lightest.weight);
            let by_step = node.cost + self.lightest.costs[usize::from(direction.is_diagonal())];
            let takes_line = by_line <= by_step + ROUNDING
                && sink.may_keep(to, by_line)
                && self.sightlines.is_clear(node.parent, to, offset, sink);
            let (cost, parent) = if takes_line { (by_line, node.parent) } else { (by_step, state) };
            sink.offer(to, Node::open(cost, parent, direction.number()));
        }
    }

    #[inline(never)]
    fn expand_in_full(
        &self,
        state: State,
        node: Node,
        last_turn: Option<Node>,
        sink: &mut impl Sink,
    ) {
        let (view, mask) = (self.view, self.view.mask(state));
        let (four_way, lightest) = (view.map.rules().is_four_way(), self.lightest.weight);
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
                    && let Ok(price) =
                        view.line_price(node.parent, target, four_way, Some(self.jumps))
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

impl Space for AnyAngle<'_> {
    #[inline(always)]
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        match sink.known(node.parent).filter(|_| node.via < VIA_NOTHING) {
            Some(turn) if self.is_even && !self.view.map.mask(state).is_linked() => {
                self.expand_evenly(state, node, turn, sink);
            }
            last_turn => self.expand_in_full(state, node, last_turn, sink),
        }
    }
}
