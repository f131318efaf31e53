//! One turn of a crowd, from the checks to the new positions.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{
    Crowd, Member,
    board::{Board, Id, Mover, PINNED, Spot, tiles},
    body::{footing, footing_over},
    guide::Errand,
    push::Pusher,
    random::Random,
};
use crate::{Error, Pathfinder, Point, Rect, world::World};

/// The most tiles that all of a crowd's searches together could come to cover.
const MAX_SEARCHED_TILES: u64 = 1 << 30;

/// The units as a turn needs them.
#[derive(Default)]
struct Muster {
    movers: Vec<Mover>,
    /// The tiles under immovable units.
    pinned: Vec<Point>,
    /// One for each goal and size, or more if walls part the units, with the box that holds its units.
    errands: Vec<(Errand, Rect)>,
    goals: usize,
    /// Each once, the least first.
    sizes: Vec<u8>,
}

impl Crowd {
    /// Plays one turn on the map of `pathfinder`, and says how many units moved.
    ///
    /// Each unit stays or makes one legal move, by a step or a link. No two end on one tile, swap
    /// places or cross diagonally. Weights choose the way, but every move takes one turn unless
    /// the unit has a [speed](Self::set_speed).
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
    /// If an edit has left a unit [in a wall](Error::walled_in) or off the map:
    /// [`place`](Self::place) or [`remove`](Self::remove) it. Also if the pathfinder's size is not
    /// 1, a weight is bad, or the distinct goals times the map's tiles are more than 2^30.
    pub fn step(&mut self, pathfinder: &Pathfinder) -> Result<usize, Error> {
        let world = pathfinder.world()?;
        let Muster { movers, pinned, errands, goals, sizes } = self.muster(&world)?;
        let Self { members, places, random, guide, spots, .. } = self;
        let layout = world.map.layout();
        spots.resize(layout.states(), Spot::EMPTY);
        for &tile in &pinned {
            spots[layout.state_inside(tile) as usize] = Spot { holder: PINNED, claimant: PINNED };
        }
        let mut board =
            Board::new(guide.ready(&world, &sizes, &errands, &pinned), spots, movers, goals > 1);
        let mut movable: Vec<&mut Member> =
            members.values_mut().filter(|it| !it.immovable).collect();
        choose(&mut board, &mut movable, random);

        let mut moved = 0;
        for (id, member) in (0..).zip(&mut movable) {
            let (Mover { at, to, size, .. }, ground) = (board.mover(id), board.ground(id));
            let to = to.unwrap_or(at);
            member.body.pay(&ground.view, at, to);
            member.move_to(layout, layout.point(to));
            moved += usize::from(to != at);
            for tile in tiles(layout, at, size).chain(tiles(layout, to, size)) {
                board.spots[tile as usize] = Spot::EMPTY;
            }
        }
        if moved > 0 {
            // Most units move in most turns, so starting again is quicker than removing them.
            places.clear();
            for (&unit, member) in &*members {
                member.body.tiles(member.at).for_each(|tile| _ = places.insert(tile, unit));
            }
        }
        for tile in pinned {
            board.spots[layout.state_inside(tile) as usize] = Spot::EMPTY;
        }
        Ok(moved)
    }

    /// Makes every check, so that nothing after it can fail.
    fn muster(&mut self, world: &World) -> Result<Muster, Error> {
        let (mut muster, mut errands, mut goals) =
            (Muster::default(), FxHashMap::default(), FxHashMap::default());
        muster.movers.reserve(self.members.len());
        muster.sizes.push(1);
        self.guide.world(world, 1)?;
        for (&unit, member) in &self.members {
            let size = member.body.size;
            let at = footing(&mut self.guide, world, member.at, size, Some(unit))?;
            member.check_seam(world.map.layout(), unit)?;
            if let Err(place) = muster.sizes.binary_search(&size) {
                muster.sizes.insert(place, size);
            }
            if member.immovable {
                muster.pinned.extend(member.body.tiles(member.at));
                continue;
            }
            let (mut search, mut goal) = (None, 0);
            if let Some(tile) = member.goal {
                let end = match size {
                    1 => tile,
                    _ => footing_over(self.guide.world(world, size)?, at, tile).unwrap_or(tile),
                };
                let (number, shared) = *errands.entry((tile, end, size)).or_insert_with(|| {
                    muster.errands.push(((end, size), Rect::EMPTY));
                    let count = goals.len() as u32;
                    (muster.errands.len() - 1, *goals.entry(tile).or_insert(count))
                });
                muster.errands[number].1 = muster.errands[number].1.union(Rect::at(member.at));
                (search, goal) = (Some(number as u32), shared);
            }
            let (busy, calm) = (member.body.is_busy(), member.unrest.is_calm());
            muster.movers.push(Mover { at, search, goal, size, busy, calm, ..Mover::default() });
        }
        let movable = self.members.values().filter(|it| !it.immovable);
        for (mover, member) in muster.movers.iter_mut().zip(movable) {
            mover.weary = goals.len() == 1 && member.unrest.is_weary();
            mover.ground = muster.sizes.partition_point(|&size| size < mover.size) as u8;
        }
        muster.goals = goals.len();
        let (goals, tiles) = (muster.errands.len(), world.map.layout().bounds().area());
        let most = MAX_SEARCHED_TILES / tiles as u64;
        if goals as u64 > most {
            return Err(Error::TooLarge(format!(
                "the crowd has {goals} distinct goals, and on a map of {tiles} tiles the limit is \
                 {most}; let units share goals"
            )));
        }
        Ok(muster)
    }
}

/// Has every unit choose its move. `members` are those on the board, in its order.
fn choose(board: &mut Board<'_>, members: &mut [&mut Member], random: &mut Random) {
    board.find_settled();
    let (mut order, mut roamers) = (Vec::with_capacity(members.len()), Vec::new());
    for (id, member) in (0 as Id..).zip(members.iter_mut()) {
        let waits = !board.mover(id).settled;
        member.waited = if waits { member.waited.saturating_add(1) } else { 0 };
        order.push(Reverse((u64::from(member.waited) << 32 | u64::from(member.rank), id)));
        // A crowd with one goal must come to rest, so nobody in it roams.
        if board.has_rivals && waits {
            let from = member.unrest.roaming_from().and_then(|it| board.layout.state(it));
            roamers.extend(from.map(|from| (id, from)));
        }
    }
    order.sort_unstable();
    let mut pusher = Pusher::new(random);
    for (id, from) in roamers {
        pusher.roam(board, id, from);
    }
    for part in order.chunks(32) {
        board.warm_next(part.iter().map(|entry| entry.0.1));
        for &Reverse((_, id)) in part {
            pusher.decide(board, id);
        }
    }
    // Without idle units to make way for or to push, one goal sets nobody back.
    if !board.has_rivals && board.movers.iter().any(|it| it.search.is_none()) {
        (0..).zip(members.iter_mut()).for_each(|(id, it)| it.unrest.note_setback(board, id));
    }
    board.close_ranks();
    board.shove_packs();
    if board.has_rivals {
        for (id, member) in (0..).zip(members).filter(|it| !board.mover(it.0).busy) {
            member.unrest.note(board, id, random);
        }
    }
}
