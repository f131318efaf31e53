//! Grids stacked as the floors of one map.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Grid, stored::Written};
use crate::{
    Error, Link, Point, Rect, Tiling, limits,
    map::{Fixtures, Geometry},
};

/// Floors of one size, joined only by [stairs](Self::stairs) and other links.
///
/// It dereferences to one [`Grid`] that has the floors' rows one after another, so a [`Point`]
/// names a floor as well as a tile: make one with [`at`](Self::at) and read one with
/// [`locate`](Self::locate). No step, line of sight, range or large unit crosses from one floor to
/// the next, and searches head for the right stairs.
///
/// ```
/// use tilepath::{Finder, Floors, Grid, Pathfinder};
///
/// let house = Floors::new([Grid::from_ascii("...<")?, Grid::from_ascii("...>")?])?;
/// let mut pathfinder = Pathfinder::new(Finder::AStar, &house, ".<>");
/// pathfinder.add_link(house.stairs((3, 0), 0, 1, 2.0))?;
/// let path = pathfinder.find_path(house.at(0, (0, 0)), house.at(1, (0, 0)))?;
/// assert_eq!((path.cost(), house.locate(path.end())), (8.0, Some((1, (0, 0).into()))));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floors<T>(pub(super) Grid<T>);

impl<T> Floors<T> {
    /// Stacks grids, which are numbered from zero.
    ///
    /// # Errors
    /// If there is none, their bounds or tilings differ, one has floors itself, or together they are past the [limits].
    pub fn new(floors: impl IntoIterator<Item = Grid<T>>) -> Result<Self, Error> {
        let mut floors = floors.into_iter();
        let ground =
            floors.next().ok_or_else(|| Error::invalid("there are no floors; a map needs one"))?;
        let bounds = ground.bounds;
        let mut fixtures = fixtures_of(&ground, 0, (bounds, None))?;
        let (mut count, mut tiles) = (1, ground.into_tiles());
        for floor in floors {
            let own = fixtures_of(&floor, count, (bounds, Some(fixtures.tiling)))?;
            fixtures.add_floor(&own, count * bounds.height());
            tiles.extend(floor.into_tiles());
            count += 1;
        }
        let all = Rect::new(bounds.min, bounds.width(), count * bounds.height());
        let fixtures = Some(fixtures).filter(|it| *it != Fixtures::default()).map(Arc::new);
        Self::dividing(Grid { fixtures, ..Grid::unchecked(all, tiles) }, count)
    }

    /// Adds a floor, and gives its number. As with [`Grid::resize`], pathfinders follow, and whatever
    /// was made for the other floors stays good.
    ///
    /// ```
    /// # use tilepath::{Finder, Floors, Grid, Pathfinder};
    /// let mut mine = Floors::new([Grid::from_ascii("...")?])?;
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &mine, '.');
    /// let below = mine.push(Grid::from_ascii("#..")?)?;
    /// pathfinder.add_link(mine.stairs((2, 0), 0, below, 1.0))?;
    /// assert_eq!(pathfinder.find_path((0, 0), mine.at(below, (1, 0)))?.cost(), 4.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`new`](Self::new) and [`Grid::replace`].
    pub fn push(&mut self, floor: Grid<T>) -> Result<usize, Error>
    where
        T: Clone,
    {
        let (count, ground) = (self.count(), self.0.geometry().plane(self.0.bounds.min).bounds);
        let mut fixtures =
            self.0.fixtures.as_deref().cloned().unwrap_or_default().within(self.0.bounds);
        let own = fixtures_of(&floor, count, (ground, Some(fixtures.tiling)))?;
        fixtures.add_floor(&own, self.0.height());
        let area = Rect::new(
            ground.min.shifted(0, self.0.height() as i32),
            ground.width(),
            ground.height(),
        );
        let geometry = Geometry::new(self.0.bounds.union(area), ground.height() as i32);
        let fixtures = own.links().next().map(|_| Arc::new(fixtures));
        self.0.reshape(geometry, vec![(area, floor.into_tiles())], fixtures).map(|()| count)
    }

    pub(super) fn dividing(grid: Grid<T>, count: usize) -> Result<Self, Error> {
        if !grid.height().is_multiple_of(count) {
            return Err(Error::invalid(format!(
                "{} rows do not make {count} floors",
                grid.height()
            )));
        }
        let floor_height = if count == 1 { 0 } else { (grid.height() / count) as i32 };
        let grid = Grid { floor_height, ..grid };
        grid.fixtures.as_ref().map_or(Ok(()), |it| it.check(grid.geometry()))?;
        Ok(Self(grid))
    }

    /// The number of floors.
    pub fn count(&self) -> usize {
        self.0.geometry().floor(self.0.bounds.max) as usize + 1
    }

    /// The point for a tile of a floor. If there is no such tile, it is outside every map.
    pub fn at(&self, floor: usize, tile: impl Into<Point>) -> Point {
        let (tile, ground) = (tile.into(), self.0.geometry().plane(self.0.bounds.min).bounds);
        if floor < self.count() && ground.contains(tile) {
            tile.shifted(0, floor as i32 * self.0.floor_height)
        } else {
            Point::new(i32::MAX, i32::MAX)
        }
    }

    /// The floor and tile of a point on the map.
    pub fn locate(&self, point: impl Into<Point>) -> Option<(usize, Point)> {
        let point = point.into();
        let floor = self.0.bounds.contains(point).then(|| self.0.geometry().floor(point))?;
        Some((floor as usize, point.shifted(0, -floor * self.0.floor_height)))
    }

    /// A [two-way link](Link::two_way) between the same tile of two floors.
    pub fn stairs(&self, tile: impl Into<Point>, a: usize, b: usize, cost: f64) -> Link {
        let tile = tile.into();
        Link::two_way(self.at(a, tile), self.at(b, tile), cost)
    }
}

/// Checks that a grid can be the floor with this number, above a ground floor's bounds and tiling.
fn fixtures_of<T>(
    floor: &Grid<T>,
    number: usize,
    (bounds, tiling): (Rect, Option<Tiling>),
) -> Result<Fixtures, Error> {
    let fixtures = floor.fixtures.as_ref().map(|it| it.within(floor.bounds)).unwrap_or_default();
    if floor.floor_height > 0 {
        return Err(Error::invalid("a grid that has floors of its own cannot be a floor"));
    } else if floor.bounds != bounds {
        return Err(Error::invalid(format!(
            "floor {number} runs from {}, but floor 0 from {bounds}; they must be alike",
            floor.bounds
        )));
    } else if let Some(tiling) = tiling.filter(|&it| it != fixtures.tiling) {
        return Err(Error::invalid(format!(
            "the tiling of floor {number} is {}, but that of floor 0 is {tiling}; they must be alike",
            fixtures.tiling
        )));
    }
    limits::check_size(bounds.width(), (number + 1) * bounds.height()).map(|()| fixtures)
}

impl<T> Deref for Floors<T> {
    type Target = Grid<T>;

    fn deref(&self) -> &Grid<T> {
        &self.0
    }
}

impl<T> DerefMut for Floors<T> {
    fn deref_mut(&mut self) -> &mut Grid<T> {
        &mut self.0
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Floors")]
struct Stored<G> {
    floors: usize,
    grid: G,
}

impl<T: Serialize> Serialize for Floors<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Stored { floors: self.count(), grid: Written { grid: &self.0, floors: 1 } }.serialize(to)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Floors<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Stored { floors, grid } = Stored::deserialize(from)?;
        Self::dividing(grid, floors).map_err(de::Error::custom)
    }
}
