//! A map from an editor.

use std::{collections::BTreeSet, sync::OnceLock};

use super::{
    Contents, Layer, Object, Suggestion, in_file,
    paint::{Findings, paint},
    plan::Plan,
    suggest::suggest,
    unknown,
};
use crate::{Error, Finder, Grid, Link, Pathfinder, Point, Rect, Tiling, map::Fixtures};

/// A Tiled map or an LDtk level, as a [`Loader`](super::Loader) opened it.
///
/// Its bounds, tiles and pixels are those of the layers marked as walls, since layers may differ
/// in offset and, in LDtk, in cell size.
///
/// ```
/// # #[cfg(feature = "tiled")] {
/// use tilepath::{Finder, formats::Loader};
///
/// let map = Loader::file("maps/keep.tmx").walls("Walls").open()?;
/// let pathfinder = map.pathfinder(Finder::Jps)?;
/// let path = pathfinder.find_path(map.locate("Start")?, map.locate("Goal")?)?;
/// assert_eq!(map.centre_of(path.start()), [24.0, 24.0]);
/// # }
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    contents: Contents,
    plan: Plan,
    file: Option<String>,
    /// Kept from the first time that the grid is made.
    findings: OnceLock<Findings>,
}

impl TileMap {
    pub(super) fn new(mut contents: Contents, plan: Plan, file: Option<String>) -> Self {
        for object in &mut contents.objects {
            object.position = object.position_on(plan.frame.geometry.tile_width());
        }
        Self { contents, plan, file, findings: OnceLock::new() }
    }

    /// A pathfinder for the map as its game has it: with its walls, weights and thin walls, and
    /// the neighbours of a hexagonal or staggered map.
    ///
    /// # Errors
    /// As [`grid`](Self::grid).
    pub fn pathfinder(&self, finder: Finder) -> Result<Pathfinder, Error> {
        Ok(Pathfinder::with_weights(finder, &self.grid()?, |weight| *weight))
    }

    /// Each tile's weight, or none for a wall, by the loader's marks. The grid also carries the
    /// map's tiling, thin walls and one-way tiles, which every pathfinder on it takes up.
    ///
    /// # Errors
    /// If nothing was marked as a wall, with the layers and properties to choose from. Also if a
    /// marked property is not true or false, or not a weight; if a mark needs a tileset or
    /// template that is missing; or if the shapes are past their limits.
    pub fn grid(&self) -> Result<Grid<Option<f64>>, Error> {
        if !self.plan.marks.has_walls() {
            return self
                .naming_file(Err(self.contents.with_choices("nothing is marked as a wall")));
        }
        let (grid, findings) = self.naming_file(paint(&self.contents, &self.plan))?;
        self.findings.get_or_init(|| findings);
        Ok(grid)
    }

    /// The shape of the map's tiles.
    #[must_use]
    pub fn tiling(&self) -> Tiling {
        self.plan.frame.geometry.tiling()
    }

    /// Gives the map's tiling and thin walls to a pathfinder whose grid you made yourself, such as
    /// from the map's [layers](Self::layers). One on the map's own [`grid`](Self::grid) has them.
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// use tilepath::{Finder, Pathfinder, formats::Loader};
    ///
    /// let map = Loader::file("maps/yard.tmx").walls_objects("Collision").open()?;
    /// let mut grid = tilepath::Grid::from_rows(map.grid()?.rows().map(<[_]>::to_vec))?;
    /// let mut pathfinder = Pathfinder::with_weights(Finder::AStar, &grid, |weight| *weight);
    /// map.configure(&mut pathfinder)?;
    /// grid.set((6, 5), None)?; // shuts the gate in the fence
    /// assert!(!pathfinder.can_reach(map.locate("Start")?, map.locate("Goal")?));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`grid`](Self::grid), or if the pathfinder's settings do not suit the map's tiles.
    pub fn configure(&self, pathfinder: &mut Pathfinder) -> Result<(), Error> {
        let links: Vec<Link> = self.fixtures()?.into_iter().flat_map(Fixtures::links).collect();
        let (own, given) = (self.tiling(), pathfinder.tiling());
        let mut changed = pathfinder.clone();
        if given == Tiling::Squares {
            changed.set_tiling(own)?;
        } else if given != own && (own != Tiling::Squares || !links.is_empty()) {
            // Thin walls part only the tiles that adjoin in the file.
            let own = match own.stagger() {
                Some(layout) => format!("{layout} {}", own.noun()),
                None => "thin walls between squares".to_owned(),
            };
            return Err(Error::Unsupported(format!(
                "the map has {own}, so it cannot be read as {given}"
            )));
        }
        changed.add_links(links)?;
        *pathfinder = changed;
        Ok(())
    }

