//! A pathfinder's heuristic, fitted to one map and one aim.

use std::f64::consts::SQRT_2;

use super::{Compass, Request, Settings, aim::Aim};
use crate::{
    Error, Finder, Heuristic, Point, Rect,
    map::{Geometry, NavMap},
    types::{
        cost::{Cost, MAX_ESTIMATE, to_fixed},
        heuristic::Estimator,
    },
};

/// A built-in heuristic in fixed point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Metric {
    /// For each tile of the greater of the columns and rows, and of the lesser.
    pub(super) long: Cost,
    pub(super) short: Cost,
    /// For each tile of straight-line distance.
    pub(super) round: f64,
}

fn tightest(map: &NavMap) -> Heuristic {
    if map.rules().is_four_way() { Heuristic::Manhattan } else { Heuristic::Octile }
}

impl Metric {
    /// The greatest that no path of steps can beat.
    pub(super) fn tightest(map: &NavMap) -> Self {
        Self::new(tightest(map), map.positions().lightest().costs)
    }

    fn new(heuristic: Heuristic, [straight, diagonal]: [Cost; 2]) -> Self {
        let (long, short, round) = match heuristic {
            Heuristic::Manhattan => (straight, straight, 0.0),
            Heuristic::Octile => (straight, straight.min(diagonal - straight), 0.0),
            Heuristic::Chebyshev => (straight, 0, 0.0),
            Heuristic::Euclidean => (0, 0, (straight as f64).min(diagonal as f64 / SQRT_2)),
            Heuristic::Zero => (0, 0, 0.0),
        };
        Self { long, short, round }
    }

    /// Leaves out the straight-line part.
    #[inline(always)]
    pub(super) fn by_steps(&self, dx: u32, dy: u32) -> Cost {
        Cost::from(dx.max(dy)) * self.long + Cost::from(dx.min(dy)) * self.short
    }

    #[inline]
    pub(super) fn between(&self, a: Point, b: Point) -> Cost {
        if self.round > 0.0 {
            (a.distance(b) * self.round) as Cost
        } else {
            self.by_steps(a.x.abs_diff(b.x), a.y.abs_diff(b.y))
        }
    }
}

/// Somewhere to head for, and the least that the rest of the way from there can cost.
#[derive(Clone, Copy, Debug)]
struct Beacon {
    area: Rect,
    beyond: Cost,
}

/// Each beacon is measured for each node, so more than this many of a kind are merged.
const MAX_BEACONS: usize = 12;
/// A user's closure is called for each goal at each node, and its goals cannot be merged. With more
/// than this many, the default heuristic takes its place.
const MAX_CLOSURE_GOALS: usize = 64;

#[inline(always)]
fn least(metric: &Metric, beacons: &[Beacon], at: Point) -> Cost {
    let mut least = if beacons.is_empty() { 0 } else { Cost::MAX };
    for beacon in beacons {
        least = least.min(metric.between(at, beacon.area.nearest(at)) + beacon.beyond);
    }
    least
}

#[derive(Clone, Debug, Default)]
pub(super) struct Estimate {
    estimator: Estimator,
    metric: Metric,
    factor: f64,
    /// With none, the estimate is zero.
    beacons: Vec<Beacon>,
    /// What usual ground costs above the lightest. It is due everywhere but in the boxes of light
    /// ground, which follow the goals in `light_beacons`.
    surcharge: Metric,
    light_beacons: Vec<Beacon>,
    /// Stands in for the beacons and the metric unless the geometry is plain.
    compass: Compass,
    geometry: Geometry,
    /// Whether the finder uses an estimate at all.
    pub(super) is_guided: bool,
    /// Whether it is known never to overestimate.
    pub(super) is_admissible: bool,
    /// Whether it is meant to, trading length for speed.
    pub(super) is_greedy: bool,
}

