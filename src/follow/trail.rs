//! A coarse picture of where a way goes, to tell in constant time that an edit is elsewhere.

use super::stop::{Leg, Stop};
use crate::{Point, Rect, Tiling, types::vector::Vector};

const SIDE: usize = u32::BITS as usize;

/// The bounds of a way, cut into `SIDE` x `SIDE` cells, with a bit for each that it comes near.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    bounds: Rect,
    /// The side of a cell, in tiles.
    cell: usize,
    rows: [u32; SIDE],
}

impl Trail {
    /// `stops` are on one map, and in order. `radius` is that of a walk.
    pub(super) fn new(stops: &[Stop], radius: Option<f64>, tiling: Tiling) -> Self {
        let margin =
            radius.map_or(0, |radius| (radius as i32 + 1) * tiling.reach() + tiling.reach() - 1);
        let tiles = stops.iter().fold(Rect::EMPTY, |all, stop| all.union(Rect::at(stop.tile)));
        let bounds = tiles.grown(margin, margin);
        let cell = bounds.width().max(bounds.height()).div_ceil(SIDE);
        let mut trail = Self { bounds, cell, rows: [0; SIDE] };
        for stop in stops {
            trail.mark(Rect::at(stop.tile).grown(margin, margin));
        }
        for pair in stops.windows(2).filter(|pair| radius.is_some() && pair[1].leg != Leg::Link) {
            let (from, offset): (Vector, Vector) = (pair[1].at, pair[0].at - pair[1].at);
            let pieces = (offset.length() / cell as f64) as u32 + 1;
            let tile = |piece: u32| {
                tiling.tile_under(from + offset * (f64::from(piece) / f64::from(pieces)))
            };
            for piece in 0..pieces {
                trail.mark(Rect::between(tile(piece), tile(piece + 1)).grown(margin, margin));
            }
        }
        trail
    }

    fn mark(&mut self, area: Rect) {
        let (rows, columns) = self.cells(area);
        self.rows[rows].iter_mut().for_each(|row| *row |= columns);
    }

    /// False only if the way keeps out of `area`.
    pub(super) fn may_meet(&self, area: Rect) -> bool {
        let (rows, columns) = self.cells(area);
        self.rows[rows].iter().any(|row| row & columns != 0)
    }

    /// The rows of the cells that meet `area`, and their columns as bits.
    fn cells(&self, area: Rect) -> (std::ops::Range<usize>, u32) {
        let area = area.intersection(self.bounds);
        if area.is_empty() {
            return (0..0, 0);
        }
        let cell = |tile: Point| {
            <[i64; 2]>::from(self.bounds.min.delta(tile)).map(|it| it as usize / self.cell)
        };
        let ([left, top], [right, bottom]) = (cell(area.min), cell(area.max));
        (top..bottom + 1, u32::MAX << left & u32::MAX >> (SIDE - 1 - right))
    }
}

#[cfg(test)]
mod tests {
    use super::{Point, Rect, Stop, Tiling, Trail, Vector};

    #[test]
    fn an_edit_beside_a_long_diagonal_is_seen_to_be_elsewhere() {
        let stops = [0, 300].map(|it| Stop::new(Vector::new(it, it), Point::new(it, it)));
        let trail = Trail::new(&stops, Some(0.4), Tiling::Squares);
        let meets = |x, y| trail.may_meet(Rect::at(Point::new(x, y)));
        assert!((0..300).all(|it| meets(it, it) && meets(it - 1, it)));
        assert!((0..300).all(|it| !meets(it + 32, it) && !meets(it, it + 32)));
    }
}
