//! The tiles that a straight line crosses.

use crate::{Point, movement::Direction};

/// The steps from the centre of one tile to the centre of another, through every tile whose
/// interior the line crosses. A step is diagonal only where the line meets a corner exactly.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// Horizontal, vertical and diagonal.
    directions: [Direction; 3],
    columns: i64,
    rows: i64,
    /// Negative if the line leaves this tile by a side, positive if by the top or bottom.
    lead: i64,
    /// Columns and rows still to cross.
    left: i64,
    splits_corners: bool,
    /// The second half of a split corner.
    pending: Option<Direction>,
}

impl Line {
    pub(crate) fn new(from: Point, to: Point) -> Self {
        let (dx, dy) = from.delta(to);
        let (columns, rows) = (dx.abs(), dy.abs());
        Self {
            directions: [(dx, 0), (0, dy), (dx, dy)].map(|(dx, dy)| Direction::towards(dx, dy)),
            columns,
            rows,
            lead: rows - columns,
            left: columns + rows,
            splits_corners: false,
            pending: None,
        }
    }

    /// For four-way movement, passes each corner by a horizontal step and then a vertical one.
    pub(crate) fn stepped(from: Point, to: Point, four_way: bool) -> Self {
        Self { splits_corners: four_way, ..Self::new(from, to) }
    }
}

impl Iterator for Line {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        if self.pending.is_some() || self.left == 0 {
            return self.pending.take();
        }
        let [horizontal, vertical, diagonal] = self.directions;
        let (across, down) = (self.lead <= 0, self.lead >= 0);
        self.lead += 2 * (i64::from(across) * self.rows - i64::from(down) * self.columns);
        self.left -= i64::from(across) + i64::from(down);
        Some(match (across, down) {
            (true, true) if self.splits_corners => {
                self.pending = Some(vertical);
                horizontal
            }
            (true, true) => diagonal,
            (true, false) => horizontal,
            (false, _) => vertical,
        })
    }
}
