//! One turn's picture of the crowd: who is where, and which moves are spoken for.

use std::cell::{Cell, RefCell};

use super::{
    costs::{CostToGo, FAR, Moves, Ready},
    route::Route,
};
use crate::{
    Error,
    kernel::State,
    map::{Layout, Move},
    search::backward::BackwardQueue,
    types::cost::Cost,
};

/// The most memory that all of a crowd's searches from goals may take together.
const MAX_BYTES: u64 = 1 << 32;

/// A movable unit's number within one turn.
pub(super) type Id = u32;
pub(super) const NOBODY: Id = Id::MAX;
/// Stands for any immovable unit, and for whatever else closes a tile.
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
    /// The same, but while it overflows this is still the search from its whole goal.
    pub(super) own_search: Option<u32>,
    /// The number of its goal, which units of several sizes may share.
    pub(super) goal: u32,
    /// Its cost to go, and where it would like to move: along its best way, or its detour.
    pub(super) cost: Cost,
    pub(super) next: Option<State>,
    pub(super) size: u8,
    /// The number of its kind.
    pub(super) kind: u16,
    /// Whether it has nothing to gain by pushing. See [`Board::find_settled`].
    pub(super) settled: bool,
    /// Whether it is still paying for its last move, and so stays where it is.
    pub(super) busy: bool,
    /// Whether it takes its best way whenever that is free, and leaves nothing to chance.
    pub(super) calm: bool,
    /// Whether it has got nowhere for so long that it pushes nobody.
    pub(super) stuck: bool,
    /// Whether it follows its route, which may not be its best way.
    pub(super) detours: bool,
    /// Whether it is going round those that share its goal. See [`Board::lead_overflow`].
    pub(super) overflows: bool,
}

pub(super) struct Board<'a> {
    pub(super) layout: &'a Layout,
    pub(super) kinds: Vec<Moves<'a>>,
    /// Asking for a cost may search further, which changes no answer.
    pub(super) searches: RefCell<(&'a mut [CostToGo], &'a mut BackwardQueue)>,
    /// By unit. It is empty if none has a route.
    pub(super) routes: Vec<Route>,
    /// How many more tiles units may look along corridors in this turn.
    pub(super) looks: Cell<usize>,
    pub(super) has_large_units: bool,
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
        Ready { kinds, searches, queue }: Ready<'a>,
        spots: &'a mut [Spot],
        movers: Vec<Mover>,
        has_rivals: bool,
    ) -> Result<Self, Error> {
        let mut board = Self {
            layout: kinds[0].view.layout,
            kinds,
            routes: Vec::new(),
            looks: Cell::new(0),
            has_large_units: movers.iter().any(|it| it.size > 1),
            searches: RefCell::new((searches, queue)),
            spots,
            movers,
            has_rivals,
            has_sidestep: false,
        };
        let (mut bytes, mut counted) = (0, 0);
        for id in 0..board.movers.len() as Id {
            if id % 32 == 0 {
                board.warm((id..board.movers.len() as Id).take(32));
            }
            // Searches are numbered in the order of their first units.
            let first_use = board.mover(id).search.filter(|&it| it >= counted);
            board.find_best_way(id);
            board.put(id);
            if let Some(search) = first_use {
                (bytes, counted) =
                    (bytes + board.searches.get_mut().0[search as usize].bytes(), search + 1);
            }
            if bytes > MAX_BYTES {
                board.pick_up();
                return Err(Error::TooLarge(
                    "the searches from the crowd's goals need more than 4 GiB; let units share goals"
                        .to_owned(),
                ));
            }
        }
        board.has_sidestep = board.movers.iter().any(|it| it.busy && it.search.is_none());
        board.allow_looks();
        Ok(board)
    }

    #[inline]
    pub(super) fn find_best_way(&mut self, id: Id) {
        let mut mover = self.mover(id);
        mover.cost = self.cost(id, mover.at);
        if mover.cost == FAR {
            (mover.search, mover.own_search, mover.cost) = (None, None, 0);
        }
        mover.next = self.best_step(id, mover.at, mover.cost);
        self.movers[id as usize] = mover;
    }

    /// Puts the units on their tiles.
    pub(super) fn put_down(&mut self) {
        (0..self.movers.len() as Id).for_each(|id| self.put(id));
        self.allow_looks();
    }

    #[inline]
    fn put(&mut self, id: Id) {
        let Mover { at, size, busy, .. } = self.mover(id);
        for tile in tiles(self.layout, at, size) {
            self.spots[tile as usize].holder = id;
        }
        if busy {
            self.claim(id, at);
        }
    }

    /// Takes the units off their tiles, and takes back their choices.
    pub(super) fn pick_up(&mut self) {
        for Mover { at, to, size, .. } in &mut self.movers {
            let ends = to.take().into_iter().chain([*at]);
            for tile in ends.flat_map(|end| tiles(self.layout, end, *size)) {
                self.spots[tile as usize] = Spot::EMPTY;
            }
        }
    }

    /// Reads what these units are about to need. In a large crowd it is not in the cache, and
    /// loads that depend on nothing wait for memory together.
    fn warm(&self, ids: impl Iterator<Item = Id>) {
        let (stride, searches, mut sum) = (self.layout.padded_size().0, self.searches.borrow(), 0);
        for id in ids {
            let (Mover { at, search, .. }, moves) = (self.mover(id), self.moves_of(id));
            let search = search.map(|it| &searches.0[it as usize]);
            let class = moves.view.map.positions().class_number(at);
            sum ^= u64::from(
                self.spot(at).holder ^ class ^ u32::from(moves.view.map.mask(at).moves()),
            );
            for state in [at - stride, at + stride] {
                sum ^= search.map_or(0, |it| it.known(moves, state));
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
    pub(super) fn moves_of(&self, id: Id) -> &Moves<'a> {
        &self.kinds[usize::from(self.mover(id).kind)]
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

    /// Calls `take` with each move that the map allows a unit from a position.
    #[inline]
    pub(super) fn moves(&self, id: Id, from: State, take: impl FnMut(Move)) {
        self.moves_of(id).view.moves(from, false, take);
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
    pub(super) fn crossed(&self, from: State, to: State) -> Option<(State, State)> {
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

    /// Claims these moves for units that have yet to choose, up to the first that is not clear.
    pub(super) fn claim_all(&mut self, moves: &[(Id, State)]) -> bool {
        moves.iter().all(|&(id, to)| {
            let is_clear = self.mover(id).to.is_none() && self.is_clear(id, to);
            if is_clear {
                self.claim(id, to);
            }
            is_clear
        })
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
