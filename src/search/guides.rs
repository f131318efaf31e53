//! Ranking positions and recognising the goal, for the kernel.

use super::{
    Request,
    aim::Aim,
    estimate::Estimate,
    heuristic::FittedHeuristic,
    kept::KeptSearch,
    metric::{Metric, Span},
    perimeter::Perimeter,
};
use crate::{
    Error,
    finders::HEADINGS,
    kernel::{Guide, Node, Rank, State},
    map::Layout,
    prepared::Bound,
    types::cost::{Cost, MAX_ESTIMATE},
};

/// Among equal totals, the position nearer to the goal goes first. A huge estimate wraps round,
/// which only changes the order of a tie.
#[inline(always)]
fn rank(cost: Cost, estimate: Cost) -> Rank {
    Rank { total: cost + estimate, tie: (estimate >> 16) as u32 }
}

/// The common case, with nothing to check: one target, a built-in heuristic and no limits. With
/// `SQUARES`, the metric is counted in the columns and rows of plain squares.
pub(super) struct TargetGuide<'a, const SQUARES: bool> {
    layout: &'a Layout,
    metric: Metric,
    /// Set if there is more to it than the metric, as there never is with `SQUARES`.
    estimate: Option<&'a Estimate>,
    landmarks: Option<&'a Bound<'a>>,
    target: State,
    /// The target, in the form that each way of counting wants.
    place: (u32, u32),
    span: Span,
}

impl<'a, const SQUARES: bool> TargetGuide<'a, SQUARES> {
    #[inline]
    pub(super) fn new(
        layout: &'a Layout,
        estimate: &'a Estimate,
        landmarks: Option<&'a Bound<'a>>,
        target: State,
    ) -> Self {
        let (metric, estimate) = (estimate.metric, Some(estimate).filter(|it| !it.is_direct()));
        let (place, span) = (layout.column_and_row(target), metric.span_at(layout.point(target)));
        Self { layout, metric, estimate, landmarks, target, place, span }
    }
}

#[inline(never)]
fn by_landmarks(landmarks: &Bound<'_>, state: State) -> Cost {
    landmarks.from(state)
}

impl<const SQUARES: bool> Guide for TargetGuide<'_, SQUARES> {
    #[inline(always)]
    fn rank(&mut self, state: State, cost: Cost) -> Option<Rank> {
        let direct = if SQUARES {
            let (column, row) = self.layout.column_and_row(state);
            self.metric
                .by_steps(column.abs_diff(self.place.0).into(), row.abs_diff(self.place.1).into())
        } else if let Some(estimate) = self.estimate {
            estimate.at(self.layout.point(state))
        } else {
            // Said to be a single place, it needs half the arithmetic.
            let target = Span { max: self.span.min, ..self.span };
            self.metric.between(self.metric.span_at(self.layout.point(state)), target)
        };
        Some(rank(cost, self.landmarks.map_or(direct, |it| by_landmarks(it, state).max(direct))))
    }

    #[inline(always)]
    fn admits(&mut self, _: State, _: Cost) -> bool {
        true
    }

    #[inline(always)]
    fn visit(&mut self, state: State, _: Node) -> bool {
        state == self.target
    }
}

/// What a search noticed on the way.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    /// Every state visited, if a path may have to stop short.
    pub(super) visited: Vec<State>,
    pub(super) last_visit: Option<(State, Node)>,
    pub(super) over_budget: bool,
    /// Whether the query's area has kept it from some move.
    pub(super) was_clipped: bool,
    /// Whether it has ended, and may have missed a path that fits the greatest cost.
    pub(super) has_missed: bool,
    pub(super) fault: Option<Error>,
}

/// Every other case.
pub(super) struct GeneralGuide<'a> {
    pub(super) request: &'a Request<'a>,
    pub(super) aim: &'a Aim,
    pub(super) heuristic: &'a FittedHeuristic,
    /// Set if its costs serve as the estimate.
    pub(super) kept: Option<&'a mut KeptSearch>,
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
            self.heuristic.at(at).map_err(|fault| self.log.fault.get_or_insert(fault)).ok()?;
        let exact = self.kept.as_mut().map_or(0, |kept| kept.cost_to_goal(self.request, at));
        let estimate = self.perimeter.raise(position, direct.max(exact));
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
