//! One step at a time, with a charge for each change of direction.

use crate::{
    cost::Cost,
    kernel::{Node, Sink, Space, State},
    movement::Directions,
    navmap::{VIA_LINK, VIA_NOTHING, View},
};

/// The states of one position: one for each direction of arrival, and one for none.
pub(crate) const HEADINGS: State = 9;

/// The cheapest way to a position may face the wrong way for what follows, so a state is
/// `position * HEADINGS + heading`.
pub(crate) struct Turns<'a> {
    pub(crate) view: &'a View<'a>,
    pub(crate) turn_cost: Cost,
}

impl Turns<'_> {
    /// The state of a unit at `position` that faces no particular way.
    pub(crate) fn first_state(position: State) -> State {
        position * HEADINGS + State::from(VIA_NOTHING)
    }
}

impl Space for Turns<'_> {
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        let (position, heading) = (state / HEADINGS, (state % HEADINGS) as u8);
        let (view, cell) = (self.view, self.view.cell(position));
        for direction in Directions(cell.moves() & view.directions()) {
            let (to, via) = (view.layout.step(position, direction), direction.number());
            let turn = if heading == via || heading == VIA_NOTHING { 0 } else { self.turn_cost };
            let cost = node.cost + view.step_cost(to, direction) + turn;
            sink.offer(to * HEADINGS + State::from(via), Node::open(cost, state, via));
        }
        if cell.is_linked() {
            view.passages(position, false, |to, cost| {
                let arrival = Node::open(node.cost + cost, state, VIA_LINK);
                sink.offer(Self::first_state(to), arrival);
            });
        }
    }
}
