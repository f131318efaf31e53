//! Many short lists in one block of memory.

use std::ops::Range;

use super::words::{Damaged, Reader, Writer};

#[derive(Clone, Debug)]
pub(super) struct Rows<T> {
    starts: Vec<u32>,
    pub(super) items: Vec<T>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T> Rows<T> {
    pub(super) fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.extend(row);
        self.starts.push(self.items.len() as u32);
    }

    #[inline]
    pub(super) fn len(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    /// Where a row's items are among all of them.
    #[inline]
    pub(super) fn places(&self, row: u32) -> Range<usize> {
        self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize
    }

    #[inline]
    pub(super) fn row(&self, row: u32) -> &[T] {
        &self.items[self.places(row)]
    }

    /// Brings rows into the cache by reading a `word` of each cache line. The reads do not depend on
    /// each other, so the processor waits for them all at once.
    #[inline]
    pub(super) fn fetch(&self, rows: impl Iterator<Item = u32>, word: impl Fn(&T) -> u32) {
        let lines = rows.flat_map(|row| self.row(row).iter().step_by(64 / size_of::<T>()));
        std::hint::black_box(lines.fold(0, |all, item| all | word(item)));
    }

    /// The same for the start of each row alone.
    #[inline]
    pub(super) fn fetch_firsts(&self, rows: impl Iterator<Item = u32>, word: impl Fn(&T) -> u32) {
        let firsts = rows.filter_map(|row| self.items.get(self.starts[row as usize] as usize));
        std::hint::black_box(firsts.fold(0, |all, item| all | word(item)));
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }

    pub(super) fn save<const N: usize>(&self, to: &mut Writer, words: impl Fn(&T) -> [u32; N]) {
        to.list(&self.starts, |&start| [start]);
        to.list(&self.items, words);
    }

    pub(super) fn load<const N: usize>(
        from: &mut Reader<'_>,
        item: impl Fn([u32; N]) -> T,
    ) -> Result<Self, Damaged> {
        let starts: Vec<u32> = from.list()?.map(|[start]| start).collect();
        let items: Vec<T> = from.list()?.map(item).collect();
        Damaged::unless(starts.is_sorted() && starts.last() == Some(&(items.len() as u32)))?;
        Ok(Self { starts, items })
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.starts.shrink_to_fit();
        self.items.shrink_to_fit();
    }
}
