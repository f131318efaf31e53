//! Whether what remains of a way can still be walked, and a detour where it cannot.

use super::{Follower, Leg, Stop, Trail, middle};
use crate::{
    Error, Goal, Pathfinder, Point, Rect, Walk,
    map::NavMap,
    path::Segment,
    search::{
        Request,
        detour::{self, Mender, legs_of},
    },
    types::vector::Vector,
    walk::Lattice,
    world::World,
};

/// How much longer than what it replaces a walk's detour may be, in tiles, before a whole new way
/// is likely to be better.
const REACH: f64 = 8.0;
/// A path's detour may expand the positions that lie within that reach.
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
            let slides = |lattice: Lattice<'_>| {
                (0..stops.len()).all(|to| {
                    can_slide(&lattice, &stops[to.saturating_sub(1)], &stops[to..], radius)
                })
            };
            Lattice::new(&world.map).is_ok_and(slides)
        } else {
            let view = self.view(&world.map, self.tile());
            view.starting(self.tile()).is_some()
                && stops.windows(2).all(|pair| pair[1].price(&view, pair[0].tile).is_some())
        };
        self.checked = is_walkable.then(|| (world.version(), Trail::new(&stops, self.radius)));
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
            Some(radius) => {
                (mended_walk(pathfinder, &world, &self.stops_from_here(), radius)?, 0.0)
            }
            None => self.joined_to(&world.map, self.mended_steps(pathfinder, &world)?),
        };
        let (geometry, query) = (world.map.geometry().for_paths(), self.query.take());
        *self = Self { share, geometry, query, ..Self::new(stops, self.radius) };
        Ok(())
    }

    /// The stops in order, the first of them where the unit is.
    fn stops_from_here(&self) -> Vec<Stop> {
        let mut stops = vec![Stop::new(self.unfolded_position(), self.tile())];
        stops.extend(self.ahead());
        if let Some(next) = stops.get_mut(1) {
            next.offset = next.offset * (1.0 - self.share);
            if self.is_past_half_way() {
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

pub(super) fn add_walk(stops: &mut Vec<Stop>, walk: &Walk) {
    for at in walk.points()[1..].iter().map(|&it| Vector::from(it)) {
        stops.push(stops[stops.len() - 1].then(at, at.tile()));
    }
}

/// Whether a disc can go from a stop to the first of those in `rest`.
fn can_slide(lattice: &Lattice<'_>, from: &Stop, rest: &[Stop], radius: f64) -> bool {
    lattice.lets_slide(from.at, rest[0].at, radius, rest.len() > 1 && from.at != rest[0].at)
}

/// The stops of a walk with a short detour round each break or, failing that, of a new one.
fn mended_walk(
    pathfinder: &Pathfinder,
    world: &World,
    old: &[Stop],
    radius: f64,
) -> Result<Vec<Stop>, Error> {
    let lattice = Lattice::new(&world.map)?;
    let walk =
        |from: &Stop, to: &Stop| pathfinder.walk_in(world, [from.at.into(), to.at.into()], radius);
    let patched = || {
        let (mut stops, mut rest) = (vec![old[0]], &old[1..]);
        while let Some(&next) = rest.first() {
            let last = stops[stops.len() - 1];
            if can_slide(&lattice, &last, rest, radius) {
                stops.push(next);
                rest = &rest[1..];
                continue;
            }
            let fits = |&it: &usize| {
                lattice.lets_slide(rest[it].at, rest[it].at, radius, it + 1 < rest.len())
            };
            let rejoined = (0..rest.len()).find(fits)?;
            let replaced: f64 = rest[..=rejoined].iter().map(|stop| stop.offset.length()).sum();
            add_walk(
                &mut stops,
                &walk(&last, &rest[rejoined]).ok().filter(|it| it.length() <= replaced + REACH)?,
            );
            rest = &rest[rejoined + 1..];
        }
        can_slide(&lattice, &old[0], old, radius).then_some(stops)
    };
    if let Some(stops) = patched() {
        return Ok(stops);
    }
    let mut stops = vec![old[0]];
    add_walk(&mut stops, &walk(&old[0], &old[old.len() - 1])?);
    Ok(stops)
}
