//! What the library allocates.

use allocation_counter::measure;
use tilepath::{Finder, Grid, Pathfinder};

/// Rooms of 32 x 32 with a door in each wall, and mud if `weighted`.
fn rooms(weighted: bool) -> Grid<char> {
    let tile = |at: tilepath::Point| match (at.x % 32, at.y % 32) {
        (31, 9) | (20, 31) => '.',
        (31, _) | (_, 31) => '#',
        (4..12, 4..20) if weighted => '~',
        _ => '.',
    };
    Grid::from_fn(1024, 1024, tile).unwrap()
}

const WEIGHTS: [(char, f64); 2] = [('.', 1.0), ('~', 3.0)];

#[test]
fn grid_pathfinder_and_pool_take_at_most_32_bytes_a_tile() {
    for weighted in [false, true] {
        let used = measure(|| {
            let grid = rooms(weighted);
            let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
            for finder in [Finder::AStar, Finder::Dijkstra, Finder::Jps, Finder::BiBfs] {
                pathfinder.set_finder(finder);
                pathfinder.find_path((0, 0), (1020, 1020)).unwrap();
            }
        });
        assert!(used.bytes_max <= 32 << 20, "{used:?}");
    }
}

#[test]
fn so_does_a_large_unit_on_weighted_ground() {
    let used = measure(|| {
        let grid = rooms(true);
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
        pathfinder.set_size(2).unwrap();
        pathfinder.find_path((0, 0), (28, 28)).unwrap();
        pathfinder.query().max_cost(90.0).find_path((0, 0), (28, 28)).unwrap();
    });
    assert!(used.bytes_max <= 30 << 20, "{used:?}");
}

#[test]
fn a_warm_query_allocates_only_its_path() {
    for weighted in [false, true] {
        let mut pathfinder = Pathfinder::new(Finder::AStar, &rooms(weighted), WEIGHTS);
        for prepared in [false, true] {
            if prepared {
                pathfinder
                    .install(&pathfinder.preparation().memory_budget(30_000_000).run().unwrap())
                    .unwrap();
            }
            for &finder in Finder::ALL {
                pathfinder.set_finder(finder);
                let waypoints = pathfinder.find_path((0, 0), (100, 130)).unwrap().waypoints().len();
                let used = measure(|| drop(pathfinder.find_path((0, 0), (100, 130))));
                assert_eq!(
                    (used.count_total, used.bytes_total),
                    (1, 8 * waypoints as u64),
                    "{finder}"
                );
            }
        }
    }
}

#[test]
fn paused_searches_follow_their_nodes_and_edits_copy_no_map() {
    let mut grid = rooms(true);
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
    let used = measure(|| {
        let mut searches: Vec<_> = (0..200)
            .map(|n| pathfinder.query().search((n / 8 * 32, n % 8 * 32), (1020, 1020)).unwrap())
            .collect();
        for frame in 0..10 {
            grid.set((31, 9), if frame % 2 == 0 { '#' } else { '.' }).unwrap();
            assert!(searches.iter_mut().all(|search| search.advance(&pathfinder, 50) == Ok(None)));
        }
    });
    assert!(used.bytes_max < 200 * 64_000, "{used:?}");
    let search = pathfinder.query().search((0, 0), (1020, 1020));
    let toggle = measure(|| {
        grid.set((31, 9), '#').unwrap();
        assert!(pathfinder.can_reach((0, 0), (40, 0)));
    });
    assert!(search.is_ok() && toggle.bytes_total < 32_000, "{toggle:?}");
}
