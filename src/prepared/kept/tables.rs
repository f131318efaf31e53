//! The cost of every way across one block, and carrying costs across by it.

use std::{array::from_fn, hint::select_unpredictable, sync::Arc};

use fearless_simd::{Simd, dispatch, i32x16, prelude::*};

use super::{
    lane::{Lane, level},
    prices::{Prices, fetch},
    square::{MARGIN, PADDED, PLACES, RIM, RIM_PLACES, each_bit, ways_along},
};
use crate::types::cost::Cost;

/// A cost for each position on a block's rim.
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
    #[inline(always)]
    pub(super) fn news_among(self, shared: u64) -> u64 {
        let [before, after] = self.trailing;
        self.all & shared & !(before & shared.rotate_left(1) | after & shared.rotate_right(1))
    }
}

/// How many of the rim's positions are flooded from at once: so few that their costs stay in the
/// nearest cache.
const GOALS: usize = 16;
/// How many are lowered at once in 64 bits: so few that they stay in registers.
const COLUMNS: usize = 32;
/// How many 32-bit costs make a cache line, and the widest vector.
pub(super) const LINE: usize = 16;

/// The prices, and the least cost within the block between any two positions of its rim.
#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct Tables<L> {
    /// By the position reached, and then the one left. Each counts from [`Lane::ZERO`].
    pub(super) across: [[L; RIM]; RIM],
    /// The prices of the steps from each position of the rim to the one before it, and then those
    /// to the one after.
    along: [[L; RIM]; 2],
    pub(super) prices: Prices<L>,
}

impl<L: Lane> Tables<L> {
    /// The greatest entry of `across` that is a way.
    #[inline(always)]
    pub(super) fn greatest() -> L {
        L::from_cost(L::NO_WAY.to_cost() - L::SPAN - 1)
    }

    /// With no ways across yet. None if a price is too great for this kind of lane.
    pub(super) fn unsolved(prices: &Prices<i64>) -> Option<Arc<Self>> {
        let along =
            |side: usize, from: usize| prices.of(RIM_PLACES[from].into(), ways_along(from)[side]);
        let mut tables = Arc::new(Self {
            across: [[L::NO_WAY; RIM]; RIM],
            along: from_fn(|side| from_fn(|from| L::from_cost(along(side, from)))),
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
        dispatch!(level(), _simd => tables.solve()).then_some(shared)
    }

    #[inline(always)]
    fn solve(&mut self) -> bool {
        #[repr(align(64))]
        struct Aligned<T>(T);

        for first in (0..RIM).step_by(GOALS) {
            let Aligned(costs) = &mut Aligned([[L::NO_WAY; GOALS]; PADDED]);
            for (goal, &place) in RIM_PLACES[first..][..GOALS].iter().enumerate() {
                costs[usize::from(place) + MARGIN][goal] = L::ZERO;
            }
            self.prices.flood_lanes(costs);
            // A way too long to count must pass a place whose cost is in this gap.
            let mut is_too_great = false;
            for &cost in costs.as_flattened() {
                is_too_great |= (cost > Self::greatest()) & (cost != L::NO_WAY);
            }
            if is_too_great {
                return false;
            }
            for (from, &place) in RIM_PLACES.iter().enumerate() {
                for (goal, &cost) in costs[usize::from(place) + MARGIN].iter().enumerate() {
                    self.across[first + goal][from] = cost;
                }
            }
        }
        true
    }

    /// The least cost between two positions of the rim, or `Cost::MAX`.
    #[inline]
    pub(super) fn between(&self, from: usize, to: usize) -> Cost {
        let cost = self.across[to % RIM][from % RIM];
        if cost == L::NO_WAY { Cost::MAX } else { cost.to_cost() - L::ZERO.to_cost() }
    }

    /// Lowers the rim's costs by the ways across to the positions in `news`, however far apart
    /// those costs are.
    #[inline(never)]
    pub(super) fn cross(&self, rim: &mut Rim, mut news: u64) -> Lowered {
        let mut lowered = 0;
        fetch(
            each_bit(news)
                .flat_map(|to| self.across[to].iter().step_by(64 / size_of::<L>()).copied()),
        );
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
        let trailing = [(0, RIM - 1), (1, 1)].map(|(side, offset)| {
            let by_next = |from: usize| {
                rim[(from + offset) % RIM].saturating_add(self.along[side][from].to_cost())
            };
            each_bit(lowered)
                .fold(0, |all, from| all | u64::from(by_next(from) == rim[from]) << from)
        });
        Lowered { all: lowered, trailing }
    }
}

impl Tables<i32> {
    /// As [`cross`](Self::cross), and all in 32 bits if the costs of the news lie near each other,
    /// as they nearly always do.
    #[inline(always)]
    pub(super) fn cross_narrowly<S: Simd>(&self, simd: S, rim: &mut Rim, news: u64) -> Lowered {
        let (mut base, mut top, mut lines) = (Cost::MAX, 0, 0);
        for to in each_bit(news) {
            let row = &self.across[to];
            (base, top) = (base.min(rim[to]), top.max(rim[to]));
            lines |= row[0] | row[LINE] | row[2 * LINE] | row[3 * LINE];
        }
        for line in 0..2 * RIM / LINE {
            lines |= self.along.as_flattened()[line * LINE];
        }
        // This waits for all the cache lines at once, as `fetch` does.
        std::hint::black_box(lines);
        if top.wrapping_sub(base) > i32::SPAN || news == 0 {
            return self.cross(rim, news);
        }

        // Costs are offsets from the least of the news, which any that are less are raised to.
        let mut old = [0; RIM];
        for at in 0..RIM {
            old[at] = rim[at].saturating_sub(base).min((i32::NO_WAY - i32::ZERO) as Cost) as i32
                + i32::ZERO;
        }
        let mut least = [i32x16::splat(simd, 0); RIM / LINE];
        for (line, least) in least.iter_mut().enumerate() {
            *least = load(simd, &old, line * LINE);
        }
        for to in each_bit(news) {
            let offset = i32x16::splat(simd, old[to] - i32::ZERO);
            for (line, least) in least.iter_mut().enumerate() {
                *least = least.min(load(simd, &self.across[to], line * LINE) + offset);
            }
        }

        let (mut all, mut trailing, mut new) = (0, [0; 2], [0; RIM]);
        for line in 0..RIM / LINE {
            let (first, here) = (line * LINE, least[line]);
            here.store_slice(&mut new[first..][..LINE]);
            all |= here.simd_lt(load(simd, &old, first)).to_bitmask() << first;
            let before = least[(line + RIM / LINE - 1) % (RIM / LINE)].slide::<{ LINE - 1 }>(here);
            let after = here.slide::<1>(least[(line + 1) % (RIM / LINE)]);
            for (side, next) in [before, after].into_iter().enumerate() {
                let price = load(simd, &self.along[side], first);
                let trails =
                    (next + price).simd_eq(here) & price.simd_gt(0) & next.simd_gt(i32::ZERO);
                trailing[side] |= trails.to_bitmask() << first;
            }
        }
        for at in 0..RIM {
            let cost = base + Cost::from((new[at] - i32::ZERO).cast_unsigned());
            rim[at] = if new[at] < old[at] { cost } else { rim[at] };
        }
        Lowered { all, trailing }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, costs: &[i32; RIM], first: usize) -> i32x16<S> {
    i32x16::from_slice(simd, &costs[first..][..LINE])
}
