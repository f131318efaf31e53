//! What is derived from a navigation map to make searches quick.

mod canonical;
mod census;
mod jumps;
mod labels;
mod light;
mod one_ways;
mod pieces;
mod reach;
mod regions;
mod union_find;

pub(crate) use canonical::Canonical;
pub(crate) use jumps::{Jumps, halt_sign};
pub(crate) use light::LightGround;
pub(crate) use regions::Regions;
pub(crate) use union_find::UnionFind;
