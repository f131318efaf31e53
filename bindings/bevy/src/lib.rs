#![doc = include_str!("../README.md")]

// The layers, from the bottom up. Each uses only those before it.
mod layout;
mod map;

mod agent;
mod budget;
mod events;

mod way;

mod journey;

mod systems;

mod plugin;

pub use agent::{Agent, Destination};
pub use budget::SearchBudget;
pub use events::{Arrived, Failure, JourneyFailed};
pub use journey::Journey;
pub use layout::TileLayout;
pub use map::{NavMap, TileGrid};
pub use plugin::{TilepathPlugin, TilepathSystems};
pub use tilepath;

/// What most games need. No name clashes with Bevy's prelude: tilepath's `Rect` is `TileRect`
/// here, and its `Query` is left out.
pub mod prelude {
    pub use tilepath::{
        Diagonal, Finder, Goal, Grid, Hex, Link, NoPath, Pathfinder, Point, Rect as TileRect,
    };

    pub use crate::{
        Agent, Arrived, Destination, Failure, Journey, JourneyFailed, NavMap, SearchBudget,
        TileGrid, TileLayout, TilepathPlugin, TilepathSystems,
    };
}
