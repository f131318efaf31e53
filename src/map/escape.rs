//! The ways out for a unit that is buried in a wall.

use rustc_hash::FxHashMap;

use super::NavMap;
use crate::{Point, kernel::State, types::movement::Directions};

/// The ways from a blocked position to open ground that take the fewest steps. They ignore
/// corners and fences, since the unit is already where it could not have walked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Escape {
    /// For each blocked position on the way, the steps that lead further from the start.
    moves: FxHashMap<State, u8>,
    /// The open positions that they lead to, in order.
    pub(crate) exits: Vec<State>,
}

impl Escape {
    /// Searches breadth first among the positions that are `allowed`.
    pub(crate) fn new(map: &NavMap, start: State, allowed: impl Fn(Point) -> bool) -> Self {
        let (layout, mut escape, mut level) = (map.layout(), Self::default(), vec![start]);
        let plane = map.geometry().plane(layout.point(start));
        while escape.exits.is_empty() && !level.is_empty() {
            escape.moves.extend(level.iter().map(|&state| (state, 0)));
            let mut next = Vec::new();
            for &state in &level {
                let at = layout.point(state);
                let directions =
                    Directions(plane.tiling.directions(at) & map.rules().diagonal.directions().0);
                let moves = directions.such_that(|direction| {
                    let (to, number) =
                        (plane.step(at, direction), layout.neighbour(state, direction));
                    let is_new = plane.bounds.contains(to)
                        && !escape.moves.contains_key(&number)
                        && allowed(to);
                    next.extend(is_new.then_some(number));
                    is_new
                });
                escape.moves.insert(state, moves);
            }
            next.sort_unstable();
            next.dedup();
            (escape.exits, level) = next.into_iter().partition(|&state| map.mask(state).is_open());
        }
        // The last steps must come out, and not go deeper.
        for state in level {
            for direction in Directions::ALL {
                if let Some(moves) = escape.moves.get_mut(&layout.neighbour(state, direction)) {
                    *moves &= !direction.opposite().bit();
                }
            }
        }
        escape
    }

    /// The steps on from a blocked position, if it is on the way.
    pub(super) fn moves(&self, state: State) -> Option<u8> {
        self.moves.get(&state).copied()
    }
}
