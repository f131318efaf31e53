//! A bucket queue that stays exact whatever the costs.

use std::{cmp::Reverse, collections::BinaryHeap};

use ordered_float::OrderedFloat;

use crate::kernel::State;

const RING: usize = u64::BITS as usize;

/// Buckets as wide as the cheapest step, in a ring, with a heap for whatever the ring cannot hold.
///
/// No step can improve a state in its own bucket, so a bucket needs no sorting. A cheaper link
/// can; what it reaches goes to the heap, which is served in order after the bucket. A state is
/// thus expanded at most twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buckets {
    current: Vec<(f64, State)>,
    /// The current bucket's number.
    number: i64,
    ring: Vec<Vec<(f64, State)>>,
    /// A bit for each bucket of the ring that holds something.
    filled: u64,
    heap: BinaryHeap<Reverse<(OrderedFloat<f64>, State)>>,
    per_cost: f64,
}

impl Buckets {
    /// Readies a drained queue, before its first states are [seeded](Self::seed).
    pub(super) fn begin(&mut self, cheapest_step: f64) {
        self.ring.resize_with(RING, Vec::new);
        (self.number, self.per_cost) = (0, 1.0 / cheapest_step);
    }

    pub(super) fn seed(&mut self, cost: f64, state: State) {
        let number = self.number_for(cost);
        self.number = if self.heap.is_empty() { number } else { self.number.min(number) };
        self.push_to_heap(cost, state);
    }

    #[inline(always)]
    fn number_for(&self, cost: f64) -> i64 {
        (cost * self.per_cost) as i64
    }

    #[inline(always)]
    pub(super) fn push(&mut self, cost: f64, state: State) {
        let number = self.number_for(cost);
        if (1..RING as i64).contains(&(number - self.number)) {
            let slot = number as usize % RING;
            self.ring[slot].push((cost, state));
            self.filled |= 1 << slot;
        } else {
            self.push_to_heap(cost, state);
        }
    }

    #[inline(never)]
    fn push_to_heap(&mut self, cost: f64, state: State) {
        self.heap.push(Reverse((OrderedFloat(cost), state)));
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(f64, State)> {
        self.current.pop().or_else(|| self.pop_beyond_bucket())
    }

    #[inline(never)]
    fn pop_beyond_bucket(&mut self) -> Option<(f64, State)> {
        let ahead = self.filled.rotate_right(self.number as u32 % u64::BITS).trailing_zeros();
        let in_ring = if self.filled == 0 { i64::MAX } else { self.number + i64::from(ahead) };
        let in_heap = self.heap.peek().map_or(i64::MAX, |least| self.number_for(least.0.0.0));
        if in_heap < in_ring {
            self.number = in_heap;
            return self.heap.pop().map(|Reverse((cost, state))| (cost.0, state));
        }
        if self.filled != 0 {
            let slot = in_ring as usize % RING;
            std::mem::swap(&mut self.current, &mut self.ring[slot]);
            self.filled &= !(1 << slot);
            self.number = in_ring;
        }
        self.current.pop()
    }
}
