//! What is kept about one block of the map.

use std::sync::Arc;

use fearless_simd::Simd;

use super::{
    lane::Lane,
    prices::{Inside, Prices},
    square::{MARGIN, PITCH, PLACES, RIM_PLACES, SIDE, WAYS, area_of},
    tables::{Lowered, Rim, Tables},
};
use crate::{
    Point,
    map::{Move, NavMap, View},
    types::cost::Cost,
};

/// The tables are shared between clones, and the rest is small enough to copy.
#[derive(Clone, Debug)]
pub(super) struct Block {
    /// The places that a passage, or a step across the seam, may lead to.
    pub(super) landings: Vec<usize>,
    pub(super) contents: Contents,
}

/// How much has been worked out for a block. That changes the speed of a search, never its costs.
#[derive(Clone, Debug)]
pub(super) enum Contents {
    /// No step stays in the block.
    Closed,
    /// The ways across are not worked out, so each visit floods the block.
    Unsolved(Box<Prices<i64>>),
    /// The ways across, in 32 bits each.
    Narrow(Arc<Tables<i32>>),
    /// The ways across, where some cost needs 64 bits.
    Wide(Arc<Tables<i64>>),
}

/// Runs the same code on whichever kind of prices a block has.
macro_rules! with_prices {
    ($block:expr, $prices:ident => $work:expr, $closed:expr) => {
        match &$block.contents {
            Contents::Closed => $closed,
            Contents::Unsolved($prices) => $work,
            Contents::Narrow(tables) => {
                let $prices = &tables.prices;
                $work
            }
            Contents::Wide(tables) => {
                let $prices = &tables.prices;
                $work
            }
        }
    };
}

impl Block {
    /// The most memory that a block takes, not counting its landings.
    pub(super) const GREATEST_BYTES: usize = size_of::<Tables<i64>>();

    /// The memory that most blocks take.
    pub(super) const USUAL_BYTES: usize = size_of::<Tables<i32>>();

    /// Allows for the counts of the `Arc` that holds the tables, and for aligning them.
    pub(super) const OVERHEAD: usize = 128;

    /// Reads the steps within a block off the map.
    pub(super) fn unsolved(map: &NavMap, block: Point) -> Self {
        let (view, layout, area) = (View::plain(map), map.layout(), area_of(block));
        let (left, top) = area.min.delta(area.intersection(layout.bounds()).min);
        let mut prices = Box::new(Prices([[[i64::BARRED; 4]; PLACES]; 2]));
        let (mut landings, mut any_moves) = (Vec::new(), 0);
        let leaving = |test: fn((i32, i32)) -> bool| {
            WAYS.iter().fold(0, |bits, way| bits | if test(way.delta()) { way.bit() } else { 0 })
        };
        let [west, east] = [leaving(|it| it.0 < 0), leaving(|it| it.0 > 0)];
        let [north, south] = [leaving(|it| it.1 < 0), leaving(|it| it.1 > 0)];
        let edge = |along: usize, first: u8, last: u8| match along {
            0 => first,
            PITCH => last,
            _ => 0,
        };
        for (row, states) in (top as usize..).zip(layout.rows(area)) {
            let allowed = view.directions() & !edge(row, north, south);
            for (column, from) in (left as usize..).zip(states) {
                let (place, mask) = (row * SIDE + column, map.mask(from));
                let moves = mask.moves() & allowed & !edge(column, west, east);
                any_moves |= moves;
                let is_on_seam = map.wraps() && mask.is_irregular() && {
                    let at = layout.point(from);
                    !map.geometry().plane(at).bounds.grown(-1, -1).contains(at)
                };
                if mask.is_linked() || is_on_seam {
                    landings.push(place);
                }
                for (way, direction) in WAYS.into_iter().enumerate() {
                    let to = layout.step(from, direction);
                    let is_legal = moves & direction.bit() != 0;
                    prices.0[way / 4][place][way % 4] = if !mask.is_irregular() {
                        let cost = view.step_cost(to, direction) as i64;
                        std::hint::select_unpredictable(is_legal, cost, i64::BARRED)
                    } else if is_legal && (!is_on_seam || layout.neighbour(from, direction) == to) {
                        view.cost(Move { from, to, via: direction.number() }) as i64
                    } else {
                        i64::BARRED
                    };
                }
            }
        }
        let contents = if any_moves == 0 { Contents::Closed } else { Contents::Unsolved(prices) };
        Self { landings, contents }
    }

