//! Several pictures as one.

use super::{Picture, bitmap, layout, svg};
use crate::Error;

/// Pictures side by side, in rows, with one key.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder, render::{Picture, Sheet}};
///
/// let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...\n.#.")?, '.');
/// let mut panels = Vec::new();
/// for &finder in Finder::ALL {
///     pathfinder.set_finder(finder);
///     let path = pathfinder.find_path((0, 1), (2, 1))?;
///     panels.push(Picture::new(&pathfinder).title(finder.name()).path(&path));
/// }
/// assert!(Sheet::new(panels).to_svg()?.contains("dijkstra"));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a sheet is drawn by `to_svg` or `to_png`"]
pub struct Sheet(Vec<Picture>);

impl Sheet {
    /// A sheet with a panel for each picture, in reading order.
    pub fn new(pictures: impl IntoIterator<Item = Picture>) -> Self {
        Self(pictures.into_iter().collect())
    }

    /// The text of an SVG file.
    ///
    /// # Errors
    /// As [`Picture::to_svg`].
    pub fn to_svg(&self) -> Result<String, Error> {
        svg::write(&layout::scene(&self.0))
    }

    /// The bytes of a PNG file.
    ///
    /// # Errors
    /// If it would have more pixels than 8,192 x 8,192.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        bitmap::write(&layout::scene(&self.0))
    }
}
