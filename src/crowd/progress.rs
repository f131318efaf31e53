//! Telling when a unit is getting nowhere.
//!
//! A unit gains strain when it is held up or turned back. With too much it is *stuck*: it pushes
//! nobody, and waits for the joint search. It loses strain only when it or a neighbour gets nearer
//! to its goal than ever. That can happen only so many times, so every crowd comes to rest.

use serde::{Deserialize, Serialize};

use super::board::{Board, Id, Mover};
use crate::{Rect, types::cost::Cost};

/// The strain of being turned back once, and of being held up for a turn.
const SETBACK: u16 = 2;
const DELAY: u16 = 1;
/// Strain counts this many times over where nobody near is getting any further, so that a stand-off
/// is noticed in sixteen turns.
const STANDSTILL: u16 = 24;
/// The strain at which a unit is stuck. It is high, so that few units are stuck in a queue that is
/// moving. Four times as much changed the arrivals in the bench's shop by 2%.
const PATIENCE: u16 = 384;
/// Until this many searches have failed for it, a stuck unit pushes again when a neighbour gets
/// further. That cut the longest errand of 500 units in the bench's shop from 2,800 turns to 1,600.
const HOPELESS: u8 = 3;

/// What a unit remembers of its way to its present goal.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[allow(clippy::struct_excessive_bools, reason = "each holds whatever the others do")]
pub(super) struct Progress {
    /// How far its cost to go is above the least that it has had. Kept as a difference, it stays
    /// true when the map changes.
    lost: Cost,
    strain: u16,
    /// Whether its last move led away from the goal.
    is_backing: bool,
    /// How many joint searches have failed for it, each over twice the area of the one before.
    pub(super) failures: u8,
    /// Whether the last of those has failed.
    pub(super) is_jammed: bool,
    /// Whether it has moves to make in a joint plan.
    pub(super) is_planned: bool,
    /// Whether it is going round the others that share its goal, to a free part of it.
    pub(super) overflows: bool,
}

impl Progress {
    /// Whether nothing has lately held the unit up.
    pub(super) fn is_calm(&self) -> bool {
        self.strain == 0
    }

    pub(super) fn is_stuck(&self) -> bool {
        self.strain >= PATIENCE
    }

    /// The least cost to go that the unit has had, given its cost now.
    pub(super) fn record(&self, cost: Cost) -> Cost {
        cost.saturating_sub(self.lost)
    }

    /// Takes in a unit's move. Gives the strain that it is due, or none if it is nearer than ever.
    #[inline]
    fn note(&mut self, board: &Board<'_>, id: Id) -> Option<u16> {
        let Mover { at, to, next, settled, busy, calm, detours, overflows, own_search, .. } =
            board.mover(id);
        let Some(to) = to.filter(|&to| to != at && own_search.is_some()) else {
            return Some(DELAY * u16::from(!settled && !busy && board.is_held(id)));
        };
        // A unit with no strain has lost nothing, so its best move needs no look at the costs.
        if calm && Some(to) == next && !overflows && !detours {
            return None;
        }
        let (here, there) = (board.own_cost(id, at), board.own_cost(id, to));
        if here.saturating_sub(there) > self.lost {
            *self =
                Self { is_planned: self.is_planned, overflows: self.overflows, ..Self::default() };
            return None;
        }
        self.lost = self.lost.saturating_add(there).saturating_sub(here);
        // Backing out of a corridor is one setback, however far it is.
        let backs_further = std::mem::replace(&mut self.is_backing, there > here) && there > here;
        Some(SETBACK * u16::from(there >= here && !backs_further))
    }
}

impl Board<'_> {
    /// Takes in the moves of a turn, and says whether any unit is nearer to being stuck.
    pub(super) fn note_progress(&self, members: &mut [&mut super::Member]) -> bool {
        let strains: Vec<Option<u16>> =
            (0..).zip(members.iter_mut()).map(|(id, it)| it.progress.note(self, id)).collect();
        let mut is_straining = false;
        for ((id, member), &strain) in (0..).zip(members).zip(&strains) {
            let progress = &mut member.progress;
            let Some(strain) = strain.filter(|&it| it > 0) else { continue };
            if progress.is_stuck() && (progress.is_jammed || progress.is_planned) {
                continue;
            }
            let is_flowing = self.units_around(id).any(|it| strains[it as usize].is_none());
            if progress.is_stuck() {
                // In traffic that is moving, a unit that does not push would wait for ever.
                if is_flowing && progress.failures < HOPELESS {
                    (progress.strain, progress.failures) = (PATIENCE / 2, 0);
                    is_straining = true;
                }
                continue;
            }
            progress.strain += if is_flowing { strain } else { strain * STANDSTILL };
            is_straining = true;
        }
        is_straining
    }

    /// Waiting for a slow unit is no stand-off.
    fn is_held(&self, id: Id) -> bool {
        let mut ahead = self.mover(id).next.into_iter().flat_map(|next| self.under(id, next));
        !ahead.any(|other| self.mover(other).busy)
    }

    /// The movable units within two tiles of this one, itself included, once for each tile.
    pub(super) fn units_around(&self, id: Id) -> impl Iterator<Item = Id> {
        let (layout, mover) = (self.layout, self.mover(id));
        let tile = Rect::at(layout.point(mover.at));
        let areas = layout.geometry().around(tile, 2, 1 + i32::from(mover.size));
        areas.flat_map(|area| layout.rows(area).flatten()).filter_map(|tile| self.holder(tile))
    }
}
