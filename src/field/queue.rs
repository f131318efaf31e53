//! A field's costs, which are floats, in the kernel's bucket queue.

use ordered_float::OrderedFloat;

use crate::kernel::{Ring, State};

/// A position, with the cost that it had when it was queued.
pub(super) type Entry = (OrderedFloat<f64>, State);

/// A cost with its bucket's number, worked out ahead of the push.
#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    pub(super) cost: f64,
    bucket: u64,
}

/// A bucket is as wide as the cheapest step, so no step can improve a position in its own bucket,
/// and a bucket needs no sorting. A cheaper link can, and what it reaches is served in order after
/// the bucket. A position is thus expanded at most twice.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    pub(super) ring: Ring<Entry>,
    per_cost: f64,
}

impl Queue {
    pub(super) fn begin(&mut self, cheapest_step: f64) {
        self.per_cost = 1.0 / cheapest_step;
    }

    /// Adding 1.5 x 2^52 leaves the rounded product in the low bits, more cheaply than a cast. Only
    /// the order matters, and that holds for any cost.
    #[inline(always)]
    pub(super) fn key(&self, cost: f64) -> Key {
        let shifted = cost * self.per_cost + 6_755_399_441_055_744.0;
        Key { cost, bucket: (if shifted > 0.0 { shifted } else { 0.0 }).to_bits() }
    }

    /// Adds a goal, or a position that a link has led to.
    pub(super) fn push_in_order(&mut self, cost: f64, state: State) {
        self.ring.push_in_order(self.key(cost).bucket, (OrderedFloat(cost), state));
    }

    /// Adds positions that a step has led to.
    #[inline(always)]
    pub(super) fn extend(&mut self, entries: impl IntoIterator<Item = (Key, State)>) {
        let entries = entries.into_iter();
        self.ring.extend(entries.map(|(key, state)| (key.bucket, (OrderedFloat(key.cost), state))));
    }
}
