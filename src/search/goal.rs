//! What a search may be asked to reach.

use std::{fmt, sync::Arc};

use crate::{
    Error, Point, Rect, limits,
    map::{NavMap, Passability},
    types::cost::fits,
};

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

    /// Beside `target`, which need not be walkable: a door, a chest, an enemy.
    ///
    /// A diagonal neighbour counts if the diagonal rule would allow that step. For a large unit,
    /// its nearest tile is the one that must be beside the target.
    #[must_use]
    pub fn next_to(target: impl Into<Point>) -> Self {
        Self(Kind::NextTo(target.into()))
    }

    /// At most `range` from `target` in a straight line, measured from the unit's nearest tile.
    /// The target need not be walkable, but must be on the map.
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
            Kind::InRange { range, .. } => {
                limits::check_number("the range", *range, 0.0, f64::INFINITY)
            }
            _ => Ok(()),
        }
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
            Kind::Tiles(tiles) => tiles,
            Kind::Matching(_) => &[],
        }
    }

    /// The positions on the map that could be next to, or in range of, the target.
    pub(crate) fn surroundings(&self, map: &NavMap) -> Option<Rect> {
        let (target, reach) = match self.0 {
            Kind::NextTo(target) => (target, 1),
            Kind::InRange { target, range, .. } => (target, (range * (1.0 + 1e-9)) as i32),
            _ => return None,
        };
        Some(
            map.rules()
                .covering(Rect::at(target).grown(reach, reach))
                .intersection(map.layout().bounds()),
        )
    }

    /// Whether a unit at `position` has arrived.
    pub(crate) fn accepts(&self, map: &NavMap, position: Point) -> bool {
        let sees = |from: Point, to: Point, is_open: &dyn Fn(Point) -> bool| {
            Passability { rule: map.rules().diagonal, walls: Some(map.links()), is_open }
                .sees(from, to)
        };
        match &self.0 {
            Kind::Tile(_) | Kind::Tiles(_) => self.positions().binary_search(&position).is_ok(),
            Kind::Matching(accepts) => accepts(position),
            Kind::NextTo(target) => {
                let hand = map.rules().square(position).nearest(*target);
                let reach = if map.rules().is_four_way() { 1 } else { 2 };
                (1..=reach).contains(&hand.squared_distance(*target))
                    && sees(hand, *target, &|at| map.tiles().weight(at).is_some())
            }
            Kind::InRange { target, is_opaque, .. } => {
                let eye = map.rules().square(position).nearest(*target);
                // Cast from the target, no line is longer than the target's own view.
                self.is_in_range(map, position)
                    && is_opaque
                        .as_ref()
                        .is_none_or(|is_opaque| sees(*target, eye, &|at| !is_opaque(at)))
            }
        }
    }

    /// Whether this is a goal with a range, and `position` is within it.
    pub(crate) fn is_in_range(&self, map: &NavMap, position: Point) -> bool {
        let Kind::InRange { target, range, .. } = self.0 else { return false };
        fits(map.rules().square(position).nearest(target).distance(target), range)
    }
}

impl fmt::Debug for Goal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Tile(tile) => write!(f, "Goal{tile}"),
            Kind::Tiles(tiles) => write!(f, "Goal::any_of({tiles:?})"),
            Kind::Matching(_) => f.write_str("Goal::matching(..)"),
            Kind::NextTo(target) => write!(f, "Goal::next_to({target})"),
            Kind::InRange { target, range, is_opaque: None } => {
                write!(f, "Goal::in_range({target}, {range})")
            }
            Kind::InRange { target, range, .. } => {
                write!(f, "Goal::in_sight({target}, {range}, ..)")
            }
        }
    }
}
