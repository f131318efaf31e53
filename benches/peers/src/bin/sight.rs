//! Fields of view beside `bracket-pathfinding` and `hexx`: `cargo run --release --bin sight`.
//!
//! Each library has its own rule for a tile at the edge of a shadow, so the tiles seen are printed
//! beside the microseconds. All three read the same flat array.

use bracket_pathfinding::prelude::{self as bracket, Algorithm2D, BaseMap};
use tilepath::{Error, Finder, Grid, Hex, Pathfinder, Point};
use tilepath_peers::micros;

const SIDE: usize = 256;

struct Walls(Vec<bool>);

impl Walls {
    fn at(&self, x: i32, y: i32) -> bool {
        x as usize >= SIDE || y as usize >= SIDE || self.0[y as usize * SIDE + x as usize]
    }
}

impl BaseMap for Walls {
    fn is_opaque(&self, index: usize) -> bool {
        self.0[index]
    }
}

impl Algorithm2D for Walls {
    fn dimensions(&self) -> bracket::Point {
        bracket::Point::new(SIDE, SIDE)
    }
}

fn race(name: &str, eyes: &[Point], sides: [&dyn Fn(Point) -> usize; 2]) {
    let [ours, theirs] = sides.map(|side| micros(9, eyes, side));
    let [a, b] = sides.map(|side| eyes.iter().map(|&eye| side(eye)).sum::<usize>() / eyes.len());
    println!("{name:36} {ours:8.1} {theirs:8.1} {:6.1} {a:8} {b:8}", theirs / ours);
}

fn main() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    let is_room_wall = |x: usize, y: usize| x % 12 == 0 && y % 12 != 6 || y % 12 == 0 && x % 12 != 6;
    let maps: [(&str, Vec<bool>); 4] = [
        ("open", vec![false; SIDE * SIDE]),
        ("pillars", (0..SIDE * SIDE).map(|_| random.u8(..30) == 0).collect()),
        ("forest", (0..SIDE * SIDE).map(|_| random.u8(..5) == 0).collect()),
        ("rooms", (0..SIDE * SIDE).map(|it| is_room_wall(it % SIDE, it / SIDE)).collect()),
    ];
    let squares = Pathfinder::new(Finder::AStar, &Grid::from_fn(SIDE, SIDE, |_| '.')?, '.');
    let mut hexagons = squares.clone();
    hexagons.set_hex(Some(Hex::OddR))?;
    println!("{:36} {:>8} {:>8} {:>6} {:>8} {:>8}", "", "tilepath", "peer", "ratio", "seen", "by peer");
    for (name, walls) in maps.map(|(name, walls)| (name, Walls(walls))) {
        let anywhere = std::iter::repeat_with(|| Point::new(random.i32(64..192), random.i32(64..192)));
        let eyes: Vec<Point> = anywhere.filter(|at| !walls.at(at.x, at.y)).take(100).collect();
        for range in [4, 8, 20, 60] {
            let ours = |pathfinder: &Pathfinder, eye: Point| {
                let seen = pathfinder.field_of_view(eye, range.into(), |at| walls.at(at.x, at.y));
                seen.map_or(0, |it| it.len())
            };
            let by_bracket =
                |eye: Point| bracket::field_of_view_set(bracket::Point::new(eye.x, eye.y), range, &walls).len();
            race(&format!("bracket, {name}, range {range}"), &eyes, [&|it| ours(&squares, it), &by_bracket]);
            let by_hexx = |eye: Point| {
                let is_opaque = |hex: hexx::Hex| walls.at(hex.x + (hex.y >> 1), hex.y);
                hexx::algorithms::range_fov(Hex::OddR.to_axial(eye).into(), range as u32, is_opaque).len()
            };
            race(&format!("hexx, {name}, range {range}"), &eyes, [&|it| ours(&hexagons, it), &by_hexx]);
        }
    }
    Ok(())
}
