//! Prepared maps: the same costs, whatever has been edited and whatever the budget.

use crate::common::{ask::Question, assert_close, random::Trial};
use fastrand::Rng;
use tilepath::{Diagonal, Error, Finder, Grid, Link, Pathfinder, Readiness, Rect};

const EXACT: [Finder; 3] = [Finder::AStar, Finder::Dijkstra, Finder::Jps];

#[test]
fn every_rule_and_option_stays_exact_through_edits() {
    let mut states = Vec::new();
    for seed in 0..720 {
        let mut trial = if seed % 5 < 2 { Trial::new(seed) } else { Trial::with_links(seed) };
        trial.pathfinder.prepare().unwrap();
        for round in 0..5 {
            states.push(trial.pathfinder.readiness());
            let question = Question::new(&mut trial);
            let truth = question.truth(&trial);
            for finder in trial.finders() {
                trial.pathfinder.set_finder(finder);
                truth.check(
                    finder,
                    &question.query(&trial.pathfinder).find_path(question.start, question.goal()),
                );
            }
            match round {
                0 => {}
                1 => {
                    let tile = trial.tile();
                    trial.grid.set(tile, '#').unwrap();
                    trial.reference.grid = trial.grid.clone();
                }
                2 => trial.edit_links(),
                _ => trial.edit(),
            }
        }
    }
    for state in [Readiness::Ready, Readiness::Partial, Readiness::Outdated] {
        assert!(states.iter().filter(|&&it| it == state).count() > 300, "{state:?}");
    }
}

/// Walls of many shapes, on ground of one weight.
fn even_map(seed: u64) -> Trial {
    // These seeds have the default diagonal rule and no weights.
    let mut trial = Trial::sized(seed / 3 * 36 + seed % 3 * 4 + 1, 20 + seed as usize % 60, 45);
    for _ in 0..seed % 40 {
        let (at, length) = (trial.tile(), trial.random.i32(2..25));
        let step = [(1, 0), (0, 1), (1, 1), (1, -1)][trial.random.usize(..4)];
        let wall = (0..length)
            .map(|n| (at.0 + n * step.0, at.1 + n * step.1))
            .filter(|&at| trial.grid.bounds().contains(at));
        trial.grid.set_many(wall.map(|at| (at, '#')).collect::<Vec<_>>()).unwrap();
    }
    trial.reference.grid = trial.grid.clone();
    trial
}

#[test]
fn even_maps_are_exact_within_any_budget() {
    for seed in 0..150 {
        let mut trial = even_map(seed);
        let starts: Vec<_> = (0..3).map(|_| trial.end()).collect();
        let costs: Vec<_> = starts.iter().map(|&start| trial.reference.costs_from(start)).collect();
        let mut budget = 128_000_000;
        while budget > 0 {
            let prepared = trial.pathfinder.preparation().memory_budget(budget).run().unwrap();
            // The cheapest method takes 16 bytes a tile.
            assert!(prepared.bytes() > 0 || budget < 20 * trial.grid.iter().count());
            assert!(prepared.bytes() <= budget);
            budget = prepared.bytes() * 2 / 3;
            trial.pathfinder.install(&prepared).unwrap();
            for number in 0..90 {
                let (start, costs, goal) = (starts[number % 3], &costs[number % 3], trial.end());
                trial.pathfinder.set_finder(EXACT[number / 30]);
                let expected = costs.get(&goal).filter(|_| trial.reference.can_stand(start));
                let path = trial.pathfinder.find_path(start, goal).ok();
                assert_eq!(path.is_some(), expected.is_some());
                if let Some((path, &expected)) = path.zip(expected) {
                    trial.reference.check(&path);
                    assert_eq!((path.start(), path.end()), (start.into(), goal.into()));
                    assert_close(path.cost(), expected);
                }
            }
        }
        assert_eq!(trial.pathfinder.readiness(), Readiness::Unprepared);
    }
}

fn cluttered(side: usize, weights: u8) -> Grid<u8> {
    let mut random = Rng::with_seed(3);
    let mut grid =
        Grid::from_fn(side, side, |_| if random.u8(..6) == 0 { 0 } else { random.u8(1..=weights) })
            .unwrap();
    for corner in [0, side as i32 - 3] {
        grid.fill(Rect::new((corner, corner), 3, 3), 1).unwrap();
    }
    grid
}

fn on(grid: &Grid<u8>, scale: f64) -> Pathfinder {
    Pathfinder::with_weights(Finder::AStar, grid, move |&tile| {
        (tile > 0).then(|| f64::from(tile) * scale)
    })
}

