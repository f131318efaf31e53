//! Looking for ways round a node, to learn which shortcuts its removal needs.

use super::contraction::{MAX_LENGTH, Neighbour};

/// Spreads from one neighbour a hop at a time, and meets each other neighbour one hop out. Most
/// ways round are two or three edges long, so this beats a search with a heap.
#[derive(Default)]
pub(super) struct Witness {
    /// `MAX_LENGTH` for all but `touched`.
    distances: Vec<u32>,
    /// In the order reached. A node is listed again when its distance falls.
    touched: Vec<u32>,
    unmatched: Vec<Neighbour>,
    matched: Vec<u32>,
    /// Edges read.
    pub(super) work: u64,
}

impl Witness {
    pub(super) fn new(nodes: usize) -> Self {
        Self { distances: vec![MAX_LENGTH; nodes], ..Self::default() }
    }

    /// The neighbours of `node` to which two edges lead as quickly as its own.
    pub(super) fn matched_neighbours(&mut self, graph: &[Vec<Neighbour>], node: u32) -> &[u32] {
        let (neighbours, distances) = (&graph[node as usize], &mut self.distances[..]);
        self.matched.clear();
        for neighbour in neighbours {
            let last_hops = graph[neighbour.node as usize]
                .iter()
                .take_while(|last| last.length < neighbour.length);
            let mut ways = last_hops
                .map(|last| distances[last.node as usize] + last.length)
                .inspect(|_| self.work += 1);
            if ways.any(|length| length <= neighbour.length) {
                self.matched.push(neighbour.node);
            }
            distances[neighbour.node as usize] = neighbour.length;
        }
        for neighbour in neighbours {
            distances[neighbour.node as usize] = MAX_LENGTH;
        }
        &self.matched
    }

    /// Those of `targets`, in order of length, for which no way as short as the one by `avoided`
    /// turned up. No hop starts after `effort` edges; giving up only costs a spare shortcut.
    pub(super) fn unmatched(
        &mut self,
        graph: &[Vec<Neighbour>],
        avoided: u32,
        from: Neighbour,
        targets: &[Neighbour],
        effort: usize,
    ) -> &[Neighbour] {
        self.unmatched.clear();
        self.unmatched.extend(targets);
        self.touched.push(from.node);
        let distances = &mut self.distances[..];
        distances[from.node as usize] = 0;
        let (mut spread, mut read) = (0, 0);
        while let Some(furthest) = self.unmatched.last() {
            let (bound, hop) = (from.length + furthest.length, spread..self.touched.len());
            if hop.is_empty()
                || spread > 0 && hop.len() * graph[from.node as usize].len() + read > effort
            {
                break;
            }
            spread = hop.end;
            distances[avoided as usize] = 0;
            for place in hop {
                let node = self.touched[place] as usize;
                let so_far = distances[node];
                for next in graph[node].iter().take_while(|next| so_far + next.length <= bound) {
                    read += 1;
                    if so_far + next.length < distances[next.node as usize] {
                        distances[next.node as usize] = so_far + next.length;
                        self.touched.push(next.node);
                    }
                }
            }
            distances[avoided as usize] = MAX_LENGTH;
            self.unmatched.retain(|to| {
                let allowed = (from.length + to.length).min(MAX_LENGTH - 1);
                let mut last_hops =
                    graph[to.node as usize].iter().take_while(|last| last.length <= allowed);
                distances[to.node as usize] > allowed
                    && !last_hops.any(|last| {
                        read += 1;
                        distances[last.node as usize] + last.length <= allowed
                    })
            });
        }
        self.work += (read + targets.len()) as u64;
        for node in self.touched.drain(..) {
            distances[node as usize] = MAX_LENGTH;
        }
        &self.unmatched
    }
}
