//! The moves that a joint search has found, and making them.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::{
    Point, Unit,
    crowd::{
        Member,
        board::{Board, Id, Mover, tiles},
        costs::FAR,
        push::Pusher,
    },
    kernel::State,
};

/// For each turn to come, the units that move, from where and to where. It is in points, so it
/// outlasts a change of the map's bounds, and each move is checked again when it is made.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Plan(VecDeque<Vec<(Unit, Point, Point)>>);

impl Plan {
    /// Puts each step in the first turn in which its tiles are free, so that units that do not
    /// meet move at once.
    pub(super) fn new(board: &Board<'_>, units: &[Unit], steps: &[Vec<(Id, State)>]) -> Self {
        let (layout, mut turns) = (board.layout, VecDeque::<Vec<_>>::new());
        // For each unit its position and its next free turn, and for each tile its next free turn.
        let mut places: FxHashMap<Id, (State, usize)> = FxHashMap::default();
        let mut free_from: FxHashMap<State, usize> = FxHashMap::default();
        let mut diagonals: FxHashSet<(State, State, usize)> = FxHashSet::default();
        for step in steps {
            let (mut turn, mut parts) = (0, Vec::new());
            for &(id, to) in step {
                let Mover { at, size, .. } = board.mover(id);
                let (from, ready) = *places.entry(id).or_insert((at, 0));
                turn = turn.max(ready);
                parts.extend(tiles(layout, from, size).zip(tiles(layout, to, size)));
            }
            turn =
                parts.iter().filter_map(|it| free_from.get(&it.1).copied()).fold(turn, usize::max);
            let sides = || parts.iter().filter_map(|it| board.crossed(it.0, it.1));
            while sides().any(|(a, b)| diagonals.contains(&(a.min(b), a.max(b), turn))) {
                turn += 1;
            }
            // A small unit may be followed in the same turn.
            let is_large = parts.len() > step.len();
            for (from, to) in parts {
                free_from.insert(from, turn + usize::from(is_large));
                diagonals.insert((from.min(to), from.max(to), turn));
            }
            turns.resize(turns.len().max(turn + 1), Vec::new());
            for &(id, to) in step {
                let from = places.insert(id, (to, turn + 1)).map_or(to, |it| it.0);
                turns[turn].push((units[id as usize], layout.point(from), layout.point(to)));
            }
        }
        Self(turns)
    }

    /// The tiles that it has yet to use.
    pub(super) fn tiles(&self, board: &Board<'_>, units: &[Unit]) -> impl Iterator<Item = State> {
        let positions = self.0.iter().flatten().filter_map(|&(unit, from, to)| {
            let id = units.binary_search(&unit).ok()? as Id;
            let map = board.moves_of(id).view.map;
            Some([map.standing(from)?, map.standing(to)?].map(|at| (at, board.mover(id).size)))
        });
        positions.flatten().flat_map(|(at, size)| tiles(board.layout, at, size))
    }

    fn ids(&self, units: &[Unit]) -> Vec<Option<Id>> {
        let mut all: Vec<Unit> = self.0.iter().flatten().map(|it| it.0).collect();
        all.sort_unstable();
        all.dedup();
        all.iter().map(|it| units.binary_search(it).ok().map(|id| id as Id)).collect()
    }

    /// Makes this turn's moves, or waits for busy units. Says whether the plan goes on.
    pub(super) fn follow(
        &mut self,
        board: &mut Board<'_>,
        units: &[Unit],
        members: &mut [&mut Member],
        pusher: &mut Pusher,
    ) -> bool {
        let ids = self.ids(units);
        let is_kept =
            |id: &Option<Id>| id.is_some_and(|it| members[it as usize].progress.is_planned);
        let moves = self.next_moves(board, units).filter(|_| ids.iter().all(is_kept));
        let goes_on = moves.is_some_and(|moves| {
            let is_taken = |id: Id| board.mover(id).busy || board.mover(id).to.is_some();
            let must_wait = moves.iter().any(|&(id, to)| {
                is_taken(id) || board.under(id, to).any(|it| board.mover(it).busy)
            });
            for &id in ids.iter().flatten() {
                let moves_now = !must_wait && moves.iter().any(|it| it.0 == id);
                if !moves_now && board.mover(id).to.is_none() {
                    board.claim(id, board.mover(id).at);
                }
            }
            if must_wait {
                return true;
            }
            if !board.claim_all(&moves) {
                for it in &moves {
                    board.release(it.0);
                }
                return false;
            }
            pusher.clear_way(board, &moves) && self.0.pop_front().is_some()
        });
        ids.iter().flatten().for_each(|&id| members[id as usize].progress.is_planned = false);
        for id in self.ids(units).into_iter().flatten().filter(|_| goes_on) {
            members[id as usize].progress.is_planned = true;
        }
        goes_on && !self.0.is_empty()
    }

    /// None unless the map and the units still allow them.
    fn next_moves(&self, board: &Board<'_>, units: &[Unit]) -> Option<Vec<(Id, State)>> {
        let moves = self.0.front()?.iter().map(|&(unit, from, to)| {
            let id = units.binary_search(&unit).ok()? as Id;
            let (at, to) = (board.mover(id).at, board.layout.state(to)?);
            let is_legal = board.layout.point(at) == from && board.moves_of(id).allows(at, to);
            (is_legal && board.own_cost(id, to) != FAR).then_some((id, to))
        });
        moves.collect()
    }
}
