//! Asking the searches from the goals about a unit on the board.

use std::cell::Ref;

use super::board::{Board, Id};
use crate::{kernel::State, types::cost::Cost};

impl Board<'_> {
    /// A unit's cost to go from a position. With nowhere to go, every position is as good.
    #[inline]
    pub(super) fn cost(&self, id: Id, state: State) -> Cost {
        self.cost_in(self.mover(id).search, id, state)
    }

    /// As [`cost`](Self::cost), to any part of its goal, even if it overflows.
    #[inline]
    pub(super) fn own_cost(&self, id: Id, state: State) -> Cost {
        self.cost_in(self.mover(id).own_search, id, state)
    }

    #[inline]
    pub(super) fn cost_in(&self, search: Option<u32>, id: Id, state: State) -> Cost {
        let (searches, queue) = &mut *self.searches.borrow_mut();
        search.map_or(0, |it| searches[it as usize].cost(self.moves_of(id), queue, state))
    }

    /// The positions that satisfy a unit's goal.
    pub(super) fn ends(&self, id: Id) -> Ref<'_, [State]> {
        let search = self.mover(id).own_search;
        Ref::map(self.searches.borrow(), |all| {
            search.map_or(&[][..], |it| all.0[it as usize].ends())
        })
    }

    /// Makes a search for units of the same kind as `id` lead to these positions.
    pub(super) fn set_ends(&self, id: Id, search: u32, ends: Vec<State>) {
        let search = &mut self.searches.borrow_mut().0[search as usize];
        if search.ends() != ends {
            search.restart(self.moves_of(id), ends);
        }
    }

    /// Where the first move of a unit's best way leads, from a position where its cost is `here`.
    /// Of equally cheap ways it takes the one that turns once on open moves.
    #[inline]
    pub(super) fn best_step(&self, id: Id, from: State, here: Cost) -> Option<State> {
        let ((searches, queue), moves) = (&mut *self.searches.borrow_mut(), self.moves_of(id));
        let search = &mut searches[self.mover(id).search.filter(|_| here > 0)? as usize];
        let mut best: Option<(u8, State)> = None;
        self.moves(id, from, |step| {
            let precedence = moves.view.heading(step);
            if best.is_none_or(|best| precedence < best.0)
                && search.is_best(moves, queue, here, (step.to, moves.price(step)))
            {
                best = Some((precedence, step.to));
            }
        });
        best.map(|best| best.1)
    }
}
