//! Following a path or a walk, a little each frame.

mod mend;
mod paying;
mod stop;
mod trail;

use serde::{Deserialize, Serialize};

use self::{
    stop::{Leg, Stop, middle},
    trail::Trail,
};
use crate::{
    Error, Path, Pathfinder, Point, Walk,
    limits::{MAX_SIDE, check_number},
    types::{sync::Version, vector::Vector},
    walk::{check_radius, check_reach},
};

/// A unit's progress along a [`Path`] or a [`Walk`]. It borrows nothing, and can be saved.
///
/// Positions are real: tile (x, y) is the square from (x, y) to (x + 1, y + 1), and on a path the
/// unit's middle goes through the middles of the tiles. On hexagons they are
/// [pixels](crate::Hex::to_pixel) at a radius of 1 / √3, at which a step is 1 long.
///
/// ```
/// use tilepath::{Finder, Follower, Grid, Pathfinder};
///
/// let mut grid = Grid::from_ascii(".....\n.....")?;
/// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
/// let mut unit = Follower::on_path(&pathfinder, &pathfinder.find_path((0, 0), (4, 0))?)?;
/// unit.advance(1.25);
/// assert_eq!((unit.position(), unit.heading()), ([1.75, 0.5], Some([1.0, 0.0])));
///
/// grid.set((0, 0), '#')?; // behind it
/// assert!(unit.is_walkable(&pathfinder));
/// grid.set((3, 0), '#')?; // ahead
/// assert!(!unit.is_walkable(&pathfinder));
/// unit.mend(&pathfinder)?;
/// assert_eq!(unit.remaining_length(), 4.75);
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Follower {
    /// The end first, and last the stop that the unit has most lately passed.
    stops: Vec<Stop>,
    /// How much of the leg to the next stop is done, from 0 to 1.
    share: f64,
    /// That of a walk. A path has none.
    radius: Option<f64>,
    /// The state of the map on which what remains was last seen to be walkable.
    #[serde(skip)]
    checked: Option<(Version, Trail)>,
}

#[derive(Deserialize)]
#[serde(rename = "Follower")]
struct Stored {
    stops: Vec<Stop>,
    share: f64,
    radius: Option<f64>,
}

impl TryFrom<Stored> for Follower {
    type Error = Error;

    fn try_from(Stored { mut stops, share, radius }: Stored) -> Result<Self, Error> {
        check_radius(radius.unwrap_or(0.0))?;
        check_number("the share of a leg", share, 0.0, 1.0)?;
        for stop in &mut stops {
            [stop.at, stop.tile.into()].into_iter().try_for_each(|it| check_reach(it.into()))?;
            check_number("the length of a leg", stop.offset.length(), 0.0, 2.0 * MAX_SIDE as f64)?;
            if let Leg::Slant(length) = stop.leg {
                check_number("the length of a step", length, 0.5, 2.0)?;
            }
            if radius.is_some() {
                (stop.tile, stop.leg) = (stop.at.tile(), Leg::Free);
            }
        }
        if stops.is_empty() {
            return Err(Error::invalid("the follower has no stops; it needs at least its end"));
        }
        stops.reverse();
        Ok(Self { share, ..Self::new(stops, radius) })
    }
}

impl Follower {
    /// `stops` are in order, and there is at least one.
    fn new(mut stops: Vec<Stop>, radius: Option<f64>) -> Self {
        stops.reverse();
        let mut remaining = 0.0;
        for stop in &mut stops {
            stop.remaining = remaining;
            remaining += stop.offset.length();
        }
        Self { stops, share: 0.0, radius, checked: None }
    }

    /// At the start of a path.
    ///
    /// # Errors
    /// [`Error::Outside`] if the path leaves the pathfinder's map. Also if a weight is bad.
    pub fn on_path(pathfinder: &Pathfinder, path: &Path) -> Result<Self, Error> {
        let world = pathfinder.world()?;
        let (map, bounds) = (&world.map, world.map.layout().bounds());
        if let Some(&point) = path.waypoints().iter().find(|&&it| !bounds.contains(it)) {
            return Err(Error::Outside { point, bounds });
        }
        let mut stops = vec![Stop::new(middle(map, path.start()), path.start())];
        stops.extend(path.polyline.segments().flat_map(|segment| Stop::along(map, segment)));
        Ok(Self::new(stops, None))
    }

