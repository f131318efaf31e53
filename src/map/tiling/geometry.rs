//! The shape of a whole map: one [`Plane`], or several stacked as floors.

use super::Plane;
use crate::{Error, Link, Point, Rect, Tiling, Wrap};

/// Where the floors begin in a [remoteness](Geometry::remoteness), above any squared distance.
const FLOOR_BITS: u32 = 96;

/// Floors are bands of the grid's rows. No step, line or distance leads from one to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Geometry {
    /// All the floors together.
    pub(crate) whole: Plane,
    /// The rows of each floor, or zero if there is only one.
    pub(crate) floor_height: i32,
}

impl Geometry {
    pub(crate) fn new(bounds: Rect, floor_height: i32) -> Self {
        Self { whole: Plane { bounds, tiling: Tiling::Squares, wrap: None }, floor_height }
    }

    pub(crate) fn shaped(self, tiling: Tiling, wrap: Option<Wrap>) -> Self {
        Self { whole: Plane { tiling, wrap, ..self.whole }, ..self }
    }

    /// Whether this is one floor of squares that does not wrap.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.whole.tiling == Tiling::Squares && !self.has_seams()
    }

    /// Whether some tiles that lie side by side in the grid are not neighbours, or the reverse.
    #[inline]
    pub(crate) fn has_seams(&self) -> bool {
        self.whole.wrap.is_some() || self.floor_height > 0
    }

    /// As much of this as a path needs to know its steps and its length.
    #[inline]
    pub(crate) fn for_paths(&self) -> Self {
        if self.whole.wrap.is_some() {
            *self
        } else {
            Self::default().shaped(self.whole.tiling, None)
        }
    }

    /// The number of the floor that a point is on, or nearest to.
    #[inline]
    pub(crate) fn floor(&self, at: Point) -> i32 {
        if self.floor_height == 0 {
            return 0;
        }
        (self.whole.bounds.nearest(at).y - self.whole.bounds.min.y) / self.floor_height
    }

    /// The floor that a point is on, or nearest to.
    #[inline]
    pub(crate) fn plane(&self, at: Point) -> Plane {
        let mut plane = self.whole;
        if self.floor_height > 0 {
            plane.bounds.min.y += self.floor(at) * self.floor_height;
            plane.bounds.max.y = plane.bounds.min.y + self.floor_height - 1;
        }
        plane
    }

    /// Whether a straight line from `before` to `after` stands for the two lines through `at`.
    #[inline]
    pub(crate) fn is_on_the_way(&self, before: Point, at: Point, after: Point) -> bool {
        if self.is_plain() {
            !Plane::default().is_turn(before, at, after)
        } else {
            self.plane(at).is_on_the_way(before, at, after)
        }
    }

    /// Orders pairs of points by how many floors apart they are, and then by the square of their
    /// distance as if they were on one.
    #[inline]
    pub(crate) fn remoteness(&self, a: Point, b: Point) -> u128 {
        let floors = self.floor(a) - self.floor(b);
        let across = self.plane(a).squared_distance(a, b.shifted(0, floors * self.floor_height));
        u128::from(floors.unsigned_abs()) << FLOOR_BITS | across
    }

    /// Whether a [remoteness](Self::remoteness) is that of points on two floors.
    pub(crate) fn is_across_floors(remoteness: u128) -> bool {
        remoteness >> FLOOR_BITS != 0
    }

    /// A [remoteness](Self::remoteness), less this many tiles across the same floors.
    pub(crate) fn nearer_by(remoteness: u128, tiles: u128) -> u128 {
        let across = remoteness & ((1 << FLOOR_BITS) - 1);
        remoteness - across + across.isqrt().saturating_sub(tiles).pow(2)
    }

    /// The tile of `area` that is nearest to `at`, as its nearest image if they share a floor.
    #[inline]
    pub(crate) fn nearest_image(&self, at: Point, area: Rect) -> Point {
        let (plane, direct) = (self.plane(at), area.nearest(at));
        if plane.wrap.is_none() || !plane.bounds.contains(direct) {
            return direct;
        }
        let images = [direct, area.min, area.max].map(|tile| plane.image(at, tile));
        let x = images.iter().map(|image| image.x).min_by_key(|x| x.abs_diff(at.x));
        let y = images.iter().map(|image| image.y).min_by_key(|y| y.abs_diff(at.y));
        if area.area() == 1 { images[0] } else { Point::new(x.unwrap_or(at.x), y.unwrap_or(at.y)) }
    }

    /// Refuses a map on which this one's points would lie on other floors.
    pub(crate) fn check_keeps_floors(&self, new: &Self) -> Result<(), Error> {
        let [old, new] = [self, new].map(|it| (it.floor_height, it.whole.bounds.min.y));
        if old.0 == 0 || new.0 == 0 || old == new {
            return Ok(());
        }
        Err(Error::Unsupported(format!(
            "floors of {} rows from y = {} cannot replace floors of {} rows from y = {}: points and \
             stairs would land on other floors; clear each pathfinder's links, and attach it to \
             the new floors",
            new.0, new.1, old.0, old.1
        )))
    }

    /// Checks a link, and gives it as it is kept: an arrow across the seam points off the map.
    pub(crate) fn check_link(&self, mut link: Link) -> Result<Link, Error> {
        let [first, second] = link.ends();
        let plane = self.plane(first);
        if let Link::OneWayTile { towards, .. } = &mut link {
            let flat = Plane { wrap: None, ..plane };
            if let Some(direction) = plane.direction(first, second) {
                *towards = plane.tiling.step(first, direction);
            }
            link.check(self.whole.bounds, |at, towards| flat.share_edge(at, towards))?;
        } else {
            link.check(self.whole.bounds, |a, b| {
                plane.bounds.contains(b) && plane.share_edge(a, b)
            })?;
        }
        Ok(link)
    }

    /// The part of the map that `tiles` covers when [grown](Rect::grown) on its own floors.
    pub(crate) fn around(
        &self,
        tiles: Rect,
        before: i32,
        after: i32,
    ) -> impl Iterator<Item = Rect> + use<> {
        let geometry = *self;
        let (whole, floors) = if self.has_seams() {
            (None, self.floor(tiles.min)..self.floor(tiles.max) + 1)
        } else {
            (Some(tiles.grown(before, after).intersection(self.whole.bounds)), 0..0)
        };
        whole.filter(|area| !area.is_empty()).into_iter().chain(floors.flat_map(move |floor| {
            let plane =
                geometry.plane(geometry.whole.bounds.min.shifted(0, floor * geometry.floor_height));
            plane.pieces(tiles.intersection(plane.bounds).grown(before, after))
        }))
    }
}