impl Estimate {
    #[inline]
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
        self.factor = if self.is_guided { settings.factor } else { 1.0 };
        let named = if let Estimator::Named(named) = self.estimator { named } else { tightest };
        let is_custom = matches!(self.estimator, Estimator::Custom(_));
        self.is_greedy = self.factor > 1.0
            || named == Heuristic::Manhattan
                && tightest != Heuristic::Manhattan
                && !map.is_hexagonal()
            || named == Heuristic::Octile && finder == Finder::ThetaStar;
        self.is_admissible = !self.is_greedy && !is_custom;
        self.metric = Metric::new(named, map.positions().lightest().costs);

        self.beacons.clear();
        self.light_beacons.clear();
        self.geometry = *map.geometry();
        if !self.geometry.is_plain() && !is_custom {
            return self.compass.fit(request, aim, self.metric);
        } else if !is_custom && !request.is_worth_estimating() {
            return;
        }
        let targets = aim.targets.iter().map(|&target| Rect::at(map.layout().point(target)));
        self.beacons.extend(targets.map(|area| Beacon { area, beyond: 0 }));
        if let (true, Ok(Some(around))) = (aim.targets.is_empty(), request.goal.surroundings(map)) {
            self.beacons.extend(around.pieces().map(|area| Beacon { area, beyond: 0 }));
        }
        if !is_custom {
            self.merge_beacons(0);
            if map.links().passages().len() > 0 && !self.beacons.is_empty() {
                self.add_shortcuts(map);
            } else if self.metric.long > 0
                && !self.beacons.is_empty()
                && map.mask(aim.origin).is_open()
            {
                // Not for a unit that digs its way out, which pays the least weight in any wall.
                self.add_light_ground(request, named);
            }
        }
    }

    #[inline]
    fn add_light_ground(&mut self, request: &Request<'_>, named: Heuristic) {
        let Some((usual, boxes)) = request.world.light.boxes(&request.world.map) else { return };
        let (usual, light) = (Metric::new(named, usual), self.metric);
        let short = usual.short.saturating_sub(light.short).min(usual.long - light.long);
        self.surcharge = Metric { long: usual.long - light.long, short, round: 0.0 };
        self.light_beacons.clone_from(&self.beacons);
        // Grown, because the step onto a box is already light.
        let beacons = boxes.map(|area| Beacon { area: area.grown(1, 1), beyond: MAX_ESTIMATE });
        self.light_beacons.extend(beacons);
        // The way on from a box may pass through any of the others.
        let boxes = self.beacons.len()..self.light_beacons.len();
        for number in boxes.clone().flat_map(|_| boxes.clone()) {
            let area = self.light_beacons[number].area;
            let onward = self.light_beacons.iter().map(|next| {
                let near = area.nearest(next.area.nearest(area.min));
                self.surcharge.between(near, next.area.nearest(near)) + next.beyond
            });
            self.light_beacons[number].beyond = onward.min().unwrap_or(0);
        }
    }

    /// Adds a beacon at each link that beats walking. A way through links costs at least the walk
    /// to the first, its cost, and then either the walk to the goal or the cheapest such ending.
    fn add_shortcuts(&mut self, map: &NavMap) {
        let bounds = map.layout().bounds();
        let shortcuts = map
            .links()
            .passages()
            .filter(|&(from, to, _)| bounds.contains(from) && bounds.contains(to))
            .map(|(from, to, cost)| (from, to, to_fixed(cost)))
            .filter(|&(from, to, cost)| cost < self.metric.between(from, to));
        let endings = shortcuts.clone().map(|(_, to, cost)| cost + self.by_beacons(to));
        let Some(cheapest_ending) = endings.min() else { return };
        let entrances =
            shortcuts.clone().fold(Rect::EMPTY, |all, link| all.union(Rect::at(link.0)));
        let useful = shortcuts.filter_map(|(from, to, cost)| {
            let by_another = self.metric.between(to, entrances.nearest(to)) + cheapest_ending;
            let beyond = cost + self.by_beacons(to).min(by_another);
            (beyond < self.by_beacons(from)).then_some(Beacon { area: Rect::at(from), beyond })
        });
        let (goals, useful) = (self.beacons.len(), useful.collect::<Vec<Beacon>>());
        self.beacons.extend(useful);
        self.merge_beacons(goals);
    }

    #[inline]
    fn merge_beacons(&mut self, first: usize) {
        let count = self.beacons.len() - first;
        if count > MAX_BEACONS {
            let all = self.beacons.split_off(first);
            let merge = |a: Beacon, b: Beacon| Beacon {
                area: a.area.union(b.area),
                beyond: a.beyond.min(b.beyond),
            };
            let groups = all.chunks(count.div_ceil(MAX_BEACONS));
            self.beacons.extend(groups.filter_map(|group| group.iter().copied().reduce(merge)));
        }
    }

    #[inline(always)]
    fn by_beacons(&self, at: Point) -> Cost {
        let direct = least(&self.metric, &self.beacons, at);
        match &self.light_beacons[..] {
            [] => direct,
            beacons => direct + least(&self.surcharge, beacons, at),
        }
    }

    /// Whether no move lowers it by more than the move costs, not even by a rounding.
    #[allow(clippy::float_cmp, reason = "any other factor rounds")]
    pub(super) fn is_consistent(&self, map: &NavMap) -> bool {
        let has_stairs =
            map.has_floors() || !self.geometry.is_plain() && map.links().passages().len() > 0;
        self.is_admissible && self.factor == 1.0 && self.metric.round == 0.0 && !has_stairs
    }

    /// As [`as_metric`](Self::as_metric), for hexagons and maps that wrap.
    #[allow(clippy::float_cmp, reason = "only the default factor itself may be skipped")]
    pub(super) fn as_compass_steps(&self) -> Option<[Cost; 2]> {
        let is_plain = !matches!(self.estimator, Estimator::Custom(_)) && self.factor == 1.0;
        self.compass.as_steps().filter(|_| is_plain && !self.geometry.is_plain())
    }

    /// Whether the estimate is nothing but the metric to the one target.
    #[inline]
    #[allow(clippy::float_cmp, reason = "only the default factor itself may be skipped")]
    fn is_direct(&self) -> bool {
        let is_plain = !matches!(self.estimator, Estimator::Custom(_)) && self.factor == 1.0;
        is_plain && self.beacons.len() == 1 && self.light_beacons.is_empty()
    }

    /// The metric, if the estimate is direct and goes by steps.
    #[inline]
    pub(super) fn as_metric(&self) -> Option<Metric> {
        (self.is_direct() && self.metric.round == 0.0).then_some(self.metric)
    }

    /// The cost of a tile, if the estimate is direct and goes by the straight line.
    pub(super) fn as_straight_line(&self) -> Option<f64> {
        (self.is_direct() && self.metric.round > 0.0).then_some(self.metric.round)
    }

    #[inline(always)]
    #[allow(clippy::float_cmp, reason = "only the default factor itself may be skipped")]
    pub(super) fn at(&self, at: Point) -> Result<Cost, Error> {
        let Estimator::Custom(custom) = &self.estimator else {
            let estimate =
                if self.geometry.is_plain() { self.by_beacons(at) } else { self.compass.at(at) };
            return Ok(if self.factor == 1.0 {
                estimate
            } else {
                ((estimate as f64 * self.factor) as Cost).min(MAX_ESTIMATE)
            });
        };
        let mut least = if self.beacons.is_empty() { 0.0 } else { f64::MAX };
        for beacon in &self.beacons {
            let estimate = custom(at, self.geometry.nearest_image(at, beacon.area));
            if estimate < 0.0 || estimate.is_nan() {
                return Err(Error::BadEstimate { estimate, at: at.to_string() });
            }
            least = least.min(estimate);
        }
        Ok(to_fixed(least * self.factor).min(MAX_ESTIMATE))
    }
}
