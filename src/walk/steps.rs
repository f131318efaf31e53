//! The cheapest way for a disc by short steps, on ground of several weights.
//!
//! A disc no wider than a tile steps between the middles of tiles. A wider one may fit a corridor
//! only along an edge, so it takes half steps, which pass edges and corners too. Either way it can
//! follow every path of steps that it fits.

use rustc_hash::FxHashSet;

use super::{
    Ground,
    course::{Course, GOAL, Spot},
    lattice::SLACK,
};
use crate::{
    NoPath, Point,
    kernel::{AnyPool, Guide, Node, OneWay, Outcome, Rank, Sink, Space, State, ancestry},
    search::Run,
    types::{
        cost::{Cost, MAX_ESTIMATE, to_fixed},
        movement::{Direction, Directions},
        vector::Vector,
    },
};

/// These are in the border, where no step leads.
const START: State = 0;
const END: State = 1;

/// By how much the octile distance can overrate a last leg that is not a step.
const LAST_LEG: f64 = 0.15;

/// A *node* is a point whose coordinates are whole numbers of half tiles.
pub(super) struct Steps<'a> {
    course: &'a Course<'a>,
    ground: Ground<'a>,
    /// How many half tiles a step covers.
    stride: i32,
    /// The states from this one on are the exits of the doors.
    first_exit: State,
}

/// What a search by steps is for.
pub(super) struct Purpose {
    /// No dearer way is of use.
    pub(super) most: f64,
    /// If the goal is not reached, the way to the node nearest to this position on a floor will do.
    pub(super) nearest_to: Option<(Vector, i32)>,
}

impl<'a> Steps<'a> {
    pub(super) fn new(course: &'a Course<'a>, ground: Ground<'a>) -> Self {
        let stride = if course.radius > 0.5 { 1 } else { 2 };
        let first_exit =
            (course.lattice.columns * course.lattice.rows * (4 / (stride * stride))) as State;
        Self { course, ground: ground.for_choosing(), stride, first_exit }
    }

    #[inline]
    fn state(&self, node: Point) -> State {
        let shift = self.stride - 1;
        ((node.y >> shift) * ((2 * self.course.lattice.columns) >> shift) + (node.x >> shift))
            as State
    }

    #[inline]
    fn node(&self, state: State) -> Option<Point> {
        let (shift, number) = (self.stride - 1, state as i32);
        let across = (2 * self.course.lattice.columns) >> shift;
        let node =
            Point::new(((number % across) << shift) + shift, ((number / across) << shift) + shift);
        (END < state && state < self.first_exit).then_some(node)
    }

    #[inline]
    fn position(&self, state: State) -> Vector {
        match self.node(state) {
            Some(node) => Vector::from(node) * 0.5,
            None if state <= END => self.course.ends[state as usize],
            None => self.course.doors[(state - self.first_exit) as usize].exit,
        }
    }

    fn slides(&self, from: Vector, to: Vector) -> bool {
        self.course.lattice.lets_slide([from, to], self.course.radius, SLACK, false)
    }

    /// The nodes within a tile of a position, each way, that the disc can slide to.
    fn nodes_near(&self, at: Vector) -> impl Iterator<Item = Point> {
        let near = |it: f64| {
            let all = (2.0 * it - 2.0).ceil() as i32..=(2.0 * it + 2.0) as i32;
            all.filter(|it| self.stride == 1 || it % 2 == 1)
        };
        let nodes = near(at.y).flat_map(move |y| near(at.x).map(move |x| Point::new(x, y)));
        nodes.filter(move |&node| self.slides(at, Vector::from(node) * 0.5))
    }

    #[inline]
    fn steps_from(&self, node: Point) -> impl Iterator<Item = (Direction, Point)> {
        // A diagonal from the middle of an edge would pass a corner between its two ends.
        let directions =
            if (node.x + node.y) % 2 == 0 { Directions::ALL } else { Directions::STRAIGHT };
        directions.map(move |direction| {
            let (dx, dy) = direction.delta();
            (direction, node.shifted(dx * self.stride, dy * self.stride))
        })
    }

