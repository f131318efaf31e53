//! The part of a route that a budget pays for.

use super::{Polyline, Pricer, Segment, Way};
use crate::{Error, Point, types::cost::fits};

impl Pricer<'_> {
    /// The longest beginning of a route that fits `budget` and ends where a unit may stop.
    ///
    /// A part of an any-angle leg is no longer that line, so it is walked, and priced, by steps.
    pub(crate) fn cut(self, polyline: &Polyline, budget: f64) -> Result<Polyline, Error> {
        self.check(polyline)?;
        let can_stop = |at: Point| self.view.stopping(at).is_some();
        // Whole legs, then steps of the next.
        let mut best = (0, 0);
        let (mut spent, mut last) = (0.0, None);
        for (number, segment) in polyline.segments().enumerate() {
            let (mut walked, mut last_step) = (spent, last);
            for (count, step) in single_steps(segment).enumerate() {
                walked += self.turn(last_step.replace(step), step)
                    + self.segment(step).unwrap_or(f64::INFINITY);
                if !fits(walked, budget) {
                    break;
                } else if can_stop(step.to) {
                    best = (number, count + 1);
                }
            }
            spent += self.turn(last.replace(segment), segment)
                + self.segment(segment).unwrap_or(f64::INFINITY);
            if !fits(spent, budget) {
                break;
            } else if can_stop(segment.to) {
                best = (number + 1, 0);
            }
        }
        let part = polyline.segments().nth(best.0).into_iter().flat_map(single_steps).take(best.1);
        let mut cut = Polyline::new(&polyline.geometry, polyline.start());
        polyline
            .segments()
            .take(best.0)
            .chain(part)
            .for_each(|segment| cut.push(segment.to, segment.way));
        Ok(cut)
    }
}

pub(crate) fn single_steps(segment: Segment) -> impl Iterator<Item = Segment> {
    let way = if segment.way == Way::Link { Way::Link } else { Way::Line };
    segment.steps().scan(segment.from, move |at, to| {
        Some(Segment { from: std::mem::replace(at, to), to, way, plane: segment.plane })
    })
}
