//! The bytes that prepared tables are saved as.
//!
//! A file is the signature, the version, a fingerprint of the map, the tables, and a checksum of all
//! that. Every number is a little-endian word of 32 bits, and each list starts with its length.

use xxhash_rust::xxh64::{Xxh64, xxh64};

use crate::{
    Error,
    map::{NavMap, View},
    types::movement::Directions,
};

const SIGNATURE: &[u8; 8] = b"tilepath";
const VERSION: u32 = 1;

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub(super) fn new(map: &NavMap, capacity: usize) -> Self {
        let mut writer = Self(Vec::with_capacity(capacity + 64));
        writer.0.extend(SIGNATURE);
        writer.word(VERSION);
        writer.long(fingerprint(map));
        writer
    }

    pub(super) fn word(&mut self, word: u32) {
        self.0.extend(word.to_le_bytes());
    }

    pub(super) fn long(&mut self, long: u64) {
        self.0.extend(long.to_le_bytes());
    }

    pub(super) fn list<T, const N: usize>(&mut self, items: &[T], words: impl Fn(&T) -> [u32; N]) {
        self.word(items.len() as u32);
        self.0.extend(items.iter().flat_map(words).flat_map(u32::to_le_bytes));
    }

    /// Whether there is a value, and then the value.
    pub(super) fn optional<T>(&mut self, value: Option<&T>, save: impl FnOnce(&T, &mut Self)) {
        self.word(u32::from(value.is_some()));
        value.inspect(|value| save(value, self));
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.long(xxh64(&self.0, 0));
        self.0
    }
}

/// The data ends early, or holds something that no preparation could have made.
pub(super) struct Damaged;

impl Damaged {
    pub(super) fn unless(is_sound: bool) -> Result<(), Self> {
        if is_sound { Ok(()) } else { Err(Self) }
    }
}

impl From<Damaged> for Error {
    fn from(_: Damaged) -> Self {
        Self::invalid("the prepared data is damaged or cut short; prepare the map again")
    }
}

pub(super) struct Reader<'a>(&'a [[u8; 4]]);

impl<'a> Reader<'a> {
    /// Checks everything around the tables.
    pub(super) fn new(bytes: &'a [u8], map: &NavMap) -> Result<Self, Error> {
        let Some(body) = bytes.strip_prefix(SIGNATURE) else {
            return Err(Error::invalid("this is not data that save_prepared wrote"));
        };
        let mut reader = Self(body.split_last_chunk::<8>().ok_or(Damaged)?.0.as_chunks().0);
        let version = reader.word()?;
        if version != VERSION {
            return Err(Error::Unsupported(format!(
                "the prepared data is of version {version}, and this release reads version {VERSION}"
            )));
        }
        let (checked, checksum) = bytes.split_last_chunk::<8>().ok_or(Damaged)?;
        Damaged::unless(xxh64(checked, 0).to_le_bytes() == *checksum)?;
        if reader.long()? != fingerprint(map) {
            let message = "the prepared data is for another map or another way of moving";
            return Err(Error::Outdated(message.to_owned()));
        }
        Ok(reader)
    }

    pub(super) fn word(&mut self) -> Result<u32, Damaged> {
        self.0.split_off_first().map(|&word| u32::from_le_bytes(word)).ok_or(Damaged)
    }

    pub(super) fn long(&mut self) -> Result<u64, Damaged> {
        Ok(u64::from(self.word()?) | u64::from(self.word()?) << 32)
    }

    pub(super) fn list<const N: usize>(
        &mut self,
    ) -> Result<impl ExactSizeIterator<Item = [u32; N]> + use<'a, N>, Damaged> {
        let words = (self.word()? as usize).checked_mul(N).ok_or(Damaged)?;
        let items = self.0.split_off(..words).ok_or(Damaged)?.as_chunks::<N>().0;
        Ok(items.iter().map(|item| item.map(u32::from_le_bytes)))
    }

    pub(super) fn optional<T>(
        &mut self,
        load: impl FnOnce(&mut Self) -> Result<T, Damaged>,
    ) -> Result<Option<T>, Damaged> {
        (self.word()? != 0).then(|| load(self)).transpose()
    }
}

/// A hash of everything that decides where a unit may step and at what price.
fn fingerprint(map: &NavMap) -> u64 {
    let (view, rules, mut hash) = (View::plain(map), map.rules(), Xxh64::new(0));
    let bounds = map.layout().bounds();
    let shape =
        [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y, map.geometry().floor_height];
    let mut bytes: Vec<u8> = shape.into_iter().flat_map(i32::to_le_bytes).collect();
    bytes.extend(rules.diagonal_length.exact.to_le_bytes());
    let names = [
        Some(rules.diagonal.name()),
        rules.tiling.stagger().map(|_| rules.tiling.name()),
        rules.wrap.map(crate::Wrap::name),
    ];
    bytes.extend(names.into_iter().flatten().flat_map(str::bytes));
    for (from, to, cost) in map.links().passages() {
        bytes.extend([from.x, from.y, to.x, to.y].into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(cost.to_le_bytes());
    }
    for row in map.layout().rows(bounds) {
        for state in row {
            let moves = map.mask(state).moves() & view.directions();
            bytes.push(moves);
            bytes.extend(map.positions().weight(state).unwrap_or(0.0).to_le_bytes());
            if let Some(costs) = map.step_costs() {
                bytes.extend(Directions(moves).flat_map(|to| costs.extra(state, to).to_le_bytes()));
            }
        }
        hash.update(&bytes);
        bytes.clear();
    }
    hash.digest()
}
