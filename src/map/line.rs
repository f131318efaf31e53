//! The tiles that a straight line crosses.

use super::Plane;
use crate::{Hex, Point, types::movement::Direction};

/// The steps from the centre of one tile to the centre of another, through every tile whose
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

    /// For four-way movement, passes each corner by a horizontal step and then a vertical one.
    pub(crate) fn stepped(self, four_way: bool) -> impl Iterator<Item = Direction> + Clone {
        self.flat_map(move |direction| {
            let split = four_way && direction.is_diagonal();
            let steps = if split { direction.parts() } else { [direction; 2] };
            steps.into_iter().take(1 + usize::from(split))
        })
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
    pub(crate) fn new(hex: Hex, from: Point, to: Point, side: bool) -> Self {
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

impl Plane {
    /// The steps of a unit that walks the short, straight way between two tiles.
    #[inline]
    pub(crate) fn line(
        &self,
        from: Point,
        to: Point,
        four_way: bool,
    ) -> impl Iterator<Item = Direction> + Clone + use<> {
        let to = self.image(from, to);
        let mut on_hexagons = self.hex.map(|hex| HexLine::new(hex, from, to, true));
        let mut on_squares = Line::new(from, to).stepped(four_way);
        std::iter::from_fn(move || match &mut on_hexagons {
            Some(line) => line.next(),
            None => on_squares.next(),
        })
    }
}
