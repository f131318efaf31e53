//! Sharing a frame's searching among the units.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use bevy_ecs::{entity::Entity, entity_disabling::Disabled};
use bevy_tilepath::{prelude::*, tilepath::Repair};

use crate::game::{Game, open};

/// A game in which Dijkstra must look at nearly every tile to cross the map.
fn slow_game(expansions: u64) -> (Game, Entity) {
    let mut game = Game::new();
    game.app.insert_resource(SearchBudget::new(expansions));
    let map = game.map(&open(64, 64));
    game.get_mut::<NavMap>(map).pathfinder.set_finder(Finder::Dijkstra);
    (game, map)
}

fn is_waiting(game: &Game, unit: Entity) -> bool {
    game.get::<Journey>(unit).is_waiting()
}

#[test]
fn all_the_searches_of_a_frame_keep_within_its_budget() {
    let (mut game, map) = slow_game(640);
    let asked = Arc::new(AtomicU64::new(0));
    let units = [(); 4].map(|()| game.unit(map, (0, 0), (0, 0)));
    for unit in units {
        let asked = Arc::clone(&asked);
        // A search asks this once about each tile that it expands.
        let goal = Goal::matching(move |tile| {
            asked.fetch_add(1, Ordering::Relaxed);
            tile == (63, 63)
        });
        game.insert(unit, Destination::new(goal));
    }
    for _ in 0..20 {
        game.play(1);
        let asked = asked.swap(0, Ordering::Relaxed);
        assert!((600..=640).contains(&asked), "{asked}");
    }
    game.play(8);
    assert!(units.iter().all(|&unit| game.get::<Journey>(unit).follower().is_some()));
}

#[test]
fn a_long_search_does_not_hold_up_a_short_one() {
    let (mut game, map) = slow_game(128);
    let (long, short) = (game.unit(map, (0, 0), (63, 63)), game.unit(map, (0, 0), (3, 0)));
    game.play(2);
    assert!(is_waiting(&game, long) && !is_waiting(&game, short));
}

#[test]
fn units_that_ask_again_in_every_frame_starve_nobody() {
    let (mut game, map) = slow_game(64);
    let units = [(); 10].map(|()| game.unit(map, (0, 0), (3, 0)));
    let mut served = Vec::new();
    for _ in units {
        for unit in units {
            game.insert(unit, Destination::new((3, 0)));
        }
        game.play(1);
        served.extend(units.into_iter().filter(|&unit| !game.get::<Journey>(unit).is_searching()));
    }
    assert_eq!(served, units);
}

#[test]
fn the_line_outlasts_units_that_leave_it() {
    let (mut game, map) = slow_game(1);
    let [gone, asleep, last] = [(); 3].map(|()| game.unit(map, (0, 0), (2, 0)));
    game.play(2);
    game.world().despawn(gone);
    game.insert(asleep, Disabled);
    game.finish(last);
    game.world().entity_mut(asleep).remove::<Disabled>();
    game.app.insert_resource(SearchBudget::new(u64::MAX));
    game.finish(asleep);
    assert_eq!(game.arrivals.len(), 2);
}

#[test]
fn kept_tables_are_repaired_a_few_blocks_a_frame() {
    let (mut game, map) = slow_game(0);
    game.set(map, (1, 1), '~');
    let mut nav = game.get_mut::<NavMap>(map);
    let prepared = nav.pathfinder.preparation().kept(Repair::Manual).run().unwrap();
    nav.pathfinder.install(&prepared).unwrap();
    for x in [8, 24, 40, 56] {
        game.set(map, (x, 8), '#');
    }
    let waiting = [(); 3].map(|()| {
        let waiting = game.get::<NavMap>(map).pathfinder.repair(0);
        game.play(1);
        waiting
    });
    assert_eq!(waiting, [4, 2, 0]);
}
