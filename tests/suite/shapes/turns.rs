//! Turns, overspending and zones of control.

use std::collections::{BTreeMap, BTreeSet};

use tilepath::{Diagonal, Error, Finder, Link, NoPath, Pathfinder, Point};

use crate::common::{
    ask::Question,
    assert_close, grid,
    random::{Trial, seeds},
    reference::{At, Reference},
};

fn four_way(map: &str) -> Pathfinder {
    let weights = [('.', 1), ('S', 1), ('z', 1), ('E', 1), ('f', 2), ('M', 3)];
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid(map), weights);
    pathfinder.set_diagonal(Diagonal::Never);
    pathfinder
}

#[test]
fn the_fewest_turns_are_not_those_of_the_cheapest_path() -> Result<(), Error> {
    let pathfinder = four_way(".ffff\n.###.\n.....");
    let plan = pathfinder.query().plan_turns((0, 0), (4, 0), 3.0, 3.0)?;
    assert_eq!(plan.ends().collect::<Vec<Point>>(), [(1, 2), (4, 2), (4, 0)]);
    assert_eq!((plan.turns(), plan.path().cost(), plan.left()), (3, 9.0, 0.0));

    let (mut at, mut turns) = (Point::new(0, 0), 0);
    while at != (4, 0) {
        at = pathfinder.query().cut(&pathfinder.find_path(at, (4, 0))?, 3.0)?.end();
        turns += 1;
    }
    assert_eq!(turns, 4);
    assert_eq!(pathfinder.query().plan_turns((0, 0), (0, 0), 3.0, 0.0)?.turns(), 0);
    Ok(())
}

#[test]
fn a_step_dearer_than_a_turn_needs_overspending() -> Result<(), Error> {
    let pathfinder = four_way("..M.");
    assert_eq!(
        pathfinder.query().plan_turns((0, 0), (3, 0), 2.0, 2.0),
        Err(NoPath::CostLimit.into())
    );
    let query = pathfinder.query().overspend();
    assert_eq!(
        query.plan_turns((0, 0), (3, 0), 2.0, 2.0)?.ends().collect::<Vec<Point>>(),
        [(2, 0), (3, 0)]
    );
    let path = pathfinder.find_path((0, 0), (3, 0))?;
    assert_eq!(
        (query.cut(&path, 2.0)?.end(), query.cut(&path, 1.0)?.end()),
        ((2, 0).into(), (1, 0).into())
    );
    assert_eq!(query.max_cost(3.0).cut(&path, 2.0)?.end(), (1, 0));
    Ok(())
}

#[test]
fn a_zone_of_control_ends_the_move() -> Result<(), Error> {
    let pathfinder = four_way(".zEz.\nS.z..\n.....");
    let query = pathfinder.query().blocked([(2, 0)]).zones_of_control([(1, 0), (3, 0), (2, 1)]);
    let range = query.range((0, 1), 4.0)?;
    assert!(range.contains((2, 1)) && !range.contains((3, 1)) && !range.contains((4, 1)));
    assert_close(query.find_path((0, 1), (4, 1))?.cost(), 6.0);
    let through = pathfinder.find_path((0, 1), (4, 1))?;
    assert_eq!(query.cut(&through, 9.0)?.end(), (2, 1));
    assert!(matches!(query.check(&through), Err(Error::BrokenPath { step: 3, .. })));
    assert_eq!(query.plan_turns((0, 1), (4, 1), 4.0, 4.0)?.ends().next(), Some((2, 1).into()));
    Ok(())
}

/// The least that one move from `start` can spend to end at each position, by trying every step.
fn one_move(
    reference: &Reference,
    zones: &BTreeSet<At>,
    start: At,
    points: f64,
    overspends: bool,
) -> BTreeMap<At, f64> {
    let mut spent: BTreeMap<(At, Option<At>), f64> = BTreeMap::from([((start, None), 0.0)]);
    let mut waiting = std::collections::VecDeque::from([(start, None)]);
    while let Some((at, heading)) = waiting.pop_front() {
        let before = spent[&(at, heading)];
        for (to, cost, step) in reference.moves(at) {
            let after = before + cost + reference.turn(heading, step);
            let state = (to, step.filter(|_| reference.turn_cost > 0.0));
            if (after <= points + 1e-9 || overspends && before < points - 1e-9)
                && spent.get(&state).is_none_or(|&known| after < known - 1e-12)
            {
                spent.insert(state, after);
                waiting.extend((!zones.contains(&to)).then_some(state));
            }
        }
    }
    let mut ends: BTreeMap<At, f64> = BTreeMap::new();
    for ((at, _), cost) in spent.into_iter().filter(|it| reference.can_stop(it.0.0)) {
        ends.entry(at).and_modify(|least| *least = least.min(cost)).or_insert(cost);
    }
    ends
}

/// The reference with no zones, and the positions that are in one.
fn zones_apart(trial: &Trial, question: &Question) -> (Reference, BTreeSet<At>) {
    let reference = Reference { held: BTreeSet::new(), ..question.reference(trial) };
    let is_zone = |at: &At| reference.square(*at).any(|tile| question.zones.contains(&tile));
    let zones = reference.positions().filter(is_zone).collect();
    (reference, zones)
}

