//! Work that must follow the job and not the map, counted in expansions, calls and memory.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use crate::common::{
    ask::Question,
    assert_close,
    random::{Trial, seeds},
};
use fastrand::Rng;
use tilepath::{
    Diagonal, Error, Finder, Goal, Grid, Link, NoPath, Path, Pathfinder, Point, Query, Readiness,
    Rect,
};

fn open(side: usize) -> Grid<char> {
    Grid::from_fn(side, side, |_| '.').unwrap()
}

fn ring(centre: Point, radius: i32) -> impl Iterator<Item = Point> {
    let square =
        Rect::between(centre - Point::new(radius, radius), centre + Point::new(radius, radius));
    square.points().filter(move |at| (at.x - centre.x).abs().max((at.y - centre.y).abs()) == radius)
}

/// The visits of a traced search, and the calls that a paused one takes at one expansion each.
fn work(query: &Query<'_>, on: &Pathfinder, start: (i32, i32), goal: &Goal<'static>) -> u64 {
    let mut visits = 0;
    let traced = query.trace(start, goal.clone(), |_| visits += 1);
    let (mut search, mut calls) = (query.search(start, goal.clone()).unwrap(), 1);
    while search.advance(on, 1) == Ok(None) {
        calls += 1;
    }
    assert_eq!(search.advance(on, 0), traced.clone().map(Some));
    assert_eq!(query.find_path(start, goal.clone()), traced);
    visits.max(calls)
}

#[test]
fn four_way_a_star_crosses_open_ground_in_one_go() {
    let mut pathfinder = Pathfinder::new(Finder::AStar, &open(200), '.');
    pathfinder.set_diagonal(Diagonal::Never);
    for (start, goal) in
        [((0, 0), (199, 199)), ((199, 199), (0, 0)), ((0, 199), (199, 0)), ((199, 0), (0, 199))]
    {
        assert_eq!(work(&pathfinder.query(), &pathfinder, start, &goal.into()), 399);
        assert!(
            work(
                &pathfinder.query().blocked([(100, 100)]),
                &pathfinder,
                start,
                &Goal::next_to(goal)
            ) < 800
        );
    }
}

#[test]
fn a_goal_ringed_by_units_is_given_up_at_once() {
    let (start, goal) = ((12, 20), Point::new(900, 700));
    for finder in [Finder::AStar, Finder::Jps, Finder::Dijkstra, Finder::Bfs, Finder::ThetaStar] {
        let pathfinder = Pathfinder::new(finder, &open(1024), '.');
        for (radius, goal_kind) in
            [(1, goal.into()), (2, Goal::next_to(goal)), (6, Goal::in_range(goal, 2.0))]
        {
            let query = pathfinder.query().blocked(ring(goal, radius));
            assert_eq!(query.find_path(start, goal_kind.clone()), Err(NoPath::Unreachable.into()));
            // A plain query takes an expansion for each of its 888 steps.
            assert!(work(&query, &pathfinder, start, &goal_kind) < 888 * radius as u64 * 2);
        }
    }
    let pathfinder = Pathfinder::new(Finder::AStar, &open(1024), '.');
    let query = pathfinder.query().blocked(ring(goal, 1)).nearest();
    let path = query.find_path(start, goal).unwrap();
    assert_eq!((path.end(), path.shortfall()), ((898, 700).into(), Some(NoPath::Unreachable)));
    assert!(work(&query, &pathfinder, start, &goal.into()) < 2000);
}

#[test]
fn a_one_way_tile_seals_off_a_room_of_any_size_with_no_search() {
    let mut grid = open(1024);
    grid.fill(Rect::new((600, 0), 1, 1024), '#').unwrap();
    grid.set((600, 500), '.').unwrap();
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    pathfinder.add_link(Link::one_way_tile((600, 500), (599, 500))).unwrap();
    assert_eq!(work(&pathfinder.query(), &pathfinder, (5, 5), &(1000, 9).into()), 1);
    assert!(!pathfinder.can_reach((5, 5), (1000, 9)) && pathfinder.can_reach((1000, 9), (5, 5)));
    assert_eq!(pathfinder.query().nearest().find_path((5, 9), (1000, 9)).unwrap().end(), (599, 9));
    let memory = allocation_counter::measure(|| assert!(pathfinder.can_reach((5, 5), (599, 1000))));
    assert_eq!(memory.count_total, 0);
}

