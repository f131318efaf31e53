//! Goals, options, ranges and path operations against the reference, in combination.

use std::collections::BTreeMap;

use crate::common::{
    ask::{Question, squared_distance},
    assert_close,
    random::{Trial, seeds},
    reference::At,
};
use tilepath::{Error, Finder, NoPath, Path};

#[test]
fn goals_and_options_in_combination() {
    let (mut found, mut fell_short, mut failed) = (0, 0, 0);
    for seed in seeds(1440) {
        let mut trial = Trial::with_links(seed);
        for _ in 0..4 {
            let question = Question::new(&mut trial);
            let truth = question.truth(&trial);
            for finder in trial.finders() {
                trial.pathfinder.set_finder(finder);
                let answer =
                    question.query(&trial.pathfinder).find_path(question.start, question.goal());
                match &answer {
                    Ok(path) if path.shortfall().is_none() => found += 1,
                    Ok(_) => fell_short += 1,
                    Err(_) => failed += 1,
                }
                truth.check(finder, &answer);
                if let Ok(path) = answer {
                    // The query that found a path accepts it, and reshapes it by the same rules.
                    let query = question.query(&trial.pathfinder);
                    assert_close(query.check(&path).unwrap(), path.cost());
                    if trial.has_real_lengths() {
                        truth.reference.check(&query.smooth(&path).unwrap());
                    }
                }
            }
            trial.edit();
            trial.edit_links();
        }
    }
    assert!(
        found.min(fell_short).min(failed) > 3000,
        "{found} found, {fell_short} short, {failed} failed"
    );
}

#[test]
fn a_limit_on_expansions_is_kept_and_changes_no_path_within_it() {
    for seed in seeds(360) {
        let mut trial = Trial::with_links(seed);
        let question = Question { nearest: false, ..Question::new(&mut trial) };
        for finder in trial.finders() {
            trial.pathfinder.set_finder(finder);
            let limited = |limit| question.query(&trial.pathfinder).max_expansions(limit);
            let Ok(whole) = limited(u64::MAX).find_path(question.start, question.goal()) else {
                continue;
            };
            assert_eq!(
                limited(whole.expanded()).find_path(question.start, question.goal()),
                Ok(whole.clone())
            );
            let half = limited(whole.expanded() / 2);
            assert_eq!(
                half.find_path(question.start, question.goal()),
                Err(NoPath::ExpansionLimit.into())
            );
            if let Ok(part) = half.nearest().find_path(question.start, question.goal()) {
                question.reference(&trial).check(&part);
                assert!(part.expanded() <= whole.expanded() / 2);
                assert!(
                    question.max_cost.is_none_or(|limit| part.cost() <= limit + 1e-7),
                    "{finder} {question:?}"
                );
            }
        }
    }
}

#[test]
fn a_range_holds_exactly_what_the_budget_pays_for() {
    for seed in seeds(720) {
        let mut trial = Trial::with_links(seed);
        let question = Question { nearest: false, ..Question::new(&mut trial) }.without_goal();
        let (reference, budget) =
            (question.reference(&trial), [0.0, 0.3, 3.0, 7.5, 30.0][seed as usize % 5]);
        let Ok(range) = question.query(&trial.pathfinder).range(question.start, budget) else {
            assert!(!reference.can_stand(question.start));
            continue;
        };
        let mut expected = reference.costs_from(question.start);
        expected.retain(|&at, cost| {
            reference.can_stop(at)
                && *cost <= budget.min(question.max_cost.unwrap_or(budget)) + 1e-9
        });
        let found: BTreeMap<At, f64> = range.iter().map(|(at, cost)| (at.into(), cost)).collect();
        assert!(found.keys().eq(expected.keys()), "{question:?}");
        assert!(range.iter().is_sorted_by(|a, b| a.1 <= b.1 + 1e-7));
        for at in reference.positions() {
            assert_eq!(range.contains(at), expected.contains_key(&at));
            if let Some(path) = range.path_to(at) {
                reference.check(&path);
                assert_eq!((path.start(), path.end()), (question.start.into(), at.into()));
                assert_close(path.cost(), expected[&at]);
                assert_eq!(range.cost(at), Some(path.cost()));
            }
        }
    }
}

/// Calls `test` with a path from each finder on many maps.
fn for_many_paths(test: impl Fn(&mut Trial, &Question, &Path)) {
    let mut paths = 0;
    for seed in seeds(720) {
        let mut trial = Trial::with_links(seed);
        let question = Question { nearest: false, max_cost: None, ..Question::new(&mut trial) }
            .to_tile(trial.end());
        for finder in trial.finders() {
            trial.pathfinder.set_finder(finder);
            if let Ok(path) =
                question.query(&trial.pathfinder).find_path(question.start, question.goal())
            {
                test(&mut trial, &question, &path);
                paths += 1;
            }
        }
    }
    assert!(paths > 1000);
}

#[test]
fn smoothing_stays_legal_and_never_costs_more() {
    for_many_paths(|trial, question, path| {
        let smooth = question.query(&trial.pathfinder).smooth(path);
        if !trial.has_real_lengths() {
            return assert!(matches!(smooth, Err(Error::Unsupported(_))));
        }
        let smooth = smooth.unwrap();
        question.reference(trial).check(&smooth);
        assert_eq!((smooth.start(), smooth.end()), (path.start(), path.end()));
        assert!(smooth.links().eq(path.links()) && smooth.cost() <= path.cost() + 1e-9);
    });
}

