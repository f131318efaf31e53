//! A bucket queue: entries wait unsorted in numbered buckets, and the lowest bucket goes first.

use std::{cmp::Reverse, collections::BinaryHeap};

const LENGTH: u64 = u64::BITS as u64;

/// The next buckets lie in a ring, and a heap holds the entries of any others.
#[derive(Clone, Debug)]
pub(crate) struct Ring<T> {
    buckets: Vec<Vec<T>>,
    /// A bit for each bucket that holds something.
    filled: u64,
    /// The number of the bucket that was taken last. The ring begins with it.
    first: u64,
    others: BinaryHeap<Reverse<(u64, T)>>,
}

impl<T: Ord> Default for Ring<T> {
    fn default() -> Self {
        let buckets = std::iter::repeat_with(Vec::new).take(LENGTH as usize).collect();
        Self { buckets, filled: 0, first: 0, others: BinaryHeap::new() }
    }
}

impl<T: Copy + Ord> Ring<T> {
    /// Moves an empty ring to the lowest bucket that is expected.
    pub(crate) fn begin(&mut self, first: u64) {
        self.first = first;
    }

    /// Adds entries, each with the number of its bucket.
    #[inline(always)]
    pub(crate) fn extend(&mut self, entries: impl IntoIterator<Item = (u64, T)>) {
        let (buckets, first) = (&mut self.buckets[..LENGTH as usize], self.first);
        let mut filled = self.filled;
        for (number, entry) in entries {
            if number.wrapping_sub(first) < LENGTH {
                buckets[(number % LENGTH) as usize].push(entry);
                filled |= 1 << (number % LENGTH);
            } else {
                push_to_heap(&mut self.others, number, entry);
            }
        }
        self.filled = filled;
    }

    /// Adds an entry that is taken by itself, in order among its like, after the rest of its bucket.
    pub(crate) fn push_in_order(&mut self, number: u64, entry: T) {
        push_to_heap(&mut self.others, number, entry);
    }

    /// Replaces `batch` with the lowest bucket, or with the heap's least entry. Gives its number.
    pub(crate) fn take(&mut self, batch: &mut Vec<T>) -> Option<u64> {
        let ahead = self.filled.rotate_right((self.first % LENGTH) as u32).trailing_zeros();
        let in_ring = (self.filled != 0).then(|| self.first + u64::from(ahead));
        batch.clear();
        let is_lower = |least: &Reverse<(u64, T)>| in_ring.is_none_or(|number| least.0.0 < number);
        if self.others.peek().is_some_and(is_lower) {
            let Reverse((number, entry)) = self.others.pop()?;
            self.first = if in_ring.is_some() { number.max(self.first) } else { number };
            batch.push(entry);
            return Some(number);
        }
        self.first = in_ring?;
        let slot = (self.first % LENGTH) as usize;
        std::mem::swap(batch, &mut self.buckets[slot]);
        self.filled &= !(1 << slot);
        // The bucket's memory goes to one that is about to need some.
        let mut next = (1..8).map(|it| (slot + it) % LENGTH as usize);
        let idle = next.find(|&it| self.buckets[it].capacity() == 0);
        self.buckets.swap(slot, idle.unwrap_or(slot));
        in_ring
    }

    /// Empties it, in no order.
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = T> {
        self.filled = 0;
        let others = self.others.drain().map(|it| it.0.1);
        self.buckets.iter_mut().flat_map(|it| it.drain(..)).chain(others)
    }
}

#[cold]
fn push_to_heap<T: Ord>(heap: &mut BinaryHeap<Reverse<(u64, T)>>, number: u64, entry: T) {
    heap.push(Reverse((number, entry)));
}
