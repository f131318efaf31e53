//! Choosing moves by priority inheritance with backtracking (Okumura, Machida, Défago and Tamura,
//! 2022). A unit claims its best tile, and whoever is there must choose next and move off; if that
//! one cannot, the first tries its second best. A large unit may have to move several others, and
//! if the last of them cannot, those that did are put back.

use std::cmp::Reverse;

use super::{
    board::{Board, Id, Mover},
    costs::FAR,
    random::Random,
};
use crate::{kernel::State, types::cost::UNIT};

#[derive(Clone, Copy)]
struct Choice {
    /// The least is the best.
    rank: (Gain, u64, u32),
    to: State,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gain {
    OnDetour,
    Nearer,
    Stay,
    Aside,
    /// No nearer, and on the way of the unit that is pushing.
    InTheWay,
    /// Onto another unit, in step with the large one that is pushing them all. A rank that goes
    /// like this leaves room for the rank beside it.
    InStep,
    /// Onto another unit, any other way, before a large one.
    OutOfStep,
}

/// A unit that is choosing. A chain of pushes can be as long as the crowd, so there is no recursion.
#[derive(Clone, Copy)]
struct Frame {
    id: Id,
    /// Where its untried choices begin. They run to the end of the list, the best last.
    first: usize,
    /// How many units had made way when it began to choose.
    moved: usize,
}

#[derive(Default)]
pub(super) struct Pusher {
    pub(super) random: Random,
    frames: Vec<Frame>,
    choices: Vec<Choice>,
    waiting: Vec<Id>,
    /// The units that have made way in the present chain of pushes.
    moved: Vec<Id>,
}

impl Pusher {
    pub(super) fn new(random: Random) -> Self {
        Self { random, ..Self::default() }
    }

    /// Decides a unit's move. Mates ahead of it go first, so that it follows and need not push.
    pub(super) fn decide(&mut self, board: &mut Board<'_>, id: Id) {
        if board.mover(id).to.is_some() || board.goes_freely(id) {
            return;
        }
        self.waiting.push(id);
        while let Some(&id) = self.waiting.last() {
            let (mover, before) = (board.mover(id), self.waiting.len());
            if mover.to.is_none() {
                board.moves(id, mover.at, |step| {
                    self.waiting.extend(board.undecided(id, step.to).filter(|&other| {
                        let Mover { settled, cost, .. } = board.mover(other);
                        board.are_mates(id, other) && settled == mover.settled && cost < mover.cost
                    }));
                });
                if self.waiting.len() > before {
                    continue;
                }
                if !(board.goes_freely(id) || board.waits_for_sidestep(id)) {
                    self.lead(board, id);
                }
            }
            self.waiting.pop();
        }
    }

    /// Moves a unit that nobody is pushing, and all those that it pushes.
    fn lead(&mut self, board: &mut Board<'_>, id: Id) {
        let leader = board.mover(id);
        let partner = self.open(board, id, None);
        let favourite = self.choices.last().map(|choice| choice.to);
        self.resolve(board, |board, other| {
            leader.settled || leader.stuck || board.are_mates(id, other) && partner.is_none()
        });
        self.moved.clear();
        if let Some(partner) = partner.filter(|_| board.mover(id).to == favourite) {
            board.draw_after(partner, leader.at);
        }
    }

    /// Has a unit make this move, pushing whoever is there, or else stay.
    pub(super) fn force(&mut self, board: &mut Board<'_>, id: Id, to: State) {
        self.frames.push(Frame { id, first: self.choices.len(), moved: 0 });
        self.choices.push(Choice { rank: (Gain::Nearer, 0, 0), to });
        self.resolve(board, |_, _| false);
        self.moved.clear();
    }

    /// Pushes everyone off the tiles that these units have claimed. If that cannot be done, it
    /// takes back the claims and the pushes.
    pub(super) fn clear_way(&mut self, board: &mut Board<'_>, moves: &[(Id, State)]) -> bool {
        let is_clear = moves.iter().all(|&(id, to)| {
            while board.has_claim(id, to) {
                let Some(other) = board.undecided(id, to).next() else { return true };
                self.open(board, other, Some(id));
                self.resolve(board, |_, _| false);
            }
            false
        });
        let all = self.moved.drain(..).chain(moves.iter().map(|it| it.0));
        all.filter(|_| !is_clear).for_each(|id| board.release(id));
        is_clear
    }

    /// Tries the choices of the unit just opened, which pushes anyone that it does not spare.
    #[inline]
    fn resolve(&mut self, board: &mut Board<'_>, spares: impl Fn(&Board<'_>, Id) -> bool) {
        while let Some(&Frame { id, first, moved }) = self.frames.last() {
            if let Some(to) = board.mover(id).to {
                if board.has_claim(id, to) {
                    if let Some(other) = board.undecided(id, to).next() {
                        self.open(board, other, Some(id));
                    } else {
                        self.frames.pop();
                        self.choices.truncate(first);
                        self.moved.push(id);
                    }
                    continue;
                }
                self.moved.drain(moved..).chain([id]).for_each(|it| board.release(it));
            }
            let choice = if self.choices.len() > first { self.choices.pop() } else { None };
            let Some(Choice { to, .. }) = choice else {
                // This takes the tile back from the pusher, whose next choice follows.
                board.claim(id, board.mover(id).at);
                self.frames.pop();
                continue;
            };
            let is_sparing = self.frames.len() == 1 || board.spares_all_mates();
            let is_spared = |other: Id| is_sparing && spares(board, other);
            if board.is_clear(id, to) && !board.undecided(id, to).any(is_spared) {
                board.claim(id, to);
            }
        }
    }

