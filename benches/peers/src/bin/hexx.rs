//! Hexagons beside `hexx`, and what wrapping costs: `cargo run --release --bin hexx`.
//!
//! Each figure is the median of several passes over the same seeded queries, in microseconds a
//! query. The two sides take turns, and their answers are compared first.

use std::{hint::black_box, time::Instant};

use hexx::algorithms::{a_star, field_of_movement};
use tilepath::{Error, Finder, Grid, Hex, Pathfinder, Point, Wrap};

const SIDE: usize = 256;
const PASSES: usize = 7;

/// A weight, or zero for a wall.
type Tile = u8;

fn maps() -> Result<[(&'static str, Grid<Tile>); 3], Error> {
    let mut random = fastrand::Rng::with_seed(1);
    Ok([
        ("open", Grid::from_fn(SIDE, SIDE, |_| 1)?),
        ("cluttered", Grid::from_fn(SIDE, SIDE, |_| Tile::from(random.u8(..4) > 0))?),
        ("weighted", Grid::from_fn(SIDE, SIDE, |_| [0, 1, 1, 1, 1, 2, 2, 2, 3, 5][random.usize(..10)])?),
    ])
}

fn pathfinder(grid: &Grid<Tile>) -> Pathfinder {
    Pathfinder::with_weights(Finder::AStar, grid, |&tile| (tile > 0).then_some(tile.into()))
}

/// Pairs that have a path, each inside the middle `side` x `side` tiles.
fn trips(pathfinder: &Pathfinder, side: usize) -> Vec<(Point, Point)> {
    let mut random = fastrand::Rng::with_seed(2);
    let mut along = || (SIDE - side) / 2 + random.usize(..side);
    let pairs = std::iter::repeat_with(|| ((along(), along()).into(), (along(), along()).into()));
    pairs.filter(|&(start, goal)| pathfinder.can_reach(start, goal)).take(100).collect()
}

type Side<'a> = &'a dyn Fn(Point, Point) -> usize;

fn race(name: &str, trips: &[(Point, Point)], sides: [Side<'_>; 2]) {
    let mut times = [[0.0; PASSES]; 2];
    for pass in 0..PASSES {
        for (side, times) in sides.iter().zip(&mut times) {
            let began = Instant::now();
            black_box(trips.iter().map(|&(start, goal)| side(start, goal)).sum::<usize>());
            times[pass] = began.elapsed().as_secs_f64() * 1e6 / trips.len() as f64;
        }
    }
    let [first, second] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[PASSES / 2]
    });
    println!("{name:32} {first:10.1} {second:10.1} {:8.2}", second / first);
}

fn beside_hexx(name: &str, grid: &Grid<Tile>) -> Result<(), Error> {
    let mut ours = pathfinder(grid);
    ours.set_hex(Some(Hex::OddR))?;
    let axial = |at: Point| hexx::Hex::from(Hex::OddR.to_axial(at));
    // Theirs reads a flat array, the quickest form that its closure can take.
    let tiles: Vec<Tile> = grid.rows().flatten().copied().collect();
    let weight = |hex: hexx::Hex| {
        let (x, y) = ((hex.x + (hex.y >> 1)) as usize, hex.y as usize);
        (x < SIDE && y < SIDE).then(|| u32::from(tiles[y * SIDE + x])).filter(|&it| it > 0)
    };
    let trips = trips(&ours, SIDE);

    let our_path = |start, goal| ours.find_path(start, goal).map_or(0, |it| it.cost() as usize);
    let their_path = |start, goal| {
        let steps = a_star(axial(start), axial(goal), |_, to| weight(to)).unwrap_or_default();
        steps.into_iter().skip(1).filter_map(weight).sum::<u32>() as usize
    };
    assert!(trips.iter().all(|&(start, goal)| our_path(start, goal) == their_path(start, goal)));
    race(&format!("A*, {name}"), &trips, [&our_path, &their_path]);

    for budget in [6, 20] {
        let our_range = |start, _| ours.query().range(start, budget.into()).map_or(0, |it| it.iter().count());
        // It adds one to each cost.
        let their_range = |start, _| field_of_movement(axial(start), budget, |to| Some(weight(to)? - 1)).len();
        assert!(trips.iter().all(|&(start, goal)| our_range(start, goal) == their_range(start, goal)));
        race(&format!("range of {budget}, {name}"), &trips, [&our_range, &their_range]);
    }
    Ok(())
}

/// The same trips with and without wrapping. None is long enough to be shorter the other way, so
/// the work is alike; the wrapped map is turned half way round, so that they cross its seams.
fn wrapping(name: &str, grid: &Grid<Tile>, hex: Option<Hex>) -> Result<(), Error> {
    let turned = |at: Point| Point::from([at.x, at.y].map(|it| (it as usize + SIDE / 2) % SIDE));
    let round_grid = Grid::from_fn(SIDE, SIDE, |at| grid.get(turned(at)).copied().unwrap_or(0))?;
    let (mut flat, mut round) = (pathfinder(grid), pathfinder(&round_grid));
    flat.set_hex(hex)?;
    round.set_hex(hex)?;
    round.set_wrap(Some(Wrap::Xy))?;
    let trips = trips(&flat, SIDE / 2 - 16);
    let on_flat = |start, goal| flat.find_path(start, goal).map_or(0, |it| it.cost() as usize);
    let on_round = |start, goal| round.find_path(turned(start), turned(goal)).map_or(0, |it| it.cost() as usize);
    assert!(trips.iter().all(|&(start, goal)| on_flat(start, goal) == on_round(start, goal)));
    race(&format!("{}, {name}", hex.map_or("squares", |_| "hexagons")), &trips, [&on_flat, &on_round]);
    Ok(())
}

fn main() -> Result<(), Error> {
    let maps = maps()?;
    println!("{:32} {:>10} {:>10} {:>8}", "", "tilepath", "hexx", "ratio");
    maps.iter().try_for_each(|(name, grid)| beside_hexx(name, grid))?;
    println!("\n{:32} {:>10} {:>10} {:>8}", "A*", "flat", "wrapped", "ratio");
    for hex in [None, Some(Hex::OddR)] {
        maps.iter().try_for_each(|(name, grid)| wrapping(name, grid, hex))?;
    }
    Ok(())
}
