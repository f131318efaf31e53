//! Every route of a small graph, and whether the tables still match it.

mod answers;
mod matrix;
mod stored;

use std::{
    any::Any,
    borrow::Borrow,
    fmt::{self, Debug},
    hash::Hash,
    mem::replace,
    sync::{Mutex, PoisonError},
};

use matrix::{Exits, Hop, Matrix};

use super::{MAX_TABLE_NODES, nodes::Nodes};
use crate::{Error, NoPath, kernel::State};

/// Floyd-Warshall tables: the distance and next hop between every two nodes of a small
/// [`Graph`](super::Graph), or positions of a [`Pathfinder`](crate::Pathfinder).
///
/// Answers come from the graph or pathfinder, which refuses tables that no longer match it with
/// [`Error::Outdated`]. The nodes and edges themselves are compared, once after each change, so
/// tables can be saved with serde and shipped with a game. Both have these methods:
///
/// | Method | Gives | Time, for n nodes |
/// | --- | --- | --- |
/// | `all_pairs` | the tables, for up to [`MAX_TABLE_NODES`] | n³ |
/// | `distance_in`, `next_hop_in` | one entry | constant |
/// | `path_in` | the whole route | its length |
/// | `has_outdated` | whether the tables need updating | constant |
/// | `update_all_pairs` | up-to-date tables | n² for each new or cheaper edge |
///
/// ```
/// use tilepath::graph::{Edge, Graph};
///
/// let mut graph = Graph::from_edges([Edge::two_way("a", "b"), Edge::two_way("b", "c")])?;
/// let mut tables = graph.all_pairs()?;
/// assert_eq!(graph.distance_in(&tables, "a", "c")?, 2.0);
/// assert_eq!(graph.next_hop_in(&tables, "a", "c")?, Some(&"b"));
///
/// graph.add_edge(Edge::one_way("a", "c"))?;
/// assert!(graph.distance_in(&tables, "a", "c").is_err());
/// graph.update_all_pairs(&mut tables)?;
/// assert_eq!(graph.path_in(&tables, "a", "c")?.nodes(), ["a", "c"]);
/// # Ok::<(), tilepath::Error>(())
/// ```
pub struct AllPairs<N> {
    nodes: Nodes<N>,
    /// The edges that the tables were made from.
    exits: Exits,
    matrix: Matrix,
    /// The version of the graph or map last compared, and the verdict.
    compared: Mutex<Option<(Box<dyn Any + Send + Sync>, Fit)>>,
}

/// What tables are made from: distinct nodes and, for each, the place in that list and the
/// checked cost of its successors.
pub(crate) struct Plan<N> {
    pub(crate) nodes: Vec<N>,
    pub(crate) exits: Vec<Vec<(State, f64)>>,
}

/// How well tables describe a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fit {
    Exact,
    /// No distance in them is too high.
    Admissible,
    Wrong,
}

pub(crate) fn check_table_size(nodes: usize, kind: &str) -> Result<(), Error> {
    if nodes <= MAX_TABLE_NODES {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "there are too many {kind} for all-pairs tables; the limit is {MAX_TABLE_NODES}"
    )))
}

impl<N> Plan<N> {
    /// The edges that matter, with the nodes given these numbers.
    fn renumbered(&self, numbers: &[Hop]) -> Exits {
        let mut all = vec![Vec::new(); numbers.len()];
        // On a dense graph, marking a row is quicker than sorting it.
        let mut least = vec![f64::INFINITY; numbers.len()];
        let mut marks = vec![0_u64; numbers.len().div_ceil(64)];
        for (&from, exits) in numbers.iter().zip(&self.exits) {
            for &(to, cost) in exits {
                let to = usize::from(numbers[to as usize]);
                least[to] = least[to].min(cost);
                marks[to / 64] |= 1 << (to % 64);
            }
            let sorted = &mut all[usize::from(from)];
            sorted.reserve(exits.len().min(numbers.len()));
            for (word, marks) in marks.iter_mut().enumerate() {
                while *marks != 0 {
                    let to = word * 64 + marks.trailing_zeros() as usize;
                    *marks &= *marks - 1;
                    let cost = replace(&mut least[to], f64::INFINITY);
                    sorted.extend((to != usize::from(from)).then_some((to as Hop, cost)));
                }
            }
        }
        all
    }
}

fn cost_to(exits: &[(Hop, f64)], to: Hop) -> f64 {
    exits.binary_search_by_key(&to, |exit| exit.0).map_or(f64::INFINITY, |found| exits[found].1)
}

impl<N: Clone + Eq + Hash + Debug> AllPairs<N> {
    /// The distance as it was when the tables were made, with no check that they still match: a
    /// guess for A* on a grid or an implicit graph, admissible while edges only get dearer or
    /// vanish. It is infinite if there was no route, and 0 for an unknown node.
    ///
    /// On a [`Graph`](super::Graph), [`Query::estimate_from`](super::Query::estimate_from) also
    /// checks that it is admissible.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let mut grid = Grid::from_ascii("...\n...")?;
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// let tables = pathfinder.all_pairs()?;
    /// pathfinder.set_heuristic_by_points(move |from, to| tables.estimate(&from, &to));
    /// grid.set((1, 0), '#')?;
    /// assert_eq!(pathfinder.find_path((0, 0), (2, 0))?.cost(), 4.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn estimate<Q: Eq + Hash + ?Sized>(&self, from: &Q, to: &Q) -> f64
    where
        N: Borrow<Q>,
    {
        let ends = self.nodes.get(from).zip(self.nodes.get(to));
        ends.map_or(0.0, |(from, to)| self.matrix.distance(from as usize, to as usize))
    }

