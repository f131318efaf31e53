//! Small maps with known answers, and the combinations that are refused.

use tilepath::{
    Diagonal, Error, Finder, Floors, Goal, Grid, Hex, Link, NoPath, Pathfinder, Point, Rect, Wrap,
};

use crate::common::{assert_close, grid, reference::tile_weight};

fn round_world(finder: Finder, map: &str) -> Pathfinder {
    let mut pathfinder = Pathfinder::with_weights(finder, &grid(map), |tile| tile_weight(*tile));
    pathfinder.set_wrap(Some(Wrap::X)).unwrap();
    pathfinder
}

#[test]
fn the_seam_is_like_any_other_place() -> Result<(), Error> {
    for finder in [Finder::AStar, Finder::Dijkstra, Finder::Jps] {
        let heavy = round_world(finder, "5.....\n5.....\n5.....");
        assert_close(heavy.find_path((5, 1), (0, 1))?.cost(), 5.0);
        let walled = round_world(finder, ".....#\n#.....\n.....#");
        assert_close(walled.find_path((5, 1), (0, 0))?.cost(), 4.0 + std::f64::consts::SQRT_2);
        let mut open = round_world(finder, "......\n......\n......");
        assert_close(open.find_path((5, 1), Goal::next_to((0, 1)))?.cost(), 0.0);
        open.set_size(2)?;
        assert_close(open.find_path((4, 0), (0, 0))?.cost(), 2.0);
    }
    Ok(())
}

#[test]
fn a_run_most_of_the_way_round_keeps_its_direction() -> Result<(), Error> {
    let pathfinder = round_world(Finder::AStar, "...#......");
    let path = pathfinder.find_path((4, 0), (2, 0))?;
    assert_eq!(path.steps().map(|at| at.x).collect::<Vec<i32>>(), [4, 5, 6, 7, 8, 9, 0, 1, 2]);
    assert_close(path.length(), 8.0);
    assert_eq!(pathfinder.field((2, 0))?.path_from((4, 0)), Some(path));
    Ok(())
}

