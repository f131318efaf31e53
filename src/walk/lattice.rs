//! The map as rows of open and blocked squares, read a word at a time.
//!
//! Columns and rows are counted from the blocked border. The lattice
//! point (x, y) is the top left corner of the square (x, y), and *line* y is the top of row y.

use super::fences::Fences;
use crate::{Point, kernel::State, types::vector::Vector};

const BITS: usize = usize::BITS as usize;

/// Lengths that differ by less are taken as equal. It is far above the rounding of a coordinate,
/// and far below the 1 / 32,768 by which a line between two lattice points can miss a third.
pub(super) const SLACK: f64 = 1e-9;

/// A lattice point with walls in just one quarter round it, or the tip of a thin wall. Shortest ways
/// bend only at these.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub(super) x: i32,
    pub(super) y: i32,
    /// The signs of the way from the point into its wall. At a tip, one of them is zero.
    pub(super) wall: [i32; 2],
}

impl Corner {
    #[inline]
    pub(super) fn point(self) -> Vector {
        Vector::new(self.x, self.y)
    }

    pub(super) fn is_tip(self) -> bool {
        self.wall.contains(&0)
    }

    /// A vector with its axes flipped so that the wall lies where both are positive.
    #[inline]
    pub(super) fn facing(self, vector: Vector) -> Vector {
        Vector::new(vector.x * f64::from(self.wall[0]), vector.y * f64::from(self.wall[1]))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Lattice<'a> {
    pub(super) open: &'a [usize],
    /// None if there are no thin walls.
    pub(super) fences: Option<&'a Fences>,
    pub(super) columns: i32,
    pub(super) rows: i32,
}

impl Lattice<'_> {
    /// About how many runs of blocked squares there are, and how many obstacles they make.
    pub(super) fn count_walls(&self) -> [u64; 2] {
        let (words, shift) = (self.columns as usize / BITS, self.columns as usize % BITS);
        let count_runs = |blocked: usize| u64::from((blocked & !(blocked << 1)).count_ones());
        let (mut runs, mut joins) = (0, 0);
        for (own, below) in self.open.iter().zip(self.open[words..].windows(2)) {
            let below = below[0] >> shift | below[1] << 1 << (BITS - 1 - shift);
            (runs, joins) = (runs + count_runs(!own), joins + count_runs(!own & !below));
        }
        // Each run that lies on another joins two obstacles, unless it closes a loop.
        [runs, runs.saturating_sub(joins)]
    }

    /// Whether a position is on the map, or within `slack` of it.
    pub(super) fn contains(&self, at: Vector, slack: f64) -> bool {
        let fits = |it: f64, count: i32| (1.0 - slack..=f64::from(count - 1) + slack).contains(&it);
        fits(at.x, self.columns) && fits(at.y, self.rows)
    }

    #[inline(always)]
    pub(super) fn state(&self, x: i32, y: i32) -> State {
        (y * self.columns + x) as State
    }

    #[inline(always)]
    pub(super) fn is_open(&self, x: i32, row: i32) -> bool {
        let bit = self.state(x, row) as usize;
        self.open[bit / BITS] >> (bit % BITS) & 1 == 1
    }

    /// The open squares that hold or touch a position on the map.
    pub(super) fn squares_at(&self, at: Vector) -> impl Iterator<Item = Point> {
        let both = |it: f64| it.ceil() as i32 - 1..=it.floor() as i32;
        let squares = both(at.y).flat_map(move |y| both(at.x).map(move |x| Point::new(x, y)));
        squares.filter(|it| self.is_open(it.x, it.y))
    }

    /// The first blocked column from `x` on. The border ends the search.
    #[inline(always)]
    pub(super) fn run_end(&self, x: i32, row: i32) -> i32 {
        let bit = self.state(x, row) as usize;
        let (mut index, mut word) = (bit / BITS, !self.open[bit / BITS] >> (bit % BITS));
        let mut first = bit;
        while word == 0 {
            index += 1;
            (word, first) = (!self.open[index], index * BITS);
        }
        x + (first + word.trailing_zeros() as usize - bit) as i32
    }

    /// The column after the last blocked one up to `x`.
    #[inline(always)]
    pub(super) fn run_start(&self, x: i32, row: i32) -> i32 {
        let bit = self.state(x, row) as usize;
        let (mut index, mut word) = (bit / BITS, !self.open[bit / BITS] << (BITS - 1 - bit % BITS));
        let mut last = bit;
        while word == 0 {
            index -= 1;
            (word, last) = (!self.open[index], index * BITS + BITS - 1);
        }
        x + 1 - (bit + word.leading_zeros() as usize - last) as i32
    }

    /// The first open column from `x` up to `last`, or some column after `last`.
    #[inline(always)]
    pub(super) fn wall_end(&self, mut x: i32, last: i32, row: i32) -> i32 {
        while x <= last {
            let bit = self.state(x, row) as usize;
            let word = self.open[bit / BITS] >> (bit % BITS);
            if word != 0 {
                return x + word.trailing_zeros() as i32;
            }
            x += (BITS - bit % BITS) as i32;
        }
        x
    }

    /// Each run of blocked squares among the columns `first..=last`, by the x of its two ends.
    pub(super) fn walls(&self, row: i32, first: i32, last: i32) -> impl Iterator<Item = [i32; 2]> {
        let (mut x, last) = (first.max(0), last.min(self.columns - 1));
        std::iter::from_fn(move || {
            let start = Some(x).filter(|&x| x <= last).map(|x| self.run_end(x, row))?;
            x = self.wall_end(start, last, row).min(last + 1);
            (start <= last).then_some([start, x])
        })
    }

    /// The corner, if any, at which a ray along a line from the lattice point `x` ends, and its x.
    #[inline]
    pub(super) fn slide(&self, x: i32, line: i32, sign: i32) -> (Option<Corner>, i32) {
        let ahead = |x: i32| [line - 1, line].map(|row| self.is_open(x + (sign - 1) / 2, row));
        let before = ahead(x);
        if before == [false; 2] {
            return (None, x);
        }
        let mut end = x + sign;
        let mut after = ahead(end);
        while after == before {
            end += sign;
            after = ahead(end);
        }
        let wall = match (before, after) {
            ([true, true], [above, below]) if above != below => Some([sign, i32::from(above)]),
            ([above, _], [true, true]) => Some([-sign, i32::from(above)]),
            _ => None,
        };
        (wall.map(|[dx, below]| Corner { x: end, y: line, wall: [dx, 2 * below - 1] }), end)
    }
}
