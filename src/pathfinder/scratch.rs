//! Working memory that queries borrow, so that they can take `&self` and still not allocate.

use std::sync::Mutex;

use crate::{
    kernel::{DensePool, PagedPool},
    search::{Run, Shortcut},
    world::live::lock,
};

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) run: Run,
    pub(crate) shortcut: Shortcut,
    pub(crate) dense: DensePool,
    /// For searches with several states to a position, which would make a dense pool too large.
    pub(crate) paged: PagedPool,
}

/// Holds as many as there have been queries at once.
#[derive(Debug, Default)]
#[allow(clippy::vec_box, reason = "each is moved out and back for every query")]
pub(crate) struct ScratchShelf(Mutex<Vec<Box<Scratch>>>);

impl ScratchShelf {
    #[inline]
    pub(crate) fn with<R>(&self, work: impl FnOnce(&mut Scratch) -> R) -> R {
        let spare = lock(&self.0).pop();
        let mut scratch = spare.unwrap_or_default();
        let result = work(&mut scratch);
        lock(&self.0).push(scratch);
        result
    }
}
