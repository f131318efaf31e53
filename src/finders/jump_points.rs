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
    movement::{Direction, Directions},
    navmap::{Cell, NavMap, VIA_NOTHING, View},
    tables::{Canonical, Jumps},
};

/// Every run is checked against every target, so only a few are worth jumping for.
pub(crate) const MAX_JUMP_TARGETS: usize = 8;

/// For a plain view and up to `N` targets.
pub(crate) struct JumpPoints<'a, const N: usize> {
    view: &'a View<'a>,
    jumps: &'a Jumps,
    canonical: &'static Canonical,
    /// The directions that sweep, as bits.
    sweeping: u8,
    targets: [State; N],
    /// The targets' bits in the plane of each straight direction.
    target_bits: [[u32; N]; 4],
}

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

impl<'a, const N: usize> JumpPoints<'a, N> {
    #[inline]
    pub(crate) fn new(view: &'a View<'a>, jumps: &'a Jumps, targets: &[State]) -> Self {
        let rules = view.map.rules();
        let targets: [State; N] =
            std::array::from_fn(|number| targets[number.min(targets.len() - 1)]);
        let target_bits = std::array::from_fn(|number| {
            targets.map(|target| {
                let (column, row) = view.layout.column_and_row(target);
                jumps.bit(Direction::from_number(number as u8), column, row)
            })
        });
        let sweeping =
            if rules.is_four_way() { Direction::EAST.bit() | Direction::WEST.bit() } else { 0xF0 };
        Self {
            view,
            jumps,
            canonical: Canonical::under(rules.diagonal),
            sweeping,
            targets,
            target_bits,
        }
    }

    /// The steps to the first target or jump point of a straight run, if it has one.
    #[inline(always)]
    fn run(&self, direction: Direction, bit: u32) -> Option<u32> {
        let (length, is_jump_point) = self.jumps.run(bit);
        let beyond = |target: &u32| target.wrapping_sub(bit + 1);
        let before_target = self.target_bits[direction.index() % 4].iter().map(beyond).min()?;
        if before_target < length {
            Some(before_target + 1)
        } else {
            is_jump_point.then_some(length)
        }
    }

    #[inline(always)]
    fn sweep(&self, origin: State, mut cost: Cost, direction: Direction, sink: &mut impl Sink) {
        let (layout, cells) = (self.view.layout, self.view.map.cells());
        let sides = if direction.is_diagonal() { direction.parts() } else { direction.sides() };
        let (column, row) = layout.column_and_row(origin);
        let mut bits = sides.map(|side| self.jumps.bit(side, column, row));
        let strides = sides.map(|side| self.jumps.stride(side, direction));
        let costs = self.view.even_costs(layout.step(origin, direction));
        let mut at = origin;
        loop {
            at = layout.step(at, direction);
            cost += costs[usize::from(direction.is_diagonal())];
            let cell = cells[at as usize];
            if self.targets.contains(&at)
                || cell != Cell::CLEAR && self.canonical.is_jump_point(direction, cell)
            {
                return sink.offer(at, Node::open(cost, origin, direction.number()));
            }
            for number in 0..2 {
                let side = sides[number];
                bits[number] = bits[number].wrapping_add_signed(strides[number]);
                if cell.allows(side)
                    && let Some(steps) = self.run(side, bits[number])
                {
                    let node =
                        Node::open(cost + Cost::from(steps) * costs[0], origin, side.number());
                    sink.offer(layout.leap(at, side, steps), node);
                }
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
        let (column, row) = view.layout.column_and_row(state);
        for direction in Directions(moves & !self.sweeping) {
            if let Some(steps) = self.run(direction, self.jumps.bit(direction, column, row)) {
                let to = view.layout.leap(state, direction, steps);
                let cost = node.cost + Cost::from(steps) * view.even_costs(to)[0];
                sink.offer(to, Node::open(cost, state, direction.number()));
            }
        }
        for direction in Directions(moves & self.sweeping) {
            self.sweep(state, node.cost, direction, sink);
        }
        if cell.is_linked() {
            take_links(view, state, node, sink);
        }
    }
}
