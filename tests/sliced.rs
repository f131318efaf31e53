//! Searches that are spread over frames, with and without edits between them.

mod common;

use common::{ask::Question, random::Trial};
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
            search.advance(&trial.pathfinder, 12).transpose()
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
