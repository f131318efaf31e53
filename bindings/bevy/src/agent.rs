//! How a unit moves.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;

use crate::{Failure, Journey, NavMap};

/// A unit that walks to each [`Destination`](crate::Destination) that it is given.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, PartialEq)]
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
    /// The radius in tiles of a round body, which walks at any angle. None for a unit that steps.
    pub radius: Option<f32>,
}

impl Agent {
    /// A unit on `map` that goes `speed` tiles a second, whatever the ground.
    #[must_use]
    pub fn new(map: Entity, speed: f32) -> Self {
        Self { map, speed, moves_by_cost: false, radius: None }
    }

    /// Takes four times as long to cross a tile of weight 4, and waits out the cost of a link.
    #[must_use]
    pub fn by_cost(self) -> Self {
        Self { moves_by_cost: true, ..self }
    }

    /// Makes it a disc that takes a [walk](tilepath::Pathfinder::find_walk) and keeps `radius`
    /// tiles from every wall.
    ///
    /// ```
    /// # use {bevy_ecs::entity::Entity, bevy_tilepath::prelude::*};
    /// # let map = Entity::PLACEHOLDER;
    /// let tank = Agent::new(map, 2.0).with_radius(0.8);
    /// ```
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius: Some(radius), ..self }
    }

    /// The map of a unit, if its settings are sound.
    pub(crate) fn checked<'a>(
        agent: Option<&Self>,
        maps: &'a Query<&NavMap>,
    ) -> Result<(Self, &'a NavMap), Failure> {
        let agent = *agent.ok_or(Failure::NoAgent)?;
        let map = maps.get(agent.map).map_err(|_| Failure::NoMap(agent.map))?;
        if !(0.0..f32::INFINITY).contains(&agent.speed) {
            return Err(Failure::BadSpeed(agent.speed));
        }
        if !map.floors.is_empty() && !map.projection().suits_floors(&map.pathfinder) {
            return Err(Failure::BadFloors);
        }
        Ok((agent, map))
    }
}
