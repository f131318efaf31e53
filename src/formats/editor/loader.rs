//! Which map to open, and what on it is a wall.

use std::{
    collections::BTreeMap,
    fmt, fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, de::IgnoredAny};

use super::{Contents, Files, TileMap, files::text, in_file, marks::Marks, plan::Plan};
use crate::{Error, Finder, Grid, Pathfinder};

/// Opens a Tiled map (TMX or JSON) or a level of an LDtk project.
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
    is_lenient: bool,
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
            is_lenient: false,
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

    /// Lets a map with no marks open as one with marks does: though a tileset is missing, or its
    /// tiles are hexagonal or staggered. Otherwise those are refused, since code that reads the
    /// layers for itself would go wrong without a word.
    pub fn lenient(mut self) -> Self {
        self.is_lenient = true;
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
    /// past the [limits](crate::limits), or if it lacks a name given here. With no marks, see also
    /// [`lenient`](Self::lenient).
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
        if !self.is_lenient && !self.marks.has_walls() {
            refuse_surprises(&contents)?;
        }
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
            (Format::Ldtk, _) if project.is_some() => {
                Err(Error::invalid("an LDtk project needs no other; leave out --project"))
            }
            #[cfg(feature = "tiled")]
            (Format::Tiled, Some(text)) => crate::formats::tiled::read(text, files, project),
            #[cfg(feature = "ldtk")]
            (Format::Ldtk, Some(text)) => {
                crate::formats::ldtk::read(text, level, self.is_world, files)
            }
            #[cfg(feature = "ldtk")]
            (Format::SimpleExport, _) => {
                crate::formats::ldtk::read_simple(text, level, self.is_world, files, project)
            }
            (format, _) => {
                let feature = if matches!(format, Format::Tiled) { "tiled" } else { "ldtk" };
                Err(Error::Unsupported(format!("this map needs tilepath's feature {feature:?}")))
            }
        }
    }
}

/// Refuses what would mislead code that reads the layers for itself.
fn refuse_surprises(contents: &Contents) -> Result<(), Error> {
    if let Some(stagger) = contents.geometry.stagger {
        let orientation = if stagger.is_hexagonal { "hexagonal" } else { "staggered" };
        return Err(Error::Unsupported(format!(
            "the map's orientation is {orientation:?}, whose tiles do not adjoin as a square \
             grid's do; mark its walls (--walls, Loader::walls), or call Loader::lenient"
        )));
    }
    contents.missing.first().map_or(Ok(()), |cause| Err(Error::clone(cause)))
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
    Ldtk,
    SimpleExport,
}

/// Both editors save `.json` files, so the name cannot tell.
fn format(text: &str) -> Result<Format, Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Keys {
        layers: Option<IgnoredAny>,
        levels: Option<IgnoredAny>,
        worlds: Option<IgnoredAny>,
        layer_instances: Option<IgnoredAny>,
        entities: Option<IgnoredAny>,
        tilewidth: Option<IgnoredAny>,
    }

    let keys = match text.trim_start().chars().next() {
        Some('<') => return Ok(Format::Tiled),
        Some('{') => Some(crate::types::json::parse::<Keys>(text)?),
        Some(_) => None,
        None => return Err(Error::invalid("the file is empty")),
    };
    match keys {
        Some(Keys { entities: Some(_), layers: Some(_), tilewidth: None, .. }) => {
            Ok(Format::SimpleExport)
        }
        Some(keys) if keys.layers.is_some() => Ok(Format::Tiled),
        Some(keys) if keys.levels.or(keys.worlds).or(keys.layer_instances).is_some() => {
            Ok(Format::Ldtk)
        }
        _ => Err(Error::invalid(
            "this is neither a Tiled map, which has layers, nor an LDtk project, which has levels",
        )),
    }
}