#[test]
fn an_overspent_range_holds_each_last_step() {
    for seed in seeds(360) {
        let mut trial = Trial::with_links(seed);
        let question =
            Question { nearest: false, max_cost: None, ..Question::new(&mut trial) }.without_goal();
        let budget = [0.0, 0.3, 2.0, 4.5][seed as usize % 4];
        let Ok(range) = question.query(&trial.pathfinder).overspend().range(question.start, budget)
        else {
            continue;
        };
        let (reference, zones) = zones_apart(&trial, &question);
        let expected = one_move(&reference, &zones, question.start, budget, true);
        assert_eq!(range.iter().count(), expected.len(), "{question:?}");
        for (at, cost) in expected {
            let path = range.path_to(at).unwrap();
            question.reference(&trial).check(&path);
            assert_close(path.cost(), cost);
            let query = question.query(&trial.pathfinder).overspend();
            assert_eq!(query.cut(&path, budget).unwrap(), path);
        }
    }
}

#[test]
fn plans_take_the_fewest_turns_and_leave_the_most() {
    let mut long_plans = 0;
    for seed in seeds(500) {
        let mut trial = Trial::with_links(seed);
        let mut question = Question {
            nearest: false,
            max_cost: None,
            leaves_blocked_start: false,
            ..Question::new(&mut trial)
        };
        question.no_stop.extend((0..seed % 4 * 15).map(|_| trial.tile()));
        let (per_turn, overspends) =
            ([1.0, 2.0, 3.0, 4.5][trial.random.usize(..4)], trial.random.bool());
        let left = [0.0, 1.0, per_turn, 6.0][trial.random.usize(..4)];
        let (reference, zones) = zones_apart(&trial, &question);
        let points = |turn: usize| if turn == 0 { left } else { per_turn };

        // Everywhere that each turn can end, until the goal is among them.
        let mut seen: BTreeSet<At> = BTreeSet::new();
        let mut starts: Vec<At> =
            Vec::from_iter(reference.can_stand(question.start).then_some(question.start));
        let mut best: Option<(usize, f64)> = None;
        for turn in 0.. {
            for start in std::mem::take(&mut starts) {
                for (at, spent) in one_move(&reference, &zones, start, points(turn), overspends) {
                    let kept = if at != start && zones.contains(&at) {
                        0.0
                    } else {
                        (points(turn) - spent).max(0.0)
                    };
                    if question.is_met(&reference, at) && best.is_none_or(|best| kept > best.1) {
                        best = Some((turn + usize::from(at != question.start), kept));
                    }
                    starts.extend(seen.insert(at).then_some(at));
                }
            }
            if best.is_some() || starts.is_empty() {
                break;
            }
        }

        let query = question.query(&trial.pathfinder);
        let query = if overspends { query.overspend() } else { query };
        let answer = query.plan_turns(question.start, question.goal(), per_turn, left);
        let context =
            format!("{question:?}, {left} then {per_turn}, overspends: {overspends}: {answer:?}");
        let Some((turns, kept)) = best else {
            assert!(matches!(answer, Err(Error::NoPath(_))), "{context}");
            continue;
        };
        let plan = answer.expect(&context);
        assert!(
            plan.turns() == turns && (plan.left() - kept).abs() < 1e-4,
            "{turns}, {kept}: {context}"
        );
        let mut at = question.start;
        for (turn, part) in plan.moves().iter().enumerate() {
            reference.check(part);
            assert_eq!(part.start(), at);
            let passed = part.steps().skip(1).take(part.steps().count().saturating_sub(2));
            assert!(passed.clone().all(|it| !zones.contains(&it.into())));
            let before_last = reference.price_of_first(part, passed.count());
            assert!(
                part.cost() <= points(turn) + 1e-9
                    || overspends && before_last < points(turn) - 1e-9
            );
            at = part.end().into();
            assert!(reference.can_stop(at));
        }
        assert!(question.is_met(&reference, at) && plan.path().end() == at);
        long_plans += usize::from(turns > 2);
    }
    assert!(long_plans > 150, "{long_plans}");
}

#[test]
fn a_free_link_takes_no_way_from_a_plan() -> Result<(), Error> {
    let mut pathfinder = four_way("M..M..");
    pathfinder.add_link(Link::one_way((0, 0), (3, 0), 0.0))?;
    assert_eq!(pathfinder.query().overspend().plan_turns((1, 0), (5, 0), 2.0, 2.0)?.turns(), 2);
    Ok(())
}

#[test]
fn a_plan_gives_up_a_ringed_goal_at_once() -> Result<(), Error> {
    let pathfinder = four_way(&(".".repeat(200) + "\n").repeat(200));
    let query =
        pathfinder.query().blocked([(9, 10), (11, 10), (10, 9), (10, 11)]).max_expansions(200);
    assert_eq!(query.plan_turns((4, 10), (10, 10), 3.0, 3.0), Err(NoPath::Unreachable.into()));
    let plan = query.nearest().plan_turns((4, 10), (10, 10), 3.0, 3.0)?;
    assert_eq!((plan.turns(), plan.path().shortfall()), (2, Some(NoPath::Unreachable)));
    Ok(())
}
