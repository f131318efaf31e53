//! The nearest place where a disc fits.
//!
//! The places where it fits are bounded by lines and arcs, a radius from the walls. So the nearest
//! is the position itself, its foot on one of those, or a point where two of them meet.

use super::{
    clearance::Capsule,
    lattice::{Lattice, SLACK},
};
use crate::{Point, Rect, types::vector::Vector};

/// The position in one square that is nearest to `target`, of those where the disc fits and that
/// `accepts`. The radius is more than zero.
pub(super) fn fit_in(
    lattice: &Lattice<'_>,
    square: Point,
    target: Vector,
    radius: f64,
    accepts: &dyn Fn(Vector) -> bool,
) -> Option<Vector> {
    let fits =
        |at: Vector, radius: f64| Capsule { from: at, to: at, radius }.is_clear(lattice, SLACK);
    let (least, greatest) = (Vector::from(square), Vector::from(square.shifted(1, 1)));
    // No point of the square is further than 0.71 from its middle.
    if !lattice.is_open(square.x, square.y)
        || !fits((least + greatest) * 0.5, (radius - 0.71).max(0.0))
    {
        return None;
    }
    let nearest = target.clamped(least, greatest);
    if fits(nearest, radius) && accepts(nearest) {
        return Some(nearest);
    }
    let lines = |first: f64| [0.0, radius.fract(), 1.0 - radius.fract(), 1.0].map(|it| first + it);
    let (xs, ys) = (lines(least.x), lines(least.y));
    let mut places: Vec<Vector> = (xs.into_iter().chain([nearest.x]))
        .flat_map(|x| ys.into_iter().chain([nearest.y]).map(move |y| Vector::new(x, y)))
        .collect();
    let reach = radius.ceil() as i32;
    let corners = Rect::at(square).grown(reach, reach + 1).points().filter(|&it| {
        let apart = Vector::from(it).distance((least + greatest) * 0.5);
        (apart - radius).abs() < 0.71 && lattice.corner_at(it.x, it.y).is_some()
    });
    let centres: Vec<Vector> = corners.map(Vector::from).collect();
    // Both ways from the middle of a chord, half of it. It is NaN where there is no chord.
    let halves = |apart: f64| [-1.0, 1.0].map(|it| it * (radius * radius - apart * apart).sqrt());
    for (number, &centre) in centres.iter().enumerate() {
        places.extend((target - centre).unit().map(|it| centre + it * radius));
        for (x, y) in xs.into_iter().zip(ys) {
            places.extend(halves(x - centre.x).map(|it| Vector::new(x, centre.y + it)));
            places.extend(halves(y - centre.y).map(|it| Vector::new(centre.x + it, y)));
        }
        for &other in &centres[..number] {
            let (middle, apart) = ((centre + other) * 0.5, centre.distance(other));
            places.extend(
                halves(apart / 2.0).map(|it| middle + (other - centre).turned() * (it / apart)),
            );
        }
    }
    places.retain(|&at| at.clamped(least, greatest) == at);
    places.sort_by(|a, b| a.distance(target).total_cmp(&b.distance(target)));
    places.into_iter().find(|&at| fits(at, radius) && accepts(at))
}

/// The nearest to `target` of the positions that `fit` gives for the squares of an area.
pub(super) fn nearest_fit(
    area: Rect,
    target: Vector,
    fit: impl Fn(Point) -> Option<Vector>,
) -> Option<Vector> {
    let inside = target.clamped(area.min.into(), area.max.shifted(1, 1).into());
    let (centre, mut best) = (area.nearest(inside.tile()), (f64::INFINITY, None));
    for ring in 0..area.width().max(area.height()) as i32 {
        if Vector::new(target.distance(inside), (ring - 1).max(0)).length() >= best.0 {
            break;
        }
        for square in area.ring(centre, ring) {
            let nearest = target.clamped(square.into(), square.shifted(1, 1).into());
            let found = (nearest.distance(target) < best.0).then(|| fit(square)).flatten();
            if let Some(at) = found.filter(|at| at.distance(target) < best.0) {
                best = (at.distance(target), Some(at));
            }
        }
    }
    best.1
}
