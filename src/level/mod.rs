//! From an editor's file and the user's marks to a grid and a pathfinder.

#![allow(clippy::doc_markdown, reason = "LDtk and IntGrid are names, not code")]

mod canvas;
mod collision;
mod condition;
mod frame;
mod loader;
mod marking;
mod marks;
mod paint;
mod plan;
mod raster;
mod sides;
mod suggest;
mod tile_map;

pub use loader::Loader;
pub use tile_map::TileMap;

use crate::formats::{
    Suggestion,
    editor::{
        Affine, Cell, Contents, Entry, Figure, FigureId, Files, Geometry, Layer, Object,
        ObjectLayer, Outline, Pair, Properties, Property, Scope, Shape, grid, in_file, place, text,
        unknown,
    },
};