#[test]
fn dear_last_steps_cause_no_flood() {
    let (mut grid, goal) = (open(1024), Point::new(501, 500));
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('!', 1001.0)]);
    let query = pathfinder.query().dearer([goal], 1000.0);
    assert_close(query.find_path((500, 500), goal).unwrap().cost(), 1001.0);
    assert!(work(&query, &pathfinder, (500, 500), &goal.into()) <= 100);
    let query = pathfinder.query().dearer(ring(goal, 2), 1000.0);
    assert_close(query.find_path((401, 500), goal).unwrap().cost(), 1100.0);
    assert!(work(&query, &pathfinder, (401, 500), &goal.into()) < 2000);
    grid.set(goal, '!').unwrap();
    assert!(work(&pathfinder.query(), &pathfinder, (500, 500), &goal.into()) <= 100);
}

#[test]
fn options_and_edits_bring_no_flood_back() {
    let (mut grid, start, goal) = (open(256), (100, 100), Point::new(110, 100));
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    let ringed = pathfinder.query().blocked(ring(goal, 1));
    let area = Rect::new((2, 2), 250, 250);
    let dear = pathfinder.query().dearer(ring(goal, 0).chain(ring(goal, 1)), 1000.0);
    assert!(work(&ringed.clone().within(area), &pathfinder, start, &goal.into()) < 100);
    assert!(work(&dear.clone().within(area), &pathfinder, start, &goal.into()) < 1000);
    assert!(work(&dear, &pathfinder, start, &Goal::in_range(goal, 1.0)) < 1000);
    for query in [ringed.clone(), ringed.clone().nearest()] {
        let (mut search, mut frames) = (query.search(start, goal).unwrap(), 0);
        while search.advance(&pathfinder, 10) == Ok(None) && frames < 40 {
            grid.set((250, frames), ['#', '.'][frames as usize % 2]).unwrap();
            frames += 1;
        }
        assert_eq!(search.advance(&pathfinder, 0), query.find_path(start, goal).map(Some));
        grid.fill(grid.bounds(), '.').unwrap();
    }
    grid.set(start, '#').unwrap();
    assert!(work(&ringed.leave_blocked_start(), &pathfinder, start, &goal.into()) < 100);
}

#[test]
fn a_paused_search_sees_a_sealed_goal_opened() {
    let (mut grid, goal) = (open(64), Point::new(40, 30));
    grid.set((39, 30), '#').unwrap();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    let query = pathfinder.query().blocked(ring(goal, 1).filter(|&at| at != (39, 30))).nearest();
    for frame in 1..20 {
        let mut search = query.search((3, 3), goal).unwrap();
        if (0..frame).all(|_| search.advance(&pathfinder, 6) == Ok(None)) {
            grid.set((39, 30), '.').unwrap();
            let path = (0..9999).find_map(|_| search.advance(&pathfinder, 6).unwrap());
            assert_eq!(path.unwrap().end(), goal);
            grid.set((39, 30), '#').unwrap();
        }
    }
}

#[test]
fn an_edit_among_cliffs_or_many_links_touches_only_its_own_ground() {
    let memory = |side: usize, has_cliffs: bool| {
        let mut random = Rng::with_seed(1);
        let mut grid = Grid::from_fn(side, side, |_| random.u8(1..6)).unwrap();
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, |it: &u8| *it > 0);
        if has_cliffs {
            pathfinder.set_step_cost(&grid, |a: &u8, b: &u8| (*b <= a + 1).then_some(0.0)).unwrap();
        } else {
            let far = (0..side * side / 8)
                .map(|it| Link::one_way((it % side, 70 + it / side), (0, 66), 1.0));
            pathfinder.add_links(far).unwrap();
        }
        pathfinder.find_path((0, 0), (0, 0)).unwrap();
        let edit = || {
            grid.set((20, 20), 0).unwrap();
            pathfinder.find_path((0, 0), (0, 0)).unwrap();
        };
        allocation_counter::measure(edit).bytes_total
    };
    for has_cliffs in [false, true] {
        assert!(memory(512, has_cliffs) < 2 * memory(128, has_cliffs));
    }
}

