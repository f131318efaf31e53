//! One step at a time, each counting as one: BFS, bidirectional BFS and DFS.

use crate::{
    kernel::{Node, Reversible, Sink, Space, State},
    map::View,
    types::movement::Directions,
};

pub(crate) struct Hops<'a>(pub(crate) &'a View<'a>);

impl Hops<'_> {
    #[inline]
    fn hop(&self, state: State, node: Node, inward: bool, sink: &mut impl Sink) {
        let (view, mask) = (self.0, self.0.mask(state));
        if !mask.has_only_plain_steps() {
            return self.hop_in_full(state, node, inward, sink);
        }
        let moves = if inward {
            view.moves_into(state, mask)
        } else {
            Directions(mask.moves() & view.directions())
        };
        for direction in moves {
            sink.offer(
                view.layout.step(state, direction),
                Node::open(node.cost + 1, state, direction.number()),
            );
        }
    }

    #[cold]
    fn hop_in_full(&self, state: State, node: Node, inward: bool, sink: &mut dyn Sink) {
        self.0.moves(state, inward, |step| {
            let next = if inward { step.from } else { step.to };
            sink.offer(next, Node::open(node.cost + 1, state, step.via));
        });
    }
}

impl Space for Hops<'_> {
    #[inline]
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        self.hop(state, node, false, sink);
    }
}

impl Reversible for Hops<'_> {
    #[inline]
    fn expand_back(&self, state: State, node: Node, sink: &mut impl Sink) {
        self.hop(state, node, true, sink);
    }
}
