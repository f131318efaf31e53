//! One turn's picture of the crowd: who is where, and which moves are spoken for.

use std::cell::RefCell;

use super::guide::{FAR, Ground, Ready, Ring, Search};
use crate::{
    kernel::State,
    map::{Layout, Move},
    types::cost::Cost,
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

#[derive(Clone, Copy, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each holds whatever the others do")]
pub(super) struct Mover {
    pub(super) at: State,
    /// None until it has chosen.
    pub(super) to: Option<State>,
    /// The number of its search. None if it has no goal that it can reach.
    pub(super) search: Option<u32>,
    /// The number of its goal, which units of several sizes may share.
    pub(super) goal: u32,
    /// Its cost to go, and where the first move of its best way leads.
    pub(super) cost: Cost,
    pub(super) next: Option<State>,
    pub(super) size: u8,
    /// The number of the ground for its size.
    pub(super) ground: u8,
    /// Whether it has nothing to gain by pushing. See [`Board::find_settled`].
    pub(super) settled: bool,
    /// Whether it is still paying for its last move, and so stays where it is.
    pub(super) busy: bool,
    /// Whether it takes its best way whenever that is free, and leaves nothing to chance.
    pub(super) calm: bool,
    /// Whether it has been set back so often that it gives no more ground.
    pub(super) weary: bool,
}

pub(super) struct Board<'a> {
    pub(super) layout: &'a Layout,
    grounds: Vec<Ground<'a>>,
    /// Asking for a cost may search further, which changes no answer.
    searches: RefCell<(&'a mut [Option<Search>], &'a mut Ring)>,
    pub(super) spots: &'a mut [Spot],
    pub(super) movers: Vec<Mover>,
    /// Whether there are several goals. With one, nobody pushes back.
    pub(super) has_rivals: bool,
    /// Whether an idle unit is stepping aside in this turn, or may still be paying for that.
    pub(super) has_sidestep: bool,
}

/// The tiles under a unit of some size at a position, in reading order.
#[inline(always)]
pub(super) fn tiles(layout: &Layout, position: State, size: u8) -> impl Iterator<Item = State> {
    (0..i32::from(size).pow(2))
        .map(move |it| if it == 0 { position } else { tile(layout, position, size, it) })
}

#[inline(never)]
fn tile(layout: &Layout, position: State, size: u8, number: i32) -> State {
    let (at, size) = (layout.point(position), i32::from(size));
    layout.state_inside(layout.geometry().plane(at).fold(at.shifted(number % size, number / size)))
}

impl<'a> Board<'a> {
    /// Puts the units on `spots`, and works out the best way of each.
    pub(super) fn new(
        guide: Ready<'a>,
        spots: &'a mut [Spot],
        movers: Vec<Mover>,
        has_rivals: bool,
    ) -> Self {
        let Ready { grounds, searches, ring } = guide;
        let (layout, searches) = (grounds[0].view.layout, RefCell::new((searches, ring)));
        let has_sidestep = movers.iter().any(|it| it.busy && it.search.is_none());
        let mut board = Self { layout, grounds, searches, spots, movers, has_rivals, has_sidestep };
        for id in 0..board.movers.len() as Id {
            if id % 32 == 0 {
                board.warm((id..board.movers.len() as Id).take(32));
            }
            let mut mover = board.mover(id);
            for tile in tiles(layout, mover.at, mover.size) {
                board.spots[tile as usize].holder = id;
            }
            mover.cost = board.cost(id, mover.at);
            if mover.cost == FAR {
                (mover.search, mover.cost) = (None, 0);
            }
            mover.next = board.best_step(id, mover.at, mover.cost);
            board.movers[id as usize] = mover;
            if mover.busy {
                board.claim(id, mover.at);
            }
        }
        board
    }

    /// Reads what these units are about to need. In a large crowd it is not in the cache, and
    /// loads that depend on nothing wait for memory together.
    fn warm(&self, ids: impl Iterator<Item = Id>) {
        let (stride, searches, mut sum) = (self.layout.padded_size().0, self.searches.borrow(), 0);
        for id in ids {
            let (Mover { at, search, .. }, ground) = (self.mover(id), self.ground(id));
            let search = search.and_then(|it| searches.0[it as usize].as_ref());
            let class = ground.view.map.positions().class_number(at);
            sum ^= u64::from(
                self.spot(at).holder ^ class ^ u32::from(ground.view.map.mask(at).moves()),
            );
            for state in [at - stride, at + stride] {
                sum ^= search.map_or(0, |it| it.known(ground, state));
            }
        }
        std::hint::black_box(sum);
    }

    /// As [`warm`](Self::warm), for the tiles that these units would like to move to.
    pub(super) fn warm_next(&self, ids: impl Iterator<Item = Id>) {
        let movers = ids.map(|id| self.mover(id));
        std::hint::black_box(movers.fold(0, |sum, Mover { at, next, .. }| {
            sum ^ self.spot(at).holder ^ self.spot(next.unwrap_or(at)).holder
        }));
    }

    #[inline]
    pub(super) fn mover(&self, id: Id) -> Mover {
        self.movers[id as usize]
    }

