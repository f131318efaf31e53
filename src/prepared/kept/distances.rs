//! The exact cost to the goal, worked out block by block from the goal towards the start.
//!
//! This is A* run backwards, on blocks. A block waits in the queue while some position on its rim
//! has *news*: a cost that a neighbour has lowered. A visit carries the news across the block, and
//! passes on whatever that lowers. A block may be visited again, but on average seldom is.

use fearless_simd::{Simd, dispatch};

use super::{
    Blocks, Kept,
    block::Block,
    lane::level,
    potentials::Summit,
    prices::Inside,
    square::{
        BORDERS, BlockGrid, MARGIN, PITCH, RIM, SIDE, area_of, each_bit, point_in, rim_number,
    },
    tables::{Lowered, Rim},
};
use crate::{
    Point, Rect,
    kernel::{Heap, State},
    map::{NavMap, VIA_LINK, View},
    types::{cost::Cost, movement::Direction},
};

/// The least that the way from the start to any position of an area can cost. No move may raise it
/// by more than the move's own cost.
pub(crate) type Floor<'a> = &'a dyn Fn(Rect) -> Cost;

/// What one search knows about one block.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Patch {
    /// Every block that shares a position has the same cost for it.
    pub(super) rim: Rim,
    /// A bit for each position on the rim that a neighbour has lowered since the last visit.
    news: u64,
    /// The positions that have ever been news. A cheapest way leaves the block by one of them.
    pub(super) exits: u64,
    /// Its place in the queue, or `Cost::MAX`.
    key: Cost,
    pub(super) block: Point,
    /// Its place among the insides. While the search runs, only a block that holds a goal or an end
    /// of a passage has one, and that block is flooded at each visit.
    pub(super) inside: Option<u32>,
    pub(super) has_goal: bool,
    is_flooded: bool,
}

const UNTOUCHED: u32 = u32::MAX;

/// Its vectors are kept from one search to the next, so a warm search allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Distances {
    pub(super) grid: BlockGrid,
    /// By block, its place among the patches. The start's block comes first.
    numbers: Vec<u32>,
    pub(super) patches: Vec<Patch>,
    pub(super) insides: Vec<Inside>,
    queue: Heap,
    pub(super) start: Point,
    /// The costs from the start to the rim of its block.
    pub(super) ways_out: Vec<Cost>,
    /// The least cost found so far from the start.
    best: Cost,
    /// Set if it steers by the landmarks. Which blocks it visits then depends on past edits.
    summit: Option<Summit>,
    /// Every cost is exact that, with the bound on the way to its position, comes to less than this.
    horizon: Cost,
    /// Moves that lead into the block being visited from afar, and the costs that they give.
    far_moves: Vec<(State, Cost)>,
}

impl Distances {
    /// With `landmarks`, the search must be run to its end on the same `blocks`, and is good only
    /// for reading a path off. They know of no passage or seam.
    pub(crate) fn begin(
        &mut self,
        blocks: Blocks<'_>,
        floor: Floor<'_>,
        start: Point,
        goals: &[State],
        landmarks: bool,
    ) {
        for patch in self.patches.drain(..) {
            self.numbers[self.grid.number(patch.block)] = UNTOUCHED;
        }
        self.grid = BlockGrid::new(blocks.map.layout().bounds());
        self.numbers.resize(self.grid.all.area(), UNTOUCHED);
        self.insides.clear();
        self.queue.clear();
        (self.start, self.best, self.horizon) = (start, Cost::MAX, 0);
        let (block, place) = self.grid.home(start);
        self.touch(block);
        let ways_out = blocks.get(block, &mut None).ways_out(place);
        ways_out[..].clone_into(&mut self.ways_out);
        self.summit = blocks
            .potentials
            .filter(|_| landmarks)
            .and_then(|it| it.summit(blocks.map, block, &ways_out));
        for &goal in goals {
            let patch = self.offer(floor, blocks.map.layout().point(goal), 0);
            self.patches[patch].has_goal = true;
        }
    }

    /// Visits up to `budget` blocks. Returns whether it has got past the start by `margin`, or past
    /// `greatest`. It may be left unfinished, and is still a true guide.
    pub(crate) fn advance(
        &mut self,
        blocks: Blocks<'_>,
        floor: Floor<'_>,
        limits: [Cost; 2],
        budget: &mut u64,
    ) -> bool {
        dispatch!(level(), simd => self.advance_with(simd, blocks, floor, limits, budget))
    }

