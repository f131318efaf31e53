//! Pulling a smoothed route taut, so that it bends beside what is in its way.
//!
//! Joining steps into the longest lines leaves bends wherever a line happened to end, often far
//! out in the open. Here each bend slides along its two legs, shifts by a tile, or gives way to
//! bends where the legs graze something, whenever that is cheaper.

use rustc_hash::FxHashSet;

use super::{Polyline, Pricer, Segment, Way};
use crate::{
    Point,
    map::MoveMask,
    types::{cost::fits, movement::Directions},
};

/// A bend moves most of the way in each round, so few are needed.
const MOST_ROUNDS: usize = 16;
/// How many legs ahead a line is tried to.
const LOOK_AHEAD: usize = 4;
/// How many contacts are kept for each leg. Every pair of them is tried.
const MOST_CONTACTS: usize = 8;

/// Two legs, and the cheapest way between their ends that has been found.
struct Bend<'a> {
    pricer: Pricer<'a>,
    legs: Vec<Segment>,
    cost: f64,
}

impl Pricer<'_> {
    /// Drops each bend that a line past it makes needless: one to the end, or to a bend soon after.
    /// Theta* leaves such bends, as it only ever tries lines from the last one.
    pub(crate) fn skip_bends(self, polyline: &mut Polyline) {
        let (way, mut first) = (Way::line(self.view.map.rules().is_four_way()), 0);
        while first + 2 < polyline.waypoints.len() {
            let legs = polyline.segments_from(first).take_while(|leg| leg.way != Way::Link);
            // The cost of the legs so far, and the last of them that a line can stand for.
            let (mut cost, mut best) = (0.0, None);
            for (count, leg) in
                legs.take(if first == 0 { usize::MAX } else { LOOK_AHEAD }).enumerate()
            {
                cost += self.segment(leg).unwrap_or(f64::NEG_INFINITY);
                let line = Segment { from: polyline.waypoints[first], way, ..leg };
                let is_tried = count > 0 && (count < LOOK_AHEAD || leg.to == polyline.end());
                if is_tried
                    && line.from != line.to
                    && self.segment(line).is_ok_and(|it| fits(it, cost))
                {
                    best = Some(count);
                }
            }
            if let Some(bends) = best {
                polyline.skip(first, bends, way);
                // The bend before may now be needless too.
                first = first.saturating_sub(1);
            } else {
                first += 1;
            }
        }
    }

    pub(super) fn tighten(self, polyline: &Polyline) -> Polyline {
        let (mut legs, mut taut) =
            (polyline.segments().collect::<Vec<Segment>>(), FxHashSet::default());
        for _ in 0..MOST_ROUNDS {
            let (mut eased, mut has_moved) = (Vec::<Segment>::new(), false);
            for next in legs {
                let corners = |last: &Segment| [last.from, last.to, next.to];
                let may_move = |last: &mut Segment| {
                    last.way != Way::Link && next.way != Way::Link && !taut.contains(&corners(last))
                };
                let Some(last) = eased.pop_if(may_move) else {
                    eased.push(next);
                    continue;
                };
                if let Some(better) = self.ease(last, next) {
                    has_moved = true;
                    eased.extend(better);
                } else {
                    taut.insert(corners(&last));
                    eased.extend([last, next]);
                }
            }
            legs = eased;
            if !has_moved {
                break;
            }
        }
        let mut tight = Polyline::new(&polyline.geometry, polyline.start());
        for leg in legs {
            tight.push(leg.to, leg.way);
        }
        tight
    }

    /// A cheaper way than two legs, if one is near.
    fn ease(self, first: Segment, second: Segment) -> Option<Vec<Segment>> {
        let cost =
            self.segment(first).ok()? + self.segment(second).ok()? + self.turn(Some(first), second);
        let (mut bend, corner) = (Bend { pricer: self, legs: vec![first, second], cost }, first.to);
        if !bend.try_through(&[]) {
            let mut back: Vec<Point> = first.steps().collect();
            back.reverse();
            let on: Vec<Point> = [corner].into_iter().chain(second.steps()).collect();
            bisect(back.len(), |steps| bend.try_through(&[back[steps]]));
            bisect(on.len() - 1, |steps| bend.try_through(&[on[steps]]));
            for direction in Directions::ALL {
                bend.try_through(&[first.plane.step(corner, direction)]);
            }
            // A bend that cannot move may be held by two things, and is then better as two.
            if bend.cost >= cost && self.is_in_the_open(corner) {
                let mut contacts = self.contacts(&back[1..]);
                contacts.reverse();
                contacts.extend(self.contacts(&on[1..on.len() - 1]));
                bend.try_through(&self.cheapest_among(first, &contacts, second.to));
                let (before, after) = (back.len(), on.len() - 1);
                let most = before.max(after);
                bisect(most, |part| {
                    bend.try_through(&[back[part * before / most], on[part * after / most]])
                });
            }
        }
        (bend.cost < cost).then_some(bend.legs)
    }

    fn is_in_the_open(self, at: Point) -> bool {
        self.view.layout.state(at).is_some_and(|it| self.view.mask(it) == MoveMask::CLEAR)
    }

    /// The first few of these positions that lie beside a wall or other ground.
    fn contacts(self, positions: &[Point]) -> Vec<Point> {
        let runs = positions.split(|&at| self.is_in_the_open(at));
        let ends = runs.flat_map(|run| {
            let last_few = run.len().saturating_sub(2).max(2).min(run.len());
            run.iter().take(2).chain(&run[last_few..])
        });
        ends.copied().take(MOST_CONTACTS).collect()
    }

    /// The corners of the cheapest lines from the start of `first` to `end`, chosen in their order.
    fn cheapest_among(self, first: Segment, corners: &[Point], end: Point) -> Vec<Point> {
        let way = Way::line(self.view.map.rules().is_four_way());
        // Each point, the least cost to it, and the point before it on that way.
        let mut best = vec![(first.from, 0.0, 0)];
        for &to in corners.iter().chain([&end]) {
            let ways = best.iter().enumerate().filter_map(|(number, &(from, cost, _))| {
                Some((
                    to,
                    cost + self.segment(Segment { from, to, way, ..first }).ok()? + self.turn_cost,
                    number,
                ))
            });
            best.push(ways.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((to, f64::INFINITY, 0)));
        }
        let numbers = std::iter::successors(Some(best[best.len() - 1].2), |&it| Some(best[it].2));
        let mut chosen: Vec<Point> =
            numbers.take_while(|&it| it > 0).map(|it| best[it].0).collect();
        chosen.reverse();
        chosen
    }
}

