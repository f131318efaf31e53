//! Fields and crowds against the `pathfinding` crate, and a turn's growth with the crowd.
//! `cargo bench --bench crowd -- arrival` measures how soon crowds arrive instead.

#![allow(missing_docs, reason = "criterion's macros make undocumented items")]

#[path = "crowd/arrival.rs"]
mod arrival;

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::{BatchSize, Criterion, criterion_group};
use fastrand::Rng;
use pathfinding::prelude::{astar, dijkstra_all};
use tilepath::{Crowd, Finder, Grid, Pathfinder, Point};

const WEIGHTS: [(char, f64); 3] = [('.', 1.0), ('\'', 1.0), ('~', 3.0)];
const SIDE: usize = 129;
const DOOR: (i32, i32) = (64, 72);
const PLAYER: [(i32, i32); 2] = [(68, 68), (69, 68)];
/// The rival's costs are whole numbers, the quickest for it.
const LENGTHS: [u32; 2] = [1000, 1414];

/// Rooms of 15 x 15 with pillars and patches of mud, and a door in each wall.
fn dungeon(side: usize) -> Grid<char> {
    let mut random = Rng::with_seed(1);
    let muddy: Vec<bool> = (0..side * side).map(|_| random.u8(..5) == 0).collect();
    let tile = |at: Point| match (at.x % 16, at.y % 16) {
        (0, 8) | (8, 0) => '\'',
        (0, _) | (_, 0) | (3 | 13, 3 | 13) => '#',
        _ if muddy[at.y as usize / 3 * side + at.x as usize / 3] => '~',
        _ => '.',
    };
    Grid::from_fn(side, side, tile).unwrap()
}

fn scatter(pathfinder: &Pathfinder, crowd: &mut Crowd, units: usize) {
    let (mut random, side) = (Rng::with_seed(2), pathfinder.bounds().width());
    let all = crowd.len() + units;
    while crowd.len() < all {
        let at = Point::from((random.usize(..side), random.usize(..side)));
        if at != DOOR && at != PLAYER[1] && pathfinder.can_stand(at) && crowd.unit_at(at).is_none()
        {
            crowd.add(pathfinder, at).unwrap();
        }
    }
}

/// The same level as a careful user of `pathfinding` would hold it: flat, padded, 0 for a wall.
struct Rival(Vec<u32>);

impl Rival {
    const STRIDE: i32 = SIDE as i32 + 2;

    fn new(pathfinder: &Pathfinder) -> Self {
        let weight = |n| pathfinder.weight((n % Self::STRIDE - 1, n / Self::STRIDE - 1));
        Self((0..Self::STRIDE.pow(2)).map(|n| weight(n).unwrap_or(0.0) as u32).collect())
    }

    fn weight(&self, (x, y): (i32, i32)) -> u32 {
        self.0[((y + 1) * Self::STRIDE + x + 1) as usize]
    }

    /// The moves out of a tile or, if `inward`, into it.
    fn moves(&self, (x, y): (i32, i32), inward: bool) -> impl Iterator<Item = ((i32, i32), u32)> {
        let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        steps.into_iter().filter_map(move |(dx, dy)| {
            let (to, slants) = ((x + dx, y + dy), dx != 0 && dy != 0);
            let is_open = |at| self.weight(at) > 0;
            let is_legal = is_open(to) && (!slants || is_open((x, to.1)) && is_open((to.0, y)));
            let entered = if inward { (x, y) } else { to };
            is_legal.then(|| (to, self.weight(entered) * LENGTHS[usize::from(slants)]))
        })
    }

    fn cost(&self, start: Point, goal: (i32, i32)) -> u32 {
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
            dx.max(dy) * LENGTHS[0] + dx.min(dy) * (LENGTHS[1] - LENGTHS[0])
        };
        astar(&start.into(), |&at| self.moves(at, false), octile, |&at| at == goal).unwrap().1
    }
}

