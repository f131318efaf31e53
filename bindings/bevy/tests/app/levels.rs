//! Floors, diamonds and levels from editors.

use bevy_math::Vec3;
use bevy_tilepath::prelude::*;
use bevy_transform::components::Transform;

use crate::game::{Game, SPEED, open, xy};

fn house(
    game: &mut Game,
    layout: TileLayout,
    floors: &[Vec3],
) -> (bevy_ecs::entity::Entity, Floors<char>) {
    let house = Floors::new([(); 2].map(|()| Grid::from_ascii("...\n...").unwrap())).unwrap();
    let mut pathfinder = Pathfinder::new(Finder::AStar, &house, '.');
    pathfinder.add_link(house.stairs((2, 1), 0, 1, 1.0)).unwrap();
    (game.world().spawn(NavMap::new(pathfinder, layout).with_floors(floors.to_vec())).id(), house)
}

#[test]
fn each_floor_has_its_own_place_however_a_unit_moves() {
    let (flat, ground) = (TileLayout::new(1.0), TileLayout::new(1.0).on_xz());
    for (layout, upstairs, up) in [
        (ground, Vec3::Y * 3.0, Vec3::Y),
        (flat, Vec3::X * 10.0, Vec3::Z),
        (flat, Vec3::ZERO, Vec3::Z),
    ] {
        for kind in ["path", "walk", "crowd", "field"] {
            let mut game = Game::new();
            let (map, house) = house(&mut game, layout, &[Vec3::ZERO, upstairs]);
            let unit = game.unit(map, (0, 0), (0, 0));
            game.insert(unit, Transform::from_translation(up * 2.0));
            for (floor, place) in [(1, upstairs), (0, Vec3::ZERO)] {
                let goal = house.at(floor, (0, 0));
                game.insert(unit, Destination::new(goal));
                match kind {
                    "walk" => game.insert(unit, Agent::new(map, SPEED).with_radius(0.3)),
                    "crowd" => game.insert(unit, InCrowd::default()),
                    "field" => {
                        let field = game.world().spawn(FlowField::new(map, goal)).id();
                        game.world()
                            .entity_mut(unit)
                            .remove::<Destination>()
                            .insert(FollowField::new(field));
                    }
                    _ => {}
                }
                assert!(game.finish(unit).len() >= 16, "{kind}: {:?}", game.causes());
                assert_eq!(game.at(unit), place + up * 2.0, "{kind}");
            }
        }
    }
}

#[test]
fn the_rows_beyond_a_floor_are_no_floor_and_a_wrong_count_is_refused() {
    let mut game = Game::new();
    let (map, _) = house(&mut game, TileLayout::new(1.0), &[Vec3::ZERO, Vec3::X * 10.0]);
    let unit = game.unit(map, (0, 0), (1, 0));
    game.insert(unit, Transform::from_xyz(0.0, 2.0, 0.0));
    game.finish(unit);
    let (map, _) = house(&mut game, TileLayout::new(1.0), &[Vec3::ZERO; 4]);
    let unit = game.unit(map, (0, 0), (1, 0));
    game.finish(unit);
    assert_eq!(game.causes(), [Failure::NoPath(NoPath::StartOutside), Failure::BadFloors]);
}

#[test]
fn staggered_diamonds_lie_as_they_are_drawn() {
    let mut game = Game::new();
    let map = game.map(&open(4, 6));
    let mut nav = game.get_mut::<NavMap>(map);
    nav.pathfinder.set_tiling(Tiling::Diamonds(Hex::OddR)).unwrap();
    nav.layout = TileLayout::for_diamonds(64.0, -32.0);
    let unit = game.unit(map, (0, 0), (1, 3));
    let track = game.finish(unit);
    assert!(track.iter().all(|at| (at.x + 2.0 * at.y).abs() < 1e-3));
    assert!(game.at(unit).abs_diff_eq(xy(96.0, -48.0), 1e-3));
}

