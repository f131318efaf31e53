//! The arrangements of units that a joint search has come to, each with the way to it.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use crate::Error;

/// The most memory that a tree may take. It is counted the same on every platform.
const MAX_BYTES: usize = 16 << 20;
/// What a node takes beside its positions, with its entries in the index and the queue.
const NODE_BYTES: usize = 40;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Node {
    parent: u32,
    /// More than its parent's.
    depth: u32,
    /// Its depth plus what the caller made of it. The least is swept first, and then has none.
    score: Option<u32>,
    /// How many dives have gone on from it.
    pub(super) dives: u8,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Nodes {
    nodes: Vec<Node>,
    /// For each node in turn, the index in the area of each unit's position.
    positions: Vec<u16>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Nodes")]
pub(super) struct Tree {
    saved: Nodes,
    /// The node of each arrangement, under its hash or, if that is taken, the next free number.
    index: FxHashMap<u64, u32>,
    unswept: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Serialize for Tree {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.saved.serialize(to)
    }
}

impl TryFrom<Nodes> for Tree {
    type Error = Error;

    fn try_from(saved: Nodes) -> Result<Self, Error> {
        let Nodes { nodes, positions } = &saved;
        let has_way =
            |it: &Node| nodes.get(it.parent as usize).is_some_and(|up| up.depth < it.depth);
        if !nodes.iter().skip(1).all(has_way) || !positions.len().is_multiple_of(nodes.len()) {
            return Err(Error::invalid("the crowd's joint search is damaged"));
        }
        let mut tree = Self { saved, ..Self::default() };
        for node in 0..tree.len() {
            if let Err(key) = tree.find(tree.positions(node)) {
                tree.index.insert(key, node);
            }
            tree.unswept
                .extend(tree.saved.nodes[node as usize].score.map(|it| Reverse((it, !node))));
        }
        Ok(tree)
    }
}

impl Tree {
    pub(super) fn len(&self) -> u32 {
        self.saved.nodes.len() as u32
    }

    pub(super) fn is_full(&self) -> bool {
        self.saved.nodes.len() * NODE_BYTES + self.saved.positions.len() * 2 >= MAX_BYTES
    }

    pub(super) fn node_mut(&mut self, node: u32) -> &mut Node {
        &mut self.saved.nodes[node as usize]
    }

    pub(super) fn positions(&self, node: u32) -> &[u16] {
        let width = self.saved.positions.len() / self.saved.nodes.len();
        &self.saved.positions[node as usize * width..][..width]
    }

    /// The node of an arrangement, or the key to keep it under.
    fn find(&self, positions: &[u16]) -> Result<u32, u64> {
        let mut key = std::hash::BuildHasher::hash_one(&FxBuildHasher, positions);
        loop {
            match self.index.get(&key) {
                None => return Err(key),
                Some(&node) if self.positions(node) == positions => return Ok(node),
                Some(_) => key = key.wrapping_add(1),
            }
        }
    }

    /// Notes that one turn leads from `parent` to an arrangement, and gives its node. `score` is
    /// asked only about a new one, with its number.
    pub(super) fn add(
        &mut self,
        parent: u32,
        positions: &[u16],
        score: impl FnOnce(u32) -> u32,
    ) -> u32 {
        let depth =
            self.saved.nodes.get(parent as usize).map_or(0, |it| it.depth.saturating_add(1));
        match self.find(positions) {
            Ok(node) => {
                let known = self.node_mut(node);
                if depth < known.depth {
                    (known.parent, known.depth) = (parent, depth);
                }
                node
            }
            Err(key) => {
                let node = self.len();
                let score = score(node).saturating_add(depth);
                self.saved.nodes.push(Node { parent, depth, score: Some(score), dives: 0 });
                self.saved.positions.extend(positions);
                self.index.insert(key, node);
                self.unswept.push(Reverse((score, !node)));
                node
            }
        }
    }

    /// The unswept node with the least score, and of those the newest.
    pub(super) fn likeliest(&self) -> Option<u32> {
        self.unswept.peek().map(|it| !it.0.1)
    }

    pub(super) fn take_likeliest(&mut self) -> Option<u32> {
        let node = !self.unswept.pop()?.0.1;
        self.node_mut(node).score = None;
        Some(node)
    }

    /// The nodes from the first to this one.
    pub(super) fn way_to(&self, node: u32) -> Vec<u32> {
        let parent = |&it: &u32| (it > 0).then(|| self.saved.nodes[it as usize].parent);
        let mut way: Vec<u32> = std::iter::successors(Some(node), parent).collect();
        way.reverse();
        way
    }
}
