//! Exact, fast pathfinding on tile maps and graphs, for games.
//!
//! ```
//! use tilepath::{Finder, Grid, Pathfinder};
//!
//! let grid = Grid::from_ascii("....\n.##.\n....")?;
//! let pathfinder = Pathfinder::new(Finder::Jps, &grid, '.');
//! let path = pathfinder.find_path((0, 0), (3, 2))?;
//! assert_eq!(path.cost(), 5.0);
//! # Ok::<(), tilepath::Error>(())
//! ```

#![forbid(unsafe_code)]

// Vocabulary.
mod cost;
mod error;
mod finder;
#[cfg(feature = "json")]
mod json;
pub mod limits;
mod link;
mod movement;
mod names;
mod point;
mod rect;
mod trace;

// Searching, from the loops up.
mod finders;
mod goal;
mod heuristic;
mod kernel;
mod live;
mod navmap;
mod path;
mod prepared;
mod search;
mod tables;
mod world;

// The user's tiles and files.
pub mod formats;
mod grid;
mod walkable;

// What users call.
mod crowd;
mod field;
pub mod graph;
mod pathfinder;
mod query;
pub mod render;

pub use crowd::{Crowd, Unit};
pub use error::{Error, NoPath};
pub use field::{Field, Flow};
pub use finder::Finder;
pub use goal::Goal;
pub use grid::Grid;
pub use heuristic::{Heuristic, IntoHeuristic};
pub use link::Link;
pub use movement::Diagonal;
pub use path::Path;
pub use pathfinder::{Pathfinder, Preparation, Prepared, Readiness};
pub use point::Point;
pub use query::{MoveRange, Query, Search};
pub use rect::Rect;
pub use trace::{Entry, Visit};
pub use walkable::Walkable;
