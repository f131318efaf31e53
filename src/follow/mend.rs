//! Whether what remains of a way can still be walked, and a detour where it cannot.

use super::{Follower, Leg, Stop, Trail, middle};
use crate::{
    Error, Goal, Pathfinder, Point, Rect,
    map::NavMap,
    path::Segment,
    search::{
        Request,
        detour::{self, Mender, legs_of},
    },
    types::vector::Vector,
    world::World,
};

/// A detour may expand the positions within 8 tiles. Past that, a whole new way is likely to be better.
const DETOUR_EXPANSIONS: u64 = 17 * 17;

impl Follower {
    /// Whether what remains can be walked on the map as it is now, under the options of the query
    /// that made the way. What lies behind does not count.
    ///
    /// It takes constant time, and as much again for each edit since it was last asked, unless an
    /// edit is near the way: within about a sixteenth of the way's extent. Then it looks at the
    /// whole.
    pub fn is_walkable(&mut self, pathfinder: &Pathfinder) -> bool {
        let Ok(world) = pathfinder.world() else { return false };
        if let Some((version, trail)) = &mut self.checked {
            // The whole map stands for a change that is not known, even to another map.
            let matters = |area: Rect| area == world.map.layout().bounds() || trail.may_meet(area);
            if *version == world.version()
                || !world.changes_since(*version).into_iter().any(matters)
            {
                *version = world.version();
                return true;
            }
        }
        self.fit_options(&world.map);
        let stops = self.stops_from_here();
        let is_walkable = if let Some(radius) = self.radius {
            self.is_walk_clear(pathfinder, &world, &stops, radius)
        } else {
            let view = self.view(&world.map, self.tile());
            view.starting(self.tile()).is_some()
                && stops.windows(2).all(|pair| pair[1].price(&view, pair[0].tile).is_some())
        };
        self.checked = is_walkable
            .then(|| (world.version(), Trail::new(&stops, self.radius, world.map.tiling())));
        is_walkable
    }

    /// Makes what remains [walkable](Self::is_walkable) again, if it is not.
    ///
    /// Each break gets a short detour, and the rest is kept, so the way may be longer than a new
    /// one. Where no short detour will do, it takes a new way from the unit to the end. Either keeps
    /// to the options of the query that made the way, whose greatest cost then limits what remains.
    ///
    /// # Errors
    /// [`Error::NoPath`] with the cause, if the unit can no longer get to the end. Also as
    /// [`Pathfinder::find_path`] or [`Pathfinder::find_walk`].
    pub fn mend(&mut self, pathfinder: &Pathfinder) -> Result<(), Error> {
        if self.is_walkable(pathfinder) {
            return Ok(());
        }
        let world = pathfinder.world()?;
        let (stops, share) = match self.radius {
            Some(radius) => (self.mended_walk(pathfinder, &world, radius)?, 0.0),
            None => self.joined_to(&world.map, self.mended_steps(pathfinder, &world)?),
        };
        let (geometry, query) = (world.map.geometry().for_paths(), self.query.take());
        *self = Self { share, geometry, query, ..Self::new(stops, self.radius) };
        Ok(())
    }

    /// The stops in order, the first of them where the unit is.
    pub(super) fn stops_from_here(&self) -> Vec<Stop> {
        let mut stops = vec![Stop::new(self.unfolded_position(), self.tile())];
        stops.extend(self.ahead());
        if let Some(next) = stops.get_mut(1) {
            next.offset = next.offset * (1.0 - self.share);
            if self.is_past_half_way() && self.radius.is_none() {
                next.leg = Leg::Free;
            }
        }
        stops
    }

    /// The steps and links from the unit's tile to the end.
    fn mended_steps(&self, pathfinder: &Pathfinder, world: &World) -> Result<Vec<Stop>, Error> {
        let (start, goal) = (self.tile(), Goal::from(self.stops[0].tile));
        let options = self.query.as_ref().map(|query| query.options.clone()).unwrap_or_default();
        let request = Request::new(world, &pathfinder.settings, &options, start, &goal)?;
        let view = self.view(&world.map, start);
        let came_by = self.next().filter(|_| self.is_past_half_way()).unwrap_or(self.passed());
        let heading = came_by.offset.unit().filter(|_| options.facing.is_some());
        let facing = heading.and_then(|it| options.first_step(&world.map, it)).map(|it| it.0);
        let wary = view.clone().with_penalties(options.avoids).with_facing(facing);
        let request = &Request { view: wary, ..request };
        crate::search::origin(&request.view, start)?;
        let to_come = self.ahead().skip(self.is_past_half_way().into()).copied();
        let old = to_come.filter(|stop| stop.leg != Leg::Free).collect();
        let limit = options.max_expansions.unwrap_or(u64::MAX).min(DETOUR_EXPANSIONS);
        let mut mender = Mender::new(start, old, Some(limit));
        if let Ok(Some(stops)) = mender.advance(request, &mut { u64::MAX }) {
            let passed =
                [Stop::new(Vector::default(), start)].into_iter().chain(stops.iter().copied());
            let prices = passed.zip(stops).map(|(from, to)| self.price(&view, &from, to));
            if prices.sum::<Option<f64>>().is_some_and(|cost| options.affords(cost)) {
                return Ok(stops.to_vec());
            }
        }
        Ok(legs_of(request, &pathfinder.scratch.with(|run| run.find(request))?.polyline))
    }

    /// The stops that lead from where the unit is along `onward`, and the share of the first leg that
    /// is done. A leg that is under way stays as it is if it can, so that nothing is paid twice.
    fn joined_to(&self, map: &NavMap, onward: Vec<Stop>) -> (Vec<Stop>, f64) {
        let is_same = |it: &Stop| {
            self.next()
                .is_some_and(|next| (it.tile, it.leg, it.at) == (next.tile, next.leg, next.at))
        };
        let has_facing = self.query.as_ref().is_some_and(|it| it.options.facing.is_some());
        let (mut stops, share) = match self.next() {
            Some(next) if self.is_past_half_way() => (vec![self.passed(), next], self.share),
            _ if onward.first().is_some_and(is_same) => (vec![self.passed()], self.share),
            _ if self.share == 0.0 && has_facing => (vec![self.passed()], 0.0),
            _ => (vec![Stop::new(self.unfolded_position(), self.tile())], 0.0),
        };
        for stop in onward {
            let start = stop.start(map, stops[stops.len() - 1].tile);
            move_on_tile(&mut stops, start);
            stops.push(stop);
        }
        let end = middle(map, stops[stops.len() - 1].tile);
        move_on_tile(&mut stops, end);
        (stops, share)
    }
}

impl detour::Leg for Stop {
    const MAY_SHORTEN: bool = false;

    fn end(&self) -> Point {
        self.tile
    }

    fn is_walkable(&self, request: &Request<'_>, from: Point) -> bool {
        self.price(&request.view, from).is_some()
    }

    fn add(request: &Request<'_>, segment: Segment, legs: &mut Vec<Self>) {
        legs.extend(Self::along(request.view.map, segment));
    }
}

fn move_on_tile(stops: &mut Vec<Stop>, at: Vector) {
    let last = stops[stops.len() - 1];
    // Far from the origin, positions are only so exact.
    if last.at.distance(at) > 1e-6 {
        stops.push(last.then(at, last.tile));
    }
}
