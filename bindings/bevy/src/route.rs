//! A unit's way and its search for the next, which go on side by side.

use bevy_ecs::{change_detection::Tick, entity::Entity};
use bevy_math::Vec3;
use tilepath::{Error, Follower, Goal, NoPath, Path, Pathfinder, Point, Search};

use crate::{
    Agent, Destination, Failure, NavMap,
    projection::{Frame, Projection, Whereabouts},
    way::{Toll, Way},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// When the destination last changed. None while there is none.
    given: Option<Tick>,
    /// The map and the body that the way and the search are for.
    ground: Option<(Entity, Frame, Option<f32>)>,
    way: Option<Box<Way>>,
    search: Option<Box<Pending>>,
    /// Whether the last search was dropped for a newer order. The next then runs to its end, or a
    /// unit that gets an order in every frame would never have a way.
    has_dropped_search: bool,
    pub(crate) whereabouts: Whereabouts,
    /// The tile that the unit was last known to be on.
    last_tile: Option<Point>,
    toll: Option<Toll>,
    pub(crate) reroutes: u32,
    /// Its place in the line for the budget, once it has one. The lowest goes first.
    pub(crate) ticket: Option<u64>,
}

#[derive(Clone, Debug)]
struct Pending {
    search: Search,
    start: Point,
    given: Tick,
    /// The path that it leads back to, if the unit walked off that while it was sought.
    onward: Option<Path>,
}

impl Route {
    pub(crate) fn follower(&self) -> Option<&Follower> {
        self.way.as_ref().map(|way| &way.follower)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.given.is_none()
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.given.is_some() && self.way.as_ref().map(|way| way.given) != self.given
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.is_searching() && self.way.as_ref().is_none_or(|way| way.has_arrived())
    }

    pub(crate) fn stop(&mut self) {
        (self.given, self.way, self.search, self.ticket) = (None, None, None, None);
        self.has_dropped_search = false;
    }

    fn tile(&self, projection: &Projection) -> Point {
        projection.tile_after(self.whereabouts.place.position, self.last_tile)
    }

    /// Takes up what has happened since the last frame: a new order, a push or an edit.
    pub(crate) fn review(
        &mut self,
        given: Tick,
        agent: &Agent,
        map: &NavMap,
        translation: Vec3,
    ) -> Result<(), Failure> {
        let projection = map.projection();
        let (ground, tile) =
            (Some((agent.map, projection.frame, agent.radius)), self.tile(&projection));
        let was_pushed =
            self.whereabouts.follow(&projection, translation).ok_or(Failure::BadPosition)?;
        let has_left = was_pushed && self.tile(&projection) != tile;
        if self.ground != ground || has_left {
            self.ground = ground;
            (self.way, self.search, self.toll) = (None, None, None);
        }
        if self.given != Some(given) {
            (self.given, self.reroutes) = (Some(given), 0);
            if self.search.is_some() && !self.has_dropped_search {
                (self.search, self.has_dropped_search) = (None, true);
            }
        }
        if let Some(way) = &mut self.way {
            if was_pushed {
                way.push_to(self.whereabouts.place.position);
            }
            if !way.follower.is_walkable(&map.pathfinder) {
                (self.way, self.reroutes) = (None, self.reroutes.saturating_add(1));
            }
        }
        Ok(())
    }

