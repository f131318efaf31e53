//! A best-first queue for ranks that are small multiples of one cost.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{BestFirst, Frontier, Node, Rank, State};

const RING: usize = u64::BITS as usize;

/// The least total first and, among equals, the newest.
///
/// On hexagons every step has the same length, so with a few whole weights only a few totals are
/// waiting at any time. Each has a stack of its own, and nothing needs sorting.
#[derive(Clone, Debug, Default)]
pub(crate) struct Levels {
    /// What the totals of neighbouring stacks differ by. If zero, `sorted` serves instead.
    grain: u64,
    /// 2^64 / grain, rounded up.
    reciprocal: u64,
    stacks: Vec<Vec<State>>,
    /// The place and total of the current stack.
    first: usize,
    total: u64,
    /// A bit for each stack that holds something, the current one lowest.
    filled: u64,
    /// Totals that have no stack.
    others: BinaryHeap<Reverse<(u64, State)>>,
    sorted: BestFirst,
}

impl Levels {
    /// The greatest common divisor of some costs, or zero if it is too fine to be of use.
    pub(crate) fn grain(costs: impl Iterator<Item = u64>) -> u64 {
        let (mut grain, mut greatest) = (0, 0);
        for mut cost in costs {
            greatest = cost.max(greatest);
            while cost != 0 {
                (grain, cost) = (cost, grain % cost);
            }
            if greatest / grain.max(1) >= RING as u64 / 2 {
                return 0;
            }
        }
        grain
    }

    /// Empties the queue for a new search. The flags are as for [`BestFirst::reset`].
    pub(crate) fn reset(&mut self, grain: u64, reopens: bool, stacks_ties: bool) {
        while self.filled != 0 {
            self.stacks[(self.first + self.filled.trailing_zeros() as usize) % RING].clear();
            self.filled &= self.filled - 1;
        }
        self.stacks.resize_with(if grain == 0 { 0 } else { RING }, Vec::new);
        self.others.clear();
        self.sorted.reset(reopens, stacks_ties);
        (self.grain, self.reciprocal) = (grain, u64::MAX / grain.max(2) + 1);
        (self.first, self.total) = (0, 0);
    }

    #[cold]
    fn push_other(&mut self, state: State, total: u64) {
        self.others.push(Reverse((total, state)));
    }

    /// Takes the least of `others`, if no stack has a lower total.
    #[cold]
    fn pop_other(&mut self) -> Option<State> {
        let Reverse((total, _)) = *self.others.peek()?;
        if self.filled == 0 {
            self.total = total;
        } else if total > self.total + u64::from(self.filled.trailing_zeros()) * self.grain {
            return None;
        }
        self.others.pop().map(|Reverse((_, state))| state)
    }
}

impl Frontier for Levels {
    #[inline(always)]
    fn push(&mut self, state: State, rank: Rank) {
        if self.grain == 0 {
            return self.sorted.push(state, rank);
        }
        let above = rank.total.wrapping_sub(self.total);
        let level = ((u128::from(above) * u128::from(self.reciprocal)) >> 64) as u64;
        if level < RING as u64 && level * self.grain == above {
            self.stacks[(self.first + level as usize) % RING].push(state);
            self.filled |= 1 << level;
        } else {
            self.push_other(state, rank.total);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<State> {
        if self.grain == 0 {
            return self.sorted.pop();
        } else if !self.others.is_empty()
            && let Some(state) = self.pop_other()
        {
            return Some(state);
        } else if self.filled & 1 == 0 {
            let skipped = self.filled.trailing_zeros();
            self.filled = self.filled.checked_shr(skipped)?;
            self.first = (self.first + skipped as usize) % RING;
            self.total += u64::from(skipped) * self.grain;
        }
        let stack = &mut self.stacks[self.first];
        self.filled ^= u64::from(stack.len() == 1);
        stack.pop()
    }

    #[inline(always)]
    fn prefers(&self, cost: u64, known: Node) -> bool {
        self.sorted.prefers(cost, known)
    }

    #[inline(always)]
    fn prefers_any_cheaper(&self) -> bool {
        self.sorted.prefers_any_cheaper()
    }

    fn list(&self) -> Vec<State> {
        let mut rest = self.clone();
        std::iter::from_fn(|| rest.pop()).collect()
    }
}
