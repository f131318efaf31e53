//! Everything that one search is asked.

use super::support::check_path;
use crate::{
    Error, Finder, Goal, NoPath, Path, Point,
    map::{FEW_PASSAGES, Options, View},
    path::{Polyline, Pricer},
    types::heuristic::Estimator,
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
        check_path(settings, options, &world.map)?;
        Self::of_checked_options(world, settings, options, start, goal)
    }

    /// For options that have been checked for another question than a path.
    #[inline]
    pub(crate) fn of_checked_options(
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
        Ok(Self {
            world,
            view: options.view(&world.map, start, goal.positions()).with_penalties(options.avoids),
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
        Pricer::new(&self.view, self.options)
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
        let paid = self.view.adds_penalties().then(|| self.pricer().paid(polyline).ok());
        let (end, cost) = (polyline.end(), paid.flatten().unwrap_or(cost));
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
        let options = self.options.to_keep();
        Path { polyline: polyline.clone(), cost, goal, unblocked, options, shortfall, expanded }
    }
}
