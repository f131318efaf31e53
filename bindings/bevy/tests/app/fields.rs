//! Units that follow a flow field.

use bevy_ecs::entity::Entity;
use bevy_tilepath::{prelude::*, tilepath::Wrap};
use bevy_transform::components::Transform;

use crate::game::{Game, SPEED, open, xy};

fn follower(game: &mut Game, map: Entity, field: Entity, from: impl Into<Point>) -> Entity {
    let at = Transform::from_translation(game.get::<NavMap>(map).to_world(from));
    game.world().spawn((Agent::new(map, SPEED), at, FollowField::new(field))).id()
}

#[test]
fn on_every_tiling_units_share_a_field_keep_off_new_walls_and_arrive() {
    for (seed, &tiling) in Tiling::ALL.iter().enumerate() {
        let mut random = fastrand::Rng::with_seed(seed as u64);
        let mut game = Game::new();
        let map = game.map(&open(12, 12));
        game.get_mut::<NavMap>(map).pathfinder.set_tiling(tiling).unwrap();
        let field = game.world().spawn(FlowField::new(map, (11, 11))).id();
        let units: Vec<Entity> = (0..12).map(|x| follower(&mut game, map, field, (x, 0))).collect();
        // At this speed no frame ends on the very edge of a tile, where rounding picks the side.
        for &unit in &units {
            game.insert(unit, Agent::new(map, 1.93));
        }
        for frame in 0..250 {
            if frame < 14 {
                game.set(map, (random.i32(1..11), random.i32(1..10)), '#');
            }
            game.play_checked(map, &units, tiling);
        }
        assert_eq!((game.arrivals.len(), game.causes()), (12, vec![]), "{tiling}");
    }
}

#[test]
fn links_and_seams_are_crossed_and_a_link_is_paid_for() {
    let mut game = Game::new();
    let [linked, round] = [(); 2].map(|()| game.map("..####.."));
    game.link(linked, Link::two_way((1, 0), (6, 0), 3.0));
    game.get_mut::<NavMap>(round).pathfinder.set_wrap(Some(Wrap::X)).unwrap();
    for (map, by_cost, frames) in [(linked, false, 8), (linked, true, 20), (round, false, 4)] {
        let field = game.world().spawn(FlowField::new(map, (7, 0))).id();
        let unit = follower(&mut game, map, field, (0, 0));
        game.get_mut::<Agent>(unit).moves_by_cost = by_cost;
        let extra = game.finish(unit).len() - frames;
        assert!(extra <= 1 && game.at(unit) == xy(7.0, 0.0), "{extra} {}", game.at(unit));
    }
}

#[test]
fn a_new_goal_turns_the_units_and_no_way_or_no_field_fails_them() {
    let mut game = Game::new();
    let map = game.map(".....#.");
    let field = game.world().spawn(FlowField::new(map, (4, 0))).id();
    let [unit, _] = [2, 6].map(|x| follower(&mut game, map, field, (x, 0)));
    game.play(2);
    game.insert(field, FlowField::new(map, Goal::next_to((0, 0))));
    game.finish(unit);
    assert_eq!(game.at(unit), xy(1.0, 0.0));
    game.insert(unit, FollowField::new(map));
    game.finish(unit);
    assert_eq!(game.causes(), [Failure::NoPath(NoPath::Unreachable), Failure::NoField(map)]);
}
