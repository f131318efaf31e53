//! Where a map lies in the world.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy_math::{DMat2, DVec2, Vec2, Vec3, Vec3Swizzles};
use bevy_reflect::Reflect;

/// Where a map's tiles lie, in the space of its agents' `Transform`s.
///
/// On hexagons, a tile's size is the distance between the centres of two neighbours.
///
/// ```
/// # use {bevy_math::Vec2, bevy_tilepath::prelude::*};
/// let rows_go_up = TileLayout::new(16.0);
/// let rows_go_down = TileLayout::from_axes(Vec2::X * 16.0, Vec2::NEG_Y * 16.0);
/// let isometric = TileLayout::from_axes(Vec2::new(32.0, -16.0), Vec2::new(32.0, 16.0));
/// let staggered = TileLayout::for_diamonds(64.0, -32.0);
/// let in_3d = TileLayout::new(2.0).with_origin(Vec2::splat(-50.0)).on_xz();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[must_use]
pub struct TileLayout {
    origin: DVec2,
    axes: DMat2,
    is_on_xz: bool,
}

impl TileLayout {
    /// Tiles of this size on the XY plane, with the centre of tile (0, 0) at zero.
    pub fn new(tile_size: f32) -> Self {
        Self::from_axes(Vec2::X * tile_size, Vec2::Y * tile_size)
    }

    /// Stretched, mirrored or isometric tiles: one tile along the map's x is `x` in the world, and
    /// one along its y is `y`.
    pub fn from_axes(x: Vec2, y: Vec2) -> Self {
        Self { origin: DVec2::ZERO, axes: DMat2::from_cols(x.into(), y.into()), is_on_xz: false }
    }

    /// The [diamonds](tilepath::Tiling::Diamonds) of a staggered map, each this wide and high. With
    /// a negative height, the rows go down.
    pub fn for_diamonds(width: f32, height: f32) -> Self {
        Self::from_axes(Vec2::X * width * FRAC_1_SQRT_2, Vec2::Y * height * FRAC_1_SQRT_2)
    }

    /// Where the editor draws a level, with a pixel as the unit. Bevy's y points up, so the level
    /// lies below zero. See [`NavMap::from_level`](crate::NavMap::from_level) for an example.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub fn of_level(level: &tilepath::formats::TileMap) -> Self {
        let pixel = |tile: (i32, i32)| DVec2::from(level.centre_of(tile)) * DVec2::new(1.0, -1.0);
        let position = |tile: (i32, i32)| DVec2::from(level.tiling().centre_of(tile));
        // Two tiles along, a staggered row or column is in line again.
        let [x, y] = [(2, 0), (0, 2)]
            .map(|tile| (pixel(tile) - pixel((0, 0))) / position(tile).distance(position((0, 0))));
        Self { origin: pixel((0, 0)), axes: DMat2::from_cols(x, y), is_on_xz: false }
    }

    /// Puts the centre of tile (0, 0) here.
    pub fn with_origin(self, origin: Vec2) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// Lays the map on the XZ plane, which is the ground in 3D.
    pub fn on_xz(self) -> Self {
        Self { is_on_xz: true, ..self }
    }

    /// The direction that leads off the map's plane.
    pub(crate) fn up(&self) -> Vec3 {
        if self.is_on_xz { Vec3::Y } else { Vec3::Z }
    }

    /// How far a translation is from the origin, in tiles. None if that is no finite number.
    pub(crate) fn measure(&self, translation: Vec3) -> Option<DVec2> {
        let flat = if self.is_on_xz { translation.xz() } else { translation.xy() };
        let area = self.axes.determinant();
        // With glam's assertions on, inverting a flat matrix panics.
        let offset =
            area.is_normal().then(|| self.axes.inverse() * (flat.as_dvec2() - self.origin));
        offset.filter(|it| it.is_finite())
    }

    /// Moves a translation to an offset from the origin, in tiles, and keeps its height.
    pub(crate) fn place(&self, translation: Vec3, offset: DVec2) -> Vec3 {
        let Vec2 { x, y } = (self.origin + self.axes * offset).as_vec2();
        if self.is_on_xz { Vec3::new(x, translation.y, y) } else { Vec3::new(x, y, translation.z) }
    }
}
