//! Gathering round a goal that not everyone can stand on, and coming to rest there.

use super::board::{Board, Id, NOBODY, PINNED};
use crate::kernel::State;

/// How many searches for a shuffle may pass one unit in a turn. This keeps a turn linear.
const VISITS: u8 = 4;

impl Board<'_> {
    /// Occupants the units with nothing to gain by pushing: those with nowhere to go, and those whose
    /// best way is full of units, up to an immovable one or a mate on the goal.
    pub(super) fn find_settled(&mut self) {
        // For each unit's tile, a field and whether the way from there is full in that field.
        let mut known: Vec<(Option<u32>, bool)> = vec![(None, false); self.movers.len()];
        let mut walked = Vec::new();
        for id in 0..self.movers.len() as Id {
            if id % 32 == 0 {
                self.warm((id..self.movers.len() as Id).take(32));
            }
            let (field, mut at) = (self.mover(id).field, self.mover(id).at);
            let is_full = field.is_none()
                || loop {
                    let Some(holder) = self.holder(at) else {
                        break self.spot(at).holder == PINNED;
                    };
                    if known[holder as usize].0 == field {
                        break known[holder as usize].1;
                    }
                    walked.push(holder);
                    match self.best_step(id, at) {
                        Some(next) => at = next,
                        None => break self.are_mates(id, holder),
                    }
                };
            for holder in walked.drain(..) {
                known[holder as usize] = (field, is_full);
            }
            self.movers[id as usize].settled = is_full;
        }
    }

    /// The first move of a unit's best way from a tile. An immovable unit is the last resort.
    fn best_step(&self, id: Id, from: State) -> Option<State> {
        let (here, mut best, mut least) = (self.cost(id, from), None, (true, f64::INFINITY));
        self.moves(from, |to, price| {
            let there = self.cost(id, to);
            let rank = (self.spot(to).holder == PINNED && there > 0.0, price + there);
            if there < here && rank < least {
                (best, least) = (Some(to), rank);
            }
        });
        best
    }

    /// Rounds off each pack. Where a free tile beside it is nearer the goal than one of its units,
    /// those between the two shuffle along. That lowers the sum of their costs, so it ends.
    pub(super) fn close_ranks(&mut self) {
        let mut gaps: Vec<(u64, State, Id)> = Vec::new();
        let mut furthest = vec![0.0_f64; self.fields.len()];
        let resting: Vec<(Id, usize)> = (0..self.movers.len() as Id)
            .filter(|&id| self.is_resting(id))
            .filter_map(|id| Some((id, self.mover(id).field? as usize)))
            .collect();
        for &(id, field) in &resting {
            furthest[field] = furthest[field].max(self.cost(id, self.mover(id).at));
        }
        for &(id, field) in &resting {
            self.moves(self.mover(id).at, |to, _| {
                if self.spot(to).claimant == NOBODY && is_less(self.cost(id, to), furthest[field]) {
                    gaps.push((self.cost(id, to).to_bits(), to, id));
                }
            });
        }
        gaps.sort_unstable();
        let mut shuffle = Shuffle { seen: vec![(0, 0); self.movers.len()], queue: Vec::new() };
        for (search, &(_, gap, id)) in (1..).zip(&gaps) {
            if self.is_resting(id) && self.is_clear(self.mover(id).at, gap) {
                shuffle.fill(self, search, gap, id);
            }
        }
    }

    fn is_resting(&self, id: Id) -> bool {
        let mover = self.mover(id);
        mover.settled && mover.to == Some(mover.at)
    }
}

/// Whether one cost is below another by more than rounding.
fn is_less(cost: f64, other: f64) -> bool {
    cost + 1e-4 < other
}

struct Shuffle {
    /// For each unit, the last search that passed it and how many have.
    seen: Vec<(usize, u8)>,
    /// Each unit reached, and the place here of the one whose tile it would take.
    queue: Vec<(Id, usize)>,
}

impl Shuffle {
    /// Searches the pack breadth first, from the unit beside `gap`, for one that is further out.
    fn fill(&mut self, board: &mut Board<'_>, search: usize, gap: State, first: Id) {
        let Self { seen, queue } = self;
        let mut reach = |queue: &mut Vec<(Id, usize)>, id: Id, ahead: usize| {
            let (last, visits) = seen[id as usize];
            if last != search && visits < VISITS {
                seen[id as usize] = (search, visits + 1);
                queue.push((id, ahead));
            }
        };
        queue.clear();
        reach(queue, first, 0);
        let mut place = 0;
        while let Some(&(id, _)) = queue.get(place) {
            let (view, at) = (&board.view, board.mover(id).at);
            if is_less(board.cost(id, gap), board.cost(id, at)) {
                return self.shift(board, place, gap);
            }
            let mut offer = |from: State| {
                let is_mate = |&other: &Id| board.are_mates(id, other) && board.is_resting(other);
                if let Some(mate) = board.holder(from).filter(is_mate) {
                    reach(queue, mate, place);
                }
            };
            view.moves_into(at, view.mask(at)).for_each(|way| offer(view.layout.step(at, way)));
            if view.mask(at).is_linked() {
                view.passages(at, true, |from, _| offer(from));
            }
            place += 1;
        }
        // Gaps come cheapest first, so no later one can draw on these units either.
        for &(id, _) in queue.iter() {
            seen[id as usize].1 = VISITS;
        }
    }

    /// Moves each unit of the chain that ends at `last` one tile towards `gap`: all, or none.
    fn shift(&self, board: &mut Board<'_>, last: usize, gap: State) {
        let places = std::iter::successors(Some(last), |&it| (it > 0).then(|| self.queue[it].1));
        let chain: Vec<Id> = places.map(|place| self.queue[place].0).collect();
        let mut to = gap;
        for &id in chain.iter().rev() {
            let from = board.mover(id).at;
            if !board.is_clear(from, to) {
                board.spots[gap as usize].claimant = NOBODY;
                return chain.iter().for_each(|&id| board.claim(id, board.mover(id).at));
            }
            board.claim(id, to);
            board.spots[from as usize].claimant = NOBODY;
            to = from;
        }
    }
}
