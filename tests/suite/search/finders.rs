//! Every finder against the reference, under every rule, size and weighting, with edits.

use crate::common::{
    assert_close,
    random::Trial,
    reference::{At, Reference, tile_weight},
};
use tilepath::{Diagonal, Error, Finder, Grid, Heuristic, Path, Pathfinder, Point};

/// Holds one answer to what its finder promises. `best` is the least cost and the fewest steps.
#[track_caller]
fn check(
    reference: &Reference,
    finder: Finder,
    ends: (At, At),
    answer: Result<Path, Error>,
    best: Option<(f64, f64)>,
) {
    let Some((cost, steps)) = best else {
        return assert!(matches!(answer, Err(Error::NoPath(_))), "{finder} {ends:?}: {answer:?}");
    };
    let path = answer.unwrap_or_else(|error| panic!("{finder} {ends:?}: {error}"));
    assert_eq!((path.start().into(), path.end().into()), ends);
    reference.check(&path);
    match finder {
        Finder::Bfs | Finder::BiBfs => {
            assert_eq!(path.steps().count() - 1, steps as usize, "{finder} {ends:?}");
        }
        Finder::ThetaStar => {
            assert!(path.cost() <= cost + 1e-4, "{ends:?}: {} > {cost}", path.cost());
        }
        Finder::Dfs => {
            // It enters no position twice, and has expanded each one on its way.
            let entered: std::collections::BTreeSet<Point> = path.steps().collect();
            assert_eq!(entered.len(), path.steps().count(), "{ends:?}");
            assert!(path.expanded() >= entered.len() as u64);
        }
        _ => assert_close(path.cost(), cost),
    }
}

fn check_every_finder(trial: &mut Trial) {
    let start = trial.end();
    let (costs, steps) = (trial.reference.costs_from(start), trial.reference.steps_from(start));
    for _ in 0..5 {
        let goal = trial.end();
        let best = costs
            .get(&goal)
            .filter(|_| trial.reference.can_stand(start))
            .map(|&cost| (cost, steps[&goal]));
        assert_eq!(
            trial.pathfinder.can_reach(start, goal),
            best.is_some(),
            "{start:?} to {goal:?}"
        );
        for finder in trial.finders() {
            trial.pathfinder.set_finder(finder);
            check(
                &trial.reference,
                finder,
                (start, goal),
                trial.pathfinder.find_path(start, goal),
                best,
            );
        }
    }
}

#[test]
fn the_recorded_cases() {
    #[derive(serde::Deserialize)]
    struct Case {
        name: String,
        map: Grid<char>,
        start: At,
        goal: At,
        diagonal: Diagonal,
        agent_size: usize,
        cost: Option<f64>,
        steps: Option<f64>,
    }
    let cases: Vec<Case> = serde_json::from_str(include_str!("../../data/cases.json")).unwrap();
    assert_eq!(cases.len(), 45);
    for case in cases {
        println!("{}", case.name);
        let reference = Reference::new(&case.map, case.diagonal, case.agent_size as i32);
        for &finder in Finder::ALL {
            let mut pathfinder =
                Pathfinder::with_weights(finder, &case.map, |tile| tile_weight(*tile));
            pathfinder.set_diagonal(case.diagonal);
            pathfinder.set_size(case.agent_size).unwrap();
            let answer = pathfinder.find_path(case.start, case.goal);
            check(&reference, finder, (case.start, case.goal), answer, case.cost.zip(case.steps));
        }
    }
}

#[test]
fn random_maps_with_edits() {
    for seed in 0..720 {
        let mut trial = Trial::new(seed);
        for _ in 0..4 {
            check_every_finder(&mut trial);
            trial.edit();
        }
    }
}

#[test]
fn random_maps_of_several_chunks_each_way() {
    for seed in 0..72 {
        let mut trial = Trial::sized(seed, 70, 67);
        for _ in 0..2 {
            check_every_finder(&mut trial);
            (0..30).for_each(|_| trial.edit());
        }
    }
}

#[test]
fn random_maps_with_links_and_diagonal_costs() {
    for seed in 0..720 {
        let mut trial = Trial::with_links(seed);
        for _ in 0..4 {
            check_every_finder(&mut trial);
            trial.edit();
            trial.edit_links();
        }
    }
}

