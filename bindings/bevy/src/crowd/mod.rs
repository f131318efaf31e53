//! Units that keep out of each other's way.

mod throng;

use std::collections::BTreeMap;

use bevy_ecs::{prelude::*, query::QueryData};
use bevy_reflect::{Reflect, std_traits::ReflectDefault};
use bevy_time::Time;
use bevy_transform::components::Transform;

use self::throng::Throng;
use crate::{
    Agent, Destination, Journey, NavMap,
    events::{self, Outcome},
};

/// Puts an [`Agent`] in a [`Crowd`](tilepath::Crowd), whose units never collide. It still goes to
/// each [`Destination`], and without one it stands on its tile and gives way to others.
///
/// A crowd moves in turns, of one step each. There are as many in a second as its fastest unit's
/// speed. A slower unit, or one that moves [by cost](Agent::by_cost), pauses after each step for as
/// many turns as the step's cost takes. One with a speed of zero is never pushed.
///
/// ```
/// # use {bevy_ecs::world::World, bevy_tilepath::prelude::*};
/// # let mut world = World::new();
/// # let [guests, staff] = [(); 2].map(|()| world.spawn_empty().id());
/// world.spawn((Agent::new(guests, 3.0), InCrowd::default(), Destination::new((7, 3))));
/// // This one has a map of its own, with more doors, but shares the floor with the guests.
/// world.spawn((Agent::new(staff, 3.0), InCrowd::of(guests).with_priority(1)));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Default, PartialEq)]
#[require(Transform, Journey)]
#[non_exhaustive]
pub struct InCrowd {
    /// Units that name the same entity are one crowd. None stands for the agent's map.
    #[entities]
    pub group: Option<Entity>,
    /// It has the right of way over units with a lower one.
    pub priority: i32,
    /// Its side in tiles. The pathfinder of its map must be for one tile.
    pub size: usize,
}

impl Default for InCrowd {
    fn default() -> Self {
        Self { group: None, priority: 0, size: 1 }
    }
}

impl InCrowd {
    /// In one crowd with the units of this map, or with all others that name this entity.
    #[must_use]
    pub fn of(group: Entity) -> Self {
        Self { group: Some(group), ..Self::default() }
    }

    /// With this [priority](Self::priority).
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// With this [size](Self::size).
    #[must_use]
    pub fn with_size(self, size: usize) -> Self {
        Self { size, ..self }
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Unit {
    entity: Entity,
    agent: Option<&'static Agent>,
    settings: &'static InCrowd,
    destination: Option<Ref<'static, Destination>>,
    journey: &'static mut Journey,
    transform: &'static mut Transform,
}

impl UnitItem<'_, '_> {
    fn end(&self, outcome: Outcome, commands: &mut Commands) {
        if let Some(destination) = &self.destination {
            events::end::<Destination>(commands, self.entity, destination.last_changed(), outcome);
        }
    }
}

pub(crate) fn step(
    mut units: Query<Unit>,
    maps: Query<&NavMap>,
    time: Res<Time>,
    mut throngs: Local<BTreeMap<Entity, Throng>>,
    mut commands: Commands,
) {
    let mut groups: BTreeMap<Entity, Vec<UnitItem>> = BTreeMap::new();
    for unit in &mut units {
        match Agent::checked(unit.agent, &maps) {
            Ok((agent, _)) => {
                groups.entry(unit.settings.group.unwrap_or(agent.map)).or_default().push(unit);
            }
            Err(cause) => unit.end(Err(cause), &mut commands),
        }
    }
    throngs.retain(|group, _| groups.contains_key(group));
    for (group, mut units) in groups {
        // A query's order changes with the components that units have, and the moves should not.
        units.sort_unstable_by_key(|unit| unit.entity.index_u32());
        throngs.entry(group).or_default().play(
            &mut units,
            &maps,
            time.delta_secs_f64(),
            &mut commands,
        );
    }
}
