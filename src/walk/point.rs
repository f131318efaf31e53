//! The shortest way for a point: A* over the corners, with cones to find which see each other.
//!
//! A shortest way is taut: at each corner it bends round the wall. So from a corner the search
//! looks only into the shadow that the wall casts on the way there.

use super::{
    cone::{Cone, Sweep, Watcher},
    course::{Course, Halt, Spot},
    horizon::Horizon,
    lattice::{Corner, SLACK},
    queue::Queue,
};
use crate::{
    NoPath,
    kernel::{DensePool, Node, Pool, State},
    types::vector::Vector,
};

/// Stands for the start. No corner has this number, which is that of the border's first square.
const START: State = 0;

/// Where rays come from.
#[derive(Clone, Copy)]
struct Root {
    state: State,
    length: f64,
}

#[derive(Clone, Copy)]
enum Task {
    /// A corner, with the way that it was reached in.
    Corner(Corner, Vector),
    Cone(Cone),
    /// A position to look every way from.
    Source(Vector),
}

struct Search<'a> {
    course: &'a Course<'a>,
    /// The least length to each corner seen and each exit of a door, and the one before it.
    pool: &'a mut DensePool,
    /// The states from this one on are the exits.
    first_exit: State,
    queue: Queue<(Root, Task)>,
    root: Root,
    root_point: Vector,
    /// The last corner and the whole length of the best way so far.
    best: Root,
    horizon: Option<&'a mut Horizon>,
}

/// The start, each bend, both ends of each door taken, and the goal.
pub(super) fn shortest(course: &Course<'_>, pool: &mut DensePool) -> Result<Vec<Spot>, Halt> {
    let ([start, goal], mut search) = (course.ends, Search::new(course, pool, None));
    search.run(&[(start, 0.0)])?;
    if search.best.length >= f64::MAX {
        return Err(Halt::NoPath(NoPath::Unreachable));
    }
    let (mut spots, mut state) = (vec![(goal, None)], search.best.state);
    while let Some(node) = search.pool.get(state) {
        if let Some(number) = state.checked_sub(search.first_exit).map(|it| it as usize) {
            let door = &course.doors[number];
            spots.extend([(door.exit, Some(number)), (door.entrance, None)]);
        } else {
            let columns = course.lattice.columns as State;
            spots.push((Vector::new(state % columns, state / columns), None));
        }
        state = node.parent;
    }
    spots.push((start, None));
    spots.reverse();
    Ok(spots)
}

/// Notes in `horizon` every cone of a search from some positions, each with a length to begin at.
/// False if the expansions ran out first.
pub(super) fn survey(
    course: &Course<'_>,
    sources: &[(Vector, f64)],
    horizon: &mut Horizon,
) -> bool {
    Search::new(course, &mut DensePool::default(), Some(horizon)).run(sources).is_ok()
}

impl<'a> Search<'a> {
    fn new(
        course: &'a Course<'a>,
        pool: &'a mut DensePool,
        horizon: Option<&'a mut Horizon>,
    ) -> Self {
        let first_exit = course.lattice.state(0, course.lattice.rows);
        pool.reset(first_exit as usize + course.doors.len());
        let [root, best] = [0.0, f64::MAX].map(|length| Root { state: START, length });
        let (queue, root_point) = (Queue::new(), Vector::default());
        Self { course, pool, first_exit, queue, root, root_point, best, horizon }
    }

    fn run(&mut self, sources: &[(Vector, f64)]) -> Result<(), Halt> {
        let mut sweep = Sweep::new(self.course.lattice, &self.course.targets);
        for &(at, length) in sources {
            self.queue.push(
                length + self.course.estimate(at),
                (Root { state: START, length }, Task::Source(at)),
            );
        }
        while let Some((least, (root, task))) = self.queue.pop()
            && least < self.best.length - SLACK
        {
            if self.pool.get(root.state).is_some_and(|node| node.cost < root.length.to_bits()) {
                continue;
            }
            self.course.expand(least, sweep.crossings)?;
            self.root = root;
            match task {
                Task::Corner(corner, heading) => self.round(&mut sweep, corner, heading),
                Task::Cone(cone) => {
                    self.root_point = cone.root;
                    sweep.advance(cone, self);
                }
                Task::Source(at) => {
                    self.root_point = at;
                    sweep.around(at, self);
                }
            }
        }
        Ok(())
    }

    /// Notes a way from the root, unless one as short is known.
    #[inline(always)]
    fn improves(&mut self, state: State, length: f64) -> bool {
        let is_known =
            self.pool.get(state).is_some_and(|it| f64::from_bits(it.cost) < length + SLACK);
        if !is_known {
            self.pool.set(state, Node::open(length.to_bits(), self.root.state, 0));
        }
        !is_known
    }

    /// Looks into the shadow: between straight on, and the side of the wall that faces away.
    #[inline]
    fn round(&mut self, sweep: &mut Sweep<'_>, corner: Corner, heading: Vector) {
        let (root, [wall_x, wall_y], facing) =
            (corner.point(), corner.wall, corner.facing(heading));
        let straight_on = heading.x / heading.y.abs();
        self.root_point = root;
        if facing.x > 0.0 || facing.y < 0.0 {
            sweep.along(root, wall_x, self);
            if facing.y < 0.0 {
                let slopes = if wall_x > 0 {
                    [straight_on, f64::INFINITY]
                } else {
                    [-f64::INFINITY, straight_on]
                };
                sweep.look(root, -wall_y, slopes, self);
            }
        } else {
            if facing.y == 0.0 {
                sweep.along(root, -wall_x, self);
            }
            sweep.look(root, wall_y, [straight_on.min(0.0), straight_on.max(0.0)], self);
        }
    }
}

impl Watcher for Search<'_> {
    #[inline(always)]
    fn corner(&mut self, corner: Corner) {
        let (state, heading) =
            (self.course.lattice.state(corner.x, corner.y), corner.point() - self.root_point);
        let (length, facing) = (self.root.length + heading.length(), corner.facing(heading));
        // A way that cannot bend here is noted too, since it rules out every longer one that can.
        if self.improves(state, length) && facing.x * facing.y <= 0.0 {
            let task = (Root { state, length }, Task::Corner(corner, heading));
            self.queue.push(length + self.course.estimate(corner.point()), task);
        }
    }

    fn target(&mut self, at: Vector, number: usize) {
        let length = self.root.length + self.root_point.distance(at);
        if let Some(door) = self.course.doors.get(number) {
            let (state, length) = (self.first_exit + number as State, length + door.length);
            if self.improves(state, length) {
                let task = (Root { state, length }, Task::Source(door.exit));
                self.queue.push(length + self.course.estimate(door.exit), task);
            }
        } else if length < self.best.length - SLACK {
            self.best = Root { length, ..self.root };
        }
    }

    #[inline(always)]
    fn crossing(&mut self, cone: &Cone) {
        if let Some(horizon) = &mut self.horizon {
            horizon.add(cone, self.root.length);
        }
    }

    #[inline]
    fn pause(&mut self, cone: Cone) {
        let least = self.root.length + self.course.estimate_through(&cone);
        self.queue.push(least, (self.root, Task::Cone(cone)));
    }
}
