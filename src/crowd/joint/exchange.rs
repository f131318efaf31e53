//! The last resort, where a search has run out of memory or time: the stuck unit changes places
//! with each unit in its way. The two go to a junction and pass there, and every other move is then
//! undone (Luna and Bekris, "Push and Swap", 2011). That takes many turns but little search, so it
//! serves in long, full corridors.

use super::area::Area;
use crate::{
    crowd::board::{Board, Id, tiles},
    kernel::State,
    types::cost::Cost,
};

/// Each turn goes over the rest of a plan, so a long way is planned a part at a time.
const ENOUGH_MOVES: usize = 2000;

/// A tile's index in the area.
type Tile = usize;

struct Exchange {
    /// For each tile, those that every unit of one tile can move to and back from.
    neighbours: Vec<Vec<Tile>>,
    holders: Vec<Option<Id>>,
    /// From where to where, so far.
    moves: Vec<(Tile, Tile)>,
    /// For each tile, the number of the last spread that came to it, and the tile that it came from.
    visits: Vec<(u32, Tile)>,
    spreads: u32,
    work_left: u32,
}

/// Single moves that take the area's first unit to its goal, or nearer than `record`, and leave
/// every unit that is on its goal there. It gives up after about `work`.
pub(super) fn find(
    board: &Board<'_>,
    area: &Area,
    record: Cost,
    work: u32,
) -> Option<Vec<Vec<(Id, State)>>> {
    let leader = *area.units.first().filter(|&&id| board.mover(id).size == 1)?;
    let mut exchange = Exchange::new(board, area, work);
    let mut holders = exchange.holders.clone();
    let (mut at, mut displaced, mut kept) = (0, Vec::new(), 0);
    let mut cost = board.own_cost(leader, area.tiles[at]);
    while let Some(next) = exchange.neighbours[at]
        .iter()
        .copied()
        .min_by_key(|&it| board.own_cost(leader, area.tiles[it]))
    {
        let (rest, holder) = (board.own_cost(leader, area.tiles[next]), exchange.holders[next]);
        let is_on_goal = holder.is_some_and(|id| {
            board.mover(id).search.is_some() && board.own_cost(id, area.tiles[next]) == 0
        });
        if rest >= cost || rest == 0 && is_on_goal || !exchange.advance(at, next) {
            break;
        }
        displaced.extend(holder.map(|_| (at, next, is_on_goal)));
        (at, cost) = (next, rest);
        if holder.is_none() || cost == 0 {
            // Those that it has passed are one tile back. The last of them cannot return if the
            // unit has taken its place, and then changes places with the others in turn.
            let first = displaced.iter().position(|it| it.2).unwrap_or(displaced.len());
            let mut returning = displaced[first..].iter().rev().filter(|it| it.1 != at);
            if !returning.all(|it| exchange.advance(it.0, it.1)) {
                break;
            }
            displaced.clear();
            kept = if cost == 0 || cost < record { exchange.moves.len() } else { kept };
            if kept > ENOUGH_MOVES {
                break;
            }
        }
    }
    let mut moves: Vec<(Tile, Tile)> = Vec::new();
    for &(from, to) in &exchange.moves[..kept] {
        if moves.pop_if(|last| *last == (to, from)).is_none() {
            moves.push((from, to));
        }
    }
    let steps = moves.iter().map(|&(from, to)| {
        holders.swap(from, to);
        Some(vec![(holders[to]?, area.tiles[to])])
    });
    steps.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
}

impl Exchange {
    fn new(board: &Board<'_>, area: &Area, work: u32) -> Self {
        let count = area.tiles.len();
        let (mut holders, mut is_closed, mut kinds) =
            (vec![None; count], vec![false; count], Vec::new());
        let index = |state: State| area.indices.get(&state).map(|&it| usize::from(it));
        for &id in &area.units {
            let mover = board.mover(id);
            for tile in tiles(board.layout, mover.at, mover.size).filter_map(index) {
                (holders[tile], is_closed[tile]) = (Some(id), mover.size > 1);
            }
            kinds.extend((mover.size == 1).then_some(usize::from(mover.kind)));
        }
        area.fence.iter().filter_map(|&it| index(it)).for_each(|it| is_closed[it] = true);
        kinds.sort_unstable();
        kinds.dedup();
        let around = |&from: &State| {
            let mut all = Vec::new();
            board.moves(area.units[0], from, |step| {
                let mut kinds = kinds.iter().map(|&it| &board.kinds[it]);
                let is_two_way =
                    kinds.all(|it| it.allows(from, step.to) && it.allows(step.to, from));
                all.extend(
                    index(step.to).filter(|&it| is_two_way && !is_closed[it] && !all.contains(&it)),
                );
            });
            all
        };
        let neighbours = area.tiles.iter().map(around).collect();
        Self {
            neighbours,
            holders,
            moves: Vec::new(),
            visits: vec![(0, 0); count],
            spreads: 0,
            work_left: work,
        }
    }