#[test]
fn a_long_shallow_line_of_theta_star_costs_what_walking_it_does() {
    for seed in 0..48 {
        let mut random = Rng::with_seed(seed);
        let turned =
            |x: i32, y: i32| if seed % 2 == 0 { Point::new(x, y) } else { Point::new(y, x) };
        let size = turned(600, 6);
        let mut grid = Grid::from_fn(size.x as usize, size.y as usize, |_| '.').unwrap();
        let mut anywhere = || turned(random.i32(5..595), random.i32(0..6));
        for tile in ['#', '~'].into_iter().take(seed as usize % 3) {
            grid.set_many([(); 3].map(|()| (anywhere(), tile))).unwrap();
        }
        let mut pathfinder = Pathfinder::new(Finder::ThetaStar, &grid, [('.', 1), ('~', 90)]);
        pathfinder.set_diagonal(Diagonal::ALL[seed as usize / 12]);
        let query = pathfinder.query().blocked([anywhere()]).dearer([anywhere()], 50.0);
        let [start, goal] = [turned(0, 0), turned(599, 5)];
        for (start, goal) in [(start, goal), (goal, start)] {
            // With many units about, even off the map, each line is walked tile by tile.
            let walked =
                query.clone().blocked((0..400).map(|it| (-9, -it - 9))).find_path(start, goal);
            assert_eq!(query.find_path(start, goal), walked, "seed {seed}");
            let walked =
                pathfinder.query().blocked((0..400).map(|it| (-9, -it - 9))).find_path(start, goal);
            assert_eq!(pathfinder.find_path(start, goal), walked, "seed {seed}");
        }
    }
}

#[test]
fn the_look_from_the_goal_changes_no_cost() {
    for seed in seeds(60) {
        let mut trial =
            if seed < 60 { Trial::sized(seed, 24, 22) } else { Trial::with_links(seed) };
        for round in 0..6 {
            trial.edit_links();
            let mut question = Question::new(&mut trial);
            let Some(&goal) = question.targets.first() else { continue };
            let around =
                ring(goal.into(), 1 + round % 3).map(<(i32, i32)>::from).skip(round as usize % 2);
            if seed % 2 == 0 {
                question.blocked.extend(around);
            } else {
                question.dearer.extend(around.chain([goal]).flat_map(|at| [at; 30]));
            }
            for finder in [Finder::AStar, Finder::Dijkstra, Finder::Bfs] {
                trial.pathfinder.set_finder(finder);
                let answer =
                    question.query(&trial.pathfinder).find_path(question.start, question.goal());
                question.truth(&trial).check(finder, &answer);
            }
        }
    }
}

fn scattered(side: usize, share: f64) -> Grid<char> {
    let mut random = Rng::with_seed(7);
    Grid::from_fn(side, side, |_| if random.f64() < share { '#' } else { '.' }).unwrap()
}

#[test]
fn a_little_road_far_away_does_not_weaken_the_estimate() {
    let mut grid = scattered(400, 0.1);
    grid.set_many([((100, 120), '.'), ((300, 260), '.')]).unwrap();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('r', 0.25)]);
    let before = pathfinder.find_path((100, 120), (300, 260)).unwrap();
    for road in [Rect::new((390, 5), 1, 1), Rect::new((3, 390), 30, 2)] {
        grid.fill(road, 'r').unwrap();
        let after = pathfinder.find_path((100, 120), (300, 260)).unwrap();
        assert_eq!((after.expanded(), &after), (before.expanded(), &before));
    }
}

