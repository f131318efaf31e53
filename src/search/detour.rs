//! Mending a way that edits have broken, with a short detour round each break.
//!
//! A follower keeps the rest of its way like this. So does a paused search on a busy map, where a
//! long search is always out of date by the time it ends. A detour sees the map just as the query
//! that made the way did.

use rustc_hash::FxHashMap;

use super::{Pace, Request, Run, Settings};
use crate::{
    Error, Finder, Goal, NoPath, Point,
    map::Options,
    path::{Polyline, Segment, single_steps},
};

/// A detour may rejoin the way at this many positions after a break.
const REJOINS: usize = 8;

/// A piece of a way.
pub(crate) trait Leg: Copy {
    /// Whether only the way's end matters. Then a detour may skip to it, and loops are cut out.
    /// Otherwise they are kept, since a patrol means to pass a tile twice.
    const MAY_SHORTEN: bool;

    fn end(&self) -> Point;
    fn is_walkable(&self, request: &Request<'_>, from: Point) -> bool;
    /// Adds the legs that make up a part of a detour.
    fn add(request: &Request<'_>, segment: Segment, legs: &mut Vec<Self>);
}

impl Leg for Segment {
    const MAY_SHORTEN: bool = true;

    fn end(&self) -> Point {
        self.to
    }

    fn is_walkable(&self, request: &Request<'_>, _: Point) -> bool {
        request.pricer().segment(*self).is_ok()
    }

    fn add(_: &Request<'_>, segment: Segment, legs: &mut Vec<Self>) {
        if segment.follows_grid() { legs.extend(single_steps(segment)) } else { legs.push(segment) }
    }
}

/// The legs of a route, in order.
pub(crate) fn legs_of<L: Leg>(request: &Request<'_>, polyline: &Polyline) -> Vec<L> {
    let mut legs = Vec::new();
    polyline.segments().for_each(|segment| L::add(request, segment, &mut legs));
    legs
}

/// One pass along a way from the request's start, which can pause.
#[derive(Clone)]
pub(crate) struct Mender<L> {
    /// The legs before the break, and the number of them that lead to each position.
    behind: Vec<L>,
    places: FxHashMap<Point, usize>,
    /// The legs after it, the last first.
    ahead: Vec<L>,
    /// How many of the next legs are those of a detour.
    detour_legs: usize,
    /// Where the detour under way may end.
    rejoins: Option<Goal<'static>>,
    run: Run,
    /// The most that one detour may expand, and what they all have.
    limit: Option<u64>,
    pub(crate) expanded: u64,
}

impl<L: Leg> Mender<L> {
    pub(crate) fn new(start: Point, mut legs: Vec<L>, limit: Option<u64>) -> Self {
        legs.reverse();
        let (places, run) = ([(start, 0)].into_iter().collect(), Run::default());
        Self {
            behind: Vec::new(),
            places,
            ahead: legs,
            detour_legs: 0,
            rejoins: None,
            run,
            limit,
            expanded: 0,
        }
    }

    /// Spends some of `budget`. Gives the legs once it has come to the end, and fails if a break has
    /// no way round.
    pub(crate) fn advance(
        &mut self,
        request: &Request<'_>,
        budget: &mut u64,
    ) -> Result<Option<&[L]>, Error> {
        loop {
            let is_new = self.rejoins.is_none();
            if is_new {
                self.walk_to_break(request);
                if self.ahead.is_empty() {
                    return Ok(Some(&self.behind));
                }
            }
            let goal = &self.rejoins.take().map_or_else(|| self.rejoins(request), Ok)?;
            let Options { turn_cost, has_ruler, .. } = *request.options;
            let detour = Request {
                world: request.world,
                view: request
                    .view
                    .clone()
                    .with_facing(request.view.facing().filter(|_| self.behind.is_empty())),
                settings: &Settings::new(Finder::AStar),
                options: &Options {
                    max_expansions: self.limit,
                    turn_cost,
                    has_ruler,
                    ..Options::default()
                },
                start: self.position(request),
                goal,
            };
            if is_new {
                self.run.begin(&detour, Pace::Unpruned)?;
            }
            let before = self.run.expanded();
            let answer = self.run.advance(&detour, *budget)?;
            *budget -= self.run.expanded() - before;
            let Some(path) = answer else {
                self.rejoins = Some(goal.clone());
                return Ok(None);
            };
            while self.ahead.pop().is_some_and(|leg| leg.end() != path.end()) {}
            let legs = legs_of::<L>(request, &path.polyline);
            (self.detour_legs, self.expanded) = (legs.len(), self.expanded + path.expanded);
            self.ahead.extend(legs.into_iter().rev());
        }
    }

    fn position(&self, request: &Request<'_>) -> Point {
        self.behind.last().map_or(request.start, Leg::end)
    }

    fn rejoins(&self, request: &Request<'_>) -> Result<Goal<'static>, NoPath> {
        let end = self.ahead[0].end();
        request.view.stopping(end).ok_or_else(|| super::goal_obstacle(&request.view, end))?;
        let next = self.ahead.iter().rev().map(Leg::end);
        let open = next.filter(|&at| request.view.stopping(at).is_some()).take(REJOINS);
        Ok(Goal::any_of(open.chain(L::MAY_SHORTEN.then_some(end))))
    }

    /// Moves legs from ahead to behind while they can be walked.
    fn walk_to_break(&mut self, request: &Request<'_>) {
        while let Some(&leg) =
            self.ahead.last().filter(|it| it.is_walkable(request, self.position(request)))
        {
            self.ahead.pop();
            self.behind.push(leg);
            let (count, is_detour) = (self.behind.len(), self.detour_legs > 0);
            self.detour_legs -= usize::from(is_detour);
            let place = self.places.entry(leg.end()).or_insert(count);
            // No unit need walk up to a break only to come back.
            if !(L::MAY_SHORTEN || is_detour && *place + 2 == count) {
                *place = count;
            }
            let place = *place;
            for dropped in self.behind.drain(place..).filter(|it| it.end() != leg.end()) {
                self.places.remove(&dropped.end());
            }
        }
        // The ground may have gone from under the unit's way while a detour was being sought.
        while !self.ahead.is_empty()
            && request.view.starting(self.position(request)).is_none()
            && let Some(leg) = self.behind.pop()
        {
            self.places.remove(&leg.end());
            self.ahead.push(leg);
        }
    }
}
