//! Jump point search: runs over even ground, stopping only where a path could need to turn.
//!
//! A *sweep* goes diagonally (horizontally, under four-way movement) and looks along a straight
//! run to each side at every step. What those runs find is queued as a successor of the sweep's
//! origin, so the turning points in between never touch the heap. Every rough position ends a jump, so
//! where weights differ this steps exactly as A* does.

use super::steps::{take_every_move, take_links};
use crate::{
    Point,
    kernel::{Node, Sink, Space, State},
    limits::MAX_SIDE,
    map::{
        MoveMask, NavMap, VIA_NOTHING, View,
        tables::{Canonical, Jumps, halt_sign},
    },
    types::{
        cost::Cost,
        movement::{Direction, Directions},
    },
};

/// Every run is checked against every target, so only a few are worth jumping for.
pub(crate) const MAX_JUMP_TARGETS: usize = 8;

/// On a map of more than this many tiles each way, a query of fewer steps has its sweeps cut short.
const SHORT: u32 = 128;

/// One expansion follows no more lone successors than this, so that it stays a small piece of work.
const MAX_BENDS: u32 = 16;

/// Where a jump between two positions stops sweeping and runs straight.
pub(crate) fn corner_of_jump(map: &NavMap, from: Point, to: Point) -> Point {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let diagonal = dx.abs().min(dy.abs());
    if map.rules().is_four_way() {
        Point::new(to.x, from.y)
    } else {
        from.shifted(diagonal * dx.signum(), diagonal * dy.signum())
    }
}

/// For a plain view and up to `N` targets.
pub(crate) struct JumpPoints<'a, const N: usize> {
    view: &'a View<'a>,
    jumps: &'a Jumps,
    signs: &'a [u8],
    masks: &'a [MoveMask],
    stride: i32,
    sweeps: u8,
    canonical: &'static Canonical,
    /// Columns and rows. A shorter list repeats its last.
    targets: [(i32, i32); N],
    /// For a short query, the steps to the nearest target, and the cost of a step.
    short: Option<(u32, Cost)>,
}

/// A position that a jump has come to.
#[derive(Clone, Copy)]
struct Place {
    state: State,
    column: i32,
    row: i32,
    cost: Cost,
}

impl<'a, const N: usize> JumpPoints<'a, N> {
    #[inline]
    pub(crate) fn new(view: &'a View<'a>, jumps: &'a Jumps, targets: &[State]) -> Self {
        let targets = std::array::from_fn(|number| {
            let (column, row) = view.layout.column_and_row(targets[number.min(targets.len() - 1)]);
            (column as i32, row as i32)
        });
        let rule = view.map.rules().diagonal;
        Self {
            view,
            jumps,
            signs: jumps.signs(),
            masks: view.map.masks(),
            stride: view.layout.padded_size().0 as i32,
            sweeps: rule.sweeps().0,
            canonical: Canonical::under(rule),
            targets,
            short: None,
        }
    }

    /// Where walls are sparse, one sweep away from the goal can cross the map and queue hundreds of
    /// jump points. So in a short query it stops as if at one, and goes on only if the search does.
    #[inline]
    pub(crate) fn starting_at(self, origin: State) -> Self {
        let ((column, row), bounds) =
            (self.view.layout.column_and_row(origin), self.view.layout.bounds());
        let steps = self.steps_to_target(column as i32, row as i32);
        let is_short = steps < SHORT && bounds.width().max(bounds.height()) > SHORT as usize;
        Self {
            short: is_short.then(|| (steps, self.view.map.positions().heaviest().costs[0])),
            ..self
        }
    }

    #[inline(always)]
    fn steps_to_target(&self, column: i32, row: i32) -> u32 {
        let steps = |&(x, y): &(i32, i32)| x.abs_diff(column).max(y.abs_diff(row));
        self.targets.iter().map(steps).fold(u32::MAX, u32::min)
    }

