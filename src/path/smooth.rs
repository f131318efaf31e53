//! Replacing detours of a route with straight lines.

use super::{Leg, Route, Tariff, Way, cut::single_steps};
use crate::types::cost::fits;

impl Tariff<'_> {
    /// A route with the same ends and links that costs no more than `route`, which costs `cost`.
    pub(crate) fn smooth(self, route: &Route, cost: f64) -> (Route, f64) {
        let mut best = (route.clone(), cost);
        // The first pass may turn at any step; the second drops turns that the first made needless.
        for by_steps in [true, false] {
            let mut legs = Vec::new();
            for leg in best.0.legs() {
                if by_steps && leg.follows_grid() {
                    legs.extend(single_steps(leg));
                } else {
                    legs.push(leg);
                }
            }
            let mut shorter = Route::new(route.start());
            for stretch in legs.chunk_by(|a, b| a.way != Way::Link && b.way != Way::Link) {
                self.shorten(stretch, &mut shorter);
            }
            // A shortcut can add a turn at either end, so the whole is priced again.
            if let Some(cost) = self.check(&shorter).ok().filter(|&new| fits(new, best.1)) {
                best = (shorter, cost.min(best.1));
            }
        }
        best
    }

    /// Adds `legs` to `route`, joining as many at a time as one line can replace.
    fn shorten(self, legs: &[Leg], route: &mut Route) {
        let way = Way::line(self.view.map.rules().is_four_way());
        let (mut spent, mut last) = (vec![0.0], None);
        for &leg in legs {
            let cost = self.turn(last.replace(leg), leg) + self.leg(leg).unwrap_or(0.0);
            spent.push(spent[spent.len() - 1] + cost);
        }
        let mut first = 0;
        while first < legs.len() {
            let turn_before =
                self.turn(first.checked_sub(1).map(|before| legs[before]), legs[first]);
            let can_join = |end: usize| {
                let line = Leg { from: legs[first].from, to: legs[end - 1].to, way };
                let detour = spent[end] - spent[first] - turn_before;
                line.from == line.to || self.leg(line).is_ok_and(|cost| fits(cost, detour))
            };
            // Doubling and then halving keeps a long line from costing the square of its length.
            let (mut end, mut stride, mut growing) = (first + 1, 1, true);
            while stride > 0 && end < legs.len() {
                let further = (end + stride).min(legs.len());
                if can_join(further) {
                    end = further;
                } else {
                    growing = false;
                }
                stride = if growing { stride * 2 } else { stride / 2 };
            }
            route.push(legs[end - 1].to, if end == first + 1 { legs[first].way } else { way });
            first = end;
        }
    }
}
