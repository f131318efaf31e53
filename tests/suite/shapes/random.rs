//! Seeded maps of every shape against the reference, with edits between the questions.

use std::collections::{BTreeMap, BTreeSet};

use tilepath::{Diagonal, Finder, Flow, Grid, Heuristic, Hex, Pathfinder, Point, Wrap};

use crate::common::{
    ask::Question,
    assert_close,
    random::{Trial, seeds, shaped_seeds},
    reference::At,
};

fn edit(trial: &mut Trial) {
    trial.edit();
    trial.edit_links();
}

/// A question with no option, which is what the quickest searches answer.
fn plain(trial: &mut Trial) -> Question {
    let (blocked, dearer, no_stop, zones) = Default::default();
    let question = Question::new(trial).to_tile(trial.end());
    Question {
        blocked,
        dearer,
        no_stop,
        zones,
        area: None,
        max_cost: None,
        turn_cost: 0.0,
        nearest: false,
        leaves_blocked_start: false,
        ..question
    }
}

#[test]
fn every_finder_keeps_its_promise() {
    let mut found = 0;
    for seed in shaped_seeds(1080) {
        let mut trial = Trial::with_links(seed);
        for _ in 0..4 {
            let question = plain(&mut trial);
            let truth = question.truth(&trial);
            let (start, goal) = (question.start, question.targets[0]);
            let cheapest = trial.pathfinder.find_path(start, goal).map(|path| path.cost());
            assert_eq!(trial.pathfinder.can_reach(start, goal), cheapest.is_ok());
            found += usize::from(cheapest.is_ok());
            for finder in trial.finders() {
                let mut pathfinder = trial.pathfinder.clone();
                pathfinder.set_finder(finder);
                let answer = pathfinder.find_path(start, goal);
                truth.check(finder, &answer);
                if let (Finder::ThetaStar, Ok(path), Ok(cheapest)) = (finder, answer, &cheapest) {
                    assert!(path.cost() <= cheapest + 1e-4);
                }
            }
            for heuristic in [Heuristic::Euclidean, Heuristic::Chebyshev, Heuristic::Octile] {
                let mut pathfinder = trial.pathfinder.clone();
                pathfinder.set_heuristic(heuristic);
                truth.check(Finder::AStar, &pathfinder.find_path(start, goal));
            }
            edit(&mut trial);
        }
    }
    assert!(found > 2000, "{found}");
}

#[test]
fn standing_neighbours_sight_and_distance() {
    for seed in shaped_seeds(720) {
        let mut trial = Trial::with_links(seed);
        for _ in 0..30 {
            let (a, b) = (trial.end(), trial.end());
            let (pathfinder, reference) = (&trial.pathfinder, &trial.reference);
            assert_eq!(pathfinder.weight(a), reference.weight(a), "{a:?}");
            assert_eq!(pathfinder.can_see(a, b), reference.sees(a, b), "{a:?} {b:?}");
            let moves = reference.moves(a).into_iter().filter(|_| reference.can_stand(a));
            let found: BTreeSet<At> = pathfinder.neighbours(a).into_iter().map(At::from).collect();
            assert_eq!(found, moves.map(|it| it.0).collect(), "{a:?}");
            let (floors, squared) = reference.remoteness(a, b);
            let are_inside = [a, b].iter().all(|&at| trial.grid.bounds().contains(at));
            assert_eq!(
                pathfinder.distance(a, b),
                (are_inside && floors == 0).then(|| (squared as f64).sqrt())
            );
        }
        let (point, reference) = (trial.end(), &trial.reference);
        let open = reference.positions().filter(|&at| reference.can_stand(at));
        let nearest = open.min_by_key(|&at| reference.remoteness(at, point));
        assert_eq!(trial.pathfinder.nearest_standing(point), nearest.map(Point::from), "{point:?}");
    }
}

#[test]
fn paths_do_not_depend_on_edit_history() {
    for seed in shaped_seeds(360) {
        let mut trial = Trial::with_links(seed);
        let snapshot = trial.grid.clone();
        (0..20).for_each(|_| edit(&mut trial));
        if seed % 3 == 0 {
            trial.grid.replace(snapshot).unwrap();
        }
        let mut fresh = trial.fresh(&trial.grid.clone());
        for finder in trial.finders() {
            let (start, goal) = (trial.end(), trial.end());
            let answer = |it: &mut Pathfinder| {
                it.set_finder(finder);
                it.find_path(start, goal).map(|path| (path.cost().to_bits(), path.expanded(), path))
            };
            assert_eq!(answer(&mut trial.pathfinder), answer(&mut fresh));
        }
    }
}

