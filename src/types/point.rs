//! A tile's coordinates.

use std::{
    cmp::Ordering,
    fmt,
    ops::{Add, AddAssign, Sub, SubAssign},
};

use serde::{Deserialize, Serialize};

/// A tile's column and row. Points sort in reading order and are saved as `[x, y]`.
///
/// Every call that takes a point also takes a tuple, an array or, with the `mint` feature,
/// mint's points and vectors. Adding and subtracting saturate at the ends of `i32`, which are
/// outside every map.
///
/// ```
/// use tilepath::Point;
///
/// assert_eq!(Point::from((3, -1)), Point::new(3, -1));
/// assert_eq!(Point::from([3, -1]), (3, -1));
/// assert_eq!(Point::new(3, -1) + (1, 1) - Point::new(2, 0), (2, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The point in column `x` and row `y`.
    #[must_use]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Saturates, since no map reaches the ends of `i32`.
    pub(crate) const fn shifted(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// `other` minus `self`, which need not fit an `i32`.
    pub(crate) fn delta(self, other: Self) -> (i64, i64) {
        (i64::from(other.x) - i64::from(self.x), i64::from(other.y) - i64::from(self.y))
    }

    pub(crate) fn squared_distance(self, other: Self) -> u128 {
        u128::from(self.x.abs_diff(other.x)).pow(2) + u128::from(self.y.abs_diff(other.y)).pow(2)
    }
}

/// Not for everything that converts to a point, so that a game can still add its own directions.
macro_rules! arithmetic {
    ($($offset:ty),*) => {$(
        impl Add<$offset> for Point {
            type Output = Self;

            fn add(self, offset: $offset) -> Self {
                let Self { x, y } = offset.into();
                self.shifted(x, y)
            }
        }

        impl Sub<$offset> for Point {
            type Output = Self;

            fn sub(self, offset: $offset) -> Self {
                let Self { x, y } = offset.into();
                Self::new(self.x.saturating_sub(x), self.y.saturating_sub(y))
            }
        }

        impl AddAssign<$offset> for Point {
            fn add_assign(&mut self, offset: $offset) {
                *self = *self + offset;
            }
        }

        impl SubAssign<$offset> for Point {
            fn sub_assign(&mut self, offset: $offset) {
                *self = *self - offset;
            }
        }
    )*};
}
arithmetic!(Point, (i32, i32));

impl Ord for Point {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<(i32, i32)> for Point {
    fn eq(&self, other: &(i32, i32)) -> bool {
        (self.x, self.y) == *other
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl From<&Point> for Point {
    fn from(point: &Point) -> Self {
        *point
    }
}

/// An unsigned coordinate too large for an `i32` becomes `i32::MAX`, which is outside every map.
macro_rules! from_pairs_of {
    ($($integer:ty),*) => {$(
        impl From<($integer, $integer)> for Point {
            fn from((x, y): ($integer, $integer)) -> Self {
                Self::new(x.try_into().unwrap_or(i32::MAX), y.try_into().unwrap_or(i32::MAX))
            }
        }

        impl From<&($integer, $integer)> for Point {
            fn from(pair: &($integer, $integer)) -> Self {
                Self::from(*pair)
            }
        }

        impl From<[$integer; 2]> for Point {
            fn from([x, y]: [$integer; 2]) -> Self {
                Self::from((x, y))
            }
        }
    )*};
}
from_pairs_of!(i32, u32, usize);

impl From<Point> for (i32, i32) {
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl From<Point> for [i32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

#[cfg(feature = "mint")]
macro_rules! to_and_from_mint {
    ($($vector:ident),*) => {$(
        impl From<mint::$vector<i32>> for Point {
            fn from(vector: mint::$vector<i32>) -> Self {
                Self::new(vector.x, vector.y)
            }
        }

        impl From<Point> for mint::$vector<i32> {
            fn from(Point { x, y }: Point) -> Self {
                Self { x, y }
            }
        }
    )*};
}
#[cfg(feature = "mint")]
to_and_from_mint!(Point2, Vector2);
