//! Searches that are spread over frames, with and without edits between them.

use std::collections::VecDeque;

use crate::common::{ask::Question, assert_close, random::Trial};
use tilepath::{Finder, Grid, Link, NoPath, Pathfinder, Point, Rect};

#[test]
fn a_sliced_search_ends_as_the_blocking_call_does() {
    for seed in 0..720 {
        let mut trial = Trial::with_links(seed);
        let question = Question::new(&mut trial);
        if seed % 7 == 0 {
            trial.pathfinder.prepare().unwrap();
        }
        for finder in trial.finders() {
            trial.pathfinder.set_finder(finder);
            let query = question.query(&trial.pathfinder);
            let (mut search, slice) =
                (query.search(question.start, question.goal()).unwrap(), trial.random.u64(1..9));
            let mut frames = 1;
            while search.advance(&trial.pathfinder, slice) == Ok(None) {
                frames += 1;
            }
            let (sliced, blocking) = (
                search.advance(&trial.pathfinder, 0),
                query.find_path(question.start, question.goal()),
            );
            assert_eq!(sliced, blocking.clone().map(Some), "{finder} {question:?}");
            assert!(
                seed % 7 == 0
                    || blocking.iter().all(|path| frames >= path.expanded().div_ceil(slice))
            );
            assert!(!search.saw_edits());
        }
    }
}

#[test]
fn with_an_edit_every_frame_the_answer_comes_and_holds() {
    let mut edited = 0;
    for seed in 0..2880 {
        let mut trial = Trial::with_links(seed);
        let (question, finder) =
            (Question::new(&mut trial), trial.random.choice(trial.finders()).unwrap());
        trial.pathfinder.set_finder(finder);
        if seed % 7 == 0 {
            trial.pathfinder.prepare().unwrap();
        }
        let mut search =
            question.query(&trial.pathfinder).search(question.start, question.goal()).unwrap();
        let answer = (0..3000).find_map(|_| {
            if trial.random.bool() {
                trial.edit();
            } else {
                trial.edit_links();
            }
            // Thin slices and many edits break answers twice, so that they are mended.
            (0..seed % 3).for_each(|_| trial.edit());
            search.advance(&trial.pathfinder, [12, 4][seed as usize % 2]).transpose()
        });
        let (answer, truth) = (answer.expect("the search was starved"), question.truth(&trial));
        if !search.saw_edits() || finder == Finder::ThetaStar && question.max_cost.is_some() {
            truth.check(finder, &answer);
        } else {
            edited += 1;
            truth.check_holds(&answer);
        }
    }
    assert!(edited > 500, "{edited}");
}

/// Two corridors from the top left to the top right; the upper, shorter one has a door.
fn two_ways() -> (Grid<bool>, Point) {
    (Grid::from_fn(60, 9, |at| at.y % 8 == 0 || at.x % 59 == 0).unwrap(), Point::new(10, 0))
}

#[test]
fn a_door_that_keeps_time_with_the_search_does_not_starve_it() {
    for (slice, period) in (1..12).flat_map(|slice| (1..8).map(move |period| (slice, period))) {
        let (mut grid, door) = two_ways();
        let pathfinder = Pathfinder::new(Finder::AStar, &grid, true);
        let mut search = pathfinder.query().search((0, 0), (59, 0)).unwrap();
        let path = (0..200).find_map(|frame| {
            grid.set(door, frame / period % 2 == 0).unwrap();
            search.advance(&pathfinder, slice).unwrap()
        });
        assert!(pathfinder.query().check(&path.expect("the search was starved")).is_ok());
    }
}

#[test]
fn an_edit_off_the_route_does_not_start_it_again() {
    let (mut grid, _) = two_ways();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, true);
    let mut search = pathfinder.query().search((0, 0), (59, 0)).unwrap();
    let frames = (1..100).find(|frame| {
        grid.set((30, 4), frame % 2 == 0).unwrap();
        search.advance(&pathfinder, 10).unwrap().is_some()
    });
    assert_eq!((frames, search.saw_edits()), (Some(6), true));
}

#[test]
fn a_goal_that_is_out_of_reach_is_reported_despite_constant_edits() {
    let mut grid = Grid::from_fn(40, 40, |at| at.x != 30).unwrap();
    let mut pathfinder = Pathfinder::new(Finder::Jps, &grid, true);
    pathfinder.add_link(Link::one_way((35, 5), (5, 5), 1.0)).unwrap();
    let mut search = pathfinder.query().search((0, 0), (39, 39)).unwrap();
    let answer = (0..200).find_map(|frame| {
        grid.set((frame % 29, 20), frame % 3 != 0).unwrap();
        search.advance(&pathfinder, 25).transpose()
    });
    assert_eq!(answer, Some(Err(NoPath::Unreachable.into())));
}

#[test]
fn a_new_level_or_unit_size_starts_it_again() {
    let mut grid = Grid::from_fn(30, 30, |_| true).unwrap();
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, true);
    let query = pathfinder.query().blocked(Rect::new((10, 0), 1, 5).points());
    let mut search = query.search((0, 0), (20, 0)).unwrap();
    assert_eq!(search.advance(&pathfinder, 5), Ok(None));
    grid.replace(Grid::from_fn(25, 12, |_| true).unwrap().with_origin((-2, 0)).unwrap()).unwrap();
    assert_eq!(search.advance(&pathfinder, 5), Ok(None));
    pathfinder.set_size(3).unwrap();
    let expected =
        pathfinder.query().blocked(Rect::new((10, 0), 1, 5).points()).find_path((0, 0), (20, 0));
    assert_eq!(search.advance(&pathfinder, u64::MAX), expected.map(Some));
}

#[test]
fn a_long_way_that_is_cluttered_every_frame_is_mended() {
    // A lane three tiles wide winds over the map, and crates come and go all along it.
    let is_lane = |at: Point| at.y % 4 != 3 || if at.y % 8 == 3 { at.x > 60 } else { at.x < 3 };
    let (start, far_end, guards) = ((0, 0), (1, 61), Rect::new((3, 60), 1, 3));
    let cases = [(far_end, false), ((1, 63), false), (far_end, true)];
    for (seed, finder) in (0..).zip(Finder::ALL) {
        for (goal, is_guarded) in cases {
            let mut grid = Grid::from_fn(64, 63, is_lane).unwrap();
            let pathfinder = Pathfinder::new(*finder, &grid, true);
            let query =
                pathfinder.query().nearest().blocked(guards.points().filter(|_| is_guarded));
            let mut search = query.search(start, goal).unwrap();
            let (mut random, mut crates) = (fastrand::Rng::with_seed(seed), VecDeque::new());
            let path = (0..1000).find_map(|_| {
                for _ in 0..3 {
                    // Odd columns, and never the last row of a lane, so the way stays open.
                    let at = (5 + 2 * random.i32(0..27), 4 * random.i32(0..16) + random.i32(0..2));
                    grid.set(at, false).unwrap();
                    crates.push_back(at);
                }
                crates.drain(..crates.len().saturating_sub(90)).for_each(|at| {
                    grid.set(at, true).unwrap();
                });
                search.advance(&pathfinder, 40).unwrap()
            });
            let path = path.unwrap_or_else(|| panic!("{finder} to {goal:?} was starved"));
            let best = query.find_path(start, goal).unwrap();
            assert_close(query.check(&path).unwrap(), path.cost());
            assert_eq!((path.end(), path.shortfall()), (best.end(), best.shortfall()));
            assert!(*finder == Finder::Dfs || path.cost() < 1.2 * best.cost(), "{finder}");
        }
    }
}
