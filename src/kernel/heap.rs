//! A binary min-heap of packed keys.

/// A search pops one key and then pushes a few that are nearly as small. So a pop leaves the root
/// vacant, and the next push sinks from there, which saves a full trip down and one up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heap {
    keys: Vec<u128>,
    root_is_vacant: bool,
}

impl Heap {
    pub(crate) fn clear(&mut self) {
        self.keys.clear();
        self.root_is_vacant = false;
    }

    /// In no order.
    pub(crate) fn keys(&self) -> &[u128] {
        &self.keys[usize::from(self.root_is_vacant)..]
    }

    #[inline]
    pub(crate) fn push(&mut self, key: u128) {
        if self.root_is_vacant {
            self.root_is_vacant = false;
            sink_from_root(&mut self.keys, key);
        } else {
            self.keys.push(key);
            let last = self.keys.len() - 1;
            rise(&mut self.keys, last, key);
        }
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<u128> {
        let least = self.peek()?;
        self.root_is_vacant = true;
        Some(least)
    }

    #[inline]
    pub(crate) fn peek(&mut self) -> Option<u128> {
        if self.root_is_vacant {
            self.root_is_vacant = false;
            let last = self.keys.pop()?;
            if !self.keys.is_empty() {
                let leaf = lower_vacancy(&mut self.keys);
                rise(&mut self.keys, leaf, last);
            }
        }
        self.keys.first().copied()
    }
}

#[inline]
fn rise(keys: &mut [u128], mut at: usize, key: u128) {
    while at > 0 && key < keys[(at - 1) / 2] {
        keys[at] = keys[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    keys[at] = key;
}

#[inline]
fn sink_from_root(keys: &mut [u128], key: u128) {
    let (mut at, mut child) = (0, 1);
    while child + 1 < keys.len() {
        child += usize::from(keys[child + 1] < keys[child]);
        if key <= keys[child] {
            keys[at] = key;
            return;
        }
        keys[at] = keys[child];
        (at, child) = (child, 2 * child + 1);
    }
    if child < keys.len() && keys[child] < key {
        keys[at] = keys[child];
        at = child;
    }
    keys[at] = key;
}

/// Moves the vacant root down to a leaf, with no branch on the keys to mispredict.
#[inline]
fn lower_vacancy(keys: &mut [u128]) -> usize {
    let (mut at, mut child) = (0, 1);
    while child + 1 < keys.len() {
        child += usize::from(keys[child + 1] < keys[child]);
        keys[at] = keys[child];
        (at, child) = (child, 2 * child + 1);
    }
    if child < keys.len() {
        keys[at] = keys[child];
        at = child;
    }
    at
}

#[cfg(test)]
mod tests {
    use std::{cmp::Reverse, collections::BinaryHeap};

    #[test]
    fn pops_as_the_standard_heap_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut ours, mut standard) = (super::Heap::default(), BinaryHeap::new());
        for round in 0..40_000 {
            if random.u32(..100) < if round % 4000 < 2000 { 60 } else { 35 } {
                let key = random.u128(..500);
                ours.push(key);
                standard.push(Reverse(key));
            } else {
                assert_eq!(ours.pop(), standard.pop().map(|key| key.0));
            }
            assert_eq!(ours.keys().len(), standard.len());
        }
    }
}
