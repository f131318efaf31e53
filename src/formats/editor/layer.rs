//! One layer of cells.

use std::sync::Arc;

use super::{Geometry, Palette, Property, Scope};
use crate::{Error, Grid, Point, Rect, limits};

/// The most cells in all of a map's layers together: four layers of the largest size.
pub(crate) const MAX_CELLS: u64 = 4 * limits::MAX_TILES as u64;
/// The bits of a Tiled cell that flip or turn its tile.
pub(crate) const FLIP_BITS: u32 = 0xF000_0000;

/// A Tiled tile layer or an LDtk IntGrid layer.
///
/// ```
/// # #[cfg(feature = "ldtk")] {
/// let map = tilepath::formats::Loader::file("maps/island.ldtk").open()?;
/// let terrain = map.layer("Terrain")?;
/// let water = terrain.cells().filter(|cell| terrain.value_name(cell.value) == Some("water"));
/// assert_eq!(water.count(), 20);
/// # }
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layer {
    pub(crate) name: String,
    pub(crate) is_visible: bool,
    pub(crate) bounds: Rect,
    pub(crate) geometry: Geometry,
    pub(crate) chunks: Vec<Chunk>,
    pub(crate) scope: Arc<Scope>,
    pub(crate) palette: Arc<Palette>,
    /// A layer is drawn over those in which this is less.
    pub(crate) elevation: usize,
    /// Whether it holds the tiles of an LDtk layer, each as its id plus 1.
    pub(crate) is_ldtk_tiles: bool,
}

/// A rectangle of cells in reading order, with their flip bits.
#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub(crate) area: Rect,
    pub(crate) cells: Vec<u32>,
}

/// A cell of a [`Layer`] that is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Its column and row, as the editor shows them.
    pub at: Point,
    /// Tiled's global tile id without its flip bits, or LDtk's IntGrid value.
    pub value: u32,
    /// Tiled's four flip bits: 8 horizontal, 4 vertical, 2 diagonal, 1 hexagonal.
    pub flips: u8,
}

impl Layer {
    /// Its name, after those of its groups: `Town/Walls`.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the editor's eye is open on this layer. Hidden layers count like any other.
    #[must_use]
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// The cells that it covers: on an infinite map, the rectangle around its chunks.
    #[must_use]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The cells that are not empty, chunk by chunk.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let all = self.chunks.iter().flat_map(|chunk| chunk.area.points().zip(&chunk.cells));
        all.map(|(at, cell)| Cell { at, value: cell & !FLIP_BITS, flips: (cell >> 28) as u8 })
            .filter(|cell| cell.value != 0)
    }

    /// Its values, 0 where it is empty, for a walkable rule of your own.
    ///
    /// ```
    /// # #[cfg(feature = "ldtk")] {
    /// let map = tilepath::formats::Loader::file("maps/island.ldtk").open()?;
    /// assert_eq!(map.layer("Terrain")?.values()?.get((0, 0)), Some(&1));
    /// # }
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is a layer of an infinite map on which nothing was drawn.
    pub fn values(&self) -> Result<Grid<u32>, Error> {
        let mut values = vec![0; self.bounds.area()];
        self.cells().for_each(|cell| values[place(self.bounds, cell.at)] = cell.value);
        grid(self.bounds, values)
    }

    /// A custom property of the layer or, failing that, of the nearest group around it.
    #[must_use]
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.scope.get(name)
    }

    /// A custom property of the Tiled tile with this value.
    #[must_use]
    pub fn tile_property(&self, value: u32, name: &str) -> Option<&Property> {
        self.palette.entry(value)?.properties.get(name)
    }

    /// The name of an LDtk value, or the class of a Tiled tile.
    #[must_use]
    pub fn value_name(&self, value: u32) -> Option<&str> {
        Some(&*self.palette.entry(value)?.name).filter(|name| !name.is_empty())
    }
}

/// Where a tile of `bounds` comes in reading order.
pub(crate) fn place(bounds: Rect, at: Point) -> usize {
    let (column, row) = bounds.origin().delta(at);
    row as usize * bounds.width() + column as usize
}

pub(crate) fn grid<T>(bounds: Rect, tiles: Vec<T>) -> Result<Grid<T>, Error> {
    Grid::from_vec(bounds.width(), bounds.height(), tiles)?.with_origin(bounds.origin())
}
