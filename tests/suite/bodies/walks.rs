//! Walks, held to a plain visibility graph and a distance check.

use tilepath::{
    Diagonal, Error, Finder, Follower, Grid, Hex, Link, NoPath, Pathfinder, Rect, Tiling, Walk,
    Wrap,
};

use super::ground::{Ground, distance};

fn level(map: &str) -> Pathfinder {
    Pathfinder::new(Finder::AStar, &Grid::from_ascii(map).unwrap(), [('.', 1.0), ('~', 9.0)])
}

/// Asks one random question, and gives the number of bends in the answer.
fn compare(ground: &mut Ground, radius: f64, margin: f64) -> usize {
    let (start, goal) = (ground.position(), ground.position());
    let found = ground.pathfinder.find_walk(start, goal, radius);
    let case = || format!("{start:?} to {goal:?} at {radius}: {found:?} on {:?}", ground.grid);
    if !ground.is_clear(start, start, radius) || !ground.is_clear(goal, goal, radius) {
        assert!(matches!(found, Err(Error::NoPath(it)) if it != NoPath::Unreachable), "{}", case());
        return 0;
    }
    let least = ground.shortest(start, goal, radius);
    let Ok(walk) = &found else {
        assert!(
            least.is_none() && found == Err(NoPath::Unreachable.into()),
            "{least:?}, {}",
            case()
        );
        return 0;
    };
    let points = walk.points();
    assert!(distance(points[0], start) + distance(points[points.len() - 1], goal) == 0.0);
    assert!(ground.can_walk(points, radius), "{}", case());
    assert!(least.is_none_or(|it| walk.length() <= it * margin + 1e-8), "{least:?}, {}", case());
    let bends = points.get(1..points.len() - 1).unwrap_or_default();
    if radius == 0.0 {
        let corners = ground.corners();
        assert!(bends.iter().all(|&bend| corners.iter().any(|it| distance(it.0, bend) == 0.0)));
    }
    bends.len()
}

#[test]
fn a_point_takes_the_true_shortest_way_through_edits() {
    let mut bends = 0;
    for seed in 0..5000 {
        let mut ground = Ground::new(seed, if seed % 100 == 0 { 80 } else { 20 });
        ground.pathfinder.set_diagonal(Diagonal::ALL[seed as usize % 4]);
        for _ in 0..8 {
            bends += compare(&mut ground, 0.0, 1.0);
            ground.edit();
        }
    }
    assert!(bends > 10_000, "{bends}");
}

#[test]
fn a_disc_keeps_its_distance_and_is_near_the_shortest() {
    let radii = [0.001, 0.1, 0.25, 0.4, 0.5, 0.5, 0.6, 0.5_f64.sqrt(), 1.0, 1.25_f64.sqrt(), 1.5];
    let mut bends = 0;
    for (seed, radius) in (0..6600).zip(radii.into_iter().cycle()) {
        let mut ground = Ground::new(seed, if seed % 40 == 0 { 32 } else { 16 });
        for _ in 0..if radius > 0.5 { 24 } else { 6 } {
            bends += compare(&mut ground, radius, 1.014);
            ground.edit();
        }
    }
    assert!(bends > 10_000, "{bends}");
}

#[test]
fn a_gap_just_as_wide_as_the_disc_is_passed_at_any_slant() {
    for (dx, dy) in (0..5).flat_map(|dx| (1..5).map(move |dy| (dx, dy))) {
        // Two walls reach in from the sides, and end at corners that are (dx, dy) apart.
        let is_wall = |x, y| x == 11 && y < 8 || x == 12 + dx && y >= 8 + dy;
        let grid = Grid::from_fn(30, 22, |at| if is_wall(at.x, at.y) { '#' } else { '.' }).unwrap();
        let ground = Ground {
            pathfinder: Pathfinder::new(Finder::AStar, &grid, '.'),
            grid,
            ..Ground::new(0, 1)
        };
        let radius = f64::from(dx * dx + dy * dy).sqrt() / 2.0;
        for (start, goal) in [([4.0, 4.0], [25.0, 18.0]), ([4.0, 18.0], [25.0, 4.0])] {
            for (start, goal) in [(start, goal), (goal, start)] {
                let walk = ground.pathfinder.find_walk(start, goal, radius).unwrap();
                assert!(ground.can_walk(walk.points(), radius), "{dx}, {dy}: {walk:?}");
                let wider = ground.pathfinder.find_walk(start, goal, radius + 1e-6);
                assert_eq!(wider, Err(NoPath::Unreachable.into()));
            }
        }
    }
}

