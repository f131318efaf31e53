//! A path, and what can be done with one.

mod cut;
mod polyline;
mod price;
mod smooth;
mod steps;
mod stored;
mod tighten;

pub(crate) use cut::single_steps;
pub(crate) use polyline::{Polyline, Segment, Way};
pub(crate) use price::Pricer;
pub(crate) use stored::Seam;

use std::sync::Arc;

use crate::{Error, NoPath, Point, map::Options, types::vector::Vector};

/// A way from one position to another. It has the same form whichever finder made it.
///
/// Two paths are equal if they take the same route. To reverse, smooth, cut or check one, see
/// [`Query`](crate::Query): those need the map.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder};
///
/// let grid = Grid::from_ascii("...\n##.")?;
/// let path = Pathfinder::new(Finder::Jps, &grid, '.').find_path((0, 0), (2, 1))?;
/// assert_eq!(path.cost(), 3.0);
/// assert_eq!(path.waypoints(), [(0, 0), (2, 0), (2, 1)]);
/// assert_eq!(path.steps().nth(1), Some((1, 0).into()));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Path {
    pub(crate) polyline: Polyline,
    pub(crate) cost: f64,
    pub(crate) goal: Point,
    /// The tiles that units did not block, because they were the goal. None stands for `goal`
    /// alone, which saves the usual path an allocation.
    pub(crate) unblocked: Option<Vec<Point>>,
    /// Those of the query that made it, if it had any, for a follower to keep to.
    pub(crate) options: Option<Arc<Options>>,
    pub(crate) shortfall: Option<NoPath>,
    pub(crate) expanded: u64,
}

impl Path {
    /// A path that reaches its goal.
    pub(crate) fn new(polyline: Polyline, cost: f64) -> Self {
        Self {
            goal: polyline.end(),
            polyline,
            cost,
            unblocked: None,
            options: None,
            shortfall: None,
            expanded: 0,
        }
    }

    /// In order.
    pub(crate) fn unblocked(&self) -> &[Point] {
        self.unblocked.as_deref().unwrap_or(std::slice::from_ref(&self.goal))
    }

    /// Changes the way that its options say the unit starts facing.
    pub(crate) fn face(&mut self, facing: Option<Vector>) {
        if let Some(options) = self.options.as_mut().filter(|it| it.facing != facing) {
            Arc::make_mut(options).facing = facing;
        }
    }

    /// This path's purpose, with another route.
    pub(crate) fn rerouted(&self, polyline: Polyline, cost: f64) -> Self {
        Self {
            polyline,
            cost,
            unblocked: self.unblocked.clone(),
            options: self.options.clone(),
            ..*self
        }
    }

    /// The sum of its steps' lengths times the weights entered, with any links, turns and dearer
    /// tiles. A leg at any other angle costs its length times the mean weight that it enters.
    #[must_use]
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The distance walked, in tiles, whatever the weights. Links add nothing, and a step between
    /// hexagons is 1.
    #[must_use]
    pub fn length(&self) -> f64 {
        self.polyline.segments().fold(0.0, |length, segment| length + segment.length())
    }

    /// The first position.
    #[must_use]
    pub fn start(&self) -> Point {
        self.polyline.start()
    }

    /// The last position.
    #[must_use]
    pub fn end(&self) -> Point {
        self.polyline.end()
    }

    /// The two ends, each turn, and both ends of each link taken.
    ///
    /// On a map that wraps, each leg goes the short way round, which may be across the seam. A
    /// straight run of more than half way round therefore has a waypoint on the way.
    #[must_use]
    pub fn waypoints(&self) -> &[Point] {
        &self.polyline.waypoints
    }

    /// Every position, both ends included. Each is one legal move, or one link, from the last.
    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = Point> + Clone {
        self.polyline.steps()
    }

    /// The entrance and exit of each [`Link`](crate::Link) taken, in order.
    pub fn links(&self) -> impl Iterator<Item = (Point, Point)> + Clone {
        self.polyline
            .segments()
            .filter(|segment| segment.way == Way::Link)
            .map(|segment| (segment.from, segment.to))
    }

    /// The tile that this path is for: the one chosen among many, or the target that it ends next
    /// to, in range of or short of. See [`Goal`](crate::Goal).
    #[must_use]
    pub fn goal(&self) -> Point {
        self.goal
    }

    /// Why the path stops short of its goal, if it does. See [`Query::nearest`](crate::Query::nearest).
    #[must_use]
    pub fn shortfall(&self) -> Option<NoPath> {
        self.shortfall
    }

    /// How many nodes the search expanded. Not saved with the path.
    #[must_use]
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// Carries on along `next`. The costs add up; no turn is charged at the join. The whole keeps
    /// the options of `next`, but for the way that it starts facing.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Pathfinder};
    ///
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....")?, '.');
    /// let mut patrol = pathfinder.find_path((0, 0), (3, 0))?;
    /// patrol.append(&pathfinder.find_path((3, 0), (1, 0))?)?;
    /// assert_eq!(patrol.cost(), 5.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `next` does not start where this path ends, or is from a map of another shape.
    pub fn append(&mut self, next: &Self) -> Result<(), Error> {
        let (end, start) = (self.end(), next.start());
        if end != start {
            return Err(Error::invalid(format!(
                "a path that ends at {end} cannot go on from {start}"
            )));
        }
        if next.polyline.check_shape(&self.polyline.geometry).is_err() {
            // The map may have grown between the two.
            self.polyline.check_shape(&next.polyline.geometry)?;
            self.polyline.geometry = next.polyline.geometry;
        }
        next.polyline.segments().for_each(|segment| self.polyline.push(segment.to, segment.way));
        self.cost += next.cost;
        self.expanded = self.expanded.saturating_add(next.expanded);
        (self.goal, self.shortfall) = (next.goal, next.shortfall);
        self.unblocked.clone_from(&next.unblocked);
        let facing = self.options.as_ref().and_then(|options| options.facing);
        self.options.clone_from(&next.options);
        self.face(facing);
        Ok(())
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        // Where a map wraps, one long straight run can be divided in more than one way.
        let geometry = self.polyline.geometry;
        self.polyline == other.polyline
            || geometry.whole.wrap.is_some()
                && geometry == other.polyline.geometry
                && self.polyline.turns().eq(other.polyline.turns())
                && self.steps().eq(other.steps())
                && self.links().eq(other.links())
    }
}

impl Eq for Path {}
