//! The ways out of each node, or into it, in one block of memory.
//!
//! A search of a large graph spends most of its time waiting for these. With a `Vec` for each node
//! they lie all over the heap, and Dijkstra takes up to twice as long.

use std::ops::Index;

use crate::kernel::State;

/// One direction of an edge, seen from one of its ends. It repeats the cost so that a search
/// reads nothing else.
#[derive(Clone, Copy, Debug)]
pub(super) struct Door {
    pub(super) cost: f64,
    pub(super) far_end: State,
    /// Twice the record's number, plus one if the edge is walked back.
    pub(super) way: u32,
}

impl Door {
    pub(super) fn record(self) -> usize {
        self.way as usize / 2
    }
}

/// A list of doors for each node, in the order added.
#[derive(Clone, Debug, Default)]
pub(super) struct Doors {
    /// A list that outgrows its room moves to the end, with twice as much.
    block: Vec<Door>,
    /// By node, where its list starts and ends.
    spans: Vec<[u32; 2]>,
    /// By node, where its room ends.
    rooms: Vec<u32>,
}

impl Doors {
    /// For this many nodes.
    pub(super) fn empty(nodes: usize) -> Self {
        Self { block: Vec::new(), spans: vec![[0; 2]; nodes], rooms: vec![0; nodes] }
    }

    pub(super) fn add_node(&mut self) {
        self.spans.push([0; 2]);
        self.rooms.push(0);
    }

    pub(super) fn push(&mut self, node: State, door: Door) {
        let ([start, end], room) = (&mut self.spans[node as usize], &mut self.rooms[node as usize]);
        if *end == *room {
            let (length, last) = (*end - *start, self.block.len() as u32);
            if *room == last {
                *room += 1;
            } else {
                self.block.extend_from_within(*start as usize..*end as usize);
                (*start, *end, *room) = (last, last + length, last + (2 * length).max(4));
            }
            self.block.resize(*room as usize, door);
        }
        self.block[*end as usize] = door;
        *end += 1;
    }

    /// Keeps those of a node's doors that `keep` accepts, as it leaves them.
    pub(super) fn retain(&mut self, node: State, mut keep: impl FnMut(&mut Door) -> bool) {
        let [start, end] = &mut self.spans[node as usize];
        for place in *start..std::mem::replace(end, *start) {
            let mut door = self.block[place as usize];
            if keep(&mut door) {
                self.block[*end as usize] = door;
                *end += 1;
            }
        }
    }

    /// Brings these nodes' doors into the cache. The reads do not depend on each other, so the
    /// processor waits for them all at once.
    pub(super) fn fetch(&self, nodes: &[State]) {
        let firsts = nodes.iter().map(|&node| self[node].first().map_or(0, |door| door.far_end));
        std::hint::black_box(firsts.fold(0, |all, first| all ^ first));
    }
}

impl Index<State> for Doors {
    type Output = [Door];

    #[inline(always)]
    fn index(&self, node: State) -> &[Door] {
        let [start, end] = self.spans[node as usize];
        &self.block[start as usize..end as usize]
    }
}
