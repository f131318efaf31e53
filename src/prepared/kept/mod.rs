//! Tables that follow the map's edits.
//!
//! The map is cut into blocks of 16 x 16 steps. Each keeps the exact cost of every way across it,
//! as the cells of Delling, Goldberg, Pajor and Werneck, "Customizable Route Planning", 2011, do.
//! An edit drops only the blocks that it touches. A search goes from block to block, and floods any
//! that has no table. Either way it learns the same costs, and the path is read off those alone, so
//! no path depends on what has been repaired or on how good the landmarks are.

#![allow(
    clippy::needless_bitwise_bool,
    reason = "these tests are past predicting, so they must not branch"
)]
#![allow(clippy::needless_range_loop, reason = "plain loops are what is turned into vectors")]
#![allow(
    clippy::large_stack_arrays,
    reason = "a block's tables are tens of kilobytes, and never nest"
)]

mod block;
mod descent;
mod distances;
mod lane;
mod potentials;
mod prices;
mod shelf;
mod square;
mod stored;
mod tables;

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use block::Block;
pub(crate) use distances::Distances;
use potentials::Potentials;
use shelf::Shelf;
use square::PITCH;

use super::{
    Source,
    meter::{Meter, Stop, share_out, workers},
};
use crate::{Point, Rect, Repair, map::NavMap};

/// A short query lowers potentials across this many blocks, which takes about a tenth of a
/// millisecond, besides those that edits have paid for.
const UPKEEP: u64 = 256;
/// The same work takes about as long as repairing one block.
const UPKEEP_PER_REPAIR: u64 = 64;

/// Queries read the tables together. One that finds upkeep due does it, unless another is reading.
#[derive(Debug)]
pub(crate) struct Kept(RwLock<Stock>);

#[derive(Clone, Debug)]
struct Stock {
    shelf: Shelf,
    /// None if they would take much of the budget.
    potentials: Option<Potentials>,
    budget: usize,
    /// The part of it that is set aside for the potentials.
    reserved: usize,
}

fn reserve_for(map: &NavMap, budget: usize) -> usize {
    Some(Potentials::bytes_for(map)).filter(|&bytes| bytes <= budget / 3).unwrap_or(0)
}

impl Kept {
    /// Whether every step lies within a block, as one that skips a row does not.
    pub(crate) fn suits(map: &NavMap) -> bool {
        map.tiling().steps_by_grid()
    }

    /// Tables with every block still to be made.
    pub(crate) fn empty(map: &NavMap, repair: Repair, budget: usize) -> Self {
        let usable = if Self::suits(map) { budget } else { 0 };
        let reserved = reserve_for(map, usable);
        let potentials = (reserved > 0).then(|| Potentials::new(map));
        Self(
            Stock {
                shelf: Shelf::empty(map, repair, usable - reserved),
                potentials,
                budget,
                reserved,
            }
            .into(),
        )
    }

    /// Empty tables with this budget and way of repair, for another map or way of moving.
    pub(crate) fn emptied(&self, map: &NavMap) -> Self {
        let stock = self.read();
        Self::empty(map, stock.shelf.repair, stock.budget)
    }

    fn read(&self) -> RwLockReadGuard<'_, Stock> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn stock(&mut self) -> &mut Stock {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes every block that is missing, within the budget.
    pub(super) fn fill(&mut self, map: &NavMap, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (stock, mut threads) = (&*self.stock(), workers(|| ()));
        let all: Vec<Point> =
            stock.shelf.grid.all.points().filter(|&at| stock.shelf.get(at).is_none()).collect();
        meter.stage(1.0);
        for (done, batch) in
            (0..).step_by(64).zip(all.chunks(64)).take_while(|_| stock.shelf.has_room())
        {
            meter.report(done, all.len())?;
            let solve = |(): &mut (), &at: &Point| Block::unsolved(map, at).solved();
            for (&at, block) in batch.iter().zip(share_out(&mut threads, batch, solve)) {
                stock.shelf.store(at, block);
            }
        }
        self.measure_landmarks(map);
        meter.report(1, 1)
    }

