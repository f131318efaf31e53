//! The queue that all of a crowd's searches share, each while it runs.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{kernel::State, types::cost::Cost};

const LENGTH: u64 = u64::BITS as u64;

/// A position, with the cost that it had when it was queued.
pub(super) type Entry = (State, Cost);

/// Unsorted buckets of nearly equal rank, in a ring, with a heap for ranks beyond it.
#[derive(Clone, Debug, Default)]
pub(in crate::crowd) struct Ring {
    buckets: Vec<Vec<Entry>>,
    /// A bit for each bucket that holds something.
    filled: u64,
    /// The number of the first bucket. A rank's number is the rank shifted right by `shift`.
    first: u64,
    shift: u32,
    beyond: BinaryHeap<Reverse<(u64, Entry)>>,
}

impl Ring {
    /// Readies an empty ring for ranks from `least` up, in buckets no wider than `width`.
    pub(super) fn begin(&mut self, least: Cost, width: Cost) {
        self.buckets.resize_with(LENGTH as usize, Vec::new);
        self.shift = width.max(1).ilog2();
        self.first = least >> self.shift;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, rank: Cost, entry: Entry) {
        let number = (rank >> self.shift).max(self.first);
        if number - self.first < LENGTH {
            self.buckets[(number % LENGTH) as usize].push(entry);
            self.filled |= 1 << (number % LENGTH);
        } else {
            self.beyond.push(Reverse((number, entry)));
        }
    }

    /// Swaps the first bucket for an empty `batch`, and gives a rank that nothing left is below.
    pub(super) fn take(&mut self, batch: &mut Vec<Entry>) -> Option<Cost> {
        let ahead = self.filled.rotate_right((self.first % LENGTH) as u32).trailing_zeros();
        let in_ring = (self.filled != 0).then(|| self.first + u64::from(ahead));
        self.first = in_ring.into_iter().chain(self.beyond.peek().map(|it| it.0.0)).min()?;
        std::mem::swap(batch, &mut self.buckets[(self.first % LENGTH) as usize]);
        self.filled &= !(1 << (self.first % LENGTH));
        while let Some(&Reverse((_, entry))) = self.beyond.peek().filter(|it| it.0.0 == self.first)
        {
            batch.push(entry);
            self.beyond.pop();
        }
        Some(self.first << self.shift)
    }

    /// Empties it, in no order.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = Entry> {
        self.filled = 0;
        self.buckets
            .iter_mut()
            .flat_map(|it| it.drain(..))
            .chain(self.beyond.drain().map(|it| it.0.1))
    }
}