impl Bend<'_> {
    /// Takes the lines through these corners instead, if they are cheaper.
    fn try_through(&mut self, corners: &[Point]) -> bool {
        let (pricer, map) = (self.pricer, self.pricer.view.map);
        let (first, end) = (self.legs[0], self.legs[self.legs.len() - 1].to);
        let way = Way::line(map.rules().is_four_way());
        let starts = [first.from].into_iter().chain(corners.iter().copied());
        let legs = (starts.zip(corners.iter().copied().chain([end])))
            .filter(|(from, to)| from != to)
            .map(|(from, to)| Segment { from, to, way, ..first });
        let (to_beat, turns) = (self.cost * (1.0 - 1e-9), pricer.turn_cost * corners.len() as f64);
        let least =
            legs.clone().map(Segment::length).sum::<f64>() * map.positions().lightest().weight;
        if least == 0.0 || least + turns >= to_beat {
            return false;
        }
        let cost = legs.clone().try_fold(turns, |cost, leg| Some(cost + pricer.segment(leg).ok()?));
        let Some(cost) = cost.filter(|&cost| cost < to_beat) else { return false };
        (self.legs, self.cost) = (legs.collect(), cost);
        true
    }
}

/// Seeks the greatest number below `end` that `works`, as if all smaller ones did.
fn bisect(mut end: usize, mut works: impl FnMut(usize) -> bool) {
    let mut known = 0;
    while known + 1 < end {
        let middle = known.midpoint(end);
        *if works(middle) { &mut known } else { &mut end } = middle;
    }
}
