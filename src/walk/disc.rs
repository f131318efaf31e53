//! The shortest way for a disc: A* over the lines that touch the circles round the corners.
//!
//! A disc that slides from one corner to another covers the line between the two, so cones from
//! the first find every corner that can come next. Whether the disc fits is asked only when the
//! search takes that line from its queue.

use rustc_hash::FxHashMap;

use super::{
    arc::{Circle, is_outward, walls_near},
    clearance::Capsule,
    cone::{ALL_SLOPES, Cone, Sweep, Watcher},
    lattice::{Corner, Lattice, SLACK},
    queue::Queue,
};
use crate::{kernel::State, types::vector::Vector};

/// A way as far as where it joins a circle. The start and the goal are circles with no corner.
#[derive(Clone, Copy)]
struct Arrival {
    corner: Option<Corner>,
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
    /// A cone, and the number of the arrival that it looks from.
    Cone(Cone, usize),
}

struct Search<'a> {
    lattice: Lattice<'a>,
    radius: f64,
    goal: Vector,
    queue: Queue<Task>,
    /// The arrivals that have been taken, each with the number of the one before it at its corner.
    taken: Vec<(Arrival, Option<usize>)>,
    latest: FxHashMap<State, usize>,
    /// The number of the arrival that is being looked from.
    root: usize,
}

/// The start, each bend and the goal.
pub(super) fn shortest(
    lattice: Lattice<'_>,
    start: Vector,
    goal: Vector,
    radius: f64,
) -> Option<Vec<Vector>> {
    let circle = Circle { centre: start, radius: 0.0 };
    let first =
        Arrival { corner: None, circle, heading: Vector::default(), length: 0.0, parent: 0 };
    let (queue, taken, latest) = (Queue::new(), vec![(first, None)], FxHashMap::default());
    let mut search = Search { lattice, radius, goal, queue, taken, latest, root: 0 };
    let mut sweep = Sweep::new(lattice, goal);
    sweep.around(start, &mut search);
    loop {
        match search.queue.pop()?.1 {
            Task::Cone(cone, root) => {
                search.root = root;
                sweep.advance(cone, &mut search);
            }
            Task::Arrival(arrival) if search.is_beaten(&arrival) || !search.fits(&arrival) => {}
            Task::Arrival(arrival) => match arrival.corner {
                Some(corner) => search.round(&mut sweep, corner, arrival),
                None => return Some(search.points(arrival)),
            },
        }
    }
}

impl Search<'_> {
    /// Takes an arrival, and looks over the half of the plane that the disc turns into.
    fn round(&mut self, sweep: &mut Sweep<'_>, corner: Corner, arrival: Arrival) {
        self.root = self.taken.len();
        let before = self.latest.insert(self.lattice.state(corner.x, corner.y), self.root);
        self.taken.push((arrival, before));
        let (root, [wall_x, wall_y]) = (corner.point(), corner.wall);
        sweep.along(root, -1, self);
        sweep.along(root, 1, self);
        let facing = corner.facing(arrival.heading);
        if facing.x > facing.y {
            sweep.look(root, -wall_y, ALL_SLOPES, self);
        } else {
            let away = if wall_x > 0 { [ALL_SLOPES[0], 0.0] } else { [0.0, ALL_SLOPES[1]] };
            sweep.look(root, wall_y, away, self);
            sweep.look(root, -wall_y, away, self);
        }
    }

    /// Queues the line from the root to a circle, if it leaves and joins them the right way.
    fn offer(&mut self, corner: Option<Corner>, circle: Circle) {
        let from = &self.taken[self.root].0;
        let Some((heading, line)) = from.circle.tangent(circle) else { return };
        let (leaving, joining) = (from.circle.normal(heading), circle.normal(heading));
        if corner.is_some_and(|corner| !is_outward(corner, joining)) {
            return;
        }
        let mut length = from.length + line;
        if let Some(corner) = from.corner {
            if !is_outward(corner, leaving) || !from.circle.leads(from.normal(), leaving) {
                return;
            }
            length += from.circle.arc(from.normal(), leaving);
        }
        let arrival = Arrival { corner, circle, heading, length, parent: self.root };
        if !self.is_beaten(&arrival) {
            self.queue
                .push(length + circle.point(joining).distance(self.goal), Task::Arrival(arrival));
        }
    }

    /// Whether an earlier arrival can get to the same point of the circle as soon.
    fn is_beaten(&self, arrival: &Arrival) -> bool {
        let Some(corner) = arrival.corner else { return false };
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

    fn points(&self, last: Arrival) -> Vec<Vector> {
        let parent = |it: &Arrival| Some(self.taken[it.parent].0).filter(|it| it.corner.is_some());
        let arrivals: Vec<Arrival> = std::iter::successors(Some(last), parent).collect();
        let mut points = vec![self.taken[0].0.circle.centre];
        for pair in arrivals.windows(2).rev() {
            if let [next, arrival @ Arrival { corner: Some(corner), circle, .. }] = *pair {
                let ends = [arrival.normal(), circle.normal(next.heading)];
                circle.bends(&self.lattice, corner, ends, &mut points);
            }
        }
        points.push(self.goal);
        points
    }
}

impl Watcher for Search<'_> {
    fn corner(&mut self, corner: Corner) {
        for radius in [self.radius, -self.radius] {
            self.offer(Some(corner), Circle { centre: corner.point(), radius });
        }
    }

    fn goal(&mut self) {
        self.offer(None, Circle { centre: self.goal, radius: 0.0 });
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
        let least = from.length + cone.least_length(self.goal) - 3.0 * self.radius;
        self.queue.push(least, Task::Cone(cone, self.root));
    }
}
