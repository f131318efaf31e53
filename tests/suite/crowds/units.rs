//! A unit's own rules, goal and priority, and the list of arrivals.

use tilepath::{Crowd, Diagonal, Error, Finder, Goal, Grid, Pathfinder, Rect, Status, Wrap};

use super::{
    arrival::{rest, statuses},
    moves::{crowd_of, level, open_ground, positions, turn},
};
use crate::common::{
    assert_close,
    random::{Trial, seeds},
};

#[test]
fn staff_pass_a_door_that_guests_are_never_pushed_through() {
    let grid = Grid::from_ascii("...+...\n...#...\n.......").unwrap();
    let [guests, staff] = [".", ".+"].map(|floor| Pathfinder::new(Finder::AStar, &grid, floor));
    for seed in 0..40 {
        let mut crowd = Crowd::new(seed);
        for (x, y) in [0, 1, 2, 4, 5, 6].into_iter().flat_map(|x| [(x, 0), (x, 1)]) {
            let unit = crowd.add(&guests, (x, y)).unwrap();
            crowd
                .set_goal(unit, (6 - x, y))
                .and(crowd.set_rules(unit, usize::from(x % 2 == 1)))
                .unwrap();
        }
        let mut in_door = Vec::new();
        assert!((0..400).any(|_| {
            crowd.step_with(&[&guests, &staff]).unwrap();
            in_door.extend(crowd.unit_at((3, 0)).map(|it| crowd.rules(it).unwrap()));
            crowd.is_at_rest()
        }));
        assert!(in_door.contains(&1) && !in_door.contains(&0), "seed {seed}");
        assert_eq!(statuses(&crowd), [Status::Arrived; 12]);
    }
}

#[test]
fn bad_rules_and_goals_are_refused_by_name_and_change_nothing() {
    let (pathfinder, mut crowd) = (open_ground(6, 6, Diagonal::Never), Crowd::new(0));
    let unit = crowd.add(&pathfinder, (0, 0)).unwrap();
    crowd.set_rules(unit, 1).unwrap();
    let (before, mut wrapped) = (serde_json::to_string(&crowd).unwrap(), pathfinder.clone());
    wrapped.set_wrap(Some(Wrap::X)).unwrap();
    let results: [(Result<(), Error>, &str); 8] = [
        (crowd.step(&pathfinder).map(drop), "unit 0 has rules 1"),
        (crowd.step_with(&[]).map(drop), "empty"),
        (crowd.step_with(&[&pathfinder, &wrapped]).map(drop), "pathfinder 1 differs"),
        (crowd.set_rules(unit, 256), "from 0 to 255"),
        (crowd.set_goal(unit, Goal::matching(|_| true)), "Goal::matching"),
        (crowd.set_goal(unit, Goal::in_sight((1, 1), 2.0, |_| false)), "Goal::in_sight"),
        (crowd.set_goal(unit, Goal::in_range((1, 1), f64::NAN)), "range is NaN"),
        (crowd.set_goal(unit, Goal::any_of([(0, 0); 0])), "empty"),
    ];
    for (result, words) in results {
        assert!(result.clone().unwrap_err().to_string().contains(words), "{result:?}");
    }
    assert_eq!(serde_json::to_string(&crowd).unwrap(), before);
}

#[test]
fn a_lone_unit_reaches_any_kind_of_goal_as_cheaply_as_a_path() {
    let mut reached = 0;
    for seed in seeds(600) {
        let mut trial = Trial::with_links(seed);
        let (start, [a, b]) = (trial.end(), [trial.tile(), trial.tile()]);
        let goal = match trial.random.u8(..4) {
            0 => Goal::next_to(a),
            1 => Goal::next_to(Rect::new(a, 2, 3)),
            2 => Goal::in_range(a, 2.5),
            _ if a == b => continue,
            _ => Goal::any_of([a, b]),
        };
        let (sized, mut crowd) = (&trial.pathfinder, Crowd::new(seed));
        let mut small = sized.clone();
        small.set_size(1).unwrap();
        let Ok(unit) = crowd.add(&small, start) else { continue };
        if crowd.set_size(&small, unit, sized.size()).is_err() {
            continue;
        }
        crowd.set_goal(unit, goal.clone()).unwrap();
        let (mut cost, mut at) = (0.0, start);
        while crowd.step(&small).unwrap() > 0 {
            let to = crowd.position(unit).unwrap().into();
            let prices = trial.reference.moves(at).into_iter().filter(|it| it.0 == to);
            (cost, at) = (cost + prices.map(|it| it.1).fold(f64::MAX, f64::min), to);
        }
        let path = sized.find_path(start, goal);
        let expected = if path.is_ok() { Status::Arrived } else { Status::CutOff };
        assert_eq!(crowd.status(unit), Ok(expected));
        // A crowd counts a free link as a turn, and so may pass it by.
        if let (Ok(path), true) = (path, trial.reference.passages.iter().all(|it| *it.1 > 0.0)) {
            assert_close(cost, path.cost());
            reached += 1;
        }
    }
    assert!(reached > 400, "{reached}");
}

#[test]
fn units_that_share_an_area_each_find_a_place_in_it() {
    let pathfinder =
        level("..........\n..........\n....###...\n..........\n..........", Diagonal::Never);
    let goals = [
        (Goal::any_of(Rect::new((7, 0), 3, 3).points()), 9),
        (Goal::next_to(Rect::new((4, 2), 3, 1)), 8),
        (Goal::in_range((9, 4), 2.0), 6),
        (Goal::any_of([(3, 0), (9, 0), (9, 4)]), 3),
    ];
    for (seed, (goal, room)) in (0..40).zip(goals.iter().cycle()) {
        let mut crowd = Crowd::new(seed);
        for number in 0..10 {
            let unit = crowd.add(&pathfinder, (number % 2, number / 2)).unwrap();
            crowd.set_goal(unit, goal.clone()).unwrap();
        }
        rest(&mut crowd, &pathfinder, 200);
        let arrived = statuses(&crowd).iter().filter(|&&it| it == Status::Arrived).count();
        assert_eq!(arrived, *room, "seed {seed}, {goal:?}: {:?}", positions(&crowd));
    }
}

#[test]
fn the_unit_with_the_higher_priority_keeps_to_its_way() {
    let pathfinder = level("..#####..\n.........\n..#####..", Diagonal::Never);
    for seed in 0..40 {
        let mut crowd = crowd_of(&pathfinder, seed, [((0, 1), (8, 1)), ((8, 1), (0, 1))]);
        let first = crowd.iter().nth(seed as usize % 2).unwrap().0;
        crowd.set_priority(first, 5).unwrap();
        (0..8).for_each(|_| _ = turn(&mut crowd, &pathfinder));
        assert_eq!(crowd.arrivals(), [first], "seed {seed}");
        rest(&mut crowd, &pathfinder, 20);
        assert_eq!(statuses(&crowd), [Status::Arrived; 2]);
    }
}

#[test]
fn each_arrival_is_listed_in_its_own_turn_only() {
    let pathfinder = open_ground(4, 3, Diagonal::Never);
    let mut crowd = crowd_of(&pathfinder, 0, (0..3).map(|y| ((0, y), (y, y))));
    let units: Vec<_> = crowd.iter().map(|it| vec![it.0]).collect();
    let lists = [(); 3].map(|()| (turn(&mut crowd, &pathfinder), crowd.arrivals()).1);
    assert_eq!(lists, [units[..2].concat(), units[2].clone(), Vec::new()]);
}
