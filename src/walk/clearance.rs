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

impl Lattice<'_> {
    /// Whether a leg can be walked. `goes_on` says that another follows.
    pub(super) fn lets_slide(
        &self,
        [from, to]: [Vector; 2],
        radius: f64,
        slack: f64,
        goes_on: bool,
    ) -> bool {
        let capsule = Capsule { from, to, radius };
        capsule.is_clear(self, slack)
            && (radius > slack
                || !capsule.threads_a_seam(self, slack, goes_on)
                    && !capsule.crosses_a_fence(self, slack, goes_on))
    }
}

impl Capsule {
    /// Whether no wall reaches more than `slack` into it. For a point, that leaves room to slip
    /// between walls that touch, and through thin ones, which [`Lattice::lets_slide`] looks for.
    pub(super) fn is_clear(self, lattice: &Lattice<'_>, slack: f64) -> bool {
        lattice.contains(self.from, slack)
            && lattice.contains(self.to, slack)
            && !self.meets(lattice, |row, [left, right]| {
                let (least, greatest) = (Vector::new(left, row), Vector::new(right, row + 1));
                let inset = Vector::new(slack, slack);
                self.enters(least + inset, greatest - inset)
                    || self.distance_outside(least, greatest) < self.radius - slack
            })
            && (self.radius <= slack || self.keeps_off_fences(lattice, slack))
    }

    /// For a radius of more than `slack`.
    pub(super) fn keeps_off_fences(self, lattice: &Lattice<'_>, slack: f64) -> bool {
        !self.meets_a_fence(lattice, |[least, greatest]| {
            self.enters(least, greatest)
                || self.distance_outside(least, greatest) < self.radius - slack
        })
    }

    /// Whether its middle line goes from one side of a thin wall to the other. It may start or end
    /// on one, unless it `goes_on` from there.
    fn crosses_a_fence(self, lattice: &Lattice<'_>, slack: f64, goes_on: bool) -> bool {
        self.meets_a_fence(lattice, |[first, last]| {
            let [before, after] = [self.from, self.to].map(|it| (last - first).cross(it - first));
            let crosses = match [before, after].map(|it| it.abs() > slack) {
                [true, true] => before * after < 0.0,
                [false, true] => false,
                [true, false] => goes_on,
                // Along a thin wall it is on neither side, and could leave by either.
                [false, false] => goes_on || self.from != self.to,
            };
            crosses
                && self.enters(first - Vector::new(slack, slack), last + Vector::new(slack, slack))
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
        self.rows(lattice)
            .any(|(row, first, last)| lattice.walls(row, first, last).any(|it| test(row, it)))
    }

    /// The same for the two ends of some thin wall.
    fn meets_a_fence(self, lattice: &Lattice<'_>, test: impl Fn([Vector; 2]) -> bool) -> bool {
        lattice.fences.is_some()
            && self
                .rows(lattice)
                .any(|(row, first, last)| lattice.fences_in(row, first, last).any(&test))
    }

    /// Each row that it can touch, with the first and the last such column.
    #[inline]
    fn rows(self, lattice: &Lattice<'_>) -> impl Iterator<Item = (i32, i32, i32)> {
        let Self { from, to, radius } = self;
        let (top, bottom) = (from.y.min(to.y), from.y.max(to.y));
        let x_at = move |y: f64| {
            from.x + (to.x - from.x) * ((y.clamp(top, bottom) - from.y) / (to.y - from.y))
        };
        let rows =
            (top - radius).max(0.0) as i32..=((bottom + radius) as i32).min(lattice.rows - 1);
        rows.map(move |row| {
            let ys = [f64::from(row) - radius, f64::from(row + 1) + radius];
            let [a, b] = if top < bottom { ys.map(x_at) } else { [from.x, to.x] };
            let (first, last) = ((a.min(b) - radius) as i32, (a.max(b) + radius) as i32);
            (row, first - 1, last.min(lattice.columns) + 1)
        })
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