    /// How far past the last target ahead a sweep from here may go. It grows with the detour that
    /// the search has been driven to, so a long way round still takes few sweeps.
    #[inline(always)]
    fn overshoot(&self, from: Place) -> u32 {
        self.short.map_or(u32::MAX / 2, |(direct, step)| {
            let whole = (from.cost / step).min(1 << 20) as u32
                + self.steps_to_target(from.column, from.row);
            1 + whole.saturating_sub(direct + direct / 2)
        })
    }

    /// The least positive number of steps that `steps` gives for a target's columns and rows
    /// away, less one. Very large if there is none.
    #[inline(always)]
    fn before_target(&self, from: Place, steps: impl Fn(i32, i32) -> i32) -> u32 {
        let before =
            |&(column, row): &(i32, i32)| (steps(column - from.column, row - from.row) - 1) as u32;
        self.targets.iter().map(before).fold(u32::MAX, u32::min)
    }

    /// Offers the first target or jump point of a straight run whose first step is legal.
    #[inline(always)]
    fn run(&self, origin: State, from: Place, direction: Direction, sink: &mut impl Sink) {
        let (dx, dy) = direction.delta();
        let before_target =
            self.before_target(from, |x, y| if x * dy == y * dx { x * dx + y * dy } else { 0 });
        let finds = self.finds(from.state, direction);
        if finds || before_target < MAX_SIDE as u32 {
            let length = self.length(from, direction);
            if finds || before_target < length {
                let step_cost = self.view.even_costs(self.step(from.state, direction, 1))[0];
                self.land(
                    origin,
                    from,
                    direction,
                    (length - 1).min(before_target) + 1,
                    step_cost,
                    sink,
                );
            }
        }
    }

    #[inline(always)]
    fn step(&self, from: State, direction: Direction, steps: u32) -> State {
        let (dx, dy) = direction.delta();
        from.wrapping_add_signed((dx + dy * self.stride) * steps as i32)
    }

    /// Whether a straight run comes to a jump point.
    #[inline(always)]
    fn finds(&self, from: State, direction: Direction) -> bool {
        self.signs[self.step(from, direction, 1) as usize] & direction.bit() != 0
    }

    #[inline(always)]
    fn length(&self, from: Place, direction: Direction) -> u32 {
        self.jumps.run(self.jumps.bit(direction, from.column as u32, from.row as u32))
    }

    #[inline(always)]
    fn land(
        &self,
        origin: State,
        from: Place,
        direction: Direction,
        steps: u32,
        step_cost: Cost,
        sink: &mut impl Sink,
    ) {
        let node =
            Node::open(from.cost + Cost::from(steps) * step_cost, origin, direction.number());
        sink.offer(self.step(from.state, direction, steps), node);
    }

