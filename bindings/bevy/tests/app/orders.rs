//! Giving, changing and taking back destinations.

use bevy_app::{FixedUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_tilepath::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::game::{Game, open, xy};

#[test]
fn a_unit_walks_round_a_wall_at_its_speed_and_arrives_once() {
    let mut game = Game::new();
    let map = game.map(".#.\n...");
    let unit = game.unit(map, (0, 0), (2, 0));
    let track = game.finish(unit);
    assert_eq!(track.len(), 16);
    assert_eq!([track[0], track[7], track[15]], [xy(0.0, 0.25), xy(1.0, 1.0), xy(2.0, 0.0)]);
    game.play(5);
    let [arrived] = &game.arrivals[..] else { panic!("{:?}", game.arrivals) };
    assert_eq!((arrived.entity, arrived.tile, arrived.shortfall), (unit, Point::new(2, 0), None));
    assert!(game.failures.is_empty());
}

#[test]
fn a_unit_on_its_goal_walks_to_the_middle() {
    let mut game = Game::new();
    let map = game.map("..");
    let unit = game.unit(map, (0, 0), (0, 0));
    game.insert(unit, Transform::from_xyz(0.375, 0.0, 0.0));
    let track = game.finish(unit);
    assert_eq!((track.len(), game.at(unit), game.arrivals.len()), (2, xy(0.0, 0.0), 1));
}

#[test]
fn goals_and_options_reach_the_search() {
    let mut game = Game::new();
    let map = game.map("....#.");
    let unit = game.unit(map, (0, 0), (5, 0));
    game.finish(unit);
    for destination in [
        Destination::new((3, 0)).with_options(|query| query.max_cost(2.0)),
        Destination::new(Goal::next_to((3, 0))),
        Destination::new((5, 0)).nearest(),
    ] {
        game.insert(unit, destination);
        game.finish(unit);
    }
    assert_eq!(game.causes(), [NoPath::Unreachable, NoPath::CostLimit].map(Failure::NoPath));
    let ends: Vec<_> = game.arrivals.iter().map(|it| (it.tile.x, it.shortfall)).collect();
    assert_eq!(ends, [(2, None), (3, Some(NoPath::Unreachable))]);
}

#[test]
fn a_changed_destination_turns_the_unit_where_it_stands() {
    let mut game = Game::new();
    let map = game.map(&open(9, 1));
    let unit = game.unit(map, (0, 0), (8, 0));
    game.play(5);
    *game.get_mut(unit) = Destination::new((0, 0));
    assert_eq!(game.finish(unit), [1.0, 0.75, 0.5, 0.25, 0.0].map(|x| xy(x, 0.0)));
    assert_eq!(game.arrivals.len(), 1);
}

#[test]
fn the_same_order_in_every_frame_does_not_slow_a_unit() {
    for (goal, frames) in [((8, 0), 32), ((8, 8), 46), ((0, 8), 32)] {
        let mut game = Game::new();
        let map = game.map(&open(9, 9));
        let unit = game.unit(map, (0, 0), goal);
        for _ in 0..frames {
            assert!(game.arrivals.is_empty());
            game.insert(unit, Destination::new(goal));
            game.play(1);
        }
        assert_eq!(game.arrivals.len(), 1, "{goal:?}");
    }
}

#[test]
fn a_removed_destination_stops_the_unit_with_no_event() {
    let mut game = Game::new();
    let map = game.map("....");
    let unit = game.unit(map, (0, 0), (3, 0));
    game.play(3);
    game.world().entity_mut(unit).remove::<Destination>();
    game.play(20);
    assert_eq!(game.at(unit), xy(0.75, 0.0));
    assert!(game.get::<Journey>(unit).follower().is_none());
    assert!(game.arrivals.is_empty() && game.failures.is_empty());
}

#[test]
fn observers_may_give_the_next_order_or_despawn() {
    let mut game = Game::new();
    let map = game.map("..#");
    let unit = game.unit(map, (0, 0), (1, 0));
    game.world()
        .entity_mut(unit)
        .observe(|event: On<Arrived>, mut commands: Commands| {
            commands.entity(event.entity).insert(Destination::new((2, 0)));
        })
        .observe(|event: On<JourneyFailed>, mut commands: Commands| {
            commands.entity(event.entity).despawn();
        });
    game.play(10);
    assert_eq!(game.causes(), [Failure::NoPath(NoPath::GoalBlocked)]);
    assert!(game.world().get_entity(unit).is_err());
}

#[test]
fn an_order_or_a_despawn_queued_in_the_frame_of_arrival_wins() {
    let mut game = Game::new();
    let map = game.map("...");
    let [kept, gone] = [(); 2].map(|()| game.unit(map, (0, 0), (0, 0)));
    let interfere = move |mut commands: Commands| {
        commands.entity(kept).insert(Destination::new((2, 0)));
        commands.entity(gone).despawn();
    };
    game.app
        .add_systems(Update, interfere.run_if(run_once).before_ignore_deferred(TilepathSystems));
    game.finish(kept);
    assert_eq!((game.at(kept), game.arrivals.len()), (xy(2.0, 0.0), 1));
}

#[test]
fn a_unit_that_the_game_moves_goes_on_from_there() {
    let mut game = Game::new();
    let map = game.map(".....\n####.\n.....");
    let unit = game.unit(map, (0, 0), (4, 0));
    game.play(4);
    game.insert(unit, Transform::from_xyz(1.0, 0.25, 0.0));
    game.play(2);
    assert_eq!(game.at(unit), xy(1.25, 0.0));
    game.insert(unit, Transform::from_xyz(0.0, 2.0, 0.0));
    assert_eq!((game.finish(unit).len(), game.at(unit)), (24, xy(4.0, 0.0)));
}

#[test]
fn speed_may_change_on_the_way_and_may_be_a_cost() {
    let mut game = Game::new();
    let map = game.map(".~~");
    let unit = game.unit(map, (0, 0), (2, 0));
    game.play(4);
    game.insert(unit, Agent::new(map, 0.0));
    game.play(9);
    assert_eq!(game.at(unit), xy(1.0, 0.0));
    game.insert(unit, Agent::new(map, 2.0).by_cost());
    assert_eq!(game.finish(unit).len(), 16);
}

#[test]
fn repeating_an_order_is_no_way_to_cross_mud_sooner() {
    let frames = [false, true].map(|repeats| {
        let mut game = Game::new();
        let map = game.map("~~~~~");
        let unit = game.unit(map, (0, 0), (4, 0));
        game.insert(unit, Agent::new(map, 2.0).by_cost());
        (0..200).position(|_| {
            if repeats {
                game.insert(unit, Destination::new((4, 0)));
            }
            game.play(1);
            game.at(unit).x > 3.01
        })
    });
    assert!(frames[0].is_some() && frames[0] == frames[1], "{frames:?}");
}

#[test]
fn it_runs_on_a_fixed_timestep() {
    let mut game = Game::with(TilepathPlugin::in_schedule(FixedUpdate));
    game.app.insert_resource(Time::<Fixed>::from_seconds(0.5));
    let map = game.map("....");
    let unit = game.unit(map, (0, 0), (3, 0));
    let mut track = game.finish(unit);
    track.dedup();
    assert_eq!(track, [0.0, 1.0, 2.0, 3.0].map(|x| xy(x, 0.0)));
}
