//! A guard patrols a `bevy_ecs_tilemap` map, and goes round a wall that comes and goes.

use bevy::{prelude::*, time::common_conditions::on_timer};
use bevy_ecs_tilemap::prelude::*;
use bevy_tilepath::prelude::*;

const FLOOR: u32 = 0;
const WALL: u32 = 1;
const POSTS: [(i32, i32); 2] = [(1, 8), (14, 8)];

fn main() {
    let each_second = on_timer(std::time::Duration::from_secs(1));
    let game = (move_wall.run_if(each_second), add_maps, copy_tiles, add_guards);
    App::new()
        .add_plugins((DefaultPlugins, TilemapPlugin, TilepathPlugin::default()))
        .add_systems(Startup, setup)
        .add_systems(Update, game.chain().before(TilepathSystems))
        .add_observer(|event: On<Arrived>, mut commands: Commands| {
            let next = POSTS[usize::from(event.tile == POSTS[0])];
            commands.entity(event.entity).insert(Destination::new(next));
        })
        .run();
}

type Shape<'a> = (&'a TilemapSize, &'a TilemapGridSize, &'a TilemapTileSize, &'a TilemapType);

/// Gives each new tilemap a grid of texture indices, and a layout measured from its own tiles.
fn add_maps(
    maps: Query<(Entity, Shape, &TilemapAnchor), Added<TileStorage>>,
    mut commands: Commands,
) -> Result {
    for (entity, (size, grid_size, tile_size, kind), anchor) in maps {
        let [origin, x, y] = [(0, 0), (1, 0), (0, 1)].map(|(x, y)| {
            TilePos { x, y }.center_in_world(size, grid_size, tile_size, kind, anchor)
        });
        let layout = TileLayout::from_axes(x - origin, y - origin).with_origin(origin);
        let grid = Grid::from_fn(size.x as usize, size.y as usize, |_| WALL)?;
        let map = NavMap::new(Pathfinder::new(Finder::Jps, &grid, FLOOR), layout);
        commands.entity(entity).insert((map, TileGrid(grid)));
    }
    Ok(())
}

/// Copies new and changed tiles into their grids.
fn copy_tiles(
    tiles: Query<(&TilemapId, &TilePos, &TileTextureIndex), Changed<TileTextureIndex>>,
    mut grids: Query<&mut TileGrid<u32>>,
) -> Result {
    for (map, at, texture) in tiles {
        grids.get_mut(map.0)?.set((at.x.cast_signed(), at.y.cast_signed()), texture.0)?;
    }
    Ok(())
}

/// As a child of the tilemap, a unit is in the layout's space wherever the tilemap is moved.
fn add_guards(maps: Query<(Entity, &NavMap), Added<NavMap>>, mut commands: Commands) {
    for (entity, map) in maps {
        commands.spawn((
            ChildOf(entity),
            Sprite::from_color(Color::srgb(0.9, 0.3, 0.1), Vec2::splat(20.0)),
            Transform::from_translation(map.to_world(POSTS[0]).with_z(1.0)),
            Agent::new(entity, 4.0),
            Destination::new(POSTS[1]),
        ));
    }
}

fn move_wall(tiles: Query<(&TilePos, &mut TileTextureIndex, &mut TileColor)>) {
    for (at, mut texture, mut color) in tiles {
        if at.x == 8 && (4..12).contains(&at.y) {
            (texture.0, color.0) =
                if texture.0 == FLOOR { (WALL, Color::BLACK) } else { (FLOOR, Color::WHITE) };
        }
    }
}

fn setup(mut images: ResMut<Assets<Image>>, mut commands: Commands) {
    // Two white tiles, so that the game needs no file.
    let mut image = Image::default();
    image.texture_descriptor.size.width = 64;
    image.texture_descriptor.size.height = 32;
    image.data = Some(vec![u8::MAX; 64 * 32 * 4]);

    let (size, tile_size) = (TilemapSize::new(16, 16), TilemapTileSize::new(32.0, 32.0));
    let (map, mut storage) = (commands.spawn_empty().id(), TileStorage::empty(size));
    fill_tilemap(TileTextureIndex(FLOOR), size, TilemapId(map), &mut commands, &mut storage);
    commands.entity(map).insert(TilemapBundle {
        size,
        storage,
        tile_size,
        grid_size: tile_size.into(),
        texture: TilemapTexture::Single(images.add(image)),
        anchor: TilemapAnchor::Center,
        ..default()
    });
    commands.spawn(Camera2d);
}
