//! Where a search keeps its nodes.

use rustc_hash::FxHashMap;

use super::{Node, State};

pub(crate) trait Pool {
    /// Forgets every node, and makes room for states below `states`.
    fn reset(&mut self, states: usize);
    fn get(&self, state: State) -> Option<Node>;
    fn set(&mut self, state: State, node: Node);
}

/// `state` and its parents, back to where the search began.
pub(crate) fn ancestry(pool: &impl Pool, state: State) -> impl Iterator<Item = (State, Node)> {
    let entry = |state: State| Some((state, pool.get(state)?));
    std::iter::successors(entry(state), move |&(state, node)| {
        if node.parent == state { None } else { entry(node.parent) }
    })
}

/// The cost, then the parent, note, closed flag and stamp. Plain integers, because the allocator
/// then hands over zeroed pages without touching them.
type Slot = [u64; 2];

const STAMP_SHIFT: u32 = 41;

#[inline(always)]
fn pack(node: Node, stamp: u64) -> Slot {
    let notes = u64::from(node.via) << 32 | u64::from(node.closed) << 40;
    [node.cost, u64::from(node.parent) | notes | stamp << STAMP_SHIFT]
}

#[inline(always)]
fn unpack([cost, rest]: Slot, stamp: u64) -> Option<Node> {
    (rest >> STAMP_SHIFT == stamp).then_some(Node {
        cost,
        parent: rest as State,
        via: (rest >> 32) as u8,
        closed: rest >> 40 & 1 == 1,
    })
}

/// A slot for every state, emptied in constant time by changing the stamp.
#[derive(Debug, Default)]
pub(crate) struct DensePool {
    slots: Vec<Slot>,
    stamp: u64,
}

impl Pool for DensePool {
    fn reset(&mut self, states: usize) {
        self.stamp += 1;
        if self.slots.len() < states || self.stamp >> (64 - STAMP_SHIFT) != 0 {
            *self = Self { slots: vec![[0; 2]; states], stamp: 1 };
        }
    }

    #[inline(always)]
    fn get(&self, state: State) -> Option<Node> {
        unpack(self.slots[state as usize], self.stamp)
    }

    #[inline(always)]
    fn set(&mut self, state: State, node: Node) {
        self.slots[state as usize] = pack(node, self.stamp);
    }
}

const PAGE: State = 16;

/// Slots made a page at a time, so that memory follows the states touched.
#[derive(Clone, Debug, Default)]
pub(crate) struct PagedPool {
    directory: FxHashMap<State, u32>,
    pages: Vec<[Slot; PAGE as usize]>,
}

impl Pool for PagedPool {
    fn reset(&mut self, _: usize) {
        // Clearing a large table would make every later short search pay for one long one.
        if self.directory.capacity() > 4 * self.directory.len().max(256) {
            self.directory = FxHashMap::default();
        }
        self.directory.clear();
        self.pages.clear();
    }

    fn get(&self, state: State) -> Option<Node> {
        let page = *self.directory.get(&(state / PAGE))?;
        unpack(self.pages[page as usize][(state % PAGE) as usize], 1)
    }

    fn set(&mut self, state: State, node: Node) {
        let page = *self.directory.entry(state / PAGE).or_insert_with(|| {
            self.pages.push([[0; 2]; PAGE as usize]);
            self.pages.len() as u32 - 1
        });
        self.pages[page as usize][(state % PAGE) as usize] = pack(node, 1);
    }
}

/// Either pool, for code that is compiled once for both.
#[derive(Debug)]
pub(crate) enum AnyPool<'a> {
    Dense(&'a mut DensePool),
    Paged(&'a mut PagedPool),
}

impl Pool for AnyPool<'_> {
    fn reset(&mut self, states: usize) {
        match self {
            Self::Dense(pool) => pool.reset(states),
            Self::Paged(pool) => pool.reset(states),
        }
    }

    #[inline(always)]
    fn get(&self, state: State) -> Option<Node> {
        match self {
            Self::Dense(pool) => pool.get(state),
            Self::Paged(pool) => pool.get(state),
        }
    }

    #[inline(always)]
    fn set(&mut self, state: State, node: Node) {
        match self {
            Self::Dense(pool) => pool.set(state, node),
            Self::Paged(pool) => pool.set(state, node),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_that_runs_out_revives_no_node() {
        let mut pool = DensePool::default();
        pool.reset(2);
        pool.set(0, Node::open(7, 0, 0));
        for _ in 0..=1_u32 << (64 - STAMP_SHIFT) {
            pool.reset(2);
            assert_eq!((pool.get(0), pool.get(1)), (None, None));
        }
        pool.set(1, Node::open(7, 0, 3));
        assert_eq!(pool.get(1), Some(Node::open(7, 0, 3)));
    }
}
