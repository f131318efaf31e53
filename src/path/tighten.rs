//! Pulling a smoothed route taut, so that it bends beside what is in its way.
//!
//! Joining steps into the longest lines leaves bends wherever a line happened to end, often far
//! out in the open. Here each bend slides along its two legs, is cut across, or shifts by a tile,
//! whenever that is cheaper.

use rustc_hash::FxHashSet;

use super::{Polyline, Pricer, Segment, Way};
use crate::{Point, types::movement::Directions};

/// A bend moves most of the way in each round, so few are needed.
const MOST_ROUNDS: usize = 16;

/// Two legs, and the cheapest way between their ends that has been found.
struct Bend<'a> {
    pricer: Pricer<'a>,
    legs: Vec<Segment>,
    cost: f64,
}

impl Pricer<'_> {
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
        legs.iter().for_each(|leg| tight.push(leg.to, leg.way));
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
            // One bend that cannot move may be held by two things, and is then better as two.
            if bend.cost >= cost {
                let most = back.len().max(on.len() - 1);
                bisect(most, |part| {
                    bend.try_through(&[
                        back[part * back.len() / most],
                        on[part * (on.len() - 1) / most],
                    ])
                });
            }
        }
        (bend.cost < cost).then_some(bend.legs)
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
