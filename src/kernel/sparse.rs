//! A pool for a search that touches few states, and those far apart.

use super::{Node, Pool, State};

/// The nodes in the order that they were made, and a hash table of their numbers. A dense pool would
/// give each jump point a cache line of its own and, in the first searches, a page that the system
/// has yet to supply.
#[derive(Clone, Debug, Default)]
pub(crate) struct SparsePool {
    nodes: Vec<(State, Node)>,
    /// Numbers go on from one search to the next, so a slot below `first` is free.
    slots: Vec<u32>,
    first: u32,
    /// A state times this, shifted down by `SHIFT`, is where its slot is first sought.
    multiplier: u64,
    /// How many nodes fit before the table must grow.
    room: usize,
    states: usize,
}

/// No more than one slot in this many is used, so that a state is nearly always where it is sought.
const SPARSENESS: usize = 8;
const SHIFT: u32 = 32;
/// Fibonacci hashing.
const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;

impl SparsePool {
    /// The place of a state's node or, if it has none, of the free slot that it would take.
    #[inline(always)]
    fn find(&self, state: State) -> Result<usize, usize> {
        let mut place = (u64::from(state).wrapping_mul(self.multiplier) >> SHIFT) as usize;
        loop {
            place &= self.slots.len() - 1;
            let number = self.slots[place].wrapping_sub(self.first) as usize;
            match self.nodes.get(number) {
                None => return Err(place),
                Some(&(owner, _)) if owner == state => return Ok(number),
                Some(_) => place += 1,
            }
        }
    }

    /// A table that is nearly as long as the map becomes a slot for each state. Neighbours then
    /// share cache lines.
    #[cold]
    fn rebuild(&mut self, length: usize) {
        (self.slots, self.multiplier, self.room) = if length < self.states / 4 {
            (vec![0; length], SCATTER, length / SPARSENESS)
        } else {
            (vec![0; self.states.next_power_of_two()], 1 << SHIFT, usize::MAX)
        };
        self.first = 1;
        for (number, &(state, _)) in (1..).zip(&self.nodes) {
            if let Err(place) = self.find(state) {
                self.slots[place] = number;
            }
        }
    }

    /// Forgets every node, and makes room for states below `states`.
    pub(crate) fn reset(&mut self, states: usize) {
        self.first += self.nodes.len() as u32;
        self.nodes.clear();
        if states > self.states || self.first > u32::MAX / 2 {
            self.states = states;
            self.rebuild(1024);
        }
    }
}

impl Pool for SparsePool {
    #[inline(always)]
    fn get(&self, state: State) -> Option<Node> {
        self.find(state).ok().map(|number| self.nodes[number].1)
    }

    #[inline(always)]
    fn set(&mut self, state: State, node: Node) {
        match self.find(state) {
            Ok(number) => self.nodes[number].1 = node,
            Err(place) => {
                self.slots[place] = self.first + self.nodes.len() as u32;
                self.nodes.push((state, node));
                if self.nodes.len() == self.room {
                    self.rebuild(2 * self.slots.len());
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn keeps_what_a_hash_map_does() {
        let (mut random, mut pool) = (fastrand::Rng::with_seed(1), SparsePool::default());
        for (round, states) in [9, 100_000, 50, 100_000, 1 << 22, 1 << 22].into_iter().enumerate() {
            if round == 5 {
                pool.first = u32::MAX / 2;
            }
            pool.reset(states as usize);
            let mut known = HashMap::new();
            for cost in 0..20_000 {
                let state = random.u32(..states);
                assert_eq!(pool.get(state), known.get(&state).copied());
                pool.set(state, Node::open(cost, state, 0));
                known.insert(state, Node::open(cost, state, 0));
            }
        }
    }
}
