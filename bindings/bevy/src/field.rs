//! Units that follow a flow field.

use bevy_ecs::{prelude::*, query::QueryData};
use bevy_math::DVec2;
use bevy_reflect::Reflect;
use bevy_time::Time;
use bevy_transform::components::Transform;
use tilepath::{Error, Field, NoPath, Pathfinder, Point};

use crate::{
    Agent, Destination, Failure, InCrowd, IntoTarget, Journey, NavMap, Target, events,
    journey::{Progress, Upkeep},
    projection::{Place, Projection},
};

/// [`Field::direction`] keeps off walls for this far at a time.
const STRIDE: f64 = 0.25;
/// Tiles whose middles are further apart than this are joined by a link or a seam.
const LONGEST_STEP: f64 = 1.5;

/// The way to one goal from every tile of a map, for any number of units to [follow](FollowField).
/// It is computed again, outside the budget, when you replace it or an edit outdates it.
///
/// ```
/// # use {bevy_ecs::world::World, bevy_tilepath::prelude::*};
/// # let mut world = World::new();
/// # let map = world.spawn_empty().id();
/// let to_the_base = world.spawn(FlowField::new(map, (7, 3))).id();
/// world.spawn((Agent::new(map, 2.0), FollowField::new(to_the_base)));
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone)]
pub struct FlowField {
    #[entities]
    map: Entity,
    target: Target,
    #[reflect(ignore)]
    computed: Option<Result<Field, Error>>,
}

impl FlowField {
    /// A field on the [`NavMap`] of `map`, to a tile or any other goal.
    pub fn new<Form>(map: Entity, goal: impl IntoTarget<Form>) -> Self {
        Self { map, target: goal.into_target(), computed: None }
    }

    /// The costs and next steps, once the plug-in has computed them.
    #[must_use]
    pub fn field(&self) -> Option<&Field> {
        self.computed.as_ref()?.as_ref().ok()
    }
}

/// Has an [`Agent`] follow a [`FlowField`], while it has no [`Destination`]. It is removed when the
/// unit arrives or fails.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, PartialEq)]
#[require(Transform, Journey, Fare)]
#[non_exhaustive]
pub struct FollowField {
    /// The entity with the field.
    #[entities]
    pub field: Entity,
}

impl FollowField {
    /// Follows the field of this entity. See [`FlowField`] for an example.
    #[must_use]
    pub fn new(field: Entity) -> Self {
        Self { field }
    }
}

/// What a unit has paid so far to cross the link or the seam at which it stands.
#[derive(Component, Default)]
pub(crate) struct Fare(f64);

