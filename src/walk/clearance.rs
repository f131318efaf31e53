//! Whether a disc can slide along a straight line.

use super::lattice::Lattice;
use crate::types::vector::Vector;

/// The ground that a disc covers between two positions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capsule {
    pub(super) from: Vector,
    pub(super) to: Vector,
    pub(super) radius: f64,
}

impl Capsule {
    /// Whether no wall reaches more than `slack` into it. For a point, that leaves room to slip
    /// between walls that touch, which [`threads_a_seam`](Self::threads_a_seam) looks for.
    pub(super) fn is_clear(self, lattice: &Lattice<'_>, slack: f64) -> bool {
        lattice.contains(self.from)
            && lattice.contains(self.to)
            && !self.meets(lattice, |row, [left, right]| {
                let (least, greatest) = (Vector::new(left, row), Vector::new(right, row + 1));
                let inset = Vector::new(slack, slack);
                self.enters(least + inset, greatest - inset)
                    || self.distance_outside(least, greatest) < self.radius - slack
            })
    }

    /// Whether its middle line, away from its ends, runs where walls of two rows touch.
    pub(super) fn threads_a_seam(self, lattice: &Lattice<'_>, slack: f64) -> bool {
        let Some(heading) = (self.to - self.from).unit() else { return false };
        if self.from.distance(self.to) < 8.0 * slack {
            return false;
        }
        let (trim, outset) = (heading * (4.0 * slack), Vector::new(slack, slack));
        let line = Self { from: self.from + trim, to: self.to - trim, radius: slack };
        line.meets(lattice, |row, [left, right]| {
            let touches = |[start, end]: [i32; 2]| {
                let [least, greatest] =
                    [start.max(left), end.min(right)].map(|x| Vector::new(x, row));
                line.enters(least - outset, greatest + outset)
            };
            row > 0 && lattice.walls(row - 1, left - 1, right).any(touches)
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