    /// Unless that would mean flooding blocks, which queries then do a little at a time.
    fn measure_landmarks(&mut self, map: &NavMap) {
        if self.stock().shelf.missing() == 0 {
            self.stock().keep_up(map, u64::MAX);
        }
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
            kept.invalidate(map, Rect::at(tile), true);
        }
        Some(kept)
    }

    pub(crate) fn bytes(&self) -> usize {
        let stock = self.read();
        stock.shelf.bytes() + stock.reserved
    }

    /// About how much more budget the whole map needs.
    pub(crate) fn shortfall(&self, map: &NavMap) -> usize {
        let stock = self.read();
        let blocks = if Self::suits(map) { stock.shelf.shortfall() } else { 0 };
        if blocks == 0 {
            0
        } else {
            (blocks + Potentials::bytes_for(map)).saturating_sub(stock.reserved)
        }
    }

    /// Follows the map to other bounds. The tiles that it gains or loses are edits like any other.
    pub(crate) fn reshape(&mut self, map: &NavMap) {
        let Stock { shelf, potentials, budget, reserved } = self.stock();
        let usable = if Self::suits(map) { *budget } else { 0 };
        *reserved = reserve_for(map, usable);
        match potentials {
            _ if *reserved == 0 => *potentials = None,
            Some(potentials) => potentials.reshape(map, shelf.grid),
            None => *potentials = Some(Potentials::new(map)),
        }
        shelf.reshape(map, usable - *reserved);
    }

    /// Drops the blocks in which a change to these tiles can alter a step. Such a step starts, ends
    /// or passes a corner at a position that covers one, so the block holds that position too.
    pub(crate) fn invalidate(&mut self, map: &NavMap, tiles: Rect, may_ease: bool) {
        let Stock { shelf, potentials, .. } = self.stock();
        let (grid, positions) = (shelf.grid, map.geometry().around(tiles, map.rules().size - 1, 0));
        let blocks: Vec<Point> = positions
            .filter(|it| !it.is_empty())
            .flat_map(|it| grid.holding(it).points())
            .collect();
        for &at in &blocks {
            shelf.drop_block(at);
        }
        if let Some(potentials) = potentials {
            potentials.note_edit(tiles.area(), blocks.into_iter().filter(|_| may_ease));
        }
    }

    /// Makes up to `count` blocks, and spends what is left of that work on upkeep. Returns how many
    /// more there are to make, within the budget.
    pub(crate) fn repair(&self, map: &NavMap, mut count: usize) -> usize {
        let waiting = |shelf: &Shelf| if shelf.has_room() { shelf.missing() } else { 0 };
        let stock = self.read();
        let blocks = stock.shelf.grid.all.points().take_while(|_| waiting(&stock.shelf) > 0);
        for at in blocks.filter(|&at| stock.shelf.get(at).is_none()).take(count) {
            stock.shelf.store(at, Block::unsolved(map, at).solved());
            count -= 1;
        }
        drop(stock);
        if count > 0
            && let Ok(mut stock) = self.0.try_write()
        {
            if stock.shelf.is_due_for_review() {
                stock.shelf.review(map, count);
            }
            stock.keep_up(map, (count as u64).saturating_mul(UPKEEP_PER_REPAIR));
        }
        waiting(&self.read().shelf)
    }

    /// Does the upkeep that is due before a search. `steps` is about how long its path will be, if
    /// it can steer by the landmarks.
    pub(crate) fn get_ready(&self, map: &NavMap, steps: Option<u64>) {
        let stock = self.read();
        let reviews = stock.shelf.repair == Repair::Automatic && stock.shelf.is_due_for_review();
        let steps =
            steps.filter(|_| stock.potentials.as_ref().is_some_and(|it| it.needs_upkeep(map)));
        drop(stock);
        if (reviews || steps.is_some())
            && let Ok(mut stock) = self.0.try_write()
        {
            if reviews {
                stock.shelf.review(map, usize::MAX);
            }
            // Without the landmarks, a search visits about the square of its length in blocks.
            steps.inspect(|steps| stock.keep_up(map, UPKEEP + 4 * (steps / PITCH as u64).pow(2)));
        }
    }
}

impl Stock {
    fn keep_up(&mut self, map: &NavMap, work: u64) {
        if let Some(potentials) = &mut self.potentials {
            potentials.keep_up(Blocks { map, shelf: Some(&self.shelf), potentials: None }, work);
        }
    }
}

impl Clone for Kept {
    fn clone(&self) -> Self {
        Self(self.read().clone().into())
    }
}

/// Where a search gets its blocks.
#[derive(Clone, Copy)]
pub(crate) struct Blocks<'a> {
    map: &'a NavMap,
    shelf: Option<&'a Shelf>,
    potentials: Option<&'a Potentials>,
}

impl<'a> Blocks<'a> {
    /// A paused search may outlive the tables that it began with, and then floods every block.
    #[inline]
    pub(crate) fn of<R>(
        map: &NavMap,
        kept: Option<&Kept>,
        work: impl FnOnce(Blocks<'_>) -> R,
    ) -> R {
        let stock = kept.map(Kept::read);
        let stock = stock.as_deref();
        work(Blocks {
            map,
            shelf: stock.map(|it| &it.shelf),
            potentials: stock.and_then(|it| it.potentials.as_ref()),
        })
    }

    #[inline]
    fn has(self, at: Point) -> bool {
        self.shelf.is_some_and(|shelf| shelf.get(at).is_some())
    }

    /// A block off the shelf, or else one that is put in `made`.
    #[inline(always)]
    fn get<'b>(self, at: Point, made: &'b mut Option<Block>) -> &'b Block
    where
        'a: 'b,
    {
        match self.shelf.and_then(|shelf| shelf.get(at)) {
            Some(block) => block,
            None => made.insert(self.make(at)),
        }
    }

    #[cold]
    fn make(self, at: Point) -> Block {
        let block = Block::unsolved(self.map, at);
        let Some(room) = self.shelf.filter(|it| it.repair == Repair::Automatic && it.has_room())
        else {
            return block;
        };
        let block = block.solved();
        room.store(at, block.clone());
        block
    }
}
