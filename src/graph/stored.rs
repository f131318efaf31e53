//! A graph's serde form, which is also its JSON file.

use std::{fmt::Debug, hash::Hash};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Edge, Graph};
use crate::Error;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Graph", deny_unknown_fields, expecting = "a graph, with a list of `edges`")]
struct Stored<N, Estimates> {
    /// Keeps the nodes that have no edge, and the order of all.
    #[serde(default = "Vec::new")]
    nodes: Vec<N>,
    edges: Vec<Edge<N>>,
    #[serde(default)]
    estimates: Estimates,
}

/// Written as a map, in the order of the nodes.
struct InOrder<'a, N>(Vec<(&'a N, f64)>);

impl<N: Serialize> Serialize for InOrder<'_, N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().copied())
    }
}

impl<N: Clone + Eq + Hash + Debug> Stored<N, FxHashMap<N, f64>> {
    fn into_graph(self) -> Result<Graph<N>, Error> {
        let mut graph = Graph::new();
        self.nodes.into_iter().try_for_each(|node| graph.add_node(node))?;
        self.edges.into_iter().try_for_each(|edge| graph.add_edge(edge))?;
        for (node, estimate) in self.estimates {
            graph.set_estimate(&node, estimate).map_err(|error| match error {
                Error::UnknownName { name, choices, .. } => {
                    Error::UnknownName { kind: "node in the estimates", name, choices }
                }
                other => other,
            })?;
        }
        Ok(graph)
    }
}

impl<N: Serialize> Serialize for Graph<N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let estimates = self.nodes().iter().zip(&self.estimates);
        let estimates = InOrder(estimates.filter_map(|(node, it)| Some((node, (*it)?))).collect());
        Stored { nodes: self.nodes().iter().collect(), edges: self.edges().collect(), estimates }
            .serialize(to)
    }
}

impl<'de, N: Deserialize<'de> + Clone + Eq + Hash + Debug> Deserialize<'de> for Graph<N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Stored::deserialize(from)?.into_graph().map_err(serde::de::Error::custom)
    }
}

#[cfg(feature = "json")]
impl<N: serde::de::DeserializeOwned + Clone + Eq + Hash + Debug> Graph<N> {
    /// Reads a graph file, or what serde writes as JSON. An edge needs only `from` and `to`, and
    /// may have a `cost`, `one_way`, `label` and `back_label`. Beside `edges` there may be
    /// [`estimates`](Self::set_estimate), and a list of `nodes` for those with no edge.
    ///
    /// ```
    /// use tilepath::graph::Graph;
    ///
    /// let graph: Graph<String> = Graph::from_json(
    ///     r#"{"edges": [{"from": "B", "to": "A", "cost": 3}], "estimates": {"A": 2}}"#,
    /// )?;
    /// assert_eq!((graph.find_path("A", "B")?.cost(), graph.estimate("A")), (3.0, 2.0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// With the line and column, if the text is not such a graph, has a key of any other name or
    /// has a bad cost. Also if an estimate is bad, or is for no node.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        crate::json::parse::<Stored<N, FxHashMap<N, f64>>>(text)?.into_graph()
    }
}
