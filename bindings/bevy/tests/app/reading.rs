//! What inspectors, scenes and change detection see.

use std::time::Duration;

use bevy_app::{FixedUpdate, Last};
use bevy_ecs::{prelude::*, reflect::AppTypeRegistry};
use bevy_reflect::{
    FromReflect, Reflect,
    serde::{ReflectDeserializer, ReflectSerializer},
};
use bevy_tilepath::prelude::*;
use bevy_time::TimeUpdateStrategy;
use serde::de::DeserializeSeed;

use crate::game::{Game, SPEED, open, xy};

/// A value after it has been written and read as a scene's are.
fn reloaded<T: Reflect + FromReflect>(game: &Game, value: &T) -> T {
    let registry = game.app.world().resource::<AppTypeRegistry>().read();
    assert!(registry.get_type_data::<ReflectComponent>(std::any::TypeId::of::<T>()).is_some());
    let text =
        ron::to_string(&ReflectSerializer::new(value.as_partial_reflect(), &registry)).unwrap();
    let read = ReflectDeserializer::new(&registry)
        .deserialize(&mut ron::Deserializer::from_str(&text).unwrap());
    T::from_reflect(read.unwrap().as_ref()).unwrap()
}

#[test]
fn a_unit_goes_on_after_its_components_are_saved_and_loaded() {
    let mut game = Game::new();
    let map = game.map(&open(5, 1));
    let agent = Agent::new(map, SPEED).by_cost();
    let parts = (
        reloaded(&game, &agent),
        reloaded(&game, &Destination::new((9, 0)).nearest()),
        reloaded(&game, &Journey::default()),
        reloaded(&game, &InCrowd::of(map).with_priority(2)),
    );
    assert_eq!((parts.0, parts.3.priority), (agent, 2));
    let unit = game.world().spawn(parts).id();
    game.finish(unit);
    assert_eq!(game.at(unit), xy(4.0, 0.0));

    let field = reloaded(&game, &FlowField::new(map, (1, 0)));
    let field = game.world().spawn(field).id();
    let order = reloaded(&game, &FollowField::new(field));
    let unit = game.world().spawn((agent, order)).id();
    game.finish(unit);
    assert_eq!(game.at(unit), xy(1.0, 0.0));
    assert_eq!(reloaded(&game, game.get::<NavMap>(map)).layout, TileLayout::new(1.0));

    for lost in [
        Destination::new(Goal::next_to((3, 0))),
        Destination::new((3, 0)).with_options(|it| it.max_cost(1.0)),
    ] {
        let lost = reloaded(&game, &lost);
        game.insert(unit, lost);
        game.finish(unit);
    }
    assert!(matches!(game.causes()[..], [Failure::Refused(_), Failure::Refused(_)]));
}

#[test]
fn a_journey_is_changed_only_when_it_differs() {
    #[derive(Resource, Default)]
    struct Changes(usize);

    let mut game = Game::new();
    game.app.init_resource::<Changes>().add_systems(
        Last,
        |changed: Query<(), Changed<Journey>>, mut count: ResMut<Changes>| {
            count.0 += changed.iter().count();
        },
    );
    let changes_in = |game: &mut Game, frames| {
        game.play(frames);
        std::mem::take(&mut game.world().resource_mut::<Changes>().0)
    };
    let map = game.map(&open(9, 2));
    game.app.insert_resource(SearchBudget::new(0));
    let unit = game.unit(map, (0, 0), (8, 0));
    assert_eq!(changes_in(&mut game, 9), 1, "waiting");
    game.app.insert_resource(SearchBudget::default());
    assert_eq!(changes_in(&mut game, 3), 3, "walking");
    game.insert(unit, Agent::new(map, 0.0));
    game.set(map, (4, 1), '#');
    assert_eq!(changes_in(&mut game, 9), 0, "paused");
    game.world().entity_mut(unit).remove::<Destination>();
    assert_eq!(changes_in(&mut game, 9), 1, "stopped");
    game.insert(unit, (Agent::new(map, SPEED), InCrowd::default()));
    changes_in(&mut game, 9);
    assert_eq!(changes_in(&mut game, 9), 0, "idle in a crowd");
}

#[test]
fn in_fixed_update_a_slow_machine_plays_the_same_game() {
    let places = [(25, 80), (125, 16)].map(|(milliseconds, frames)| {
        let mut game = Game::with(TilepathPlugin::in_schedule(FixedUpdate));
        game.app.insert_resource(SearchBudget::new(64));
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            milliseconds,
        )));
        let map = game.map(&open(32, 32));
        game.get_mut::<NavMap>(map).pathfinder.set_finder(Finder::Dijkstra);
        let units = [0, 5, 9].map(|y| game.unit(map, (0, y), (31, 31)));
        game.play(frames);
        units.map(|unit| game.at(unit))
    });
    assert!(places[0] == places[1] && places[0][0] != xy(0.0, 0.0));
}
