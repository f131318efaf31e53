//! Maps as components.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::Reflect;
use tilepath::{Finder, Grid, Pathfinder, Point};

use crate::{TileLayout, projection::Projection};

/// A [`Grid`] as a component. Edit it, and every [`NavMap`] made from it follows.
///
/// To put another grid in its place, use [`load_level`](crate::load_level).
#[derive(Component, Debug)]
pub struct TileGrid<T: Send + Sync + 'static>(pub Grid<T>);

impl<T: Send + Sync> Deref for TileGrid<T> {
    type Target = Grid<T>;

    fn deref(&self) -> &Grid<T> {
        &self.0
    }
}

impl<T: Send + Sync> DerefMut for TileGrid<T> {
    fn deref_mut(&mut self) -> &mut Grid<T> {
        &mut self.0
    }
}

/// One map as one kind of unit meets it. Each [`Agent`](crate::Agent) names an entity that has one.
///
/// ```
/// # use {bevy_math::Vec3, bevy_tilepath::prelude::*};
/// let pathfinder = Pathfinder::new(Finder::Jps, &Grid::from_ascii("...\n...")?, '.');
/// let map = NavMap::new(pathfinder, TileLayout::new(16.0));
/// assert_eq!(map.to_world((2, 1)), Vec3::new(32.0, 16.0, 0.0));
/// assert_eq!(map.to_tile(Vec3::new(25.0, 23.0, 5.0)), Some(Point::new(2, 1)));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub struct NavMap {
    /// The unit's rules: its finder, weights, size, links and prepared tables. A saved scene
    /// cannot hold them, so there it has no walkable tile until the game sets it.
    #[reflect(ignore, default = "nowhere")]
    pub pathfinder: Pathfinder,
    /// Where the tiles lie.
    pub layout: TileLayout,
    /// How far each [floor](Self::with_floors) lies from the layout.
    pub floors: Vec<Vec3>,
}

fn nowhere() -> Pathfinder {
    let grid = Grid::from_vec(1, 1, vec![false]).expect("one tile is within the limits");
    Pathfinder::new(Finder::AStar, &grid, true)
}

impl NavMap {
    /// The map of `pathfinder`, laid out in the world.
    #[must_use]
    pub fn new(pathfinder: Pathfinder, layout: TileLayout) -> Self {
        Self { pathfinder, layout, floors: Vec::new() }
    }

    /// Gives each of the map's [`Floors`](tilepath::Floors) a place: above the others, or beside
    /// them. A unit is on the highest floor that lies under it, and stairs change its height.
    ///
    /// ```
    /// # use {bevy_math::Vec3, bevy_tilepath::prelude::*};
    /// let house = Floors::new([Grid::from_ascii("...")?, Grid::from_ascii("...")?])?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &house, '.');
    /// let layout = TileLayout::new(1.0).on_xz();
    /// let map = NavMap::new(pathfinder, layout).with_floors([Vec3::ZERO, Vec3::Y * 3.0]);
    /// assert_eq!(map.to_world(house.at(1, (2, 0))), Vec3::new(2.0, 3.0, 0.0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn with_floors(self, offsets: impl IntoIterator<Item = Vec3>) -> Self {
        Self { floors: offsets.into_iter().collect(), ..self }
    }

    /// The translation of a unit that stands at `tile`, at the height of its floor. That of a
    /// large unit is the middle of the tiles that it covers.
    #[must_use]
    pub fn to_world(&self, tile: impl Into<Point>) -> Vec3 {
        let projection = self.projection();
        projection.translation(projection.middle(tile.into()))
    }

    /// The tile at which a unit with this translation stands. It may be off the map. None if the
    /// translation is not finite, or the layout's tiles have no area.
    #[must_use]
    pub fn to_tile(&self, translation: Vec3) -> Option<Point> {
        let projection = self.projection();
        projection.locate(translation, 0).map(|place| projection.tile(place.position))
    }

    pub(crate) fn projection(&self) -> Projection<'_> {
        Projection::new(&self.pathfinder, self.layout, &self.floors)
    }
}
