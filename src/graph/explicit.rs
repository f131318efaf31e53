//! A graph that holds its edges.

use std::{
    borrow::Borrow,
    fmt::{self, Debug},
    hash::Hash,
    sync::Arc,
};

use super::{
    Edge, Leg, Query, Route,
    answer::Network,
    doors::{Door, Doors},
    nodes::Nodes,
    query::Filter,
    route::Taken,
    search::{Edges, Held, Queues},
};
use crate::{
    Error,
    kernel::{DensePool, State},
    types::sync::{Spares, Version},
};

/// Nodes of your own type, joined by [`Edge`]s. Parallel edges, loops and edges that cost nothing
/// are all allowed.
///
/// Queries take `&self`, and their work grows with the nodes that they reach, not with the graph.
/// Nodes are passed as a `HashMap`'s keys are: a `Graph<String>` takes `"hall"`.
///
/// ```
/// use tilepath::graph::{Edge, Graph};
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
/// enum Room { Hall, Study, Attic }
///
/// let mut house = Graph::new();
/// house.add_edge(Edge::two_way(Room::Hall, Room::Study).with_cost(2.0))?;
/// house.add_edge(Edge::one_way(Room::Attic, Room::Study))?;
/// assert_eq!(house.find_path(&Room::Attic, &Room::Hall)?.cost(), 3.0);
/// assert!(house.find_path(&Room::Hall, &Room::Attic).is_err());
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone)]
pub struct Graph<N> {
    pub(super) nodes: Nodes<N>,
    /// In the order added, which settles ties. A removed edge leaves a gap for a while.
    pub(super) records: Vec<Option<Record>>,
    pub(super) gaps: usize,
    /// By node, the ways out of it.
    pub(super) exits: Doors,
    /// By node, the ways into it.
    pub(super) entrances: Doors,
    pub(super) estimates: Vec<Option<f64>>,
    pub(super) version: Version,
    pub(super) scratch: Arc<Spares<(DensePool, Queues)>>,
}

#[derive(Clone, Debug)]
pub(super) struct Record {
    pub(super) edge: Edge<State>,
    pub(super) readings: [Option<Arc<str>>; 2],
}

impl<N> Graph<N> {
    /// A graph with no nodes.
    #[must_use]
    pub fn new() -> Self {
        Self {
            nodes: Nodes::default(),
            records: Vec::new(),
            gaps: 0,
            exits: Doors::default(),
            entrances: Doors::default(),
            estimates: Vec::new(),
            version: Version::new(),
            scratch: Arc::default(),
        }
    }

    /// Every node, in the order that they were first named, unless one was
    /// [removed](Self::remove_node).
    #[must_use]
    pub fn nodes(&self) -> &[N] {
        self.nodes.list()
    }

    /// Every edge, in the order added.
    pub fn edges(&self) -> impl Iterator<Item = Edge<&N>> {
        let edges = self.records.iter().flatten().map(|record| &record.edge);
        edges.map(|edge| edge.between(&self.nodes[edge.from], &self.nodes[edge.to]))
    }

    /// The doors that lead from one node to another, in the order added.
    pub(super) fn doors_between(&self, from: State, to: State) -> impl Iterator<Item = Door> {
        // Both lists hold the same doors in the same order, and one may belong to a hub.
        let (doors, far_end) = if self.exits.count(from) < self.entrances.count(to) {
            (self.exits.of(from), to)
        } else {
            (self.entrances.of(to), from)
        };
        doors.filter(move |door| door.far_end == far_end)
    }

    fn label(&self, door: Door) -> Option<&Arc<str>> {
        self.records[door.record()].as_ref()?.readings[door.way as usize % 2].as_ref()
    }

    fn leg_through(&self, from: State, to: State, door: Door) -> Leg<'_, N> {
        let label = self.label(door).map(|label| &**label);
        Leg { from: &self.nodes[from], to: &self.nodes[to], cost: door.cost, label }
    }
}

