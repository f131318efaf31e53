//! What a crowd keeps of the map for each size of unit, and what has changed on it since last turn.

use bitvec::vec::BitVec;

use super::Ground;
use crate::{
    Point, Rect,
    kernel::State,
    map::{Edit, Rules, View},
    types::sync::Version,
    world::World,
};

#[derive(Clone, Debug)]
pub(super) struct Course {
    pub(super) size: u8,
    /// For a unit larger than a tile: its own map, and the state of the one that it is made from.
    own: Option<(Box<World>, Version)>,
    /// The state of the map in the last turn.
    version: Option<Version>,
    /// The positions that overlap an immovable unit, in order and as bits.
    pinned: Vec<State>,
    pinned_bits: BitVec,
}

/// The areas of a map that have changed, if it is the same map.
fn edited(world: &World, since: Version) -> Option<Vec<Rect>> {
    let areas = if since == world.version() { Vec::new() } else { world.changes_since(since) };
    Some(areas).filter(|areas| !areas.contains(&world.map.layout().bounds()))
}

impl Course {
    pub(super) fn new(size: u8) -> Self {
        Self { size, own: None, version: None, pinned: Vec::new(), pinned_bits: BitVec::new() }
    }

    pub(super) fn world<'a>(&'a self, source: &'a World) -> &'a World {
        self.own.as_ref().map_or(source, |own| &own.0)
    }

    pub(super) fn ground<'a>(&'a self, source: &'a World) -> Ground<'a> {
        Ground::new(self.world(source), &self.pinned_bits)
    }

    /// Brings a large unit's map up to date with that for one tile.
    pub(super) fn follow(&mut self, source: &World) {
        if self.size == 1 || self.own.as_ref().is_some_and(|own| own.1 == source.version()) {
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
        } else {
            let rules = Rules { size: self.size.into(), ..*map.rules() };
            let world = World::new(tiles.clone(), rules, map.links().clone());
            self.own = Some((Box::new(world), source.version()));
        }
    }

    /// Begins a turn in which immovable units cover these tiles. Gives both ends of each move
    /// that may have changed since the last, or none if any may have.
    pub(super) fn update(&mut self, source: &World, tiles: &[Point]) -> Option<Vec<State>> {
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

        let areas = edited(world, self.version.replace(world.version())?)?;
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
        Some(changed)
    }
}
