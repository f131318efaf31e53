//! Tiles that differ for one query: where other units stand.

use rustc_hash::FxHashMap;

use super::{Geometry, NavMap};
use crate::{Point, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Occupant {
    pub(crate) blocked: bool,
    pub(crate) no_stop: bool,
    /// Whether it is in a zone of control.
    pub(crate) ends_move: bool,
    pub(crate) extra_weight: f64,
    /// Counts as more weight when a way is chosen, but is never paid.
    pub(crate) penalty: f64,
}

/// The side of the filter, in tiles.
const SIDE: i32 = 256;

#[derive(Clone, Debug)]
pub(crate) struct Occupancy {
    tiles: FxHashMap<Point, Occupant>,
    /// A bit for each position that covers or borders an occupant, with the map folded onto a
    /// small square. Most of a search is nowhere near an occupant, and learns so from this one bit.
    filter: Box<[u64; (SIDE * SIDE / 64) as usize]>,
    /// What the filter was made for.
    unit_size: i32,
    geometry: Geometry,
}

impl Occupancy {
    pub(crate) fn new(map: &NavMap) -> Self {
        let (unit_size, geometry) = (map.rules().size, map.geometry().for_paths());
        Self { tiles: FxHashMap::default(), filter: Box::new([0; _]), unit_size, geometry }
    }

    /// One that [fits](Self::fits) no map.
    pub(super) fn unfitted(tiles: Vec<(Point, Occupant)>) -> Self {
        let (tiles, geometry) = (tiles.into_iter().collect(), Geometry::default());
        Self { tiles, filter: Box::new([0; _]), unit_size: 0, geometry }
    }

    /// Whether it can be laid over this map, or must first be [refitted](Self::refitted).
    pub(crate) fn fits(&self, map: &NavMap) -> bool {
        (self.unit_size, self.geometry) == (map.rules().size, map.geometry().for_paths())
    }

    pub(super) fn has_tiles_of(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }

    pub(crate) fn refitted(&self, map: &NavMap) -> Self {
        let mut occupancy = Self::new(map);
        for (&tile, &occupant) in &self.tiles {
            *occupancy.entry(tile) = occupant;
        }
        occupancy
    }

    pub(super) fn forget_zones(&mut self) {
        self.tiles.values_mut().for_each(|occupant| occupant.ends_move = false);
    }

    pub(crate) fn reserve(&mut self, tiles: usize) {
        self.tiles.reserve(tiles.min(1 << 16));
    }

    pub(crate) fn entry(&mut self, tile: Point) -> &mut Occupant {
        let reach = self.geometry.whole.tiling.reach();
        let (plane, filter) = (self.geometry.plane(tile), &mut self.filter);
        let mut mark = |near: Rect| {
            let near = near.intersection(Rect::new(near.min, SIDE as usize, SIDE as usize));
            near.points().map(filter_bit).for_each(|bit| filter[bit / 64] |= 1 << (bit % 64));
        };
        let near = Rect::at(tile).grown(self.unit_size - 1 + reach, reach);
        if plane.wrap.is_some() {
            plane.pieces(near).for_each(mark);
        } else {
            mark(near);
        }
        self.tiles.entry(tile).or_default()
    }

    #[inline]
    pub(super) fn may_be_near(&self, position: Point) -> bool {
        let bit = filter_bit(position);
        self.filter[bit / 64] >> (bit % 64) & 1 == 1
    }

    pub(super) fn len(&self) -> usize {
        self.tiles.len()
    }

    /// The tiles that differ, in no order.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Point, Occupant)> {
        self.tiles.iter().map(|(&tile, &occupant)| (tile, occupant))
    }

    #[inline]
    pub(crate) fn get(&self, tile: Point) -> Option<Occupant> {
        self.tiles.get(&tile).copied()
    }
}

#[inline]
fn filter_bit(Point { x, y }: Point) -> usize {
    (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize
}