#[test]
fn a_walk_goes_round_dear_ground_and_through_a_portal_whatever_the_unit_s_size() -> Result<(), Error>
{
    let grid = Grid::from_ascii(".X.#.\n...#.")?;
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1), ('X', 10_000)]);
    pathfinder.add_link(Link::two_way((2, 0), (4, 0), 0.5))?;
    for size in [1, 2] {
        pathfinder.set_size(size)?;
        let walk = pathfinder.find_walk((0.5, 0.5), (2.5, 0.5), 0.0)?;
        assert!((2.414..2.43).contains(&walk.cost()), "{walk:?}");
        let further = pathfinder.find_walk((0.5, 0.5), (4.5, 1.5), 0.25)?;
        assert_eq!(further.links().collect::<Vec<_>>(), [((2, 0).into(), (4, 0).into())]);
    }
    let wary = level("...\n...");
    let walk = wary.query().avoid([(1, 0)], 9.0).find_walk((0.5, 0.5), (2.5, 0.5), 0.0)?;
    assert!(walk.length() > 2.4 && (walk.cost() - walk.length()).abs() < 1e-9, "{walk:?}");
    Ok(())
}

#[test]
fn a_disc_leaves_a_wall_only_as_its_options_allow() -> Result<(), Error> {
    let pathfinder = level("..#..####\n..#..####\n#########");
    let (plain, goal) = (pathfinder.query(), [4.0, 1.0]);
    let (steps_out, digs) = (plain.clone().leave_blocked_start(), plain.clone().dig_out());
    assert_eq!(plain.nearest().find_walk((2.2, 1.0), goal, 0.25), Err(NoPath::StartBlocked.into()));
    // The other side of the wall is nearer, but does not lead to the goal.
    let walk = steps_out.find_walk((2.2, 1.0), goal, 0.25)?;
    assert_eq!(walk.points(), [[2.2, 1.0], [3.25, 1.0], goal]);
    let mut unit = Follower::on_walk(&walk);
    assert!(unit.is_walkable(&pathfinder));
    assert!((unit.advance_by_cost(&pathfinder, 2.0)? - 0.2).abs() < 1e-9);
    assert_eq!(steps_out.find_walk((8.5, 1.0), goal, 0.25), Err(NoPath::StartBlocked.into()));
    assert_eq!(digs.find_walk((8.5, 1.0), goal, 0.25)?.points(), [[8.5, 1.0], [4.75, 1.0], goal]);
    Ok(())
}

#[test]
fn a_limit_ends_a_walk_short_of_its_goal() -> Result<(), Error> {
    let grid = Grid::from_fn(200, 9, |at| if at.x % 8 == 4 && at.y > 0 { '#' } else { '.' })?;
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    let (plain, start, goal) = (pathfinder.query(), [0.5, 8.5], [199.5, 8.5]);
    for (query, cause) in [
        (plain.clone().max_cost(30.0), NoPath::CostLimit),
        (plain.clone().max_expansions(60), NoPath::ExpansionLimit),
        (plain.within(Rect::new((0, 1), 200, 8)), NoPath::AreaLimit),
    ] {
        assert_eq!(query.find_walk(start, goal, 0.3), Err(cause.into()));
        let walk = query.nearest().find_walk(start, goal, 0.3)?;
        assert_eq!(walk.shortfall(), Some(cause));
        assert!((3.0..=30.0).contains(&walk.cost()), "{walk:?}");
        assert!(cause != NoPath::ExpansionLimit || walk.expanded() <= 60);
    }
    Ok(())
}

#[test]
fn what_cannot_be_walked_is_refused_with_its_cause() {
    let mut pathfinder = level("..#");
    let fine = [0.5, 0.5];
    for (at, as_start, as_goal) in [
        ([-0.1, 0.5], NoPath::StartOutside, NoPath::GoalOutside),
        ([0.5, f64::INFINITY], NoPath::StartOutside, NoPath::GoalOutside),
        ([2.5, 0.5], NoPath::StartBlocked, NoPath::GoalBlocked),
        ([1.8, 0.5], NoPath::StartTooTight, NoPath::GoalTooTight),
    ] {
        assert_eq!(pathfinder.find_walk(at, fine, 0.3), Err(as_start.into()));
        assert_eq!(pathfinder.find_walk(fine, at, 0.3), Err(as_goal.into()));
    }
    for (at, radius) in [(fine, -1.0), (fine, f64::NAN), (fine, 1e300), ([f64::NAN, 0.0], 0.0)] {
        assert!(matches!(pathfinder.find_walk(fine, at, radius), Err(Error::Invalid(_))));
    }
    let (mut hexagons, mut round) = (pathfinder.clone(), pathfinder.clone());
    hexagons.set_hex(Some(Hex::OddR)).unwrap();
    round.set_wrap(Some(Wrap::X)).unwrap();
    pathfinder.add_link(Link::one_way_tile((0, 0), (1, 0))).unwrap();
    for (it, name) in [(hexagons, "hexagons"), (round, "wrapping"), (pathfinder, "one-way tiles")] {
        let refusal = it.find_walk(fine, fine, 0.0);
        assert!(matches!(refusal, Err(Error::Unsupported(why)) if why.contains(name)));
    }
}

