//! The shape of the world, and what its ground adds to a step.

use std::sync::Arc;

use super::Pathfinder;
use crate::{Error, Grid, Hex, Point, Tiling, Wrap, grid::walkable::Rule, map::Rules};

impl Pathfinder {
    /// The shape of the tiles.
    #[must_use]
    pub fn tiling(&self) -> Tiling {
        self.rules().tiling
    }

    /// Reads the grid as tiles of another shape. Steps, distance, sight and thin walls all follow it.
    ///
    /// # Errors
    /// As [`set_hex`](Self::set_hex). Diamonds cannot wrap, and must be chosen before a
    /// [step cost](Self::set_step_cost) is set.
    pub fn set_tiling(&mut self, tiling: Tiling) -> Result<(), Error> {
        self.set_rules(self.rules().with_tiling(tiling)?)
    }

    /// How the tiles lie as hexagons, or none if they are not hexagons.
    #[must_use]
    pub fn hex(&self) -> Option<Hex> {
        self.tiling().stagger().filter(|_| !self.tiling().has_corners())
    }

    /// Reads the grid as [hexagons](Hex), or as squares again. Every step then has length 1, and
    /// distance, sight and thin walls are hexagonal. Theta* and smoothing are refused.
    ///
    /// # Errors
    /// If the unit is larger than a tile or has a diagonal cost. Also if an odd number of rows or
    /// columns would break the pattern at a [seam](Self::set_wrap), or between floors, or the
    /// tiles are diamonds.
    pub fn set_hex(&mut self, hex: Option<Hex>) -> Result<(), Error> {
        match (hex, self.tiling()) {
            (None, Tiling::Diamonds(_)) => Ok(()),
            (Some(_), Tiling::Diamonds(_)) => {
                Err(Error::Unsupported("a staggered map cannot be read as hexagons".to_owned()))
            }
            _ => self.set_tiling(hex.map_or(Tiling::Squares, Tiling::Hexagons)),
        }
    }

    /// Which edges of the map are joined.
    #[must_use]
    pub fn wrap(&self) -> Option<Wrap> {
        self.rules().wrap
    }

    /// [Joins](Wrap) opposite edges of the map, or of each floor, or parts them again. Steps,
    /// large units, sight, goals and rectangles all cross the seam; points stay those of the grid.
    ///
    /// # Errors
    /// If the way round is less than two tiles longer than the unit, or is an odd number of rows
    /// or columns of which every other one is pushed, as [hexagons](Hex) are.
    pub fn set_wrap(&mut self, wrap: Option<Wrap>) -> Result<(), Error> {
        self.set_rules(Rules { wrap, ..self.rules() })
    }

    /// How far apart two tiles are, whatever lies between: in a straight line on squares, in steps
    /// on hexagons, and the short way round. None if one is off the map or on another floor.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder, Wrap};
    /// let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".###.")?, '.');
    /// pathfinder.set_wrap(Some(Wrap::X))?;
    /// assert_eq!(pathfinder.distance((0, 0), (3, 0)), Some(2.0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn distance(&self, a: impl Into<Point>, b: impl Into<Point>) -> Option<f64> {
        let (a, b) = (a.into(), b.into());
        let plane = self.peek(|world| world.map.geometry().plane(a));
        (plane.bounds.contains(a) && plane.bounds.contains(b)).then(|| plane.distance(a, b))
    }

    /// Follows `grid`, and adds to each step what `cost` makes of the tile left and the tile
    /// entered: for slopes, river crossings or boarding a boat. None forbids the step.
    ///
    /// The closure must give the same answer for the same two tiles every time. It is asked about
    /// walkable tiles only, those at opposite edges included, and again after edits. It changes
    /// neither sight nor links. A large unit pays the most that any tile under it adds.
    ///
    /// ```
    /// use tilepath::{Finder, Grid, Pathfinder};
    ///
    /// let heights = Grid::from_rows([[0_u8, 2, 0]])?;
    /// let mut pathfinder = Pathfinder::with_predicate(Finder::AStar, &heights, |_| true);
    /// pathfinder.set_step_cost(&heights, |from, to| Some(3.0 * f64::from(to.saturating_sub(*from))))?;
    /// assert_eq!(pathfinder.find_path((0, 0), (1, 0))?.cost(), 7.0);
    /// assert_eq!(pathfinder.find_path((1, 0), (2, 0))?.cost(), 1.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`attach`](Self::attach), or if a cost is not from 0 to
    /// [`MAX_WEIGHT`](crate::limits::MAX_WEIGHT).
    pub fn set_step_cost<T: 'static>(
        &mut self,
        grid: &Grid<T>,
        cost: impl Fn(&T, &T) -> Option<f64> + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.follow(grid, Rule { step_cost: Some(Arc::new(cost)), ..self.rule()?.clone() })
    }

    /// Follows `grid`, with no [step cost](Self::set_step_cost).
    ///
    /// # Errors
    /// As [`attach`](Self::attach).
    pub fn clear_step_cost<T: 'static>(&mut self, grid: &Grid<T>) -> Result<(), Error> {
        self.follow(grid, Rule { step_cost: None, ..self.rule()?.clone() })
    }
}
