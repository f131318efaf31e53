//! Choosing moves by priority inheritance with backtracking (Okumura, Machida, Défago and Tamura,
//! 2022). A unit claims its best tile, and whoever is there must choose next and move off; if that
//! one cannot, the first tries its second best.

use std::cmp::Reverse;

use super::{
    board::{Board, Id, PINNED},
    random::Random,
};
use crate::kernel::State;

#[derive(Clone, Copy)]
struct Choice {
    /// The least is the best.
    rank: (Gain, u64, u32),
    to: State,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gain {
    Nearer,
    Stay,
    Aside,
    /// No nearer, and on the way of the unit that is pushing.
    InTheWay,
}

/// A unit that is choosing. A chain of pushes can be as long as the crowd, so there is no recursion.
#[derive(Clone, Copy)]
struct Frame {
    id: Id,
    /// Where its untried choices begin. They run to the end of the list, the best last.
    first: usize,
}

pub(super) struct Pusher<'a> {
    random: &'a mut Random,
    frames: Vec<Frame>,
    choices: Vec<Choice>,
    waiting: Vec<Id>,
}

impl<'a> Pusher<'a> {
    pub(super) fn new(random: &'a mut Random) -> Self {
        Self { random, frames: Vec::new(), choices: Vec::new(), waiting: Vec::new() }
    }

    /// Decides a unit's move. Mates ahead of it go first, so that it follows and need not push.
    pub(super) fn decide(&mut self, board: &mut Board<'_>, id: Id) {
        self.waiting.push(id);
        while let Some(&id) = self.waiting.last() {
            let (mover, before) = (board.mover(id), self.waiting.len());
            if mover.to.is_none() {
                let here = board.cost(id, mover.at);
                board.moves(mover.at, |to, _| {
                    self.waiting.extend(board.undecided(to).filter(|&other| {
                        board.are_mates(id, other)
                            && board.mover(other).settled == mover.settled
                            && board.cost(id, to) < here
                    }));
                });
                if self.waiting.len() > before {
                    continue;
                }
                self.lead(board, id);
            }
            self.waiting.pop();
        }
    }

    /// Moves a unit that nobody is pushing, and all those that it pushes.
    fn lead(&mut self, board: &mut Board<'_>, id: Id) {
        let Some(leader) = Some(board.mover(id)).filter(|mover| mover.field.is_some()) else {
            return board.claim(id, board.mover(id).at);
        };
        let partner = self.open(board, id, None);
        let favourite = self.choices.last().map(|choice| choice.to);
        self.resolve(board, |board, other| {
            leader.settled || board.are_mates(id, other) && partner.is_none()
        });
        if let Some(partner) = partner.filter(|_| board.mover(id).to == favourite) {
            board.draw_after(partner, leader.at);
        }
    }

    /// Moves a unit any way at all, but back to `last` only if it must.
    pub(super) fn roam(&mut self, board: &mut Board<'_>, id: Id, last: State) {
        let Some(at) = Some(board.mover(id)).filter(|it| it.to.is_none()).map(|it| it.at) else {
            return;
        };
        self.open(board, id, None);
        self.choices
            .sort_unstable_by_key(|it| Reverse((it.to == at, it.to == last, it.rank.2, it.to)));
        self.resolve(board, |_, _| false);
    }

    /// Tries the choices of the unit just opened, which pushes anyone that it does not spare.
    #[inline]
    fn resolve(&mut self, board: &mut Board<'_>, spares: impl Fn(&Board<'_>, Id) -> bool) {
        while let Some(&Frame { id, first }) = self.frames.last() {
            let (from, leads) = (board.mover(id).at, self.frames.len() == 1);
            let choice = if self.choices.len() > first { self.choices.pop() } else { None };
            let Some(Choice { to, .. }) = choice else {
                // This takes the tile back from the pusher, whose next choice follows.
                board.claim(id, from);
                self.frames.pop();
                continue;
            };
            let other = board.undecided(to).filter(|&other| other != id);
            if !board.is_clear(from, to) || leads && other.is_some_and(|it| spares(board, it)) {
                continue;
            }
            board.claim(id, to);
            match other {
                Some(other) => _ = self.open(board, other, Some(id)),
                None => self.frames.clear(),
            }
        }
        self.choices.clear();
    }

    /// Lists a unit's choices. If it must back away to change places with another, gives that one.
    fn open(&mut self, board: &Board<'_>, id: Id, pusher: Option<Id>) -> Option<Id> {
        let (mover, first) = (board.mover(id), self.choices.len());
        let here = board.cost(id, mover.at);
        self.choices.push(Choice { rank: (Gain::Stay, 0, 0), to: mover.at });
        board.moves(mover.at, |to, price| {
            let there = board.cost(id, to);
            if board.spot(to).holder == PINNED || there.is_infinite() {
                return;
            }
            let gain = match pusher {
                _ if there < here => Gain::Nearer,
                Some(it) if board.cost(it, to) < board.cost(it, mover.at) => Gain::InTheWay,
                _ => Gain::Aside,
            };
            // Weights leave few exact ties, and without some chance a stand-off repeats for ever.
            // So what a move wastes is blurred by up to a factor of two, and rounding is dropped.
            let luck = self.random.next();
            let waste = (price + there - here) * f64::from(1024 + (luck & 1023));
            self.choices.push(Choice { rank: (gain, waste as u64, luck), to });
        });
        let choices = &mut self.choices[first..];
        choices.sort_unstable_by_key(|choice| Reverse((choice.rank, choice.to)));
        let best = choices[choices.len() - 1].to;
        let partner = if mover.settled { None } else { board.swap_partner(id, best) };
        if partner.is_some() {
            choices.reverse();
        }
        self.frames.push(Frame { id, first });
        partner
    }
}
