//! The cost to go from every position: Dijkstra's algorithm, run backwards from the goals.

use ordered_float::OrderedFloat;

use super::{
    gains::{Offers, gains, set_bits},
    ground::Ground,
    queue::{Entry, Queue},
};
use crate::{
    Point, Rect,
    kernel::State,
    map::{Layout, Move, VIA_LINK, View},
    types::{
        movement::{Direction, Directions},
        sync::Version,
    },
    world::World,
};

/// What a flood's user adds to the map's prices, and keeps of its findings.
pub(super) trait Terms {
    /// Added to the cost of entering a position.
    fn toll(&self, state: State) -> f64;
    /// False only if every toll is zero.
    fn has_tolls(&self) -> bool {
        true
    }
    /// The best way on from a position, so far, is a step.
    fn note_step(&mut self, _: State, _: Direction) {}
    /// The best way on from a position, so far, is a link.
    fn note_link(&mut self, _: State, _exit: State) {}
}

/// Costs are summed as floats, as a path's are, so that the two agree. Addition rounds the same
/// way everywhere, and the order of the work cannot change the least sums.
#[derive(Clone, Debug)]
pub(super) struct Costs {
    pub(super) layout: Layout,
    version: Version,
    /// By state. Not finite where no goal is in reach.
    values: Vec<f64>,
}

impl Costs {
    /// With no values until it is [cleared](Self::clear).
    pub(super) fn new(world: &World) -> Self {
        Self { layout: *world.map.layout(), version: world.version(), values: Vec::new() }
    }

    pub(super) fn clear(&mut self, world: &World, queue: &mut Queue) {
        self.adopt(world, queue);
        self.values.clear();
        self.values.resize(self.layout.states(), f64::INFINITY);
    }

    #[inline(always)]
    pub(super) fn at(&self, state: State) -> f64 {
        self.values[state as usize]
    }

    /// The position's number, if it has a cost.
    pub(super) fn reached(&self, position: Point) -> Option<State> {
        self.layout.state(position).filter(|&state| self.at(state).is_finite())
    }

    pub(super) fn add_goal(&mut self, state: State, value: f64, queue: &mut Queue) {
        if value < self.at(state) {
            self.values[state as usize] = value;
            queue.push_in_order(value, state);
        }
    }

    /// Gives a position another cost, and returns the one that it had.
    pub(super) fn replace(&mut self, state: State, cost: f64) -> f64 {
        std::mem::replace(&mut self.values[state as usize], cost)
    }

    /// Makes each position with a cost a goal, worth that cost times `-factor`, if a way `may_end`
    /// there. Positions with no cost are shut out of the next flood.
    pub(super) fn invert(
        &mut self,
        factor: f64,
        queue: &mut Queue,
        may_end: impl Fn(State) -> bool,
    ) {
        for (state, value) in (0..).zip(&mut self.values) {
            *value = 0.0 - *value * factor;
            if value.is_finite() && may_end(state) {
                queue.push_in_order(*value, state);
            } else if value.is_finite() {
                *value = f64::INFINITY;
            }
        }
    }

    /// Leaves the positions that [`invert`](Self::invert) shut out with no cost, like any other.
    pub(super) fn forget_shut_out(&mut self) {
        for value in self.values.iter_mut().filter(|value| value.is_infinite()) {
            *value = f64::INFINITY;
        }
    }

    /// Spreads out from what is queued, up to a cost of `limit`.
    pub(super) fn flood(
        &mut self,
        ground: Ground<'_>,
        queue: &mut Queue,
        limit: f64,
        terms: &mut impl Terms,
    ) {
        let map = ground.view.map;
        if map.wraps() || map.has_step_costs() || !map.tiling().steps_by_grid() {
            let mut batch = Vec::new();
            while queue.ring.take(&mut batch).is_some() {
                for &entry in &batch {
                    self.offer_in_full(ground.view, entry, queue, limit, terms);
                }
            }
        } else if limit.is_infinite()
            && !map.links().has_fences()
            && !terms.has_tolls()
            && ground.view.is_plain()
        {
            self.spread::<_, true>(ground, queue, limit, terms);
        } else {
            self.spread::<_, false>(ground, queue, limit, terms);
        }
    }

    /// Offers a position's cost to its neighbours, asking the view for every move and its price.
    #[inline]
    fn offer_in_full(
        &mut self,
        view: &View<'_>,
        (OrderedFloat(cost), state): Entry,
        queue: &mut Queue,
        limit: f64,
        terms: &mut impl Terms,
    ) {
        if cost > self.at(state) {
            return;
        }
        let cost = cost + terms.toll(state);
        view.moves(state, true, |step| {
            let offer = cost + view.price(step);
            if offer < self.at(step.from) && offer <= limit {
                self.lead_by(step, offer, terms);
                match step.via {
                    VIA_LINK => queue.push_in_order(offer, step.from),
                    _ => queue.extend([(queue.key(offer), step.from)]),
                }
            }
        });
    }