#[test]
fn a_frozen_walk_opens_and_is_found_again_to_the_last_bit() {
    let text = include_str!("../../data/frozen/walk.json").trim();
    let walk = level("..#..\n.....\n..#..").find_walk((0.5, 0.5), (4.5, 0.75), 0.4).unwrap();
    assert_eq!(serde_json::to_string(&walk).unwrap(), text);
    assert_eq!(serde_json::from_str::<Walk>(text).unwrap(), walk);
    assert_eq!(postcard::from_bytes(include_bytes!("../../data/frozen/walk.postcard")), Ok(walk));
    for bad in [r#"{"points":[],"radius":0}"#, r#"{"points":[[1e99,0]],"radius":0}"#] {
        assert!(serde_json::from_str::<Walk>(bad).is_err());
    }
}

#[test]
fn a_frozen_walk_and_its_follower_keep_their_links_and_options() -> Result<(), Error> {
    let mut grid = Grid::from_ascii(".~#...\n..#...\n..#...")?;
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1), ('~', 9)]);
    pathfinder.add_link(Link::one_way((1, 1), (3, 1), 2.0))?;
    let query = pathfinder.query().blocked([(4, 0)]).nearest();
    let walk = query.find_walk((0.125, 1.5), (7.0, 1.5), 0.25)?;
    let text = include_str!("../../data/frozen/walk-2.json");
    let bytes = include_bytes!("../../data/frozen/walk-2.postcard");
    grid.set((4, 1), '#')?;
    let samples: [(Walk, Follower); 2] =
        [serde_json::from_str(text).unwrap(), postcard::from_bytes(bytes).unwrap()];
    for (loaded, unit) in samples {
        assert_eq!((&loaded, loaded.shortfall()), (&walk, Some(NoPath::GoalOutside)));
        assert!((loaded.cost() - 5.625).abs() < 1e-9);
        for mut unit in [unit, Follower::on_walk(&loaded)] {
            unit.mend(&pathfinder)?;
            assert!(unit.remaining_points().any(|at| at[1] > 2.0), "{unit:?}");
        }
    }
    assert!(
        serde_json::from_str::<(Walk, Follower)>(&text.replace(r#""exit":3"#, r#""exit":9"#))
            .is_err()
    );
    Ok(())
}

#[test]
fn extreme_numbers_and_far_origins_give_a_walk_that_can_be_followed_or_a_cause() -> Result<(), Error>
{
    let (mut random, mut walks) = (fastrand::Rng::with_seed(1), 0);
    for number in 0..1200 {
        let origin = [0, -999_999_000, 999_999_000][number % 3];
        let (width, height) = (random.usize(1..9), random.usize(1..9));
        let grid = Grid::from_fn(width, height, |_| ['.', '.', '.', '~', '#'][random.usize(..5)])?;
        let grid = grid.with_origin((origin, origin))?;
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 0.01), ('~', 10_000.0)]);
        let tiling = [Tiling::Squares, Tiling::Diamonds(Hex::ALL[number % 4])][random.usize(..2)];
        pathfinder.set_tiling(tiling)?;
        let mut tile = || (origin + random.i32(0..4), origin + random.i32(0..4));
        let _ = pathfinder.add_link(Link::thin_wall(tile(), tile()));
        let _ = pathfinder.add_link(Link::one_way(tile(), tile(), 0.0));
        let [start, goal] = [tile(), tile()].map(|tile| {
            let offsets = [0.0, 0.0, 0.5, 0.5, 0.3, -0.5, 4.0, 1e300, f64::NEG_INFINITY];
            tiling.centre_of(tile).map(|it| it + offsets[random.usize(..offsets.len())])
        });
        let radius = [0.0, 0.0, 1e-12, 0.3, 0.5, 1.0, 32_768.0][random.usize(..7)];
        let query = pathfinder.query().nearest().dig_out();
        let query = match random.u8(..6) {
            0 => query.max_expansions(random.u64(..4)),
            1 => query.max_cost(0.0),
            2 => query.within(Rect::new((origin, origin), random.usize(..3), 2)),
            _ => query,
        };
        match query.find_walk(start, goal, radius) {
            Ok(walk) => {
                let mut unit = Follower::on_walk(&walk);
                assert!(unit.is_walkable(&pathfinder), "{number}: {walk:?} on {grid:?}");
                unit.advance_by_cost(&pathfinder, walk.cost() + 1.0)?;
                assert!(unit.has_arrived(), "{number}: {walk:?} on {grid:?}");
                walks += 1;
            }
            Err(error) => assert!(matches!(error, Error::NoPath(_)), "{error}"),
        }
    }
    assert!(walks > 200, "{walks}");
    Ok(())
}
