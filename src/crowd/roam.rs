//! Breaking a stand-off. Units that push each other to and fro can do so for ever, so one that is
//! turned back again and again forgets its goal and roams for a few turns, ahead of all others.
//! A crowd with one goal must come to rest, so there such a unit grows weary instead.

use serde::{Deserialize, Serialize};

use super::{
    board::{Board, Id, Mover},
    random::Random,
};
use crate::{Point, Rect};

/// The strain of being turned back once. A turn of progress or rest takes off one.
const SETBACK: u16 = 32;
/// The strain of being held up for a turn.
const DELAY: u16 = 8;
/// The strain at which a unit roams.
const PATIENCE: u16 = 4 * SETBACK;
/// The strain at which a unit neither backs away nor is pushed, in a crowd with one goal.
const WEARINESS: u16 = 12 * SETBACK;
/// The most turns that a unit roams, not counting corridors.
const LONGEST: u32 = 6;
/// Among more units than this nobody roams: it would turn back others, and the unrest would spread.
const THRONG: usize = 4;

/// What a unit remembers of its way to its present goal.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Unrest {
    strain: u16,
    /// How many more turns it roams.
    roams: u8,
    /// Where it stood a turn ago or, with one goal, where it was last set back to.
    last: Option<Point>,
}

impl Unrest {
    /// Whether nothing has lately held the unit up.
    pub(super) fn is_calm(&self) -> bool {
        self.strain == 0
    }

    pub(super) fn is_weary(&self) -> bool {
        self.strain >= WEARINESS
    }

    /// As [`note`](Self::note), in a crowd with one goal. Here the strain never eases.
    pub(super) fn note_setback(&mut self, board: &Board<'_>, id: Id) {
        let Mover { at, to: Some(to), search: Some(_), cost, .. } = board.mover(id) else { return };
        if to != at && board.cost(id, to) >= cost {
            let last = self.last.replace(board.layout.point(to));
            let backs_further = last == Some(board.layout.point(at)) && board.cost(id, to) > cost;
            self.strain = self.strain.saturating_add(if backs_further { 0 } else { SETBACK });
        }
    }

    /// If the unit roams this turn, the tile that it has come from.
    pub(super) fn roaming_from(&self) -> Option<Point> {
        self.last.filter(|_| self.roams > 0)
    }

    /// Takes in the move that a unit has chosen.
    pub(super) fn note(&mut self, board: &Board<'_>, id: Id, random: &mut Random) {
        let (mover, layout) = (board.mover(id), board.layout);
        let last = self.last.replace(layout.point(mover.at)).and_then(|it| layout.state(it));
        let here = mover.cost;
        let loses = mover.to.is_some_and(|to| Some(to) != mover.next && board.cost(id, to) > here);
        if self.roams > 0 {
            // A corridor that leads away is followed for free, to get round a ring of any length.
            let mut ways = 0;
            board.moves(id, mover.at, |_| ways += 1);
            self.roams -= u8::from(!loses || ways > 2);
            return;
        }
        // Backing out of a corridor is one setback, however far it is.
        let turns_back = loses && last.is_none_or(|last| board.cost(id, last) >= here);
        // Waiting for a slow unit is no stand-off.
        let is_held = !mover.settled
            && mover.to == Some(mover.at)
            && !board.units_around(id).any(|it| board.mover(it).busy);
        self.strain = match (turns_back, is_held) {
            (true, _) => self.strain.saturating_add(SETBACK),
            (_, true) => self.strain.saturating_add(DELAY),
            _ => self.strain.saturating_sub(u16::from(!loses)),
        };
        if self.strain >= PATIENCE {
            self.strain = 0;
            let mut around: Vec<Id> = board.units_around(id).collect();
            around.sort_unstable();
            around.dedup();
            if around.len() <= THRONG {
                self.roams = 1 + (random.next() % LONGEST) as u8;
            }
        }
    }
}

impl Board<'_> {
    /// The movable units within two tiles of this one, itself included, once for each tile.
    pub(super) fn units_around(&self, id: Id) -> impl Iterator<Item = Id> {
        let (layout, mover) = (self.layout, self.mover(id));
        let areas = layout.geometry().around(
            Rect::at(layout.point(mover.at)),
            2,
            1 + i32::from(mover.size),
        );
        areas.flat_map(|area| layout.rows(area).flatten()).filter_map(|tile| self.holder(tile))
    }
}
