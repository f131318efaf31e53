//! Searching depth first, with the crowd's own way of choosing moves as the generator. Each time it
//! comes back to an arrangement, more of the moves are fixed beforehand, so that it goes somewhere
//! new (Okumura, "`LaCAM`", 2023, and "Engineering `LaCAM`*", 2024).

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::search::Puzzle;
use crate::{
    crowd::{
        board::{Id, Mover},
        costs::FAR,
    },
    kernel::State,
};

/// The work of choosing one unit's move, beside that of one move of a sweep.
const CHOICE_WORK: u32 = 6;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Dive {
    node: u32,
    /// How many more turns it plays, before another dive begins.
    turns_left: u32,
    count: u32,
    /// By unit: the turns since it was last on its goal, and what breaks ties in that.
    rights: Vec<(u32, u32)>,
}

impl Dive {
    /// Begins from the start or, every other time, from the likeliest arrangement. The lengths
    /// follow Luby's rule, mostly short and now and then long.
    fn begin(&mut self, puzzle: &mut Puzzle<'_, '_>) {
        self.count = self.count % (1 << 16) + 1;
        self.node = puzzle.tree.likeliest().filter(|_| self.count.is_multiple_of(2)).unwrap_or(0);
        let shortest =
            16 + 2 * puzzle.area.tiles.len().isqrt() + 4 * puzzle.area.units.len().min(16);
        self.turns_left = (shortest as u32) << (self.count.div_ceil(2).trailing_zeros().min(6));
        let random = &mut puzzle.pusher.random;
        self.rights =
            (0..puzzle.area.units.len()).map(|it| ((it == 0).into(), random.next())).collect();
    }

    /// Plays one turn, and says whether the search can go on.
    pub(super) fn go_on(&mut self, puzzle: &mut Puzzle<'_, '_>) -> bool {
        let count = puzzle.area.units.len();
        if self.turns_left == 0 || self.rights.len() != count {
            self.begin(puzzle);
        }
        self.turns_left -= 1;
        if !puzzle.arrange(self.node) {
            return false;
        }
        let Puzzle { board, pusher, .. } = puzzle;
        let mut order: Vec<Id> = (0..count as Id).collect();
        for &id in &order {
            board.find_best_way(id);
        }
        board.has_sidestep = false;
        board.find_settled();
        for ((right, mover), id) in self.rights.iter_mut().zip(&board.movers).zip(0..) {
            // Other units that are only passing through must not hold the way out for ever.
            let waits = !mover.settled && (id == 0 || puzzle.can_arrive[id]);
            right.0 = if waits { right.0.saturating_add(1) } else { 0 };
        }
        order.sort_by_key(|&id| Reverse(self.rights[id as usize]));

        let dives = &mut puzzle.tree.node_mut(self.node).dives;
        *dives = dives.saturating_add(1);
        let restless = board.movers.iter().filter(|it| !it.settled).count();
        for _ in 0..dives.ilog2().min(count as u32) {
            let among = if pusher.random.below(2) == 0 { restless.max(1) } else { count };
            let id = order[pusher.random.below(among)];
            let Mover { at, to: None, .. } = board.mover(id) else { continue };
            let mut ends = vec![at];
            board.moves(id, at, |step| {
                ends.extend((board.cost(id, step.to) != FAR).then_some(step.to));
            });
            let to = ends[pusher.random.below(ends.len())];
            pusher.force(board, id, to);
        }
        for &id in &order {
            pusher.decide(board, id);
        }

        let move_of = |(id, it): (Id, &Mover)| Some((id, it.to.filter(|&to| to != it.at)?));
        let moves: Vec<(Id, State)> = (0..).zip(&board.movers).filter_map(move_of).collect();
        puzzle.work += CHOICE_WORK * (2 + (restless + moves.len()) as u32) + count as u32;
        if moves.iter().all(|&(id, to)| puzzle.fits(id, to)) {
            self.node = puzzle.add(&moves);
        }
        true
    }
}
