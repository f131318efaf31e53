//! What a crowd keeps of the map for each kind of unit, and what has changed on it since last turn.

use bitvec::vec::BitVec;

use super::{Kind, Moves, dead_ends::DeadEnds};
use crate::{
    Point, Rect,
    kernel::State,
    map::{Edit, Rules, View},
    types::{cost::Cost, sync::Version},
    world::World,
};

#[derive(Clone, Debug, Default)]
pub(super) struct UnitMap {
    pub(super) kind: Kind,
    /// For a unit larger than a tile: its own map, and the state of the one that it is made from.
    own: Option<(Box<World>, Version)>,
    /// The state of the map in the last turn.
    version: Option<Version>,
    /// The positions that overlap an immovable unit, in order and as bits.
    pinned: Vec<State>,
    pinned_bits: BitVec,
    /// What the estimates of the last turn were made from: the lightest steps, and the passages.
    shortcuts: ([Cost; 2], Vec<(Point, Point, f64)>),
    dead_ends: DeadEnds,
}

/// How a map differs from that of the last turn.
pub(super) struct Changes {
    /// Both ends of each move that may differ.
    pub(super) states: Vec<State>,
    pub(super) alters_estimates: bool,
}

/// The areas of a map that have changed, if it is the same map.
fn edited(world: &World, since: Version) -> Option<Vec<Rect>> {
    let areas = if since == world.version() { Vec::new() } else { world.changes_since(since) };
    Some(areas).filter(|areas| !areas.contains(&world.map.layout().bounds()))
}

impl UnitMap {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    pub(super) fn world<'a>(&'a self, source: &'a World) -> &'a World {
        self.own.as_ref().map_or(source, |own| &own.0)
    }

    pub(super) fn moves<'a>(&'a mut self, source: &'a World) -> Moves<'a> {
        let world = self.own.as_ref().map_or(source, |own| &own.0);
        Moves::new(world, &self.pinned_bits, &mut self.dead_ends)
    }

    /// Brings a large unit's map up to date with that for one tile.
    pub(super) fn follow(&mut self, source: &World) {
        if self.kind.size == 1 || self.own.as_ref().is_some_and(|own| own.1 == source.version()) {
            return;
        }
        let (map, tiles) = (&source.map, source.map.tiles());
        if let Some((world, version)) = &mut self.own
            && let Some(areas) =
                edited(source, *version).filter(|_| world.map.links() == map.links())
        {
            let points = || areas.iter().flat_map(|area| area.points());
            let extras = points().filter(|_| map.has_step_costs()).map(|it| (it, tiles.extras(it)));
            let weights = points().map(|it| (it, tiles.weight(it))).collect();
            world.set_weights(&Edit { weights, extras: extras.collect() });
            world.settle();
            *version = source.version();
        } else if let Some((world, version)) = &mut self.own
            && world.imitate(map)
        {
            world.settle();
            *version = source.version();
        } else {
            let rules = Rules { size: self.kind.size.into(), ..*map.rules() };
            let world = World::new(tiles.clone(), rules, map.links().clone());
            self.own = Some((Box::new(world), source.version()));
        }
    }

    /// Begins a turn in which immovable units cover these tiles. Gives none if anything may
    /// have changed, the numbers of the positions included.
    pub(super) fn update(&mut self, source: &World, tiles: &[Point]) -> Option<Changes> {
        let world = self.own.as_ref().map_or(source, |own| &own.0);
        let (map, layout, view) = (&world.map, world.map.layout(), View::plain(&world.map));
        let covering =
            |&tile: &Point| map.geometry().around(Rect::at(tile), map.rules().size - 1, 0);
        let mut pinned: Vec<State> =
            tiles.iter().flat_map(covering).flat_map(|it| layout.rows(it).flatten()).collect();
        pinned.sort_unstable();
        pinned.dedup();
        let old = std::mem::replace(&mut self.pinned, pinned);
        let differs =
            |it: &State| old.binary_search(it).is_ok() != self.pinned.binary_search(it).is_ok();
        let moved: Vec<State> = old.iter().chain(&self.pinned).copied().filter(differs).collect();
        let states = if self.pinned.is_empty() { 0 } else { layout.states() };
        if !moved.is_empty() || self.pinned_bits.len() != states {
            self.pinned_bits = BitVec::repeat(false, states);
            self.pinned.iter().for_each(|&it| self.pinned_bits.set(it as usize, true));
        }

        let before = self.version.replace(world.version());
        let mut alters_estimates = false;
        if before != self.version {
            let shortcuts = (map.positions().lightest().costs, map.links().passages().collect());
            alters_estimates = std::mem::replace(&mut self.shortcuts, shortcuts) != self.shortcuts;
            self.dead_ends.clear();
        }
        let areas = edited(world, before?)?;
        let mut changed: Vec<State> =
            areas.into_iter().flat_map(|it| layout.rows(it).flatten()).collect();
        for number in (0..changed.len()).filter(|_| !map.links().is_empty()) {
            for inward in [false, true] {
                view.passages(changed[number], inward, |end, _| changed.push(end));
            }
        }
        for state in moved {
            changed.push(state);
            view.moves(state, true, |step| changed.push(step.from));
        }
        Some(Changes { states: changed, alters_estimates })
    }
}
