//! The pathfinder: one kind of unit on one grid.

mod all_pairs;
mod kept;
mod links;
mod prepare;
pub(crate) mod query;
mod questions;
mod rooms;
mod settings;
mod shape;
mod sight;

use std::{any::Any, fmt, sync::Arc};

pub use prepare::{Preparation, Prepared, Readiness};

use crate::{
    Error, Finder, Grid, Walkable,
    grid::walkable::Rule,
    search::{Run, Settings},
    types::sync::Spares,
    walk::Sheets,
    world::{
        World,
        live::{self, Feed, LiveMap},
    },
};

/// Finds paths for one kind of unit on one [`Grid`], and follows that grid's edits.
///
/// It borrows nothing and is `Clone + Send + Sync`, so it can sit in a game's state beside its
/// grid. Queries take `&self`. Clones are cheap and share the map; changing a clone's settings or
/// links affects that clone alone, and it still follows the grid. So a clone is no snapshot: after
/// cloning a game's state, [`attach`](Self::attach) the new pathfinder to the new grid.
///
/// A path depends only on the map, the settings and the query: never on the platform, or on the
/// edits that led to the map.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder};
///
/// let grid = Grid::from_ascii("....\n.##.\n....")?;
/// let pathfinder = Pathfinder::new(Finder::Jps, &grid, '.');
/// assert_eq!(pathfinder.find_path((0, 0), (3, 2))?.cost(), 5.0);
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone)]
pub struct Pathfinder {
    pub(crate) settings: Settings,
    /// The working memory of queries.
    pub(crate) scratch: Arc<Spares<Run>>,
    /// The map in the form that walks need.
    pub(crate) sheets: Arc<Sheets>,
    map: Arc<LiveMap>,
    feed: Arc<Feed>,
    /// A `Rule<T>`, kept for `attach`.
    rule: Arc<dyn Any + Send + Sync>,
    rule_fault: Option<Error>,
}

