//! The search algorithms, by name.

use crate::types::names::by_name;

/// A search algorithm. Every finder honours every movement rule, size and weight, and reports
/// its path's true cost.
///
/// ```
/// use tilepath::Finder;
///
/// assert_eq!("THETASTAR".parse::<Finder>()?, Finder::ThetaStar);
/// assert!(Finder::ALL.iter().any(|finder| finder.name() == "bibfs"));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Finder {
    /// The cheapest path, guided by a heuristic.
    #[default]
    AStar,
    /// The cheapest path, with no heuristic.
    Dijkstra,
    /// Breadth-first search: the fewest steps, whatever they cost.
    Bfs,
    /// Breadth-first search from both ends: the fewest steps, sooner.
    BiBfs,
    /// Depth-first search: some path, often a long one.
    Dfs,
    /// Jump point search: the cheapest path, leaping over ground of one weight.
    Jps,
    /// Theta*: straight legs at any angle, never dearer than the cheapest path of steps unless
    /// turns have a cost.
    ThetaStar,
}

impl Finder {
    /// Every finder.
    pub const ALL: &'static [Self] = &[
        Self::AStar,
        Self::Dijkstra,
        Self::Bfs,
        Self::BiBfs,
        Self::Dfs,
        Self::Jps,
        Self::ThetaStar,
    ];

    /// The name that `parse` reads, in any letter case, and `Display` writes.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::AStar => "astar",
            Self::Dijkstra => "dijkstra",
            Self::Bfs => "bfs",
            Self::BiBfs => "bibfs",
            Self::Dfs => "dfs",
            Self::Jps => "jps",
            Self::ThetaStar => "thetastar",
        }
    }
}

by_name!(Finder, "finder", &[("a*", Self::AStar), ("theta*", Self::ThetaStar)]);
