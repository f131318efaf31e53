//! An estimate for hexagons, seams and floors.
//!
//! It is the cheapest way over open ground at the least weight. Stairs and other passages are
//! nodes of a small graph, searched back from the goal, so on each floor it points at the stairs
//! that are worth taking.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Aim, Request, estimate::Metric};
use crate::{
    Point, Rect,
    map::{Geometry, NavMap},
    types::cost::{Cost, to_fixed},
};

/// Each beacon of a floor is measured for each node, so more than this many of a kind are merged.
const MAX_BEACONS: usize = 12;

/// The least and greatest [places](crate::map::Plane::place) of some positions on one floor.
#[derive(Clone, Copy, Debug)]
struct Span {
    floor: i32,
    min: (i64, i64),
    max: (i64, i64),
}

impl Span {
    fn new(geometry: &Geometry, area: Rect) -> Self {
        // Two rows and two columns show how far the pushed hexagons stick out.
        let corners = [Rect::new(area.min, 2, 2), Rect::new(area.max.shifted(-1, -1), 2, 2)];
        let tiles = corners.into_iter().flat_map(|corner| corner.intersection(area).points());
        tiles.map(|tile| Self::at(geometry, tile)).fold(Self::at(geometry, area.min), Self::union)
    }

    #[inline]
    fn at(geometry: &Geometry, position: Point) -> Self {
        let place = geometry.whole.place(position);
        Self { floor: geometry.floor(position), min: place, max: place }
    }

    fn union(self, other: Self) -> Self {
        let min = (self.min.0.min(other.min.0), self.min.1.min(other.min.1));
        Self { min, max: (self.max.0.max(other.max.0), self.max.1.max(other.max.1)), ..self }
    }
}

/// Somewhere to head for, and the least that the rest of the way from there can cost.
#[derive(Clone, Copy, Debug)]
struct Beacon {
    span: Span,
    beyond: Cost,
}

/// Passages between the same two floors, taken as one.
#[derive(Clone, Copy, Debug)]
struct Stairs {
    entrance: Span,
    exit: Span,
    cost: Cost,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Compass {
    geometry: Geometry,
    /// After how many places each axis repeats. Too many to matter, if it does not.
    periods: [i64; 2],
    /// For each step or, on squares, each of the greater of the columns and rows.
    long: Cost,
    /// For each of the lesser.
    short: Cost,
    /// For each tile of straight-line distance, in place of the other two.
    round: f64,
    /// By floor.
    beacons: Vec<Beacon>,
}

impl Compass {
    /// The tightest estimate for a path of steps.
    pub(crate) fn for_steps(request: &Request<'_>, aim: &Aim) -> Self {
        let mut compass = Self::default();
        compass.fit(request, aim, Metric::tightest(&request.world.map));
        compass
    }

    /// Makes it an estimate of the way from the start instead, to be read with [`to`](Self::to).
    pub(super) fn fit_to_start(&mut self, request: &Request<'_>) {
        self.reset(request, Metric::tightest(&request.world.map));
        if request.is_worth_estimating() {
            self.beacons.push(Beacon { span: Span::at(&self.geometry, request.start), beyond: 0 });
            self.add_stairs(&request.world.map, true);
        }
    }

    fn reset(&mut self, request: &Request<'_>, Metric { long, short, round }: Metric) {
        let map = &request.world.map;
        let geometry = *map.geometry();
        let plane = geometry.plane(request.start);
        let (periods, scale) = (plane.periods(), plane.scale());
        self.periods = [0, 1].map(|axis| {
            if periods[axis] == 0 { 1 << 40 } else { i64::from(periods[axis]) * scale[axis] }
        });
        (self.geometry, self.long, self.short, self.round) = (geometry, long, short, round);
        if map.is_hexagonal() && self.round > 0.0 {
            (self.long, self.round) = (map.positions().lightest().costs[0], 0.0);
        }
        self.beacons.clear();
    }

    pub(super) fn fit(&mut self, request: &Request<'_>, aim: &Aim, metric: Metric) {
        self.reset(request, metric);
        if !request.is_worth_estimating() {
            return;
        }
        let (map, geometry) = (&request.world.map, self.geometry);
        let targets = aim.targets.iter().map(|&it| Span::at(&geometry, map.layout().point(it)));
        let around =
            request.goal.surroundings(map).ok().flatten().filter(|_| aim.targets.is_empty());
        let around =
            around.into_iter().flat_map(|it| it.pieces()).map(|it| Span::new(&geometry, it));
        self.beacons.extend(targets.chain(around).map(|span| Beacon { span, beyond: 0 }));
        merge(
            &mut self.beacons,
            MAX_BEACONS,
            |it| it.span.floor,
            |a, b| Beacon { span: a.span.union(b.span), ..a },
        );
        if map.links().passages().len() > 0 && !self.beacons.is_empty() {
            self.add_stairs(map, false);
            merge(
                &mut self.beacons,
                3 * MAX_BEACONS,
                |it| it.span.floor,
                |a, b| Beacon { span: a.span.union(b.span), beyond: a.beyond.min(b.beyond) },
            );
        }
    }