    /// At the start of a walk.
    ///
    /// ```
    /// # use tilepath::{Finder, Follower, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....")?, '.');
    /// let mut unit = Follower::on_walk(&pathfinder.find_walk((0.5, 0.5), (3.5, 0.5), 0.4)?);
    /// assert_eq!((unit.advance(5.0), unit.position()), (2.0, [3.5, 0.5]));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn on_walk(walk: &Walk) -> Self {
        let start = Vector::from(walk.points()[0]);
        let mut stops = vec![Stop::new(start, start.tile())];
        mend::add_walk(&mut stops, walk);
        Self::new(stops, Some(walk.radius()))
    }

    fn passed(&self) -> Stop {
        self.stops[self.stops.len() - 1]
    }

    fn next(&self) -> Option<Stop> {
        self.stops.iter().nth_back(1).copied()
    }

    /// The stops still to come, in order.
    fn ahead(&self) -> impl Iterator<Item = &Stop> + Clone {
        self.stops.iter().rev().skip(1)
    }

    /// Goes a distance, in tiles, and gives back what is left of it at the end of the way. A link
    /// is no distance, and a negative one or NaN is none. It does not look at the map.
    pub fn advance(&mut self, distance: f64) -> f64 {
        let mut left = distance.max(0.0);
        while let Some(next) = self.next().filter(|_| left > 0.0) {
            left = self.spend(left, next.offset.length(), 1.0);
        }
        left
    }

    /// Goes up to the share `until` of a leg that takes `whole` in all, and gives what is left.
    fn spend(&mut self, budget: f64, whole: f64, until: f64) -> f64 {
        let needed = whole * (until - self.share);
        // Rounding must not leave a unit a hair short of a stop.
        if budget < needed - 1e-9 {
            self.share += budget / whole;
            return 0.0;
        }
        self.share = until;
        if until >= 1.0 {
            self.stops.pop();
            self.share = 0.0;
        }
        (budget - needed).max(0.0)
    }

    /// Where the unit's middle is.
    #[must_use]
    pub fn position(&self) -> [f64; 2] {
        match self.next() {
            // From half way it is on the next tile, which may be across a seam.
            Some(next) if self.is_past_half_way() => next.at - next.offset * (1.0 - self.share),
            Some(next) => self.passed().at + next.offset * self.share,
            None => self.passed().at,
        }
        .into()
    }

    fn is_past_half_way(&self) -> bool {
        self.share > 0.5 && self.next().is_some_and(|next| next.leg != Leg::Link)
    }

    /// The position of the path that the unit is on or, on a walk, the tile under its middle.
    #[must_use]
    pub fn tile(&self) -> Point {
        match self.next() {
            _ if self.radius.is_some() => Vector::from(self.position()).tile(),
            Some(next) if self.is_past_half_way() => next.tile,
            _ => self.passed().tile,
        }
    }

    /// The way that it is going, at length 1. None at the end, and at the entrance of a link.
    #[must_use]
    pub fn heading(&self) -> Option<[f64; 2]> {
        self.next()?.offset.unit().map(Into::into)
    }

    /// Whether it is at the end.
    #[must_use]
    pub fn has_arrived(&self) -> bool {
        self.stops.len() == 1
    }

    /// The distance still to go, in tiles.
    #[must_use]
    pub fn remaining_length(&self) -> f64 {
        self.next().map_or(0.0, |next| next.remaining + next.offset.length() * (1.0 - self.share))
    }

    /// The points still to pass: each step of a path, or each bend and the end of a walk.
    pub fn remaining_points(&self) -> impl Iterator<Item = [f64; 2]> + Clone {
        self.ahead().map(|stop| stop.at.into())
    }
}
