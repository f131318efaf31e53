//! Everything that one search is asked.

use std::sync::Arc;

use crate::{
    Error, Finder, Goal, NoPath, Path, Point, Rect,
    map::{FEW_PASSAGES, NavMap, Occupancy, Overlay, View},
    path::{Polyline, Pricer},
    types::{
        cost::{Budget, fits},
        heuristic::Estimator,
    },
    world::World,
};

/// How a pathfinder searches.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) finder: Finder,
    pub(crate) estimator: Estimator,
    pub(crate) factor: f64,
}

impl Settings {
    pub(crate) fn new(finder: Finder) -> Self {
        Self { finder, estimator: Estimator::Tightest, factor: 1.0 }
    }
}

/// What a [`Query`](crate::Query) adds.
#[derive(Clone, Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is an option of its own")]
pub(crate) struct Options {
    pub(crate) occupancy: Option<Arc<Occupancy>>,
    pub(crate) area: Option<Rect>,
    pub(crate) max_cost: Option<f64>,
    pub(crate) max_expansions: Option<u64>,
    pub(crate) turn_cost: f64,
    pub(crate) nearest: bool,
    pub(crate) leaves_blocked_start: bool,
    pub(crate) digs_out: bool,
    pub(crate) overspends: bool,
    pub(crate) has_ruler: bool,
}

impl Options {
    /// The map as a unit at `start` sees it, on its way to `targets`.
    #[inline]
    pub(crate) fn view<'a>(
        &'a self,
        map: &'a NavMap,
        start: Point,
        targets: &'a [Point],
    ) -> View<'a> {
        View::new(map, self.overlay(map, start, targets))
    }

    #[inline]
    pub(crate) fn overlay<'a>(
        &'a self,
        map: &NavMap,
        start: Point,
        targets: &'a [Point],
    ) -> Overlay<'a> {
        Overlay {
            occupancy: self.occupancy.as_deref(),
            area: self.area.map(|area| area.grown(0, 1 - map.rules().size)),
            mover: Some(start),
            targets,
            escape: Some(start)
                .filter(|&start| self.leaves_blocked_start && map.standing(start).is_none()),
            digs: self.digs_out,
            leaves_zones: false,
        }
    }

    pub(crate) fn affords(&self, cost: f64) -> bool {
        self.max_cost.is_none_or(|max_cost| fits(cost, max_cost))
    }

    pub(crate) fn budget(&self, points: f64) -> Budget {
        Budget {
            points,
            overspends: self.overspends,
            limit: self.max_cost.unwrap_or(f64::INFINITY),
        }
    }

    pub(crate) fn pricer<'a>(&self, view: &'a View<'a>) -> Pricer<'a> {
        Pricer { view, turn_cost: self.turn_cost }
    }
}

pub(crate) struct Request<'a> {
    pub(crate) world: &'a World,
    pub(crate) view: View<'a>,
    pub(crate) settings: &'a Settings,
    pub(crate) options: &'a Options,
    pub(crate) start: Point,
    pub(crate) goal: &'a Goal<'a>,
}

impl<'a> Request<'a> {
    /// Refuses what has no meaning.
    #[inline]
    pub(crate) fn new(
        world: &'a World,
        settings: &'a Settings,
        options: &'a Options,
        start: Point,
        goal: &'a Goal<'a>,
    ) -> Result<Self, Error> {
        goal.check()?;
        if options.nearest {
            goal.check_has_place()?;
        }
        let is_exact = matches!(settings.finder, Finder::AStar | Finder::Dijkstra | Finder::Jps);
        if options.has_ruler && (!is_exact || options.turn_cost > 0.0) {
            let other = if is_exact { "a turn cost" } else { settings.finder.name() };
            return Err(Error::Unsupported(format!(
                "ruler cannot be used with {other}: it chooses among the cheapest paths by steps alone"
            )));
        }
        if settings.finder == Finder::ThetaStar {
            world.map.rules().check_any_angle("thetastar")?;
        }
        Ok(Self {
            world,
            view: options.view(&world.map, start, goal.positions()),
            settings,
            options,
            start,
            goal,
        })
    }

    /// Whether a partial path is wanted, and the regions cannot vouch that the search gets to what
    /// it aims at.
    #[inline]
    pub(super) fn may_stop_anywhere(&self) -> bool {
        let options = self.options;
        let is_limited = options.max_cost.is_some() || options.max_expansions.is_some();
        options.nearest && (is_limited || !self.view.is_plain() || self.world.map.is_directed())
    }

    /// The least [remoteness](crate::map::Geometry::remoteness) of the goal's tiles from the start.
    pub(super) fn goal_remoteness(&self) -> u128 {
        let (geometry, tiles) = (self.world.map.geometry(), self.goal.tiles().iter());
        tiles.map(|&tile| geometry.remoteness(self.start, tile)).min().unwrap_or(u128::MAX)
    }

    /// Whether working every passage into an estimate costs less than a search with no estimate.
    #[inline]
    pub(super) fn is_worth_estimating(&self) -> bool {
        let passages = self.world.map.links().passages().len();
        passages <= FEW_PASSAGES || passages as u128 / 8 <= self.goal_remoteness()
    }

    pub(crate) fn pricer(&self) -> Pricer<'_> {
        self.options.pricer(&self.view)
    }

    /// The answer that takes this route.
    #[inline]
    pub(crate) fn path(
        &self,
        polyline: &Polyline,
        cost: f64,
        shortfall: Option<NoPath>,
        expanded: u64,
    ) -> Path {
        let end = polyline.end();
        let ends_on_goal = shortfall.is_none() && !self.goal.positions().is_empty();
        let tiles = if ends_on_goal { &[] } else { self.goal.tiles() };
        let goal = tiles
            .iter()
            .copied()
            .min_by_key(|&tile| self.world.map.geometry().remoteness(end, tile))
            .unwrap_or(end);
        let unblocked = match (self.goal.positions(), &self.options.occupancy) {
            ([], _) => Some(Vec::new()),
            ([_], _) | (_, None) => None,
            (all, Some(occupancy)) => {
                let matters =
                    |&at: &Point| at == goal || occupancy.get(at).is_some_and(|it| it.blocked);
                Some(all.iter().copied().filter(matters).collect())
            }
        };
        Path { polyline: polyline.clone(), cost, goal, unblocked, shortfall, expanded }
    }
}