pub(crate) fn compute(fields: Query<&mut FlowField>, maps: Query<&NavMap>) {
    for mut flow in fields {
        let Ok(NavMap { pathfinder, .. }) = maps.get(flow.map) else { continue };
        if flow.is_changed() || flow.field().is_none_or(|field| field.is_outdated(pathfinder)) {
            let computed = flow.target.goal().and_then(|goal| pathfinder.field(goal));
            // A refusal is tried again in each frame, which is quick, and is no change.
            if computed.is_ok()
                || flow.computed.as_ref().map(|it| it.as_ref().err())
                    != Some(computed.as_ref().err())
            {
                flow.computed = Some(computed);
            }
        }
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Unit {
    entity: Entity,
    agent: Option<&'static Agent>,
    order: Ref<'static, FollowField>,
    is_in_crowd: Has<InCrowd>,
    fare: &'static mut Fare,
    journey: &'static mut Journey,
    transform: &'static mut Transform,
}

pub(crate) fn follow(
    units: Query<Unit, Without<Destination>>,
    (fields, maps): (Query<&FlowField>, Query<&NavMap>),
    time: Res<Time>,
    mut commands: Commands,
) {
    for mut unit in units {
        if let Some(outcome) = unit.steer(&fields, &maps, time.delta_secs_f64()).transpose() {
            let outcome = outcome.map(|tile| (tile, None));
            events::end::<FollowField>(
                &mut commands,
                unit.entity,
                unit.order.last_changed(),
                outcome,
            );
        }
    }
}

impl UnitItem<'_, '_> {
    /// Moves the unit, and gives its tile if it has arrived.
    fn steer(
        &mut self,
        fields: &Query<&FlowField>,
        maps: &Query<&NavMap>,
        seconds: f64,
    ) -> Result<Option<Point>, Failure> {
        let (agent, map) = Agent::checked(self.agent, maps)?;
        if self.is_in_crowd || agent.radius.is_some() {
            return Err(Failure::unsupported(
                "a unit in a crowd or with a radius cannot follow a field; give it a Destination",
            ));
        }
        let flow = fields.get(self.order.field).ok().filter(|flow| flow.map == agent.map);
        let computed = flow
            .and_then(|flow| flow.computed.as_ref())
            .ok_or(Failure::NoField(self.order.field))?;
        let field = computed.as_ref().map_err(Error::clone)?;
        let (projection, translation, route) =
            (map.projection(), self.transform.translation, self.journey.route());
        route.stop();
        route.whereabouts.follow(&projection, translation).ok_or(Failure::BadPosition)?;

        let mut mover = Mover {
            place: route.whereabouts.place,
            left: f64::from(agent.speed) * seconds,
            heading: DVec2::ZERO,
            fare: &mut self.fare.0,
            by_cost: agent.moves_by_cost,
        };
        let mut arrival = None;
        while arrival.is_none() && mover.left > 0.0 {
            arrival = mover.stride(field, &map.pathfinder, &projection).map_err(Failure::NoPath)?;
        }
        let to = route.whereabouts.go(&projection, translation, mover.place);
        self.journey.report(Progress::steered(mover.heading, false, false));
        self.transform.reborrow().map_unchanged(|it| &mut it.translation).set_if_neq(to);
        Ok(arrival)
    }
}

struct Mover<'a> {
    place: Place,
    /// The distance, or the cost, that this frame still allows.
    left: f64,
    heading: DVec2,
    fare: &'a mut f64,
    by_cost: bool,
}

impl Mover<'_> {
    /// Goes a short way, and gives the tile if it is then at the end.
    fn stride(
        &mut self,
        field: &Field,
        pathfinder: &Pathfinder,
        projection: &Projection,
    ) -> Result<Option<Point>, NoPath> {
        let (position, tile) = (self.place.position, projection.tile(self.place.position));
        let price = pathfinder.weight(tile).filter(|_| self.by_cost).unwrap_or(1.0);
        let middle = |tile: Point| projection.middle(tile).position;
        let is_step = |to: &Point| {
            projection.middle(*to).floor == self.place.floor
                && middle(*to).distance(middle(tile)) < LONGEST_STEP
        };
        let Some(cost) = field.cost(tile) else {
            if pathfinder.can_stand(tile) {
                return Err(NoPath::Unreachable);
            }
            if !pathfinder.bounds().contains(tile) {
                return Err(NoPath::StartOutside);
            }
            // A door has shut on the unit, which steps out on a side that leads on.
            let around = pathfinder
                .disc(tile, LONGEST_STEP)
                .into_iter()
                .filter(|&it| is_step(&it) && field.cost(it).is_some());
            let way_out = around.min_by(|&a, &b| {
                middle(a).distance(position).total_cmp(&middle(b).distance(position))
            });
            self.approach(middle(way_out.ok_or(NoPath::StartBlocked)?), price);
            return Ok(None);
        };
        let Some(next) = field.next_step(tile) else {
            return Ok(self.approach(middle(tile), price).then_some(tile));
        };
        let direction = field.direction(position - projection.reach()).map(DVec2::from);
        if let Some(direction) = direction.filter(|_| is_step(&next)) {
            // Near a seam, the blended direction may lead over the edge.
            let ahead = position + direction * STRIDE;
            let landing = projection.tile(ahead);
            let is_safe = pathfinder.bounds().contains(landing)
                && projection.middle(landing).floor == self.place.floor;
            self.approach(if is_safe { ahead } else { middle(next) }, price);
            *self.fare = 0.0;
        } else if self.approach(middle(tile), price) {
            let length = if direction.is_some() { pathfinder.distance(tile, next) } else { None };
            let fare =
                if self.by_cost { field.cost(next).map(|onward| cost - onward) } else { length };
            let due = fare.unwrap_or(0.0) - *self.fare;
            if self.left < due - 1e-9 {
                (*self.fare, self.left) = (*self.fare + self.left, 0.0);
            } else {
                (*self.fare, self.left, self.place) =
                    (0.0, self.left - due.max(0.0), projection.middle(next));
            }
        }
        Ok(None)
    }

    /// Goes up to a stride towards a position, and says whether it is there.
    fn approach(&mut self, to: DVec2, price: f64) -> bool {
        let (offset, most) = (to - self.place.position, (self.left / price).min(STRIDE));
        let is_there = offset.length() <= most + 1e-9;
        self.heading = offset;
        self.place.position =
            if is_there { to } else { self.place.position + offset.normalize() * most };
        self.left = if is_there || most >= STRIDE {
            self.left - offset.length().min(most) * price
        } else {
            0.0
        };
        is_there
    }
}
