//! The user's tiles.

mod edit;
pub(crate) mod floors;
mod resize;
mod step_costs;
mod stored;
pub(crate) mod walkable;

use std::{
    fmt,
    sync::{Arc, Mutex},
};

use edit::Subscriber;

use crate::{
    Error, Point, Rect, limits,
    map::{Fixtures, Geometry},
    types::capacity::rows_in,
};

/// A rectangular map of tiles of your own type: `char`, an integer, `bool`, an enum.
///
/// Edits reach every [`Pathfinder`](crate::Pathfinder) made from the grid, with no call to
/// remember. That is why there is no `get_mut`: use [`set`](Grid::set). A clone, or a grid that
/// was loaded, starts with no pathfinders; to put one in this grid's place and keep them, use
/// [`replace`](Grid::replace) and not `=`.
///
/// ```
/// use tilepath::Grid;
///
/// let mut grid = Grid::from_rows([[0, 0, 1], [0, 1, 1]])?;
/// grid.set((2, 0), 0)?;
/// assert_eq!((grid.width(), grid.height()), (3, 2));
/// assert_eq!(grid.get((2, 0)), Some(&0));
/// assert_eq!(grid.get((-1, 0)), None);
/// # Ok::<(), tilepath::Error>(())
/// ```
pub struct Grid<T> {
    bounds: Rect,
    /// What `tiles` has entries for. Those outside the bounds are room to grow.
    capacity: Rect,
    tiles: Vec<T>,
    /// The rows of each floor, for the grid inside a [`Floors`](crate::Floors). Otherwise zero.
    floor_height: i32,
    /// The tiling and thin walls, for a grid that comes from an editor.
    pub(crate) fixtures: Option<Arc<Fixtures>>,
    followers: Mutex<Vec<Subscriber<T>>>,
}

impl<T> Grid<T> {
    fn unchecked(bounds: Rect, tiles: Vec<T>) -> Self {
        Self {
            bounds,
            capacity: bounds,
            tiles,
            floor_height: 0,
            fixtures: None,
            followers: Mutex::default(),
        }
    }

    /// A grid of other tiles, with the same shape and no pathfinders.
    fn with_tiles<U>(&self, tiles: Vec<U>) -> Grid<U> {
        let (floor_height, fixtures) = (self.floor_height, self.fixtures.clone());
        Grid { floor_height, fixtures, ..Grid::unchecked(self.bounds, tiles) }
    }

    /// A grid from its rows, the top one first.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_rows(["..#".chars(), "...".chars()])?;
    /// assert_eq!(grid.get((2, 0)), Some(&'#'));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in length, or the map is empty or past the [limits].
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, Error> {
        let mut builder = RowBuilder::default();
        for row in rows {
            builder.push(row)?;
        }
        builder.finish()
    }

    /// A grid from all its tiles in reading order.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_vec(2, 2, vec![true, true, false, true])?;
    /// assert_eq!(grid.get((0, 1)), Some(&false));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are not `width * height` tiles, or the map is empty or past the [limits].
    pub fn from_vec(width: usize, height: usize, tiles: Vec<T>) -> Result<Self, Error> {
        limits::check_size(width, height)?;
        if tiles.len() != width * height {
            let (needed, given) = (width * height, tiles.len());
            return Err(Error::invalid(format!(
                "a map of {width} x {height} needs {needed} tiles, not {given}"
            )));
        }
        Ok(Self::unchecked(Rect::new((0, 0), width, height), tiles))
    }

    /// A grid whose tiles come from a closure, called in reading order.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_fn(8, 8, |at| (at.x + at.y) % 2)?;
    /// assert_eq!(grid.get((3, 4)), Some(&1));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the map is empty or past the [limits].
    pub fn from_fn(
        width: usize,
        height: usize,
        tile: impl FnMut(Point) -> T,
    ) -> Result<Self, Error> {
        limits::check_size(width, height)?;
        let mut tiles = Vec::with_capacity(width * height);
        tiles.extend(Rect::new((0, 0), width, height).points().map(tile));
        Self::from_vec(width, height, tiles)
    }

    /// The same tiles, with the first one at `origin`. Call it before making pathfinders: like
    /// any new grid, the result has none.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_ascii("#.")?.with_origin((-5, 2))?;
    /// assert_eq!(grid.get((-5, 2)), Some(&'#'));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the origin is past [`limits::MAX_ORIGIN`].
    pub fn with_origin(self, origin: impl Into<Point>) -> Result<Self, Error> {
        let origin = origin.into();
        limits::check_origin(origin)?;
        let bounds = Rect::new(origin, self.width(), self.height());
        let fixtures =
            self.fixtures.as_ref().map(|it| Arc::new(it.shifted(self.bounds.min.delta(origin))));
        Ok(Self {
            floor_height: self.floor_height,
            fixtures,
            ..Self::unchecked(bounds, self.into_tiles())
        })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.bounds.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.bounds.height()
    }

