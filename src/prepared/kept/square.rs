//! How the positions of one block are numbered.
//!
//! Neighbouring blocks share a line of positions, so every step lies within some block. A block's
//! 17 x 17 *places* are numbered row by row. The 64 on its *rim* are also numbered clockwise from
//! the top left.

use crate::{Point, Rect, map::Layout, types::movement::Direction};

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

/// The blocks that a map has. They start at multiples of [`PITCH`], wherever the map does, so that
/// each stays the same block while the map grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BlockGrid {
    /// Their columns and rows.
    pub(super) all: Rect,
}

impl Default for BlockGrid {
    fn default() -> Self {
        Self { all: Rect::at(Point::default()) }
    }
}

/// The block whose top or left edge holds a position, or that has it inside.
#[inline]
fn block_at(at: Point) -> Point {
    Point::new(at.x.div_euclid(PITCH as i32), at.y.div_euclid(PITCH as i32))
}

impl BlockGrid {
    pub(super) fn new(bounds: Rect) -> Self {
        let (first, last) = (block_at(bounds.min), block_at(bounds.max.shifted(-1, -1)));
        Self {
            all: Rect::at(first)
                .union(Rect::at(Point::new(last.x.max(first.x), last.y.max(first.y)))),
        }
    }

    /// The blocks that a map has, and those that it can grow into without moving.
    pub(super) fn with_room(layout: &Layout) -> Self {
        Self { all: Self::new(layout.capacity()).all.union(Self::new(layout.bounds()).all) }
    }

    /// Whether some block holds a position.
    #[inline]
    pub(super) fn covers(&self, at: Point) -> bool {
        area_of(self.all.min).union(area_of(self.all.max)).contains(at)
    }

    /// Counts row by row.
    #[inline]
    pub(super) fn number(&self, block: Point) -> usize {
        let Rect { min, max } = self.all;
        ((block.y - min.y) * (max.x - min.x + 1) + block.x - min.x) as usize
    }

    /// One of the blocks that hold a position on the map, and its place there.
    #[inline]
    pub(super) fn home(&self, at: Point) -> (Point, usize) {
        let block = self.all.nearest(block_at(at));
        (block, place_in(block, at))
    }

    /// Every block that holds some position of an area on the map.
    #[inline]
    pub(super) fn holding(&self, area: Rect) -> Rect {
        let [min, max] =
            [area.min.shifted(-1, -1), area.max].map(|at| self.all.nearest(block_at(at)));
        Rect { min, max }
    }
}

/// A block's positions. Those of the outermost blocks may run off the map.
#[inline]
pub(super) fn area_of(block: Point) -> Rect {
    let corner = Point::new(block.x * PITCH as i32, block.y * PITCH as i32);
    Rect { min: corner, max: corner.shifted(PITCH as i32, PITCH as i32) }
}

#[inline]
pub(super) fn place_in(block: Point, at: Point) -> usize {
    let corner = area_of(block).min;
    (at.y - corner.y) as usize * SIDE + (at.x - corner.x) as usize
}

#[inline]
pub(super) fn point_in(block: Point, place: usize) -> Point {
    area_of(block).min.shifted((place % SIDE) as i32, (place / SIDE) as i32)
}

/// The place one step away, by the step's place in [`WAYS`]. It may be in the margin.
#[inline(always)]
pub(super) fn beyond(place: usize, way: usize) -> usize {
    if way < 4 { place.wrapping_sub(GAPS[way]) } else { place + GAPS[way % 4] }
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

impl Border {
    /// The same positions, as the neighbour numbers them.
    #[inline(always)]
    pub(super) fn mirrored(&self, positions: u64) -> u64 {
        positions.reverse_bits().rotate_left(self.sum as u32 + 1)
    }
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
