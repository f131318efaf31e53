//! The exact cost to the goal, worked out block by block from the goal towards the start.
//!
//! This is A* run backwards, on blocks. A block waits in the queue while some position on its rim
//! has *news*: a cost that a neighbour has lowered. A visit carries the news across the block, and
//! passes on whatever that lowers. A block may be visited again, but on average seldom is.

use super::{
    Blocks,
    square::{BORDERS, BlockGrid, MARGIN, RIM, each_bit, rim_number},
    tables::{Inside, Lowered, Rim},
};
use crate::{
    Point, Rect,
    kernel::{Heap, State},
    map::{VIA_LINK, View},
    types::{cost::Cost, movement::Direction},
};

/// The least that the way from the start to any position of an area can cost. No move may raise it
/// by more than the move's own cost.
pub(crate) type Floor<'a> = &'a dyn Fn(Rect) -> Cost;

/// What one search knows about one block.
#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub(super) rim: Rim,
    /// A bit for each position on the rim that a neighbour has lowered since the last visit.
    news: u64,
    /// The positions on the rim whose cost is that of a way through this very block.
    pub(super) own: u64,
    /// Its place in the queue, or `Cost::MAX`.
    key: Cost,
    pub(super) block: Point,
    /// Its place among the insides. While the search runs, only a block that holds the start, a
    /// goal or an end of a passage has one, and that block is flooded at each visit.
    pub(super) inside: Option<u32>,
    is_flooded: bool,
}

const UNTOUCHED: u32 = u32::MAX;

/// Its vectors are kept from one search to the next, so a warm search allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Distances {
    pub(super) grid: BlockGrid,
    /// By block, its place among the patches.
    numbers: Vec<u32>,
    pub(super) patches: Vec<Patch>,
    pub(super) insides: Vec<Inside>,
    queue: Heap,
    pub(super) start: Point,
    /// Every cost is exact that, with the floor of its position, comes to less than this.
    horizon: Cost,
    /// Moves that lead into the block being visited from afar, and the costs that they give.
    far_moves: Vec<(State, Cost)>,
}

impl Distances {
    pub(crate) fn begin(
        &mut self,
        blocks: Blocks<'_>,
        floor: Floor<'_>,
        start: Point,
        goals: &[State],
    ) {
        for patch in self.patches.drain(..) {
            self.numbers[self.grid.number(patch.block)] = UNTOUCHED;
        }
        self.grid = BlockGrid::new(blocks.map.layout().bounds());
        self.numbers.resize(self.grid.blocks(), UNTOUCHED);
        self.insides.clear();
        self.queue.clear();
        (self.start, self.horizon) = (start, 0);
        let patch = self.touch(self.grid.home(start).0);
        self.inside(patch);
        for &goal in goals {
            self.offer(floor, blocks.map.layout().point(goal), 0);
        }
    }

