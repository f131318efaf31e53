//! Trying every move from the likeliest arrangement.
//!
//! Any turn of units of one tile can be split into single moves and rotations, in which a ring of
//! units each take the place of the next. So trying those alone misses no arrangement.

use super::search::Puzzle;
use crate::{
    crowd::{board::Id, costs::FAR},
    kernel::State,
};

/// The most units that are tried as the next in a ring, for one arrangement. Eight units on squares
/// never need as many, and a throng has too many rings to list.
const MAX_RING_TRIES: u32 = 4096;

impl Puzzle<'_, '_> {
    /// Sweeps one arrangement, and says whether there was one left.
    pub(super) fn sweep(&mut self) -> bool {
        if !self.tree.take_likeliest().is_some_and(|node| self.arrange(node)) {
            return false;
        }
        // Each unit that could take the place of another, with that one.
        let (mut followers, mut ends) = (Vec::new(), Vec::new());
        for id in 0..self.board.movers.len() as Id {
            self.board.moves(id, self.board.mover(id).at, |step| ends.push(step.to));
            for to in ends.drain(..) {
                self.work += 1;
                let ahead = self.board.under(id, to).next();
                let is_small = |it: Id| self.board.mover(it).size == 1;
                if !self.fits(id, to) || self.board.cost(id, to) == FAR {
                } else if let Some(other) = ahead {
                    followers.extend((is_small(id) && is_small(other)).then_some((id, other)));
                } else {
                    self.add(&[(id, to)]);
                }
            }
        }
        let mut tries = MAX_RING_TRIES;
        for first in 0..self.board.movers.len() as Id {
            self.rotate(&followers, &mut vec![first], &mut tries);
        }
        self.work += (MAX_RING_TRIES - tries) / 2;
        true
    }

    /// Adds the rotations of each ring that begins with `chain`, and whose first unit is its lowest.
    fn rotate(&mut self, followers: &[(Id, Id)], chain: &mut Vec<Id>, tries: &mut u32) {
        let (first, last) = (chain[0], chain[chain.len() - 1]);
        let from = followers.partition_point(|it| it.0 < last);
        for &(_, next) in followers[from..].iter().take_while(|it| it.0 == last) {
            if *tries == 0 {
                return;
            } else if next == first && chain.len() > 2 {
                self.add_rotation(chain);
            } else if next > first && !chain.contains(&next) {
                *tries -= 1;
                chain.push(next);
                self.rotate(followers, chain, tries);
                chain.pop();
            }
        }
    }

    fn add_rotation(&mut self, ring: &[Id]) {
        let places = ring.iter().cycle().skip(1).map(|&it| self.board.mover(it).at);
        let moves: Vec<(Id, State)> = ring.iter().copied().zip(places).collect();
        let is_legal = self.board.claim_all(&moves);
        for &id in ring {
            self.board.release(id);
        }
        self.work += ring.len() as u32;
        if is_legal {
            self.add(&moves);
        }
    }
}
