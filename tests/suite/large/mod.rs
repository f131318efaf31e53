//! Large worlds that grow and are edited: the same answers as afresh, for work that follows the change.

mod cliffs;
mod growth;
mod repairs;

use fastrand::Rng;
use tilepath::{Grid, Point, Rect};

const WEIGHTS: [(char, f64); 5] = [('.', 1.0), ('r', 0.7), (',', 1.15), ('m', 3.0), ('~', 6.0)];

/// An endless country of patches of every weight, with scattered walls.
fn tile(seed: u64, at: Point) -> char {
    let random =
        |x: i32, y: i32| Rng::with_seed(seed ^ (x as u64) << 40 ^ u64::from(y as u32) << 8);
    if random(at.x, at.y).u8(..16) == 0 {
        '#'
    } else {
        WEIGHTS[random(at.x.div_euclid(5), at.y.div_euclid(5)).usize(..9).saturating_sub(4)].0
    }
}

fn country(bounds: Rect, tile: impl Fn(Point) -> char) -> Grid<char> {
    let grid = Grid::from_fn(bounds.width(), bounds.height(), |at| tile(at + bounds.origin()));
    grid.unwrap().with_origin(bounds.origin()).unwrap()
}

fn anywhere(random: &mut Rng, bounds: Rect) -> Point {
    bounds.origin() + (random.i32(0..bounds.width() as i32), random.i32(0..bounds.height() as i32))
}