    /// The rectangle that the tiles cover.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The tiles in reading order, without the room to grow.
    fn into_tiles(self) -> Vec<T> {
        let (mut tiles, mut points) = (self.tiles, self.capacity.points());
        if self.capacity != self.bounds {
            tiles.retain(|_| points.next().is_some_and(|at| self.bounds.contains(at)));
        }
        tiles
    }

    fn geometry(&self) -> Geometry {
        Geometry::new(self.bounds, self.floor_height)
    }

    fn place(&self, point: Point) -> Option<usize> {
        let (column, row) = self.capacity.min.delta(point);
        self.bounds.contains(point).then(|| row as usize * self.capacity.width() + column as usize)
    }

    /// The tile at a point, or none outside the map.
    pub fn get(&self, point: impl Into<Point>) -> Option<&T> {
        self.tiles.get(self.place(point.into())?)
    }

    /// The rows, the top one first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator + Clone {
        rows_in(self.capacity, self.bounds).map(|row| &self.tiles[row])
    }

    /// Every tile with its point, in reading order.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_ascii("..\n.@")?;
    /// let player = grid.iter().find(|(_, tile)| **tile == '@');
    /// assert_eq!(player.map(|(at, _)| at), Some((1, 1).into()));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> + Clone {
        self.bounds.points().zip(self.rows().flatten())
    }

    /// The tiles of the map that are in `area`, in reading order.
    ///
    /// ```
    /// use tilepath::{Grid, Rect};
    ///
    /// let grid = Grid::from_ascii("abc\ndef")?;
    /// let seen: String = grid.iter_in(Rect::new((1, 0), 9, 9)).map(|(_, tile)| tile).collect();
    /// assert_eq!(seen, "bcef");
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn iter_in(&self, area: Rect) -> impl Iterator<Item = (Point, &T)> + Clone {
        area.intersection(self.bounds).points().filter_map(|at| Some((at, self.get(at)?)))
    }

    /// The other tiles within `radius` columns and rows of `centre`, on its floor and in reading
    /// order.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_ascii("abc\ndef")?;
    /// let seen: String = grid.iter_around((0, 0), 1).map(|(_, tile)| tile).collect();
    /// assert_eq!(seen, "bde");
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn iter_around(
        &self,
        centre: impl Into<Point>,
        radius: usize,
    ) -> impl Iterator<Item = (Point, &T)> + Clone {
        let (centre, radius) = (centre.into(), u32::try_from(radius).unwrap_or(u32::MAX));
        let corner = |shift: fn(i32, u32) -> i32| {
            Point::new(shift(centre.x, radius), shift(centre.y, radius))
        };
        let square = Rect::between(
            corner(i32::saturating_sub_unsigned),
            corner(i32::saturating_add_unsigned),
        );
        let floor = self.geometry().plane(self.bounds.nearest(centre)).bounds;
        self.iter_in(square.intersection(floor)).filter(move |(at, _)| *at != centre)
    }

    /// A new grid with the same bounds, floors, tiling and thin walls, of what `convert` makes of each tile.
    ///
    /// ```
    /// let walls = tilepath::Grid::from_ascii(".#")?.map(|tile| *tile == '#');
    /// assert_eq!(walls.get((1, 0)), Some(&true));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Grid<U> {
        let mut tiles = Vec::with_capacity(self.bounds.area());
        self.rows().for_each(|row| tiles.extend(row.iter().map(&mut convert)));
        self.with_tiles(tiles)
    }
}

impl<T: Clone> Clone for Grid<T> {
    fn clone(&self) -> Self {
        self.map(T::clone)
    }
}

impl<T: PartialEq> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.geometry() == other.geometry() && self.rows().eq(other.rows())
    }
}

impl<T: Eq> Eq for Grid<T> {}

impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<&[T]> = self.rows().collect();
        f.debug_struct("Grid")
            .field("origin", &self.bounds.min)
            .field("rows", &rows)
            .finish_non_exhaustive()
    }
}

/// Gathers rows, and refuses a ragged or oversized map as soon as it shows.
#[derive(Debug)]
pub(crate) struct RowBuilder<T> {
    tiles: Vec<T>,
    width: usize,
    height: usize,
}

impl<T> Default for RowBuilder<T> {
    fn default() -> Self {
        Self { tiles: Vec::new(), width: 0, height: 0 }
    }
}

impl<T> RowBuilder<T> {
    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = T>) -> Result<(), Error> {
        let before = self.tiles.len();
        self.tiles.extend(row.into_iter().take(limits::MAX_SIDE + 1));
        let length = self.tiles.len() - before;
        self.height += 1;
        if self.height == 1 {
            self.width = length;
        }
        limits::check_size(length.max(1), self.height)?;
        if length == self.width {
            return Ok(());
        }
        let (row, width) = (self.height, self.width);
        Err(Error::invalid(format!("row {row} has {length} tiles, but the first has {width}")))
    }

    pub(crate) fn finish(mut self) -> Result<Grid<T>, Error> {
        self.tiles.shrink_to_fit();
        Grid::from_vec(self.width, self.height, self.tiles)
    }
}
