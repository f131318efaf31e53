//! Which map to open, and what on it is a wall.

use std::{
    collections::BTreeMap,
    fmt, fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::{Contents, Files, TileMap, in_file, marks::Marks, plan::Plan, text};
use crate::{Error, Finder, Grid, Pathfinder, formats::foreign};

/// Opens a Tiled map (TMX or JSON) or world, or a level of an LDtk project.
///
/// Neither editor has a standard mark for walls, so you name yours. The grid holds each tile's
/// weight, or none for a wall, at the coordinates that the editor shows.
///
/// ```
/// # #[cfg(feature = "tiled")] {
/// use tilepath::{Finder, formats::Loader};
///
/// let keep = Loader::file("maps/keep.tmx").walls("Walls").weight_property("cost");
/// let pathfinder = keep.pathfinder(Finder::Jps)?;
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
    is_world: bool,
    project: Option<String>,
    pub(super) marks: Marks,
}

#[derive(Clone)]
enum Source<'a> {
    File(PathBuf),
    Bytes(&'a [u8]),
}

impl<'a> Loader<'a> {
    fn new(source: Source<'a>) -> Self {
        Self {
            source,
            files: BTreeMap::new(),
            level: None,
            is_world: false,
            project: None,
            marks: Marks::default(),
        }
    }

    /// The map in this file. Its tilesets, templates and level files are read from beside it.
    /// For LDtk's Super Simple Export, give a level's `data.json` or folder, or the folder of levels.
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
    /// let map = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/maps/keep.tmx"));
    /// let tileset = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/maps/keep.tsx"));
    /// let loader = tilepath::formats::Loader::bytes(map).with_file("keep.tsx", tileset);
    /// let grid = loader.walls_property("solid").grid()?;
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

    /// Opens as one grid the whole LDtk world that holds the [`level`](Self::level), at that
    /// level's depth. Points are then the world's, and what lies between levels is blocked.
    ///
    /// ```
    /// # #[cfg(feature = "ldtk")] {
    /// let island = tilepath::formats::Loader::file("maps/island.ldtk").walls("Terrain");
    /// assert!(island.clone().world().grid()?.width() > island.grid()?.width());
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn world(mut self) -> Self {
        self.is_world = true;
        self
    }

    /// Takes the defaults of Tiled's classes from this `.tiled-project` file or, for LDtk's Super
    /// Simple Export, the names of values and the pivots of entities from this `.ldtk` file.
    /// With [`bytes`](Self::bytes), it is a name given to [`with_file`](Self::with_file).
    pub fn project(mut self, path: impl AsRef<Path>) -> Self {
        self.project = Some(path.as_ref().to_string_lossy().into_owned());
        self
    }

    /// Reads the map, and makes a pathfinder for it.
    ///
    /// # Errors
    /// As [`open`](Self::open) and [`TileMap::pathfinder`].
    pub fn pathfinder(&self, finder: Finder) -> Result<Pathfinder, Error> {
        self.open()?.pathfinder(finder)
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
    /// With the file and the cause, if the map or a file that it needs is missing, malformed or
    /// past the [limits](crate::limits), or if it lacks a name given here. A missing tileset or template is
    /// an error only once a mark needs it.
    pub fn open(&self) -> Result<TileMap, Error> {
        match &self.source {
            Source::Bytes(bytes) => self.read(Some(bytes), None, None),
            Source::File(path) => {
                let name = path.to_string_lossy();
                let map = if path.is_dir() {
                    self.read(None, Some(path), Some(&name))
                } else {
                    let bytes = fs::read(path).map_err(|cause| Error::invalid(cause.to_string()));
                    bytes.and_then(|bytes| self.read(Some(&bytes), path.parent(), Some(&name)))
                };
                map.map_err(|cause| in_file(&name, cause))
            }
        }
    }

    /// With no bytes, the map is the folder itself.
    fn read(
        &self,
        bytes: Option<&[u8]>,
        folder: Option<&Path>,
        name: Option<&str>,
    ) -> Result<TileMap, Error> {
        let contents =
            self.parse(bytes.map(text).transpose()?, Files { folder, given: &self.files })?;
        let plan = Plan::new(&contents, &self.marks)?;
        Ok(TileMap::new(contents, plan, name.map(str::to_owned)))
    }

    fn parse(&self, text: Option<&str>, files: Files<'_>) -> Result<Contents, Error> {
        // The user names the project, so its path does not start from the map's folder.
        let here = Files { folder: files.folder.map(|_| Path::new("")), ..files };
        let project = self.project.as_deref().map(|name| (name, here));
        let level = self.level.as_deref();
        match (text.map_or(Ok(Format::SimpleExport), format)?, text) {
            (Format::Tiled, _) if level.is_some() || self.is_world => {
                Err(Error::invalid("a Tiled map has no levels to choose from or to join"))
            }
            (Format::World, _) if level.is_some() => {
                Err(Error::invalid("a Tiled world has no levels; to have one map, open its file"))
            }
            (Format::Ldtk, _) if project.is_some() => {
                Err(Error::invalid("an LDtk project needs no other project file"))
            }
            #[cfg(feature = "tiled")]
            (Format::Tiled, Some(text)) => crate::formats::tiled::read(text, files, project),
            #[cfg(feature = "tiled")]
            (Format::World, Some(text)) => crate::formats::tiled::read_world(text, files, project),
            #[cfg(feature = "ldtk")]
            (Format::Ldtk, Some(text)) => {
                crate::formats::ldtk::read(text, level, self.is_world, files)
            }
            #[cfg(feature = "ldtk")]
            (Format::SimpleExport, _) => {
                crate::formats::ldtk::read_simple(text, level, self.is_world, files, project)
            }
            (format, _) => {
                let feature =
                    if matches!(format, Format::Tiled | Format::World) { "tiled" } else { "ldtk" };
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

#[derive(Clone, Copy)]
enum Format {
    Tiled,
    World,
    Ldtk,
    SimpleExport,
}

/// Both editors save `.json` files, so the name cannot tell.
fn format(text: &str) -> Result<Format, Error> {
    #[derive(Default, Deserialize)]
    struct Keys {
        #[serde(rename = "type", default)]
        kind: Value,
    }

    foreign::check(text)?;
    #[allow(clippy::zero_sized_map_values, reason = "serde reads no set from an object")]
    let keys: BTreeMap<String, IgnoredAny> = match text.trim_start().chars().next() {
        Some('<') => return Ok(Format::Tiled),
        Some('{') => crate::types::json::parse(text)?,
        Some(_) => BTreeMap::new(),
        None => return Err(Error::invalid("the file is empty")),
    };
    let has = |key: &str| keys.contains_key(key);
    // A map is not read again only for its type.
    let is_typed = has("type") && !has("layers");
    let Keys { kind } = if is_typed { crate::types::json::parse(text)? } else { Keys::default() };
    foreign::check_json(kind.as_str(), has)?;
    if has("layers") {
        Ok(if has("entities") && !has("tilewidth") { Format::SimpleExport } else { Format::Tiled })
    } else if has("levels") || has("worlds") || has("layerInstances") {
        Ok(Format::Ldtk)
    } else if has("maps") || has("patterns") {
        Ok(Format::World)
    } else {
        Err(Error::invalid(
            "this is neither a Tiled map, which has layers, nor an LDtk project, which has levels",
        ))
    }
}