#[test]
fn a_little_road_anywhere_gives_exact_paths_that_are_free_of_history() {
    let (mut grid, mut random) = (scattered(60, 0.1), Rng::with_seed(3));
    let weights = [('.', 2.0), ('r', 0.25), ('s', 1.0), ('m', 3.0)];
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, weights);
    let mut roads = Vec::new();
    for round in 0..600 {
        let mut at = || Point::new(random.i32(0..60), random.i32(0..60));
        let (road, start, goal) = (Rect::new(at(), 1 + round % 7, 1 + round % 2), at(), at());
        grid.fill(road, ['r', 's', 'm'][round % 3]).unwrap();
        roads.push(road);
        for road in roads.drain(..roads.len().saturating_sub(1 + round / 50 % 12)) {
            grid.fill(road, '.').unwrap();
        }
        let mut fresh = Pathfinder::new(Finder::AStar, &grid, weights);
        for kind in [&mut pathfinder, &mut fresh] {
            kind.set_diagonal(Diagonal::ALL[round / 150]);
            kind.set_finder([Finder::AStar, Finder::Jps][round % 2]);
        }
        let goal = if round % 5 == 0 { Goal::in_range(goal, 4.0) } else { goal.into() };
        let ask = |on: &Pathfinder| on.find_path(start, goal.clone()).map(|it| (it.expanded(), it));
        assert_eq!(ask(&pathfinder), ask(&fresh));
        fresh.set_finder(Finder::Dijkstra);
        if let Ok((_, cheapest)) = ask(&fresh) {
            assert_close(ask(&pathfinder).unwrap().1.cost(), cheapest.cost());
        }
    }
}

#[test]
fn a_little_road_does_not_make_digging_out_seem_dear() {
    let mut grid = open(20);
    grid.fill(Rect::new((0, 0), 9, 9), '#').unwrap();
    grid.set((19, 19), 'r').unwrap();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('r', 0.25)]);
    assert_close(
        pathfinder.query().dig_out().max_cost(3.0).find_path((4, 4), (9, 4)).unwrap().cost(),
        2.0,
    );
}

#[test]
fn a_short_jps_query_queues_about_what_a_star_does() {
    for (share, diagonal) in [
        (0.002, Diagonal::NoCornerCutting),
        (0.02, Diagonal::Tunnelling),
        (0.01, Diagonal::Never),
        (0.3, Diagonal::CornerCutting),
    ] {
        let (grid, mut random, mut queued) = (scattered(700, share), Rng::with_seed(1), [0, 0]);
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
        pathfinder.set_diagonal(diagonal);
        for _ in 0..150 {
            let start = Point::new(random.i32(20..680), random.i32(20..680));
            let goal = start + Point::new(random.i32(-12..12), random.i32(-12..12));
            let costs = [(0, Finder::AStar), (1, Finder::Jps)].map(|(side, finder)| {
                pathfinder.set_finder(finder);
                let mut waiting = 0;
                let path =
                    pathfinder.query().trace(start, goal, |visit| waiting = visit.frontier().len());
                queued[side] += path.as_ref().map_or(0, |path| path.expanded() as usize + waiting);
                path.map_or(0.0, |path| path.cost())
            });
            assert_close(costs[1], costs[0]);
        }
        assert!(queued[1] < 2 * queued[0], "{share}: {queued:?}");
    }
}

#[test]
fn the_nearest_position_is_found_without_crossing_the_empty_map() {
    let mut grid = Grid::from_fn(1500, 1500, |_| '#').unwrap();
    grid.fill(Rect::new((3, 3), 70, 9), '.').unwrap();
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    for goal in [(1499, 1499), (40, 900), (9000, 5)] {
        let end = pathfinder.query().nearest().find_path((3, 3), goal).unwrap().end();
        assert_eq!(end, (goal.0.min(72), goal.1.min(11)));
        assert_eq!(pathfinder.nearest_standing(goal), Some(end));
    }
}

#[test]
fn a_closure_is_not_asked_about_every_one_of_many_goals() {
    let (mut pathfinder, calls) =
        (Pathfinder::new(Finder::AStar, &open(100), '.'), Arc::new(AtomicU64::new(0)));
    let counter = Arc::clone(&calls);
    pathfinder.set_heuristic_by_offset(move |dx, _| {
        counter.fetch_add(1, Relaxed);
        dx.abs()
    });
    let far = |rows: usize| Goal::any_of(Rect::new((90, 0), 8, rows).points());
    assert_close(pathfinder.find_path((0, 0), far(100)).unwrap().cost(), 90.0);
    assert_eq!(calls.load(Relaxed), 0);
    assert_close(pathfinder.find_path((0, 0), far(8)).unwrap().cost(), 90.0);
    assert!(calls.load(Relaxed) > 0);
}

