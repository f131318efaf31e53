//! The shape of the world: which tiles are neighbours, and how far apart two of them are.
//!
//! Squares, hexagons and diamonds each answer the questions of [`Tiles`] in a file of their own. A
//! [`Plane`] adds the edges and seams of one floor, and a [`Geometry`] stacks the floors. The rest
//! of the library asks those two.

mod diamonds;
mod geometry;
mod hexagons;
mod line;
mod plane;
mod squares;

pub(crate) use geometry::Geometry;
pub(crate) use line::{Line, Straight};
pub(crate) use plane::Plane;

use crate::{
    Hex, Point, Tiling,
    types::{movement::Direction, vector::Vector},
};

/// A tile's coordinates in a system where offsets add up, as those of staggered rows do not.
pub(crate) type Place = (i64, i64);

/// What each tiling must answer, on a map with no edges.
trait Tiles: Copy {
    fn place(self, tile: Point) -> Place;
    /// The tile at a place.
    fn tile(self, place: Place) -> Point;
    /// The directions in which a tile has a neighbour, as bits.
    fn directions(self, tile: Point) -> u8;
    /// The neighbour in a direction.
    fn step(self, tile: Point, direction: Direction) -> Point;
    /// The steps along each of two axes that cover these distances between places.
    fn steps(self, dx: u64, dy: u64) -> (u64, u64);
    /// Whether an offset between places is that of steps in one direction, none of them diagonal.
    fn is_axis(self, offset: Place) -> bool;
    /// Has the sign of the scalar product of two offsets between places.
    fn product(self, a: Place, b: Place) -> i64;
    /// The steps along the line between two centres. Where it runs along an edge, `side` says
    /// which of the two tiles it takes.
    fn line(self, from: Point, to: Point, side: bool) -> Straight;
    fn centre(self, tile: Point) -> Vector;
    fn tile_under(self, position: Vector) -> Point;
}

/// Gives [`Tiling`] each method of [`Tiles`].
macro_rules! ask_the_tiles {
    ($($name:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {
        impl Tiling {$(
            #[inline(always)]
            pub(crate) fn $name(self, $($argument: $type),*) -> $answer {
                match self {
                    Self::Squares => squares::Squares.$name($($argument),*),
                    Self::Hexagons(hex) => hexagons::Hexagons(hex).$name($($argument),*),
                    Self::Diamonds(hex) => diamonds::Diamonds(hex).$name($($argument),*),
                }
            }
        )*}
    };
}

ask_the_tiles! {
    place(tile: Point) -> Place;
    tile(place: Place) -> Point;
    directions(tile: Point) -> u8;
    step(tile: Point, direction: Direction) -> Point;
    steps(dx: u64, dy: u64) -> (u64, u64);
    is_axis(offset: Place) -> bool;
    product(a: Place, b: Place) -> i64;
    line(from: Point, to: Point, side: bool) -> Straight;
    centre(tile: Point) -> Vector;
    tile_under(position: Vector) -> Point;
}

impl Tiling {
    /// Whether some neighbours touch only at a corner, so that there are diagonal steps.
    #[inline(always)]
    pub(crate) fn has_corners(self) -> bool {
        !matches!(self, Self::Hexagons(_))
    }

    /// Whether a step in each [`Direction`] leads to the tile that lies that way in the grid.
    #[inline(always)]
    pub(crate) fn steps_by_grid(self) -> bool {
        !matches!(self, Self::Diamonds(_))
    }

    /// The most rows or columns that one step covers.
    #[inline]
    pub(crate) fn reach(self) -> i32 {
        if self.steps_by_grid() { 1 } else { 2 }
    }

    /// Which rows or columns are pushed half a tile along.
    pub(crate) fn stagger(self) -> Option<Hex> {
        match self {
            Self::Squares => None,
            Self::Hexagons(hex) | Self::Diamonds(hex) => Some(hex),
        }
    }

    /// The same pattern, for a map whose points have all moved by an offset.
    pub(crate) fn shifted(self, (dx, dy): (i64, i64)) -> Self {
        let shifted = |hex: Hex| match (hex, hex.upright((dx, dy)).1 & 1) {
            (_, 0) => hex,
            (Hex::OddR, _) => Hex::EvenR,
            (Hex::EvenR, _) => Hex::OddR,
            (Hex::OddQ, _) => Hex::EvenQ,
            (Hex::EvenQ, _) => Hex::OddQ,
        };
        match self {
            Self::Squares => self,
            Self::Hexagons(hex) => Self::Hexagons(shifted(hex)),
            Self::Diamonds(hex) => Self::Diamonds(shifted(hex)),
        }
    }

    /// What the tiles are called in a message.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Squares => "squares",
            Self::Hexagons(_) => "hexagons",
            Self::Diamonds(_) => "staggered diamonds",
        }
    }
}
