//! The map as a crowd's units of one size meet it: its moves and prices, and the immovable units.

use bitvec::vec::BitVec;

use super::table::Place;
use crate::{
    Point,
    kernel::State,
    limits::MIN_WEIGHT,
    map::{Move, Plane, VIA_LINK, View},
    types::{
        cost::{Cost, UNIT, to_fixed},
        movement::{Direction, Directions},
    },
    world::World,
};

/// The price of passing an immovable unit: units go round if they can, and else walk up and wait.
const TOLL: Cost = 1_000_000_000 * UNIT;

pub(in crate::crowd) struct Ground<'a> {
    pub(in crate::crowd) world: &'a World,
    pub(in crate::crowd) view: View<'a>,
    /// By state, whether a unit there would overlap an immovable one. Empty if there is none.
    pinned: &'a BitVec,
    /// Added to a diagonal step where it is free, so that of the cheapest ways one with the fewest
    /// diagonals is taken.
    bias: Cost,
    pub(super) metric: Metric,
}

/// A lower bound on the cost between two positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Metric {
    /// What a step along the longer axis costs, and what one along the shorter adds.
    costs: [Cost; 2],
    /// The shape, unless it is plain squares.
    plane: Option<Plane>,
}

impl Metric {
    #[inline(always)]
    pub(super) fn between(&self, a: Place, b: Place) -> Cost {
        let (dx, dy) = match &self.plane {
            None => (a.0.abs_diff(b.0).into(), a.1.abs_diff(b.1).into()),
            Some(plane) => shaped_offset(plane, a, b),
        };
        dx.max(dy) * self.costs[0] + dx.min(dy) * self.costs[1]
    }
}

#[inline(never)]
fn shaped_offset(plane: &Plane, a: Place, b: Place) -> (u64, u64) {
    let point =
        |(x, y): Place| -> Point { plane.bounds.origin().shifted(x as i32 - 1, y as i32 - 1) };
    plane.steps_apart(point(a), point(b))
}

impl<'a> Ground<'a> {
    pub(super) fn new(world: &'a World, pinned: &'a BitVec) -> Self {
        let map = &world.map;
        let (bias, [straight, diagonal]) =
            (map.has_free_diagonals().into(), map.positions().lightest().costs);
        let corner = if map.rules().is_four_way() {
            straight
        } else {
            straight.min(diagonal + bias - straight)
        };
        let plane = (!map.geometry().is_plain())
            .then(|| map.geometry().plane(map.layout().bounds().origin()));
        // A passage may lead anywhere for nothing.
        let costs = if map.links().passages().len() == 0 { [straight, corner] } else { [0; 2] };
        Self { world, view: View::plain(map), pinned, bias, metric: Metric { costs, plane } }
    }

    #[inline(always)]
    pub(super) fn place(&self, state: State) -> Place {
        self.view.layout.column_and_row(state)
    }

    #[inline(always)]
    pub(in crate::crowd) fn is_pinned(&self, state: State) -> bool {
        !self.pinned.is_empty() && self.pinned[state as usize]
    }

    /// What entering a position adds, on the way to `goal`.
    #[inline(always)]
    pub(super) fn toll(&self, state: State, goal: State) -> Cost {
        if self.is_pinned(state) && state != goal { TOLL } else { 0 }
    }

    /// A link takes a turn even if it is free. This also makes every best move lower the cost to go.
    #[inline]
    pub(in crate::crowd) fn price(&self, step: Move) -> Cost {
        match step.via {
            VIA_LINK => self.view.cost(step).max(to_fixed(MIN_WEIGHT)),
            via => {
                self.view.cost(step)
                    + self.bias * Cost::from(Direction::from_number(via).is_diagonal())
            }
        }
    }

    /// The prices of a straight and of a diagonal step onto a position with only plain steps.
    #[inline(always)]
    pub(super) fn plain_prices(&self, state: State) -> [Cost; 2] {
        let [straight, diagonal] = self.view.even_costs(state);
        [straight, diagonal + self.bias]
    }

    /// Calls `take` with the start and the price of each move into a position. If those are all
    /// plain steps, it leaves out any from a direction that is not among the bits of `wanted`.
    #[inline(always)]
    pub(super) fn moves_into(&self, state: State, wanted: u8, mut take: impl FnMut(State, Cost)) {
        let (view, mask) = (&self.view, self.view.map.mask(state));
        if !mask.has_only_plain_steps() {
            return self.all_moves_into(state, &mut take);
        }
        let (prices, is_fenced) = (self.plain_prices(state), view.map.links().has_fences());
        let steps = if is_fenced {
            view.moves_into(state, mask).0
        } else {
            mask.moves() & view.directions()
        };
        for direction in Directions(steps & wanted) {
            take(view.layout.step(state, direction), prices[usize::from(direction.is_diagonal())]);
        }
    }

    #[inline(never)]
    fn all_moves_into(&self, state: State, take: &mut impl FnMut(State, Cost)) {
        self.view.moves(state, true, |step| take(step.from, self.price(step)));
    }

    /// Whether there may be a way between two positions, as far as can be told without a search.
    pub(in crate::crowd) fn joins(&self, from: State, to: State) -> bool {
        let (map, regions) = (&self.world.map, &self.world.regions);
        map.mask(from).is_open() && map.mask(to).is_open() && regions.of(from) == regions.of(to)
    }
}
