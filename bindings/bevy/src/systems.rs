//! A frame's work: review every journey, share out the budget, and move the units.

use std::collections::VecDeque;

use bevy_ecs::{prelude::*, query::QueryData};
use bevy_time::Time;
use bevy_transform::components::Transform;

use crate::{
    Agent, Arrived, Destination, Failure, Journey, JourneyFailed, NavMap, SearchBudget,
    journey::Order,
};

/// The budget is spent in slices of this many expansions. A search that ends early still pays for
/// its whole slice, which bounds the number of searches begun in a frame.
const SLICE: u64 = 64;
/// A search goes to the back of the line after this many slices. Most end within one turn, so few
/// are paused at a time, and a very long one holds nobody up.
const TURN: u64 = 32;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Unit {
    entity: Entity,
    agent: Option<&'static Agent>,
    destination: Ref<'static, Destination>,
    journey: &'static mut Journey,
    transform: &'static mut Transform,
}

pub(crate) fn repair(maps: Query<&NavMap>, budget: Res<SearchBudget>) {
    for map in maps {
        map.pathfinder.repair(budget.repairs);
    }
}

pub(crate) fn stop(journeys: Query<&mut Journey, Without<Destination>>) {
    for mut journey in journeys {
        if !journey.is_idle() {
            journey.stop();
        }
    }
}

/// The three steps are one system, so that no order can change between them.
pub(crate) fn travel(
    mut units: Query<Unit>,
    maps: Query<&NavMap>,
    (budget, time): (Res<SearchBudget>, Res<Time>),
    mut tickets: Local<u64>,
    mut commands: Commands,
) {
    let mut take_ticket = || {
        *tickets += 1;
        *tickets
    };
    let mut line = Vec::new();
    for mut unit in &mut units {
        if let Err(cause) = unit.review(&maps) {
            unit.fail(cause, &mut commands);
        } else if unit.journey.is_waiting() {
            line.push((*unit.journey.ticket.get_or_insert_with(&mut take_ticket), unit.entity));
        }
    }

    line.sort_unstable();
    let mut line: VecDeque<Entity> = line.into_iter().map(|(_, entity)| entity).collect();
    let slice = budget.expansions.min(SLICE);
    let mut slices = budget.expansions.checked_div(slice).unwrap_or(0);
    while slices > 0
        && let Some(mut unit) = line.pop_front().and_then(|entity| units.get_mut(entity).ok())
    {
        if let Err(cause) = unit.take_turn(&maps, slice, &mut slices) {
            unit.fail(cause, &mut commands);
        } else if unit.journey.is_waiting() {
            unit.journey.ticket = Some(take_ticket());
            line.push_back(unit.entity);
        }
    }

    for mut unit in units.iter_mut().filter(|unit| unit.journey.follower().is_some()) {
        if let Err(cause) = unit.walk(&maps, time.delta_secs_f64()) {
            unit.fail(cause, &mut commands);
        } else if let Some((tile, shortfall)) = unit.journey.arrival() {
            unit.end(Arrived { entity: unit.entity, tile, shortfall }, &mut commands);
        }
    }
}

impl UnitItem<'_, '_> {
    fn settings<'a>(&self, maps: &'a Query<&NavMap>) -> Result<(Agent, &'a NavMap), Failure> {
        let agent = *self.agent.ok_or(Failure::NoAgent)?;
        Ok((agent, maps.get(agent.map).map_err(|_| Failure::NoMap(agent.map))?))
    }

    fn review(&mut self, maps: &Query<&NavMap>) -> Result<(), Failure> {
        let (agent, map) = self.settings(maps)?;
        if !(0.0..f32::INFINITY).contains(&agent.speed) {
            return Err(Failure::BadSpeed(agent.speed));
        }
        let given = self.destination.last_changed();
        let order = Order { given, map: agent.map, projection: map.projection() };
        self.journey.review(&order, &map.pathfinder, self.transform.translation)
    }

    fn take_turn(
        &mut self,
        maps: &Query<&NavMap>,
        slice: u64,
        slices: &mut u64,
    ) -> Result<(), Failure> {
        let (_, map) = self.settings(maps)?;
        let until = slices.saturating_sub(TURN);
        while *slices > until && self.journey.is_waiting() {
            *slices -= 1;
            self.journey.search(&self.destination, &map.pathfinder, slice)?;
        }
        Ok(())
    }

    fn walk(&mut self, maps: &Query<&NavMap>, seconds: f64) -> Result<(), Failure> {
        let ((agent, map), from) = (self.settings(maps)?, self.transform.translation);
        let to = self.journey.walk(&agent, &map.pathfinder, from, seconds)?;
        if let Some(to) = to.filter(|&to| to != from) {
            self.transform.translation = to;
        }
        Ok(())
    }

    fn fail(&mut self, cause: Failure, commands: &mut Commands) {
        self.end(JourneyFailed { entity: self.entity, cause }, commands);
    }

    /// Removes the destination and then announces `event`, so that an observer may give another.
    fn end<E>(&mut self, event: E, commands: &mut Commands)
    where
        E: Message + Clone + for<'a> Event<Trigger<'a>: Default>,
    {
        self.journey.stop();
        let (entity, given) = (self.entity, self.destination.last_changed());
        commands.queue(move |world: &mut World| {
            // Before this runs, the game may have despawned the unit or given it a new order.
            let Ok(mut unit) = world.get_entity_mut(entity) else { return };
            if unit.get_ref::<Destination>().is_some_and(|it| it.last_changed() == given) {
                unit.remove::<Destination>();
                world.write_message(event.clone());
                world.trigger(event);
            }
        });
    }
}
