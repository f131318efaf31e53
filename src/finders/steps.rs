//! One step at a time, each at its cost: A* and Dijkstra.

use crate::{
    kernel::{Node, Sink, Space, State},
    map::{VIA_LINK, VIA_NOTHING, View, tables::Canonical},
    types::movement::{Direction, Directions},
};

/// By the direction of arrival: the last position, and those a straight step from it. Whatever the
/// weights, it reaches them more cheaply than this one can.
const BEHIND: [u8; 16] = {
    let (mut behind, mut via) = ([0; 16], 0);
    while via < 8 {
        let back = Direction::from_number(via).opposite();
        let [left, right] = if back.is_diagonal() {
            back.parts()
        } else {
            [back.with(back.sides()[0]), back.with(back.sides()[1])]
        };
        behind[via as usize] = back.bit() | left.bit() | right.bit();
        via += 1;
    }
    behind
};

pub(crate) struct Steps<'a> {
    view: &'a View<'a>,
    canonical: &'static Canonical,
    /// Or-ed into a node's `via`. `VIA_NOTHING` selects the rows that prune nothing.
    via_floor: u8,
    /// The same for rough positions, where a fence may bar the way that makes a move needless.
    rough_via_floor: u8,
    /// The moves that a canonical path takes first. The queue gives back the latest of equal
    /// successors, so they are offered last, or the search would flood the ways to its goal. They
    /// are the high bits already, except under four-way movement, where they are moved up there.
    moved_up: u8,
    /// Turns the number of such a bit into that of its direction.
    moved_down: u8,
    inward: bool,
}

impl<'a> Steps<'a> {
    /// `prunes` skips moves that an equally cheap path makes needless. It keeps every cheapest
    /// cost, but would make the paths of an overestimating heuristic worse.
    #[inline]
    pub(crate) fn new(view: &'a View<'a>, prunes: bool) -> Self {
        let rules = view.map.rules();
        let prunes = prunes && rules.diagonal_length.is_shortcut();
        Self {
            view,
            canonical: Canonical::under(rules.diagonal),
            via_floor: if prunes { 0 } else { VIA_NOTHING },
            rough_via_floor: if prunes && !view.map.links().has_fences() { 0 } else { VIA_NOTHING },
            moved_up: rules.diagonal.sweeps().0 & Directions::STRAIGHT.0,
            moved_down: if rules.is_four_way() { 3 } else { 7 },
            inward: false,
        }
    }

    /// Searches against the moves, so that costs are those of getting to where it began.
    pub(crate) fn inward(self, inward: bool) -> Self {
        Self { inward, ..self }
    }

    #[inline(always)]
    fn in_order(&self, moves: u8) -> impl Iterator<Item = Direction> {
        let bits = Directions(moves & !self.moved_up | (moves & self.moved_up) << 4);
        bits.map(|bit| Direction::from_number(bit.number() & self.moved_down))
    }
}

impl Space for Steps<'_> {
    #[inline(always)]
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        let (view, mask) = (self.view, self.view.mask(state));
        if !mask.is_rough() {
            let costs = view.even_costs(state);
            for direction in self.in_order(self.canonical.after(node.via | self.via_floor, mask).0)
            {
                let cost = node.cost + costs[usize::from(direction.is_diagonal())];
                sink.offer(
                    view.layout.step(state, direction),
                    Node::open(cost, state, direction.number()),
                );
            }
            return;
        } else if self.inward || !mask.has_only_plain_steps() {
            if mask.is_even_seam() {
                let moves = self.in_order(self.canonical.after(node.via | self.via_floor, mask).0);
                return cross_seam(view, moves, state, node, sink);
            }
            return take_every_move(view, self.inward, state, node, sink);
        }
        let behind = BEHIND[usize::from((node.via | self.rough_via_floor) & 15)];
        // Which offers will be kept is past predicting, so they are first sifted with no branch.
        let mut promising = 0;
        for direction in Directions(mask.moves() & view.directions() & !behind) {
            let to = view.layout.step(state, direction);
            let may_keep = sink.may_keep(to, node.cost + view.step_cost(to, direction));
            promising |= u8::from(may_keep) << direction.number();
        }
        for direction in self.in_order(promising) {
            let to = view.layout.step(state, direction);
            sink.offer(
                to,
                Node::open(node.cost + view.step_cost(to, direction), state, direction.number()),
            );
        }
    }
}

#[inline(never)]
fn cross_seam(
    view: &View<'_>,
    moves: impl Iterator<Item = Direction>,
    state: State,
    node: Node,
    sink: &mut dyn Sink,
) {
    let costs = view.even_costs(state);
    for direction in moves {
        let cost = node.cost + costs[usize::from(direction.is_diagonal())];
        sink.offer(
            view.layout.neighbour(state, direction),
            Node::open(cost, state, direction.number()),
        );
    }
}

/// Every move at its full price, for a position where nothing can be pruned.
#[inline(never)]
pub(super) fn take_every_move(
    view: &View<'_>,
    inward: bool,
    state: State,
    node: Node,
    sink: &mut dyn Sink,
) {
    view.moves(state, inward, |step| {
        // Against the moves, pruning still goes by the direction in which the search spreads.
        let (next, via) = match step.via {
            via if !inward => (step.to, via),
            VIA_LINK => (step.from, VIA_LINK),
            via => (step.from, Direction::from_number(via).opposite().number()),
        };
        sink.offer(next, Node::open(node.cost + view.cost(step), state, via));
    });
}

#[cold]
pub(super) fn take_links(view: &View<'_>, state: State, node: Node, sink: &mut impl Sink) {
    view.passages(state, false, |to, cost| {
        sink.offer(to, Node::open(node.cost + cost, state, VIA_LINK));
    });
}
