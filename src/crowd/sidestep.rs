//! Making way over several turns. A push is one move, and a large unit, or one before the middle
//! of a large unit, may need more to get clear.

use super::{
    board::{Board, Id, Mover, tiles},
    costs::FAR,
};
use crate::kernel::State;

/// The most positions that a unit tries in looking for a way aside.
const LOOKS: usize = 128;

impl Board<'_> {
    /// If no push could clear a unit's best move, has it wait while the one in its way steps aside.
    pub(super) fn waits_for_sidestep(&mut self, id: Id) -> bool {
        let Mover { at, next: Some(next), settled: false, stuck: false, size, .. } = self.mover(id)
        else {
            return false;
        };
        // In a crowd with one goal, one unit steps aside at a time, and only if that will let the
        // other move.
        let is_sure = |other: Id| !self.has_sidestep && self.under(id, next).all(|it| it == other);
        let is_stranger = |&other: &Id| {
            size.max(self.mover(other).size) > 1
                && !self.are_mates(id, other)
                && (self.has_rivals || is_sure(other))
        };
        let mut strangers = self.undecided(id, next).filter(is_stranger);
        let aside = strangers.find_map(|other| Some((other, self.way_aside(other, id, next)?)));
        drop(strangers);
        if let Some((other, to)) = aside {
            self.claim(id, at);
            self.claim(other, to);
            self.has_sidestep = true;
        }
        aside.is_some()
    }

    /// The first of the fewest moves, at least two, that take `id` clear of `pusher` at `next`.
    fn way_aside(&self, id: Id, pusher: Id, next: State) -> Option<State> {
        let (Mover { at, size, .. }, moves) = (self.mover(id), self.moves_of(id));
        let wanted: Vec<State> = tiles(self.layout, next, self.mover(pusher).size).collect();
        let is_aside = |at: State| !tiles(self.layout, at, size).any(|it| wanted.contains(&it));
        let may_enter = |to: State| !moves.is_pinned(to) && self.cost(id, to) != FAR;
        let mut can_be_pushed = false;
        self.moves(id, at, |step| {
            // Among rivals, pushing on whoever else is there is worth a try.
            let is_taken = self.under(id, step.to).any(|it| it == pusher || !self.has_rivals);
            can_be_pushed |= is_aside(step.to) && may_enter(step.to) && !is_taken;
        });
        // Each position reached, and the first move of the way to it.
        let mut reached: Vec<(State, Option<State>)> = vec![(at, None)];
        for place in (0..LOOKS).take_while(|_| !can_be_pushed) {
            let &(from, first) = reached.get(place)?;
            if is_aside(from) {
                return first;
            }
            self.moves(id, from, |step| {
                let is_free = self.under(id, step.to).next().is_none()
                    && (first.is_some() || self.is_clear(id, step.to));
                if is_free && may_enter(step.to) && reached.iter().all(|it| it.0 != step.to) {
                    reached.push((step.to, first.or(Some(step.to))));
                }
            });
        }
        None
    }
}
