//! Using what has been prepared, where the request allows it.

use super::{Mode, Options, Request, aim::Aim};
use crate::{
    Error, Finder, NoPath, Path,
    finders::MAX_JUMP_TARGETS,
    kernel::State,
    map::View,
    path::Polyline,
    prepared::{Bound, Installed, Kept, Lookup, LookupTables},
    types::{cost::fits, heuristic::Estimator},
};

impl<'a> Request<'a> {
    /// Whether the user asks only for a cheapest path, and not for a way to find it.
    #[inline]
    #[allow(clippy::float_cmp, reason = "any other factor is the user's own choice")]
    fn may_use_tables(&self) -> bool {
        let settings = self.settings;
        let is_default =
            matches!(settings.estimator, Estimator::Tightest) && settings.factor == 1.0;
        settings.finder == Finder::Dijkstra
            || is_default && matches!(settings.finder, Finder::AStar | Finder::Jps)
    }

    #[inline]
    pub(super) fn prepared(&self) -> Option<&'a Installed> {
        self.world.prepared().filter(|_| self.may_use_tables())
    }

    #[inline]
    pub(super) fn kept(&self) -> Option<&'a Kept> {
        self.world.kept().filter(|_| self.may_use_tables())
    }

    /// The finder that makes the most of the tables, if it may not be the user's own.
    #[inline]
    pub(super) fn finder_for_tables(&self) -> Option<Finder> {
        let map = &self.world.map;
        if self.kept().is_some() {
            let jumps_pay = map.positions().is_uniform() || map.is_nearly_even();
            return Some(if jumps_pay { Finder::Jps } else { Finder::AStar });
        }
        let has_landmarks = self.prepared().is_some_and(|it| it.landmarks().is_some());
        (has_landmarks && self.settings.finder == Finder::Dijkstra).then_some(Finder::AStar)
    }

    /// A trace shows the finder's own search, and an unpruned one must outlast the landmarks.
    pub(super) fn landmarks_towards(&self, aim: &Aim, mode: Mode) -> Option<Bound<'a>> {
        let landmarks = self.prepared()?.landmarks()?;
        let applies = mode == Mode::Fast
            && !aim.targets.is_empty()
            && self.view.map.mask(aim.origin).is_open();
        applies.then(|| landmarks.towards(&aim.targets))
    }
}

/// Working memory for answering from a hierarchy.
#[derive(Debug, Default)]
pub(crate) struct Shortcut {
    aim: Aim,
    lookup: Lookup,
    polylines: [Polyline; 2],
}

impl Shortcut {
    /// The answer, if it can be had without a search.
    #[inline]
    pub(crate) fn answer(&mut self, request: &Request<'_>) -> Result<Option<Path>, Error> {
        let (options, map) = (request.options, &request.world.map);
        let applies =
            options.turn_cost == 0.0 && !options.has_ruler && map.standing(request.start).is_some();
        let Some((prepared, hierarchy)) =
            request.prepared().and_then(|it| Some((it, it.hierarchy()?))).filter(|_| applies)
        else {
            return Ok(None);
        };
        self.aim.take(request)?;
        if !(1..=MAX_JUMP_TARGETS).contains(&self.aim.targets.len()) {
            return Ok(None);
        }
        let tables = LookupTables {
            view: &View::plain(map),
            jumps: &request.world.jumps,
            hierarchy,
            landmarks: prepared.landmarks(),
        };
        let ([best, next], mut least) = (&mut self.polylines, u64::MAX);
        self.lookup.corners_read = 0;
        for &target in &self.aim.targets {
            let ends: [State; 2] = [self.aim.origin, target];
            let is_first = least == u64::MAX;
            let polyline = if is_first { &mut *best } else { &mut *next };
            let found = match prepared.passages() {
                Some(passages) => passages.find(&tables, &mut self.lookup, ends, polyline),
                None => self.lookup.find(&tables, ends, polyline),
            };
            let Some(length) = found else { return Ok(None) };
            if length < least && !is_first {
                best.clone_from(next);
            }
            least = least.min(length);
        }
        let (cost, read) =
            (Options::default().pricer(tables.view).trust(best)?, self.lookup.corners_read);
        // Options only make a way dearer, so a cheapest path that they leave alone is still one.
        let is_unaffected = request.view.is_plain()
            || request.pricer().check(best).is_ok_and(|priced| fits(priced, cost));
        if options.max_expansions.is_some_and(|limit| read > limit) {
            Ok(None)
        } else if options.affords(cost) {
            Ok(is_unaffected.then(|| request.path(best, cost, self.aim.shortfall, read)))
        } else if options.nearest || !request.view.is_plain() {
            Ok(None)
        } else {
            Err(NoPath::CostLimit.into())
        }
    }
}
