//! What can be seen from a point: cones of rays, carried across the map a row at a time.
//!
//! The intervals that a cone cuts from each line are the search nodes of Harabor, Grastien, Öz and
//! Aksakalli, "Optimal Any-Angle Pathfinding In Practice", 2016. Here a cone runs several rows
//! between visits to the queue, so most of them end at a wall without ever entering it.

use super::lattice::{Corner, Lattice, SLACK};
use crate::types::vector::Vector;

/// A cone that is narrower than this where it passes a corner is a single ray.
pub(super) const RAY: f64 = 1e-11;

/// The slopes of every ray that goes up, or down.
pub(super) const ALL_SLOPES: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// The rays from `root` between two slopes, about to cross a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    pub(super) root: Vector,
    /// The least and the greatest change of x for each row crossed.
    pub(super) slopes: [f64; 2],
    /// 1 if it goes down, and -1 if up.
    pub(super) sign: i32,
    pub(super) row: i32,
    /// The x of the two ends of the open squares that it enters.
    pub(super) run: [i32; 2],
}

impl Cone {
    /// None if it would start into a wall.
    #[inline]
    pub(super) fn new(
        lattice: &Lattice<'_>,
        root: Vector,
        sign: i32,
        slopes: [f64; 2],
    ) -> Option<Self> {
        let (x, y) = (root.x as i32, root.y as i32);
        let row = y - i32::from(sign < 0 && f64::from(y) >= root.y);
        if lattice.fences.is_some() {
            return Some(Self { root, slopes, sign, row, run: [0, lattice.columns] });
        }
        let x = x - i32::from(f64::from(x) >= root.x && !lattice.is_open(x, row));
        let run = || [lattice.run_start(x, row), lattice.run_end(x, row)];
        lattice.is_open(x, row).then(|| Self { root, slopes, sign, row, run: run() })
    }

    /// How far it has come from the root's row.
    #[inline]
    pub(super) fn height(&self) -> f64 {
        (f64::from(self.row + (1 - self.sign) / 2) - self.root.y).abs()
    }

    /// How far from the root it enters its row, and leaves it.
    #[inline]
    pub(super) fn heights(&self) -> [f64; 2] {
        let far = (f64::from(self.row + (1 + self.sign) / 2) - self.root.y).abs();
        [(far - 1.0).max(0.0), far]
    }

    /// The least and the greatest x that it reaches in its row.
    pub(super) fn span(&self) -> [f64; 2] {
        let ([near, far], [low, high]) = (self.heights(), self.slopes);
        // A level ray has no x at height zero, and `min` and `max` pass over that.
        let (left, right) = ((low * near).min(low * far), (high * near).max(high * far));
        [
            (self.root.x + left).max(self.run[0].into()),
            (self.root.x + right).min(self.run[1].into()),
        ]
    }

    /// No way from the root to `goal` is shorter, if it goes on through this cone.
    #[inline]
    pub(super) fn least_length(&self, goal: Vector) -> f64 {
        let height = self.height();
        let beyond = ((goal.y - self.root.y) * f64::from(self.sign) - height).abs();
        let goal = Vector::new(goal.x - self.root.x, height + beyond);
        let slope = (goal.x / goal.y).max(self.slopes[0]).min(self.slopes[1]);
        let gate = Vector::new(slope * height, height);
        gate.length() + gate.distance(goal)
    }

    #[inline(always)]
    fn holds(&self, at: Vector) -> bool {
        let height = (at.y - self.root.y) * f64::from(self.sign);
        let [left, right] = self.slopes.map(|slope| self.root.x + slope * height);
        height > 0.0
            && at.x >= left.max(self.run[0].into()) - SLACK
            && at.x <= right.min(self.run[1].into()) + SLACK
    }
}

/// Who is told what a cone finds.
pub(super) trait Watcher {
    fn corner(&mut self, corner: Corner);
    /// Is given the position and the number of one of the targets.
    fn target(&mut self, at: Vector, number: usize);
    /// Sees each cone just before it crosses a row.
    #[inline(always)]
    fn crossing(&mut self, _cone: &Cone) {}
    /// Takes a cone that has crossed its share of rows.
    fn pause(&mut self, cone: Cone);
}

