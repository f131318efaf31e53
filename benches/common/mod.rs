//! The maps, queries and baseline that the grid benchmarks share.

#![allow(dead_code, reason = "each benchmark uses its own part")]

use std::{hint::black_box, time::Duration};

use criterion::{BenchmarkGroup, Criterion, SamplingMode, measurement::WallTime};
use tilepath::{Finder, Grid, Pathfinder, Point};

pub type Ends = (Point, Point);

/// The tiles of `maps/marsh.txt`.
pub const MARSH: [(char, u32); 4] = [('.', 1), (',', 2), (':', 4), ('~', 7)];
/// The tiles of the other maps.
pub const FLOOR: [(char, u32); 3] = [('.', 1), ('S', 1), ('G', 1)];

pub fn map(name: &str) -> Grid<char> {
    let text = std::fs::read_to_string(format!("{}/maps/{name}", env!("CARGO_MANIFEST_DIR")));
    Grid::from_ascii(&text.expect("the map is there")).expect("the map is sound")
}

pub fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(800));
    group
}

/// Seeded random pairs of positions with a path between them.
pub fn queries(pathfinder: &Pathfinder, count: usize) -> Vec<Ends> {
    let (mut random, bounds) = (fastrand::Rng::with_seed(1), pathfinder.bounds());
    let mut point =
        || Point::from((random.usize(..bounds.width()), random.usize(..bounds.height())));
    let pairs = std::iter::repeat_with(|| (point(), point()));
    pairs.filter(|&(start, goal)| pathfinder.can_reach(start, goal)).take(count).collect()
}

pub fn with_finder(pathfinder: &Pathfinder, finder: Finder) -> Pathfinder {
    let mut pathfinder = pathfinder.clone();
    pathfinder.set_finder(finder);
    pathfinder
}

pub fn answer_all(pathfinder: &Pathfinder, queries: &[Ends]) {
    for &(start, goal) in queries {
        black_box(pathfinder.find_path(start, goal).expect("there is a path"));
    }
}

/// The `pathfinding` crate's A*, set up as well as we know how: a flat array, integer costs, the
/// octile estimate, and successors that do not allocate.
pub struct Baseline {
    width: i32,
    height: i32,
    /// Zero is a wall.
    weights: Vec<u32>,
}

const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = 6_074_001_000;
const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

impl Baseline {
    pub fn new(grid: &Grid<char>, tiles: &[(char, u32)]) -> Self {
        let weight =
            |tile: &char| tiles.iter().find(|pair| pair.0 == *tile).map_or(0, |pair| pair.1);
        let weights = grid.rows().flatten().map(weight).collect();
        Self { width: grid.width() as i32, height: grid.height() as i32, weights }
    }

    fn weight(&self, x: i32, y: i32) -> u64 {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if inside { self.weights[(y * self.width + x) as usize].into() } else { 0 }
    }

    pub fn cost(&self, (start, goal): Ends) -> f64 {
        let successors = |&(x, y): &(i32, i32)| {
            STEPS.into_iter().filter_map(move |(dx, dy)| {
                let (weight, straight) = (self.weight(x + dx, y + dy), dx == 0 || dy == 0);
                let legal = weight > 0
                    && (straight || self.weight(x + dx, y) > 0 && self.weight(x, y + dy) > 0);
                legal.then_some((
                    (x + dx, y + dy),
                    weight * if straight { STRAIGHT } else { DIAGONAL },
                ))
            })
        };
        let estimate = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (u64::from(x.abs_diff(goal.x)), u64::from(y.abs_diff(goal.y)));
            dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
        };
        let found =
            pathfinding::prelude::astar(&start.into(), successors, estimate, |&at| goal == at);
        found.expect("there is a path").1 as f64 / STRAIGHT as f64
    }

    pub fn answer_all(&self, queries: &[Ends]) {
        for &ends in queries {
            black_box(self.cost(ends));
        }
    }
}
