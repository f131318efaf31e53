//! The work that a search has put off, in order of the least length that it could lead to.

use crate::kernel::Heap;

pub(super) struct Queue<T> {
    heap: Heap,
    tasks: Vec<T>,
    /// The places in `tasks` that are free again.
    vacant: Vec<u32>,
}

impl<T: Copy> Queue<T> {
    pub(super) fn new() -> Self {
        Self { heap: Heap::default(), tasks: Vec::new(), vacant: Vec::new() }
    }

    #[inline]
    pub(super) fn push(&mut self, length: f64, task: T) {
        if length == f64::INFINITY {
            return;
        }
        let place = if let Some(place) = self.vacant.pop() {
            self.tasks[place as usize] = task;
            place
        } else {
            self.tasks.push(task);
            self.tasks.len() as u32 - 1
        };
        // The bits of floats that are not negative sort as the floats do.
        self.heap.push(u128::from(length.max(0.0).to_bits()) << 64 | u128::from(place));
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(f64, T)> {
        let key = self.heap.pop()?;
        self.vacant.push(key as u32);
        Some((f64::from_bits((key >> 64) as u64), self.tasks[key as u32 as usize]))
    }
}
