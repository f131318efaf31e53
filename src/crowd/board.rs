//! One turn's picture of the crowd: who is where, and which moves are spoken for.

use super::fields::LEAST_LINK;
use crate::{
    field::{Costs, passages},
    kernel::State,
    map::View,
    types::movement::Directions,
};

/// A movable unit's number within one turn.
pub(super) type Id = u32;
pub(super) const NOBODY: Id = Id::MAX;
/// Stands for any immovable unit.
pub(super) const PINNED: Id = Id::MAX - 1;

/// Who is on a tile, and who will be after the turn.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) holder: Id,
    pub(super) claimant: Id,
}

impl Spot {
    pub(super) const EMPTY: Self = Self { holder: NOBODY, claimant: NOBODY };
}

#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub(super) at: State,
    /// None until it has chosen.
    pub(super) to: Option<State>,
    /// The number of its goal's field. None if it has no goal that it can reach.
    pub(super) field: Option<u32>,
    /// Whether it has nothing to gain by pushing. See [`Board::find_settled`].
    pub(super) settled: bool,
}

pub(super) struct Board<'a> {
    pub(super) view: View<'a>,
    pub(super) fields: &'a [Costs],
    pub(super) spots: &'a mut [Spot],
    pub(super) movers: Vec<Mover>,
}

impl Board<'_> {
    #[inline]
    pub(super) fn mover(&self, id: Id) -> Mover {
        self.movers[id as usize]
    }

    #[inline]
    pub(super) fn spot(&self, state: State) -> Spot {
        self.spots[state as usize]
    }

    /// The movable unit on a tile.
    #[inline]
    pub(super) fn holder(&self, state: State) -> Option<Id> {
        Some(self.spot(state).holder).filter(|&id| id < PINNED)
    }

    /// The movable unit on a tile, if it has yet to choose.
    #[inline]
    pub(super) fn undecided(&self, state: State) -> Option<Id> {
        self.holder(state).filter(|&id| self.mover(id).to.is_none())
    }

    /// Whether two units are making for the same goal.
    #[inline]
    pub(super) fn are_mates(&self, a: Id, b: Id) -> bool {
        self.mover(a).field.is_some() && self.mover(a).field == self.mover(b).field
    }

    /// A unit's cost to go from a tile. With nowhere to go, every tile is as good.
    #[inline]
    pub(super) fn cost(&self, id: Id, state: State) -> f64 {
        self.mover(id).field.map_or(0.0, |field| self.fields[field as usize].at(state))
    }

    /// Calls `take` with the end and price of each move that the map allows from a tile.
    #[inline]
    pub(super) fn moves(&self, from: State, mut take: impl FnMut(State, f64)) {
        let (view, mask) = (&self.view, self.view.map.mask(from));
        let lengths = [1.0, view.map.rules().diagonal_length.exact];
        let steps = Directions(mask.moves() & view.directions());
        for direction in steps.clone() {
            let to = view.layout.step(from, direction);
            let weight = view.map.positions().class(to).weight;
            take(to, weight * lengths[usize::from(direction.is_diagonal())]);
        }
        if mask.is_linked() {
            passages(view, from, false, |to, price| take(to, price.max(LEAST_LINK)));
        }
    }

    /// Reads what these units are about to need. In a large crowd it is not in the cache, and
    /// loads that depend on nothing wait for memory together.
    pub(super) fn warm(&self, ids: impl Iterator<Item = Id>) {
        let (map, stride, mut sum) = (self.view.map, self.view.layout.padded_size().0, 0);
        for id in ids {
            let at = self.mover(id).at;
            for state in [at - stride, at, at + stride] {
                sum ^= self.cost(id, state).to_bits()
                    ^ u64::from(self.spot(state).holder ^ map.positions().class_number(state))
                    ^ u64::from(map.mask(state).moves());
            }
        }
        std::hint::black_box(sum);
    }

    /// Whether the move would neither end on a claimed tile, nor swap with or cross another.
    #[inline]
    pub(super) fn is_clear(&self, from: State, to: State) -> bool {
        let goes = |from: State, to: State| {
            self.holder(from).is_some_and(|id| self.mover(id).to == Some(to))
        };
        if self.spot(to).claimant != NOBODY || goes(to, from) {
            return false;
        }
        // Judged by the two ends, since a link too may join diagonal neighbours.
        let (upper, lower, stride) = (from.min(to), from.max(to), self.view.layout.padded_size().0);
        if (lower - upper).abs_diff(stride) != 1 {
            return true;
        }
        let (a, b) = (upper + stride, lower - stride);
        !goes(a, b) && !goes(b, a)
    }

    #[inline]
    pub(super) fn claim(&mut self, id: Id, to: State) {
        self.movers[id as usize].to = Some(to);
        self.spots[to as usize].claimant = id;
    }
}
