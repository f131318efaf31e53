//! The positions nearest, in a straight line, to any of a goal's tiles.

use crate::{Point, Rect};

/// The positions offered so far that are nearest to a goal.
#[derive(Debug)]
pub(super) struct Nearest<T> {
    /// Squared.
    distance: u128,
    pub(super) found: Vec<T>,
}

impl<T> Nearest<T> {
    /// Keeps its findings in the memory of `found`.
    pub(super) fn new(mut found: Vec<T>) -> Self {
        found.clear();
        Self { distance: u128::MAX, found }
    }

    fn offer(&mut self, distance: u128, candidate: impl FnOnce() -> Option<T>) {
        let Some(candidate) = (distance <= self.distance).then(candidate).flatten() else { return };
        if distance < self.distance {
            self.distance = distance;
            self.found.clear();
        }
        self.found.push(candidate);
    }

    /// Looks outward from each of `tiles` until nothing nearer can turn up. A candidate may be
    /// found more than once.
    pub(super) fn around(
        &mut self,
        tiles: &[Point],
        bounds: Rect,
        candidate: impl Fn(Point) -> Option<T>,
    ) {
        let mut looks = 0;
        for &tile in tiles {
            if looks > bounds.area() {
                // Many far tiles would each look over the same ground.
                return self
                    .among(tiles, bounds.points().filter_map(|at| Some((at, candidate(at)?))));
            }
            let centre = bounds.nearest(tile);
            for radius in 0..bounds.width().max(bounds.height()) as i32 {
                if tile.squared_distance(centre) + (radius as u128).pow(2) > self.distance {
                    break;
                }
                for at in bounds.ring(centre, radius) {
                    looks += 1;
                    self.offer(at.squared_distance(tile), || candidate(at));
                }
            }
        }
    }

    /// Goes through `candidates`. If they come row by row, few are measured against every tile:
    /// one that is far from the goal shows that its neighbours are too.
    pub(super) fn among(&mut self, tiles: &[Point], candidates: impl Iterator<Item = (Point, T)>) {
        let (mut measured, mut margin) = (Point::default(), 0.0);
        for (at, candidate) in candidates {
            if at.distance(measured) < margin {
                continue;
            }
            let Some(distance) = tiles.iter().map(|tile| tile.squared_distance(at)).min() else {
                return;
            };
            self.offer(distance, || Some(candidate));
            // A little is given away, to cover rounding.
            margin = (distance as f64).sqrt() - (self.distance as f64).sqrt() - 0.01;
            measured = at;
        }
    }
}
