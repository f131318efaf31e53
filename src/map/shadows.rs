//! Everything that can be seen from one place, by casting shadows.
//!
//! The plane is cut into sectors. In each, a tile has a *depth* and a *side* offset from the eye,
//! and a ray has a slope from 0 to 1. Rays go out one depth at a time, and each obstacle takes its
//! slopes away. The shadows are exact, so a tile is lit just when
//! [`Passability::sees_image`] says so. See Bergström, "FOV using recursive shadowcasting", 2001.

use std::ops::ControlFlow;

use super::{NavMap, Passability, Place, Plane};
use crate::{
    Point, Rect, Tiling,
    types::{cost::fits, movement::Direction},
};

/// Slopes are fractions of small integers. Equal ones round to the same float, and unequal ones
/// differ by far more than this.
const NUDGE: f64 = 1e-12;

/// The slopes from the first to the second, both included.
type Beam = [f64; 2];

/// Why a tile is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seen {
    /// The line to its centre is clear.
    Centre,
    /// It is opaque, and stops rays that miss its centre.
    Face,
}

/// Is given each tile seen, as the image that the rays reach. Some are given more than once.
type Visit<'a> = &'a mut dyn FnMut(Point, Seen) -> ControlFlow<()>;

#[derive(Clone, Copy)]
struct Sector {
    eye: Place,
    /// The offsets between places for one more of depth, and one more to the side.
    deeper: Place,
    aside: Place,
}

impl Sector {
    #[inline(always)]
    fn offset(&self, depth: i64, side: i64) -> Place {
        (depth * self.deeper.0 + side * self.aside.0, depth * self.deeper.1 + side * self.aside.1)
    }
}

struct Caster<'a> {
    map: &'a NavMap,
    plane: Plane,
    is_opaque: &'a dyn Fn(Point) -> bool,
    /// The square of the range.
    greatest: u64,
    /// Along each axis, the greatest offset that is the short way round.
    half_way: [i64; 2],
    has_walls: bool,
    sector: Sector,
    /// What is left of the beam that is being carried across one depth, in order.
    lit: Vec<Beam>,
    /// The beams that are still to be carried on, each with its next depth.
    waiting: Vec<(i64, Beam)>,
}

