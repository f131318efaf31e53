//! Hexagons, whose places count half tiles along their straight rows or columns.

use super::{Place, Straight, Tiles};
use crate::{
    Hex, Point,
    types::{
        movement::{Direction, Directions},
        vector::Vector,
    },
};

/// The radius of hexagons whose middles are 1 apart.
const RADIUS: f64 = 0.577_350_269_189_625_8;

#[derive(Clone, Copy)]
pub(super) struct Hexagons(pub(super) Hex);

impl Tiles for Hexagons {
    #[inline(always)]
    fn place(self, tile: Point) -> Place {
        self.0.doubled(tile)
    }

    fn tile(self, place: Place) -> Point {
        self.0.undoubled(place)
    }

    /// A hexagon touches six of the eight tiles around it in the grid.
    fn directions(self, tile: Point) -> u8 {
        let at = Point::new(tile.x & 1, tile.y & 1);
        Directions::ALL.such_that(|direction| self.0.distance(at, direction.step_from(at)) == 1)
    }

    #[inline]
    fn step(self, tile: Point, direction: Direction) -> Point {
        direction.step_from(tile)
    }

    #[inline(always)]
    fn steps(self, dx: u64, dy: u64) -> (u64, u64) {
        (self.0.steps(dx, dy), 0)
    }

    fn is_axis(self, offset: Place) -> bool {
        self.0.upright(offset).1 == 0 || offset.0.abs() == offset.1.abs()
    }

    fn product(self, a: Place, b: Place) -> i64 {
        let (a, b) = (self.0.upright(a), self.0.upright(b));
        a.0 * b.0 + 3 * a.1 * b.1
    }

    fn line(self, from: Point, to: Point, side: bool) -> Straight {
        Straight::Hexagons(HexLine::new(self.0, from, to, side))
    }

    fn centre(self, tile: Point) -> Vector {
        self.0.to_pixel(tile, RADIUS).into()
    }

    fn tile_under(self, position: Vector) -> Point {
        self.0.from_pixel(position.into(), RADIUS)
    }
}

/// The steps along the line between the centres of two hexagons.
///
/// They mix two neighbouring directions as evenly as can be. Where the line runs along an edge,
/// either hexagon would do, and `side` picks one; the way back then passes the same tiles.
#[derive(Clone, Debug)]
pub(crate) struct HexLine {
    hex: Hex,
    at: Point,
    /// The two offsets between doubled places, the one towards `side` last.
    offsets: [(i64, i64); 2],
    /// All the steps, and those by the last offset.
    counts: [i64; 2],
    lead: i64,
    left: i64,
}

impl HexLine {
    fn new(hex: Hex, from: Point, to: Point, side: bool) -> Self {
        let (start, end) = (hex.doubled(from), hex.doubled(to));
        let (along, across) = hex.upright((end.0 - start.0, end.1 - start.1));
        let (forward, down, rows) = (along.signum(), across.signum(), across.abs());
        let mut parts = if along.abs() >= rows {
            [((2 * forward, 0), (along.abs() - rows) / 2), ((forward, down), rows)]
        } else {
            [((1, down), i64::midpoint(rows, along)), ((-1, down), (rows - along) / 2)]
        };
        if (parts[0].0 < parts[1].0) != side {
            parts.reverse();
        }
        let (offsets, steps) = (parts.map(|part| hex.upright(part.0)), parts[0].1 + parts[1].1);
        Self { hex, at: from, offsets, counts: [steps, parts[1].1], lead: -steps, left: steps }
    }
}

impl Iterator for HexLine {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        if self.left == 0 {
            return None;
        }
        self.left -= 1;
        self.lead += 2 * self.counts[1];
        let veers = self.lead >= 0;
        self.lead -= if veers { 2 * self.counts[0] } else { 0 };
        let ((x, y), (dx, dy)) = (self.hex.doubled(self.at), self.offsets[usize::from(veers)]);
        let next = self.hex.undoubled((x + dx, y + dy));
        let (dx, dy) = std::mem::replace(&mut self.at, next).delta(next);
        Some(Direction::towards(dx, dy))
    }
}
