//! What tells a crowd's units the way: one search for each goal and kind of unit, kept from turn
//! to turn. Nothing here is saved, since it all follows from the map and the goals.

mod dead_ends;
mod moves;
mod to_go;
mod unit_map;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::unit_map::UnitMap;
pub(super) use self::{
    moves::{Moves, TOLL},
    to_go::CostToGo,
};
use super::goals::Target;
pub(super) use crate::search::cost_table::FAR;
use crate::{Error, Point, Rect, map::Rules, search::backward::BackwardQueue, world::World};

/// What decides where a unit can go: the number of its pathfinder, and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Kind {
    pub(super) rules: u8,
    pub(super) size: u8,
}

/// The kind of a new unit.
pub(super) const PLAIN: Kind = Kind { rules: 0, size: 1 };

/// What the units that share one search have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Destination {
    pub(super) target: Target,
    pub(super) kind: Kind,
    /// Whether the search is from only the free part of the goal, which each turn lists for itself.
    pub(super) is_overflow: bool,
}

#[derive(Clone, Default)]
pub(super) struct Costs {
    /// In order of kind.
    maps: Vec<UnitMap>,
    destinations: Vec<Destination>,
    /// One for each of `destinations`.
    searches: Vec<CostToGo>,
    queue: BackwardQueue,
}

/// The costs, ready for one turn's questions.
pub(super) struct Ready<'a> {
    /// For each kind in use, in order.
    pub(super) kinds: Vec<Moves<'a>>,
    pub(super) searches: &'a mut [CostToGo],
    pub(super) queue: &'a mut BackwardQueue,
}

impl Costs {
    /// The map for units of a kind, made from that of their pathfinder.
    pub(super) fn world<'a>(
        &'a mut self,
        source: &'a World,
        kind: Kind,
    ) -> Result<&'a World, Error> {
        Rules { size: kind.size.into(), ..*source.map.rules() }.check(source.map.geometry())?;
        let number = self.maps.partition_point(|map| map.kind < kind);
        if self.maps.get(number).is_none_or(|map| map.kind != kind) {
            self.maps.insert(number, UnitMap::new(kind));
        }
        self.maps[number].follow(source);
        Ok(self.maps[number].world(source))
    }

    /// Begins a turn. Each destination comes with the box that holds its units, each of `kinds` has
    /// had its [map](Self::world) asked for, and immovable units cover the tiles `pinned`.
    pub(super) fn ready<'a>(
        &'a mut self,
        worlds: &'a [Arc<World>],
        kinds: &[Kind],
        wanted: &[(Destination, Rect)],
        pinned: &[Point],
    ) -> Ready<'a> {
        self.maps.retain(|map| kinds.contains(&map.kind));
        let source = |map: &UnitMap| &*worlds[usize::from(map.kind.rules)];
        let news: Vec<_> = self.maps.iter_mut().map(|it| it.update(source(it), pinned)).collect();
        let is_new = self.keep_searches(wanted);
        let moves: Vec<Moves<'a>> = self.maps.iter_mut().map(|it| it.moves(source(it))).collect();
        for ((search, (destination, units)), is_new) in
            self.searches.iter_mut().zip(wanted).zip(is_new)
        {
            let number = kinds.partition_point(|&it| it < destination.kind);
            let (moves, changes) = (&moves[number], news[number].as_ref().filter(|_| !is_new));
            search.units = *units;
            if changes.is_some_and(|it| it.states.is_empty() && !it.alters_estimates) {
                continue;
            }
            let ends = (!destination.is_overflow).then(|| destination.target.ends(moves));
            match changes.filter(|_| ends.as_ref().is_none_or(|it| it == search.ends())) {
                Some(changes) => search.repair(moves, changes),
                None => search.restart(moves, ends.unwrap_or_default()),
            }
        }
        Ready { kinds: moves, searches: &mut self.searches, queue: &mut self.queue }
    }

    /// Lines the searches up with these destinations, and says which of them must begin again.
    fn keep_searches(&mut self, wanted: &[(Destination, Rect)]) -> Vec<bool> {
        let wanted = wanted.iter().map(|it| &it.0);
        if self.destinations.iter().eq(wanted.clone()) {
            return vec![false; wanted.len()];
        }
        let mut old: FxHashMap<Destination, usize> = self.destinations.drain(..).zip(0..).collect();
        self.destinations.extend(wanted.cloned());
        let kept: Vec<Option<usize>> = self.destinations.iter().map(|it| old.remove(it)).collect();
        let (mut unused, mut all) = (old.into_values(), std::mem::take(&mut self.searches));
        self.searches.extend(kept.iter().map(|number| {
            let number = number.or_else(|| unused.next());
            number.map(|it| std::mem::take(&mut all[it])).unwrap_or_default()
        }));
        kept.iter().map(Option::is_none).collect()
    }
}
