//! A movement range for a unit that has ground to avoid.
//!
//! The best way to a position may spend too much to go on, where a worse one does not. So a
//! position is visited again by each way that spends less than all the better ones did.

use std::{cmp::Reverse, collections::BinaryHeap};

use ordered_float::OrderedFloat;
use rustc_hash::FxHashMap;

use super::range::{Arrival, MoveRange};
use crate::{NoPath, Point, map::VIA_NOTHING, path::Pricer, types::cost::Budget};

impl MoveRange {
    pub(super) fn safest(
        pricer: Pricer<'_>,
        start: Point,
        budget: Budget,
        max_expansions: Option<u64>,
    ) -> Result<Self, NoPath> {
        let (view, wary) = (pricer.view, pricer.view.clone().with_penalties(true));
        let mut range = Self::empty(view);
        // Each way that has been queued, with its penalties.
        let mut ways = vec![(Arrival::first(view, start), 0.0)];
        let mut queue = BinaryHeap::from([Reverse((OrderedFloat(0.0), 0))]);
        let mut least_spent = FxHashMap::<(Point, u8), f64>::default();
        let place =
            |it: &Arrival| (it.at, if pricer.turn_cost > 0.0 { it.heading } else { VIA_NOTHING });
        let mut visits = 0;
        while let Some(Reverse((_, number))) = queue.pop() {
            let (arrival, penalties) = ways[number];
            let least = least_spent.entry(place(&arrival)).or_insert(f64::INFINITY);
            if arrival.cost > *least - 1e-9 {
                continue;
            }
            if max_expansions == Some(u64::from(visits)) {
                return Err(NoPath::ExpansionLimit);
            }
            *least = arrival.cost;
            range.add(view, arrival);
            view.moves(view.layout.state_inside(arrival.at), false, |step| {
                let next = range.after(pricer, visits, step);
                let is_new = least_spent.get(&place(&next)).is_none_or(|&it| next.cost < it);
                if is_new && budget.allows(arrival.cost, next.cost) {
                    let penalties = penalties + (wary.price(step) - view.price(step));
                    queue.push(Reverse((OrderedFloat(next.cost + penalties), ways.len())));
                    ways.push((next, penalties));
                }
            });
            visits += 1;
        }
        Ok(range)
    }
}
