//! Crowds: no collision ever, and arrival wherever there is room to give way.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::{random::Trial, reference::At};
use fastrand::Rng;
use tilepath::{Crowd, Diagonal, Finder, Grid, Link, Pathfinder, Point, formats::Scenario};

const RULES: [Diagonal; 2] = [Diagonal::Never, Diagonal::NoCornerCutting];

pub fn level(map: &str, rule: Diagonal) -> Pathfinder {
    let weights = [('.', 1.0), ('~', 4.0)];
    let mut pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(map).unwrap(), weights);
    pathfinder.set_diagonal(rule);
    pathfinder
}

pub fn open_ground(width: usize, height: usize, rule: Diagonal) -> Pathfinder {
    level(&(".".repeat(width) + "\n").repeat(height), rule)
}

pub fn crowd_of<P: Into<Point>>(
    pathfinder: &Pathfinder,
    seed: u64,
    trips: impl IntoIterator<Item = (P, P)>,
) -> Crowd {
    let mut crowd = Crowd::new(seed);
    for (start, goal) in trips {
        let unit = crowd.add(pathfinder, start).unwrap();
        crowd.set_goal(unit, goal).unwrap();
    }
    crowd
}

pub fn positions(crowd: &Crowd) -> Vec<Point> {
    crowd.iter().map(|(_, at)| at).collect()
}

/// Plays a turn and checks every rule of movement.
pub fn turn(crowd: &mut Crowd, pathfinder: &Pathfinder) -> usize {
    let before = positions(crowd);
    let count = crowd.step(pathfinder).unwrap();
    let mut moves = BTreeSet::new();
    for ((unit, to), from) in crowd.iter().zip(before) {
        assert_eq!(crowd.unit_at(to), Some(unit), "two units are at {to}");
        if from != to {
            assert!(pathfinder.neighbours(from).contains(&to), "{from} to {to} is no move");
            assert!(!crowd.is_immovable(unit).unwrap());
            moves.insert((from, to));
        }
    }
    for &(from, to) in &moves {
        assert!(!moves.contains(&(to, from)), "{from} and {to} swap");
        if from.x.abs_diff(to.x) == 1 && from.y.abs_diff(to.y) == 1 {
            let (a, b) = (Point::new(from.x, to.y), Point::new(to.x, from.y));
            assert!(
                !moves.contains(&(a, b)) && !moves.contains(&(b, a)),
                "{from} to {to} is crossed"
            );
        }
    }
    assert_eq!(count, moves.len());
    count
}

/// The turns until every unit with a goal is on it at once.
#[track_caller]
pub fn arrive(crowd: &mut Crowd, pathfinder: &Pathfinder, most: usize) -> usize {
    for turns in 0..=most {
        if crowd.iter().all(|(unit, at)| crowd.goal(unit).unwrap().is_none_or(|goal| goal == at)) {
            return turns;
        }
        turn(crowd, pathfinder);
    }
    let away = crowd.iter().map(|(unit, at)| (at, crowd.goal(unit).unwrap()));
    let away: Vec<_> = away.filter(|(at, goal)| goal.is_some_and(|goal| goal != *at)).collect();
    panic!("{away:?} after {most} turns, {}", pathfinder.diagonal());
}

#[track_caller]
fn come_to_rest(crowd: &mut Crowd, pathfinder: &Pathfinder, most: usize) {
    let mut still = 0;
    for _ in 0..most + 20 {
        still = if turn(crowd, pathfinder) == 0 { still + 1 } else { 0 };
        if still == 20 {
            return;
        }
    }
    panic!("still moving after {most} turns, {}: {crowd:?}", pathfinder.diagonal());
}

#[test]
fn nothing_collides_whatever_changes_and_a_loaded_crowd_goes_on_identically() {
    let mut moved = 0;
    for seed in (0..720).filter(|seed| seed / 36 % 2 == 1) {
        let (mut trial, mut crowd) = (Trial::with_links(seed), Crowd::new(seed));
        let shared = [trial.end(), trial.end()];
        let room = trial.grid.width() * trial.grid.height();
        for round in 0..25 {
            for _ in 0..if round == 0 { trial.random.usize(..=room.min(150)) } else { 1 } {
                let at = trial.tile();
                let Ok(unit) = crowd.add(&trial.pathfinder, at) else { continue };
                match trial.random.usize(..12) {
                    0 => crowd.set_immovable(unit, true),
                    1 => crowd.clear_goal(unit),
                    2..5 => crowd.set_goal(unit, trial.end()),
                    other => crowd.set_goal(unit, shared[other % 2]),
                }
                .unwrap();
            }
            match trial.random.u8(..8) {
                0 => trial.edit(),
                1 => trial.edit_links(),
                2 if round > 15 => crowd.set_all_goals(trial.end()),
                _ => {}
            }
            let walled_in = crowd.iter().filter(|&(_, at)| !trial.reference.can_stand(at.into()));
            for (unit, _) in walled_in.collect::<Vec<_>>() {
                crowd.remove(unit).unwrap();
            }
            let saved = postcard::to_allocvec(&crowd).unwrap();
            let copies = [crowd.clone(), postcard::from_bytes(&saved).unwrap()];
            moved += turn(&mut crowd, &trial.pathfinder);
            for mut copy in copies {
                copy.step(&trial.pathfinder).unwrap();
                assert_eq!(postcard::to_allocvec(&copy), postcard::to_allocvec(&crowd));
            }
        }
    }
    assert!(moved > 50_000, "{moved}");
}

