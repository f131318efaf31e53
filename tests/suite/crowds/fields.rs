//! Flow fields against the plain reference.

use std::collections::BTreeMap;

use crate::common::{
    ask::Question,
    random::{Trial, seeds},
    reference::{At, Reference},
};
use fastrand::Rng;
use tilepath::{
    Diagonal, Error, Field, Finder, Flow, Goal, Grid, Link, NoPath, Path, Pathfinder, Point,
};

#[track_caller]
fn assert_same(found: Option<f64>, expected: Option<f64>) {
    let agree = match found.zip(expected) {
        Some((found, expected)) => (found - expected).abs() <= 1e-11 * expected.abs().max(10.0),
        None => found == expected,
    };
    assert!(agree, "found {found:?}, expected {expected:?}");
}

/// Bellman and Ford's way: lowers values until no move can. No move enters `barred`.
fn relaxed(
    reference: &Reference,
    mut values: BTreeMap<At, f64>,
    barred: &[At],
) -> BTreeMap<At, f64> {
    let open = reference.positions().filter(|&at| reference.can_stand(at));
    let mut moves: Vec<(At, At, f64)> = open
        .flat_map(|at| reference.moves(at).into_iter().map(move |it| (at, it.0, it.1)))
        .collect();
    moves.retain(|it| !barred.contains(&it.1));
    loop {
        let mut changed = false;
        for &(from, to, cost) in &moves {
            let Some(offer) = values.get(&to).map(|value| value + cost) else { continue };
            if values.get(&from).is_none_or(|&value| offer < value) {
                values.insert(from, offer);
                changed = true;
            }
        }
        if !changed {
            return values;
        }
        moves.reverse();
    }
}

fn expected_costs(reference: &Reference, goals: &[(At, f64)]) -> BTreeMap<At, f64> {
    let mut values = BTreeMap::new();
    for &(goal, value) in goals.iter().filter(|goal| reference.can_stand(goal.0)) {
        values.entry(goal).and_modify(|least: &mut f64| *least = least.min(value)).or_insert(value);
    }
    relaxed(reference, values, &[])
}

/// Every cost is as expected, and every path is legal, follows the next steps and adds up.
fn check(trial: &Trial, field: &Field, expected: &BTreeMap<At, f64>, worth: &BTreeMap<At, f64>) {
    for (number, at) in trial.reference.positions().enumerate() {
        assert_same(field.cost(at), expected.get(&at).copied());
        let Some(path) = field.path_from(at) else {
            assert_eq!((field.cost(at), field.next_step(at)), (None, None));
            continue;
        };
        assert_eq!(field.next_step(at), path.steps().nth(1));
        assert_same(field.cost(at), Some(path.cost() + worth[&path.end().into()]));
        if number % 7 == 0 {
            trial.reference.check(&path);
        }
    }
}

fn picture(field: &Field) -> Vec<(Option<f64>, Option<Point>)> {
    field.bounds().points().map(|at| (field.cost(at), field.next_step(at))).collect()
}

#[test]
fn costs_and_paths_match_the_reference() {
    let mut fields = 0;
    for seed in seeds(720) {
        let mut trial = Trial::with_links(seed);
        let worth: BTreeMap<At, f64> = (0..=seed % 5)
            .map(|_| (trial.end(), [0.0, 0.0, 2.5, -7.0, 300.0][trial.random.usize(..5)]))
            .collect();
        let goals: Vec<(At, f64)> = worth.clone().into_iter().collect();
        let limit = [f64::INFINITY, f64::INFINITY, 9.0, 0.0][trial.random.usize(..4)];
        let mut expected = expected_costs(&trial.reference, &goals);
        match trial.pathfinder.field(Flow::to_valued(goals).max_cost(limit)) {
            Ok(field) => {
                expected.retain(|_, cost| *cost <= limit * (1.0 + 1e-9));
                check(&trial, &field, &expected, &worth);
                fields += 1;
            }
            Err(error) => assert!(matches!(error, Error::NoPath(_)) && expected.is_empty()),
        }
    }
    assert!(fields > 600);
}

#[test]
fn costs_equal_find_path_for_every_kind_of_goal() {
    for seed in seeds(360) {
        let mut trial = Trial::with_links(seed);
        let (a, b) = (trial.end(), trial.end());
        let goal = match seed % 5 {
            0 => a.into(),
            1 => Goal::any_of([a, b]),
            2 => Goal::next_to(a),
            3 => Goal::in_range(a, 2.5),
            _ => Goal::matching(|at| (at.x + 3 * at.y) % 17 == 0),
        };
        let field = trial.pathfinder.field(goal.clone());
        for _ in 0..8 {
            let start = trial.end();
            let path = trial.pathfinder.find_path(start, goal.clone());
            let cost = field.as_ref().ok().and_then(|field| field.cost(start));
            assert_same(cost, path.ok().map(|path| path.cost()));
        }
    }
}