    #[inline]
    pub(super) fn ground(&self, id: Id) -> &Ground<'a> {
        &self.grounds[usize::from(self.mover(id).ground)]
    }

    pub(super) fn has_large_units(&self) -> bool {
        self.grounds.len() > 1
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

    /// The other movable units that a unit at a position would overlap, once for each tile.
    #[inline]
    pub(super) fn under(&self, id: Id, position: State) -> impl Iterator<Item = Id> {
        let holders =
            tiles(self.layout, position, self.mover(id).size).filter_map(|it| self.holder(it));
        holders.filter(move |&other| other != id)
    }

    /// Those of [them](Self::under) that have yet to choose.
    #[inline]
    pub(super) fn undecided(&self, id: Id, position: State) -> impl Iterator<Item = Id> {
        self.under(id, position).filter(|&other| self.mover(other).to.is_none())
    }

    /// Whether two units are making for the same goal.
    #[inline]
    pub(super) fn are_mates(&self, a: Id, b: Id) -> bool {
        let (a, b) = (self.mover(a), self.mover(b));
        a.search.is_some() && b.search.is_some() && a.goal == b.goal
    }

    /// A unit's cost to go from a position. With nowhere to go, every position is as good.
    #[inline]
    pub(super) fn cost(&self, id: Id, state: State) -> Cost {
        let (searches, ring) = &mut *self.searches.borrow_mut();
        self.mover(id).search.map_or(0, |number| {
            searches[number as usize]
                .as_mut()
                .map_or(FAR, |it| it.cost(self.ground(id), ring, state))
        })
    }

    /// Where the first move of a unit's best way leads, from a position where its cost is `here`.
    /// Of equally cheap ways it takes the one that turns once on open ground.
    #[inline]
    pub(super) fn best_step(&self, id: Id, from: State, here: Cost) -> Option<State> {
        let ((searches, ring), ground) = (&mut *self.searches.borrow_mut(), self.ground(id));
        let search = searches[self.mover(id).search.filter(|_| here > 0)? as usize].as_mut()?;
        let mut best: Option<(u8, State)> = None;
        self.moves(id, from, |step| {
            let precedence = ground.view.heading(step);
            if best.is_none_or(|best| precedence < best.0)
                && search.is_best(ground, ring, here, (step.to, ground.price(step)))
            {
                best = Some((precedence, step.to));
            }
        });
        best.map(|best| best.1)
    }

    /// Calls `take` with each move that the map allows a unit from a position.
    #[inline]
    pub(super) fn moves(&self, id: Id, from: State, take: impl FnMut(Move)) {
        self.ground(id).view.moves(from, false, take);
    }

    /// Whether no tile of a unit would end on a claimed one, or swap with or cross another's.
    #[inline]
    pub(super) fn is_clear(&self, id: Id, to: State) -> bool {
        let Mover { at, size, .. } = self.mover(id);
        let goes = |from: State, to: State| {
            self.holder(from)
                .filter(|&other| other != id)
                .is_some_and(|other| self.takes(other, from, to))
        };
        tiles(self.layout, at, size).zip(tiles(self.layout, to, size)).all(|(from, to)| {
            self.spot(to).claimant == NOBODY
                && !goes(to, from)
                && self.crossed(from, to).is_none_or(|(a, b)| !goes(a, b) && !goes(b, a))
        })
    }

    /// Whether a unit's move takes the part of it that is on one tile to another.
    fn takes(&self, id: Id, from: State, to: State) -> bool {
        let Mover { at, to: Some(end), size, .. } = self.mover(id) else { return false };
        tiles(self.layout, at, size).zip(tiles(self.layout, end, size)).any(|it| it == (from, to))
    }

    /// The two tiles that a diagonal move passes between. It is judged by its two ends, since a
    /// link too may join diagonal neighbours. Steps between hexagons cannot cross.
    #[inline]
    fn crossed(&self, from: State, to: State) -> Option<(State, State)> {
        let (layout, geometry) = (self.layout, self.layout.geometry());
        if geometry.is_plain() {
            let (upper, lower, stride) = (from.min(to), from.max(to), layout.padded_size().0);
            return ((lower - upper).abs_diff(stride) == 1)
                .then(|| (upper + stride, lower - stride));
        }
        let (from, to) = (layout.point(from), layout.point(to));
        let [a, b] = geometry.plane(from).corner_sides(from, to)?;
        layout.state(a).zip(layout.state(b))
    }

    /// Takes the tiles for a unit, even from one that has claimed them.
    #[inline]
    pub(super) fn claim(&mut self, id: Id, to: State) {
        self.movers[id as usize].to = Some(to);
        for tile in tiles(self.layout, to, self.mover(id).size) {
            self.spots[tile as usize].claimant = id;
        }
    }

    /// Whether every tile of a position is still a unit's.
    #[inline]
    pub(super) fn has_claim(&self, id: Id, to: State) -> bool {
        tiles(self.layout, to, self.mover(id).size).all(|tile| self.spot(tile).claimant == id)
    }

    /// Takes back a unit's choice.
    pub(super) fn release(&mut self, id: Id) {
        let Some(to) = self.movers[id as usize].to.take() else { return };
        for tile in tiles(self.layout, to, self.mover(id).size) {
            if self.spot(tile).claimant == id {
                self.spots[tile as usize].claimant = NOBODY;
            }
        }
    }
}
