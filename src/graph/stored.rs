//! A graph's serde form, which is also its JSON file.

use std::{
    fmt::{self, Debug},
    hash::Hash,
};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
};

use super::{Edge, Graph};
use crate::Error;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Graph", deny_unknown_fields, expecting = "a graph, with a list of `edges`")]
struct Stored<N> {
    /// Keeps the nodes that have no edge, and the order of all.
    #[serde(default = "Vec::new")]
    nodes: Vec<N>,
    edges: Vec<Edge<N>>,
    #[serde(default = "Estimates::none")]
    estimates: Estimates<N>,
}

/// A map that keeps its order, and any key that is there twice.
struct Estimates<N>(Vec<(N, f64)>);

impl<N> Estimates<N> {
    fn none() -> Self {
        Self(Vec::new())
    }
}

impl<N: Serialize> Serialize for Estimates<N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(node, estimate)| (node, estimate)))
    }
}

impl<'de, N: Deserialize<'de>> Deserialize<'de> for Estimates<N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self::none())
    }
}

impl<'de, N: Deserialize<'de>> Visitor<'de> for Estimates<N> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from nodes to estimates")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl<N: Clone + Eq + Hash + Debug> Stored<N> {
    fn into_graph(self) -> Result<Graph<N>, Error> {
        let mut graph = Graph::new();
        self.nodes.into_iter().try_for_each(|node| graph.add_node(node))?;
        self.edges.into_iter().try_for_each(|edge| graph.add_edge(edge))?;
        for (node, estimate) in self.estimates.0 {
            if graph.nodes.get(&node).is_some_and(|it| graph.estimates[it as usize].is_some()) {
                return Err(Error::invalid(format!("{node:?} has two estimates; keep one")));
            }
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
        let estimates =
            Estimates(estimates.filter_map(|(node, it)| Some((node, (*it)?))).collect());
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
    /// has a bad cost. Also if an estimate is bad, repeated or for no node.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        if text.trim_start_matches('\u{feff}').trim_start().starts_with('[') {
            return Err(Error::invalid(r#"this is a bare list; write it as {"edges": [...]}"#));
        }
        crate::types::json::parse::<Stored<N>>(text)?.into_graph()
    }
}
