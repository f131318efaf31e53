//! The price of each step in a block, and floods over those prices.

use std::hint::select_unpredictable;

use super::{
    lane::Lane,
    square::{GAPS, MARGIN, PADDED, PLACES, SIDE},
};
use crate::types::cost::Cost;

/// A cost for each place of a block, or `Cost::MAX` where none is known.
pub(super) type Inside = [Cost; PADDED];

/// The price of each step that stays in a block: first the steps to earlier places, in the order
/// of [`GAPS`], then those to later ones.
#[derive(Clone, Debug)]
pub(super) struct Prices<L>(pub(super) [[[L; 4]; PLACES]; 2]);

impl<L: Lane> Prices<L> {
    /// Lowers each cost to the goal to the least that steps in the block allow.
    ///
    /// This sweeps down and up the block until nothing changes, as a distance transform does. It
    /// does more sums than Dijkstra's algorithm, but has no branch to mispredict.
    pub(super) fn flood(&self, inside: &mut Inside) {
        self.flood_until::<false>(inside, true, |_| false);
    }

    /// The costs from a place, and not to it.
    pub(super) fn flood_from(&self, inside: &mut Inside, place: usize) {
        self.flood_until::<true>(inside, place > PLACES / 2, |_| false);
    }

    /// The costs to `end`, until that of `place` has come down to `cost`. That seldom takes more
    /// than two sweeps.
    pub(super) fn flood_between(&self, inside: &mut Inside, [place, end]: [usize; 2], cost: Cost) {
        self.flood_until::<false>(inside, place < end, |inside| inside[place + MARGIN] == cost);
    }

    #[inline(always)]
    fn flood_until<const OUTWARD: bool>(
        &self,
        inside: &mut Inside,
        mut up: bool,
        is_done: impl Fn(&Inside) -> bool,
    ) {
        fetch(self.0.as_flattened().as_chunks::<4>().0.iter().map(|line| line[0][0]));
        let mut stale = Stale::of(|row| {
            inside[MARGIN + row * SIDE..][..SIDE].iter().fold(Cost::MAX, |all, cost| all & cost)
                != Cost::MAX
        });
        while stale.any() && !is_done(inside) {
            if up {
                self.sweep::<true, OUTWARD>(inside, &mut stale);
            } else {
                self.sweep::<false, OUTWARD>(inside, &mut stale);
            }
            up = !up;
        }
    }

    /// The price of a step, by its place in [`WAYS`](super::square::WAYS).
    #[inline]
    pub(super) fn of(&self, place: usize, way: usize) -> Cost {
        self.0[way / 4][place][way % 4].to_cost()
    }

    #[inline(always)]
    fn sweep<const UP: bool, const OUTWARD: bool>(&self, inside: &mut Inside, stale: &mut Stale) {
        stale.sweep::<UP>(|row| {
            let (mut changes, mut last) = (0, Cost::MAX);
            for place in along::<UP>(row) {
                let at = place + MARGIN;
                let next = |way: usize| if UP { at + GAPS[way] } else { at - GAPS[way] };
                let price = |way: usize| {
                    // A neighbour in the margin has no cost, so any price will do for it.
                    let from = if OUTWARD {
                        next(way).wrapping_sub(MARGIN).min(PLACES - 1)
                    } else {
                        place
                    };
                    self.0[usize::from(UP != OUTWARD)][from][way].to_cost()
                };
                let by = |way: usize| inside[next(way)].saturating_add(price(way));
                let others = inside[at].min(by(1)).min(by(2).min(by(3)));
                last = others.min(last.saturating_add(price(0)));
                changes |= inside[at] ^ last;
                inside[at] = last;
            }
            changes != 0
        });
    }

    /// As [`flood`](Self::flood), for many goals at once. The loops are plain, so that they are
    /// inlined into the caller, which has chosen the processor's widest vectors.
    #[inline(always)]
    pub(super) fn flood_lanes<const GOALS: usize>(&self, costs: &mut [[L; GOALS]; PADDED]) {
        let mut stale = Stale::of(|_| true);
        while stale.any() {
            self.sweep_lanes::<false, GOALS>(costs, &mut stale);
            self.sweep_lanes::<true, GOALS>(costs, &mut stale);
        }
    }

    #[inline(always)]
    fn sweep_lanes<const UP: bool, const GOALS: usize>(
        &self,
        costs: &mut [[L; GOALS]; PADDED],
        stale: &mut Stale,
    ) {
        let nothing = L::from_cost(0);
        stale.sweep::<UP>(
            #[inline(always)]
            |row| {
                let mut changes = [nothing; GOALS];
                for place in along::<UP>(row) {
                    let (at, prices) = (place + MARGIN, self.0[usize::from(UP)][place]);
                    let mut least = [nothing.to_float(); GOALS];
                    for goal in 0..GOALS {
                        least[goal] = costs[at][goal].to_float();
                    }
                    // The neighbour in this row has only just been written, so it comes last.
                    for way in [3, 2, 1, 0] {
                        // A barred step is taken as staying put, which needs no branch.
                        let (gap, price) = select_unpredictable(
                            prices[way] < nothing,
                            (0, nothing),
                            (GAPS[way], prices[way]),
                        );
                        let next = &costs[if UP { at + gap } else { at - gap }];
                        for goal in 0..GOALS {
                            least[goal] = next[goal].undercut(price, least[goal]);
                        }
                    }
                    for goal in 0..GOALS {
                        let new = L::from_float(least[goal]);
                        changes[goal] = changes[goal] | (costs[at][goal] ^ new);
                        costs[at][goal] = new;
                    }
                }
                let mut any = nothing;
                for change in changes {
                    any = any | change;
                }
                any != nothing
            },
        );
    }
}

/// A bit for each row that has changed since it was last swept down, and since it was last swept up.
struct Stale([u32; 2]);

impl Stale {
    #[inline(always)]
    fn of(has_costs: impl Fn(usize) -> bool) -> Self {
        Self([(0..SIDE).fold(0, |rows, row| rows | u32::from(has_costs(row)) << row); 2])
    }

    #[inline(always)]
    fn any(&self) -> bool {
        self.0 != [0; 2]
    }

    /// Gives `lower`, in order, each row that could change. It says whether that did.
    #[inline(always)]
    fn sweep<const UP: bool>(&mut self, mut lower: impl FnMut(usize) -> bool) {
        for count in 0..SIDE {
            let row = if UP { SIDE - 1 - count } else { count };
            let read = if UP { 3 << row } else { 3 << row >> 1 };
            if self.0[usize::from(UP)] & read != 0 {
                let changed = u32::from(lower(row)) << row;
                self.0 = [self.0[0] | changed, self.0[1] | changed];
            }
        }
        self.0[usize::from(UP)] = 0;
    }
}

/// The places of a row, in the order of a sweep.
#[inline(always)]
fn along<const UP: bool>(row: usize) -> impl Iterator<Item = usize> {
    (0..SIDE).map(move |count| row.min(SIDE - 1) * SIDE + if UP { SIDE - 1 - count } else { count })
}

/// Reads a value from each of some cache lines. Waiting for them all at once, and not one by one as
/// the sums need them, halves the time on a large map.
#[inline(always)]
pub(super) fn fetch<L: Lane>(values: impl Iterator<Item = L>) {
    std::hint::black_box(values.fold(L::ZERO, |all, value| all | value));
}