    /// For a plan within the limit.
    pub(crate) fn new(plan: Plan<N>) -> Result<Self, Error> {
        let exits = plan.renumbered(&(0..plan.nodes.len() as Hop).collect::<Vec<_>>());
        let mut nodes = Nodes::default();
        plan.nodes.into_iter().try_for_each(|node| nodes.add(node).map(drop))?;
        Ok(Self { nodes, matrix: Matrix::new(&exits), exits, compared: Mutex::default() })
    }

    /// Makes the tables match a plan within the limit.
    pub(crate) fn update(&mut self, plan: Plan<N>) -> Result<(), Error> {
        let mut nodes = self.nodes.clone();
        let numbers = plan.nodes.iter().map(|node| Ok(nodes.add(node.clone())? as Hop));
        let numbers = numbers.collect::<Result<Vec<Hop>, Error>>()?;
        if nodes.len() > plan.nodes.len() {
            *self = Self::new(plan)?;
            return Ok(());
        }
        let exits = plan.renumbered(&numbers);
        let mut cheaper = Vec::new();
        for (from, new) in exits.iter().enumerate() {
            let old = self.exits.get(from).map_or(&[][..], Vec::as_slice);
            let new = new.iter().filter(|&&(to, cost)| cost < cost_to(old, to));
            cheaper.extend(new.map(|&(to, cost)| (from, to, cost)));
        }
        if cheaper.len() > nodes.len() || self.relies_on_more_than(&exits) {
            self.matrix = Matrix::new(&exits);
        } else {
            self.matrix.grow(nodes.len());
            for (from, to, cost) in cheaper {
                self.matrix.add_edge(from, to, cost);
            }
        }
        (self.nodes, self.exits, self.compared) = (nodes, exits, Mutex::default());
        Ok(())
    }

    /// Whether some route takes an edge that is dearer in `exits`, or is not there.
    fn relies_on_more_than(&self, exits: &Exits) -> bool {
        self.exits.iter().zip(exits).enumerate().any(|(from, (old, new))| {
            let (distances, hops) = self.matrix.row(from);
            let is_dearer = |hop: Hop| cost_to(new, hop) > cost_to(old, hop);
            old != new
                && hops.iter().zip(distances).any(|(&hop, far)| far.is_finite() && is_dearer(hop))
        })
    }

    /// `plan` is asked for only if `version` is not the one last compared. It gives none if it
    /// would be past the limit.
    fn fit<V>(&self, version: V, plan: impl FnOnce() -> Option<Plan<N>>) -> Fit
    where
        V: Any + Send + Sync + PartialEq,
    {
        let compared = || self.compared.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((last, fit)) = &*compared()
            && last.downcast_ref() == Some(&version)
        {
            return *fit;
        }
        let fit = plan().map_or(Fit::Wrong, |plan| self.compare(&plan));
        *compared() = Some((Box::new(version), fit));
        fit
    }

    fn compare(&self, plan: &Plan<N>) -> Fit {
        let numbers: Vec<Option<Hop>> =
            plan.nodes.iter().map(|node| Some(self.nodes.get(node)? as Hop)).collect();
        let all = numbers.iter().copied().collect::<Option<Vec<Hop>>>();
        if all
            .is_some_and(|all| all.len() == self.nodes.len() && plan.renumbered(&all) == self.exits)
        {
            return Fit::Exact;
        }
        let is_no_short_cut = |from: Option<Hop>, (to, cost): (State, f64)| {
            let ends = from.zip(numbers[to as usize]);
            ends.is_some_and(|(from, to)| cost >= self.matrix.distance(from.into(), to.into()))
        };
        let mut exits = numbers.iter().zip(&plan.exits);
        if exits.all(|(&from, exits)| exits.iter().all(|&exit| is_no_short_cut(from, exit))) {
            Fit::Admissible
        } else {
            Fit::Wrong
        }
    }

    /// Refuses tables that do not describe this very graph or map, which `kind` names.
    pub(crate) fn check_exact<V: Any + Send + Sync + PartialEq>(
        &self,
        kind: &str,
        version: V,
        plan: impl FnOnce() -> Option<Plan<N>>,
    ) -> Result<(), Error> {
        if self.fit(version, plan) == Fit::Exact {
            return Ok(());
        }
        Err(Error::Outdated(format!(
            "the all-pairs tables do not match the {kind} as it is now; call update_all_pairs"
        )))
    }

    /// The distance, and the nodes of the route with both its ends, with no check.
    pub(crate) fn look_up<'a, Q: Eq + Hash + Debug + ?Sized>(
        &'a self,
        from: &Q,
        to: &Q,
    ) -> Result<(f64, impl Iterator<Item = &'a N> + use<'a, N, Q>), Error>
    where
        N: Borrow<Q>,
    {
        let (from, to) = (self.nodes.find(from)? as usize, self.nodes.find(to)? as usize);
        let distance = self.matrix.distance(from, to);
        if distance.is_infinite() {
            return Err(NoPath::Unreachable.into());
        }
        let onward = move |&at: &usize| (at != to).then(|| self.matrix.hop(at, to).into());
        Ok((distance, std::iter::successors(Some(from), onward).map(|at| &self.nodes.list()[at])))
    }
}

impl<N: Clone> Clone for AllPairs<N> {
    fn clone(&self) -> Self {
        let (nodes, exits, matrix) = (self.nodes.clone(), self.exits.clone(), self.matrix.clone());
        Self { nodes, exits, matrix, compared: Mutex::default() }
    }
}

impl<N> Debug for AllPairs<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllPairs").field("nodes", &self.nodes.len()).finish_non_exhaustive()
    }
}