fn chase(criterion: &mut Criterion) {
    let mut grid = dungeon(SIDE);
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
    let (rival, mut crowd) = (Rival::new(&pathfinder), Crowd::new(0));
    let player = crowd.add(&pathfinder, PLAYER[0]).unwrap();
    crowd.set_immovable(player, true).unwrap();
    scatter(&pathfinder, &mut crowd, 200);
    let monsters: Vec<Point> = crowd.iter().skip(1).map(|(_, at)| at).collect();
    let field = pathfinder.field(PLAYER[0]).unwrap();
    for &at in &monsters {
        let theirs = f64::from(rival.cost(at, PLAYER[0])) / 1000.0;
        assert!((field.cost(at).unwrap() - theirs).abs() < 0.05, "both solve the same problem");
    }

    let mut group = criterion.benchmark_group("field");
    group.bench_function("tilepath", |b| b.iter(|| pathfinder.field(black_box(PLAYER[0]))));
    group.bench_function("dijkstra_all", |b| {
        b.iter(|| dijkstra_all(&black_box(PLAYER[0]), |&at| rival.moves(at, true)));
    });
    group.finish();

    let mut group = criterion.benchmark_group("chase");
    // The monsters start again every 20 turns, so they are as scattered as the rival's.
    let (start, mut turn) = (crowd.clone(), 0);
    group.bench_function("tilepath", |b| {
        b.iter(|| {
            turn += 1;
            if turn % 20 == 0 {
                crowd = start.clone();
            }
            if crowd.unit_at(PLAYER[turn % 2]).is_none() {
                crowd.place(&pathfinder, player, PLAYER[turn % 2]).unwrap();
            }
            if crowd.unit_at(DOOR).is_none() {
                grid.set(DOOR, ['\'', '+'][turn % 2]).unwrap();
            }
            // The goal alternates even when the player is hemmed in, so every turn needs a field.
            crowd.set_all_goals(PLAYER[turn % 2]);
            crowd.step(&pathfinder).unwrap()
        });
    });
    group.bench_function("200 astar", |b| {
        b.iter(|| monsters.iter().map(|&at| rival.cost(at, black_box(PLAYER[0]))).max());
    });
    group.finish();
}

/// Ten turns towards one goal whose field is ready, so that only the units' share is timed.
fn growth(criterion: &mut Criterion) {
    let pathfinder = Pathfinder::new(Finder::AStar, &dungeon(1024), WEIGHTS);
    let mut group = criterion.benchmark_group("ten turns");
    for units in [1000, 10_000] {
        let mut crowd = Crowd::new(0);
        scatter(&pathfinder, &mut crowd, units);
        crowd.set_all_goals((520, 520));
        crowd.step(&pathfinder).unwrap();
        let play = |crowd: &mut Crowd| (0..10).map(|_| crowd.step(&pathfinder).unwrap()).max();
        group.bench_function(format!("{units} units"), |b| {
            b.iter_batched_ref(|| crowd.clone(), play, BatchSize::PerIteration);
        });
    }
    group.finish();
}

/// 500 units with a goal each, on 256 x 256, against as many plain A* queries.
fn army(criterion: &mut Criterion) {
    let mut random = Rng::with_seed(3);
    let scattered = Grid::from_fn(256, 256, |_| if random.u8(..10) == 0 { '#' } else { '.' });
    for (name, mut grid) in [("rooms", dungeon(256)), ("scattered walls", scattered.unwrap())] {
        let (pathfinder, mut crowd) =
            (Pathfinder::new(Finder::AStar, &grid, WEIGHTS), Crowd::new(0));
        let mut open: Vec<Point> =
            grid.bounds().points().filter(|&at| pathfinder.can_reach(at, (8, 8))).collect();
        random.shuffle(&mut open);
        let (trips, sites) = open.split_at(1000);
        for ends in trips.chunks(2) {
            let unit = crowd.add(&pathfinder, ends[0]).unwrap();
            crowd.set_goal(unit, ends[1]).unwrap();
        }
        let mut group = criterion.benchmark_group(format!("army, {name}"));
        group.bench_function("500 astar", |b| {
            b.iter(|| {
                trips
                    .chunks(2)
                    .map(|it| pathfinder.find_path(it[0], it[1]).unwrap().cost())
                    .sum::<f64>()
            });
        });
        group.bench_function("first turn", |b| b.iter(|| crowd.clone().step(&pathfinder)));
        let mut sites = sites.iter().cycle();
        group.bench_function("twenty turns with a new wall each", |b| {
            let ready = || {
                let mut crowd = crowd.clone();
                crowd.step(&pathfinder).map(|_| crowd).unwrap()
            };
            b.iter_custom(|passes| {
                let mut time = Duration::ZERO;
                for _ in 0..passes {
                    let (mut crowd, before, clock) = (ready(), grid.clone(), Instant::now());
                    for _ in 0..20 {
                        let site = sites.find(|&at| crowd.unit_at(at).is_none()).unwrap();
                        grid.set(site, '#').and_then(|()| crowd.step(&pathfinder)).unwrap();
                    }
                    time += clock.elapsed();
                    grid.replace(before).unwrap();
                }
                time
            });
        });
        group.finish();
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = chase, growth, army
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if std::env::args().any(|it| it == "arrival") {
        return arrival::report();
    }
    benches();
    Criterion::default().configure_from_args().final_summary();
    Ok(())
}
