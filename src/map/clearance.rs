//! Where a unit larger than a tile fits, and the greatest weight under it.

use super::{Links, Plane, StepCosts, Terrain, TileWeights};
use crate::{Point, Rect, types::movement::Directions};

/// Brings `squares` up to date for the positions in `area`, for a unit `size` tiles wide.
pub(super) fn refresh(
    squares: &mut Terrain,
    tiles: &TileWeights,
    links: &Links,
    size: i32,
    area: Rect,
) {
    let plane = tiles.layout.geometry().plane(area.min);
    for band in bands(&plane, size, area) {
        let mut greatest =
            Greatest::new(&plane, band, size, |at| tiles.weight(at).unwrap_or(f64::INFINITY));
        // A wall across the seam is filed under its tile on the far side, so look one further.
        for (a, b) in plane.pieces(band.grown(0, size)).flat_map(|piece| links.walls_in(piece)) {
            let wall = Rect::between(a, plane.image(a, b));
            let straddling = Rect { min: wall.max.shifted(1 - size, 1 - size), max: wall.min };
            for piece in plane.pieces(straddling).filter(|_| plane.share_edge(a, b)) {
                piece.intersection(band).points().for_each(|at| *greatest.at(at) = f64::INFINITY);
            }
        }
        for at in band.points() {
            let weight = Some(*greatest.at(at)).filter(|weight| weight.is_finite());
            squares.set(tiles.layout.state_inside(at), weight);
        }
    }
}

/// Works out a large unit's step costs. Each tile under the unit takes the step, and the
/// unit pays the most that any of them adds.
pub(super) fn refresh_step_costs(
    squares: &mut StepCosts,
    tiles: &TileWeights,
    size: i32,
    area: Rect,
) {
    let plane = tiles.layout.geometry().plane(area.min);
    for band in bands(&plane, size, area) {
        for direction in Directions::ALL {
            let mut greatest =
                Greatest::new(&plane, band, size, |at| tiles.extras(at)[direction.index()]);
            for at in band.points() {
                let state = tiles.layout.state_inside(at);
                let mut extras = squares.at(state);
                extras[direction.index()] = *greatest.at(at);
                squares.set(state, &extras);
            }
        }
    }
}

/// The positions of `area` at which the whole unit is on the floor. Working in bands keeps the
/// temporary copy small on a large map.
fn bands(plane: &Plane, size: i32, area: Rect) -> impl Iterator<Item = Rect> {
    let [width, height] = plane.periods();
    let last = plane.bounds.max.shifted((width + 1 - size).min(0), (height + 1 - size).min(0));
    let (fitting, rows) =
        (area.intersection(Rect { max: last, ..plane.bounds }), (size as usize).max(256));
    (fitting.min.y..=fitting.max.y).step_by(rows).map(move |top| {
        Rect::new((fitting.min.x, top), fitting.width(), rows).intersection(fitting)
    })
}

/// For each position of a band, the greatest value of the tiles under the unit.
struct Greatest {
    covered: Rect,
    values: Vec<f64>,
}

impl Greatest {
    fn new(plane: &Plane, band: Rect, size: i32, value: impl Fn(Point) -> f64) -> Self {
        let covered = band.grown(0, size - 1);
        let mut values: Vec<f64> = covered.points().map(|at| value(plane.fold(at))).collect();
        spread_greatest(&mut values, size as usize, 1);
        spread_greatest(&mut values, size as usize, covered.width());
        Self { covered, values }
    }

    fn at(&mut self, position: Point) -> &mut f64 {
        let (column, row) = self.covered.min.delta(position);
        &mut self.values[row as usize * self.covered.width() + column as usize]
    }
}

/// Replaces each value with the greatest of the `window` that start there, `stride` apart.
/// The window doubles with each pass.
fn spread_greatest(values: &mut [f64], window: usize, stride: usize) {
    let mut covered = 1;
    while covered < window {
        let reach = covered.min(window - covered);
        for at in 0..values.len() - reach * stride {
            values[at] = values[at].max(values[at + reach * stride]);
        }
        covered += reach;
    }
}