#[test]
fn prepared_tables_and_all_pairs_stay_exact() {
    for seed in shaped_seeds(360) {
        let mut trial = Trial::with_links(seed);
        trial.pathfinder.prepare().unwrap();
        let tables = trial.pathfinder.all_pairs().unwrap();
        for round in 0..8 {
            let question =
                if round % 2 == 0 { plain(&mut trial) } else { Question::new(&mut trial) };
            let truth = question.truth(&trial);
            truth.check(
                Finder::AStar,
                &question.query(&trial.pathfinder).find_path(question.start, question.goal()),
            );
            if round == 0 {
                truth.check(
                    Finder::AStar,
                    &trial.pathfinder.path_in(&tables, question.start, question.targets[0]),
                );
            } else if round > 2 {
                trial.edit();
            }
        }
    }
}

#[test]
fn a_paused_search_gives_the_same_path_and_survives_edits() {
    for seed in shaped_seeds(540) {
        let mut trial = Trial::with_links(seed);
        let finders = trial.finders();
        trial.pathfinder.set_finder(finders[seed as usize % finders.len()]);
        let question = if seed % 2 == 0 { plain(&mut trial) } else { Question::new(&mut trial) };
        for edits in [0, 5] {
            let query = question.query(&trial.pathfinder);
            let at_once = query.find_path(question.start, question.goal());
            let mut search = query.search(question.start, question.goal()).unwrap();
            let answer = (0..100_000).find_map(|frame| {
                (frame < edits).then(|| edit(&mut trial));
                search.advance(&trial.pathfinder, 6).transpose()
            });
            match answer.expect("the search ends") {
                answer if edits == 0 => assert_eq!(answer, at_once),
                Ok(path) => question.reference(&trial).check(&path),
                failure => question.truth(&trial).check_holds(&failure),
            }
        }
    }
}

#[test]
fn a_long_search_on_hexagons_is_the_same_at_once_and_paused() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..48 {
        let weights = &[1, 0, 1, 2, 1, 5, 30, 9][..=round % 8];
        let grid = Grid::from_fn(90, 80, |_| weights[random.usize(..weights.len())]).unwrap();
        let grid = grid.with_origin((random.i32(-2..2), random.i32(-2..2))).unwrap();
        let finder = if round % 5 == 0 { Finder::Dijkstra } else { Finder::AStar };
        let mut pathfinder =
            Pathfinder::with_weights(finder, &grid, |&it| (it > 0).then_some(f64::from(it) / 2.0));
        pathfinder.set_hex(random.choice(Hex::ALL.iter().copied())).unwrap();
        pathfinder.set_wrap(Wrap::ALL.get(round % 6).copied()).unwrap();
        for _ in 0..12 {
            let [start, goal] = [0; 2].map(|_| (random.i32(2..78), random.i32(2..78)));
            let Ok(path) = pathfinder.find_path(start, goal) else { continue };
            let mut search = pathfinder.query().search(start, goal).unwrap();
            let paused = (0..).find_map(|_| search.advance(&pathfinder, 500).unwrap()).unwrap();
            assert_eq!((&path, path.expanded()), (&paused, paused.expanded()));
            assert_close(path.cost(), pathfinder.field(goal).unwrap().cost(start).unwrap());
        }
    }
}

#[test]
fn a_query_s_field_agrees_with_its_paths() {
    let mut compared = 0;
    for seed in seeds(360) {
        let mut trial = Trial::with_links(seed);
        let question = Question {
            turn_cost: 0.0,
            leaves_blocked_start: false,
            nearest: false,
            ..Question::new(&mut trial)
        };
        let starts: Vec<At> = (0..12).map(|_| trial.end()).collect();
        let query = question.query(&trial.pathfinder);
        let field = query.field(question.goal());
        for start in starts.into_iter().chain([question.start]) {
            let question = Question { start, ..question.clone() };
            let (found, expected) = (
                field.as_ref().ok().and_then(|it| it.path_from(start)),
                query.find_path(start, question.goal()),
            );
            // A field cannot know that a unit's own tiles are no obstacle to it.
            let is_listed =
                |tile: At| question.blocked.contains(&tile) || question.no_stop.contains(&tile);
            if let Some(path) = &found {
                question.reference(&trial).check(path);
                assert!(path.cost() >= expected.as_ref().unwrap().cost() - 1e-7);
            }
            if !trial.reference.square(start).any(is_listed) {
                assert_eq!(found.is_some(), expected.is_ok(), "{question:?}");
                found.iter().zip(&expected).for_each(|(a, b)| assert_close(a.cost(), b.cost()));
                compared += usize::from(found.is_some());
            }
        }
    }
    assert!(compared > 2000, "{compared}");
}