impl NavMap {
    /// Visits what a unit on the tiles `body` sees, each tile from the nearest of its own.
    pub(crate) fn look_from(
        &self,
        body: Rect,
        range: f64,
        is_opaque: &dyn Fn(Point) -> bool,
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        let plane = self.geometry().plane(body.min);
        let half_way = [0, 1].map(|axis| match i64::from(plane.periods()[axis]) {
            0 => i64::from(i32::MAX),
            period => (period * plane.scale()[axis] - (body.width() as i64 - 1)) / 2,
        });
        let mut caster = Caster {
            map: self,
            plane,
            is_opaque,
            greatest: greatest_square(range),
            half_way,
            has_walls: self.links().has_thin_walls(),
            sector: Sector { eye: (0, 0), deeper: (0, 0), aside: (0, 0) },
            lit: Vec::new(),
            waiting: Vec::new(),
        };
        body.points().try_for_each(|own| visit(own, Seen::Centre))?;
        let tiling = plane.tiling;
        if let Tiling::Hexagons(hex) = tiling {
            let ways = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1), (2, 0)];
            return ways.map(|way: Place| hex.upright(way)).windows(2).try_for_each(|pair| {
                let aside = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
                caster.cast(
                    Sector { eye: tiling.place(body.min), deeper: pair[0], aside },
                    1.0,
                    visit,
                )
            });
        }
        let deepers = [(0, -1), (0, 1), (-1, 0), (1, 0)];
        for (edge, deeper) in body.edges().into_iter().zip(deepers) {
            let forwards = if deeper.0 == 0 { (1, 0) } else { (0, 1) };
            for (eye, sign) in [(edge.min, -1), (edge.max, 1)] {
                let aside = (forwards.0 * sign, forwards.1 * sign);
                caster.cast(Sector { eye: tiling.place(eye), deeper, aside }, 1.0, visit)?;
            }
            // Between its corners, a large unit looks straight out.
            for eye in edge.points().filter(|&it| it != edge.min && it != edge.max) {
                caster.cast(
                    Sector { eye: tiling.place(eye), deeper, aside: forwards },
                    0.0,
                    visit,
                )?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// The greatest square of a distance that fits a range.
fn greatest_square(range: f64) -> u64 {
    // No two tiles of a map are this far apart.
    let range = range.min(1e6);
    let above = (range * range * (1.0 + 3e-9)) as u64 + 1;
    (0..=above).rev().find(|&square| fits((square as f64).sqrt(), range)).unwrap_or(0)
}

impl Caster<'_> {
    fn cast(&mut self, sector: Sector, widest: f64, visit: Visit<'_>) -> ControlFlow<()> {
        let has_corners = self.plane.tiling.has_corners();
        self.sector = sector;
        // The square beside the eye can close the corner that the diagonal passes.
        self.waiting.push((i64::from(!has_corners), [0.0, widest]));
        while let Some((depth, beam)) = self.waiting.pop() {
            self.lit.clear();
            self.lit.push(beam);
            if has_corners {
                self.cross::<true>(depth, beam, visit)?;
            } else {
                self.cross::<false>(depth, beam, visit)?;
            }
            self.waiting.extend(self.lit.iter().map(|&beam| (depth + 1, beam)));
        }
        ControlFlow::Continue(())
    }

    /// Carries a beam across the tiles of one depth. `CORNERS` is true of squares and diamonds.
    #[inline(always)]
    fn cross<const CORNERS: bool>(
        &mut self,
        depth: i64,
        [low, high]: Beam,
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        let (far, half) = (depth as f64, if CORNERS { 0.5 } else { 0.0 });
        let first = (low * (far - half) + (0.5 - 1e-6)) as i64;
        let last = (high * (far + half) + (0.5 + 1e-6)) as i64;
        // Whether rays end in the corner between the last tile and the one behind the next.
        let mut is_nook_lit = false;
        for side in first.max(i64::from(depth == 0))..=last {
            let (dx, dy) = self.sector.offset(depth, side);
            let (across, down) = self.plane.tiling.steps(dx.unsigned_abs(), dy.unsigned_abs());
            if across * across + down * down > self.greatest {
                // What lies further to the side, or behind it, is out of range too.
                self.lit.retain(|_| side > first);
                break;
            }
            let image = self.image(depth, side);
            // A line of hexagons can stray a little past half way round, and come back.
            let beyond = (dx.abs() - self.half_way[0]).max(dy.abs() - self.half_way[1]);
            let tile = self.plane.fold(image);
            let is_there = beyond <= 2 && self.plane.bounds.contains(tile);
            if self.has_walls && is_there {
                self.shade_by_thin_walls(depth, side, tile);
            }
            let is_clear = is_there && !(self.is_opaque)(tile);
            if is_there && beyond <= 0 && side <= depth {
                let slope = side as f64 / far;
                if self.meets(slope, slope) {
                    visit(image, Seen::Centre)?;
                } else if !is_clear && (is_nook_lit || self.is_face_lit(depth, side)) {
                    visit(image, Seen::Face)?;
                }
            }
            is_nook_lit = false;
            if is_clear {
                continue;
            }
            if CORNERS {
                let nook = corner_slope((depth - 1, side)) - 2.0 * NUDGE;
                is_nook_lit = self.meets(nook, nook);
                self.shade_between_corners((depth, side - 1), (depth - 1, side));
            } else {
                self.shade(hexagon_slopes(depth, side));
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn image(&self, depth: i64, side: i64) -> Point {
        let ((x, y), (dx, dy)) = (self.sector.eye, self.sector.offset(depth, side));
        self.plane.tiling.tile((x + dx, y + dy))
    }

    /// Whether some slope from `low` to `high` is lit.
    #[inline(always)]
    fn meets(&self, low: f64, high: f64) -> bool {
        self.lit.iter().rev().take_while(|beam| beam[1] >= low).any(|beam| beam[0] <= high)
    }

    fn is_face_lit(&self, depth: i64, side: i64) -> bool {
        let [low, high] = if self.plane.tiling.has_corners() {
            [corner_slope((depth, side - 1)), corner_slope((depth - 1, side))]
        } else {
            hexagon_slopes(depth, side)
        };
        self.meets(low + NUDGE, high - NUDGE)
    }

    /// Takes away the slopes that the thin walls on the near edges of a tile stop.
    fn shade_by_thin_walls(&mut self, depth: i64, side: i64, tile: Point) {
        let has_wall = |(depth, side): (i64, i64)| {
            depth >= 0
                && side >= 0
                && self.map.links().has_wall(self.plane.fold(self.image(depth, side)), tile)
        };
        let (behind, slanting) = ((depth - 1, side), (depth - 1, side - 1));
        if self.plane.tiling.has_corners() {
            let beside = (depth, side - 1);
            for (ends, is_walled) in
                [([slanting, behind], has_wall(behind)), ([beside, slanting], has_wall(beside))]
            {
                if is_walled {
                    self.shade_between_corners(ends[0], ends[1]);
                }
            }
            return;
        }
        let [low, high] = hexagon_slopes(depth, side);
        let is_walled = [behind, slanting].map(|it| it.1 < depth && has_wall(it));
        for (before, _) in [behind, slanting].into_iter().zip(is_walled).filter(|it| it.1) {
            let [least, greatest] = hexagon_slopes(before.0, before.1);
            self.shade([low.max(least), high.min(greatest)]);
        }
    }

    /// Takes away the slopes between the far corners of two squares, and the slope of either corner
    /// that the diagonal rule lets nothing pass.
    fn shade_between_corners(&mut self, low: (i64, i64), high: (i64, i64)) {
        let nudge = |square: (i64, i64)| if self.passes_corner(square) { 0.0 } else { NUDGE };
        self.shade([corner_slope(low) - nudge(low), corner_slope(high) + nudge(high)]);
    }

    /// For a corner with an obstacle beside it.
    #[inline]
    fn passes_corner(&self, (depth, side): (i64, i64)) -> bool {
        self.map.rules().diagonal.sides_needed() < 2 && depth >= 0 && side >= 0 && {
            let is_open = |at: Point| self.plane.bounds.contains(at) && !(self.is_opaque)(at);
            let (from, (dx, dy)) =
                (self.plane.fold(self.image(depth, side)), self.sector.offset(1, 1));
            Passability { map: self.map, walls: Some(self.map.links()), is_open }.passes(
                &self.plane,
                from,
                Direction::towards(dx, dy),
            )
        }
    }

    /// Takes away the slopes strictly between two.
    fn shade(&mut self, [low, high]: Beam) {
        // A single ray along the edges of hexagons is blocked on both sides.
        let narrowest = if self.plane.tiling.has_corners() { 0.0 } else { NUDGE };
        let mut number = self.lit.len();
        while number > 0 && self.lit[number - 1][1] > low {
            number -= 1;
            let [first, last] = self.lit[number];
            match [low - first >= narrowest, last - high >= narrowest] {
                _ if first >= high => {}
                [true, true] => {
                    self.lit[number][1] = low;
                    self.lit.insert(number + 1, [high, last]);
                }
                [true, false] => self.lit[number][1] = low,
                [false, true] => self.lit[number][0] = high,
                [false, false] => _ = self.lit.remove(number),
            }
        }
    }
}

/// The slope of the corner of a square that is furthest from the eye.
#[inline]
fn corner_slope((depth, side): (i64, i64)) -> f64 {
    if depth < 0 { f64::INFINITY } else { (2 * side + 1) as f64 / (2 * depth + 1) as f64 }
}

/// The slopes between which a line of hexagons takes this one. For the eye's own, those are all.
#[inline]
fn hexagon_slopes(depth: i64, side: i64) -> Beam {
    [-1, 1].map(|half| (2 * side + half) as f64 / (2 * depth) as f64)
}
