//! Where straight runs end, and which are worth running.
//!
//! Bit planes are read 64 positions at a time, as in Harabor and Grastien, "Improving Jump Point
//! Search", 2014. Here they hold the stops themselves, not the walls, so one scan serves every
//! diagonal rule, weight and link. Most runs end at a wall and find nothing; a byte of signs for
//! each position says so without a scan.

use super::Canonical;
use crate::{
    Point, Rect,
    kernel::State,
    map::{Layout, MoveMask, NavMap},
    types::movement::{Direction, Directions},
};

#[derive(Clone, Debug)]
pub(crate) struct Jumps {
    /// Jump points, and the last positions before walls. There is a plane for each straight
    /// direction, laid out so that its runs go up through the bits.
    stops: Vec<u64>,
    /// A bit's number is a first term, plus the others times the column and the row.
    terms: [[i32; 3]; 4],
    /// A straight direction's bit says that a run through here comes to a jump point, perhaps
    /// this one. The other four are [`halt_sign`]s.
    signs: Vec<u8>,
    /// What a position says by itself, by its moves and whether it is rough.
    own_signs: Box<[u8; 512]>,
}

/// The sign that a sweep in this direction ends here, at a jump point or a wall.
#[inline(always)]
pub(crate) const fn halt_sign(direction: Direction) -> u8 {
    16 << (direction.index() % 4)
}

/// Four empty planes, and a word more so that any 64 bits can be read.
fn no_stops(layout: &Layout) -> Vec<u64> {
    vec![0; 4 * layout.states() / 64 + 2]
}

fn terms(layout: &Layout) -> [[i32; 3]; 4] {
    let (columns, rows) = layout.padded_size();
    let (columns, rows, plane) = (columns as i32, rows as i32, layout.states() as i32);
    [[0, 1, columns], [plane, rows, 1], [3 * plane - 1, -1, -columns], [4 * plane - 1, -rows, -1]]
}

#[inline(always)]
fn bit([first, per_column, per_row]: [i32; 3], column: u32, row: u32) -> u32 {
    (first + per_column * column as i32 + per_row * row as i32) as u32
}

/// Copies a run of bits into a place that is clear.
fn copy_bits(source: &[u64], from: usize, target: &mut [u64], to: usize, length: usize) {
    for done in (0..length).step_by(64) {
        let (from, to) = (from + done, to + done);
        let both = u128::from(source[from / 64]) | u128::from(source[from / 64 + 1]) << 64;
        let moved = (both >> (from % 64) & ((1 << (length - done).min(64)) - 1)) << (to % 64);
        target[to / 64] |= moved as u64;
        target[to / 64 + 1] |= (moved >> 64) as u64;
    }
}

impl Jumps {
    pub(crate) fn new(map: &NavMap) -> Self {
        let (layout, rule) = (map.layout(), map.rules().diagonal);
        let canonical = Canonical::under(rule);
        let own_signs = Box::new(std::array::from_fn(|index| {
            let mask = MoveMask::open(index as u8);
            let is_jump_point =
                |direction: Direction| index > 255 || canonical.is_jump_point(direction, mask);
            let halts = rule.sweeps().filter(|&sweep| is_jump_point(sweep) || !mask.allows(sweep));
            halts.fold(Directions::STRAIGHT.such_that(is_jump_point), |signs, sweep| {
                signs | halt_sign(sweep)
            })
        }));
        let mut jumps = Self {
            stops: no_stops(layout),
            terms: terms(layout),
            signs: vec![0; layout.states()],
            own_signs,
        };
        // Most positions of most maps are of two kinds, which stop nothing.
        for (chunk, masks) in map.masks().chunks(16).enumerate() {
            let first = chunk * 16;
            if masks[0].is_featureless() && MoveMask::run(masks) == masks.len() {
                let signs = jumps.own_signs(masks[0]);
                jumps.signs[first..][..masks.len()].fill(signs);
                continue;
            }
            for (state, &mask) in (first..).zip(masks) {
                jumps.signs[state] = jumps.own_signs(mask);
                if !mask.is_featureless() {
                    jumps.write_stops(map, state as State);
                }
            }
        }
        jumps.spread_signs(map.masks(), layout.padded_size().0 as usize);
        jumps
    }

    /// The same tables, for another numbering of the map.
    pub(crate) fn reallocate(&mut self, old: &Layout, new: &Layout) {
        let blocked = self.own_signs(MoveMask::BLOCKED);
        new.take_over(old, &mut self.signs, &blocked);
        let (kept, mut stops) = (old.bounds().intersection(new.bounds()), no_stops(new));
        let [top, bottom, left, right] = kept.edges();
        // Each run of bits begins on the edge that its direction leads away from.
        let edges = [
            (left, kept.width()),
            (top, kept.height()),
            (right, kept.width()),
            (bottom, kept.height()),
        ];
        for (way, (edge, length)) in edges.into_iter().enumerate().take_while(|_| !kept.is_empty())
        {
            for at in edge.points() {
                let [from, to] = [old, new].map(|layout| {
                    let (column, row) = layout.column_and_row(layout.state_inside(at));
                    bit(terms(layout)[way], column, row) as usize
                });
                copy_bits(&self.stops, from, &mut stops, to, length);
            }
        }
        (self.stops, self.terms) = (stops, terms(new));
    }