    /// Works out the ways across.
    pub(super) fn solved(self) -> Self {
        let Contents::Unsolved(prices) = &self.contents else { return self };
        let narrow = Tables::new(prices).map(Contents::Narrow);
        let solved = narrow.or_else(|| Tables::new(prices).map(Contents::Wide));
        Self { contents: solved.unwrap_or(self.contents), ..self }
    }

    pub(super) fn is_solved(&self) -> bool {
        matches!(self.contents, Contents::Narrow(_) | Contents::Wide(_))
    }

    pub(super) fn bytes(&self) -> usize {
        let contents = match &self.contents {
            Contents::Closed => 0,
            Contents::Unsolved(prices) => size_of_val(&**prices),
            Contents::Narrow(tables) => size_of_val(&**tables),
            Contents::Wide(tables) => size_of_val(&**tables),
        };
        Self::OVERHEAD + contents + self.landings.capacity() * size_of::<usize>()
    }

    /// Lowers the rim's costs by the ways across to the positions in `news`.
    #[inline(always)]
    pub(super) fn cross<S: Simd>(&self, simd: S, rim: &mut Rim, news: u64) -> Lowered {
        match &self.contents {
            Contents::Closed => Lowered { all: 0, trailing: [0; 2] },
            Contents::Narrow(tables) => tables.cross_narrowly(simd, rim, news),
            Contents::Wide(tables) => tables.cross(rim, news),
            Contents::Unsolved(_) => self.flood(rim, &mut [Cost::MAX; _]),
        }
    }

    /// Brings the costs inside and on the rim into line.
    pub(super) fn flood(&self, rim: &mut Rim, inside: &mut Inside) -> Lowered {
        for (&place, &cost) in RIM_PLACES.iter().zip(&*rim) {
            inside[usize::from(place) + MARGIN] = cost.min(inside[usize::from(place) + MARGIN]);
        }
        with_prices!(self, prices => prices.flood(inside), ());
        let mut lowered = 0;
        for (number, (&place, cost)) in RIM_PLACES.iter().zip(rim).enumerate() {
            let flooded = inside[usize::from(place) + MARGIN];
            lowered |= u64::from(flooded < *cost) << number;
            *cost = flooded;
        }
        Lowered { all: lowered, trailing: [0; 2] }
    }

    /// The cost from a place to each position of the rim.
    pub(super) fn ways_out(&self, place: usize) -> Rim {
        let mut inside = [Cost::MAX; _];
        inside[place + MARGIN] = 0;
        with_prices!(self, prices => prices.flood_from(&mut inside, place), ());
        RIM_PLACES.map(|place| inside[usize::from(place) + MARGIN])
    }

    /// The least cost between two positions of the rim, if it has been worked out.
    #[inline]
    pub(super) fn between(&self, from: usize, to: usize) -> Option<Cost> {
        match &self.contents {
            Contents::Closed => Some(Cost::MAX),
            Contents::Unsolved(_) => None,
            Contents::Narrow(tables) => Some(tables.between(from, to)),
            Contents::Wide(tables) => Some(tables.between(from, to)),
        }
    }

    /// Costs to `end`, among which that of `place` is `cost` if the block allows it.
    pub(super) fn flood_between(&self, place: usize, end: usize, cost: Cost) -> Inside {
        let mut inside = [Cost::MAX; _];
        inside[end + MARGIN] = 0;
        with_prices!(self, prices => prices.flood_between(&mut inside, [place, end], cost), ());
        inside
    }

    /// The price of one step out of a place, or `Cost::MAX` if it is barred. See [`Prices::of`].
    #[inline]
    pub(super) fn price(&self, place: usize, way: usize) -> Cost {
        with_prices!(self, prices => prices.of(place, way), Cost::MAX)
    }
}
