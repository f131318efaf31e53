//! Whether a disc can slide along a straight line.

use super::lattice::{Lattice, SLACK};
use crate::types::vector::Vector;

/// The ground that a disc covers between two positions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capsule {
    pub(super) from: Vector,
    pub(super) to: Vector,
    pub(super) radius: f64,
}

impl Lattice<'_> {
    /// Whether a leg of a walk, in the user's coordinates, can be walked. `goes_on` says that
    /// another follows.
    pub(crate) fn lets_slide(&self, from: Vector, to: Vector, radius: f64, goes_on: bool) -> bool {
        // Far from zero, the user's coordinates are rounded more coarsely than these.
        let slack = 2.0 * SLACK + self.origin().length() * 4.0 * f64::EPSILON;
        let capsule = Capsule { from: from - self.origin(), to: to - self.origin(), radius };
        capsule.is_clear(self, slack)
            && (radius > slack || !capsule.threads_a_seam(self, slack, goes_on))
    }
}

impl Capsule {
    /// Whether no wall reaches more than `slack` into it. For a point, that leaves room to slip
    /// between walls that touch, which [`threads_a_seam`](Self::threads_a_seam) looks for.
    pub(super) fn is_clear(self, lattice: &Lattice<'_>, slack: f64) -> bool {
        lattice.contains(self.from, slack)
            && lattice.contains(self.to, slack)
            && !self.meets(lattice, |row, [left, right]| {
                let (least, greatest) = (Vector::new(left, row), Vector::new(right, row + 1));
                let inset = Vector::new(slack, slack);
                self.enters(least + inset, greatest - inset)
                    || self.distance_outside(least, greatest) < self.radius - slack
            })
    }

    /// Whether its middle line runs between walls of two rows that touch. It may start or end
    /// where two touch at a corner, unless it `goes_on` from there.
    fn threads_a_seam(self, lattice: &Lattice<'_>, slack: f64, goes_on: bool) -> bool {
        let line = Self { radius: slack, ..self };
        line.meets(lattice, |row, [left, right]| {
            let threads = |[start, end]: [i32; 2]| {
                let [first, last] = [start.max(left), end.min(right)].map(|x| Vector::new(x, row));
                let is_at = |end: Vector| first == last && end.distance(first) < 4.0 * slack;
                // The ends of a long seam are on the face of a wall, which a line may follow.
                let outset = Vector::new(if first == last { slack } else { -slack }, slack);
                line.enters(first - outset, last + outset)
                    && if is_at(self.to) { goes_on } else { !is_at(self.from) }
            };
            row > 0 && lattice.walls(row - 1, left - 1, right).any(threads)
        })
    }

    /// Whether `test` holds for the row and the ends of some run of walls that is near enough.
    fn meets(self, lattice: &Lattice<'_>, test: impl Fn(i32, [i32; 2]) -> bool) -> bool {
        let Self { from, to, radius } = self;
        let (top, bottom) = (from.y.min(to.y), from.y.max(to.y));
        let x_at =
            |y: f64| from.x + (to.x - from.x) * ((y.clamp(top, bottom) - from.y) / (to.y - from.y));
        ((top - radius).max(0.0) as i32..=((bottom + radius) as i32).min(lattice.rows - 1)).any(
            |row| {
                let ys = [f64::from(row) - radius, f64::from(row + 1) + radius];
                let [a, b] = if top < bottom { ys.map(x_at) } else { [from.x, to.x] };
                let (first, last) = ((a.min(b) - radius) as i32, (a.max(b) + radius) as i32);
                lattice
                    .walls(row, first - 1, last.min(lattice.columns) + 1)
                    .any(|ends| test(row, ends))
            },
        )
    }

    /// Whether its middle line meets a box.
    fn enters(self, least: Vector, greatest: Vector) -> bool {
        let (half, reach) = ((self.to - self.from) * 0.5, (greatest - least) * 0.5);
        let apart = self.from + half - (least + reach);
        apart.x.abs() <= reach.x + half.x.abs()
            && apart.y.abs() <= reach.y + half.y.abs()
            && half.cross(apart).abs() <= reach.x * half.y.abs() + reach.y * half.x.abs()
    }

    /// The distance from its middle line to a box that the line does not enter.
    fn distance_outside(self, least: Vector, greatest: Vector) -> f64 {
        let along = self.to - self.from;
        let to_line = |corner: Vector| {
            let share = (corner - self.from).dot(along) / along.dot(along).max(f64::MIN_POSITIVE);
            self.from + along * share.clamp(0.0, 1.0) - corner
        };
        let corners =
            [least, greatest, Vector::new(least.x, greatest.y), Vector::new(greatest.x, least.y)];
        let ends = [self.from, self.to].map(|end| end.clamped(least, greatest) - end);
        corners
            .map(to_line)
            .into_iter()
            .chain(ends)
            .map(|it| it.dot(it))
            .fold(f64::MAX, f64::min)
            .sqrt()
    }
}
