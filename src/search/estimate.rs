//! The lower bound on a way's cost that paths, plans, kept tables and crowds all steer by.
//!
//! It is the cheapest way over open ground to a *beacon*: a goal, or the entrance of a passage that
//! is worth taking. The passages are searched as a small graph, back from the goals, so on each
//! floor the bound points at the right stairs.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::metric::{Metric, Span, tightest};
use crate::{
    Point, Rect,
    map::{FEW_PASSAGES, NavMap},
    types::cost::{Cost, MAX_ESTIMATE, to_fixed},
    world::World,
};

/// Measuring this many beacons for a node takes about as long as the rest of its expansion. More
/// goals than this are merged, and more beacons are measured a group at a time.
const GROUP: usize = 12;
/// Searching the passages takes the square of their number: for this many, about a millisecond.
const MAX_PASSAGES: usize = 1024;

/// Somewhere to head for, and the least that the rest of the way from there can cost.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Beacon {
    span: Span,
    beyond: Cost,
}

impl Beacon {
    fn union(self, other: Self) -> Self {
        Self { span: self.span.union(other.span), beyond: self.beyond.min(other.beyond) }
    }
}

/// A passage, or several near each other taken as one.
#[derive(Clone, Copy, Debug)]
struct Passage {
    entrance: Span,
    exit: Span,
    cost: Cost,
}

/// Whether an estimate is of the way to its ends, or of the way from them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sense {
    Towards,
    From,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Estimate {
    pub(super) metric: Metric,
    /// By floor. Where there is none, the estimate is zero.
    beacons: Vec<Beacon>,
    /// If there are many beacons, the union of each run of them, with where that run begins and ends.
    groups: Vec<(Beacon, [usize; 2])>,
    /// Whether the floors are taken as one, because no passage moves a unit across its floor.
    is_flat: bool,
    /// What usual ground costs above the lightest. It is due everywhere but in the boxes of light
    /// ground, which come before the goals in `light_beacons`.
    surcharge: Metric,
    light_beacons: Vec<Beacon>,
}

impl Estimate {
    /// Makes it the estimate for some `ends`, each on one floor. `other` is where the search will
    /// begin to ask, which decides how much work the passages are worth.
    #[inline]
    pub(crate) fn fit(
        &mut self,
        map: &NavMap,
        metric: Metric,
        ends: impl Iterator<Item = Rect>,
        (sense, other): (Sense, Point),
    ) {
        self.beacons.clear();
        self.groups.clear();
        self.light_beacons.clear();
        (self.metric, self.is_flat) = (metric, !map.has_floors());
        self.beacons.extend(ends.map(|area| Beacon { span: metric.span(area), beyond: 0 }));
        if self.beacons.len() > 1 {
            merge(&mut self.beacons, GROUP, |it| (it.span.floor, it.span), Beacon::union);
        }
        if map.links().passages().len() > 0 && !self.beacons.is_empty() {
            self.add_passages(map, sense, metric.span_at(other));
        }
    }

    /// Raises the estimate by what usual ground costs above a few light tiles, such as roads. It is
    /// for the way towards the ends. Here the floors are taken as one, and so is the box round the
    /// two ends of each passage, in which nothing is due.
    #[inline]
    pub(super) fn allow_for_light_ground(
        &mut self,
        world: &World,
        usual: impl Fn([Cost; 2]) -> Metric,
    ) {
        let (map, light) = (&world.map, self.metric);
        let Some((costs, boxes)) = world.light.boxes(map) else { return };
        if light.long == 0 || self.beacons.is_empty() {
            return;
        }
        self.surcharge = usual(costs);
        self.surcharge.long -= light.long;
        self.surcharge.short =
            self.surcharge.short.saturating_sub(light.short).min(self.surcharge.long);
        // Grown, because the step onto a box is already light.
        let reach = map.tiling().reach();
        let spans = boxes
            .flat_map(|area| map.geometry().around(area, reach, reach))
            .map(|it| light.span(it));
        let bounds = map.layout().bounds();
        let passages =
            map.links().passages().filter(|it| bounds.contains(it.0) && bounds.contains(it.1));
        let carried = passages.map(|(from, to, _)| light.span_at(from).union(light.span_at(to)));
        let spans = spans.chain(carried.filter(|it| it.min != it.max));
        self.light_beacons.extend(spans.map(|span| Beacon { span, beyond: MAX_ESTIMATE }));
        merge(&mut self.light_beacons, GROUP, |it| ((), it.span), Beacon::union);
        // The way on from a box may pass through any of the others.
        let boxes = 0..self.light_beacons.len();
        self.light_beacons.extend(self.beacons.iter().filter(|it| it.beyond == 0));
        for number in boxes.clone().flat_map(|_| boxes.clone()) {
            let span = self.light_beacons[number].span;
            self.light_beacons[number].beyond = least(&self.surcharge, &self.light_beacons, span);
        }
    }

