//! The guide for hexagons and for maps that wrap.

use super::guides::{GeneralGuide, rank};
use crate::{
    kernel::{Guide, Node, Rank, State},
    map::Layout,
    types::cost::Cost,
};

/// The [`Compass`](super::Compass)'s estimate when it has one target and nothing else, in a form
/// that is quick to work out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bearing {
    pub(super) target: State,
    /// The target's place, less what every place has in common.
    goal: [i32; 2],
    /// Makes the rows or columns that are pushed the odd ones.
    parity: u32,
    periods: [u32; 2],
    is_hexagonal: bool,
    is_pointy: bool,
    /// For each step or, on squares, each of the greater and of the lesser of the columns and rows.
    costs: [Cost; 2],
}

impl Bearing {
    pub(super) fn new(layout: &Layout, target: State, costs: [Cost; 2]) -> Self {
        let plane = layout.geometry().whole;
        let (periods, scale, corner) = (plane.periods(), plane.scale(), layout.point(0));
        let shifts = scale.map(|scale| scale as u32 - 1);
        let parity = plane.hex.map_or(0, |hex| {
            let first = i64::from(hex.upright((corner.x, corner.y)).1);
            u32::from(hex.stagger(first) > hex.stagger(first + 1))
        });
        let mut bearing = Self {
            target,
            goal: [0; 2],
            parity,
            periods: [0, 1].map(|axis| {
                if periods[axis] == 0 { u32::MAX } else { (periods[axis] as u32) << shifts[axis] }
            }),
            is_hexagonal: plane.hex.is_some(),
            is_pointy: shifts[0] == 1,
            costs,
        };
        bearing.goal = bearing.place(layout.column_and_row(target));
        bearing
    }

    #[inline(always)]
    fn place(&self, (column, row): (u32, u32)) -> [i32; 2] {
        if !self.is_hexagonal {
            [column as i32, row as i32]
        } else if self.is_pointy {
            [(2 * column + ((row ^ self.parity) & 1)) as i32, row as i32]
        } else {
            [column as i32, (2 * row + ((column ^ self.parity) & 1)) as i32]
        }
    }

    #[inline(always)]
    fn estimate(&self, column_and_row: (u32, u32)) -> Cost {
        let [x, y] = self.place(column_and_row);
        let (dx, dy) = (x.abs_diff(self.goal[0]), y.abs_diff(self.goal[1]));
        let (dx, dy) = (dx.min(self.periods[0] - dx), dy.min(self.periods[1] - dy));
        if self.is_hexagonal {
            Cost::from(dx.midpoint(dy).max(if self.is_pointy { dy } else { dx })) * self.costs[0]
        } else {
            Cost::from(dx.max(dy)) * self.costs[0] + Cost::from(dx.min(dy)) * self.costs[1]
        }
    }
}

/// One guide for the common case and all others, so that the search loop is compiled once.
pub(super) struct ShapedGuide<'a, 'b> {
    pub(super) layout: &'a Layout,
    /// None if there is anything to check or note, which `general` then does.
    pub(super) bearing: Option<Bearing>,
    pub(super) general: &'a mut GeneralGuide<'b>,
}

impl ShapedGuide<'_, '_> {
    #[inline(never)]
    fn rank_in_general(&mut self, state: State, cost: Cost) -> Option<Rank> {
        self.general.rank(state, cost)
    }

    #[inline(never)]
    fn visit_in_general(&mut self, state: State, node: Node) -> bool {
        self.general.visit(state, node)
    }
}

impl Guide for ShapedGuide<'_, '_> {
    #[inline(always)]
    fn rank(&mut self, state: State, cost: Cost) -> Option<Rank> {
        match &self.bearing {
            Some(bearing) => Some(rank(cost, bearing.estimate(self.layout.column_and_row(state)))),
            None => self.rank_in_general(state, cost),
        }
    }

    #[inline(always)]
    fn visit(&mut self, state: State, node: Node) -> bool {
        match &self.bearing {
            Some(bearing) => state == bearing.target,
            None => self.visit_in_general(state, node),
        }
    }
}
