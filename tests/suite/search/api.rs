//! The public API as a game uses it: edits, clones, rules, errors and limits.

use std::{collections::HashMap, f64::consts::SQRT_2};

use crate::common::{assert_close, grid};
use tilepath::{
    Diagonal, Error, Finder, Goal, Grid, Heuristic, Link, MoveRange, Path, Pathfinder, Point,
    Preparation, Prepared, Rect, Search, limits,
};

fn cost(pathfinder: &Pathfinder, start: (i32, i32), goal: (i32, i32)) -> Option<f64> {
    pathfinder.find_path(start, goal).ok().map(|path| path.cost())
}

#[test]
fn the_first_program() -> Result<(), Error> {
    let mut grid = Grid::from_ascii("....\n.##.\n....")?;
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    pathfinder.set_heuristic("EUCLIDIAN")?;
    pathfinder.set_heuristic(|dx: f64, dy: f64| dx.abs().max(dy.abs()));
    assert_close(pathfinder.find_path((0, 0), (3, 2))?.cost(), 5.0);

    grid.set((1, 1), '.')?;
    pathfinder.set_finder("jps".parse::<Finder>()?);
    let path = pathfinder.find_path((0, 0), (3, 2))?;
    assert_close(path.cost(), 3.0 + SQRT_2);
    assert_eq!(path.steps().count(), 5);
    Ok(())
}

#[test]
fn results_are_owned_and_cross_threads() {
    fn assert_owned<T: Send + Sync + 'static>() {}
    assert_owned::<(
        Pathfinder,
        Grid<char>,
        Path,
        MoveRange,
        Search,
        Goal<'static>,
        Preparation,
        Prepared,
        Error,
    )>();

    let mut grid = Grid::from_fn(200, 200, |at| at.x != 100 || at.y % 199 == 0).unwrap();
    let pathfinder = Pathfinder::new(Finder::Jps, &grid, true);
    let (open, shut) = (cost(&pathfinder, (0, 0), (199, 0)), Some(197.0 * SQRT_2 + 203.0));
    // Each query stops at the barrier in mid-search, and goes on only after the edit.
    let barrier = std::sync::Barrier::new(4);
    let ask = || {
        let goal = Goal::matching(|at| {
            if at == (50, 0) {
                barrier.wait();
                barrier.wait();
            }
            at == (199, 0)
        });
        pathfinder.find_path((0, 0), goal).unwrap().cost()
    };
    std::thread::scope(|scope| {
        let askers = [(); 3].map(|()| scope.spawn(|| [(); 6].map(|()| ask())));
        for frame in 0..6 {
            barrier.wait();
            grid.set((100, 0), frame % 2 == 1).unwrap();
            barrier.wait();
        }
        for costs in askers.map(|asker| asker.join().unwrap()) {
            for (frame, found) in costs.into_iter().enumerate() {
                assert_close(found, [open, shut][frame % 2].unwrap());
            }
        }
    });
    grid.set((100, 0), false).unwrap();
    assert_close(cost(&pathfinder, (0, 0), (199, 0)).unwrap(), shut.unwrap());
}

#[test]
fn one_edit_reaches_every_rule_and_clone() {
    let mut grid = grid("...\n.#.\n...");
    let (walker, swimmer) = (
        Pathfinder::new(Finder::AStar, &grid, '.'),
        Pathfinder::new(Finder::Jps, &grid, [('.', 1), ('~', 2)]),
    );
    let mut rook = walker.clone();
    rook.set_diagonal(Diagonal::Never);
    rook.add_link(Link::thin_wall((0, 1), (0, 2))).unwrap();
    assert_eq!((walker.diagonal(), walker.links()), (Diagonal::NoCornerCutting, vec![]));
    grid.set((1, 0), '~').unwrap();
    assert_eq!(
        [&walker, &swimmer, &rook].map(|it| cost(it, (0, 0), (2, 0))),
        [Some(6.0), Some(3.0), None]
    );
    drop(walker);
    grid.set((1, 0), '.').unwrap();
    assert_eq!(cost(&rook, (0, 0), (2, 0)), Some(2.0));
}

