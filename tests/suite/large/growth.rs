use fastrand::Rng;
use tilepath::{
    Crowd, Diagonal, Error, Finder, Floors, Follower, Goal, Grid, Hex, Link, Pathfinder, Point,
    Readiness, Rect, Repair, Tiling, Unit, Wrap,
};

use super::{WEIGHTS, anywhere, country, tile};
use crate::common::random::seeds;

/// Every world of these tests keeps the tiles round the origin, where its links are.
pub(super) fn pathfinder(seed: u64, grid: &Grid<char>) -> Pathfinder {
    let finder = [Finder::AStar, Finder::Jps, Finder::Dijkstra][seed as usize % 3];
    let mut it = Pathfinder::new(finder, grid, WEIGHTS);
    match seed % 13 {
        0 => it.set_diagonal(Diagonal::Never),
        1 => it.set_size(2).unwrap(),
        2 => it.set_tiling(Tiling::Hexagons(Hex::OddR)).unwrap(),
        3 => it.set_tiling(Tiling::Diamonds(Hex::OddR)).unwrap(),
        4 => it.set_wrap(Some(Wrap::Xy)).unwrap(),
        5 => it
            .add_links([Link::one_way((0, 0), (9, 7), 1.5), Link::two_way((8, 1), (1, 8), 2.0)])
            .unwrap(),
        6 => it
            .add_links([Link::thin_wall((3, 3), (4, 3)), Link::one_way_tile((5, 5), (5, 6))])
            .unwrap(),
        7 => it.set_diagonal_cost(1.0).unwrap(),
        8 => it
            .set_step_cost(grid, |a: &char, b: &char| {
                if (*a, *b) == ('m', '.') { None } else { Some(f64::from(u8::from(a < b))) }
            })
            .unwrap(),
        9 => it = Pathfinder::new(Finder::Jps, grid, ".r,m~"),
        _ => {}
    }
    it
}

fn keep(pathfinder: &mut Pathfinder, repair: Repair, budget: usize) {
    let prepared = pathfinder.preparation().kept(repair).memory_budget(budget).run().unwrap();
    pathfinder.install(&prepared).unwrap();
}

