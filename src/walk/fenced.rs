//! Carrying a cone across a map that has thin walls.
//!
//! Here each wall takes its slopes out of the cone. That is slower than following runs of open
//! squares, and it may report a little more than can be seen. So it serves only the search for a
//! disc, which checks every line that it takes.

use super::{
    cone::{Cone, RAY, Sweep, Watcher},
    fences::in_row,
    lattice::SLACK,
};

impl Sweep<'_> {
    /// Takes a cone to the far side of its row, and leaves what goes further among the parts.
    pub(super) fn cross_fenced(&mut self, cone: Cone, watcher: &mut impl Watcher) {
        let (Cone { root, sign, row, .. }, lattice) = (cone, self.lattice);
        if row == 0 || row == lattice.rows - 1 {
            return;
        }
        let (line, [near, far]) = (row + (1 + sign) / 2, cone.heights());
        let [first, last] = self.columns_met(&cone, near);
        let mut lit = vec![cone.slopes];
        for [least, greatest] in lattice.boxes(row, first, last) {
            // A level wall was met on the near line already, or comes after the corners on the far one.
            if least.y < greatest.y {
                shade(&mut lit, [least.x - root.x, greatest.x - root.x], [near, far]);
            }
        }
        let reach = |[low, high]: [f64; 2]| {
            let column = |slope: f64, slack: f64| root.x + slope * far + slack;
            [
                (column(low, -SLACK).ceil() as i32).max(first),
                (column(high, SLACK) as i32).min(last + 1),
            ]
        };
        let mut columns: Vec<i32> = Vec::new();
        for [first, last] in lit.iter().copied().map(reach).filter(|it| it[0] <= it[1]) {
            let boxes =
                [line - 1, line].into_iter().flat_map(|row| lattice.boxes(row, first - 1, last));
            let ends = boxes.flatten().map(|it| it.x as i32);
            columns.extend(ends.filter(|x| (first..=last).contains(x)));
        }
        columns.sort_unstable();
        columns.dedup();
        columns
            .into_iter()
            .filter_map(|x| lattice.corner_at(x, line))
            .for_each(|it| watcher.corner(it));
        for square in lattice.fences.into_iter().flat_map(|it| in_row(&it.level, line, first, last))
        {
            shade(&mut lit, [0, 1].map(|end| f64::from(square.x + end) - root.x), [far; 2]);
        }
        // No disc follows a single ray between two walls.
        let wide = lit.into_iter().filter(|slopes| (slopes[1] - slopes[0]) * far > RAY);
        self.parts.extend(wide.map(|slopes| Cone { slopes, row: row + sign, ..cone }));
    }

    /// The first and the last square of its row that a cone can touch.
    fn columns_met(&self, cone: &Cone, near: f64) -> [i32; 2] {
        let (lattice, [left, right]) = (&self.lattice, cone.span());
        let (mut first, mut last) = ((left - SLACK).max(0.0) as i32, (right + SLACK) as i32);
        last = last.min(lattice.columns - 1);
        if near == 0.0 {
            // Level rays would otherwise meet every wall of the row.
            let (before, after) = (cone.root.x.ceil() as i32 - 1, cone.root.x as i32);
            first = first.max(lattice.run_start(before, cone.row) - 1);
            last = last.min(lattice.run_end(after, cone.row));
            let upright = lattice.fences.map_or(&[][..], |it| &it.upright);
            first = in_row(upright, cone.row, first, before).last().map_or(first, |it| it.x);
            last = in_row(upright, cone.row, after + 1, last).first().map_or(last, |it| it.x);
        }
        [first, last]
    }
}

/// Takes away the slopes that go through a box, given its offsets from the root each way.
fn shade(lit: &mut Vec<[f64; 2]>, [left, right]: [f64; 2], heights: [f64; 2]) {
    // A corner at the root itself has no slope, and `min` and `max` pass over it.
    let (low, high) =
        ((left / heights[0]).min(left / heights[1]), (right / heights[0]).max(right / heights[1]));
    for number in (0..lit.len()).rev() {
        let [first, last] = lit[number];
        if first < high && last > low && low < high {
            lit.swap_remove(number);
            let rest = [[first, low], [high, last]];
            lit.extend(rest.into_iter().filter(|it| it[1] - it[0] >= 0.0));
        }
    }
}
