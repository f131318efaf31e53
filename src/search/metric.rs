//! What walking costs at the least, over open ground on one floor of any tiling.

use std::f64::consts::SQRT_2;

use crate::{
    Heuristic, Point, Rect, Tiling,
    map::{Geometry, NavMap, Place},
    types::cost::Cost,
};

/// The least and greatest places of some positions on one floor. Every floor has the same places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(super) floor: i32,
    pub(super) min: Place,
    pub(super) max: Place,
}

impl Span {
    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        let min = (self.min.0.min(other.min.0), self.min.1.min(other.min.1));
        Self { min, max: (self.max.0.max(other.max.0), self.max.1.max(other.max.1)), ..self }
    }
}

/// A built-in heuristic in fixed point, on one map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Metric {
    pub(super) geometry: Geometry,
    /// After how many places each axis repeats. Too many to matter, if it does not.
    periods: [i64; 2],
    /// For each step along the longer axis, and what each along the shorter adds.
    pub(super) long: Cost,
    pub(super) short: Cost,
    /// For each tile of straight-line distance, in place of the other two.
    pub(super) round: f64,
}

/// The greatest heuristic that no path of steps can beat.
pub(super) fn tightest(map: &NavMap) -> Heuristic {
    if map.rules().is_four_way() { Heuristic::Manhattan } else { Heuristic::Octile }
}

impl Metric {
    /// The [`tightest`] heuristic at the map's least weight.
    #[inline]
    pub(crate) fn tightest(map: &NavMap) -> Self {
        Self::new(map, tightest(map), map.positions().lightest().costs)
    }

    /// For ground where a straight step and a diagonal one have these costs.
    #[inline]
    pub(super) fn new(map: &NavMap, heuristic: Heuristic, [straight, diagonal]: [Cost; 2]) -> Self {
        let (long, short, round) = match heuristic {
            Heuristic::Zero => (0, 0, 0.0),
            _ if !map.tiling().has_corners() => (straight, 0, 0.0),
            Heuristic::Manhattan => (straight, straight, 0.0),
            Heuristic::Octile => (straight, straight.min(diagonal - straight), 0.0),
            Heuristic::Chebyshev => (straight, 0, 0.0),
            Heuristic::Euclidean => (0, 0, (straight as f64).min(diagonal as f64 / SQRT_2)),
        };
        let (geometry, mut periods) = (*map.geometry(), [1 << 40; 2]);
        if map.wraps() {
            let plane = geometry.plane(geometry.whole.bounds.min);
            for ((period, tiles), scale) in
                periods.iter_mut().zip(plane.periods()).zip(plane.scale())
            {
                *period = if tiles == 0 { *period } else { i64::from(tiles) * scale };
            }
        }
        Self { geometry, periods, long, short, round }
    }

    #[inline(always)]
    pub(crate) fn span_at(&self, position: Point) -> Span {
        let floor = self.geometry.floor(position);
        let on_ground = Point::new(position.x, position.y - floor * self.geometry.floor_height);
        let place = self.geometry.whole.tiling.place(on_ground);
        Span { floor, min: place, max: place }
    }

    /// For an area on one floor.
    #[inline]
    pub(crate) fn span(&self, area: Rect) -> Span {
        let ends = self.span_at(area.min).union(self.span_at(area.max));
        if self.geometry.whole.tiling == Tiling::Squares { ends } else { self.widened(ends, area) }
    }

    /// Two rows and two columns at each corner show how far the pushed tiles stick out.
    fn widened(&self, span: Span, area: Rect) -> Span {
        let corners = area.edges().into_iter().take(2).flat_map(|row| [row.min, row.max]);
        let tiles = corners.flat_map(|it| Rect::at(it).grown(1, 1).intersection(area).points());
        tiles.map(|tile| self.span_at(tile)).fold(span, Span::union)
    }

    /// The least that walking between two spans can cost, were they on one floor.
    #[inline(always)]
    pub(crate) fn between(&self, a: Span, b: Span) -> Cost {
        let gap = |direct: i64, across: i64, period: i64| direct.min(period - across).max(0) as u64;
        let Span { min, max, .. } = a.union(b);
        let dx = gap((b.min.0 - a.max.0).max(a.min.0 - b.max.0), max.0 - min.0, self.periods[0]);
        let dy = gap((b.min.1 - a.max.1).max(a.min.1 - b.max.1), max.1 - min.1, self.periods[1]);
        let (dx, dy) = self.geometry.whole.tiling.steps(dx, dy);
        if self.round > 0.0 {
            (((dx * dx + dy * dy) as i64 as f64).sqrt() * self.round) as i64 as Cost
        } else {
            self.by_steps(dx, dy)
        }
    }

    /// Leaves out the straight-line part.
    #[inline(always)]
    pub(super) fn by_steps(&self, dx: u64, dy: u64) -> Cost {
        dx.max(dy) * self.long + dx.min(dy) * self.short
    }
}
