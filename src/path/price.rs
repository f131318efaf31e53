//! Checking a route and working out its cost, in floating point and from the map's own weights.

use super::{Leg, Route, Way};
use crate::{Error, map::View};

/// What one query charges for a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tariff<'a> {
    pub(crate) view: &'a View<'a>,
    pub(crate) turn_cost: f64,
}

impl Tariff<'_> {
    /// The cost of a leg or, if it cannot be walked, how many of its steps can.
    pub(crate) fn leg(self, leg: Leg) -> Result<f64, usize> {
        if leg.way == Way::Link {
            return self.view.passage_cost(leg.from, leg.to).ok_or(0);
        }
        let from = self.view.layout.state(leg.from).ok_or(0_usize)?;
        let (steps, weights) = self.view.walk(from, leg.to, leg.way == Way::FourWayLine)?;
        Ok(if leg.from.x == leg.to.x || leg.from.y == leg.to.y {
            weights
        } else if leg.follows_grid() {
            weights * self.view.map.rules().diagonal_length.exact
        } else {
            leg.from.distance(leg.to) * weights / steps as f64
        })
    }

    /// What turning from one leg into the next adds.
    pub(crate) fn turn(self, last: Option<Leg>, next: Leg) -> f64 {
        if self.turn_cost > 0.0 && last.is_some_and(|last| last.turns_into(next)) {
            self.turn_cost
        } else {
            0.0
        }
    }

    /// The cost of a route, or where it first fails.
    pub(crate) fn check(self, route: &Route) -> Result<f64, Error> {
        if self.view.starting(route.start()).is_none() {
            return Err(Error::BrokenPath { step: 0, at: route.start() });
        }
        let (mut cost, mut last) = (0.0, None);
        for (number, leg) in route.legs().enumerate() {
            cost += self.turn(last.replace(leg), leg)
                + self.leg(leg).map_err(|walked| {
                    let before: usize =
                        route.legs().take(number).map(|leg| leg.steps().count()).sum();
                    Error::BrokenPath {
                        step: before + walked + 1,
                        at: leg.steps().nth(walked).unwrap_or(leg.to),
                    }
                })?;
        }
        Ok(cost)
    }

    /// The cost of a route of grid steps that a search has just found on this very map. On ground
    /// of one weight, that needs only its waypoints.
    pub(crate) fn trust(self, route: &Route) -> Result<f64, Error> {
        let map = self.view.map;
        if !(self.view.is_plain() && map.positions().is_uniform() && route.unusual.is_empty())
            || self.turn_cost > 0.0
        {
            return self.check(route);
        }
        let (mut steps, mut diagonal) = (0_u32, 0_u32);
        for (from, to) in route.waypoints.iter().zip(&route.waypoints[1..]) {
            let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
            steps += dx.max(dy);
            diagonal += dx.min(dy);
        }
        let length =
            f64::from(steps - diagonal) + f64::from(diagonal) * map.rules().diagonal_length.exact;
        Ok(length * map.positions().lightest().weight)
    }
}