#[test]
fn another_level_leaves_none_of_the_last_ones_links_on_any_map() {
    let mut game = Game::new();
    let map = game.map("..#..");
    let swims = Pathfinder::new(Finder::Jps, game.get::<TileGrid<char>>(map), ".w");
    let other = game.world().spawn(NavMap::new(swims, TileLayout::new(1.0))).id();
    let units = [map, other].map(|map| {
        game.link(map, Link::two_way((1, 0), (3, 0), 1.0));
        game.link(map, Link::thin_wall((3, 0), (4, 0)));
        game.unit(map, (0, 0), (3, 0))
    });
    game.play(1);
    game.world().commands().entity(map).queue(load_level(Grid::from_ascii("..w...").unwrap()));
    game.world().flush();
    game.play(20);
    assert!([map, other].iter().all(|&map| game.get::<NavMap>(map).pathfinder.links().is_empty()));
    assert_eq!(
        (game.causes(), game.at(units[1])),
        (vec![Failure::NoPath(NoPath::Unreachable)], xy(3.0, 0.0))
    );
    game.set(map, (2, 0), '.');
    assert!(game.get::<NavMap>(map).pathfinder.can_reach((0, 0), (5, 0)));
}

#[cfg(all(feature = "tiled", feature = "ldtk"))]
#[test]
fn a_level_becomes_a_map_that_lies_where_the_editor_draws_it() {
    let shapes = ["orthogonal", "isometric", "staggered", "hexagonal"];
    let texts = [r#"staggeraxis="x" staggerindex="even""#, r#"staggeraxis="y" staggerindex="odd""#].map(|stagger| {
        shapes.map(|shape| format!(
            r#"<map orientation="{shape}" {stagger} hexsidelength="6" width="3" height="3" tilewidth="32"
            tileheight="16"><layer name="A"><data encoding="csv">0,0,0,0,0,0,0,0,0</data></layer></map>"#
        ))
    });
    let island = Loader::file("../../maps/island.ldtk").walls("Terrain");
    for loader in texts.iter().flatten().map(|text| Loader::bytes(text).walls("A")).chain([island])
    {
        let level = loader.open().unwrap();
        let (map, _) = NavMap::from_level(&level, Finder::AStar).unwrap();
        for tile in level.bounds().points() {
            let [x, y] = level.centre_of(tile).map(|it| it as f32);
            assert!(map.to_world(tile).abs_diff_eq(xy(x, -y), 1e-3), "{}: {tile}", level.tiling());
            assert_eq!(map.to_tile(xy(x, -y)), Some(tile));
        }
    }
}

#[cfg(feature = "tiled")]
#[test]
fn a_levels_thin_walls_come_and_go_with_it() {
    let mut game = Game::new();
    let yard = Loader::file("../../maps/yard.tmx").walls_objects("Collision").open().unwrap();
    let map = game.world().spawn(NavMap::from_level(&yard, Finder::Jps).unwrap()).id();
    let fence = game.get::<NavMap>(map).pathfinder.links();
    assert!(!fence.is_empty());
    for (grid, links) in [(Grid::from_fn(20, 20, |_| Some(1.0)), vec![]), (yard.grid(), fence)] {
        load_level(grid.unwrap())(game.world().entity_mut(map)).unwrap();
        assert_eq!(game.get::<NavMap>(map).pathfinder.links(), links);
    }
}

#[test]
fn every_kind_of_unit_goes_on_when_another_map_is_inserted_in_place_of_its_own() {
    let mut game = Game::new();
    game.app.insert_resource(SearchBudget::new(64));
    let map = game.map(&open(40, 40));
    game.get_mut::<NavMap>(map).pathfinder.set_finder(Finder::Dijkstra);
    let [walking, searching, member, follower] =
        [(0, 3), (1, 30), (2, 30), (3, 30)].map(|(y, x)| game.unit(map, (0, y), (x, y)));
    let field = game.world().spawn(FlowField::new(map, (30, 3))).id();
    game.insert(member, InCrowd::default());
    game.world().entity_mut(follower).remove::<Destination>().insert(FollowField::new(field));
    game.play(3);
    assert!(
        game.get::<Journey>(searching).is_waiting() && !game.get::<Journey>(walking).is_waiting()
    );
    let grid = Grid::from_fn(32, 6, |at| at.x != 2 || at.y == 5).unwrap();
    game.insert(
        map,
        (
            NavMap::new(Pathfinder::new(Finder::Jps, &grid, true), TileLayout::new(1.0)),
            TileGrid(grid),
        ),
    );
    for _ in 0..200 {
        game.play_checked(map, &[walking, searching, follower], "another map");
    }
    assert_eq!((game.arrivals.len(), game.causes()), (4, vec![]));
}
