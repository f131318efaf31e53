//! Tiles that differ for one query: where other units stand.

use rustc_hash::FxHashMap;

use crate::{Point, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Occupant {
    pub(crate) blocked: bool,
    pub(crate) no_stop: bool,
    pub(crate) extra_weight: f64,
}

/// The side of the filter, in tiles.
const WRAP: i32 = 256;

#[derive(Clone, Debug)]
pub(crate) struct Occupancy {
    tiles: FxHashMap<Point, Occupant>,
    /// A bit for each position that covers or borders an occupant, with the plane wrapped round onto a
    /// small square. Most of a search is nowhere near an occupant, and learns so from this one bit.
    filter: Box<[u64; (WRAP * WRAP / 64) as usize]>,
    unit_size: i32,
}

impl Occupancy {
    pub(crate) fn new(unit_size: i32) -> Self {
        Self { tiles: FxHashMap::default(), filter: Box::new([0; _]), unit_size }
    }

    pub(crate) fn unit_size(&self) -> i32 {
        self.unit_size
    }

    pub(crate) fn resized(&self, unit_size: i32) -> Self {
        let mut occupancy = Self::new(unit_size);
        for (&tile, &occupant) in &self.tiles {
            *occupancy.entry(tile) = occupant;
        }
        occupancy
    }

    pub(crate) fn reserve(&mut self, tiles: usize) {
        self.tiles.reserve(tiles.min(1 << 16));
    }

    pub(crate) fn entry(&mut self, tile: Point) -> &mut Occupant {
        for position in Rect::at(tile).grown(self.unit_size.min(WRAP), 1).points() {
            let bit = filter_bit(position);
            self.filter[bit / 64] |= 1 << (bit % 64);
        }
        self.tiles.entry(tile).or_default()
    }

    #[inline]
    pub(super) fn may_be_near(&self, position: Point) -> bool {
        let bit = filter_bit(position);
        self.filter[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn get(&self, tile: Point) -> Option<Occupant> {
        self.tiles.get(&tile).copied()
    }
}

#[inline]
fn filter_bit(Point { x, y }: Point) -> usize {
    (y.rem_euclid(WRAP) * WRAP + x.rem_euclid(WRAP)) as usize
}
