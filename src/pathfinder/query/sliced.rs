//! A search spread over frames.

use std::{fmt, mem::replace};

use super::Query;
use crate::{
    Error, Goal, NoPath, Path, Pathfinder, Point, Rect,
    map::{Options, Rules},
    path::{Polyline, Segment},
    search::{
        Pace, Request, Run, Settings,
        detour::{Mender, legs_of},
        origin,
    },
    types::sync::Version,
    world::World,
};

/// A search that advances a little each frame, and ends with the same path as `find_path`.
///
/// It borrows nothing, holds no copy of the map, and its memory follows the nodes it has touched,
/// so hundreds can be paused at once. It carries on across edits. Its answer always holds on the
/// map as it is when it is first given. If edits have broken it, the search starts again; if they
/// break the next one too, it is mended with detours, so that a busy map cannot starve it.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder};
///
/// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(100, 100, |_| 0)?, 0);
/// let mut search = pathfinder.query().search((0, 0), (99, 0))?;
/// let path = loop {
///     if let Some(path) = search.advance(&pathfinder, 20)? {
///         break path;
///     } // draw a frame
/// };
/// assert_eq!(path.cost(), 99.0);
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone)]
pub struct Search {
    settings: Settings,
    options: Options,
    start: Point,
    goal: Goal<'static>,
    progress: Progress,
    saw_edits: bool,
    /// Set during `advance`. Finding it set on the next call shows that a closure panicked.
    is_advancing: bool,
    answer: Option<Result<Path, Error>>,
}

#[derive(Clone, Default)]
struct Progress {
    run: Run,
    /// None before the first advance.
    map: Option<MapSeen>,
    /// An earlier answer that an edit broke. A door that opens and shuts in step with the search
    /// would break every answer, so this one is given as soon as it holds again.
    fallback: Option<Path>,
    /// Whether edits have broken an answer already, so that the next one is mended.
    was_broken: bool,
    mend: Option<Box<Mend>>,
}

/// A broken answer, and the pass along it that is under way.
#[derive(Clone)]
struct Mend {
    path: Path,
    pass: Option<Mender<Segment>>,
}

impl Mend {
    /// Spends some of `budget`. Gives the path, at its old price, once all of it can be walked.
    fn advance(&mut self, request: &Request<'_>, budget: &mut u64) -> Result<Option<Path>, Error> {
        loop {
            if let Some(pass) = &mut self.pass {
                let Some(legs) = pass.advance(request, budget)? else { return Ok(None) };
                self.path.polyline = Polyline::new(request.world.map.geometry(), request.start);
                for leg in legs {
                    self.path.polyline.push(leg.to, leg.way);
                }
                self.path.expanded += pass.expanded;
                self.pass = None;
            }
            // Edits may have broken it again behind the pass.
            if request.pricer().check(&self.path.polyline).is_ok() {
                return Ok(Some(self.path.clone()));
            }
            origin(&request.view, request.start)?;
            let legs = legs_of(request, &self.path.polyline);
            self.pass = Some(Mender::new(request.start, legs, request.options.max_expansions));
        }
    }
}

#[derive(Clone, Copy)]
struct MapSeen {
    /// If either of these changes, the nodes mean nothing.
    shape: (Rect, Rules),
    at_begin: Version,
    latest: Version,
}

impl Query<'_> {
    /// Sets up a [`Search`] with these options and the pathfinder's finder and heuristic.
    ///
    /// # Errors
    /// If an option, a weight or the goal is bad, or the combination has no meaning.
    pub fn search(
        &self,
        start: impl Into<Point>,
        goal: impl Into<Goal<'static>>,
    ) -> Result<Search, Error> {
        let (settings, options) = (self.pathfinder.settings.clone(), self.options.clone());
        let (start, goal) = (start.into(), goal.into());
        Request::new(&*self.world()?, &settings, &options, start, &goal)?;
        Ok(Search {
            settings,
            options,
            start,
            goal,
            progress: Progress::default(),
            saw_edits: false,
            is_advancing: false,
            answer: None,
        })
    }
}

impl Search {
    /// Expands up to `expansions` nodes on the map of `pathfinder`. Gives the path once it is
    /// found, and the same answer on any later call, whatever has been edited since. If a goal's or
    /// a heuristic's closure panics and that is caught, the next call begins the search again.
    ///
    /// # Errors
    /// As [`Query::find_path`].
    pub fn advance(
        &mut self,
        pathfinder: &Pathfinder,
        expansions: u64,
    ) -> Result<Option<Path>, Error> {
        if self.answer.is_none() {
            let world = pathfinder.world()?;
            if replace(&mut self.is_advancing, true) {
                // The panic left a node closed whose successors were never queued.
                self.progress = Progress::default();
            }
            self.answer = self.advance_in(pathfinder, &world, expansions).transpose();
            self.is_advancing = false;
            if self.answer.is_some() {
                self.progress = Progress::default();
            }
        }
        self.answer.clone().transpose()
    }

    /// Whether the map changed under the search, so that its path, though it can be walked, may
    /// no longer be the cheapest.
    #[must_use]
    pub fn saw_edits(&self) -> bool {
        self.saw_edits
    }

