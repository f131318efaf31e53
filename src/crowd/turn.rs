//! One turn of a crowd, from the checks to the new positions.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{
    Crowd, Member, Status,
    board::{Board, Id, Mover, NOBODY, PINNED, Spot},
    push::Pusher,
    roster::Roster,
};
use crate::{Error, Pathfinder, Point, Unit, kernel::State};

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
    /// 1, a weight is bad, a unit has other [rules](Self::set_rules) than 0, or the searches from
    /// the goals need more than 4 GiB.
    pub fn step(&mut self, pathfinder: &Pathfinder) -> Result<usize, Error> {
        self.step_with(&[pathfinder])
    }

    /// As [`step`](Self::step), where each unit moves by the pathfinder that its
    /// [rules](Self::set_rules) name. See there for an example.
    ///
    /// # Errors
    /// As `step`. Also if a unit's rules name no pathfinder, or the pathfinders differ in their
    /// bounds, tiling, wrapping or floors.
    pub fn step_with(&mut self, pathfinders: &[&Pathfinder]) -> Result<usize, Error> {
        let worlds = pathfinders.iter().map(|it| it.world()).collect::<Result<Vec<_>, Error>>()?;
        let Roster {
            movers,
            units,
            pinned,
            pinned_on_goal,
            destinations,
            goal_counts,
            kinds,
            overflowing,
            has_routes,
        } = self.roster(&worlds)?;
        let Self { members, random, costs, traffic, spots, joint, .. } = self;
        let layout = worlds[0].map.layout();
        spots.resize(layout.states(), Spot::EMPTY);
        let ready = costs.ready(&worlds, &kinds, &destinations, &pinned);
        let mut board = Board::new(ready, spots, movers, goal_counts.len() > 1)?;

        let pinned = pinned.iter().map(|&tile| layout.state_inside(tile) as usize);
        pinned.clone().for_each(|it| board.spots[it] = Spot { holder: PINNED, claimant: PINNED });
        let (movable, mut immovable) = (&mut Vec::with_capacity(units.len()), Vec::new());
        for (&unit, member) in members {
            if member.immovable {
                immovable.push((unit, member));
            } else {
                movable.push(member);
            }
        }
        board.lead_overflow(&overflowing, movable);
        board.find_settled();
        let is_searching = joint.search(&mut board, &units, movable, random);
        board.take_routes(&goal_counts, has_routes, movable, traffic);

        let mut pusher = Pusher::new(*random);
        let reserved = joint.follow_plans(&mut board, &units, movable, &mut pusher);
        choose(&mut board, movable, &reserved, &mut pusher);
        *random = pusher.random;
        let is_straining = board.note_progress(movable);
        let overflows = board.choose_overflow(&goal_counts, movable);
        board.return_routes(movable, traffic);

        let moved = board.movers.iter().filter(|it| it.to.is_some_and(|to| to != it.at)).count();
        let is_busy = board.movers.iter().any(|it| it.busy);
        // Most units move in most turns, so starting again is quicker than removing them.
        self.places.clear();
        self.arrivals.clear();
        for ((id, member), &unit) in (0..).zip(movable).zip(&units) {
            let status = member.make_move(&board, id);
            member.report(unit, status, &mut self.places, &mut self.arrivals);
        }
        board.pick_up();
        pinned.for_each(|it| board.spots[it] = Spot::EMPTY);
        for (unit, member) in immovable {
            member.pace.wait();
            let status = match member.goal {
                None => Status::Idle,
                _ if pinned_on_goal.binary_search(&unit).is_ok() => Status::Arrived,
                _ => Status::Waiting,
            };
            member.report(unit, status, &mut self.places, &mut self.arrivals);
        }
        self.arrivals.sort_unstable();
        if moved > 0 {
            joint.doubt_jams();
        }
        self.is_at_rest = moved == 0 && !(is_busy || is_searching || is_straining || overflows);
        Ok(moved)
    }
}

