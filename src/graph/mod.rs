//! Routes between things that are not tiles: rooms, waypoints, the towns of a world map.
//!
//! ```
//! use tilepath::graph::{Edge, Graph};
//!
//! let house = Graph::from_edges([
//!     Edge::two_way("hall", "kitchen").with_label("north"),
//!     Edge::one_way("kitchen", "cellar").with_label("trapdoor").with_cost(2.0),
//! ])?;
//! let route = house.find_path("hall", "cellar")?;
//! assert_eq!(route.labels().collect::<Vec<_>>(), ["north", "trapdoor"]);
//! assert_eq!(route.cost(), 3.0);
//! # Ok::<(), tilepath::Error>(())
//! ```
//!
//! A [`Graph`] holds its edges, and an [`Implicit`] graph asks a closure for them. Both take a
//! [`Query`], for another finder, an estimate, a filter, a limit, a range or a trace. [`AllPairs`] holds every
//! route of a small graph or grid, ready to be looked up.

mod all_pairs;
mod answer;
mod doors;
mod edge;
mod edit;
mod explicit;
mod guide;
mod implicit;
mod nodes;
mod query;
mod range;
mod route;
mod search;
mod stored;

pub use all_pairs::AllPairs;
pub(crate) use all_pairs::{Plan, check_table_size};
pub use edge::{Edge, Leg};
pub use explicit::Graph;
pub use implicit::Implicit;
pub use query::Query;
pub use range::NodeRange;
pub use route::Route;

/// The most nodes in a [`Graph`], or met by one search of an [`Implicit`] graph.
pub const MAX_NODES: usize = 1 << 24;
/// The most edges in a [`Graph`].
pub const MAX_EDGES: usize = 1 << 26;
/// The greatest cost of an edge. No route of such edges can add up to infinity.
pub const MAX_COST: f64 = 1e290;
/// The most nodes in [`AllPairs`] tables, which take 10 bytes for each pair: 168 MB at the limit.
pub const MAX_TABLE_NODES: usize = 4096;
