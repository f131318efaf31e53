//! Landmarks for the search over blocks, which stay true through edits.
//!
//! Each position on a rim has a *potential* for each of 16 landmarks round the map's edge: about its
//! cost to that landmark. A way can cost no less than the potential falls along it (Goldberg and
//! Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005). That holds as long
//! as no way across a block falls by more than it costs. So an edit that makes ways dearer needs
//! nothing done, and one that makes them cheaper is mended by lowering potentials from there outwards.

use std::{cmp::Reverse, collections::BinaryHeap};

use fearless_simd::{Simd, dispatch, i32x16, prelude::*};

use super::{
    Blocks,
    lane::level,
    square::{BORDERS, BlockGrid, PITCH, RIM, RIM_PLACES, SIDE, each_bit},
    tables::{LINE, Rim},
};
use crate::{
    Point, Rect,
    map::NavMap,
    types::{capacity::reallocate, cost::Cost},
};

const LANDMARKS: usize = LINE;
/// Potentials count in units of which the map's cheapest step has from 2 to the power of this, to
/// twice as many.
const STEP_BITS: u32 = 12;
/// They are all measured anew once the cheapest step has moved by more bits than this.
const DRIFT: u32 = 5;
/// Where there is no way across a block, potentials are lowered as if there were one of some 700
/// steps. So every position has one, and a new door lowers little more than the room behind it.
const WALL: i32 = 1 << (STEP_BITS + 10);
/// The potential of a position that no lowering has reached.
const FAR: i32 = 1 << 30;
/// A potential is not lowered by this little, which would only spread the noise of rounding.
const TOLERANCE: i32 = 7;
/// One landmark is placed and measured anew each time that this share of the map has changed.
const RENEWAL: usize = 64;
/// A block that has no tables is reckoned to take as long to cross as this many that have.
const UNSOLVED_WORK: u64 = 32;

/// An edit that eases a block pays for lowering across this many, about twice its repair. So upkeep
/// keeps pace with edits, up to what takes a few milliseconds.
const CREDIT: u64 = 192;
const MAX_CREDIT: u64 = 8192;

/// One position's potentials.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Line([i32; LANDMARKS]);

/// A block keeps the positions of its top edge and then its left, without their last.
type Edges = [Line; 2 * PITCH - 1];
const UNREACHED: Edges = [Line([FAR; LANDMARKS]); _];

/// For each position on a rim, the columns and rows to the block that keeps it, and its line there.
const KEEPERS: [[u8; 3]; RIM] = {
    let (mut keepers, mut number) = ([[0; 3]; RIM], 0);
    while number < RIM {
        let (x, y) = (RIM_PLACES[number] as usize % SIDE, RIM_PLACES[number] as usize / SIDE);
        let line = if y % PITCH == 0 { x % PITCH } else { PITCH - 1 + y };
        keepers[number] = [(x / PITCH) as u8, (y / PITCH) as u8, line as u8];
        number += 1;
    }
    keepers
};

/// The blocks across which one landmark's potentials have yet to be lowered. It bounds nothing
/// until there are none.
#[derive(Clone, Debug, Default)]
struct Backlog {
    /// By block: the positions that are news to it, and its key in the queue if there are any.
    news: Vec<(u64, i32)>,
    /// By the least potential among the news, with the block's row and column.
    queue: BinaryHeap<Reverse<(i32, i32, i32)>>,
}

#[derive(Clone, Debug)]
pub(super) struct Potentials {
    /// The blocks that there is room for, and one more column and row to keep their far edges.
    capacity: BlockGrid,
    edges: Vec<Edges>,
    /// A unit of potential is 2 to the power of this, in costs.
    shift: u32,
    backlogs: [Backlog; LANDMARKS],
    /// How many tiles have changed that no renewal has made up for.
    age: usize,
    /// The work that edits have paid for, and that the next upkeep may do besides its own.
    credit: u64,
    /// The landmark that was renewed the longest ago.
    oldest: usize,
}

/// The potentials of a search's start, from which the cost to any rim is bounded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Summit {
    line: [i32; LANDMARKS],
    /// A bound gives up one part in 2 to the power of this, for the tolerance and the rounding.
    slack: u32,
    /// Whether every landmark is of use. A few alone may bound some ways worse than distance does.
    pub(super) is_whole: bool,
}

fn capacity_of(map: &NavMap) -> BlockGrid {
    BlockGrid { all: BlockGrid::with_room(map.layout()).all.grown(0, 1) }
}

fn cheapest_step(map: &NavMap) -> Cost {
    let [straight, diagonal] = map.positions().lightest().costs;
    straight.min(diagonal).max(1)
}

fn shift_for(map: &NavMap) -> u32 {
    cheapest_step(map).ilog2().saturating_sub(STEP_BITS)
}

impl Potentials {
    /// The most that they take for a map.
    pub(super) fn bytes_for(map: &NavMap) -> usize {
        // A queue seldom has more than one entry for a block.
        let backlog = size_of::<(u64, i32)>() + size_of::<(i32, i32, i32)>();
        capacity_of(map).all.area() * (size_of::<Edges>() + LANDMARKS * backlog)
    }

