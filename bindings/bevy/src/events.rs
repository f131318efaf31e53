//! How a journey ends.

use bevy_ecs::{change_detection::Tick, prelude::*};
use tilepath::{Error, NoPath, Point};

/// A unit is at the end of its way, and its [`Destination`](crate::Destination) has been removed.
/// Observe it, or read it as a message.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrived {
    /// The unit.
    pub entity: Entity,
    /// Where it stands.
    pub tile: Point,
    /// Why that is not the goal, if it went only to the [nearest](crate::Destination::nearest).
    pub shortfall: Option<NoPath>,
}

/// A unit has given up where it stands, and its [`Destination`](crate::Destination) has been
/// removed. Observe it, or read it as a message.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JourneyFailed {
    /// The unit.
    pub entity: Entity,
    /// Why.
    pub cause: Failure,
}

/// Why a unit gave up. [`Failure::NoPath`] is an answer about the map; every other case is a fault
/// in the game's input.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// There is no path, or an edit has left none.
    #[error("no path: {0}")]
    NoPath(NoPath),
    /// The entity is not an agent.
    #[error("the entity has an order but no Agent; give it one, to name its map and speed")]
    NoAgent,
    /// The agent's map is gone, or never was one.
    #[error("the agent's map, {0}, is despawned or has no NavMap")]
    NoMap(Entity),
    /// The agent's speed is negative, infinite or NaN.
    #[error("the agent's speed is {0}; it must be finite, and zero or more")]
    BadSpeed(f32),
    /// No tile lies under the agent.
    #[error("the agent is on no tile; its translation must be finite, and tiles must have an area")]
    BadPosition,
    /// The map's list of floors is not as long as its grid has floors.
    #[error("the NavMap must have one offset for each of its floors, or none")]
    BadFloors,
    /// The field that it follows is gone, never was one, or is for another map.
    #[error(
        "the field, {0}, is despawned, has no FlowField or is for another map than the agent's"
    )]
    NoField(Entity),
    /// tilepath refused a weight, an option or the goal.
    #[error(transparent)]
    Refused(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::NoPath(cause) => Self::NoPath(cause),
            other => Self::Refused(other),
        }
    }
}

impl Failure {
    pub(crate) fn unsupported(message: &str) -> Self {
        Self::Refused(Error::Unsupported(message.to_owned()))
    }
}

/// The end of a journey: the last tile and the shortfall, or why it failed.
pub(crate) type Outcome = Result<(Point, Option<NoPath>), Failure>;

/// Removes the order that was `given` and then announces the outcome, so that an observer may give another.
pub(crate) fn end<Order: Component>(
    commands: &mut Commands,
    entity: Entity,
    given: Tick,
    outcome: Outcome,
) {
    commands.queue(move |world: &mut World| {
        // Before this runs, the game may have despawned the unit or given it a new order.
        let Ok(mut unit) = world.get_entity_mut(entity) else { return };
        if unit.get_ref::<Order>().is_some_and(|it| it.last_changed() == given) {
            unit.remove::<Order>();
            match outcome {
                Ok((tile, shortfall)) => announce(world, Arrived { entity, tile, shortfall }),
                Err(cause) => announce(world, JourneyFailed { entity, cause }),
            }
        }
    });
}

fn announce<E>(world: &mut World, event: E)
where
    E: Message + Clone + for<'a> Event<Trigger<'a>: Default>,
{
    world.write_message(event.clone());
    world.trigger(event);
}
