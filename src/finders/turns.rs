//! One step at a time, with a charge for each change of direction.

use crate::{
    kernel::{Node, Sink, Space, State},
    map::{Move, VIA_LINK, VIA_NOTHING, View},
    types::{
        cost::Cost,
        movement::{Direction, Directions},
    },
};

/// The states of one position: one for each direction of arrival, and one for none.
pub(crate) const HEADINGS: State = 9;

/// The cheapest way to a position may face the wrong way for what follows, so a state is
/// `position * HEADINGS + heading`. A unit with a heading goes straight on, or pays for a turn and
/// is then free to face any way.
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
        let (view, mask) = (self.view, self.view.mask(position));
        if heading != VIA_NOTHING {
            sink.offer(
                Self::first_state(position),
                Node::open(node.cost + self.turn_cost, state, VIA_NOTHING),
            );
        }
        let mut moves = mask.moves() & view.directions();
        if heading != VIA_NOTHING && !mask.is_irregular() {
            moves &= Direction::from_number(heading).bit();
        }
        for direction in Directions(moves) {
            let (to, facing, cost) = if mask.is_irregular() {
                let (at, to) =
                    (view.layout.point(position), view.layout.neighbour(position, direction));
                let facing = view.map.geometry().plane(at).heading(at, direction).number();
                (to, facing, view.cost(Move { from: position, to, via: direction.number() }))
            } else {
                let to = view.layout.step(position, direction);
                (to, direction.number(), view.step_cost(to, direction))
            };
            let cost = node.cost + cost;
            if (heading == VIA_NOTHING || heading == facing)
                && sink.known(Self::first_state(to)).is_none_or(|free| cost < free.cost)
            {
                sink.offer(to * HEADINGS + State::from(facing), Node::open(cost, state, facing));
            }
        }
        if mask.is_linked() {
            view.passages(position, false, |to, cost| {
                sink.offer(Self::first_state(to), Node::open(node.cost + cost, state, VIA_LINK));
            });
        }
    }
}
