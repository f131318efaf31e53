//! The shortest way for a disc: A* over the lines that touch the circles round the corners.
//!
//! A disc that slides from one corner to another covers the line between the two, so cones from
//! the first find every corner that can come next. Whether the disc fits is asked only when the
//! search takes that line from its queue.

use rustc_hash::FxHashMap;

use super::{
    arc::{ARC_EXCESS, Circle, is_outward, walls_near},
    clearance::Capsule,
    cone::{ALL_SLOPES, Cone, Sweep, Watcher},
    course::{Course, GOAL, Halt, Spot},
    lattice::{Corner, Lattice, SLACK},
    queue::Queue,
};
use crate::{NoPath, kernel::State, types::vector::Vector};

/// A way as far as where it joins a circle. The start, the goal and the ends of doors are circles
/// with no corner.
#[derive(Clone, Copy)]
struct Arrival {
    corner: Option<Corner>,
    /// The number of the door that it is an end of, or else [`GOAL`].
    door: usize,
    circle: Circle,
    /// That of the line that leads here.
    heading: Vector,
    length: f64,
    /// The number of the arrival before.
    parent: usize,
}

impl Arrival {
    fn normal(&self) -> Vector {
        self.circle.normal(self.heading)
    }
}

#[derive(Clone, Copy)]
enum Task {
    Arrival(Arrival),
    /// The start, or the exit of a door.
    Source(Arrival),
    /// A cone, and the number of the arrival that it looks from.
    Cone(Cone, usize),
}

struct Search<'a> {
    lattice: Lattice<'a>,
    radius: f64,
    course: &'a Course<'a>,
    /// The least length at which each door has been entered.
    entered: Vec<f64>,
    queue: Queue<Task>,
    /// The arrivals that have been taken, each with the number of the one before it at its corner.
    taken: Vec<(Arrival, Option<usize>)>,
    latest: FxHashMap<State, usize>,
    /// The number of the arrival that is being looked from.
    root: usize,
}

/// The start, each bend, both ends of each door taken, and the goal.
pub(super) fn shortest(course: &Course<'_>) -> Result<Vec<Spot>, Halt> {
    let &Course { lattice, radius, ends: [start, _], .. } = course;
    let (queue, taken, latest) = (Queue::new(), Vec::new(), FxHashMap::default());
    let entered = vec![f64::INFINITY; course.doors.len()];
    let mut search = Search { lattice, radius, course, entered, queue, taken, latest, root: 0 };
    let mut sweep = Sweep::new(lattice, &course.targets);
    search.set_out(start, GOAL, 0.0);
    loop {
        let (least, task) = search.queue.pop().ok_or(Halt::NoPath(NoPath::Unreachable))?;
        if matches!(task, Task::Arrival(arrival) if search.is_beaten(&arrival)) {
            continue;
        }
        course.expand(least, sweep.crossings)?;
        match task {
            Task::Cone(cone, root) => {
                search.root = root;
                sweep.advance(cone, &mut search);
            }
            Task::Source(source) => {
                search.take(source, None);
                sweep.around(source.circle.centre, &mut search);
            }
            Task::Arrival(arrival) if !search.fits(&arrival) => {}
            Task::Arrival(arrival) => match (arrival.corner, course.doors.get(arrival.door)) {
                (Some(corner), _) => search.round(&mut sweep, corner, arrival),
                (None, Some(door)) => {
                    search.entered[arrival.door] = arrival.length;
                    search.take(arrival, None);
                    search.set_out(door.exit, arrival.door, arrival.length + door.length);
                }
                (None, None) => return Ok(search.spots(arrival)),
            },
        }
    }
}

