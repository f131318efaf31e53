//! Squares, whose places are their own columns and rows.

use super::{Line, Place, Straight, Tiles};
use crate::{
    Point,
    types::{
        movement::{Direction, Directions},
        vector::Vector,
    },
};

#[derive(Clone, Copy)]
pub(super) struct Squares;

impl Tiles for Squares {
    #[inline(always)]
    fn place(self, tile: Point) -> Place {
        (tile.x.into(), tile.y.into())
    }

    #[inline]
    fn tile(self, (x, y): Place) -> Point {
        Point::new(x as i32, y as i32)
    }

    #[inline]
    fn directions(self, _: Point) -> u8 {
        Directions::ALL.0
    }

    #[inline(always)]
    fn step(self, tile: Point, direction: Direction) -> Point {
        direction.step_from(tile)
    }

    #[inline(always)]
    fn steps(self, dx: u64, dy: u64) -> (u64, u64) {
        (dx, dy)
    }

    #[inline]
    fn is_axis(self, (dx, dy): Place) -> bool {
        dx == 0 || dy == 0
    }

    fn product(self, a: Place, b: Place) -> i64 {
        a.0 * b.0 + a.1 * b.1
    }

    #[inline]
    fn line(self, from: Point, to: Point, _: bool) -> Straight {
        Straight::Squares(Line::new(from, to))
    }

    fn centre(self, tile: Point) -> Vector {
        Vector::from(tile) + Vector::new(0.5, 0.5)
    }

    fn tile_under(self, position: Vector) -> Point {
        position.tile()
    }
}
