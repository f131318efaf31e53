//! The positions nearest, as the crow flies, to any of a goal's tiles.

use crate::{Point, Rect, map::Geometry};

/// The positions offered so far that are nearest to a goal.
#[derive(Debug)]
pub(crate) struct Nearest<T> {
    geometry: Geometry,
    /// As [`Geometry::remoteness`] gives it.
    distance: u128,
    pub(crate) found: Vec<T>,
}

impl<T> Nearest<T> {
    /// Keeps its findings in the memory of `found`.
    pub(crate) fn new(geometry: &Geometry, mut found: Vec<T>) -> Self {
        found.clear();
        Self { geometry: *geometry, distance: u128::MAX, found }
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
    pub(crate) fn around(
        &mut self,
        tiles: &[Point],
        bounds: Rect,
        candidate: impl Fn(Point) -> Option<T>,
    ) {
        let mut looks = 0;
        for &tile in tiles {
            if looks > bounds.area() {
                break;
            }
            // The rings are laid round the tile's image in the middle of a floor's worth of images.
            let plane = self.geometry.plane(tile);
            let (tile, [width, height]) = (plane.fold(tile), plane.periods());
            let mut window = plane.bounds.intersection(bounds);
            if width > 0 {
                (window.min.x, window.max.x) = (tile.x - width / 2, tile.x + width / 2);
            }
            if height > 0 {
                (window.min.y, window.max.y) = (tile.y - height / 2, tile.y + height / 2);
            }
            let centre = window.nearest(tile);
            // On hexagons, the way to the window and the way within it can be the same steps.
            let outside = if plane.hex.is_some() { 0 } else { tile.squared_distance(centre) };
            for radius in 0..window.width().max(window.height()) as i32 {
                if outside + (radius as u128).pow(2) > self.distance {
                    break;
                }
                for at in window.ring(centre, radius).map(|image| plane.fold(image)) {
                    looks += 1;
                    self.offer(plane.squared_distance(at, tile), || candidate(at));
                }
            }
        }
        // Many far tiles would each look over the same ground, and rings keep to one floor.
        if looks > bounds.area() || self.found.is_empty() && self.geometry.floor_height > 0 {
            self.among(tiles, bounds.points().filter_map(|at| Some((at, candidate(at)?))));
        }
    }

    /// Goes through `candidates`. If they come row by row, few are measured against every tile:
    /// one that is far from the goal shows that its neighbours are too.
    pub(crate) fn among(&mut self, tiles: &[Point], candidates: impl Iterator<Item = (Point, T)>) {
        let (mut measured, mut margin) = (Point::default(), 0.0);
        for (at, candidate) in candidates {
            let floors = [at, measured].map(|it| self.geometry.floor(it));
            if self.geometry.plane(at).distance(at, measured) < margin && floors[0] == floors[1] {
                continue;
            }
            let Some(distance) = tiles.iter().map(|&tile| self.geometry.remoteness(at, tile)).min()
            else {
                return;
            };
            self.offer(distance, || Some(candidate));
            // A little is given away, to cover rounding.
            margin = (distance as f64).sqrt() - (self.distance as f64).sqrt() - 0.01;
            if Geometry::is_across_floors(self.distance) {
                margin = 0.0;
            }
            measured = at;
        }
    }
}
