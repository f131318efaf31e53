//! Mending a path that edits have broken, with a short detour round each break.
//!
//! On a busy map a long search is always out of date by the time it ends, so starting again would
//! never give an answer. A detour takes a few expansions, and catches up.

use rustc_hash::FxHashMap;

use crate::{
    Error, Finder, Goal, Path, Point,
    kernel::PagedPool,
    path::{Leg, Route, single_steps},
    search::{Job, Manner, Options, Run, Settings, origin},
};

/// A detour may rejoin the path at this many steps after a break, or at its end.
const REJOINS: usize = 8;

#[derive(Clone)]
pub(super) struct Mend {
    /// Its route is the one that was last gone over from end to end.
    path: Path,
    /// The legs before the break, with the number of them that lead to each position.
    behind: Vec<Leg>,
    places: FxHashMap<Point, usize>,
    /// The legs after it, the last first.
    ahead: Vec<Leg>,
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
        job: &Job<'_>,
        budget: &mut u64,
    ) -> Result<Option<Path>, Error> {
        loop {
            if let Some(rejoins) = &self.rejoins.clone() {
                let Some(detour) = self.search(job, rejoins, false, budget)? else {
                    return Ok(None);
                };
                while self.ahead.pop().is_some_and(|leg| leg.to != detour.end()) {}
                self.put_ahead(&detour.route);
                self.path.expanded += detour.expanded;
                self.rejoins = None;
            } else if job.tariff().check(&self.path.route).is_ok() {
                return Ok(Some(self.path.clone()));
            } else {
                origin(&job.view, job.start)?;
                self.behind.clear();
                self.places = [(job.start, 0)].into_iter().collect();
                self.put_ahead(&self.path.route.clone());
            }
            self.walk_to_break(job);
            if self.ahead.is_empty() {
                self.path.route.restart(job.start);
                self.behind.iter().for_each(|leg| self.path.route.push(leg.to, leg.way));
            } else {
                let next = self.ahead.iter().rev().take(REJOINS).map(|leg| leg.to);
                let rejoins = Goal::any_of(next.chain([self.path.end()]));
                self.search(job, &rejoins, true, &mut 0)?;
                self.rejoins = Some(rejoins);
            }
        }
    }

    fn put_ahead(&mut self, route: &Route) {
        let first = self.ahead.len();
        for leg in route.legs() {
            if leg.follows_grid() {
                self.ahead.extend(single_steps(leg));
            } else {
                self.ahead.push(leg);
            }
        }
        self.ahead[first..].reverse();
    }

    fn position(&self) -> Point {
        self.behind.last().map_or(self.path.start(), |leg| leg.to)
    }

    /// Moves legs from ahead to behind while they can be walked, leaving out any loop.
    fn walk_to_break(&mut self, job: &Job<'_>) {
        // The ground may have gone from under the detour while it was being sought.
        while job.view.starting(self.position()).is_none()
            && let Some(leg) = self.behind.pop()
        {
            self.places.remove(&leg.to);
            self.ahead.push(leg);
        }
        while let Some(leg) = self.ahead.pop_if(|leg| job.tariff().leg(*leg).is_ok()) {
            self.behind.push(leg);
            let place = *self.places.entry(leg.to).or_insert(self.behind.len());
            for dropped in self.behind.drain(place..).filter(|dropped| dropped.to != leg.to) {
                self.places.remove(&dropped.to);
            }
        }
    }

    /// Begins or advances the search from the break, on the map as the whole job sees it.
    fn search(
        &mut self,
        job: &Job<'_>,
        goal: &Goal<'_>,
        begins: bool,
        budget: &mut u64,
    ) -> Result<Option<Path>, Error> {
        let detour = Job {
            world: job.world,
            view: job.view.clone(),
            settings: &Settings::new(Finder::AStar),
            options: &Options { max_expansions: job.options.max_expansions, ..Options::default() },
            start: self.position(),
            goal,
        };
        if begins {
            return self.run.begin(&detour, &mut self.pool, Manner::Thorough).map(|()| None);
        }
        let before = self.run.expanded();
        let answer = self.run.advance(&detour, &mut self.pool, *budget);
        *budget -= self.run.expanded() - before;
        answer
    }
}
