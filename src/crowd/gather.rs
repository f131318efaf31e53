//! Gathering round a goal that not everyone can stand on, and coming to rest there.

use rustc_hash::FxHashMap;

use super::board::{Board, Id, Mover, NOBODY};
use crate::{
    kernel::State,
    map::Move,
    types::cost::{Cost, UNIT},
};

/// How many searches for a shuffle may pass one unit in a turn. This keeps a turn linear.
const VISITS: u8 = 4;
/// How many units with other goals one looks past to see if its way is full, for the same reason.
const STRANGERS: u32 = 16;

impl Board<'_> {
    /// Marks the units with nothing to gain by pushing: those with nowhere to go, and those whose
    /// best way is full of units, up to an immovable one or a mate on the goal.
    pub(super) fn find_settled(&mut self) {
        // For each unit's position, a search and whether the way from there is full in that search.
        let mut known: Vec<(Option<u32>, bool)> = vec![(None, false); self.movers.len()];
        let mut walked = Vec::new();
        for id in 0..self.movers.len() as Id {
            if id % 32 == 0 {
                self.warm_next((id..self.movers.len() as Id).take(32));
            }
            let (Mover { search, mut next, .. }, mut holder) = (self.mover(id), id);
            let mut strangers = 0;
            let is_full = search.is_none()
                || loop {
                    if known[holder as usize].0 == search {
                        break known[holder as usize].1;
                    }
                    walked.push(holder);
                    let Some(at) = next else { break self.are_mates(id, holder) };
                    let Some(ahead) = self.under(id, at).next() else {
                        break self.moves_of(id).is_pinned(at);
                    };
                    let mover = self.mover(ahead);
                    strangers += u32::from(mover.search.is_some() && !self.are_mates(id, ahead));
                    if strangers > STRANGERS {
                        break false;
                    }
                    holder = ahead;
                    next = if (mover.search, mover.at) == (search, at) {
                        mover.next
                    } else {
                        self.best_step(id, at, self.cost(id, at))
                    };
                };
            for holder in walked.drain(..) {
                known[holder as usize] = (search, is_full);
            }
            self.movers[id as usize].settled = is_full;
        }
    }

    /// Rounds off each pack. Where a free tile beside it is nearer the goal than one of its units,
    /// those between the two shuffle along. That lowers the sum of their costs, so it ends.
    pub(super) fn close_ranks(&mut self) {
        let mut gaps: Vec<(Cost, State, Id)> = Vec::new();
        let mut furthest: FxHashMap<u32, Cost> = FxHashMap::default();
        let resting: Vec<(Id, u32)> = (0..self.movers.len() as Id)
            .filter(|&id| self.can_shuffle(id))
            .filter_map(|id| Some((id, self.mover(id).search?)))
            .collect();
        for &(id, search) in &resting {
            let cost = furthest.entry(search).or_default();
            *cost = self.mover(id).cost.max(*cost);
        }
        for (id, search) in resting.into_iter().filter(|it| furthest[&it.1] > 0) {
            self.moves(id, self.mover(id).at, |Move { to, .. }| {
                if self.spot(to).claimant == NOBODY && is_less(self.cost(id, to), furthest[&search])
                {
                    gaps.push((self.cost(id, to), to, id));
                }
            });
        }
        gaps.sort_unstable();
        let mut shuffle = Shuffle { seen: vec![(0, 0); self.movers.len()], queue: Vec::new() };
        for (search, &(_, gap, id)) in (1..).zip(&gaps) {
            if self.can_shuffle(id) && self.is_clear(id, gap) {
                shuffle.fill(self, search, gap, id);
            }
        }
    }

    pub(super) fn is_resting(&self, id: Id) -> bool {
        let mover = self.mover(id);
        mover.settled && !mover.busy && mover.to == Some(mover.at)
    }

    fn can_shuffle(&self, id: Id) -> bool {
        self.mover(id).size == 1 && self.is_resting(id)
    }
}

/// Whether one cost is below another by more than rounding.
pub(super) fn is_less(cost: Cost, other: Cost) -> bool {
    cost.saturating_add(UNIT / 10_000) < other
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
            let (view, at) = (&board.moves_of(id).view, board.mover(id).at);
            if is_less(board.cost(id, gap), board.cost(id, at)) {
                return self.shift(board, place, gap);
            }
            let mut offer = |from: State| {
                let is_mate = |&other: &Id| board.are_mates(id, other) && board.can_shuffle(other);
                if let Some(mate) = board.holder(from).filter(is_mate) {
                    reach(queue, mate, place);
                }
            };
            view.moves(at, true, |step| offer(step.from));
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
            if !board.is_clear(id, to) {
                board.spots[gap as usize].claimant = NOBODY;
                return chain.iter().for_each(|&id| board.claim(id, board.mover(id).at));
            }
            board.claim(id, to);
            board.spots[from as usize].claimant = NOBODY;
            to = from;
        }
    }
}
