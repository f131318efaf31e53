//! Passing from tile to tile: the corner rule, thin walls, and line of sight.

use super::{Line, Links, NavMap, Plane};
use crate::{Point, Rect, Tiling, types::movement::Direction};

/// What can be passed, by a unit or by its gaze.
pub(crate) struct Passability<'a, F> {
    pub(crate) map: &'a NavMap,
    /// None where thin walls are already part of `is_open`.
    pub(crate) walls: Option<&'a Links>,
    pub(crate) is_open: F,
}

impl<F: Fn(Point) -> bool> Passability<'_, F> {
    /// Whether a step gets past the corner or thin wall on its way, whatever is at its ends.
    #[inline(always)]
    pub(crate) fn passes(&self, plane: &Plane, from: Point, direction: Direction) -> bool {
        let to = plane.step(from, direction);
        let unwalled = |a: Point, b: Point| !self.walls.is_some_and(|links| links.has_wall(a, b));
        if !plane.is_across_corner(direction) {
            return unwalled(from, to);
        }
        let (mut unwalled_sides, mut open_sides) = (0, 0);
        for side in direction.parts().map(|part| plane.step(from, part)) {
            if unwalled(from, side) && unwalled(side, to) {
                unwalled_sides += 1;
                open_sides += u8::from(self.is_open_on(plane, side));
            }
        }
        // Even tunnelling does not get through an unbroken thin wall.
        unwalled_sides > 0 && open_sides >= self.map.rules().diagonal.sides_needed()
    }

    /// Whether a shortest line between two tiles of the map is clear, whatever is at its ends.
    pub(crate) fn sees(&self, from: Point, to: Point) -> bool {
        let plane = self.map.geometry().plane(from);
        if plane.wrap.is_none() {
            return plane.bounds.contains(to) && self.sees_image(&plane, from, to);
        }
        plane.bounds.contains(to)
            && plane
                .nearest_images(Rect::at(from), to)
                .any(|image| self.sees_image(&plane, from, image))
    }

    /// Whether the line from a tile to one image of another is clear. A line along the edges of
    /// hexagons need be clear on one side only.
    pub(crate) fn sees_image(&self, plane: &Plane, from: Point, image: Point) -> bool {
        if plane.tiling == Tiling::Squares && plane.wrap.is_none() {
            // With the shape spelt out, the compiler drops all that plain squares do not need.
            return self.is_clear(&Plane::default(), from, image, Line::new(from, image));
        }
        let is_clear =
            |side: bool| self.is_clear(plane, from, image, plane.tiling.line(from, image, side));
        is_clear(true) || !plane.tiling.has_corners() && is_clear(false)
    }

    #[inline(always)]
    fn is_clear(
        &self,
        plane: &Plane,
        from: Point,
        image: Point,
        mut line: impl Iterator<Item = Direction>,
    ) -> bool {
        let (mut at, to) = (from, plane.fold(image));
        line.all(|direction| {
            let passed = self.passes(plane, at, direction);
            at = plane.step(at, direction);
            passed && (at == to || self.is_open_on(plane, at))
        })
    }

    /// The edge of a map of staggered tiles is ragged, so a line between two of them can leave it.
    #[inline(always)]
    fn is_open_on(&self, plane: &Plane, at: Point) -> bool {
        (plane.tiling == Tiling::Squares || plane.bounds.contains(at)) && (self.is_open)(at)
    }
}
