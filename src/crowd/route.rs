//! Spreading out. Each unit with a goal of its own tells the others the way that it means to take,
//! and takes a detour where its best way is likely to be slower.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{
    Member,
    board::{Board, Id, Mover},
    costs::TOLL,
    traffic::Traffic,
};
use crate::{Point, kernel::State};

/// How far along its route a unit looks to rejoin it, or to tell if a move is on it.
const NEAR: usize = 16;
/// The most moves of its best way that a route stands for. Twice as many gained nothing on the bench.
const HORIZON: usize = 64;
/// The age at which a route is renewed, and what a push off it adds. Renewing half as often made
/// the bench's crowds take 2% longer.
const OLD: u16 = 32;
const STRAYING: u16 = 8;
/// No detour is sought for a delay of less than two steps, in sixteenths.
const LEAST_DELAY: u64 = 32;
/// The positions that a turn may search for routes, how many more for each unit, and the most in all.
/// Twice as many made a turn up to two fifths dearer, and the bench's crowds no quicker.
const TURN_SEARCH: usize = 1000;
const TURN_SEARCH_EACH: usize = 3;
const MAX_TURN_SEARCH: usize = 30_000;
/// The positions that the search for one detour may take.
const DETOUR_SEARCH: usize = 2000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Route {
    /// From the far end back to where the unit stands. Empty if it has no route.
    tiles: Vec<Point>,
    /// Whether it may differ from the unit's best way.
    is_detour: bool,
    /// How out of date it is: one for each turn, and more each time the unit is pushed off it.
    age: u16,
}

impl Route {
    pub(super) fn tiles(&self) -> &[Point] {
        &self.tiles
    }

    fn ahead(&self) -> impl Iterator<Item = Point> {
        self.tiles.iter().rev().copied()
    }

    fn clear(&mut self, traffic: &mut Traffic) {
        traffic.remove(self);
        self.tiles.clear();
        self.is_detour = false;
    }

    /// Drops its first tiles.
    fn skip(&mut self, count: usize, traffic: &mut Traffic) {
        let left = self.tiles.len() - count;
        traffic.count(&self.tiles[left - 1..], -1);
        self.tiles.truncate(left);
    }
}

