//! The positions nearest, as the crow flies, to any of a goal's tiles.

use crate::{Point, Rect, Tiling, map::Geometry};

/// Rings that have come this far without an answer would be crossing empty ground.
const MAX_LOOKS: usize = 2048;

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

    /// Looks outward from each of `tiles` until nothing nearer can turn up. If that is far, it turns to
    /// `areas`, which hold every candidate. A candidate may be found more than once.
    pub(crate) fn around(
        &mut self,
        tiles: &[Point],
        bounds: Rect,
        areas: impl FnOnce() -> Vec<Rect>,
        candidate: impl Fn(Point) -> Option<T>,
    ) {
        let mut looks = 0;
        for &tile in tiles {
            if looks > MAX_LOOKS {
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
            // On staggered tiles, the way to the window and the way within it can be the same steps.
            let outside =
                if plane.tiling == Tiling::Squares { tile.squared_distance(centre) } else { 0 };
            let reach = plane.tiling.reach() as u128;
            for radius in 0..window.width().max(window.height()) as i32 {
                if looks > MAX_LOOKS || outside + (radius as u128).pow(2) / reach > self.distance {
                    break;
                }
                for at in window.ring(centre, radius).map(|image| plane.fold(image)) {
                    looks += 1;
                    self.offer(plane.squared_distance(at, tile), || candidate(at));
                }
            }
        }
        // Rings keep to one floor.
        if looks > MAX_LOOKS || self.found.is_empty() && self.geometry.floor_height > 0 {
            let geometry = self.geometry;
            let areas = areas().into_iter().map(|area| area.intersection(bounds));
            let areas =
                areas.filter(|area| !area.is_empty()).flat_map(|area| geometry.around(area, 0, 0));
            let mut areas: Vec<(u128, Rect)> =
                areas.map(|area| (self.least(tiles, area), area)).collect();
            areas.sort_by_key(|area| area.0);
            for (least, area) in areas {
                if least <= self.distance {
                    self.among(tiles, area.points().filter_map(|at| Some((at, candidate(at)?))));
                }
            }
        }
    }

    /// No position of an area on one floor is nearer than this to any of `tiles`.
    pub(crate) fn least(&self, tiles: &[Point], area: Rect) -> u128 {
        let least = |&tile: &Point| {
            if self.geometry.is_plain() {
                return tile.squared_distance(area.nearest(tile));
            }
            let across =
                (area.width() + area.height()) as u128 * self.geometry.whole.tiling.reach() as u128;
            Geometry::nearer_by(self.geometry.remoteness(area.min, tile), across)
        };
        tiles.iter().map(least).min().unwrap_or(0)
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
