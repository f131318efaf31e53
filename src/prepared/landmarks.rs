//! Lower bounds from the true distances to and from a few far-flung positions.
//!
//! See Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005.
//! They work under every rule, and stay true when an edit only makes the way longer.

use std::array::from_fn;

use super::{
    meter::{Meter, Stop, share_out, workers},
    words::{Damaged, Reader, Writer},
};
use crate::{
    finders::Steps,
    kernel::{BestFirst, DensePool, Guide, Node, OneWay, Rank, Sink, State},
    map::{NavMap, VIA_NOTHING, View, tables::Regions},
    types::cost::{Cost, MAX_ESTIMATE, STEP_LENGTH, to_fixed},
};

/// Lanes come in blocks that the compiler turns into vector instructions.
const BLOCK: usize = 4;
type Block = [i32; BLOCK];
pub(super) const MAX_LANES: usize = 8 * BLOCK;
/// Also stands for no way at all. Capping a distance keeps every bound from it true.
const FAR: i32 = i32::MAX / 2;

/// The fractional bits of a selection's scale.
const LENGTH_BITS: u32 = 16;

/// A *lane* holds every position's distance to a landmark, or minus its distance from one. Either
/// way, a position's value less the goal's is a lower bound on the way between them. Each region
/// has its own landmark in each lane.
#[derive(Debug)]
pub(crate) struct Landmarks {
    /// A position's lanes lie together.
    values: Vec<Block>,
    blocks: usize,
    /// The cost of one in `values`.
    scale: Cost,
    /// What rounding to that scale may have added to a difference.
    slack: i32,
    /// Whether the way back always costs the same, so that one lane serves for both.
    is_symmetric: bool,
}

impl Landmarks {
    pub(super) fn new(
        map: &NavMap,
        regions: &Regions,
        max_lanes: usize,
        budget: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let states = map.layout().states();
        let is_symmetric =
            map.positions().is_uniform() && map.links().is_symmetric() && !map.has_step_costs();
        let directions: &[bool] = if is_symmetric { &[true] } else { &[true, false] };
        let blocks = (budget / size_of::<Block>() / states).min(max_lanes / BLOCK);
        Stop::unless(blocks > 0)?;
        let count = blocks * BLOCK / directions.len();
        let values = vec![[FAR; BLOCK]; states * blocks];
        let mut landmarks = Self { values, blocks, scale: 1, slack: 0, is_symmetric };

        let open = || (0..states as State).filter(|&state| map.mask(state).is_open());
        let mut pools = workers(DensePool::default);
        let furthest = |remoteness: &[f64]| {
            let mut best: Vec<Option<State>> = vec![None; regions.count()];
            for state in open() {
                let best = &mut best[regions.of(state) as usize];
                if best.is_none_or(|best| remoteness[state as usize] > remoteness[best as usize]) {
                    *best = Some(state);
                }
            }
            best.into_iter().flatten().collect::<Vec<State>>()
        };
        // Each landmark has the greatest product of distances from those before it. That spreads
        // them round the rim, behind as many goals as can be; the greatest least distance would
        // put half of them in the middle.
        let mut remoteness = vec![1.0; states];
        let first = distances(map, &mut pools[0], &furthest(&remoteness), false);
        let radius = first.iter().copied().filter(|&it| it < Cost::MAX).max().unwrap_or(0);
        landmarks.choose_scale(map, radius);
        let share =
            |distance: Cost| distance.min(radius.saturating_mul(4)) as f64 / radius.max(1) as f64;
        let mut sources = furthest(&first.into_iter().map(share).collect::<Vec<f64>>());
        for landmark in 0..count {
            meter.report(landmark, count)?;
            let tables = share_out(&mut pools, directions, |pool, &inward| {
                distances(map, pool, &sources, inward)
            });
            for (number, table) in tables.iter().enumerate() {
                let (lane, sign) =
                    (landmark * directions.len() + number, if directions[number] { 1 } else { -1 });
                for state in open().map(|state| state as usize) {
                    let value = sign * (table[state] / landmarks.scale).min(FAR as Cost) as i32;
                    landmarks.values[state * blocks + lane / BLOCK][lane % BLOCK] = value;
                    remoteness[state] *= share(table[state]);
                }
            }
            sources = furthest(&remoteness);
        }
        Ok(landmarks)
    }

    /// Keeps distances exact if it can, because exact bounds tie and A* then need not try every
    /// one of many equal paths.
    fn choose_scale(&mut self, map: &NavMap, radius: Cost) {
        fn common_divisor(a: Cost, b: Cost) -> Cost {
            if b == 0 { a } else { common_divisor(b, a % b) }
        }
        let steps = map.positions().classes().flat_map(|class| class.costs);
        let exact = steps
            .chain(map.links().passages().map(|(.., cost)| to_fixed(cost)))
            .fold(0, common_divisor);
        let needed = radius / (FAR / 2) as Cost + 1;
        (self.scale, self.slack) =
            if exact >= needed && !map.has_step_costs() { (exact, 0) } else { (needed, 1) };
    }

