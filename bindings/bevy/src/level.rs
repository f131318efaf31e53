//! Loading levels.

use bevy_ecs::prelude::*;
use tilepath::{Error, Finder, Grid, Pathfinder, Tiling};

use crate::{NavMap, TileGrid};

#[cfg(any(feature = "tiled", feature = "ldtk"))]
impl NavMap {
    /// A Tiled or `LDtk` level as a map and its grid of weights, to spawn together. The map has the
    /// level's tiling, thin walls and one-way tiles, and [lies where it is drawn](crate::TileLayout::of_level).
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// # use {bevy_ecs::world::World, bevy_math::Vec3, bevy_tilepath::prelude::*};
    /// let level = Loader::file("../../maps/keep.tmx").walls("Walls").open()?;
    /// let (map, grid) = NavMap::from_level(&level, Finder::Jps)?;
    /// assert_eq!(map.to_world(level.locate("Start")?), Vec3::new(24.0, -24.0, 0.0));
    /// World::new().spawn((map, grid));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`TileMap::grid`](tilepath::formats::TileMap::grid).
    pub fn from_level(
        level: &tilepath::formats::TileMap,
        finder: Finder,
    ) -> Result<(Self, TileGrid<Option<f64>>), Error> {
        let grid = level.grid()?;
        let pathfinder = Pathfinder::with_weights(finder, &grid, |weight| *weight);
        Ok((Self::new(pathfinder, crate::TileLayout::of_level(level)), TileGrid(grid)))
    }
}

/// A command that puts another grid in an entity's [`TileGrid`]. Every [`NavMap`] on the old grid
/// follows the new one with its own rules, and loses all its links. It then has the new level's
/// tiling, thin walls and one-way tiles. If one map cannot follow, the command fails and nothing changes.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_tilepath::prelude::*};
/// fn go_downstairs(level: Single<Entity, With<TileGrid<char>>>, mut commands: Commands) -> Result {
///     commands.entity(*level).queue(load_level(Grid::from_ascii("..#..")?));
///     Ok(())
/// }
/// ```
pub fn load_level<T: Send + Sync + 'static>(
    grid: Grid<T>,
) -> impl FnOnce(EntityWorldMut) -> Result<(), Error> + Send + 'static {
    move |mut entity| {
        let level = entity.id();
        entity.world_scope(|world| {
            let mut maps = world.query::<(Entity, &NavMap)>();
            let mut moved = Vec::new();
            if let Some(old) = world.get::<TileGrid<T>>(level) {
                let bare = |grid| Pathfinder::with_predicate(Finder::AStar, grid, |_| true);
                let (old_tiling, new) = (bare(old).tiling(), bare(&grid));
                for (entity, map) in maps.iter(world).filter(|it| it.1.pathfinder.follows(old)) {
                    let mut pathfinder = map.pathfinder.clone();
                    pathfinder.clear_links();
                    pathfinder.attach(&grid)?;
                    // A tiling that the game chose outlasts levels that have none of their own.
                    if old_tiling != Tiling::Squares || new.tiling() != Tiling::Squares {
                        pathfinder.set_tiling(new.tiling())?;
                    }
                    pathfinder.add_links(new.links())?;
                    moved.push((entity, pathfinder));
                }
            }
            for (entity, pathfinder) in moved {
                if let Some(mut map) = world.get_mut::<NavMap>(entity) {
                    map.pathfinder = pathfinder;
                }
            }
            world.entity_mut(level).insert(TileGrid(grid));
            Ok(())
        })
    }
}
