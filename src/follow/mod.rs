//! Following a path or a walk, a little each frame.

mod mend;
mod paying;
mod stop;
mod stored;
mod trail;
mod walk;

use serde::{Deserialize, Serialize};

use self::{
    stop::{Leg, Stop, middle},
    trail::Trail,
};
use crate::{
    Error, Path, Pathfinder, Point, Walk,
    map::{Geometry, NavMap, Options, Overlay, View},
    types::{sync::Version, vector::Vector},
};

/// A unit's progress along a [`Path`] or a [`Walk`]. It borrows nothing, and can be saved.
///
/// Positions are real: tile (x, y) is the square from (x, y) to (x + 1, y + 1), and on a path the
/// unit's middle goes through the middles of the tiles. For other tilings, see
/// [`Tiling::centre_of`](crate::Tiling::centre_of).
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
#[derive(Clone, Debug)]
pub struct Follower {
    /// The end first, and last the stop that the unit has most lately passed.
    stops: Vec<Stop>,
    /// How much of the leg to the next stop is done, from 0 to 1.
    share: f64,
    /// That of a walk. A path has none.
    radius: Option<f64>,
    /// In its form for paths, so that a position past a seam can be brought back onto the map.
    geometry: Geometry,
    /// None if the query had no options.
    query: Option<KeptQuery>,
    /// The state of the map on which what remains was last seen to be walkable.
    checked: Option<(Version, Trail)>,
}

/// What a follower keeps of the query that made its way.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct KeptQuery {
    options: Options,
    /// Where the way began. The tiles listed there are the unit's own, and never block it.
    start: Point,
    /// As [`Path::unblocked`].
    unblocked: Vec<Point>,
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
        Self {
            stops,
            share: 0.0,
            radius,
            geometry: Geometry::default(),
            query: None,
            checked: None,
        }
    }

    /// Readies the kept options for a map that may have changed its shape.
    fn fit_options(&mut self, map: &NavMap) {
        self.query.iter_mut().for_each(|query| query.options.fit(map));
    }

    /// The map as the way's query sees it, now that the unit has come to `position`.
    fn view<'a>(&'a self, map: &'a NavMap, position: Point) -> View<'a> {
        let overlay = |KeptQuery { options, start, unblocked }: &'a KeptQuery| Overlay {
            mover: Some(*start),
            facing: None,
            ..options.overlay(map, position, unblocked)
        };
        View::new(map, self.query.as_ref().map(overlay).unwrap_or_default())
    }

    /// At the start of a path. It keeps to the options of the query that made the path.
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
        // A unit that faces some way turns as if it had come by such a step.
        if let Some((_, offset)) =
            path.options.as_ref().and_then(|it| it.first_step(map, it.facing?))
        {
            (stops[0].leg, stops[0].offset) = (Leg::Step, offset);
        }
        stops.extend(path.polyline.segments().flat_map(|segment| Stop::along(map, segment)));
        let query = path.options.as_deref().map(|options| KeptQuery {
            options: options.clone(),
            start: path.start(),
            unblocked: path.unblocked().to_vec(),
        });
        Ok(Self { geometry: path.polyline.geometry, query, ..Self::new(stops, None) })
    }

    /// At the start of a walk. It takes the walk's links, and keeps to the options of its query.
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
        let mut stops = vec![Stop::new(start, walk.tiling.tile_under(start))];
        walk::add_walk(&mut stops, walk);
        let query = walk.options.as_deref().map(|options| KeptQuery {
            options: options.clone(),
            start: stops[0].tile,
            unblocked: walk.unblocked.clone(),
        });
        let geometry = Geometry::default().shaped(walk.tiling, None);
        Self { geometry, query, ..Self::new(stops, Some(walk.radius())) }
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

    /// Where the unit's middle is. Where the map wraps, that is always on the map.
    #[must_use]
    pub fn position(&self) -> [f64; 2] {
        self.geometry.plane(self.tile()).fold_position(self.unfolded_position()).into()
    }

    /// The same, near the middle of its [tile](Self::tile), and so perhaps just past a seam.
    fn unfolded_position(&self) -> Vector {
        match self.next() {
            // From half way it is on the next tile, which may be across a seam.
            Some(next) if self.is_past_half_way() => next.at - next.offset * (1.0 - self.share),
            Some(next) => self.passed().at + next.offset * self.share,
            None => self.passed().at,
        }
    }

    fn is_past_half_way(&self) -> bool {
        self.share > 0.5 && self.next().is_some_and(|next| next.leg != Leg::Link)
    }

    /// The position of the path that the unit is on or, on a walk, the tile under its middle.
    #[must_use]
    pub fn tile(&self) -> Point {
        match self.next() {
            Some(next) if next.leg == Leg::Link => self.passed().tile,
            _ if self.radius.is_some() => {
                self.geometry.whole.tiling.tile_under(self.unfolded_position())
            }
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
        self.ahead().map(|stop| self.geometry.plane(stop.tile).fold_position(stop.at).into())
    }
}