    /// A step comes nearest to any wall at a node: at one of its ends, or half way.
    #[inline]
    fn can_step(&self, from: Point, to: Point) -> bool {
        let Course { lattice, radius, .. } = self.course;
        let is_open = |x: i32, y: i32| lattice.is_open(x / 2, y / 2);
        if self.stride == 1 || lattice.fences.is_some() {
            let at = Vector::from(
                from.shifted((to.x - from.x) / self.stride, (to.y - from.y) / self.stride),
            );
            return (self.stride == 1 || is_open(to.x, to.y)) && self.slides(at * 0.5, at * 0.5);
        }
        let sides = [is_open(from.x, to.y), is_open(to.x, from.y)];
        is_open(to.x, to.y)
            && if *radius > SLACK { sides == [true; 2] } else { sides != [false; 2] }
    }

    /// The squares that the disc can get to on foot from the start, if it takes at most `most` nodes.
    pub(super) fn enclosure(&self, most: usize) -> Option<FxHashSet<Point>> {
        let mut waiting: Vec<Point> = self.nodes_near(self.course.ends[0]).collect();
        let mut met: FxHashSet<Point> = waiting.iter().copied().collect();
        while let Some(from) = waiting.pop() {
            if met.len() > most || self.course.work.left() == 0 {
                return None;
            }
            self.course.work.add(1);
            for (_, to) in self.steps_from(from) {
                if !met.contains(&to) && self.can_step(from, to) {
                    met.insert(to);
                    waiting.push(to);
                }
            }
        }
        // A node on an edge is in the squares on both sides.
        let both = |it: i32| [(it - 1) / 2, it / 2];
        let squares = |node: Point| {
            both(node.x).into_iter().flat_map(move |x| both(node.y).map(|y| Point::new(x, y)))
        };
        Some(met.into_iter().flat_map(squares).collect())
    }

    /// The way found, and why it stops short of the goal if it does.
    pub(super) fn search(
        &self,
        run: &mut Run,
        purpose: &Purpose,
    ) -> Result<(Vec<Spot>, Option<NoPath>), NoPath> {
        let (course, frontier) = (self.course, &mut run.queues.best_first);
        frontier.reset(true, false);
        frontier.expect_steps_of(to_fixed(self.ground.lightest()));
        // Half steps have four states to a tile, so their memory follows the states touched.
        let pool = &mut if self.stride == 1 {
            run.pools.paged.reset();
            AnyPool::Paged(&mut run.pools.paged)
        } else {
            run.pools.dense.reset(self.first_exit as usize + course.doors.len());
            AnyPool::Dense(&mut run.pools.dense)
        };
        let guide = &mut Pilot { steps: self, purpose, nearest: None, is_over_budget: false };
        let (mut search, mut left) = (OneWay { guide, pool, frontier }, course.work.left());
        search.offer(START, Node::open(0, START, 0));
        let outcome = search.run(self, &mut left);
        course.work.add(course.work.left() - left);
        let shortfall = match outcome {
            Outcome::Found(_) => None,
            Outcome::Paused => Some(NoPath::ExpansionLimit),
            Outcome::Exhausted if guide.is_over_budget => Some(NoPath::CostLimit),
            Outcome::Exhausted => Some(NoPath::Unreachable),
        };
        let last = match shortfall {
            None => END,
            Some(cause) => {
                purpose.nearest_to.map(|_| guide.nearest.map_or(START, |it| it.1)).ok_or(cause)?
            }
        };
        let mut spots = Vec::new();
        for (state, _) in ancestry(pool, last) {
            let door = state.checked_sub(self.first_exit).map(|it| it as usize);
            spots.push((self.position(state), door));
            spots.extend(door.map(|it| (course.doors[it].entrance, None)));
        }
        spots.reverse();
        Ok((spots, shortfall))
    }
}

