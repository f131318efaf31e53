//! Maps as components.

use std::ops::{Deref, DerefMut};

use bevy_ecs::component::Component;
use bevy_math::{DVec2, Vec3};
use tilepath::{Grid, Hex, Pathfinder, Point};

use crate::TileLayout;

/// The radius of a hexagon whose neighbours are 1 away, as a `Follower` has them.
const HEX_RADIUS: f64 = 0.577_350_269_189_625_8;

/// A [`Grid`] as a component. Edit it, and every [`NavMap`] made from it follows.
///
/// To load another level, call [`Grid::replace`]: the pathfinders would not follow a new grid put
/// in this one's place.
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
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct NavMap {
    /// The unit's rules: its finder, weights, size, links and prepared tables.
    pub pathfinder: Pathfinder,
    /// Where the tiles lie.
    pub layout: TileLayout,
}

impl NavMap {
    /// The map of `pathfinder`, laid out in the world.
    #[must_use]
    pub fn new(pathfinder: Pathfinder, layout: TileLayout) -> Self {
        Self { pathfinder, layout }
    }

    /// The translation of a unit that stands at `tile`, at height zero. That of a large unit is the
    /// middle of the tiles that it covers.
    #[must_use]
    pub fn to_world(&self, tile: impl Into<Point>) -> Vec3 {
        let projection = self.projection();
        projection.place(Vec3::ZERO, projection.middle(tile.into()))
    }

    /// The tile at which a unit with this translation stands. It may be off the map. None if the
    /// translation is not finite, or the layout's tiles have no area.
    #[must_use]
    pub fn to_tile(&self, translation: Vec3) -> Option<Point> {
        let projection = self.projection();
        projection.position(translation).map(|it| projection.tile(it))
    }

    pub(crate) fn projection(&self) -> Projection {
        Projection { layout: self.layout, hex: self.pathfinder.hex(), size: self.pathfinder.size() }
    }
}

/// Converts between translations, tiles and the real positions of a `Follower`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projection {
    layout: TileLayout,
    hex: Option<Hex>,
    size: usize,
}

impl Projection {
    /// The position of the centre of tile (0, 0).
    fn origin(&self) -> f64 {
        if self.hex.is_some() { 0.0 } else { 0.5 }
    }

    pub(crate) fn position(&self, translation: Vec3) -> Option<DVec2> {
        self.layout.measure(translation).map(|offset| offset + self.origin())
    }

    pub(crate) fn place(&self, translation: Vec3, position: DVec2) -> Vec3 {
        self.layout.place(translation, position - self.origin())
    }

    pub(crate) fn middle(&self, tile: Point) -> DVec2 {
        match self.hex {
            Some(hex) => hex.to_pixel(tile, HEX_RADIUS).into(),
            None => DVec2::new(tile.x.into(), tile.y.into()) + self.size as f64 / 2.0,
        }
    }

    pub(crate) fn tile(&self, position: DVec2) -> Point {
        if let Some(hex) = self.hex {
            return hex.from_pixel(position.into(), HEX_RADIUS);
        }
        let corner = (position - (self.size - 1) as f64 / 2.0).floor();
        Point::new(corner.x as i32, corner.y as i32)
    }

    /// As [`tile`](Self::tile), but a unit on the very edge of the tile that it was `last` on is
    /// still there. Otherwise one that cuts a corner could be taken to be inside the wall.
    pub(crate) fn tile_after(&self, position: DVec2, last: Option<Point>) -> Point {
        let inwards = last.map_or(DVec2::ZERO, |last| self.middle(last) - position);
        self.tile(position + inwards.clamp_length_max(0.01))
    }
}
