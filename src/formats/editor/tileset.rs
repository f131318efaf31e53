//! What the values in a layer's cells stand for.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use rustc_hash::FxHashMap;

use super::{Affine, Figure, Pair, Properties};
use crate::Error;

/// Each tileset by its first value. An LDtk layer has one, from 0.
#[derive(Debug, Default)]
pub(crate) struct Palette(pub BTreeMap<u32, Arc<Tileset>>);

/// A Tiled or LDtk tileset, or the values of an IntGrid.
#[derive(Debug, Default)]
pub(crate) struct Tileset {
    /// The tiles that the file says anything about, counted from the set's first.
    pub entries: FxHashMap<u32, Entry>,
    pub count: Option<u32>,
    /// Why it could not be found. That matters only to a mark that asks about one of its tiles.
    pub missing: Option<Arc<Error>>,
    /// The size of its pictures in pixels, and how far from their places they are drawn.
    pub size: Pair,
    pub offset: Pair,
    /// The size at which a tile layer draws them, if not their own.
    pub drawn_size: Option<Pair>,
    pub keeps_aspect: bool,
    /// Where a tile object's position is on its picture, from 0 to 1, if the tileset says.
    pub anchor: Option<Pair>,
}

#[derive(Debug, Default)]
pub(crate) struct Entry {
    /// A Tiled tile's class, or an IntGrid value's name.
    pub name: Arc<str>,
    /// An LDtk tile's enum tags, or an IntGrid value's group.
    pub tags: Vec<Arc<str>>,
    pub properties: Properties,
    /// Its collision shapes, on its picture.
    pub shapes: Vec<Figure>,
    /// The size of its picture, if it has one to itself.
    pub size: Option<Pair>,
}

impl Palette {
    /// The set that a value is in, and its number there.
    pub fn find(&self, value: u32) -> Option<(&Arc<Tileset>, u32)> {
        self.0.range(..=value).next_back().map(|(first, set)| (set, value - first))
    }

    pub(crate) fn entry(&self, value: u32) -> Option<&Entry> {
        self.find(value).and_then(|(set, id)| set.entries.get(&id))
    }

    /// Whether the file gives this value a meaning, or may do so in a tileset that is missing.
    pub(crate) fn defines(&self, value: u32) -> bool {
        self.find(value).is_some_and(|(set, id)| {
            set.entries.contains_key(&id) || set.count > Some(id) || set.missing.is_some()
        })
    }

    /// Refuses a value whose tileset is missing.
    pub(crate) fn require(&self, value: u32) -> Result<(), Error> {
        let missing = self.find(value).and_then(|(set, _)| set.missing.as_deref());
        missing.cloned().map_or(Ok(()), Err)
    }

    /// The entries of each set, once however often the map lists it.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        let mut seen = HashSet::new();
        let sets = self.0.values().filter(move |set| seen.insert(Arc::as_ptr(set)));
        sets.flat_map(|set| set.entries.values())
    }
}

impl Tileset {
    pub fn size_of(&self, id: u32) -> Pair {
        self.entries.get(&id).and_then(|entry| entry.size).unwrap_or(self.size)
    }

    /// Where Tiled draws the pixels of a tile that fills a box of `size`, from the box's bottom
    /// left corner. `flips` are those of a [`Cell`](super::Cell).
    pub fn drawn(&self, id: u32, size: Pair, flips: u8, is_hexagonal: bool) -> Affine {
        let (own, has) = (self.size_of(id), |bit: u8| flips & bit != 0);
        let scale = [0, 1].map(|axis| size[axis] / own[axis]);
        let scale = if self.keeps_aspect { [scale[0].min(scale[1]); 2] } else { scale };
        let mirror = Affine::scale([8, 4].map(|bit| if has(bit) { -1.0 } else { 1.0 }));
        let flip = if is_hexagonal {
            // On a hexagonal map the two low bits turn the tile by 60 and by 120 degrees.
            mirror.then(Affine::rotation(60.0 * f64::from(has(2)) + 120.0 * f64::from(has(1))))
        } else if has(2) {
            // A tile whose sides are swapped keeps its bottom left corner.
            let transpose = Affine { origin: [0.0; 2], across: [0.0, 1.0], down: [1.0, 0.0] };
            transpose.then(mirror).shifted([(size[1] - size[0]) / 2.0; 2])
        } else {
            mirror
        };
        let centred = Affine::IDENTITY.shifted(own.map(|side| -side / 2.0));
        let offset = [0, 1].map(|axis| self.offset[axis] * scale[axis]);
        let placed = centred.then(Affine::scale(scale)).then(flip);
        placed.shifted([size[0] / 2.0, -size[1] / 2.0]).shifted(offset)
    }
}