#[test]
fn a_short_query_does_not_read_every_link() {
    let (mut pathfinder, mut random) =
        (Pathfinder::new(Finder::AStar, &open(300), '.'), Rng::with_seed(1));
    let mut at = |first: i32| Point::new(random.i32(first..first + 150), random.i32(0..300));
    pathfinder.add_links((0..20_000).map(|_| Link::one_way(at(0), at(150), 2.0))).unwrap();
    let ask = || assert_close(pathfinder.find_path((200, 7), (201, 7)).unwrap().cost(), 1.0);
    ask();
    // Reading them would list them.
    assert!(allocation_counter::measure(ask).bytes_total < 1000);
}

#[test]
fn readiness_follows_links_added_and_removed_singly() {
    for seed in 0..40 {
        let mut trial = Trial::sized(seed, 5, 4);
        (0..8).for_each(|_| trial.edit_links());
        let (prepared, links) =
            (trial.pathfinder.preparation().run().unwrap(), trial.pathfinder.links());
        trial.pathfinder.install(&prepared).unwrap();
        for _ in 0..30 {
            trial.edit_links();
            let mut fresh = trial.fresh(&trial.grid);
            fresh.install(&prepared).unwrap();
            assert_eq!(trial.pathfinder.readiness(), fresh.readiness());
            assert_eq!(fresh.readiness() == Readiness::Ready, fresh.links() == links);
        }
        trial.pathfinder.clear_links();
        trial.pathfinder.add_links(links).unwrap();
        assert_eq!(trial.pathfinder.readiness(), Readiness::Ready);
    }
}

#[test]
fn limits_and_units_leave_the_hierarchy_on() {
    let mut grid = scattered(120, 0.15);
    grid.set_many([((1, 1), '.'), ((118, 100), '.')]).unwrap();
    let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    pathfinder.prepare().unwrap();
    let plain = pathfinder.find_path((1, 1), (118, 100)).unwrap();
    let query = pathfinder.query().max_cost(plain.cost()).max_expansions(5000).blocked([(110, 3)]);
    assert_eq!(query.find_path((1, 1), (118, 100)).unwrap().expanded(), plain.expanded());
    let short = pathfinder.query().max_cost(plain.cost() - 0.01);
    assert_eq!(short.find_path((1, 1), (118, 100)), Err(NoPath::CostLimit.into()));
}

#[test]
fn a_few_passages_leave_the_hierarchy_on() {
    for seed in 0..40 {
        let (mut random, grid) = (Rng::with_seed(seed), scattered(50, 0.1 * (seed % 5) as f64));
        let mut plain =
            Pathfinder::new(Finder::AStar, &grid, [('.', [1.0, 0.35][seed as usize % 2])]);
        let mut at = || Point::new(random.i32(0..50), random.i32(0..50));
        for link in 0..=seed % 13 {
            let kind = if link % 2 == 0 { Link::one_way } else { Link::two_way };
            plain.add_link(kind(at(), at(), (link % 3 * 4) as f64)).unwrap();
        }
        let (mut prepared, mut work) = (plain.clone(), [0, 0]);
        prepared.prepare().unwrap();
        prepared.load_prepared(&prepared.save_prepared().unwrap()).unwrap();
        for _ in 0..50 {
            let (start, goal) = (at(), Goal::any_of([at(), at()]));
            match [&prepared, &plain].map(|on| on.find_path(start, goal.clone())) {
                [Ok(found), Ok(expected)] => {
                    assert_close(found.cost(), expected.cost());
                    assert_close(plain.query().check(&found).unwrap(), expected.cost());
                    work = [work[0] + found.expanded(), work[1] + expected.expanded()];
                }
                [found, expected] => assert_eq!(found, expected),
            }
        }
        // On open ground a lookup reads no corner, and any search expands some.
        assert!(seed % 5 != 0 || work[0] == 0 && work[1] > 0, "{work:?}");
    }
}

#[test]
fn an_edit_during_a_preparation_copies_nothing() {
    let mut grid = open(600);
    let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
    let preparation = pathfinder.preparation();
    assert!(allocation_counter::measure(|| grid.set((5, 5), '#').unwrap()).bytes_total < 2000);
    drop(preparation);
}

