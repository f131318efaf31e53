//! Where a unit should go.

use std::{fmt, sync::Arc};

use bevy_ecs::{component::Component, reflect::ReflectComponent};
use bevy_math::IVec2;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use tilepath::{Error, Goal, Pathfinder, Point, Query};

use crate::Journey;

/// A tile or a [`Goal`]. Inspectors and saved scenes see only a tile.
///
/// ```
/// # use bevy_tilepath::{IntoTarget, prelude::*};
/// let targets = [(7, 3).into_target(), Goal::next_to((7, 3)).into_target()];
/// ```
#[derive(Clone, Debug, Reflect)]
#[reflect(Clone)]
pub struct Target {
    tile: Option<IVec2>,
    #[reflect(ignore)]
    goal: Option<Goal<'static>>,
}

/// A [`Goal`], or anything that converts to a [`Point`]. `Form` only tells the two apart.
pub trait IntoTarget<Form> {
    /// It as a [`Target`].
    fn into_target(self) -> Target;
}

impl<P: Into<Point>> IntoTarget<Point> for P {
    fn into_target(self) -> Target {
        Target { tile: Some(<[i32; 2]>::from(self.into()).into()), goal: None }
    }
}

impl IntoTarget<Self> for Goal<'static> {
    fn into_target(self) -> Target {
        Target { tile: None, goal: Some(self) }
    }
}

impl Target {
    pub(crate) fn goal(&self) -> Result<Goal<'static>, Error> {
        let tile = self.tile.map(|tile| Point::new(tile.x, tile.y).into());
        tile.or_else(|| self.goal.clone()).ok_or_else(|| unsaved("goal"))
    }
}

fn unsaved(part: &str) -> Error {
    Error::Unsupported(format!("a saved scene cannot hold the {part} of this order; give it again"))
}

type Options = Arc<dyn Fn(Query<'_>) -> Query<'_> + Send + Sync>;

/// Sends an [`Agent`](crate::Agent) somewhere. Replace it to send the unit elsewhere, as often as you
/// like: the unit keeps to its old way until the new one is found. Remove it to stop the unit. It
/// is removed when the unit arrives or fails.
///
/// ```
/// # use bevy_tilepath::prelude::*;
/// let there = Destination::new((7, 3));
/// let beside_the_chest = Destination::new(Goal::next_to((7, 3)));
/// let as_near_as_can_be = Destination::new((7, 3)).nearest();
/// let not_too_far = Destination::new((7, 3)).with_options(|query| query.max_cost(40.0));
/// ```
#[derive(Component, Clone, Reflect)]
#[reflect(Component, Clone)]
#[require(Transform, Journey)]
#[must_use]
pub struct Destination {
    pub(crate) target: Target,
    pub(crate) is_nearest: bool,
    /// Unlike the options themselves, this outlasts a saved scene.
    pub(crate) has_options: bool,
    #[reflect(ignore)]
    options: Option<Options>,
}

impl Destination {
    /// A tile, or any other [`Goal`].
    pub fn new<Form>(goal: impl IntoTarget<Form>) -> Self {
        Self { target: goal.into_target(), is_nearest: false, has_options: false, options: None }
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
        Self { has_options: true, options: Some(Arc::new(options)), ..self }
    }

    /// Adds this destination's options to a query.
    pub(crate) fn shape<'a>(&self, query: Query<'a>) -> Result<Query<'a>, Error> {
        let query = if self.is_nearest { query.nearest() } else { query };
        match &self.options {
            Some(options) => Ok(options(query)),
            None if self.has_options => Err(unsaved("options")),
            None => Ok(query),
        }
    }

    /// The query for a path, which lets a unit step out of a door that has shut on it.
    pub(crate) fn query<'a>(&self, pathfinder: &'a Pathfinder) -> Result<Query<'a>, Error> {
        self.shape(pathfinder.query().leave_blocked_start())
    }
}

impl fmt::Debug for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Destination")
            .field("target", &self.target)
            .field("is_nearest", &self.is_nearest)
            .finish_non_exhaustive()
    }
}
