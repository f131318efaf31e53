//! Where a unit larger than a tile fits, and the greatest weight under it.

use super::{Links, Terrain, TileWeights};
use crate::{Point, Rect};

/// Brings `squares` up to date for the positions in `area`, for a unit `size` tiles wide.
pub(super) fn refresh(
    squares: &mut Terrain,
    tiles: &TileWeights,
    links: &Links,
    size: i32,
    area: Rect,
) {
    let fitting = area.intersection(tiles.layout.bounds().grown(0, 1 - size));
    // Working in bands keeps the temporary copy small on a large map.
    let band_height = (size as usize).max(256);
    for top in (fitting.min.y..=fitting.max.y).step_by(band_height) {
        let band =
            Rect::new((fitting.min.x, top), fitting.width(), band_height).intersection(fitting);
        let covered = band.grown(0, size - 1);
        let width = covered.width();
        let place = |at: Point| (at.y - top) as usize * width + (at.x - band.min.x) as usize;

        let weight = |at: Point| tiles.weight(at).unwrap_or(f64::INFINITY);
        let mut greatest: Vec<f64> = covered.points().map(weight).collect();
        spread_greatest(&mut greatest, size as usize, 1);
        spread_greatest(&mut greatest, size as usize, width);
        for (a, b) in links.walls_in(covered) {
            let straddling = Rect { min: b.shifted(1 - size, 1 - size), max: a };
            for at in straddling.intersection(band).points() {
                greatest[place(at)] = f64::INFINITY;
            }
        }
        for at in band.points() {
            let weight = Some(greatest[place(at)]).filter(|weight| weight.is_finite());
            squares.set(tiles.layout.state_inside(at), weight);
        }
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