impl Pathfinder {
    /// A pathfinder for one-tile units that move eight ways without cutting corners. On the grid
    /// of an editor's level, it has that level's tiling and thin walls.
    ///
    /// If a weight is bad, every query says so, and every question that cannot fail, such as
    /// [`can_stand`](Self::can_stand), says no. [`try_new`](Self::try_new) says so at once.
    #[must_use]
    pub fn new<T: 'static, Form>(
        finder: Finder,
        grid: &Grid<T>,
        walkable: impl Walkable<T, Form>,
    ) -> Self {
        let rule = walkable.into_rule();
        let world = World::of(grid.tile_weights(&rule));
        Self::following(grid, rule, Arc::new(world), Settings::new(finder))
    }

    /// As [`new`](Self::new), but checked.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// assert!(Pathfinder::try_new(Finder::AStar, &Grid::from_ascii(".")?, [('.', -1.0)]).is_err());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::BadWeight`], if a weight is outside the [limits](crate::limits).
    pub fn try_new<T: 'static, Form>(
        finder: Finder,
        grid: &Grid<T>,
        walkable: impl Walkable<T, Form>,
    ) -> Result<Self, Error> {
        let pathfinder = Self::new(finder, grid, walkable);
        pathfinder.world()?;
        Ok(pathfinder)
    }

    /// As [`new`](Self::new), for a predicate that needs no type annotations.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let grid = Grid::from_ascii("ab#")?;
    /// let pathfinder = Pathfinder::with_predicate(Finder::AStar, &grid, |tile| tile.is_alphabetic());
    /// assert!(pathfinder.can_stand((1, 0)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn with_predicate<T: 'static>(
        finder: Finder,
        grid: &Grid<T>,
        is_walkable: impl Fn(&T) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::with_weights(finder, grid, move |tile| is_walkable(tile).then_some(1.0))
    }

    /// As [`new`](Self::new), for a closure that needs no type annotations and gives each tile's
    /// weight, or none if it is blocked.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let grid = Grid::from_ascii("17#")?;
    /// let pathfinder = Pathfinder::with_weights(Finder::AStar, &grid, |tile| tile.to_digit(10).map(f64::from));
    /// assert_eq!(pathfinder.find_path((0, 0), (1, 0))?.cost(), 7.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn with_weights<T: 'static>(
        finder: Finder,
        grid: &Grid<T>,
        weight: impl Fn(&T) -> Option<f64> + Send + Sync + 'static,
    ) -> Self {
        Self::new(finder, grid, weight)
    }

    fn following<T: 'static>(
        grid: &Grid<T>,
        rule: Rule<T>,
        world: Arc<World>,
        settings: Settings,
    ) -> Self {
        let feed = grid.open_feed(rule.clone());
        let (map, rule_fault) = (feed.subscribe(|| world), rule.fault.clone());
        let (scratch, sheets) = Default::default();
        Self { settings, scratch, sheets, map, feed, rule: Arc::new(rule), rule_fault }
    }

    /// Whether edits to this very grid reach this pathfinder.
    #[must_use]
    pub fn follows<T>(&self, grid: &Grid<T>) -> bool {
        grid.feeds(&self.feed)
    }

    /// Follows `grid` from now on, with the same walkable rule, settings and links.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let grid = Grid::from_ascii("...")?;
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// let loaded = Grid::from_ascii(".#.")?;
    /// pathfinder.attach(&loaded)?;
    /// assert!(pathfinder.follows(&loaded) && !pathfinder.follows(&grid));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the grid has another tile type, a tile with a bad weight, or a size that cannot
    /// [wrap](Self::set_wrap) as this pathfinder does. Also if there are links, and its floors
    /// have other rows than those that the links were made on.
    pub fn attach<T: 'static>(&mut self, grid: &Grid<T>) -> Result<(), Error> {
        self.follow(grid, self.rule()?.clone())
    }

    fn rule<T: 'static>(&self) -> Result<&Rule<T>, Error> {
        self.rule.downcast_ref().ok_or_else(|| {
            let given = std::any::type_name::<T>();
            Error::invalid(format!(
                "this pathfinder's walkable rule is not for tiles of type {given}"
            ))
        })
    }

    /// Follows `grid` by another walkable rule, with the same settings and links. A
    /// [step cost](Self::set_step_cost) stays if the tiles are of the same type.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let grid = Grid::from_ascii(".~.")?;
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// pathfinder.set_walkable(&grid, ".~")?; // learns to swim
    /// assert!(pathfinder.can_reach((0, 0), (2, 0)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a weight is bad.
    pub fn set_walkable<T: 'static, Form>(
        &mut self,
        grid: &Grid<T>,
        walkable: impl Walkable<T, Form>,
    ) -> Result<(), Error> {
        let step_cost = self.rule().ok().and_then(|rule| rule.step_cost.clone());
        self.follow(grid, Rule { step_cost, ..walkable.into_rule() })
    }

    fn follow<T: 'static>(&mut self, grid: &Grid<T>, rule: Rule<T>) -> Result<(), Error> {
        rule.fault.clone().map_or(Ok(()), Err)?;
        let mut world = self.map.world();
        let level = world.other_level(grid.fixtures.as_ref());
        let rule = Rule { tiling: level.map_or(world.map.tiling(), |it| it.tiling), ..rule };
        let tiles = grid.checked_tile_weights(&rule)?;
        world.rules_on(&tiles)?;
        if !world.map.links().is_empty() {
            world.map.geometry().check_keeps_floors(tiles.layout.geometry())?;
        }
        live::replace(&mut world, &tiles);
        let scratch = Arc::clone(&self.scratch);
        *self = Self { scratch, ..Self::following(grid, rule, world, self.settings.clone()) };
        Ok(())
    }

    /// The map as it is now, unless a weight is bad.
    #[inline]
    pub(crate) fn world(&self) -> Result<Arc<World>, Error> {
        if let Some(fault) = &self.rule_fault {
            return Err(fault.clone());
        }
        let world = self.map.world();
        world.map.tiles().check()?;
        Ok(world)
    }

    /// Runs a quick look-up, with none of the work that [`world`](Self::world) may do first.
    pub(crate) fn peek<R>(&self, look: impl FnOnce(&World) -> R) -> R {
        self.map.peek(|world| look(world))
    }

    /// As [`peek`](Self::peek), for a question about the tiles. It gives the empty answer while a
    /// weight is bad, so that one mistyped tile cannot pass for a wall.
    fn ask<R: Default>(&self, look: impl FnOnce(&World) -> R) -> R {
        self.peek(|world| {
            let is_sound = self.rule_fault.is_none() && world.map.tiles().check().is_ok();
            if is_sound { look(world) } else { R::default() }
        })
    }

    /// Changes the map for this pathfinder alone, parting from any clones first.
    pub(crate) fn change_world<R>(&mut self, change: impl FnOnce(&mut Arc<World>) -> R) -> R {
        if Arc::strong_count(&self.map) > 1 {
            self.map = self.feed.subscribe(|| self.map.world());
        }
        self.map.change(change)
    }
}

impl fmt::Debug for Pathfinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pathfinder")
            .field("finder", &self.finder())
            .field("heuristic", &self.settings.estimator)
            .field("diagonal", &self.diagonal())
            .field("size", &self.size())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