impl<N: Clone + Eq + Hash + Debug> Graph<N> {
    /// The cheapest route from `start` to `goal`.
    ///
    /// # Errors
    /// [`Error::NoPath`] if there is none, and [`Error::UnknownName`] if either is not a node.
    pub fn find_path<Q: Eq + Hash + Debug + ?Sized>(
        &self,
        start: &Q,
        goal: &Q,
    ) -> Result<Route<N>, Error>
    where
        N: Borrow<Q>,
    {
        self.query().find_path(start, goal)
    }

    /// Begins a question with options. See [`Query`].
    pub fn query(&self) -> Query<'_, N> {
        Query::new(self)
    }

    /// Whether this is a node of the graph.
    pub fn contains<Q: Eq + Hash + ?Sized>(&self, node: &Q) -> bool
    where
        N: Borrow<Q>,
    {
        self.nodes.get(node).is_some()
    }

    /// The ways out of a node, in the order added.
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let graph = Graph::from_edges([Edge::two_way("hall", "study").with_label("east")])?;
    /// assert!(graph.exits("study")?.map(|exit| exit.label).eq([Some("west")]));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is not a node.
    pub fn exits<'a, Q: Eq + Hash + Debug + ?Sized>(
        &'a self,
        node: &Q,
    ) -> Result<impl Iterator<Item = Leg<'a, N>> + use<'a, N, Q>, Error>
    where
        N: Borrow<Q>,
    {
        let from = self.nodes.find(node)?;
        Ok(self.exits.of(from).map(move |door| self.leg_through(from, door.far_end, door)))
    }

    /// The estimate [stored](Self::set_estimate) for a node, or 0.
    pub fn estimate<Q: Eq + Hash + ?Sized>(&self, node: &Q) -> f64
    where
        N: Borrow<Q>,
    {
        self.nodes.get(node).and_then(|node| self.estimates[node as usize]).unwrap_or(0.0)
    }
}

impl<N> Default for Graph<N> {
    fn default() -> Self {
        Self::new()
    }
}

/// Graphs are equal if they have the same nodes, edges and estimates, in the same order.
impl<N: PartialEq> PartialEq for Graph<N> {
    fn eq(&self, other: &Self) -> bool {
        self.nodes() == other.nodes()
            && self.edges().eq(other.edges())
            && self.estimates == other.estimates
    }
}

impl<N: Debug> Debug for Graph<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph")
            .field("nodes", &self.nodes())
            .field("edges", &self.edges().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

/// A graph as one query sees it.
pub(super) struct Filtered<'a, N> {
    pub(super) graph: &'a Graph<N>,
    pub(super) filter: Option<&'a Filter<'a, N>>,
}

impl<N> Filtered<'_, N> {
    #[inline(always)]
    fn allows(&self, from: State, to: State, door: Door) -> bool {
        self.filter.is_none_or(|filter| filter(self.graph.leg_through(from, to, door)))
    }
}

impl<N> Network<N> for Filtered<'_, N> {
    fn with_node<R>(&self, state: State, look: impl FnOnce(&N) -> R) -> R {
        look(&self.graph.nodes[state])
    }

    fn leg(&self, from: State, to: State) -> Option<Taken> {
        let doors = self.graph.doors_between(from, to).filter(|&door| self.allows(from, to, door));
        let legs = doors.map(|door| Taken::new(door.cost, self.graph.label(door).cloned()));
        legs.min_by_key(|leg| leg.cost)
    }

    fn lend<R>(&self, search: impl FnOnce(&mut Edges<'_>, &mut Queues) -> R) -> R {
        let allows = |from: State, to: State, door: Door| self.allows(from, to, door);
        let (exits, entrances) = (&self.graph.exits, &self.graph.entrances);
        let held = Held { exits, entrances, allows: self.filter.map(|_| &allows as _) };
        self.graph.scratch.with(|(pool, queues)| search(&mut Edges::Held(held, pool), queues))
    }
}
