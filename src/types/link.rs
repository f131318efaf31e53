//! Ways between tiles that the tiles themselves do not show.

use serde::{Deserialize, Serialize};

use crate::{Error, Point, Rect, limits};

/// A portal, ladder or stair, a one-way tile, or a thin wall.
///
/// Links belong to a [`Pathfinder`](crate::Pathfinder), since not every unit can climb. Save the
/// list from [`links`](crate::Pathfinder::links) with serde, and add it again after loading.
///
/// ```
/// use tilepath::{Finder, Grid, Link, Pathfinder};
///
/// let grid = Grid::from_ascii("..#..")?;
/// let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
/// pathfinder.add_link(Link::one_way((1, 0), (4, 0), 0.5))?;
/// assert_eq!(pathfinder.find_path((0, 0), (3, 0))?.cost(), 2.5);
/// assert!(!pathfinder.can_reach((3, 0), (0, 0)));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each constructor explains its fields")]
pub enum Link {
    /// See [`Link::one_way`].
    #[non_exhaustive]
    OneWay { from: Point, to: Point, cost: f64 },
    /// See [`Link::two_way`].
    #[non_exhaustive]
    TwoWay { a: Point, b: Point, cost: f64 },
    /// See [`Link::one_way_tile`].
    #[non_exhaustive]
    OneWayTile { at: Point, towards: Point },
    /// See [`Link::thin_wall`].
    #[non_exhaustive]
    ThinWall { a: Point, b: Point },
}

impl Link {
    /// A passage from one position to any other, usable while a unit can stand on both.
    /// `cost`, which may be zero, replaces the weight of the position entered.
    #[must_use]
    pub fn one_way(from: impl Into<Point>, to: impl Into<Point>, cost: f64) -> Self {
        Self::OneWay { from: from.into(), to: to.into(), cost }
    }

    /// A [passage](Link::one_way) each way, at the same cost.
    #[must_use]
    pub fn two_way(a: impl Into<Point>, b: impl Into<Point>, cost: f64) -> Self {
        let (a, b) = (a.into(), b.into());
        Self::TwoWay { a: a.min(b), b: a.max(b), cost }
    }

    /// A ledge or conveyor at `at` that points at `towards`, a tile that shares an edge with it.
    /// No step onto it or off it may go against the arrow; steps across it may.
    #[must_use]
    pub fn one_way_tile(at: impl Into<Point>, towards: impl Into<Point>) -> Self {
        Self::OneWayTile { at: at.into(), towards: towards.into() }
    }

    /// A wall along the edge that two tiles share. It stops steps and sight, a diagonal step
    /// treats its end as a corner, and a large unit cannot stand astride it.
    #[must_use]
    pub fn thin_wall(a: impl Into<Point>, b: impl Into<Point>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self::ThinWall { a: a.min(b), b: a.max(b) }
    }

    pub(crate) fn ends(self) -> [Point; 2] {
        match self {
            Self::OneWay { from: a, to: b, .. }
            | Self::TwoWay { a, b, .. }
            | Self::OneWayTile { at: a, towards: b }
            | Self::ThinWall { a, b } => [a, b],
        }
    }

    /// `share_edge` judges two tiles by the map's tiling.
    pub(crate) fn check(
        self,
        bounds: Rect,
        share_edge: impl Fn(Point, Point) -> bool,
    ) -> Result<(), Error> {
        let [a, b] = self.ends();
        // An arrow may point off the map.
        let on_map = if matches!(self, Self::OneWayTile { .. }) { [a, a] } else { [a, b] };
        if let Some(point) = on_map.into_iter().find(|&end| !bounds.contains(end)) {
            return Err(Error::Outside { point, bounds });
        }
        match self {
            Self::OneWay { .. } | Self::TwoWay { .. } if a == b => {
                Err(Error::invalid(format!("a link from {a} must lead to another tile")))
            }
            Self::OneWay { cost, .. } | Self::TwoWay { cost, .. } => {
                limits::check_number("a link's cost", cost, 0.0, limits::MAX_LINK_COST)
            }
            _ if share_edge(a, b) => Ok(()),
            _ => Err(Error::invalid(format!(
                "{a} and {b} do not share an edge, as a thin wall or a one-way tile needs"
            ))),
        }
    }
}
