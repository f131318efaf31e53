//! A rectangle of tiles.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Point;

/// A rectangle of tiles, which may be empty. It is saved as its `origin`, `width` and `height`,
/// and anything that converts to a [`Point`] converts to the rectangle of that one tile.
///
/// ```
/// use tilepath::Rect;
///
/// let room = Rect::new((2, 3), 4, 2);
/// assert_eq!(room, Rect::between((5, 4), (2, 3)));
/// assert!(room.contains((5, 4)) && !room.contains((6, 4)));
/// assert_eq!(room.points().count(), 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Rect {
    pub(crate) min: Point,
    /// Inclusive.
    pub(crate) max: Point,
}

impl Rect {
    pub(crate) const EMPTY: Self = Self { min: Point::new(0, 0), max: Point::new(-1, -1) };

    /// The rectangle of this size whose least corner is `origin`.
    #[must_use]
    pub fn new(origin: impl Into<Point>, width: usize, height: usize) -> Self {
        if width == 0 || height == 0 {
            return Self::EMPTY;
        }
        let last = |first: i32, count: usize| {
            first.saturating_add_unsigned(u32::try_from(count - 1).unwrap_or(u32::MAX))
        };
        let min = origin.into();
        Self { min, max: Point::new(last(min.x, width), last(min.y, height)) }
    }

    /// The smallest rectangle that holds both tiles.
    #[must_use]
    pub fn between(a: impl Into<Point>, b: impl Into<Point>) -> Self {
        Self::at(a.into()).union(Self::at(b.into()))
    }

    /// The corner with the least `x` and `y`.
    #[must_use]
    pub const fn origin(self) -> Point {
        self.min
    }

    /// The number of columns.
    #[must_use]
    pub fn width(self) -> usize {
        usize::try_from(self.min.delta(self.max).0 + 1).unwrap_or(usize::MAX)
    }

    /// The number of rows.
    #[must_use]
    pub fn height(self) -> usize {
        usize::try_from(self.min.delta(self.max).1 + 1).unwrap_or(usize::MAX)
    }

    /// Whether the tile is inside.
    #[must_use]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let Point { x, y } = point.into();
        (self.min.x..=self.max.x).contains(&x) && (self.min.y..=self.max.y).contains(&y)
    }

    /// Every tile, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Point::new(x, y)))
    }

    pub(crate) const fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    fn or_empty(min: Point, max: Point) -> Self {
        if min.x > max.x || min.y > max.y { Self::EMPTY } else { Self { min, max } }
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(crate) fn area(self) -> usize {
        self.width().saturating_mul(self.height())
    }

    /// Moves the least edges out by `before` and the greatest by `after`; negatives shrink.
    pub(crate) fn grown(self, before: i32, after: i32) -> Self {
        if self.is_empty() {
            return self;
        }
        Self::or_empty(self.min.shifted(-before, -before), self.max.shifted(after, after))
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self::or_empty(
            Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        )
    }

    pub(crate) fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self {
                min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
                max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
            },
        }
    }

    /// The part that lies outside `other`, as up to four rectangles.
    pub(crate) fn without(self, other: Self) -> impl Iterator<Item = Self> {
        let (Self { min, max }, both) = (self, self.intersection(other));
        let part = |from: (i32, i32), to: (i32, i32)| Self::or_empty(from.into(), to.into());
        let parts = if both.is_empty() {
            [self, Self::EMPTY, Self::EMPTY, Self::EMPTY]
        } else {
            [
                part(min.into(), (max.x, both.min.y - 1)),
                part((min.x, both.min.y), (both.min.x - 1, both.max.y)),
                part((both.max.x + 1, both.min.y), (max.x, both.max.y)),
                part((min.x, both.max.y + 1), max.into()),
            ]
        };
        parts.into_iter().filter(|part| !part.is_empty())
    }

    /// The first and last rows and columns of a rectangle that is not empty.
    pub(crate) fn edges(self) -> [Self; 4] {
        let Self { min, max } = self;
        let (top_right, bottom_left) = (Point::new(max.x, min.y), Point::new(min.x, max.y));
        [(min, top_right), (bottom_left, max), (min, bottom_left), (top_right, max)]
            .map(|(min, max)| Self { min, max })
    }

    /// The tile of the rectangle that is nearest to `point`.
    #[inline]
    pub(crate) fn nearest(self, point: Point) -> Point {
        Point::new(point.x.max(self.min.x).min(self.max.x), point.y.max(self.min.y).min(self.max.y))
    }

    /// The tiles of the rectangle that lie exactly `radius` king's moves from `centre`.
    pub(crate) fn ring(self, centre: Point, radius: i32) -> impl Iterator<Item = Point> {
        let Self { min, max } = Self::at(centre).grown(radius, radius);
        let side = |from: (i32, i32), to: (i32, i32)| Self::or_empty(from.into(), to.into());
        [
            side((min.x, min.y), (max.x, min.y)),
            side((min.x, min.y + 1), (min.x, max.y - 1)),
            side((max.x, min.y + 1), (max.x, max.y - 1)),
            side((min.x, max.y.max(min.y + 1)), (max.x, max.y)),
        ]
        .into_iter()
        .flat_map(move |side| side.intersection(self).points())
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.min, self.max)
    }
}

/// A tile, as anything that converts to a [`Point`], or a [`Rect`] of them.
pub trait Footprint: sealed::Covers {}

impl<T: sealed::Covers> Footprint for T {}

mod sealed {
    use super::{Point, Rect};

    pub trait Covers {
        fn tiles(self) -> Rect;
    }

    impl<P: Into<Point>> Covers for P {
        fn tiles(self) -> Rect {
            Rect::at(self.into())
        }
    }

    impl Covers for Rect {
        fn tiles(self) -> Self {
            self
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rect")]
struct Stored {
    origin: Point,
    width: usize,
    height: usize,
}

impl From<Rect> for Stored {
    fn from(rect: Rect) -> Self {
        Self { origin: rect.min, width: rect.width(), height: rect.height() }
    }
}

impl From<Stored> for Rect {
    fn from(Stored { origin, width, height }: Stored) -> Self {
        Self::new(origin, width, height)
    }
}