/// Looks for corners and targets.
pub(super) struct Sweep<'a> {
    pub(super) lattice: Lattice<'a>,
    /// From the top down.
    targets: &'a [(Vector, usize)],
    /// The first and the last row that holds or touches a target.
    target_rows: [i32; 2],
    /// The parts of a cone that walls have split off.
    pub(super) parts: Vec<Cone>,
    /// How many times a cone has crossed a row.
    pub(super) crossings: u64,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(lattice: Lattice<'a>, targets: &'a [(Vector, usize)]) -> Self {
        let ends = targets.first().zip(targets.last());
        let target_rows = ends.map_or([0, -1], |(a, b)| [a.0.y.ceil() as i32 - 1, b.0.y as i32]);
        Self { lattice, targets, target_rows, parts: Vec::new(), crossings: 0 }
    }

    /// The targets from one y down to another.
    #[inline]
    fn targets_between(&self, top: f64, bottom: f64) -> impl Iterator<Item = (Vector, usize)> {
        let below = &self.targets[self.targets.partition_point(|it| it.0.y < top)..];
        below.iter().copied().take_while(move |it| it.0.y <= bottom)
    }

    /// Looks every way from any position.
    pub(super) fn around(&mut self, root: Vector, watcher: &mut impl Watcher) {
        for sign in [-1, 1] {
            self.look(root, sign, ALL_SLOPES, watcher);
            if root.y.fract() == 0.0 {
                self.along(root, sign, watcher);
            }
        }
        for (at, number) in self.targets_between(root.y, root.y).filter(|_| root.y.fract() > 0.0) {
            let end = self.lattice.run_end(root.x.min(at.x) as i32, root.y as i32);
            if end >= root.x.max(at.x).ceil() as i32 {
                watcher.target(at, number);
            }
        }
    }

    /// Looks left or right along the line that `root` is on, as far as the first corner.
    #[inline]
    pub(super) fn along(&self, root: Vector, sign: i32, watcher: &mut impl Watcher) {
        let (x, line) = (root.x as i32, root.y as i32);
        let behind = x + i32::from(sign < 0 && f64::from(x) < root.x);
        let (mut corner, mut end) = self.lattice.slide(behind, line, sign);
        if self.lattice.fences.is_some() {
            corner = self.lattice.corner_along(behind, line, sign);
            end = corner.map_or(sign * self.lattice.columns, |it| it.x);
        }
        for (at, number) in self.targets_between(root.y, root.y) {
            if (at.x - root.x) * (f64::from(end) - at.x) >= 0.0 {
                watcher.target(at, number);
            }
        }
        if let Some(corner) = corner {
            watcher.corner(corner);
        }
    }

    /// Looks up or down from `root`, between two slopes.
    #[inline]
    pub(super) fn look(
        &mut self,
        root: Vector,
        sign: i32,
        slopes: [f64; 2],
        watcher: &mut impl Watcher,
    ) {
        if let Some(cone) = Cone::new(&self.lattice, root, sign, slopes) {
            self.advance(cone, watcher);
        }
    }

    /// Carries a cone on. Its share of rows grows with its height, which keeps its visits to the
    /// queue few and the rows crossed in vain a small part of all.
    pub(super) fn advance(&mut self, mut cone: Cone, watcher: &mut impl Watcher) {
        let last_row = cone.row + cone.sign * (6 + cone.height() as i32 / 2);
        loop {
            let goes_on = if cone.row == last_row {
                watcher.pause(cone);
                false
            } else if self.lattice.fences.is_some() {
                self.report(&cone, watcher);
                self.cross_fenced(cone, watcher);
                false
            } else {
                self.report(&cone, watcher);
                self.cross(&mut cone, watcher)
            };
            if !goes_on {
                let Some(part) = self.parts.pop() else { return };
                cone = part;
            }
        }
    }

    /// Shows the watcher a cone that is about to cross its row, and the targets that it holds there.
    #[inline(always)]
    fn report(&mut self, cone: &Cone, watcher: &mut impl Watcher) {
        self.crossings += 1;
        watcher.crossing(cone);
        if (self.target_rows[0]..=self.target_rows[1]).contains(&cone.row) {
            let targets = self.targets_between(cone.row.into(), (cone.row + 1).into());
            targets
                .filter(|it| cone.holds(it.0))
                .for_each(|(at, number)| watcher.target(at, number));
        }
    }

    /// Takes a cone to the far side of its row. False if no part of it goes further.
    #[inline(always)]
    fn cross(&mut self, cone: &mut Cone, watcher: &mut impl Watcher) -> bool {
        let Cone { root, mut slopes, sign, row, run: [start, end] } = *cone;
        let (y, row) = (row + (1 + sign) / 2, row + sign);
        let height = (f64::from(y) - root.y).abs();
        let slope_to = |x: i32| (f64::from(x) - root.x) / height;
        let [left, right] = slopes.map(|slope| root.x + slope * height);
        if left > f64::from(end) + SLACK || right < f64::from(start) - SLACK {
            return false;
        }
        // The first and the last lattice point that it reaches on the line.
        let (mut first, mut last) = (start, end);
        if left < f64::from(start) {
            slopes[0] = slope_to(start);
        } else {
            first = (left + (1.0 - SLACK)) as i32;
        }
        if right > f64::from(end) {
            slopes[1] = slope_to(end);
        } else {
            last = (right + SLACK) as i32;
        }

        // Only squares beside the run are entered, so no ray slips between two walls that touch.
        let (lattice, last_square) = (&self.lattice, last.min(end - 1));
        let (first_square, mut goes_on) = ((first - 1).max(start), false);
        let mut x = lattice.wall_end(first_square, last_square, row);
        while x <= last_square {
            let run = [
                if x == first_square { lattice.run_start(x, row) } else { x },
                lattice.run_end(x, row),
            ];
            let (mut slopes, mut grazes) = (slopes, false);
            let mut found = |x: i32, wall: [i32; 2]| {
                grazes = true;
                watcher.corner(Corner { x, y, wall });
            };
            if run[0] > start && run[0] >= first {
                found(run[0], [-1, sign]);
                slopes[0] = slope_to(run[0]);
            } else if run[0] < start && first == start {
                found(start, [-1, -sign]);
            }
            if run[1] < end && run[1] <= last {
                found(run[1], [1, sign]);
                slopes[1] = slope_to(run[1]);
            } else if run[1] > end && last == end {
                found(end, [1, -sign]);
            }
            // A single ray goes on from the corner that it grazes, so need not go on from here.
            if !grazes || (slopes[1] - slopes[0]) * height > RAY {
                if goes_on {
                    self.parts.push(*cone);
                }
                (cone.slopes, cone.row, cone.run, goes_on) = (slopes, row, run, true);
            }
            x = lattice.wall_end(run[1] + 1, last_square, row);
        }
        goes_on
    }
}