#[test]
fn extreme_weights_and_free_links_stay_exact() {
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let weights = [0.01, 1.0 / 3.0, 1.0, 77.7, 10_000.0];
        let weight = |_| (random.u8(..6) > 0).then(|| weights[random.usize(seed as usize % 4..5)]);
        let grid = Grid::from_fn(17, 13, weight).unwrap();
        let mut pathfinder = Pathfinder::with_weights(Finder::Dijkstra, &grid, |tile| *tile);
        pathfinder.set_diagonal(Diagonal::ALL[random.usize(..4)]);
        let ends: Vec<At> = (0..40).map(|_| (random.i32(0..17), random.i32(0..13))).collect();
        for pair in ends.windows(2).filter(|pair| pair[0] != pair[1]) {
            let cost = [0.0, 0.0, 0.001, 1e6][random.usize(..4)];
            pathfinder.add_link(Link::two_way(pair[0], pair[1], cost)).unwrap();
        }
        let Ok(field) = pathfinder.field(ends[0]) else { continue };
        for at in grid.bounds().points() {
            let path = pathfinder.find_path(at, ends[0]).ok();
            assert_same(field.cost(at), path.map(|path| path.cost()));
            let walk = std::iter::successors(Some(at), |&at| field.next_step(at));
            assert!(walk.take(300).count() <= 17 * 13, "seed {seed} circles from {at}");
        }
    }
}

#[test]
fn a_fleeing_field_matches_its_definition() {
    for seed in seeds(216) {
        let mut trial = Trial::with_links(seed);
        let (threat, daring) = (trial.end(), [1.0, 1.2, 3.0][trial.random.usize(..3)]);
        let Ok(field) = trial.pathfinder.field(Flow::to(threat).fleeing(daring)) else { continue };
        let mut worth = expected_costs(&trial.reference, &[(threat, 0.0)]);
        for cost in worth.values_mut() {
            *cost *= -daring;
        }
        check(&trial, &field, &relaxed(&trial.reference, worth.clone(), &[threat]), &worth);
    }
}

#[test]
fn fleeing_passes_a_dead_end_and_keeps_within_the_greatest_cost() {
    let grid = Grid::from_ascii(".....###############\n###.################\n###.................");
    let pathfinder = Pathfinder::new(Finder::AStar, &grid.unwrap(), '.');
    let end = |flow: Flow<'_>| pathfinder.field(flow).unwrap().path_from((4, 0)).unwrap().end();
    assert_eq!(end(Flow::to((0, 0)).fleeing(1.2)), (19, 2));
    assert_eq!(end(Flow::to((0, 0)).fleeing(1.2).max_cost(6.0)), (4, 0));
    assert_eq!(end(Flow::to((3, 0)).fleeing(3.0)), (4, 0), "the threat bars the way out");
}

#[test]
fn an_edit_that_matters_outdates_a_field_and_history_does_not_show() {
    let (mut kept, mut outdated) = (0, 0);
    for seed in seeds(360) {
        let mut trial = Trial::with_links(seed);
        let goals = [trial.end(), trial.end()];
        let goal = if seed % 7 == 0 { Goal::next_to(goals[0]) } else { Goal::any_of(goals) };
        let flow = Flow::to(goal).max_cost([4.0, f64::INFINITY][trial.random.usize(..2)]);
        let Ok(mut field) = trial.pathfinder.field(flow.clone()) else { continue };
        for _ in 0..12 {
            assert!(!field.is_outdated(&trial.pathfinder));
            if trial.random.bool() {
                trial.edit();
            } else {
                trial.edit_links();
            }
            let mut afresh = trial.pathfinder.clone();
            if trial.is_shaped() {
                afresh = trial.fresh(&trial.grid);
            } else {
                afresh.set_size(5).unwrap();
                afresh.set_size(trial.pathfinder.size()).unwrap();
            }
            let Ok(fresh) = afresh.field(flow.clone()) else {
                assert!(field.is_outdated(&trial.pathfinder));
                break;
            };
            if field.is_outdated(&trial.pathfinder) {
                field.recompute(&trial.pathfinder, flow.clone()).unwrap();
                assert_eq!(picture(&field), picture(&fresh));
                outdated += 1;
            } else {
                assert!(field.bounds().points().all(|at| field.cost(at) == fresh.cost(at)));
                kept += 1;
            }
        }
    }
    assert!(kept > 500 && outdated > 500, "{kept} kept and {outdated} outdated");
}

#[test]
fn opening_the_far_end_of_a_link_or_changing_the_rules_outdates_a_field() {
    let mut grid = Grid::from_ascii("..#####").unwrap();
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    pathfinder.add_link(Link::one_way((6, 0), (1, 0), 2.0)).unwrap();
    let mut field = pathfinder.field((0, 0)).unwrap();
    grid.set((6, 0), '.').unwrap();
    assert!(field.is_outdated(&pathfinder));
    field.recompute(&pathfinder, (0, 0)).unwrap();
    assert_eq!((field.cost((6, 0)), field.is_outdated(&pathfinder)), (Some(3.0), false));
    pathfinder.set_diagonal(Diagonal::Never);
    assert!(field.is_outdated(&pathfinder));
    assert!(field.is_outdated(&Pathfinder::new(
        Finder::AStar,
        &Grid::from_ascii(".").unwrap(),
        '.'
    )));
}

