//! Bad values, and things that vanish.

use bevy_math::{Vec2, Vec3};
use bevy_tilepath::prelude::*;
use bevy_transform::components::Transform;

use crate::game::{Game, open, xy};

#[test]
fn a_despawned_map_fails_its_units_whether_they_walk_or_wait() {
    let mut game = Game::new();
    let map = game.map(&open(9, 9));
    game.app.insert_resource(SearchBudget::new(64));
    let [walking, waiting] = [(); 2].map(|()| game.unit(map, (0, 0), (8, 0)));
    game.play(1);
    assert!(game.get::<Journey>(waiting).is_waiting());
    game.world().despawn(map);
    game.play(3);
    assert_eq!(game.causes(), [Failure::NoMap(map), Failure::NoMap(map)]);
    assert_eq!(game.at(walking), xy(0.25, 0.0));
}

#[test]
fn a_destination_needs_an_agent() {
    let mut game = Game::new();
    game.world().spawn(Destination::new((0, 0)));
    game.play(2);
    assert_eq!(game.causes(), [Failure::NoAgent]);
}

#[test]
fn a_bad_speed_fails_and_leaves_the_unit_in_place() {
    for speed in [-1.0, f32::NAN, f32::INFINITY] {
        let mut game = Game::new();
        let map = game.map("...");
        let unit = game.unit(map, (0, 0), (2, 0));
        game.play(1);
        game.insert(unit, Agent::new(map, speed));
        assert_eq!(game.finish(unit), [xy(0.25, 0.0)]);
        assert!(matches!(game.causes()[..], [Failure::BadSpeed(_)]));
    }
}

#[test]
fn a_place_on_no_tile_fails_on_squares_and_hexagons() {
    let outside = Failure::NoPath(NoPath::StartOutside);
    for hex in [None, Some(Hex::OddR)] {
        for (translation, layout, cause) in [
            (Vec3::NAN, TileLayout::new(1.0), Failure::BadPosition),
            (Vec3::INFINITY, TileLayout::new(1.0), Failure::BadPosition),
            (Vec3::ZERO, TileLayout::new(0.0), Failure::BadPosition),
            (Vec3::ZERO, TileLayout::new(f32::NAN), Failure::BadPosition),
            (Vec3::ZERO, TileLayout::from_axes(Vec2::X, Vec2::X), Failure::BadPosition),
            (Vec3::MAX, TileLayout::new(1.0), outside.clone()),
            (Vec3::MIN, TileLayout::new(1e-30), outside.clone()),
        ] {
            let mut game = Game::new();
            let map = game.map("...");
            game.get_mut::<NavMap>(map).pathfinder.set_hex(hex).unwrap();
            let unit = game.unit(map, (0, 0), (2, 0));
            game.play(1);
            game.get_mut::<NavMap>(map).layout = layout;
            game.insert(unit, Transform::from_translation(translation));
            game.play(2);
            assert_eq!(game.causes(), [cause], "{translation} {layout:?}");
        }
    }
}

#[test]
fn what_tilepath_refuses_is_passed_on() {
    let mut game = Game::new();
    let map = game.map("...");
    let unit = game.unit(map, (0, 0), (i32::MAX, i32::MIN));
    game.finish(unit);
    game.insert(unit, Destination::new((2, 0)).with_options(|query| query.max_cost(f64::NAN)));
    game.finish(unit);
    assert!(matches!(
        game.causes()[..],
        [Failure::NoPath(NoPath::GoalOutside), Failure::Refused(_)]
    ));
}
