//! A way through a graph.

use std::sync::Arc;

use ordered_float::OrderedFloat;
use serde::{Deserialize, Serialize, Serializer};

use super::{Leg, edge::stored_cost};
use crate::NoPath;

/// A way from one node to another. It has the same form whichever finder made it.
///
/// Two routes are equal if they have the same legs.
///
/// ```
/// use tilepath::graph::{Edge, Graph};
///
/// let graph = Graph::from_edges([Edge::two_way(1, 2).with_cost(0.5), Edge::two_way(2, 3)])?;
/// let route = graph.find_path(&1, &3)?;
/// assert_eq!((route.nodes(), route.cost()), (&[1, 2, 3][..], 1.5));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Stored<N>")]
pub struct Route<N> {
    /// Never empty, and one longer than `legs`.
    pub(super) nodes: Vec<N>,
    pub(super) legs: Vec<Taken>,
    pub(super) shortfall: Option<NoPath>,
    pub(super) expanded: u64,
}

/// The edge taken between two nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Taken {
    pub(super) cost: OrderedFloat<f64>,
    label: Option<Arc<str>>,
}

impl Taken {
    pub(super) fn new(cost: f64, label: Option<Arc<str>>) -> Self {
        Self { cost: OrderedFloat(cost), label }
    }
}

impl<N> Route<N> {
    /// The sum of its edges' costs, even from a finder that ignores them.
    #[must_use]
    pub fn cost(&self) -> f64 {
        self.legs.iter().fold(0.0, |cost, leg| cost + leg.cost.0)
    }

    /// Every node, both ends included.
    #[must_use]
    pub fn nodes(&self) -> &[N] {
        &self.nodes
    }

    /// Each edge taken. Of parallel edges, that is the cheapest one allowed.
    #[must_use]
    pub fn legs(&self) -> impl ExactSizeIterator<Item = Leg<'_, N>> + Clone {
        self.nodes.windows(2).zip(&self.legs).map(|(ends, leg)| Leg {
            from: &ends[0],
            to: &ends[1],
            cost: leg.cost.0,
            label: leg.label.as_deref(),
        })
    }

    /// The route as directions: the label of each leg that has one.
    pub fn labels(&self) -> impl Iterator<Item = &str> + Clone {
        self.legs.iter().filter_map(|leg| leg.label.as_deref())
    }

    /// Why it ends only at the [nearest](super::Query::nearest) node, and not at the goal. Not
    /// saved with the route.
    #[must_use]
    pub fn shortfall(&self) -> Option<NoPath> {
        self.shortfall
    }

    /// How many nodes the search expanded. Not saved with the route.
    #[must_use]
    pub fn expanded(&self) -> u64 {
        self.expanded
    }
}

impl<N: PartialEq> PartialEq for Route<N> {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes && self.legs == other.legs
    }
}

impl<N: Eq> Eq for Route<N> {}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Route")]
struct Stored<N> {
    start: N,
    steps: Vec<StoredStep<N>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Step")]
struct StoredStep<N> {
    to: N,
    #[serde(with = "stored_cost")]
    cost: OrderedFloat<f64>,
    #[serde(default)]
    label: Option<String>,
}

impl<N: Serialize> Serialize for Route<N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let steps = self.legs().map(|step| StoredStep {
            to: step.to,
            cost: step.cost.into(),
            label: step.label.map(str::to_owned),
        });
        Stored { start: &self.nodes[0], steps: steps.collect() }.serialize(to)
    }
}

impl<N> From<Stored<N>> for Route<N> {
    fn from(Stored { start, steps }: Stored<N>) -> Self {
        let mut route = Self { nodes: vec![start], legs: Vec::new(), shortfall: None, expanded: 0 };
        for step in steps {
            route.nodes.push(step.to);
            route.legs.push(Taken::new(step.cost.0, step.label.map(Arc::from)));
        }
        route
    }
}