#[test]
fn a_world_that_grows_shrinks_and_slides_answers_as_one_made_afresh() {
    let mut found = 0;
    for seed in seeds(39) {
        let mut random = Rng::with_seed(seed);
        let mut grid = country(Rect::new((-3, -2), 20, 14), |at| tile(seed, at));
        let (plain, mut kept) = (pathfinder(seed, &grid), pathfinder(seed, &grid));
        let budget = [usize::MAX, usize::MAX, 400_000, 30_000][random.usize(..4)];
        keep(&mut kept, [Repair::Automatic, Repair::Manual][random.usize(..2)], budget);
        let mut sides = [3, 2, 17, 12];
        for round in 0..10 {
            for (side, least) in sides.iter_mut().zip([0, 0, 10, 10]) {
                *side = (*side + [0, 0, random.i32(-20..28)][random.usize(..3)]).max(least);
            }
            let bounds = Rect::between((-sides[0], -sides[1]), (sides[2], sides[3]));
            if round % 4 == 3 {
                let old = grid.clone();
                grid.replace(country(bounds, |at| {
                    old.get(at).map_or_else(|| tile(seed, at), |it| *it)
                }))
                .unwrap();
            } else {
                grid.resize(bounds, |at| tile(seed + round, at)).unwrap();
            }
            for _ in 0..random.usize(..8) {
                let area = Rect::new(anywhere(&mut random, bounds), 1, 1);
                grid.fill(area, ['#', 'r', '~', '.'][random.usize(..4)]).unwrap();
            }
            kept.repair(random.usize(..3));
            assert!(kept.prepared_bytes() <= budget && kept.readiness() == Readiness::Kept);

            let copy = grid.clone();
            let (fresh, mut fresh_kept) = (pathfinder(seed, &copy), pathfinder(seed, &copy));
            fresh_kept.keep_prepared().unwrap();
            for _ in 0..6 {
                let (start, goal) = (anywhere(&mut random, bounds), anywhere(&mut random, bounds));
                let context = format!("seed {seed}, round {round}, {start} to {goal}");
                let [a, b, c, d] =
                    [&plain, &fresh, &kept, &fresh_kept].map(|on| on.find_path(start, goal));
                assert_eq!((&a, &c), (&b, &d), "{context}");
                assert_eq!(plain.can_reach(start, goal), a.is_ok(), "{context}");
                if let (Ok(a), Ok(c)) = (a, c) {
                    assert!((a.cost() - c.cost()).abs() < 1e-6, "{context}: {a:?} {c:?}");
                    found += 1;
                }
                let near = |on: &Pathfinder| {
                    on.query()
                        .nearest()
                        .blocked([start + (1, 1)])
                        .find_path(start, Goal::next_to(goal))
                };
                assert_eq!(
                    (near(&plain), near(&kept)),
                    (near(&fresh), near(&fresh_kept)),
                    "{context}"
                );
            }
            let (start, goal) = (anywhere(&mut random, bounds), anywhere(&mut random, bounds));
            let way = |on: &Pathfinder| on.field(goal).map(|it| it.path_from(start));
            assert_eq!(way(&plain), way(&fresh), "seed {seed}");
            let ends = [start, goal].map(|at| [f64::from(at.x) + 0.4, f64::from(at.y) + 0.5]);
            for radius in [0.0, 0.3] {
                assert_eq!(
                    plain.find_walk(ends[0], ends[1], radius),
                    fresh.find_walk(ends[0], ends[1], radius),
                    "seed {seed}"
                );
            }
            assert_eq!(plain.regions(), fresh.regions(), "seed {seed}");
            let cuts = |on: &Pathfinder| {
                on.would_cut_off([start + (1, 0), start + (0, 1)], [(start, goal)])
            };
            assert_eq!(cuts(&plain), cuts(&fresh), "seed {seed}");
            let mut still = plain.clone();
            if round == 9 && still.prepare().is_ok() {
                let cost =
                    |on: &Pathfinder| on.find_path(start, goal).map(|it| (it.cost() * 1e4).round());
                assert_eq!(cost(&still), cost(&fresh));
            }
        }
    }
    assert!(found > 1200, "{found}");
}

#[test]
fn a_resize_that_fails_changes_nothing() {
    let mut grid = Grid::from_ascii("..\n..").unwrap();
    let weight = |tile: &char| Some(if *tile == '!' { -1.0 } else { 1.0 });
    let (before, pathfinder) = (grid.clone(), Pathfinder::new(Finder::AStar, &grid, weight));
    assert!(grid.resize(Rect::new((0, 0), 3, 2), |_| '!').is_err());
    assert!(grid.resize(Rect::new((0, 0), 0, 2), |_| '.').is_err());
    assert!(matches!(grid.resize(Rect::new((0, 0), 1 << 20, 2), |_| '.'), Err(Error::TooLarge(_))));
    assert_eq!((&grid, pathfinder.bounds()), (&before, before.bounds()));
}

#[test]
fn growth_spoils_only_the_blocks_that_it_touches() {
    let mut grid = country(Rect::new((0, 0), 256, 256), |at| tile(1, at));
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
    keep(&mut pathfinder, Repair::Manual, usize::MAX);
    grid.resize(Rect::new((-32, 0), 288, 256), |at| tile(1, at)).unwrap();
    assert_eq!(pathfinder.repair(0), 2 * 16);
    pathfinder.repair(usize::MAX);
    grid.replace(country(Rect::new((-32, 0), 288, 288), |at| tile(1, at))).unwrap();
    assert_eq!(pathfinder.repair(0), 3 * 18);
}