    #[inline(always)]
    fn own_signs(&self, mask: MoveMask) -> u8 {
        self.own_signs[usize::from(mask.is_rough()) << 8 | usize::from(mask.moves())]
    }

    #[inline]
    fn write_stops(&mut self, map: &NavMap, state: State) {
        let (mask, (column, row)) = (map.mask(state), map.layout().column_and_row(state));
        let stops = if mask.is_open() { self.own_signs(mask) | !mask.moves() } else { 0 };
        for number in 0..4 {
            let bit = self.bit(Direction::from_number(number), column, row);
            let word = &mut self.stops[bit as usize / 64];
            *word = *word & !(1 << (bit % 64)) | u64::from(stops >> number & 1) << (bit % 64);
        }
    }

    /// Passes each jump point's sign back along the runs that lead to it, over the whole map.
    fn spread_signs(&mut self, masks: &[MoveMask], columns: usize) {
        let inherit = |sign: &mut u8, mask: &MoveMask, next: u8, direction: Direction| {
            *sign |= next & mask.moves() & direction.bit();
            *sign
        };
        let all = self.signs.iter_mut().zip(masks);
        all.fold(0, |next, (sign, mask)| inherit(sign, mask, next, Direction::WEST));
        let all = self.signs.iter_mut().zip(masks);
        all.rfold(0, |next, (sign, mask)| inherit(sign, mask, next, Direction::EAST));
        let boundaries = (columns..masks.len()).step_by(columns);
        for boundary in boundaries.clone() {
            let (above, below) = self.signs[boundary - columns..].split_at_mut(columns);
            for ((sign, mask), next) in below.iter_mut().zip(&masks[boundary..]).zip(above) {
                inherit(sign, mask, *next, Direction::NORTH);
            }
        }
        for boundary in boundaries.rev() {
            let (above, below) = self.signs[boundary - columns..].split_at_mut(columns);
            for ((sign, mask), next) in
                above.iter_mut().zip(&masks[boundary - columns..]).zip(below)
            {
                inherit(sign, mask, *next, Direction::SOUTH);
            }
        }
    }

    /// Catches up with changed positions in `area`, and with the runs that lead into it.
    pub(crate) fn refresh(&mut self, map: &NavMap, area: Rect) {
        let layout = map.layout();
        for state in layout.rows(area).flatten() {
            self.write_stops(map, state);
            self.signs[state as usize] = self.own_signs(map.mask(state));
        }
        for direction in Directions::STRAIGHT {
            let (dx, dy) = direction.delta();
            let depth = if dx == 0 { area.height() } else { area.width() };
            let ahead = |at: Point| at.shifted(dx * (depth as i32 - 1), dy * (depth as i32 - 1));
            let far_edge = area.intersection(Rect { min: ahead(area.min), max: ahead(area.max) });
            for mut state in layout.rows(far_edge).flatten() {
                for steps_back in 1.. {
                    let mask = map.mask(state);
                    if steps_back > depth && !mask.is_open() {
                        break;
                    }
                    let inherited =
                        self.signs[layout.step(state, direction) as usize] & mask.moves();
                    let change = (self.signs[state as usize] ^ (self.own_signs(mask) | inherited))
                        & direction.bit();
                    if steps_back > depth && change == 0 {
                        break;
                    }
                    self.signs[state as usize] ^= change;
                    state = layout.step(state, direction.opposite());
                }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn signs(&self) -> &[u8] {
        &self.signs
    }

    /// A position's place in the plane of a straight direction. A step that way adds one.
    #[inline(always)]
    pub(crate) fn bit(&self, direction: Direction, column: u32, row: u32) -> u32 {
        bit(self.terms[direction.index() % 4], column, row)
    }

    /// As [`run`](Self::run), looking no further than `most` steps.
    #[inline]
    pub(crate) fn run_within(&self, from: u32, most: u32) -> u32 {
        let mut index = (from + 1) / 64;
        let mut word = self.stops[index as usize] & u64::MAX << ((from + 1) % 64);
        while word == 0 && index < (from + most) / 64 {
            index += 1;
            word = self.stops[index as usize];
        }
        (index * 64 + word.trailing_zeros() - from).min(most)
    }

    /// The length of the run from a position whose next step is legal.
    #[inline(always)]
    pub(crate) fn run(&self, from: u32) -> u32 {
        let mut index = (from + 1) / 64;
        let mut word = self.stops[index as usize] & u64::MAX << ((from + 1) % 64);
        while word == 0 {
            index += 1;
            word = self.stops[index as usize];
        }
        index * 64 + word.trailing_zeros() - from
    }
}