impl Space for Steps<'_> {
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        let (course, ground, at) = (self.course, &self.ground, self.position(state));
        let after = |cost: f64| Node::open(node.cost + to_fixed(cost), state, 0);
        if let Some(from) = self.node(state) {
            let weight = |x: i32, y: i32| ground.weight(Point::new(x, y)).unwrap_or(0.0);
            let (own, lightest) = (weight(from.x / 2, from.y / 2), ground.lightest());
            for (direction, to) in self.steps_from(from) {
                let half =
                    if direction.is_diagonal() { std::f64::consts::FRAC_1_SQRT_2 } else { 0.5 };
                let next = self.state(to);
                if !sink.may_keep(next, after(half * lightest).cost) {
                    continue;
                }
                // In quarters of a tile, a half step has its middle inside one tile or between two.
                let Point { x, y } = from + to;
                let weights = match self.stride {
                    1 if x % 4 == 0 || y % 4 == 0 => {
                        weight(x / 4, y / 4).max(weight((x - 1) / 4, (y - 1) / 4))
                    }
                    1 => weight(x / 4, y / 4),
                    _ => own + weight(to.x / 2, to.y / 2),
                };
                let arrival = after(half * weights);
                if sink.may_keep(next, arrival.cost) && self.can_step(from, to) {
                    sink.offer(next, arrival);
                }
            }
        } else {
            for to in self.nodes_near(at) {
                sink.offer(self.state(to), after(ground.cost(at, Vector::from(to) * 0.5)));
            }
        }
        let level = &course.targets[course.targets.partition_point(|it| it.0.y < at.y - 1.0)..];
        for &(target, number) in level.iter().take_while(|it| it.0.y <= at.y + 1.0) {
            if (target.x - at.x).abs() <= 1.0 && self.slides(at, target) {
                let door = course.doors.get(number).map_or(0.0, |it| it.length * ground.lightest());
                let next = if number == GOAL { END } else { self.first_exit + number as State };
                sink.offer(next, after(ground.cost(at, target) + door));
            }
        }
    }
}

struct Pilot<'a> {
    steps: &'a Steps<'a>,
    purpose: &'a Purpose,
    /// The floors and the distance to go from the nearest state visited, and that state.
    nearest: Option<((i32, f64), State)>,
    is_over_budget: bool,
}

impl Guide for Pilot<'_> {
    fn rank(&mut self, state: State, cost: Cost) -> Option<Rank> {
        let (course, at) = (self.steps.course, self.steps.position(state));
        let octile = |to: Vector| {
            let (dx, dy) = ((to.x - at.x).abs(), (to.y - at.y).abs());
            (dx.max(dy) + dx.min(dy) * (std::f64::consts::SQRT_2 - 1.0) - LAST_LEG).max(0.0)
        };
        let length = course.raised(course.by_beacons(at.y, octile), |it| it.at(at));
        let estimate = to_fixed(length * self.steps.ground.lightest()).min(MAX_ESTIMATE);
        // The nearest node may be one from which the goal is beyond the budget.
        let least = cost + if self.purpose.nearest_to.is_some() { 0 } else { estimate };
        let fits = least <= to_fixed(self.purpose.most);
        self.is_over_budget |= !fits;
        fits.then_some(Rank { total: cost + estimate, tie: (estimate >> 16) as u32 })
    }

    fn visit(&mut self, state: State, _: Node) -> bool {
        if let Some((target, floor)) = self.purpose.nearest_to {
            let (frame, at) = (&self.steps.course.frame, self.steps.position(state));
            let floors = floor - frame.floor_of(at.y);
            let gap = (floors.abs(), (at + Vector::new(0, floors * frame.pitch)).distance(target));
            if self.nearest.is_none_or(|it| gap < it.0) {
                self.nearest = Some((gap, state));
            }
        }
        state == END
    }
}
