//! Tables that follow the map's edits.
//!
//! The map is cut into blocks of 16 x 16 steps. Each keeps the exact cost of every way across it,
//! as the cells of Delling, Goldberg, Pajor and Werneck, "Customizable Route Planning", 2011, do.
//! An edit drops only the blocks that it touches. A search goes from block to block, and floods any
//! that has no table. Either way it learns the same costs, so no path depends on what has been
//! repaired.

#![allow(
    clippy::needless_bitwise_bool,
    reason = "these tests are past predicting, so they must not branch"
)]
#![allow(
    clippy::large_stack_arrays,
    reason = "a block's tables are tens of kilobytes, and never nest"
)]

mod block;
mod descent;
mod distances;
mod lane;
mod square;
mod stored;
mod tables;

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use block::Block;
pub(crate) use distances::Distances;
use square::BlockGrid;

use super::{
    Source,
    meter::{Meter, Stop, share_out, workers},
};
use crate::{Point, Rect, Repair, map::NavMap};

/// Queries repair blocks through a shared reference, so each is set once and dropped by an edit.
#[derive(Debug)]
pub(crate) struct Kept {
    grid: BlockGrid,
    blocks: Vec<OnceLock<Block>>,
    repair: Repair,
    budget: usize,
    /// The memory of the blocks that are set.
    held: AtomicUsize,
    /// How many blocks are not set.
    missing: AtomicUsize,
}

impl Kept {
    /// Whether every step lies within a block, as one that skips a row does not.
    pub(crate) fn suits(map: &NavMap) -> bool {
        map.tiling().steps_by_grid()
    }

    /// Tables with every block still to be made. If the budget does not cover even a list of the
    /// blocks, none is ever stored.
    pub(crate) fn empty(map: &NavMap, repair: Repair, budget: usize) -> Self {
        let grid = BlockGrid::new(map.layout().bounds());
        let has_room = Self::suits(map) && grid.blocks() * size_of::<OnceLock<Block>>() <= budget;
        let blocks = vec![OnceLock::new(); if has_room { grid.blocks() } else { 0 }];
        let (held, missing) = (size_of_val(&blocks[..]).into(), blocks.len().into());
        Self { grid, blocks, repair, budget, held, missing }
    }

    /// Empty tables with this budget and way of repair, for a map of another size or way of moving.
    pub(crate) fn emptied(&self, map: &NavMap) -> Self {
        Self::empty(map, self.repair, self.budget)
    }

    pub(super) fn fill(&self, map: &NavMap, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (all, mut threads) = (self.grid.all().points().collect::<Vec<Point>>(), workers(|| ()));
        meter.stage(1.0);
        for (done, batch) in (0..).step_by(64).zip(all.chunks(64)).take_while(|_| self.has_room()) {
            meter.report(done, all.len())?;
            let solve =
                |(): &mut (), &at: &Point| Block::unsolved(map, self.grid.area(at)).solved();
            for (&at, block) in batch.iter().zip(share_out(&mut threads, batch, solve)) {
                self.store(at, block);
            }
        }
        meter.report(1, 1)
    }

    /// A copy without the blocks where `map` differs from `source`, which these were made from.
    /// None if the map has another size or way of moving.
    pub(crate) fn caught_up(&self, source: &Source, map: &NavMap) -> Option<Self> {
        let mut kept = source.has_shape_of(map).then(|| self.clone())?;
        let Some(edit) = source.tiles.edit_into(map.tiles()) else {
            return Some(self.emptied(map));
        };
        let tiles = edit.weights.iter().map(|it| it.0).chain(edit.extras.iter().map(|it| it.0));
        let links = source.links.differences(map.links());
        for tile in tiles.chain(links.iter().flat_map(|link| link.ends())) {
            kept.invalidate(map, Rect::at(tile));
        }
        Some(kept)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.held.load(Relaxed)
    }

    fn has_room(&self) -> bool {
        !self.blocks.is_empty() && self.bytes() + 2 * Block::GREATEST_BYTES <= self.budget
    }

    fn store(&self, at: Point, block: Block) {
        let (Some(slot), bytes) = (self.blocks.get(self.grid.number(at)), block.bytes()) else {
            return;
        };
        let reserve = |held: usize| Some(held + bytes).filter(|&held| held <= self.budget);
        if self.held.fetch_update(Relaxed, Relaxed, reserve).is_ok() {
            if slot.set(block).is_ok() {
                self.missing.fetch_sub(1, Relaxed);
            } else {
                self.held.fetch_sub(bytes, Relaxed);
            }
        }
    }

    fn get(&self, at: Point) -> Option<&Block> {
        self.blocks.get(self.grid.number(at))?.get()
    }

    /// Drops the blocks in which a change to these tiles can alter a step. Such a step starts, ends
    /// or passes a corner at a position that covers one, so the block holds that position too.
    pub(crate) fn invalidate(&mut self, map: &NavMap, tiles: Rect) {
        let (grid, positions) = (self.grid, map.geometry().around(tiles, map.rules().size - 1, 0));
        for at in positions.filter(|it| !it.is_empty()).flat_map(|it| grid.holding(it).points()) {
            let slot = self.blocks.get_mut(self.grid.number(at));
            if let Some(block) = slot.and_then(OnceLock::take) {
                *self.held.get_mut() -= block.bytes();
                *self.missing.get_mut() += 1;
            }
        }
    }

    /// Makes up to `count` blocks. Returns how many more there are to make, within the budget.
    pub(crate) fn repair(&self, map: &NavMap, count: usize) -> usize {
        let waiting = || if self.has_room() { self.missing.load(Relaxed) } else { 0 };
        let blocks = self.grid.all().points().take_while(|_| waiting() > 0);
        for at in blocks.filter(|&at| self.get(at).is_none()).take(count) {
            self.store(at, Block::unsolved(map, self.grid.area(at)).solved());
        }
        waiting()
    }
}

impl Clone for Kept {
    fn clone(&self) -> Self {
        // Another thread may be setting blocks, so the counts are taken from the copy.
        let blocks = self.blocks.clone();
        let set = || blocks.iter().filter_map(OnceLock::get);
        let held = size_of_val(&blocks[..]) + set().map(Block::bytes).sum::<usize>();
        let missing = blocks.len() - set().count();
        Self { held: held.into(), missing: missing.into(), blocks, ..*self }
    }
}

/// Where a search gets its blocks. A paused one may outlive the tables that it began with.
#[derive(Clone, Copy)]
pub(crate) struct Blocks<'a> {
    pub(crate) map: &'a NavMap,
    pub(crate) kept: Option<&'a Kept>,
}

impl Blocks<'_> {
    #[inline]
    fn with<R>(self, at: Point, work: impl FnOnce(&Block) -> R) -> R {
        let made;
        work(if let Some(block) = self.kept.and_then(|kept| kept.get(at)) {
            block
        } else {
            made = self.make(at);
            &made
        })
    }

    #[cold]
    fn make(self, at: Point) -> Block {
        let block = Block::unsolved(self.map, BlockGrid::new(self.map.layout().bounds()).area(at));
        let Some(kept) = self.kept.filter(|it| it.repair == Repair::Automatic && it.has_room())
        else {
            return block;
        };
        let block = block.solved();
        kept.store(at, block.clone());
        block
    }
}