impl Search<'_> {
    /// Queues the start, or the exit of the door whose entrance is the root.
    fn set_out(&mut self, centre: Vector, door: usize, length: f64) {
        let (circle, heading) = (Circle { centre, radius: 0.0 }, Vector::default());
        let source = Arrival { corner: None, door, circle, heading, length, parent: self.root };
        self.push(length, self.course.estimate(centre), Task::Source(source));
    }

    #[inline]
    fn push(&mut self, length: f64, estimate: f64, task: Task) {
        self.queue.push(length + estimate * self.course.haste.get(), task);
    }

    /// Makes an arrival the root.
    fn take(&mut self, arrival: Arrival, before: Option<usize>) {
        self.root = self.taken.len();
        self.taken.push((arrival, before));
    }

    /// Takes an arrival, and looks over the half of the plane that the disc turns into.
    fn round(&mut self, sweep: &mut Sweep<'_>, corner: Corner, arrival: Arrival) {
        let before = self.latest.insert(self.lattice.state(corner.x, corner.y), self.taken.len());
        self.take(arrival, before);
        let (root, [wall_x, wall_y]) = (corner.point(), corner.wall);
        sweep.along(root, -1, self);
        sweep.along(root, 1, self);
        let facing = corner.facing(arrival.heading);
        if corner.is_tip() {
            sweep.look(root, -1, ALL_SLOPES, self);
            sweep.look(root, 1, ALL_SLOPES, self);
        } else if facing.x > facing.y {
            sweep.look(root, -wall_y, ALL_SLOPES, self);
        } else {
            let away = if wall_x > 0 { [ALL_SLOPES[0], 0.0] } else { [0.0, ALL_SLOPES[1]] };
            sweep.look(root, wall_y, away, self);
            sweep.look(root, -wall_y, away, self);
        }
    }

    /// Queues the line from the root to a circle, if it leaves and joins them the right way.
    fn offer(&mut self, corner: Option<Corner>, door: usize, circle: Circle) {
        let from = &self.taken[self.root].0;
        let is_there = || corner.or(from.corner).is_none() && from.circle.centre == circle.centre;
        let stay = || is_there().then_some((Vector::new(1, 0), 0.0));
        let Some((heading, line)) = from.circle.tangent(circle).or_else(stay) else { return };
        let (leaving, joining) = (from.circle.normal(heading), circle.normal(heading));
        if corner.is_some_and(|corner| !is_outward(corner, joining)) {
            return;
        }
        let mut length = from.length + line;
        if let Some(corner) = from.corner {
            if !is_outward(corner, leaving)
                || !from.circle.leads_round(corner, from.normal(), leaving)
            {
                return;
            }
            length += from.circle.arc(from.normal(), leaving);
        }
        let arrival = Arrival { corner, door, circle, heading, length, parent: self.root };
        if !self.is_beaten(&arrival) {
            self.push(length, self.course.estimate(circle.point(joining)), Task::Arrival(arrival));
        }
    }

    /// Whether an earlier arrival can get to the same point of the circle as soon.
    fn is_beaten(&self, arrival: &Arrival) -> bool {
        let Some(corner) = arrival.corner else {
            return self.entered.get(arrival.door).is_some_and(|&it| it < arrival.length + SLACK);
        };
        let latest = self.latest.get(&self.lattice.state(corner.x, corner.y)).copied();
        std::iter::successors(latest, |&number| self.taken[number].1).any(|number| {
            let earlier = &self.taken[number].0;
            let (ends, lead) =
                ([earlier.normal(), arrival.normal()], arrival.length - earlier.length);
            // On a tie, one that goes round the other way must not shut this one out.
            let slack = SLACK * (earlier.circle.radius * arrival.circle.radius).signum();
            (lead > 2.0 * self.radius + SLACK
                || earlier.circle.arc(ends[0], ends[1]) < lead + slack)
                && self.can_turn(corner, ends)
        })
    }

    /// Whether the disc, which fits at both ends of an arc, fits between them.
    fn can_turn(&self, corner: Corner, [from, to]: [Vector; 2]) -> bool {
        let walls = walls_near(&self.lattice, corner, 2.0 * self.radius - SLACK);
        walls.into_iter().all(|wall| from.cross(wall) * wall.cross(to) <= 0.0)
    }

    /// Whether the disc fits along the last arc and line of a way.
    fn fits(&self, arrival: &Arrival) -> bool {
        let before = &self.taken[arrival.parent].0;
        let leaving = before.circle.normal(arrival.heading);
        let (from, to) = (before.circle.point(leaving), arrival.circle.point(arrival.normal()));
        Capsule { from, to, radius: self.radius }.is_clear(&self.lattice, SLACK)
            && before.corner.is_none_or(|corner| self.can_turn(corner, [before.normal(), leaving]))
    }

    fn spots(&self, last: Arrival) -> Vec<Spot> {
        let parent = |it: &Arrival| (it.parent > 0).then(|| self.taken[it.parent].0);
        let arrivals: Vec<Arrival> = std::iter::successors(Some(last), parent).collect();
        let (mut spots, mut bends) = (vec![(self.course.ends[0], None)], Vec::new());
        let mut is_exit = false;
        for pair in arrivals.windows(2).rev() {
            let (next, arrival @ Arrival { circle, .. }) = (pair[0], pair[1]);
            if let Some(corner) = arrival.corner {
                let ends = [arrival.normal(), circle.normal(next.heading)];
                circle.bends(
                    &self.lattice,
                    corner,
                    ends,
                    self.course.haste.get() * ARC_EXCESS > 1.02,
                    &mut bends,
                );
                spots.extend(bends.drain(..).map(|at| (at, None)));
            } else {
                spots.push((circle.centre, is_exit.then_some(arrival.door)));
                is_exit = !is_exit;
            }
        }
        spots.push((last.circle.centre, None));
        spots
    }
}

impl Watcher for Search<'_> {
    fn corner(&mut self, corner: Corner) {
        for radius in [self.radius, -self.radius] {
            self.offer(Some(corner), GOAL, Circle { centre: corner.point(), radius });
        }
    }

    fn target(&mut self, centre: Vector, number: usize) {
        self.offer(None, number, Circle { centre, radius: 0.0 });
    }

    fn pause(&mut self, mut cone: Cone) {
        let from = &self.taken[self.root].0;
        if from.corner.is_some() {
            // The disc turns only inwards, so no corner that it meets next is further out than its
            // own far side would be if it went straight on.
            let (normal, width) = (from.normal(), 2.0 * self.radius + 1e-3);
            let room = width / cone.height() - normal.y * f64::from(cone.sign);
            if normal.x.is_sign_positive() {
                cone.slopes[1] = cone.slopes[1].min(room / normal.x);
            } else {
                cone.slopes[0] = cone.slopes[0].max(room / normal.x);
            }
            if cone.slopes[0] > cone.slopes[1] {
                return;
            }
        }
        // The disc's centre starts a radius from the cone's root, and passes within one of a ray.
        let estimate = self.course.estimate_through(&cone) - 3.0 * self.radius;
        self.push(from.length, estimate, Task::Cone(cone, self.root));
    }
}
