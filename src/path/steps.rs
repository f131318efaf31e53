//! Reading a path's positions off its waypoints.

use super::{Polyline, Segment, Way};
use crate::{Point, Tiling};

/// Most legs are a row, column or diagonal of squares, and each of their steps is one addition.
#[derive(Clone)]
struct Steps<'a, I, F> {
    polyline: &'a Polyline,
    at: Point,
    step: (i32, i32),
    /// The steps left of a straight run.
    left: u32,
    next_leg: usize,
    /// Whether every leg is a plain line on squares that do not wrap.
    is_plain: bool,
    /// The steps left of any other leg, and the function that gives those.
    others: Option<I>,
    walk_leg: F,
}

impl Polyline {
    /// Every position, both ends included.
    #[inline]
    pub(crate) fn steps(&self) -> impl Iterator<Item = Point> + Clone {
        let is_plain = self.unusual.is_empty() && self.geometry.is_plain();
        let (at, walk_leg) = (self.start(), Segment::steps);
        Steps {
            polyline: self,
            at,
            step: (0, 0),
            left: 1,
            next_leg: 0,
            is_plain,
            others: None,
            walk_leg,
        }
    }
}

impl<I: Iterator<Item = Point>, F: Fn(Segment) -> I> Steps<'_, I, F> {
    /// Sets out for `to`, if that is a straight run.
    #[inline(always)]
    fn begin_run(&mut self, to: Point) -> bool {
        let (dx, dy) = (to.x.wrapping_sub(self.at.x), to.y.wrapping_sub(self.at.y));
        let (columns, rows) = (dx.unsigned_abs(), dy.unsigned_abs());
        let is_run = (columns.min(rows) == 0 || columns == rows) && to != self.at;
        if is_run {
            (self.step, self.left) = ((dx.signum(), dy.signum()), columns.max(rows));
            self.next_leg += 1;
        }
        is_run
    }

    #[inline(always)]
    fn run_on(&mut self) -> Point {
        (self.at, self.left) = (self.at.shifted(self.step.0, self.step.1), self.left - 1);
        self.at
    }

    #[inline(never)]
    fn next_in_general(&mut self) -> Option<Point> {
        loop {
            if let Some(at) = self.others.as_mut().and_then(Iterator::next) {
                return Some(at);
            }
            self.others = None;
            self.polyline.waypoints.get(self.next_leg + 1)?;
            let leg = self.polyline.segments_from(self.next_leg).next()?;
            let is_direct =
                leg.plane.tiling == Tiling::Squares && leg.plane.image(leg.from, leg.to) == leg.to;
            if leg.way == Way::Line && is_direct && self.begin_run(leg.to) {
                return Some(self.run_on());
            }
            (self.at, self.others) = (leg.to, Some((self.walk_leg)(leg)));
            self.next_leg += 1;
        }
    }
}

impl<I: Iterator<Item = Point>, F: Fn(Segment) -> I> Iterator for Steps<'_, I, F> {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if self.left == 0 {
            let next = self.polyline.waypoints.get(self.next_leg + 1);
            if !(self.is_plain && self.others.is_none() && self.begin_run(*next?)) {
                return self.next_in_general();
            }
        }
        Some(self.run_on())
    }

    /// Exact for most paths, so that collecting one allocates once.
    fn size_hint(&self) -> (usize, Option<usize>) {
        let waypoints = &self.polyline.waypoints[self.next_leg..];
        let steps = |(a, b): (&Point, &Point)| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) as usize;
        let ahead =
            if self.is_plain { waypoints.iter().zip(&waypoints[1..]).map(steps).sum() } else { 0 };
        (self.left as usize + ahead, None)
    }
}
