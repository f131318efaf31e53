//! One crowd, kept in step with its entities.

use bevy_ecs::{
    change_detection::Tick,
    entity::{EntityHashMap, EntityHashSet},
    prelude::*,
};
use bevy_math::DVec2;
use tilepath::{Crowd, Error, NoPath, Pathfinder, Point, Status, Unit};

use super::{InCrowd, UnitItem};
use crate::{
    Agent, Destination, Failure, NavMap,
    journey::{Progress, Upkeep},
    projection::{Place, Projection},
};

/// A long frame plays no more turns than this, so that it does not make the next longer still.
const MOST_TURNS: f64 = 16.0;
/// Tiles whose middles are further apart than this are joined by a link or a seam.
const LONGEST_STEP: f64 = 1.5;
/// The least speed that a crowd takes.
const LEAST_SPEED: f64 = 0.001;

pub(crate) struct Throng {
    crowd: Crowd,
    members: EntityHashMap<Member>,
    /// The maps that the units move by. A unit's rules are an index into these.
    maps: Vec<Entity>,
    /// How much of the present turn is still to be shown, from 1 down to 0.
    unshown: f64,
}

struct Member {
    unit: Unit,
    /// What it joined with. If that changes, it joins again.
    terms: (Entity, InCrowd),
    /// When the destination that is its goal was given.
    given: Option<Tick>,
    /// Why its goal is only the nearest tile to its destination.
    shortfall: Option<NoPath>,
    /// Its tile, if it was on its goal as a turn ended in this frame. The next turn may have begun since.
    arrival: Option<Point>,
    place: Place,
    target: Place,
}

impl Default for Throng {
    fn default() -> Self {
        Self {
            crowd: Crowd::new(0),
            members: EntityHashMap::default(),
            maps: Vec::new(),
            unshown: 0.0,
        }
    }
}

impl Throng {
    /// A frame's work. The `units` have sound agents.
    pub(super) fn play(
        &mut self,
        units: &mut [UnitItem],
        maps: &Query<&NavMap>,
        seconds: f64,
        commands: &mut Commands,
    ) {
        self.drop_absent(units);
        let fastest =
            units.iter().filter_map(|unit| unit.agent).map(|it| it.speed).fold(0.0, f32::max);
        for unit in &mut *units {
            if let Err(cause) = self.review(unit, maps, fastest) {
                unit.end(Err(cause), commands);
            }
        }
        let turns = self.advance(units, maps, (f64::from(fastest) * seconds).min(MOST_TURNS));
        for unit in units {
            if let Some(outcome) = turns.clone().and_then(|()| self.show(unit, maps)).transpose() {
                unit.end(outcome, commands);
            }
        }
    }

    fn drop_absent(&mut self, units: &[UnitItem]) {
        let present: EntityHashSet = units.iter().map(|unit| unit.entity).collect();
        let is_used =
            |map: &Entity| units.iter().any(|unit| unit.agent.is_some_and(|it| it.map == *map));
        if !self.maps.iter().all(is_used) {
            // The units' rules are places in the list of maps, so they all join anew.
            *self = Self::default();
        }
        let mut absent: Vec<Entity> =
            self.members.keys().copied().filter(|it| !present.contains(it)).collect();
        absent.sort_unstable();
        for entity in absent {
            self.leave(entity);
        }
    }

    fn leave(&mut self, entity: Entity) {
        if let Some(member) = self.members.remove(&entity) {
            self.crowd.remove(member.unit).ok();
        }
    }

