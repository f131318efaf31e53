//! A question about a graph, with options.

use std::{
    borrow::Borrow,
    fmt::{self, Debug},
    hash::Hash,
    rc::Rc,
};

use super::{
    AllPairs, Graph, Leg, NodeRange, Route,
    answer::{Target, Watch},
    explicit::Filtered,
};
use crate::{Error, Finder, Visit};

pub(super) type Filter<'a, N> = dyn Fn(Leg<'_, N>) -> bool + 'a;
type Estimate<'a, N> = dyn Fn(&N, &N) -> f64 + 'a;

/// Options for a search of a [`Graph`] or an [`Implicit`](super::Implicit) graph. They change
/// nothing in the graph, and one query can ask many times.
///
/// Among nodes of equal cost plus estimate, A* and Dijkstra visit the goal first. Next come nodes
/// that lowered the estimate without raising that total, from the latest visit back. The rest go in
/// the order queued at their present cost. A node's edges are tried in the order added.
///
/// ```
/// use tilepath::{Finder, graph::{Edge, Graph}};
///
/// let edges = [("a", "b", 1.0), ("b", "c", 1.0), ("a", "c", 5.0)];
/// let graph = Graph::from_edges(edges.map(|(a, b, cost)| Edge::two_way(a, b).with_cost(cost)))?;
/// assert_eq!(graph.query().find_path("a", "c")?.nodes(), ["a", "b", "c"]);
/// assert_eq!(graph.query().finder(Finder::Bfs).find_path("a", "c")?.nodes(), ["a", "c"]);
/// # Ok::<(), tilepath::Error>(())
/// ```
#[must_use = "a query does nothing until it is asked a question"]
pub struct Query<'a, N, G = Graph<N>> {
    pub(super) graph: &'a G,
    pub(super) finder: Finder,
    pub(super) filter: Option<Rc<Filter<'a, N>>>,
    /// Or why the tables given for it will not do.
    pub(super) estimate: Result<Option<Rc<Estimate<'a, N>>>, Error>,
    pub(super) max_cost: f64,
    pub(super) max_expansions: u64,
    pub(super) nearest: bool,
}

impl<'a, N: Clone + Debug + 'a, G> Query<'a, N, G> {
    pub(super) fn new(graph: &'a G) -> Self {
        Self {
            graph,
            finder: Finder::AStar,
            filter: None,
            estimate: Ok(None),
            max_cost: f64::INFINITY,
            max_expansions: u64::MAX,
            nearest: false,
        }
    }

    /// Chooses the finder. The default is A*, which with no estimate is Dijkstra. JPS and Theta*
    /// need a grid, and the question refuses them.
    pub fn finder(self, finder: Finder) -> Self {
        Self { finder, ..self }
    }

    /// Guides A* by a guess at the cost from a node, the first argument, to the goal, the second.
    /// Other finders ignore it.
    ///
    /// The route is the cheapest if no guess is too high; the guesses need not be consistent.
    /// Infinity says that the goal cannot be reached from a node, which is then left out.
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let road = Graph::from_edges((0..100).map(|mile: i32| Edge::two_way(mile, mile + 1)))?;
    /// let query = road.query().estimate(|mile, goal| f64::from(mile.abs_diff(*goal)));
    /// assert_eq!(query.find_path(&50, &60)?.expanded(), 11);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn estimate(self, estimate: impl Fn(&N, &N) -> f64 + 'a) -> Self {
        Self { estimate: Ok(Some(Rc::new(estimate))), ..self }
    }

    /// Takes only the legs that `allows` accepts, and that any earlier filter does. It is asked
    /// about each in the direction walked, maybe more than once.
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let house = Graph::from_edges([Edge::two_way("hall", "vault").with_label("iron door")])?;
    /// let has_key = false;
    /// let query = house.query().filter(|leg| has_key || leg.label != Some("iron door"));
    /// assert!(query.find_path("hall", "vault").is_err());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn filter(mut self, allows: impl Fn(Leg<'_, N>) -> bool + 'a) -> Self {
        self.filter = Some(match self.filter {
            Some(earlier) => Rc::new(move |leg| earlier(leg.clone()) && allows(leg)),
            None => Rc::new(allows),
        });
        self
    }

    /// Gives up after expanding this many nodes, with
    /// [`NoPath::ExpansionLimit`](crate::NoPath::ExpansionLimit).
    pub fn max_expansions(self, max_expansions: u64) -> Self {
        Self { max_expansions, ..self }
    }

    /// Accepts no route dearer than `max_cost`, which is inclusive. If a finder that counts steps
    /// cannot keep to it, the cheapest route is used.
    pub fn max_cost(self, max_cost: f64) -> Self {
        Self { max_cost, ..self }
    }

    /// If the goal is unreachable or past a limit, gives the route to the node with the least
    /// [estimate](Self::estimate), which must be set. [`Route::shortfall`] then says why.
    ///
    /// ```
    /// # use tilepath::{NoPath, graph::{Edge, Graph}};
    /// let road = Graph::from_edges((0..9).map(|mile: i32| Edge::two_way(mile, mile + 1)))?;
    /// let query = road.query().estimate(|mile, goal| f64::from(mile.abs_diff(*goal)));
    /// let route = query.max_cost(2.5).nearest().find_path(&0, &9)?;
    /// assert_eq!((route.nodes(), route.shortfall()), (&[0, 1, 2][..], Some(NoPath::CostLimit)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn nearest(self) -> Self {
        Self { nearest: true, ..self }
    }
}

