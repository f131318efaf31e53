//! How points are numbered.

use std::ops::Range;

use crate::{Point, Rect, kernel::State, types::movement::Direction};

/// Numbers a map's tiles row by row, inside a border one tile wide. The border is always blocked,
/// so every tile has eight neighbours and no loop checks for the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    bounds: Rect,
    stride: u32,
    rows: u32,
    /// 2^64 / stride, rounded up: a multiplication by it divides any `u32` exactly.
    reciprocal: u64,
    offsets: [i32; 8],
}

impl Layout {
    pub(crate) fn new(bounds: Rect) -> Self {
        let stride = bounds.width() as u32 + 2;
        let offsets = std::array::from_fn(|number| {
            let (dx, dy) = Direction::from_number(number as u8).delta();
            dx + dy * stride as i32
        });
        let reciprocal = u64::MAX / u64::from(stride) + 1;
        Self { bounds, stride, rows: bounds.height() as u32 + 2, reciprocal, offsets }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The columns and rows, border included.
    #[inline]
    pub(crate) fn padded_size(&self) -> (u32, u32) {
        (self.stride, self.rows)
    }

    /// How many numbers there are, border included.
    pub(crate) fn states(&self) -> usize {
        self.stride as usize * self.rows as usize
    }

    #[inline]
    pub(crate) fn state(&self, point: Point) -> Option<State> {
        self.bounds.contains(point).then(|| self.state_inside(point))
    }

    /// For a point on the map or its border.
    #[inline]
    pub(crate) fn state_inside(&self, point: Point) -> State {
        let Point { x, y } = self.bounds.min;
        (point.y - y + 1) as u32 * self.stride + (point.x - x + 1) as u32
    }

    /// The column and row, counted from the border.
    #[inline(always)]
    pub(crate) fn column_and_row(&self, state: State) -> (u32, u32) {
        let row = ((u128::from(state) * u128::from(self.reciprocal)) >> 64) as u32;
        (state - row * self.stride, row)
    }

    #[inline(always)]
    pub(crate) fn point(&self, state: State) -> Point {
        let (column, row) = self.column_and_row(state);
        Point::new(self.bounds.min.x + column as i32 - 1, self.bounds.min.y + row as i32 - 1)
    }

    #[inline(always)]
    pub(crate) fn step(&self, state: State, direction: Direction) -> State {
        state.wrapping_add_signed(self.offsets[direction.index()])
    }

    #[inline(always)]
    pub(crate) fn leap(&self, state: State, direction: Direction, steps: u32) -> State {
        state.wrapping_add_signed(self.offsets[direction.index()] * steps as i32)
    }

    /// The states of each row of the part of `area` that is on the map.
    pub(crate) fn rows(&self, area: Rect) -> impl Iterator<Item = Range<State>> + use<> {
        let (layout, area) = (*self, area.intersection(self.bounds));
        (area.min.y..=area.max.y).map(move |y| {
            let first = layout.state_inside(Point::new(area.min.x, y));
            first..first + area.width() as u32
        })
    }
}
