//! One joint search. Two ways of searching take turns on one tree: dives, which are quick where
//! there is room, and a sweep, which in the end tries everything.

use serde::{Deserialize, Serialize};

use super::{area::Area, dive::Dive, tree::Tree};
use crate::{
    crowd::{
        board::{Board, Id, Mover, PINNED, Spot, tiles},
        costs::FAR,
        push::Pusher,
        random::Random,
    },
    kernel::State,
    types::cost::Cost,
};

/// With more units than this a sweep rarely gets anywhere, so it has an eighth of the work.
const FEW_UNITS: usize = 12;
/// Once it has a plan, a search goes on this long for one that brings more units to their goals.
const EXTRA_WORK: u32 = 5000;
/// A move takes longer to try for each tile of a large unit, up to about this many times.
const MAX_WEIGHT: u32 = 8;

pub(super) enum Outcome {
    /// The moves of each turn.
    Found(Vec<Vec<(Id, State)>>),
    /// It has tried everything, or filled its memory.
    Failed,
    Unfinished,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct JointSearch {
    random: Random,
    tree: Tree,
    dive: Dive,
    /// How far the dives' work is ahead of their share.
    lead: i32,
}

/// How well an arrangement does.
#[derive(Clone, Copy, Default)]
struct Worth {
    on_goal: usize,
    /// The units' costs to go, all together and for the first alone.
    total: Cost,
    leader: Cost,
}

/// A search at work, on a board that has only the area's units.
pub(super) struct Puzzle<'a, 'b> {
    pub(super) board: &'a mut Board<'b>,
    pub(super) area: &'a Area,
    pub(super) tree: &'a mut Tree,
    pub(super) pusher: Pusher,
    pub(super) work: u32,
    /// By unit, whether some of its goal is in the area.
    pub(super) can_arrive: Vec<bool>,
    /// The node whose arrangement is on the board.
    node: u32,
    start: Worth,
    /// The least cost to go that the first unit can have in the area, and that it has ever had.
    exit: Cost,
    record: Cost,
    /// The best node that gains something, with its units on their goals.
    found: Option<(usize, u32)>,
    positions: Vec<u16>,
}

impl JointSearch {
    pub(super) fn new(random: Random) -> Self {
        Self { random, tree: Tree::default(), dive: Dive::default(), lead: 0 }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.random);
    }

    /// Searches for about `allowed` work, and says how much it did. `record` is the least cost to
    /// go that the area's first unit has had.
    pub(super) fn advance(
        &mut self,
        board: &mut Board<'_>,
        area: &Area,
        record: Cost,
        allowed: u32,
    ) -> (Outcome, u32) {
        board.pick_up();
        let movers = area.units.iter().map(|&id| {
            let Mover { at, own_search, goal, size, kind, .. } = board.mover(id);
            // A unit that overflows has its goal's number inverted.
            let goal = goal.min(!goal);
            Mover { at, search: own_search, own_search, goal, size, kind, ..Mover::default() }
        });
        let movers: Vec<Mover> = movers.collect();
        let tiles_each = movers.iter().map(|it| u32::from(it.size).pow(2)).max().unwrap_or(1);
        let weight = tiles_each.min(MAX_WEIGHT);
        let all = std::mem::replace(&mut board.movers, movers);
        let has_rivals = std::mem::replace(&mut board.has_rivals, true);
        let fence = area.fence.iter().map(|&it| it as usize);
        fence.clone().for_each(|it| board.spots[it] = Spot { holder: PINNED, claimant: PINNED });
        board.put_down();
        let result = self.run(board, area, record, allowed.div_ceil(weight));
        board.pick_up();
        fence.for_each(|it| board.spots[it] = Spot::EMPTY);
        (board.movers, board.has_rivals) = (all, has_rivals);
        board.put_down();
        // Clearing the board is work too, in a large crowd.
        (result.0, result.1 * weight + area.tiles.len() as u32 + board.movers.len() as u32 / 4)
    }

    fn run(
        &mut self,
        board: &mut Board<'_>,
        area: &Area,
        record: Cost,
        allowed: u32,
    ) -> (Outcome, u32) {
        let mut puzzle = Puzzle::new(board, area, &mut self.tree, self.random, record);
        let (count, most) = (area.units.len(), puzzle.most_on_goal());
        let mut is_open =
            most > puzzle.start.on_goal || (1..puzzle.start.leader).contains(&puzzle.exit);
        let mut limit = allowed;
        while is_open && puzzle.work < limit && puzzle.found.is_none_or(|it| it.0 < most) {
            let before = puzzle.work;
            if self.lead <= 0 {
                is_open = self.dive.go_on(&mut puzzle);
                self.lead = self.lead.saturating_add((puzzle.work - before) as i32);
            } else {
                is_open = puzzle.sweep();
                let share = if count <= FEW_UNITS { 1 } else { 7 };
                self.lead -= (puzzle.work - before) as i32 * share;
            }
            is_open &= !puzzle.tree.is_full();
            if puzzle.found.is_some() {
                limit = limit.min(puzzle.work + EXTRA_WORK);
            }
        }
        self.random = puzzle.pusher.random;
        let outcome = match puzzle.found.and_then(|it| puzzle.steps_to(it.1)) {
            Some(steps) => Outcome::Found(steps),
            None if is_open && puzzle.found.is_none() => Outcome::Unfinished,
            None => Outcome::Failed,
        };
        (outcome, puzzle.work)
    }
}

