//! One block's tables: the price of each step in it, and of each way across it.

use std::{array::from_fn, hint::select_unpredictable, sync::Arc};

use super::{
    lane::Lane,
    square::{GAPS, MARGIN, PADDED, PLACES, RIM, RIM_PLACES, SIDE, each_bit, ways_along},
};
use crate::types::cost::Cost;

/// The cost to the goal from each place of a block, or `Cost::MAX` where none is known.
pub(super) type Inside = [Cost; PADDED];
/// The cost to the goal from each position on a block's rim.
pub(super) type Rim = [Cost; RIM];

/// The positions of a rim whose costs a visit has lowered, as bits.
#[derive(Clone, Copy)]
pub(super) struct Lowered {
    pub(super) all: u64,
    /// Some whose cheapest way goes by the position before them on the rim, and by the one after.
    pub(super) trailing: [u64; 2],
}

impl Lowered {
    /// Those that are news to a block that shares these positions. One that trails another there is
    /// not, as that block has the step between them too. Its row of the table need not be read.
    #[inline]
    pub(super) fn news_among(self, shared: u64) -> u64 {
        let [before, after] = self.trailing;
        self.all & shared & !(before & shared.rotate_left(1) | after & shared.rotate_right(1))
    }
}

/// The price of each step that stays in a block: first the steps to earlier places, in the order
/// of [`GAPS`], then those to later ones.
#[derive(Clone, Debug)]
pub(super) struct Prices<L>(pub(super) [[[L; 4]; PLACES]; 2]);

impl<L: Lane> Prices<L> {
    /// Lowers each cost to the least that steps in the block allow.
    ///
    /// This sweeps down and up the block until nothing changes, as a distance transform does. It
    /// does more sums than Dijkstra's algorithm, but has no branch to mispredict.
    pub(super) fn flood(&self, inside: &mut Inside) {
        self.flood_to(inside, 0, None);
    }

    /// If given a `cost`, sweeps only until `place` has come down to it, which is seldom more than
    /// twice.
    pub(super) fn flood_to(&self, inside: &mut Inside, place: usize, cost: Option<Cost>) {
        self.fetch();
        let (mut up, mut stale) = (place < PLACES / 2, Stale::ALL);
        while stale.any() && Some(inside[place + MARGIN]) != cost {
            if up {
                self.sweep::<true>(inside, &mut stale);
            } else {
                self.sweep::<false>(inside, &mut stale);
            }
            up = !up;
        }
    }

    /// The price of a step, by its place in [`WAYS`](super::square::WAYS).
    pub(super) fn of(&self, place: usize, way: usize) -> Cost {
        self.0[way / 4][place][way % 4].to_cost()
    }

    fn fetch(&self) {
        fetch(self.0.as_flattened().as_chunks::<4>().0.iter().map(|line| line[0][0]));
    }

    #[inline(always)]
    fn sweep<const UP: bool>(&self, inside: &mut Inside, stale: &mut Stale) {
        stale.sweep::<UP>(|row| {
            let (mut changes, mut last) = (0, Cost::MAX);
            for place in along::<UP>(row) {
                let (at, prices) = (place + MARGIN, self.0[usize::from(UP)][place]);
                let by = |way: usize| {
                    let next = if UP { at + GAPS[way] } else { at - GAPS[way] };
                    inside[next].saturating_add(prices[way].to_cost())
                };
                let others = inside[at].min(by(1)).min(by(2).min(by(3)));
                last = others.min(last.saturating_add(prices[0].to_cost()));
                changes |= inside[at] ^ last;
                inside[at] = last;
            }
            changes != 0
        });
    }

    /// As [`sweep`](Self::sweep), for many goals at once.
    #[inline(always)]
    fn sweep_lanes<const UP: bool>(&self, costs: &mut [[L; GOALS]; PADDED], stale: &mut Stale) {
        let nothing = L::from_cost(0);
        stale.sweep::<UP>(|row| {
            let mut changes = [nothing; 4];
            for place in along::<UP>(row) {
                let at = place + MARGIN;
                let mut least: [L::Float; GOALS] = from_fn(|goal| costs[at][goal].to_float());
                for (gap, price) in GAPS.into_iter().zip(self.0[usize::from(UP)][place]) {
                    // A barred step is taken as staying put, which needs no branch.
                    let (gap, price) =
                        select_unpredictable(price < nothing, (0, nothing), (gap, price));
                    let next = &costs[if UP { at + gap } else { at - gap }];
                    least = from_fn(|goal| next[goal].undercut(price, least[goal]));
                }
                for (goal, cost) in costs[at].iter_mut().enumerate() {
                    let new = L::from_float(least[goal]);
                    changes[goal % 4] = changes[goal % 4] | (*cost ^ new);
                    *cost = new;
                }
            }
            changes != [nothing; 4]
        });
    }
}

/// A bit for each row that has changed since it was last swept down, and since it was last swept up.
struct Stale([u32; 2]);

impl Stale {
    const ALL: Self = Self([u32::MAX; 2]);

    fn any(&self) -> bool {
        self.0 != [0; 2]
    }

