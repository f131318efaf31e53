//! The plain questions. Those with options go through a [`Query`].

use super::Pathfinder;
use crate::{
    Error, Goal, Path, Point, Query, Rect,
    map::{VIA_LINK, View},
    search::Nearest,
};

impl Pathfinder {
    /// A path from `start` to a position or any other [`Goal`].
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...")?, '.');
    /// assert_eq!(pathfinder.find_path((0, 0), (2, 0))?.steps().count(), 3);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoPath`] with the cause, if there is none. A goal in another connected region is
    /// refused without a search. Also if a weight, an estimate or the goal is bad.
    #[inline]
    pub fn find_path<'g>(
        &self,
        start: impl Into<Point>,
        goal: impl Into<Goal<'g>>,
    ) -> Result<Path, Error> {
        self.query().find_path(start, goal)
    }

    /// Begins a question with options, or about a path. See [`Query`].
    #[inline]
    pub fn query(&self) -> Query<'_> {
        Query::new(self)
    }

    /// The bounds of the grid.
    #[must_use]
    pub fn bounds(&self) -> Rect {
        self.peek(|world| world.map.layout().bounds())
    }

    /// Whether the unit fits at this position.
    #[must_use]
    pub fn can_stand(&self, position: impl Into<Point>) -> bool {
        self.weight(position).is_some()
    }

    /// The position [nearest](Self::distance) to `point` at which the unit fits, for placing one.
    /// Among equals it is the first in reading order, and it is on the same floor if any is.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".####.")?, '.');
    /// assert_eq!(pathfinder.nearest_standing((3, 0)), Some((5, 0).into()));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn nearest_standing(&self, point: impl Into<Point>) -> Option<Point> {
        let world = self.world().ok()?;
        let (map, areas) = (&world.map, || world.regions.areas(|_| true));
        let mut nearest = Nearest::new(map.geometry(), Vec::new());
        nearest.around(&[point.into()], map.layout().bounds(), areas, |at| {
            map.standing(at).and(Some(at))
        });
        nearest.found.into_iter().min()
    }

    /// What a straight step onto this position costs, or none if the unit cannot stand there.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("~#")?, [('~', 7.0)]);
    /// assert_eq!((pathfinder.weight((0, 0)), pathfinder.weight((1, 0))), (Some(7.0), None));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn weight(&self, position: impl Into<Point>) -> Option<f64> {
        let position = position.into();
        self.ask(|world| world.map.positions().weight(world.map.layout().state(position)?))
    }

    /// Whether there is a path. This needs no search of the tiles.
    #[must_use]
    pub fn can_reach(&self, start: impl Into<Point>, goal: impl Into<Point>) -> bool {
        let ends = [start.into(), goal.into()];
        self.world().is_ok_and(|world| match ends.map(|end| world.map.standing(end)) {
            [Some(from), Some(to)] => world.regions.leads(&world.map, from, to),
            _ => false,
        })
    }

    /// The positions one legal move away: by a step, then by a link.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..\n#.")?, '.');
    /// assert_eq!(pathfinder.neighbours((0, 0)), [(1, 0)]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn neighbours(&self, position: impl Into<Point>) -> Vec<Point> {
        let position = position.into();
        self.ask(|world| {
            let (view, Some(state)) = (View::plain(&world.map), world.map.standing(position))
            else {
                return Vec::new();
            };
            let (mut neighbours, mut steps) = (Vec::new(), 0);
            view.moves(state, false, |step| {
                let to = view.layout.point(step.to);
                if !neighbours[..steps].contains(&to) {
                    neighbours.push(to);
                }
                steps += usize::from(step.via != VIA_LINK);
            });
            neighbours
        })
    }

    /// Whether the line between the centres of two positions crosses only walkable ones, and no
    /// thin wall. Exactly through a corner, the diagonal rule applies. Along the edges of
    /// hexagons, one side must be clear. Where the map wraps, the line goes the short way round.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....\n.#..")?, '.');
    /// assert!(pathfinder.can_see((0, 0), (3, 0)) && !pathfinder.can_see((0, 1), (3, 1)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn can_see(&self, from: impl Into<Point>, to: impl Into<Point>) -> bool {
        let (from, to) = (from.into(), to.into());
        self.ask(|world| {
            let is_open = |at: Point| world.map.standing(at).is_some();
            is_open(from) && is_open(to) && world.map.passability(is_open).sees(from, to)
        })
    }
}
