//! Rounding off a pack of large units. They cannot shuffle into each other's places, so a unit
//! shoves all those ahead of it one tile, if that brings them nearer to the goal on the whole.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{
    board::{Board, Id},
    costs::FAR,
    gather::is_less,
};
use crate::{kernel::State, map::VIA_LINK, types::cost::Cost};

/// How many shoves in one direction may be tried on one unit in a turn. This keeps a turn linear.
const TRIES: u8 = 6;

impl Board<'_> {
    /// Each shove lowers the sum of the units' costs, so the pack comes to rest.
    pub(super) fn shove_packs(&mut self) {
        let is_large = |&id: &Id| self.mover(id).size > 1 && self.is_resting(id);
        let mut shovers: Vec<Reverse<(u64, Id)>> = (0..self.movers.len() as Id)
            .filter(is_large)
            .map(|id| Reverse((self.mover(id).cost, id)))
            .collect();
        shovers.sort_unstable();
        let mut tries = vec![[0; 8]; if shovers.is_empty() { 0 } else { self.movers.len() }];
        for Reverse((here, id)) in shovers {
            let mut ways = Vec::new();
            self.moves(id, self.mover(id).at, |step| {
                ways.extend(
                    (step.via != VIA_LINK && self.cost(id, step.to) < here).then_some(step.via),
                );
            });
            for via in ways {
                if let Some(moves) = self.shove(id, via, &mut tries) {
                    self.move_all_or_none(&moves);
                }
            }
        }
    }

    /// The moves of a unit and of all that it would shove in a direction, if they gain by it.
    fn shove(&self, first: Id, via: u8, tries: &mut [[u8; 8]]) -> Option<Vec<(Id, State)>> {
        let (mut moves, mut waiting) = (Vec::new(), vec![first]);
        let mut taken = FxHashSet::from_iter([first]);
        let (mut before, mut after): (Cost, Cost) = (0, 0);
        while let Some(id) = waiting.pop() {
            let (count, mut to) = (&mut tries[id as usize][usize::from(via)], None);
            if *count == TRIES || !self.is_resting(id) || !self.are_mates(first, id) {
                return None;
            }
            *count += 1;
            self.moves(id, self.mover(id).at, |step| {
                to = to.or((step.via == via).then_some(step.to));
            });
            let to =
                to.filter(|&to| !self.moves_of(id).is_pinned(to) && self.cost(id, to) != FAR)?;
            before = before.saturating_add(self.mover(id).cost);
            after = after.saturating_add(self.cost(id, to));
            waiting.extend(self.under(id, to).filter(|&other| taken.insert(other)));
            moves.push((id, to));
        }
        is_less(after, before).then_some(moves)
    }

    fn move_all_or_none(&mut self, moves: &[(Id, State)]) {
        let ids = moves.iter().map(|it| it.0);
        ids.clone().for_each(|id| self.release(id));
        if !self.claim_all(moves) {
            ids.clone().for_each(|id| self.release(id));
            ids.for_each(|id| self.claim(id, self.mover(id).at));
        }
    }
}