#[test]
fn a_cut_is_the_longest_beginning_that_fits_and_may_be_stopped_on() {
    for_many_paths(|trial, question, path| {
        let (reference, budget) =
            (question.reference(trial), path.cost() * trial.random.f64() * 1.2);
        let query = question.query(&trial.pathfinder);
        let cut = query.cut(path, budget).unwrap();
        reference.check(&cut);
        let steps = cut.steps().count();
        assert!(cut.cost() <= budget + 1e-7 && cut.steps().eq(path.steps().take(steps)));
        assert!(steps == 1 || reference.can_stop(cut.end().into()));
        assert_eq!(cut.shortfall().is_none(), cut == *path);
        assert_eq!(query.cut(path, cut.cost()).unwrap().end(), cut.end());
        if trial.pathfinder.finder() != Finder::ThetaStar {
            let next = path
                .steps()
                .enumerate()
                .skip(steps)
                .find(|(_, at)| reference.can_stop((*at).into()));
            assert!(next.is_none_or(|(number, _)| reference.price_of_first(path, number) > budget));
        }
    });
}

#[test]
fn a_stored_path_is_checked_on_the_map_as_it_is_now() {
    for_many_paths(|trial, question, path| {
        trial.edit();
        trial.edit_links();
        let reference = question.reference(trial);
        let expected = if question.can_start(&reference) { reference.price(path) } else { Err(0) };
        match (question.query(&trial.pathfinder).check(path), expected) {
            (Ok(cost), Ok(expected)) => assert_close(cost, expected),
            (Err(Error::BrokenPath { step, at, .. }), expected) => {
                assert_eq!(path.steps().nth(step), Some(at));
                // A line may also be barred by a corner that its steps go round, and a unit that may
                // leave a blocked start fails only at its first step.
                let is_exact = trial.pathfinder.finder() != Finder::ThetaStar
                    && !question.leaves_blocked_start;
                assert!(
                    !is_exact || expected == Err(step),
                    "{question:?}: {step}, not {expected:?}"
                );
            }
            other => panic!("{question:?}: {other:?}"),
        }
    });
}

#[test]
fn reversing_and_inserting_are_checked_and_priced_again() {
    for_many_paths(|trial, _, path| {
        let (point, index) = (trial.end(), trial.random.usize(..=path.waypoints().len()));
        let (query, reference) = (trial.pathfinder.query(), &trial.reference);
        match query.reverse(path) {
            Ok(back) => {
                reference.check(&back);
                assert!(back.waypoints().iter().eq(path.waypoints().iter().rev()));
            }
            Err(_) => assert!(
                !reference.arrows.is_empty()
                    || reference.has_slopes
                    || path.links().count() > 0
                    || query.check(path).is_err()
            ),
        }
        if let Ok(longer) = query.insert(path, index, point) {
            reference.check(&longer);
            assert!(longer.steps().any(|at| at == point));
        }
    });
}

#[test]
fn a_far_goal_gives_the_nearest_position_without_overflow() {
    for seed in 0..36 {
        let mut trial = Trial::new(seed);
        let start = trial.end();
        for goal in [(i32::MAX, i32::MAX), (i32::MIN, 3), (0, i32::MIN)] {
            let Ok(path) = trial.pathfinder.query().nearest().find_path(start, goal) else {
                continue;
            };
            let nearest = trial
                .reference
                .costs_from(start)
                .into_keys()
                .map(|at| squared_distance(at, goal))
                .min();
            assert_eq!(Some(squared_distance(path.end().into(), goal)), nearest);
            assert_eq!((path.shortfall(), path.goal()), (Some(NoPath::GoalOutside), goal.into()));
        }
    }
}

#[test]
fn a_trace_shows_the_same_search() {
    for seed in seeds(180) {
        let mut trial = Trial::with_links(seed);
        let question = Question::new(&mut trial);
        for finder in trial.finders() {
            trial.pathfinder.set_finder(finder);
            let (query, mut visits, mut waiting) =
                (question.query(&trial.pathfinder), 0, Vec::new());
            let traced = query.trace(question.start, question.goal(), |visit| {
                let is_plain = finder != Finder::BiBfs && visit.entry().predecessor.is_some();
                assert!(
                    !is_plain || waiting.first() == Some(visit.entry()),
                    "{finder} {question:?}"
                );
                (visits, waiting) = (visits + 1, visit.frontier());
            });
            let plain = query.find_path(question.start, question.goal());
            assert_eq!(traced, plain);
            assert!(plain.iter().all(|path| path.expanded() == visits));
        }
    }
}

#[cfg(feature = "rayon")]
#[test]
fn a_batch_gives_the_same_answers_in_order() {
    for seed in seeds(72) {
        let mut trial = Trial::with_links(seed);
        let question = Question::new(&mut trial);
        let ends: Vec<(At, At)> = (0..40).map(|_| (trial.end(), trial.end())).collect();
        let query = question.query(&trial.pathfinder);
        let one_by_one: Vec<_> =
            ends.iter().map(|&(start, goal)| query.find_path(start, goal)).collect();
        assert_eq!(query.find_paths(ends), one_by_one);
    }
}
