//! What a graph answers from its tables.

use std::{borrow::Borrow, fmt::Debug, hash::Hash};

use super::{AllPairs, Fit, Plan, check_table_size};
use crate::{
    Error,
    graph::{Graph, Route, answer::Network, explicit::Filtered},
    kernel::State,
};

impl<N: Clone + Eq + Hash + Debug> Graph<N> {
    /// Works out every cheapest route, by Floyd-Warshall. See [`AllPairs`].
    ///
    /// # Errors
    /// Past [`MAX_TABLE_NODES`](crate::graph::MAX_TABLE_NODES).
    pub fn all_pairs(&self) -> Result<AllPairs<N>, Error> {
        AllPairs::new(self.plan()?)
    }

    /// Brings tables up to date. Each new or cheaper edge takes one pass over them; if an edge
    /// that some route took is dearer or gone, they are made again.
    ///
    /// # Errors
    /// As [`all_pairs`](Self::all_pairs).
    pub fn update_all_pairs(&self, tables: &mut AllPairs<N>) -> Result<(), Error> {
        tables.update(self.plan()?)
    }

    /// Whether the tables were made from other nodes or costs than these. Labels, estimates, the
    /// order of things, loops and the dearer of parallel edges do not count.
    pub fn has_outdated(&self, tables: &AllPairs<N>) -> bool {
        self.check(tables).is_err()
    }

    /// The cost of the cheapest route, in constant time.
    ///
    /// # Errors
    /// [`Error::NoPath`] if there is none, and [`Error::Outdated`] if the graph
    /// [has outdated](Self::has_outdated) the tables. Also if an end is not a node.
    pub fn distance_in<Q: Eq + Hash + Debug + ?Sized>(
        &self,
        tables: &AllPairs<N>,
        start: &Q,
        goal: &Q,
    ) -> Result<f64, Error>
    where
        N: Borrow<Q>,
    {
        self.check(tables)?;
        Ok(tables.look_up(start, goal)?.0)
    }

    /// The node after `start` on the cheapest route, in constant time; none at the goal.
    ///
    /// # Errors
    /// As [`distance_in`](Self::distance_in).
    pub fn next_hop_in<'a, Q: Eq + Hash + Debug + ?Sized>(
        &self,
        tables: &'a AllPairs<N>,
        start: &Q,
        goal: &Q,
    ) -> Result<Option<&'a N>, Error>
    where
        N: Borrow<Q>,
    {
        self.check(tables)?;
        Ok(tables.look_up(start, goal)?.1.nth(1))
    }

    /// The cheapest route, with no search.
    ///
    /// # Errors
    /// As [`distance_in`](Self::distance_in).
    pub fn path_in<Q: Eq + Hash + Debug + ?Sized>(
        &self,
        tables: &AllPairs<N>,
        start: &Q,
        goal: &Q,
    ) -> Result<Route<N>, Error>
    where
        N: Borrow<Q>,
    {
        self.check(tables)?;
        let states = tables.look_up(start, goal)?.1.map(|node| self.nodes.find::<N>(node));
        Filtered { graph: self, filter: None }.route(&states.collect::<Result<Vec<_>, _>>()?, 0)
    }

    fn check(&self, tables: &AllPairs<N>) -> Result<(), Error> {
        tables.check_exact("graph", self.version, || self.plan().ok())
    }

    fn plan(&self) -> Result<Plan<N>, Error> {
        check_table_size(self.nodes.len(), "nodes")?;
        let exits = (0..self.nodes.len() as State)
            .map(|from| self.exits.of(from).map(|door| (door.far_end, door.cost)).collect());
        Ok(Plan { nodes: self.nodes().to_vec(), exits: exits.collect() })
    }
}

impl<N: Clone + Eq + Hash + Debug> AllPairs<N> {
    pub(in crate::graph) fn check_admissible(&self, graph: &Graph<N>) -> Result<(), Error> {
        if self.fit(graph.version, || graph.plan().ok()) != Fit::Wrong {
            return Ok(());
        }
        Err(Error::Outdated(
            "the graph has a new or cheaper edge, so the all-pairs tables may overestimate; call \
             update_all_pairs"
                .to_owned(),
        ))
    }
}
