//! Where a walk begins and ends, when the disc does not fit there or cannot get there.

use rustc_hash::FxHashSet;

use super::{
    clearance::Capsule,
    course::Spot,
    fit::{fit_in, nearest_fit},
    lattice::SLACK,
    route::Router,
    steps::{Purpose, Steps},
};
use crate::{NoPath, Point, Rect, map::Options, search::Run, types::vector::Vector};

/// The places nearest to the goal are tried this many times, each time outside the rooms that have
/// turned out to be shut. Then all that the start leads to is searched instead.
const TRIES: usize = 4;
/// The most nodes in such a room. Going over them takes a few milliseconds.
const MOST_ENCLOSED: usize = 1 << 14;

/// The causes for a position that is outside, blocked and too tight.
pub(super) type Causes = [NoPath; 3];
pub(super) const AT_START: Causes =
    [NoPath::StartOutside, NoPath::StartBlocked, NoPath::StartTooTight];
pub(super) const AT_GOAL: Causes = [NoPath::GoalOutside, NoPath::GoalBlocked, NoPath::GoalTooTight];

impl Router<'_> {
    /// A real position on the lattice. One that rounding has moved off a line is put back.
    pub(super) fn locate(&self, real: Vector) -> Vector {
        let snapped = |it: f64| if (it - it.round()).abs() < SLACK / 2.0 { it.round() } else { it };
        let at = self.site.ground.frame.lattice_position(real);
        Vector::new(snapped(at.x), snapped(at.y))
    }

    /// Where the search takes a real position to be, if a disc of the user's `radius` fits there.
    pub(super) fn footing(
        &self,
        real: Vector,
        radius: f64,
        causes: Causes,
    ) -> Result<Vector, NoPath> {
        let (ground, lattice, at) = (&self.site.ground, self.site.lattice(), self.locate(real));
        let (frame, [outside, blocked, too_tight]) = (&ground.frame, causes);
        let fits = |radius: f64, slack: f64| {
            Capsule { from: at, to: at, radius }.is_clear(&lattice, slack)
        };
        if !(frame.contains(real) && lattice.contains(at, 0.0)) {
            return Err(outside);
        } else if lattice.squares_at(at).next().is_none() {
            let is_walkable = ground.map.tiles().weight(frame.tiling().tile_under(real)).is_some();
            return Err(if is_walkable { NoPath::AreaLimit } else { blocked });
        } else if fits(self.radius, SLACK) {
            return Ok(at);
        } else if !fits(radius, frame.slack) {
            return Err(too_tight);
        }
        // It is a hair too near. On a thin wall, it is on the side of the tile that holds it.
        let squares = [at.tile()].into_iter().chain(lattice.squares_at(at));
        let mut moved = squares.filter_map(|it| fit_in(&lattice, it, at, self.radius, &|_| true));
        moved.find(|it| it.distance(at) < 4.0 * frame.hair()).ok_or(too_tight)
    }

    /// The nearest place where the disc fits, for one that does not fit at the start.
    pub(super) fn way_out(
        &self,
        options: &Options,
        [start, goal]: [Vector; 2],
        cause: NoPath,
    ) -> Result<Vector, NoPath> {
        let (lattice, frame) = (self.site.lattice(), &self.site.ground.frame);
        let is_buried = cause == NoPath::StartBlocked;
        let may_leave = match cause {
            NoPath::StartTooTight => options.nearest || options.leaves_blocked_start,
            _ => is_buried && options.leaves_blocked_start,
        };
        if !may_leave {
            return Err(cause);
        }
        let (at, floor) = (self.locate(start), frame.squares_of(frame.floor_at(start)));
        let reach = self.radius.ceil().max(1.0) as i32;
        let near = Rect::at(at.tile()).grown(reach, reach).intersection(floor);
        let keeps_off_walls =
            |to: Vector| is_buried || lattice.lets_slide([at, to], 0.0, SLACK, false);
        let radius = self.radius.max(frame.hair());
        let goal = Some(goal).filter(|&it| frame.contains(it)).map(|it| self.locate(it).tile());
        let fit = |square: Point| fit_in(&lattice, square, at, radius, &keeps_off_walls);
        // A unit in a shut door has a room on each side, and leaves by that of its goal.
        let fit_towards_goal =
            |it: Point| fit(it).filter(|_| goal.is_some_and(|goal| self.may_lead(it, goal)));
        let dig = || nearest_fit(floor, at, |it| fit_in(&lattice, it, at, radius, &|_| true));
        (nearest_fit(near, at, fit_towards_goal).or_else(|| nearest_fit(near, at, fit)))
            .or_else(|| options.digs_out.then(dig).flatten())
            .ok_or(cause)
    }

    /// The way that ends nearest to a real goal which cannot be reached. `cause` says why not, and is
    /// given back unless a limit turns out to be what stops the walk.
    pub(super) fn nearest(
        &self,
        run: &mut Run,
        [start, goal]: [Vector; 2],
        (mut cause, most): (NoPath, f64),
        most_work: u64,
    ) -> (Vec<Spot>, NoPath) {
        let (ground, lattice) = (self.site.ground, self.site.lattice());
        let (floor, target) = (ground.frame.floor_at(goal), self.locate(goal));
        let radius = self.radius.max(ground.frame.hair());
        let is_limit = |cause: NoPath| matches!(cause, NoPath::CostLimit | NoPath::ExpansionLimit);
        let (mut shut, mut aim) = (FxHashSet::<Point>::default(), target);
        for _ in (0..TRIES).take_while({
            let is_tried = !is_limit(cause);
            move |_| is_tried
        }) {
            let found = nearest_fit(ground.frame.squares_of(floor), target, |square| {
                let may_be_reached = lattice.is_open(square.x, square.y)
                    && !shut.contains(&square)
                    && lattice.squares_at(start).any(|from| self.may_lead(from, square));
                may_be_reached
                    .then(|| fit_in(&lattice, square, target, radius, &|_| true))
                    .flatten()
            });
            let Some(end) = found else { break };
            let is_known = end == target && cause == NoPath::Unreachable;
            match if is_known { Err(cause) } else { self.route(run, [start, end], most) } {
                Ok(spots) => return (spots, cause),
                Err(limit) if is_limit(limit) => {
                    (cause, aim) = (limit, end);
                    break;
                }
                Err(_) => {}
            }
            let Some(room) = Steps::new(&self.course([end; 2]), ground).enclosure(MOST_ENCLOSED)
            else {
                break;
            };
            shut.extend(room.into_iter().chain(lattice.squares_at(end)));
        }
        self.work.most.set(most_work);
        let bounds = ground.frame.squares_of(floor);
        let course =
            self.course([start, aim.clamped(bounds.min.into(), bounds.max.shifted(1, 1).into())]);
        let purpose = Purpose { most, nearest_to: Some((target, floor)) };
        let found = Steps::new(&course, ground).search(run, &purpose);
        let (steps, shortfall) = found.unwrap_or_else(|_| (vec![(start, None)], None));
        if let Some(limit) = shortfall.filter(|&it| is_limit(it)) {
            return (self.refined(&course, &steps), limit);
        }
        // The steps end at a node, and the disc may fit a little nearer.
        let last = steps[steps.len() - 1].0;
        let own = ground.frame.floor_of(last.y);
        let target = target + Vector::new(0, (own - floor) * ground.frame.pitch);
        let near = Rect::at(last.tile()).grown(1, 1).intersection(ground.frame.squares_of(own));
        let is_next = |to: Vector| lattice.lets_slide([last, to], self.radius, SLACK, false);
        let end = nearest_fit(near, target, |it| fit_in(&lattice, it, target, radius, &is_next));
        let direct = self.route(run, [start, end.unwrap_or(last)], most);
        (direct.unwrap_or_else(|_| self.refined(&course, &steps)), cause)
    }
}
