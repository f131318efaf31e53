//! One step at a time, each counting as one: BFS, bidirectional BFS and DFS.

use crate::{
    kernel::{Node, Reversible, Sink, Space, State},
    map::{VIA_LINK, View},
    types::movement::Directions,
};

pub(crate) struct Hops<'a>(pub(crate) &'a View<'a>);

impl Hops<'_> {
    #[inline]
    fn hop(&self, state: State, node: Node, inward: bool, sink: &mut impl Sink) {
        let (view, mask) = (self.0, self.0.mask(state));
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
        if mask.is_linked() {
            view.passages(state, inward, |end, _| {
                sink.offer(end, Node::open(node.cost + 1, state, VIA_LINK));
            });
        }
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