#[test]
fn the_memory_taken_by_growth_follows_the_area_added() {
    let made = |side: usize| {
        let grid = country(Rect::new((0, 0), side, 256), |at| tile(1, at));
        let pathfinder = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
        (grid, pathfinder)
    };
    let (mut grid, pathfinder) = made(32);
    let growing = allocation_counter::measure(|| {
        for width in (64..=2048).step_by(32) {
            grid.resize(Rect::new((0, 0), width, 256), |at| tile(1, at)).unwrap();
            assert!(!pathfinder.can_reach((0, 0), (width as i32, 0)));
        }
    });
    let at_once = allocation_counter::measure(|| drop(made(2048)));
    // Made anew at each of the 63 steps, it would take 32 times as much.
    assert!(growing.bytes_total < 16 * at_once.bytes_total, "{growing:?} {at_once:?}");
}

#[test]
fn followers_and_crowds_go_on_while_the_world_grows_under_them() {
    let mut grid =
        Grid::from_fn(24, 12, |at| if at.x == 12 && at.y > 1 { '#' } else { '.' }).unwrap();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    let mut follower =
        Follower::on_path(&pathfinder, &pathfinder.find_path((0, 11), (23, 11)).unwrap()).unwrap();
    let mut crowd = Crowd::new(1);
    let units: Vec<Unit> = (0..6).map(|y| crowd.add(&pathfinder, (0, y)).unwrap()).collect();
    for (&unit, y) in units.iter().zip(0..) {
        crowd.set_goal(unit, (23, 11 - y)).unwrap();
    }
    for turn in 1..80 {
        let before: Vec<Point> = units.iter().map(|&it| crowd.position(it).unwrap()).collect();
        grid.resize(Rect::between((-7 * turn, -turn), (23 + turn, 11)), |_| '.').unwrap();
        assert!(follower.is_walkable(&pathfinder));
        follower.advance_by_cost(&pathfinder, 1.0).unwrap();
        crowd.step(&pathfinder).unwrap();
        for (&unit, before) in units.iter().zip(before) {
            let (now, before) = (crowd.position(unit).unwrap(), before);
            assert!((now.x - before.x).abs() <= 1 && (now.y - before.y).abs() <= 1);
        }
    }
    assert!(follower.has_arrived());
    assert!(units.iter().zip(0..).all(|(&it, y)| crowd.position(it) == Ok(Point::new(23, 11 - y))));
}

#[test]
fn floors_are_added_in_place() {
    let floor = |seed: u64| {
        country(Rect::new((0, 0), 40, 21), |at| if at.x < 2 { '.' } else { tile(seed, at) })
    };
    let (mut floors, mut random) = (Floors::new([floor(0)]).unwrap(), Rng::with_seed(1));
    let mut kept = Pathfinder::new(Finder::AStar, &floors, WEIGHTS);
    keep(&mut kept, Repair::Manual, usize::MAX);
    for count in 1..6 {
        assert_eq!(floors.push(floor(count as u64)), Ok(count));
        kept.add_link(floors.stairs((0, count as i32), count - 1, count, 2.0)).unwrap();
        assert!(kept.repair(0) <= 13);
        kept.repair(usize::MAX);
        let whole = Floors::new((0..=count as u64).map(floor)).unwrap();
        let mut fresh = Pathfinder::new(Finder::AStar, &whole, WEIGHTS);
        fresh.add_links(kept.links()).unwrap();
        fresh.keep_prepared().unwrap();
        assert_eq!(floors, whole);
        for _ in 0..30 {
            let [start, goal] = [(); 2].map(|()| anywhere(&mut random, whole.bounds()));
            assert_eq!(kept.find_path(start, goal), fresh.find_path(start, goal));
        }
    }
    assert!(floors.push(Grid::from_ascii(".").unwrap()).is_err());
    assert!(matches!(
        floors.resize(Rect::new((0, 0), 40, 130), |_| '.'),
        Err(Error::Unsupported(_))
    ));
    floors.resize(Rect::new((-5, 0), 45, 126), |_| '.').unwrap();
    assert_eq!(kept.find_path((-5, 20), (-5, 21)).unwrap().links().count(), 1);
}

