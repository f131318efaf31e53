//! Crowds: many units that keep out of each other's way.

mod board;
mod fields;
mod gather;
mod push;
mod random;
mod roam;
mod stored;
mod swap;
mod turn;

use std::{collections::BTreeMap, fmt};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use self::{board::Spot, fields::Fields, random::Random, roam::Unrest};
use crate::{Error, Pathfinder, Point, kernel::State, world::World};

/// Names one unit of a [`Crowd`], and of its clones and saved copies. A crowd never reuses it, but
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
pub struct Unit(u64);

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unit {}", self.0)
    }
}

/// One-tile units that move together, a turn at a time, and never collide.
///
/// Units give way in corridors and dead ends. Those with the same goal share one field, of eight
/// bytes a tile, and come to rest round it. Goals and the map may change between turns.
///
/// The same seed and calls give the same moves on every platform, and a crowd that is cloned, or
/// saved with serde and loaded, goes on identically. It plans one turn ahead, so it can fail a
/// puzzle that needs several units to make room in a set order. They may then never stand still,
/// so give any loop of turns a limit.
///
/// ```
/// use tilepath::{Crowd, Finder, Grid, Pathfinder};
///
/// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....\n#.###")?, '.');
/// let mut crowd = Crowd::new(7);
/// let (knight, thief) = (crowd.add(&pathfinder, (0, 0))?, crowd.add(&pathfinder, (4, 0))?);
/// crowd.set_goal(knight, (4, 0))?;
/// crowd.set_goal(thief, (0, 0))?;
/// for _ in 0..12 {
///     crowd.step(&pathfinder)?; // one of them steps into the niche
/// }
/// assert_eq!((crowd.unit_at((4, 0)), crowd.unit_at((0, 0))), (Some(knight), Some(thief)));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "stored::Stored")]
pub struct Crowd {
    members: BTreeMap<Unit, Member>,
    places: FxHashMap<Point, Unit>,
    next_unit: u64,
    random: Random,
    fields: Fields,
    /// By state, and all empty between turns.
    spots: Vec<Spot>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    at: Point,
    goal: Option<Point>,
    immovable: bool,
    /// Turns on its way. The unit with the most has the right of way, then the highest `rank`.
    waited: u32,
    rank: u32,
    unrest: Unrest,
}

impl Member {
    fn aim(&mut self, goal: Option<Point>) {
        if self.goal != goal {
            (self.goal, self.unrest) = (goal, Unrest::default());
        }
    }
}