    fn add_passages(&mut self, map: &NavMap, sense: Sense, other: Span) {
        let (metric, bounds) = (self.metric, map.layout().bounds());
        let is_shortcut = |it: &Passage| it.cost < metric.between(it.entrance, it.exit);
        let mut all: Vec<Passage> = (map.links().passages())
            .filter(|it| bounds.contains(it.0) && bounds.contains(it.1))
            .map(|(from, to, cost)| {
                let (from, to) = if sense == Sense::From { (to, from) } else { (from, to) };
                Passage {
                    entrance: metric.span_at(from),
                    exit: metric.span_at(to),
                    cost: to_fixed(cost),
                }
            })
            .filter(|it| it.entrance.floor != it.exit.floor || is_shortcut(it))
            .collect();
        let stays_on_floor = self.beacons.iter().all(|it| it.span.floor == other.floor);
        if all.len() > FEW_PASSAGES && stays_on_floor && !all.iter().any(is_shortcut) {
            self.is_flat = true;
            return;
        }
        // The passages may take about as long as a search that spreads as far as the way must go.
        let steps_to = |span: Span| {
            let steps = Metric::new(map, tightest(map), [1, 1]).between(other, span);
            steps as usize
        };
        let to_end = self.beacons.iter().map(|it| steps_to(it.span)).min().unwrap_or(0);
        let stairs = all.iter().filter(|it| !stays_on_floor && it.entrance.floor == other.floor);
        let to_stairs = stairs.map(|it| steps_to(it.entrance)).min().unwrap_or(0);
        let most = (4 * (to_end + 2 * to_stairs)).clamp(FEW_PASSAGES, MAX_PASSAGES);
        let floors = |it: &Passage| (it.exit.floor, it.entrance.floor);
        if all.len() > most {
            // Merging makes shortcuts where there are none, so those nearest to the way are spared.
            let end = self.beacons[0].span;
            all.sort_by_cached_key(|it| {
                metric.between(other, it.entrance) + metric.between(it.exit, end)
            });
            let spared: Vec<Passage> = all.drain(..most / 2).collect();
            all.sort_by_key(floors);
            let pairs = all.chunk_by(|a, b| floors(a) == floors(b)).count();
            merge(
                &mut all,
                (most / 2 / pairs).max(GROUP),
                |it| (floors(it), it.entrance),
                |a, b| Passage {
                    entrance: a.entrance.union(b.entrance),
                    exit: a.exit.union(b.exit),
                    cost: a.cost.min(b.cost),
                },
            );
            all.extend(spared);
        }
        all.sort_by_key(floors);
        self.search(&all);
        if self.beacons.len() > GROUP {
            for floor in self.beacons.chunk_by_mut(|a, b| a.span.floor == b.span.floor) {
                let groups = floor.len().isqrt();
                divide(floor, groups, &|it| it.span, &mut |group| {
                    let first = self.groups.last().map_or(0, |last| last.1[1]);
                    let union = group.iter().copied().reduce(Beacon::union);
                    self.groups.extend(union.map(|it| (it, [first, first + group.len()])));
                });
            }
        }
    }

    /// Dijkstra's algorithm over passages that are sorted by the floor of their exit, back from
    /// the beacons. An entrance becomes a beacon unless walking from it to another is as cheap.
    fn search(&mut self, all: &[Passage]) {
        let (metric, mut least, mut queue) =
            (self.metric, vec![Cost::MAX; all.len()], BinaryHeap::new());
        let mut new = self.beacons.clone();
        loop {
            for beacon in new.drain(..) {
                let arriving = on_floor(all, beacon.span.floor, |it| it.exit.floor);
                for (number, passage) in arriving.clone().zip(&all[arriving]) {
                    let cost =
                        passage.cost + metric.between(passage.exit, beacon.span) + beacon.beyond;
                    if cost < least[number] {
                        least[number] = cost;
                        queue.push(Reverse((cost, number)));
                    }
                }
            }
            let Some(Reverse((beyond, number))) = queue.pop() else { break };
            let span = all[number].entrance;
            let others = on_floor(&self.beacons, span.floor, |it| it.span.floor);
            let is_as_cheap = |it: &Beacon| metric.between(span, it.span) + it.beyond <= beyond;
            let is_needless =
                || span.min == span.max && self.beacons[others.clone()].iter().any(is_as_cheap);
            if beyond == least[number] && !is_needless() {
                self.beacons.insert(others.end, Beacon { span, beyond });
                new.push(Beacon { span, beyond });
            }
        }
    }

    /// Whether it is nothing but the metric to one place.
    #[inline]
    pub(super) fn is_direct(&self) -> bool {
        self.is_flat && self.beacons.len() == 1 && self.light_beacons.is_empty()
    }