    /// Takes up what has happened to a unit since the last frame: a push, an edit or a new order.
    fn review(
        &mut self,
        unit: &mut UnitItem,
        maps: &Query<&NavMap>,
        fastest: f32,
    ) -> Result<(), Failure> {
        let (agent, map) = Agent::checked(unit.agent, maps)?;
        let (projection, terms) =
            (map.projection().sized(unit.settings.size), (agent.map, *unit.settings));
        let route = unit.journey.route();
        route.stop();
        let was_pushed = route.whereabouts.follow(&projection, unit.transform.translation);
        let place = route.whereabouts.place;
        let stays = self.members.get(&unit.entity).is_some_and(|member| {
            let is_in_place = was_pushed == Some(false)
                || projection.tile(place.position) == projection.tile(member.place.position);
            member.terms == terms
                && was_pushed.is_some()
                && is_in_place
                && self.crowd.position(member.unit).is_ok_and(|tile| map.pathfinder.can_stand(tile))
        });
        if !stays {
            self.leave(unit.entity);
            was_pushed.ok_or(Failure::BadPosition)?;
            if let Some(member) = self.join(terms, &map.pathfinder, &projection, place)? {
                self.members.insert(unit.entity, member);
            }
        }
        let Some(member) = self.members.get_mut(&unit.entity) else { return Ok(()) };
        member.place = place;
        let share = f64::from(agent.speed / fastest).max(LEAST_SPEED);
        let speed = (agent.moves_by_cost || share < 1.0).then_some(share);
        if self.crowd.speed(member.unit)? != speed {
            self.crowd.set_speed(member.unit, speed)?;
        }
        if self.crowd.is_immovable(member.unit)? != (agent.speed == 0.0) {
            self.crowd.set_immovable(member.unit, agent.speed == 0.0)?;
        }
        let given = unit.destination.as_ref().map(Ref::last_changed);
        if member.given != given {
            (member.given, member.shortfall, member.arrival) = (None, None, None);
            let ordered = unit.destination.as_deref().map(|it| -> Result<(), Failure> {
                Ok(self.crowd.set_goal(member.unit, goal_of(it, &agent)?)?)
            });
            if ordered != Some(Ok(())) {
                self.crowd.clear_goal(member.unit)?;
                return ordered.unwrap_or(Ok(()));
            }
            member.given = given;
        }
        Ok(())
    }

    /// Adds a unit on its tile or, if that is taken or walled, beside it. None if it has to wait for room.
    fn join(
        &mut self,
        terms: (Entity, InCrowd),
        pathfinder: &Pathfinder,
        projection: &Projection,
        place: Place,
    ) -> Result<Option<Member>, Failure> {
        let ((map, settings), tile) = (terms, projection.tile(place.position));
        if !pathfinder.bounds().contains(tile) {
            return Err(Failure::NoPath(NoPath::StartOutside));
        }
        if pathfinder.size() != 1 {
            return Err(Failure::unsupported(
                "a crowd's pathfinder must be for one tile; give the size to InCrowd",
            ));
        }
        let is_walled = !pathfinder.can_stand(tile);
        let mut tiles = if is_walled {
            pathfinder.disc(tile, LONGEST_STEP)
        } else {
            pathfinder.neighbours(tile)
        };
        let away = |tile: &Point| projection.middle(*tile).position.distance(place.position);
        tiles.push(tile);
        tiles.retain(|it| pathfinder.can_stand(*it) && away(it) < 2.0 * LONGEST_STEP);
        tiles.sort_by(|a, b| away(a).total_cmp(&away(b)));
        let rules = self.maps.iter().position(|&it| it == map).unwrap_or(self.maps.len());
        let mut refusal = tiles.is_empty().then_some(Error::NoPath(NoPath::StartBlocked));
        for tile in tiles {
            let Ok(unit) = self.crowd.add(pathfinder, tile) else { continue };
            let set_up = self
                .crowd
                .set_rules(unit, rules)
                .and_then(|()| self.crowd.set_size(pathfinder, unit, settings.size));
            if let Err(error) = set_up {
                self.crowd.remove(unit)?;
                refusal.get_or_insert(error);
                continue;
            }
            self.crowd.set_priority(unit, settings.priority)?;
            if rules == self.maps.len() {
                self.maps.push(map);
            }
            let target = projection.middle(tile);
            return Ok(Some(Member {
                unit,
                terms,
                given: None,
                shortfall: None,
                arrival: None,
                place,
                target,
            }));
        }
        refusal.map_or(Ok(None), |error| Err(error.into()))
    }

