//! The ways out of each node, or into it, in one block of memory.
//!
//! A search of a large graph spends most of its time waiting for these. With a `Vec` for each node
//! they lie all over the heap, and Dijkstra takes up to twice as long.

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

/// The far end of a door that has been removed. It stays in its list until half the list is such.
const REMOVED: State = State::MAX;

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
    /// By node, how many doors in its list have been removed.
    removed: Vec<u32>,
}

impl Doors {
    /// For this many nodes.
    pub(super) fn empty(nodes: usize) -> Self {
        let zeros = vec![0; nodes];
        Self { block: Vec::new(), spans: vec![[0; 2]; nodes], rooms: zeros.clone(), removed: zeros }
    }

    pub(super) fn nodes(&self) -> usize {
        self.spans.len()
    }

    pub(super) fn add_node(&mut self) {
        self.spans.push([0; 2]);
        self.rooms.push(0);
        self.removed.push(0);
    }

    /// Drops a node's list. The last node takes its number.
    pub(super) fn swap_remove(&mut self, node: State) {
        self.spans.swap_remove(node as usize);
        self.rooms.swap_remove(node as usize);
        self.removed.swap_remove(node as usize);
    }

    #[inline(always)]
    fn list(&self, node: State) -> &[Door] {
        let [start, end] = self.spans[node as usize];
        &self.block[start as usize..end as usize]
    }

    #[inline(always)]
    pub(super) fn of(&self, node: State) -> impl Iterator<Item = Door> + use<'_> {
        self.list(node).iter().copied().filter(|door| door.far_end != REMOVED)
    }

    pub(super) fn count(&self, node: State) -> usize {
        self.list(node).len() - self.removed[node as usize] as usize
    }

    /// A node's door for a record. Lists are in the order of their records.
    pub(super) fn find(&mut self, node: State, record: usize) -> Option<&mut Door> {
        let place = self.list(node).binary_search_by_key(&record, |door| door.record()).ok()?;
        let door = &mut self.block[self.spans[node as usize][0] as usize + place];
        (door.far_end != REMOVED).then_some(door)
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

    /// Removes a node's door for a record, if it has one.
    pub(super) fn remove(&mut self, node: State, record: usize) {
        let Some(door) = self.find(node, record) else { return };
        door.far_end = REMOVED;
        let ([start, end], removed) =
            (&mut self.spans[node as usize], &mut self.removed[node as usize]);
        *removed += 1;
        if 2 * *removed > *end - *start {
            *removed = 0;
            for place in *start..std::mem::replace(end, *start) {
                self.block[*end as usize] = self.block[place as usize];
                *end += u32::from(self.block[*end as usize].far_end != REMOVED);
            }
        }
    }

    /// Brings these nodes' doors into the cache. The reads do not depend on each other, so the
    /// processor waits for them all at once.
    pub(super) fn fetch(&self, nodes: &[State]) {
        let firsts =
            nodes.iter().map(|&node| self.list(node).first().map_or(0, |door| door.far_end));
        std::hint::black_box(firsts.fold(0, |all, first| all ^ first));
    }
}