    /// The rows of these states alone, on a map where every straight step costs `step`.
    /// They are read with [`Bound::length_from`].
    pub(super) fn select(&self, states: impl Iterator<Item = State>, step: Cost) -> Self {
        let mut values: Vec<Block> = states.flat_map(|state| self.row(state)).copied().collect();
        values.shrink_to_fit();
        let scale =
            u128::from(self.scale) * u128::from(STEP_LENGTH << LENGTH_BITS) / u128::from(step);
        Self { values, scale: scale as Cost, ..*self }
    }

    pub(super) fn save(&self, to: &mut Writer) {
        to.long(self.scale);
        to.word(u32::from(self.is_symmetric) << 1 | self.slack as u32);
        to.list(&self.values, |block| block.map(i32::cast_unsigned));
    }

    pub(super) fn load(from: &mut Reader<'_>, map: &NavMap) -> Result<Self, Damaged> {
        let (scale, flags) = (from.long()?, from.word()?);
        let values: Vec<Block> = from.list()?.map(|block| block.map(u32::cast_signed)).collect();
        let blocks = values.len() / map.layout().states();
        Damaged::unless(
            (1..=MAX_LANES / BLOCK).contains(&blocks)
                && values.as_flattened().iter().all(|value| (-FAR..=FAR).contains(value)),
        )?;
        Ok(Self { values, blocks, scale, slack: flags as i32 & 1, is_symmetric: flags & 2 != 0 })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }

    #[inline(always)]
    fn row(&self, state: State) -> &[Block] {
        &self.values[state as usize * self.blocks..][..self.blocks]
    }

    #[inline]
    pub(super) fn first(&self, state: State) -> i32 {
        self.row(state)[0][0]
    }

    /// Bounds on the way to the nearest of `targets`.
    #[inline]
    pub(crate) fn towards(&self, targets: &[State]) -> Bound<'_> {
        let mut spans = [([FAR; BLOCK], [-FAR; BLOCK]); MAX_LANES / BLOCK];
        for &target in targets {
            for ((least, greatest), values) in spans.iter_mut().zip(self.row(target)) {
                *least = from_fn(|lane| values[lane].min(least[lane]));
                *greatest = from_fn(|lane| values[lane].max(greatest[lane]));
            }
        }
        Bound { landmarks: self, spans }
    }
}

pub(crate) struct Bound<'a> {
    landmarks: &'a Landmarks,
    /// The least and greatest of the targets' values. Without symmetry, the least gives no bound.
    spans: [(Block, Block); MAX_LANES / BLOCK],
}

impl<'a> Bound<'a> {
    /// The same targets, for states numbered as in a [selection](Landmarks::select).
    #[inline]
    pub(super) fn reading(self, landmarks: &'a Landmarks) -> Self {
        Self { landmarks, ..self }
    }

    /// For a selection: the bound as a length, whatever the map's weight.
    #[inline(always)]
    pub(super) fn length_from(&self, state: State) -> u64 {
        self.from(state) >> LENGTH_BITS
    }

    #[inline(always)]
    pub(crate) fn from(&self, state: State) -> Cost {
        let Landmarks { slack, scale, is_symmetric, .. } = *self.landmarks;
        let blocks = self.landmarks.row(state).iter().zip(&self.spans);
        let mut gaps = [as_float(slack); BLOCK];
        for (values, (_, greatest)) in blocks.clone() {
            gaps = from_fn(|lane| widest(gaps[lane], as_float(values[lane] - greatest[lane])));
        }
        if is_symmetric {
            for (values, (least, _)) in blocks {
                gaps = from_fn(|lane| widest(gaps[lane], as_float(least[lane] - values[lane])));
            }
        }
        let gap = gaps.into_iter().fold(as_float(slack), widest).to_bits() as i32 - slack;
        (gap as Cost).saturating_mul(scale).min(MAX_ESTIMATE)
    }
}

/// SSE2 has a vector maximum only for floats. Read as floats, gaps from zero to [`FAR`] keep their
/// order, and negative ones are negative or NaN, so never the [`widest`].
#[inline(always)]
fn as_float(gap: i32) -> f32 {
    f32::from_bits(gap as u32)
}

#[inline(always)]
fn widest(known: f32, gap: f32) -> f32 {
    if gap > known { gap } else { known }
}

/// The cost from the nearest of `sources` to each state or, if `inward`, from each state to one.
fn distances(map: &NavMap, pool: &mut DensePool, sources: &[State], inward: bool) -> Vec<Cost> {
    struct Record(Vec<Cost>);

    impl Guide for Record {
        fn rank(&mut self, _: State, cost: Cost) -> Option<Rank> {
            Some(Rank { total: cost, tie: 0 })
        }

        fn visit(&mut self, state: State, node: Node) -> bool {
            self.0[state as usize] = node.cost;
            false
        }
    }

    let (view, mut record) = (View::plain(map), Record(vec![Cost::MAX; map.layout().states()]));
    pool.reset(record.0.len());
    let frontier = &mut BestFirst::default();
    frontier.expect_steps_of(map.positions().lightest().costs[0]);
    let mut search = OneWay { guide: &mut record, pool, frontier };
    for &source in sources {
        search.offer(source, Node::open(0, source, VIA_NOTHING));
    }
    let mut budget = u64::MAX;
    search.run(&Steps::new(&view, true).inward(inward), &mut budget);
    record.0
}