    /// Makes a move the best way on from its start, at this cost to go.
    #[inline]
    pub(super) fn lead_by(&mut self, step: Move, cost: f64, terms: &mut impl Terms) {
        self.values[step.from as usize] = cost;
        match step.via {
            VIA_LINK => terms.note_link(step.from, step.to),
            via => terms.note_step(step.from, Direction::from_number(via)),
        }
    }

    /// The quick way, for a map where each neighbour is the next in the grid and a step's price
    /// follows from its length and the weight entered. `PLAIN` leaves out the checks for a limit,
    /// fences, tolls and a query's options.
    #[inline(never)]
    fn spread<T: Terms, const PLAIN: bool>(
        &mut self,
        ground: Ground<'_>,
        queue: &mut Queue,
        limit: f64,
        terms: &mut T,
    ) {
        let (map, view) = (ground.view.map, View::plain(ground.view.map));
        let (positions, mut left_over) = (map.positions(), Vec::new());
        let (diagonal, allowed) = (view.step_length(Direction::NORTH_WEST), view.directions());
        let has_fences = map.links().has_fences();
        let (mut batch, mut offers) = (Vec::new(), [Offers::default(); u64::BITS as usize]);
        while queue.ring.take(&mut batch).is_some() {
            let values = &mut self.values[..];
            for part in batch.chunks(offers.len()) {
                let is_live = |&(OrderedFloat(cost), state): &Entry| cost <= values[state as usize];
                let live = part.iter().rfold(0, |live, entry| 2 * live + u64::from(is_live(entry)));
                for (place, offer) in set_bits(live).zip(&mut offers) {
                    let (OrderedFloat(cost), state) = part[place];
                    let (mask, weight) = (map.mask(state), positions.class(state).weight);
                    let cost = if PLAIN { cost } else { cost + terms.toll(state) };
                    let costs = [cost + weight, cost + weight * diagonal];
                    let mut moves = mask.moves() & allowed;
                    if !PLAIN && has_fences {
                        moves = view.moves_into(state, mask).0;
                    }
                    if !PLAIN && ground.is_overlaid(state) {
                        left_over.push(part[place]);
                        moves = 0;
                    }
                    if !PLAIN && costs[1] > limit {
                        moves &= if costs[0] > limit { 0 } else { Directions::STRAIGHT.0 };
                    }
                    *offer = Offers { state, moves, keys: costs.map(|it| queue.key(it)) };
                }
                for offers in offers[..live.count_ones() as usize].chunks(Offers::TOGETHER) {
                    queue.extend(gains(offers, values, &self.layout).map(
                        |(offer, from, direction)| {
                            terms.note_step(from, direction);
                            (offer, from)
                        },
                    ));
                }
            }
            if !map.links().is_empty() {
                left_over.extend(batch.iter().filter(|entry| map.mask(entry.1).is_linked()));
            }
            for entry in left_over.drain(..) {
                self.offer_in_full(ground.view, entry, queue, limit, terms);
            }
        }
    }

    /// Whether the map has changed at or beside a position with a cost, or at one of `goals`.
    pub(super) fn is_touched(&self, world: &World, goals: &[Point]) -> bool {
        if self.is_of(world) {
            return false;
        }
        let view = View::plain(&world.map);
        let matters = |state: State| {
            let mut leads_in = false;
            if view.mask(state).is_linked() {
                view.passages(state, false, |exit, _| leads_in |= self.at(exit).is_finite());
            }
            leads_in || self.at(state).is_finite()
        };
        let touches = |area: Rect| {
            goals.iter().any(|&goal| area.contains(goal))
                || self.layout.rows(area).flatten().any(matters)
        };
        self.layout != *view.layout || world.changes_since(self.version).into_iter().any(touches)
    }

    /// Areas that hold every position whose moves have changed, if the map is laid out as it was.
    pub(super) fn changes_in(&self, world: &World) -> Option<Vec<Rect>> {
        let areas = (self.layout == *world.map.layout()).then(|| world.changes_since(self.version));
        // The whole map stands for any change, even one of its rules.
        areas.filter(|areas| !areas.contains(&self.layout.bounds()))
    }

    /// Takes the map as it is now for its own, before the values are mended.
    pub(super) fn adopt(&mut self, world: &World, queue: &mut Queue) {
        (self.layout, self.version) = (*world.map.layout(), world.version());
        queue.begin(world.map.positions().lightest().weight);
    }

    /// Whether the map is the very one that these costs were worked out on.
    pub(super) fn is_of(&self, world: &World) -> bool {
        self.version == world.version()
    }
}
