//! One turn of a crowd, from the checks to the new positions.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{
    Crowd, Member,
    board::{Board, Id, Mover, PINNED, Spot},
    footing,
    push::Pusher,
};
use crate::{Error, Pathfinder, Point, kernel::State, map::View, world::World};

/// The most tiles in all of a crowd's fields together, which then take 8 GiB.
const MAX_FIELD_TILES: u64 = 1 << 30;

/// The units as a turn needs them.
#[derive(Default)]
struct Muster {
    movers: Vec<Mover>,
    pinned: Vec<State>,
    /// Each once.
    goals: Vec<Point>,
}

impl Crowd {
    /// Plays one turn on the map of `pathfinder`, and says how many units moved.
    ///
    /// Each unit stays or makes one legal move, by a step or a link. No two end on one tile, swap
    /// places or cross diagonally. Weights choose the way, but every move takes one turn.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...")?, '.');
    /// let mut crowd = Crowd::new(0);
    /// let unit = crowd.add(&pathfinder, (0, 0))?;
    /// crowd.set_goal(unit, (1, 0))?;
    /// assert_eq!((crowd.step(&pathfinder)?, crowd.step(&pathfinder)?), (1, 0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an edit has left a unit in a wall or off the map: [`place`](Self::place) or
    /// [`remove`](Self::remove) it. Also if the pathfinder's size is not 1, a weight is bad, or
    /// the distinct goals times the map's tiles are more than 2^30.
    pub fn step(&mut self, pathfinder: &Pathfinder) -> Result<usize, Error> {
        let world = pathfinder.world()?;
        let Muster { mut movers, pinned, goals } = self.muster(&world)?;
        self.spots.resize(world.map.layout().states(), Spot::EMPTY);
        for &state in &pinned {
            self.spots[state as usize] = Spot { holder: PINNED, claimant: PINNED };
        }
        self.fields.update(&world, goals, pinned.clone(), &self.spots);
        let fields = &self.fields.costs[..];
        for (id, mover) in (0..).zip(&mut movers) {
            self.spots[mover.at as usize].holder = id;
            mover.field = mover.field.filter(|&it| fields[it as usize].at(mover.at).is_finite());
        }

        let view = View::plain(&world.map);
        let mut board = Board { view, fields, spots: &mut self.spots, movers };
        board.find_settled();
        // With one goal nobody pushes back, and such a crowd must come to rest.
        let has_rivals = fields.len() > 1;
        let (mut order, mut roamers) = (Vec::with_capacity(board.movers.len()), Vec::new());
        let movable = self.members.values_mut().filter(|member| !member.immovable);
        for (id, member) in (0 as Id..).zip(movable) {
            let waits = !board.mover(id).settled;
            member.waited = if waits { member.waited.saturating_add(1) } else { 0 };
            order.push(Reverse((u64::from(member.waited) << 32 | u64::from(member.rank), id)));
            if has_rivals && waits {
                let from = member.unrest.roaming_from().and_then(|it| board.view.layout.state(it));
                roamers.extend(from.map(|from| (id, from)));
            }
        }
        order.sort_unstable();
        let mut pusher = Pusher::new(&mut self.random);
        for (id, from) in roamers {
            pusher.roam(&mut board, id, from);
        }
        for part in order.chunks(32) {
            board.warm(part.iter().map(|entry| entry.0.1));
            for &Reverse((_, id)) in part {
                pusher.decide(&mut board, id);
            }
        }
        board.close_ranks();
        if has_rivals {
            let movable = self.members.values_mut().filter(|member| !member.immovable);
            for (id, member) in (0..).zip(movable) {
                member.unrest.note(&board, id, &mut self.random);
            }
        }

        let movers = board.movers;
        let used = movers.iter().flat_map(|mover| [mover.at, mover.to.unwrap_or(mover.at)]);
        for state in used.chain(pinned) {
            self.spots[state as usize] = Spot::EMPTY;
        }
        Ok(self.carry_out(&world, &movers))
    }

    /// Makes every check, so that nothing after it can fail.
    fn muster(&self, world: &World) -> Result<Muster, Error> {
        let (mut muster, mut numbers) = (Muster::default(), FxHashMap::default());
        for (&unit, member) in &self.members {
            let at = footing(world, member.at, Some(unit))?;
            if member.immovable {
                muster.pinned.push(at);
                continue;
            }
            let field = member.goal.map(|goal| {
                *numbers.entry(goal).or_insert_with(|| {
                    muster.goals.push(goal);
                    muster.goals.len() as u32 - 1
                })
            });
            muster.movers.push(Mover { at, to: None, field, settled: false });
        }
        let (goals, tiles) = (muster.goals.len(), world.map.layout().bounds().area());
        let most = MAX_FIELD_TILES / tiles as u64;
        if goals as u64 > most {
            return Err(Error::TooLarge(format!(
                "the crowd has {goals} distinct goals, and on a map of {tiles} tiles the limit is \
                 {most}; let units share goals"
            )));
        }
        Ok(muster)
    }

    fn carry_out(&mut self, world: &World, movers: &[Mover]) -> usize {
        let movable = self.members.iter_mut().filter(|(_, member)| !member.immovable);
        let mut arrivals = Vec::new();
        for ((&unit, Member { at, .. }), mover) in movable.zip(movers) {
            if let Some(to) = mover.to.filter(|&to| to != mover.at) {
                self.places.remove(at);
                *at = world.map.layout().point(to);
                arrivals.push((*at, unit));
            }
        }
        self.places.extend(arrivals.iter().copied());
        arrivals.len()
    }
}
