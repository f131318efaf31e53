//! Arrays with room to grow.
//!
//! A *capacity* is the rectangle that an array has entries for, row by row. A map that has never been
//! resized fills its capacity. One that grows gets room to spare, as a `Vec` does, so that its entries
//! move only now and then.

use std::ops::Range;

use crate::{Point, Rect};

/// A capacity's corner moves by multiples of this, so that tables of square chunks stay aligned.
pub(crate) const ALIGNMENT: i32 = 64;

/// The capacity for a map whose bounds change from `old` to `new`. It is `capacity` if that will do.
pub(crate) fn capacity_for(capacity: Rect, old: Rect, new: Rect) -> Rect {
    let fits = capacity.intersection(new) == new;
    let slack = 4 * ALIGNMENT as usize;
    if fits && capacity.area() <= 4 * (new.width() + slack) * (new.height() + slack) {
        return capacity;
    }
    // A quarter more on each side that is growing. A map that slides may well slide back.
    let along = |of: fn(Point) -> i32| {
        let [capacity, old, new] =
            [capacity, old, new].map(|it| [of(it.min), of(it.max)].map(i64::from));
        let (room, alignment) = ((new[1] - new[0]) / 4, i64::from(ALIGNMENT));
        let slides = (new[0] - old[0]).signum() * (new[1] - old[1]).signum() > 0;
        let before =
            if slides || new[0] < old[0] { room } else { (new[0] - capacity[0]).clamp(0, room) };
        let after =
            if slides || new[1] > old[1] { room } else { (capacity[1] - new[1]).clamp(0, room) };
        let first = capacity[0] + (new[0] - before - capacity[0]).div_euclid(alignment) * alignment;
        (first as i32, (new[1] + after) as i32)
    };
    let (x, y) = (along(|at| at.x), along(|at| at.y));
    Rect { min: Point::new(x.0, y.0), max: Point::new(x.1, y.1) }
}

/// Where each row of `area` is, in an array whose capacity holds it.
pub(crate) fn rows_in(
    capacity: Rect,
    area: Rect,
) -> impl ExactSizeIterator<Item = Range<usize>> + DoubleEndedIterator + Clone {
    let ((column, top), width) = (capacity.min.delta(area.min), area.width());
    (0..area.height()).map(move |row| {
        let first = (top as usize + row) * capacity.width() + column as usize;
        first..first + width
    })
}

/// Lays an array out for a `new` capacity, in the same memory where it can. The entries of `kept`, which
/// lies in both capacities, stay with their points, and all others become `filler`.
pub(crate) fn reallocate<T: Clone>(
    items: &mut Vec<T>,
    [old, new]: [Rect; 2],
    kept: Rect,
    filler: &T,
) {
    let (length, first_new) = (new.area(), items.len());
    items.reserve_exact(length.saturating_sub(items.len()));
    items.resize(length.max(items.len()), filler.clone());
    let moves = rows_in(old, kept).zip(rows_in(new, kept));
    // No row may land on one that has yet to move.
    for (from, to) in moves.clone().filter(|(from, to)| to.start < from.start) {
        items[to.start..from.end].shift(from.len(), false);
    }
    for (from, to) in moves.rev().filter(|(from, to)| to.start > from.start) {
        items[from.start..to.end].shift(from.len(), true);
    }
    items.truncate(length);
    let mut gap = 0;
    for row in rows_in(new, kept).chain(std::iter::once(length..length)) {
        items[gap..row.start].fill(filler.clone());
        gap = row.end;
    }
    if length < first_new {
        items.shrink_to_fit();
    }
}

trait Shift {
    /// Moves `count` items from one end to the other, and leaves the rest in any order.
    fn shift(&mut self, count: usize, is_forward: bool);
}

impl<T> Shift for [T] {
    fn shift(&mut self, count: usize, is_forward: bool) {
        let length = self.len();
        if 2 * count <= length {
            let (first, last) = self.split_at_mut(length - count);
            first[..count].swap_with_slice(last);
        } else if is_forward {
            self.rotate_left(count);
        } else {
            self.rotate_right(count);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_stay_with_their_points() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let [old, new] = [(); 2].map(|()| {
                Rect::new(
                    (random.i32(-4..4), random.i32(-4..4)),
                    random.usize(1..12),
                    random.usize(1..12),
                )
            });
            let kept = old.intersection(new).grown(0, -random.i32(0..2));
            let mut items: Vec<Option<Point>> = old.points().map(Some).collect();
            reallocate(&mut items, [old, new], kept, &None);
            assert!(items.into_iter().eq(new.points().map(|at| kept.contains(at).then_some(at))));
        }
    }
}