    /// Plays turns, and slides each unit towards its tile so that it is there as the turn ends.
    fn advance(
        &mut self,
        units: &[UnitItem],
        maps: &Query<&NavMap>,
        mut turns: f64,
    ) -> Result<(), Failure> {
        while turns > 1e-9 && !self.members.is_empty() {
            if self.unshown == 0.0 {
                self.take_turn(units, maps)?;
            }
            let part = if turns < self.unshown - 1e-9 { turns } else { self.unshown };
            for Member { place, target, .. } in self.members.values_mut() {
                place.position = if part < self.unshown {
                    place.position.lerp(target.position, part / self.unshown)
                } else {
                    target.position
                };
            }
            (turns, self.unshown) = (turns - part, self.unshown - part);
            for member in
                self.members.values_mut().filter(|it| it.given.is_some() && it.place == it.target)
            {
                if self.crowd.has_arrived(member.unit)? {
                    member.arrival = Some(self.crowd.position(member.unit)?);
                }
            }
        }
        Ok(())
    }

    fn take_turn(&mut self, units: &[UnitItem], maps: &Query<&NavMap>) -> Result<(), Failure> {
        let found = self.maps.iter().map(|&map| maps.get(map).map_err(|_| Failure::NoMap(map)));
        let found: Vec<&NavMap> = found.collect::<Result<_, _>>()?;
        let pathfinders: Vec<&Pathfinder> = found.iter().map(|map| &map.pathfinder).collect();
        while let Err(error) = self.crowd.step_with(&pathfinders) {
            // An edit has left a large unit partly in a wall. It joins again in the next frame.
            let is_walled = |entity: &Entity| {
                self.members.get(entity).is_some_and(|it| Some(it.unit) == error.walled_in())
            };
            let walled = units.iter().map(|unit| unit.entity).find(is_walled);
            self.leave(walled.ok_or(error)?);
        }
        let projections: Vec<Projection> = found.iter().map(|map| map.projection()).collect();
        for member in self.members.values_mut() {
            let projection = projections[self.crowd.rules(member.unit)?].sized(member.terms.1.size);
            let next = projection.middle(self.crowd.position(member.unit)?);
            if next.floor != member.target.floor
                || next.position.distance(member.target.position) > LONGEST_STEP
            {
                member.place = next;
            }
            member.target = next;
        }
        self.unshown = 1.0;
        Ok(())
    }

    /// Moves a unit's entity, and gives its arrival if it is there.
    fn show(
        &mut self,
        unit: &mut UnitItem,
        maps: &Query<&NavMap>,
    ) -> Result<Option<(Point, Option<NoPath>)>, Failure> {
        let Some(member) = self.members.get_mut(&unit.entity) else {
            unit.journey.report(Progress::steered(DVec2::ZERO, unit.destination.is_some(), false));
            return Ok(None);
        };
        let (_, map) = Agent::checked(unit.agent, maps)?;
        let projection = map.projection().sized(unit.settings.size);
        let to = unit.journey.route().whereabouts.go(
            &projection,
            unit.transform.translation,
            member.place,
        );
        let is_still = unit
            .transform
            .reborrow()
            .map_unchanged(|it| &mut it.translation)
            .replace_if_neq(to)
            .is_none();

        let (tile, status) = (self.crowd.position(member.unit)?, self.crowd.status(member.unit)?);
        let is_waiting = is_still && matches!(status, Status::Waiting | Status::Jammed);
        let step = member.target.position - member.place.position;
        unit.journey.report(Progress::steered(step, is_waiting, status == Status::Jammed));
        match (status, unit.destination.as_deref().filter(|_| member.given.is_some())) {
            (_, Some(_)) if member.arrival.is_some() => {
                Ok(member.arrival.take().map(|tile| (tile, member.shortfall)))
            }
            (Status::CutOff, Some(destination)) => {
                let path = destination
                    .shape(map.pathfinder.query())?
                    .find_path(tile, destination.target.goal()?)?;
                if path.shortfall().is_none() || self.crowd.goal(member.unit)? == Some(path.end()) {
                    return Err(Failure::NoPath(NoPath::Unreachable));
                }
                self.crowd.set_goal(member.unit, path.end())?;
                member.shortfall = path.shortfall();
                Ok(None)
            }
            _ => Ok(None),
        }
    }
}

fn goal_of(destination: &Destination, agent: &Agent) -> Result<tilepath::Goal<'static>, Failure> {
    if destination.has_options {
        Err(Failure::unsupported("a unit in a crowd takes no options of a query"))
    } else if agent.radius.is_some() {
        Err(Failure::unsupported("a unit in a crowd has no radius; give a size to InCrowd"))
    } else {
        Ok(destination.target.goal()?)
    }
}
