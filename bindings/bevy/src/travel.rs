//! A frame's work for units with paths or walks: review every journey, share out the budget, and move the units.

use std::collections::VecDeque;

use bevy_ecs::{prelude::*, query::QueryData};
use bevy_time::Time;
use bevy_transform::components::Transform;
use tilepath::{NoPath, Point};

use crate::{
    Agent, Destination, Failure, FollowField, InCrowd, Journey, NavMap, SearchBudget,
    events::{self, Outcome},
    journey::Upkeep,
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

type Unordered = (Without<Destination>, Without<FollowField>, Without<InCrowd>);

pub(crate) fn stop(journeys: Query<&mut Journey, Unordered>) {
    for mut journey in journeys {
        if !journey.route().is_idle() {
            journey.route().stop();
        }
        journey.report_route();
    }
}

/// The three steps are one system, so that no order can change between them.
pub(crate) fn travel(
    mut units: Query<Unit, Without<InCrowd>>,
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
            unit.end(Err(cause), &mut commands);
        } else if unit.journey.route().is_searching() {
            line.push((
                *unit.journey.route().ticket.get_or_insert_with(&mut take_ticket),
                unit.entity,
            ));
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
            unit.end(Err(cause), &mut commands);
        } else if unit.journey.route().is_searching() {
            unit.journey.route().ticket = Some(take_ticket());
            line.push_back(unit.entity);
        }
    }

    for mut unit in &mut units {
        if let Some(outcome) = unit.walk(&maps, time.delta_secs_f64()).transpose() {
            unit.end(outcome, &mut commands);
        }
        unit.journey.report_route();
    }
}

impl UnitItem<'_, '_> {
    fn review(&mut self, maps: &Query<&NavMap>) -> Result<(), Failure> {
        let (agent, map) = Agent::checked(self.agent, maps)?;
        let given = self.destination.last_changed();
        self.journey.route().review(given, &agent, map, self.transform.translation)
    }

    fn take_turn(
        &mut self,
        maps: &Query<&NavMap>,
        slice: u64,
        slices: &mut u64,
    ) -> Result<(), Failure> {
        let ((agent, map), route) = (Agent::checked(self.agent, maps)?, self.journey.route());
        let until = slices.saturating_sub(TURN);
        while *slices > until && route.is_searching() {
            *slices -= 1;
            let extra = route.search(&self.destination, &agent, map, slice)?;
            *slices = slices.saturating_sub(extra / slice);
        }
        Ok(())
    }

    /// Moves the unit, and gives its arrival if it is there.
    fn walk(
        &mut self,
        maps: &Query<&NavMap>,
        seconds: f64,
    ) -> Result<Option<(Point, Option<NoPath>)>, Failure> {
        let route = self.journey.route();
        if route.follower().is_none() {
            return Ok(None);
        }
        let (agent, map) = Agent::checked(self.agent, maps)?;
        let to = route.walk(&agent, map, self.transform.translation, seconds)?;
        self.transform.reborrow().map_unchanged(|it| &mut it.translation).set_if_neq(to);
        Ok(route.arrival())
    }

    fn end(&mut self, outcome: Outcome, commands: &mut Commands) {
        self.journey.route().stop();
        events::end::<Destination>(commands, self.entity, self.destination.last_changed(), outcome);
    }
}
