//! How points are numbered.

use std::ops::Range;

use super::Geometry;
use crate::{
    Point, Rect, Tiling, Wrap,
    kernel::State,
    types::{capacity::reallocate, movement::Direction},
};

/// Numbers the tiles of a map's [capacity](crate::types::capacity) row by row, inside a border one tile
/// wide. All that lies outside the map's bounds is blocked, so every tile has eight neighbours and
/// no loop checks for the edge.
///
/// The capacity depends on how the map has grown, so only the order of the numbers may sway a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    geometry: Geometry,
    capacity: Rect,
    stride: u32,
    rows: u32,
    /// 2^64 / stride, rounded up: a multiplication by it divides any `u32` exactly.
    reciprocal: u64,
    offsets: [i32; 8],
}

impl Layout {
    pub(crate) fn new(geometry: Geometry) -> Self {
        Self::with_capacity(geometry, geometry.whole.bounds)
    }

    pub(crate) fn with_capacity(geometry: Geometry, capacity: Rect) -> Self {
        let stride = capacity.width() as u32 + 2;
        let offsets = std::array::from_fn(|number| {
            let (dx, dy) = Direction::from_number(number as u8).delta();
            dx + dy * stride as i32
        });
        let reciprocal = u64::MAX / u64::from(stride) + 1;
        Self { geometry, capacity, stride, rows: capacity.height() as u32 + 2, reciprocal, offsets }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        self.geometry.whole.bounds
    }

    #[inline]
    pub(crate) fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    #[inline]
    pub(crate) fn capacity(&self) -> Rect {
        self.capacity
    }

    /// How many tiles the map has, with a border round its bounds.
    #[inline]
    pub(crate) fn bordered_area(&self) -> usize {
        self.bounds().grown(1, 1).area()
    }

    /// Moves the entries of an array by state from the numbering `old` to this one.
    pub(crate) fn take_over<T: Clone>(&self, old: &Self, items: &mut Vec<T>, filler: &T) {
        let capacities = [old, self].map(|it| it.capacity.grown(1, 1));
        reallocate(items, capacities, old.bounds().intersection(self.bounds()), filler);
    }

    /// The same numbering, for another tiling.
    pub(crate) fn shaped(self, tiling: Tiling, wrap: Option<Wrap>) -> Self {
        Self { geometry: self.geometry.shaped(tiling, wrap), ..self }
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
        self.bounds().contains(point).then(|| self.state_inside(point))
    }

    /// For a point on the map or its border.
    #[inline]
    pub(crate) fn state_inside(&self, point: Point) -> State {
        let Point { x, y } = self.capacity.min;
        (point.y - y + 1) as u32 * self.stride + (point.x - x + 1) as u32
    }

    /// The column and row, counted from the capacity's border.
    #[inline(always)]
    pub(crate) fn column_and_row(&self, state: State) -> (u32, u32) {
        let row = ((u128::from(state) * u128::from(self.reciprocal)) >> 64) as u32;
        (state - row * self.stride, row)
    }

    #[inline(always)]
    pub(crate) fn point(&self, state: State) -> Point {
        let (column, row) = self.column_and_row(state);
        Point::new(self.capacity.min.x + column as i32 - 1, self.capacity.min.y + row as i32 - 1)
    }

    /// The position one move from a position on the map: across the seam if there is one, and on
    /// the border if there is nowhere to go. Fields, crowds and tables must use this, not `step`.
    #[inline]
    pub(crate) fn neighbour(&self, state: State, direction: Direction) -> State {
        let by_grid = self.geometry.whole.tiling.steps_by_grid();
        if by_grid && !self.geometry.has_seams() {
            return self.step(state, direction);
        }
        let is_inside = self.bounds().contains(self.point(self.step(state, direction)));
        if by_grid && is_inside && self.geometry.floor_height == 0 {
            return self.step(state, direction);
        }
        let at = self.point(state);
        let plane = self.geometry.plane(at);
        let to = plane.step(at, direction);
        if plane.bounds.contains(to) { self.state_inside(to) } else { 0 }
    }

    /// The next number in the grid, which is the [neighbour](Self::neighbour) for any legal move
    /// from a position that is not [irregular](super::MoveMask::is_irregular).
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
        let (layout, area) = (*self, area.intersection(self.bounds()));
        (area.min.y..=area.max.y).map(move |y| {
            let first = layout.state_inside(Point::new(area.min.x, y));
            first..first + area.width() as u32
        })
    }
}
