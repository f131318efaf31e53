//! A graph that asks a closure for its edges.

use std::{
    cell::{OnceCell, RefCell},
    fmt::{self, Debug},
    hash::Hash,
    rc::Rc,
};

use super::{
    Leg, NodeRange, Query, Route,
    answer::{Network, Target, Watch},
    edge::checked_cost,
    nodes::Nodes,
    query::Filter,
    route::Taken,
    search::{Edges, Queues},
};
use crate::{
    Error, Finder, Visit,
    kernel::{PagedPool, State},
};

/// Hands each neighbour of a node to the second argument, until that fails.
type Neighbours<'a, N> =
    dyn Fn(&N, &mut dyn FnMut(N, f64) -> Result<(), Error>) -> Result<(), Error> + 'a;

/// A graph given only by a closure that lists a node's successors, each with the cost of getting
/// there. It may be endless: a search keeps just the nodes that it meets.
///
/// If the goal may be out of reach in an endless graph, set [`Query::max_expansions`].
///
/// ```
/// use tilepath::graph::Implicit;
///
/// let sums = Implicit::new(|&n: &u64| [(n + 1, 1.0), (n * 2, 1.0)]);
/// assert_eq!(sums.find_path(&3, &25)?.nodes(), [3, 6, 12, 24, 25]);
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone)]
pub struct Implicit<'a, N> {
    successors: Rc<Neighbours<'a, N>>,
    predecessors: Option<Rc<Neighbours<'a, N>>>,
}

fn shared<'a, N, I: IntoIterator<Item = (N, f64)>>(
    list: impl Fn(&N) -> I + 'a,
) -> Rc<Neighbours<'a, N>> {
    Rc::new(move |node, take| list(node).into_iter().try_for_each(|(end, cost)| take(end, cost)))
}

impl<'a, N: Clone + Eq + Hash + Debug> Implicit<'a, N> {
    /// The closure may be asked about a node more than once, and must give the same answer.
    pub fn new<I: IntoIterator<Item = (N, f64)>>(successors: impl Fn(&N) -> I + 'a) -> Self {
        Self { successors: shared(successors), predecessors: None }
    }

    /// Also lists the nodes that lead to a node, so that bidirectional BFS can work back from the
    /// goal. Without this it searches from the start alone, for a route of as few steps.
    ///
    /// ```
    /// # use tilepath::{Finder, graph::Implicit};
    /// let beside = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|it| (it, 1.0));
    /// let plain = Implicit::new(beside).with_predecessors(beside);
    /// assert_eq!(plain.query().finder(Finder::BiBfs).find_path(&(0, 0), &(4, -3))?.cost(), 7.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn with_predecessors<I: IntoIterator<Item = (N, f64)>>(
        self,
        predecessors: impl Fn(&N) -> I + 'a,
    ) -> Self {
        Self { predecessors: Some(shared(predecessors)), ..self }
    }

    /// The cheapest route from `start` to `goal`.
    ///
    /// # Errors
    /// [`Error::NoPath`] if there is none. Also if the closure gives a bad cost, or the search
    /// meets more than [`MAX_NODES`](super::MAX_NODES).
    pub fn find_path(&self, start: &N, goal: &N) -> Result<Route<N>, Error> {
        self.query().find_path(start, goal)
    }

    /// Begins a question with options. See [`Query`].
    pub fn query(&self) -> Query<'_, N, Self> {
        Query::new(self)
    }
}

impl<N> Debug for Implicit<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Implicit").finish_non_exhaustive()
    }
}

impl<N: Clone + Eq + Hash + Debug> Query<'_, N, Implicit<'_, N>> {
    /// As [`Implicit::find_path`], with this query's options.
    ///
    /// # Errors
    /// As there, and if an estimate is negative or NaN, or the finder needs a grid.
    pub fn find_path(&self, start: &N, goal: &N) -> Result<Route<N>, Error> {
        self.find(start, goal, None)
    }