    /// With every landmark still to be placed.
    pub(super) fn new(map: &NavMap) -> Self {
        let (capacity, backlogs) = (capacity_of(map), Default::default());
        let edges = vec![UNREACHED; capacity.all.area()];
        let mut potentials =
            Self { capacity, edges, shift: 0, backlogs, age: usize::MAX, credit: 0, oldest: 0 };
        potentials.backlogs.iter_mut().for_each(|it| it.news = vec![(0, 0); capacity.all.area()]);
        potentials
    }

    /// Follows a map to other bounds. `old` has the blocks that it had.
    pub(super) fn reshape(&mut self, map: &NavMap, old: BlockGrid) {
        let (capacity, grid) = (capacity_of(map), BlockGrid::new(map.layout().bounds()));
        for at in old.all.without(grid.all).flat_map(Rect::points) {
            self.backlogs.iter_mut().for_each(|it| it.news[self.capacity.number(at)].0 = 0);
        }
        if capacity != self.capacity {
            let (capacities, kept) =
                ([self.capacity.all, capacity.all], old.all.intersection(grid.all).grown(0, 1));
            let kept = kept.intersection(capacities[0]).intersection(capacities[1]);
            reallocate(&mut self.edges, capacities, kept, &UNREACHED);
            self.backlogs
                .iter_mut()
                .for_each(|it| reallocate(&mut it.news, capacities, kept, &(0, 0)));
            self.capacity = capacity;
        }
    }

    /// Notes that some tiles have changed, and the blocks in which that may have made a way cheaper.
    pub(super) fn note_edit(&mut self, tiles: usize, eased: impl Iterator<Item = Point>) {
        self.age = self.age.saturating_add(tiles);
        for block in eased {
            self.credit = (self.credit + CREDIT).min(MAX_CREDIT);
            (0..LANDMARKS).for_each(|landmark| self.tell(landmark, block, u64::MAX, 0));
        }
    }

    #[inline]
    pub(super) fn needs_upkeep(&self, map: &NavMap) -> bool {
        self.age > renewal(map)
            || shift_for(map).abs_diff(self.shift) > DRIFT
            || self.backlogs.iter().any(|it| !it.queue.is_empty())
    }

    /// Lowers potentials across about this many blocks.
    pub(super) fn keep_up(&mut self, blocks: Blocks<'_>, mut work: u64) {
        let (map, shift) = (blocks.map, shift_for(blocks.map));
        work = work.saturating_add(std::mem::take(&mut self.credit));
        if self.age >= LANDMARKS * renewal(map) || shift.abs_diff(self.shift) > DRIFT {
            (self.age, self.shift) = (0, shift);
            self.edges.fill(UNREACHED);
            (0..LANDMARKS).for_each(|landmark| self.place(map, landmark));
        }
        // Short backlogs go first, so that one long one does not hold up every landmark.
        for share in [work / (2 * LANDMARKS as u64), work] {
            for landmark in 0..LANDMARKS {
                let share = share.min(work);
                work = work.saturating_sub(
                    dispatch!(level(), simd => self.lower(simd, blocks, landmark, share)),
                );
            }
        }
        if self.age > renewal(map) && work > 0 {
            let landmark = self.oldest;
            (self.age, self.oldest) = (self.age - renewal(map), (landmark + 1) % LANDMARKS);
            self.edges.as_flattened_mut().iter_mut().for_each(|line| line.0[landmark] = FAR);
            self.place(map, landmark);
            dispatch!(level(), simd => self.lower(simd, blocks, landmark, work));
        }
    }

    /// Puts a landmark on the map's edge, once its potentials have been wiped.
    fn place(&mut self, map: &NavMap, landmark: usize) {
        let (grid, side, quarters) =
            (BlockGrid::new(map.layout().bounds()), landmark % 4, landmark as i32 / 4);
        let Rect { min, max } = grid.all;
        let (dx, dy) = ((max.x - min.x) * quarters / 4, (max.y - min.y) * quarters / 4);
        let (x, y) =
            [(min.x + dx, min.y), (max.x, min.y + dy), (max.x - dx, max.y), (min.x, max.y - dy)]
                [side];
        let (block, backlog) = (Point::new(x, y), &mut self.backlogs[landmark]);
        backlog.queue.clear();
        backlog.news.fill((0, 0));
        // The whole outer edge of the block, since any one position may be in a wall.
        let positions = BORDERS[side].shared;
        for number in each_bit(positions) {
            let (keeper, line) = self.keeper(self.capacity.number(block), number);
            self.edges[keeper][line].0[landmark] = 0;
        }
        self.tell(landmark, block, positions, 0);
        self.pass_on(grid, landmark, block, positions, &[0; RIM]);
    }

