//! Units with bodies: walks, following them, and armies.

#[path = "../common/mod.rs"]
mod common;

mod armies;
mod command;
mod following;
mod ground;
mod steering;
mod walks;
