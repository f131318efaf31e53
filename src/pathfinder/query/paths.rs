//! Checking and reshaping a path that has been found.

use std::sync::Arc;

use super::Query;
use crate::{
    Error, NoPath, Path, Point,
    limits::check_number,
    map::Options,
    path::{Polyline, Pricer, Way},
};

/// These use the query's units, rectangle and costs, and price the result on the map as it is now.
/// Each fails with [`Error::BrokenPath`] if the path cannot be walked, and with [`Error::NoPath`] if
/// the result is over the [greatest cost](Self::max_cost) or ends where the unit
/// [may not stop](Self::no_stopping). They make no search, so need no other option.
impl Query<'_> {
    /// What a stored path costs now, or where it first fails.
    ///
    /// ```
    /// # use tilepath::{Error, Finder, Grid, Pathfinder};
    /// let mut grid = Grid::from_ascii("....")?;
    /// let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    /// let path = pathfinder.find_path((0, 0), (3, 0))?;
    /// grid.set((2, 0), '#')?;
    /// assert!(matches!(pathfinder.query().check(&path), Err(Error::BrokenPath { step: 2, .. })));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the path cannot be walked.
    pub fn check(&self, path: &Path) -> Result<f64, Error> {
        self.pricing(path, |pricer| self.admit(pricer, path.end(), pricer.check(&path.polyline)?))
    }

    /// As much of a path as `budget` pays for: this turn's share. It never ends on a tile marked
    /// [`no_stopping`](Self::no_stopping), goes no further than the first
    /// [zone of control](Self::zones_of_control), and its shortfall says if it was cut.
    ///
    /// A unit whose next step costs more than the budget stays where it is, unless it may
    /// [`overspend`](Self::overspend). [`plan_turns`](Self::plan_turns) finds a way round.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("......")?, '.');
    /// let path = pathfinder.find_path((0, 0), (5, 0))?;
    /// assert_eq!(pathfinder.query().cut(&path, 3.0)?.end(), (3, 0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the budget is negative or NaN, or the unit would come to a step that cannot be walked.
    pub fn cut(&self, path: &Path, budget: f64) -> Result<Path, Error> {
        check_number("the budget", budget, 0.0, f64::INFINITY)?;
        self.pricing(path, |pricer| {
            let polyline = pricer.cut(&path.polyline, self.options.budget(budget))?;
            let shortfall =
                if polyline == path.polyline { path.shortfall } else { Some(NoPath::CostLimit) };
            let cost = pricer.check(&polyline)?;
            Ok(self.keeping_options(Path { shortfall, ..path.rerouted(polyline, cost) }))
        })
    }

    /// The path with straight lines in place of its detours. It never enters a wall or costs more,
    /// counting the penalties of any ground to [`avoid`](Self::avoid).
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(5, 4, |_| 0)?, 0);
    /// let path = pathfinder.find_path((0, 0), (4, 3))?;
    /// assert_eq!(pathfinder.query().smooth(&path)?.cost(), 5.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the path cannot be walked, a diagonal cost has been set, or the tiles are hexagons.
    pub fn smooth(&self, path: &Path) -> Result<Path, Error> {
        self.pricing(path, |pricer| {
            pricer.view.map.rules().check_any_angle("smoothing")?;
            let view = &pricer.view.clone().with_penalties(self.options.avoids);
            let chooser = Pricer { view, ..pricer };
            let (polyline, total) = chooser.smooth(&path.polyline, chooser.check(&path.polyline)?);
            let cost = if self.options.avoids { pricer.check(&polyline)? } else { total };
            Ok(self.keeping_options(path.rerouted(polyline, self.admit(pricer, path.end(), cost)?)))
        })
    }

    /// The same route backwards, which can cost more or less, or be barred.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("~.")?, [('.', 1), ('~', 7)]);
    /// let path = pathfinder.find_path((0, 0), (1, 0))?;
    /// assert_eq!((path.cost(), pathfinder.query().reverse(&path)?.cost()), (1.0, 7.0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the way back cannot be walked.
    pub fn reverse(&self, path: &Path) -> Result<Path, Error> {
        let mut polyline = path.polyline.clone();
        polyline.reverse();
        let mut back = Path { options: path.options.clone(), ..Path::new(polyline, 0.0) };
        back.face(None);
        Ok(self.keeping_options(Path { cost: self.check(&back)?, ..back }))
    }

    /// The path with `point` before the waypoint at `index`, reached and left in straight lines.
    /// Index 0 gives a new start, and the number of waypoints a new end.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(5, 4, |_| 0)?, 0);
    /// let path = pathfinder.find_path((0, 0), (4, 0))?;
    /// assert_eq!(pathfinder.query().insert(&path, 1, (4, 3))?.cost(), 8.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the index is too large, the point is outside the map, or the result cannot be walked.
    pub fn insert(
        &self,
        path: &Path,
        index: usize,
        point: impl Into<Point>,
    ) -> Result<Path, Error> {
        let (point, bounds, count) =
            (point.into(), self.pathfinder.bounds(), path.waypoints().len());
        if index > count {
            return Err(Error::invalid(format!(
                "index {index} is past the end of a path of {count} waypoints"
            )));
        } else if !bounds.contains(point) {
            return Err(Error::Outside { point, bounds });
        } else if !path.waypoints().iter().all(|at| bounds.contains(at)) {
            // It is from another map, and the check says where it fails on this one.
            self.check(path)?;
        }
        let line = self.pathfinder.peek(|world| Way::line(world.map.rules().is_four_way()));
        let mut stops: Vec<(Point, Way)> = vec![(path.start(), line)];
        stops.extend(path.polyline.segments().map(|segment| (segment.to, segment.way)));
        stops.insert(index, (point, line));
        if let Some((_, way)) = stops.get_mut(index + 1) {
            *way = line;
        }
        let mut polyline = Polyline::new(&path.polyline.geometry, stops[0].0);
        for (to, way) in stops {
            polyline.push(to, way);
        }
        let longer =
            if index == count { Path::new(polyline, 0.0) } else { path.rerouted(polyline, 0.0) };
        Ok(self.keeping_options(Path {
            cost: self.check(&longer)?,
            options: path.options.clone(),
            ..longer
        }))
    }

    /// Gives a reshaped path this query's options. If it has none, the path keeps its own so long as
    /// it still obeys them.
    fn keeping_options(&self, path: Path) -> Path {
        let obeys = |own: &Arc<Options>| {
            self.pathfinder.peek(|world| {
                let mut own = Options::clone(own);
                own.fit(&world.map);
                let view = own.view(&world.map, path.start(), path.unblocked());
                Pricer::new(&view, &own).check(&path.polyline).is_ok()
            })
        };
        Path {
            options: self.options.to_keep().or_else(|| path.options.clone().filter(obeys)),
            ..path
        }
    }

    fn pricing<R>(
        &self,
        path: &Path,
        work: impl FnOnce(Pricer<'_>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let world = self.world()?;
        let view = self.options.view(&world.map, path.start(), path.unblocked());
        work(Pricer::new(&view, &self.options))
    }

    /// The cost of a path that can be walked, if a search could have ended with it.
    fn admit(&self, pricer: Pricer<'_>, end: Point, cost: f64) -> Result<f64, Error> {
        if pricer.view.occupant(end).no_stop {
            Err(NoPath::GoalOccupied.into())
        } else if self.options.affords(cost) {
            Ok(cost)
        } else {
            Err(NoPath::CostLimit.into())
        }
    }
}