#[test]
fn a_short_budget_goes_to_the_blocks_that_queries_use() {
    let grid = country(Rect::new((0, 0), 320, 320), |at| tile(2, at));
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
    keep(&mut pathfinder, Repair::Automatic, 3_000_000);
    let (shortfall, mut random) = (pathfinder.prepared_shortfall(), Rng::with_seed(1));
    // A block with no tables is read off the map at each visit, which allocates.
    let mut allocations = |queries: usize| {
        allocation_counter::measure(|| {
            for _ in 0..queries {
                let [start, goal] =
                    [(); 2].map(|()| anywhere(&mut random, Rect::new((200, 220), 80, 80)));
                pathfinder.find_path(start, goal).ok();
            }
        })
        .count_total
    };
    let (first, _, last) = (allocations(10), allocations(400), allocations(100));
    assert!(5 * last < 10 * first, "{first} then {last}");
    assert!(pathfinder.prepared_bytes() <= 3_000_000);

    keep(&mut pathfinder, Repair::Automatic, 3_000_000 + shortfall);
    assert_eq!(pathfinder.prepared_shortfall(), 0);
    assert!(3_000_000 + shortfall < pathfinder.prepared_bytes() * 11 / 10);
    assert!(pathfinder.prepared_bytes() <= 120 * 320 * 320);
}

#[test]
fn landmarks_spare_visits_through_any_number_of_edits() {
    let bounds = Rect::new((-77, 5), 300, 300);
    let (mut grid, mut random) = (country(bounds, |_| '#'), Rng::with_seed(3));
    let mut kept = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
    kept.keep_prepared().unwrap();
    for edits in [0, 3000, 3000] {
        if edits == 0 {
            grid.replace(country(bounds, |at| tile(3, at))).unwrap();
        }
        let (mut guided, mut unguided) = (0, 0);
        for round in 0..100 {
            for _ in 0..edits / 100 {
                grid.set(anywhere(&mut random, bounds), ['#', 'r', '~'][random.usize(..3)])
                    .unwrap();
            }
            let [start, goal] = [(); 2].map(|()| anywhere(&mut random, bounds));
            let paths = [
                kept.find_path(start, goal),
                kept.query().max_expansions(1 << 40).find_path(start, goal),
            ];
            assert_eq!(paths[0], paths[1]);
            if let ([Ok(a), Ok(b)], 50..) = (paths, round) {
                (guided, unguided) = (guided + a.expanded(), unguided + b.expanded());
            }
        }
        assert!(3 * guided < 2 * unguided, "{edits}: {guided} {unguided}");
    }
}

#[test]
fn a_map_may_shrink_to_its_last_row_or_column() {
    for (bounds, budget) in
        [(Rect::new((0, 32), 33, 1), usize::MAX), (Rect::new((32, 0), 1, 33), 30_000)]
    {
        let mut grid =
            country(Rect::new((0, 0), 33, 33), |at| if at.x % 2 == at.y % 2 { 'm' } else { '.' });
        let mut kept = Pathfinder::new(Finder::AStar, &grid, WEIGHTS);
        keep(&mut kept, Repair::Automatic, budget);
        for bounds in [bounds, Rect::new((-70, -70), 103, 103)] {
            grid.resize(bounds, |_| '.').unwrap();
            let plain = Pathfinder::new(Finder::Dijkstra, &grid, WEIGHTS);
            let [a, b] = [&kept, &plain].map(|on| on.find_path(bounds.origin(), (32, 32)).unwrap());
            assert!((a.cost() - b.cost()).abs() < 1e-6);
        }
    }
}

#[test]
fn a_crowd_moves_on_a_grown_map_as_on_one_made_afresh() {
    for seed in [0, 2, 3, 4, 5, 7, 10] {
        let (mut grid, mut random) =
            (country(Rect::new((0, 0), 20, 20), |at| tile(seed, at)), Rng::with_seed(seed));
        let (grown, mut crowd) = (pathfinder(seed, &grid), Crowd::new(seed));
        let mut units = Vec::new();
        for number in 0..12 {
            let (at, goal) = (
                anywhere(&mut random, Rect::new((0, 0), 18, 18)),
                anywhere(&mut random, grid.bounds()),
            );
            if let Ok(unit) = crowd.add(&grown, at) {
                crowd.set_goal(unit, goal).unwrap();
                if number % 4 == 0 && ![2, 3, 4].contains(&seed) {
                    crowd.set_size(&grown, unit, 2).ok();
                }
                units.push(unit);
            }
        }
        for turn in 1..12 {
            grid.resize(Rect::between((-2 * turn, -2 * turn), (19, 19)), |at| tile(seed, at))
                .unwrap();
            let mut copy: Crowd =
                serde_json::from_str(&serde_json::to_string(&crowd).unwrap()).unwrap();
            assert_eq!(
                crowd.step(&grown),
                copy.step(&pathfinder(seed, &grid.clone())),
                "seed {seed}"
            );
            assert!(units.iter().all(|&it| crowd.position(it) == copy.position(it)), "seed {seed}");
        }
    }
}

