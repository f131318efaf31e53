//! What a game says of a unit: how it moves, and where it should go.

use std::{fmt, sync::Arc};

use bevy_ecs::{component::Component, entity::Entity};
use bevy_transform::components::Transform;
use tilepath::{Error, Goal, Pathfinder, Point, Query, Search};

use crate::Journey;

/// A unit that walks to each [`Destination`] that it is given.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Journey)]
#[non_exhaustive]
pub struct Agent {
    /// The entity with the [`NavMap`](crate::NavMap) that it walks on.
    #[entities]
    pub map: Entity,
    /// Tiles a second. At zero the unit waits, and keeps its path.
    pub speed: f32,
    /// Whether `speed` is a cost a second instead, so that heavy ground takes longer to cross.
    pub moves_by_cost: bool,
}

impl Agent {
    /// A unit on `map` that goes `speed` tiles a second, whatever the ground.
    #[must_use]
    pub fn new(map: Entity, speed: f32) -> Self {
        Self { map, speed, moves_by_cost: false }
    }

    /// Takes four times as long to cross a tile of weight 4, and waits out the cost of a link.
    #[must_use]
    pub fn by_cost(self) -> Self {
        Self { moves_by_cost: true, ..self }
    }
}

type Options = Arc<dyn Fn(Query<'_>) -> Query<'_> + Send + Sync>;

/// Sends an [`Agent`] somewhere. Replace it to send the unit elsewhere, or remove it to stop the
/// unit. It is removed when the unit arrives or fails.
///
/// ```
/// # use bevy_tilepath::prelude::*;
/// let there = Destination::new((7, 3));
/// let beside_the_chest = Destination::new(Goal::next_to((7, 3)));
/// let as_near_as_can_be = Destination::new((7, 3)).nearest();
/// let not_too_far = Destination::new((7, 3)).with_options(|query| query.max_cost(40.0));
/// ```
#[derive(Component, Clone)]
#[require(Transform, Journey)]
#[must_use]
pub struct Destination {
    goal: Goal<'static>,
    is_nearest: bool,
    options: Option<Options>,
}

impl Destination {
    /// A tile, or any other [`Goal`].
    pub fn new(goal: impl Into<Goal<'static>>) -> Self {
        Self { goal: goal.into(), is_nearest: false, options: None }
    }

    /// If the goal cannot be reached, goes as near to it as can be. [`Arrived`](crate::Arrived)
    /// then says why it fell short.
    pub fn nearest(self) -> Self {
        Self { is_nearest: true, ..self }
    }

    /// Sets the options of every search for this destination, those after an edit included.
    pub fn with_options(
        self,
        options: impl Fn(Query<'_>) -> Query<'_> + Send + Sync + 'static,
    ) -> Self {
        Self { options: Some(Arc::new(options)), ..self }
    }

    pub(crate) fn search(&self, pathfinder: &Pathfinder, start: Point) -> Result<Search, Error> {
        let mut query = pathfinder.query().leave_blocked_start();
        if self.is_nearest {
            query = query.nearest();
        }
        if let Some(options) = &self.options {
            query = options(query);
        }
        query.search(start, self.goal.clone())
    }
}

impl fmt::Debug for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Destination")
            .field("goal", &self.goal)
            .field("is_nearest", &self.is_nearest)
            .finish_non_exhaustive()
    }
}