    fn shift(&mut self, from: Tile, to: Tile) {
        self.holders.swap(from, to);
        self.moves.push((from, to));
        self.work_left = self.work_left.saturating_sub(1);
    }

    /// Takes back all but the first moves.
    fn undo(&mut self, kept: usize) {
        self.moves.drain(kept..).rev().for_each(|(from, to)| self.holders.swap(from, to));
    }

    /// The way from `start` to the nearest tile that `is_wanted`, past none that is `barred`.
    fn way(
        &mut self,
        start: Tile,
        barred: &[Tile],
        is_wanted: impl Fn(&Self, Tile) -> bool,
    ) -> Option<Vec<Tile>> {
        self.spreads += 1;
        for &tile in barred.iter().chain([&start]) {
            self.visits[tile].0 = self.spreads;
        }
        let (mut reached, mut count) = (vec![start], 0);
        while !is_wanted(self, *reached.get(count)?) {
            self.work_left = self.work_left.checked_sub(1)?;
            for &next in &self.neighbours[reached[count]] {
                if self.visits[next].0 != self.spreads {
                    self.visits[next] = (self.spreads, reached[count]);
                    reached.push(next);
                }
            }
            count += 1;
        }
        let back = |&it: &Tile| (it != start).then(|| self.visits[it].1);
        let mut way: Vec<Tile> = std::iter::successors(Some(reached[count]), back).collect();
        way.reverse();
        Some(way)
    }

    /// Empties a tile by pushing units towards the nearest free one.
    fn clear(&mut self, tile: Tile, barred: &[Tile]) -> bool {
        let Some(way) = self.way(tile, barred, |all, it| all.holders[it].is_none()) else {
            return false;
        };
        way.windows(2).rev().for_each(|it| self.shift(it[0], it[1]));
        true
    }

    /// Moves a unit to the next tile. If another is there, the two change places.
    fn advance(&mut self, from: Tile, to: Tile) -> bool {
        if self.holders[to].is_none() {
            self.shift(from, to);
            return true;
        }
        let (kept, mut tried) = (self.moves.len(), Vec::new());
        let is_junction = |all: &Self, tile: Tile| all.neighbours[tile].len() > 2;
        while let Some(mut way) =
            self.way(from, &[], |all, it| is_junction(all, it) && !tried.contains(&it))
        {
            tried.extend(way.last().copied());
            // The unit that is further from the junction follows the other.
            if way.get(1) != Some(&to) {
                way.insert(0, to);
            }
            if self.pass_at_end_of(&way) {
                return true;
            }
            self.undo(kept);
        }
        false
    }

    /// Has the units on the first two tiles of a way change places at its last, and come back.
    fn pass_at_end_of(&mut self, way: &[Tile]) -> bool {
        let first = self.moves.len();
        for part in way.windows(3) {
            if !self.clear(part[2], &part[..2]) {
                return false;
            }
            self.shift(part[1], part[2]);
            self.shift(part[0], part[1]);
        }
        let (behind, junction, mut sides) = (way[way.len() - 2], way[way.len() - 1], Vec::new());
        let mut barred = vec![behind, junction];
        for side in self.neighbours[junction].clone() {
            if side != behind && sides.len() < 2 && self.clear(side, &barred) {
                barred.push(side);
                sides.push(side);
            }
        }
        let [left, right] = sides[..] else { return false };
        let last = self.moves.len();
        for way in [
            &[junction, left][..],
            &[behind, junction, right],
            &[left, junction, behind],
            &[right, junction],
        ] {
            way.windows(2).for_each(|it| self.shift(it[0], it[1]));
        }
        for number in (first..last).rev() {
            let (from, to) = self.moves[number];
            self.shift(to, from);
        }
        true
    }
}
