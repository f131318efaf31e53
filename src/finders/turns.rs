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
    fn free_state(position: State) -> State {
        position * HEADINGS + State::from(VIA_NOTHING)
    }

    /// The state of a unit that starts at `position`.
    pub(crate) fn first_state(view: &View<'_>, position: State) -> State {
        position * HEADINGS + State::from(view.facing().map_or(VIA_NOTHING, Direction::number))
    }

    /// For an irregular position, where a heading is not always the step's own direction.
    #[inline(never)]
    fn step_in_full(&self, state: State, node: Node, moves: u8, sink: &mut dyn Sink) {
        let (view, from, heading) = (self.view, state / HEADINGS, (state % HEADINGS) as u8);
        for direction in Directions(moves) {
            let facing =
                view.map.geometry().whole.heading(view.layout.point(from), direction).number();
            if [facing, VIA_NOTHING].contains(&heading) {
                let step = Move {
                    from,
                    to: view.layout.neighbour(from, direction),
                    via: direction.number(),
                };
                arrive(step.to, Node::open(node.cost + view.cost(step), state, facing), sink);
            }
        }
    }
}

/// Offers a step whose `via` is its heading, unless the unit can be there as cheaply facing any way.
#[inline(always)]
fn arrive(to: State, node: Node, sink: &mut (impl Sink + ?Sized)) {
    if sink.known(Turns::free_state(to)).is_none_or(|free| node.cost < free.cost) {
        sink.offer(to * HEADINGS + State::from(node.via), node);
    }
}

impl Space for Turns<'_> {
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        let (position, heading) = (state / HEADINGS, (state % HEADINGS) as u8);
        let (view, mask) = (self.view, self.view.mask(position));
        if heading != VIA_NOTHING {
            sink.offer(
                Self::free_state(position),
                Node::open(node.cost + self.turn_cost, state, VIA_NOTHING),
            );
        }
        let mut moves = mask.moves() & view.directions();
        if mask.is_irregular() {
            self.step_in_full(state, node, std::mem::take(&mut moves), sink);
        } else if heading != VIA_NOTHING {
            moves &= Direction::from_number(heading).bit();
        }
        for direction in Directions(moves) {
            let to = view.layout.step(position, direction);
            arrive(
                to,
                Node::open(node.cost + view.step_cost(to, direction), state, direction.number()),
                sink,
            );
        }
        if mask.is_linked() {
            view.passages(position, false, |to, cost| {
                sink.offer(Self::free_state(to), Node::open(node.cost + cost, state, VIA_LINK));
            });
        }
    }
}
