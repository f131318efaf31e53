//! In each of these, one small change to a map or a query must not multiply the work.

use allocation_counter::measure;
use fastrand::Rng;
use tilepath::{Finder, Floors, Grid, Link, Pathfinder, Point};

#[test]
fn a_turn_cost_takes_memory_for_the_states_touched() {
    let pathfinder =
        Pathfinder::new(Finder::AStar, &Grid::from_fn(1024, 1024, |_| '.').unwrap(), '.');
    let memory = measure(|| {
        drop(pathfinder.query().turn_cost(1.0).find_path((500, 500), (501, 500)).unwrap());
    });
    assert!(memory.bytes_max < 100_000, "{memory:?}");
}

#[test]
fn step_costs_on_hills_take_few_bytes_a_tile() {
    let height =
        |at: Point| (f64::from(at.x) / 23.0).sin() * 9.0 + (f64::from(at.y) / 17.0).cos() * 7.0;
    for scale in [1.0, 20.0] {
        let grid = Grid::from_fn(512, 512, |at| (height(at) * scale) as i32).unwrap();
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, |_: &i32| true);
        let climb = |a: &i32, b: &i32| Some(f64::from(b - a).max(0.0));
        let memory = measure(|| pathfinder.set_step_cost(&grid, climb).unwrap());
        assert!(memory.bytes_max <= 24 * 512 * 512, "{memory:?}");
    }
}

#[test]
fn a_far_road_tile_adds_few_expansions() {
    let mut random = Rng::with_seed(1);
    let mut grid =
        Grid::from_fn(
            400,
            400,
            |at| if at.x % 150 != 0 && random.u8(..10) == 0 { '#' } else { '.' },
        )
        .unwrap();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('r', 0.2)]);
    let work = || {
        (0..20)
            .map(|y| pathfinder.find_path((0, 5 * y), (150, 99 - y)).unwrap().expanded())
            .sum::<u64>()
    };
    let without = work();
    grid.set((399, 399), 'r').unwrap();
    assert!(work() <= without * 11 / 10, "{} {without}", work());
}

#[test]
fn jps_on_clutter_does_the_work_of_a_star() {
    let mut random = Rng::with_seed(1);
    for (tile, share) in [('#', 10), ('m', 100)] {
        let grid = Grid::from_fn(200, 200, |at| {
            if at.x % 199 != 0 && random.u8(..share) == 0 { tile } else { '.' }
        })
        .unwrap();
        let [a_star, jps] = [Finder::AStar, Finder::Jps].map(|finder| {
            let pathfinder = Pathfinder::new(finder, &grid, [('.', 1.0), ('m', 3.0)]);
            pathfinder.find_path((0, 3), (199, 120)).unwrap().expanded()
        });
        assert_eq!(jps, a_star);
    }
}

#[test]
fn a_far_road_tile_adds_few_expansions_beside_portals_and_stairs() {
    let mut random = Rng::with_seed(1);
    let mut floor = || {
        Grid::from_fn(
            400,
            400,
            |at| if at.x % 100 != 0 && random.u8(..10) == 0 { '#' } else { '.' },
        )
        .unwrap()
    };
    let mut floors = Floors::new([floor(), floor()]).unwrap();
    let mut pathfinder = Pathfinder::new(Finder::AStar, &floors, [('.', 1.0), ('r', 0.2)]);
    pathfinder
        .add_links([
            floors.stairs((0, 390), 0, 1, 1.0),
            Link::two_way((300, 390), (300, 393), 10.0),
        ])
        .unwrap();
    let work = || pathfinder.find_path((100, 20), (200, 20)).unwrap().expanded();
    let without = work();
    floors.set((399, 399), 'r').unwrap();
    assert!(work() <= 2 * without, "{} {without}", work());
}

#[test]
fn hundreds_of_slanting_stairs_add_few_expansions() {
    let floors = Floors::new([(); 2].map(|()| Grid::from_fn(256, 256, |_| '.').unwrap())).unwrap();
    let (mut pathfinder, mut random) =
        (Pathfinder::new(Finder::AStar, &floors, '.'), Rng::with_seed(1));
    for _ in 0..256 {
        let at = Point::new(random.i32(0..254), random.i32(0..256));
        pathfinder.add_link(Link::two_way(at, floors.at(1, at + (2, 0)), 1.0)).unwrap();
    }
    let expanded = pathfinder.find_path((100, 128), (130, 128)).unwrap().expanded();
    assert!(expanded <= 300, "{expanded}");
}