    fn advance_in(
        &mut self,
        pathfinder: &Pathfinder,
        world: &World,
        expansions: u64,
    ) -> Result<Option<Path>, Error> {
        self.options.fit(&world.map);
        let request = Request::new(world, &self.settings, &self.options, self.start, &self.goal)?;
        if let Some(path) = pathfinder.scratch.with(|run| run.look_up(&request))? {
            self.saw_edits = false;
            return Ok(Some(path));
        }
        let progress = &mut self.progress;
        if let Some(path) = progress.fallback.as_ref().and_then(|path| repriced(&request, path)) {
            self.saw_edits = true;
            return Ok(Some(path));
        }
        self.saw_edits = progress.catch_up(&request)?;
        let Some(answer) = progress.advance(&request, expansions)? else { return Ok(None) };
        if !self.saw_edits {
            return answer.map(Some);
        }
        let answer = progress.settle(&request, answer);
        self.saw_edits = !matches!(answer, Ok(None));
        answer
    }
}

impl Progress {
    /// The answer of the search or the mending, once there is one. It may no longer hold.
    fn advance(
        &mut self,
        request: &Request<'_>,
        mut budget: u64,
    ) -> Result<Option<Result<Path, Error>>, Error> {
        let mended = match self.mend.as_mut().map(|mend| mend.advance(request, &mut budget)) {
            None => None,
            Some(Ok(None)) => return Ok(None),
            Some(Ok(Some(path)))
                if path.shortfall.is_none() || self.run.aims_at(request, path.end()) =>
            {
                return Ok(Some(Ok(path)));
            }
            // The search must first take up the edits since, which may have opened a better ending.
            Some(Ok(Some(path))) => Some(path),
            Some(Err(_)) => return self.begin(request, self.run.pace()).map(|()| None),
        };
        let answer = self.run.advance(request, budget).transpose();
        let mended_as = |path: Path| mended.filter(|it| it.end() == path.end()).unwrap_or(path);
        Ok(answer.map(|answer| answer.map(mended_as)))
    }

    /// Gives an answer that was found across edits if it holds now, and otherwise mends it or
    /// begins again.
    fn settle(
        &mut self,
        request: &Request<'_>,
        answer: Result<Path, Error>,
    ) -> Result<Option<Path>, Error> {
        let run = &self.run;
        // Only a search that was told of every edit can show that there is no better ending, unless
        // the goal is seen to be sealed off now.
        let did_its_best = run.pace() == Pace::Unpruned
            || run.is_out_of_expansions(request)
            || answer == Err(NoPath::Unreachable.into()) && run.is_still_sealed(request);
        let mut pace = Pace::Unpruned;
        match answer {
            Ok(path) => {
                let reached = path.shortfall.is_none();
                if reached
                    || run.is_still_aimed(request)
                        && (did_its_best || run.aims_at(request, path.end()))
                {
                    if let Some(path) = repriced(request, &path) {
                        return Ok(Some(path));
                    }
                    self.fallback = reached.then(|| path.clone());
                    let is_broken = request.pricer().check(&path.polyline).is_err();
                    if is_broken && arrives(request, &path) && replace(&mut self.was_broken, true) {
                        self.mend = Some(Box::new(Mend { path, pass: None }));
                        return Ok(None);
                    }
                    pace = run.pace();
                }
            }
            Err(Error::NoPath(_)) if !(did_its_best && run.is_still_aimed(request)) => {}
            Err(error) => return Err(error),
        }
        self.begin(request, pace).map(|()| None)
    }

    fn begin(&mut self, request: &Request<'_>, pace: Pace) -> Result<(), Error> {
        let (map, version) = (&request.world.map, request.world.version());
        self.mend = None;
        self.map = Some(MapSeen {
            shape: (map.layout().capacity(), *map.rules()),
            at_begin: version,
            latest: version,
        });
        self.run.begin(request, pace)
    }

    /// Gets ready to advance on the map as it now is. Returns whether that differs from the map
    /// that the nodes were first made on.
    fn catch_up(&mut self, request: &Request<'_>) -> Result<bool, Error> {
        let (map, version) = (&request.world.map, request.world.version());
        let Some(seen) =
            self.map.as_mut().filter(|seen| seen.shape == (map.layout().capacity(), *map.rules()))
        else {
            return self.begin(request, Pace::Paused).map(|()| false);
        };
        if seen.latest != version && self.run.pace() == Pace::Unpruned {
            self.run.revisit(request, &request.world.changes_since(seen.latest));
        }
        seen.latest = version;
        Ok(seen.at_begin != version)
    }
}

/// The path at today's prices, if it can still be walked and still does what it claims.
fn repriced(request: &Request<'_>, path: &Path) -> Option<Path> {
    let cost = request.pricer().paid(&path.polyline).ok()?;
    (arrives(request, path) && request.options.affords(cost)).then(|| Path { cost, ..path.clone() })
}

fn arrives(request: &Request<'_>, path: &Path) -> bool {
    request.view.stopping(path.end()).is_some()
        && (path.shortfall.is_some() || request.goal.accepts(request.view.map, path.end()))
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("start", &self.start)
            .field("goal", &self.goal)
            .field("answer", &self.answer)
            .finish_non_exhaustive()
    }
}