    /// Visits up to `budget` blocks. Returns whether it has got past the start by `margin`, or past
    /// `greatest`. It may be left unfinished, and is still a true guide.
    pub(crate) fn advance(
        &mut self,
        blocks: Blocks<'_>,
        floor: Floor<'_>,
        [margin, greatest]: [Cost; 2],
        budget: &mut u64,
    ) -> bool {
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
            let is_done = key > self.cost_of_start().saturating_add(margin).min(greatest);
            if is_done || *budget == 0 {
                self.queue.push(entry);
                return is_done;
            }
            *budget -= 1;
            self.visit(blocks, floor, patch);
        }
    }

    /// The least cost found so far from the start. Its block is always the first to get an inside.
    #[inline]
    pub(super) fn cost_of_start(&self) -> Cost {
        self.insides[0][self.grid.home(self.start).1 + MARGIN]
    }

    /// The cost from the start, if the search has gone far enough to be sure of it.
    pub(crate) fn exact_cost(&self) -> Option<Cost> {
        Some(self.cost_of_start()).filter(|&cost| cost < self.horizon)
    }

    /// The least that the way from `at` to a goal can cost, once the search has stopped. It is
    /// `Cost::MAX` if there is no way.
    pub(crate) fn cost_to_goal(&mut self, blocks: Blocks<'_>, floor: Floor<'_>, at: Point) -> Cost {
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
        let patch = &mut self.patches[patch];
        if !std::mem::replace(&mut patch.is_flooded, true) {
            blocks.with(block, |block| block.flood(&mut { patch.rim }, &mut self.insides[inside]));
        }
        self.insides[inside][place + MARGIN].min(beyond)
    }

    fn visit(&mut self, blocks: Blocks<'_>, floor: Floor<'_>, number: usize) {
        let lowered = blocks.with(self.patches[number].block, |block| {
            if block.landings.is_empty() && self.patches[number].inside.is_none() {
                let patch = &mut self.patches[number];
                return block.cross(&mut patch.rim, patch.news);
            }
            let inside = self.inside(number);
            let (patch, inside) = (&mut self.patches[number], &mut self.insides[inside]);
            let (lowered, view) = (block.flood(&mut patch.rim, inside), View::plain(blocks.map));
            patch.is_flooded = true;
            for &(landing, place) in &block.landings {
                let cost = inside[place + MARGIN];
                view.moves(landing, true, |step| {
                    let near = view.layout.step(step.from, Direction::from_number(step.via));
                    if cost < Cost::MAX && (step.via == VIA_LINK || near != landing) {
                        self.far_moves.push((step.from, cost + view.cost(step)));
                    }
                });
            }
            lowered
        });
        let patch = &mut self.patches[number];
        (patch.news, patch.key, patch.own) = (0, Cost::MAX, patch.own | lowered.all);
        self.pass_on(floor, number, lowered);
        while let Some((from, cost)) = self.far_moves.pop() {
            self.offer(floor, blocks.map.layout().point(from), cost);
        }
    }

    /// Gives the costs just lowered on a block's rim to the neighbours that share them.
    fn pass_on(&mut self, floor: Floor<'_>, number: usize, lowered: Lowered) {
        let block = self.patches[number].block;
        for border in BORDERS.iter().filter(|border| lowered.all & border.shared != 0) {
            let next = block.shifted(border.towards.0, border.towards.1);
            if !self.grid.all().contains(next) {
                continue;
            }
            let other = self.touch(next);
            let Ok([ours, theirs]) = self.patches.get_disjoint_mut([number, other]) else {
                continue;
            };
            let mut least = Cost::MAX;
            for position in each_bit(lowered.all & border.shared) {
                theirs.rim[(border.sum + RIM - position) % RIM] = ours.rim[position];
                least = least.min(ours.rim[position]);
            }
            let mirrored = |bits: u64| bits.reverse_bits().rotate_left(border.sum as u32 + 1);
            theirs.news |= mirrored(lowered.news_among(border.shared));
            theirs.own &= !mirrored(lowered.all & border.shared);
            let shared = self.grid.area(block).intersection(self.grid.area(next));
            self.enqueue(other, least.saturating_add(floor(shared)));
        }
    }

    /// Notes a way to a goal from any position on the map.
    fn offer(&mut self, floor: Floor<'_>, at: Point, cost: Cost) {
        let (block, place) = self.grid.home(at);
        let patch = self.touch(block);
        let inside = self.inside(patch);
        if cost < self.insides[inside][place + MARGIN] {
            self.insides[inside][place + MARGIN] = cost;
            self.enqueue(patch, cost.saturating_add(floor(Rect::at(at))));
        }
    }

    #[inline]
    fn enqueue(&mut self, number: usize, key: Cost) {
        let patch = &mut self.patches[number];
        patch.is_flooded = false;
        if key < patch.key {
            patch.key = key;
            self.queue.push(u128::from(key) << 64 | number as u128);
        }
    }

    #[inline]
    pub(super) fn patch(&self, block: Point) -> Option<usize> {
        let number = self.numbers[self.grid.number(block)];
        (number != UNTOUCHED).then_some(number as usize)
    }

    /// The number of a block's patch, which is made if need be.
    #[inline]
    fn touch(&mut self, block: Point) -> usize {
        self.patch(block).unwrap_or_else(|| {
            self.numbers[self.grid.number(block)] = self.patches.len() as u32;
            let (rim, key) = ([Cost::MAX; RIM], Cost::MAX);
            self.patches.push(Patch {
                rim,
                news: 0,
                own: 0,
                key,
                block,
                inside: None,
                is_flooded: false,
            });
            self.patches.len() - 1
        })
    }

    /// The number of a patch's inside, which is made if need be.
    fn inside(&mut self, patch: usize) -> usize {
        *self.patches[patch].inside.get_or_insert_with(|| {
            self.insides.push([Cost::MAX; _]);
            self.insides.len() as u32 - 1
        }) as usize
    }
}
