//! Jump point search: runs over even ground, stopping only where a path could need to turn.
//!
//! A *sweep* goes diagonally (horizontally, under four-way movement) and looks along a straight
//! run to each side at every step. What those runs find is queued as a successor of the sweep's
//! origin, so the turning points in between never touch the heap. Every rough cell ends a jump, so
//! where weights differ this steps exactly as A* does.

use super::steps::take_links;
use crate::{
    Point,
    cost::Cost,
    kernel::{Node, Sink, Space, State},
    limits::MAX_SIDE,
    movement::Direction,
    navmap::{NavMap, VIA_NOTHING, View},
    tables::{Canonical, Jumps, halt_sign},
};

/// Every run is checked against every target, so only a few are worth jumping for.
pub(crate) const MAX_JUMP_TARGETS: usize = 8;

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
    canonical: &'static Canonical,
    /// Columns and rows. A shorter list repeats its last.
    targets: [(i32, i32); N],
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
        Self { view, jumps, canonical: Canonical::under(view.map.rules().diagonal), targets }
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
        let (layout, (dx, dy)) = (self.view.layout, direction.delta());
        let finds =
            self.jumps.signs()[layout.step(from.state, direction) as usize] & direction.bit() != 0;
        let before_target =
            self.before_target(from, |x, y| if x * dy == y * dx { x * dx + y * dy } else { 0 });
        if finds || before_target < MAX_SIDE as u32 {
            let length =
                self.jumps.run(self.jumps.bit(direction, from.column as u32, from.row as u32));
            if finds || before_target < length {
                let steps = (length - 1).min(before_target) + 1;
                let to = layout.leap(from.state, direction, steps);
                let cost = from.cost + Cost::from(steps) * self.view.even_costs(to)[0];
                sink.offer(to, Node::open(cost, origin, direction.number()));
            }
        }
    }

    #[inline(always)]
    fn sweep(&self, origin: State, mut at: Place, direction: Direction, sink: &mut impl Sink) {
        let (layout, signs, (dx, dy)) = (self.view.layout, self.jumps.signs(), direction.delta());
        let sides = if direction.is_diagonal() { direction.parts() } else { direction.sides() };
        let worth_a_look = halt_sign(direction) | sides[0].bit() | sides[1].bit();
        let step_cost = self.view.even_costs(layout.step(origin, direction))
            [usize::from(direction.is_diagonal())];
        loop {
            let before_crossing =
                self.before_target(at, |x, y| if dy == 0 { x * dx } else { (x * dx).min(y * dy) });
            let mut steps = 1;
            at.state = layout.step(at.state, direction);
            while signs[at.state as usize] & worth_a_look == 0 && steps <= before_crossing {
                at.state = layout.step(at.state, direction);
                steps += 1;
            }
            at.column += dx * steps as i32;
            at.row += dy * steps as i32;
            at.cost += Cost::from(steps) * step_cost;

            let cell = self.view.map.cell(at.state);
            if self.canonical.is_jump_point(direction, cell)
                || self.targets.contains(&(at.column, at.row))
            {
                return sink.offer(at.state, Node::open(at.cost, origin, direction.number()));
            }
            if cell.allows(sides[0]) {
                self.run(origin, at, sides[0], sink);
            }
            if cell.allows(sides[1]) {
                self.run(origin, at, sides[1], sink);
            }
            if !cell.allows(direction) {
                return;
            }
        }
    }
}

impl<const N: usize> Space for JumpPoints<'_, N> {
    #[inline(always)]
    fn expand(&self, state: State, node: Node, sink: &mut impl Sink) {
        let (view, cell) = (self.view, self.view.map.cell(state));
        let moves =
            self.canonical.after(if cell.is_rough() { VIA_NOTHING } else { node.via }, cell).0;
        let sweeps = view.map.rules().diagonal.sweeps().0;
        let (column, row) = view.layout.column_and_row(state);
        let here = Place { state, column: column as i32, row: row as i32, cost: node.cost };
        // Written out, so that each direction's arithmetic is folded and its branches are its own.
        macro_rules! each {
            ($jump:ident, $moves:expr, $($number:literal)*) => {$(
                if $moves & 1 << $number != 0 {
                    self.$jump(state, here, Direction::from_number($number), sink);
                }
            )*};
        }
        each!(run, moves & !sweeps, 0 1 2 3);
        each!(sweep, moves & sweeps, 0 2 4 5 6 7);
        if cell.is_linked() {
            take_links(view, state, node, sink);
        }
    }
}
