//! Crowds that spread out, go round a queue, and keep dead ends clear.

use fastrand::Rng;
use tilepath::{Crowd, Diagonal, Finder, Grid, Pathfinder, Point, Unit, formats::Scenario};

use super::{
    arrival::rest,
    moves::{arrive, crowd_of, level, turn},
};

#[test]
fn a_monster_goes_round_the_one_in_the_door() {
    for (rule, seed) in [Diagonal::Never, Diagonal::NoCornerCutting].into_iter().cycle().zip(0..20)
    {
        let pathfinder = level("...#..\n......\n...#..\n......", rule);
        let mut crowd = crowd_of(&pathfinder, seed, [((3, 1), (4, 1)), ((2, 1), (4, 1))]);
        let player = crowd.add(&pathfinder, (4, 1)).unwrap();
        crowd.set_immovable(player, true).unwrap();
        rest(&mut crowd, &pathfinder, 8);
        assert!(
            crowd.iter().all(|(_, at)| pathfinder.distance(at, (4, 1)) < Some(1.5)),
            "{crowd:?}"
        );
    }
}

#[test]
fn opposite_streams_take_one_corridor_each() {
    let pathfinder = level(
        &["......############......", "........................"].repeat(2).join("\n"),
        Diagonal::Never,
    );
    for seed in 0..20 {
        let west = (0..8).map(|n| ((n % 4, n / 4), (20 + n % 4, 2 + n / 4)));
        let east = (0..8).map(|n| ((20 + n % 4, n / 4), (n % 4, 2 + n / 4)));
        // The longest way has 22 moves, and backing out of a corridor once would add 24.
        arrive(&mut crowd_of(&pathfinder, seed, west.chain(east)), &pathfinder, 45);
    }
}

/// The arrivals in each quarter of a run in a street with dead-end aisles, and the longest errand.
fn errands(width: usize, units: usize, turns: usize) -> ([usize; 4], usize) {
    let is_open = |at: Point| (12..16).contains(&at.y) || at.x % 2 == 1;
    let mut pathfinder =
        Pathfinder::new(Finder::AStar, &Grid::from_fn(width, 28, is_open).unwrap(), true);
    pathfinder.set_diagonal(Diagonal::Never);
    let mut random = Rng::with_seed(1);
    let mut goals: Vec<Point> = pathfinder.bounds().points().filter(|&at| is_open(at)).collect();
    random.shuffle(&mut goals);
    let mut crowd =
        crowd_of(&pathfinder, 1, goals[units..2 * units].iter().copied().zip(goals.clone()));
    let all: Vec<Unit> = crowd.iter().map(|it| it.0).collect();
    let (mut quarters, mut since, mut longest) = ([0; 4], vec![0; units], 0);
    for number in 0..turns {
        turn(&mut crowd, &pathfinder);
        longest = longest.max(number - since.iter().min().unwrap());
        for unit in crowd.arrivals() {
            let (index, free) =
                (all.binary_search(&unit).unwrap(), random.usize(units..goals.len()));
            goals.swap(index, free);
            crowd.set_goal(unit, goals[index]).unwrap();
            since[index] = number;
            quarters[4 * number / turns] += 1;
        }
    }
    (quarters, longest)
}

#[test]
fn errands_in_dead_end_aisles_never_clot() {
    let (quarters, longest) = errands(31, 100, 2000);
    assert!(quarters[3] * 10 >= quarters[0] * 9 && quarters[3] > 500, "{quarters:?}");
    assert!(longest < 1000, "{longest}");
}

#[test]
#[ignore = "takes a quarter of a minute"]
fn errands_in_a_large_shop_never_clot() {
    for (units, least) in [(300, 2500), (500, 2000)] {
        let (quarters, longest) = errands(121, units, 4000);
        assert!(quarters[3] >= least.max(quarters[0] * 9 / 10), "{quarters:?}");
        assert!(longest < 2000, "{longest}");
    }
}

#[test]
#[ignore = "needs the public maps in TILEPATH_DATA"]
fn eight_hundred_units_arrive_in_the_warehouse() {
    let read = |end: &str| {
        let name = format!("mapf/warehouse-10-20-10-2-1{end}");
        std::fs::read_to_string(crate::common::data_folder().join(name)).unwrap()
    };
    let mut pathfinder =
        Pathfinder::new(Finder::AStar, &Grid::from_moving_ai(&read(".map")).unwrap(), '.');
    pathfinder.set_diagonal(Diagonal::Never);
    let scenario = Scenario::from_moving_ai(&read("-random-1.scen")).unwrap();
    for seed in 0..5 {
        let trips = scenario.rows()[..800].iter().map(|row| (row.start, row.goal));
        let mut crowd: Crowd = crowd_of(&pathfinder, seed, trips);
        arrive(&mut crowd, &pathfinder, 500);
    }
}
