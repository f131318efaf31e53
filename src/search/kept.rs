//! Searching with kept tables.
//!
//! They give the exact cost to the goal on the map itself. A plain query reads its path off those
//! costs. Any other runs A* with them as its estimate, since options only ever make a way dearer.

use super::{
    Request, Run,
    estimate::{Estimate, Sense},
    metric::Metric,
    plan::{Expansion, Pace},
};
use crate::{
    Path, Point, Rect,
    kernel::State,
    map::NavMap,
    prepared::{Blocks, Distances, Kept},
    types::cost::Cost,
};

/// Setting out with the tables costs about as much as this many expansions, so a search that may
/// well need fewer is first given them.
const TRIAL: u64 = 256;
/// A goal further off than this many steps is not expected to be found in the trial.
const NEAR: u128 = 24;

/// How far one search has got with the kept tables.
#[derive(Clone, Debug, Default)]
pub(super) struct KeptSearch {
    /// After how many expansions in all the tables are searched. Never, once they have been.
    pub(super) due: u64,
    /// After how many expansions that search stops, finished or not. None until it has begun.
    cut_off: Option<u64>,
    distances: Distances,
    /// The least that the way from the start can cost.
    from_start: Estimate,
    goals: Vec<State>,
}

/// Whether every move leads to the next position in the grid.
fn has_only_steps(map: &NavMap) -> bool {
    !map.wraps() && map.links().passages().len() == 0
}

impl KeptSearch {
    /// For tables that have been searched. It is `Cost::MAX` where there is no way.
    #[inline]
    pub(super) fn cost_to_goal(&mut self, request: &Request<'_>, at: Point) -> Cost {
        let world = request.world;
        self.distances.cost_to_goal(
            (&world.map, world.kept()),
            &|area| self.from_start.over(area),
            at,
        )
    }
}

impl Run {
    pub(super) fn schedule_kept_search(&mut self, request: &Request<'_>) {
        let (map, kept) = (&request.world.map, &mut self.kept);
        (kept.due, kept.cut_off) = (u64::MAX, None);
        if request.kept().is_none()
            || !Kept::suits(map)
            || !self.pace.is_quick()
            || !map.mask(self.aim.origin).is_open()
        {
            return;
        }
        if self.plan.expansion == Expansion::Jumps && map.positions().is_uniform() {
            return;
        }
        let is_near = request.goal_remoteness() <= NEAR * NEAR;
        kept.due = self.expanded
            + if is_near || self.plan.expansion == Expansion::Jumps { TRIAL } else { 0 };
    }

    /// Carries on the search of the tables. Gives the path, if it can be read off them.
    pub(super) fn search_kept_tables(
        &mut self,
        request: &Request<'_>,
        budget: &mut u64,
        limit: u64,
    ) -> Option<Path> {
        let (map, tables, greatest) =
            (&request.world.map, request.world.kept(), self.budget(request));
        let KeptSearch { due, cut_off, distances, from_start, goals } = &mut self.kept;
        let is_plain = request.view.is_plain() && self.plan.expansion != Expansion::Turns;
        let can_read_off = is_plain && has_only_steps(map) && !self.aim.targets.is_empty();
        // The landmarks depend on past edits, so they may sway nothing but the time taken.
        let mut by_landmarks = can_read_off && self.pace == Pace::AtOnce && limit == u64::MAX;
        let mut begins = cut_off.is_none();
        if begins {
            self.aim.list_ends(request, goals);
            if goals.is_empty() {
                *due = u64::MAX;
                return None;
            }
            self.perimeter.due = u64::MAX;
            let start =
                std::iter::once(Rect::at(request.start)).filter(|_| request.is_worth_estimating());
            let goal = map.layout().point(goals[0]);
            from_start.fit(map, Metric::tightest(map), start, (Sense::From, goal));
            let steps = by_landmarks.then(|| goal.squared_distance(request.start).isqrt() as u64);
            tables.inspect(|it| it.get_ready(map, steps));
        }
        // Half the expansions that are left are kept for finding the path itself.
        let cut_off = *cut_off.get_or_insert(self.expanded + (limit - self.expanded) / 2);
        // Other units make the path a little dearer, and the costs must be exact that far too.
        let margin = map.positions().lightest().costs[0] * if is_plain { 1 } else { 4 };
        let floor = &|area| from_start.over(area);
        loop {
            let allowed = (cut_off - self.expanded).min(*budget);
            let mut left = allowed;
            let (is_done, is_read_off) = Blocks::of(map, tables, |blocks| {
                if begins {
                    distances.begin(blocks, floor, request.start, goals, by_landmarks);
                }
                let is_done = distances.advance(blocks, floor, [margin, greatest], &mut left);
                let is_over = is_done || self.expanded + allowed - left == cut_off;
                let has_cost = distances.exact_cost().is_some_and(|cost| cost <= greatest);
                (
                    is_over,
                    is_over
                        && can_read_off
                        && has_cost
                        && distances.descend(blocks, &mut self.polyline).is_some(),
                )
            });
            self.expanded += allowed - left;
            *budget -= allowed - left;
            if !is_done {
                return None;
            } else if is_read_off && let Ok(cost) = request.pricer().trust(&self.polyline) {
                (*due, self.findings.has_exact_costs) = (u64::MAX, true);
                return Some(request.path(&self.polyline, cost, self.aim.shortfall, self.expanded));
            } else if !by_landmarks {
                break;
            }
            (by_landmarks, begins) = (false, true);
        }
        (*due, self.findings.has_exact_costs) = (u64::MAX, true);
        self.schedule_perimeter(request);
        self.restart(request);
        None
    }
}
