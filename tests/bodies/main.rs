//! Units with bodies: walks, and following them.

#[path = "../common/mod.rs"]
mod common;

mod following;
mod ground;
mod walks;
