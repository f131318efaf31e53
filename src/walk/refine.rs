//! Turning a way of steps into a few straight legs that cost less.
//!
//! Every change is kept only if the disc still fits and the cost does not rise.

use super::{Ground, course::Course, lattice::SLACK};
use crate::types::vector::Vector;

/// On random weights, further rounds gain under 0.1%.
const ROUNDS: usize = 3;
/// A bend moves by half a tile, then by half of that, and so on this many times. Such moves can put
/// it exactly on an edge or a corner.
const HALVINGS: i32 = 9;
/// A change must gain this much, as a length on the lightest ground, to be worth a new bend.
const LEAST_GAIN: f64 = 0.004;

pub(super) struct Refiner<'a> {
    pub(super) course: &'a Course<'a>,
    pub(super) ground: Ground<'a>,
}

impl Refiner<'_> {
    /// For a way with no link in it. The ends stay as they are.
    pub(super) fn refined(&self, points: &[Vector]) -> Vec<Vector> {
        let mut points = self.joined(points);
        for round in 0..ROUNDS {
            if round > 0 {
                points = self.with_corners_cut(&points);
            }
            for number in 2..points.len() {
                points[number - 1] = self.eased([0, 1, 2].map(|it| points[number - 2 + it]));
            }
            points = self.joined(&points);
        }
        points
    }

    fn cost(&self, points: &[Vector]) -> f64 {
        points.windows(2).map(|leg| self.ground.cost(leg[0], leg[1])).sum()
    }

    /// What the legs through some points cost, if that is less than `most` and the disc fits.
    fn cost_below(&self, points: &[Vector], most: f64) -> Option<f64> {
        let Course { lattice, radius, .. } = self.course;
        let length: f64 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let slides = |leg: &[Vector]| {
            lattice.lets_slide([leg[0], leg[1]], *radius, SLACK, leg[1] != points[points.len() - 1])
        };
        let may_be_less = length * self.ground.lightest() < most && points.windows(2).all(slides);
        may_be_less.then(|| self.cost(points)).filter(|&cost| cost < most)
    }

    /// Joins as many legs at a time as one line can replace.
    fn joined(&self, points: &[Vector]) -> Vec<Vector> {
        let mut spent = vec![0.0];
        points.windows(2).for_each(|leg| spent.push(spent[spent.len() - 1] + self.cost(leg)));
        let (mut kept, mut first) = (vec![points[0]], 0);
        while first + 1 < points.len() {
            // Doubling and then halving keeps a long line from costing the square of its length.
            let (mut end, mut stride, mut growing) = (first + 1, 1, true);
            while stride > 0 && end + 1 < points.len() {
                let further = (end + stride).min(points.len() - 1);
                let most = (spent[further] - spent[first]) * (1.0 + 1e-12) + 1e-12;
                match self.cost_below(&[points[first], points[further]], most) {
                    Some(_) => end = further,
                    None => growing = false,
                }
                stride = if growing { stride * 2 } else { stride / 2 };
            }
            kept.push(points[end]);
            first = end;
        }
        kept
    }

    /// A better place for a bend.
    fn eased(&self, [before, mut bend, after]: [Vector; 3]) -> Vector {
        let mut cost = self.cost(&[before, bend, after]);
        let longest = before.distance(bend).min(bend.distance(after));
        let mut stride = 0.5;
        while 4.0 * stride <= longest {
            stride *= 2.0;
        }
        while stride >= 0.5_f64.powi(HALVINGS) {
            let axes = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| Some(Vector::new(x, y)));
            let legs = [before, after].map(|end| (end - bend).unit());
            for way in axes.into_iter().chain(legs).flatten() {
                let moved = bend + way * stride;
                if let Some(less) = self.cost_below(&[before, moved, after], cost * (1.0 - 1e-9)) {
                    (bend, cost) = (moved, less);
                }
            }
            stride /= 2.0;
        }
        bend
    }

    /// Makes two bends of each that is held by two things, such as both ends of a patch of mud.
    fn with_corners_cut(&self, points: &[Vector]) -> Vec<Vector> {
        let mut cut = vec![points[0]];
        for pair in points[1..].windows(2) {
            let (before, bend, after) = (cut[cut.len() - 1], pair[0], pair[1]);
            let mut depth = before.distance(bend).min(bend.distance(after)) / 2.0;
            let mut better = None;
            while depth > 0.03 && better.is_none() {
                let [a, b] =
                    [before, after].map(|end| bend + (end - bend) * (depth / end.distance(bend)));
                let most = self.cost(&[a, bend, b]) - LEAST_GAIN * self.ground.lightest();
                better = self.cost_below(&[a, b], most).map(|_| [a, b]);
                depth /= 2.0;
            }
            cut.extend(better.as_ref().map_or(&pair[..1], |both| both));
        }
        cut.extend(points[1..].last());
        cut
    }
}
