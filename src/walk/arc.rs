//! The circle that the centre of a disc follows round a corner, and the lines that touch it.

use super::lattice::{Corner, Lattice, SLACK};
use crate::types::vector::Vector;

/// Directions that differ by less are taken as equal. Where two circles nearly touch, the line
/// between them is known only to the square root of the rounding.
const ANGLE_SLACK: f64 = 1e-7;

/// The cosine of the widest arc that one bend stands for, a little over a sixteenth of a turn.
/// The two legs round it are 1.4% longer than the arc, and stray 2.1% of the radius from it.
const WIDEST: f64 = 0.921;
pub(super) const ARC_EXCESS: f64 = 1.014;
/// The same for half as wide an arc, whose legs are 0.35% longer than it.
const WIDEST_IF_CLOSE: f64 = 0.98;

/// A smaller radius only says which side of a thin wall a point is on.
const TINY: f64 = 1e-4;

/// A circle to go round in one sense, or a mere point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Circle {
    pub(super) centre: Vector,
    /// Positive if the way turns from x towards y, and negative if the other way.
    pub(super) radius: f64,
}

impl Circle {
    /// The heading and the length of the line that leaves this circle and joins `next`.
    #[inline]
    pub(super) fn tangent(self, next: Self) -> Option<(Vector, f64)> {
        let (apart, offset) = (next.centre - self.centre, next.radius - self.radius);
        let (square, least) = (apart.dot(apart), (offset.abs() - SLACK).max(0.0));
        let length = (square - offset * offset).max(0.0).sqrt();
        let heading = || (apart * length - apart.turned() * offset).unit();
        if square > least * least { Some((heading()?, length)) } else { None }
    }

    /// From the centre towards where a line with this heading touches.
    #[inline]
    pub(super) fn normal(self, heading: Vector) -> Vector {
        heading.turned() * -self.radius.signum()
    }

    #[inline]
    pub(super) fn point(self, normal: Vector) -> Vector {
        self.centre + normal * self.radius.abs()
    }

    /// Whether the normal `to` comes no sooner than `from`, for two in one half of the circle.
    #[inline]
    pub(super) fn leads(self, from: Vector, to: Vector) -> bool {
        from.cross(to) * self.radius.signum() > -ANGLE_SLACK
    }

    /// The same for two normals that face away from a corner's wall. At the tip of a thin wall they
    /// can be opposite, and then only one way between them keeps off it.
    #[inline]
    pub(super) fn leads_round(self, corner: Corner, from: Vector, to: Vector) -> bool {
        self.leads(from, to) && (from.dot(to) > -0.5 || is_outward(corner, self.quarter_on(from)))
    }

    fn quarter_on(self, normal: Vector) -> Vector {
        normal.turned() * self.radius.signum()
    }

    /// The length of the shorter arc between two normals.
    pub(super) fn arc(self, from: Vector, to: Vector) -> f64 {
        // The standard library's arctangent differs between platforms, and this one does not.
        libm::atan2(from.cross(to).abs(), from.dot(to)) * self.radius.abs()
    }

    /// Adds the bends of a line that goes round the outside of an arc. It touches the arc where
    /// another wall is near, so it passes any gap that the arc does. A way that has little length to
    /// spare `keeps_close`, with more bends.
    pub(super) fn bends(
        self,
        lattice: &Lattice<'_>,
        corner: Corner,
        ends: [Vector; 2],
        keeps_close: bool,
        bends: &mut Vec<Vector>,
    ) {
        let [mut from, to] = ends;
        let mut stops = walls_near(lattice, corner, 2.03 * self.radius.abs());
        stops.retain(|&wall| !self.leads(wall, from) && !self.leads(to, wall));
        let order = |it: &Vector| -from.dot(*it);
        stops.sort_by(|a, b| order(a).total_cmp(&order(b)));
        stops.push(to);
        stops.reverse();
        // An arc too small to see needs only one bend to a quarter.
        let widest = if self.radius.abs() < TINY {
            -0.01
        } else if keeps_close {
            WIDEST_IF_CLOSE
        } else {
            WIDEST
        };
        while let Some(&to) = stops.last() {
            if from.dot(to) < widest {
                let is_wide = from.dot(to) < -0.5;
                stops.extend(if is_wide {
                    Some(self.quarter_on(from))
                } else {
                    (from + to).unit()
                });
                continue;
            }
            if from.cross(to).abs() > SLACK {
                bends.push(self.point((from + to) * (1.0 / (1.0 + from.dot(to)))));
            }
            from = to;
            stops.pop();
        }
    }
}

/// Whether a normal is in the quarter of a corner's circle that faces away from its wall.
#[inline]
pub(super) fn is_outward(corner: Corner, normal: Vector) -> bool {
    let facing = corner.facing(normal);
    facing.x.max(facing.y) < ANGLE_SLACK
}

/// The direction of the nearest point of each run of walls that faces a corner, within `reach`.
pub(super) fn walls_near(lattice: &Lattice<'_>, corner: Corner, reach: f64) -> Vec<Vector> {
    if reach <= 1.0 {
        return Vec::new();
    }
    let (centre, squares) = (corner.point(), reach.ceil() as i32);
    let span = |at: i32, wall: i32| {
        [at - if wall < 0 { 0 } else { squares }, at - 1 + if wall > 0 { 0 } else { squares }]
    };
    let ([left, right], [top, bottom]) =
        (span(corner.x, corner.wall[0]), span(corner.y, corner.wall[1]));
    let walls = (top.max(0)..=bottom.min(lattice.rows - 1)).flat_map(|row| {
        lattice
            .boxes(row, left, right)
            .map(move |[least, greatest]| centre.clamped(least, greatest) - centre)
    });
    walls.filter(|it| it.length() < reach).filter_map(Vector::unit).collect()
}
