//! Which tiles are walkable, and at what weight.

use std::{collections::BTreeMap, ops::Range};

use bitvec::vec::BitVec;

use super::Layout;
use crate::{
    kernel::State,
    types::cost::{Cost, DiagonalLength},
};

/// How many tiles [`Terrain::window`] reads.
pub(super) const WINDOW: usize = 18;

/// One of the distinct weights on the map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Class {
    pub(crate) weight: f64,
    /// Of a straight step and of a diagonal one.
    pub(crate) costs: [Cost; 2],
    pub(crate) tiles: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    open: BitVec,
    /// Each tile's place in `palette`. Empty until a second weight appears, and read as all zero.
    classes: Vec<u8>,
    /// Takes the place of `classes` once there are more than a byte can number.
    wide_classes: Vec<u32>,
    palette: Vec<Class>,
    /// The classes that have tiles, by their weight's bits, which sort as positive floats do.
    in_use: BTreeMap<u64, u32>,
    unused: Vec<u32>,
    diagonal: DiagonalLength,
    open_tiles: usize,
}

impl Terrain {
    pub(crate) fn blocked(states: usize, diagonal: DiagonalLength) -> Self {
        Self {
            open: BitVec::repeat(false, states),
            classes: Vec::new(),
            wide_classes: Vec::new(),
            palette: vec![Class { weight: 1.0, costs: diagonal.step_costs(1.0), tiles: 0 }],
            in_use: BTreeMap::new(),
            unused: vec![0],
            diagonal,
            open_tiles: 0,
        }
    }

    pub(crate) fn set_diagonal_length(&mut self, diagonal: DiagonalLength) {
        self.diagonal = diagonal;
        for class in &mut self.palette {
            class.costs = diagonal.step_costs(class.weight);
        }
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, state: State) -> bool {
        self.open.as_raw_slice()[(state / usize::BITS) as usize] >> (state % usize::BITS) & 1 == 1
    }

    /// A bit for each tile by its number, the first lowest.
    pub(crate) fn open_words(&self) -> &[usize] {
        self.open.as_raw_slice()
    }

    /// The open bits of consecutive tiles, the first lowest.
    #[inline]
    pub(super) fn window(&self, first: State) -> usize {
        let (words, shift) =
            (&self.open.as_raw_slice()[(first / usize::BITS) as usize..], first % usize::BITS);
        let rest = words.get(1).map_or(0, |word| word << 1 << (usize::BITS - 1 - shift));
        (words[0] >> shift | rest) & ((1 << WINDOW) - 1)
    }

    /// Equal for open tiles of equal weight, and meaningless for blocked ones.
    #[inline(always)]
    pub(crate) fn class_number(&self, state: State) -> u32 {
        match self.classes.get(state as usize) {
            Some(&number) => u32::from(number),
            None => self.wide_classes.get(state as usize).copied().unwrap_or(0),
        }
    }

    #[inline(always)]
    pub(crate) fn class(&self, state: State) -> &Class {
        &self.palette[self.class_number(state) as usize]
    }

    #[inline]
    pub(crate) fn weight(&self, state: State) -> Option<f64> {
        self.is_open(state).then(|| self.class(state).weight)
    }

    pub(crate) fn is_uniform(&self) -> bool {
        self.in_use.len() <= 1
    }

    /// The distinct weights on the map, the lightest first.
    pub(crate) fn classes(&self) -> impl Iterator<Item = &Class> {
        self.in_use.values().map(|&number| &self.palette[number as usize])
    }

    /// The memory of a terrain made afresh with these weights, whatever edits led to them.
    pub(crate) fn bytes(&self) -> usize {
        let classes = match self.in_use.len() {
            0..=1 => 0,
            2..=256 => self.open.len(),
            _ => 4 * self.open.len(),
        };
        self.open.len() / 8 + classes + self.in_use.len() * 2 * size_of::<Class>()
    }

    pub(crate) fn lightest(&self) -> &Class {
        &self.palette[self.in_use.first_key_value().map_or(0, |(_, &number)| number as usize)]
    }

    pub(crate) fn heaviest(&self) -> &Class {
        &self.palette[self.in_use.last_key_value().map_or(0, |(_, &number)| number as usize)]
    }

    pub(crate) fn open_tiles(&self) -> usize {
        self.open_tiles
    }

    /// The same terrain, for another numbering of the map.
    pub(super) fn reallocate(&mut self, old: &Layout, new: &Layout) {
        let (mut open, kept) =
            (BitVec::repeat(false, new.states()), old.bounds().intersection(new.bounds()));
        let places = |row: Range<State>| row.start as usize..row.end as usize;
        for (from, to) in old.rows(kept).zip(new.rows(kept)) {
            open[places(to)].copy_from_bitslice(&self.open[places(from)]);
        }
        self.open = open;
        if !self.classes.is_empty() {
            new.take_over(old, &mut self.classes, &0);
        } else if !self.wide_classes.is_empty() {
            new.take_over(old, &mut self.wide_classes, &0);
        }
    }

    /// Opens consecutive blocked tiles.
    pub(super) fn fill(&mut self, tiles: Range<State>, weight: f64) {
        let (number, tiles) = (self.class_for(weight), tiles.start as usize..tiles.end as usize);
        self.palette[number as usize].tiles += tiles.len() as u32;
        self.open_tiles += tiles.len();
        if tiles.len() == 1 {
            self.open.set(tiles.start, true);
        } else {
            self.open[tiles.clone()].fill(true);
        }
        if let Some(classes) = self.classes.get_mut(tiles.clone()) {
            classes.fill(number as u8);
        } else if let Some(classes) = self.wide_classes.get_mut(tiles) {
            classes.fill(number);
        }
    }

    /// Returns whether anything changed.
    pub(crate) fn set(&mut self, state: State, weight: Option<f64>) -> bool {
        let old = self.weight(state);
        if old == weight {
            return false;
        }
        if let Some(old) = old {
            let number = self.class_number(state);
            self.open.set(state as usize, false);
            self.palette[number as usize].tiles -= 1;
            self.open_tiles -= 1;
            if self.palette[number as usize].tiles == 0 {
                self.in_use.remove(&old.to_bits());
                self.unused.push(number);
            }
        }
        if let Some(weight) = weight {
            self.fill(state..state + 1, weight);
        }
        true
    }

    fn class_for(&mut self, weight: f64) -> u32 {
        *self.in_use.entry(weight.to_bits()).or_insert_with(|| {
            let class = Class { weight, costs: self.diagonal.step_costs(weight), tiles: 0 };
            if let Some(number) = self.unused.pop() {
                self.palette[number as usize] = class;
                return number;
            }
            match self.palette.len() {
                1 => self.classes = vec![0; self.open.len()],
                256 => {
                    self.wide_classes =
                        std::mem::take(&mut self.classes).into_iter().map(u32::from).collect();
                }
                _ => {}
            }
            self.palette.push(class);
            self.palette.len() as u32 - 1
        })
    }
}
