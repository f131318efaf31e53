//! The handle of a unit in a crowd.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Error;

/// Names one unit of a [`Crowd`](crate::Crowd), and of its clones and saved copies. A crowd never reuses it, but
/// it is only a number: another crowd may take it for a unit of its own.
///
/// ```
/// # use tilepath::{Crowd, Finder, Grid, Pathfinder};
/// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..")?, '.');
/// let mut crowd = Crowd::new(0);
/// let orc = crowd.add(&pathfinder, (0, 0))?;
/// crowd.remove(orc)?;
/// assert_ne!(crowd.add(&pathfinder, (0, 0))?, orc);
/// assert!(crowd.position(orc).is_err());
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Unit(pub(crate) u64);

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unit {}", self.0)
    }
}

impl Error {
    /// The unit, if this is a [`Crowd`](crate::Crowd)'s error that a unit cannot stand where it is or is put.
    /// For a unit that is off the map the error is [`Error::Outside`], and
    /// [`Crowd::unit_at`](crate::Crowd::unit_at) gives the unit at its point.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Grid, Pathfinder};
    /// let mut grid = Grid::from_ascii("..")?;
    /// let (pathfinder, mut crowd) = (Pathfinder::new(Finder::AStar, &grid, '.'), Crowd::new(0));
    /// crowd.add(&pathfinder, (0, 0))?;
    /// grid.set((0, 0), '#')?;
    /// while let Err(error) = crowd.step(&pathfinder) {
    ///     crowd.remove(error.walled_in().ok_or(error)?)?;
    /// }
    /// assert!(crowd.is_empty());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn walled_in(&self) -> Option<Unit> {
        if let Self::WalledIn { unit, .. } = *self { Some(unit) } else { None }
    }
}
