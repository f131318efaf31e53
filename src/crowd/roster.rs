//! Checking the units against the map, and listing them as a turn needs them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    Crowd, Member, Status,
    board::Mover,
    costs::{Destination, Kind, PLAIN},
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
    pub(super) has_routes: bool,
}

/// The numbers that have been given to destinations and to goals.
#[derive(Default)]
struct Numbers<'a> {
    destinations: FxHashMap<Destination, u32>,
    goals: FxHashMap<&'a Target, u32>,
}

impl Roster {
    /// The numbers of the next unit's destination, which leads to `target`, and of its `goal`.
    fn number<'a>(
        &mut self,
        numbers: &mut Numbers<'a>,
        member: &Member,
        goal: &'a Target,
        target: &Target,
    ) -> (u32, u32) {
        let mut number = |is_overflow: bool| {
            let destination =
                Destination { target: target.clone(), kind: member.kind(), is_overflow };
            *numbers.destinations.entry(destination).or_insert_with_key(|new| {
                self.destinations.push((new.clone(), Rect::EMPTY));
                self.destinations.len() as u32 - 1
            })
        };
        let (own, second) = (number(false), member.progress.overflows.then(|| number(true)));
        if let Some(second) = second {
            self.include(second, member.at);
            self.overflowing.push((self.movers.len() as u32, second));
        }
        let goal = numbers.goals.entry(goal).or_insert_with(|| {
            self.goal_counts.push(0);
            self.goal_counts.len() as u32 - 1
        });
        (own, *goal)
    }

    /// Notes that a destination has a unit at a point.
    fn include(&mut self, destination: u32, at: Point) {
        let area = &mut self.destinations[destination as usize].1;
        *area = area.union(Rect::at(at));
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
        let (mut roster, mut numbers) = (Roster::default(), Numbers::default());
        let mut last = None;
        roster.movers.reserve(self.members.len());
        roster.units.reserve(self.members.len());
        roster.kinds.push(PLAIN);
        self.costs.world(&worlds[0], PLAIN)?;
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
            for kind in [kind, Kind { size: 1, ..kind }].into_iter().filter(|_| kind != PLAIN) {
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
                let number;
                // Most of a pack is like the unit before, and needs no look-up.
                (number, goal) = match last {
                    Some((same, numbers)) if same == (given, kind) && !progress.overflows => {
                        numbers
                    }
                    _ => {
                        let target = match *given {
                            Target::Tile(tile) if kind.size > 1 => Target::Tile(
                                footing_over(self.costs.world(world, kind)?, at, tile)
                                    .unwrap_or(tile),
                            ),
                            _ => given.clone(),
                        };
                        roster.number(&mut numbers, member, given, &target)
                    }
                };
                last = (kind.size == 1).then_some(((given, kind), (number, goal)));
                roster.include(number, member.at);
                roster.goal_counts[goal as usize] += 1;
                search = Some(number);
            }
            roster.has_routes |= !member.route.tiles().is_empty();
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
