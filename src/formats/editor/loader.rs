//! Which map to open, and what on it is a wall.

use std::{
    collections::BTreeMap,
    fmt, fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, de::IgnoredAny};

use super::{Contents, Files, TileMap, files::text, in_file, marks::Marks, plan::Plan};
use crate::{Error, Grid};

/// Opens a Tiled map (TMX or JSON) or a level of an LDtk project.
///
/// Neither editor has a standard mark for walls, so you name yours. The grid holds each tile's
/// weight, or none for a wall, at the coordinates that the editor shows.
///
/// ```
/// # #[cfg(feature = "tiled")] {
/// use tilepath::{Finder, Pathfinder, formats::Loader};
///
/// let grid = Loader::file("maps/keep.tmx").walls("Walls").weight_property("cost").grid()?;
/// let pathfinder = Pathfinder::with_weights(Finder::Jps, &grid, |weight| *weight);
/// assert!(pathfinder.find_path((1, 1), (10, 6)).is_ok());
/// # }
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "a loader reads nothing until `grid` or `open` is called"]
pub struct Loader<'a> {
    source: Source<'a>,
    files: BTreeMap<String, &'a [u8]>,
    level: Option<String>,
    marks: Marks,
}

#[derive(Clone)]
enum Source<'a> {
    File(PathBuf),
    Bytes(&'a [u8]),
}

impl<'a> Loader<'a> {
    fn new(source: Source<'a>) -> Self {
        Self { source, files: BTreeMap::new(), level: None, marks: Marks::default() }
    }

    /// The map in this file. Its tilesets, templates and level files are read from beside it.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self::new(Source::File(path.as_ref().to_owned()))
    }

    /// The map in these bytes. Nothing is read from disk: see [`with_file`](Self::with_file).
    pub fn bytes(map: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self::new(Source::Bytes(map.as_ref()))
    }

    /// Supplies a tileset, template or level file, under its path from the map's folder.
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// let grid = tilepath::formats::Loader::bytes(include_bytes!("../../../maps/keep.tmx"))
    ///     .with_file("keep.tsx", include_bytes!("../../../maps/keep.tsx"))
    ///     .walls_property("solid")
    ///     .grid()?;
    /// assert_eq!(grid.get((0, 0)), Some(&None));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn with_file(mut self, name: &str, bytes: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        self.files.insert(Files::key(name), bytes.as_ref());
        self
    }

    /// Chooses an LDtk level by its name, `World/Level` or its iid, in place of the first.
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.level = Some(name.into());
        self
    }

    /// Blocks every cell of this layer that is not empty. Call it again for more layers.
    ///
    /// A layer in a group is `Group/Layer`, or `Layer` if no other has that name; a group's name
    /// means all its layers. `Layer:value` blocks only one value, given by number or by name.
    ///
    /// ```
    /// # #[cfg(feature = "ldtk")] {
    /// let grid = tilepath::formats::Loader::file("maps/island.ldtk").walls("Terrain:rock").grid()?;
    /// assert_eq!((grid.get((0, 0)), grid.get((3, 2))), (Some(&Some(1.0)), Some(&None)));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn walls(mut self, layer: impl Into<String>) -> Self {
        self.marks.walls.push(layer.into());
        self
    }

    /// Blocks every Tiled tile that has this property true, and every cell that is not empty of a
    /// tile layer or group that has it true. Call it again for more properties.
    pub fn walls_property(mut self, name: impl Into<String>) -> Self {
        self.marks.wall_properties.push(name.into());
        self
    }

    /// Takes weights from this property of a Tiled tile or, failing that, of its layer. The
    /// topmost layer that gives a weight counts; with none, the weight is 1.
    pub fn weight_property(mut self, name: impl Into<String>) -> Self {
        self.marks.weight_property = Some(name.into());
        self
    }

    /// Makes a value walkable at this weight, even in a layer of walls.
    ///
    /// The value is a number or a name, as in `Layer:value` or on its own. On its own, an LDtk
    /// number is looked for in the layers of walls, and 0 is wherever no layer gives a weight.
    ///
    /// ```
    /// # #[cfg(feature = "ldtk")] {
    /// let island = tilepath::formats::Loader::file("maps/island.ldtk");
    /// let grid = island.walls("Terrain").weight("marsh", 3.0).grid()?;
    /// assert_eq!(grid.get((3, 3)), Some(&Some(3.0)));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn weight(mut self, value: impl Into<String>, weight: f64) -> Self {
        self.marks.weights.push((value.into(), weight));
        self
    }

    /// Reads the map as a grid of weights, with none for a wall.
    ///
    /// # Errors
    /// As [`open`](Self::open) and [`TileMap::grid`].
    pub fn grid(&self) -> Result<Grid<Option<f64>>, Error> {
        self.open()?.grid()
    }

    /// Reads the map with its layers and objects. This needs no mark for walls.
    ///
    /// # Errors
    /// With the file and the cause, if the map or a file that it needs is missing, malformed,
    /// hexagonal, staggered or past the [limits](crate::limits), or if it lacks a name given here.
    pub fn open(&self) -> Result<TileMap, Error> {
        match &self.source {
            Source::Bytes(bytes) => self.read(bytes, None),
            Source::File(path) => {
                let bytes = fs::read(path).map_err(|cause| Error::invalid(cause.to_string()));
                let map = bytes.and_then(|bytes| self.read(&bytes, Some(path)));
                map.map_err(|cause| in_file(&path.to_string_lossy(), cause))
            }
        }
    }

    fn read(&self, bytes: &[u8], path: Option<&Path>) -> Result<TileMap, Error> {
        let files = Files { folder: path.and_then(Path::parent), given: &self.files };
        let contents = self.parse(text(bytes)?, files)?;
        let plan = Plan::new(&contents, &self.marks)?;
        Ok(TileMap { contents, plan, file: path.map(|path| path.to_string_lossy().into_owned()) })
    }

    fn parse(&self, text: &str, files: Files<'_>) -> Result<Contents, Error> {
        match (editor(text)?, self.level.as_deref()) {
            #[cfg(feature = "ldtk")]
            ("ldtk", level) => crate::formats::ldtk::read(text, level, files),
            #[cfg(feature = "tiled")]
            ("tiled", None) => crate::formats::tiled::read(text, files),
            ("tiled", Some(_)) => Err(Error::invalid("a Tiled map has no levels to choose from")),
            (feature, _) => {
                Err(Error::Unsupported(format!("this map needs tilepath's feature {feature:?}")))
            }
        }
    }
}

impl fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Loader");
        fields.field("level", &self.level).field("marks", &self.marks).finish_non_exhaustive()
    }
}

/// The feature that reads this text. Both editors save `.json` files, so the name cannot tell.
fn editor(text: &str) -> Result<&'static str, Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Keys {
        layers: Option<IgnoredAny>,
        levels: Option<IgnoredAny>,
        worlds: Option<IgnoredAny>,
        layer_instances: Option<IgnoredAny>,
    }

    let keys = match text.trim_start().chars().next() {
        Some('<') => return Ok("tiled"),
        Some('{') => Some(crate::types::json::parse::<Keys>(text)?),
        Some(_) => None,
        None => return Err(Error::invalid("the file is empty")),
    };
    match keys {
        Some(keys) if keys.layers.is_some() => Ok("tiled"),
        Some(keys) if keys.levels.or(keys.worlds).or(keys.layer_instances).is_some() => Ok("ldtk"),
        _ => Err(Error::invalid(
            "this is neither a Tiled map, which has layers, nor an LDtk project, which has levels",
        )),
    }
}
