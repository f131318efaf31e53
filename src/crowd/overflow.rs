//! Going round a queue. Where units wait for a shared goal and a part of it is free that they
//! cannot shuffle to, the last of them *overflow*: they follow a second search, from that part.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{
    Member,
    board::{Board, Id, Mover},
    costs::TOLL,
};
use crate::kernel::State;

impl Board<'_> {
    /// The positions where a unit has got as far as it can: on its goal or, if immovable units
    /// stand there, one move before it.
    fn places(&self, id: Id) -> Vec<State> {
        let (moves, mut places) = (self.moves_of(id), self.ends(id).to_vec());
        if places.first().is_some_and(|&it| moves.is_pinned(it)) {
            for end in std::mem::take(&mut places) {
                moves.view.moves(end, true, |step| places.push(step.from));
            }
            places.retain(|&it| !moves.is_pinned(it));
            places.sort_unstable();
            places.dedup();
        }
        places
    }

    /// Those of its [places](Self::places) that no unit with the same goal has taken.
    fn free_places(&self, id: Id) -> Vec<State> {
        let mut places = self.places(id);
        places.retain(|&it| !self.under(id, it).any(|other| self.are_mates(id, other)));
        places
    }

    fn is_placed(&self, id: Id) -> bool {
        let (Mover { cost, next, .. }, moves) = (self.mover(id), self.moves_of(id));
        cost == 0 || next.is_some_and(|it| moves.is_pinned(it) && self.cost(id, it) == 0)
    }

    /// Turns the units that overflow to their second searches, whose numbers come with them.
    pub(super) fn lead_overflow(&mut self, units: &[(Id, u32)], members: &mut [&mut Member]) {
        let (mut has_room, mut leaving) = (FxHashMap::default(), Vec::new());
        for &(id, search) in units {
            let goes_on = !self.is_placed(id)
                && !self.mover(id).stuck
                && *has_room.entry(search).or_insert_with(|| {
                    let places = self.free_places(id);
                    let has_room = !places.is_empty();
                    self.set_ends(id, search, places);
                    has_room
                });
            members[id as usize].progress.overflows = goes_on;
            self.movers[id as usize].overflows = goes_on;
            leaving.extend(goes_on.then_some((id, search)));
        }
        for (id, search) in leaving {
            let cost = self.cost_in(Some(search), id, self.mover(id).at);
            if cost < TOLL {
                let mover = &mut self.movers[id as usize];
                (mover.search, mover.cost, mover.goal) = (Some(search), cost, !mover.goal);
                self.movers[id as usize].next = self.best_step(id, self.mover(id).at, cost);
                self.has_rivals = true;
            }
        }
    }

    /// After the moves are chosen, picks the units that overflow from the next turn. Says whether
    /// there are any.
    pub(super) fn choose_overflow(&self, goal_counts: &[u32], members: &mut [&mut Member]) -> bool {
        // For each search: the units that wait, how many overflow, and whether the pack is shuffling.
        let mut packs: FxHashMap<u32, (Vec<Id>, usize, bool)> = FxHashMap::default();
        for id in 0..self.movers.len() as Id {
            let Mover { own_search: Some(search), goal, settled, stuck, overflows, .. } =
                self.mover(id)
            else {
                continue;
            };
            if overflows {
                packs.entry(search).or_default().1 += 1;
            } else if settled && goal_counts[goal as usize] > 1 {
                let pack = packs.entry(search).or_default();
                pack.2 |= !self.is_resting(id);
                if !stuck && !self.is_placed(id) {
                    pack.0.push(id);
                }
            }
        }
        let mut has_chosen = false;
        for (mut waiting, overflowing, is_shuffling) in packs.into_values() {
            let Some(&first) = waiting.first().filter(|_| !is_shuffling) else { continue };
            let room = self.free_places(first).len();
            waiting.sort_unstable_by_key(|&id| (Reverse(self.mover(id).cost), id));
            for &id in waiting.iter().take(room.saturating_sub(overflowing)) {
                members[id as usize].progress.overflows = true;
                has_chosen = true;
            }
        }
        has_chosen
    }
}
