//! Orders and edits that come faster than a unit can act on them.

use bevy_tilepath::prelude::*;

use crate::game::{Game, open, xy};

/// The frames that it takes to cross a link of cost 12, while `meddle` runs before each.
fn frames_to_cross(
    meddle: impl Fn(&mut Game, [bevy_ecs::entity::Entity; 2], usize),
) -> Option<usize> {
    let mut game = Game::new();
    let map = game.map("..#.....\n###.....\n###.....");
    game.link(map, Link::two_way((1, 0), (3, 0), 12.0));
    let unit = game.unit(map, (0, 0), (7, 1));
    game.insert(unit, Agent::new(map, 2.0).by_cost());
    (0..400).position(|frame| {
        meddle(&mut game, [map, unit], frame);
        game.play(1);
        game.at(unit).x > 2.0
    })
}

#[test]
fn what_was_paid_for_a_link_outlasts_new_orders_and_edits_beyond_it() {
    let undisturbed = frames_to_cross(|_, _, _| {});
    assert_eq!(undisturbed, Some(51));
    for period in [1, 7, 25] {
        let reordered = frames_to_cross(|game, [_, unit], frame| {
            if frame % period == 0 {
                game.insert(unit, Destination::new((7, 1)));
            }
        });
        let edited = frames_to_cross(|game, [map, _], frame| {
            for y in 0..3 {
                game.set(map, (5, y), if (frame / period) % 3 == y as usize { '.' } else { '#' });
            }
        });
        assert_eq!([reordered, edited], [undisturbed; 2], "every {period} frames");
    }
}

#[test]
fn a_unit_keeps_to_its_old_way_until_the_new_one_is_found() {
    let mut game = Game::new();
    let map = game.map(&open(9, 9));
    let unit = game.unit(map, (0, 0), (2, 0));
    game.play(1);
    game.app.insert_resource(SearchBudget::new(0));
    game.insert(unit, Destination::new((0, 8)));
    game.play(3);
    let journey = game.get::<Journey>(unit);
    assert!(journey.is_searching() && !journey.is_waiting());
    game.play(20);
    assert!(game.at(unit) == xy(2.0, 0.0) && game.arrivals.is_empty());
    assert!(game.get::<Journey>(unit).is_waiting());
    game.app.insert_resource(SearchBudget::default());
    game.finish(unit);
    assert_eq!((game.at(unit), game.arrivals.len()), (xy(0.0, 8.0), 1));
}

#[test]
fn a_chaser_catches_up_although_each_search_takes_many_frames() {
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut game = Game::new();
        game.app.insert_resource(SearchBudget::new(64));
        let map = game.map(&open(32, 32));
        for _ in 0..100 {
            game.set(map, (random.i32(2..30), random.i32(2..30)), '#');
        }
        game.get_mut::<NavMap>(map).pathfinder.set_finder(Finder::Dijkstra);
        let unit = game.unit(map, (0, 0), (31, 31));
        let frames = (0..400).position(|frame: i32| {
            game.insert(unit, Destination::new((31, 31 - (frame / 6).min(31))));
            game.play_checked(map, &[unit], seed);
            !game.arrivals.is_empty()
        });
        assert!(
            frames.is_some_and(|it| it < 260) && game.failures.is_empty(),
            "seed {seed}: {frames:?}"
        );
    }
}

#[test]
fn a_round_body_and_a_unit_in_a_crowd_arrive_with_an_order_in_every_frame() {
    let mut game = Game::new();
    let map = game.map(&open(9, 3));
    let units = [0, 2].map(|y| game.unit(map, (0, y), (8, y)));
    game.insert(units[0], Agent::new(map, 2.0).with_radius(0.4));
    game.insert(units[1], InCrowd::default());
    for _ in 0..32 {
        game.insert(units[0], Destination::new((8, 0)));
        game.insert(units[1], Destination::new((8, 2)));
        game.play(1);
    }
    assert_eq!(
        (units.map(|unit| game.at(unit)), game.arrivals.len()),
        ([xy(8.0, 0.0), xy(8.0, 2.0)], 2)
    );
}
