//! Several maps, kinds of unit and shapes of world.

use bevy_math::{Vec2, Vec3};
use bevy_tilepath::{prelude::*, tilepath::Wrap};
use bevy_transform::components::Transform;

use crate::game::{Game, SPEED, open, xy};

#[test]
fn two_kinds_of_unit_share_a_grid_and_another_map_is_apart() {
    let mut game = Game::new();
    let [land, elsewhere] = [(); 2].map(|()| game.map("....."));
    let swims = Pathfinder::new(Finder::Jps, game.get::<TileGrid<char>>(land), ".w");
    let water = game.world().spawn(NavMap::new(swims, TileLayout::new(1.0))).id();
    let units = [land, water, elsewhere].map(|map| game.unit(map, (0, 0), (4, 0)));
    game.play(4);
    game.set(land, (3, 0), 'w');
    game.play(12);
    assert_eq!(units.map(|unit| game.at(unit)), [1.0, 4.0, 4.0].map(|x| xy(x, 0.0)));
    assert_eq!((game.failures.len(), game.failures[0].entity), (1, units[0]));
}

#[test]
fn a_unit_may_change_maps_and_a_map_its_level() {
    let mut game = Game::new();
    let (first, second) = (game.map("...\n..."), game.map(".#.\n..."));
    let unit = game.unit(first, (0, 0), (2, 0));
    game.play(1);
    game.insert(unit, Agent::new(second, SPEED));
    assert!(game.finish(unit).iter().any(|it| it.y > 0.9));

    game.insert(unit, Destination::new((0, 0)));
    game.play(1);
    game.get_mut::<TileGrid<char>>(second).replace(Grid::from_ascii(".").unwrap()).unwrap();
    game.finish(unit);
    assert_eq!(game.causes(), [Failure::NoPath(NoPath::StartOutside)]);
}

#[test]
fn a_layout_places_the_unit_and_keeps_its_height() {
    let isometric = TileLayout::from_axes(Vec2::new(32.0, -16.0), Vec2::new(32.0, 16.0));
    for (layout, height, end) in [
        (TileLayout::new(16.0).with_origin(Vec2::splat(-8.0)), Vec3::Z, [40.0, 8.0, 1.0]),
        (isometric, Vec3::Z, [128.0, -32.0, 1.0]),
        (TileLayout::new(2.0).on_xz(), Vec3::Y, [6.0, 1.0, 2.0]),
    ] {
        let mut game = Game::new();
        let map = game.map(&open(4, 2));
        game.get_mut::<NavMap>(map).layout = layout;
        let unit = game.unit(map, (0, 1), (3, 1));
        game.get_mut::<Transform>(unit).translation += height;
        assert_eq!((game.finish(unit).len(), game.at(unit)), (12, end.into()));
    }
}

#[test]
fn a_large_unit_is_placed_by_its_middle_and_takes_the_wide_door() {
    let mut game = Game::new();
    let map = game.map(".....\n..#..\n.....\n.....");
    game.get_mut::<NavMap>(map).pathfinder.set_size(2).unwrap();
    let unit = game.unit(map, (0, 0), (3, 0));
    assert_eq!(game.at(unit), xy(0.5, 0.5));
    assert_eq!((game.finish(unit).len(), game.at(unit)), (28, xy(3.5, 0.5)));
}

#[test]
fn a_step_between_hexagons_is_one_tile_long() {
    for &hex in Hex::ALL {
        let mut game = Game::new();
        let map = game.map(&open(6, 6));
        game.get_mut::<NavMap>(map).pathfinder.set_hex(Some(hex)).unwrap();
        let unit = game.unit(map, (1, 1), (4, 5));
        // Rounding to a translation may leave a hair of the way for one more frame.
        let extra = game.finish(unit).len() as u64 - 4 * hex.distance((1, 1), (4, 5));
        let map = game.get::<NavMap>(map);
        assert!(extra <= 1 && game.at(unit).abs_diff_eq(map.to_world((4, 5)), 1e-5));
        assert_eq!(map.to_tile(game.at(unit)), Some(Point::new(4, 5)));
    }
}

#[test]
fn portals_and_seams_are_jumped() {
    let mut game = Game::new();
    let [linked, round] = [(); 2].map(|()| game.map("..####.."));
    let portal = Link::two_way((1, 0), (6, 0), 1.0);
    game.get_mut::<NavMap>(linked).pathfinder.add_link(portal).unwrap();
    game.get_mut::<NavMap>(round).pathfinder.set_wrap(Some(Wrap::X)).unwrap();
    for (map, frames) in [(linked, 8), (round, 4)] {
        let unit = game.unit(map, (0, 0), (7, 0));
        let track = game.finish(unit);
        assert!(track.iter().all(|it| !(1.5..5.5).contains(&it.x)));
        assert_eq!((track.len(), game.at(unit)), (frames, xy(7.0, 0.0)));
    }
}

#[test]
fn a_new_order_at_the_very_corner_of_a_wall_does_not_start_inside_it() {
    let mut game = Game::new();
    let map = game.map("#.#\n.#.");
    let mut nav = game.get_mut::<NavMap>(map);
    nav.pathfinder.set_diagonal(Diagonal::Tunnelling);
    nav.pathfinder.set_diagonal_cost(1.0).unwrap();
    let unit = game.unit(map, (0, 1), (1, 0));
    game.insert(unit, Agent::new(map, SPEED).by_cost());
    game.play(2);
    assert_eq!(game.at(unit), xy(0.5, 0.5));
    game.insert(unit, (Agent::new(map, 0.0), Destination::new((2, 1))));
    game.play(1);
    let follower = game.get::<Journey>(unit).follower().unwrap();
    assert_eq!(follower.remaining_points().next(), Some([1.5, 0.5]));
}
