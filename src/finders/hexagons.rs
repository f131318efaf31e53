//! One step at a time on hexagons, which need try only the three that lie ahead.

use super::steps::take_every_move;
use crate::{
    kernel::{Node, Sink, Space, State},
    map::{MoveMask, VIA_NOTHING, View},
    types::movement::Direction,
};

/// By the diagonals that a hexagon touches and the direction of arrival, the three directions that
/// lie ahead. Whatever the weights, the last position reaches the others more cheaply.
const AHEAD: [[[u8; 3]; 8]; 16] = {
    const CLOCKWISE: [u8; 8] = [0, 4, 1, 5, 2, 6, 3, 7];
    let (mut ahead, mut entry) = ([[[0; 3]; 8]; 16], 0);
    while entry < 16 * 8 {
        let (diagonals, back) = (entry / 8, entry % 8);
        // Going round from the way back, they are the second to the fourth that it touches.
        let (mut place, mut touched) = (1, 0);
        while touched < 4 {
            let number = CLOCKWISE[(back + place) % 8];
            if number < 4 || diagonals >> (number - 4) & 1 == 1 {
                if touched > 0 {
                    ahead[diagonals][CLOCKWISE[back] as usize ^ 2][touched - 1] = number;
                }
                touched += 1;
            }
            place += 1;
        }
        entry += 1;
    }
    ahead
};

pub(crate) struct Hexagons<'a>(pub(crate) &'a View<'a>);

impl Hexagons<'_> {
    /// The directions to try after arriving `via` a step, if the hexagon is plain.
    #[inline(always)]
    fn ahead(mask: MoveMask, via: u8) -> Option<[Direction; 3]> {
        (mask.plain_hexagon() != 0 && via < VIA_NOTHING).then(|| {
            AHEAD[usize::from(mask.plain_hexagon())][usize::from(via)].map(Direction::from_number)
        })
    }
}

impl Space for Hexagons<'_> {
    #[inline(always)]
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        let (view, mask) = (self.0, self.0.mask(state));
        let Some(ahead) = Self::ahead(mask, node.via) else {
            return take_every_move(view, false, state, node, sink);
        };
        // Which offers will be taken is past predicting. Judging all three first, with no branch,
        // lets the processor wait for their memory together and guess wrong only once.
        let (mut offers, mut better) = ([(0, 0, 0); 4], 0_u32);
        for (place, direction) in ahead.into_iter().enumerate() {
            let to = view.layout.step(state, direction);
            let cost = node.cost + view.even_costs(to)[0];
            offers[place] = (to, cost, direction.number());
            better |= u32::from(mask.allows(direction) & sink.may_keep(to, cost)) << place;
        }
        while better != 0 {
            let (to, cost, via) = offers[better.trailing_zeros() as usize % 4];
            sink.offer(to, Node::open(cost, state, via));
            better &= better - 1;
        }
    }
}
