//! Reading maps.
//!
//! | Format | Call | Feature |
//! | --- | --- | --- |
//! | Text | [`Grid::from_ascii`](crate::Grid::from_ascii) | |
//! | Moving AI | [`Grid::from_moving_ai`](crate::Grid::from_moving_ai), [`Scenario`] | |
//! | JSON rows | `Grid::from_json` | `json` (default) |
//! | CSV, TSV | `Grid::from_csv` | `csv` |
//! | PNG | `Grid::from_png` | `png` |
//! | Tiled | `Loader` | `tiled` |
//! | LDtk | `Loader` | `ldtk` |

#![allow(clippy::doc_markdown, reason = "LDtk and IntGrid are names, not code")]

mod ascii;
#[cfg(feature = "csv")]
mod csv;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
#[cfg_attr(not(all(feature = "tiled", feature = "ldtk")), allow(dead_code, unused_imports))]
pub(crate) mod editor;
pub(crate) mod foreign;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "ldtk")]
pub(crate) mod ldtk;
mod moving_ai;
#[cfg(feature = "png")]
mod png;
mod text;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;

#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub use editor::{Cell, Layer, Object, Property};
pub use moving_ai::{Scenario, ScenarioRow};

#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub use crate::level::{Loader, TileMap};
pub use crate::types::error::Suggestion;
