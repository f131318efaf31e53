//! Getting stuck units past each other, by a search over their moves together.
//!
//! A search is for one stuck unit, over the area round it and the units at rest there. If it fails,
//! the next has twice the area and twice the work, and when the last fails the unit is jammed. A
//! plan never leaves fewer units on their goals, and always gains something, so plans come to an end.

mod area;
mod dive;
mod exchange;
mod plan;
mod search;
mod sweep;
mod tree;

use std::{cmp::Reverse, collections::VecDeque};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use self::{
    area::Area,
    plan::Plan,
    search::{JointSearch, Outcome},
};
use super::{
    Member,
    board::{Board, Id, Mover},
    push::Pusher,
    random::Random,
};
use crate::{Unit, kernel::State};

/// The work that a turn may spend here. One unit of it is about one move tried.
const TURN_WORK: u32 = 40_000;
/// The work of a unit's first search, which is always finished within its turn.
const FIRST_WORK: u32 = 10_000;
/// The work of the last resort, which ends a turn's searching. Its moves are cheaper to try.
const EXCHANGE_WORK: u32 = 100_000;
/// A unit's last search comes after this many failures.
const LAST: u8 = 7;

/// Units for which the last search has failed.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Jam {
    /// The first is the one that the search was for.
    units: Vec<Unit>,
    /// Of the area that was searched.
    failures: u8,
    fingerprint: u64,
}

/// A search that may take several turns.
#[derive(Clone, Serialize, Deserialize)]
struct Attempt {
    unit: Unit,
    failures: u8,
    /// Of the area when the search began. If that changes, the search begins again.
    fingerprint: u64,
    /// The work so far, with that of searches that had to begin again.
    work: u32,
    is_disturbed: bool,
    search: JointSearch,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Joint {
    attempt: Option<Attempt>,
    /// The oldest first.
    plans: Vec<Plan>,
    /// The one that was looked at longest ago comes first.
    jams: VecDeque<Jam>,
    /// How many of those have not been looked at since something last moved.
    doubted: usize,
}

/// What the searches of one turn work with.
struct Turn<'a, 'b, 'c> {
    board: &'a mut Board<'b>,
    /// The handle and the record of each unit on the board.
    units: &'a [Unit],
    members: &'a mut [&'c mut Member],
    /// The tiles that plans have yet to use.
    reserved: FxHashSet<State>,
    work_left: u32,
}

impl Turn<'_, '_, '_> {
    fn id(&self, unit: Unit) -> Option<Id> {
        self.units.binary_search(&unit).ok().map(|it| it as Id)
    }

    fn needs_search(&self, id: Id) -> bool {
        let Mover { stuck, settled, next, .. } = self.board.mover(id);
        let is_stranger = |other: Id| !self.board.are_mates(id, other);
        stuck
            && !settled
            && !self.members[id as usize].progress.is_planned
            && next.is_some_and(|next| self.board.under(id, next).any(is_stranger))
    }

    fn area(&mut self, id: Id, failures: u8) -> Area {
        let area = Area::around(self.board, self.units, id, failures.min(LAST));
        self.work_left = self.work_left.saturating_sub(2 * area.tiles.len() as u32);
        area
    }

    /// Whether no plan is under way in an area.
    fn is_free(&self, area: &Area) -> bool {
        !area.tiles.iter().any(|it| self.reserved.contains(it))
    }
}

impl Joint {
    pub(super) fn doubt_jams(&mut self) {
        self.doubted = self.jams.len();
    }

    /// Does one turn's searching, and says whether there is more to do.
    pub(super) fn search(
        &mut self,
        board: &mut Board<'_>,
        units: &[Unit],
        members: &mut [&mut Member],
        random: &mut Random,
    ) -> bool {
        if self.jams.is_empty() && !board.movers.iter().any(|it| it.stuck && !it.settled) {
            self.attempt = None;
            return !self.plans.is_empty();
        }
        let reserved = self.plans.iter().flat_map(|it| it.tiles(board, units)).collect();
        let turn = &mut Turn { board, units, members, reserved, work_left: TURN_WORK };
        self.review_jams(turn);
        let mut waiting: Vec<Id> =
            (0..units.len() as Id).filter(|&id| turn.needs_search(id)).collect();
        waiting.retain(|&id| turn.members[id as usize].progress.failures <= LAST);
        waiting.sort_by_key(|&id| {
            let Member { priority, waited, progress, .. } = &*turn.members[id as usize];
            (progress.failures, Reverse((*priority, *waited)))
        });
        let is_searching = !waiting.is_empty();
        // First searches are short, and have half of the turn, so that a long one holds none up.
        for &id in &waiting {
            let is_first = turn.members[id as usize].progress.failures == 0;
            if is_first && turn.work_left > TURN_WORK / 2 && turn.needs_search(id) {
                self.work_on(turn, Attempt::new(units[id as usize], 0, random));
            }
        }
        self.attempt = self.attempt.take().and_then(|it| self.work_on(turn, it));
        for id in waiting {
            let failures = turn.members[id as usize].progress.failures;
            if self.attempt.is_some() || turn.work_left == 0 {
                break;
            } else if (1..=LAST).contains(&failures) {
                self.attempt =
                    self.work_on(turn, Attempt::new(units[id as usize], failures, random));
            }
        }
        is_searching || self.doubted > 0 || !self.plans.is_empty()
    }

