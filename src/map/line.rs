//! The tiles that a straight line crosses.

use crate::{Point, types::movement::Direction};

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
