//! A path's shape, without its price.

use crate::{
    Error, Point,
    map::{Geometry, Plane},
};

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

/// Where the map wraps, a line goes the short way round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub(crate) from: Point,
    pub(crate) to: Point,
    pub(crate) way: Way,
    /// The floor that it starts on.
    pub(crate) plane: Plane,
}

impl Segment {
    /// The positions entered.
    pub(crate) fn steps(self) -> impl Iterator<Item = Point> + Clone {
        let (walked_to, landing) =
            if self.way == Way::Link { (self.from, Some(self.to)) } else { (self.to, None) };
        let line = self.plane.line(self.from, walked_to, self.way == Way::FourWayLine);
        let walk = line.scan(self.from, move |at, direction| {
            *at = self.plane.step(*at, direction);
            Some(*at)
        });
        walk.chain(landing)
    }

    /// The distance walked.
    pub(crate) fn length(self) -> f64 {
        if self.way == Way::Link { 0.0 } else { self.plane.distance(self.from, self.to) }
    }

    /// Whether every step is in the same direction.
    pub(crate) fn follows_grid(self) -> bool {
        let (dx, dy) = self.plane.offset(self.from, self.to);
        let is_along_axis = self.plane.tiling.is_axis((dx, dy));
        self.way != Way::Link && (is_along_axis || dx.abs() == dy.abs() && self.way == Way::Line)
    }

    /// Whether a unit changes direction between this leg and the next. A link has no direction.
    pub(crate) fn turns_into(self, next: Self) -> bool {
        self.way != Way::Link
            && next.way != Way::Link
            && self.plane.is_turn(self.from, self.to, next.to)
    }
}

/// Waypoints, with no point that merely continues a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Polyline {
    pub(crate) waypoints: Vec<Point>,
    /// The legs that are not a plain [`Way::Line`], by number and in order.
    pub(super) unusual: Vec<(usize, Way)>,
    /// Always [in the form for paths](Geometry::for_paths).
    pub(crate) geometry: Geometry,
}

impl Polyline {
    pub(crate) fn new(geometry: &Geometry, start: Point) -> Self {
        Self { waypoints: vec![start], unusual: Vec::new(), geometry: geometry.for_paths() }
    }

    /// Begins again in the same memory.
    pub(crate) fn restart(&mut self, geometry: &Geometry, start: Point) {
        self.geometry = geometry.for_paths();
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
        if way == Way::FourWayLine && self.is_axis(from, to) {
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
            && self.geometry.is_on_the_way(self.waypoints[segments - 1], from, to)
        {
            self.waypoints[segments] = to;
            return;
        }
        if way != Way::Line {
            self.unusual.push((segments, way));
        }
        self.waypoints.push(to);
    }

    fn is_axis(&self, from: Point, to: Point) -> bool {
        let plane = self.geometry.plane(from);
        plane.tiling.is_axis(plane.offset(from, to))
    }

    /// Adds a row, column or diagonal of squares that crosses no seam, however long it is.
    #[inline]
    pub(crate) fn push_run(&mut self, to: Point) {
        if self.geometry.whole.wrap.is_some() && self.geometry.plane(to).image(self.end(), to) != to
        {
            // In one piece it would be taken to go round the other way.
            let (dx, dy) = self.end().delta(to);
            self.push(self.end().shifted(dx as i32 / 2, dy as i32 / 2), Way::Line);
        }
        self.push(to, Way::Line);
    }

    /// Adds plain lines whose points, after the first, are already known to be turns.
    #[inline]
    pub(crate) fn extend_by_turns(&mut self, mut points: impl Iterator<Item = Point>) {
        if let Some(first) = points.next() {
            self.push(first, Way::Line);
            self.waypoints.extend(points);
        }
    }

    /// Refuses to be read on a map where its legs would mean something else.
    pub(crate) fn check_shape(&self, geometry: &Geometry) -> Result<(), Error> {
        let (own, other) = (self.geometry, geometry.for_paths());
        // A map that wraps may have been resized, which matters only to a leg that goes another way.
        let goes_alike = |leg: Segment| {
            leg.way == Way::Link
                || leg.plane.offset(leg.from, leg.to)
                    == other.plane(leg.from).offset(leg.from, leg.to)
        };
        let is_alike = (own.whole.tiling, own.whole.wrap) == (other.whole.tiling, other.whole.wrap);
        let is_on_map = || self.waypoints.iter().all(|&at| other.whole.bounds.contains(at));
        if own == other || is_alike && is_on_map() && self.segments().all(goes_alike) {
            return Ok(());
        }
        Err(Error::Outdated(
            "the path is from a map with another tiling or another wrap".to_owned(),
        ))
    }

    /// The waypoints at which the direction changes.
    pub(super) fn turns(&self) -> impl Iterator<Item = Point> {
        let pairs = self.segments().zip(self.segments().skip(1));
        pairs.filter(|(last, next)| last.turns_into(*next)).map(|(last, _)| last.to)
    }

    pub(crate) fn reverse(&mut self) {
        self.waypoints.reverse();
        self.unusual.reverse();
        for (segment, _) in &mut self.unusual {
            *segment = self.waypoints.len() - 2 - *segment;
        }
    }

    /// Puts one line in place of the leg numbered `first` and the `bends` that follow it.
    pub(super) fn skip(&mut self, first: usize, bends: usize, way: Way) {
        self.waypoints.drain(first + 1..=first + bends);
        self.unusual.retain(|leg| !(first..=first + bends).contains(&leg.0));
        let place = self.unusual.partition_point(|leg| leg.0 < first);
        self.unusual[place..].iter_mut().for_each(|leg| leg.0 -= bends);
        let (from, to) = (self.waypoints[first], self.waypoints[first + 1]);
        if way != Way::Line && !self.is_axis(from, to) {
            self.unusual.insert(place, (first, way));
        }
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment> + Clone {
        self.segments_from(0)
    }

    pub(super) fn segments_from(&self, first: usize) -> impl Iterator<Item = Segment> + Clone {
        let mut unusual =
            self.unusual[self.unusual.partition_point(|leg| leg.0 < first)..].iter().peekable();
        (first..).zip(self.waypoints[first..].windows(2)).map(move |(number, ends)| {
            let way = unusual
                .next_if(|segment| segment.0 == number)
                .map_or(Way::Line, |segment| segment.1);
            Segment { from: ends[0], to: ends[1], way, plane: self.geometry.plane(ends[0]) }
        })
    }
}
