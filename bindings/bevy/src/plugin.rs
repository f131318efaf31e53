//! Adding it all to an `App`.

use bevy_app::{App, Plugin, Update};
use bevy_ecs::{
    prelude::*,
    schedule::{InternedScheduleLabel, ScheduleLabel},
};

use crate::{Arrived, JourneyFailed, SearchBudget, systems};

/// Finds paths for [`Agent`](crate::Agent)s and moves them, in `Update` by default. It needs Bevy's
/// `TimePlugin`, which is among both `DefaultPlugins` and `MinimalPlugins`.
#[derive(Debug)]
pub struct TilepathPlugin {
    schedule: InternedScheduleLabel,
}

impl TilepathPlugin {
    /// Runs in another schedule, such as `FixedUpdate`. The budget is for each run of it.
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
        let systems = (systems::repair, systems::stop, systems::travel).chain();
        app.init_resource::<SearchBudget>()
            .add_message::<Arrived>()
            .add_message::<JourneyFailed>()
            .add_systems(self.schedule, systems.in_set(TilepathSystems));
    }
}
