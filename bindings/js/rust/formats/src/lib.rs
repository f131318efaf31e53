//! Map files, in a module of their own so that a game which reads none need not load it.

mod editor;
mod shape;
#[path = "../../shared.rs"]
mod shared;
mod table;

use tilepath::Grid;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

/// The bounds, and then the tiles in reading order.
fn list<T>(grid: &Grid<T>, number: impl Fn(&T) -> f64) -> Result<Vec<f64>> {
    let count = shared::tile_count(grid.bounds())? + 4;
    shared::make_room(count * 8)?;
    let mut list = Vec::with_capacity(count);
    list.extend(shared::flatten(grid.bounds()).map(f64::from));
    list.extend(grid.rows().flatten().map(number));
    Ok(list)
}

/// For the caller to ask before it copies a large argument in.
#[wasm_bindgen]
pub fn reserve(bytes: usize) -> Result<()> {
    shared::make_room(bytes)
}
