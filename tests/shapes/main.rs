//! Hexagons, seams, floors, slopes and turns. `queries.rs` and `field.rs` also mix them with every
//! goal and option.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod paths;
mod random;
mod turns;
