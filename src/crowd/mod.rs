//! Crowds: many units that keep out of each other's way.

mod board;
mod costs;
mod gather;
mod goals;
mod joint;
mod overflow;
mod pack;
mod progress;
mod push;
mod random;
mod roster;
mod route;
mod rules;
mod sidestep;
mod size;
mod speed;
mod status;
mod stored;
mod swap;
mod traffic;
mod turn;
mod ways;

use std::{collections::BTreeMap, fmt};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use self::status::Status;
use self::{
    board::Spot,
    costs::{Costs, Kind, PLAIN},
    goals::Target,
    joint::Joint,
    progress::Progress,
    random::Random,
    route::Route,
    size::{Body, footing},
    speed::Pace,
    traffic::Traffic,
};
use crate::{Error, Pathfinder, Point, Unit};

/// Units that move together, a turn at a time, and never collide.
///
/// Units spread over parallel ways, give way in corridors and dead ends, and search together for
/// a way past each other where that is not enough. Every crowd comes to [rest](Self::is_at_rest),
/// and each unit's [`Status`] says why. Those with the same goal share one search, and gather round
/// it. Units may differ in [size](Self::set_size), [speed](Self::set_speed),
/// [rules](Self::set_rules) and [priority](Self::set_priority). Goals and the map may change
/// between turns.
///
/// The same seed and calls give the same moves on every platform, and a crowd that is cloned, or
/// saved with serde and loaded, goes on identically.
///
/// ```
/// use tilepath::{Crowd, Finder, Grid, Pathfinder};
///
/// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....\n#.###")?, '.');
/// let mut crowd = Crowd::new(7);
/// let (knight, thief) = (crowd.add(&pathfinder, (0, 0))?, crowd.add(&pathfinder, (4, 0))?);
/// crowd.set_goal(knight, (4, 0))?;
/// crowd.set_goal(thief, (0, 0))?;
/// while !crowd.is_at_rest() {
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
    /// The units that arrived in the last turn.
    arrivals: Vec<Unit>,
    is_at_rest: bool,
    joint: Joint,
    // The rest follows from the fields above and the map, and is not saved.
    costs: Costs,
    traffic: Traffic,
    /// By state, and all empty between turns.
    spots: Vec<Spot>,
    /// The last goal set that was not one tile.
    last_target: Option<Target>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Member {
    at: Point,
    goal: Option<Target>,
    immovable: bool,
    rules: u8,
    /// The right of way goes by `priority`, then by the turns on its way, and then by `rank`.
    priority: i32,
    waited: u32,
    rank: u32,
    body: Body,
    pace: Pace,
    status: Status,
    progress: Progress,
    route: Route,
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
        footing(&mut self.costs, &*pathfinder.world()?, at, PLAIN, None)?;
        let mut member = Member { at, ..Member::default() };
        self.check_vacant(unit, &member)?;
        let spent = || Error::TooLarge("the crowd has used up its handles".to_owned());
        self.next_unit = self.next_unit.checked_add(1).ok_or_else(spent)?;
        member.rank = self.random.next();
        self.members.insert(unit, member);
        self.places.insert(at, unit);
        self.stir();
        Ok(unit)
    }

    /// Removes a unit.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn remove(&mut self, unit: Unit) -> Result<(), Error> {
        let member = self.members.remove(&unit).ok_or_else(|| absent(unit))?;
        member.body.tiles(member.at).for_each(|tile| _ = self.places.remove(&tile));
        self.traffic.remove(&member.route);
        self.stir();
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
        let (old, world) = (self.member(unit)?, pathfinder.world()?);
        let (from, body, kind) = (old.at, old.body, Kind { size, ..old.kind() });
        footing(&mut self.costs, &world, at, kind, Some(unit))?;
        let mut new = Member { body: Body { size, ..body }, ..Member::default() };
        new.move_to(world.map.layout(), at);
        self.check_vacant(unit, &new)?;
        if (from, body) == (at, new.body) {
            return Ok(());
        }
        body.tiles(from).for_each(|tile| _ = self.places.remove(&tile));
        self.places.extend(new.body.tiles(at).map(|tile| (tile, unit)));
        self.change(unit, |member| {
            (member.at, member.body) = (at, new.body);
            member.start_afresh()
        })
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
        self.change(unit, |member| {
            if std::mem::replace(&mut member.immovable, immovable) == immovable {
                return Route::default();
            }
            member.progress = Progress::default();
            std::mem::take(&mut member.route)
        })
    }

    /// Where a unit stands: for a large one, its top left tile.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn position(&self, unit: Unit) -> Result<Point, Error> {
        Ok(self.member(unit)?.at)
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

    /// Changes a unit by a closure, which gives back the route that the unit has given up.
    fn change(&mut self, unit: Unit, how: impl FnOnce(&mut Member) -> Route) -> Result<(), Error> {
        let route = how(self.member_mut(unit)?);
        self.traffic.remove(&route);
        self.stir();
        Ok(())
    }

    /// Ends the crowd's rest, until turns have shown that it is at rest again.
    fn stir(&mut self) {
        self.is_at_rest = false;
        self.joint.doubt_jams();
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
