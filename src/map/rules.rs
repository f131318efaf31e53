//! How a unit moves, and which combinations of rules have a meaning.

use super::Geometry;
use crate::{
    Diagonal, Error, Point, Rect, Tiling, Wrap, limits::MAX_TILES, types::cost::DiagonalLength,
};

/// On hexagons, some of a position's six moves are diagonal in the grid. So there `diagonal` lets
/// every corner be passed and `diagonal_length` is 1, and code that reads them needs no exception.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    pub(crate) diagonal: Diagonal,
    pub(crate) diagonal_length: DiagonalLength,
    pub(crate) size: i32,
    pub(crate) tiling: Tiling,
    pub(crate) wrap: Option<Wrap>,
    /// The rule that the user chose, which is `diagonal` on squares.
    pub(crate) chosen_diagonal: Diagonal,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            diagonal: Diagonal::default(),
            diagonal_length: DiagonalLength::EUCLIDEAN,
            size: 1,
            tiling: Tiling::Squares,
            wrap: None,
            chosen_diagonal: Diagonal::default(),
        }
    }
}

impl Rules {
    pub(crate) fn with_diagonal(self, chosen_diagonal: Diagonal) -> Self {
        let diagonal =
            if self.tiling.has_corners() { chosen_diagonal } else { Diagonal::Tunnelling };
        Self { diagonal, chosen_diagonal, ..self }
    }

    pub(crate) fn with_diagonal_cost(self, cost: f64) -> Result<Self, Error> {
        let diagonal_length = DiagonalLength::new(cost);
        self.tiling
            .has_corners()
            .then_some(Self { diagonal_length, ..self })
            .ok_or_else(no_diagonals)
    }

    pub(crate) fn with_tiling(self, tiling: Tiling) -> Result<Self, Error> {
        let diagonal_length = match (self.tiling.has_corners(), tiling.has_corners()) {
            (true, true) => self.diagonal_length,
            (false, true) => DiagonalLength::EUCLIDEAN,
            (true, false) if self.diagonal_length != DiagonalLength::EUCLIDEAN => {
                return Err(no_diagonals());
            }
            _ => DiagonalLength::EQUAL,
        };
        Ok(Self { diagonal_length, tiling, ..self }.with_diagonal(self.chosen_diagonal))
    }

    pub(crate) fn is_four_way(&self) -> bool {
        self.diagonal == Diagonal::Never
    }

    /// Refuses rules that have no meaning together, or on a map of this size.
    pub(crate) fn check(&self, geometry: &Geometry) -> Result<(), Error> {
        let (all, size) = (geometry.whole.bounds, self.size as usize);
        let floor = geometry.plane(all.min).bounds;
        let tiles = self.tiling.noun();
        if self.tiling != Tiling::Squares && size > 1 {
            return Err(Error::Unsupported(format!(
                "a unit of size {size} cannot be used with {tiles}: it is a square of tiles"
            )));
        } else if !self.tiling.steps_by_grid() && self.wrap.is_some() {
            return Err(Error::Unsupported(format!("wrapping cannot be used with {tiles}")));
        }
        let [wraps_x, wraps_y] = Wrap::axes(self.wrap);
        for (name, count, wraps, is_pointy) in
            [("columns", floor.width(), wraps_x, false), ("rows", floor.height(), wraps_y, true)]
        {
            let staggered =
                self.tiling.stagger().filter(|hex| hex.is_pointy() == is_pointy && count % 2 == 1);
            if wraps && count < size + 2 {
                return Err(Error::Unsupported(format!(
                    "a map of {count} {name} cannot wrap: a unit of size {size} needs {} or more",
                    size + 2
                )));
            } else if let Some(hex) = staggered.filter(|_| wraps || is_pointy && floor != all) {
                let joining = if wraps { "wrap" } else { "lie on floors" };
                return Err(Error::Unsupported(format!(
                    "{hex} {tiles} cannot {joining} with {count} {name}: their pattern needs an even number"
                )));
            }
        }
        // The limits keep a path's cost from overflowing if a step is at most two tiles long.
        let greatest = 2.0 * MAX_TILES as f64 / all.area() as f64;
        if self.diagonal_length.exact > greatest {
            return Err(Error::TooLarge(format!(
                "the diagonal cost is {}; on a map of {} tiles it must be at most {}",
                self.diagonal_length.exact,
                all.area(),
                greatest.floor()
            )));
        }
        Ok(())
    }

    /// Lines at any angle are priced by their real length, which a set diagonal cost contradicts.
    pub(crate) fn check_any_angle(&self, feature: &str) -> Result<(), Error> {
        if self.diagonal_length == DiagonalLength::EUCLIDEAN {
            return Ok(());
        }
        Err(Error::Unsupported(if self.diagonal_length == DiagonalLength::EQUAL {
            format!(
                "{feature} cannot be used with hexagons, where no line is shorter than its steps"
            )
        } else {
            format!(
                "{feature} cannot be used with a diagonal cost of {}: it measures real lengths",
                self.diagonal_length.exact
            )
        }))
    }

    /// The tiles that a unit at `position` covers. Where the map wraps, some may be images.
    pub(crate) fn square(&self, position: Point) -> Rect {
        Rect::at(position).grown(0, self.size - 1)
    }

    /// The positions at which a unit covers some tile of `tiles`, or images of them.
    pub(crate) fn covering(&self, tiles: Rect) -> Rect {
        tiles.grown(self.size - 1, 0)
    }
}

fn no_diagonals() -> Error {
    Error::Unsupported(
        "a diagonal cost cannot be used with hexagons, which have no diagonals".to_owned(),
    )
}
