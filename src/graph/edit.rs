//! Building and changing a graph.

use std::{borrow::Borrow, fmt::Debug, hash::Hash};

use super::{
    Edge, Graph, MAX_EDGES,
    doors::{Door, Doors},
    edge::{checked, checked_cost},
    explicit::Record,
};
use crate::{Error, kernel::State, types::sync::Version};

impl<N: Clone + Eq + Hash + Debug> Graph<N> {
    /// A graph of these edges and their ends.
    ///
    /// # Errors
    /// As [`add_edge`](Self::add_edge).
    pub fn from_edges(edges: impl IntoIterator<Item = Edge<N>>) -> Result<Self, Error> {
        let mut graph = Self::new();
        edges.into_iter().try_for_each(|edge| graph.add_edge(edge))?;
        Ok(graph)
    }

    /// Adds a node with no edges, unless it is there already.
    ///
    /// # Errors
    /// Past [`MAX_NODES`](super::MAX_NODES).
    pub fn add_node(&mut self, node: N) -> Result<(), Error> {
        self.number(node).map(drop)
    }

    /// Adds an edge, beside any between the same nodes, and whichever of its ends is new.
    ///
    /// # Errors
    /// If the cost is negative, NaN or above [`MAX_COST`](super::MAX_COST), or the graph is full.
    pub fn add_edge(&mut self, edge: Edge<N>) -> Result<(), Error> {
        let cost = checked_cost(&edge.from, &edge.to, edge.cost())?;
        if self.records.len() - self.gaps == MAX_EDGES {
            let message = format!("the graph has too many edges; the limit is {MAX_EDGES}");
            return Err(Error::TooLarge(message));
        }
        if self.nodes.check_room(2).is_err() {
            let new_end = edge.to != edge.from && !self.contains(&edge.to);
            self.nodes
                .check_room(usize::from(!self.contains(&edge.from)) + usize::from(new_end))?;
        }
        let mut numbered = edge.between(0, 0).with_cost(cost);
        (numbered.from, numbered.to) = (self.number(edge.from)?, self.number(edge.to)?);
        self.insert(Record { readings: numbered.readings(), edge: numbered });
        self.version = Version::new();
        Ok(())
    }

    /// Removes every edge that can be walked from `from` to `to`, and returns them. A two-way edge
    /// goes whole. The nodes stay.
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let mut house = Graph::from_edges([Edge::two_way("hall", "study")])?;
    /// let doors = house.remove_edges("study", "hall")?; // the door locks
    /// assert!(house.find_path("hall", "study").is_err());
    /// doors.into_iter().try_for_each(|door| house.add_edge(door))?; // and opens again
    /// assert!(house.find_path("hall", "study").is_ok());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If either is not a node.
    pub fn remove_edges<Q: Eq + Hash + Debug + ?Sized>(
        &mut self,
        from: &Q,
        to: &Q,
    ) -> Result<Vec<Edge<N>>, Error>
    where
        N: Borrow<Q>,
    {
        let (from, to) = (self.nodes.find(from)?, self.nodes.find(to)?);
        let removed = self.take_records(self.records_between(from, to));
        self.close_gaps();
        Ok(removed)
    }

    /// Removes a node, and returns its edges. The last of [`nodes`](Self::nodes) takes its place
    /// there, so the work follows the edges of those two and not the size of the graph.
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let mut house = Graph::from_edges([Edge::two_way("hall", "study"), Edge::two_way("study", "attic")])?;
    /// assert_eq!(house.remove_node("study")?.len(), 2);
    /// assert_eq!(house.nodes(), ["hall", "attic"]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is not a node.
    pub fn remove_node<Q: Eq + Hash + Debug + ?Sized>(
        &mut self,
        node: &Q,
    ) -> Result<Vec<Edge<N>>, Error>
    where
        N: Borrow<Q>,
    {
        let (node, last) = (self.nodes.find(node)?, self.nodes.len() as State - 1);
        let removed = self.take_records(self.records_at(node));
        let renumber = |end: &mut State| *end = if *end == last { node } else { *end };
        for number in self.records_at(last) {
            self.change_doors(number, |door| renumber(&mut door.far_end));
            if let Some(Record { edge, .. }) = &mut self.records[number] {
                [&mut edge.from, &mut edge.to].into_iter().for_each(renumber);
            }
        }
        self.nodes.swap_remove(node);
        self.exits.swap_remove(node);
        self.entrances.swap_remove(node);
        self.estimates.swap_remove(node as usize);
        self.close_gaps();
        Ok(removed)
    }

