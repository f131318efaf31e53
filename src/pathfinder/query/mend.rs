//! Mending a path that edits have broken, with a short detour round each break.
//!
//! On a busy map a long search is always out of date by the time it ends, so starting again would
//! never give an answer. A detour takes a few expansions, and catches up.

use rustc_hash::FxHashMap;

use crate::{
    Error, Finder, Goal, Path, Point,
    kernel::{AnyPool, PagedPool},
    path::{Polyline, Segment, single_steps},
    search::{Mode, Options, Request, Run, Settings, origin},
};

/// A detour may rejoin the path at this many steps after a break, or at its end.
const REJOINS: usize = 8;

#[derive(Clone)]
pub(super) struct Mend {
    /// Its route is the one that was last gone over from end to end.
    path: Path,
    /// The legs before the break, with the number of them that lead to each position.
    behind: Vec<Segment>,
    places: FxHashMap<Point, usize>,
    /// The legs after it, the last first.
    ahead: Vec<Segment>,
    /// Where the detour under way may end.
    rejoins: Option<Goal<'static>>,
    run: Run,
    pool: PagedPool,
}

impl Mend {
    pub(super) fn new(path: Path) -> Self {
        Self {
            path,
            behind: Vec::new(),
            places: FxHashMap::default(),
            ahead: Vec::new(),
            rejoins: None,
            run: Run::default(),
            pool: PagedPool::default(),
        }
    }

    /// Spends some of `budget`. Gives the path, at its old price, once it can be walked, and fails
    /// if a break has no way round.
    pub(super) fn advance(
        &mut self,
        request: &Request<'_>,
        budget: &mut u64,
    ) -> Result<Option<Path>, Error> {
        loop {
            if let Some(rejoins) = &self.rejoins.clone() {
                let Some(detour) = self.search(request, rejoins, false, budget)? else {
                    return Ok(None);
                };
                while self.ahead.pop().is_some_and(|segment| segment.to != detour.end()) {}
                self.put_ahead(&detour.polyline);
                self.path.expanded += detour.expanded;
                self.rejoins = None;
            } else if request.pricer().check(&self.path.polyline).is_ok() {
                return Ok(Some(self.path.clone()));
            } else {
                origin(&request.view, request.start)?;
                self.behind.clear();
                self.places = [(request.start, 0)].into_iter().collect();
                self.put_ahead(&self.path.polyline.clone());
            }
            self.walk_to_break(request);
            if self.ahead.is_empty() {
                self.path.polyline.restart(request.world.map.geometry(), request.start);
                self.behind
                    .iter()
                    .for_each(|segment| self.path.polyline.push(segment.to, segment.way));
            } else {
                let next = self.ahead.iter().rev().take(REJOINS).map(|segment| segment.to);
                let rejoins = Goal::any_of(next.chain([self.path.end()]));
                self.search(request, &rejoins, true, &mut 0)?;
                self.rejoins = Some(rejoins);
            }
        }
    }

    fn put_ahead(&mut self, polyline: &Polyline) {
        let first = self.ahead.len();
        for segment in polyline.segments() {
            if segment.follows_grid() {
                self.ahead.extend(single_steps(segment));
            } else {
                self.ahead.push(segment);
            }
        }
        self.ahead[first..].reverse();
    }

    fn position(&self) -> Point {
        self.behind.last().map_or(self.path.start(), |segment| segment.to)
    }

    /// Moves legs from ahead to behind while they can be walked, leaving out any loop.
    fn walk_to_break(&mut self, request: &Request<'_>) {
        // The ground may have gone from under the detour while it was being sought.
        while request.view.starting(self.position()).is_none()
            && let Some(segment) = self.behind.pop()
        {
            self.places.remove(&segment.to);
            self.ahead.push(segment);
        }
        while let Some(segment) =
            self.ahead.pop_if(|segment| request.pricer().segment(*segment).is_ok())
        {
            self.behind.push(segment);
            let place = *self.places.entry(segment.to).or_insert(self.behind.len());
            for dropped in self.behind.drain(place..).filter(|dropped| dropped.to != segment.to) {
                self.places.remove(&dropped.to);
            }
        }
    }

    /// Begins or advances the search from the break, on the map as the whole request sees it.
    fn search(
        &mut self,
        request: &Request<'_>,
        goal: &Goal<'_>,
        begins: bool,
        budget: &mut u64,
    ) -> Result<Option<Path>, Error> {
        let detour = Request {
            world: request.world,
            view: request.view.clone(),
            settings: &Settings::new(Finder::AStar),
            options: &Options {
                max_expansions: request.options.max_expansions,
                ..Options::default()
            },
            start: self.position(),
            goal,
        };
        if begins {
            return self
                .run
                .begin(&detour, &mut AnyPool::Paged(&mut self.pool), Mode::Unpruned)
                .map(|()| None);
        }
        let before = self.run.expanded();
        let answer = self.run.advance(&detour, &mut AnyPool::Paged(&mut self.pool), *budget);
        *budget -= self.run.expanded() - before;
        answer
    }
}