    /// Searches a little further, and sets out if that finds the path. Gives the expansions that
    /// a walk took besides, since a walk's search cannot be paused.
    pub(crate) fn search(
        &mut self,
        destination: &Destination,
        agent: &Agent,
        map: &NavMap,
        expansions: u64,
    ) -> Result<u64, Failure> {
        let (pathfinder, projection) = (&map.pathfinder, map.projection());
        let (Some(given), tile) = (self.given, self.tile(&projection)) else { return Ok(0) };
        let mut pending = if let Some(pending) = self.search.take() {
            pending
        } else {
            let search = destination.query(pathfinder)?.search(tile, destination.target.goal()?)?;
            Box::new(Pending { search, start: tile, given, onward: None })
        };
        let Some(found) = pending.search.advance(pathfinder, expansions).transpose() else {
            self.search = Some(pending);
            return Ok(0);
        };
        self.has_dropped_search = false;
        // Only a search for the present order, from where the unit stands, can fail the journey.
        let is_final = pending.given == given && pending.start == tile && pending.onward.is_none();
        let set_out = found.and_then(|path| match agent.radius {
            Some(radius) => self.take_walk(&path, destination, map, radius, pending.given),
            None => self.take_path(path, *pending, destination, map).map(|()| 0),
        });
        match set_out {
            Err(error) if is_final => Err(error.into()),
            Err(_) => {
                self.way = None;
                Ok(0)
            }
            Ok(expansions) => Ok(expansions),
        }
    }

    fn take_path(
        &mut self,
        path: Path,
        sought: Pending,
        destination: &Destination,
        map: &NavMap,
    ) -> Result<(), Error> {
        let (pathfinder, tile) = (&map.pathfinder, self.tile(&map.projection()));
        self.way = self.join(pathfinder, &path, tile, sought.given)?;
        if let Some(way) = &mut self.way {
            (way.onward, self.ticket) = (sought.onward, None);
        } else if sought.start == tile {
            return Err(NoPath::StartBlocked.into());
        } else {
            let search = destination.query(pathfinder)?.search(tile, Goal::any_of(path.steps()))?;
            self.search = Some(Box::new(Pending {
                search,
                start: tile,
                given: sought.given,
                onward: Some(path),
            }));
        }
        Ok(())
    }

    fn join(
        &self,
        pathfinder: &Pathfinder,
        path: &Path,
        tile: Point,
        given: Tick,
    ) -> Result<Option<Box<Way>>, Error> {
        let way = Way::joining(pathfinder, path, (tile, self.whereabouts.place.position), given);
        way.map(|mut way| way.credit(pathfinder, self.toll).map(|()| Box::new(way))).transpose()
    }

    /// A goal may be of any kind, so a path chooses the tile that the walk leads to.
    fn take_walk(
        &mut self,
        path: &Path,
        destination: &Destination,
        map: &NavMap,
        radius: f32,
        given: Tick,
    ) -> Result<u64, Error> {
        let (from, to) =
            (self.whereabouts.place.position, map.projection().middle(path.end()).position);
        let walk = destination.query(&map.pathfinder)?.find_walk(from, to, radius.into())?;
        let mut way = Way::on_walk(&walk, from, given);
        way.shortfall = way.shortfall.or(path.shortfall());
        way.credit(&map.pathfinder, self.toll)?;
        (self.way, self.ticket) = (Some(Box::new(way)), None);
        Ok(walk.expanded())
    }

    /// Gives the translation after walking for a time.
    pub(crate) fn walk(
        &mut self,
        agent: &Agent,
        map: &NavMap,
        translation: Vec3,
        seconds: f64,
    ) -> Result<Vec3, Failure> {
        let Some(way) = &mut self.way else { return Ok(translation) };
        let (pathfinder, projection) = (&map.pathfinder, map.projection());
        way.advance(
            pathfinder,
            (f64::from(agent.speed) * seconds, agent.moves_by_cost),
            &mut self.toll,
        )?;
        let (tile, given) = (way.follower.tile(), way.given);
        self.last_tile = Some(tile);
        let translation =
            self.whereabouts.go(&projection, translation, projection.near(tile, way.position()));
        if way.has_arrived()
            && let Some(path) = way.onward.take()
        {
            self.way = self.join(pathfinder, &path, tile, given)?;
        }
        Ok(translation)
    }

    /// The last tile and the path's shortfall, once the unit is at its present destination.
    pub(crate) fn arrival(&self) -> Option<(Point, Option<NoPath>)> {
        let way =
            self.way.as_ref().filter(|way| way.has_arrived() && Some(way.given) == self.given)?;
        Some((way.follower.tile(), way.shortfall))
    }
}
