//! The eight directions, and the rules for stepping diagonally.

use crate::{Point, types::names::by_name};

/// When a unit may step diagonally, judged by the two positions that the step passes between.
///
/// ```
/// use tilepath::{Diagonal, Finder, Grid, Pathfinder};
///
/// let grid = Grid::from_ascii(".#\n#.")?;
/// let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
/// assert!(!pathfinder.can_reach((0, 0), (1, 1)));
/// pathfinder.set_diagonal(Diagonal::Tunnelling);
/// assert!(pathfinder.can_reach((0, 0), (1, 1)));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Diagonal {
    /// Four-way movement.
    Never,
    /// Both positions must be walkable.
    #[default]
    NoCornerCutting,
    /// One of them must be walkable.
    CornerCutting,
    /// Both may be blocked.
    Tunnelling,
}

impl Diagonal {
    /// Every rule.
    pub const ALL: &'static [Self] =
        &[Self::Never, Self::NoCornerCutting, Self::CornerCutting, Self::Tunnelling];

    /// The name that `parse` reads and `Display` writes.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Never => "never",
            Self::NoCornerCutting => "no-corner-cutting",
            Self::CornerCutting => "corner-cutting",
            Self::Tunnelling => "tunnelling",
        }
    }

    /// The walkable sides needed to pass a corner. For `Never` this matters to sight alone.
    pub(crate) const fn sides_needed(self) -> u8 {
        match self {
            Self::Never | Self::NoCornerCutting => 2,
            Self::CornerCutting => 1,
            Self::Tunnelling => 0,
        }
    }

    /// The directions that a canonical path takes first, and that jump point search sweeps in.
    #[inline]
    pub(crate) const fn sweeps(self) -> Directions {
        match self {
            Self::Never => Directions(Direction::EAST.bit() | Direction::WEST.bit()),
            _ => Directions(!Directions::STRAIGHT.0),
        }
    }

    #[inline]
    pub(crate) const fn directions(self) -> Directions {
        match self {
            Self::Never => Directions::STRAIGHT,
            _ => Directions::ALL,
        }
    }
}

by_name!(Diagonal, "diagonal rule", &[("tunneling", Self::Tunnelling)]);

/// East, south, west, north, then the diagonals: `4 + n` lies between `n` and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(u8);

impl Direction {
    pub(crate) const EAST: Self = Self(0);
    pub(crate) const SOUTH: Self = Self(1);
    pub(crate) const WEST: Self = Self(2);
    pub(crate) const NORTH: Self = Self(3);
    pub(crate) const NORTH_WEST: Self = Self(6);
    pub(crate) const NORTH_EAST: Self = Self(7);

    #[inline]
    pub(crate) const fn from_number(number: u8) -> Self {
        Self(number & 7)
    }

    /// The direction with these signs, which are not both zero.
    pub(crate) fn towards(dx: i64, dy: i64) -> Self {
        Self([6, 3, 7, 2, 0, 0, 5, 1, 4][(dy.signum() * 3 + dx.signum() + 4) as usize])
    }

    #[inline]
    pub(crate) const fn number(self) -> u8 {
        self.0
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self.index()
    }

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self.0 & 4 != 0
    }

    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// The two straight steps that make up a diagonal one, the horizontal first.
    #[inline]
    pub(crate) const fn parts(self) -> [Self; 2] {
        let (dx, dy) = self.delta();
        [
            if dx > 0 { Self::EAST } else { Self::WEST },
            if dy > 0 { Self::SOUTH } else { Self::NORTH },
        ]
    }

    /// The diagonal between two straight directions that are at right angles.
    pub(crate) const fn with(self, other: Self) -> Self {
        Self(4 + if (self.0 + 1) % 4 == other.0 { self.0 } else { other.0 })
    }

    /// The two directions at right angles to a straight one.
    pub(crate) const fn sides(self) -> [Self; 2] {
        [Self((self.0 + 1) % 4), Self((self.0 + 3) % 4)]
    }

    #[inline]
    pub(crate) const fn delta(self) -> (i32, i32) {
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)][self.index()]
    }

    #[inline]
    pub(crate) const fn step_from(self, point: Point) -> Point {
        let (dx, dy) = self.delta();
        point.shifted(dx, dy)
    }
}

/// A set of directions, one bit each, which iterates in their order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Directions(pub(crate) u8);

impl Directions {
    pub(crate) const ALL: Self = Self(0xFF);
    pub(crate) const STRAIGHT: Self = Self(0x0F);

    /// The directions that pass `test`, as bits.
    #[inline]
    pub(crate) fn such_that(self, mut test: impl FnMut(Direction) -> bool) -> u8 {
        self.fold(0, |bits, direction| bits | if test(direction) { direction.bit() } else { 0 })
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = (self.0 != 0).then(|| Direction(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
