//! The finders beside the `pathfinding` and `grid_pathfinding` crates; set-up and edits.
//! Each time is for all the queries of its group.

mod common;

use std::hint::black_box;

use common::{Baseline, Ends, FLOOR, MARSH, answer_all, group, map, queries, with_finder};
use criterion::{Criterion, criterion_main};
use grid_pathfinding::PathingGrid;
use grid_util::ValueGrid;
use tilepath::{Finder, Grid, Pathfinder, Point};

fn compare(
    criterion: &mut Criterion,
    name: &str,
    tiles: &[(char, u32)],
    count: usize,
    finders: &[Finder],
) {
    let grid = map(name);
    let (pathfinder, baseline) =
        (Pathfinder::new(Finder::AStar, &grid, tiles), Baseline::new(&grid, tiles));
    let queries = queries(&pathfinder, count);
    for &ends in &queries[..4] {
        assert!(
            (pathfinder.find_path(ends.0, ends.1).expect("a path").cost() - baseline.cost(ends))
                .abs()
                < 1e-4
        );
    }
    let mut group = group(criterion, &format!("{name}, {count} queries"));
    group.bench_function("pathfinding", |bencher| bencher.iter(|| baseline.answer_all(&queries)));
    if tiles == FLOOR {
        group.bench_function("grid_pathfinding", |bencher| {
            let peer = Peer::new(&pathfinder);
            bencher.iter(|| peer.answer_all(&queries));
        });
    }
    for &finder in finders {
        let pathfinder = with_finder(&pathfinder, finder);
        group.bench_function(finder.name(), |bencher| {
            bencher.iter(|| answer_all(&pathfinder, &queries));
        });
    }
    let prepared = std::cell::LazyCell::new(|| {
        let mut pathfinder = pathfinder.clone();
        pathfinder.prepare().expect("the map fits");
        pathfinder
    });
    group.bench_function("astar, prepared", |bencher| {
        let prepared = &*prepared;
        bencher.iter(|| answer_all(prepared, &queries));
    });
}

/// The JPS of `grid_pathfinding`, giving waypoints as ours does. It always cuts corners.
struct Peer(PathingGrid);

impl Peer {
    fn new(pathfinder: &Pathfinder) -> Self {
        let bounds = pathfinder.bounds();
        let mut grid = PathingGrid::new(bounds.width(), bounds.height(), false);
        for wall in bounds.points().filter(|&at| !pathfinder.can_stand(at)) {
            grid.set(wall.x, wall.y, true);
        }
        grid.initialize();
        grid.generate_components();
        Self(grid)
    }

    fn answer_all(&self, queries: &[Ends]) {
        let point = |at: Point| grid_util::point::Point::new(at.x, at.y);
        for &(start, goal) in queries {
            black_box(
                self.0.get_waypoints_single_goal(point(start), point(goal), false).expect("a path"),
            );
        }
    }
}

fn set_up_and_edits(criterion: &mut Criterion) {
    let mut group = group(criterion, "1024 x 1024");
    let city = map("city.txt");
    group.bench_function("Pathfinder::new", |bencher| {
        bencher.iter(|| Pathfinder::new(Finder::Jps, &city, ".SG"));
    });

    // One wall across the whole map, so that shutting its door cuts the map in two.
    let door = Point::new(500, 512);
    let mut grid =
        Grid::from_fn(1024, 1024, |at| at.y != door.y || at == door).expect("within the limits");
    let pathfinder = Pathfinder::new(Finder::Jps, &grid, true);
    let mut open = true;
    let mut toggle = || {
        open = !open;
        grid.set(door, open).expect("on the map");
        open
    };
    group.bench_function("toggle a door", |bencher| bencher.iter(&mut toggle));
    group.bench_function("toggle a door that splits the map, and ask", |bencher| {
        bencher.iter(|| assert_eq!(toggle(), pathfinder.find_path((490, 500), (510, 520)).is_ok()));
    });
    group.finish();

    let mut group = common::group(criterion, "a short query");
    for side in [32, 1024] {
        let pillars = Grid::from_fn(side, side, |at| at.x % 7 > 1 || at.y % 5 > 1)
            .expect("within the limits");
        for finder in [Finder::AStar, Finder::Jps] {
            let pathfinder = Pathfinder::new(finder, &pillars, true);
            group.bench_function(format!("{finder} on {side} x {side}"), |bencher| {
                bencher.iter(|| pathfinder.find_path(black_box((6, 5)), (16, 11)).expect("a path"));
            });
        }
    }
}

fn benches() {
    let mut criterion = Criterion::default().configure_from_args();
    compare(&mut criterion, "city.txt", &FLOOR, 20, Finder::ALL);
    compare(&mut criterion, "marsh.txt", &MARSH, 20, &[Finder::AStar, Finder::Jps]);
    compare(&mut criterion, "cave.txt", &FLOOR, 100, &[Finder::AStar, Finder::Jps]);
    set_up_and_edits(&mut criterion);
}

criterion_main!(benches);
