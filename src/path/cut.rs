//! The part of a route that a budget pays for.

use super::{Leg, Route, Tariff, Way};
use crate::{Error, Point, types::cost::fits};

impl Tariff<'_> {
    /// The longest beginning of a route that fits `budget` and ends where a unit may stop.
    ///
    /// A part of an any-angle leg is no longer that line, so it is walked, and priced, by steps.
    pub(crate) fn cut(self, route: &Route, budget: f64) -> Result<Route, Error> {
        self.check(route)?;
        let can_stop = |at: Point| self.view.stopping(at).is_some();
        // Whole legs, then steps of the next.
        let mut best = (0, 0);
        let (mut spent, mut last) = (0.0, None);
        for (number, leg) in route.legs().enumerate() {
            let (mut walked, mut last_step) = (spent, last);
            for (count, step) in single_steps(leg).enumerate() {
                walked += self.turn(last_step.replace(step), step)
                    + self.leg(step).unwrap_or(f64::INFINITY);
                if !fits(walked, budget) {
                    break;
                } else if can_stop(step.to) {
                    best = (number, count + 1);
                }
            }
            spent += self.turn(last.replace(leg), leg) + self.leg(leg).unwrap_or(f64::INFINITY);
            if !fits(spent, budget) {
                break;
            } else if can_stop(leg.to) {
                best = (number + 1, 0);
            }
        }
        let part = route.legs().nth(best.0).into_iter().flat_map(single_steps).take(best.1);
        let mut cut = Route::new(route.start());
        route.legs().take(best.0).chain(part).for_each(|leg| cut.push(leg.to, leg.way));
        Ok(cut)
    }
}

pub(crate) fn single_steps(leg: Leg) -> impl Iterator<Item = Leg> {
    let way = if leg.way == Way::Link { Way::Link } else { Way::Line };
    leg.steps().scan(leg.from, move |at, to| Some(Leg { from: std::mem::replace(at, to), to, way }))
}
