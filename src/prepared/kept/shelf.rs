//! Which blocks have their tables, within a budget.

use std::{
    cmp::Reverse,
    sync::{
        OnceLock,
        atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{block::Block, square::BlockGrid};
use crate::{Point, Repair, map::NavMap, types::capacity::reallocate};

/// Making a block's tables is reckoned to take as long as flooding it this many times.
const FLOODS_TO_SOLVE: u32 = 6;
/// The blocks are weighed against each other after this many floods, or more on a large map.
const FLOODS_TO_REVIEW: usize = 256;
/// Counts of visits are halved when they average this, so that old visits fade.
const VISITS_REMEMBERED: u64 = 32;

/// Queries repair blocks through a shared reference, so each is set once and dropped by an edit.
#[derive(Debug, Default)]
struct Slot {
    block: OnceLock<Block>,
    /// Counted only while the budget is short.
    visits: AtomicU32,
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self { block: self.block.clone(), visits: self.visits.load(Relaxed).into() }
    }
}

#[derive(Debug)]
pub(super) struct Shelf {
    pub(super) grid: BlockGrid,
    /// The blocks that have slots, which leaves the map room to grow.
    capacity: BlockGrid,
    /// Empty if the budget does not cover even these.
    slots: Vec<Slot>,
    pub(super) repair: Repair,
    /// What the slots and their blocks may take.
    budget: usize,
    /// What they do take.
    held: AtomicUsize,
    /// How many blocks are set.
    count: AtomicUsize,
    /// How many visits since the last review have had to flood for lack of room.
    floods: AtomicUsize,
}

impl Shelf {
    pub(super) fn empty(map: &NavMap, repair: Repair, budget: usize) -> Self {
        let (grid, capacity) = (BlockGrid::default(), BlockGrid::default());
        let [held, count, floods] = [0; 3].map(AtomicUsize::new);
        let mut shelf =
            Self { grid, capacity, slots: Vec::new(), repair, budget, held, count, floods };
        shelf.reshape(map, budget);
        shelf
    }

    /// Keeps the blocks that a map of other bounds still has, as far as a new budget allows.
    pub(super) fn reshape(&mut self, map: &NavMap, budget: usize) {
        let [grid, capacity] =
            [BlockGrid::new(map.layout().bounds()), BlockGrid::with_room(map.layout())];
        self.grid
            .all
            .without(grid.all)
            .flat_map(crate::Rect::points)
            .for_each(|at| self.drop_block(at));
        *self.held.get_mut() -= size_of_val(&self.slots[..]);
        if capacity.all.area() * size_of::<Slot>() > budget {
            (self.slots, self.held, self.count) = (Vec::new(), 0.into(), 0.into());
        } else if self.slots.is_empty() {
            self.slots = vec![Slot::default(); capacity.all.area()];
        } else if capacity != self.capacity {
            let kept = grid.all.intersection(self.grid.all);
            reallocate(&mut self.slots, [self.capacity.all, capacity.all], kept, &Slot::default());
        }
        *self.held.get_mut() += size_of_val(&self.slots[..]);
        (self.grid, self.capacity, self.budget) = (grid, capacity, budget);
        if self.bytes() > budget {
            for (_, at) in self.by_visits(true) {
                if self.bytes() > budget {
                    self.drop_block(at);
                }
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.held.load(Relaxed)
    }

    #[inline]
    pub(super) fn has_room(&self) -> bool {
        !self.slots.is_empty() && self.bytes() + 2 * Block::GREATEST_BYTES <= self.budget
    }

    #[inline]
    pub(super) fn missing(&self) -> usize {
        self.grid.all.area() - self.count.load(Relaxed)
    }

    /// Whether some block has no tables, and cannot be given any.
    #[inline]
    pub(super) fn is_short(&self) -> bool {
        self.missing() > 0 && !self.has_room()
    }

    /// About how much more budget would give every block its tables.
    pub(super) fn shortfall(&self) -> usize {
        let missing = self.missing() * (Block::USUAL_BYTES + size_of::<Slot>() + Block::OVERHEAD);
        if self.is_short() {
            (self.bytes() + missing + 2 * Block::GREATEST_BYTES).saturating_sub(self.budget)
        } else {
            0
        }
    }

    #[inline]
    fn slot(&self, at: Point) -> Option<&Slot> {
        // A paused search may ask for a block that the map has since lost.
        self.grid.all.contains(at).then(|| self.slots.get(self.capacity.number(at)))?
    }

    #[inline]
    pub(super) fn get(&self, at: Point) -> Option<&Block> {
        self.slot(at)?.block.get()
    }

    pub(super) fn store(&self, at: Point, block: Block) {
        let (Some(slot), bytes) = (self.slot(at), block.bytes()) else { return };
        let reserve = |held: usize| Some(held + bytes).filter(|&held| held <= self.budget);
        if self.held.fetch_update(Relaxed, Relaxed, reserve).is_ok() {
            if slot.block.set(block).is_ok() {
                self.count.fetch_add(1, Relaxed);
            } else {
                self.held.fetch_sub(bytes, Relaxed);
            }
        }
    }

    pub(super) fn drop_block(&mut self, at: Point) {
        let slot = self.slots.get_mut(self.capacity.number(at));
        if let Some(block) = slot.and_then(|it| it.block.take()) {
            *self.held.get_mut() -= block.bytes();
            *self.count.get_mut() -= 1;
        }
    }

    /// Notes that a search has used a block while the budget is short.
    pub(super) fn note_visit(&self, at: Point) {
        if let Some(slot) = self.slot(at) {
            // A count lost between two threads does no harm.
            slot.visits.store(slot.visits.load(Relaxed).saturating_add(1), Relaxed);
            self.floods.fetch_add(usize::from(slot.block.get().is_none()), Relaxed);
        }
    }

    /// Whether enough time has gone on floods to pay for a [`review`](Self::review).
    #[inline]
    pub(super) fn is_due_for_review(&self) -> bool {
        self.floods.load(Relaxed) >= FLOODS_TO_REVIEW.max(self.slots.len() / 32)
    }

    /// Gives tables to up to `most` busy blocks, at the expense of idle ones.
    pub(super) fn review(&mut self, map: &NavMap, most: usize) {
        let most = most.min(std::mem::take(self.floods.get_mut()) / FLOODS_TO_SOLVE as usize);
        let mut idle = self.by_visits(true).into_iter().peekable();
        'busy: for (visits, at) in self.by_visits(false).into_iter().rev().take(most) {
            while !self.has_room() {
                // Twice as busy, so that two blocks do not keep taking each other's place.
                match idle.next_if(|it| visits / 2 >= it.0.saturating_add(FLOODS_TO_SOLVE / 2)) {
                    Some((_, idle)) => self.drop_block(idle),
                    None => break 'busy,
                }
            }
            self.store(at, Block::unsolved(map, at).solved());
        }
        let visits: u64 = self.slots.iter_mut().map(|it| u64::from(*it.visits.get_mut())).sum();
        if visits > VISITS_REMEMBERED * *self.count.get_mut() as u64 {
            self.slots.iter_mut().for_each(|it| *it.visits.get_mut() /= 2);
        }
    }

    /// The blocks that have tables, or the visited ones that have none, with the least visited first.
    fn by_visits(&self, has_tables: bool) -> Vec<(u32, Point)> {
        let entry = |at: Point| {
            let (visits, block) =
                self.slot(at).map(|it| (it.visits.load(Relaxed), it.block.get()))?;
            block
                .map_or(!has_tables && visits > 0, |it| has_tables && it.is_solved())
                .then_some((visits, at))
        };
        let mut blocks: Vec<(u32, Point)> = self.grid.all.points().filter_map(entry).collect();
        blocks.sort_unstable_by_key(|&(visits, at)| (visits, Reverse((at.y, at.x))));
        blocks
    }
}

impl Clone for Shelf {
    fn clone(&self) -> Self {
        // Another thread may be setting blocks, so the counts are taken from the copy.
        let slots = self.slots.clone();
        let set = || slots.iter().filter_map(|it| it.block.get());
        let held = size_of_val(&slots[..]) + set().map(Block::bytes).sum::<usize>();
        Self { held: held.into(), count: set().count().into(), floods: 0.into(), slots, ..*self }
    }
}
