//! The diamonds of a staggered map.
//!
//! They are squares turned by an eighth of a circle. A diamond's place is the column and row of
//! that square, and a [`Direction`] is one among those squares. So the corner rules, lines and
//! estimates of squares hold as they are.

use std::f64::consts::FRAC_1_SQRT_2;

use super::{Line, Place, Straight, Tiles, squares::Squares};
use crate::{
    Hex, Point,
    types::{movement::Direction, vector::Vector},
};

/// With the rows or columns that are pushed along.
#[derive(Clone, Copy)]
pub(super) struct Diamonds(pub(super) Hex);

impl Tiles for Diamonds {
    fn place(self, tile: Point) -> Place {
        let (x, y) = self.0.doubled(tile);
        (i64::midpoint(x, y), (y - x) / 2)
    }

    fn tile(self, (column, row): Place) -> Point {
        self.0.undoubled((column - row, column + row))
    }

    fn directions(self, tile: Point) -> u8 {
        Squares.directions(tile)
    }

    fn step(self, tile: Point, direction: Direction) -> Point {
        let ((column, row), (dx, dy)) = (self.place(tile), direction.delta());
        self.tile((column + i64::from(dx), row + i64::from(dy)))
    }

    fn steps(self, dx: u64, dy: u64) -> (u64, u64) {
        Squares.steps(dx, dy)
    }

    fn is_axis(self, offset: Place) -> bool {
        Squares.is_axis(offset)
    }

    fn product(self, a: Place, b: Place) -> i64 {
        Squares.product(a, b)
    }

    fn line(self, from: Point, to: Point, _: bool) -> Straight {
        let (from, to) = (self.place(from), self.place(to));
        Straight::Squares(Line::along(to.0 - from.0, to.1 - from.1))
    }

    fn centre(self, tile: Point) -> Vector {
        let (x, y) = self.0.doubled(tile);
        Vector::new(x as f64, y as f64) * FRAC_1_SQRT_2
    }

    fn tile_under(self, Vector { x, y }: Vector) -> Point {
        // No map reaches so far, and the sums of two such numbers cannot overflow.
        let nearest = |it: f64| (it * FRAC_1_SQRT_2).round().clamp(-1e15, 1e15) as i64;
        self.tile((nearest(x + y), nearest(y - x)))
    }
}
