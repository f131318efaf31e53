//! A pathfinder's heuristic, fitted to one map and one aim: the user's closure, or the library's
//! [`Estimate`] by the chosen metric, times the user's factor.

use super::{
    Aim, Request, Settings,
    estimate::{Estimate, Sense},
    metric::{Metric, tightest},
};
use crate::{
    Error, Finder, Heuristic, Point, Rect,
    types::{
        cost::{Cost, MAX_ESTIMATE, to_fixed},
        heuristic::Estimator,
    },
};

/// A user's closure is called for each goal at each node, and its goals cannot be merged. With more
/// than this many, the default heuristic takes its place.
const MAX_CLOSURE_GOALS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct FittedHeuristic {
    estimator: Estimator,
    /// None for the default of 1, which needs no arithmetic.
    factor: Option<f64>,
    pub(super) estimate: Estimate,
    /// What a closure is asked about.
    ends: Vec<Rect>,
    /// Whether the finder uses an estimate at all.
    pub(super) is_guided: bool,
    /// Whether it is known never to overestimate.
    pub(super) is_admissible: bool,
    /// Whether it is meant to, trading length for speed.
    pub(super) is_greedy: bool,
}

impl Estimate {
    /// Makes it the estimate of the way to where a request's search may end.
    #[inline]
    pub(super) fn fit_to_aim(&mut self, request: &Request<'_>, aim: &Aim, metric: Metric) {
        let ends = aim.areas(request).take_while(|_| request.is_worth_estimating());
        self.fit(&request.world.map, metric, ends, (Sense::Towards, request.start));
    }

    /// The tightest estimate for a path of steps.
    pub(super) fn for_steps(request: &Request<'_>, aim: &Aim) -> Self {
        let mut estimate = Self::default();
        estimate.fit_to_aim(request, aim, Metric::tightest(&request.world.map));
        estimate
    }
}

impl FittedHeuristic {
    #[inline]
    #[allow(clippy::float_cmp, reason = "only the default factor itself may be skipped")]
    pub(super) fn fit(&mut self, request: &Request<'_>, settings: &Settings, aim: &Aim) {
        let (map, finder) = (&request.world.map, settings.finder);
        let tightest =
            if finder == Finder::ThetaStar { Heuristic::Euclidean } else { tightest(map) };
        self.is_guided = matches!(finder, Finder::AStar | Finder::Jps | Finder::ThetaStar);
        self.estimator = match &settings.estimator {
            _ if !self.is_guided => Estimator::Named(Heuristic::Zero),
            Estimator::Custom(_) if aim.targets.len() > MAX_CLOSURE_GOALS => Estimator::Tightest,
            chosen => chosen.clone(),
        };
        self.factor = Some(settings.factor).filter(|&factor| self.is_guided && factor != 1.0);
        let named = if let Estimator::Named(named) = self.estimator { named } else { tightest };
        self.is_greedy = self.factor > Some(1.0)
            || named == Heuristic::Manhattan
                && tightest != Heuristic::Manhattan
                && map.tiling().has_corners()
            || named == Heuristic::Octile && finder == Finder::ThetaStar;
        self.is_admissible = !self.is_greedy && !self.is_custom();

        let metric = |costs: [Cost; 2]| Metric::new(map, named, costs);
        let lightest = metric(map.positions().lightest().costs);
        if self.is_custom() {
            self.estimate.metric = lightest;
            self.ends.clear();
            return self.ends.extend(aim.areas(request));
        }
        self.estimate.fit_to_aim(request, aim, lightest);
        // Not for a unit that digs its way out, which pays the least weight in any wall.
        if map.mask(aim.origin).is_open() {
            self.estimate.allow_for_light_ground(request.world, metric);
        }
    }

    #[inline]
    fn is_custom(&self) -> bool {
        matches!(self.estimator, Estimator::Custom(_))
    }

    /// Whether no move lowers it by more than the move costs, not even by a rounding.
    pub(super) fn is_consistent(&self) -> bool {
        self.is_admissible && self.factor.is_none() && self.estimate.is_consistent()
    }

    /// Whether it is nothing but its estimate.
    #[inline]
    pub(super) fn is_built_in(&self) -> bool {
        !self.is_custom() && self.factor.is_none()
    }

    #[inline(always)]
    pub(super) fn at(&self, at: Point) -> Result<Cost, Error> {
        let Estimator::Custom(custom) = &self.estimator else {
            let estimate = self.estimate.at(at);
            let scaled = |factor: f64| ((estimate as f64 * factor) as Cost).min(MAX_ESTIMATE);
            return Ok(self.factor.map_or(estimate, scaled));
        };
        let mut least = if self.ends.is_empty() { 0.0 } else { f64::MAX };
        for &end in &self.ends {
            let estimate = custom(at, self.estimate.metric.geometry.nearest_image(at, end));
            if estimate < 0.0 || estimate.is_nan() {
                return Err(Error::BadEstimate { estimate, at: at.to_string() });
            }
            least = least.min(estimate);
        }
        Ok(to_fixed(least * self.factor.unwrap_or(1.0)).min(MAX_ESTIMATE))
    }
}
