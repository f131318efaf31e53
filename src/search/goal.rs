//! What a search may be asked to reach.

use std::{fmt, sync::Arc};

use crate::{Error, Footprint, Point, Rect, limits};

/// Where a path should end. Anything that converts to a [`Point`] is the goal of that position.
///
/// A* and the other exact finders give the cheapest path to any position that satisfies the goal,
/// and [`Path::goal`](crate::Path::goal) says which tile it was for.
///
/// ```
/// use tilepath::{Finder, Goal, Grid, Pathfinder};
///
/// let grid = Grid::from_ascii("....$\n.~~~.")?;
/// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
/// let path = pathfinder.find_path((0, 0), Goal::next_to((4, 0)))?;
/// assert_eq!((path.end(), path.goal()), ((3, 0).into(), (4, 0).into()));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone)]
pub struct Goal<'a>(pub(crate) Kind<'a>);

type Test<'a> = Arc<dyn Fn(Point) -> bool + Send + Sync + 'a>;

#[derive(Clone)]
pub(crate) enum Kind<'a> {
    Tile(Point),
    /// In order, each once.
    Tiles(Vec<Point>),
    Matching(Test<'a>),
    NextTo(Point),
    /// Next to a rectangle of more than one tile.
    Around {
        building: Rect,
        /// Its outermost tiles, in order. There are none if it is empty or larger than any map.
        rim: Vec<Point>,
    },
    InRange {
        target: Point,
        range: f64,
        is_opaque: Option<Test<'a>>,
    },
}

impl<P: Into<Point>> From<P> for Goal<'_> {
    fn from(position: P) -> Self {
        Self(Kind::Tile(position.into()))
    }
}

