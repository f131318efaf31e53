//! Real positions and directions.

use std::ops::{Add, Mul, Sub};

use crate::Point;

/// Uses only the four operations and `sqrt`, which give the same bits on every platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub(crate) struct Vector {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Vector {
    #[inline]
    pub(crate) fn new(x: impl Into<f64>, y: impl Into<f64>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` is less than half a turn from this, in the sense that takes x to y.
    #[inline]
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// A quarter of a turn on, in the sense that takes x to y.
    #[inline]
    pub(crate) fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub(crate) fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The same direction at length 1, if there is a direction.
    pub(crate) fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0).then(|| Self::new(self.x / length, self.y / length))
    }

    /// The nearest point of the box between two corners.
    pub(crate) fn clamped(self, least: Self, greatest: Self) -> Self {
        Self::new(self.x.max(least.x).min(greatest.x), self.y.max(least.y).min(greatest.y))
    }

    /// The square tile that holds this position.
    pub(crate) fn tile(self) -> Point {
        Point::new(self.x.floor() as i32, self.y.floor() as i32)
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl From<[f64; 2]> for Vector {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Vector> for [f64; 2] {
    fn from(Vector { x, y }: Vector) -> Self {
        [x, y]
    }
}

impl From<Point> for Vector {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}
