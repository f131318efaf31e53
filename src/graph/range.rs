//! Every node that can be reached within a cost.

use std::{borrow::Borrow, fmt::Debug, hash::Hash};

use rustc_hash::FxHashMap;

use super::{Route, answer::Network, nodes::Nodes, route::Taken};
use crate::{
    Error,
    kernel::{Node, State},
};

/// The nodes that can be reached within a cost, with the cheapest route to each.
///
/// ```
/// use tilepath::graph::{Edge, Graph};
///
/// let road = Graph::from_edges((0..9).map(|mile| Edge::two_way(mile, mile + 1)))?;
/// let range = road.query().range(&0, 2.0)?;
/// assert!(range.iter().eq([(&0, 0.0), (&1, 1.0), (&2, 2.0)]));
/// assert_eq!(range.path_to(&2).unwrap().nodes(), [0, 1, 2]);
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct NodeRange<N> {
    /// The cheapest first.
    nodes: Nodes<N>,
    /// Each node's cost and, but for the start, the node and the edge before it.
    arrivals: Vec<(f64, Option<(State, Taken)>)>,
}

impl<N: Clone + Eq + Hash + Debug> NodeRange<N> {
    pub(super) fn new(network: &impl Network<N>, visits: &[(State, Node)]) -> Result<Self, Error> {
        let mut range = Self { nodes: Nodes::default(), arrivals: Vec::new() };
        let mut numbers: FxHashMap<State, State> = FxHashMap::default();
        for &(state, node) in visits {
            let before = match numbers.get(&node.parent) {
                Some(&parent) => Some((parent, network.checked_leg(node.parent, state)?)),
                None => None,
            };
            numbers.insert(state, range.nodes.add(network.with_node(state, N::clone))?);
            range.arrivals.push((f64::from_bits(node.cost), before));
        }
        Ok(range)
    }

    /// Each node with its cost, the cheapest first.
    pub fn iter(&self) -> impl Iterator<Item = (&N, f64)> + Clone {
        self.nodes.list().iter().zip(self.arrivals.iter().map(|arrival| arrival.0))
    }

    /// Whether the node is in range.
    pub fn contains<Q: Eq + Hash + ?Sized>(&self, node: &Q) -> bool
    where
        N: Borrow<Q>,
    {
        self.nodes.get(node).is_some()
    }

    /// The cost of getting to the node, if it is in range.
    pub fn cost<Q: Eq + Hash + ?Sized>(&self, node: &Q) -> Option<f64>
    where
        N: Borrow<Q>,
    {
        Some(self.arrivals[self.nodes.get(node)? as usize].0)
    }

    /// The cheapest route to the node, if it is in range.
    pub fn path_to<Q: Eq + Hash + ?Sized>(&self, node: &Q) -> Option<Route<N>>
    where
        N: Borrow<Q>,
    {
        let mut at = self.nodes.get(node)?;
        let (mut nodes, mut legs) = (vec![self.nodes[at].clone()], Vec::new());
        while let Some((before, leg)) = &self.arrivals[at as usize].1 {
            at = *before;
            nodes.push(self.nodes[at].clone());
            legs.push(leg.clone());
        }
        nodes.reverse();
        legs.reverse();
        Some(Route { nodes, legs, shortfall: None, expanded: 0 })
    }
}
