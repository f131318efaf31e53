//! One query's working memory.

use crate::{
    kernel::{DensePool, Levels, PagedPool},
    search::{Run, Shortcut},
};

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) run: Run,
    pub(crate) shortcut: Shortcut,
    /// For movement ranges.
    pub(crate) levels: Levels,
    pub(crate) dense: DensePool,
    /// For searches with several states to a position, which would make a dense pool too large.
    pub(crate) paged: PagedPool,
}
