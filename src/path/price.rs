//! Checking a route and working out its cost, in floating point and from the map's own weights.

use super::{Polyline, Segment, Way};
use crate::{
    Error,
    map::{Options, View},
};

/// What one query charges for a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pricer<'a> {
    pub(crate) view: &'a View<'a>,
    pub(crate) turn_cost: f64,
}

impl<'a> Pricer<'a> {
    pub(crate) fn new(view: &'a View<'a>, options: &Options) -> Self {
        Self { view, turn_cost: options.turn_cost }
    }

    /// The cost of a leg or, if it cannot be walked, how many of its steps can.
    pub(crate) fn segment(self, segment: Segment) -> Result<f64, usize> {
        if segment.way == Way::Link {
            return self.view.passage_cost(segment.from, segment.to).ok_or(0);
        }
        let from = self.view.layout.state(segment.from).ok_or(0_usize)?;
        self.view.line_price(from, segment.to, segment.way == Way::FourWayLine, None)
    }

    /// What turning into a leg adds, from the last one or from the way that the unit first faces.
    pub(crate) fn turn(self, last: Option<Segment>, next: Segment) -> f64 {
        let at_first = || next.way != Way::Link && self.view.turns_at_first(next.from, next.to);
        if self.turn_cost > 0.0 && last.map_or_else(at_first, |last| last.turns_into(next)) {
            self.turn_cost
        } else {
            0.0
        }
    }

    /// The cost of a route, or where it first fails.
    pub(crate) fn check(self, polyline: &Polyline) -> Result<f64, Error> {
        polyline.check_shape(self.view.map.geometry())?;
        if self.view.starting(polyline.start()).is_none() {
            return Err(Error::BrokenPath { step: 0, at: polyline.start() });
        }
        let (mut cost, mut last) = (0.0, None);
        for (number, segment) in polyline.segments().enumerate() {
            cost += self.turn(last.replace(segment), segment)
                + self.segment(segment).map_err(|walked| {
                    let before: usize = polyline
                        .segments()
                        .take(number)
                        .map(|segment| segment.steps().count())
                        .sum();
                    Error::BrokenPath {
                        step: before + walked + 1,
                        at: segment.steps().nth(walked).unwrap_or(segment.to),
                    }
                })?;
        }
        Ok(cost)
    }

    /// As [`check`](Self::check), without any penalties: what a unit really pays.
    pub(crate) fn paid(self, polyline: &Polyline) -> Result<f64, Error> {
        Pricer { view: &self.view.clone().with_penalties(false), ..self }.check(polyline)
    }

    /// The cost of a route of grid steps that a search has just found on this very map. On ground
    /// of one weight, that needs only its waypoints.
    pub(crate) fn trust(self, polyline: &Polyline) -> Result<f64, Error> {
        let map = self.view.map;
        if !(self.view.is_plain() && map.positions().is_uniform() && polyline.unusual.is_empty())
            || map.has_step_costs()
            || self.turn_cost > 0.0
        {
            return self.check(polyline);
        }
        let (mut steps, mut diagonal) = (0_u32, 0_u32);
        for (from, to) in polyline.waypoints.iter().zip(&polyline.waypoints[1..]) {
            let (dx, dy) = if map.is_regular() {
                (from.x.abs_diff(to.x), from.y.abs_diff(to.y))
            } else {
                let (dx, dy) = map.geometry().plane(*from).steps_apart(*from, *to);
                (dx as u32, dy as u32)
            };
            steps += dx.max(dy);
            diagonal += dx.min(dy);
        }
        let length =
            f64::from(steps - diagonal) + f64::from(diagonal) * map.rules().diagonal_length.exact;
        Ok(length * map.positions().lightest().weight)
    }
}
