//! Which tiles a shape covers, and which tiles a line parts.
//!
//! All of it is worked out in the units of the [`Geometry`]'s lattice, where every kind of map is
//! rows of equal tiles. Work is done only for the rows and tiles that a shape reaches on the map.

use std::{collections::BTreeSet, ops::RangeInclusive};

use super::{Affine, Geometry, Pair, Shape};
use crate::{Error, Point, Rect, limits::MAX_LINKS};

/// A tile's centre is taken to lie this far right and down, so that a centre exactly on a shape's
/// top or left edge is inside, and one on its bottom or right edge is not, whatever the rounding.
const NUDGE: Pair = [1e-6, 0.7e-6];
/// A shape that reaches less far than this into a tile only touches it.
const TOUCH: f64 = 1e-5;
/// How many tiles from the map's origin a shape's corner may lie.
const MAX_REACH: f64 = 2e9;
/// The most corners and tiles that all shapes together may have and cover: this many, and
/// `WORK_PER_TILE` more for each tile of the map.
const BASE_WORK: u64 = 1 << 25;
const WORK_PER_TILE: u64 = 512;

pub(super) struct Raster {
    geometry: Geometry,
    /// The map's tiles, as the lattice numbers them.
    bounds: Rect,
    work: u64,
    /// Whether the work is only counted, and not done.
    is_trial: bool,
    /// The outline of the last shape, if it was an area.
    corners: Vec<Pair>,
    /// The pairs of tiles that lines have parted, the lesser first.
    pub(super) thin_walls: BTreeSet<(Point, Point)>,
    /// The pairs of open tiles between which an area lies.
    pub(super) barred: BTreeSet<(Point, Point)>,
}

impl Raster {
    pub(super) fn new(geometry: Geometry, bounds: Rect, is_trial: bool) -> Self {
        let bounds = Rect::between(geometry.swapped(bounds.min), geometry.swapped(bounds.max));
        let (corners, thin_walls, barred) = Default::default();
        Self { geometry, bounds, work: 0, is_trial, corners, thin_walls, barred }
    }

    /// Paints the tiles of a shape that `outer` moves into place, some of them more than once. A
    /// line paints none, and makes thin walls if it `is_wall`.
    pub(super) fn draw(
        &mut self,
        (shape, outer): (&Shape, Affine),
        any_overlap: bool,
        is_wall: bool,
        paint: &mut dyn FnMut(Point),
    ) -> Result<(), Error> {
        let (place, lattice) = (shape.place.then(outer), self.geometry.lattice);
        let steps = [place.across, place.down].map(|step| lattice.linear().undo(step));
        let scale = steps.as_flattened().iter().fold(0.0, |most, it| it.abs().max(most));
        let mut corners = std::mem::take(&mut self.corners);
        corners.clear();
        let is_area = shape.corners(scale, &mut corners)?;
        self.spend(1 + corners.len())?;
        for corner in &mut corners {
            *corner = lattice.undo(place.apply(*corner));
            if !corner.iter().all(|it| it.abs() <= MAX_REACH) {
                return Err(Error::TooLarge(format!(
                    "a shape has a corner that is not within the limit of {MAX_REACH} tiles"
                )));
            }
        }
        if is_area {
            corners.push(corners[0]);
            self.fill(&corners, paint)?;
        }
        for edge in corners.windows(2).map(|ends| [ends[0], ends[1]]) {
            if is_area && any_overlap {
                self.trace(edge, paint)?;
            } else if !is_area && is_wall {
                let mut walls = std::mem::take(&mut self.thin_walls);
                self.part(edge, &|_| true, &mut walls)?;
                self.thin_walls = walls;
            }
        }
        corners.truncate(if is_area { corners.len() } else { 0 });
        self.corners = corners;
        Ok(())
    }

    /// Bars each step between two open tiles that crosses the area which was drawn last.
    pub(super) fn bar_steps(&mut self, is_open: &dyn Fn(Point) -> bool) -> Result<(), Error> {
        if self.is_trial {
            return Ok(());
        }
        let (ring, mut barred) =
            (std::mem::take(&mut self.corners), std::mem::take(&mut self.barred));
        // The trial has allowed this shape, so its outline is not charged for again.
        let work = self.work;
        for ends in ring.windows(2) {
            self.work = 0;
            self.part([ends[0], ends[1]], is_open, &mut barred)?;
        }
        (self.work, self.corners, self.barred) = (work, ring, barred);
        Ok(())
    }

    /// Paints the tiles whose centres are inside a ring, by the even-odd rule as Tiled draws it.
    fn fill(&mut self, ring: &[Pair], paint: &mut dyn FnMut(Point)) -> Result<(), Error> {
        let (min, max) = (self.bounds.min, self.bounds.max);
        let first_after = |at: f64, axis: usize| (at - 0.5 - NUDGE[axis]).ceil() as i32;
        let rows_of = |ends: &[Pair]| {
            let [a, b] = [0, 1].map(|end| first_after(ends[end][1], 1).clamp(min.y, max.y + 1));
            (a != b).then(|| (a.min(b)..a.max(b), [ends[0], ends[1]]))
        };
        let mut waiting: Vec<_> = ring.windows(2).filter_map(rows_of).collect();
        self.spend(waiting.iter().map(|edge| edge.0.len()).fold(0, usize::saturating_add))?;
        waiting.sort_unstable_by_key(|edge| std::cmp::Reverse(edge.0.start));
        let (mut active, mut crossings) = (Vec::new(), Vec::new());
        for row in waiting.last().map_or(0..0, |edge| edge.0.start..max.y + 1) {
            active.extend(std::iter::from_fn(|| waiting.pop_if(|edge| edge.0.start == row)));
            active.retain(|edge| edge.0.end > row);
            if active.is_empty() {
                break;
            }
            let (height, indent) = (f64::from(row) + 0.5 + NUDGE[1], self.geometry.indent(row));
            crossings.clear();
            crossings.extend(active.iter().map(|(_, edge)| {
                first_after(along(*edge, height) - indent, 0).clamp(min.x, max.x + 1)
            }));
            crossings.sort_unstable();
            for &[from, to] in crossings.as_chunks().0 {
                self.spend((from..to).len())?;
                if !self.is_trial {
                    (from..to).for_each(|it| paint(self.geometry.swapped((it, row).into())));
                }
            }
        }
        Ok(())
    }