    /// Lists a unit's choices. If it must back away to change places with another, gives that one.
    fn open(&mut self, board: &Board<'_>, id: Id, pusher: Option<Id>) -> Option<Id> {
        let (mover, first) = (board.mover(id), self.choices.len());
        let (here, map) = (mover.cost, board.moves_of(id));
        let leader =
            self.frames.first().map(|frame| board.mover(frame.id)).filter(|it| it.size > 1);
        let shove = leader.and_then(|leader| Some(leader.to?.wrapping_sub(leader.at)));
        let leads_away = mover.detours && mover.next.is_some_and(|it| board.cost(id, it) >= here);
        self.choices.push(Choice { rank: (Gain::Stay, 0, 0), to: mover.at });
        board.moves(id, mover.at, |step| {
            let to = step.to;
            let there = if map.is_pinned(to) { FAR } else { board.cost(id, to) };
            if there == FAR || there >= here && board.is_needless_dead_end(id, to) {
                return;
            }
            let gain = match pusher {
                _ if shove.is_some() && board.under(id, to).next().is_some() => {
                    if shove == Some(to.wrapping_sub(mover.at)) {
                        Gain::InStep
                    } else {
                        Gain::OutOfStep
                    }
                }
                _ if mover.detours && mover.next == Some(to) => Gain::OnDetour,
                _ if there < here && !leads_away => Gain::Nearer,
                Some(it) if board.gains(it, mover.at, to) => Gain::InTheWay,
                _ => Gain::Aside,
            };
            // Weights leave few exact ties, and without some chance a stand-off repeats for ever.
            // So what a move wastes is blurred by up to a factor of two, and rounding is dropped.
            let luck = self.random.next();
            let waste = (map.price(step) + there).saturating_sub(here);
            let waste = waste.saturating_mul(u64::from(1024 + (luck & 1023))) / UNIT;
            // Each unit that the move would bother counts as a step wasted. Counting its neighbours
            // gave a quarter more arrivals with 300 units in the bench's shop.
            let bothered = board.hindrance(id, to) + u32::from(board.holder(to).is_some());
            let waste = waste + u64::from(bothered) * 1024;
            self.choices.push(Choice { rank: (gain, waste, luck), to });
        });
        let choices = &mut self.choices[first..];
        choices.sort_unstable_by_key(|choice| Reverse((choice.rank, choice.to)));
        let best = choices[choices.len() - 1].to;
        let partner =
            if mover.settled || mover.stuck { None } else { board.swap_partner(id, best) };
        if partner.is_some() {
            choices.reverse();
        }
        self.frames.push(Frame { id, first, moved: self.moved.len() });
        partner
    }
}

impl Board<'_> {
    /// How many of a unit's neighbours would find it in their way after a move (Okumura and Nagai,
    /// "Lightweight and Effective Preference Construction in PIBT", 2025).
    fn hindrance(&self, id: Id, to: State) -> u32 {
        let (at, mut count) = (self.mover(id).at, 0);
        self.moves(id, at, |step| {
            let other = self.holder(step.to).filter(|&it| step.to != to && !self.are_mates(id, it));
            count += u32::from(other.is_some_and(|it| it != id && self.gains(it, at, to)));
        });
        count
    }

    /// Whether a move leads into a dead end from a street that has room to pass without it. Such a
    /// move is never tried: even as a last resort, it halved the arrivals in the bench's full shop.
    fn is_needless_dead_end(&self, id: Id, to: State) -> bool {
        let (at, moves, mut others) = (self.mover(id).at, self.moves_of(id), 0);
        if moves.count(at) > 3 && moves.depth(to) > 0 {
            self.moves(id, at, |step| others += u32::from(moves.count(step.to) > 2));
        }
        others >= 3
    }

    /// Whether those that a unit pushes must spare its mates too. With large units and one goal,
    /// mates could otherwise shove each other off it for ever, through an idle unit.
    fn spares_all_mates(&self) -> bool {
        !self.has_rivals && self.has_large_units
    }

    /// Moves a unit along its best way, or keeps it on its goal, if that concerns nobody else.
    /// Most moves are of this kind, and need no look at the other choices.
    #[inline]
    fn goes_freely(&mut self, id: Id) -> bool {
        let Mover { at, next, calm, .. } = self.mover(id);
        let is_free = next.is_none_or(|to| {
            (calm || self.units_around(id).all(|other| other == id))
                && self.undecided(id, to).next().is_none()
                && self.is_clear(id, to)
                && !(self.has_rivals && self.swap_partner(id, to).is_some())
        });
        if is_free {
            self.claim(id, next.unwrap_or(at));
        }
        is_free
    }
}
