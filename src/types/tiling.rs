//! The shapes that tiles can have.

use crate::{Hex, types::names::by_name};

/// The shape of a map's tiles, which decides which of them are neighbours.
///
/// ```
/// use tilepath::{Finder, Grid, Hex, Pathfinder, Tiling};
///
/// let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(3, 5, |_| '.')?, '.');
/// pathfinder.set_tiling(Tiling::Diamonds(Hex::OddR))?;
/// // Diamonds in one row touch only at their corners.
/// assert_eq!(pathfinder.find_path((0, 2), (1, 2))?.cost(), 2_f64.sqrt());
/// assert_eq!("diamonds-odd-r".parse::<Tiling>()?, pathfinder.tiling());
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tiling {
    /// Squares, or the diamonds of an isometric map, which adjoin as squares do.
    #[default]
    Squares,
    /// Hexagons in this layout.
    Hexagons(Hex),
    /// The diamonds of a staggered map. Every other row or column is pushed half a tile along, as
    /// in this layout of hexagons. They are squares turned by an eighth of a circle, so a step
    /// across an edge has length 1, and a step across a corner is a diagonal one.
    Diamonds(Hex),
}

by_name!(Tiling, "tiling", &[]);

impl Tiling {
    /// Every tiling.
    pub const ALL: &'static [Self] = &[
        Self::Squares,
        Self::Hexagons(Hex::OddR),
        Self::Hexagons(Hex::EvenR),
        Self::Hexagons(Hex::OddQ),
        Self::Hexagons(Hex::EvenQ),
        Self::Diamonds(Hex::OddR),
        Self::Diamonds(Hex::EvenR),
        Self::Diamonds(Hex::OddQ),
        Self::Diamonds(Hex::EvenQ),
    ];

    /// The name that `parse` reads and `Display` writes. Hexagons go by the name of their layout.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Squares => "squares",
            Self::Hexagons(hex) => hex.name(),
            Self::Diamonds(Hex::OddR) => "diamonds-odd-r",
            Self::Diamonds(Hex::EvenR) => "diamonds-even-r",
            Self::Diamonds(Hex::OddQ) => "diamonds-odd-q",
            Self::Diamonds(Hex::EvenQ) => "diamonds-even-q",
        }
    }

    /// The middle of a tile as a real position, in which a step across an edge is 1 long. These are
    /// the positions of a [`Follower`](crate::Follower) and of
    /// [`Field::direction`](crate::Field::direction).
    ///
    /// ```
    /// # use tilepath::Tiling;
    /// assert_eq!(Tiling::Squares.centre_of((2, 0)), [2.5, 0.5]);
    /// assert!(Tiling::ALL.iter().all(|it| it.tile_at(it.centre_of((2, 1))) == (2, 1)));
    /// ```
    #[must_use]
    pub fn centre_of(self, tile: impl Into<crate::Point>) -> [f64; 2] {
        self.centre(tile.into()).into()
    }

    /// The tile that holds a [real position](Self::centre_of).
    #[must_use]
    pub fn tile_at(self, position: impl Into<[f64; 2]>) -> crate::Point {
        self.tile_under(position.into().into())
    }
}
