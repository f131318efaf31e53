//! Converting between translations, tiles and tilepath's real positions.

use bevy_math::{DVec2, Vec3};
use tilepath::{Pathfinder, Point, Rect, Tiling};

use crate::TileLayout;

/// A unit this far below a floor is still on it, whatever the rounding.
const SLACK: f32 = 1e-3;

/// Where a unit's middle is. Real positions have the floors' rows one after another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub(crate) position: DVec2,
    pub(crate) floor: usize,
}

/// What a place means. If any of it changes, units have to be located again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    layout: TileLayout,
    tiling: Tiling,
    size: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection<'a> {
    pub(crate) frame: Frame,
    bounds: Rect,
    floors: &'a [Vec3],
}

impl<'a> Projection<'a> {
    pub(crate) fn new(pathfinder: &Pathfinder, layout: TileLayout, floors: &'a [Vec3]) -> Self {
        let frame = Frame { layout, tiling: pathfinder.tiling(), size: pathfinder.size() };
        Self { frame, bounds: pathfinder.bounds(), floors }
    }

    /// The same, for a unit of another size than the pathfinder's.
    pub(crate) fn sized(self, size: usize) -> Self {
        Self { frame: Frame { size, ..self.frame }, ..self }
    }

    fn rows_per_floor(&self) -> i32 {
        (self.bounds.height() / self.floors.len().max(1)).max(1) as i32
    }

    /// Whether there is one offset for each floor, or none at all.
    pub(crate) fn suits_floors(&self, pathfinder: &Pathfinder) -> bool {
        // Tiles on different floors have no distance.
        let corner = self.bounds.origin();
        let is_ground =
            |row: i32| pathfinder.distance(corner, (corner.x, corner.y + row)).is_some();
        self.floors.is_empty()
            || is_ground(self.rows_per_floor() - 1) && !is_ground(self.rows_per_floor())
    }

    fn floor_of(&self, tile: Point) -> usize {
        let row = tile.y.saturating_sub(self.bounds.origin().y).max(0);
        ((row / self.rows_per_floor()) as usize).min(self.floors.len().saturating_sub(1))
    }

    fn centre(&self, tile: Point) -> DVec2 {
        self.frame.tiling.centre_of(tile).into()
    }

    /// The real position at which the layout's origin lies on a floor.
    fn origin(&self, floor: usize) -> DVec2 {
        let row = floor as i32 * self.rows_per_floor();
        DVec2::new(self.centre(Point::new(0, 0)).x, self.centre(Point::new(0, row)).y)
    }

    fn offset(&self, floor: usize) -> Vec3 {
        self.floors.get(floor).copied().unwrap_or_default()
    }

    fn height(&self, floor: usize) -> f32 {
        self.offset(floor).dot(self.frame.layout.up())
    }

    /// Where a translation is. Of floors that lie in one place, the `last` is preferred.
    pub(crate) fn locate(&self, translation: Vec3, last: usize) -> Option<Place> {
        let on = |floor: usize| {
            let offset = self.frame.layout.measure(translation - self.offset(floor))?;
            Some(Place { position: offset + self.origin(floor), floor })
        };
        let ground = on(0)?;
        if self.floors.len() < 2 {
            return Some(ground);
        }
        let holds = |place: &Place| {
            let tile = self.tile(place.position);
            self.bounds.contains(tile) && self.floor_of(tile) == place.floor
        };
        let above = |place: &Place| {
            translation.dot(self.frame.layout.up()) - self.height(place.floor) + SLACK
        };
        let best = (0..self.floors.len()).filter_map(on).filter(holds).min_by(|a, b| {
            let under = (above(a) < 0.0).cmp(&(above(b) < 0.0));
            under
                .then(above(a).abs().total_cmp(&above(b).abs()))
                .then((a.floor != last).cmp(&(b.floor != last)))
        });
        // Beyond the last row of one floor lies no tile, and not the first row of the next.
        let outside = self.centre(Point::new(0, self.bounds.origin().y.saturating_sub(2))).y;
        Some(best.unwrap_or(Place { position: ground.position.with_y(outside), floor: 0 }))
    }

    /// The translation of a place, at the height of its floor.
    pub(crate) fn translation(&self, place: Place) -> Vec3 {
        self.frame.layout.place(Vec3::ZERO, place.position - self.origin(place.floor))
            + self.offset(place.floor)
    }

    /// Moves a unit that is on floor `from` to a place, at the same height above the floor.
    pub(crate) fn moved(&self, translation: Vec3, from: usize, to: Place) -> Vec3 {
        let up = self.frame.layout.up();
        let climb = self.height(to.floor) - self.height(from);
        Vec3::select(up.cmpgt(Vec3::ZERO), translation + up * climb, self.translation(to))
    }

    /// From the middle of a unit's top left tile to its own.
    pub(crate) fn reach(&self) -> f64 {
        self.frame.size.saturating_sub(1) as f64 / 2.0
    }

    /// The place of a unit that stands at a tile.
    pub(crate) fn middle(&self, tile: Point) -> Place {
        self.near(tile, self.centre(tile) + self.reach())
    }

    /// A real position on the floor of a tile.
    pub(crate) fn near(&self, tile: Point, position: DVec2) -> Place {
        Place { position, floor: self.floor_of(tile) }
    }

    pub(crate) fn tile(&self, position: DVec2) -> Point {
        self.frame.tiling.tile_at(position - self.reach())
    }

    /// As [`tile`](Self::tile), but a unit on the very edge of the tile that it was `last` on is
    /// still there. Otherwise one that cuts a corner could be taken to be inside the wall.
    pub(crate) fn tile_after(&self, position: DVec2, last: Option<Point>) -> Point {
        let inwards = last.map_or(DVec2::ZERO, |last| self.middle(last).position - position);
        self.tile(position + inwards.clamp_length_max(0.01))
    }
}

/// Where a unit is, more exactly than its translation says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Whereabouts {
    pub(crate) place: Place,
    /// The translation that the place was last known to stand for.
    seen: Option<(Vec3, Frame)>,
}

impl Whereabouts {
    /// Takes up any move that the game has made, and says whether there was one. None if the
    /// translation has no place.
    pub(crate) fn follow(&mut self, projection: &Projection, translation: Vec3) -> Option<bool> {
        if self.seen == Some((translation, projection.frame)) {
            return Some(false);
        }
        let place = projection.locate(translation, self.place.floor)?;
        let only_height_differs = self.seen.is_some_and(|seen| seen.1 == projection.frame)
            && place.floor == self.place.floor
            && projection.moved(translation, place.floor, self.place) == translation;
        self.seen = Some((translation, projection.frame));
        if !only_height_differs {
            self.place = place;
        }
        Some(!only_height_differs)
    }

    /// Goes to a place, and gives the new translation.
    pub(crate) fn go(&mut self, projection: &Projection, translation: Vec3, to: Place) -> Vec3 {
        if to == self.place {
            return translation;
        }
        let translation = projection.moved(translation, self.place.floor, to);
        *self = Self { place: to, seen: Some((translation, projection.frame)) };
        translation
    }
}
