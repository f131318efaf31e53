//! Growing a large world, and the small changes that must not multiply the work. Each line gives
//! two medians from the same run, and their ratio.

use std::{hint::black_box, time::Instant};

use fastrand::Rng;
use tilepath::{Error, Finder, Goal, Grid, Pathfinder, Point, Rect};

const WEIGHTS: [(char, f64); 4] = [('.', 1.0), ('r', 0.2), ('m', 3.0), ('~', 6.0)];

/// One tile in ten is a rock.
fn rocky(at: Point) -> char {
    if Rng::with_seed((at.x as u64) << 32 ^ at.y as u64).u8(..10) == 0 && at.x % 100 != 0 {
        '#'
    } else {
        '.'
    }
}

/// The same, with patches of mud and water.
fn country(at: Point) -> char {
    let patch = Rng::with_seed(((at.x >> 3) as u64) << 32 ^ (at.y >> 3) as u64).usize(..8);
    ['m', '~'].get(patch).copied().unwrap_or_else(|| rocky(at))
}

fn milliseconds<R>(work: impl FnOnce() -> R) -> f64 {
    let clock = Instant::now();
    black_box(work());
    clock.elapsed().as_secs_f64() * 1e3
}

/// Times the two by turns.
fn compare<A, B>(
    name: &str,
    rounds: usize,
    mut usual: impl FnMut() -> A,
    mut other: impl FnMut() -> B,
) {
    let times: Vec<[f64; 2]> =
        (0..rounds).map(|_| [milliseconds(&mut usual), milliseconds(&mut other)]).collect();
    let [usual, other] = [0, 1].map(|side| {
        let mut times: Vec<f64> = times.iter().map(|it| it[side]).collect();
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    });
    println!("{name:52} {other:9.3} ms against {usual:9.3} ms: {:.3} times", other / usual);
}

fn growth(is_kept: bool) -> Result<(), Error> {
    let made = |grid: &Grid<char>| {
        let mut pathfinder = Pathfinder::new(Finder::AStar, grid, WEIGHTS);
        if is_kept {
            pathfinder.keep_prepared()?;
        }
        Ok::<Pathfinder, Error>(pathfinder)
    };
    let mut grid = Grid::from_fn(2048, 2048, country)?;
    let mut anew: Vec<f64> = (0..3).map(|_| milliseconds(|| made(&grid))).collect();
    anew.sort_by(f64::total_cmp);
    let pathfinder = made(&grid)?;
    let mut add_column = || {
        grid.resize(Rect::new((0, 0), grid.width() + 32, 2048), country)?;
        // The regions and the new blocks are part of the price.
        Ok::<_, Error>((pathfinder.can_reach((0, 0), (100, 100)), pathfinder.repair(256)))
    };
    let columns: Vec<f64> = (0..16).map(|_| milliseconds(&mut add_column)).collect();
    let (mean, worst) =
        (columns.iter().sum::<f64>() / 16.0, columns.iter().copied().fold(0.0, f64::max));
    let name = if is_kept { "a column of chunks, with kept tables" } else { "a column of chunks" };
    println!(
        "{name:52} {mean:9.3} ms against {:9.3} ms: {:.3} times; the worst {worst:.1} ms",
        anew[1],
        mean / anew[1]
    );
    Ok(())
}

fn paths() -> Result<(), Error> {
    let mut grid = Grid::from_fn(512, 512, rocky)?;
    let plain = Pathfinder::new(Finder::AStar, &grid.clone(), WEIGHTS);
    grid.set((511, 511), 'r')?;
    let with_road = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
    let ask =
        |on: &Pathfinder| (0..100).filter(|&y| on.find_path((0, y), (200, 99 - y)).is_ok()).count();
    compare("A* with one far road tile", 9, || ask(&plain), || ask(&with_road));

    let open = Pathfinder::new(Finder::AStar, &Grid::from_fn(632, 632, rocky)?, '.');
    let turns = |max_cost: Option<f64>| {
        let query = max_cost.map_or_else(|| open.query(), |cost| open.query().max_cost(cost));
        query.plan_turns((0, 0), (600, 500), 6.0, 6.0)
    };
    compare("plan_turns with a max_cost that never binds", 9, || turns(None), || turns(Some(1e6)));

    let is_wall = |at: Point| (at.x - 300).abs().max((at.y - 300).abs()) == 1;
    let grid = Grid::from_fn(600, 600, |at| !is_wall(at))?;
    let walled = Pathfinder::new(Finder::AStar, &grid, true);
    let sight = |range: f64| walled.find_path((5, 5), Goal::in_sight((300, 300), range, is_wall));
    compare("in_sight of a walled-in target, at 20 and at 15", 9, || sight(15.0), || sight(20.0));

    let path = open.find_path((0, 0), (600, 500))?;
    let times = milliseconds(|| {
        (0..10_000).map(|_| black_box(path.steps().collect::<Vec<Point>>()).len()).sum::<usize>()
    });
    println!(
        "{:52} {:9.3} ns",
        "collecting one step of a path",
        times * 100.0 / path.steps().count() as f64
    );
    Ok(())
}

fn fields() -> Result<(), Error> {
    let mut grid = Grid::from_fn(512, 512, country)?;
    grid.fill(Rect::new((250, 250), 9, 9), '.')?;
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
    let (whole, blocked) =
        (|| pathfinder.field((256, 256)), pathfinder.query().blocked([(100, 100)]));
    compare("a field with one blocked tile", 15, whole, || blocked.field((256, 256)));
    let mut field = whole()?;
    compare("a field after an edit by its goal, undone", 15, whole, || {
        grid.set((255, 256), '#').and_then(|()| grid.set((255, 256), '.'))?;
        field.recompute(&pathfinder, (256, 256))
    });
    let mut random = Rng::with_seed(1);
    compare("a field after a wall is built anywhere", 99, whole, || {
        grid.set((random.i32(0..512), random.i32(0..250)), '#')?;
        field.recompute(&pathfinder, (256, 256))
    });
    Ok(())
}

fn main() -> Result<(), Error> {
    paths()?;
    fields()?;
    growth(false)?;
    growth(true)
}
