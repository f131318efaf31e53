//! One step at a time on hexagons, which need try only the three that lie ahead.

use super::Steps;
use crate::{
    kernel::{Levels, Node, Sink, Space, State},
    map::{NavMap, VIA_NOTHING, View},
    types::{cost::Cost, movement::Directions},
};

/// By the diagonals that a hexagon touches and the direction of arrival: the last position, and the
/// two that touch both. Whatever the weights, it reaches them more cheaply than this one can.
const BEHIND: [[u8; 16]; 16] = {
    const CLOCKWISE: [u8; 8] = [0, 4, 1, 5, 2, 6, 3, 7];
    let (mut behind, mut entry) = ([[0; 16]; 16], 0);
    while entry < 16 * 8 {
        let (diagonals, place) = (entry / 8, entry % 8);
        let mut bits = 1 << CLOCKWISE[place];
        let mut side = 1;
        while side < 8 {
            let next = CLOCKWISE[(place + side) % 8];
            let is_touched = next < 4 || diagonals >> (next - 4) & 1 == 1;
            bits |= 1 << if is_touched { next } else { CLOCKWISE[(place + 2 * side) % 8] };
            side += 6;
        }
        behind[diagonals][CLOCKWISE[place] as usize ^ 2] = bits;
        entry += 1;
    }
    behind
};

/// Hands any position that is not a plain hexagon on to [`Steps`], so it serves every map.
pub(crate) struct Hexagons<'a> {
    view: &'a View<'a>,
    others: Steps<'a>,
    /// Or-ed into a node's `via`. `VIA_NOTHING` selects the entries that prune nothing.
    via_floor: u8,
}

impl<'a> Hexagons<'a> {
    #[inline]
    pub(crate) fn new(view: &'a View<'a>, prunes: bool) -> Self {
        Self {
            view,
            others: Steps::new(view, prunes),
            via_floor: if prunes { 0 } else { VIA_NOTHING },
        }
    }

    /// What the costs of most paths on this map are multiples of, for [`Levels`].
    pub(crate) fn grain(map: &NavMap) -> Cost {
        if map.is_hexagonal() {
            Levels::grain(map.positions().classes().map(|it| it.costs[0]))
        } else {
            0
        }
    }
}

impl Space for Hexagons<'_> {
    #[inline(always)]
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        let (view, mask) = (self.view, self.view.mask(state));
        if mask.plain_hexagon() == 0 {
            return self.others.expand_with(mask, state, node, sink);
        }
        let behind = BEHIND[usize::from(mask.plain_hexagon())]
            [usize::from((node.via | self.via_floor) & 15)];
        for direction in Directions(mask.moves() & !behind) {
            let to = view.layout.step(state, direction);
            sink.offer(
                to,
                Node::open(node.cost + view.even_costs(to)[0], state, direction.number()),
            );
        }
    }
}
