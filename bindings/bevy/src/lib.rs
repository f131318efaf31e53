#![doc = include_str!("../README.md")]

// The layers, from the bottom up. Each uses only those before it.
mod layout;
mod projection;

mod map;

mod level;

mod agent;
mod budget;
mod destination;
mod events;

mod way;

mod route;

mod journey;

mod crowd;

mod field;

mod travel;

mod plugin;

pub use agent::Agent;
pub use budget::SearchBudget;
pub use crowd::InCrowd;
pub use destination::{Destination, IntoTarget, Target};
pub use events::{Arrived, Failure, JourneyFailed};
pub use field::{FlowField, FollowField};
pub use journey::Journey;
pub use layout::TileLayout;
pub use level::load_level;
pub use map::{NavMap, TileGrid};
pub use plugin::{TilepathPlugin, TilepathSystems};
pub use tilepath;

/// What most games need. No name clashes with Bevy's prelude: tilepath's `Rect` is `TileRect`
/// here, and its `Query` is left out.
pub mod prelude {
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub use tilepath::formats::Loader;
    pub use tilepath::{
        Diagonal, Finder, Floors, Goal, Grid, Hex, Link, NoPath, Pathfinder, Point,
        Rect as TileRect, Tiling,
    };

    pub use crate::{
        Agent, Arrived, Destination, Failure, FlowField, FollowField, InCrowd, Journey,
        JourneyFailed, NavMap, SearchBudget, TileGrid, TileLayout, TilepathPlugin, TilepathSystems,
        load_level,
    };
}