#[test]
fn a_lone_unit_takes_a_cheapest_path() {
    for seed in (0..720).filter(|seed| seed / 36 % 2 == 1) {
        let mut trial = Trial::new(seed);
        let (start, goal) = (trial.end(), trial.end());
        let Ok(path) = trial.pathfinder.find_path(start, goal) else { continue };
        let (mut crowd, mut cost) = (crowd_of(&trial.pathfinder, seed, [(start, goal)]), 0.0);
        let mut at = start;
        while turn(&mut crowd, &trial.pathfinder) > 0 {
            let to = At::from(positions(&crowd)[0]);
            cost += trial.reference.moves(at).iter().find(|it| it.0 == to).unwrap().1;
            at = to;
        }
        assert_eq!(at, goal);
        crate::common::assert_close(cost, path.cost());
    }
}

#[test]
fn units_give_way_in_corridors_and_dead_ends() {
    let niche = ".........\n#.#######";
    let pocket = "...######\n.........\n...######";
    let rooms = "...#####...\n.....~.....\n...#####...";
    let cases: [(&str, &[(At, At)]); 6] = [
        (niche, &[((0, 0), (8, 0)), ((8, 0), (0, 0))]),
        (niche, &[((7, 0), (8, 0)), ((8, 0), (7, 0))]),
        (niche, &[((0, 0), (8, 0)), ((5, 0), (5, 0))]),
        (pocket, &[((6, 1), (8, 1)), ((7, 1), (7, 1)), ((8, 1), (6, 1))]),
        (pocket, &[((0, 0), (8, 1)), ((5, 1), (5, 1)), ((6, 1), (6, 1)), ((8, 1), (0, 2))]),
        (rooms, &[((0, 0), (10, 0)), ((0, 2), (10, 2)), ((10, 0), (0, 0)), ((10, 2), (0, 2))]),
    ];
    for (map, trips) in cases {
        for (&rule, seed) in Diagonal::ALL.iter().cycle().zip(0..200) {
            let pathfinder = level(map, rule);
            let mut crowd = crowd_of(&pathfinder, seed, trips.iter().copied());
            arrive(&mut crowd, &pathfinder, 150);
            assert_eq!(turn(&mut crowd, &pathfinder), 0);
        }
    }
}

#[test]
fn idle_units_are_moved_out_of_a_dead_end() {
    for (rule, seed) in RULES.into_iter().cycle().zip(0..100) {
        let pathfinder = level("...######\n.........\n...######", rule);
        let mut crowd = crowd_of(&pathfinder, seed, [((0, 0), (8, 1))]);
        for x in [4, 6, 8] {
            crowd.add(&pathfinder, (x, 1)).unwrap();
        }
        arrive(&mut crowd, &pathfinder, 150);
    }
}

#[test]
fn two_packs_pass_through_one_corridor() {
    for (rule, seed) in RULES.into_iter().cycle().zip(0..100) {
        let pathfinder = level(".....#####.....\n...............\n.....#####.....", rule);
        let west = (0..6).map(|n| ((n % 2, n / 2), (14, 1)));
        let east = (0..6).map(|n| ((13 + n % 2, n / 2), (0, 1)));
        let mut crowd = crowd_of(&pathfinder, seed, west.chain(east));
        come_to_rest(&mut crowd, &pathfinder, 200);
        for (unit, at) in crowd.iter() {
            assert!(at.x.abs_diff(crowd.goal(unit).unwrap().unwrap().x) <= 2, "seed {seed}");
        }
    }
}

