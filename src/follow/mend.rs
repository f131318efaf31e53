//! Whether what remains of a way can still be walked, and a detour where it cannot.

use super::{Follower, Stop, Trail, middle};
use crate::{
    Error, Goal, Path, Pathfinder, Point, Rect, Walk, map::View, types::vector::Vector,
    walk::Lattice, world::World,
};

/// How far aside a detour may go, in tiles, before a whole new way is likely to be better.
const REACH: i32 = 8;
/// A detour may rejoin a path at this many positions after a break.
const REJOINS: usize = 8;

/// A map, as a unit on a path or on a walk meets it.
struct Ground<'a> {
    pathfinder: &'a Pathfinder,
    world: &'a World,
    view: View<'a>,
    /// With the radius, for a walk.
    lattice: Option<(Lattice<'a>, f64)>,
}

impl Follower {
    /// Whether what remains can be walked on the map as it is now. What lies behind does not count.
    ///
    /// It takes constant time, and as much again for each edit since it was last asked, unless an
    /// edit is near the way: within about a sixteenth of the way's extent. Then it looks at the
    /// whole. The options of the query that made a path are not kept.
    pub fn is_walkable(&mut self, pathfinder: &Pathfinder) -> bool {
        let Ok(world) = pathfinder.world() else { return false };
        let Ok(ground) = Ground::new(pathfinder, &world, self.radius) else { return false };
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
        let stops = self.stops_from_here();
        let is_walkable = ground.holds(&stops[0])
            && (1..stops.len()).all(|number| ground.leads_on(&stops[number - 1], &stops[number..]));
        self.checked = is_walkable.then(|| (world.version(), Trail::new(&stops, self.radius)));
        is_walkable
    }

    /// Makes what remains [walkable](Self::is_walkable) again, if it is not.
    ///
    /// Each break gets a short detour, and the rest is kept, so the way may be longer than a new
    /// one. Where no short detour will do, it takes a new way from the unit to the end.
    ///
    /// # Errors
    /// [`Error::NoPath`] with the cause, if the unit can no longer get to the end. Also as
    /// [`Pathfinder::find_path`] or [`Pathfinder::find_walk`].
    pub fn mend(&mut self, pathfinder: &Pathfinder) -> Result<(), Error> {
        if !self.is_walkable(pathfinder) {
            let world = pathfinder.world()?;
            let (ground, old) =
                (Ground::new(pathfinder, &world, self.radius)?, self.stops_from_here());
            let stops = ground.patched(&old).map_or_else(|| ground.afresh(&old), Ok)?;
            *self = Self::new(stops, self.radius);
        }
        Ok(())
    }

    /// The stops in order, the first of them where the unit is.
    fn stops_from_here(&self) -> Vec<Stop> {
        let mut stops = vec![Stop::new(self.position().into(), self.tile())];
        stops.extend(self.ahead());
        if let Some(next) = stops.get_mut(1) {
            next.offset = next.offset * (1.0 - self.share);
            if self.is_past_half_way() {
                next.leg = super::Leg::Free;
            }
        }
        stops
    }
}

pub(super) fn add_walk(stops: &mut Vec<Stop>, walk: &Walk) {
    for at in walk.points()[1..].iter().map(|&it| Vector::from(it)) {
        stops.push(stops[stops.len() - 1].then(at, at.tile()));
    }
}

impl<'a> Ground<'a> {
    fn new(
        pathfinder: &'a Pathfinder,
        world: &'a World,
        radius: Option<f64>,
    ) -> Result<Self, Error> {
        let lattice =
            radius.map(|radius| Lattice::new(&world.map).map(|it| (it, radius))).transpose()?;
        Ok(Self { pathfinder, world, view: View::plain(&world.map), lattice })
    }

    fn holds(&self, stop: &Stop) -> bool {
        match &self.lattice {
            Some((lattice, radius)) => lattice.lets_slide(stop.at, stop.at, *radius, false),
            None => self.view.standing(stop.tile).is_some(),
        }
    }

