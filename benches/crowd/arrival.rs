//! How soon crowds arrive, and what their turns cost: `cargo bench --bench crowd -- arrival`.
//!
//! The public maps are played if `TILEPATH_DATA` names their folder. All movement is four-way.

use std::{error::Error, fs, path::Path, time::Instant};

use fastrand::Rng;
use tilepath::{Crowd, Diagonal, Finder, Grid, Link, Pathfinder, Point, Unit, formats::Scenario};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const SEEDS: u64 = 5;
/// A map, its units, and the sum of turns that `LaCAM3` reached in five seconds, where that is known.
const PUBLIC: [(&str, usize, Option<f64>); 6] = [
    ("random-32-32-20", 200, Some(6440.0)),
    ("random-32-32-20", 400, Some(25_001.0)),
    ("room-64-64-8", 400, Some(49_650.0)),
    ("den312d", 400, Some(41_387.0)),
    ("warehouse-10-20-10-2-1", 400, Some(37_832.0)),
    ("warehouse-10-20-10-2-1", 800, None),
];

fn four_way(grid: &Grid<char>) -> Pathfinder {
    let mut pathfinder = Pathfinder::new(Finder::AStar, grid, '.');
    pathfinder.set_diagonal(Diagonal::Never);
    pathfinder
}

fn crowd_of(
    pathfinder: &Pathfinder,
    seed: u64,
    trips: impl Iterator<Item = (Point, Point)>,
) -> Outcome<Crowd> {
    let mut crowd = Crowd::new(seed);
    for (start, goal) in trips {
        let unit = crowd.add(pathfinder, start)?;
        crowd.set_goal(unit, goal)?;
    }
    Ok(crowd)
}

/// Plays a turn, and gives its milliseconds.
fn timed(crowd: &mut Crowd, pathfinder: &Pathfinder) -> Outcome<f64> {
    let clock = Instant::now();
    crowd.step(pathfinder)?;
    Ok(clock.elapsed().as_secs_f64() * 1000.0)
}

fn public_maps(folder: &Path) -> Outcome {
    let mut ratios: Vec<f64> = Vec::new();
    for (name, units, rival) in PUBLIC {
        let read = |end: &str| fs::read_to_string(folder.join(format!("mapf/{name}{end}")));
        let pathfinder = four_way(&Grid::from_moving_ai(&read(".map")?)?);
        let scenario = Scenario::from_moving_ai(&read("-random-1.scen")?)?;
        let (mut sum, mut longest, mut out, mut times) = (0, 0, 0, Vec::new());
        for seed in 0..SEEDS {
            let trips = scenario.rows().iter().take(units).map(|row| (row.start, row.goal));
            let (mut crowd, mut last) = (crowd_of(&pathfinder, seed, trips)?, vec![0; units]);
            for turn in 1..=5000 {
                let away = crowd.iter().map(|(unit, _)| crowd.has_arrived(unit) == Ok(false));
                last.iter_mut().zip(away).filter(|it| it.1).for_each(|it| *it.0 = turn);
                if !last.contains(&turn) {
                    break;
                }
                times.push(timed(&mut crowd, &pathfinder)?);
                longest = longest.max(turn);
            }
            sum += last.iter().sum::<u64>();
            out += crowd.iter().filter(|it| crowd.has_arrived(it.0) == Ok(false)).count();
        }
        ratios.extend(rival.map(|it| sum as f64 / SEEDS as f64 / it));
        println!(
            "{name}, {units} units: sum of turns {}, at most {longest} turns, {out} not arrived, \
             {:.2} ms a turn, {:.1} ms at worst",
            sum / SEEDS,
            times.iter().sum::<f64>() / times.len() as f64,
            times.iter().copied().fold(0.0, f64::max),
        );
    }
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("against LaCAM3: {ratios:.2?}, geometric mean {mean:.2}");
    Ok(())
}

/// A street with an aisle along every odd column. Each unit gets a new goal as it arrives.
fn errands(units: usize, seed: u64) -> Outcome {
    let is_open = |at: Point| (12..16).contains(&at.y) || at.x % 2 == 1;
    let pathfinder = four_way(&Grid::from_fn(121, 28, |at| if is_open(at) { '.' } else { '#' })?);
    let mut goals: Vec<Point> = pathfinder.bounds().points().filter(|&at| is_open(at)).collect();
    let mut random = Rng::with_seed(seed);
    random.shuffle(&mut goals);
    let trips = goals.iter().rev().copied().zip(goals.iter().copied()).take(units);
    let mut crowd = crowd_of(&pathfinder, seed, trips)?;
    let all: Vec<Unit> = crowd.iter().map(|it| it.0).collect();
    let (mut rates, mut since, mut longest, mut time) = ([0.0; 4], vec![0; units], 0, 0.0);
    for turn in 0..4000 {
        time += timed(&mut crowd, &pathfinder)?;
        longest = since.iter().fold(longest, |longest, it| longest.max(turn - it));
        for unit in crowd.arrivals() {
            let (index, free) =
                (all.partition_point(|&it| it < unit), random.usize(units..goals.len()));
            goals.swap(index, free);
            crowd.set_goal(unit, goals[index])?;
            since[index] = turn;
            rates[turn / 1000] += 0.001;
        }
    }
    println!(
        "shop, {units} units, seed {seed}: {rates:.2?} arrivals a turn by quarter, longest errand \
         {longest} turns, {:.2} ms a turn",
        time / 4000.0
    );
    Ok(())
}

/// Two files of units that meet in a corridor, and cannot pass.
fn corridor(units: i32) -> Outcome {
    let (length, mut time) = (2 * units, 0.0);
    let pathfinder = four_way(&Grid::from_fn(length as usize, 1, |_| '.')?);
    let trips =
        (units / 2..units * 3 / 2).map(|x| (Point::new(x, 0), Point::new(length - 1 - x, 0)));
    let mut crowd = crowd_of(&pathfinder, 0, trips)?;
    crowd.step(&pathfinder)?;
    for _ in 0..50 {
        time += timed(&mut crowd, &pathfinder)?;
    }
    println!("corridor, {units} units: {:.2} ms a turn", time / 50.0);
    Ok(())
}

fn portal() -> Outcome {
    let mut pathfinder = four_way(&Grid::from_fn(1000, 1000, |_| '.')?);
    for name in ["no portal", "one portal"] {
        let mut random = Rng::with_seed(1);
        let mut tile = || Point::new(random.i32(0..1000), random.i32(0..1000));
        let mut crowd = crowd_of(&pathfinder, 0, (0..50).map(|_| (tile(), tile())))?;
        println!("open ground, {name}: first turn {:.1} ms", timed(&mut crowd, &pathfinder)?);
        pathfinder.add_link(Link::two_way((0, 0), (9, 0), 1.0))?;
    }
    Ok(())
}

pub fn report() -> Outcome {
    if let Some(folder) = std::env::var_os("TILEPATH_DATA") {
        public_maps(folder.as_ref())?;
    }
    for units in [300, 500] {
        (0..3).try_for_each(|seed| errands(units, seed))?;
    }
    [200, 2000].into_iter().try_for_each(corridor)?;
    portal()
}