    /// Looks at some jams, and has the units try again where the area has changed.
    fn review_jams(&mut self, turn: &mut Turn<'_, '_, '_>) {
        for _ in 0..self.jams.len() {
            let Some(jam) = self.jams.pop_front() else { break };
            self.doubted = self.doubted.min(self.jams.len() + 1).saturating_sub(1);
            let leader = jam.units.first().and_then(|&it| turn.id(it));
            let leader = leader.filter(|&id| turn.members[id as usize].progress.is_jammed);
            if leader.is_some_and(|id| turn.area(id, jam.failures).fingerprint == jam.fingerprint) {
                self.jams.push_back(jam);
            } else {
                for id in jam.units.iter().filter_map(|it| turn.units.binary_search(it).ok()) {
                    turn.members[id].progress.failures = 0;
                }
            }
            if turn.work_left < TURN_WORK - FIRST_WORK / 2 {
                break;
            }
        }
    }

    /// Takes a search further, and gives it back unless it is over.
    fn work_on(&mut self, turn: &mut Turn<'_, '_, '_>, mut attempt: Attempt) -> Option<Attempt> {
        let (id, failures) = (turn.id(attempt.unit)?, attempt.failures.min(LAST));
        if !turn.needs_search(id) || turn.members[id as usize].progress.failures != failures {
            return None;
        }
        let area = Some(turn.area(id, failures)).filter(|it| turn.is_free(it))?;
        if std::mem::replace(&mut attempt.fingerprint, area.fingerprint) != area.fingerprint {
            attempt.is_disturbed = attempt.work > 0;
            attempt.search.clear();
        }
        let is_last = failures == LAST || failures > 0 && area.is_largest;
        let limit = FIRST_WORK << if is_last { LAST + 2 } else { failures };
        let allowed = limit.saturating_sub(attempt.work);
        let allowed = if failures == 0 { allowed } else { allowed.min(turn.work_left) };
        let record = turn.members[id as usize]
            .progress
            .record(turn.board.own_cost(id, turn.board.mover(id).at));
        let (outcome, work) = attempt.search.advance(turn.board, &area, record, allowed);
        turn.work_left = turn.work_left.saturating_sub(work);
        attempt.work = attempt.work.saturating_add(work);
        let is_last = match outcome {
            Outcome::Found(steps) => {
                self.adopt(turn, &steps);
                return None;
            }
            Outcome::Unfinished if attempt.work < limit => return Some(attempt),
            Outcome::Unfinished => is_last,
            Outcome::Failed => is_last || area.is_whole,
        };
        let exchanges = is_last.then(|| exchange::find(turn.board, &area, record, EXCHANGE_WORK));
        match exchanges.flatten() {
            Some(steps) => self.adopt(turn, &steps),
            None => self.fail(turn, &attempt, &area, is_last),
        }
        turn.work_left = if is_last { 0 } else { turn.work_left };
        None
    }

    fn adopt(&mut self, turn: &mut Turn<'_, '_, '_>, steps: &[Vec<(Id, State)>]) {
        let plan = Plan::new(turn.board, turn.units, steps);
        turn.reserved.extend(plan.tiles(turn.board, turn.units));
        for &(id, _) in steps.iter().flatten() {
            let progress = &mut turn.members[id as usize].progress;
            (progress.is_planned, progress.is_jammed, progress.failures) = (true, false, 0);
        }
        self.plans.push(plan);
    }

    /// The stuck units nearby share a failure, since their searches would be much the same.
    fn fail(&mut self, turn: &mut Turn<'_, '_, '_>, attempt: &Attempt, area: &Area, is_last: bool) {
        let failures = if is_last { LAST + 1 } else { attempt.failures + 1 };
        let mut units = Vec::new();
        for &id in &area.units[..area.near] {
            let progress = &mut turn.members[id as usize].progress;
            if progress.is_stuck() && progress.failures < failures {
                (progress.failures, progress.is_jammed) = (failures, progress.is_jammed || is_last);
                units.push(turn.units[id as usize]);
            }
        }
        if is_last {
            // A search that was cut short shows nothing, so that jam ends when it is next looked at.
            let fingerprint = area.fingerprint ^ u64::from(attempt.is_disturbed);
            self.jams.push_back(Jam { units, failures: attempt.failures, fingerprint });
            self.doubt_jams();
        }
    }

    /// Has the units of each plan make its next moves, and gives the tiles that plans will yet use.
    pub(super) fn follow_plans(
        &mut self,
        board: &mut Board<'_>,
        units: &[Unit],
        members: &mut [&mut Member],
        pusher: &mut Pusher,
    ) -> Vec<State> {
        self.plans.retain_mut(|plan| plan.follow(board, units, members, pusher));
        self.plans.iter().flat_map(|it| it.tiles(board, units)).collect()
    }
}

impl Attempt {
    fn new(unit: Unit, failures: u8, random: &mut Random) -> Self {
        let search = JointSearch::new(Random(random.next().into()));
        Self { unit, failures, fingerprint: 0, work: 0, is_disturbed: false, search }
    }
}
