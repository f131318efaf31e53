//! The orders in which waiting states are visited.

use std::collections::VecDeque;

use super::{
    Node, Rank, State,
    buckets::{Buckets, join},
    heap::Heap,
};

/// States waiting for a visit. One may be queued twice; the loop skips the later copy.
pub(crate) trait Frontier {
    fn push(&mut self, state: State, rank: Rank);
    fn pop(&mut self) -> Option<State>;
    /// Whether a new way to a state, at `cost`, replaces the one known.
    fn prefers(&self, cost: u64, known: Node) -> bool;
    /// Whether that is so for any lower cost, and for no other.
    #[inline(always)]
    fn prefers_any_cheaper(&self) -> bool {
        false
    }
    /// Everything queued, the next first.
    fn list(&self) -> Vec<State>;
}

/// The least rank first.
#[derive(Clone, Debug, Default)]
pub(crate) struct BestFirst {
    /// What the buckets do not take, or everything if they are not in use.
    heap: Heap,
    buckets: Buckets,
    has_buckets: bool,
    /// States that tie with the one being expanded. They would be popped next anyway.
    ties: Vec<State>,
    /// The total that `ties` share, when they are in use.
    current: Option<u64>,
    stacks_ties: bool,
    reopens: bool,
}

impl BestFirst {
    /// Empties the queue for a new search.
    ///
    /// `reopens` lets a cheaper way to a closed state count, which keeps a search exact under an
    /// estimate that is admissible but not consistent. `stacks_ties` visits states of the current
    /// total newest first, whatever their `tie`, and spares them the heap.
    pub(crate) fn reset(&mut self, reopens: bool, stacks_ties: bool) {
        self.heap.clear();
        self.ties.clear();
        (self.current, self.reopens, self.stacks_ties) = (None, reopens, stacks_ties);
        self.has_buckets = false;
    }

    /// Makes an empty queue quicker for a search whose totals rise by steps of about `step`. The
    /// order is the same.
    pub(crate) fn expect_steps_of(&mut self, step: u64) {
        self.buckets.reset(step / 32);
        self.has_buckets = true;
    }

    /// The total of the last state given, if ties are stacked.
    pub(crate) fn latest_total(&self) -> Option<u64> {
        self.current
    }

    #[inline(always)]
    fn pop_key(&mut self) -> Option<u128> {
        if !self.has_buckets {
            return self.heap.pop();
        }
        let least = self.buckets.least();
        if self.heap.peek().is_none_or(|key| least < key) {
            return self.buckets.pop();
        }
        self.heap.pop().inspect(|key| self.buckets.follow((key >> 64) as u64))
    }
}

impl Frontier for BestFirst {
    #[inline(always)]
    fn push(&mut self, state: State, rank: Rank) {
        if self.current == Some(rank.total) {
            self.ties.push(state);
        } else {
            let low = u64::from(rank.tie) << 32 | u64::from(state);
            if !(self.has_buckets && self.buckets.push(rank.total, low)) {
                self.heap.push(join([rank.total, low]));
            }
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<State> {
        if let Some(state) = self.ties.pop() {
            return Some(state);
        }
        let key = self.pop_key()?;
        self.current = self.stacks_ties.then_some((key >> 64) as u64);
        Some(key as State)
    }

    #[inline(always)]
    fn prefers(&self, cost: u64, known: Node) -> bool {
        cost < known.cost && (self.reopens || !known.closed)
    }

    #[inline(always)]
    fn prefers_any_cheaper(&self) -> bool {
        self.reopens
    }

    fn list(&self) -> Vec<State> {
        let mut keys = self.heap.keys().to_vec();
        keys.extend(self.buckets.keys().filter(|_| self.has_buckets));
        keys.sort_unstable();
        self.ties.iter().rev().copied().chain(keys.into_iter().map(|key| key as State)).collect()
    }
}

/// The oldest first, for breadth-first search, or the newest, for depth-first.
#[derive(Clone, Debug, Default)]
pub(crate) struct InOrder {
    /// The next is at the front.
    queue: VecDeque<State>,
    newest_first: bool,
}

impl InOrder {
    pub(crate) fn reset(&mut self, newest_first: bool) {
        self.queue.clear();
        self.newest_first = newest_first;
    }
}

impl Frontier for InOrder {
    #[inline]
    fn push(&mut self, state: State, _: Rank) {
        if self.newest_first { self.queue.push_front(state) } else { self.queue.push_back(state) }
    }

    #[inline]
    fn pop(&mut self) -> Option<State> {
        self.queue.pop_front()
    }

    #[inline]
    fn prefers(&self, _: u64, known: Node) -> bool {
        self.newest_first && !known.closed
    }

    fn list(&self) -> Vec<State> {
        self.queue.iter().copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_change_no_order() {
        let mut random = fastrand::Rng::with_seed(1);
        let [mut plain, mut quick] = [(); 2].map(|()| BestFirst::default());
        for step in [1, 100, 5000, 1 << 40] {
            plain.reset(true, true);
            quick.reset(true, true);
            quick.expect_steps_of(step);
            for state in 0..30_000 {
                if random.u32(..100) < if state % 3000 < 1500 { 65 } else { 30 } {
                    let rise = [50, 200, 200, 100_000][random.usize(..4)];
                    let total = (plain.current.unwrap_or(0) + random.u64(..rise)).saturating_sub(5);
                    let rank = Rank { total, tie: random.u32(..3) };
                    plain.push(state, rank);
                    quick.push(state, rank);
                } else {
                    assert_eq!(quick.pop(), plain.pop());
                }
                assert!(state % 500 != 0 || quick.list() == plain.list());
            }
        }
    }
}
