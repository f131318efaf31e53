//! Maps that change under the units.

use bevy_ecs::entity::Entity;
use bevy_tilepath::prelude::*;

use crate::game::{Game, open, xy};

#[test]
fn an_edit_sends_round_only_the_units_whose_way_it_breaks() {
    let mut game = Game::new();
    let map = game.map(&open(12, 3));
    let units = [((0, 1), (11, 1)), ((0, 0), (11, 0)), ((5, 1), (11, 1))]
        .map(|(from, to)| game.unit(map, from, to));
    game.play(8);
    game.set(map, (5, 1), '#');
    let tracks = game.finish(units[0]);
    assert!(tracks.iter().all(|it| it.round() != xy(5.0, 1.0)));
    assert_eq!(units.map(|unit| game.get::<Journey>(unit).reroutes()), [1, 0, 0]);
    assert_eq!(game.arrivals.len(), 3);
}

#[test]
fn with_no_budget_a_broken_way_waits_and_a_whole_one_goes_on() {
    let mut game = Game::new();
    let map = game.map(&open(9, 2));
    let units = [0, 1].map(|y| game.unit(map, (0, y), (8, y)));
    game.play(4);
    game.app.insert_resource(SearchBudget::new(0));
    game.set(map, (5, 0), '#');
    game.play(4);
    assert_eq!(units.map(|unit| game.at(unit)), [xy(1.0, 0.0), xy(2.0, 1.0)]);
    assert!(game.get::<Journey>(units[0]).is_waiting());
}

#[test]
fn a_way_that_is_cut_off_fails_and_options_outlast_an_edit() {
    let mut game = Game::new();
    let map = game.map(&open(9, 1));
    let [exact, near] = [(); 2].map(|()| game.unit(map, (0, 0), (8, 0)));
    game.insert(near, Destination::new((8, 0)).nearest());
    game.play(4);
    game.set(map, (5, 0), '#');
    game.finish(near);
    assert_eq!(game.causes(), [Failure::NoPath(NoPath::Unreachable)]);
    assert_eq!([game.at(exact), game.at(near)], [xy(1.0, 0.0), xy(4.0, 0.0)]);
}

#[test]
fn a_unit_steps_out_of_a_door_that_shuts_on_it() {
    let mut game = Game::new();
    let map = game.map(&open(5, 1));
    let unit = game.unit(map, (0, 0), (4, 0));
    game.play(4);
    game.set(map, (1, 0), '#');
    assert_eq!((game.finish(unit).len(), game.at(unit)), (12, xy(4.0, 0.0)));
    // Its way keeps the option of leaving a blocked start, so it needs no new one.
    assert_eq!(game.get::<Journey>(unit).reroutes(), 0);
}

#[test]
#[allow(clippy::redundant_closure_for_method_calls, reason = "the method takes only one lifetime")]
fn a_buried_unit_fails_unless_it_may_dig() {
    let mut game = Game::new();
    let map = game.map("###..");
    let unit = game.unit(map, (0, 0), (4, 0));
    game.finish(unit);
    assert!(matches!(game.causes()[..], [Failure::NoPath(_)]));
    game.insert(unit, Destination::new((4, 0)).with_options(|query| query.dig_out()));
    assert_eq!((game.finish(unit).len(), game.at(unit)), (16, xy(4.0, 0.0)));
}

#[test]
fn on_a_busy_map_no_unit_enters_a_wall_or_jumps_and_each_journey_ends_once() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut tile = || Point::new(random.i32(0..24), random.i32(0..24));
        let mut game = Game::new();
        game.app.insert_resource(SearchBudget::new([40, 300, 5_000][seed as usize % 3]));
        let map = game.map(&open(24, 24));
        let finder = [Finder::AStar, Finder::Jps, Finder::ThetaStar, Finder::AStar];
        game.get_mut::<NavMap>(map).pathfinder.set_finder(finder[seed as usize % 4]);
        if seed % 4 == 3 {
            game.set(map, tile(), '~');
            game.get_mut::<NavMap>(map).pathfinder.keep_prepared().unwrap();
        }
        let units: Vec<Entity> = (0..20).map(|_| game.unit(map, tile(), tile())).collect();
        let mut reroutes = 0;
        for frame in 0..400 {
            if frame < 150 {
                game.set(map, tile(), if frame % 3 == 0 { '.' } else { '#' });
            }
            game.play_checked(map, &units, seed);
            for &unit in &units {
                reroutes = reroutes.max(game.get::<Journey>(unit).reroutes());
            }
        }
        let arrived = game.arrivals.iter().map(|it| it.entity);
        let mut ended: Vec<_> = arrived.chain(game.failures.iter().map(|it| it.entity)).collect();
        ended.sort_by_key(|it| it.index_u32());
        assert_eq!(ended, units, "seed {seed}");
        assert!(game.arrivals.len() > 10 && reroutes > 0, "seed {seed}");
    }
}
