//! The orders in which waiting states are visited.

use std::collections::VecDeque;

use super::{Node, Rank, State, heap::Heap};

/// States waiting for a visit. One may be queued twice; the loop skips the later copy.
pub(crate) trait Frontier {
    fn push(&mut self, state: State, rank: Rank);
    fn pop(&mut self) -> Option<State>;
    /// Whether a new way to a state, at `cost`, replaces the one known.
    fn prefers(&self, cost: u64, known: Node) -> bool;
    /// Everything queued, the next first.
    fn list(&self) -> Vec<State>;
}

/// The least rank first.
#[derive(Clone, Debug, Default)]
pub(crate) struct BestFirst {
    heap: Heap,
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
    }
}

impl Frontier for BestFirst {
    #[inline(always)]
    fn push(&mut self, state: State, rank: Rank) {
        if self.current == Some(rank.total) {
            self.ties.push(state);
        } else {
            let low = u64::from(rank.tie) << 32 | u64::from(state);
            self.heap.push(u128::from(rank.total) << 64 | u128::from(low));
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<State> {
        if let Some(state) = self.ties.pop() {
            return Some(state);
        }
        let key = self.heap.pop()?;
        self.current = self.stacks_ties.then_some((key >> 64) as u64);
        Some(key as State)
    }

    #[inline(always)]
    fn prefers(&self, cost: u64, known: Node) -> bool {
        cost < known.cost && (self.reopens || !known.closed)
    }

    fn list(&self) -> Vec<State> {
        let mut keys = self.heap.keys().to_vec();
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