    /// Gives `lower`, in order, each row that could change. It says whether that did.
    #[inline(always)]
    fn sweep<const UP: bool>(&mut self, mut lower: impl FnMut(usize) -> bool) {
        let turned = |count: usize| if UP { SIDE - 1 - count } else { count };
        for row in (0..SIDE).map(turned) {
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
fn fetch<L: Lane>(values: impl Iterator<Item = L>) {
    std::hint::black_box(values.fold(L::ZERO, |all, value| all | value));
}

/// How many of the rim's positions are flooded from at once: so few that their costs stay in the
/// nearest cache.
const GOALS: usize = 16;
/// How many are lowered at once: so few that they stay in registers.
const COLUMNS: usize = 32;

/// The prices, and the least cost within the block between any two positions of its rim.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Tables<L> {
    /// By the position reached, and then the one left. Each counts from [`Lane::ZERO`].
    pub(super) across: [[L; RIM]; RIM],
    /// The prices of the steps from each position of the rim to the one before it, and the one after.
    along: [[L; 2]; RIM],
    pub(super) prices: Prices<L>,
}

impl<L: Lane> Tables<L> {
    /// The greatest entry of `across` that is a way.
    pub(super) fn greatest() -> L {
        L::from_cost(L::NO_WAY.to_cost() - L::SPAN - 1)
    }

    /// With no ways across yet. None if a price is too great for this kind of lane.
    pub(super) fn unsolved(prices: &Prices<i64>) -> Option<Arc<Self>> {
        let mut tables = Arc::new(Self {
            across: [[L::NO_WAY; RIM]; RIM],
            along: from_fn(|from| {
                let place = usize::from(RIM_PLACES[from]);
                ways_along(from).map(|way| L::from_cost(prices.of(place, way)))
            }),
            prices: Prices([[[L::BARRED; 4]; PLACES]; 2]),
        });
        let ours = Arc::get_mut(&mut tables)?.prices.0.as_flattened_mut().as_flattened_mut();
        let mut dearest = 0;
        for (ours, &price) in ours.iter_mut().zip(prices.0.as_flattened().as_flattened()) {
            (*ours, dearest) = (L::from_cost(price as Cost), dearest.max(price));
        }
        (dearest as Cost <= L::SPAN).then_some(tables)
    }

    /// None if some cost is too great for this kind of lane.
    pub(super) fn new(prices: &Prices<i64>) -> Option<Arc<Self>> {
        let mut shared = Self::unsolved(prices)?;
        let tables = Arc::get_mut(&mut shared)?;
        for first in (0..RIM).step_by(GOALS) {
            let mut costs = [[L::NO_WAY; GOALS]; PADDED];
            for (goal, &place) in RIM_PLACES[first..][..GOALS].iter().enumerate() {
                costs[usize::from(place) + MARGIN][goal] = L::ZERO;
            }
            let mut stale = Stale::ALL;
            while stale.any() {
                tables.prices.sweep_lanes::<false>(&mut costs, &mut stale);
                tables.prices.sweep_lanes::<true>(&mut costs, &mut stale);
            }
            // A way too long to count must pass a place whose cost is in this gap.
            let is_too_great = |&cost: &L| (cost > Self::greatest()) & (cost != L::NO_WAY);
            if costs.as_flattened().iter().fold(false, |any, cost| any | is_too_great(cost)) {
                return None;
            }
            for (from, &place) in RIM_PLACES.iter().enumerate() {
                for (goal, &cost) in costs[usize::from(place) + MARGIN].iter().enumerate() {
                    tables.across[first + goal][from] = cost;
                }
            }
        }
        Some(shared)
    }

    /// Which of these positions have a cheapest way that begins with a step to the position before
    /// them on the rim, and which to the one after.
    #[inline]
    fn trailing(&self, rim: &Rim, positions: u64) -> [u64; 2] {
        let mut trailing = [0; 2];
        for from in each_bit(positions) {
            for (side, to) in [from + RIM - 1, from + 1].into_iter().enumerate() {
                let cost = rim[to % RIM].saturating_add(self.along[from][side].to_cost());
                trailing[side] |= u64::from(cost == rim[from]) << from;
            }
        }
        trailing
    }

    /// Lowers the rim's costs by the ways across to the positions in `news`.
    #[inline]
    pub(super) fn cross(&self, rim: &mut Rim, mut news: u64) -> Lowered {
        let mut lowered = 0;
        let lines = |row: &[L; RIM]| row[0] | row[RIM / 4] | row[RIM / 2] | row[3 * RIM / 4];
        let along = self.along.iter().step_by(8).map(|prices| prices[0]);
        fetch(each_bit(news).map(|to| lines(&self.across[to])).chain(along));
        while let Some(base) = each_bit(news).map(|to| rim[to]).min() {
            // Costs are taken as offsets from the least. Any that are too far above it wait.
            let (mut rows, mut count) = ([(0, L::ZERO); RIM], 0);
            for to in each_bit(news) {
                let offset = rim[to] - base;
                rows[count % RIM] = (to as u8, L::from_cost(offset));
                count += usize::from(offset <= L::SPAN);
                news ^= u64::from(offset <= L::SPAN) << to;
            }
            for first in (0..RIM).step_by(COLUMNS) {
                let mut least = [L::NO_WAY.to_float(); COLUMNS];
                for &(to, offset) in &rows[..count] {
                    let row = &self.across[usize::from(to) % RIM][first..][..COLUMNS];
                    least = from_fn(|from| row[from].undercut(offset, least[from]));
                }
                for (from, least) in (first..).zip(least) {
                    let least = L::from_float(least);
                    let cost = base.wrapping_add(least.to_cost() - L::ZERO.to_cost());
                    let is_lower = (least < L::NO_WAY) & (cost < rim[from]);
                    rim[from] = select_unpredictable(is_lower, cost, rim[from]);
                    lowered |= u64::from(is_lower) << from;
                }
            }
            news &= !lowered;
        }
        Lowered { all: lowered, trailing: self.trailing(rim, lowered) }
    }
}
