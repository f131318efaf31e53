//! Searches that run to the end in one call.

use super::Query;
use crate::{
    Error, Goal, Path, Point, Visit,
    search::{Pace, Request, Settings},
    world::World,
};

impl Query<'_> {
    /// As [`Pathfinder::find_path`](crate::Pathfinder::find_path), with this query's options.
    ///
    /// # Errors
    /// [`Error::NoPath`] with the cause, if there is none. Also if an option, a weight, an
    /// estimate or the goal is bad, or the combination has no meaning.
    #[inline]
    pub fn find_path<'g>(
        &self,
        start: impl Into<Point>,
        goal: impl Into<Goal<'g>>,
    ) -> Result<Path, Error> {
        self.find_in(&*self.world()?, &self.pathfinder.settings, start.into(), &goal.into())
    }

    pub(crate) fn find_in(
        &self,
        world: &World,
        settings: &Settings,
        start: Point,
        goal: &Goal<'_>,
    ) -> Result<Path, Error> {
        let request = Request::new(world, settings, &self.options, start, goal)?;
        self.pathfinder.scratch.with(|run| run.find(&request))
    }

    /// Answers many queries on rayon's threads. The answers are in order, and the same as
    /// [`find_path`](Self::find_path)'s.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::Jps, &Grid::from_ascii("..#.")?, '.');
    /// let paths = pathfinder.query().find_paths([((0, 0), (1, 0)), ((0, 0), (3, 0))]);
    /// assert!(paths[0].is_ok() && paths[1].is_err());
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[cfg(feature = "rayon")]
    pub fn find_paths<'g>(
        &self,
        queries: impl IntoIterator<Item = (impl Into<Point>, impl Into<Goal<'g>>)>,
    ) -> Vec<Result<Path, Error>> {
        use rayon::prelude::*;

        let queries: Vec<(Point, Goal<'g>)> =
            queries.into_iter().map(|(start, goal)| (start.into(), goal.into())).collect();
        let world = self.world();
        let find = |(start, goal): &(Point, Goal<'g>)| {
            self.find_in(
                world.as_ref().map_err(Error::clone)?,
                &self.pathfinder.settings,
                *start,
                goal,
            )
        };
        // Queries differ in length by orders of magnitude, so they are handed out a few at a time.
        queries.par_iter().with_max_len(4).map(find).collect()
    }

    /// As [`find_path`](Self::find_path), showing each [`Visit`] to `watch` as it happens.
    ///
    /// # Errors
    /// As [`find_path`](Self::find_path).
    pub fn trace<'g>(
        &self,
        start: impl Into<Point>,
        goal: impl Into<Goal<'g>>,
        mut watch: impl FnMut(&Visit<'_, Point>),
    ) -> Result<Path, Error> {
        self.show(start.into(), &goal.into(), &mut watch)
    }

    /// Not generic, so that it is compiled once and not in every program.
    fn show(
        &self,
        start: Point,
        goal: &Goal<'_>,
        watch: &mut dyn FnMut(&Visit<'_, Point>),
    ) -> Result<Path, Error> {
        let world = self.world()?;
        let request = Request::new(&world, &self.pathfinder.settings, &self.options, start, goal)?;
        self.pathfinder.scratch.with(|run| {
            run.begin(&request, Pace::Traced)?;
            loop {
                let before = run.expanded();
                let answer = run.advance(&request, 1);
                if let Some(entry) = run.last_visit(&request).filter(|_| run.expanded() > before) {
                    watch(&Visit { entry, frontier: &|| run.frontier(&request) });
                }
                if let Some(path) = answer? {
                    return Ok(path);
                }
            }
        })
    }
}
