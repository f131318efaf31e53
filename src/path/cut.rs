//! The part of a route that a budget pays for.

use super::{Polyline, Pricer, Segment, Way};
use crate::{Error, Point, types::cost::Budget};

impl Pricer<'_> {
    /// The longest beginning of a route that `budget` pays for and that ends where a unit may stop.
    /// What lies beyond the unit's reach need not be walkable.
    ///
    /// A part of an any-angle leg is no longer that line, so it is walked, and priced, by steps.
    pub(crate) fn cut(self, polyline: &Polyline, budget: Budget) -> Result<Polyline, Error> {
        self.check(&Polyline::new(&polyline.geometry, polyline.start()))?;
        let can_stop = |at: Point| self.view.stopping(at).is_some();
        // Whole legs, then steps of the next.
        let mut best = (0, 0);
        let (mut spent, mut last) = (0.0, None);
        for (number, segment) in polyline.segments().enumerate() {
            let (mut walked, mut last_step, mut is_over) = (spent, last, false);
            for (count, step) in single_steps(segment).enumerate() {
                let price = self.segment(step);
                let after = walked
                    + self.turn(last_step.replace(step), step)
                    + price.unwrap_or_else(|_| self.least_price(step));
                is_over = self.view.is_held_at(step.from) || !budget.allows(walked, after);
                if is_over || price.is_err() {
                    break;
                } else if can_stop(step.to) {
                    best = (number, count + 1);
                }
                walked = after;
            }
            let price = match self.segment(segment) {
                Ok(price) => price,
                Err(_) if is_over => break,
                // The unit would come to the break, and the check says where it is.
                Err(_) => return self.check(polyline).map(|_| polyline.clone()),
            };
            spent += self.turn(last.replace(segment), segment) + price;
            if !(budget.fits(spent) || segment.follows_grid() && !is_over) {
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

    /// The least that a step which is barred could have cost.
    fn least_price(self, step: Segment) -> f64 {
        if step.way == Way::Link { 0.0 } else { self.view.map.positions().lightest().weight }
    }
}

pub(crate) fn single_steps(segment: Segment) -> impl Iterator<Item = Segment> {
    let way = if segment.way == Way::Link { Way::Link } else { Way::Line };
    segment.steps().scan(segment.from, move |at, to| {
        Some(Segment { from: std::mem::replace(at, to), to, way, plane: segment.plane })
    })
}
