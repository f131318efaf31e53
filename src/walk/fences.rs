//! Thin walls on the lattice, and the corners at which they end.

use super::{
    Frame,
    lattice::{Corner, Lattice},
};
use crate::{Point, map::NavMap, types::vector::Vector};

/// The squares with a thin wall on their left edge, and on their top edge, in reading order.
#[derive(Debug, Default)]
pub(super) struct Fences {
    pub(super) upright: Vec<Point>,
    pub(super) level: Vec<Point>,
}

/// The squares of a list that are in one row, from the column `first` to `last`.
pub(super) fn in_row(squares: &[Point], row: i32, first: i32, last: i32) -> &[Point] {
    let rest = &squares[squares.partition_point(|&it| it < Point::new(first, row))..];
    // A row has no more entries than columns.
    let rest = &rest[..rest.len().min((last - first + 1).max(0) as usize)];
    &rest[..rest.partition_point(|&it| it <= Point::new(last, row))]
}

impl Fences {
    pub(super) fn new(map: &NavMap, frame: &Frame) -> Self {
        let (mut fences, bounds) = (Self::default(), map.layout().bounds());
        for (a, b) in
            map.links().thin_walls().filter(|it| bounds.contains(it.0) && bounds.contains(it.1))
        {
            let (a, b) = (frame.square(a), frame.square(b));
            match a.min(b).delta(a.max(b)) {
                (1, 0) => fences.upright.push(a.max(b)),
                (0, 1) => fences.level.push(a.max(b)),
                // It was put up under another tiling, and parts no neighbours under this one.
                _ => {}
            }
        }
        fences.upright.sort_unstable();
        fences.level.sort_unstable();
        fences
    }

    pub(super) fn is_empty(&self) -> bool {
        self.upright.is_empty() && self.level.is_empty()
    }
}

impl Lattice<'_> {
    /// The two ends of each thin wall on the left or the top of the squares `first..=last` of a row.
    pub(super) fn fences_in(
        &self,
        row: i32,
        first: i32,
        last: i32,
    ) -> impl Iterator<Item = [Vector; 2]> {
        let lists = self.fences.into_iter().flat_map(|it| [(&it.upright, 0), (&it.level, 1)]);
        lists.flat_map(move |(list, width)| {
            let ends = move |&at: &Point| [at, at.shifted(width, 1 - width)].map(Vector::from);
            in_row(list, row, first, last).iter().map(ends)
        })
    }

    /// The least and the greatest corner of each wall, thick or thin, among some squares of a row.
    pub(super) fn boxes(
        &self,
        row: i32,
        first: i32,
        last: i32,
    ) -> impl Iterator<Item = [Vector; 2]> {
        let corners =
            move |[left, right]: [i32; 2]| [Vector::new(left, row), Vector::new(right, row + 1)];
        self.walls(row, first, last).map(corners).chain(self.fences_in(row, first, last))
    }

    /// Whether a wall lies along each line from a lattice point: to the left, right, top and bottom.
    fn arms(&self, x: i32, y: i32) -> [bool; 4] {
        let [top_left, top_right, bottom_left, bottom_right] =
            [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(dx, dy)| !self.is_open(x + dx, y + dy));
        let has = |list: fn(&Fences) -> &Vec<Point>, x: i32, y: i32| {
            self.fences.is_some_and(|it| list(it).binary_search(&Point::new(x, y)).is_ok())
        };
        [
            top_left || bottom_left || has(|it| &it.level, x - 1, y),
            top_right || bottom_right || has(|it| &it.level, x, y),
            top_left || top_right || has(|it| &it.upright, x, y - 1),
            bottom_left || bottom_right || has(|it| &it.upright, x, y),
        ]
    }

    /// The corner at a lattice point, if a way can bend round it.
    pub(super) fn corner_at(&self, x: i32, y: i32) -> Option<Corner> {
        let is_inside = (1..self.columns).contains(&x) && (1..self.rows).contains(&y);
        let [left, right, top, bottom] = is_inside.then(|| self.arms(x, y))?.map(i32::from);
        let wall = [right - left, bottom - top];
        (left + right < 2 && top + bottom < 2 && wall != [0; 2]).then_some(Corner { x, y, wall })
    }

    /// The next corner along a line from the lattice point `x`, unless a wall lies across the way.
    pub(super) fn corner_along(&self, mut x: i32, line: i32, sign: i32) -> Option<Corner> {
        let fences = self.fences?;
        // Where the squares on either side next change.
        let mut end = x;
        loop {
            if end == x {
                end = Some(self.slide(x, line, sign).1).filter(|&end| end != x)?;
            }
            let (first, last) = ((x + sign).min(end), (x + sign).max(end));
            // A level wall is met at its left end from the left, and at its right end from the right.
            let lists = [(&fences.upright, line - 1, 0), (&fences.upright, line, 0)];
            let lists = lists.into_iter().chain([0, 1].map(|end| (&fences.level, line, end)));
            let met = lists.filter_map(|(list, row, end)| {
                let between = in_row(list, row, first - end, last - end);
                Some(if sign > 0 { between.first() } else { between.last() }?.x + end)
            });
            x = met.min_by_key(|it| it * sign).unwrap_or(end);
            let corner = self.corner_at(x, line);
            if corner.is_some() || self.arms(x, line)[2..] == [true; 2] {
                return corner;
            }
        }
    }
}
