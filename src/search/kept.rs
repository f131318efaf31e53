//! Searching with kept tables.
//!
//! They give the exact cost to the goal on the map itself. A plain query reads its path off those
//! costs. Any other runs A* with them as its estimate, since options only ever make a way dearer.

use super::{Compass, Mode, Request, Run, estimate::Metric, method::Method};
use crate::{
    Path, Point, Rect,
    kernel::{AnyPool, State},
    map::NavMap,
    prepared::{Blocks, Distances},
    types::cost::Cost,
};

/// Setting out with the tables costs about as much as this many expansions, so a search that may
/// well need fewer is first given them.
const TRIAL: u64 = 256;
/// A goal further off than this many steps is not expected to be found in the trial.
const NEAR: u128 = 24;

/// How far one search has got with the kept tables.
#[derive(Clone, Debug, Default)]
pub(super) struct Tabled {
    /// After how many expansions in all the tables are searched. Never, once they have been.
    pub(super) due: u64,
    /// After how many expansions that search stops, finished or not. None until it has begun.
    cut_off: Option<u64>,
    /// Whether the costs that it found now serve as the estimate.
    pub(super) is_guiding: bool,
    distances: Distances,
    floor: Floor,
    goals: Vec<State>,
}

/// A lower bound on the cost from the start to somewhere. It has nothing to do with the floors of
/// a building.
#[derive(Clone, Debug, Default)]
struct Floor {
    start: Point,
    /// For one floor of squares with no passages.
    direct: Option<Metric>,
    compass: Compass,
}

impl Floor {
    #[inline]
    fn of(&self, area: Rect) -> Cost {
        match self.direct {
            Some(metric) => metric.between(self.start, area.nearest(self.start)),
            None => self.compass.to(area),
        }
    }
}

fn blocks<'a>(request: &Request<'a>) -> Blocks<'a> {
    Blocks { map: &request.world.map, kept: request.world.kept() }
}

/// Whether every move leads to the next position in the grid.
fn has_only_steps(map: &NavMap) -> bool {
    !map.wraps() && map.links().passages().len() == 0
}

impl Tabled {
    /// Zero unless the tables have been searched, and `Cost::MAX` where there is no way.
    #[inline]
    pub(super) fn cost_to_goal(&mut self, request: &Request<'_>, at: Point) -> Cost {
        if !self.is_guiding {
            return 0;
        }
        self.distances.cost_to_goal(blocks(request), &|area| self.floor.of(area), at)
    }
}

impl Run {
    pub(super) fn plan_tables(&mut self, request: &Request<'_>) {
        let (map, tabled) = (&request.world.map, &mut self.tabled);
        (tabled.due, tabled.cut_off, tabled.is_guiding) = (u64::MAX, None, false);
        if request.kept().is_none()
            || self.mode != Mode::Fast
            || !map.mask(self.aim.origin).is_open()
        {
            return;
        }
        if self.method == Method::Jumps && map.positions().is_uniform() {
            return;
        }
        let is_near = request.goal_remoteness() <= NEAR * NEAR;
        tabled.due =
            self.expanded + if is_near || self.method == Method::Jumps { TRIAL } else { 0 };
    }

    /// Carries on the search of the tables. Gives the path, if it can be read off them.
    pub(super) fn search_tables(
        &mut self,
        request: &Request<'_>,
        pool: &mut AnyPool<'_>,
        budget: &mut u64,
        limit: u64,
    ) -> Option<Path> {
        let (map, greatest) = (&request.world.map, self.budget(request));
        let Tabled { due, cut_off, is_guiding, distances, floor, goals } = &mut self.tabled;
        if cut_off.is_none() {
            self.aim.list_ends(request, goals);
            if goals.is_empty() {
                *due = u64::MAX;
                return None;
            }
            self.perimeter.due = u64::MAX;
            let is_direct = has_only_steps(map) && map.geometry().is_plain();
            (floor.start, floor.direct) = (request.start, is_direct.then(|| Metric::tightest(map)));
            if !is_direct {
                floor.compass.fit_to_start(request);
            }
            distances.begin(blocks(request), &|area| floor.of(area), request.start, goals);
        }
        // Half the expansions that are left are kept for finding the path itself.
        let cut_off = *cut_off.get_or_insert(self.expanded + (limit - self.expanded) / 2);
        let is_plain = request.view.is_plain() && self.method != Method::Turns;
        // Other units make the path a little dearer, and the costs must be exact that far too.
        let margin = map.positions().lightest().costs[0] * if is_plain { 1 } else { 4 };
        let allowed = (cut_off - self.expanded).min(*budget);
        let mut left = allowed;
        let is_done = distances.advance(
            blocks(request),
            &|area| floor.of(area),
            [margin, greatest],
            &mut left,
        );
        self.expanded += allowed - left;
        *budget -= allowed - left;
        if !is_done && self.expanded < cut_off {
            return None;
        }
        (*due, *is_guiding) = (u64::MAX, true);
        if is_plain
            && has_only_steps(map)
            && !self.aim.targets.is_empty()
            && distances.exact_cost().is_some_and(|cost| cost <= greatest)
            && distances.descend(blocks(request), &mut self.polyline).is_some()
            && let Ok(cost) = request.pricer().trust(&self.polyline)
        {
            return Some(request.path(&self.polyline, cost, self.aim.shortfall, self.expanded));
        }
        if self.method == Method::Jumps {
            self.method = Method::Steps;
        }
        self.plan_perimeter(request);
        self.restart(request, pool);
        None
    }
}
