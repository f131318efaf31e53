//! One field of costs for each distinct goal, kept from turn to turn.

use rustc_hash::FxHashMap;

use super::board::{PINNED, Spot};
use crate::{
    Point,
    field::{Buckets, Costs, Terms},
    kernel::State,
    limits::MIN_WEIGHT,
    world::World,
};

/// A link takes a turn even if it is free. This also makes every best move lower the cost to go.
pub(super) const LEAST_LINK: f64 = MIN_WEIGHT;

/// The price of passing an immovable unit: units go round if they can, and else walk up and wait.
const TOLL: f64 = 1e9;

#[derive(Clone, Default)]
pub(super) struct Fields {
    goals: Vec<Point>,
    /// One for each of `goals`.
    pub(super) costs: Vec<Costs>,
    /// Where the immovable units stood.
    pinned: Vec<State>,
    queue: Buckets,
}

impl Fields {
    /// Gives each of `goals` an up-to-date field, in the memory of any that is no longer wanted.
    pub(super) fn update(
        &mut self,
        world: &World,
        goals: Vec<Point>,
        pinned: Vec<State>,
        spots: &[Spot],
    ) {
        let mut old: FxHashMap<Point, Costs> =
            self.goals.drain(..).zip(self.costs.drain(..)).collect();
        let kept: Vec<Option<Costs>> = goals.iter().map(|goal| old.remove(goal)).collect();
        let mut spare = old.into_values();
        for (&goal, kept) in goals.iter().zip(kept) {
            let holds = pinned == self.pinned
                && kept.as_ref().is_some_and(|costs| !costs.is_touched(world, &[goal]));
            let mut costs = kept.or_else(|| spare.next()).unwrap_or_else(|| Costs::new(world));
            if holds {
                costs.keep_for(world);
            } else {
                costs.clear(world, &mut self.queue);
                if let Some(goal) = world.map.standing(goal) {
                    costs.add_goal(goal, 0.0, &mut self.queue);
                    costs.flood(world, &mut self.queue, f64::INFINITY, &mut Tolls { spots, goal });
                }
            }
            self.costs.push(costs);
        }
        (self.goals, self.pinned) = (goals, pinned);
    }
}

struct Tolls<'a> {
    spots: &'a [Spot],
    goal: State,
}

impl Terms for Tolls<'_> {
    const LEAST_LINK: f64 = LEAST_LINK;

    #[inline(always)]
    fn toll(&self, state: State) -> f64 {
        if self.spots[state as usize].holder == PINNED && state != self.goal { TOLL } else { 0.0 }
    }
}
