//! Quick guides to one target, on hexagons and on maps that wrap. They give the same estimates as
//! the [`Compass`](super::Compass).

use super::guides::rank;
use crate::{
    kernel::{Guide, Node, Rank, State},
    map::Layout,
    types::cost::Cost,
};

/// A target, and the distances to it the short way round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bearing<'a> {
    layout: &'a Layout,
    target: State,
    /// Its column and row, with those along a straight line of hexagons counted in half tiles.
    place: (u32, u32),
    periods: [u32; 2],
    /// For each step or, on squares, each of the greater and of the lesser of the columns and rows.
    costs: [Cost; 2],
    is_pointy: bool,
    /// Makes the rows or columns of hexagons that are pushed the odd ones.
    parity: u32,
}

impl<'a> Bearing<'a> {
    pub(super) fn new(layout: &'a Layout, target: State, costs: [Cost; 2]) -> Self {
        let (shape, corner) = (layout.geometry().whole, layout.point(0));
        let (tiles, scale) = (shape.periods(), shape.scale());
        let periods = [0, 1].map(|axis| {
            if tiles[axis] == 0 { u32::MAX } else { tiles[axis] as u32 * scale[axis] as u32 }
        });
        let place = layout.column_and_row(target);
        let mut bearing =
            Self { layout, target, place, periods, costs, is_pointy: false, parity: 0 };
        if let Some(hex) = shape.hex {
            let first = i64::from(hex.upright((corner.x, corner.y)).1);
            bearing.parity = u32::from(hex.stagger(first) > hex.stagger(first + 1));
            (bearing.is_pointy, bearing.periods) =
                (hex.is_pointy(), hex.upright(periods.into()).into());
            bearing.place = bearing.hexagon(target);
        }
        bearing
    }

    /// A hexagon's place along its straight line, and the number of that line.
    #[inline(always)]
    fn hexagon(&self, state: State) -> (u32, u32) {
        let (column, row) = self.layout.column_and_row(state);
        let (along, across) = if self.is_pointy { (column, row) } else { (row, column) };
        (2 * along + ((across ^ self.parity) & 1), across)
    }

    /// The estimate from a hexagon.
    #[inline(always)]
    pub(super) fn on_hexagons(&self, state: State) -> Cost {
        let (along, across) = self.gaps(self.hexagon(state));
        Cost::from(along.midpoint(across).max(across)) * self.costs[0]
    }

    #[inline(always)]
    fn gaps(&self, (x, y): (u32, u32)) -> (u32, u32) {
        let (dx, dy) = (x.abs_diff(self.place.0), y.abs_diff(self.place.1));
        (dx.min(self.periods[0] - dx), dy.min(self.periods[1] - dy))
    }
}

/// This guide is for squares; hexagons have [`HexBearing`].
impl Guide for Bearing<'_> {
    #[inline(always)]
    fn rank(&mut self, state: State, cost: Cost) -> Option<Rank> {
        let (dx, dy) = self.gaps(self.layout.column_and_row(state));
        Some(rank(
            cost,
            Cost::from(dx.max(dy)) * self.costs[0] + Cost::from(dx.min(dy)) * self.costs[1],
        ))
    }

    #[inline(always)]
    fn visit(&mut self, state: State, _: Node) -> bool {
        state == self.target
    }
}

/// A [`Bearing`] as the guide on hexagons.
pub(super) struct HexBearing<'a>(pub(super) Bearing<'a>);

impl Guide for HexBearing<'_> {
    #[inline(always)]
    fn rank(&mut self, state: State, cost: Cost) -> Option<Rank> {
        Some(rank(cost, self.0.on_hexagons(state)))
    }

    #[inline(always)]
    fn visit(&mut self, state: State, _: Node) -> bool {
        state == self.0.target
    }
}