#[test]
fn snapshot_edit_restore_edit() {
    for restores_in_place in [true, false] {
        let mut grid = grid("...\n...");
        let mut pathfinder = Pathfinder::new(Finder::Jps, &grid, '.');
        pathfinder.set_diagonal(Diagonal::Never);
        let snapshot: Grid<char> =
            serde_json::from_str(&serde_json::to_string(&grid).unwrap()).unwrap();
        grid.fill(Rect::new((1, 0), 1, 2), '#').unwrap();
        assert_eq!(
            (cost(&pathfinder, (0, 0), (2, 0)), pathfinder.follows(&snapshot)),
            (None, false)
        );
        if restores_in_place {
            grid.replace(snapshot).unwrap();
        } else {
            grid = snapshot;
            pathfinder.attach(&grid).unwrap();
        }
        assert_eq!(
            (cost(&pathfinder, (0, 0), (2, 1)), pathfinder.follows(&grid)),
            (Some(3.0), true)
        );
        grid.set((1, 0), '#').unwrap();
        assert_eq!(cost(&pathfinder, (0, 0), (2, 0)), Some(4.0));
    }
}

#[test]
fn links_off_a_smaller_map_lie_idle() {
    let (mut grid, large) = (grid("..#..\n..#.."), grid("..#..\n..#.."));
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    let links = [
        Link::two_way((0, 0), (4, 1), 1.0),
        Link::thin_wall((3, 0), (4, 0)),
        Link::one_way_tile((4, 1), (5, 1)),
    ];
    pathfinder.add_links(links).unwrap();
    grid.replace(Grid::from_ascii("..").unwrap()).unwrap();
    assert_eq!(cost(&pathfinder, (0, 0), (1, 0)), Some(1.0));
    assert!(pathfinder.remove_link(links[1]) && !pathfinder.remove_link(links[1]));
    grid.replace(large).unwrap();
    assert_eq!(cost(&pathfinder, (0, 0), (3, 0)), Some(3.0));
}

#[test]
fn an_edit_that_changes_no_weight_outdates_nothing() {
    let mut grid = Grid::from_fn(30, 1, |_| '.').unwrap();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, ".,");
    let mut search = pathfinder.query().search((0, 0), (29, 0)).unwrap();
    while search.advance(&pathfinder, 3).unwrap().is_none() {
        grid.set((5, 0), ',').unwrap();
        grid.replace(grid.clone()).unwrap();
    }
    assert!(!search.saw_edits());
}

#[test]
fn every_form_of_rule_agrees() {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum Tile {
        Road,
        Swamp,
        Wall,
    }
    use Tile::{Road, Swamp, Wall};
    let grid = Grid::from_rows([[Road, Swamp, Road, Wall]]).unwrap();
    let pairs = [(Road, 0.5), (Swamp, 7.0)];
    let weigh = move |tile: &Tile| pairs.iter().find(|pair| pair.0 == *tile).map(|pair| pair.1);
    let costs = [
        Pathfinder::new(Finder::AStar, &grid, Road),
        Pathfinder::new(Finder::AStar, &grid, [Road, Swamp]),
        Pathfinder::new(Finder::AStar, &grid, vec![Road, Swamp]),
        Pathfinder::new(Finder::AStar, &grid, &[Road, Swamp][..]),
        Pathfinder::new(Finder::AStar, &grid, |tile: &Tile| *tile != Wall),
        Pathfinder::new(Finder::AStar, &grid, pairs),
        Pathfinder::new(Finder::AStar, &grid, &pairs[..]),
        Pathfinder::new(Finder::AStar, &grid, HashMap::from(pairs)),
        Pathfinder::new(Finder::AStar, &grid, weigh),
    ]
    .map(|pathfinder| cost(&pathfinder, (0, 0), (2, 0)).unwrap_or(-1.0).to_string());
    assert_eq!(costs, ["-1", "2", "2", "2", "2", "7.5", "7.5", "7.5", "7.5"]);
}

