//! A named place on a map.

use std::sync::Arc;

/// A Tiled object or an LDtk entity.
///
/// ```
/// # #[cfg(feature = "ldtk")] {
/// let map = tilepath::formats::Loader::file("maps/island.ldtk").open()?;
/// let chests = map.objects().iter().filter(|object| object.name() == "Chest");
/// let tiles: Vec<_> = chests.map(|chest| map.tile_at(chest.position())).collect();
/// assert_eq!(tiles, [(6, 1), (1, 4)]);
/// # }
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Object {
    pub(crate) name: Arc<str>,
    pub(crate) class: Arc<str>,
    pub(crate) position: [f64; 2],
    /// The side of an entity's cell, and the pixel in it that the entity stands on.
    pub(crate) pivot: Option<(f64, [f64; 2])>,
}

impl Object {
    /// The pixel that it stands on, in a grid whose cells are so many pixels wide.
    pub(crate) fn position_on(&self, cell_width: f64) -> [f64; 2] {
        self.pivot.filter(|(own, _)| *own > cell_width).map_or(self.position, |(_, pixel)| pixel)
    }

    /// Its name in Tiled, which may be empty, or its entity's identifier in LDtk.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class (or type) in Tiled, which may be empty, or its entity's identifier in LDtk.
    #[must_use]
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The pixel that it stands on: a point, the middle of a rectangle or ellipse, the origin of
    /// a polygon, half a tile above the foot of a tile object, or the middle of an entity's cell.
    /// If the grid's cells are smaller than that cell, an entity stands on its pivot.
    #[must_use]
    pub fn position(&self) -> [f64; 2] {
        self.position
    }
}
