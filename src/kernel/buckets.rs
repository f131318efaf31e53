//! Keys sorted only roughly, by their totals, until their turn is near.
//!
//! A large heap spends most of a search's time on keys that are far from their turn, and many of
//! those never get one. Here each waits in a bucket, and only the least bucket is ever sorted.

const COUNT: usize = 1024;
const WORDS: usize = COUNT / 64;
const END: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    /// A key's bucket is its total shifted down by this.
    shift: u32,
    /// The number of the bucket being sorted. The ring holds those just above it.
    current: u64,
    /// What is left of that bucket, the least last.
    sorted: Vec<u128>,
    /// By place in the ring: a bit if the bucket holds anything, and the first link of its list.
    filled: [u64; WORDS],
    firsts: Vec<u32>,
    /// A key's two halves, and the next link of a bucket or of those that are spare.
    links: Vec<([u64; 2], u32)>,
    spare: u32,
    waiting: usize,
}

impl Buckets {
    /// Empties the buckets, and makes each at most `width` wide.
    pub(super) fn reset(&mut self, width: u64) {
        self.sorted.clear();
        self.links.clear();
        (self.shift, self.current) = (width.max(1).ilog2(), 0);
        (self.filled, self.spare, self.waiting) = ([0; WORDS], END, 0);
    }

    /// Moves the ring to where the search has got to, if it is empty.
    #[inline]
    pub(super) fn follow(&mut self, total: u64) {
        if self.waiting == 0 && self.sorted.is_empty() {
            self.firsts.resize(COUNT, END);
            self.current = total >> self.shift;
        }
    }

    /// Returns false for a key that is before or beyond the ring.
    #[inline(always)]
    pub(super) fn push(&mut self, total: u64, rest: u64) -> bool {
        let bucket = total >> self.shift;
        let place = bucket as usize % COUNT;
        let ahead = bucket.wrapping_sub(self.current).wrapping_sub(1);
        let Some(first) = self.firsts.get_mut(place).filter(|_| ahead < COUNT as u64 - 1) else {
            return false;
        };
        let (word, bit) = (&mut self.filled[place / 64], 1 << (place % 64));
        let link = ([total, rest], std::hint::select_unpredictable(*word & bit != 0, *first, END));
        if let Some(spare) = self.links.get_mut(self.spare as usize) {
            *first = self.spare;
            self.spare = std::mem::replace(spare, link).1;
        } else {
            *first = self.links.len() as u32;
            self.links.push(link);
        }
        *word |= bit;
        self.waiting += 1;
        true
    }

    /// The least key, or the greatest number if there is none.
    #[inline(always)]
    pub(super) fn least(&mut self) -> u128 {
        if self.sorted.is_empty() && self.waiting > 0 {
            self.sort_next();
        }
        self.sorted.last().copied().unwrap_or(u128::MAX)
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u128> {
        self.sorted.pop()
    }

    #[inline(never)]
    fn sort_next(&mut self) {
        let place = loop {
            let place = self.current as usize % COUNT;
            let above = self.filled[place / 64] >> (place % 64);
            self.current += u64::from(above.trailing_zeros()).min(64 - place as u64 % 64);
            if above != 0 {
                break self.current as usize % COUNT;
            }
        };
        self.filled[place / 64] &= !(1 << (place % 64));
        let mut link = self.firsts[place];
        while let Some((halves, next)) = self.links.get_mut(link as usize) {
            self.sorted.push(join(*halves));
            (link, *next, self.spare) = (*next, self.spare, link);
        }
        self.waiting -= self.sorted.len();
        self.sorted.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// In no order.
    pub(super) fn keys(&self) -> impl Iterator<Item = u128> {
        let places = (0..COUNT).filter(|place| self.filled[place / 64] >> (place % 64) & 1 == 1);
        let link = |number: u32| self.links.get(number as usize);
        let lists = places.flat_map(move |place| {
            std::iter::successors(link(self.firsts[place]), move |it| link(it.1))
        });
        lists.map(|link| join(link.0)).chain(self.sorted.iter().copied())
    }
}

#[inline(always)]
pub(super) fn join([total, rest]: [u64; 2]) -> u128 {
    u128::from(total) << 64 | u128::from(rest)
}
