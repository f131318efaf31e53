//! Where tiles are, in pixels.

use crate::{Error, Point};

/// Keeps a position that is exactly on a tile's edge in that tile, whatever the rounding.
const SLACK: f64 = 1e-9;

/// A lattice: orthogonal, isometric and oblique maps differ only in its two steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::formats) struct Geometry {
    pub(super) origin: [f64; 2],
    across: [f64; 2],
    down: [f64; 2],
}

impl Geometry {
    /// From the corner of tile (0, 0), and the steps to the next column and the next row.
    pub(in crate::formats) fn new(
        origin: [f64; 2],
        across: [f64; 2],
        down: [f64; 2],
    ) -> Result<Self, Error> {
        let geometry = Self { origin, across, down };
        if across[0] > 0.0 && down[1] > 0.0 && geometry.area().is_normal() {
            Ok(geometry)
        } else {
            Err(Error::invalid("the tiles have no area; their size in pixels must be above zero"))
        }
    }

    pub(in crate::formats) fn shifted(self, [x, y]: [f64; 2]) -> Self {
        Self { origin: [self.origin[0] + x, self.origin[1] + y], ..self }
    }

    pub(super) fn has_same_tiles(&self, other: &Self) -> bool {
        (self.across, self.down) == (other.across, other.down)
    }

    /// The pixel at a column and row, which may have fractions.
    pub(in crate::formats) fn pixel(&self, column: f64, row: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + column * self.across[axis] + row * self.down[axis])
    }

    pub(super) fn tile(&self, [x, y]: [f64; 2]) -> Point {
        let (x, y) = (x - self.origin[0], y - self.origin[1]);
        let whole = |scaled: f64| match scaled / self.area() + SLACK {
            tiles if tiles.is_nan() => i32::MAX,
            tiles => tiles.floor() as i32,
        };
        Point::new(
            whole(x * self.down[1] - y * self.down[0]),
            whole(y * self.across[0] - x * self.across[1]),
        )
    }

    fn area(&self) -> f64 {
        self.across[0] * self.down[1] - self.across[1] * self.down[0]
    }
}
