//! Checking the units against the map, and listing them as a turn needs them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Crowd, Status,
    board::Mover,
    costs::{Destination, Kind},
    goals::Target,
    size::{footing, footing_over},
};
use crate::{Error, Point, Rect, Unit, world::World};

#[derive(Default)]
pub(super) struct Roster {
    /// The movable units, and their handles.
    pub(super) movers: Vec<Mover>,
    pub(super) units: Vec<Unit>,
    /// The tiles under immovable units.
    pub(super) pinned: Vec<Point>,
    /// The immovable units that are on their goals.
    pub(super) pinned_on_goal: Vec<Unit>,
    /// Each with the box that holds its units.
    pub(super) destinations: Vec<(Destination, Rect)>,
    /// How many movable units have each goal.
    pub(super) goal_counts: Vec<u32>,
    /// Those in use, in order. The rules of each are also there with size 1.
    pub(super) kinds: Vec<Kind>,
    /// The units that overflow, each with the number of the search for that.
    pub(super) overflowing: Vec<(u32, u32)>,
}

impl Roster {
    /// The number of a destination, which now has a unit at `at`.
    fn enlist(
        &mut self,
        numbers: &mut FxHashMap<Destination, u32>,
        new: Destination,
        at: Point,
    ) -> u32 {
        let number = *numbers.entry(new).or_insert_with_key(|new| {
            self.destinations.push((new.clone(), Rect::EMPTY));
            self.destinations.len() as u32 - 1
        });
        let area = &mut self.destinations[number as usize].1;
        *area = area.union(Rect::at(at));
        number
    }
}

/// Refuses pathfinders on which one point would mean different tiles.
fn check_alike(worlds: &[Arc<World>]) -> Result<(), Error> {
    let first = worlds.first().ok_or_else(|| Error::invalid("the list of pathfinders is empty"))?;
    match worlds.iter().position(|it| it.map.layout() != first.map.layout()) {
        None => Ok(()),
        Some(index) => Err(Error::invalid(format!(
            "pathfinder {index} differs from pathfinder 0 in its bounds, tiling, wrapping or \
             floors; the pathfinders of one crowd must agree in those"
        ))),
    }
}

impl Crowd {
    /// Makes every check of the units, and changes none of them.
    pub(super) fn roster(&mut self, worlds: &[Arc<World>]) -> Result<Roster, Error> {
        check_alike(worlds)?;
        let (mut roster, mut numbers) = (Roster::default(), FxHashMap::default());
        let mut goals: FxHashMap<&Target, u32> = FxHashMap::default();
        roster.movers.reserve(self.members.len());
        roster.units.reserve(self.members.len());
        roster.kinds.push(Kind { rules: 0, size: 1 });
        self.costs.world(&worlds[0], roster.kinds[0])?;
        let mut kinds = Vec::with_capacity(self.members.len());
        for (&unit, member) in &self.members {
            let kind = member.kind();
            let world = worlds.get(usize::from(kind.rules)).ok_or_else(|| {
                Error::invalid(format!(
                    "{unit} has rules {}, but the last pathfinder given is number {}; give \
                     step_with one for each",
                    kind.rules,
                    worlds.len() - 1
                ))
            })?;
            let at = footing(&mut self.costs, world, member.at, kind, Some(unit))?;
            member.check_seam(world.map.layout(), unit)?;
            for kind in [kind, Kind { size: 1, ..kind }] {
                if let Err(place) = roster.kinds.binary_search(&kind) {
                    self.costs.world(world, kind)?;
                    roster.kinds.insert(place, kind);
                }
            }
            if member.immovable {
                roster.pinned.extend(member.body.tiles(member.at));
                let map = &self.costs.world(world, kind)?.map;
                let is_there = member.goal.as_ref().is_some_and(|it| it.accepts(map, member.at));
                if is_there || member.status == Status::Arrived && member.covers_goal() {
                    roster.pinned_on_goal.push(unit);
                }
                continue;
            }
            let (mut search, mut goal, progress) = (None, 0, &member.progress);
            if let Some(given) = &member.goal {
                let target = match *given {
                    Target::Tile(tile) if kind.size > 1 => Target::Tile(
                        footing_over(self.costs.world(world, kind)?, at, tile).unwrap_or(tile),
                    ),
                    _ => given.clone(),
                };
                let destination = Destination { target, kind, is_overflow: false };
                if progress.overflows {
                    let spare = Destination { is_overflow: true, ..destination.clone() };
                    let number = roster.enlist(&mut numbers, spare, member.at);
                    roster.overflowing.push((roster.movers.len() as u32, number));
                }
                search = Some(roster.enlist(&mut numbers, destination, member.at));
                goal = *goals.entry(given).or_insert_with(|| {
                    roster.goal_counts.push(0);
                    roster.goal_counts.len() as u32 - 1
                });
                roster.goal_counts[goal as usize] += 1;
            }
            roster.movers.push(Mover {
                at,
                search,
                own_search: search,
                goal,
                size: kind.size,
                busy: member.pace.is_busy(),
                calm: progress.is_calm(),
                stuck: progress.is_stuck(),
                ..Mover::default()
            });
            roster.units.push(unit);
            kinds.push(kind);
        }
        for (mover, kind) in roster.movers.iter_mut().zip(kinds) {
            mover.kind = roster.kinds.partition_point(|&it| it < kind) as u16;
        }
        Ok(roster)
    }
}
