//! What each unit is doing, and why it is not moving.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Crowd;
use crate::{Error, Unit};

/// What a unit of a [`Crowd`] did in the last turn, from [`Crowd::status`].
///
/// ```
/// use tilepath::{Crowd, Finder, Grid, Pathfinder, Status};
///
/// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".#.")?, '.');
/// let mut crowd = Crowd::new(0);
/// let guest = crowd.add(&pathfinder, (0, 0))?;
/// crowd.set_goal(guest, (2, 0))?;
/// crowd.step(&pathfinder)?;
/// assert_eq!(crowd.status(guest)?, Status::CutOff);
/// assert_eq!(Status::CutOff.to_string(), "cut off");
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It has no goal.
    #[default]
    Idle,
    /// It made a move, or is still paying for one.
    Moving,
    /// It is on its goal. It may yet step aside for another unit, and come back.
    Arrived,
    /// Other units are in its way or on its goal, it is immovable, or it has not had a turn yet.
    Waiting,
    /// No way past the other units was found. It rests until something near it changes.
    Jammed,
    /// The map has no way to its goal, or the goal is blocked or off the map.
    CutOff,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Idle => "idle",
            Self::Moving => "moving",
            Self::Arrived => "arrived",
            Self::Waiting => "waiting",
            Self::Jammed => "jammed",
            Self::CutOff => "cut off",
        })
    }
}

impl Crowd {
    /// What a unit did in the last turn, or why it did not move. See [`Status`] for an example.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn status(&self, unit: Unit) -> Result<Status, Error> {
        let member = self.member(unit)?;
        let is_there = member.goal.as_ref().is_some_and(|goal| goal.lists(member.at));
        Ok(if is_there { Status::Arrived } else { member.status })
    }

    /// Whether a unit is on its goal. One with no goal is not, and of those that share a tile only
    /// one can be. A large unit has also arrived once it rests where it covers the tile. A goal
    /// that is next to something, or in range of it, is judged in each turn.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn has_arrived(&self, unit: Unit) -> Result<bool, Error> {
        Ok(self.status(unit)? == Status::Arrived)
    }

    /// The units that arrived in the last turn, in the order they were added. That includes one
    /// that was sent to where it stood, and one that came back after making way.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...")?, '.');
    /// let mut crowd = Crowd::new(0);
    /// let porter = crowd.add(&pathfinder, (0, 0))?;
    /// crowd.set_goal(porter, (1, 0))?;
    /// crowd.step(&pathfinder)?;
    /// assert_eq!(crowd.arrivals(), [porter]);
    /// for unit in crowd.arrivals() {
    ///     crowd.set_goal(unit, (0, 0))?;
    /// }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn arrivals(&self) -> Vec<Unit> {
        self.arrivals.iter().copied().filter(|unit| self.members.contains_key(unit)).collect()
    }

    /// Whether further turns will move nobody, until the map or a unit is changed. A turn with no
    /// move does not show that, since units may be busy, or searching for a way past each other.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Grid, Pathfinder, Status};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..")?, '.');
    /// let mut crowd = Crowd::new(0);
    /// let [west, east] = [crowd.add(&pathfinder, (0, 0))?, crowd.add(&pathfinder, (1, 0))?];
    /// crowd.set_goal(west, (1, 0))?;
    /// crowd.set_goal(east, (0, 0))?;
    /// while !crowd.is_at_rest() {
    ///     crowd.step(&pathfinder)?;
    /// }
    /// assert_eq!(crowd.status(west)?, Status::Jammed);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn is_at_rest(&self) -> bool {
        self.is_at_rest || self.is_empty()
    }
}
