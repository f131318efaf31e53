//! Changing tiles, and passing the change on to the pathfinders that follow the grid.

use std::sync::{Arc, Weak};

use super::Grid;
use crate::{
    Error, Point, Rect,
    grid::walkable::Rule,
    limits::is_weight,
    map::{Edit, TileWeights},
    types::sync::{lock, push_pruning},
    world::live::Feed,
};

/// Held weakly, so that a grid keeps no dropped pathfinder's map alive.
pub(super) struct Subscriber<T> {
    rule: Rule<T>,
    feed: Weak<Feed>,
}

impl<T> Grid<T> {
    /// Changes one tile, for every pathfinder that follows this grid.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Pathfinder};
    ///
    /// let mut grid = Grid::from_ascii(".+.")?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// grid.set((1, 0), '.')?;
    /// assert!(pathfinder.can_reach((0, 0), (2, 0)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the point is outside the map, or some pathfinder's rule gives the tile a bad weight or
    /// a step a bad cost.
    pub fn set(&mut self, point: impl Into<Point>, tile: T) -> Result<(), Error> {
        self.set_many([(point, tile)])
    }

    /// Changes many tiles at once: all of them or, on an error, none.
    ///
    /// ```
    /// let mut grid = tilepath::Grid::from_ascii("...")?;
    /// grid.set_many([((0, 0), '#'), ((2, 0), '~')])?;
    /// assert_eq!(grid, tilepath::Grid::from_ascii("#.~")?);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`set`](Grid::set).
    pub fn set_many(
        &mut self,
        edits: impl IntoIterator<Item = (impl Into<Point>, T)>,
    ) -> Result<(), Error> {
        let locate = |(point, tile): (_, T)| {
            let point = Into::<Point>::into(point);
            let place = self.place(point).ok_or(Error::Outside { point, bounds: self.bounds })?;
            Ok((point, place, tile))
        };
        let edits: Vec<(Point, usize, T)> =
            edits.into_iter().map(locate).collect::<Result<_, Error>>()?;
        let weigh = |grid: &Self, rule: &Rule<T>, _: &Feed| {
            let weights =
                edits.iter().map(|(point, _, tile)| Ok((*point, weight_of(rule, *point, tile)?)));
            let weights = weights.collect::<Result<_, Error>>()?;
            Ok(Edit { weights, extras: grid.extras_after(rule, &edits)? })
        };
        self.tell_followers(weigh, Feed::set_weights)?;
        for (_, place, tile) in edits {
            self.tiles[place] = tile;
        }
        Ok(())
    }

    /// Sets every tile of the map that is in `area`.
    ///
    /// ```
    /// use tilepath::{Grid, Rect};
    ///
    /// let mut grid = Grid::from_ascii("...")?;
    /// grid.fill(Rect::new((1, 0), 5, 5), '#')?;
    /// assert_eq!(grid, Grid::from_ascii(".##")?);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If some pathfinder's rule gives the tile a bad weight.
    pub fn fill(&mut self, area: Rect, tile: T) -> Result<(), Error>
    where
        T: Clone,
    {
        self.set_many(area.intersection(self.bounds).points().map(|point| (point, tile.clone())))
    }

    /// Takes the tiles and bounds of `other`, and keeps this grid's pathfinders: for loading a
    /// level or restoring a snapshot. Pathfinders of `other` do not come along. If `other` is
    /// another level from an editor, its tiling and thin walls take the place of the last one's.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Pathfinder};
    ///
    /// let mut grid = Grid::from_ascii("...")?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// let snapshot = grid.clone();
    /// grid.set((1, 0), '#')?;
    /// grid.replace(snapshot)?;
    /// assert!(pathfinder.can_reach((0, 0), (2, 0)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If some pathfinder's rule gives one of the new tiles a bad weight, or its rules have no
    /// meaning on a map of the new size, as when hexagons wrap. Also if both grids have
    /// [floors](crate::Floors), of different heights: old points would then name other floors.
    pub fn replace(&mut self, other: Self) -> Result<(), Error> {
        self.geometry().check_keeps_floors(&other.geometry())?;
        let tile_weights = |_: &Self, rule: &Rule<T>, feed: &Feed| {
            let tile_weights = other.checked_tile_weights(rule)?;
            feed.check(&tile_weights).map(|()| tile_weights)
        };
        self.tell_followers(tile_weights, Feed::replace)?;
        (self.bounds, self.floor_height, self.tiles) =
            (other.bounds, other.floor_height, other.tiles);
        self.capacity = other.capacity;
        self.fixtures = other.fixtures.or(self.fixtures.take());
        Ok(())
    }

    /// Asks every rule before changing any map, so that a refusal or a panic changes nothing.
    pub(super) fn tell_followers<N>(
        &mut self,
        ask: impl Fn(&Self, &Rule<T>, &Feed) -> Result<N, Error>,
        tell: impl Fn(&Feed, &N),
    ) -> Result<(), Error> {
        let mut followers = lock(&self.followers);
        followers.retain(|follower| follower.feed.strong_count() > 0);
        let live = followers.iter().filter_map(|it| Some((&it.rule, it.feed.upgrade()?)));
        let news: Vec<(N, Arc<Feed>)> = live
            .map(|(rule, feed)| Ok((ask(self, rule, &feed)?, feed)))
            .collect::<Result<_, Error>>()?;
        for (news, feed) in &news {
            tell(feed, news);
        }
        Ok(())
    }

    /// With any step costs.
    pub(crate) fn checked_tile_weights(&self, rule: &Rule<T>) -> Result<TileWeights, Error> {
        let mut tiles = self.tile_weights(rule);
        tiles.check()?;
        tiles.step_costs = self.step_costs(rule, &tiles)?;
        Ok(tiles)
    }

    pub(crate) fn tile_weights(&self, rule: &Rule<T>) -> TileWeights {
        let mut tiles = TileWeights::new(self.geometry(), |row, take_run| {
            let first = self.place(self.bounds.min.shifted(0, row as i32)).unwrap_or(0);
            rule.weigh(&self.tiles[first..][..self.width()], take_run);
        });
        tiles.fixtures.clone_from(&self.fixtures);
        tiles
    }

    /// A new feed of this grid's edits, as `rule` reads them.
    pub(crate) fn open_feed(&self, rule: Rule<T>) -> Arc<Feed> {
        let feed = Arc::default();
        let follower = Subscriber { rule, feed: Arc::downgrade(&feed) };
        push_pruning(&mut lock(&self.followers), follower, |it| it.feed.strong_count() > 0);
        feed
    }

    pub(crate) fn feeds(&self, feed: &Arc<Feed>) -> bool {
        lock(&self.followers).iter().any(|follower| follower.feed.as_ptr() == Arc::as_ptr(feed))
    }
}

pub(super) fn weight_of<T>(rule: &Rule<T>, at: Point, tile: &T) -> Result<Option<f64>, Error> {
    let mut weight = None;
    rule.weigh(std::slice::from_ref(tile), &mut |_, found| weight = found);
    match weight {
        Some(weight) if !is_weight(weight) => Err(Error::BadWeight { weight, at: Some(at) }),
        _ => Ok(weight),
    }
}
