//! A pool for a search that touches few states, and those far apart.

use super::{Node, Pool, State};

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    /// The stamp, and below it the state.
    owner: u64,
    cost: u64,
    parent: State,
    via: u8,
    closed: bool,
}

/// A hash table that is emptied by changing a stamp. A dense pool would give each jump point a
/// cache line of its own and, in the first searches, a page that the system has yet to supply.
#[derive(Clone, Debug, Default)]
pub(crate) struct SparsePool {
    slots: Vec<Slot>,
    stamp: u64,
    /// How many more nodes fit before it must grow.
    room: usize,
}

/// No more than one slot in this many is used, so that a state is nearly always where it is sought.
const SPARSENESS: usize = 4;

impl SparsePool {
    /// The place of a state's slot, or of the free one that it would take.
    #[inline(always)]
    fn find(&self, state: State) -> usize {
        let (owner, last) = (self.stamp | u64::from(state), self.slots.len() - 1);
        let mut place =
            (u64::from(state).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 36) as usize & last;
        while (self.slots[place].owner ^ owner).wrapping_sub(1) < u64::from(State::MAX) {
            place = (place + 1) & last;
        }
        place
    }

    #[cold]
    fn grow(&mut self) {
        let length = 2 * self.slots.len();
        let old = std::mem::replace(&mut self.slots, vec![Slot::default(); length]);
        self.room = old.len() / SPARSENESS;
        let stamp = self.stamp;
        for slot in old.into_iter().filter(|slot| slot.owner >= stamp) {
            let place = self.find(slot.owner as State);
            self.slots[place] = slot;
        }
    }

    pub(crate) fn reset(&mut self) {
        self.stamp = self.stamp.wrapping_add(1 << State::BITS);
        if self.slots.is_empty() || self.stamp == 0 {
            (self.slots, self.stamp) = (vec![Slot::default(); 512], 1 << State::BITS);
        }
        self.room = self.slots.len() / SPARSENESS;
    }
}

impl Pool for SparsePool {
    #[inline(always)]
    fn get(&self, state: State) -> Option<Node> {
        let Slot { owner, cost, parent, via, closed } = self.slots[self.find(state)];
        (owner >= self.stamp).then_some(Node { cost, parent, via, closed })
    }

    #[inline(always)]
    fn set(&mut self, state: State, Node { cost, parent, via, closed }: Node) {
        let place = self.find(state);
        self.room -= usize::from(self.slots[place].owner < self.stamp);
        self.slots[place] =
            Slot { owner: self.stamp | u64::from(state), cost, parent, via, closed };
        if self.room == 0 {
            self.grow();
        }
    }
}
