//! The search loops and their memory. Nothing here knows what a state stands for.
//!
//! A search is a [`Space`] (how to expand a state), a [`Guide`] (how to rank one, and when to
//! stop), a [`Pool`] and a [`Frontier`]. The last two hold all its progress, so it can pause.

mod buckets;
mod frontier;
mod heap;
mod one_way;
mod pool;
mod ring;
mod sparse;
mod two_way;

pub(crate) use frontier::{BestFirst, Frontier, InOrder};
pub(crate) use heap::Heap;
pub(crate) use one_way::{OneWay, waiting};
pub(crate) use pool::{AnyPool, DensePool, PagedPool, Pool, StepPool, ancestry};
pub(crate) use ring::Ring;
pub(crate) use sparse::SparsePool;
pub(crate) use two_way::{Reversible, TwoWay};

/// A search state's number. Its meaning belongs to the [`Space`].
pub(crate) type State = u32;

/// What a search has learnt about one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    /// The kernel only compares costs, so any encoding that keeps their order will do.
    pub(crate) cost: u64,
    /// The state itself, where the search began.
    pub(crate) parent: State,
    /// The space's own note of how the state was reached, below 128.
    pub(crate) via: u8,
    pub(crate) closed: bool,
}

impl Node {
    #[inline]
    pub(crate) const fn open(cost: u64, parent: State, via: u8) -> Self {
        Self { cost, parent, via, closed: false }
    }
}

/// A state's place in a best-first queue: the least `total` goes first, then the least `tie`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rank {
    pub(crate) total: u64,
    pub(crate) tie: u32,
}

/// How to expand a state.
pub(crate) trait Space {
    /// Offers every successor of `state` to `sink`.
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink);
}

/// Where a [`Space`] puts successors.
pub(crate) trait Sink {
    /// Offers a way to `state`, which is kept if it beats the one known.
    fn offer(&mut self, state: State, node: Node);
    fn known(&self, state: State) -> Option<Node>;
    /// Offers a way to a state that is not a goal, and may leave it to the caller to expand. Says
    /// whether it has.
    #[inline(always)]
    fn pass_through(&mut self, state: State, node: Node) -> bool {
        self.offer(state, node);
        false
    }
    /// False only if an offer at this cost would not be kept.
    #[inline(always)]
    fn may_keep(&self, _state: State, _cost: u64) -> bool {
        true
    }
}

/// What a search is looking for.
pub(crate) trait Guide {
    /// The rank of `state` when reached at `cost`, or none to leave it out of the search.
    fn rank(&mut self, state: State, cost: u64) -> Option<Rank>;
    /// Whether it would have a rank.
    #[inline(always)]
    fn admits(&mut self, state: State, cost: u64) -> bool {
        self.rank(state, cost).is_some()
    }
    /// Called once for each visit, before the expansion. True ends the search there.
    fn visit(&mut self, state: State, node: Node) -> bool;
}

/// Why a loop returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Found(State),
    Exhausted,
    /// The budget of visits is spent. Another call carries on.
    Paused,
}
