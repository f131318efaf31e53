//! Each way in which authors mark collision. Every Tiled map here is read in both formats.

#![cfg(all(feature = "ldtk", feature = "tiled"))]
#![allow(clippy::redundant_closure_for_method_calls, reason = "a mark must suit any lifetime")]
#![allow(clippy::float_cmp, reason = "these pixels and costs are exact")]

mod cases;
#[cfg(feature = "cli")]
mod command;
mod ldtk;
mod marks;
mod shapes;
mod sides;
mod staggered;
mod suggestions;
mod worlds;

use tilepath::{
    Error,
    formats::{Loader, Suggestion, TileMap},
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

/// The marks that an error asks for, or that a map suggests, as `mark argument`.
fn written(marks: &[Suggestion]) -> Vec<String> {
    let line = |it: &Suggestion| format!("{} {}", it.mark, it.argument.as_deref().unwrap_or(""));
    marks.iter().map(|it| line(it).trim_end().to_owned()).collect()
}

#[track_caller]
fn asked_for(fault: &Error) -> Vec<String> {
    let Error::NeedsMark { marks, .. } = fault.root() else { panic!("no mark in {fault:?}") };
    assert!(!fault.to_string().contains("--") && !fault.to_string().contains("::"), "{fault}");
    written(marks)
}

fn case(name: &str) -> String {
    std::fs::read_to_string(format!("tests/data/levels/cases/{name}")).unwrap()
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