impl<'a> Goal<'a> {
    /// Whichever of these positions is cheapest to reach. An empty list is an error when used.
    ///
    /// ```
    /// # use tilepath::{Finder, Goal, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....")?, '.');
    /// let path = pathfinder.find_path((3, 0), Goal::any_of([(0, 0), (4, 0)]))?;
    /// assert_eq!(path.goal(), (4, 0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn any_of(positions: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        let mut positions: Vec<Point> = positions.into_iter().map(Into::into).collect();
        positions.sort_unstable();
        positions.dedup();
        Self(Kind::Tiles(positions))
    }

    /// Any position that `accepts`. With nothing to aim at, the search uses no heuristic.
    ///
    /// ```
    /// # use tilepath::{Finder, Goal, Grid, Pathfinder};
    /// let grid = Grid::from_ascii("$...$.")?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &grid, ".$");
    /// let path = pathfinder.find_path((3, 0), Goal::matching(|at| grid.get(at) == Some(&'$')))?;
    /// assert_eq!(path.goal(), (4, 0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn matching(accepts: impl Fn(Point) -> bool + Send + Sync + 'a) -> Self {
        Self(Kind::Matching(Arc::new(accepts)))
    }

    /// Beside `target`, which need not be walkable: a door, a chest, an enemy, or the [`Rect`] of a
    /// building.
    ///
    /// A diagonal neighbour counts if the diagonal rule would allow that step. For a large unit,
    /// its nearest tile is the one that must be beside the target.
    ///
    /// ```
    /// # use tilepath::{Finder, Goal, Grid, Pathfinder, Rect};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...BBB\n...BBB")?, '.');
    /// let path = pathfinder.find_path((0, 1), Goal::next_to(Rect::new((3, 0), 3, 2)))?;
    /// assert_eq!((path.end(), path.goal()), ((2, 1).into(), (3, 1).into()));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn next_to(target: impl Footprint) -> Self {
        let building = target.tiles();
        if building.area() == 1 {
            return Self(Kind::NextTo(building.min));
        }
        let mut rim = Vec::new();
        if (1..=limits::MAX_SIDE).contains(&building.width().max(building.height())) {
            rim.extend(building.edges().into_iter().flat_map(Rect::points));
            rim.sort_unstable();
            rim.dedup();
        }
        Self(Kind::Around { building, rim })
    }

    /// At most `range` from `target` in a straight line, measured from the unit's nearest tile.
    /// The target need not be walkable, but must be on the map. On hexagons, range counts steps.
    ///
    /// ```
    /// # use tilepath::{Finder, Goal, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....#.")?, '.');
    /// assert_eq!(pathfinder.find_path((0, 0), Goal::in_range((5, 0), 3.0))?.end(), (2, 0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn in_range(target: impl Into<Point>, range: f64) -> Self {
        Self(Kind::InRange { target: target.into(), range, is_opaque: None })
    }

    /// [In range](Goal::in_range) of `target`, with no opaque tile or thin wall between the two.
    /// The line passes corners by the pathfinder's diagonal rule.
    ///
    /// ```
    /// # use tilepath::{Finder, Goal, Grid, Pathfinder};
    /// let grid = Grid::from_ascii("...~~.")?;
    /// let archer = Pathfinder::new(Finder::AStar, &grid, '.');
    /// let shot = Goal::in_sight((5, 0), 4.0, |at| grid.get(at) == Some(&'#'));
    /// assert_eq!(archer.find_path((0, 0), shot)?.end(), (1, 0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn in_sight(
        target: impl Into<Point>,
        range: f64,
        is_opaque: impl Fn(Point) -> bool + Send + Sync + 'a,
    ) -> Self {
        Self(Kind::InRange { target: target.into(), range, is_opaque: Some(Arc::new(is_opaque)) })
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        match &self.0 {
            Kind::Tiles(tiles) if tiles.is_empty() => {
                Err(Error::invalid("the list of goals is empty"))
            }
            Kind::Around { building, rim } if rim.is_empty() => {
                limits::check_size(building.width(), building.height()).map_err(|_| {
                    let (width, height, most) =
                        (building.width(), building.height(), limits::MAX_SIDE);
                    Error::invalid(format!(
                        "the building is {width} x {height}; each side must be from 1 to {most}"
                    ))
                })
            }
            Kind::InRange { range, .. } => {
                limits::check_number("the range", *range, 0.0, f64::INFINITY)
            }
            _ => Ok(()),
        }
    }

    /// Refuses a goal that nothing can be nearest to.
    #[inline]
    pub(crate) fn check_has_place(&self) -> Result<(), Error> {
        if matches!(self.0, Kind::Matching(_)) {
            return Err(Error::Unsupported(
                "nearest cannot be used with Goal::matching, which has no place to be near to"
                    .to_owned(),
            ));
        }
        Ok(())
    }

    /// The positions that are the goal, where it lists them.
    #[inline]
    pub(crate) fn positions(&self) -> &[Point] {
        match &self.0 {
            Kind::Tile(_) | Kind::Tiles(_) => self.tiles(),
            _ => &[],
        }
    }

    /// The tiles that the goal is at or around.
    #[inline]
    pub(crate) fn tiles(&self) -> &[Point] {
        match &self.0 {
            Kind::Tile(tile) | Kind::NextTo(tile) | Kind::InRange { target: tile, .. } => {
                std::slice::from_ref(tile)
            }
            Kind::Tiles(tiles) | Kind::Around { rim: tiles, .. } => tiles,
            Kind::Matching(_) => &[],
        }
    }
}

impl fmt::Debug for Goal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Tile(tile) => write!(f, "Goal{tile}"),
            Kind::Tiles(tiles) => write!(f, "Goal::any_of({tiles:?})"),
            Kind::Matching(_) => f.write_str("Goal::matching(..)"),
            Kind::NextTo(target) => write!(f, "Goal::next_to({target})"),
            Kind::Around { building, .. } => write!(f, "Goal::next_to({building})"),
            Kind::InRange { target, range, is_opaque: None } => {
                write!(f, "Goal::in_range({target}, {range})")
            }
            Kind::InRange { target, range, .. } => {
                write!(f, "Goal::in_sight({target}, {range}, ..)")
            }
        }
    }
}
