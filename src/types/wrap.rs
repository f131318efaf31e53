//! Worlds whose opposite edges meet.

use crate::types::names::by_name;

/// Which edges of the map are joined. The seam is then like any other place.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder, Wrap};
///
/// let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..#..")?, '.');
/// pathfinder.set_wrap(Some(Wrap::X))?;
/// assert_eq!(pathfinder.find_path((4, 0), (1, 0))?.cost(), 2.0);
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// East meets west: a cylinder.
    X,
    /// North meets south.
    Y,
    /// Both: a torus.
    Xy,
}

by_name!(Wrap, "wrap", &[("both", Self::Xy), ("yx", Self::Xy)]);

impl Wrap {
    /// Every way to wrap.
    pub const ALL: &'static [Self] = &[Self::X, Self::Y, Self::Xy];

    /// The name that `parse` reads and `Display` writes.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::Y => "y",
            Self::Xy => "xy",
        }
    }

    /// Whether `x` wraps, and whether `y` does.
    #[inline]
    pub(crate) fn axes(wrap: Option<Self>) -> [bool; 2] {
        [matches!(wrap, Some(Self::X | Self::Xy)), matches!(wrap, Some(Self::Y | Self::Xy))]
    }
}
