//! Whether a unit has arrived, and where it could.

use std::ops::ControlFlow;

use super::goal::Kind;
use crate::{
    Goal, NoPath, Point, Rect,
    map::{NavMap, Passability, Plane, Seen},
    types::cost::fits,
};

/// The positions that could be next to, or in range of, a goal's target.
pub(crate) struct Surroundings {
    pub(crate) plane: Plane,
    /// Holds one image of each.
    pub(crate) area: Rect,
    /// A tile of the target.
    pub(crate) centre: Point,
}

impl Surroundings {
    /// The positions themselves, as rectangles of the map.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Rect> + use<> {
        self.plane.pieces(self.area)
    }
}

impl Goal<'_> {
    pub(crate) fn is_next_to(&self) -> bool {
        matches!(self.0, Kind::NextTo(_) | Kind::Around { .. })
    }

    /// None for a goal that has no target to be around.
    #[inline]
    pub(crate) fn surroundings(&self, map: &NavMap) -> Result<Option<Surroundings>, NoPath> {
        let (target, reach) = match self.0 {
            Kind::NextTo(target) => (Rect::at(target), 1),
            Kind::Around { building, .. } => (building, 1),
            Kind::InRange { target, range, .. } => {
                (Rect::at(target), (range * (1.0 + 1e-9)) as i32)
            }
            _ => return Ok(None),
        };
        let (plane, centre) = home(map, target).ok_or(NoPath::GoalOutside)?;
        let reach = match plane.tiling.reach() {
            1 => reach,
            rows => reach.saturating_add(1).saturating_mul(rows),
        };
        let area = plane.clip(map.rules().covering(target.grown(reach, reach)));
        Ok(Some(Surroundings { plane, area, centre }))
    }

    /// Whether a unit at `position` has arrived.
    pub(crate) fn accepts(&self, map: &NavMap, position: Point) -> bool {
        match &self.0 {
            Kind::Tile(_) | Kind::Tiles(_) => self.positions().binary_search(&position).is_ok(),
            Kind::Matching(accepts) => accepts(position),
            Kind::NextTo(target) => is_next_to(map, position, *target),
            Kind::Around { building, .. } => {
                let Some((plane, _)) = home(map, *building) else { return false };
                let square = map.rules().square(position);
                let parts = |area: Rect| {
                    plane.pieces(*building).flat_map(move |part| {
                        plane.pieces(area).map(move |it| it.intersection(part))
                    })
                };
                plane.bounds.contains(position)
                    && parts(square).all(Rect::is_empty)
                    && parts(square.grown(plane.tiling.reach(), plane.tiling.reach()))
                        .flat_map(Rect::points)
                        .any(|tile| is_next_to(map, position, tile))
            }
            Kind::InRange { is_opaque: None, .. } => self.is_in_range(map, position),
            Kind::InRange { target, is_opaque: Some(is_opaque), .. } => {
                let sight =
                    Passability { map, walls: Some(map.links()), is_open: |at| !is_opaque(at) };
                // Cast from the target, no line is longer than the target's own view.
                self.is_in_range(map, position)
                    && facing(map, position, *target, |plane, eye| {
                        sight.sees_image(plane, *target, eye)
                    })
            }
        }
    }

    /// For a goal of sight, visits each position from which the target is in sight, some more than
    /// once. It takes as long as the target's field of view, however great the range.
    pub(crate) fn visit_viewpoints(
        &self,
        map: &NavMap,
        mut visit: impl FnMut(Point) -> ControlFlow<()>,
    ) -> Option<ControlFlow<()>> {
        let Kind::InRange { target, range, is_opaque: Some(is_opaque) } = &self.0 else {
            return None;
        };
        let (plane, back) = (map.geometry().plane(*target), map.rules().size - 1);
        // Along one axis, the positions whose nearest tile to the target is this one.
        let facing = |tile: i32, target: i32| {
            (
                tile - if tile > target { 0 } else { back },
                tile - if tile < target { back } else { 0 },
            )
        };
        Some(map.look_from(Rect::at(*target), *range, &**is_opaque, &mut |image, seen| {
            let ((left, right), (top, bottom)) =
                (facing(image.x, target.x), facing(image.y, target.y));
            let all = Rect::between((left, top), (right, bottom)).points().map(|it| plane.fold(it));
            // Round a seam, another tile of a large unit may be nearer.
            let sees = |&at: &Point| {
                seen == Seen::Centre
                    && plane.bounds.contains(at)
                    && (back == 0 || !map.wraps() || self.accepts(map, at))
            };
            all.filter(sees).try_for_each(&mut visit)
        }))
    }

    /// Whether this is a goal with a range, and `position` is within it.
    fn is_in_range(&self, map: &NavMap, position: Point) -> bool {
        let Kind::InRange { target, range, .. } = self.0 else { return false };
        facing(map, position, target, |plane, eye| fits(plane.distance(eye, target), range))
    }
}

/// The floor of a target's first tile on the map, and that tile.
fn home(map: &NavMap, target: Rect) -> Option<(Plane, Point)> {
    let on_map =
        Some(target.intersection(map.layout().bounds())).filter(|part| !part.is_empty())?;
    Some((map.geometry().plane(on_map.min), on_map.min))
}

/// Whether `test` holds of the unit's tile that is nearest to a target on its floor. That tile is
/// given as the image nearest to the target; from half way round there are several to try.
fn facing(
    map: &NavMap,
    position: Point,
    target: Point,
    test: impl Fn(&Plane, Point) -> bool,
) -> bool {
    let (plane, square) = (map.geometry().plane(position), map.rules().square(position));
    if plane.wrap.is_none() {
        return plane.bounds.contains(target) && test(&plane, square.nearest(target));
    }
    plane.bounds.contains(target)
        && plane
            .nearest_images(square, target)
            .any(|image| test(&plane, square.nearest(image) + (target - image)))
}

fn is_next_to(map: &NavMap, position: Point, target: Point) -> bool {
    let reach = if map.rules().is_four_way() { 1 } else { 2 };
    let is_open = |at: Point| map.tiles().weight(at).is_some();
    facing(map, position, target, |plane, hand| {
        (1..=reach).contains(&plane.squared_distance(hand, target))
            && Passability { map, walls: Some(map.links()), is_open }
                .sees_image(plane, target, hand)
    })
}