#[test]
fn a_bad_weight_is_reported_and_a_failed_edit_changes_nothing() {
    for bad in [0.0, -1.0, 0.009, 10_001.0, f64::NAN, f64::INFINITY] {
        let mut grid = Grid::from_rows([[1.0, bad, 1.0]]).unwrap();
        let broken = Pathfinder::with_weights(Finder::AStar, &grid, |&weight| Some(weight));
        let error = broken.find_path((0, 0), (0, 0)).unwrap_err();
        assert!(
            matches!(error, Error::BadWeight { at: Some(Point { x: 1, y: 0 }), .. }),
            "{error}"
        );
        assert!(broken.query().range((0, 0), 1.0).is_err() && broken.clone().prepare().is_err());
        grid.set((1, 0), 2.0).unwrap();
        assert_eq!(cost(&broken, (0, 0), (2, 0)), Some(3.0));

        let (before, other) = (
            grid.clone(),
            Pathfinder::with_predicate(Finder::AStar, &grid, |&weight| weight > 0.5),
        );
        assert!(grid.set_many([((0, 0), 0.25), ((2, 0), bad)]).is_err());
        assert!(grid.set_many([((0, 0), 0.25), ((3, 0), 1.0)]).is_err());
        assert!(grid.replace(Grid::from_rows([[bad]]).unwrap()).is_err());
        assert!(
            grid == before && other.can_stand((0, 0)) && cost(&broken, (2, 0), (0, 0)) == Some(3.0)
        );

        let unused = Pathfinder::new(Finder::AStar, &self::grid("."), [('.', 1.0), ('~', bad)]);
        assert!(matches!(unused.find_path((0, 0), (0, 0)), Err(Error::BadWeight { at: None, .. })));
    }
}

#[test]
fn jumpers_names_work() {
    let finders = ["ASTAR", "DIJKSTRA", "BFS", "BiBfs", "DFS", "JPS", "THETASTAR"]
        .map(|name| name.parse::<Finder>().unwrap());
    assert_eq!(finders, Finder::ALL);
    let heuristics = ["MANHATTAN", "EUCLIDIAN", "DIAGONAL", "CARDINTCARD", "Zero"]
        .map(|name| name.parse::<Heuristic>().unwrap());
    for (heuristic, expected) in
        heuristics.into_iter().zip([7.0, 5.0, 4.0, 1.0 + 3.0 * SQRT_2, 0.0])
    {
        assert_close(heuristic.estimate(-3.0, 4.0), expected);
    }
}

#[test]
fn a_closure_is_given_the_goal_minus_the_tile() {
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid(".\n.\n."), '.');
    pathfinder.set_heuristic_by_offset(|_, dy| dy);
    assert_eq!(cost(&pathfinder, (0, 0), (0, 2)), Some(2.0));
    assert!(matches!(pathfinder.find_path((0, 2), (0, 0)), Err(Error::BadEstimate { .. })));
    pathfinder.set_heuristic_by_offset(|_, _| f64::INFINITY);
    assert_eq!(cost(&pathfinder, (0, 0), (0, 2)), Some(2.0));
}

#[test]
fn one_point_paths_work_everywhere() {
    for &finder in Finder::ALL {
        let pathfinder = Pathfinder::new(finder, &grid(".."), '.');
        let (mut path, query) = (pathfinder.find_path((0, 0), (0, 0)).unwrap(), pathfinder.query());
        assert_eq!(
            (path.cost().to_bits(), path.length().to_bits(), path.steps().count()),
            (0, 0, 1)
        );
        for same in [
            query.reverse(&path),
            query.smooth(&path),
            query.cut(&path, 0.0),
            query.insert(&path, 0, (0, 0)),
        ] {
            assert_eq!(same, Ok(path.clone()));
        }
        let onward = query.insert(&path, 1, (1, 0)).unwrap();
        path.append(&path.clone()).unwrap();
        path.append(&onward).unwrap();
        assert!(path == onward && path.append(&onward).is_err());
    }
}

