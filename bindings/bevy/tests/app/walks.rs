//! Round bodies.

use bevy_math::Vec3Swizzles;
use bevy_tilepath::prelude::*;

use crate::game::{Game, SPEED, open, xy};

#[test]
fn a_disc_goes_at_any_angle_and_keeps_its_radius_from_a_new_wall() {
    let mut game = Game::new();
    let map = game.map(&open(11, 7));
    let unit = game.unit(map, (1, 1), (9, 5));
    game.insert(unit, Agent::new(map, SPEED).with_radius(0.8));
    game.play(2);
    assert!(game.get::<Journey>(unit).heading().is_some_and(|it| (it.x - 2.0 * it.y).abs() < 1e-5));
    game.set(map, (5, 3), '#');
    let track = game.finish(unit);
    let gaps = track
        .iter()
        .map(|at| ((*at - xy(5.0, 3.0)).xy().abs() - 0.5).max(bevy_math::Vec2::ZERO).length());
    assert!((0.799..0.9).contains(&gaps.fold(f32::MAX, f32::min)));
    assert_eq!((game.at(unit), game.arrivals.len()), (xy(9.0, 5.0), 1));
}

#[test]
fn a_door_that_is_too_narrow_stops_it_unless_it_may_go_near() {
    let mut game = Game::new();
    let map = game.map("....#....\n.........\n....#....");
    let [exact, near, small] = [0.7, 0.7, 0.4].map(|radius| {
        let unit = game.unit(map, (1, 1), (7, 1));
        game.insert(unit, Agent::new(map, SPEED).with_radius(radius));
        unit
    });
    game.insert(near, Destination::new((7, 1)).nearest());
    game.play(40);
    assert_eq!(
        (game.causes(), game.at(exact)),
        (vec![Failure::NoPath(NoPath::Unreachable)], xy(1.0, 1.0))
    );
    assert!((2.0..3.5).contains(&game.at(near).x) && game.arrivals[0].shortfall.is_some());
    assert_eq!(game.at(small), xy(7.0, 1.0));
}