impl Board<'_> {
    /// Whether a unit would like to move from one position to the next.
    #[inline]
    pub(super) fn gains(&self, id: Id, from: State, to: State) -> bool {
        if self.mover(id).detours {
            let index = |state: State| {
                let tile = self.layout.point(state);
                self.routes[id as usize].ahead().take(NEAR).position(|it| it == tile)
            };
            match (index(from), index(to)) {
                (Some(from), Some(to)) => return from < to,
                (None, Some(to)) if to + 1 < NEAR => return true,
                (Some(from), None) if from + 1 < NEAR => return false,
                _ => {}
            }
        }
        self.cost(id, to) < self.cost(id, from)
    }

    /// Takes the units' routes for this turn, renews the oldest, and turns units onto their detours.
    pub(super) fn take_routes(
        &mut self,
        goal_counts: &[u32],
        has_routes: bool,
        members: &mut [&mut Member],
        traffic: &mut Traffic,
    ) {
        let is_alone =
            |it: &Mover| it.search.is_some() && goal_counts.get(it.goal as usize) == Some(&1);
        let wants_route = |it: &Mover| {
            goal_counts.len() > 1
                && is_alone(it)
                && it.size == 1
                && !it.stuck
                && (1..TOLL).contains(&it.cost)
        };
        if !has_routes && (goal_counts.len() < 2 || !self.movers.iter().any(wants_route)) {
            return;
        }
        self.routes = members.iter_mut().map(|it| std::mem::take(&mut it.route)).collect();
        traffic.follow(self.layout, &self.routes);
        let mut due = Vec::new();
        for (id, member) in (0..).zip(members.iter()) {
            let wants_route = wants_route(&self.mover(id));
            if !wants_route || self.next_on_route(id).is_none() {
                self.routes[id as usize].clear(traffic);
            }
            let route = &self.routes[id as usize];
            let age = if route.tiles.is_empty() { u16::MAX } else { route.age };
            if wants_route && age >= OLD {
                due.push((Reverse((member.priority, age)), self.mover(id).cost, id));
            }
        }
        if !due.is_empty() {
            due.sort_unstable();
            // Those with the highest priority keep to their best ways, and the others go round them.
            let priorities = members.iter().map(|it| it.priority);
            let top = priorities.clone().max().filter(|&it| Some(it) != priorities.min());
            let resting: Vec<(State, usize)> = (0..self.movers.len() as Id)
                .filter(|&id| is_alone(&self.mover(id)))
                .filter_map(|id| Some((*self.ends(id).first()?, self.moves_left(id))))
                .collect();
            for it in &resting {
                traffic.set_taken(self.layout, it.0, Some(it.1));
            }
            let mut budget =
                (TURN_SEARCH + TURN_SEARCH_EACH * self.movers.len()).min(MAX_TURN_SEARCH);
            for (Reverse((priority, _)), _, id) in due {
                self.renew_route(id, Some(priority) != top, traffic, &mut budget);
                if budget == 0 {
                    break;
                }
            }
            for it in &resting {
                traffic.set_taken(self.layout, it.0, None);
            }
        }
        for id in 0..self.movers.len() as Id {
            if self.routes[id as usize].is_detour
                && let Some(next) = self.next_on_route(id)
            {
                let mover = &mut self.movers[id as usize];
                (mover.next, mover.detours) = (Some(next), true);
            }
        }
    }

    /// About how many moves a unit is from its goal.
    fn moves_left(&self, id: Id) -> usize {
        let least = (self.mover(id).cost / self.moves_of(id).least_step()).min(u16::MAX.into());
        self.routes[id as usize].tiles.len().saturating_sub(1).max(least as usize)
    }

    /// Where a unit's route leads next, unless the map has changed under it.
    fn next_on_route(&self, id: Id) -> Option<State> {
        let (route, moves) = (&self.routes[id as usize], self.moves_of(id));
        let (Mover { at, next: best, .. }, mut ahead) = (self.mover(id), route.ahead());
        ahead.next().filter(|&it| it == self.layout.point(at))?;
        self.layout.state(ahead.next()?).filter(|&next| {
            Some(next) == best
                || route.is_detour
                    && moves.allows(at, next)
                    && !moves.is_pinned(next)
                    && self.cost(id, next) < TOLL
        })
    }

    fn renew_route(&mut self, id: Id, may_detour: bool, traffic: &mut Traffic, budget: &mut usize) {
        self.routes[id as usize].clear(traffic);
        let Mover { at, next, .. } = self.mover(id);
        let (mut way, mut next, mut rest) = (vec![at], next, 0);
        while let Some(at) = next.filter(|_| way.len() <= HORIZON) {
            way.push(at);
            rest = self.cost(id, at);
            next = self.best_step(id, at, rest);
        }
        *budget = budget.saturating_sub(way.len() / 2);
        let mut is_detour = false;
        if may_detour && traffic.delay_along(self, id, &way) >= LEAST_DELAY {
            let mut left = DETOUR_SEARCH;
            if let Some(better) = traffic.find_way(self, id, rest, &mut left) {
                (is_detour, way) = (better != way, better);
            }
            *budget = budget.saturating_sub(DETOUR_SEARCH - left);
        }
        let tiles = way.into_iter().rev().map(|it| self.layout.point(it)).collect();
        self.routes[id as usize] = Route { tiles, is_detour, age: 0 };
        traffic.add(&self.routes[id as usize]);
    }

    /// Moves each route on with its unit, and gives it back.
    pub(super) fn return_routes(&mut self, members: &mut [&mut Member], traffic: &mut Traffic) {
        for ((id, mut route), member) in (0..).zip(std::mem::take(&mut self.routes)).zip(members) {
            let Mover { at, to, .. } = self.mover(id);
            route.age = route.age.saturating_add(1);
            if let Some(to) = to.filter(|&to| to != at && !route.tiles.is_empty()) {
                let tile = self.layout.point(to);
                let index = route.ahead().take(4).position(|it| it == tile);
                match index {
                    Some(index) => route.skip(index, traffic),
                    None => self.rejoin(id, to, &mut route, traffic),
                }
            }
            member.route = route;
        }
    }

    /// Mends the route of a unit that has left it for the position `to`.
    fn rejoin(&self, id: Id, to: State, route: &mut Route, traffic: &mut Traffic) {
        let mut furthest = None;
        self.moves(id, to, |step| {
            let tile = self.layout.point(step.to);
            furthest = furthest.max(route.ahead().take(4).position(|it| it == tile));
        });
        let Some(index) = furthest else { return route.clear(traffic) };
        route.skip(index, traffic);
        route.tiles.push(self.layout.point(to));
        traffic.count(&route.tiles[route.tiles.len() - 2..], 1);
        (route.is_detour, route.age) = (true, route.age.saturating_add(STRAYING));
    }
}