    /// Dijkstra's algorithm over the passages that can beat walking, back from the beacons. If
    /// `turned_round`, each passage is taken from its exit to its entrance.
    fn add_stairs(&mut self, map: &NavMap, turned_round: bool) {
        let (geometry, bounds) = (self.geometry, map.layout().bounds());
        let passages =
            map.links().passages().filter(|it| bounds.contains(it.0) && bounds.contains(it.1));
        let mut all: Vec<Stairs> = passages
            .map(|(from, to, cost)| if turned_round { (to, from, cost) } else { (from, to, cost) })
            .map(|(from, to, cost)| Stairs {
                entrance: Span::at(&geometry, from),
                exit: Span::at(&geometry, to),
                cost: to_fixed(cost),
            })
            .filter(|it| {
                it.entrance.floor != it.exit.floor || it.cost < self.between(it.entrance, it.exit)
            })
            .collect();
        let floors = |it: &Stairs| (it.exit.floor, it.entrance.floor);
        all.sort_by_key(floors);
        merge(&mut all, MAX_BEACONS, floors, |a, b| Stairs {
            entrance: a.entrance.union(b.entrance),
            exit: a.exit.union(b.exit),
            cost: a.cost.min(b.cost),
        });
        let (mut least, mut queue) = (vec![Cost::MAX; all.len()], BinaryHeap::new());
        let (mut settled, mut beacons) = (0, std::mem::take(&mut self.beacons));
        loop {
            for beacon in &beacons[settled..] {
                let first = all.partition_point(|it| it.exit.floor < beacon.span.floor);
                let arriving =
                    all[first..].iter().take_while(|it| it.exit.floor == beacon.span.floor);
                for (number, stairs) in (first..).zip(arriving) {
                    let cost = stairs.cost + self.between(stairs.exit, beacon.span) + beacon.beyond;
                    if cost < least[number] {
                        least[number] = cost;
                        queue.push(Reverse((cost, number)));
                    }
                }
            }
            settled = beacons.len();
            let Some(Reverse((beyond, number))) = queue.pop() else { break };
            beacons.extend(
                (beyond == least[number]).then_some(Beacon { span: all[number].entrance, beyond }),
            );
        }
        beacons.sort_by_key(|beacon| beacon.span.floor);
        self.beacons = beacons;
    }

    /// The least that walking between two spans of one floor can cost.
    #[inline]
    fn between(&self, a: Span, b: Span) -> Cost {
        let gap = |direct: i64, across: i64, period: i64| direct.min(period - across).max(0) as u64;
        let (min, max) = (a.union(b).min, a.union(b).max);
        let dx = gap((b.min.0 - a.max.0).max(a.min.0 - b.max.0), max.0 - min.0, self.periods[0]);
        let dy = gap((b.min.1 - a.max.1).max(a.min.1 - b.max.1), max.1 - min.1, self.periods[1]);
        match self.geometry.whole.hex {
            Some(hex) => hex.steps(dx, dy) * self.long,
            None if self.round > 0.0 => (((dx * dx + dy * dy) as f64).sqrt() * self.round) as Cost,
            None => dx.max(dy) * self.long + dx.min(dy) * self.short,
        }
    }

    /// The costs of its steps, if it counts nothing but those to one place on the only floor.
    pub(super) fn as_steps(&self) -> Option<[Cost; 2]> {
        let is_simple =
            self.beacons.len() == 1 && self.round == 0.0 && self.geometry.floor_height == 0;
        is_simple.then_some([self.long, self.short])
    }

    /// Zero where there is nothing to head for.
    #[inline]
    pub(crate) fn at(&self, position: Point) -> Cost {
        self.least(Span::at(&self.geometry, position))
    }

    /// The least of [`at`](Self::at) over the part of an area that is on the map.
    pub(super) fn to(&self, area: Rect) -> Cost {
        if area.min == area.max {
            return self.at(area.min);
        }
        let on_map = area.intersection(self.geometry.whole.bounds);
        let floors = self.geometry.around(on_map, 0, 0).take_while(|_| !on_map.is_empty());
        floors.map(|part| self.least(Span::new(&self.geometry, part))).min().unwrap_or(0)
    }

    #[inline]
    fn least(&self, here: Span) -> Cost {
        let first = self.beacons.partition_point(|beacon| beacon.span.floor < here.floor);
        let beacons = self.beacons[first..].iter().take_while(|it| it.span.floor == here.floor);
        beacons.map(|beacon| self.between(here, beacon.span) + beacon.beyond).min().unwrap_or(0)
    }
}

/// Joins neighbours in a list that is sorted by `kind`, until no kind has more than `most`.
fn merge<T: Copy, K: PartialEq>(
    list: &mut Vec<T>,
    most: usize,
    kind: impl Fn(&T) -> K,
    join: impl Fn(T, T) -> T,
) {
    if list.len() > most {
        let kinds = list.chunk_by(|a, b| kind(a) == kind(b));
        let groups = kinds.flat_map(|alike| alike.chunks(alike.len().div_ceil(most)));
        *list = groups.filter_map(|group| group.iter().copied().reduce(&join)).collect();
    }
}
