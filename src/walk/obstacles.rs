//! The walls of a lattice, joined into obstacles wherever a disc cannot pass between them.
//!
//! Two positions are parted just when some loop of joined walls has one inside and the other
//! outside. Such a loop crosses the line between them an odd number of times. So each wall has two
//! members in the sets, and a join that crosses the line swaps them.

use bitvec::vec::BitVec;

use super::lattice::{Lattice, SLACK};
use crate::{map::tables::UnionFind, types::vector::Vector};

/// An obstacle is left out of the outline if going round it would add fewer tiles than this.
const LEAST_DETOUR: f64 = 2.0;

/// The least and the greatest corner.
type Box2 = [Vector; 2];

pub(super) struct Obstacles {
    walls: Vec<Box2>,
    /// The number of each wall's obstacle.
    owners: Vec<u32>,
    /// The gaps straight across which the disc's middle cannot be, each with a wall beside it.
    gaps: Vec<(Box2, usize)>,
    /// Whether no way on foot joins the two ends.
    pub(super) part_the_ends: bool,
}

impl Obstacles {
    pub(super) fn new(lattice: &Lattice<'_>, radius: f64, ends: [Vector; 2]) -> Self {
        let (mut walls, mut rows) = (Vec::<Box2>::new(), vec![0]);
        for row in 0..lattice.rows {
            walls.extend(lattice.boxes(row, 0, lattice.columns));
            walls[rows[row as usize]..]
                .sort_by(|a, b| (a[0].x + a[1].x).total_cmp(&(b[0].x + b[1].x)));
            rows.push(walls.len());
        }
        let (mut sets, mut gaps) = (UnionFind::new(2 * walls.len() as u32), Vec::new());
        let width = (2.0 * (radius - 2.0 * SLACK)).max(SLACK);
        // A thin wall may lie along a thick one, and so be out of order by as much as that is long.
        let later_ends: Vec<f64> = rows
            .windows(2)
            .flat_map(|row| {
                walls[row[0]..row[1]].iter().scan(0.0, |end: &mut f64, wall| {
                    *end = end.max(wall[1].x);
                    Some(*end)
                })
            })
            .collect();
        for (number, &wall) in walls.iter().enumerate() {
            let below = rows[wall[0].y as usize..].windows(2).take(2 + width as usize);
            for row in below {
                let before =
                    later_ends[row[0]..row[1]].partition_point(|&end| end <= wall[0].x - width);
                let others = (row[0] + before).max(number + 1)..row[1];
                for other in others.take_while(|&it| walls[it][0].x < wall[1].x + width) {
                    let [from, to] = nearest_points(wall, walls[other]);
                    if from.distance(to) >= width {
                        continue;
                    }
                    let line = [middle(wall), from, to, middle(walls[other])];
                    let swaps = line.windows(2).filter(|it| crosses([it[0], it[1]], ends)).count();
                    for side in 0..2 {
                        sets.join(
                            (2 * number + side) as u32,
                            (2 * other + (side + swaps) % 2) as u32,
                        );
                    }
                    gaps.extend(gap(wall, walls[other]).map(|it| (it, number)));
                }
            }
        }
        let numbers = sets.into_numbers().0;
        let pairs = numbers.as_chunks().0.iter();
        let part_the_ends = pairs.clone().any(|[a, b]| a == b);
        Self { walls, owners: pairs.map(|&[a, b]| a.min(b)).collect(), gaps, part_the_ends }
    }

    /// The open squares of a lattice that has only the obstacles which lengthen a way between the
    /// ends by much, with their gaps filled. Also the share of the walls that it keeps.
    pub(super) fn outline(&self, lattice: &Lattice<'_>, ends: [Vector; 2]) -> (BitVec, f64) {
        let mut bounds: Vec<Option<Box2>> = vec![None; 2 * self.walls.len()];
        for (&[least, greatest], &owner) in self.walls.iter().zip(&self.owners) {
            let [a, b] = bounds[owner as usize].get_or_insert([least, greatest]);
            *a = Vector::new(a.x.min(least.x), a.y.min(least.y));
            *b = Vector::new(b.x.max(greatest.x), b.y.max(greatest.y));
        }
        let matters = |wall: usize| {
            bounds[self.owners[wall] as usize].is_some_and(|[least, greatest]| {
                let [a, b] = ends.map(|end| end.clamped(least, greatest).distance(end));
                let extent = (greatest.x - least.x).max(greatest.y - least.y);
                extent * extent / (extent + a.min(b)) >= LEAST_DETOUR
            })
        };
        let (columns, mut kept) = (lattice.columns as usize, 0);
        let mut open = BitVec::repeat(true, columns * lattice.rows as usize);
        let walls = self.walls.iter().copied().zip(0..).chain(self.gaps.iter().copied());
        for ([least, greatest], _) in walls.filter(|it| matters(it.1)) {
            for row in least.y as usize..greatest.y as usize {
                open[row * columns..][least.x as usize..greatest.x as usize].fill(false);
            }
            kept += 1;
        }
        (open, f64::from(kept) / self.walls.len() as f64)
    }
}

fn middle([least, greatest]: Box2) -> Vector {
    (least + greatest) * 0.5
}

/// The point of each box that is nearest to the other.
fn nearest_points(a: Box2, b: Box2) -> [Vector; 2] {
    let from = b[0].clamped(a[0], a[1]);
    [from, from.clamped(b[0], b[1])]
}

/// The squares straight between two boxes, if they face each other.
fn gap(a: Box2, b: Box2) -> Option<Box2> {
    let inner = [
        Vector::new(a[0].x.max(b[0].x), a[0].y.max(b[0].y)),
        Vector::new(a[1].x.min(b[1].x), a[1].y.min(b[1].y)),
    ];
    let overlap = inner[1] - inner[0];
    (overlap.x * overlap.y < 0.0).then(|| {
        let [a, b] = inner;
        [Vector::new(a.x.min(b.x), a.y.min(b.y)), Vector::new(a.x.max(b.x), a.y.max(b.y))]
    })
}

/// Whether a short line crosses that between the ends. A point on it counts as on one side.
fn crosses([a, b]: [Vector; 2], [start, goal]: [Vector; 2]) -> bool {
    let is_left = |at: Vector| (goal - start).cross(at - start) > 0.0;
    is_left(a) != is_left(b) && (b - a).cross(start - a) * (b - a).cross(goal - a) < 0.0
}