    /// Gives a new cost to every edge that can be walked from `from` to `to`. A two-way edge
    /// changes in both directions.
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let mut roads = Graph::from_edges([Edge::two_way("ford", "mill")])?;
    /// roads.set_cost("ford", "mill", 8.0)?;
    /// assert_eq!(roads.find_path("mill", "ford")?.cost(), 8.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the cost is bad, either is not a node, or there is no such edge.
    pub fn set_cost<Q: Eq + Hash + Debug + ?Sized>(
        &mut self,
        from: &Q,
        to: &Q,
        cost: f64,
    ) -> Result<(), Error>
    where
        N: Borrow<Q>,
    {
        let ends = [self.nodes.find(from)?, self.nodes.find(to)?];
        let cost = checked_cost(&from, &to, cost)?;
        let records = self.records_between(ends[0], ends[1]);
        if records.is_empty() {
            return Err(Error::invalid(format!("no edge leads from {from:?} to {to:?}")));
        }
        for number in records {
            self.change_doors(number, |door| door.cost = cost);
            if let Some(record) = &mut self.records[number] {
                record.edge.cost = cost.into();
            }
        }
        self.version = Version::new();
        Ok(())
    }

    /// Stores a guess at the cost from a node to some goal, as a graph file's `estimates` do. It
    /// suits that one goal, so a query uses it only if told to.
    ///
    /// ```
    /// # use tilepath::graph::{Edge, Graph};
    /// let mut graph = Graph::from_edges([Edge::two_way("a", "b").with_cost(3.0)])?;
    /// graph.set_estimate("a", 2.5)?;
    /// let route = graph.query().estimate(|node, _| graph.estimate(node)).find_path("a", "b")?;
    /// assert_eq!(route.cost(), 3.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is not a node, or the estimate would be a bad cost.
    pub fn set_estimate<Q: Eq + Hash + Debug + ?Sized>(
        &mut self,
        node: &Q,
        estimate: f64,
    ) -> Result<(), Error>
    where
        N: Borrow<Q>,
    {
        let number = self.nodes.find(node)? as usize;
        self.estimates[number] = Some(checked(estimate, || format!("the estimate for {node:?}"))?);
        Ok(())
    }

    fn number(&mut self, node: N) -> Result<State, Error> {
        let number = self.nodes.add(node)?;
        if self.estimates.len() < self.nodes.len() {
            self.exits.add_node();
            self.entrances.add_node();
            self.estimates.push(None);
            self.version = Version::new();
        }
        Ok(number)
    }

    fn insert(&mut self, record: Record) {
        let (edge, way) = (&record.edge, 2 * self.records.len() as u32);
        let mut open = |from: State, to: State, way: u32| {
            self.exits.push(from, Door { cost: edge.cost(), far_end: to, way });
            self.entrances.push(to, Door { cost: edge.cost(), far_end: from, way });
        };
        open(edge.from, edge.to, way);
        if !edge.is_one_way() && edge.from != edge.to {
            open(edge.to, edge.from, way + 1);
        }
        self.records.push(Some(record));
    }

    fn records_between(&self, from: State, to: State) -> Vec<usize> {
        self.doors_between(from, to).map(Door::record).collect()
    }

    /// Every edge with an end at the node, in the order added.
    fn records_at(&self, node: State) -> Vec<usize> {
        let doors = self.exits.of(node).chain(self.entrances.of(node));
        let mut records: Vec<usize> = doors.map(Door::record).collect();
        records.sort_unstable();
        records.dedup();
        records
    }

    fn take_records(&mut self, numbers: Vec<usize>) -> Vec<Edge<N>> {
        let mut taken = Vec::new();
        for number in numbers {
            let Some(Record { edge, .. }) = self.records[number].take() else { continue };
            for end in [edge.from, edge.to] {
                self.exits.remove(end, number);
                self.entrances.remove(end, number);
            }
            taken.push(edge.between(self.nodes[edge.from].clone(), self.nodes[edge.to].clone()));
        }
        (self.gaps, self.version) = (self.gaps + taken.len(), Version::new());
        taken
    }

    /// Applies `change` to every door of a record.
    fn change_doors(&mut self, number: usize, change: impl Fn(&mut Door)) {
        let ends = self.records[number].iter().flat_map(|it| [it.edge.from, it.edge.to]);
        for end in ends {
            self.exits.find(end, number).map(&change);
            self.entrances.find(end, number).map(&change);
        }
    }

    /// Keeps a door that locks and opens for ever from using more and more memory.
    fn close_gaps(&mut self) {
        if self.gaps <= self.records.len() / 2 + self.nodes.len() {
            return;
        }
        self.exits = Doors::empty(self.nodes.len());
        self.entrances = Doors::empty(self.nodes.len());
        self.gaps = 0;
        for record in std::mem::take(&mut self.records).into_iter().flatten() {
            self.insert(record);
        }
    }
}