    #[inline(always)]
    fn sweep(
        &self,
        origin: State,
        (from, overshoot): (Place, u32),
        direction: Direction,
        sink: &mut impl Sink,
    ) {
        let (dx, dy) = direction.delta();
        let [left, right] =
            if direction.is_diagonal() { direction.parts() } else { direction.sides() };
        let costs = self.view.even_costs(self.step(origin, direction, 1));
        // A target matters only at the step that comes level with it.
        let next_level = |at: Place| {
            self.before_target(at, |x, y| if dy == 0 { x * dx } else { (x * dx).min(y * dy) })
        };
        // With none ahead, the same count marks the step where the sweep is cut short.
        let next_stop = |at: Place| match next_level(at) {
            before if before < MAX_SIDE as u32 => (before + 1, false),
            _ => (overshoot, true),
        };
        let (mut state, mut steps, (mut level, mut is_last)) = (origin, 0, next_stop(from));
        loop {
            (state, steps) = (self.step(state, direction, 1), steps + 1);
            let signs = self.signs[state as usize];
            if signs & (halt_sign(direction) | left.bit() | right.bit()) == 0 && steps != level {
                continue;
            }
            let (column, row) = (from.column + dx * steps as i32, from.row + dy * steps as i32);
            let cost = from.cost + Cost::from(steps) * costs[usize::from(direction.is_diagonal())];
            let (at, mask, halts) = (
                Place { state, column, row, cost },
                self.masks[state as usize],
                signs & halt_sign(direction) != 0,
            );
            if halts && self.canonical.is_jump_point(direction, mask)
                || steps == level && (is_last || self.targets.contains(&(column, row)))
            {
                return sink.offer(state, Node::open(cost, origin, direction.number()));
            }
            if steps == level {
                self.run_beside_target(origin, at, mask.moves() & (left.bit() | right.bit()), sink);
                (level, is_last) = next_stop(at);
                level += steps;
            } else {
                if mask.allows(left) & self.finds(state, left) {
                    self.land(origin, at, left, self.length(at, left), costs[0], sink);
                }
                if mask.allows(right) & self.finds(state, right) {
                    self.land(origin, at, right, self.length(at, right), costs[0], sink);
                }
            }
            if halts {
                return;
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn run_beside_target(&self, origin: State, from: Place, sides: u8, sink: &mut impl Sink) {
        Directions(sides).for_each(|side| self.run(origin, from, side, sink));
    }
}

/// Holds back the first successor, and passes on the rest.
struct Holding<'a, S> {
    sink: &'a mut S,
    first: (State, Node),
    count: u32,
}

impl<S: Sink> Sink for Holding<'_, S> {
    #[inline(always)]
    fn offer(&mut self, state: State, node: Node) {
        self.count += 1;
        if self.count == 1 { self.first = (state, node) } else { self.sink.offer(state, node) }
    }

    #[inline(always)]
    fn known(&self, state: State) -> Option<Node> {
        self.sink.known(state)
    }
}

impl<const N: usize> Space for JumpPoints<'_, N> {
    /// Where there is only one way on, as round the bends of a corridor, it is followed at once.
    #[inline(always)]
    fn expand(&self, mut state: State, mut node: Node, sink: &mut impl Sink) {
        for bends in 0.. {
            let mut holding = Holding { sink: &mut *sink, first: (state, node), count: 0 };
            self.jump_from(state, node, &mut holding);
            let count = holding.count;
            (state, node) = holding.first;
            let is_target =
                |&(column, row): &(i32, i32)| (row * self.stride + column) as State == state;
            if count > 1 || count == 1 && (bends == MAX_BENDS || self.targets.iter().any(is_target))
            {
                return sink.offer(state, node);
            } else if count == 0 || !sink.pass_through(state, node) {
                return;
            }
        }
    }
}

impl<const N: usize> JumpPoints<'_, N> {
    #[inline(always)]
    fn jump_from(&self, state: State, node: Node, sink: &mut impl Sink) {
        let (view, mask) = (self.view, self.masks[state as usize]);
        if mask.is_irregular() {
            return take_every_move(view, false, state, node, sink);
        }
        let moves =
            self.canonical.after(if mask.is_rough() { VIA_NOTHING } else { node.via }, mask).0;
        let sweeps = self.sweeps;
        let (column, row) = view.layout.column_and_row(state);
        let here = Place { state, column: column as i32, row: row as i32, cost: node.cost };
        // Written out, so that each direction's arithmetic is folded and its branches are its own.
        macro_rules! each {
            ($jump:ident, $from:expr, $moves:expr, $($number:literal)*) => {$(
                if $moves & 1 << $number != 0 {
                    self.$jump(state, $from, Direction::from_number($number), sink);
                }
            )*};
        }
        each!(run, here, moves & !sweeps, 0 1 2 3);
        let from = (here, self.overshoot(here));
        each!(sweep, from, moves & sweeps, 0 2 4 5 6 7);
        if mask.is_linked() {
            take_links(view, state, node, sink);
        }
    }
}
