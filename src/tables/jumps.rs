//! Where straight runs end, as bit planes that are read 64 positions at a time.
//!
//! See Harabor and Grastien, "Improving Jump Point Search", 2014. Here the planes hold the stops
//! themselves, not the walls, so one scan serves every diagonal rule, weight and link.

use super::Canonical;
use crate::{
    Rect,
    movement::{Direction, Directions},
    navmap::{Cell, NavMap},
};

#[derive(Clone, Copy, Debug, Default)]
struct Word {
    /// Jump points, and the last position before a wall.
    stops: u64,
    jump_points: u64,
}

/// One plane for each straight direction, laid out so that its runs go up through the bits.
#[derive(Clone, Debug)]
pub(crate) struct Jumps {
    words: Vec<Word>,
    /// A bit's number is a first term, plus the others times the column and the row.
    terms: [[i32; 3]; 4],
}

impl Jumps {
    pub(crate) fn new(map: &NavMap) -> Self {
        let (columns, rows) = map.layout().padded_size();
        let (columns, rows) = (columns as i32, rows as i32);
        let plane = columns * rows;
        let mut jumps = Self {
            words: vec![Word::default(); 4 * plane as usize / 64 + 1],
            terms: [
                [0, 1, columns],
                [plane, rows, 1],
                [3 * plane - 1, -1, -columns],
                [4 * plane - 1, -rows, -1],
            ],
        };
        // Most cells of most maps are like these two, and stop nothing.
        jumps
            .write(map, map.layout().bounds(), |cell| cell != Cell::BLOCKED && cell != Cell::CLEAR);
        jumps
    }

    pub(crate) fn refresh(&mut self, map: &NavMap, area: Rect) {
        self.write(map, area, |_| true);
    }

    fn write(&mut self, map: &NavMap, area: Rect, may_differ: impl Fn(Cell) -> bool) {
        let canonical = Canonical::under(map.rules().diagonal);
        for state in map.layout().rows(area).flatten().filter(|&state| may_differ(map.cell(state)))
        {
            let (cell, (column, row)) = (map.cell(state), map.layout().column_and_row(state));
            for direction in Directions::STRAIGHT {
                let is_jump_point = canonical.is_jump_point(direction, cell);
                let is_stop = is_jump_point || cell.is_open() && !cell.allows(direction);
                let bit = self.bit(direction, column, row);
                let (word, shift) = (&mut self.words[bit as usize / 64], bit % 64);
                word.stops = word.stops & !(1 << shift) | u64::from(is_stop) << shift;
                word.jump_points =
                    word.jump_points & !(1 << shift) | u64::from(is_jump_point) << shift;
            }
        }
    }

    /// A position's place in the plane of a straight direction. A step that way adds one.
    #[inline(always)]
    pub(crate) fn bit(&self, direction: Direction, column: u32, row: u32) -> u32 {
        let [first, per_column, per_row] = self.terms[direction.index() % 4];
        (first + per_column * column as i32 + per_row * row as i32) as u32
    }

    /// How a bit's number in the plane of `straight` changes with a step in `direction`.
    #[inline(always)]
    pub(crate) fn stride(&self, straight: Direction, direction: Direction) -> i32 {
        let ([_, per_column, per_row], (dx, dy)) =
            (self.terms[straight.index() % 4], direction.delta());
        per_column * dx + per_row * dy
    }

    /// The length of the run from a position whose next step is legal, and whether it ends at a
    /// jump point and not merely at a wall.
    #[inline(always)]
    pub(crate) fn run(&self, from: u32) -> (u32, bool) {
        let mut index = (from + 1) / 64;
        let mut word = self.words[index as usize];
        word.stops &= u64::MAX << ((from + 1) % 64);
        while word.stops == 0 {
            index += 1;
            word = self.words[index as usize];
        }
        let shift = word.stops.trailing_zeros();
        (index * 64 + shift - from, word.jump_points >> shift & 1 == 1)
    }
}