    /// Paints the tiles that an edge passes through.
    fn trace(&mut self, edge: [Pair; 2], paint: &mut dyn FnMut(Point)) -> Result<(), Error> {
        let geometry = self.geometry;
        let (slope, tip) = (2.0 * (1.0 - geometry.side()), 1.0 - geometry.side() / 2.0);
        // A tile is where `x * a + y * b < limit` from its middle, for each of its six sides.
        let sides =
            [1.0, -1.0].map(|x| [(x, 0.0, 0.5), (x * slope, 1.0, tip), (x * slope, -1.0, tip)]);
        self.each_near(edge, &mut |tile| {
            let [x, y] = geometry.middle(tile);
            let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
            for (a, b, limit) in sides.as_flattened() {
                let [from, to] = edge.map(|it| (it[0] - x) * a + (it[1] - y) * b - limit + TOUCH);
                match (from > 0.0, to > 0.0) {
                    (true, true) => return,
                    (true, false) => enters = enters.max(from / (from - to)),
                    (false, true) => leaves = leaves.min(from / (from - to)),
                    (false, false) => {}
                }
            }
            if enters <= leaves {
                paint(geometry.swapped(tile));
            }
        })
    }

    /// Puts a thin wall between each two open, adjoining tiles whose centres the edge passes between.
    fn part(
        &mut self,
        edge: [Pair; 2],
        is_open: &dyn Fn(Point) -> bool,
        walls: &mut BTreeSet<(Point, Point)>,
    ) -> Result<(), Error> {
        let (geometry, bounds) = (self.geometry, self.bounds);
        let centre = |tile| [0, 1].map(|axis| geometry.middle(tile)[axis] + NUDGE[axis]);
        let is_open = |tile: Point| bounds.contains(tile) && is_open(geometry.swapped(tile));
        self.each_near(edge, &mut |tile| {
            if !is_open(tile) {
                return;
            }
            for other in geometry.adjoining(tile).filter(|&other| is_open(other)) {
                let step = [centre(tile.min(other)), centre(tile.max(other))];
                if straddles(step, edge) && straddles(edge, step) {
                    let [a, b] = [tile, other].map(|it| geometry.swapped(it));
                    walls.insert((a.min(b), a.max(b)));
                }
            }
        })?;
        if walls.len() > MAX_LINKS {
            return Err(Error::TooLarge(format!(
                "the lines and shapes make more than the limit of {MAX_LINKS} thin walls"
            )));
        }
        Ok(())
    }

    /// Visits every tile that an edge touches, and some beside them.
    fn each_near(&mut self, edge: [Pair; 2], visit: &mut dyn FnMut(Point)) -> Result<(), Error> {
        let (min, max) = (self.bounds.min, self.bounds.max);
        let tiles = |[a, b]: Pair, margin: f64, least: i32, greatest: i32| -> RangeInclusive<i32> {
            ((a.min(b) - margin).floor() as i32).max(least)
                ..=((a.max(b) + margin).floor() as i32).min(greatest)
        };
        let ([from, to], overhang) = (edge, (1.0 - self.geometry.side()) / 2.0 + TOUCH);
        for row in tiles([from[1], to[1]], overhang, min.y, max.y) {
            let band = [f64::from(row) - overhang, f64::from(row) + 1.0 + overhang];
            let is_level = (to[1] - from[1]).abs() < TOUCH;
            let span = if is_level { [from[0], to[0]] } else { band.map(|it| along(edge, it)) };
            let columns = tiles(span.map(|it| it - self.geometry.indent(row)), TOUCH, min.x, max.x);
            // Such a tile takes several times as long as one that is merely filled.
            self.spend(1 + 4 * columns.clone().count())?;
            if !self.is_trial {
                columns.for_each(|column| visit(Point::new(column, row)));
            }
        }
        Ok(())
    }

    fn spend(&mut self, work: usize) -> Result<(), Error> {
        self.work = self.work.saturating_add(work as u64);
        let limit = BASE_WORK + WORK_PER_TILE * self.bounds.area() as u64;
        if self.work > limit {
            return Err(Error::TooLarge(format!(
                "the shapes' corners and the tiles under them are past this map's limit of {limit}"
            )));
        }
        Ok(())
    }
}

/// How far along the rows an edge is at a height or, if it ends sooner, at that end.
fn along([from, to]: [Pair; 2], height: f64) -> f64 {
    from[0] + (to[0] - from[0]) * ((height - from[1]) / (to[1] - from[1])).clamp(0.0, 1.0)
}

/// Whether two points lie on different sides of a line.
fn straddles(points: [Pair; 2], [from, to]: [Pair; 2]) -> bool {
    let is_left =
        |[x, y]: Pair| (to[0] - from[0]) * (y - from[1]) < (to[1] - from[1]) * (x - from[0]);
    is_left(points[0]) != is_left(points[1])
}
