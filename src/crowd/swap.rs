//! Changing places in a corridor, after the swap step of Okumura's "Improving `LaCAM`" (2023).
//! Where pushing would only drive the other unit deeper in, a unit backs out to a junction and
//! draws the other after it. Only units of one tile do this.

use super::board::{Board, Id, Mover, PINNED};
use super::costs::FAR;
use crate::{kernel::State, map::Move};

/// What lies beyond a tile, for a unit that came from its neighbour.
enum Beyond {
    DeadEnd,
    Corridor(State),
    Junction,
}

/// How many tiles of corridor may be looked along in a turn, and how many more for each unit. A
/// limit keeps a turn linear, and the units with the right of way look first.
const LOOKS: usize = 1 << 12;
const LOOKS_EACH: usize = 32;

impl Board<'_> {
    pub(super) fn allow_looks(&self) {
        let bordered = self.layout.bounds().grown(1, 1);
        self.looks.set(
            LOOKS + 4 * (bordered.width() + bordered.height()) + LOOKS_EACH * self.movers.len(),
        );
    }

    /// The unit that `id` must change places with before it makes for `best`.
    pub(super) fn swap_partner(&self, id: Id, best: State) -> Option<Id> {
        let Mover { at, size, .. } = self.mover(id);
        if best == at || size > 1 || matches!(self.beyond(id, at, best), Beyond::Junction) {
            return None;
        }
        let is_stranger = |&other: &Id| self.mover(other).size == 1 && !self.are_mates(id, other);
        let mut partner = self
            .undecided(id, best)
            .next()
            .filter(is_stranger)
            .filter(|&ahead| self.pushing_fails(id, ahead, at, best));
        // One that would follow it in, and then need to get past, had better go first.
        self.moves(id, at, |Move { to: beside, .. }| {
            if partner.is_none() && beside != best {
                partner = self.holder(beside).filter(is_stranger).filter(|&behind| {
                    !self.mover(behind).settled && self.pushing_fails(behind, id, at, best)
                });
            }
        });
        partner.filter(|_| self.leads_to_junction(id, best, at))
    }

    /// Has `partner` take the tile that a unit has backed away from, if it can.
    pub(super) fn draw_after(&mut self, partner: Id, tile: State) {
        let mover = self.mover(partner);
        if self.moves_of(partner).allows(mover.at, tile)
            && mover.to.is_none()
            && self.cost(partner, tile) != FAR
            && self.is_clear(partner, tile)
        {
            self.claim(partner, tile);
        }
    }

    /// Whether, if `pusher` at `back` drove `ahead` on from `front` as far as it cared to, the
    /// two would still be in each other's way.
    fn pushing_fails(&self, pusher: Id, ahead: Id, mut back: State, mut front: State) -> bool {
        let gains = |id: Id, from: State, to: State| self.gains(id, from, to);
        if gains(ahead, back, front) && self.cost(ahead, front) > self.cost(pusher, front) {
            // It is going the same way, and further.
            return false;
        }
        let is_idle = self.mover(ahead).search.is_none();
        while gains(pusher, back, front) {
            match self.beyond(pusher, back, front) {
                Beyond::Junction => return false,
                Beyond::DeadEnd => return is_idle || gains(ahead, front, back),
                Beyond::Corridor(next) => (back, front) = (front, next),
            }
        }
        self.cost(pusher, back) == 0 && gains(ahead, front, back)
    }

    /// Whether there is room to pass, somewhere along the way from `back` through `front`.
    fn leads_to_junction(&self, id: Id, mut back: State, mut front: State) -> bool {
        // One-way moves can lead into a ring that does not hold the start, so the tile to watch
        // for is moved on at each power of two.
        let (mut landmark, mut steps) = (back, 1_u32);
        while front != landmark {
            match self.beyond(id, back, front) {
                Beyond::Junction => return true,
                Beyond::DeadEnd => return false,
                Beyond::Corridor(next) => (back, front) = (front, next),
            }
            steps += 1;
            if steps.is_power_of_two() {
                landmark = back;
            }
        }
        false
    }

    fn beyond(&self, id: Id, back: State, front: State) -> Beyond {
        let Some(looks) = self.looks.get().checked_sub(1) else { return Beyond::Junction };
        self.looks.set(looks);
        let mut beyond = Beyond::DeadEnd;
        self.moves(id, front, |Move { to, .. }| {
            if to != back && !self.is_taken_for_good(id, to) {
                beyond = match beyond {
                    Beyond::DeadEnd => Beyond::Corridor(to),
                    Beyond::Corridor(same) if same == to => Beyond::Corridor(to),
                    _ => Beyond::Junction,
                };
            }
        });
        beyond
    }

    /// Whether the tile has an immovable unit, or is a niche with a unit at rest in it.
    fn is_taken_for_good(&self, id: Id, tile: State) -> bool {
        let mut ways_out = 0;
        if self.holder(tile).is_some_and(|it| self.mover(it).settled) {
            self.moves(id, tile, |step| ways_out += u32::from(self.spot(step.to).holder != PINNED));
        }
        ways_out == 1 || self.spot(tile).holder == PINNED
    }
}
