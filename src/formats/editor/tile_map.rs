//! A map from an editor.

use std::{collections::BTreeSet, sync::Arc};

use super::{Geometry, Layer, in_file, plan::Plan, unknown};
use crate::{Error, Grid, Point, Rect};

/// A Tiled map or an LDtk level, as a [`Loader`](super::Loader) opened it.
///
/// Its bounds, tiles and pixels are those of the layers marked as walls, since layers may differ
/// in offset and, in LDtk, in cell size.
///
/// ```
/// # #[cfg(feature = "tiled")] {
/// use tilepath::{Finder, Pathfinder, formats::Loader};
///
/// let map = Loader::file("maps/keep.tmx").walls("Walls").open()?;
/// let pathfinder = Pathfinder::with_weights(Finder::Jps, &map.grid()?, |weight| *weight);
/// let path = pathfinder.find_path(map.locate("Start")?, map.locate("Goal")?)?;
/// assert_eq!(map.centre_of(path.start()), [24.0, 24.0]);
/// # }
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    pub(super) contents: Contents,
    pub(super) plan: Plan,
    pub(super) file: Option<String>,
}

/// What a file holds, whatever the marks.
#[derive(Clone, Debug)]
pub(in crate::formats) struct Contents {
    pub(in crate::formats) is_ldtk: bool,
    pub(in crate::formats) bounds: Rect,
    pub(in crate::formats) geometry: Geometry,
    pub(in crate::formats) layers: Vec<Layer>,
    /// The names of the layers that have no cells, and what each holds instead.
    pub(in crate::formats) others: Vec<(String, &'static str)>,
    pub(in crate::formats) objects: Vec<Object>,
    /// Objects whose templates cannot be read: any name of their own, and the cause. They spoil
    /// no tile, so the fault waits until an object is asked for.
    pub(in crate::formats) unplaced: Vec<(Option<String>, Arc<Error>)>,
    pub(in crate::formats) property_names: BTreeSet<String>,
    pub(in crate::formats) levels: Vec<String>,
}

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
    pub(in crate::formats) name: Arc<str>,
    pub(in crate::formats) class: Arc<str>,
    pub(in crate::formats) position: [f64; 2],
}

impl Object {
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
    #[must_use]
    pub fn position(&self) -> [f64; 2] {
        self.position
    }
}

impl TileMap {
    /// Each tile's weight, or none for a wall, by the loader's marks.
    ///
    /// # Errors
    /// If nothing was marked as a wall, with the layers and properties to choose from. Also if a
    /// marked property is not true or false, or not a weight.
    pub fn grid(&self) -> Result<Grid<Option<f64>>, Error> {
        self.naming_file(self.plan.grid(&self.contents))
    }

    /// The tiles that the grid covers: on an infinite map, the rectangle around every chunk.
    #[must_use]
    pub fn bounds(&self) -> Rect {
        self.plan.bounds
    }

    /// The tile layers or IntGrid layers, hidden ones too, in the file's order.
    #[must_use]
    pub fn layers(&self) -> &[Layer] {
        &self.contents.layers
    }

    /// The layer with this name, with or without its groups.
    ///
    /// # Errors
    /// If there is no such layer, or more than one.
    pub fn layer(&self, name: &str) -> Result<&Layer, Error> {
        self.naming_file(self.contents.layers_named(name).and_then(|found| match found[..] {
            [only] => Ok(&self.contents.layers[only]),
            _ => Err(Error::invalid(format!("{name:?} means {} layers, not one", found.len()))),
        }))
    }

    /// The objects or entities of every layer, but for those whose template cannot be read.
    #[must_use]
    pub fn objects(&self) -> &[Object] {
        &self.contents.objects
    }

    /// The tile of the one object with this name or, if none has it, of this class.
    ///
    /// # Errors
    /// If there is no such object, or more than one.
    pub fn locate(&self, name: &str) -> Result<Point, Error> {
        match self.locate_all(name)?[..] {
            [a, b, ..] => self.naming_file(Err(Error::invalid(format!(
                "there is a {name:?} at {a} and another at {b}; choose one by its position"
            )))),
            ref only => Ok(only[0]),
        }
    }

    /// The tiles of all the objects with this name or, if none has it, of this class.
    ///
    /// ```
    /// # #[cfg(feature = "ldtk")] {
    /// let map = tilepath::formats::Loader::file("maps/island.ldtk").open()?;
    /// assert_eq!(map.locate_all("Chest")?, [(6, 1), (1, 4)]);
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such object, or it may be one whose template cannot be read.
    pub fn locate_all(&self, name: &str) -> Result<Vec<Point>, Error> {
        let unplaced = |own: Option<&str>| {
            let object = self.contents.unplaced.iter().find(|object| object.0.as_deref() == own);
            self.naming_file(object.map_or(Ok(()), |(_, cause)| Err(Error::clone(cause))))
        };
        unplaced(Some(name))?;
        let objects = self.objects().iter();
        for label in [Object::name, Object::class] {
            let found = objects.clone().filter(|object| !name.is_empty() && label(object) == name);
            let tiles: Vec<Point> = found.map(|object| self.tile_at(object.position)).collect();
            if !tiles.is_empty() {
                return Ok(tiles);
            }
        }
        unplaced(None)?;
        self.naming_file(Err(unknown(
            "object",
            name,
            objects.flat_map(|it| [it.name(), it.class()]),
        )))
    }

    /// The tile that a pixel is in, which may be outside the map. Pixels are as the editor draws
    /// the map or level, from its top left with y down; isometric tiles are diamonds.
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// let map = tilepath::formats::Loader::file("maps/keep.tmx").open()?;
    /// assert_eq!(map.tile_at([40.0, -0.5]), (2, -1));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn tile_at(&self, pixel: impl Into<[f64; 2]>) -> Point {
        self.plan.geometry.tile(pixel.into())
    }

    /// The pixel in the middle of a tile. See [`tile_at`](Self::tile_at).
    #[must_use]
    pub fn centre_of(&self, tile: impl Into<Point>) -> [f64; 2] {
        let Point { x, y } = tile.into();
        self.plan.geometry.pixel(f64::from(x) + 0.5, f64::from(y) + 0.5)
    }

    /// The names of the properties of the tile layers, groups and tiles, in order.
    pub fn property_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.contents.property_names.iter().map(String::as_str)
    }

    /// The names of all the levels in an LDtk project, as `World/Level` if it lists worlds.
    pub fn level_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.contents.levels.iter().map(String::as_str)
    }

    fn naming_file<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        result.map_err(|cause| match &self.file {
            Some(file) => in_file(file, cause),
            None => cause,
        })
    }
}