#[test]
fn hexagons_convert_to_axial_and_pixels_and_back() {
    let neighbours = |hex: Hex, at: Point| -> Vec<Point> {
        Rect::new(at - (1, 1), 3, 3).points().filter(|&it| hex.distance(at, it) == 1).collect()
    };
    let below_zero = neighbours(Hex::OddR, Point::new(0, -1));
    assert_eq!(below_zero, [(0, -2), (1, -2), (-1, -1), (1, -1), (0, 0), (1, 0)]);
    let flat = neighbours(Hex::EvenQ, Point::new(0, 0));
    assert_eq!(flat, [(0, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]);
    for &hex in Hex::ALL {
        for at in Rect::new((-4, -4), 9, 9).points() {
            assert_eq!(hex.from_axial(hex.to_axial(at)), at);
            let [x, y] = hex.to_pixel(at, 10.0);
            for other in neighbours(hex, at) {
                let [far_x, far_y] = hex.to_pixel(other, 10.0);
                assert_close((far_x - x).hypot(far_y - y), 300_f64.sqrt());
                let under = |share: f64| {
                    hex.from_pixel([x + share * (far_x - x), y + share * (far_y - y)], 10.0)
                };
                assert_eq!((under(0.49), under(0.51)), (at, other));
            }
        }
        assert!(hex.distance((i32::MIN, i32::MIN), hex.from_axial((i32::MAX, i32::MAX))) > 1 << 31);
    }
}

#[test]
fn a_slope_follows_edits_and_leaves_sight_alone() -> Result<(), Error> {
    let mut heights = Grid::from_rows([[0, 2, 0]])?;
    let mut pathfinder = Pathfinder::with_predicate(Finder::Jps, &heights, |_| true);
    let climb = |from: &i32, to: &i32| {
        (to - from < 5).then(|| if *to < 0 { -1.0 } else { 3.0 * f64::from((to - from).max(0)) })
    };
    pathfinder.set_step_cost(&heights, climb)?;
    assert_close(pathfinder.find_path((0, 0), (1, 0))?.cost(), 7.0);
    assert_close(pathfinder.find_path((1, 0), (2, 0))?.cost(), 1.0);
    heights.set((1, 0), 9)?;
    assert!(!pathfinder.can_reach((0, 0), (2, 0)) && pathfinder.can_reach((1, 0), (2, 0)));
    assert!(pathfinder.can_see((0, 0), (2, 0)));
    assert!(heights.set((1, 0), -1).unwrap_err().to_string().contains("(0, 0) to (1, 0) adds -1"));
    assert_eq!(heights.get((1, 0)), Some(&9));
    pathfinder.set_walkable(&heights, [0, 9])?;
    assert!(!pathfinder.can_reach((0, 0), (2, 0)));
    pathfinder.clear_step_cost(&heights)?;
    assert!(pathfinder.can_reach((0, 0), (2, 0)));
    Ok(())
}

#[test]
fn nothing_leaks_between_floors_and_a_search_heads_for_the_stairs() -> Result<(), Error> {
    let mut house = Floors::new((0..4).map(|_| Grid::from_fn(100, 100, |_| true).unwrap()))?;
    let mut pathfinder = Pathfinder::new(Finder::AStar, &house, true);
    let (below, above) = (house.at(0, (5, 99)), house.at(1, (5, 0)));
    assert!(!pathfinder.can_see(below, above) && !pathfinder.can_reach(below, above));
    let stairs = [(0, (90, 10)), (1, (10, 90)), (2, (90, 90)), (2, (0, 0))];
    pathfinder.add_links(stairs.map(|(floor, tile)| house.stairs(tile, floor, floor + 1, 1.0)))?;
    for goal in
        [Goal::in_range(above, 3.0), Goal::next_to(above), Goal::in_sight(above, 3.0, |_| false)]
    {
        assert_eq!(house.locate(pathfinder.find_path(below, goal)?.end()).map(|it| it.0), Some(1));
    }
    house.fill(Rect::new(above - (2, 0), 5, 3), false)?;
    assert_eq!(pathfinder.query().nearest().find_path(below, above)?.links().count(), 1);

    let path = pathfinder.find_path(house.at(0, (50, 50)), house.at(3, (50, 50)))?;
    assert!(path.expanded() < 2 * path.steps().count() as u64, "{}", path.expanded());
    assert_eq!(pathfinder.find_path(below, house.at(0, (5, 100))), Err(NoPath::GoalOutside.into()));
    Ok(())
}

#[test]
fn a_unit_in_the_middle_of_a_wall_can_dig_out() -> Result<(), Error> {
    let pathfinder = Pathfinder::new(Finder::Jps, &grid(".....\n.###.\n.###.\n.###.\n....."), '.');
    let stuck = pathfinder.query().leave_blocked_start().find_path((2, 2), (4, 2));
    assert_eq!(stuck, Err(NoPath::StartBlocked.into()));
    assert_eq!(
        pathfinder.query().dig_out().find_path((2, 2), (4, 2))?.waypoints(),
        [(2, 2), (4, 2)]
    );
    assert_eq!(pathfinder.nearest_standing((2, 2)), Some((2, 0).into()));
    Ok(())
}

#[test]
fn what_has_no_meaning_is_refused_by_name_and_changes_nothing() -> Result<(), Error> {
    let mut map = grid("....\n....\n....");
    let squares = Pathfinder::new(Finder::AStar, &map, '.');
    let mut hexagons = squares.clone();
    hexagons.set_hex(Some(Hex::OddR))?;
    let refusal = |from: &Pathfinder, change: &dyn Fn(&mut Pathfinder) -> Result<(), Error>| {
        change(&mut from.clone()).unwrap_err().to_string()
    };
    let path = hexagons.find_path((0, 0), (3, 2))?;
    let any_angle = |it: &mut Pathfinder| {
        it.set_finder(Finder::ThetaStar);
        it.find_path((0, 0), (1, 1)).map(drop)
    };
    let odd_floors = Floors::new([map.clone(), map.clone()])?;
    for (message, part) in [
        (
            refusal(&hexagons, &|it| it.set_wrap(Some(Wrap::Y))),
            "odd-r hexagons cannot wrap with 3 rows",
        ),
        (refusal(&hexagons, &|it| it.set_size(2)), "size 2 cannot be used with hexagons"),
        (refusal(&hexagons, &|it| it.set_diagonal_cost(1.5)), "no diagonals"),
        (refusal(&hexagons, &any_angle), "thetastar cannot be used with hexagons"),
        (
            refusal(&hexagons, &|it| it.query().smooth(&path).map(drop)),
            "smoothing cannot be used with hexagons",
        ),
        (
            refusal(&hexagons, &|it| it.add_link(Link::thin_wall((0, 0), (1, 1)))),
            "do not share an edge",
        ),
        (refusal(&hexagons, &|it| it.attach(&odd_floors)), "cannot lie on floors with 3 rows"),
        (
            refusal(&squares, &|it| it.set_size(2).and(it.set_wrap(Some(Wrap::Y)))),
            "3 rows cannot wrap",
        ),
        (refusal(&squares, &|it| it.set_last_resort_diagonal_cost(1.5)), "from 2 to 1000"),
        (
            refusal(&squares, &|it| it.query().turn_cost(1.0).field((0, 0)).map(drop)),
            "turn_cost cannot be used with a field",
        ),
        (
            refusal(&squares, &|it| it.query().plan_turns((0, 0), (1, 1), 0.0, 0.0).map(drop)),
            "points for each turn is 0",
        ),
        (Floors::new([grid(".."), grid(".")]).unwrap_err().to_string(), "floor 1 runs from"),
    ] {
        assert!(message.contains(part), "{message}");
    }
    hexagons.set_wrap(Some(Wrap::X))?;
    assert!(map.replace(grid("..")).unwrap_err().to_string().contains("2 columns cannot wrap"));
    assert_eq!((map.width(), squares.bounds().width()), (4, 4));

    hexagons.set_diagonal(Diagonal::Never);
    assert_eq!(hexagons.neighbours((1, 1)).len(), 6);
    hexagons.set_hex(None)?;
    assert_eq!(
        (hexagons.neighbours((1, 1)).len(), hexagons.diagonal_cost()),
        (4, squares.diagonal_cost())
    );
    Ok(())
}

#[test]
fn a_line_at_any_angle_crosses_the_seam_in_one_leg() -> Result<(), Error> {
    let mut pathfinder = round_world(Finder::ThetaStar, &"..........\n".repeat(4));
    assert_eq!(pathfinder.find_path((8, 0), (2, 3))?.waypoints(), [(8, 0), (2, 3)]);
    pathfinder.set_finder(Finder::Jps);
    assert_close(pathfinder.query().smooth(&pathfinder.find_path((8, 0), (2, 3))?)?.length(), 5.0);
    Ok(())
}

#[cfg(feature = "cli")]
#[test]
fn the_command_takes_hexagons_and_wrapping() {
    let run = |options: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tilepath"));
        command.args(["path", "maps/isles.txt", "--weight", "f=3", "--json"]);
        command.args(options.split(' ')).output().unwrap()
    };
    for (options, length) in
        [("--hex odd-r", 27.0), ("--hex odd-r --wrap x", 6.0), ("--wrap x --diagonal never", 8.0)]
    {
        let report: serde_json::Value = serde_json::from_slice(&run(options).stdout).unwrap();
        assert_eq!(report["length"], length, "{options}");
    }
    for (options, part) in [
        ("--hex odd-r --wrap y", "11 rows"),
        ("--hex odd-q --diagonal never", "--diagonal"),
        ("--hex odd", "even-q"),
    ] {
        let output = run(options);
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(part),
            "{options}"
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn on_hexagons_the_command_compares_every_finder_but_theta_star() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tilepath"));
    command.args(["compare", "maps/isles.txt", "--weight", "f=3", "--hex", "odd-r", "--json"]);
    let report: serde_json::Value =
        serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    let rows = report["finders"].as_array().unwrap();
    assert_eq!((rows.len(), &rows[0]["cost"]), (6, &27.0.into()));
    assert!(rows.iter().all(|row| row["finder"] != "thetastar"));
}

#[test]
fn a_floor_has_neither_the_tiles_of_the_next_nor_floors_of_its_own() -> Result<(), Error> {
    let house = Floors::new([grid("ab"), grid("cd")])?;
    assert_eq!(house.iter_around((0, 0), 1).map(|it| it.1).collect::<String>(), "b");
    assert!(Floors::new([Grid::clone(&house)]).is_err());
    Ok(())
}
