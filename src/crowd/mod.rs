//! Crowds: many units that keep out of each other's way.

mod board;
mod body;
mod gather;
mod guide;
mod pack;
mod push;
mod random;
mod roam;
mod sidestep;
mod stored;
mod swap;
mod turn;

use std::{collections::BTreeMap, fmt};

use rustc_hash::FxHashMap;

use self::{
    board::Spot,
    body::{Body, footing},
    guide::Guide,
    random::Random,
    roam::Unrest,
};
use crate::{Error, Pathfinder, Point, Unit};

/// Units that move together, a turn at a time, and never collide.
///
/// Units give way in corridors and dead ends. Those with the same goal share one search, and
/// come to rest round the goal. They may differ in [size](Self::set_size) and
/// [speed](Self::set_speed). Goals and the map may change between turns.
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
#[derive(Clone, Default)]
pub struct Crowd {
    members: BTreeMap<Unit, Member>,
    /// Who is on each tile that has a unit.
    places: FxHashMap<Point, Unit>,
    next_unit: u64,
    random: Random,
    guide: Guide,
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
    body: Body,
}

impl Member {
    fn aim(&mut self, goal: Option<Point>) {
        if self.goal != goal {
            (self.goal, self.unrest) = (goal, Unrest::default());
            self.stir();
        }
    }

    /// A large unit is not at rest until a turn has shown that it is.
    fn stir(&mut self) {
        self.waited = self.waited.max((self.body.size > 1 && self.goal.is_some()).into());
    }
}

impl Crowd {
    /// An empty crowd, whose ties are broken by this seed.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self { random: Random(seed), ..Self::default() }
    }

    /// Adds a unit of one tile with no goal. It stays where it is, unless it must make way.
    ///
    /// # Errors
    /// If the tile is off the map, blocked or taken, or the pathfinder's size is not 1.
    pub fn add(&mut self, pathfinder: &Pathfinder, at: impl Into<Point>) -> Result<Unit, Error> {
        let (at, unit) = (at.into(), Unit(self.next_unit));
        footing(&mut self.guide, &*pathfinder.world()?, at, 1, None)?;
        let (unrest, body) = (Unrest::default(), Body::PLAIN);
        let mut member =
            Member { at, goal: None, immovable: false, waited: 0, rank: 0, unrest, body };
        self.check_vacant(unit, &member)?;
        let spent = || Error::TooLarge("the crowd has used up its handles".to_owned());
        self.next_unit = self.next_unit.checked_add(1).ok_or_else(spent)?;
        member.rank = self.random.next();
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
        member.body.tiles(member.at).for_each(|tile| _ = self.places.remove(&tile));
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
        self.put(pathfinder, unit, at.into(), self.member(unit)?.body.size)
    }

    fn put(
        &mut self,
        pathfinder: &Pathfinder,
        unit: Unit,
        at: Point,
        size: u8,
    ) -> Result<(), Error> {
        let (old, world) = (*self.member(unit)?, pathfinder.world()?);
        footing(&mut self.guide, &world, at, size, Some(unit))?;
        let mut member = Member { body: Body { size, ..old.body }, ..old };
        member.move_to(world.map.layout(), at);
        member.stir();
        self.check_vacant(unit, &member)?;
        old.body.tiles(old.at).for_each(|tile| _ = self.places.remove(&tile));
        self.places.extend(member.body.tiles(at).map(|tile| (tile, unit)));
        self.members.insert(unit, member);
        Ok(())
    }

    /// Sends a unit to a tile. While that is blocked, off the map or cut off, the unit waits as
    /// if it had no goal. A large unit that does not fit there goes where it covers the tile.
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
    /// wait before it.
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

    /// Where a unit stands: for a large one, its top left tile.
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
    /// goal only one can. It may yet step aside for another. A large unit has also arrived once
    /// it rests where it covers the goal.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn has_arrived(&self, unit: Unit) -> Result<bool, Error> {
        let Member { at, goal, waited, .. } = *self.member(unit)?;
        Ok(goal.is_some_and(|goal| goal == at || waited == 0 && self.unit_at(goal) == Some(unit)))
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

    fn check_vacant(&self, unit: Unit, member: &Member) -> Result<(), Error> {
        member.body.tiles(member.at).try_for_each(|at| match self.unit_at(at) {
            Some(other) if other != unit => {
                Err(Error::invalid(format!("{at} is taken by {other}; a tile holds one unit")))
            }
            _ => Ok(()),
        })
    }
}

fn absent(unit: Unit) -> Error {
    Error::invalid(format!("{unit} is not in this crowd: it was removed, or never added"))
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd").field("units", &self.members).finish_non_exhaustive()
    }
}
