//! Following a walk: its stops, whether the disc still fits along them, and detours.

use super::{Follower, Leg, Stop};
use crate::{
    Error, Pathfinder, Point, Walk,
    map::{NavMap, Options},
    types::vector::Vector,
    walk::{Ground, Site},
    world::World,
};

/// How much longer than what it replaces a detour may be, in tiles, before a whole new way is likely
/// to be better.
const REACH: f64 = 8.0;

/// Adds the stops of a walk that begins at the last of `stops`.
pub(super) fn add_walk(stops: &mut Vec<Stop>, walk: &Walk) {
    let mut jumps = walk.jumps.iter().peekable();
    for (number, at) in walk.points().iter().map(|&it| Vector::from(it)).enumerate().skip(1) {
        let last = stops[stops.len() - 1];
        if let Some(jump) = jumps.next_if(|it| it.exit == number) {
            // An end of a link can lie on the edge of its tile, where the position does not name it.
            stops.extend((last.tile != jump.tiles[0]).then(|| last.then(last.at, jump.tiles[0])));
            stops.push(Stop { leg: Leg::Link, ..Stop::new(at, jump.tiles[1]) });
        } else {
            let leg = if number == 1 && walk.begins_in_a_wall { Leg::Escape } else { Leg::Free };
            stops.push(Stop { leg, ..last.then(at, walk.tiling.tile_under(at)) });
        }
    }
}

/// Whether a disc can go from a stop to the first of those in `rest`.
fn can_go(site: &Site<'_>, from: &Stop, rest: &[Stop], radius: f64) -> bool {
    let (to, goes_on) = (rest[0], rest.get(1).is_some_and(|it| it.leg != Leg::Link));
    match to.leg {
        Leg::Link => {
            site.ground.link_cost([from.tile, to.tile]).is_some()
                && [from.at, to.at].into_iter().all(|at| site.lets_slide([at; 2], radius, false))
        }
        Leg::Escape => site.lets_slide([to.at; 2], radius, false),
        _ => site.lets_slide([from.at, to.at], radius, goes_on && from.at != to.at),
    }
}

fn can_go_along(site: &Site<'_>, stops: &[Stop], radius: f64) -> bool {
    if stops.len() == 1 {
        return can_go(site, &stops[0], stops, radius);
    }
    (1..stops.len()).all(|to| can_go(site, &stops[to - 1], &stops[to..], radius))
}

impl Follower {
    /// The options of the query that made the way, and the tiles that they leave open.
    fn terms<'a>(&'a self, none: &'a Options) -> (&'a Options, &'a [Point]) {
        self.query.as_ref().map_or((none, &[]), |it| (&it.options, &it.unblocked))
    }

    pub(super) fn is_walk_clear(
        &self,
        pathfinder: &Pathfinder,
        world: &World,
        stops: &[Stop],
        radius: f64,
    ) -> bool {
        let none = Options::default();
        let (options, unblocked) = self.terms(&none);
        Site::new(world, &pathfinder.sheets, options, unblocked)
            .is_ok_and(|site| can_go_along(&site, stops, radius))
    }

    /// What the present leg would cost at the weight here, and the share of it at which that ends.
    pub(super) fn stretch_of_walk(&self, map: &NavMap, next: &Stop) -> Option<(f64, f64)> {
        let (none, passed) = (Options::default(), self.passed());
        let (options, unblocked) = self.terms(&none);
        let ground = Ground::new(map, options, unblocked);
        if next.leg == Leg::Link {
            return Some((ground.link_cost([passed.tile, next.tile])?, 1.0));
        }
        let ends = [passed.at, next.at].map(|it| ground.frame.lattice_position(it));
        let (weight, until) = ground.stretch(ends, self.share, next.leg == Leg::Escape)?;
        Some((weight * next.offset.length(), until))
    }

    /// The stops with a short detour round each break or, failing that, those of a new walk.
    pub(super) fn mended_walk(
        &self,
        pathfinder: &Pathfinder,
        world: &World,
        radius: f64,
    ) -> Result<Vec<Stop>, Error> {
        let (none, old) = (Options::default(), self.stops_from_here());
        let (options, unblocked) = self.terms(&none);
        let site = Site::new(world, &pathfinder.sheets, options, unblocked)?;
        let walk = |options: &Options, from: &Stop, to: &Stop| {
            pathfinder.scratch.with(|run| site.walk(run, options, [from.at, to.at], radius))
        };
        let for_detours = Options { max_expansions: options.max_expansions, ..Options::default() };
        let patched = || {
            let (mut stops, mut rest) = (vec![old[0]], &old[1..]);
            while let Some(&next) = rest.first() {
                let last = stops[stops.len() - 1];
                if can_go(&site, &last, rest, radius) {
                    stops.push(next);
                    rest = &rest[1..];
                    continue;
                }
                let fits =
                    |&it: &usize| site.lets_slide([rest[it].at; 2], radius, it + 1 < rest.len());
                let rejoined = (0..rest.len()).find(fits)?;
                let replaced: f64 = rest[..=rejoined].iter().map(|stop| stop.offset.length()).sum();
                let detour = walk(&for_detours, &last, &rest[rejoined]).ok()?;
                add_walk(&mut stops, Some(&detour).filter(|it| it.length() <= replaced + REACH)?);
                let (last, Stop { at, tile, .. }) = (stops[stops.len() - 1], rest[rejoined]);
                stops.extend((last.tile != tile).then(|| last.then(at, tile)));
                rest = &rest[rejoined + 1..];
            }
            (can_go_along(&site, &stops, radius) && options.affords(cost(&site.ground, &stops)))
                .then_some(stops)
        };
        if let Some(stops) = patched() {
            return Ok(stops);
        }
        let mut stops = vec![old[0]];
        add_walk(&mut stops, &walk(options, &old[0], &old[old.len() - 1])?);
        Ok(stops)
    }
}

/// For stops that can be walked.
fn cost(ground: &Ground<'_>, stops: &[Stop]) -> f64 {
    let cost = |pair: &[Stop]| {
        if pair[1].leg == Leg::Link {
            return ground.link_cost([pair[0].tile, pair[1].tile]).unwrap_or(0.0);
        }
        let [from, to] = [pair[0].at, pair[1].at].map(|it| ground.frame.lattice_position(it));
        ground.cost(from, to)
    };
    stops.windows(2).map(cost).sum()
}
