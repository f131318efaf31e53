//! Choosing how a pathfinder searches and how its unit moves.

use std::sync::Arc;

use super::Pathfinder;
use crate::{
    Diagonal, Error, Finder, Heuristic, IntoHeuristic, Point,
    limits::{MAX_SIDE, check_number},
    map::Rules,
    types::heuristic::Estimator,
};

impl Pathfinder {
    /// The search algorithm in use.
    #[must_use]
    pub fn finder(&self) -> Finder {
        self.settings.finder
    }

    /// Switches the search algorithm, which costs nothing.
    pub fn set_finder(&mut self, finder: Finder) {
        self.settings.finder = finder;
    }

    /// The built-in heuristic that has been chosen; none for the default or a closure.
    #[must_use]
    pub fn heuristic(&self) -> Option<Heuristic> {
        if let Estimator::Named(heuristic) = self.settings.estimator {
            Some(heuristic)
        } else {
            None
        }
    }

    /// Sets the estimate that A*, JPS and Theta* steer by. Only a name gives a `Result`.
    ///
    /// A closure is given the goal minus the tile, or both points, and is used as it is: paths are
    /// the cheapest if it never overestimates. A negative or NaN estimate fails the query. Where
    /// the map wraps, the goal is given as it lies the short way round, perhaps off the map. Among
    /// more than 64 goals the default estimate is used, since each would be asked about for each tile.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Heuristic, Pathfinder, Point};
    /// # let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".")?, '.');
    /// pathfinder.set_heuristic("manhattan")?;
    /// pathfinder.set_heuristic(Heuristic::Octile);
    /// pathfinder.set_heuristic(|dx: f64, dy: f64| dx.abs().max(dy.abs()));
    /// pathfinder.set_heuristic(|tile: Point, goal: Point| f64::from(tile.x.abs_diff(goal.x)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn set_heuristic<Form, H: IntoHeuristic<Form>>(&mut self, heuristic: H) -> H::Output {
        heuristic.install(&mut self.settings.estimator)
    }

    /// As [`set_heuristic`](Self::set_heuristic), for a closure of `(dx, dy)` without annotations.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// # let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".")?, '.');
    /// pathfinder.set_heuristic_by_offset(|dx, dy| dx.abs() + dy.abs());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn set_heuristic_by_offset(
        &mut self,
        estimate: impl Fn(f64, f64) -> f64 + Send + Sync + 'static,
    ) {
        self.set_heuristic(estimate);
    }

    /// As [`set_heuristic`](Self::set_heuristic), for a closure of two points without annotations.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// # let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".")?, '.');
    /// pathfinder.set_heuristic_by_points(|tile, goal| tile.y.abs_diff(goal.y).into());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn set_heuristic_by_points(
        &mut self,
        estimate: impl Fn(Point, Point) -> f64 + Send + Sync + 'static,
    ) {
        self.set_heuristic(estimate);
    }

    /// Goes back to the default: the tightest built-in heuristic that cannot overestimate under
    /// the movement rule, weights and links.
    pub fn reset_heuristic(&mut self) {
        self.settings.estimator = Estimator::Tightest;
    }

    /// Multiplies the heuristic, to trade length for speed. With the default heuristic, a path
    /// costs at most `factor` times the cheapest.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// # let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".")?, '.');
    /// pathfinder.set_heuristic_factor(1.2)?;
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `factor` is not from 0 to 1,000.
    pub fn set_heuristic_factor(&mut self, factor: f64) -> Result<(), Error> {
        check_number("the heuristic factor", factor, 0.0, 1000.0)?;
        self.settings.factor = factor;
        Ok(())
    }

    /// The rule for diagonal steps.
    #[must_use]
    #[allow(clippy::misnamed_getters, reason = "the field of that name is the rule in force")]
    pub fn diagonal(&self) -> Diagonal {
        self.rules().chosen_diagonal
    }

    /// Sets the rule for diagonal steps. Like the size and the diagonal cost, changing it takes
    /// about as long as making a pathfinder: keep one for each kind of unit. Hexagons have no
    /// diagonals, so there it has no effect.
    pub fn set_diagonal(&mut self, diagonal: Diagonal) {
        self.rebuild(self.rules().with_diagonal(diagonal));
    }

    /// What a diagonal step costs at weight 1.
    #[must_use]
    pub fn diagonal_cost(&self) -> f64 {
        self.rules().diagonal_length.exact
    }

    /// Counts a diagonal step as board games do, in place of the square root of 2. Theta* and
    /// smoothing measure real lengths, and refuse any other cost.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..\n..")?, '.');
    /// pathfinder.set_diagonal_cost(1.5)?;
    /// assert_eq!(pathfinder.find_path((0, 0), (1, 1))?.cost(), 1.5);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `cost` is not from 1 to 2, or the tiles are hexagons. For a greater cost, see
    /// [`set_last_resort_diagonal_cost`](Self::set_last_resort_diagonal_cost).
    pub fn set_diagonal_cost(&mut self, cost: f64) -> Result<(), Error> {
        check_number("the diagonal cost", cost, 1.0, 2.0)?;
        self.set_rules(self.rules().with_diagonal_cost(cost)?)
    }

    /// Makes a diagonal step dearer than the two straight ones around it, so that a unit takes one
    /// only to save a detour. Otherwise as [`set_diagonal_cost`](Self::set_diagonal_cost).
    ///
    /// ```
    /// # use tilepath::{Diagonal, Finder, Grid, Pathfinder};
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..#\n..#\n##.")?, '.');
    /// pathfinder.set_diagonal(Diagonal::Tunnelling);
    /// pathfinder.set_last_resort_diagonal_cost(10.0)?;
    /// assert_eq!(pathfinder.find_path((0, 0), (2, 2))?.cost(), 12.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `cost` is not from 2 to 1,000, or the tiles are hexagons. Also if `cost` times the number
    /// of tiles is more than twice [`MAX_TILES`](crate::limits::MAX_TILES).
    pub fn set_last_resort_diagonal_cost(&mut self, cost: f64) -> Result<(), Error> {
        check_number("the cost of a diagonal as a last resort", cost, 2.0, 1000.0)?;
        self.set_rules(self.rules().with_diagonal_cost(cost)?)
    }

    /// The side of the unit, in tiles.
    #[must_use]
    pub fn size(&self) -> usize {
        self.rules().size as usize
    }

    /// Makes the unit `size` x `size` tiles. Its position is then its top-left tile; it fits where
    /// the whole square is walkable, and pays the greatest weight under it.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let mut ogre = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...\n..#")?, '.');
    /// ogre.set_size(2)?;
    /// assert!(ogre.can_stand((0, 0)) && !ogre.can_stand((1, 0)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `size` is zero or more than [`MAX_SIDE`], is more than 1 on tiles that are not squares, or is too large
    /// for a map that [wraps](Self::set_wrap).
    pub fn set_size(&mut self, size: usize) -> Result<(), Error> {
        check_number("the unit's size", size as f64, 1.0, MAX_SIDE as f64)?;
        self.set_rules(Rules { size: size as i32, ..self.rules() })
    }

    pub(super) fn rules(&self) -> Rules {
        self.peek(|world| *world.map.rules())
    }

    pub(super) fn set_rules(&mut self, rules: Rules) -> Result<(), Error> {
        self.peek(|world| world.map.tiles().check_rules(&rules))?;
        self.rebuild(rules);
        Ok(())
    }

    fn rebuild(&mut self, rules: Rules) {
        if rules != self.rules() {
            self.change_world(|world| {
                *world = Arc::new(world.remade(world.map.tiles().clone(), rules));
            });
        }
    }
}
