//! The vocabulary that every other folder shares.

pub(crate) mod capacity;
pub(crate) mod cost;
pub(crate) mod error;
pub(crate) mod finder;
pub(crate) mod heuristic;
pub(crate) mod hex;
#[cfg(feature = "json")]
pub(crate) mod json;
pub mod limits;
pub(crate) mod link;
pub(crate) mod movement;
pub(crate) mod names;
pub(crate) mod point;
pub(crate) mod rect;
pub(crate) mod region;
pub(crate) mod repair;
pub(crate) mod stored;
pub(crate) mod sync;
pub(crate) mod tiling;
pub(crate) mod trace;
pub(crate) mod unit;
pub(crate) mod vector;
pub(crate) mod wrap;