impl Crowd {
    /// An empty crowd, whose ties are broken by this seed.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self { random: Random(seed), ..Self::default() }
    }

    /// Adds a unit with no goal. It stays where it is, unless it must make way.
    ///
    /// # Errors
    /// If the tile is off the map, blocked or taken, or the pathfinder's size is not 1.
    pub fn add(&mut self, pathfinder: &Pathfinder, at: impl Into<Point>) -> Result<Unit, Error> {
        let (at, unit) = (at.into(), Unit(self.next_unit));
        footing(&*pathfinder.world()?, at, None)?;
        self.check_vacant(at)?;
        let spent = || Error::TooLarge("the crowd has used up its handles".to_owned());
        self.next_unit = self.next_unit.checked_add(1).ok_or_else(spent)?;
        let (rank, unrest) = (self.random.next(), Unrest::default());
        let member = Member { at, goal: None, immovable: false, waited: 0, rank, unrest };
        self.members.insert(unit, member);
        self.places.insert(at, unit);
        Ok(unit)
    }

    /// Removes a unit.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn remove(&mut self, unit: Unit) -> Result<(), Error> {
        let member = self.members.remove(&unit).ok_or_else(|| absent(unit))?;
        self.places.remove(&member.at);
        Ok(())
    }

    /// Puts a unit on any free tile, even if it is immovable. This is how a player moves.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..#")?, '.');
    /// let mut crowd = Crowd::new(0);
    /// let player = crowd.add(&pathfinder, (0, 0))?;
    /// crowd.place(&pathfinder, player, (1, 0))?;
    /// assert!(crowd.place(&pathfinder, player, (2, 0)).is_err());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`add`](Self::add), or if the unit is not in the crowd.
    pub fn place(
        &mut self,
        pathfinder: &Pathfinder,
        unit: Unit,
        at: impl Into<Point>,
    ) -> Result<(), Error> {
        let (from, at) = (self.position(unit)?, at.into());
        footing(&*pathfinder.world()?, at, Some(unit))?;
        if at != from {
            self.check_vacant(at)?;
        }
        self.member_mut(unit)?.at = at;
        self.places.remove(&from);
        self.places.insert(at, unit);
        Ok(())
    }

    /// Sends a unit to a tile. While that is blocked, off the map or cut off, the unit waits as
    /// if it had no goal.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn set_goal(&mut self, unit: Unit, goal: impl Into<Point>) -> Result<(), Error> {
        self.member_mut(unit)?.aim(Some(goal.into()));
        Ok(())
    }

    /// Sends every unit that is now in the crowd to one tile.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....")?, '.');
    /// let mut crowd = Crowd::new(0);
    /// crowd.add(&pathfinder, (0, 0))?;
    /// crowd.add(&pathfinder, (1, 0))?;
    /// crowd.set_all_goals((4, 0));
    /// for _ in 0..5 {
    ///     crowd.step(&pathfinder)?;
    /// }
    /// assert_eq!(crowd.iter().map(|(_, at)| at.x).collect::<Vec<_>>(), [3, 4]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn set_all_goals(&mut self, goal: impl Into<Point>) {
        let goal = Some(goal.into());
        self.members.values_mut().for_each(|member| member.aim(goal));
    }

    /// Leaves a unit with no goal.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn clear_goal(&mut self, unit: Unit) -> Result<(), Error> {
        self.member_mut(unit)?.aim(None);
        Ok(())
    }

    /// An immovable unit neither walks nor gives way. Others go round it if they can, and else
    /// wait before it. Any change to where immovable units stand recomputes every field.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....")?, '.');
    /// let mut crowd = Crowd::new(0);
    /// let (thief, guard) = (crowd.add(&pathfinder, (0, 0))?, crowd.add(&pathfinder, (2, 0))?);
    /// crowd.set_immovable(guard, true)?;
    /// crowd.set_goal(thief, (3, 0))?;
    /// for _ in 0..5 {
    ///     crowd.step(&pathfinder)?;
    /// }
    /// assert_eq!(crowd.position(thief)?, (1, 0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn set_immovable(&mut self, unit: Unit, immovable: bool) -> Result<(), Error> {
        self.member_mut(unit)?.immovable = immovable;
        Ok(())
    }

    /// Where a unit stands.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn position(&self, unit: Unit) -> Result<Point, Error> {
        Ok(self.member(unit)?.at)
    }

    /// Where a unit has been sent.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn goal(&self, unit: Unit) -> Result<Option<Point>, Error> {
        Ok(self.member(unit)?.goal)
    }

    /// Whether a unit stands on its goal. One with no goal does not, and of those that share a
    /// goal only one can. It may yet step aside for another.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn has_arrived(&self, unit: Unit) -> Result<bool, Error> {
        self.member(unit).map(|member| member.goal == Some(member.at))
    }

    /// Whether a unit is [immovable](Self::set_immovable).
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn is_immovable(&self, unit: Unit) -> Result<bool, Error> {
        Ok(self.member(unit)?.immovable)
    }

    /// The unit on a tile.
    #[must_use]
    pub fn unit_at(&self, tile: impl Into<Point>) -> Option<Unit> {
        self.places.get(&tile.into()).copied()
    }

    /// Each unit with its position, in the order they were added.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Unit, Point)> + Clone {
        self.members.iter().map(|(&unit, member)| (unit, member.at))
    }

    /// How many units there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    fn member(&self, unit: Unit) -> Result<&Member, Error> {
        self.members.get(&unit).ok_or_else(|| absent(unit))
    }

    fn member_mut(&mut self, unit: Unit) -> Result<&mut Member, Error> {
        self.members.get_mut(&unit).ok_or_else(|| absent(unit))
    }

    fn check_vacant(&self, at: Point) -> Result<(), Error> {
        self.unit_at(at).map_or(Ok(()), |other| {
            Err(Error::invalid(format!("{at} is taken by {other}; a tile holds one unit")))
        })
    }
}

fn absent(unit: Unit) -> Error {
    Error::invalid(format!("{unit} is not in this crowd: it was removed, or never added"))
}

/// The number of a tile that a unit can stand on.
#[inline]
fn footing(world: &World, at: Point, unit: Option<Unit>) -> Result<State, Error> {
    let (size, bounds) = (world.map.rules().size, world.map.layout().bounds());
    if size != 1 {
        return Err(Error::Unsupported(format!(
            "a crowd's units cover one tile, but the pathfinder's size is {size}"
        )));
    }
    world.map.standing(at).ok_or_else(|| match unit {
        _ if !bounds.contains(at) => Error::Outside { point: at, bounds },
        Some(unit) => Error::invalid(format!("{unit} cannot stand at {at}, which is blocked")),
        None => Error::invalid(format!("a unit cannot stand at {at}, which is blocked")),
    })
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd").field("units", &self.members).finish_non_exhaustive()
    }
}