#[test]
fn a_bad_flow_is_refused_and_changes_nothing() {
    let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...#").unwrap(), '.');
    let mut field = pathfinder.field((0, 0)).unwrap();
    let before = picture(&field);
    let mut refusal = |flow: Flow<'_>| field.recompute(&pathfinder, flow).unwrap_err();
    assert_eq!(refusal(Flow::to((3, 0))), Error::NoPath(NoPath::GoalBlocked));
    assert_eq!(refusal(Flow::to((i32::MIN, 9))), Error::NoPath(NoPath::GoalOutside));
    for (flow, words) in [
        (Flow::to_valued([((1, 0), f64::NAN)]), "starting value"),
        (Flow::to_valued([((1, 0), 0.0); 0]), "empty"),
        (Flow::to((1, 0)).max_cost(-1.0), "greatest cost"),
        (Flow::to((1, 0)).fleeing(0.5), "daring"),
    ] {
        assert!(refusal(flow).to_string().contains(words));
    }
    assert_eq!(picture(&field), before);
    assert_eq!((field.cost((i32::MAX, 0)), field.next_step((-1, 0))), (None, None));
}

#[test]
fn the_greatest_cost_may_be_negative_if_a_starting_value_is() {
    let pathfinder =
        Pathfinder::new(Finder::AStar, &Grid::from_ascii(".....").unwrap(), [('.', 0.1)]);
    let reach = |value: f64, limit: f64| {
        let field = pathfinder.field(Flow::to_valued([((0, 0), value)]).max_cost(limit))?;
        Ok::<_, Error>((0..5).filter(|&x| field.cost((x, 0)).is_some()).count())
    };
    assert_eq!([reach(-5.0, -4.8), reach(-5.0, -5.0), reach(-0.3, 0.0)], [Ok(3), Ok(1), Ok(4)]);
    assert!(reach(-5.0, -6.0).unwrap_err().to_string().contains("-5 or more"));
}

#[test]
fn a_field_leads_as_near_as_a_search_does_whatever_is_in_the_way() {
    let mut short = 0;
    for seed in seeds(150) {
        let mut trial = Trial::with_links(seed);
        for _ in 0..4 {
            trial.edit_links();
            let goal = trial.end();
            let tiles = trial.grid.bounds().points().count();
            let [blocked, zones] =
                [(); 2].map(|()| (0..tiles / 7).map(|_| trial.tile()).collect::<Vec<At>>());
            let asked = Question::new(&mut trial).to_tile(goal);
            let (max_cost, turn_cost, leaves_blocked_start) = (None, 0.0, false);
            let question = Question {
                blocked,
                zones,
                nearest: true,
                max_cost,
                turn_cost,
                leaves_blocked_start,
                ..asked
            };
            trial.pathfinder.set_finder(Finder::AStar);
            let (query, size) = (question.query(&trial.pathfinder), trial.pathfinder.size());
            let Ok(field) = query.field(goal) else { continue };
            for start in
                (0..12).map(|_| trial.grid.bounds().points().nth(trial.random.usize(..tiles)))
            {
                let (start, at) = (start.unwrap(), At::from(start.unwrap()));
                // A search frees the tiles under its unit, and a field frees them for one move.
                let marked = [&question.blocked, &question.zones, &question.no_stop];
                if size > 1 || marked.iter().any(|tiles| tiles.contains(&at)) {
                    continue;
                }
                let (found, led) = (query.find_path(start, goal).ok(), field.path_from(start));
                assert_same(led.as_ref().map(Path::cost), found.as_ref().map(Path::cost));
                let Some((found, led)) = found.zip(led) else { continue };
                let [a, b] = [&found, &led].map(|it| trial.pathfinder.distance(it.end(), goal));
                assert_eq!(a, b, "seed {seed}");
                assert_same(query.check(&led).ok(), Some(led.cost()));
                short += u32::from(led.shortfall().is_some());
            }
        }
    }
    assert!(short > 300, "{short}");
}

#[test]
fn a_unit_listed_as_in_the_way_goes_on_if_that_brings_it_nearer() {
    let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".......").unwrap(), '.');
    let query = pathfinder.query().blocked([(4, 0), (5, 0)]).zones_of_control([(2, 0)]);
    let field = query.nearest().field((6, 0)).unwrap();
    let ends =
        [0, 1, 2, 3, 4, 5].map(|x| field.path_from((x, 0)).map(|it| (it.end().x, it.cost())));
    assert_eq!(ends, [(2, 2.0), (2, 1.0), (3, 1.0), (3, 0.0), (4, 0.0), (6, 1.0)].map(Some));
}