    /// As `find_path`, showing each [`Visit`] to `watch` as it happens.
    ///
    /// # Errors
    /// As `find_path`.
    pub fn trace(
        &self,
        start: &N,
        goal: &N,
        mut watch: impl FnMut(&Visit<'_, N>),
    ) -> Result<Route<N>, Error> {
        self.find(start, goal, Some(&mut watch))
    }

    /// The cheapest route to any node that `accepts`. With no goal to aim at, it uses no estimate.
    ///
    /// # Errors
    /// As `find_path`.
    pub fn find_matching(
        &self,
        start: &N,
        accepts: impl Fn(&N) -> bool,
    ) -> Result<Route<N>, Error> {
        self.explore(start, |explored, start| {
            self.route(explored, self.finder, (start, Target::Matching(&accepts)), None)
        })
    }

    /// The [`NodeRange`] from `start` within `budget`, which is inclusive.
    ///
    /// # Errors
    /// As `find_path`, and if the budget is negative or NaN, or `nearest` is set.
    pub fn range(&self, start: &N, budget: f64) -> Result<NodeRange<N>, Error> {
        self.explore(start, |explored, start| self.flood(explored, start, budget))
    }

    fn find(&self, start: &N, goal: &N, watch: Watch<'_, N>) -> Result<Route<N>, Error> {
        let one_ended = self.finder == Finder::BiBfs && self.graph.predecessors.is_none();
        let finder = if one_ended { Finder::Bfs } else { self.finder };
        self.explore(start, |explored, start| {
            let goal = explored.nodes.borrow_mut().add(goal.clone())?;
            self.route(explored, finder, (start, Target::Node(goal)), watch)
        })
    }

    fn explore<R>(
        &self,
        start: &N,
        search: impl FnOnce(&Explored<'_, N>, State) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let mut nodes = Nodes::default();
        let start = nodes.add(start.clone())?;
        let (graph, filter) = (self.graph, self.filter.as_deref());
        let explored = Explored { graph, filter, nodes: nodes.into(), fault: OnceCell::new() };
        let answer = search(&explored, start);
        explored.fault.into_inner().map_or(answer, Err)
    }
}

/// The part of an implicit graph that one search has met.
struct Explored<'a, N> {
    graph: &'a Implicit<'a, N>,
    filter: Option<&'a Filter<'a, N>>,
    nodes: RefCell<Nodes<N>>,
    /// After a fault no node has neighbours, so the search soon ends.
    fault: OnceCell<Error>,
}

impl<N: Clone + Eq + Hash + Debug> Explored<'_, N> {
    fn neighbours(&self, state: State, inward: bool, take: &mut dyn FnMut(State, f64)) {
        let list =
            if inward { self.graph.predecessors.as_ref() } else { Some(&self.graph.successors) };
        let (Some(list), None) = (list, self.fault.get()) else { return };
        let near_end = self.with_node(state, N::clone);
        let listed = list(&near_end, &mut |far_end, cost| {
            let (from, to) = if inward { (&far_end, &near_end) } else { (&near_end, &far_end) };
            let cost = checked_cost(from, to, cost)?;
            if self.filter.is_none_or(|filter| filter(Leg { from, to, cost, label: None })) {
                let far_end = self.nodes.borrow_mut().add(far_end)?;
                take(far_end, cost);
            }
            Ok(())
        });
        if let Err(fault) = listed {
            self.fault.get_or_init(|| fault);
        }
    }
}

impl<N: Clone + Eq + Hash + Debug> Network<N> for Explored<'_, N> {
    fn with_node<R>(&self, state: State, look: impl FnOnce(&N) -> R) -> R {
        look(&self.nodes.borrow()[state])
    }

    fn lend<R>(&self, search: impl FnOnce(&mut Edges<'_>, &mut Queues) -> R) -> R {
        let asked = &|near: State, inward: bool, take: &mut dyn FnMut(State, f64)| {
            self.neighbours(near, inward, take);
        };
        search(&mut Edges::Asked(asked, &mut PagedPool::default()), &mut Queues::default())
    }

    fn leg(&self, from: State, to: State) -> Option<Taken> {
        let mut least = f64::INFINITY;
        self.neighbours(from, false, &mut |end, cost| {
            if end == to {
                least = least.min(cost);
            }
        });
        least.is_finite().then(|| Taken::new(least, None))
    }
}
