//! Growing, shrinking and sliding a grid in place.

use std::sync::Arc;

use super::{Grid, edit::weight_of, walkable::Rule};
use crate::{
    Error, Point, Rect, limits,
    map::{Edit, Fixtures, Geometry},
    types::capacity::{capacity_for, reallocate, rows_in},
    world::live::Feed,
};

/// A rectangle of new tiles, in reading order.
pub(super) type Strip<T> = (Rect, Vec<T>);

impl<T: Clone> Grid<T> {
    /// Gives the grid other bounds: it grows, shrinks or slides, on any side. Tiles inside both the
    /// old bounds and the new stay as they are, and `tile` makes each of the others.
    ///
    /// Points keep their meaning, so links, followers and crowds stay good, and
    /// [kept tables](crate::Pathfinder::keep_prepared) lose only the blocks that change. Averaged
    /// over a world's growth, the work follows the area added and removed. For that, a grid that has
    /// grown keeps up to a quarter of its size spare on each side.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Pathfinder, Rect};
    ///
    /// let mut grid = Grid::from_fn(32, 32, |_| '.')?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// grid.resize(Rect::new((-32, 0), 64, 32), |_| '.')?; // a chunk to the west
    /// assert_eq!(pathfinder.find_path((-32, 0), (31, 0))?.cost(), 63.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`replace`](Self::replace), or if the bounds are empty or past the [limits].
    /// [Floors](crate::Floors) can only change their columns, since their rows are part of every
    /// point on the floors above.
    pub fn resize(&mut self, bounds: Rect, mut tile: impl FnMut(Point) -> T) -> Result<(), Error> {
        if bounds == self.bounds {
            return Ok(());
        }
        limits::check_size(bounds.width(), bounds.height())?;
        limits::check_origin(bounds.min)?;
        if self.floor_height > 0
            && (bounds.min.y, bounds.max.y) != (self.bounds.min.y, self.bounds.max.y)
        {
            return Err(Error::Unsupported(
                "floors cannot gain or lose rows: points and stairs would land on other floors"
                    .to_owned(),
            ));
        }
        let strips =
            bounds.without(self.bounds).map(|area| (area, area.points().map(&mut tile).collect()));
        self.reshape(Geometry::new(bounds, self.floor_height), strips.collect(), None)
    }

    /// `strips` hold the tiles of the new shape that the grid lacks. `fixtures`, if given, are the
    /// grid's own with those of the strips.
    pub(super) fn reshape(
        &mut self,
        geometry: Geometry,
        strips: Vec<Strip<T>>,
        fixtures: Option<Arc<Fixtures>>,
    ) -> Result<(), Error> {
        let (old, bounds) = (self.bounds, geometry.whole.bounds);
        self.fixtures.as_ref().map_or(Ok(()), |it| it.check_tiling(geometry))?;
        let weigh = |grid: &Self, rule: &Rule<T>, feed: &Feed| {
            feed.check_geometry(&geometry)?;
            Ok(Edit {
                weights: weights_of(rule, &strips)?,
                extras: grid.extras_on(rule, geometry, &strips)?,
            })
        };
        self.tell_followers(weigh, |feed, edit| feed.reshape(geometry, edit, fixtures.as_ref()))?;
        self.fixtures = fixtures.or(self.fixtures.take());
        let capacity = capacity_for(self.capacity, old, bounds);
        if capacity != self.capacity {
            let filler = self.tiles[0].clone();
            reallocate(
                &mut self.tiles,
                [self.capacity, capacity],
                old.intersection(bounds),
                &filler,
            );
        }
        (self.bounds, self.capacity, self.floor_height) = (bounds, capacity, geometry.floor_height);
        for (area, tiles) in strips {
            for (place, tile) in rows_in(capacity, area).flatten().zip(tiles) {
                self.tiles[place] = tile;
            }
        }
        Ok(())
    }
}

/// The weights of the walkable tiles. The map is blocked wherever it has had no tile.
fn weights_of<T>(rule: &Rule<T>, strips: &[Strip<T>]) -> Result<Vec<(Point, Option<f64>)>, Error> {
    let mut weights = Vec::with_capacity(strips.iter().map(|it| it.1.len()).sum());
    for (area, tiles) in strips {
        let (mut points, mut taken, mut checked) = (area.points(), 0, Ok(None));
        rule.weigh(tiles, &mut |length, weight| {
            let run = points.by_ref().take(length);
            match weight {
                Some(weight) if !limits::is_weight(weight) && checked.is_ok() => {
                    checked = run.last().map_or(Ok(None), |at| weight_of(rule, at, &tiles[taken]));
                }
                Some(_) => weights.extend(run.map(|at| (at, weight))),
                None => run.for_each(drop),
            }
            taken += length;
        });
        checked?;
    }
    Ok(weights)
}
