//! A connected part of a map.

use crate::{Point, Rect};

/// The positions that moves connect: a room, an island or a cave. See
/// [`Pathfinder::region`](crate::Pathfinder::region).
///
/// It describes the map as it was when asked, whatever edits led there. Two positions are in one
/// region if their `Region`s are equal.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder, Rect};
///
/// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".#..\n##.#")?, '.');
/// let room = pathfinder.region((2, 1)).unwrap();
/// assert_eq!((room.first(), room.size(), room.bounds()), ((2, 0).into(), 3, Rect::new((2, 0), 2, 2)));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    first: Point,
    size: usize,
    bounds: Rect,
}

impl Region {
    /// A run of positions in one row.
    pub(crate) fn run(first: Point, size: usize) -> Self {
        Self { first, size, bounds: Rect::new(first, size, 1) }
    }

    /// Makes `whole` hold this part too.
    pub(crate) fn add_to(self, whole: &mut Option<Self>) {
        *whole = Some(whole.map_or(self, |known| Self {
            first: known.first.min(self.first),
            size: known.size + self.size,
            bounds: known.bounds.union(self.bounds),
        }));
    }

    /// Its first position in reading order, which can serve as its name.
    #[must_use]
    pub fn first(self) -> Point {
        self.first
    }

    /// How many positions it has.
    #[must_use]
    pub fn size(self) -> usize {
        self.size
    }

    /// The least rectangle that holds its positions.
    #[must_use]
    pub fn bounds(self) -> Rect {
        self.bounds
    }
}
