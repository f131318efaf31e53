//! How many routes cross each position in each direction, and the search for a route through that.
//!
//! Meeting others head on is what slows a crowd most, so it is what costs most here (Chen, Harabor,
//! Li and Stuckey, "Traffic Flow Optimisation for Lifelong Multi-Agent Path Finding", 2024).

use super::{
    board::{Board, Id},
    costs::TOLL,
    route::Route,
};
use crate::{
    Point,
    kernel::State,
    map::Layout,
    search::{
        backward::BackwardQueue,
        cost_table::{Cell, PAGE, Pages},
    },
    types::cost::Cost,
};

/// The index in `flows` of the sum of the others.
const ALL: usize = 4;

// Delays are in sixteenths of a step. Each pair is for a position with more than two moves, and for
// a corridor. Doubling any one changed the mean of the bench's five sums of turns by under 3%.
/// For each route that makes the same move the other way.
const HEAD_ON: [u64; 2] = [4, 16];
/// For passing the goal of a unit that will be there first, and must then make way.
const RESTING: [u64; 2] = [32, 96];
/// This many routes that enter a position from other sides make a delay of one.
const CROSSING_ROUTES: u64 = 4;
/// The cost to go counts this many sixteenths, which spares search and gave routes as good.
const GREED: Cost = 18;

#[derive(Clone, Copy, Default)]
struct Crossing {
    /// How many routes enter, by [`heading`].
    flows: [u16; 9],
    /// If it is a unit's goal, one more than the moves that the unit has yet to make.
    taken_in: u16,
    /// The last search that came here, with the cost and the position that it came by.
    search: u16,
    parent: State,
    cost: Cost,
}

#[derive(Clone, Default)]
pub(super) struct Traffic {
    /// None until the routes have been counted.
    layout: Option<Layout>,
    pages: Pages,
    crossings: Vec<Crossing>,
    searches: u16,
    queue: BackwardQueue,
}

/// Numbers the eight ways that a move can point, so that opposite ones add up to 8.
#[inline(always)]
fn heading(from: Cell, to: Cell) -> usize {
    (4 + to.0.cmp(&from.0) as i32 + 3 * to.1.cmp(&from.1) as i32) as usize
}

impl Traffic {
    /// Counts the routes again if the map's positions have other numbers. It also does so now and
    /// then to free the pages that searches have left behind.
    pub(super) fn follow(&mut self, layout: &Layout, routes: &[Route]) {
        if self.layout.as_ref() != Some(layout) || self.searches > u16::MAX / 2 {
            (self.layout, self.searches) = (Some(*layout), 0);
            self.pages.clear(layout);
            self.crossings = vec![Crossing::default(); PAGE];
            for route in routes {
                self.add(route);
            }
        }
    }

    #[inline(always)]
    fn get(&self, cell: Cell) -> &Crossing {
        let (offset, slot) = self.pages.find(cell);
        &self.crossings[offset + slot]
    }

    #[inline(always)]
    fn get_mut(&mut self, cell: Cell) -> &mut Crossing {
        let (mut offset, slot) = self.pages.find(cell);
        if offset == 0 {
            offset = self.crossings.len();
            self.crossings.resize(offset + PAGE, Crossing::default());
            self.pages.set(cell, offset);
        }
        &mut self.crossings[offset + slot]
    }

    pub(super) fn add(&mut self, route: &Route) {
        self.count(route.tiles(), 1);
    }

    pub(super) fn remove(&mut self, route: &Route) {
        self.count(route.tiles(), -1);
    }

    /// Counts the moves between some tiles, which are listed from the last to the first.
    #[inline]
    pub(super) fn count(&mut self, tiles: &[Point], change: i16) {
        for pair in tiles.windows(2) {
            let Some(layout) = &self.layout else { return };
            let cell = |at| layout.state(at).map(|it| layout.column_and_row(it));
            let Some((from, to)) = cell(pair[1]).zip(cell(pair[0])) else { continue };
            let flows = &mut self.get_mut(to).flows;
            for index in [heading(from, to), ALL] {
                flows[index] = flows[index].wrapping_add_signed(change);
            }
        }
    }

