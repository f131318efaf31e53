//! A cost for each position, in memory that follows the positions that have one.

use crate::{
    map::Layout,
    types::{cost::Cost, movement::Direction},
};

/// The cost of a position from which no way is known.
pub(crate) const FAR: Cost = Cost::MAX;

/// A position's column and row, counted from the map's border.
pub(crate) type Cell = (u32, u32);

/// The side of a page, in positions.
const SIDE: u32 = 8;
pub(crate) const PAGE: usize = (SIDE * SIDE) as usize;
/// The side of a block, in pages.
const BLOCK_SIDE: u32 = 16;
const BLOCK: usize = (BLOCK_SIDE * BLOCK_SIDE) as usize;
/// Set in the offset of a page whose costs need more than 32 bits. Their high halves follow it.
const WIDE: usize = 1;

/// An offset for each square page of a map, which is zero until it is set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pages {
    blocks_across: u32,
    /// One block of zeros, then where each block of the map begins, then the blocks in use.
    offsets: Vec<u32>,
}

impl Pages {
    pub(crate) fn clear(&mut self, layout: &Layout) {
        let [across, down] =
            <[u32; 2]>::from(layout.padded_size()).map(|it| it.div_ceil(SIDE * BLOCK_SIDE));
        self.blocks_across = across;
        self.offsets.clear();
        self.offsets.resize(BLOCK + (across * down) as usize, 0);
    }

    /// Where a cell's block is listed, and its page's place in that block.
    #[inline(always)]
    fn locate(&self, (column, row): Cell) -> (usize, usize) {
        let (x, y) = (column / SIDE, row / SIDE);
        (
            BLOCK + (y / BLOCK_SIDE * self.blocks_across + x / BLOCK_SIDE) as usize,
            (y % BLOCK_SIDE * BLOCK_SIDE + x % BLOCK_SIDE) as usize,
        )
    }

    /// The offset of a cell's page, and the cell's place in that page.
    #[inline(always)]
    pub(crate) fn find(&self, cell: Cell) -> (usize, usize) {
        let (block, page) = self.locate(cell);
        let offset = self.offsets[self.offsets[block] as usize + page];
        (offset as usize, slot(cell))
    }

    pub(crate) fn set(&mut self, cell: Cell, offset: usize) {
        let (block, page) = self.locate(cell);
        if self.offsets[block] == 0 {
            self.offsets[block] = self.offsets.len() as u32;
            self.offsets.extend([0; BLOCK]);
        }
        let first = self.offsets[block] as usize;
        self.offsets[first + page] = offset as u32;
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CostTable {
    /// Where each page is in `cells`. Those with no cost yet share the first.
    pages: Pages,
    cells: Vec<u32>,
}

impl CostTable {
    pub(super) fn clear(&mut self, layout: &Layout) {
        self.pages.clear(layout);
        self.cells.clear();
        self.cells.resize(PAGE, u32::MAX);
    }

    pub(crate) fn bytes(&self) -> u64 {
        4 * (self.cells.len() + self.pages.offsets.len()) as u64
    }

    #[inline(always)]
    fn read(&self, offset: usize, slot: usize) -> Cost {
        let at = (offset & !WIDE) + slot;
        let low = self.cells[at];
        if offset & WIDE == 0 {
            // All ones stands for `FAR` in either width.
            Cost::from(low.wrapping_add(1)).wrapping_sub(1)
        } else {
            Cost::from(self.cells[at + PAGE]) << 32 | Cost::from(low)
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, cell: Cell) -> Cost {
        let (offset, slot) = self.pages.find(cell);
        self.read(offset, slot)
    }

    /// The directions of the neighbours that cost more than `offers`, which are for a straight and
    /// for a diagonal one, as bits. Which do is past predicting, so this does not branch on it.
    #[inline(always)]
    pub(crate) fn dearer_around(&self, (column, row): Cell, offers: [Cost; 2]) -> u8 {
        let is_inside = |it: u32| (1..SIDE * BLOCK_SIDE - 1).contains(&(it % (SIDE * BLOCK_SIDE)));
        let first = self.pages.offsets[self.pages.locate((column, row)).0] as usize;
        // Nearly always the neighbours are in one block, which is then found only once.
        if is_inside(column)
            && is_inside(row)
            && let Some(block) = self.pages.offsets[first..].first_chunk::<BLOCK>()
        {
            dearer(offers, |dx, dy| {
                let cell = (column.wrapping_add_signed(dx), row.wrapping_add_signed(dy));
                self.read(block[self.pages.locate(cell).1] as usize, slot(cell))
            })
        } else {
            dearer(offers, |dx, dy| {
                self.get((column.wrapping_add_signed(dx), row.wrapping_add_signed(dy)))
            })
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: Cell, cost: Cost) {
        self.write(cell, self.pages.find(cell), cost);
    }

    /// Sets a cost if it is lower than the present one, and says whether it was.
    #[inline(always)]
    pub(super) fn lower(&mut self, cell: Cell, cost: Cost) -> bool {
        let (offset, slot) = self.pages.find(cell);
        let is_lower = cost < self.read(offset, slot);
        if is_lower {
            self.write(cell, (offset, slot), cost);
        }
        is_lower
    }

    #[inline(always)]
    fn write(&mut self, cell: Cell, (mut offset, slot): (usize, usize), cost: Cost) {
        let is_wide = cost >= u32::MAX.into() && cost != FAR;
        if offset == 0 || is_wide && offset & WIDE == 0 {
            offset = self.add_page(cell, is_wide);
        }
        self.cells[(offset & !WIDE) + slot] = cost as u32;
        if offset & WIDE != 0 {
            self.cells[offset - WIDE + PAGE + slot] = (cost >> 32) as u32;
        }
    }

    #[cold]
    fn add_page(&mut self, cell: Cell, is_wide: bool) -> usize {
        let (old, first) = (self.pages.find(cell).0, self.cells.len());
        if self.cells.capacity() < first + 2 * PAGE {
            // Doubling would leave too much unused in each of a crowd's many tables.
            self.cells.reserve_exact(first / 4 + 8 * PAGE);
        }
        self.cells.extend_from_within(old..old + PAGE);
        if is_wide {
            let high = |low: u32| if low == u32::MAX { low } else { 0 };
            let halves: [u32; PAGE] = std::array::from_fn(|slot| high(self.cells[old + slot]));
            self.cells.extend(halves);
        }
        self.pages.set(cell, first + usize::from(is_wide));
        first + usize::from(is_wide)
    }
}

/// A cell's place in its page.
#[inline(always)]
fn slot((column, row): Cell) -> usize {
    (row % SIDE * SIDE + column % SIDE) as usize
}

#[inline(always)]
fn dearer(offers: [Cost; 2], cost_at: impl Fn(i32, i32) -> Cost) -> u8 {
    let mut bits = 0;
    for number in 0..8 {
        let (dx, dy) = Direction::from_number(number).delta();
        bits |= u8::from(offers[usize::from(number / 4)] < cost_at(dx, dy)) << number;
    }
    bits
}