    /// Whether the leg from a stop to the first of those after it can be walked.
    fn leads_on(&self, from: &Stop, rest: &[Stop]) -> bool {
        match &self.lattice {
            Some((lattice, radius)) => {
                lattice.lets_slide(from.at, rest[0].at, *radius, rest.len() > 1)
            }
            None => rest[0].price(&self.view, from.tile).is_some(),
        }
    }

    /// The same way with a short detour round each break, if each has one.
    fn patched(&self, old: &[Stop]) -> Option<Vec<Stop>> {
        let (mut stops, mut rest) = (vec![old[0]], &old[1..]);
        while let Some(&next) = rest.first() {
            let rejoined = if self.leads_on(&stops[stops.len() - 1], rest) {
                stops.push(next);
                0
            } else if let Some((lattice, radius)) = &self.lattice {
                self.walk_round(lattice, *radius, &mut stops, rest)?
            } else {
                self.step_round(&mut stops, rest)?
            };
            rest = &rest[rejoined + 1..];
        }
        self.holds(&old[0]).then_some(stops)
    }

    /// Adds a detour to a stop of `rest`, and gives that stop's number.
    fn walk_round(
        &self,
        lattice: &Lattice<'_>,
        radius: f64,
        stops: &mut Vec<Stop>,
        rest: &[Stop],
    ) -> Option<usize> {
        let fits =
            |&it: &usize| lattice.lets_slide(rest[it].at, rest[it].at, radius, it + 1 < rest.len());
        let rejoined = (0..rest.len()).find(fits)?;
        let ends = [stops[stops.len() - 1].at, rest[rejoined].at].map(Into::into);
        let walk = self.pathfinder.walk_in(self.world, ends, radius).ok()?;
        let replaced: f64 = rest[..=rejoined].iter().map(|stop| stop.offset.length()).sum();
        add_walk(stops, &walk);
        (walk.length() <= replaced + f64::from(REACH)).then_some(rejoined)
    }

    /// As [`walk_round`](Self::walk_round), for a path.
    fn step_round(&self, stops: &mut Vec<Stop>, rest: &[Stop]) -> Option<usize> {
        let from = stops[stops.len() - 1].tile;
        let rejoins = (0..rest.len()).filter(|&it| self.holds(&rest[it])).take(REJOINS);
        let tiles: Vec<Point> = rejoins.clone().map(|it| rest[it].tile).collect();
        let area =
            Rect::between(from, *tiles.first()?).grown(REACH, REACH + self.world.map.rules().size);
        let detour =
            self.pathfinder.query().within(area).find_path(from, Goal::any_of(tiles)).ok()?;
        let rejoined = rejoins.filter(|&it| rest[it].tile == detour.end()).last()?;
        self.add_path(stops, &detour);
        move_on_tile(stops, rest[rejoined].at);
        Some(rejoined)
    }

    fn afresh(&self, old: &[Stop]) -> Result<Vec<Stop>, Error> {
        let (start, end, mut stops) = (old[0], old[old.len() - 1], vec![old[0]]);
        if let Some((_, radius)) = self.lattice {
            let ends = [start.at.into(), end.at.into()];
            add_walk(&mut stops, &self.pathfinder.walk_in(self.world, ends, radius)?);
        } else {
            self.add_path(&mut stops, &self.pathfinder.find_path(start.tile, end.tile)?);
        }
        Ok(stops)
    }

    /// Adds a path that starts on the tile of the last stop.
    fn add_path(&self, stops: &mut Vec<Stop>, path: &Path) {
        let map = &self.world.map;
        move_on_tile(stops, middle(map, path.start()));
        for stop in path.polyline.segments().flat_map(|segment| Stop::along(map, segment)) {
            // A unit need not walk up to a break only to come back.
            if stops.iter().nth_back(1).is_some_and(|it| (it.tile, it.at) == (stop.tile, stop.at)) {
                stops.pop();
            } else {
                stops.push(stop);
            }
        }
    }
}

fn move_on_tile(stops: &mut Vec<Stop>, at: Vector) {
    let last = stops[stops.len() - 1];
    if last.at.distance(at) > 1e-9 {
        stops.push(last.then(at, last.tile));
    }
}
