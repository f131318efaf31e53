//! What a game may read of a unit's progress.

use bevy_ecs::prelude::*;
use bevy_math::{DVec2, Vec2};
use bevy_reflect::{Reflect, std_traits::ReflectDefault};
use tilepath::Follower;

use crate::route::Route;

/// How far an [`Agent`](crate::Agent) has got. The plug-in adds it and keeps it up to date; a game
/// only reads it. It counts as changed only when one of its answers does.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct Journey {
    progress: Progress,
    #[reflect(ignore)]
    route: Route,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub(crate) struct Progress {
    is_waiting: bool,
    is_searching: bool,
    is_jammed: bool,
    heading: Option<Vec2>,
    remaining: Option<f64>,
    reroutes: u32,
}

impl Progress {
    /// That of a unit with no path of its own, which has just moved by `step`.
    pub(crate) fn steered(step: DVec2, is_waiting: bool, is_jammed: bool) -> Self {
        let heading = step.as_vec2().try_normalize();
        Self { is_waiting, is_jammed, heading, ..Self::default() }
    }
}

impl Journey {
    /// Whether the unit stands still until a search ends or, in a crowd, until there is room.
    #[must_use]
    pub fn is_waiting(&self) -> bool {
        self.progress.is_waiting
    }

    /// Whether the way to the latest destination is still sought. The unit may be on its old one.
    #[must_use]
    pub fn is_searching(&self) -> bool {
        self.progress.is_searching
    }

    /// Whether its crowd has found no way past the other units. It tries again after a change.
    #[must_use]
    pub fn is_jammed(&self) -> bool {
        self.progress.is_jammed
    }

    /// The way that it is going, at length 1 along the map's own axes.
    #[must_use]
    pub fn heading(&self) -> Option<Vec2> {
        self.progress.heading
    }

    /// The unit's progress along its path or its walk, in tiles. None while it has neither.
    #[must_use]
    pub fn follower(&self) -> Option<&Follower> {
        self.route.follower()
    }

    /// How many times an edit has broken the way to the latest destination.
    #[must_use]
    pub fn reroutes(&self) -> u32 {
        self.progress.reroutes
    }
}

/// Lets the systems work on a journey without marking it as changed.
pub(crate) trait Upkeep {
    fn route(&mut self) -> &mut Route;

    fn report(&mut self, progress: Progress);

    fn report_route(&mut self) {
        let route = self.route();
        let progress = Progress {
            is_waiting: route.is_waiting(),
            is_searching: route.is_searching(),
            is_jammed: false,
            heading: route
                .follower()
                .and_then(Follower::heading)
                .map(|it| DVec2::from(it).as_vec2()),
            remaining: route.follower().map(Follower::remaining_length),
            reroutes: route.reroutes,
        };
        self.report(progress);
    }
}

impl Upkeep for Mut<'_, Journey> {
    fn route(&mut self) -> &mut Route {
        &mut self.bypass_change_detection().route
    }

    fn report(&mut self, progress: Progress) {
        if self.progress != progress {
            self.progress = progress;
        }
    }
}