    /// Whether no move lowers it by more than the move costs, not even by a rounding. A floor that
    /// leads nowhere has no beacon, so its estimate of zero breaks that.
    pub(super) fn is_consistent(&self) -> bool {
        self.is_flat && self.metric.round == 0.0
    }

    #[inline(always)]
    pub(crate) fn at(&self, position: Point) -> Cost {
        self.least(self.metric.span_at(position))
    }

    /// The least of [`at`](Self::at) over the part of an area that is on the map.
    #[inline]
    pub(crate) fn over(&self, area: Rect) -> Cost {
        let geometry = &self.metric.geometry;
        if !geometry.has_seams() {
            return self.least(self.metric.span(area));
        }
        let on_map = area.intersection(geometry.whole.bounds);
        let floors = geometry.around(on_map, 0, 0).take_while(|_| !on_map.is_empty());
        floors.map(|part| self.least(self.metric.span(part))).min().unwrap_or(0)
    }

    #[inline(always)]
    fn least(&self, here: Span) -> Cost {
        let is_simple = self.is_flat && self.groups.is_empty();
        let lightly = if is_simple {
            least(&self.metric, &self.beacons, here)
        } else {
            self.least_of_many(here)
        };
        lightly + least(&self.surcharge, &self.light_beacons, here)
    }

    #[inline(never)]
    fn least_of_many(&self, here: Span) -> Cost {
        let metric = &self.metric;
        if self.groups.is_empty() {
            let beacons = on_floor(&self.beacons, here.floor, |it| it.span.floor);
            return least(metric, &self.beacons[beacons], here);
        }
        let groups = &self.groups[on_floor(&self.groups, here.floor, |it| it.0.span.floor)];
        let bound =
            |group: &(Beacon, [usize; 2])| metric.between(here, group.0.span) + group.0.beyond;
        let exact = |&(_, [first, end]): &(Beacon, [usize; 2])| {
            least(metric, &self.beacons[first..end], here)
        };
        // The likeliest group goes first, so that most of the others need not be opened.
        let likeliest = groups.iter().min_by_key(|it| bound(it)).map_or(0, exact);
        groups
            .iter()
            .fold(likeliest, |best, it| if bound(it) < best { best.min(exact(it)) } else { best })
    }
}

/// Zero if there is no beacon.
#[inline(always)]
fn least(metric: &Metric, beacons: &[Beacon], here: Span) -> Cost {
    let mut least = if beacons.is_empty() { 0 } else { Cost::MAX };
    for beacon in beacons {
        least = least.min(metric.between(here, beacon.span) + beacon.beyond);
    }
    least
}

/// Where the items of one floor are, in a list that is sorted by floor.
#[inline]
fn on_floor<T>(list: &[T], floor: i32, of: impl Fn(&T) -> i32) -> std::ops::Range<usize> {
    list.partition_point(|it| of(it) < floor)..list.partition_point(|it| of(it) <= floor)
}

/// Sorts a list by the kind that `key` gives, and joins items whose spans lie near each other until
/// no kind has more than `most`.
fn merge<T: Copy, K: Ord>(
    list: &mut Vec<T>,
    most: usize,
    key: impl Fn(&T) -> (K, Span),
    join: impl Fn(T, T) -> T,
) {
    list.sort_by_key(|it| key(it).0);
    if list.len() > most {
        let mut merged = Vec::new();
        for kind in list.chunk_by_mut(|a, b| key(a).0 == key(b).0) {
            divide(kind, most, &|it| key(it).1, &mut |group| {
                merged.extend(group.iter().copied().reduce(&join));
            });
        }
        *list = merged;
    }
}

/// Reorders items into at most `groups` runs that each lie close together, and gives those in turn.
fn divide<T>(
    items: &mut [T],
    groups: usize,
    span: &dyn Fn(&T) -> Span,
    take: &mut dyn FnMut(&[T]),
) {
    let all = items.iter().map(span).reduce(Span::union).filter(|_| groups > 1 && items.len() > 1);
    let Some(Span { min, max, .. }) = all else { return take(items) };
    let is_wide = max.0 - min.0 >= max.1 - min.1;
    let along = |it: &T| if is_wide { span(it).min.0 } else { span(it).min.1 };
    items.sort_by_key(along);
    // Cutting the space in half, and not the list, keeps apart what lies far apart.
    let middle = along(&items[0]).midpoint(along(&items[items.len() - 1]));
    let cut = items.partition_point(|it| along(it) <= middle).clamp(1, items.len() - 1);
    let share = (groups * cut / items.len()).clamp(1, groups - 1);
    let (before, after) = items.split_at_mut(cut);
    divide(before, share, span, take);
    divide(after, groups - share, span, take);
}
