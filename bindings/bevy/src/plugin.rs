//! Adding it all to an `App`.

use bevy_app::{App, Plugin, Update};
use bevy_ecs::{
    prelude::*,
    schedule::{InternedScheduleLabel, ScheduleLabel},
};

use crate::{
    Agent, Arrived, Destination, FlowField, FollowField, InCrowd, Journey, JourneyFailed, NavMap,
    SearchBudget, crowd, field, travel,
};

/// Finds paths for [`Agent`](crate::Agent)s and moves them, in `Update` by default. It needs Bevy's
/// `TimePlugin`, which is among both `DefaultPlugins` and `MinimalPlugins`.
#[derive(Debug)]
pub struct TilepathPlugin {
    schedule: InternedScheduleLabel,
}

impl TilepathPlugin {
    /// Runs in another schedule, and the budget is for each run of it. In `FixedUpdate`, a game
    /// plays out the same on every machine.
    #[must_use]
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for TilepathPlugin {
    fn default() -> Self {
        Self::in_schedule(Update)
    }
}

/// The plug-in's systems. Edit maps and give orders before them, and units respond in that frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TilepathSystems;

impl Plugin for TilepathPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            travel::repair,
            travel::stop,
            travel::travel,
            crowd::step,
            field::compute,
            field::follow,
        )
            .chain();
        app.init_resource::<SearchBudget>()
            .register_type::<Agent>()
            .register_type::<Destination>()
            .register_type::<FlowField>()
            .register_type::<FollowField>()
            .register_type::<InCrowd>()
            .register_type::<Journey>()
            .register_type::<NavMap>()
            .register_type::<SearchBudget>()
            .add_message::<Arrived>()
            .add_message::<JourneyFailed>()
            .add_systems(self.schedule, systems.in_set(TilepathSystems));
    }
}