impl<'a, 'b> Puzzle<'a, 'b> {
    fn new(
        board: &'a mut Board<'b>,
        area: &'a Area,
        tree: &'a mut Tree,
        random: Random,
        record: Cost,
    ) -> Self {
        let ids = 0..area.units.len() as Id;
        ids.clone().for_each(|id| board.find_best_way(id));
        let is_inside = |it: &State| area.indices.contains_key(it);
        let can_arrive = ids.map(|id| board.ends(id).iter().any(is_inside)).collect();
        let mut puzzle = Self {
            board,
            area,
            tree,
            pusher: Pusher::new(random),
            work: 0,
            can_arrive,
            node: 0,
            start: Worth::default(),
            exit: FAR,
            record,
            found: None,
            positions: Vec::new(),
        };
        let board = &*puzzle.board;
        let is_free = |&at: &State| {
            puzzle.fits(0, at) && !board.under(0, at).any(|it| board.are_mates(0, it))
        };
        let costs = area.tiles.iter().copied().filter(is_free).map(|at| board.cost(0, at));
        puzzle.exit = costs.min().unwrap_or(FAR);
        puzzle.start = worth(board, &[]);
        if puzzle.tree.len() == 0 {
            puzzle.add(&[]);
        }
        puzzle
    }

    /// How many units could be on their goals at once, at the most.
    fn most_on_goal(&self) -> usize {
        let ids = (0..self.area.units.len() as Id).filter(|&id| self.can_arrive[id as usize]);
        let mut searches: Vec<(Option<u32>, usize)> =
            ids.map(|id| (self.board.mover(id).search, self.board.ends(id).len())).collect();
        searches.sort_unstable();
        searches.chunk_by(|a, b| a == b).map(|same| same.len().min(same[0].1)).sum()
    }

    /// Whether a unit can stand at a position, wholly inside the area.
    #[inline]
    pub(super) fn fits(&self, id: Id, at: State) -> bool {
        let mut covered = tiles(self.board.layout, at, self.board.mover(id).size);
        self.board.moves_of(id).view.map.mask(at).is_open()
            && covered.all(|it| {
                self.area.indices.contains_key(&it) && self.board.spot(it).holder != PINNED
            })
    }

    /// Puts a node's arrangement on the board. That fails only if a saved search was damaged.
    pub(super) fn arrange(&mut self, node: u32) -> bool {
        let count = self.board.movers.len();
        if node >= self.tree.len() || self.tree.positions(node).len() != count {
            return false;
        }
        self.board.pick_up();
        let mut is_sound = true;
        for (id, &index) in (0..).zip(self.tree.positions(node)) {
            let at = self.area.tiles.get(usize::from(index)).copied();
            if at != Some(self.board.mover(id).at) {
                let Some(at) = at.filter(|&it| self.fits(id, it)) else {
                    is_sound = false;
                    break;
                };
                let cost = self.board.cost(id, at);
                let mover = &mut self.board.movers[id as usize];
                (mover.at, mover.cost) = (at, cost);
            }
        }
        self.board.put_down();
        (self.node, self.work) = (node, self.work + count as u32);
        is_sound
    }

    /// Adds the arrangement that these moves lead to from the one on the board, and gives its node.
    pub(super) fn add(&mut self, moves: &[(Id, State)]) -> u32 {
        let Self { board, area, tree, positions, start, .. } = self;
        positions.clear();
        if tree.len() == 0 {
            positions.extend(board.movers.iter().map(|it| area.indices[&it.at]));
        } else {
            positions.extend(tree.positions(self.node));
        }
        for (id, to) in moves {
            positions[*id as usize] = area.indices[to];
        }
        self.work += 2 + positions.len() as u32 / 8;
        tree.add(self.node, positions, |node| {
            let Worth { on_goal, total, leader } = worth(board, moves);
            let gets_out = (1..start.leader).contains(&leader)
                && leader <= self.exit
                && (leader < self.record || total < start.total);
            let gains = on_goal > start.on_goal || on_goal == start.on_goal && gets_out;
            if gains && self.found.is_none_or(|best| on_goal > best.0) {
                self.found = Some((on_goal, node));
            }
            // A step nearer to a goal is worth four turns of the plan.
            let step = (board.moves_of(0).least_step() / 4).max(1);
            // A toll that every arrangement pays must not drown the differences.
            let above_start = (i128::from(total) - i128::from(start.total)) / i128::from(step);
            (above_start + (1 << 30)).clamp(0, 1 << 31) as u32
        })
    }

    /// The moves of each turn on the way to a node, with the units' numbers on the whole board.
    fn steps_to(&self, node: u32) -> Option<Vec<Vec<(Id, State)>>> {
        let way = self.tree.way_to(node);
        let turns = way.windows(2).map(|pair| {
            let [before, after] = [pair[0], pair[1]].map(|it| self.tree.positions(it));
            let moved = self.area.units.iter().zip(before).zip(after).filter(|it| it.0.1 != it.1);
            moved
                .map(|((&id, _), &to)| Some((id, *self.area.tiles.get(usize::from(to))?)))
                .collect()
        });
        turns.collect()
    }
}

/// The worth of the arrangement on the board, after some moves.
fn worth(board: &Board<'_>, moves: &[(Id, State)]) -> Worth {
    let (mut on_goal, mut total, mut leader) = (0, 0_u128, board.mover(0).cost);
    for mover in board.movers.iter().filter(|it| it.search.is_some()) {
        (on_goal, total) = (on_goal + usize::from(mover.cost == 0), total + u128::from(mover.cost));
    }
    for &(id, to) in moves.iter().filter(|it| board.mover(it.0).search.is_some()) {
        let (before, after) = (board.mover(id).cost, board.cost(id, to));
        on_goal = on_goal + usize::from(after == 0) - usize::from(before == 0);
        total = total + u128::from(after) - u128::from(before);
        leader = if id == 0 { after } else { leader };
    }
    Worth { on_goal, total: total.min(FAR.into()) as Cost, leader }
}
