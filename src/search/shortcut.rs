//! Using what has been prepared, where the request allows it.

use super::{Mode, Request, aim::Aim};
use crate::{
    Error, Finder, Path,
    finders::MAX_JUMP_TARGETS,
    kernel::State,
    path::Polyline,
    prepared::{Bound, Installed, Lookup, LookupTables},
    types::heuristic::Estimator,
};

impl<'a> Request<'a> {
    /// The prepared tables, if the user asks only for a cheapest path and not for a way to find it.
    #[inline]
    #[allow(clippy::float_cmp, reason = "any other factor is the user's own choice")]
    pub(super) fn prepared(&self) -> Option<&'a Installed> {
        let settings = self.settings;
        let is_default =
            matches!(settings.estimator, Estimator::Tightest) && settings.factor == 1.0;
        let is_free = settings.finder == Finder::Dijkstra
            || is_default && matches!(settings.finder, Finder::AStar | Finder::Jps);
        self.world.prepared().filter(|_| is_free)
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
        let options = request.options;
        let is_plain = request.view.is_plain()
            && options.turn_cost == 0.0
            && options.max_cost.is_none()
            && options.max_expansions.is_none();
        let Some((prepared, hierarchy)) =
            request.prepared().and_then(|it| Some((it, it.hierarchy()?))).filter(|_| is_plain)
        else {
            return Ok(None);
        };
        self.aim.take(request)?;
        if !(1..=MAX_JUMP_TARGETS).contains(&self.aim.targets.len()) {
            return Ok(None);
        }
        let tables = LookupTables {
            view: &request.view,
            jumps: &request.world.jumps,
            hierarchy,
            landmarks: prepared.landmarks(),
        };
        let ([best, next], mut least) = (&mut self.polylines, u64::MAX);
        self.lookup.corners_read = 0;
        for &target in &self.aim.targets {
            let ends: [State; 2] = [self.aim.origin, target];
            let is_first = least == u64::MAX;
            let Some(length) = self.lookup.find(&tables, ends, if is_first { best } else { next })
            else {
                return Ok(None);
            };
            if length < least && !is_first {
                best.clone_from(next);
            }
            least = least.min(length);
        }
        Ok(Some(request.path(
            best,
            request.pricer().trust(best)?,
            self.aim.shortfall,
            self.lookup.corners_read,
        )))
    }
}