#[test]
fn a_paused_search_ends_while_the_map_keeps_sliding() {
    for seed in seeds(26) {
        let ground = |at: Point| if at.y == 0 { '.' } else { tile(seed, at) };
        let mut grid = country(Rect::new((-20, -20), 140, 60), ground);
        let mut on = pathfinder(if seed % 13 == 1 { 0 } else { seed }, &grid);
        if seed % 2 == 0 {
            on.keep_prepared().unwrap();
        }
        let mut search = on.query().blocked([(7, 7)]).search((0, 0), (100, 0)).unwrap();
        let path = (0..2000).find_map(|frame| {
            let slid = [0, 4, 8, 4][frame % 4];
            grid.resize(Rect::new((-20 + slid, -20 + 2 * slid), 140, 60), ground).unwrap();
            search.advance(&on, 12).unwrap()
        });
        assert!(on.query().check(&path.unwrap()).is_ok(), "seed {seed}");
    }
}

#[test]
fn a_resize_spares_what_it_does_not_touch() {
    let mut grid = Grid::from_fn(20, 5, |_| '.').unwrap();
    let mut on = Pathfinder::new(Finder::AStar, &grid, '.');
    on.set_wrap(Some(Wrap::X)).unwrap();
    on.prepare().unwrap();
    let [inland, across] = [(6, 2), (19, 1)].map(|goal| on.find_path((1, 1), goal).unwrap());
    grid.resize(grid.bounds(), |_| '#').unwrap();
    assert_eq!(on.readiness(), Readiness::Ready);
    grid.resize(Rect::new((0, 0), 20, 6), |_| '.').unwrap();
    assert!(on.query().check(&across).is_ok());
    grid.resize(Rect::new((0, 0), 24, 6), |_| '.').unwrap();
    assert!(on.query().check(&inland).is_ok());
    assert!(matches!(on.query().check(&across), Err(Error::Outdated(_))));

    let mut floors = Floors::new([Grid::from_ascii("...\n...").unwrap()]).unwrap();
    let mut on = Pathfinder::new(Finder::AStar, &floors, '.');
    on.add_link(Link::two_way((0, 0), (2, 1), 1.0)).unwrap();
    floors.resize(Rect::new((0, 0), 3, 1), |_| '.').unwrap();
    floors.push(Grid::from_ascii("...").unwrap()).unwrap();
    assert!(!on.can_reach((0, 0), floors.at(1, (0, 0))));
}

#[test]
fn tables_that_are_refused_leave_a_grown_map_as_it_was() {
    let mut grid = Grid::from_fn(8, 8, |_| '.').unwrap();
    let mut on = Pathfinder::new(Finder::AStar, &grid, '.');
    let for_the_old_bounds = on.preparation().run().unwrap();
    grid.resize(Rect::new((0, 0), 12, 8), |_| '.').unwrap();
    let field = on.field((0, 0)).unwrap();
    assert!(on.install(&for_the_old_bounds).is_err() && on.load_prepared(b"damaged").is_err());
    assert!(!field.is_outdated(&on));

    let mut fresh = Pathfinder::new(Finder::AStar, &grid.clone(), '.');
    fresh.prepare().unwrap();
    on.load_prepared(&fresh.save_prepared().unwrap()).unwrap();
    assert_eq!(on.readiness(), Readiness::Ready);
}
