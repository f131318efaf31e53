//! Each way in which authors mark collision. Every Tiled map here is read in both formats.

#![cfg(all(feature = "ldtk", feature = "tiled"))]
#![allow(clippy::redundant_closure_for_method_calls, reason = "a mark must suit any lifetime")]
#![allow(clippy::float_cmp, reason = "these pixels and costs are exact")]

#[cfg(feature = "cli")]
mod command;
mod ldtk;
mod marks;
mod shapes;
mod staggered;

use tilepath::{
    Error,
    formats::{Loader, TileMap},
};

use crate::editors;

/// A map whose tiles are 16 pixels a side.
fn map(width: usize, height: usize, body: &str) -> String {
    format!("<map width='{width}' height='{height}' tilewidth='16' tileheight='16'>{body}</map>")
}

fn layer(name: &str, cells: &str) -> String {
    format!("<layer name='{name}'><data encoding='csv'>{cells}</data></layer>")
}

fn objects(body: &str) -> String {
    format!("<objectgroup name='O'>{body}</objectgroup>")
}

/// Opens a map as TMX and as JSON, which must agree.
#[track_caller]
fn open(tmx: &str, mark: impl Fn(Loader<'_>) -> Loader<'_>) -> Result<TileMap, Error> {
    let json = editors::as_json(tmx);
    let [a, b] = [tmx, &json].map(|text| mark(Loader::bytes(text)).open());
    let seen = |map: &Result<TileMap, Error>| {
        map.clone().map(|map| (map.grid(), map.thin_walls(), map.warnings(), map.suggestions()))
    };
    assert_eq!(seen(&a), seen(&b));
    a
}

#[track_caller]
fn drawn(tmx: &str, mark: impl Fn(Loader<'_>) -> Loader<'_>) -> String {
    editors::drawn(&open(tmx, mark).unwrap().grid().unwrap())
}
