//! Where a search keeps its nodes.

use rustc_hash::FxHashMap;

use super::{Node, State};

pub(crate) trait Pool {
    fn get(&self, state: State) -> Option<Node>;
    fn set(&mut self, state: State, node: Node);

    /// A node's cost or, if the state has none, the greatest number.
    #[inline(always)]
    fn cost(&self, state: State) -> u64 {
        self.get(state).map_or(u64::MAX, |node| node.cost)
    }
}

/// `state` and its parents, back to where the search began.
pub(crate) fn ancestry(
    pool: &(impl Pool + ?Sized),
    state: State,
) -> impl Iterator<Item = (State, Node)> {
    let entry = |state: State| Some((state, pool.get(state)?));
    std::iter::successors(entry(state), move |&(state, node)| {
        if node.parent == state { None } else { entry(node.parent) }
    })
}

/// The cost, then the parent, note, closed flag, the cost's top bit and the stamp. The top bit of each
/// word is left clear. They are plain integers, because the allocator then hands over zeroed pages
/// without touching them.
type Slot = [u64; 2];

const STAMP_SHIFT: u32 = 45;
const STAMPS: u64 = 1 << (63 - STAMP_SHIFT);
const TOP: u64 = 1 << 63;

#[inline(always)]
fn pack(node: Node, stamp: u64) -> Slot {
    let notes = u64::from(node.via) << 32 | u64::from(node.closed) << 40 | node.cost >> 63 << 41;
    [node.cost & !TOP, u64::from(node.parent) | notes | stamp << STAMP_SHIFT]
}

#[inline(always)]
fn unpack([cost, rest]: Slot, stamp: u64) -> Option<Node> {
    (rest >> STAMP_SHIFT == stamp).then_some(Node {
        cost: cost | rest >> 41 << 63,
        parent: rest as State,
        via: (rest >> 32) as u8,
        closed: rest >> 40 & 1 == 1,
    })
}

/// A slot for every state, emptied in constant time by changing the stamp.
#[derive(Clone, Debug, Default)]
pub(crate) struct DensePool {
    slots: Vec<Slot>,
    stamp: u64,
}

impl DensePool {
    /// Forgets every node, and makes room for states below `states`.
    pub(crate) fn reset(&mut self, states: usize) {
        self.stamp += 1;
        if self.slots.len() < states || self.stamp == STAMPS {
            *self = Self { slots: vec![[0; 2]; states], stamp: 1 };
        }
    }
}

impl Pool for DensePool {
    #[inline(always)]
    fn get(&self, state: State) -> Option<Node> {
        unpack(self.slots[state as usize], self.stamp)
    }

    #[inline(always)]
    fn set(&mut self, state: State, node: Node) {
        self.slots[state as usize] = pack(node, self.stamp);
    }
}

/// A [`DensePool`]'s memory, with each node in one word, which halves what a search waits for. It
/// keeps no parents, so it serves where `via` says what they are.
///
/// A word is a set top bit, the stamp, the cost, the closed flag and a note below 16.
pub(crate) struct StepPool<'a> {
    words: &'a mut [u64],
    mark: u64,
}

impl<'a> StepPool<'a> {
    /// Any greater cost is kept as this, so a search that ends at it must be run again another way.
    pub(crate) const GREATEST: u64 = (1 << (STAMP_SHIFT - 5)) - 1;

    /// For a pool that has been used in no other way since it was reset.
    #[inline]
    pub(crate) fn of(pool: &'a mut DensePool) -> Self {
        Self { words: pool.slots.as_flattened_mut(), mark: TOP | pool.stamp << STAMP_SHIFT }
    }
}

impl Pool for StepPool<'_> {
    #[inline(always)]
    fn get(&self, state: State) -> Option<Node> {
        let (cost, notes) = (self.cost(state), self.words[state as usize] as u8);
        (cost < u64::MAX).then_some(Node {
            cost,
            parent: state,
            via: notes & 15,
            closed: notes & 16 != 0,
        })
    }

    #[inline(always)]
    fn set(&mut self, state: State, node: Node) {
        self.words[state as usize] = self.mark
            | node.cost.min(Self::GREATEST) << 5
            | u64::from(node.closed) << 4
            | u64::from(node.via);
    }

    #[inline(always)]
    fn cost(&self, state: State) -> u64 {
        let cost = (self.words[state as usize] ^ self.mark) >> 5;
        std::hint::select_unpredictable(cost <= Self::GREATEST, cost, u64::MAX)
    }
}

const PAGE: State = 16;

/// Slots made a page at a time, so that memory follows the states touched.
#[derive(Clone, Debug, Default)]
pub(crate) struct PagedPool {
    directory: FxHashMap<State, u32>,
    pages: Vec<[Slot; PAGE as usize]>,
}

impl PagedPool {
    pub(crate) fn reset(&mut self) {
        // Clearing a large table would make every later short search pay for one long one.
        if self.directory.capacity() > 4 * self.directory.len().max(256) {
            self.directory = FxHashMap::default();
        }
        self.directory.clear();
        self.pages.clear();
    }

    #[inline(never)]
    fn add_page(&mut self, state: State) -> u32 {
        let page = self.pages.len() as u32;
        self.pages.push([[0; 2]; PAGE as usize]);
        self.directory.insert(state / PAGE, page);
        page
    }
}

impl Pool for PagedPool {
    #[inline]
    fn get(&self, state: State) -> Option<Node> {
        let page = *self.directory.get(&(state / PAGE))?;
        unpack(self.pages[page as usize][(state % PAGE) as usize], 1)
    }

    #[inline]
    fn set(&mut self, state: State, node: Node) {
        let page = self.directory.get(&(state / PAGE)).copied();
        let page = page.unwrap_or_else(|| self.add_page(state));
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
        for _ in 0..=STAMPS {
            pool.reset(2);
            assert_eq!((pool.get(0), pool.get(1)), (None, None));
        }
        pool.set(1, Node::open(7, 0, 3));
        assert_eq!(pool.get(1), Some(Node::open(7, 0, 3)));
    }
}
