//! How the positions of one block are numbered.
//!
//! Neighbouring blocks share a line of positions, so every step lies within some block. A block's
//! 17 x 17 *places* are numbered row by row. The 64 on its *rim* are also numbered clockwise from
//! the top left.

use crate::{Point, Rect, types::movement::Direction};

/// The distance from one block to the next.
pub(super) const PITCH: usize = 16;
pub(super) const SIDE: usize = PITCH + 1;
pub(super) const PLACES: usize = SIDE * SIDE;
pub(super) const RIM: usize = 4 * PITCH;

/// Arrays by place have this many spare entries at each end, so that no step leaves them.
pub(super) const MARGIN: usize = SIDE + 1;
pub(super) const PADDED: usize = PLACES + 2 * MARGIN;

/// How far away, in places, the west, north-west, north and north-east neighbours lie. The other
/// four lie as far in the other direction.
pub(super) const GAPS: [usize; 4] = [1, SIDE + 1, SIDE, SIDE - 1];

/// The directions of those eight neighbours, in that order.
pub(super) const WAYS: [Direction; 8] = {
    let (mut ways, mut way) = ([Direction::EAST; 8], 0);
    while way < 4 {
        ways[way] =
            [Direction::WEST, Direction::NORTH_WEST, Direction::NORTH, Direction::NORTH_EAST][way];
        ways[way + 4] = ways[way].opposite();
        way += 1;
    }
    ways
};

/// The place of each position on the rim.
pub(super) const RIM_PLACES: [u16; RIM] = {
    let (mut places, mut along) = ([0; RIM], 0);
    while along < PITCH {
        places[along] = along as u16;
        places[PITCH + along] = (along * SIDE + PITCH) as u16;
        places[2 * PITCH + along] = (PLACES - 1 - along) as u16;
        places[3 * PITCH + along] = ((PITCH - along) * SIDE) as u16;
        along += 1;
    }
    places
};

/// The places in [`WAYS`] of the steps to the positions before and after this one on the rim.
pub(super) fn ways_along(number: usize) -> [usize; 2] {
    const CLOCKWISE: [usize; 4] = [4, 6, 0, 2];
    [CLOCKWISE[(number + RIM - 1) % RIM / PITCH] ^ 4, CLOCKWISE[number / PITCH]]
}

/// A place's number on the rim, if it is there.
#[inline]
pub(super) fn rim_number(place: usize) -> Option<usize> {
    match (place % SIDE, place / SIDE) {
        (column, 0) => Some(column),
        (PITCH, row) => Some(PITCH + row),
        (column, PITCH) => Some(3 * PITCH - column),
        (0, row) => Some(RIM - row),
        _ => None,
    }
}

/// How a map is cut into blocks, which are numbered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct BlockGrid {
    origin: Point,
    /// The column and row of the last block.
    last: Point,
}

impl BlockGrid {
    pub(super) fn new(bounds: Rect) -> Self {
        let last = |side: usize| (side.saturating_sub(2) / PITCH) as i32;
        Self { origin: bounds.min, last: Point::new(last(bounds.width()), last(bounds.height())) }
    }

    pub(super) fn blocks(&self) -> usize {
        self.number(self.last) + 1
    }

    #[inline]
    pub(super) fn number(&self, block: Point) -> usize {
        (block.y * (self.last.x + 1) + block.x) as usize
    }

    pub(super) fn all(&self) -> Rect {
        Rect { min: Point::default(), max: self.last }
    }

    /// A block's positions. Those of the last blocks may run off the map.
    #[inline]
    pub(super) fn area(&self, block: Point) -> Rect {
        let corner = self.origin.shifted(block.x * PITCH as i32, block.y * PITCH as i32);
        Rect { min: corner, max: corner.shifted(PITCH as i32, PITCH as i32) }
    }

    /// One of the blocks that hold a position on the map, and its place there.
    #[inline]
    pub(super) fn home(&self, at: Point) -> (Point, usize) {
        let (x, y) = (at.x - self.origin.x, at.y - self.origin.y);
        let block =
            Point::new((x / PITCH as i32).min(self.last.x), (y / PITCH as i32).min(self.last.y));
        (block, self.place(block, at))
    }

    #[inline]
    pub(super) fn place(&self, block: Point, at: Point) -> usize {
        let corner = self.area(block).min;
        (at.y - corner.y) as usize * SIDE + (at.x - corner.x) as usize
    }

    /// Every block that holds some position of an area on the map.
    pub(super) fn holding(&self, area: Rect) -> Rect {
        let before = Point::new(
            area.min.x.max(self.origin.x + 1) - 1,
            area.min.y.max(self.origin.y + 1) - 1,
        );
        Rect { min: self.home(before).0, max: self.home(area.max).0 }
    }
}

/// The part of the rim that a block shares with one of its eight neighbours.
pub(super) struct Border {
    /// The columns and rows of blocks to the neighbour.
    pub(super) towards: (i32, i32),
    /// A bit for each position.
    pub(super) shared: u64,
    /// A position's numbers on the two rims add up to this, going round.
    pub(super) sum: usize,
}

const EDGE: u64 = (1 << SIDE) - 1;

pub(super) const BORDERS: [Border; 8] = [
    Border { towards: (0, -1), shared: EDGE, sum: 48 },
    Border { towards: (1, 0), shared: EDGE << 16, sum: 16 },
    Border { towards: (0, 1), shared: EDGE << 32, sum: 48 },
    Border { towards: (-1, 0), shared: EDGE.rotate_left(48), sum: 16 },
    Border { towards: (-1, -1), shared: 1, sum: 32 },
    Border { towards: (1, -1), shared: 1 << 16, sum: 0 },
    Border { towards: (1, 1), shared: 1 << 32, sum: 32 },
    Border { towards: (-1, 1), shared: 1 << 48, sum: 0 },
];

/// The numbers of the set bits, the least first.
#[inline(always)]
pub(super) fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros() as usize % RIM)?;
        bits &= bits - 1;
        Some(first)
    })
}