#[test]
fn the_same_tiles_on_every_platform() {
    let grid = grid(".......\n..#....\n..#..#.\n.....#.\n.......");
    let routes = Finder::ALL.iter().map(|&finder| {
        let path = Pathfinder::new(finder, &grid, '.').find_path((0, 1), (6, 3)).unwrap();
        path.waypoints()
            .iter()
            .map(|at| at.x.to_string() + &at.y.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    });
    assert_eq!(
        routes.collect::<Vec<_>>(),
        [
            "01 12 13 24 64 63",
            "01 10 30 41 61 63",
            "01 02 13 33 44 64 63",
            "01 02 13 33 44 64 63",
            "01 10 00 11 02 13 04 03 14 23 34 43 32 50 61 60 51 40 31 42 33 44 64 63",
            "01 12 13 24 64 63",
            "01 13 64 63"
        ]
    );
}

#[test]
fn sizes_and_origins_at_and_past_the_limits() {
    for (width, height) in
        [(0, 5), (5, 0), (8193, 8192), (limits::MAX_SIDE + 1, 1), (usize::MAX, usize::MAX)]
    {
        assert!(Grid::from_fn(width, height, |_| -> u8 { panic!("a tile was made") }).is_err());
    }
    assert!(
        Grid::from_rows([std::iter::repeat(0)]).is_err()
            && Grid::from_rows(std::iter::repeat([0])).is_err()
    );
    assert!(
        Grid::from_vec(2, 2, vec![0; 3]).is_err() && Grid::from_rows([vec![0], vec![]]).is_err()
    );
    assert!(grid(".").with_origin((i32::MAX, 0)).is_err());
    for origin in [limits::MAX_ORIGIN, -limits::MAX_ORIGIN] {
        let grid = Grid::from_fn(limits::MAX_SIDE, 2, |_| 0)
            .unwrap()
            .with_origin((origin, origin))
            .unwrap();
        let mut pathfinder = Pathfinder::new(Finder::Jps, &grid, [(0, limits::MIN_WEIGHT)]);
        assert_close(
            cost(&pathfinder, (origin, origin), (origin + 32_767, origin)).unwrap(),
            327.67,
        );
        let everywhere = Rect::between((i32::MIN, i32::MIN), (i32::MAX, i32::MAX));
        let wild = pathfinder
            .query()
            .within(everywhere)
            .blocked([(i32::MAX, i32::MIN)])
            .max_cost(f64::INFINITY);
        assert!(
            wild.find_path((origin, origin), Goal::in_range((origin + 9, origin), f64::INFINITY))
                .is_ok()
        );
        assert_eq!(
            grid.iter_around((i32::MIN, i32::MAX), usize::MAX).count(),
            grid.iter_in(everywhere).count()
        );
        pathfinder.set_size(limits::MAX_SIDE).unwrap();
        assert!(!pathfinder.can_stand((origin, origin)));
    }
}

#[test]
fn the_largest_map_at_the_greatest_weight() {
    let winding = |at: Point| at.y % 2 == 0 || at.x == if at.y % 4 == 1 { 8191 } else { 0 };
    let pathfinder = Pathfinder::new(
        Finder::Jps,
        &Grid::from_fn(8192, 8192, winding).unwrap(),
        [(true, limits::MAX_WEIGHT)],
    );
    assert_close(
        cost(&pathfinder, (0, 0), (0, 8190)).unwrap(),
        (4096.0 * 8191.0 + 8190.0) * limits::MAX_WEIGHT,
    );
}

#[cfg(feature = "mint")]
#[test]
fn mints_vectors_are_points() {
    let path = Pathfinder::new(Finder::AStar, &grid(".."), '.')
        .find_path(mint::Point2 { x: 0, y: 0 }, mint::Vector2 { x: 1, y: 0 });
    assert_eq!(mint::Vector2::from(path.unwrap().end()), mint::Vector2 { x: 1, y: 0 });
}

#[test]
fn links_left_off_a_smaller_map_can_be_cleared() -> Result<(), Error> {
    let mut level = grid("..#..");
    let mut pathfinder = Pathfinder::new(Finder::AStar, &level, '.');
    pathfinder.add_links([Link::two_way((0, 0), (4, 0), 1.0), Link::thin_wall((0, 0), (1, 0))])?;
    level.replace(grid(".."))?;
    pathfinder.clear_links();
    assert_eq!((pathfinder.links(), cost(&pathfinder, (0, 0), (1, 0))), (vec![], Some(1.0)));
    Ok(())
}

#[test]
fn a_games_own_types_may_convert_to_points_and_rectangles_and_be_added() {
    #[derive(Clone, Copy)]
    struct East;

    impl From<East> for Point {
        fn from(_: East) -> Self {
            Self::new(1, 0)
        }
    }

    impl From<East> for tilepath::Rect {
        fn from(east: East) -> Self {
            Self::new(east, 2, 2)
        }
    }

    impl std::ops::Add<East> for Point {
        type Output = Self;

        fn add(self, east: East) -> Self {
            self + Self::from(east)
        }
    }

    assert_eq!(Point::new(1, 1) + East + (0, 2), (2, 3));
    assert_eq!(format!("{:?}", Goal::next_to(East)), "Goal::next_to((1, 0))");
}
