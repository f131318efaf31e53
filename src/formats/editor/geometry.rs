//! Where tiles are, in pixels, and which of them adjoin.

use super::{Affine, Pair};
use crate::{Error, Hex, Point, Tiling};

/// Keeps a position that is exactly on a tile's edge in that tile, whatever the rounding.
const SLACK: f64 = 1e-9;

/// Rows of tiles. Orthogonal, isometric and oblique maps differ only in their lattice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Geometry {
    /// From lattice units, in which tiles are 1 apart along a row and rows are 1 apart, to pixels.
    pub lattice: Affine,
    pub stagger: Option<Stagger>,
}

/// Every other row lies half a tile along, and its tiles have points that reach between those of
/// the next rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stagger {
    /// The map's columns are what is shifted, and so serve as the lattice's rows.
    pub is_by_column: bool,
    pub shifts_even: bool,
    /// Whether tiles in one row share an edge. Diamonds only touch at their corners.
    pub is_hexagonal: bool,
    /// The length of that edge, in lattice units.
    pub side: f64,
}

impl Geometry {
    pub fn new(lattice: Affine, stagger: Option<Stagger>) -> Result<Self, Error> {
        let is_forward = stagger.is_some() || lattice.across[0] > 0.0 && lattice.down[1] > 0.0;
        if is_forward && lattice.area().is_normal() {
            Ok(Self { lattice, stagger })
        } else {
            Err(Error::invalid("the tiles have no area; their size in pixels must be above zero"))
        }
    }

    pub fn square(side: u32) -> Result<Self, Error> {
        Self::new(Affine::scale([side.into(); 2]), None)
    }

    pub fn shifted(self, offset: Pair) -> Self {
        Self { lattice: self.lattice.shifted(offset), ..self }
    }

    pub(crate) fn tiling(&self) -> Tiling {
        let Some(stagger) = self.stagger else { return Tiling::Squares };
        let layout = match (stagger.is_by_column, stagger.shifts_even) {
            (false, false) => Hex::OddR,
            (false, true) => Hex::EvenR,
            (true, false) => Hex::OddQ,
            (true, true) => Hex::EvenQ,
        };
        if stagger.is_hexagonal { Tiling::Hexagons(layout) } else { Tiling::Diamonds(layout) }
    }

    pub(crate) fn has_same_tiles(&self, other: &Self) -> bool {
        self.lattice.linear() == other.lattice.linear()
    }

    /// The width of a tile on an orthogonal map.
    pub(crate) fn tile_width(&self) -> f64 {
        self.lattice.across[0]
    }

    /// Turns a tile's position on the map into its position in the lattice, and back.
    pub(crate) fn swapped(&self, tile: Point) -> Point {
        if self.stagger.is_some_and(|it| it.is_by_column) {
            Point::new(tile.y, tile.x)
        } else {
            tile
        }
    }

    /// How far along a row of the lattice begins.
    pub(crate) fn indent(&self, row: i32) -> f64 {
        if self.stagger.is_some_and(|it| it.shifts_even == (row & 1 == 0)) { 0.5 } else { 0.0 }
    }

    /// The middle of a tile of the lattice, in its units.
    pub(crate) fn middle(&self, Point { x, y }: Point) -> Pair {
        [f64::from(x) + 0.5 + self.indent(y), f64::from(y) + 0.5]
    }

    /// The length of the edges between the tiles of a row. A square is a hexagon with flat points.
    pub(crate) fn side(&self) -> f64 {
        self.stagger.map_or(1.0, |stagger| stagger.side)
    }

    /// The tiles of the lattice that share an edge with this one.
    pub(crate) fn adjoining(&self, at: Point) -> impl Iterator<Item = Point> + use<> {
        let lean = if self.indent(at.y) > 0.0 { 1 } else { -1 };
        let steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (lean, -1), (lean, 1)];
        let used = self.stagger.map_or(0..4, |it| if it.is_hexagonal { 0..6 } else { 2..6 });
        used.map(move |step| Point::new(at.x + steps[step].0, at.y + steps[step].1))
    }

    pub fn centre(&self, tile: Point) -> Pair {
        self.lattice.apply(self.middle(self.swapped(tile)))
    }

    pub(crate) fn tile(&self, pixel: Pair) -> Point {
        let [along, down] = self.lattice.undo(pixel);
        let whole = |it: f64| if it.is_nan() { i32::MAX } else { (it + SLACK).floor() as i32 };
        let in_row = |row: i32| Point::new(whole(along - self.indent(row)), row);
        let row = whole(down);
        if self.stagger.is_none() {
            return in_row(row);
        }
        // This is equal for two tiles all along the slanting edge between them.
        let distance = |tile: Point| {
            let [x, y] = self.middle(tile);
            (down - y).abs() + 2.0 * (1.0 - self.side()) * (along - x).abs()
        };
        let near = [1, -1].map(|step| in_row(row.saturating_add(step))).into_iter();
        let nearer = |best, tile| if distance(tile) < distance(best) { tile } else { best };
        self.swapped(near.fold(in_row(row), nearer))
    }
}
