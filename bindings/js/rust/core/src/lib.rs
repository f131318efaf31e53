//! The library as numbers, strings and typed arrays, for the classes in `src/` to call.
//!
//! Nothing here calls back into JavaScript, so no exception can unwind through Rust, and every
//! answer is copied out, so none has to be freed.

mod answer;
mod crowd;
mod field;
mod follower;
mod grid;
mod pathfinder;
mod questions;
mod record;
mod rule;
#[path = "../../shared.rs"]
mod shared;
mod surroundings;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
