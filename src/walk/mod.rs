//! Walks: the cheapest ways at any angle, between any positions, for a disc of any radius.
//!
//! A [`Site`] lays the map and the query's options out as a [`Lattice`] of squares. `point` and
//! `disc` find the shortest way on that, with cones of sight. Where the weights differ, `steps`
//! finds a cheaper one and `refine` straightens it. `route` chooses between the two, and `ends`
//! deals with a start or a goal where the disc does not fit.

mod arc;
mod clearance;
mod cone;
mod course;
mod disc;
mod ends;
mod fenced;
mod fences;
mod find;
mod fit;
mod frame;
mod ground;
mod horizon;
mod lattice;
mod obstacles;
mod point;
mod queue;
mod refine;
mod route;
mod site;
mod steps;
mod stored;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::{
    frame::Frame,
    ground::Ground,
    lattice::Lattice,
    site::{Sheets, Site},
};
use crate::{
    Error, NoPath, Point, Tiling,
    limits::{MAX_ORIGIN, MAX_SIDE, check_number},
    map::Options,
    types::vector::Vector,
};

/// Straight legs between real positions, made by [`find_walk`](crate::Pathfinder::find_walk).
///
/// Two walks are equal if they take the same way with the same radius.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder};
///
/// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....\n....\n....")?, '.');
/// let walk = pathfinder.find_walk((0.0, 0.0), (4.0, 3.0), 0.0)?;
/// assert_eq!((walk.points(), walk.length()), (&[[0.0, 0.0], [4.0, 3.0]][..], 5.0));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walk {
    points: Vec<[f64; 2]>,
    radius: f64,
    cost: f64,
    pub(crate) jumps: Vec<Jump>,
    shortfall: Option<NoPath>,
    /// Whether the disc does not fit at the start, so that the first leg only frees it.
    pub(crate) begins_in_a_wall: bool,
    pub(crate) tiling: Tiling,
    /// Those of the query that made it, if it had any, for a follower to keep to.
    pub(crate) options: Option<Arc<Options>>,
    /// The tiles, in order, that the query's units did not block.
    pub(crate) unblocked: Vec<Point>,
    expanded: u64,
}

/// A link that a walk takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Jump {
    /// The number of the point that it leads to.
    pub(crate) exit: usize,
    pub(crate) tiles: [Point; 2],
}

impl Walk {
    fn through(points: Vec<[f64; 2]>, radius: f64) -> Self {
        Self {
            points,
            radius,
            cost: 0.0,
            jumps: Vec::new(),
            shortfall: None,
            begins_in_a_wall: false,
            tiling: Tiling::Squares,
            options: None,
            unblocked: Vec::new(),
            expanded: 0,
        }
    }

    /// The start, each bend, both ends of each link taken, and the end. A walk that goes nowhere
    /// has one point.
    #[must_use]
    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }

    /// Its [points](Self::points), parted at each link: the lines to draw.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Link, Pathfinder};
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..#.")?, '.');
    /// pathfinder.add_link(Link::two_way((1, 0), (3, 0), 2.0))?;
    /// let walk = pathfinder.find_walk((0.5, 0.5), (3.75, 0.5), 0.25)?;
    /// assert_eq!(walk.parts().collect::<Vec<_>>(), [[[0.5, 0.5], [1.5, 0.5]], [[3.5, 0.5], [3.75, 0.5]]]);
    /// assert_eq!(walk.links().next(), Some(((1, 0).into(), (3, 0).into())));
    /// assert_eq!((walk.length(), walk.cost()), (1.25, 3.25));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn parts(&self) -> impl Iterator<Item = &[[f64; 2]]> + Clone {
        let exits = self.jumps.iter().map(|it| it.exit);
        let (firsts, ends) =
            ([0].into_iter().chain(exits.clone()), exits.chain([self.points.len()]));
        firsts.zip(ends).map(|(first, end)| &self.points[first..end])
    }

    /// The entrance and exit of each [`Link`](crate::Link) taken, in order.
    pub fn links(&self) -> impl Iterator<Item = (Point, Point)> + Clone {
        self.jumps.iter().map(|it| it.tiles.into())
    }

    /// The sum of its legs, in tiles, whatever the weights. Links add nothing.
    #[must_use]
    pub fn length(&self) -> f64 {
        let legs = self.parts().flat_map(|part| part.windows(2));
        legs.fold(0.0, |sum, ends| sum + Vector::from(ends[0]).distance(ends[1].into()))
    }

    /// Its length in each tile times that tile's weight, with any links and dearer tiles. What
    /// counts is the tile under the middle of the disc or, along an edge, the lighter of the two.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".~")?, [('.', 1), ('~', 4)]);
    /// assert_eq!(pathfinder.find_walk((0.5, 0.5), (1.5, 0.5), 0.0)?.cost(), 2.5);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The radius of the disc that it is for.
    #[must_use]
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Why it stops short of its goal, if it does. See [`Query::find_walk`](crate::Query::find_walk).
    #[must_use]
    pub fn shortfall(&self) -> Option<NoPath> {
        self.shortfall
    }

    /// How many corners, cones of sight and steps its searches expanded, which is what
    /// [`max_expansions`](crate::Query::max_expansions) limits. Not saved with the walk.
    #[must_use]
    pub fn expanded(&self) -> u64 {
        self.expanded
    }
}

impl PartialEq for Walk {
    fn eq(&self, other: &Self) -> bool {
        (&self.points, self.radius, &self.jumps) == (&other.points, other.radius, &other.jumps)
    }
}

pub(crate) fn check_radius(radius: f64) -> Result<(), Error> {
    check_number("the radius", radius, 0.0, MAX_SIDE as f64)
}

/// Refuses a saved position that no map reaches. A row of diamonds is √2 times as long as its tiles
/// are many.
pub(crate) fn check_reach(position: [f64; 2]) -> Result<(), Error> {
    let reach = (f64::from(MAX_ORIGIN) + MAX_SIDE as f64) * 1.5;
    position.into_iter().try_for_each(|it| check_number("a coordinate", it, -reach, reach))
}
