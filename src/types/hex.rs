//! Hexagons, in the offset layouts that map editors store.

use crate::{Point, types::names::by_name};

const ROOT_THREE: f64 = 1.732_050_807_568_877_2;

/// How a grid's rows and columns are laid out as hexagons.
///
/// Every other row is pushed half a tile right, or every other column half a tile down. Which ones
/// is decided by the coordinate itself, so row -1 is odd wherever the map's origin is.
///
/// ```
/// use tilepath::{Finder, Grid, Hex, Pathfinder};
///
/// let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..\n..\n..")?, '.');
/// pathfinder.set_hex(Some(Hex::OddR))?;
/// assert_eq!(pathfinder.find_path((0, 0), (1, 2))?.cost(), 2.0);
/// assert_eq!("odd-r".parse::<Hex>()?.distance((0, 0), (1, 2)), 2);
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hex {
    /// Pointy tops, with odd rows pushed right.
    OddR,
    /// Pointy tops, with even rows pushed right.
    EvenR,
    /// Flat tops, with odd columns pushed down.
    OddQ,
    /// Flat tops, with even columns pushed down.
    EvenQ,
}

by_name!(Hex, "hexagon layout", &[]);

impl Hex {
    /// Every layout.
    pub const ALL: &'static [Self] = &[Self::OddR, Self::EvenR, Self::OddQ, Self::EvenQ];

    /// The name that `parse` reads and `Display` writes.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::OddR => "odd-r",
            Self::EvenR => "even-r",
            Self::OddQ => "odd-q",
            Self::EvenQ => "even-q",
        }
    }

    /// Whether the hexagons have a corner at the top, and so lie in straight rows.
    #[must_use]
    #[inline]
    pub const fn is_pointy(self) -> bool {
        matches!(self, Self::OddR | Self::EvenR)
    }

    /// The steps between two tiles on open ground.
    #[must_use]
    pub fn distance(self, a: impl Into<Point>, b: impl Into<Point>) -> u64 {
        let (a, b) = (self.doubled(a.into()), self.doubled(b.into()));
        self.steps(a.0.abs_diff(b.0), a.1.abs_diff(b.1))
    }

    /// A tile's axial coordinates `(q, r)`, in which a direction is the same offset everywhere.
    ///
    /// ```
    /// # use tilepath::Hex;
    /// assert_eq!(Hex::OddR.to_axial((1, 2)), (0, 2));
    /// assert_eq!(Hex::OddR.from_axial((0, 2)), (1, 2));
    /// ```
    #[must_use]
    pub fn to_axial(self, tile: impl Into<Point>) -> (i32, i32) {
        let (along, across) = self.upright(self.doubled(tile.into()));
        self.upright((narrow((along - across) / 2), across as i32))
    }

    /// The tile with these [axial](Self::to_axial) coordinates.
    #[must_use]
    pub fn from_axial(self, axial: (i32, i32)) -> Point {
        let (q, r) = self.upright(axial);
        self.undoubled(self.upright((2 * i64::from(q) + i64::from(r), i64::from(r))))
    }

    /// The centre of a tile, for hexagons of this `radius` from centre to corner. The centre of
    /// tile (0, 0) is at zero, and `y` grows downwards.
    ///
    /// ```
    /// # use tilepath::Hex;
    /// assert_eq!(Hex::OddR.to_pixel((0, 2), 10.0), [0.0, 30.0]);
    /// assert_eq!(Hex::OddR.from_pixel([3.0, 24.0], 10.0), (0, 2));
    /// ```
    #[must_use]
    pub fn to_pixel(self, tile: impl Into<Point>, radius: f64) -> [f64; 2] {
        let (along, across) = self.upright(self.doubled(tile.into()));
        self.upright((along as f64 * ROOT_THREE / 2.0 * radius, across as f64 * 1.5 * radius))
            .into()
    }

    /// The tile under a [pixel](Self::to_pixel).
    #[must_use]
    pub fn from_pixel(self, pixel: [f64; 2], radius: f64) -> Point {
        let (along, across) = self.upright((pixel[0] / radius, pixel[1] / radius));
        let r = across / 1.5;
        let q = along / ROOT_THREE - r / 2.0;
        // The three cube coordinates sum to zero, so the one that rounding moves most gives way.
        let [(q, q_error), (r, r_error), (s, s_error)] =
            [q, r, -q - r].map(|exact| (exact.round(), (exact.round() - exact).abs()));
        let (q, r) = if q_error > r_error.max(s_error) {
            (-r - s, r)
        } else if r_error > s_error {
            (q, -q - s)
        } else {
            (q, r)
        };
        self.from_axial(self.upright((q as i32, r as i32)))
    }

    /// Swaps a pair for flat hexagons, so that its first part runs along their straight lines.
    #[inline]
    pub(crate) fn upright<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.is_pointy() { (x, y) } else { (y, x) }
    }

    /// How many half tiles a row or column lies ahead of number zero.
    #[inline]
    pub(crate) fn stagger(self, line: i64) -> i64 {
        if matches!(self, Self::OddR | Self::OddQ) { line & 1 } else { -(line & 1) }
    }

    /// A tile's place, counted in half tiles along the straight lines. Offsets between such places
    /// add up, as offsets between tiles do not.
    #[inline]
    pub(crate) fn doubled(self, tile: Point) -> (i64, i64) {
        let (along, across) = self.upright((i64::from(tile.x), i64::from(tile.y)));
        self.upright((2 * along + self.stagger(across), across))
    }

    pub(crate) fn undoubled(self, place: (i64, i64)) -> Point {
        let (along, across) = self.upright(place);
        self.upright((narrow((along - self.stagger(across)) / 2), narrow(across))).into()
    }

    /// The steps that cover these distances between [doubled](Self::doubled) places.
    #[inline]
    pub(crate) fn steps(self, dx: u64, dy: u64) -> u64 {
        let (along, across) = self.upright((dx, dy));
        across.max(u64::midpoint(along, across))
    }
}

/// Saturates, since no map reaches the ends of `i32`.
fn narrow(coordinate: i64) -> i32 {
    coordinate.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
