//! Pictures of maps, paths, searches and flow fields, as SVG or PNG. Needs the feature `render`.
//!
//! ```
//! use tilepath::{Finder, Grid, Pathfinder, render::Picture};
//!
//! let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...\n.#.")?, '.');
//! let path = pathfinder.find_path((0, 1), (2, 1))?;
//! let svg = Picture::new(&pathfinder).path(&path).to_svg()?;
//! assert!(svg.starts_with("<svg"));
//! # Ok::<(), tilepath::Error>(())
//! ```

#![cfg(feature = "render")]

mod bitmap;
mod bodies;
mod colours;
mod layout;
mod panel;
mod picture;
mod scene;
mod sheet;
mod svg;

pub use picture::Picture;
pub use sheet::Sheet;
