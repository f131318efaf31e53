//! A query's options, goals and failures, in cases small enough to check by eye.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::common::{ask::squared_distance, grid};
use tilepath::{Error, Finder, Goal, Grid, Heuristic, Link, NoPath, Path, Pathfinder, Point, Rect};

#[test]
fn each_failure_names_its_cause_without_a_search() {
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid("..#..\n..#.."), '.');
    pathfinder.set_size(2).unwrap();
    pathfinder.set_heuristic_by_offset(|_, _| panic!("a search began"));
    for (start, goal, cause) in [
        ((-1, 0), (0, 0), NoPath::StartOutside),
        ((2, 0), (0, 0), NoPath::StartBlocked),
        ((1, 0), (0, 0), NoPath::StartTooTight),
        ((0, 0), (0, 2), NoPath::GoalOutside),
        ((0, 0), (2, 1), NoPath::GoalBlocked),
        ((0, 0), (0, 1), NoPath::GoalTooTight),
        ((0, 0), (3, 0), NoPath::Unreachable),
    ] {
        assert_eq!(pathfinder.find_path(start, goal), Err(cause.into()));
    }
}

#[test]
fn bad_names_options_and_links_are_clear_errors() {
    let mut pathfinder = Pathfinder::new(Finder::ThetaStar, &grid("..."), '.');
    let find = |query: tilepath::Query<'_>| query.find_path((0, 0), (2, 0)).unwrap_err();
    let query = || pathfinder.query();
    let mut errors = vec![
        (find(query().max_cost(-1.0)), "the greatest cost is -1; it must be 0 or more"),
        (find(query().turn_cost(f64::NAN)), "the turn cost is NaN"),
        (find(query().dearer([(1, 0)], -0.5)), "extra weight is -0.5"),
        (find(query().dearer([(1, 0)], f64::NAN)), "extra weight is NaN"),
        (find(query().dearer([(1, 0); 2], 6000.0)), "extra weight is 12000"),
        (query().range((0, 0), f64::NAN).unwrap_err(), "the budget is NaN"),
        (query().nearest().range((0, 0), 1.0).unwrap_err(), "nearest cannot be used with range"),
        (
            query().nearest().find_path((0, 0), Goal::matching(|_| true)).unwrap_err(),
            "Goal::matching",
        ),
        (
            query().find_path((0, 0), Goal::any_of([(0, 0); 0])).unwrap_err(),
            "the list of goals is empty",
        ),
        (query().search((0, 0), Goal::in_range((0, 0), -2.0)).unwrap_err(), "the range is -2"),
        (
            "octil".parse::<Heuristic>().unwrap_err(),
            "unknown heuristic \"octil\"; choose from manhattan, euclidean,",
        ),
        (
            "".parse::<Finder>().unwrap_err(),
            "choose from astar, dijkstra, bfs, bibfs, dfs, jps, thetastar",
        ),
    ];
    errors.extend([
        (pathfinder.set_size(0).unwrap_err(), "size is 0"),
        (pathfinder.set_diagonal_cost(2.1).unwrap_err(), "from 1 to 2"),
        (pathfinder.set_heuristic_factor(-1.0).unwrap_err(), "factor is -1"),
        (pathfinder.attach(&Grid::from_rows([[0]]).unwrap()).unwrap_err(), "tiles of type i32"),
        (
            pathfinder.add_link(Link::one_way((0, 0), (3, 0), 1.0)).unwrap_err(),
            "(3, 0) is outside the map",
        ),
        (pathfinder.add_link(Link::two_way((0, 0), (0, 0), 1.0)).unwrap_err(), "another tile"),
        (pathfinder.add_link(Link::thin_wall((0, 0), (2, 0))).unwrap_err(), "do not share an edge"),
        (
            pathfinder
                .add_links([Link::thin_wall((0, 0), (1, 0)), Link::one_way((0, 0), (2, 0), -1.0)])
                .unwrap_err(),
            "cost is -1",
        ),
    ]);
    assert_eq!(pathfinder.find_path((0, 0), (2, 0)).map(|path| path.cost()), Ok(2.0));
    pathfinder.set_heuristic_by_offset(|dx, _| if dx > 0.0 { 1.0 } else { f64::NAN });
    errors.push((find(pathfinder.query()), "the heuristic gave NaN at (2, 0)"));
    pathfinder.set_diagonal_cost(1.0).unwrap();
    errors.push((find(pathfinder.query()), "thetastar cannot be used with a diagonal cost of 1"));
    for (error, expected) in errors {
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn a_unit_that_is_only_approached_still_blocks_a_reshaped_path() -> Result<(), Error> {
    let pathfinder = Pathfinder::new(Finder::AStar, &grid("....\n....\n...."), '.');
    let allies = pathfinder.bounds().points().filter(|&at| at != (3, 1));
    let query = pathfinder.query().blocked([(2, 1)]).no_stopping(allies);
    let path = query.find_path((0, 1), Goal::next_to((2, 1)))?;
    let loaded: Path = serde_json::from_str(&serde_json::to_string(&path).unwrap()).unwrap();
    for path in [path, loaded] {
        assert!(query.smooth(&path)?.steps().all(|at| at != (2, 1)));
        assert!(matches!(query.insert(&path, 1, (2, 1)), Err(Error::BrokenPath { .. })));
    }
    Ok(())
}

#[test]
fn checking_a_path_applies_the_limits_of_its_query() -> Result<(), Error> {
    let pathfinder = Pathfinder::new(Finder::AStar, &grid("......"), '.');
    let path = pathfinder.find_path((0, 0), (4, 0))?;
    let (cheap, crowded) =
        (pathfinder.query().max_cost(2.0), pathfinder.query().no_stopping([(4, 0)]));
    assert_eq!(cheap.cut(&path, 3.0)?.end(), (2, 0));
    assert_eq!(cheap.check(&path), Err(NoPath::CostLimit.into()));
    assert_eq!(cheap.smooth(&path), Err(NoPath::CostLimit.into()));
    assert_eq!(crowded.check(&path), Err(NoPath::GoalOccupied.into()));
    assert_eq!(crowded.insert(&path, 2, (5, 0))?.end(), (5, 0));
    assert_eq!(crowded.find_path((0, 0), Goal::next_to((5, 0))), Err(NoPath::GoalOccupied.into()));
    let undone = pathfinder.query().dearer([(1, 0)], 2.0).dearer([(1, 0)], -1.0);
    assert!(matches!(undone.find_path((0, 0), (4, 0)), Err(Error::Invalid(_))));
    Ok(())
}

#[test]
fn a_search_casts_few_lines_before_its_first_frame() -> Result<(), Error> {
    let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(400, 400, |_| 0)?, 0);
    let looks = AtomicUsize::new(0);
    let in_a_hut = Goal::in_sight((200, 200), 1e6, |at| {
        looks.fetch_add(1, Relaxed);
        at.x.abs_diff(200).max(at.y.abs_diff(200)) == 1
    });
    let query = pathfinder.query().blocked(Rect::new((199, 199), 3, 3).points()).max_expansions(10);
    assert_eq!(query.find_path((0, 0), in_a_hut), Err(NoPath::Unreachable.into()));
    assert!(looks.into_inner() < 5000);
    Ok(())
}

#[test]
fn the_nearest_to_many_far_goals_is_exact() -> Result<(), Error> {
    let on_island = |at: Point| (at.x - 20).pow(2) + (at.y - 30).pow(2) < 300;
    let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_fn(90, 70, on_island)?, true);
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let goals: Vec<_> = (0..60).map(|_| (random.i32(60..99), random.i32(-9..79))).collect();
        let distance =
            |at: Point| goals.iter().map(|&goal| squared_distance(at.into(), goal)).min();
        let least = pathfinder.bounds().points().filter(|&at| on_island(at)).map(distance).min();
        let path = pathfinder.query().nearest().find_path((20, 30), Goal::any_of(&goals))?;
        assert_eq!(Some(distance(path.end())), least);
    }
    Ok(())
}

#[test]
fn a_trace_from_both_ends_shows_each_visit_as_it_was() -> Result<(), Error> {
    let pathfinder = Pathfinder::new(Finder::BiBfs, &grid("...\n...\n..."), '.');
    let mut visits = Vec::new();
    pathfinder.query().trace((0, 0), (2, 2), |visit| {
        visits.push((visit.entry().node.into(), visit.entry().cost, visit.entry().predecessor));
    })?;
    assert_eq!(visits, [((0, 0), 0.0, None), ((2, 2), 0.0, None)]);
    Ok(())
}
