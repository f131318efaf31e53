//! Where a map's tiles lie on the [`Lattice`](super::Lattice).
//!
//! Diamonds are turned so that they become squares. Floors lie one below another, with a blocked
//! row between them.

use std::f64::consts::FRAC_1_SQRT_2;

use super::lattice::SLACK;
use crate::{
    Point, Rect, Tiling,
    map::{Geometry, Place},
    types::vector::Vector,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    geometry: Geometry,
    /// The tiles of the first floor.
    floor: Rect,
    /// The place of the border's first square.
    first: Place,
    /// The rows of one floor, and the blocked row below it.
    pub(super) pitch: i32,
    pub(super) columns: i32,
    pub(super) rows: i32,
    /// How far rounding may move a position on its way to the user's coordinates and back.
    pub(crate) slack: f64,
}

impl Frame {
    pub(crate) fn new(geometry: &Geometry) -> Self {
        let Geometry { whole, .. } = *geometry;
        let floor = geometry.plane(whole.bounds.min).bounds;
        let ends = floor.edges().map(|edge| [edge.min, edge.max]);
        // The outermost diamond is at a corner of the map, or in the next row or column.
        let corners = ends[..2].as_flattened().iter().map(|&it| Rect::at(it).grown(1, 1));
        let outermost = corners.flat_map(|it| it.intersection(floor).points());
        let (least, greatest) = outermost
            .map(|it| whole.tiling.place(it))
            .fold(((i64::MAX, i64::MAX), (i64::MIN, i64::MIN)), |(a, b), (x, y)| {
                ((a.0.min(x), a.1.min(y)), (b.0.max(x), b.1.max(y)))
            });
        let (first, pitch) = ((least.0 - 1, least.1 - 1), (greatest.1 - least.1) as i32 + 2);
        Self {
            geometry: *geometry,
            floor,
            first,
            pitch,
            columns: (greatest.0 - least.0) as i32 + 3,
            rows: (geometry.floor(whole.bounds.max) + 1) * pitch + 1,
            slack: 2.0 * SLACK + origin(first).length() * 4.0 * f64::EPSILON,
        }
    }

    /// A distance that is too small to matter, and that rounding cannot take away. A point keeps
    /// this far from a thin wall, so that it is on one side or the other.
    pub(super) fn hair(&self) -> f64 {
        50.0 * self.slack
    }

    pub(super) fn tiling(&self) -> Tiling {
        self.geometry.whole.tiling
    }

    /// The floor of a real position, or the nearest.
    pub(super) fn floor_at(&self, real: Vector) -> i32 {
        self.geometry.floor(self.tiling().tile_under(real))
    }

    /// The squares of a floor.
    pub(super) fn squares_of(&self, floor: i32) -> Rect {
        Rect::new((1, 1 + floor * self.pitch), self.columns as usize - 2, self.pitch as usize - 1)
    }

    /// The floor of a position on the lattice.
    #[inline]
    pub(super) fn floor_of(&self, y: f64) -> i32 {
        if self.geometry.floor_height == 0 { 0 } else { (y - 0.5) as i32 / self.pitch }
    }

    /// For a tile on the map.
    #[inline]
    pub(super) fn square(&self, tile: Point) -> Point {
        let floor = self.geometry.floor(tile);
        let (x, y) = self.tiling().place(tile.shifted(0, -floor * self.geometry.floor_height));
        Point::new((x - self.first.0) as i32, (y - self.first.1) as i32 + floor * self.pitch)
    }

    /// None for a square that stands for no tile.
    #[inline]
    pub(super) fn tile(&self, square: Point) -> Option<Point> {
        let floor = self.floor_of(square.y.min(self.rows - 1).into());
        let (x, y) = (i64::from(square.x), i64::from(square.y - floor * self.pitch));
        let tile = self.tiling().tile((x + self.first.0, y + self.first.1));
        self.floor.contains(tile).then(|| tile.shifted(0, floor * self.geometry.floor_height))
    }

    /// Whether a real position is on the map, its edge included.
    pub(super) fn contains(&self, real: Vector) -> bool {
        let near = [-1.0, 1.0].map(|it| it * self.slack);
        let mut around = near.into_iter().flat_map(|x| near.map(|y| Vector::new(x, y)));
        around.any(|it| self.geometry.whole.bounds.contains(self.tiling().tile_under(real + it)))
    }

    pub(crate) fn lattice_position(&self, real: Vector) -> Vector {
        let floor = self.floor_at(real);
        let Vector { x, y } = real - self.floor_offset(floor);
        let place = match self.tiling() {
            Tiling::Squares => Vector::new(x, y),
            _ => Vector::new(x + y, y - x) * FRAC_1_SQRT_2 + Vector::new(0.5, 0.5),
        };
        place - origin(self.first) + Vector::new(0, floor * self.pitch)
    }

    pub(super) fn real_position(&self, at: Vector) -> Vector {
        let floor = self.floor_of(at.y);
        let Vector { x, y } = at - Vector::new(0, floor * self.pitch) + origin(self.first);
        self.floor_offset(floor)
            + match self.tiling() {
                Tiling::Squares => Vector::new(x, y),
                _ => Vector::new(x - y, x + y - 1.0) * FRAC_1_SQRT_2,
            }
    }

    /// How far a floor's real positions are from those of the first.
    fn floor_offset(&self, floor: i32) -> Vector {
        let below = Point::new(0, floor * self.geometry.floor_height);
        self.tiling().centre(below) - self.tiling().centre(Point::default())
    }
}

fn origin(first: Place) -> Vector {
    Vector::new(first.0 as f64, first.1 as f64)
}