    /// The pairs of adjoining tiles that the marked lines, shapes and sides part, in order.
    ///
    /// # Errors
    /// As [`grid`](Self::grid), if anything is marked.
    pub fn thin_walls(&self) -> Result<Vec<(Point, Point)>, Error> {
        Ok(self.fixtures()?.map(|it| it.thin_walls.clone()).unwrap_or_default())
    }

    fn fixtures(&self) -> Result<Option<&Fixtures>, Error> {
        if self.plan.marks.has_walls() && self.findings.get().is_none() {
            self.grid()?;
        }
        Ok(self.findings.get().map(|findings| &*findings.fixtures))
    }

    /// What may make the grid differ from the game's, each as a sentence: objects that the marks
    /// leave out, classes whose defaults are unseen, missing tilesets.
    #[must_use]
    pub fn warnings(&self) -> Vec<String> {
        self.doubts().iter().map(Error::to_string).collect()
    }

    /// The [`warnings`](Self::warnings) as values, which carry the mark or the file that is needed.
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// use tilepath::{Error, formats::Loader};
    ///
    /// let doubts = Loader::bytes(&std::fs::read("maps/keep.tmx")?).open()?.doubts();
    /// assert!(matches!(doubts[0].root(), Error::MissingFile { file, .. } if file == "keep.tsx"));
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn doubts(&self) -> Vec<Error> {
        // A grid that cannot be made has an error of its own to give.
        self.fixtures().ok();
        let missing = self.contents.missing.iter().map(|cause| Error::clone(cause));
        let found = self.findings.get().into_iter().flat_map(|findings| &findings.warnings);
        missing.chain(self.contents.warnings.iter().chain(found).cloned()).collect()
    }

    /// The marks that the map's names, properties and shapes make likely, the plainest first. They
    /// are meant to be given together, with [`Loader::apply`](super::Loader::apply).
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// let likely = &tilepath::formats::Loader::file("maps/yard.tmx").open()?.suggestions()[0];
    /// assert_eq!((likely.mark, likely.argument.as_deref()), ("walls_objects", Some("Collision")));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn suggestions(&self) -> Vec<Suggestion> {
        suggest(&self.contents)
    }

    /// The name of each object layer or entity layer, and how many objects it holds.
    pub fn object_layers(&self) -> impl Iterator<Item = (&str, usize)> + Clone {
        self.contents.object_layers.iter().map(|layer| (layer.name.as_str(), layer.figures.len()))
    }

    /// The tiles that the grid covers: on an infinite map, the rectangle around every chunk.
    #[must_use]
    pub fn bounds(&self) -> Rect {
        self.plan.frame.bounds
    }

    /// The tile layers or IntGrid layers, hidden ones too, in the file's order.
    #[must_use]
    pub fn layers(&self) -> &[Layer] {
        self.contents.listed()
    }

    /// The layer with this name, with or without its groups.
    ///
    /// # Errors
    /// If there is no such layer, or more than one.
    pub fn layer(&self, name: &str) -> Result<&Layer, Error> {
        let mut exact = self.layers().iter().filter(|layer| layer.name() == name);
        if let (Some(only), None) = (exact.next(), exact.next()) {
            return Ok(only);
        }
        self.naming_file(self.contents.layers_named(name).and_then(|found| match found[..] {
            [only] => self.layers().get(only).ok_or_else(|| {
                Error::Unsupported(format!(
                    "the layer {name:?} holds pictures; name an IntGrid layer"
                ))
            }),
            _ => Err(Error::invalid(format!("{name:?} means {} layers, not one", found.len()))),
        }))
    }

    /// The objects or entities of every layer, but for those whose template or tileset is missing.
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
        self.plan.frame.geometry.tile(pixel.into())
    }

    /// The pixel in the middle of a tile. See [`tile_at`](Self::tile_at).
    #[must_use]
    pub fn centre_of(&self, tile: impl Into<Point>) -> [f64; 2] {
        self.plan.frame.geometry.centre(tile.into())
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

impl Contents {
    /// A refusal that lists what there is to mark.
    pub(super) fn with_choices(&self, problem: &str) -> Error {
        let message = format!(
            "{problem}; mark a layer, a property or an object layer\n  layers: {}\n  properties: \
             {}\n  object layers: {}",
            list(self.listed().iter().map(Layer::name)),
            list(self.property_names.iter().map(String::as_str)),
            list(self.object_layers.iter().map(|layer| layer.name.as_str())),
        );
        Error::needs(message, ["walls", "walls_property", "walls_objects"].map(Suggestion::bare))
    }
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    const SHOWN: usize = 64;
    let mut seen = BTreeSet::new();
    let names: Vec<&str> = names.filter(|name| seen.insert(*name)).collect();
    let shown: Vec<String> = names.iter().take(SHOWN).map(|name| format!("{name:?}")).collect();
    match names.len() {
        0 => "none".to_owned(),
        1..=SHOWN => shown.join(", "),
        all => format!("{} and {} more", shown.join(", "), all - SHOWN),
    }
}
