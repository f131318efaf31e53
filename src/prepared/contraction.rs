//! Removing a graph's nodes one by one, with shortcuts that keep every distance among the rest.
//!
//! See Geisberger, Sanders, Schultes and Delling, "Contraction Hierarchies", 2008. Afterwards some
//! shortest path between any two nodes climbs to later-removed nodes and then descends.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    meter::{Meter, Stop},
    witness::Witness,
};

/// Lengths stay below this, so that the sum of two cannot overflow.
pub(super) const MAX_LENGTH: u32 = u32::MAX / 2;

/// The edges that a search for ways round may read. With much less, spare shortcuts breed more
/// until the top of the graph is complete.
const EFFORT: usize = 20_000;
/// A graph of more nodes than this ranks them on a guess, which takes a fraction of the time.
const LARGE_GRAPH: usize = 30_000;
const GUESSING_EFFORT: usize = 200;

/// What each level adds to a node's priority. A shortcut for each of its edges adds twice this.
const PRIORITY_STEP: u32 = 1000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub(super) node: u32,
    pub(super) length: u32,
    pub(super) edge: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    /// For a shortcut, the edges that it stands for, from `from` onward.
    pub(super) halves: Option<[u32; 2]>,
}

pub(super) struct Contraction {
    /// In the end, each node's neighbours that were removed after it.
    pub(super) neighbours: Vec<Vec<Neighbour>>,
    pub(super) edges: Vec<Edge>,
    /// Greater than the level of every neighbour removed earlier.
    pub(super) levels: Vec<u32>,
    /// Those that removing the node last looked at would need.
    shortcuts: Vec<(Neighbour, Neighbour)>,
    witness: Witness,
    max_work: u64,
}

impl Contraction {
    /// Contracts the graph with these ends and lengths. Gives up past `max_edges` in all, or once
    /// `max_work` edges have been read.
    pub(super) fn new(
        nodes: usize,
        edges: impl Iterator<Item = (u32, u32, u32)>,
        max_edges: usize,
        max_work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut graph = Self {
            neighbours: vec![Vec::new(); nodes],
            edges: Vec::new(),
            levels: vec![0; nodes],
            shortcuts: Vec::new(),
            witness: Witness::new(nodes),
            max_work,
        };
        for (from, to, length) in edges {
            graph.join(Edge { from, to, halves: None }, length);
        }
        // With the bits reversed, ties fall evenly over the map and not along its top row.
        let mut queue: BinaryHeap<Reverse<(u32, u32)>> =
            (0..nodes as u32).map(|node| Reverse((0, node.reverse_bits()))).collect();
        let effort = if nodes > LARGE_GRAPH { GUESSING_EFFORT } else { EFFORT };
        let (mut crowding, mut next_report) = (vec![0; nodes], 0);
        while let Some(Reverse((_, key))) = queue.pop() {
            if graph.witness.work >= next_report {
                meter.report(nodes - queue.len() - 1, nodes)?;
                next_report = graph.witness.work + 1_000_000;
            }
            let node = key.reverse_bits();
            let level = PRIORITY_STEP.saturating_mul(graph.levels[node as usize]);
            let must_wait = |crowding: u32| {
                queue.peek().is_some_and(|next| next.0.0 < level.saturating_add(crowding))
            };
            // A node's level often rises, and that alone may send it back, with no search.
            if !must_wait(crowding[node as usize]) {
                graph.drop_needless_edges(node);
                crowding[node as usize] = graph.list_shortcuts(node, effort)?;
            }
            if must_wait(crowding[node as usize]) {
                queue.push(Reverse((level.saturating_add(crowding[node as usize]), key)));
                continue;
            }
            if effort < EFFORT {
                graph.list_shortcuts(node, EFFORT)?;
            }
            Stop::unless(graph.edges.len() + graph.shortcuts.len() <= max_edges)?;
            graph.remove(node)?;
        }
        Ok(graph)
    }

    fn join(&mut self, edge: Edge, length: u32) {
        let number = self.edges.len() as u32;
        self.edges.push(edge);
        for (at, node) in [(edge.from, edge.to), (edge.to, edge.from)] {
            let neighbours = &mut self.neighbours[at as usize];
            if edge.halves.is_some() {
                neighbours.retain(|old| old.node != node);
            }
            // Shortest first, so that a search can stop reading at its bound.
            let place = neighbours.partition_point(|old| old.length <= length);
            neighbours.insert(place, Neighbour { node, length, edge: number });
        }
    }

    /// Puts the listed shortcuts in the node's place.
    fn remove(&mut self, node: u32) -> Result<(), Stop> {
        for number in 0..self.neighbours[node as usize].len() {
            let other = self.neighbours[node as usize][number].node as usize;
            self.neighbours[other].retain(|it| it.node != node);
            self.levels[other] = self.levels[other].max(self.levels[node as usize] + 1);
        }
        while let Some((a, b)) = self.shortcuts.pop() {
            Stop::unless(a.length + b.length < MAX_LENGTH)?;
            self.join(
                Edge { from: a.node, to: b.node, halves: Some([a.edge, b.edge]) },
                a.length + b.length,
            );
        }
        Ok(())
    }

    /// A shortcut made for want of a witness breeds more, so those that others match are removed.
    fn drop_needless_edges(&mut self, node: u32) {
        for &other in self.witness.matched_neighbours(&self.neighbours, node) {
            self.neighbours[node as usize].retain(|it| it.node != other);
            self.neighbours[other as usize].retain(|it| it.node != node);
        }
    }

    /// Lists the pairs of `node`'s neighbours with no other way between them that is as short.
    /// Returns what that adds to its priority: removing it early should keep the graph sparse.
    fn list_shortcuts(&mut self, node: u32, effort: usize) -> Result<u32, Stop> {
        self.shortcuts.clear();
        let neighbours = &self.neighbours[node as usize];
        for (number, &from) in neighbours.iter().enumerate().skip(1) {
            Stop::unless(self.witness.work <= self.max_work)?;
            let unmatched =
                self.witness.unmatched(&self.neighbours, node, from, &neighbours[..number], effort);
            self.shortcuts.extend(unmatched.iter().map(|&to| (from, to)));
        }
        let crowding = 2 * u64::from(PRIORITY_STEP) * self.shortcuts.len() as u64
            / neighbours.len().max(1) as u64;
        Ok(crowding.try_into().unwrap_or(u32::MAX))
    }
}