#[test]
fn a_search_is_right_after_a_closure_has_panicked() {
    let grid = crate::common::grid("......\n.####.\n.####.\n......");
    for fails_at in 0..12 {
        let (mut pathfinder, calls) =
            (Pathfinder::new(Finder::AStar, &grid, '.'), AtomicU64::new(0));
        pathfinder.set_heuristic_by_offset(move |dx, _| {
            assert_ne!(calls.fetch_add(1, Relaxed), fails_at, "on purpose");
            dx.abs()
        });
        let mut search = pathfinder.query().search((0, 1), (5, 1)).unwrap();
        let path = loop {
            if let Ok(Some(path)) =
                catch_unwind(AssertUnwindSafe(|| search.advance(&pathfinder, 2).unwrap()))
            {
                break path;
            }
        };
        assert_close(path.cost(), 7.0);
    }
}

#[test]
fn a_path_too_dear_for_compact_nodes_is_still_the_cheapest() {
    let grid =
        Grid::from_fn(90, 9, |at| 9000.0 + f64::from((at.x * 7 + at.y * 3) % 10) * 100.0).unwrap();
    let pathfinder = Pathfinder::with_weights(Finder::AStar, &grid, |&weight| Some(weight));
    let range = pathfinder.query().range((0, 0), f64::INFINITY).unwrap();
    for x in 25..90 {
        assert_close(
            pathfinder.find_path((0, 0), (x, 8)).unwrap().cost(),
            range.cost((x, 8)).unwrap(),
        );
    }
}

#[test]
fn hundreds_of_weights_are_each_kept() {
    let weight = |at: Point| 1.0 + f64::from(at.y * 30 + at.x) / 100.0;
    let mut grid = Grid::from_fn(30, 20, |_| 1.0).unwrap();
    let edited = Pathfinder::with_weights(Finder::AStar, &grid, |&weight| Some(weight));
    grid.bounds().points().for_each(|at| grid.set(at, weight(at)).unwrap());
    for pathfinder in
        [edited, Pathfinder::with_weights(Finder::AStar, &grid, |&weight| Some(weight))]
    {
        assert!(grid.bounds().points().all(|at| pathfinder.weight(at) == Some(weight(at))));
    }
}

#[test]
fn a_bad_weight_cannot_pass_for_a_wall() {
    let mut grid = Grid::from_rows([[1.0, 1.0, 0.0]]).unwrap();
    let pathfinder = Pathfinder::with_weights(Finder::AStar, &grid, |&weight| Some(weight));
    assert!(matches!(pathfinder.find_path((0, 0), (1, 0)), Err(Error::BadWeight { .. })));
    let answers = || {
        [
            pathfinder.can_stand((0, 0)),
            pathfinder.can_reach((0, 0), (1, 0)),
            pathfinder.can_see((0, 0), (1, 0)),
        ]
    };
    assert_eq!(answers(), [false; 3]);
    grid.set((2, 0), 1.0).unwrap();
    assert_eq!(answers(), [true; 3]);
}

#[test]
fn theta_star_bends_as_it_would_if_it_walked_every_line() {
    for (seed, &rule) in (0..12).zip(Diagonal::ALL.iter().cycle()) {
        let mut random = Rng::with_seed(seed);
        let mut grid = open(150).with_origin((-70, -40)).unwrap();
        let bounds = grid.bounds();
        let mut anywhere = || bounds.origin() + (random.i32(0..150), random.i32(0..150));
        for side in (0..150).map(|count| 1 + count % 3 * (seed as usize % 4)) {
            let block = Rect::new(anywhere(), side, side).points();
            grid.set_many(block.filter(|&at| bounds.contains(at)).map(|at| (at, '#'))).unwrap();
        }
        let mut pathfinder = Pathfinder::new(Finder::ThetaStar, &grid, '.');
        pathfinder.set_diagonal(rule);
        for _ in 0..12 {
            let (start, goal) = (anywhere(), anywhere());
            // A rectangle is an option, and under any option each line is walked.
            let walked = pathfinder.query().within(bounds).find_path(start, goal).ok();
            let path = pathfinder.find_path(start, goal).ok();
            assert_eq!(path.as_ref().map(Path::waypoints), walked.as_ref().map(Path::waypoints));
        }
    }
}