#[test]
fn a_nearest_field_leads_where_a_nearest_path_does() {
    let mut short = 0;
    for seed in seeds(360) {
        let mut trial = Trial::with_links(seed);
        let (goal, start, reference) = (trial.tile(), trial.end(), &trial.reference);
        let is_one_way = |ends: &(At, At)| !reference.passages.contains_key(&(ends.1, ends.0));
        if reference.has_slopes
            || !reference.arrows.is_empty()
            || reference.passages.keys().any(is_one_way)
        {
            continue;
        }
        let Ok(expected) = trial.pathfinder.query().nearest().find_path(start, goal) else {
            continue;
        };
        let found =
            trial.pathfinder.field(Flow::to(goal).nearest()).unwrap().path_from(start).unwrap();
        assert_close(found.cost(), expected.cost());
        assert_eq!((found.shortfall(), found.goal()), (expected.shortfall(), expected.goal()));
        short += usize::from(found.shortfall().is_some());
    }
    assert!(short > 40, "{short}");
}

/// The least cost of coming out at each open position that is the fewest steps from a blocked one.
fn ways_out(trial: &Trial, start: At) -> BTreeMap<At, f64> {
    let reference = &trial.reference;
    let lightest =
        reference.positions().filter_map(|at| reference.weight(at)).fold(f64::MAX, f64::min);
    let (mut seen, mut level) = (BTreeSet::new(), BTreeMap::from([(start, 0.0)]));
    while !level.is_empty() && !level.keys().any(|&at| reference.can_stand(at)) {
        seen.extend(level.keys().copied());
        for (from, cost) in std::mem::take(&mut level) {
            for (offset, slanted) in reference.around(from) {
                let to = reference.shift(from, offset);
                if trial.grid.bounds().contains(to)
                    && !seen.contains(&to)
                    && !(slanted && reference.diagonal == Diagonal::Never)
                {
                    let length = if slanted { reference.diagonal_cost } else { 1.0 };
                    let known = level.entry(to).or_insert(f64::MAX);
                    *known = known.min(cost + length * reference.weight(to).unwrap_or(lightest));
                }
            }
        }
    }
    level.retain(|&at, _| reference.can_stand(at));
    level
}

#[test]
fn a_buried_unit_digs_out_by_the_fewest_steps() {
    let mut dug = 0;
    for seed in seeds(240) {
        let mut trial = Trial::with_links(seed);
        let start = trial.tile();
        let side = trial.random.usize(1..6);
        let rubble =
            tilepath::Rect::new(Point::from(start) - Point::from((side / 2, side / 2)), side, side);
        trial.grid.fill(rubble, '#').unwrap();
        trial.reference.grid = trial.grid.clone();
        let goal = trial.end();
        let by_exit =
            |(exit, cost): (At, f64)| Some(cost + trial.reference.costs_from(exit).get(&goal)?);
        let expected = ways_out(&trial, start).into_iter().filter_map(by_exit).reduce(f64::min);
        for finder in trial.finders() {
            trial.pathfinder.set_finder(finder);
            let query = trial.pathfinder.query().dig_out();
            let answer = query.find_path(start, goal);
            assert_eq!(
                answer.is_ok(),
                expected.is_some(),
                "{finder} {start:?} {goal:?}: {answer:?}"
            );
            let (Ok(path), Some(expected)) = (answer, expected) else { continue };
            assert_close(query.check(&path).unwrap(), path.cost());
            if matches!(finder, Finder::AStar | Finder::Jps | Finder::Dijkstra) {
                assert_close(path.cost(), expected);
                dug += 1;
            }
        }
    }
    assert!(dug > 500, "{dug}");
}
