//! A path's shape, without its price.

use crate::{Point, map::Line};

/// How a unit gets from one waypoint to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    /// In a straight line.
    Line,
    /// In a line that is neither a row nor a column, by a unit that cannot step diagonally.
    FourWayLine,
    Link,
}

impl Way {
    /// For a straight line by a unit that is, or is not, four-way.
    pub(crate) fn line(four_way: bool) -> Self {
        if four_way { Self::FourWayLine } else { Self::Line }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub(crate) from: Point,
    pub(crate) to: Point,
    pub(crate) way: Way,
}

impl Segment {
    /// The positions entered.
    pub(crate) fn steps(self) -> impl Iterator<Item = Point> + Clone {
        let (walked_to, landing) =
            if self.way == Way::Link { (self.from, Some(self.to)) } else { (self.to, None) };
        let walk = Line::new(self.from, walked_to).stepped(self.way == Way::FourWayLine).scan(
            self.from,
            |at, direction| {
                *at = direction.step_from(*at);
                Some(*at)
            },
        );
        walk.chain(landing)
    }

    /// Whether every step is in the same direction.
    pub(crate) fn follows_grid(self) -> bool {
        let (dx, dy) = self.from.delta(self.to);
        self.way != Way::Link
            && (dx == 0 || dy == 0 || dx.abs() == dy.abs() && self.way == Way::Line)
    }

    /// Whether a unit changes direction between this leg and the next. A link has no direction.
    pub(crate) fn turns_into(self, next: Self) -> bool {
        self.way != Way::Link && next.way != Way::Link && is_turn(self.from, self.to, next.to)
    }
}

#[inline]
pub(crate) fn is_turn(before: Point, at: Point, after: Point) -> bool {
    let ((ax, ay), (bx, by)) = (before.delta(at), at.delta(after));
    ax * by != ay * bx || ax * bx + ay * by < 0
}

/// Waypoints, with no point that merely continues a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Polyline {
    pub(crate) waypoints: Vec<Point>,
    /// The legs that are not a plain [`Way::Line`], by number and in order.
    pub(super) unusual: Vec<(usize, Way)>,
}

impl Polyline {
    pub(crate) fn new(start: Point) -> Self {
        Self { waypoints: vec![start], unusual: Vec::new() }
    }

    /// Begins again in the same memory.
    pub(crate) fn restart(&mut self, start: Point) {
        self.waypoints.clear();
        self.waypoints.push(start);
        self.unusual.clear();
    }

    pub(crate) fn start(&self) -> Point {
        self.waypoints[0]
    }

    #[inline]
    pub(crate) fn end(&self) -> Point {
        self.waypoints[self.waypoints.len() - 1]
    }

    #[inline]
    pub(crate) fn push(&mut self, to: Point, mut way: Way) {
        let (from, segments) = (self.end(), self.waypoints.len() - 1);
        if from == to {
            return;
        }
        if way == Way::FourWayLine && (from.x == to.x || from.y == to.y) {
            way = Way::Line;
        }
        let last_way = self
            .unusual
            .last()
            .filter(|last| last.0 + 1 == segments)
            .map_or(Way::Line, |last| last.1);
        if segments > 0
            && way == last_way
            && way != Way::Link
            && !is_turn(self.waypoints[segments - 1], from, to)
        {
            self.waypoints[segments] = to;
            return;
        }
        if way != Way::Line {
            self.unusual.push((segments, way));
        }
        self.waypoints.push(to);
    }

    /// Adds plain lines whose points, after the first, are already known to be turns.
    #[inline]
    pub(crate) fn extend_by_turns(&mut self, mut points: impl Iterator<Item = Point>) {
        if let Some(first) = points.next() {
            self.push(first, Way::Line);
            self.waypoints.extend(points);
        }
    }

    pub(crate) fn reverse(&mut self) {
        self.waypoints.reverse();
        self.unusual.reverse();
        for (segment, _) in &mut self.unusual {
            *segment = self.waypoints.len() - 2 - *segment;
        }
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment> + Clone {
        let mut unusual = self.unusual.iter().peekable();
        self.waypoints.windows(2).enumerate().map(move |(number, ends)| {
            let way = unusual
                .next_if(|segment| segment.0 == number)
                .map_or(Way::Line, |segment| segment.1);
            Segment { from: ends[0], to: ends[1], way }
        })
    }
}
