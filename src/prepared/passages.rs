//! Lookups on a map with a few passages.
//!
//! The hierarchy is made for the map without them. A cheapest path is then a chain of walks, each of
//! which is one lookup, joined by passages.

use super::{Hierarchy, Landmarks, Lookup, LookupTables};
use crate::{
    kernel::State,
    map::{
        Links, NavMap, View,
        tables::{Jumps, Regions},
    },
    path::{Polyline, Way},
    types::cost::{Cost, STEP_LENGTH, octile_length, to_fixed},
};

/// A query's work grows with the square of this.
const MAX_PASSAGES: usize = 32;

#[derive(Clone, Copy, Debug)]
struct Passage {
    from: State,
    to: State,
    cost: Cost,
}

#[derive(Debug)]
pub(crate) struct Passages {
    /// The map without the passages. The jumps and regions below are those of this map.
    pub(super) bare: NavMap,
    pub(super) jumps: Jumps,
    regions: Regions,
    list: Vec<Passage>,
    /// The cost of walking from each passage's exit to each passage's entrance.
    walks: Vec<Vec<Cost>>,
}

/// The cost of a walk, or the least that it can be until it has been looked up.
#[derive(Clone, Copy, Default)]
struct Guess {
    cost: Cost,
    is_exact: bool,
}

impl Passages {
    /// None unless the map has a few passages, and would suit a hierarchy without them.
    pub(super) fn of(map: &NavMap) -> Option<Self> {
        let passages = map.links().passages();
        if !(1..=MAX_PASSAGES).contains(&passages.len())
            || map.links().has_fences()
            || !Hierarchy::suits_but_for_links(map)
        {
            return None;
        }
        let usable = passages.filter_map(|(from, to, cost)| {
            Some(Passage { from: map.standing(from)?, to: map.standing(to)?, cost: to_fixed(cost) })
        });
        let bare = NavMap::new(map.tiles().clone(), *map.rules(), Links::default());
        let (jumps, regions) = (Jumps::new(&bare), Regions::new(&bare));
        Some(Self { bare, jumps, regions, list: usable.collect(), walks: Vec::new() })
    }

    /// Looks up the walks between the passages. None if one is too long to count.
    pub(super) fn measured(
        self,
        hierarchy: &Hierarchy,
        landmarks: Option<&Landmarks>,
    ) -> Option<Self> {
        let tables = LookupTables {
            view: &View::plain(&self.bare),
            jumps: &self.jumps,
            hierarchy,
            landmarks,
        };
        let (mut lookup, mut polyline) = (Lookup::default(), Polyline::default());
        let mut walk = |ends: [State; 2]| self.walk(&tables, &mut lookup, ends, &mut polyline);
        let walks =
            self.list.iter().map(|a| self.list.iter().map(|b| walk([a.to, b.from])).collect());
        let walks = walks.collect::<Option<_>>()?;
        Some(Self { walks, ..self })
    }

    /// An upper bound, which allows for the map of a large unit and for regions of many pieces.
    pub(super) fn bytes(&self) -> usize {
        12 * self.bare.layout().states() + 16 * MAX_PASSAGES * MAX_PASSAGES
    }

    fn cost_of(&self, length: u64) -> Cost {
        let step = self.bare.positions().lightest().costs[0];
        (u128::from(length) * u128::from(step) / u128::from(STEP_LENGTH)) as Cost
    }

    /// `Cost::MAX` if there is no way on foot.
    fn walk(
        &self,
        tables: &LookupTables<'_>,
        lookup: &mut Lookup,
        ends: [State; 2],
        polyline: &mut Polyline,
    ) -> Option<Cost> {
        if !self.regions.leads(&self.bare, ends[0], ends[1]) {
            return Some(Cost::MAX);
        }
        lookup.find(tables, ends, polyline).map(|length| self.cost_of(length))
    }

    /// Puts a cheapest route into `polyline`, and gives its cost. The walks from the start and to the
    /// goal begin as guesses, and only those that the best chain takes are looked up.
    pub(crate) fn find(
        &self,
        tables: &LookupTables<'_>,
        lookup: &mut Lookup,
        [start, goal]: [State; 2],
        polyline: &mut Polyline,
    ) -> Option<Cost> {
        let tables =
            &LookupTables { view: &View::plain(&self.bare), jumps: &self.jumps, ..*tables };
        let (layout, count) = (self.bare.layout(), self.list.len());
        // To each entrance, then from each exit, and last the whole way.
        let ends = |walk: usize| match self.list.get(walk % count.max(1)) {
            Some(passage) if walk < count => [start, passage.from],
            Some(passage) if walk < 2 * count => [passage.to, goal],
            _ => [start, goal],
        };
        let mut guesses = [Guess::default(); 2 * MAX_PASSAGES + 1];
        for (walk, guess) in guesses[..=2 * count].iter_mut().enumerate() {
            let [from, to] = ends(walk).map(|end| layout.point(end));
            guess.cost = self.cost_of(octile_length(from, to));
        }
        let mut leg = Polyline::default();
        let (cost, chain) = loop {
            let (cost, chain) = self.cheapest_chain(&guesses)?;
            let outer =
                chain.first().zip(chain.last()).map_or([2 * count; 2], |it| [*it.0, count + it.1]);
            let Some(walk) = outer.into_iter().find(|&walk| !guesses[walk].is_exact) else {
                break (cost, chain);
            };
            guesses[walk] =
                Guess { cost: self.walk(tables, lookup, ends(walk), &mut leg)?, is_exact: true };
        };
        polyline.restart(self.bare.geometry(), layout.point(start));
        let mut at = start;
        for passage in chain.into_iter().map(|number| Some(self.list[number])).chain([None]) {
            lookup.find(tables, [at, passage.map_or(goal, |it| it.from)], &mut leg)?;
            polyline.extend_by_turns(leg.waypoints[1..].iter().copied());
            if let Some(passage) = passage {
                at = passage.to;
                polyline.push(layout.point(at), Way::Link);
            }
        }
        Some(cost)
    }

    /// Dijkstra's algorithm over the passages. Gives the cost, and the passages taken in order.
    fn cheapest_chain(&self, guesses: &[Guess]) -> Option<(Cost, Vec<usize>)> {
        let count = self.list.len();
        // The cost of getting to each entrance, and the passage before it.
        let mut ways: [(Cost, Option<usize>); MAX_PASSAGES] =
            std::array::from_fn(|it| (guesses[it].cost, None));
        let (mut best, mut is_settled) = ((guesses[2 * count].cost, None), [false; MAX_PASSAGES]);
        while let Some(next) = (0..count)
            .filter(|&it| !is_settled[it] && ways[it].0 < best.0)
            .min_by_key(|&it| ways[it].0)
        {
            is_settled[next] = true;
            let at_exit = ways[next].0.saturating_add(self.list[next].cost);
            let walks = self.walks[next].iter().chain([&guesses[count + next].cost]);
            for (way, walk) in ways[..count].iter_mut().chain([&mut best]).zip(walks) {
                if at_exit.saturating_add(*walk) < way.0 {
                    *way = (at_exit + walk, Some(next));
                }
            }
        }
        let mut chain: Vec<usize> = std::iter::successors(best.1, |&last| ways[last].1).collect();
        chain.reverse();
        (best.0 < Cost::MAX).then_some((best.0, chain))
    }
}
