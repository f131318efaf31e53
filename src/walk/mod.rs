//! Walks: the shortest ways at any angle, between any positions, for a disc of any radius.

mod arc;
mod clearance;
mod cone;
mod disc;
mod lattice;
mod point;
mod queue;

use serde::{Deserialize, Serialize};

pub(crate) use self::lattice::Lattice;
use self::{clearance::Capsule, lattice::SLACK};
use crate::{
    Error, NoPath, Pathfinder,
    limits::{MAX_ORIGIN, MAX_SIDE, check_number},
    types::vector::Vector,
    world::World,
};

/// Straight legs between real positions, made by [`Pathfinder::find_walk`].
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder};
///
/// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....\n....\n....")?, '.');
/// let walk = pathfinder.find_walk((0.0, 0.0), (4.0, 3.0), 0.0)?;
/// assert_eq!((walk.points(), walk.length()), (&[[0.0, 0.0], [4.0, 3.0]][..], 5.0));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Walk {
    points: Vec<[f64; 2]>,
    radius: f64,
}

#[derive(Deserialize)]
#[serde(rename = "Walk")]
struct Stored {
    points: Vec<[f64; 2]>,
    radius: f64,
}

impl TryFrom<Stored> for Walk {
    type Error = Error;

    fn try_from(Stored { points, radius }: Stored) -> Result<Self, Error> {
        check_radius(radius)?;
        points.iter().try_for_each(|&point| check_reach(point))?;
        if points.is_empty() {
            return Err(Error::invalid("the walk has no points; it needs at least its start"));
        }
        Ok(Self { points, radius })
    }
}

impl Walk {
    /// The start, each bend and the goal. A walk that goes nowhere has one point.
    #[must_use]
    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }

    /// The sum of its legs, in tiles.
    #[must_use]
    pub fn length(&self) -> f64 {
        let legs =
            self.points.windows(2).map(|ends| Vector::from(ends[0]).distance(ends[1].into()));
        legs.fold(0.0, |sum, leg| sum + leg)
    }

    /// The radius of the disc that it is for.
    #[must_use]
    pub fn radius(&self) -> f64 {
        self.radius
    }
}

impl Pathfinder {
    /// The shortest way for a disc between two real positions, where tile (x, y) is the square
    /// from (x, y) to (x + 1, y + 1). It needs no preparation.
    ///
    /// At radius 0 it is the true shortest: it bends only at the corners of walls, and never slips
    /// between two that touch. With a radius it keeps that far from every wall and the map's edge,
    /// passes any gap as wide as the disc, and is within 2% of the least length.
    ///
    /// Only which tiles are walkable counts. Weights, the diagonal rule and the unit's size do
    /// not, and no portal or stair is taken.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, NoPath, Pathfinder};
    /// let grid = Grid::from_ascii("..#..\n.....\n..#..")?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// let walk = pathfinder.find_walk((1.0, 0.75), (4.0, 0.75), 0.0)?;
    /// assert_eq!(walk.points(), [[1.0, 0.75], [2.0, 1.0], [3.0, 1.0], [4.0, 0.75]]);
    /// assert!(pathfinder.find_walk((1.0, 0.75), (4.0, 0.75), 0.5).is_ok());
    /// assert_eq!(pathfinder.find_walk((1.0, 0.75), (4.0, 0.75), 0.6), Err(NoPath::Unreachable.into()));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoPath`] with the cause, if there is none. [`Error::Unsupported`] if the map has
    /// hexagons, wrapping, floors, a cost from two tiles, thin walls or one-way tiles. Also
    /// if a number or a weight is bad.
    pub fn find_walk(
        &self,
        start: impl Into<[f64; 2]>,
        goal: impl Into<[f64; 2]>,
        radius: f64,
    ) -> Result<Walk, Error> {
        self.walk_in(&*self.world()?, [start.into(), goal.into()], radius)
    }

    pub(crate) fn walk_in(
        &self,
        world: &World,
        ends: [[f64; 2]; 2],
        radius: f64,
    ) -> Result<Walk, Error> {
        use NoPath::{
            GoalBlocked, GoalOutside, GoalTooTight, StartBlocked, StartOutside, StartTooTight,
        };
        check_radius(radius)?;
        if ends.as_flattened().iter().any(|it| it.is_nan()) {
            return Err(Error::invalid(
                "a coordinate of the start or the goal is NaN; it must be a number",
            ));
        }
        let lattice = Lattice::new(&world.map)?;
        let start =
            footing(&lattice, ends[0], radius, [StartOutside, StartBlocked, StartTooTight])?;
        let goal = footing(&lattice, ends[1], radius, [GoalOutside, GoalBlocked, GoalTooTight])?;
        let found = if start == goal {
            Some(vec![start, goal])
        } else if are_apart(world, &lattice, start, goal) {
            None
        } else if radius > SLACK {
            disc::shortest(lattice, start, goal, radius)
        } else {
            self.scratch
                .with(|scratch| point::shortest(lattice, &mut scratch.pools.dense, start, goal))
        };
        let mut points = vec![ends[0]];
        let bends = bends(&found.ok_or(NoPath::Unreachable)?).into_iter();
        points.extend(bends.map(|bend| <[f64; 2]>::from(bend + lattice.origin())));
        points.push(ends[1]);
        points.dedup();
        Ok(Walk { points, radius })
    }
}

pub(crate) fn check_radius(radius: f64) -> Result<(), Error> {
    check_number("the radius", radius, 0.0, MAX_SIDE as f64)
}

/// Refuses a saved position that no map reaches.
pub(crate) fn check_reach(position: [f64; 2]) -> Result<(), Error> {
    let reach = f64::from(MAX_ORIGIN) + MAX_SIDE as f64;
    position.into_iter().try_for_each(|it| check_number("a coordinate", it, -reach, reach))
}

/// A position in the lattice's coordinates, if the disc fits there.
fn footing(
    lattice: &Lattice<'_>,
    at: [f64; 2],
    radius: f64,
    causes: [NoPath; 3],
) -> Result<Vector, NoPath> {
    let snapped = |it: f64| if (it - it.round()).abs() < SLACK / 2.0 { it.round() } else { it };
    let at = Vector::from(at) - lattice.origin();
    let (at, [outside, blocked, too_tight]) = (Vector::new(snapped(at.x), snapped(at.y)), causes);
    if !lattice.contains(at, 0.0) {
        Err(outside)
    } else if lattice.squares_at(at).next().is_none() {
        Err(blocked)
    } else if (Capsule { from: at, to: at, radius }).is_clear(lattice, SLACK) {
        Ok(at)
    } else {
        Err(too_tight)
    }
}

/// Whether the regions show that there is no way, which saves searching all of the start's.
fn are_apart(world: &World, lattice: &Lattice<'_>, start: Vector, goal: Vector) -> bool {
    let regions =
        |at: Vector| lattice.squares_at(at).map(|it| world.regions.of(lattice.state(it.x, it.y)));
    world.map.rules().size == 1 && regions(start).all(|one| regions(goal).all(|other| one != other))
}

/// The points between the two ends at which the way really turns.
fn bends(points: &[Vector]) -> Vec<Vector> {
    let (mut bends, mut last) = (Vec::new(), points[0]);
    for pair in points[1..].windows(2) {
        let (before, after) = (pair[0] - last, pair[1] - pair[0]);
        if before.cross(after).abs() > 1e-11 * (before + after).length() {
            last = pair[0];
            bends.push(last);
        }
    }
    bends
}
