//! Preparing a map, for far quicker queries.

use std::{fmt, sync::Arc};

use super::Pathfinder;
use crate::{
    Error, Repair,
    prepared::{Made, Meter, Source},
    world::World,
};

/// How far a pathfinder can use what was prepared. Its answers are exact in every state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Readiness {
    /// Nothing is prepared for this map and movement.
    Unprepared,
    /// The map is as it was when prepared.
    Ready,
    /// Ways have only closed or grown dearer since, and searches still gain from the tables.
    Partial,
    /// The tables do not hold on today's map. Searches run as if unprepared.
    Outdated,
    /// The tables [follow every edit](Pathfinder::keep_prepared).
    Kept,
}

/// The work of preparing, on a snapshot of the map, so that it can go to another thread while the
/// game goes on.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder, Readiness};
///
/// let mut pathfinder = Pathfinder::new(Finder::Jps, &Grid::from_ascii("....\n.##.\n....")?, '.');
/// let preparation = pathfinder.preparation().memory_budget(16_000_000);
/// let worker = std::thread::spawn(move || preparation.run());
/// pathfinder.install(&worker.join().unwrap()?)?;
/// assert_eq!(pathfinder.readiness(), Readiness::Ready);
/// # Ok::<(), tilepath::Error>(())
/// ```
#[must_use = "nothing is prepared until it is run"]
pub struct Preparation {
    source: Result<Source, Error>,
    repair: Option<Repair>,
    budget: Option<usize>,
}

/// What a [`Preparation`] made. It has no effect until it is [installed](Pathfinder::install).
#[derive(Clone)]
pub struct Prepared(Option<Made>);

impl Pathfinder {
    /// Spends seconds, and up to 128 MB, so that A*, Dijkstra and JPS give paths of the same cost
    /// far sooner. Of two equal paths, it may change which is given. A heuristic or factor of your
    /// own, and a trace, are honoured and so gain nothing.
    ///
    /// Edits never make an answer wrong; see [`Readiness`], and for a map that keeps changing,
    /// [`keep_prepared`](Self::keep_prepared). Later clones share the tables. For
    /// progress, cancelling, another budget or another thread, see [`Preparation`].
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let mut pathfinder = Pathfinder::new(Finder::Jps, &Grid::from_ascii("....\n.##.\n....")?, '.');
    /// pathfinder.prepare()?;
    /// assert_eq!(pathfinder.find_path((0, 0), (3, 2))?.cost(), 5.0);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a weight is bad.
    pub fn prepare(&mut self) -> Result<(), Error> {
        let prepared = self.preparation().run()?;
        self.install(&prepared)
    }

    /// Sets up a [`Preparation`] of the map as it is now.
    pub fn preparation(&self) -> Preparation {
        // A copy, since holding the map itself would make the game's next edit copy all of it.
        let source = self.world().map(|world| Source::of(&world.map));
        Preparation { source, repair: None, budget: None }
    }

    /// Begins to use prepared tables, in place of any others. The map may have been edited since.
    ///
    /// # Errors
    /// [`Error::Outdated`], if they were made for other bounds, another unit size or another rule
    /// or cost for diagonals. Changing any of those also drops tables that are installed, unless
    /// they are kept.
    pub fn install(&mut self, prepared: &Prepared) -> Result<(), Error> {
        let Some(made) = &prepared.0 else {
            self.unprepare();
            return Ok(());
        };
        self.change_world(|world| World::install(world, made))
    }

    /// Drops any prepared tables.
    pub fn unprepare(&mut self) {
        if self.readiness() != Readiness::Unprepared {
            self.change_world(|world| Arc::make_mut(world).unprepare());
        }
    }

    /// How far the prepared tables hold on the map as it is now. That depends on the map and not on
    /// its edits: undoing them makes it [`Ready`](Readiness::Ready) again.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder, Readiness};
    /// let mut grid = Grid::from_ascii("....\n.##.\n....")?;
    /// let mut pathfinder = Pathfinder::new(Finder::Jps, &grid, '.');
    /// pathfinder.prepare()?;
    /// grid.set((0, 1), '#')?;
    /// assert_eq!(pathfinder.readiness(), Readiness::Partial);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    #[must_use]
    pub fn readiness(&self) -> Readiness {
        self.peek(|world| match world.prepared() {
            None if world.kept().is_some() => Readiness::Kept,
            None => Readiness::Unprepared,
            Some(prepared) if prepared.is_exact() => Readiness::Ready,
            Some(prepared) if prepared.landmarks().is_some() => Readiness::Partial,
            Some(_) => Readiness::Outdated,
        })
    }
}

impl Preparation {
    /// Makes tables that follow every edit, as [`Pathfinder::keep_prepared`] does.
    pub fn kept(self, repair: Repair) -> Self {
        Self { repair: Some(repair), ..self }
    }

    /// The most memory that the result may keep, in place of 128 MB, or 512 MB for kept tables.
    /// With less, a cheaper method is chosen. If none fits, nothing is prepared and searches go on as before. Kept tables
    /// hold as many blocks as fit, and give the same paths.
    pub fn memory_budget(self, bytes: usize) -> Self {
        Self { budget: Some(bytes), ..self }
    }

    /// Kept tables cover 2048 x 2048 tiles by default.
    fn budget(&self) -> usize {
        self.budget.unwrap_or(if self.repair.is_some() { 512_000_000 } else { 128_000_000 })
    }

    /// Does the work, on rayon's threads if that feature is on. The result is the same on every
    /// machine.
    ///
    /// # Errors
    /// If a weight is bad.
    pub fn run(self) -> Result<Prepared, Error> {
        self.run_with_progress(|_| true)
    }

    /// As [`run`](Self::run), calling `carry_on` on this thread with the share done, from 0 to 1.
    /// Return `false` from it to cancel.
    ///
    /// ```
    /// # use tilepath::{Error, Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::Jps, &Grid::from_ascii("....\n.##.\n....")?, '.');
    /// let halfway = pathfinder.preparation().run_with_progress(|done| done < 0.5);
    /// assert!(matches!(halfway, Err(Error::Cancelled)));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`run`](Self::run), or [`Error::Cancelled`].
    pub fn run_with_progress(
        self,
        mut carry_on: impl FnMut(f64) -> bool,
    ) -> Result<Prepared, Error> {
        let budget = self.budget();
        Made::new(self.source?, self.repair, budget, &mut Meter::new(&mut carry_on)).map(Prepared)
    }
}

impl Prepared {
    /// The memory that it keeps; zero if no method fitted the budget.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, Made::bytes)
    }
}

impl fmt::Debug for Preparation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preparation")
            .field("memory_budget", &self.budget())
            .field("kept", &self.repair)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepared").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}