    /// Works at one landmark's backlog, and gives the work done.
    #[inline(always)]
    fn lower<S: Simd>(&mut self, simd: S, blocks: Blocks<'_>, landmark: usize, work: u64) -> u64 {
        let (grid, mut done) = (BlockGrid::new(blocks.map.layout().bounds()), 0);
        while done < work
            && let Some(Reverse((key, y, x))) = self.backlogs[landmark].queue.pop()
        {
            let (at, number) = (Point::new(x, y), self.capacity.number(Point::new(x, y)));
            let Some(news) = self.backlogs[landmark]
                .news
                .get_mut(number)
                .filter(|it| grid.all.contains(at) && it.0 != 0 && it.1 == key)
            else {
                continue;
            };
            let news = std::mem::take(&mut news.0);
            let (mut potentials, mut rim): ([i32; RIM], Rim) = ([0; RIM], [0; RIM]);
            for position in 0..RIM {
                let (keeper, line) = self.keeper(number, position);
                potentials[position] = self.edges[keeper][line].0[landmark];
                rim[position] = (potentials[position] as Cost) << self.shift;
            }
            done += if blocks.has(at) { 1 } else { UNSOLVED_WORK };
            let mut made = None;
            blocks.get(at, &mut made).cross(simd, &mut rim, news);
            let by_wall = each_bit(news).map(|it| potentials[it]).min().unwrap_or(FAR) + WALL;
            let mut lowered = 0;
            for position in 0..RIM {
                // Rounding up keeps a way in parts from seeming cheaper than the whole.
                let offer =
                    (((rim[position] + (1 << self.shift) - 1) >> self.shift) as i32).min(by_wall);
                lowered |= u64::from(offer + TOLERANCE < potentials[position]) << position;
                potentials[position] = offer;
            }
            for position in each_bit(lowered) {
                let (keeper, line) = self.keeper(number, position);
                self.edges[keeper][line].0[landmark] = potentials[position];
            }
            self.pass_on(grid, landmark, at, lowered, &potentials);
        }
        done
    }

    fn pass_on(
        &mut self,
        grid: BlockGrid,
        landmark: usize,
        block: Point,
        lowered: u64,
        potentials: &[i32; RIM],
    ) {
        for border in &BORDERS {
            let (next, news) =
                (block.shifted(border.towards.0, border.towards.1), lowered & border.shared);
            if let Some(key) = each_bit(news).map(|it| potentials[it]).min()
                && grid.all.contains(next)
            {
                self.tell(landmark, next, border.mirrored(news), key);
            }
        }
    }

    #[inline]
    fn tell(&mut self, landmark: usize, block: Point, positions: u64, key: i32) {
        let Backlog { news, queue } = &mut self.backlogs[landmark];
        let news = &mut news[self.capacity.number(block)];
        if news.0 == 0 || key < news.1 {
            news.1 = key;
            queue.push(Reverse((key, block.y, block.x)));
        }
        news.0 |= positions;
    }

    /// Where the potentials are of a position on the rim of the block with this number.
    #[inline(always)]
    fn keeper(&self, block: usize, position: usize) -> (usize, usize) {
        let [columns, rows, line] = KEEPERS[position].map(usize::from);
        let stride = (self.capacity.all.max.x - self.capacity.all.min.x + 1) as usize;
        (block + columns + rows * stride, line)
    }

    /// For a start in `block`, with these costs to its rim. None if no landmark is of use.
    pub(super) fn summit(&self, map: &NavMap, block: Point, ways_out: &Rim) -> Option<Summit> {
        let slack = (cheapest_step(map) >> self.shift)
            .checked_div(TOLERANCE as Cost + 1)?
            .checked_ilog2()?;
        let mut line = [FAR; LANDMARKS];
        for (position, cost) in ways_out.iter().enumerate() {
            let (keeper, number) = self.keeper(self.capacity.number(block), position);
            let cost = (cost >> self.shift).min(FAR as Cost - 1) as i32;
            for (least, potential) in line.iter_mut().zip(self.edges[keeper][number].0) {
                *least = (potential + cost).min(*least);
            }
        }
        for (potential, backlog) in line.iter_mut().zip(&self.backlogs) {
            *potential *= i32::from(backlog.queue.is_empty());
        }
        let is_whole = self.backlogs.iter().all(|it| it.queue.is_empty());
        Some(Summit { line, slack, is_whole })
            .filter(|_| line != [0; LANDMARKS] && self.age != usize::MAX)
    }

    /// The least, among some positions of a block's rim, of the cost on from there and the bound on
    /// the cost of getting there.
    #[inline(always)]
    pub(super) fn least_total<S: Simd>(
        &self,
        simd: S,
        summit: &Summit,
        block: Point,
        rim: &Rim,
        positions: u64,
    ) -> Cost {
        let (top, block, mut least) =
            (i32x16::load_array(simd, summit.line), self.capacity.number(block), Cost::MAX);
        for position in each_bit(positions) {
            let (keeper, line) = self.keeper(block, position);
            let fall =
                (top - i32x16::load_array_ref(simd, &self.edges[keeper][line].0)).reduce_max();
            let bound = (fall - (fall >> summit.slack) - 1).max(0) as Cost;
            least = least.min(rim[position].saturating_add(bound << self.shift));
        }
        least
    }
}

fn renewal(map: &NavMap) -> usize {
    (map.layout().bounds().area() / RENEWAL).max(PITCH * PITCH)
}
