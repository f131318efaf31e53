//! Ranking positions and recognising the goal, for the kernel.

use super::{
    Request,
    aim::Aim,
    estimate::{Estimate, Metric},
    kept::Tabled,
    perimeter::Perimeter,
};
use crate::{
    Error, Point,
    finders::HEADINGS,
    kernel::{Guide, Node, Rank, State},
    map::Layout,
    prepared::Bound,
    types::cost::{Cost, MAX_ESTIMATE},
};

/// Among equal totals, the position nearer to the goal goes first. A huge estimate wraps round,
/// which only changes the order of a tie.
#[inline(always)]
pub(super) fn rank(cost: Cost, estimate: Cost) -> Rank {
    Rank { total: cost + estimate, tie: (estimate >> 16) as u32 }
}

/// The common case, with nothing to check: one target, a built-in heuristic and no limits.
pub(super) struct SingleGoalGuide<'a> {
    layout: &'a Layout,
    metric: Metric,
    landmarks: Option<&'a Bound<'a>>,
    target: State,
    place: (u32, u32),
}

impl<'a> SingleGoalGuide<'a> {
    pub(super) fn new(
        layout: &'a Layout,
        metric: Metric,
        landmarks: Option<&'a Bound<'a>>,
        target: State,
    ) -> Self {
        Self { layout, metric, landmarks, target, place: layout.column_and_row(target) }
    }
}

#[inline(never)]
fn by_landmarks(landmarks: &Bound<'_>, state: State) -> Cost {
    landmarks.from(state)
}

impl Guide for SingleGoalGuide<'_> {
    #[inline(always)]
    fn rank(&mut self, state: State, cost: Cost) -> Option<Rank> {
        let (column, row) = self.layout.column_and_row(state);
        let direct =
            self.metric.by_steps(column.abs_diff(self.place.0), row.abs_diff(self.place.1));
        Some(rank(cost, self.landmarks.map_or(direct, |it| by_landmarks(it, state).max(direct))))
    }

    #[inline(always)]
    fn visit(&mut self, state: State, _: Node) -> bool {
        state == self.target
    }
}

/// The same for Theta*, which estimates by the straight line.
pub(super) struct StraightGuide<'a> {
    layout: &'a Layout,
    /// For each tile of distance.
    cost: f64,
    target: State,
    end: Point,
}

impl<'a> StraightGuide<'a> {
    pub(super) fn new(layout: &'a Layout, cost: f64, target: State) -> Self {
        Self { layout, cost, target, end: layout.point(target) }
    }
}

impl Guide for StraightGuide<'_> {
    #[inline(always)]
    fn rank(&mut self, state: State, cost: Cost) -> Option<Rank> {
        Some(rank(cost, (self.layout.point(state).distance(self.end) * self.cost) as i64 as Cost))
    }

    #[inline(always)]
    fn visit(&mut self, state: State, _: Node) -> bool {
        state == self.target
    }
}

/// What a [`GeneralGuide`] noticed on the way.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    /// Every state visited, if a path may have to stop short.
    pub(super) visited: Vec<State>,
    pub(super) last_visit: Option<(State, Node)>,
    pub(super) over_budget: bool,
    pub(super) fault: Option<Error>,
}

/// Every other case.
pub(super) struct GeneralGuide<'a> {
    pub(super) request: &'a Request<'a>,
    pub(super) aim: &'a Aim,
    pub(super) estimate: &'a Estimate,
    pub(super) tabled: &'a mut Tabled,
    pub(super) perimeter: &'a Perimeter,
    pub(super) landmarks: Option<Bound<'a>>,
    pub(super) log: &'a mut Log,
    /// Whether a state is dropped when its estimate, and not only its cost, is over the budget.
    pub(super) looks_ahead: bool,
    pub(super) has_headings: bool,
    /// In the unit of the search's own costs, which may be steps.
    pub(super) budget: Cost,
}

impl GeneralGuide<'_> {
    #[inline(always)]
    fn position(&self, state: State) -> State {
        if self.has_headings { state / HEADINGS } else { state }
    }
}

impl Guide for GeneralGuide<'_> {
    #[inline(never)]
    fn rank(&mut self, state: State, cost: Cost) -> Option<Rank> {
        let position = self.position(state);
        let at = self.request.view.layout.point(position);
        let direct =
            self.estimate.at(at).map_err(|fault| self.log.fault.get_or_insert(fault)).ok()?;
        let estimate =
            self.perimeter.raise(position, direct.max(self.tabled.cost_to_goal(self.request, at)));
        if estimate == Cost::MAX && !self.request.options.nearest {
            return None;
        }
        let least = self.landmarks.as_ref().map_or(0, |it| by_landmarks(it, position));
        let estimate = estimate.max(least).min(MAX_ESTIMATE);
        if cost + if self.looks_ahead { estimate } else { 0 } > self.budget {
            self.log.over_budget = true;
            return None;
        }
        Some(rank(cost, estimate))
    }

    #[inline(always)]
    fn visit(&mut self, state: State, node: Node) -> bool {
        let (request, position) = (self.request, self.position(state));
        self.log.last_visit = Some((state, node));
        if request.options.nearest {
            self.log.visited.push(state);
        }
        if self.aim.targets.is_empty() {
            let at = request.view.layout.point(position);
            self.log.fault.is_some()
                || request.view.stopping(at).is_some() && request.goal.accepts(request.view.map, at)
        } else {
            self.log.fault.is_some() || self.aim.targets.binary_search(&position).is_ok()
        }
    }
}