impl Member {
    /// Makes the move that it has chosen on the board.
    #[inline]
    fn make_move(&mut self, board: &Board<'_>, id: Id) -> Status {
        let Mover { at, to, size, busy, settled, stuck, own_search, .. } = board.mover(id);
        let to = to.unwrap_or(at);
        self.pace.pay(&board.moves_of(id).view, at, to);
        self.move_to(board.layout, board.layout.point(to));
        let rests_over_goal = || size > 1 && to == at && (settled || stuck) && self.covers_goal();
        match own_search {
            _ if self.goal.is_none() => Status::Idle,
            _ if board.ends(id).binary_search(&to).is_ok() || rests_over_goal() => Status::Arrived,
            None => Status::CutOff,
            _ if to != at || busy => Status::Moving,
            _ if self.progress.is_jammed && !settled => Status::Jammed,
            _ => Status::Waiting,
        }
    }

    /// Ends its turn, and notes where it is and whether it has just arrived.
    #[inline]
    fn report(
        &mut self,
        unit: Unit,
        status: Status,
        places: &mut FxHashMap<Point, Unit>,
        arrivals: &mut Vec<Unit>,
    ) {
        self.body.tiles(self.at).for_each(|tile| _ = places.insert(tile, unit));
        if std::mem::replace(&mut self.status, status) != status && status == Status::Arrived {
            arrivals.push(unit);
        }
    }
}

/// Has every unit choose its move. `members` are those on the board, in its order. Units at rest
/// keep off the `reserved` tiles.
fn choose(
    board: &mut Board<'_>,
    members: &mut [&mut Member],
    reserved: &[State],
    pusher: &mut Pusher,
) {
    let mut order = Vec::with_capacity(members.len());
    for (id, member) in (0 as Id..).zip(members.iter_mut()) {
        let Mover { settled, stuck, .. } = board.mover(id);
        member.waited = if settled { 0 } else { member.waited.saturating_add(1) };
        // One number sorts quickest. Its parts, from the highest bits down, break ties in turn.
        let right_of_way = u128::from(!settled && !stuck) << 127
            | u128::from(board.has_rivals && board.is_leaving_dead_end(id)) << 126
            | u128::from(member.priority.abs_diff(i32::MIN)) << 94
            | u128::from(member.waited.min(u32::MAX >> 2)) << 64
            | u128::from(member.rank) << 32;
        order.push(Reverse(right_of_way | u128::from(id)));
    }
    order.sort_unstable();
    let (walking, resting) = order.split_at(order.partition_point(|it| it.0 >> 127 == 1));
    let mut decide = |board: &mut Board<'_>, order: &[Reverse<u128>]| {
        for part in order.chunks(32) {
            board.warm_next(part.iter().map(|it| it.0 as Id));
            for it in part {
                pusher.decide(board, it.0 as Id);
            }
        }
    };
    decide(board, walking);
    for &tile in reserved {
        let is_left = board.holder(tile).is_none_or(|it| board.mover(it).to.is_some());
        if is_left && board.spot(tile).claimant == NOBODY {
            board.spots[tile as usize].claimant = PINNED;
        }
    }
    decide(board, resting);
    board.close_ranks();
    board.shove_packs();
    for &tile in reserved {
        let spot = &mut board.spots[tile as usize];
        if spot.claimant == PINNED && spot.holder != PINNED {
            spot.claimant = NOBODY;
        }
    }
}

impl Board<'_> {
    /// Such a unit goes before those that would enter (Fujitani, Yamauchi, Miyashita and Sugawara,
    /// "Deadlock-Free Method for Multi-Agent Pickup and Delivery Problem Using Priority
    /// Inheritance with Temporary Priority", 2022).
    fn is_leaving_dead_end(&self, id: Id) -> bool {
        let (Mover { at, next, .. }, moves) = (self.mover(id), self.moves_of(id));
        let depth = moves.depth(at);
        depth > 0 && next.is_some_and(|next| moves.depth(next) < depth)
    }
}