#[test]
fn units_with_one_goal_rest_on_the_tiles_nearest_to_it() {
    for (rule, seed) in RULES.into_iter().cycle().zip(0..20) {
        let (pathfinder, goal) = (open_ground(40, 21, rule), (28, 10));
        let mut crowd = crowd_of(&pathfinder, seed, (0..60).map(|n| ((n % 20, 9 + n / 20), goal)));
        if seed % 4 < 2 {
            let player = crowd.add(&pathfinder, goal).unwrap();
            crowd.set_immovable(player, true).unwrap();
        }
        come_to_rest(&mut crowd, &pathfinder, 90);
        let field = pathfinder.field(goal).unwrap();
        let cost = |at| field.cost(at).unwrap();
        let furthest = positions(&crowd).into_iter().map(cost).fold(0.0, f64::max);
        let mut nearer = pathfinder.bounds().points().filter(|&at| cost(at) < furthest - 1e-6);
        assert!(nearer.all(|at| crowd.unit_at(at).is_some()), "seed {seed}");
    }
}

#[test]
fn packs_and_lone_units_with_goals_close_together_come_to_rest() {
    for (rule, seed) in RULES.into_iter().cycle().zip(0..300) {
        let (pathfinder, mut random) = (open_ground(20, 20, rule), Rng::with_seed(seed));
        let mut tiles: Vec<Point> = pathfinder.bounds().points().collect();
        random.shuffle(&mut tiles);
        let central = |at: &&Point| (7..13).contains(&at.x) && (7..13).contains(&at.y);
        let goals: Vec<Point> = tiles.iter().rev().filter(central).copied().take(6).collect();
        let trips = (0..60).map(|n| (tiles[n], goals[if n < 3 { n } else { 3 + n % 3 }]));
        let mut crowd = crowd_of(&pathfinder, seed, trips);
        come_to_rest(&mut crowd, &pathfinder, 400);
        for goal in goals {
            assert_eq!(crowd.goal(crowd.unit_at(goal).unwrap()), Ok(Some(goal)));
        }
    }
}

#[test]
fn a_unit_walks_through_a_resting_pack_and_round_an_immovable_unit() {
    for (rule, seed) in RULES.into_iter().cycle().zip(0..40) {
        let pathfinder = open_ground(21, 3, rule);
        let mut crowd = crowd_of(&pathfinder, seed, (1..16).map(|x| ((x, 0), (10, 1))));
        come_to_rest(&mut crowd, &pathfinder, 60);
        let walker = crowd.add(&pathfinder, (0, 1)).unwrap();
        crowd.set_goal(walker, (20, 1)).unwrap();
        come_to_rest(&mut crowd, &pathfinder, 60);
        assert_eq!(crowd.position(walker).unwrap(), (20, 1));

        let pathfinder = level(".....\n.###.\n.....", rule);
        let mut crowd = crowd_of(&pathfinder, seed, [((0, 0), (4, 0))]);
        turn(&mut crowd, &pathfinder);
        let guard = crowd.add(&pathfinder, (3, 0)).unwrap();
        crowd.set_immovable(guard, true).unwrap();
        assert_eq!(arrive(&mut crowd, &pathfinder, 20), 9);
    }
}

#[test]
fn units_wait_for_a_door_and_take_free_links() {
    let mut grid = Grid::from_ascii("..#..#..").unwrap();
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    pathfinder.add_link(Link::two_way((4, 0), (6, 0), 0.0)).unwrap();
    let mut crowd = crowd_of(&pathfinder, 0, [((0, 0), (7, 0))]);
    assert_eq!(turn(&mut crowd, &pathfinder), 0);
    grid.set((2, 0), '.').unwrap();
    assert_eq!(arrive(&mut crowd, &pathfinder, 20), 6);
}

#[test]
fn a_push_as_long_as_the_map_needs_no_deep_stack() {
    let pathfinder = open_ground(32_000, 1, Diagonal::Never);
    let mut crowd = crowd_of(&pathfinder, 0, [((0, 0), (1, 0))]);
    for x in 1..31_999 {
        crowd.add(&pathfinder, (x, 0)).unwrap();
    }
    assert_eq!(turn(&mut crowd, &pathfinder), 31_999);
}

#[test]
#[ignore = "needs the public maps in TILEPATH_DATA"]
fn a_hundred_units_arrive_on_the_public_maps() {
    let read = |name: String| {
        std::fs::read_to_string(crate::common::data_folder().join("mapf").join(name)).unwrap()
    };
    let mut slowest = BTreeMap::new();
    for name in ["den312d", "random-32-32-20", "room-64-64-8", "warehouse-10-20-10-2-1"] {
        let grid = Grid::from_moving_ai(&read(format!("{name}.map"))).unwrap();
        let scenario = Scenario::from_moving_ai(&read(format!("{name}-random-1.scen"))).unwrap();
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
        for rule in RULES {
            pathfinder.set_diagonal(rule);
            let turns = (0..20).map(|seed| {
                let trips = scenario.rows()[..100].iter().map(|row| (row.start, row.goal));
                arrive(&mut crowd_of(&pathfinder, seed, trips), &pathfinder, 400)
            });
            slowest.insert((name, rule.name()), turns.max());
        }
    }
    println!("{slowest:#?}");
}