    #[inline(always)]
    fn advance_with<S: Simd>(
        &mut self,
        simd: S,
        blocks: Blocks<'_>,
        floor: Floor<'_>,
        [margin, greatest]: [Cost; 2],
        budget: &mut u64,
    ) -> bool {
        let short_shelf = blocks.shelf.filter(|it| it.is_short());
        loop {
            let Some(entry) = self.queue.pop() else {
                self.horizon = Cost::MAX;
                return true;
            };
            let (key, patch) = ((entry >> 64) as Cost, entry as u32 as usize);
            if self.patches[patch].key != key {
                continue;
            }
            self.horizon = key;
            let is_done = key > self.best.saturating_add(margin).min(greatest);
            if is_done || *budget == 0 {
                self.queue.push(entry);
                return is_done;
            }
            *budget -= 1;
            if let Some(shelf) = short_shelf {
                shelf.note_visit(self.patches[patch].block);
            }
            self.visit(simd, blocks, floor, patch);
        }
    }

    /// The cost from the start, if the search has gone far enough to be sure of it.
    pub(crate) fn exact_cost(&self) -> Option<Cost> {
        Some(self.best).filter(|&cost| cost < self.horizon)
    }

    /// The least that the way from `at` to a goal can cost, once a search without landmarks has
    /// stopped. It is `Cost::MAX` if there is no way.
    pub(crate) fn cost_to_goal(
        &mut self,
        (map, kept): (&NavMap, Option<&Kept>),
        floor: Floor<'_>,
        at: Point,
    ) -> Cost {
        if !self.grid.covers(at) {
            // The map has grown since the search began.
            return 0;
        }
        let beyond = match self.horizon {
            Cost::MAX => Cost::MAX,
            horizon => horizon.saturating_sub(floor(Rect::at(at))),
        };
        let (block, place) = self.grid.home(at);
        let Some(patch) = self.patch(block) else { return beyond };
        if let Some(number) = rim_number(place) {
            return self.patches[patch].rim[number].min(beyond);
        }
        let inside = self.inside(patch);
        let (patch, inside) = (&mut self.patches[patch], &mut self.insides[inside]);
        if !std::mem::replace(&mut patch.is_flooded, true) {
            Blocks::of(map, kept, |blocks| {
                blocks.get(block, &mut None).flood(&mut { patch.rim }, inside)
            });
        }
        inside[place + MARGIN].min(beyond)
    }

    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, blocks: Blocks<'_>, floor: Floor<'_>, number: usize) {
        let (patch, mut made) = (&mut self.patches[number], None);
        let block = blocks.get(patch.block, &mut made);
        let lowered = if block.landings.is_empty() && patch.inside.is_none() {
            block.cross(simd, &mut patch.rim, patch.news)
        } else {
            self.flood(blocks, block, number)
        };
        let patch = &mut self.patches[number];
        (patch.news, patch.key) = (0, Cost::MAX);
        if number == 0 {
            self.note_start();
        }
        self.pass_on::<S, 0>(simd, blocks, floor, number, lowered);
        self.pass_on::<S, 1>(simd, blocks, floor, number, lowered);
        self.pass_on::<S, 2>(simd, blocks, floor, number, lowered);
        self.pass_on::<S, 3>(simd, blocks, floor, number, lowered);
        while let Some((from, cost)) = self.far_moves.pop() {
            let from = blocks.map.layout().point(from);
            if self.grid.covers(from) {
                self.offer(floor, from, cost);
            }
        }
    }

    /// Visits a block whose inside matters, and notes the moves that lead into it from afar.
    #[inline(never)]
    fn flood(&mut self, blocks: Blocks<'_>, block: &Block, number: usize) -> Lowered {
        let inside = self.inside(number);
        let (patch, inside) = (&mut self.patches[number], &mut self.insides[inside]);
        let (lowered, view) = (block.flood(&mut patch.rim, inside), View::plain(blocks.map));
        patch.is_flooded = true;
        for &place in &block.landings {
            let (landing, cost) =
                (view.layout.state_inside(point_in(patch.block, place)), inside[place + MARGIN]);
            view.moves(landing, true, |step| {
                let near = view.layout.step(step.from, Direction::from_number(step.via));
                if cost < Cost::MAX && (step.via == VIA_LINK || near != landing) {
                    self.far_moves.push((step.from, cost + view.cost(step)));
                }
            });
        }
        lowered
    }

    #[inline(never)]
    fn note_start(&mut self) {
        let (patch, place) = (&self.patches[0], self.grid.home(self.start).1);
        let by_rim = self.ways_out.iter().zip(patch.rim).map(|(out, on)| out.saturating_add(on));
        let within = patch.inside.map(|it| self.insides[it as usize][place + MARGIN]);
        self.best = by_rim.chain(within).fold(Cost::MAX, Cost::min);
    }

    /// Gives the costs just lowered on one side of a block's rim to the neighbour there, and those
    /// of the corner before it to the neighbour at that corner.
    #[inline(always)]
    fn pass_on<S: Simd, const SIDE_NUMBER: usize>(
        &mut self,
        simd: S,
        blocks: Blocks<'_>,
        floor: Floor<'_>,
        number: usize,
        lowered: Lowered,
    ) {
        self.pass_over::<S, SIDE>(simd, blocks, floor, number, lowered, SIDE_NUMBER);
        self.pass_over::<S, 1>(simd, blocks, floor, number, lowered, SIDE_NUMBER + 4);
    }

    #[inline(always)]
    fn pass_over<S: Simd, const LENGTH: usize>(
        &mut self,
        simd: S,
        blocks: Blocks<'_>,
        floor: Floor<'_>,
        number: usize,
        lowered: Lowered,
        side: usize,
    ) {
        let (block, border) = (self.patches[number].block, &BORDERS[side]);
        let next = block.shifted(border.towards.0, border.towards.1);
        if lowered.all & border.shared == 0 || !self.grid.all.contains(next) {
            return;
        }
        let other = self.touch(next);
        let Ok([ours, theirs]) = self.patches.get_disjoint_mut([number, other]) else { return };
        for position in side % 4 * PITCH..side % 4 * PITCH + LENGTH {
            theirs.rim[(border.sum + RIM - position) % RIM] = ours.rim[position % RIM];
        }
        let news = lowered.news_among(border.shared);
        theirs.news |= border.mirrored(news);
        theirs.exits |= border.mirrored(news);
        let mut key = 0;
        if let Some((summit, potentials)) = self.summit.as_ref().zip(blocks.potentials) {
            key = potentials.least_total(simd, summit, block, &ours.rim, news);
        }
        if !self.summit.is_some_and(|it| it.is_whole) {
            // What is news depends on the block's repair, and this order must not.
            let least = each_bit(lowered.all & border.shared)
                .fold(Cost::MAX, |least, it| least.min(ours.rim[it]));
            key = key.max(least.saturating_add(floor(area_of(block).intersection(area_of(next)))));
        }
        self.enqueue(other, key);
    }

    /// Notes a way to a goal from any position on the map, and gives the number of its patch.
    fn offer(&mut self, floor: Floor<'_>, at: Point, cost: Cost) -> usize {
        let (block, place) = self.grid.home(at);
        let patch = self.touch(block);
        let inside = self.inside(patch);
        if cost < self.insides[inside][place + MARGIN] {
            self.insides[inside][place + MARGIN] = cost;
            self.enqueue(patch, cost.saturating_add(floor(Rect::at(at))));
        }
        patch
    }

    #[inline(always)]
    fn enqueue(&mut self, number: usize, key: Cost) {
        let patch = &mut self.patches[number];
        patch.is_flooded = false;
        if key < patch.key {
            patch.key = key;
            self.queue.push(u128::from(key) << 64 | number as u128);
        }
    }

    #[inline(always)]
    pub(super) fn patch(&self, block: Point) -> Option<usize> {
        let number = self.numbers[self.grid.number(block)];
        (number != UNTOUCHED).then_some(number as usize)
    }

    /// The number of a block's patch, which is made if need be.
    #[inline(always)]
    fn touch(&mut self, block: Point) -> usize {
        if let Some(number) = self.patch(block) {
            return number;
        }
        self.numbers[self.grid.number(block)] = self.patches.len() as u32;
        let (rim, key) = ([Cost::MAX; RIM], Cost::MAX);
        self.patches.push(Patch {
            rim,
            news: 0,
            exits: 0,
            key,
            block,
            inside: None,
            has_goal: false,
            is_flooded: false,
        });
        self.patches.len() - 1
    }

    /// The number of a patch's inside, which is made if need be.
    fn inside(&mut self, patch: usize) -> usize {
        *self.patches[patch].inside.get_or_insert_with(|| {
            self.insides.push([Cost::MAX; _]);
            self.insides.len() as u32 - 1
        }) as usize
    }
}
