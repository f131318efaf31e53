//! Answering from a prepared hierarchy, with no search.

use super::{Request, Run};
use crate::{
    Error, NoPath, Path,
    finders::MAX_JUMP_TARGETS,
    kernel::State,
    map::View,
    path::{Polyline, Pricer},
    prepared::{Lookup, LookupTables},
    types::cost::fits,
};

#[derive(Clone, Debug, Default)]
pub(super) struct LookupMemory {
    lookup: Lookup,
    /// The route to a further target, which may turn out to be the best.
    next: Polyline,
}

impl Run {
    /// The answer, if it can be had without a search.
    #[inline]
    pub(crate) fn look_up(&mut self, request: &Request<'_>) -> Result<Option<Path>, Error> {
        let (options, map) = (request.options, &request.world.map);
        let Some((prepared, hierarchy)) =
            request.tables_to_look_up().and_then(|it| Some((it, it.hierarchy()?)))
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
        let (LookupMemory { lookup, next }, best) = (&mut self.lookup, &mut self.polyline);
        let mut least = u64::MAX;
        lookup.corners_read = 0;
        for &target in &self.aim.targets {
            let ends: [State; 2] = [self.aim.origin, target];
            let is_first = least == u64::MAX;
            let polyline = if is_first { &mut *best } else { &mut *next };
            let found = match prepared.passages() {
                Some(passages) => passages.find(&tables, lookup, ends, polyline),
                None => lookup.find(&tables, ends, polyline),
            };
            let Some(length) = found else { return Ok(None) };
            if length < least && !is_first {
                best.clone_from(next);
            }
            least = least.min(length);
        }
        let (cost, read) =
            (Pricer { view: tables.view, turn_cost: 0.0 }.trust(best)?, lookup.corners_read);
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
