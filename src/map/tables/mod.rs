//! What is derived from a navigation map to make searches quick.

mod canonical;
mod jumps;
mod regions;
mod union_find;

pub(crate) use canonical::Canonical;
pub(crate) use jumps::{Jumps, halt_sign};
pub(crate) use regions::Regions;
