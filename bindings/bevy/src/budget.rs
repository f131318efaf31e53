//! How much searching a frame may hold.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;

/// The work that all units together may do in a frame. It is counted and not timed. A slow machine
/// has fewer and longer frames, so a game plays out the same on every machine only if the plug-in
/// runs [in `FixedUpdate`](crate::TilepathPlugin::in_schedule).
///
/// ```
/// # use {bevy_app::App, bevy_tilepath::prelude::*};
/// App::new().add_plugins(TilepathPlugin::default()).insert_resource(SearchBudget::new(2_000));
/// ```
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Resource, Clone, PartialEq)]
#[non_exhaustive]
pub struct SearchBudget {
    /// The most nodes to expand: 10,000 by default. At zero no unit gets a path.
    pub expansions: u64,
    /// The most blocks to [repair](tilepath::Pathfinder::repair) on each map that is kept
    /// prepared: 2 by default.
    pub repairs: usize,
}

impl SearchBudget {
    /// This many expansions a frame.
    #[must_use]
    pub fn new(expansions: u64) -> Self {
        Self { expansions, repairs: 2 }
    }
}

impl Default for SearchBudget {
    fn default() -> Self {
        Self::new(10_000)
    }
}
