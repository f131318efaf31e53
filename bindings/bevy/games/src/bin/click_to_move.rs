//! Click anywhere, and the hero walks there.

use bevy::prelude::*;
use bevy_tilepath::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, TilepathPlugin::default()))
        .add_systems(Startup, setup)
        .add_systems(Update, click.before(TilepathSystems))
        .run();
}

fn setup(mut commands: Commands) -> Result {
    let grid = Grid::from_ascii("....#...\n.##.#.#.\n..#...#.\n..#.#...")?;
    let map = NavMap::new(Pathfinder::new(Finder::Jps, &grid, '.'), TileLayout::new(64.0));
    let square = |color, side| Sprite::from_color(color, Vec2::splat(side));
    for (tile, _) in grid.iter().filter(|(_, tile)| **tile == '.') {
        let at = Transform::from_translation(map.to_world(tile).with_z(-1.0));
        commands.spawn((square(Color::WHITE, 62.0), at));
    }
    commands.spawn((Camera2d, Transform::from_translation(map.to_world((4, 2)))));
    let map = commands.spawn((map, TileGrid(grid))).id();
    commands.spawn((square(Color::BLACK, 32.0), Agent::new(map, 5.0)));
    Ok(())
}

fn click(
    (mouse, window): (Res<ButtonInput<MouseButton>>, Single<&Window>),
    (camera, map): (Single<(&Camera, &GlobalTransform)>, Single<&NavMap>),
    (hero, mut commands): (Single<Entity, With<Agent>>, Commands),
) {
    let cursor = window.cursor_position().filter(|_| mouse.just_pressed(MouseButton::Left));
    let point = cursor.and_then(|cursor| camera.0.viewport_to_world_2d(camera.1, cursor).ok());
    if let Some(tile) = point.and_then(|point| map.to_tile(point.extend(0.0))) {
        commands.entity(*hero).insert(Destination::new(tile).nearest());
    }
}
