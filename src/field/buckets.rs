//! A bucket queue that stays exact whatever the costs.

use std::{cmp::Reverse, collections::BinaryHeap};

use ordered_float::OrderedFloat;

use crate::kernel::State;

const RING: usize = u64::BITS as usize;

type Heap = BinaryHeap<Reverse<(OrderedFloat<f64>, State)>>;

/// A cost with its bucket's number, worked out ahead of the push.
#[derive(Clone, Copy, Default)]
pub(super) struct Ticket {
    pub(super) cost: f64,
    number: i64,
}

/// Buckets as wide as the cheapest step, in a ring, with a heap for whatever the ring cannot hold.
///
/// No step can improve a state in its own bucket, so a bucket needs no sorting. A cheaper link
/// can; what it reaches goes to the heap, which is served in order after the bucket. A state is
/// thus expanded at most twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buckets {
    /// The current bucket's number.
    number: i64,
    ring: Vec<Vec<(f64, State)>>,
    /// A bit for each bucket of the ring that holds something.
    filled: u64,
    heap: Heap,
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
        push_to_heap(&mut self.heap, cost, state);
    }

    fn number_for(&self, cost: f64) -> i64 {
        bucket_number(cost, self.per_cost)
    }

    #[inline(always)]
    pub(super) fn ticket(&self, cost: f64) -> Ticket {
        Ticket { cost, number: self.number_for(cost) }
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, entries: impl IntoIterator<Item = (Ticket, State)>) {
        let (ring, next) = (&mut self.ring[..RING], self.number + 1);
        let mut filled = self.filled;
        for (Ticket { cost, number }, state) in entries {
            if ((number - next) as u64) < RING as u64 - 1 {
                let slot = number as usize % RING;
                ring[slot].push((cost, state));
                filled |= 1 << slot;
            } else {
                push_to_heap(&mut self.heap, cost, state);
            }
        }
        self.filled = filled;
    }

    /// Replaces `batch` with the next bucket, or the heap's least. False if nothing is left.
    pub(super) fn take_batch(&mut self, batch: &mut Vec<(f64, State)>) -> bool {
        let ahead = self.filled.rotate_right(self.number as u32 % u64::BITS).trailing_zeros();
        let in_ring = if self.filled == 0 { i64::MAX } else { self.number + i64::from(ahead) };
        let in_heap = self.heap.peek().map_or(i64::MAX, |least| self.number_for(least.0.0.0));
        batch.clear();
        if in_heap < in_ring {
            self.number = in_heap;
            batch.extend(self.heap.pop().map(|Reverse((cost, state))| (cost.0, state)));
        } else if self.filled != 0 {
            let slot = in_ring as usize % RING;
            std::mem::swap(batch, &mut self.ring[slot]);
            self.filled &= !(1 << slot);
            self.number = in_ring;
            // The bucket's memory goes to one that is about to need some.
            let idle =
                (1..8).map(|it| (slot + it) % RING).find(|&it| self.ring[it].capacity() == 0);
            self.ring.swap(slot, idle.unwrap_or(slot));
        }
        !batch.is_empty()
    }
}

/// Adding 1.5 x 2^52 leaves the rounded product in the low bits, more cheaply than a cast. Only
/// the order matters, and that holds for any cost.
#[inline(always)]
fn bucket_number(cost: f64, per_cost: f64) -> i64 {
    let shifted = cost * per_cost + 6_755_399_441_055_744.0;
    (if shifted > 0.0 { shifted } else { 0.0 }).to_bits() as i64
}

#[cold]
fn push_to_heap(heap: &mut Heap, cost: f64, state: State) {
    heap.push(Reverse((OrderedFloat(cost), state)));
}
