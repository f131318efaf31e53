//! Each goal and option beside the plain query. Each time is for all the queries of its group.

mod common;

use std::hint::black_box;

use common::{Ends, FLOOR, answer_all, group, map, queries, with_finder};
use criterion::{Criterion, criterion_main};
use tilepath::{Finder, Goal, Link, Path, Pathfinder, Point, Query, Rect};

/// Asks for a path between two ends, given the units near it.
type Ask<'a> = dyn Fn(Query<'_>, Ends, &[Point]) -> Result<Path, tilepath::Error> + 'a;

fn path(pathfinder: &Pathfinder, (start, goal): Ends) -> Path {
    pathfinder.find_path(start, goal).expect("there is a path")
}

/// A click on the first wall east of each goal, against asking for the tile that it leads to.
fn clicks_on_walls(criterion: &mut Criterion, city: &Pathfinder, queries: &[Ends]) {
    let wall = |goal: Point| {
        (goal.x..=1024).map(|x| Point::new(x, goal.y)).find(|&at| !city.can_stand(at))
    };
    let clicks: Vec<Ends> =
        queries.iter().filter_map(|&(start, goal)| Some((start, wall(goal)?))).collect();
    let mut group = group(criterion, "a click on a wall");
    for finder in [Finder::AStar, Finder::Jps] {
        let pathfinder = with_finder(city, finder);
        let click = |&(start, wall): &Ends| {
            pathfinder.query().nearest().find_path(start, wall).expect("a path")
        };
        let same: Vec<Ends> = clicks.iter().map(|ends| (ends.0, click(ends).end())).collect();
        group.bench_function(format!("{finder}, the same path"), |bencher| {
            bencher.iter(|| answer_all(&pathfinder, &same));
        });
        group.bench_function(format!("{finder}, nearest"), |bencher| {
            bencher.iter(|| clicks.iter().map(click).collect::<Vec<Path>>());
        });
    }
}

fn options(criterion: &mut Criterion, city: &Pathfinder, queries: &[Ends]) {
    // Units crowd round each route, where the search will meet them, but leave the route open.
    let mut random = fastrand::Rng::with_seed(2);
    let units_near = |&ends: &Ends| {
        let route: Vec<Point> = path(city, ends).steps().collect();
        let beside = std::iter::repeat_with(|| {
            let at = route[random.usize(..route.len())];
            Point::new(at.x + random.i32(-20..=20), at.y + random.i32(-20..=20))
        });
        let is_clear = |at: &Point| {
            route.iter().all(|step| step.x.abs_diff(at.x).max(step.y.abs_diff(at.y)) > 1)
        };
        beside.filter(is_clear).take(200).collect::<Vec<Point>>()
    };
    let units: Vec<Vec<Point>> = queries.iter().map(units_near).collect();
    let mut group = group(criterion, "astar with options");
    let mut bench = |name: &str, ask: &Ask<'_>| {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                for (&ends, units) in queries.iter().zip(&units) {
                    black_box(ask(city.query(), ends, units).expect("there is a path"));
                }
            });
        });
    };
    bench("none", &|query, (start, goal), _| query.find_path(start, goal));
    bench("200 blocked", &|query, (start, goal), units| {
        query.blocked(units).find_path(start, goal)
    });
    bench("200 dearer", &|query, (start, goal), units| {
        query.dearer(units, 3.0).find_path(start, goal)
    });
    bench("greatest cost", &|query, (start, goal), _| {
        query.max_cost(5000.0).find_path(start, goal)
    });
    bench("rectangle", &|query, (start, goal), _| {
        query.within(Rect::new((0, 0), 1024, 1024)).find_path(start, goal)
    });
    bench("turn cost", &|query, (start, goal), _| query.turn_cost(0.5).find_path(start, goal));
    bench("next to", &|query, (start, goal), _| query.find_path(start, Goal::next_to(goal)));
    bench("any of 200", &|query, (start, _), units| query.find_path(start, Goal::any_of(units)));
    bench("matching", &|query, (start, goal), _| {
        query.find_path(start, Goal::matching(|at| at == goal))
    });
    bench("in sight", &|query, (start, goal), _| {
        query.find_path(start, Goal::in_sight(goal, 8.0, |at| !city.can_stand(at)))
    });
    bench("in slices of 500", &|query, (start, goal), _| {
        let mut search = query.search(start, goal)?;
        loop {
            if let Some(path) = search.advance(city, 500)? {
                return Ok(path);
            }
        }
    });
    let mut linked = city.clone();
    linked
        .add_links(common::queries(city, 24)[20..].iter().map(|&(a, b)| Link::two_way(a, b, 300.0)))
        .expect("on the map");
    group.bench_function("4 portals", |bencher| bencher.iter(|| answer_all(&linked, queries)));
}

fn ranges_and_paths(criterion: &mut Criterion, city: &Pathfinder, queries: &[Ends]) {
    let (query, paths) =
        (city.query(), queries.iter().map(|&ends| path(city, ends)).collect::<Vec<Path>>());
    let mut group = group(criterion, "ranges and paths");
    let mut bench = |name: &str, work: &dyn Fn(&Path) -> bool| {
        group.bench_function(name, |bencher| bencher.iter(|| assert!(paths.iter().all(work))));
    };
    bench("range of 8", &|path| query.range(path.start(), 8.0).is_ok());
    bench("check", &|path| query.check(path).is_ok());
    bench("cut", &|path| query.cut(path, 8.0).is_ok());
    bench("smooth", &|path| query.smooth(path).is_ok());
}

#[cfg(feature = "rayon")]
fn batches(criterion: &mut Criterion, city: &Pathfinder) {
    let (queries, mut group) = (queries(city, 200), group(criterion, "200 queries"));
    group.bench_function("one by one", |bencher| bencher.iter(|| answer_all(city, &queries)));
    group.bench_function("find_paths", |bencher| {
        bencher.iter(|| city.query().find_paths(queries.iter().copied()));
    });
}

fn benches() {
    let mut criterion = Criterion::default().configure_from_args();
    let city = Pathfinder::new(Finder::AStar, &map("city.txt"), FLOOR);
    let queries = queries(&city, 20);
    clicks_on_walls(&mut criterion, &city, &queries);
    options(&mut criterion, &city, &queries);
    ranges_and_paths(&mut criterion, &city, &queries);
    #[cfg(feature = "rayon")]
    batches(&mut criterion, &city);
}

criterion_main!(benches);