#[test]
fn every_kind_of_map_gains() {
    for (weights, scale) in [(1, 1.0), (1, 0.0137), (1, 9999.0), (9, 1.0), (9, 1111.1)] {
        for &diagonal in Diagonal::ALL {
            let mut pathfinder = on(&cluttered(90, weights), scale);
            pathfinder.set_diagonal(diagonal);
            if diagonal == Diagonal::Tunnelling {
                pathfinder.add_link(Link::one_way((1, 1), (88, 1), 20.0)).unwrap();
            }
            let before = pathfinder.find_path((89, 89), (0, 0)).unwrap();
            pathfinder.prepare().unwrap();
            let after = pathfinder.find_path((89, 89), (0, 0)).unwrap();
            assert_close(after.cost(), before.cost());
            assert!(after.expanded() < before.expanded(), "{weights} {scale} {diagonal}");
        }
    }
}

#[test]
fn readiness_and_paths_follow_the_map_and_not_its_history() {
    let mut grid = cluttered(40, 1);
    let mut pathfinder = on(&grid, 1.0);
    let earlier_clone = pathfinder.clone();
    pathfinder.prepare().unwrap();
    assert_eq!(
        (earlier_clone.readiness(), pathfinder.clone().readiness()),
        (Readiness::Unprepared, Readiness::Ready)
    );
    let (path, snapshot) = (pathfinder.find_path((0, 0), (39, 39)), grid.clone());
    let wall = grid.iter().find(|(_, tile)| **tile == 0).unwrap().0;
    grid.set((1, 1), 0).unwrap();
    assert_eq!(pathfinder.readiness(), Readiness::Partial);
    grid.set(wall, 1).unwrap();
    assert_eq!(pathfinder.readiness(), Readiness::Outdated);
    grid.replace(snapshot).unwrap();
    assert_eq!(
        (pathfinder.readiness(), pathfinder.find_path((0, 0), (39, 39))),
        (Readiness::Ready, path)
    );
    pathfinder.add_link(Link::thin_wall((0, 0), (0, 1))).unwrap();
    assert_eq!(pathfinder.readiness(), Readiness::Partial);
    pathfinder.add_link(Link::two_way((0, 0), (39, 39), 1.0)).unwrap();
    assert_eq!(pathfinder.readiness(), Readiness::Outdated);
    pathfinder.unprepare();
    assert_eq!(pathfinder.readiness(), Readiness::Unprepared);
}

#[test]
fn tables_made_on_another_thread_count_only_once_installed() {
    let mut grid = cluttered(40, 1);
    let mut pathfinder = on(&grid, 1.0);
    let preparation = pathfinder.preparation();
    grid.fill(Rect::new((0, 20), 35, 1), 0).unwrap();
    let prepared = std::thread::spawn(|| preparation.run()).join().unwrap().unwrap();
    assert_eq!(pathfinder.readiness(), Readiness::Unprepared);
    let online = pathfinder.find_path((0, 0), (39, 39)).unwrap();
    pathfinder.install(&prepared).unwrap();
    assert_eq!(pathfinder.readiness(), Readiness::Partial);
    assert_close(pathfinder.find_path((0, 0), (39, 39)).unwrap().cost(), online.cost());
    pathfinder.set_size(2).unwrap();
    assert!(matches!(pathfinder.install(&prepared), Err(Error::Outdated(_))));
    assert_eq!(pathfinder.readiness(), Readiness::Unprepared);
}

#[test]
fn a_users_heuristic_and_a_trace_are_honoured() {
    let mut pathfinder = on(&cluttered(40, 1), 1.0);
    let online = pathfinder.find_path((0, 0), (39, 39)).unwrap();
    pathfinder.prepare().unwrap();
    let traced = pathfinder.query().trace((0, 0), (39, 39), |_| {}).unwrap();
    assert_eq!((traced.expanded(), traced), (online.expanded(), online));
    pathfinder.set_heuristic_by_offset(|_, _| -1.0);
    assert!(matches!(pathfinder.find_path((0, 0), (39, 39)), Err(Error::BadEstimate { .. })));
}

#[test]
fn progress_rises_to_one_and_can_be_cancelled_at_any_report() {
    let pathfinder = on(&cluttered(50, 1), 1.0);
    let mut reports = Vec::new();
    let note = |done| {
        reports.push(done);
        true
    };
    pathfinder.preparation().run_with_progress(note).unwrap();
    assert!(reports.is_sorted() && reports.len() > 10 && reports[0] >= 0.0);
    assert_close(reports[reports.len() - 1], 1.0);
    for stop in [0.0, 0.3, 0.6, 0.9, 1.0] {
        assert_eq!(
            pathfinder.preparation().run_with_progress(|done| done < stop).err(),
            Some(Error::Cancelled)
        );
    }
}

#[test]
fn a_path_too_long_for_the_tables_is_still_exact() {
    let grid = Grid::from_fn(3000, 201, |at| {
        at.y % 2 == 0 || at.x == if at.y % 4 == 1 { 2999 } else { 0 }
    })
    .unwrap();
    let mut pathfinder = Pathfinder::new(Finder::Jps, &grid, true);
    pathfinder.prepare().unwrap();
    assert_close(pathfinder.find_path((0, 0), (2999, 200)).unwrap().cost(), 303_099.0);
}
