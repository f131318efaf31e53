//! The tests are one program, which builds and runs in half the time of one for each file.

mod common;
#[cfg(feature = "tiled")]
mod editors;
#[cfg(all(feature = "csv", feature = "ldtk", feature = "render", feature = "tiled"))]
mod exercise;

mod bodies;
mod crowds;
mod formats;
mod graphs;
mod large;
mod levels;
mod pictures;
mod search;
mod shapes;
mod together;
