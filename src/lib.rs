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
//!
//! | To | See |
//! | --- | --- |
//! | Hold a map of your own tiles, and edit it | [`Grid`] |
//! | Say where a unit may walk, and find paths | [`Pathfinder`], [`Walkable`], [`Finder`], [`Path`] |
//! | Go near, next to, or to one of many | [`Goal`], [`Query::nearest`] |
//! | Avoid other units, set limits, or get a movement range | [`Query`] |
//! | See what a unit sees, and know its room | [`Pathfinder::field_of_view`], [`Region`], [`Pathfinder::would_cut_off`] |
//! | Spread a search over frames | [`Search`] |
//! | Move on hexagons, round worlds, floors and slopes | [`Tiling`], [`Wrap`], [`Floors`], [`Pathfinder::set_step_cost`] |
//! | Take the fewest turns, past zones of control | [`Query::plan_turns`] |
//! | Add portals, stairs, ledges and thin walls | [`Link`] |
//! | Answer in microseconds on a map that seldom changes | [`Pathfinder::prepare`] |
//! | Stay fast on weighted ground that changes every tick | [`Pathfinder::keep_prepared`] |
//! | Grow or slide the world in place | [`Grid::resize`], [`Floors::push`] |
//! | Go at any angle with a round body, and follow a way each frame | [`Walk`], [`Follower`] |
//! | Move many units | [`Field`], [`Crowd`] |
//! | Route between rooms or waypoints | [`graph`] |
//! | Open Tiled and `LDtk` maps | [`formats`] |
//!
//! The default feature is `json`. `csv`, `tiled` and `ldtk` read those formats, `render` draws
//! pictures, `rayon` spreads work over threads, `mint` converts vectors, and `cli` builds the
//! command.

#![forbid(unsafe_code)]

// The layers, from the bottom up. Each uses only those before it.
mod types;

mod kernel;

mod map;

mod path;

mod finders;

mod prepared;

mod world;

mod search;

pub mod formats;
pub mod graph;
mod grid;

mod crowd;
mod field;
mod pathfinder;
mod walk;

mod follow;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod level;

pub mod render;

pub use crowd::{Crowd, Status};
pub use field::{Field, Flow};
pub use follow::Follower;
pub use grid::{Grid, floors::Floors, walkable::Walkable};
pub use path::Path;
pub use pathfinder::{
    Pathfinder, Preparation, Prepared, Readiness,
    query::{MoveRange, Query, Search, TurnPlan},
};
pub use search::goal::Goal;
pub use types::{
    error::{Error, NoPath},
    finder::Finder,
    heuristic::{Heuristic, IntoHeuristic},
    hex::Hex,
    limits,
    link::Link,
    movement::Diagonal,
    point::Point,
    rect::{Footprint, Rect},
    region::Region,
    repair::Repair,
    tiling::Tiling,
    trace::{Entry, Visit},
    unit::Unit,
    wrap::Wrap,
};
pub use walk::Walk;

/// Makes a test of each example in the manual.
#[cfg(all(doctest, feature = "cli"))]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/bodies.md")]
    struct Bodies;
    #[doc = include_str!("../docs/cookbook.md")]
    struct Cookbook;
    #[doc = include_str!("../docs/crowds.md")]
    struct Crowds;
    #[doc = include_str!("../docs/fields.md")]
    struct Fields;
    #[doc = include_str!("../docs/formats.md")]
    struct Formats;
    #[doc = include_str!("../docs/graphs.md")]
    struct Graphs;
    #[doc = include_str!("../docs/pictures.md")]
    struct Pictures;
    #[doc = include_str!("../docs/prepared.md")]
    struct Prepared;
    #[doc = include_str!("../docs/shapes.md")]
    struct Shapes;
    #[doc = include_str!("../docs/worlds.md")]
    struct Worlds;
    #[doc = include_str!("../docs/sight.md")]
    struct Sight;
}

/// Makes a test of each example of the last release. `.ci/released` writes the file.
#[cfg(all(doctest, released))]
#[doc = include_str!("../tests/released/examples.md")]
struct Released;