#[test]
fn standing_neighbours_and_sight() {
    for seed in 0..360 {
        let mut trial = Trial::with_links(seed);
        for _ in 0..40 {
            let (a, b) = (trial.end(), trial.end());
            let (pathfinder, reference) = (&trial.pathfinder, &trial.reference);
            assert_eq!(pathfinder.weight(a), reference.weight(a));
            assert_eq!(pathfinder.can_see(a, b), reference.sees(a, b), "{a:?} {b:?}");
            let moves = reference.moves(a).into_iter().filter(|_| reference.can_stand(a));
            let mut expected: Vec<Point> = moves.map(|it| it.0.into()).collect();
            let mut found = pathfinder.neighbours(a);
            expected.sort();
            expected.dedup();
            found.sort();
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn heuristics_keep_their_promises() {
    let mut misled = 0;
    for seed in 0..360 {
        let mut trial = Trial::new(seed);
        let (start, goal) = (trial.end(), trial.end());
        let costs = trial.reference.costs_from(start);
        let Some(&best) = costs.get(&goal).filter(|_| trial.reference.can_stand(start)) else {
            continue;
        };
        for finder in [Finder::AStar, Finder::Jps] {
            let cost_with = |set: &dyn Fn(&mut Pathfinder)| {
                let mut pathfinder = trial.pathfinder.clone();
                pathfinder.set_finder(finder);
                set(&mut pathfinder);
                let path = pathfinder.find_path(start, goal).unwrap();
                trial.reference.check(&path);
                path.cost()
            };
            for named in
                [Heuristic::Euclidean, Heuristic::Chebyshev, Heuristic::Octile, Heuristic::Zero]
            {
                assert_close(cost_with(&|it| it.set_heuristic(named)), best);
            }
            // Admissible, as no weight is under 0.1, but far from consistent.
            let patchy = move |tile: Point, goal: Point| {
                let distance = f64::from(tile.x.abs_diff(goal.x).max(tile.y.abs_diff(goal.y)));
                if (tile.x * 7 + tile.y * 13) % 3 == 0 {
                    0.0
                } else {
                    distance * if seed / 12 % 3 == 0 { 1.0 } else { 0.1 }
                }
            };
            assert_close(cost_with(&|it| it.set_heuristic(patchy)), best);
            assert!(cost_with(&|it| it.set_heuristic_factor(1.5).unwrap()) <= 1.5 * best + 1e-7);
            assert!(cost_with(&|it| it.set_heuristic(Heuristic::Manhattan)) <= 1.5 * best + 1e-7);
            let wild =
                cost_with(&|it| it.set_heuristic_by_offset(|dx, dy| 9.0 * dx * dx + dy.abs()));
            misled += usize::from(wild > best + 0.1);
        }
    }
    assert!(misled > 100, "an estimate that is far too high is used as it is: {misled}");
}

#[test]
fn paths_do_not_depend_on_edit_history() {
    for seed in 0..360 {
        let mut trial = Trial::with_links(seed);
        for _ in 0..30 {
            trial.edit();
            trial.edit_links();
            let (start, goal) = (trial.end(), trial.end());
            let _ = trial.pathfinder.find_path(start, goal);
        }
        let mut fresh =
            Pathfinder::with_weights(Finder::AStar, &trial.grid.clone(), |tile| tile_weight(*tile));
        fresh.add_links(trial.pathfinder.links().into_iter().rev()).unwrap();
        fresh.set_size(trial.pathfinder.size()).unwrap();
        fresh.set_diagonal(trial.pathfinder.diagonal());
        fresh.set_diagonal_cost(trial.pathfinder.diagonal_cost()).unwrap();
        for finder in trial.finders() {
            let (start, goal) = (trial.end(), trial.end());
            fresh.set_finder(finder);
            trial.pathfinder.set_finder(finder);
            let answer = |it: &Pathfinder| {
                it.find_path(start, goal).map(|path| (path.cost().to_bits(), path.expanded(), path))
            };
            assert_eq!(answer(&trial.pathfinder), answer(&fresh));
        }
    }
}

#[test]
fn a_long_corridor_overflows_nothing() {
    let winding = |at: Point| at.y % 2 == 0 || at.x == if at.y % 4 == 1 { 999 } else { 0 };
    let grid = Grid::from_fn(1000, 401, winding).unwrap();
    for &finder in Finder::ALL.iter().filter(|&&finder| finder != Finder::ThetaStar) {
        let pathfinder = Pathfinder::new(finder, &grid, [(true, 10_000.0)]);
        assert_close(
            pathfinder.find_path((0, 0), (999, 400)).unwrap().cost(),
            201_199.0 * 10_000.0,
        );
    }
}

fn diagonals(path: &tilepath::Path) -> usize {
    path.steps().zip(path.steps().skip(1)).filter(|(a, b)| a.x != b.x && a.y != b.y).count()
}

#[test]
fn a_diagonal_that_costs_one_is_taken_only_where_it_saves() {
    let mut pathfinder =
        Pathfinder::new(Finder::AStar, &crate::common::grid(".....\n.#...\n....."), '.');
    pathfinder.set_diagonal_cost(1.0).unwrap();
    assert_eq!(diagonals(&pathfinder.find_path((0, 1), (4, 2)).unwrap()), 0);
    for seed in (0..300).filter(|seed| seed % 4 != 0) {
        let mut trial = Trial::sized(seed, 14, 11);
        let (start, goal) = (trial.end(), trial.end());
        // A hair more for a diagonal shows how few a cheapest path can have.
        let [cheapest, nudged] = [1.0, 1.000_001].map(|cost| {
            trial.reference.diagonal_cost = cost;
            trial.reference.costs_from(start).get(&goal).copied()
        });
        trial.pathfinder.set_diagonal_cost(1.0).unwrap();
        for finder in [Finder::AStar, Finder::Dijkstra, Finder::Jps] {
            trial.pathfinder.set_finder(finder);
            let (Some(cheapest), true) = (cheapest, trial.reference.can_stand(start)) else {
                continue;
            };
            let path = trial.pathfinder.query().max_cost(cheapest).find_path(start, goal).unwrap();
            assert!(trial.pathfinder.query().range(start, cheapest).unwrap().contains(goal));
            if seed / 12 % 3 == 0 {
                assert_eq!(diagonals(&path), ((nudged.unwrap() - cheapest) * 1e6).round() as usize);
            }
        }
    }
}

#[test]
fn theta_star_takes_one_leg_to_whatever_it_can_see() {
    let pathfinder =
        Pathfinder::new(Finder::ThetaStar, &crate::common::grid(".....\n.#...\n....."), '.');
    assert_eq!(pathfinder.find_path((0, 0), (4, 1)).unwrap().waypoints().len(), 2);
    for seed in (0..400).filter(|seed| seed / 12 % 3 == 0) {
        let mut trial = Trial::sized(seed, 30, 20);
        trial.pathfinder.set_finder(Finder::ThetaStar);
        for _ in 0..20 {
            let Ok(path) = trial.pathfinder.clone().find_path(trial.end(), trial.end()) else {
                continue;
            };
            let (bends, sees) =
                (path.waypoints(), |a: Point, b: Point| trial.pathfinder.can_see(a, b));
            trial.reference.check(&path);
            assert!(bends.len() <= 2 || !sees(path.start(), path.end()), "{path:?}");
            assert!(bends.windows(3).all(|three| !sees(three[0], three[2])), "{path:?}");
        }
    }
}

#[test]
fn a_ruler_keeps_a_cheapest_path_to_the_line() {
    let mut pathfinder =
        Pathfinder::new(Finder::Jps, &Grid::from_fn(21, 11, |_| '.').unwrap(), '.');
    pathfinder.set_diagonal_cost(1.5).unwrap();
    let path = pathfinder.query().ruler().find_path((0, 0), (20, 10)).unwrap();
    assert_close(path.cost(), 25.0);
    assert!(
        path.steps().all(|at| (f64::from(at.y) - f64::from(at.x) / 2.0).abs() <= 0.5),
        "{path:?}"
    );
    assert!(pathfinder.query().ruler().plan_turns((0, 0), (1, 1), 2.0, 2.0).is_err());
    assert!(pathfinder.query().ruler().field((0, 0)).is_err());
    assert!(pathfinder.query().ruler().turn_cost(1.0).find_path((0, 0), (1, 1)).is_err());

    let strays = |path: &tilepath::Path| -> i64 {
        let line = path.end() - path.start();
        let cross =
            |at: Point| i64::from(at.x) * i64::from(line.y) - i64::from(at.y) * i64::from(line.x);
        path.steps().map(|at| cross(at - path.start()).pow(2)).sum()
    };
    let mut straightened = 0;
    for seed in crate::common::random::seeds(150) {
        let mut trial = Trial::with_links(seed);
        let question = crate::common::ask::Question {
            turn_cost: 0.0,
            ..crate::common::ask::Question::new(&mut trial)
        };
        let (query, pathfinder) = (question.query(&trial.pathfinder), &trial.pathfinder);
        let [plain, ruled] = [query.clone(), query.clone().ruler()]
            .map(|it| it.find_path(question.start, question.goal()));
        question.truth(&trial).check(Finder::AStar, &ruled);
        let mut search = query.ruler().search(question.start, question.goal()).unwrap();
        assert_eq!(
            std::iter::repeat_with(|| search.advance(pathfinder, 5)).find_map(Result::transpose),
            Some(ruled.clone())
        );
        if let (Ok(plain), Ok(ruled), false) = (plain, ruled, trial.is_shaped()) {
            assert!(strays(&ruled) <= strays(&plain));
            straightened += usize::from(strays(&ruled) < strays(&plain));
        }
    }
    assert!(straightened > 15, "{straightened}");
}
