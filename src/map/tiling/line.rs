//! The tiles that a straight line crosses.

use super::{Plane, hexagons::HexLine};
use crate::{Point, types::movement::Direction};

/// The steps from the centre of one square to the centre of another, through every one whose
/// interior the line crosses. A step is diagonal only where the line meets a corner exactly.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// By whether the step changes the column (1) and the row (2).
    directions: [Direction; 4],
    columns: i64,
    rows: i64,
    /// Negative if the line leaves this tile by a side, positive if by the top or bottom.
    lead: i64,
    /// Columns and rows still to cross.
    left: i64,
}

impl Line {
    #[inline]
    pub(crate) fn new(from: Point, to: Point) -> Self {
        let (dx, dy) = from.delta(to);
        Self::along(dx, dy)
    }

    #[inline]
    pub(super) fn along(dx: i64, dy: i64) -> Self {
        let (columns, rows) = (dx.abs(), dy.abs());
        let directions =
            [(0, 0), (dx, 0), (0, dy), (dx, dy)].map(|(dx, dy)| Direction::towards(dx, dy));
        Self { directions, columns, rows, lead: rows - columns, left: columns + rows }
    }

    /// Whether it is so near to a row or a column that it is mostly long straight runs.
    #[inline]
    pub(crate) fn has_long_runs(&self) -> bool {
        self.columns.max(self.rows) > 16 * (self.columns.min(self.rows) + 1)
    }

    /// Offers `leap` the direction and length of the straight run that comes next, and passes as
    /// many steps as that takes.
    #[inline]
    pub(crate) fn pass_run(&mut self, leap: impl FnOnce(Direction, u32) -> u32) {
        let (way, change) = if self.lead < 0 { (1, 2 * self.rows) } else { (2, -2 * self.columns) };
        let length = match change.unsigned_abs() {
            0 => self.left as u64,
            change => self.lead.unsigned_abs().div_ceil(change).min(self.left as u64),
        };
        if length > 1 {
            let taken = i64::from(leap(self.directions[way], length as u32));
            (self.lead, self.left) = (self.lead + taken * change, self.left - taken);
        }
    }
}

impl Iterator for Line {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        if self.left == 0 {
            return None;
        }
        let (across, down) = (self.lead <= 0, self.lead >= 0);
        self.lead +=
            if across { 2 * self.rows } else { 0 } - if down { 2 * self.columns } else { 0 };
        self.left -= i64::from(across) + i64::from(down);
        Some(self.directions[usize::from(across) | usize::from(down) << 1])
    }
}

/// The steps along a line, on any tiling.
#[derive(Clone, Debug)]
pub(crate) enum Straight {
    Squares(Line),
    Hexagons(HexLine),
}

impl Iterator for Straight {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        match self {
            Self::Squares(line) => line.next(),
            Self::Hexagons(line) => line.next(),
        }
    }
}

impl Plane {
    /// The steps of a unit that walks the short, straight way between two tiles. If it is
    /// `four_way`, it passes each corner in two steps.
    #[inline]
    pub(crate) fn line(
        &self,
        from: Point,
        to: Point,
        four_way: bool,
    ) -> impl Iterator<Item = Direction> + Clone + use<> {
        self.tiling.line(from, self.image(from, to), true).flat_map(move |direction| {
            let split = four_way && direction.is_diagonal();
            let steps = if split { direction.parts() } else { [direction; 2] };
            steps.into_iter().take(1 + usize::from(split))
        })
    }
}
