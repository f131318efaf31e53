//! Long walks among pillars, by the size of the map: `cargo run --release --bin walks`.

use tilepath::{Error, Finder, Grid, Pathfinder, Point, Query, Rect};
use tilepath_peers::micros;

/// A pillar every 8 tiles, and whatever `other` gives.
fn hall(side: i32, other: impl Fn(Point) -> char) -> Result<Pathfinder, Error> {
    let tile = |at: Point| if at.x % 8 == 4 && at.y % 8 == 4 { '#' } else { other(at) };
    let grid = Grid::from_fn(side as usize, side as usize, tile)?;
    Ok(Pathfinder::new(Finder::AStar, &grid, [('.', 1), ('~', 4)]))
}

fn time(name: &str, query: &Query<'_>, [start, goal]: [[f64; 2]; 2], radius: f64) -> f64 {
    let walk = query.find_walk(start, goal, radius).map(|it| (it.cost().round(), it.expanded()));
    let millis = micros(3, &[()], |()| query.find_walk(start, goal, radius)) / 1e3;
    if !name.is_empty() {
        println!("{name:24} radius {radius:3} {millis:8.2} ms  {walk:?}");
    }
    millis
}

fn main() -> Result<(), Error> {
    let wall = |is_wall: bool| if is_wall { '#' } else { '.' };
    for side in [324, 1024] {
        println!("{side} x {side}");
        let far = f64::from(side - side % 8 - 16);
        let (room, inside) = (Rect::new((side - 40, side - 40), 33, 33), Rect::new((side - 39, side - 39), 31, 31));
        let shut = hall(side, |at| wall(room.contains(at) && !inside.contains(at) && at.y != side - 23))?;
        time("a narrow door", &shut.query(), [[8.0; 2], [far; 2]], 0.6);
        time("the same, nearest", &shut.query().nearest(), [[8.0; 2], [far; 2]], 0.6);
        let parted = hall(side, |at| wall(at.x == side / 2 && at.y < side - 20))?;
        let muddy = hall(side, |at| if (at.x / 11 + at.y / 7) % 5 == 0 { '~' } else { '.' })?;
        for radius in [0.0, 0.3, 0.6] {
            time("round a long wall", &parted.query(), [[8.0; 2], [far, 16.0]], radius);
            let mut random = fastrand::Rng::with_seed(1);
            let mut end = || [(); 2].map(|()| 8.0 * f64::from(random.i32(1..side / 8)) + random.f64());
            let times: Vec<f64> = (0..40).map(|_| time("", &parted.query(), [end(), end()], radius)).collect();
            let (mean, most) = (times.iter().sum::<f64>() / 40.0, times.iter().copied().fold(0.0, f64::max));
            println!("{:24} radius {radius:3} {mean:8.2} ms, and at most {most:.2}", "40 walks on that map");
            time("across patches of mud", &muddy.query(), [[8.0; 2], [far, far / 2.0]], radius);
        }
    }
    Ok(())
}
