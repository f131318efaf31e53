//! Units that keep out of each other's way.

use bevy_ecs::entity::Entity;
use bevy_tilepath::prelude::*;

use crate::game::{Game, SPEED, open, xy};

fn member(game: &mut Game, map: Entity, from: (i32, i32), to: (i32, i32)) -> Entity {
    let unit = game.unit(map, from, to);
    game.insert(unit, InCrowd::default());
    unit
}

#[test]
fn two_files_pass_one_door_without_touching_and_each_arrives_once() {
    // At the second speed, no turn ends with a frame.
    for speed in [SPEED, 2.9] {
        let mut game = Game::new();
        let map = game.map("...#...\n.......\n...#...");
        let trips = [0, 1, 2].map(|y| [((0, y), (6, y)), ((6, y), (0, y))]).concat();
        let units: Vec<Entity> =
            trips.iter().map(|&(from, to)| member(&mut game, map, from, to)).collect();
        for &unit in &units {
            game.insert(unit, Agent::new(map, speed));
        }
        for _ in 0..400 {
            game.play(1);
            for (index, &a) in units.iter().enumerate() {
                assert!(units[..index].iter().all(|&b| game.at(a).distance(game.at(b)) > 0.4));
            }
        }
        game.arrivals.sort_by_key(|it| it.entity.index_u32());
        let ends: Vec<Point> = game.arrivals.iter().map(|it| it.tile).collect();
        assert_eq!(ends, trips.iter().map(|it| it.1).collect::<Vec<_>>());
        assert!(game.failures.is_empty());
    }
}

#[test]
fn an_idle_unit_gives_way_and_one_with_no_speed_does_not() {
    for (speed, is_moved) in [(SPEED, true), (0.0, false)] {
        let mut game = Game::new();
        let map = game.map(".....\n##.##");
        let idler = member(&mut game, map, (2, 0), (2, 0));
        game.finish(idler);
        game.insert(idler, Agent::new(map, speed));
        let unit = member(&mut game, map, (0, 0), (4, 0));
        game.play(100);
        assert_eq!([game.at(idler) != xy(2.0, 0.0), game.at(unit) == xy(4.0, 0.0)], [is_moved; 2]);
        assert_eq!(game.get::<Journey>(unit).is_waiting(), !is_moved);
    }
}

#[test]
fn units_that_cannot_pass_are_jammed_until_one_is_despawned() {
    let mut game = Game::new();
    let map = game.map("...");
    let [a, b] = [(0, 2), (2, 0)].map(|(from, to)| member(&mut game, map, (from, 0), (to, 0)));
    game.play(300);
    assert!([a, b].iter().any(|&unit| game.get::<Journey>(unit).is_jammed()));
    let (stays, goes) = if game.has_order(a) { (a, b) } else { (b, a) };
    game.world().despawn(goes);
    game.finish(stays);
    assert!(game.failures.is_empty());
}

#[test]
fn kinds_of_unit_share_a_crowd_and_keep_their_own_doors() {
    let mut game = Game::new();
    let guests = game.map("..+..\n..#..");
    let opens_doors = Pathfinder::new(Finder::AStar, game.get::<TileGrid<char>>(guests), ".+");
    let staff = game.world().spawn(NavMap::new(opens_doors, TileLayout::new(1.0))).id();
    let [guest, curious] = [1, 0].map(|y| member(&mut game, guests, (0, y), (4, y)));
    game.insert(curious, Destination::new((4, 0)).nearest());
    let clerk = game.unit(staff, (1, 1), (4, 1));
    game.insert(clerk, InCrowd::of(guests).with_priority(1));
    game.play(100);
    assert_eq!(
        (game.causes(), game.failures[0].entity),
        (vec![Failure::NoPath(NoPath::Unreachable)], guest)
    );
    assert_eq!([game.at(clerk), game.at(curious)], [xy(4.0, 1.0), xy(1.0, 0.0)]);
    let short = game.arrivals.iter().find(|it| it.entity == curious).unwrap();
    assert_eq!(short.shortfall, Some(NoPath::Unreachable));
}

#[test]
fn units_spawned_on_one_tile_or_walled_in_find_room() {
    let mut game = Game::new();
    let map = game.map(&open(8, 3));
    let units: Vec<Entity> = (0..9).map(|_| member(&mut game, map, (0, 0), (7, 1))).collect();
    game.play(8);
    let tile = game.get::<NavMap>(map).to_tile(game.at(units[0])).unwrap();
    game.set(map, tile, '#');
    game.play(400);
    assert_eq!((game.arrivals.len(), game.causes()), (9, vec![]));
}

#[test]
fn a_slow_unit_takes_longer_and_a_large_one_is_placed_by_its_middle() {
    let mut game = Game::new();
    let map = game.map("......\n######\n......\n......");
    let slow = member(&mut game, map, (0, 0), (4, 0));
    game.insert(slow, Agent::new(map, SPEED / 2.0));
    let large = game.unit(map, (0, 2), (4, 2));
    game.insert(
        large,
        (
            InCrowd::default().with_size(2),
            bevy_transform::components::Transform::from_xyz(0.5, 2.5, 0.0),
        ),
    );
    assert_eq!((game.finish(large).len(), game.at(large)), (16, xy(4.5, 2.5)));
    assert_eq!(game.at(slow), xy(2.0, 0.0));
}

#[test]
fn what_a_crowd_cannot_honour_is_refused() {
    let mut game = Game::new();
    let map = game.map(&open(4, 2));
    let [limited, round] = [0, 1].map(|y| member(&mut game, map, (0, y), (3, y)));
    game.insert(limited, Destination::new((3, 0)).with_options(|query| query.max_cost(9.0)));
    game.insert(round, Agent::new(map, SPEED).with_radius(0.3));
    game.play(8);
    assert!(matches!(game.causes()[..], [Failure::Refused(_), Failure::Refused(_)]));
    assert_eq!([game.at(limited), game.at(round)], [xy(0.0, 0.0), xy(0.0, 1.0)]);
}
