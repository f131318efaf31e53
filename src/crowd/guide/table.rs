//! A cost for each position, in memory that follows the positions that have one.

use crate::{
    map::Layout,
    types::{cost::Cost, movement::Direction},
};

/// The cost of a position from which no way is known.
pub(in crate::crowd) const FAR: Cost = Cost::MAX;

/// A position's column and row, counted from the map's border.
pub(super) type Place = (u32, u32);

/// The side of a page, in positions.
const SIDE: u32 = 8;
const AREA: usize = (SIDE * SIDE) as usize;
/// Set in the offset of a page whose costs need more than 32 bits. Their high halves follow it.
const WIDE: usize = 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    across: u32,
    /// Where each page is in `cells`. Those with no cost yet share the first.
    pages: Vec<u32>,
    cells: Vec<u32>,
}

impl Table {
    pub(super) fn clear(&mut self, layout: &Layout) {
        let (columns, rows) = layout.padded_size();
        self.across = columns.div_ceil(SIDE);
        self.pages.clear();
        self.pages.resize((self.across * rows.div_ceil(SIDE)) as usize, 0);
        self.cells.clear();
        self.cells.resize(AREA, u32::MAX);
    }

    #[inline(always)]
    fn locate(&self, (column, row): Place) -> (usize, usize) {
        (
            (row / SIDE * self.across + column / SIDE) as usize,
            (row % SIDE * SIDE + column % SIDE) as usize,
        )
    }

    #[inline(always)]
    fn read(&self, offset: usize, slot: usize) -> Cost {
        let at = (offset & !WIDE) + slot;
        let low = self.cells[at];
        if offset & WIDE == 0 {
            // All ones stands for `FAR` in either width.
            Cost::from(low.wrapping_add(1)).wrapping_sub(1)
        } else {
            Cost::from(self.cells[at + AREA]) << 32 | Cost::from(low)
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, place: Place) -> Cost {
        let (page, slot) = self.locate(place);
        self.read(self.pages[page] as usize, slot)
    }

    /// The directions of the neighbours that cost more than `offers`, which are for a straight and
    /// for a diagonal one, as bits. Which do is past predicting, so this does not branch on it.
    #[inline(always)]
    pub(super) fn dearer_around(&self, (column, row): Place, offers: [Cost; 2]) -> u8 {
        let mut bits = 0;
        for number in 0..8 {
            let (dx, dy) = Direction::from_number(number).delta();
            let cost = self.get((column.wrapping_add_signed(dx), row.wrapping_add_signed(dy)));
            bits |= u8::from(offers[usize::from(number / 4)] < cost) << number;
        }
        bits
    }

    #[inline(always)]
    pub(super) fn set(&mut self, place: Place, cost: Cost) {
        let (page, slot) = self.locate(place);
        let (mut offset, is_wide) =
            (self.pages[page] as usize, cost >= u32::MAX.into() && cost != FAR);
        if offset == 0 || is_wide && offset & WIDE == 0 {
            offset = self.add_page(page, is_wide);
        }
        self.cells[(offset & !WIDE) + slot] = cost as u32;
        if offset & WIDE != 0 {
            self.cells[offset - WIDE + AREA + slot] = (cost >> 32) as u32;
        }
    }

    #[cold]
    fn add_page(&mut self, page: usize, is_wide: bool) -> usize {
        let (old, first) = (self.pages[page] as usize, self.cells.len());
        if self.cells.capacity() < first + 2 * AREA {
            // Doubling would leave too much unused in each of a crowd's many tables.
            self.cells.reserve_exact(first / 4 + 8 * AREA);
        }
        self.cells.extend_from_within(old..old + AREA);
        if is_wide {
            let high = |low: u32| if low == u32::MAX { low } else { 0 };
            let halves: [u32; AREA] = std::array::from_fn(|slot| high(self.cells[old + slot]));
            self.cells.extend(halves);
        }
        self.pages[page] = (first + usize::from(is_wide)) as u32;
        self.pages[page] as usize
    }
}
