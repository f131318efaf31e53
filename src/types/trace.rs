//! A search, watched one visit at a time.

use std::fmt;

/// What a search knows about one node: a [`Point`](crate::Point) on a grid, your own type on a
/// graph. See [`Visit`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry<N> {
    /// The node.
    pub node: N,
    /// The cost of the best way to it so far. BFS and DFS count steps.
    pub cost: f64,
    /// The heuristic's guess at the cost from here to the goal.
    pub estimate: f64,
    /// The node before it on that way; none for a node that the search began from.
    pub predecessor: Option<N>,
}

/// One step of a traced search: the node just visited, and those now waiting.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder};
///
/// let grid = Grid::from_ascii("...")?;
/// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
/// let mut seen = Vec::new();
/// pathfinder.query().trace((0, 0), (2, 0), |visit| {
///     seen.push((visit.entry().node.x, visit.frontier().len()));
/// })?;
/// assert_eq!(seen, [(0, 1), (1, 1), (2, 0)]);
/// # Ok::<(), tilepath::Error>(())
/// ```
pub struct Visit<'a, N> {
    pub(crate) entry: Entry<N>,
    pub(crate) frontier: &'a dyn Fn() -> Vec<Entry<N>>,
}

impl<N> Visit<'_, N> {
    /// The node just visited.
    pub fn entry(&self) -> &Entry<N> {
        &self.entry
    }

    /// The nodes reached but not yet visited, the next first. Listed only when you ask.
    pub fn frontier(&self) -> Vec<Entry<N>> {
        (self.frontier)()
    }
}

impl<N: fmt::Debug> fmt::Debug for Visit<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Visit").field("entry", &self.entry).finish_non_exhaustive()
    }
}
