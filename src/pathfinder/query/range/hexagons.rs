//! A short movement range on hexagons, worked out in a window around the start.
//!
//! A pool for the whole map is mostly out of the cache, and a range visits too few positions to
//! make up for that. The window is small, and afterwards serves as the range's index.

use rustc_hash::FxHashMap;

use super::{Arrival, MoveRange};
use crate::{
    Point, Rect,
    finders::Hexagons,
    kernel::{Frontier, Levels, Rank, State},
    map::{Move, VIA_NOTHING, View},
    types::cost::Cost,
};

/// A wider window could be far larger than a range that walls hem in.
const MAX_RADIUS: Cost = 48;
const UNVISITED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Slot {
    cost: Cost,
    /// The number of the arrival that leads here until this is visited, and then of its own.
    arrival: u32,
    via: u8,
    is_visited: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Window {
    corner: Point,
    side: usize,
    slots: Vec<Slot>,
}

impl Window {
    fn place(&self, at: Point) -> Option<usize> {
        let (column, row) = self.corner.delta(at);
        Rect::new(self.corner, self.side, self.side)
            .contains(at)
            .then(|| row as usize * self.side + column as usize)
    }

    /// The number of the arrival at a position.
    pub(super) fn arrival(&self, at: Point) -> Option<u32> {
        Some(self.slots[self.place(at)?]).filter(|slot| slot.is_visited).map(|slot| slot.arrival)
    }

    #[inline(always)]
    fn offer(&mut self, place: usize, slot: Slot, queue: &mut Levels) {
        if slot.cost < self.slots[place].cost {
            self.slots[place] = slot;
            queue.push(place as State, Rank { total: slot.cost, tie: 0 });
        }
    }
}

/// None if the range is too wide, or leaves the window by a seam or a link.
pub(super) fn range(
    view: &View<'_>,
    origin: State,
    budget: Cost,
    queue: &mut Levels,
) -> Option<MoveRange> {
    let (layout, start) = (view.layout, view.layout.point(origin));
    let lightest = view.map.positions().lightest().costs[0];
    let reach = Some(budget / lightest).filter(|&it| it <= MAX_RADIUS)?;
    // One position more on each side holds the steps that are tried and found too dear.
    let (radius, side) = (reach as i32 + 1, 2 * reach as usize + 3);
    let empty = Slot { cost: budget + 1, arrival: UNVISITED, via: VIA_NOTHING, is_visited: false };
    let mut window =
        Window { corner: start - (radius, radius), side, slots: vec![empty; side * side] };
    let mut arrivals: Vec<Arrival> = Vec::with_capacity(3 * side * side / 4);
    queue.reset(Hexagons::grain(view.map), false, false);
    window.offer(side * side / 2, Slot { cost: 0, ..empty }, queue);
    // A multiplication by this divides any place in the window by its side.
    let reciprocal = (1 << 24) / side as u64 + 1;
    while let Some(place) = queue.pop() {
        let (slot, number) = (window.slots[place as usize], arrivals.len() as u32);
        if slot.is_visited {
            continue;
        }
        window.slots[place as usize] = Slot { arrival: number, is_visited: true, ..slot };
        let row = ((u64::from(place) * reciprocal) >> 24) as i32;
        let at =
            Point::new(window.corner.x + place as i32 - row * side as i32, window.corner.y + row);
        let state = layout.state_inside(at);
        let mask = view.mask(state);
        let ahead = Hexagons::ahead(mask, slot.via);
        let cost = arrivals.get(slot.arrival as usize).map_or(0.0, |before| {
            let step = || Move { from: layout.state_inside(before.at), to: state, via: slot.via };
            before.cost
                + if ahead.is_some() {
                    view.map.positions().class(state).weight
                } else {
                    view.price(step())
                }
        });
        let is_stop = view.is_plain() || view.stopping(at).is_some();
        arrivals.push(Arrival { at, cost, parent: slot.arrival, heading: slot.via, is_stop });
        let onward = |cost: Cost, via: u8| Slot {
            cost: slot.cost + cost,
            arrival: number,
            via,
            is_visited: false,
        };
        let Some(ahead) = ahead else {
            let mut stays_inside = true;
            view.moves(state, false, |step| {
                let (to, slot) = (layout.point(step.to), onward(view.cost(step), step.via));
                // The window's rim is out of reach only so long as every move is to the next tile.
                let leads_next_door = at.squared_distance(to) <= 2 && step.via < VIA_NOTHING;
                match window.place(to).filter(|_| leads_next_door) {
                    Some(place) => window.offer(place, slot, queue),
                    None => stays_inside &= slot.cost > budget,
                }
            });
            stays_inside.then_some(())?;
            continue;
        };
        for direction in ahead.into_iter().take_while(|_| slot.cost + lightest <= budget) {
            if !mask.allows(direction) {
                continue;
            }
            let ((dx, dy), to) = (direction.delta(), layout.step(state, direction));
            let place = place.wrapping_add_signed(dx + dy * side as i32) as usize;
            window.offer(place, onward(view.even_costs(to)[0], direction.number()), queue);
        }
    }
    Some(MoveRange {
        arrivals,
        stops: FxHashMap::default(),
        window,
        geometry: *view.map.geometry(),
    })
}