    /// Notes that a unit will come to rest at a position after some moves or, with none, forgets it.
    pub(super) fn set_taken(&mut self, layout: &Layout, state: State, moves: Option<usize>) {
        self.get_mut(layout.column_and_row(state)).taken_in =
            moves.map_or(0, |it| it.min(u16::MAX as usize - 1) as u16 + 1);
    }

    /// The delay that others are likely to cause a move, in sixteenths of a step. `turn` is about
    /// when it is made.
    #[inline(always)]
    fn delay(&self, from: Cell, to: Cell, is_narrow: bool, turn: u64) -> u64 {
        let (there, heading) = (self.get(to), heading(from, to));
        let oncoming = u64::from(self.get(from).flows[8 - heading]);
        let crossing = u64::from(there.flows[ALL].wrapping_sub(there.flows[heading]));
        let is_taken = (1..=turn).contains(&there.taken_in.into());
        oncoming * HEAD_ON[usize::from(is_narrow)]
            + crossing / CROSSING_ROUTES
            + u64::from(is_taken) * RESTING[usize::from(is_narrow)]
    }

    /// The delay along a way, in sixteenths of a step.
    pub(super) fn delay_along(&self, board: &Board<'_>, id: Id, way: &[State]) -> u64 {
        let cell = |state: State| board.layout.column_and_row(state);
        let is_narrow = |state: State| board.moves_of(id).count(state) <= 2;
        let steps = way.windows(2).zip(0..);
        steps.map(|(it, turn)| self.delay(cell(it[0]), cell(it[1]), is_narrow(it[1]), turn)).sum()
    }

    /// The way with the least cost and delay to where a unit's cost to go is `enough` or less. Each
    /// position searched is taken from `budget`, and there is no way if that runs out.
    pub(super) fn find_way(
        &mut self,
        board: &Board<'_>,
        id: Id,
        enough: Cost,
        budget: &mut usize,
    ) -> Option<Vec<State>> {
        let (layout, moves, start) = (board.layout, board.moves_of(id), board.mover(id).at);
        let (step, here) = (moves.least_step(), board.mover(id).cost);
        let blur = (step / 2).max(1).ilog2();
        let rank = |cost: Cost, rest: Cost| (cost + rest / 16 * GREED) >> blur;
        self.searches = self.searches.checked_add(1)?;
        let (search, mut queue, mut batch) =
            (self.searches, std::mem::take(&mut self.queue), Vec::new());
        let first = self.get_mut(layout.column_and_row(start));
        (first.search, first.cost) = (search, 0);
        queue.begin(rank(0, here));
        queue.extend([(rank(0, here), (start, 0))]);
        let mut end = None;
        while *budget > 0 {
            let Some((state, cost)) =
                batch.pop().or_else(|| queue.take(&mut batch).and_then(|_| batch.pop()))
            else {
                break;
            };
            let from = layout.column_and_row(state);
            if self.get(from).cost < cost {
                continue;
            }
            let rest = board.cost(id, state);
            if rest <= enough {
                end = Some(state);
                break;
            }
            *budget -= 1;
            // No offer can beat this, so each position is searched once.
            self.get_mut(from).cost = 0;
            let turn = here.saturating_sub(rest) / step;
            moves.view.moves(state, false, |next| {
                let to = layout.column_and_row(next.to);
                let (known, walked) = (self.get(to), cost + moves.price(next));
                let known = if known.search == search { known.cost } else { Cost::MAX };
                if walked >= known || moves.is_pinned(next.to) {
                    return;
                }
                let offer =
                    walked + self.delay(from, to, moves.count(next.to) <= 2, turn) * step / 16;
                let rest = if offer < known { board.cost(id, next.to) } else { TOLL };
                if rest < TOLL {
                    let crossing = self.get_mut(to);
                    (crossing.search, crossing.cost, crossing.parent) = (search, offer, state);
                    queue.extend([(rank(offer, rest), (next.to, offer))]);
                }
            });
        }
        queue.drain().for_each(drop);
        self.queue = queue;
        let parent =
            |&it: &State| (it != start).then(|| self.get(layout.column_and_row(it)).parent);
        let mut way: Vec<State> = std::iter::successors(Some(end?), parent).collect();
        way.reverse();
        Some(way)
    }
}
