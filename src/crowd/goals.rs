//! Where units are sent.

use std::{
    hash::{Hash, Hasher},
    panic::AssertUnwindSafe,
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Crowd, Member, Progress, Status, costs::Moves, route::Route};
use crate::{Error, Goal, Point, Rect, Unit, kernel::State, map::NavMap, search::goal::Kind};

/// No map is as wide as this, and JSON has no infinity.
const LONGEST_RANGE: f64 = 1e9;

/// A [`Goal`] that can be compared and saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Shape", try_from = "Shape")]
pub(super) enum Target {
    Tile(Point),
    /// The goal is made from the shape, so it holds no closure that a panic could leave half run.
    Other(Arc<(Shape, AssertUnwindSafe<Goal<'static>>)>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Shape {
    Tile(Point),
    AnyOf(Vec<Point>),
    NextTo(Rect),
    InRange(Point, f64),
}

impl From<Target> for Shape {
    fn from(target: Target) -> Self {
        match target {
            Target::Tile(tile) => Self::Tile(tile),
            Target::Other(other) => other.0.clone(),
        }
    }
}

impl TryFrom<Shape> for Target {
    type Error = Error;

    fn try_from(shape: Shape) -> Result<Self, Error> {
        let goal = match &shape {
            Shape::Tile(tile) => return Ok(Self::Tile(*tile)),
            Shape::AnyOf(tiles) => Goal::any_of(tiles.iter().copied()),
            Shape::NextTo(area) => Goal::next_to(*area),
            Shape::InRange(tile, range) => Goal::in_range(*tile, *range),
        };
        goal.check().map(|()| Self::Other(Arc::new((shape, AssertUnwindSafe(goal)))))
    }
}

impl PartialEq for Target {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tile(a), Self::Tile(b)) => a == b,
            (Self::Other(a), Self::Other(b)) => Arc::ptr_eq(a, b) || a.0 == b.0,
            _ => false,
        }
    }
}

impl Eq for Target {}

impl Hash for Target {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tile().hash(hasher);
    }
}

impl Target {
    fn new(goal: &Goal<'_>) -> Result<Self, Error> {
        goal.check()?;
        Self::try_from(match (&goal.0, goal.positions()) {
            (_, &[tile]) => Shape::Tile(tile),
            (Kind::Tiles(tiles), _) => Shape::AnyOf(tiles.clone()),
            (Kind::NextTo(tile), _) => Shape::NextTo(Rect::at(*tile)),
            (Kind::Around { building, .. }, _) => Shape::NextTo(*building),
            (Kind::InRange { target, range, is_opaque: None }, _) => {
                Shape::InRange(*target, range.min(LONGEST_RANGE))
            }
            _ => {
                return Err(Error::Unsupported(format!(
                    "{goal:?} cannot be used with a crowd, which cannot keep or save a closure; \
                     list the tiles with Goal::any_of"
                )));
            }
        })
    }

    /// The first of the tiles that it is at or around.
    #[inline]
    pub(super) fn tile(&self) -> Point {
        match self {
            Self::Tile(tile) => *tile,
            Self::Other(other) => other.1.tiles()[0],
        }
    }

    /// Whether it is satisfied at a position on any map.
    pub(super) fn lists(&self, at: Point) -> bool {
        match self {
            Self::Tile(tile) => *tile == at,
            Self::Other(other) => other.1.positions().binary_search(&at).is_ok(),
        }
    }

    pub(super) fn accepts(&self, map: &NavMap, at: Point) -> bool {
        match self {
            Self::Tile(tile) => *tile == at,
            Self::Other(other) => other.1.accepts(map, at),
        }
    }

    /// The positions that satisfy it, in order. Those under immovable units count only if all are.
    pub(super) fn ends(&self, moves: &Moves<'_>) -> Vec<State> {
        let map = moves.view.map;
        let goal = match self {
            Self::Tile(tile) => return map.standing(*tile).into_iter().collect(),
            Self::Other(other) => &other.1,
        };
        let around = goal.surroundings(map).ok().flatten();
        let nearby = around.into_iter().flat_map(|it| it.pieces()).flat_map(Rect::points);
        let mut ends: Vec<State> = (goal.positions().iter().copied().chain(nearby))
            .filter_map(|at| map.standing(at).filter(|_| goal.accepts(map, at)))
            .collect();
        ends.sort_unstable();
        ends.dedup();
        if ends.iter().any(|&it| !moves.is_pinned(it)) {
            ends.retain(|&it| !moves.is_pinned(it));
        }
        ends
    }
}

impl Member {
    fn aim(&mut self, goal: Option<Target>) -> Route {
        if self.goal == goal {
            return Route::default();
        }
        self.goal = goal;
        self.start_afresh()
    }

    /// Forgets how its way has gone so far, and gives up its route.
    pub(super) fn start_afresh(&mut self) -> Route {
        self.status = if self.goal.is_some() { Status::Waiting } else { Status::Idle };
        self.progress = Progress::default();
        std::mem::take(&mut self.route)
    }
}

impl Crowd {
    /// Sends a unit to a tile, or to a [`Goal`]: beside something, in range of it, or on any of
    /// some tiles. While it has no way there, it is [cut off](Status::CutOff) and waits as if it
    /// had no goal. A large unit that does not fit on a tile goes where it covers that tile.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Goal, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..$")?, '.');
    /// let mut crowd = Crowd::new(0);
    /// let guest = crowd.add(&pathfinder, (0, 0))?;
    /// crowd.set_goal(guest, Goal::next_to((2, 0)))?;
    /// crowd.step(&pathfinder)?;
    /// assert!(crowd.has_arrived(guest)?);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the unit is not in the crowd, or the goal is not valid. [`Goal::matching`] and
    /// [`Goal::in_sight`] are refused, because a crowd cannot save their closures.
    pub fn set_goal<'a>(&mut self, unit: Unit, goal: impl Into<Goal<'a>>) -> Result<(), Error> {
        let target = self.shared(Target::new(&goal.into())?);
        self.aim(unit, Some(target))
    }

    fn aim(&mut self, unit: Unit, goal: Option<Target>) -> Result<(), Error> {
        if self.member(unit)?.goal == goal { Ok(()) } else { self.change(unit, |it| it.aim(goal)) }
    }

    /// Lets units that are sent to one area after each other share its list of tiles.
    pub(super) fn shared(&mut self, target: Target) -> Target {
        if matches!(target, Target::Tile(_)) {
            return target;
        }
        let same = self.last_target.take().filter(|it| *it == target);
        self.last_target.insert(same.unwrap_or(target)).clone()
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
        let goal = Target::Tile(goal.into());
        if self.members.values().all(|it| it.goal.as_ref() == Some(&goal)) {
            return;
        }
        for member in self.members.values_mut() {
            self.traffic.remove(&member.aim(Some(goal.clone())));
        }
        self.stir();
    }

    /// Leaves a unit with no goal.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn clear_goal(&mut self, unit: Unit) -> Result<(), Error> {
        self.aim(unit, None)
    }

    /// The tile that a unit has been sent to. For any other [`Goal`], it is the first of the tiles
    /// that the goal is at or around.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn goal(&self, unit: Unit) -> Result<Option<Point>, Error> {
        Ok(self.member(unit)?.goal.as_ref().map(Target::tile))
    }
}