impl<'a, N: Clone + Eq + Hash + Debug> Query<'a, N> {
    /// Guides A* by tables made earlier. They serve as long as edges have only got dearer,
    /// vanished or been filtered out; after a short cut, the question fails with
    /// [`Error::Outdated`].
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let mut ring = Graph::from_edges((0..8).map(|n| Edge::two_way(n, (n + 1) % 8)))?;
    /// let tables = ring.all_pairs()?;
    /// ring.remove_edges(&0, &1)?;
    /// assert_eq!(ring.query().estimate_from(&tables).find_path(&0, &2)?.cost(), 6.0);
    /// ring.add_edge(Edge::two_way(0, 4))?;
    /// assert!(ring.query().estimate_from(&tables).find_path(&0, &2).is_err());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn estimate_from(self, tables: &'a AllPairs<N>) -> Self {
        match tables.check_admissible(self.graph) {
            Ok(()) => self.estimate(|node, goal| tables.estimate(node, goal)),
            Err(fault) => Self { estimate: Err(fault), ..self },
        }
    }

    /// As [`Graph::find_path`], with this query's options.
    ///
    /// # Errors
    /// [`Error::NoPath`] with the cause, if there is none. Also if an end is not a node, an
    /// estimate is negative or NaN, tables are outdated, or the finder needs a grid.
    pub fn find_path<Q: Eq + Hash + Debug + ?Sized>(
        &self,
        start: &Q,
        goal: &Q,
    ) -> Result<Route<N>, Error>
    where
        N: Borrow<Q>,
    {
        self.find(start, goal, None)
    }

    /// The cheapest route to any node that `accepts`. With no goal to aim at, it uses no estimate.
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let road = Graph::from_edges((0..20).map(|mile| Edge::two_way(mile, mile + 1)))?;
    /// assert_eq!(road.query().find_matching(&8, |mile| mile % 10 == 0)?.nodes(), [8, 9, 10]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`find_path`](Self::find_path).
    pub fn find_matching<Q: Eq + Hash + Debug + ?Sized>(
        &self,
        start: &Q,
        accepts: impl Fn(&N) -> bool,
    ) -> Result<Route<N>, Error>
    where
        N: Borrow<Q>,
    {
        let ends = (self.graph.nodes.find(start)?, Target::Matching(&accepts));
        self.route(&self.network(), self.finder, ends, None)
    }

    /// The [`NodeRange`] from `start` within `budget`, which is inclusive.
    ///
    /// # Errors
    /// If `start` is not a node, the expansions run out, the budget is negative or NaN, or
    /// [`nearest`](Self::nearest) is set.
    pub fn range<Q: Eq + Hash + Debug + ?Sized>(
        &self,
        start: &Q,
        budget: f64,
    ) -> Result<NodeRange<N>, Error>
    where
        N: Borrow<Q>,
    {
        self.flood(&self.network(), self.graph.nodes.find(start)?, budget)
    }

    /// As [`find_path`](Self::find_path), showing each [`Visit`] to `watch` as it happens. On the
    /// goal's side of a bidirectional search, cost and predecessor lead to the goal.
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let graph = Graph::from_edges([Edge::two_way("a", "b"), Edge::two_way("a", "c")])?;
    /// let mut seen = Vec::new();
    /// graph.query().trace("b", "c", |visit| seen.push((visit.entry().node, visit.entry().cost)))?;
    /// assert_eq!(seen, [("b", 0.0), ("a", 1.0), ("c", 2.0)]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`find_path`](Self::find_path).
    pub fn trace<Q: Eq + Hash + Debug + ?Sized>(
        &self,
        start: &Q,
        goal: &Q,
        mut watch: impl FnMut(&Visit<'_, N>),
    ) -> Result<Route<N>, Error>
    where
        N: Borrow<Q>,
    {
        self.find(start, goal, Some(&mut watch))
    }

    fn find<Q: Eq + Hash + Debug + ?Sized>(
        &self,
        start: &Q,
        goal: &Q,
        watch: Watch<'_, N>,
    ) -> Result<Route<N>, Error>
    where
        N: Borrow<Q>,
    {
        let ends = (self.graph.nodes.find(start)?, Target::Node(self.graph.nodes.find(goal)?));
        self.route(&self.network(), self.finder, ends, watch)
    }

    fn network(&self) -> Filtered<'_, N> {
        Filtered { graph: self.graph, filter: self.filter.as_deref() }
    }
}

impl<N, G> Clone for Query<'_, N, G> {
    fn clone(&self) -> Self {
        Self { filter: self.filter.clone(), estimate: self.estimate.clone(), ..*self }
    }
}

impl<N, G> Debug for Query<'_, N, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query").field("finder", &self.finder).finish_non_exhaustive()
    }
}
