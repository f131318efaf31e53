//! The shortest way for a point: A* over the corners, with cones to find which see each other.
//!
//! A shortest way is taut: at each corner it bends round the wall. So from a corner the search
//! looks only into the shadow that the wall casts on the way there.

use super::{
    cone::{Cone, Sweep, Watcher},
    lattice::{Corner, Lattice, SLACK},
    queue::Queue,
};
use crate::{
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
}

struct Search<'a> {
    lattice: Lattice<'a>,
    goal: Vector,
    /// The least length to each corner seen, and the corner before it.
    pool: &'a mut DensePool,
    queue: Queue<(Root, Task)>,
    root: Root,
    root_point: Vector,
    /// The last corner and the whole length of the best way so far.
    best: Root,
}

/// The start, each bend and the goal.
pub(super) fn shortest(
    lattice: Lattice<'_>,
    pool: &mut DensePool,
    start: Vector,
    goal: Vector,
) -> Option<Vec<Vector>> {
    pool.reset(lattice.layout.states());
    let (root, best) =
        (Root { state: START, length: 0.0 }, Root { state: START, length: f64::MAX });
    let mut search =
        Search { lattice, goal, pool, queue: Queue::new(), root, root_point: start, best };
    let mut sweep = Sweep::new(lattice, goal);
    sweep.around(start, &mut search);
    while let Some((least, (root, task))) = search.queue.pop()
        && least < search.best.length - SLACK
    {
        if search.pool.get(root.state).is_some_and(|node| node.cost < root.length.to_bits()) {
            continue;
        }
        search.root = root;
        match task {
            Task::Corner(corner, heading) => search.round(&mut sweep, corner, heading),
            Task::Cone(cone) => {
                search.root_point = cone.root;
                sweep.advance(cone, &mut search);
            }
        }
    }
    if search.best.length >= f64::MAX {
        return None;
    }
    let (mut points, mut state) = (vec![goal], search.best.state);
    while let Some(node) = search.pool.get(state) {
        let (x, y) = lattice.layout.column_and_row(state);
        points.push(Vector::new(x, y));
        state = node.parent;
    }
    points.push(start);
    points.reverse();
    Some(points)
}

impl Search<'_> {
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
            (self.lattice.state(corner.x, corner.y), corner.point() - self.root_point);
        let length = self.root.length + heading.length();
        if self.pool.get(state).is_some_and(|node| f64::from_bits(node.cost) < length + SLACK) {
            return;
        }
        // A way that cannot bend here is noted too, since it rules out every longer one that can.
        self.pool.set(state, Node::open(length.to_bits(), self.root.state, 0));
        let facing = corner.facing(heading);
        if facing.x * facing.y <= 0.0 {
            let task = (Root { state, length }, Task::Corner(corner, heading));
            self.queue.push(length + corner.point().distance(self.goal), task);
        }
    }

    fn goal(&mut self) {
        let length = self.root.length + self.root_point.distance(self.goal);
        if length < self.best.length - SLACK {
            self.best = Root { length, ..self.root };
        }
    }

    #[inline]
    fn pause(&mut self, cone: Cone) {
        self.queue
            .push(self.root.length + cone.least_length(self.goal), (self.root, Task::Cone(cone)));
    }
}
