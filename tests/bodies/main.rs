//! Units with bodies: walks, and following them.

#[path = "../common/mod.rs"]
mod common;

mod ground;
mod walks;
