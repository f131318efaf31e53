//! State that threads share: locks, working memory and version numbers.

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicU64, Ordering},
};

/// No user code runs under these locks, so a poisoned one still guards sound data.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Adds to a list of weak references. The dead ones are dropped only when it is full, so that adding
/// many does not go over the list for each.
pub(crate) fn push_pruning<T>(list: &mut Vec<T>, item: T, is_alive: impl Fn(&T) -> bool) {
    if list.len() == list.capacity() {
        list.retain(is_alive);
        list.reserve(list.len());
    }
    list.push(item);
}

/// Working memory that queries borrow, so that they can take `&self` and still not allocate.
/// It holds as many spares as there have been queries at once.
#[derive(Debug, Default)]
pub(crate) struct Spares<T>(Mutex<Vec<Box<T>>>);

impl<T: Default> Spares<T> {
    #[inline]
    pub(crate) fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let spare = lock(&self.0).pop();
        let mut scratch = spare.unwrap_or_default();
        let result = work(&mut scratch);
        lock(&self.0).push(scratch);
        result
    }
}

/// Names one state of one map or graph. No two states share a version, even on different maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version(u64);

impl Version {
    pub(crate) fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
