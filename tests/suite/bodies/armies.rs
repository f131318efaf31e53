//! Crowds with sizes, speeds and many goals, on every shape of map.

use std::collections::BTreeMap;

use tilepath::{
    Crowd, Diagonal, Error, Finder, Grid, Hex, Link, Pathfinder, Point, Rect, Status, Unit, Wrap,
};

use crate::common::{
    assert_close,
    random::{Trial, seeds},
};

fn level(map: &str) -> Pathfinder {
    Pathfinder::new(Finder::AStar, &Grid::from_ascii(map).unwrap(), [('.', 1.0), ('~', 4.0)])
}

fn open_ground(width: usize, height: usize) -> Pathfinder {
    level(&(".".repeat(width) + "\n").repeat(height))
}

fn send(
    crowd: &mut Crowd,
    pathfinder: &Pathfinder,
    start: impl Into<Point>,
    goal: impl Into<Point>,
) -> Unit {
    let unit = crowd.add(pathfinder, start).unwrap();
    crowd.set_goal(unit, goal).unwrap();
    unit
}

/// Where a unit is after each turn until the crowd first stands still, with its start first.
fn track(crowd: &mut Crowd, pathfinder: &Pathfinder, unit: Unit) -> Vec<Point> {
    let mut track = vec![crowd.position(unit).unwrap()];
    while crowd.step(pathfinder).unwrap() > 0 {
        track.push(crowd.position(unit).unwrap());
    }
    track
}

/// Plays a turn and checks every rule of movement, tile by tile.
fn turn(crowd: &mut Crowd, pathfinder: &Pathfinder) -> usize {
    let covered = |crowd: &Crowd| -> BTreeMap<Point, Unit> {
        pathfinder.bounds().points().filter_map(|at| Some((at, crowd.unit_at(at)?))).collect()
    };
    let (before, mut by_size, mut moves) = (crowd.clone(), BTreeMap::new(), BTreeMap::new());
    let count = crowd.step(pathfinder).unwrap();
    let (earlier, after) = (covered(&before), covered(crowd));
    for (unit, to) in crowd.iter() {
        let (from, size) = (before.position(unit).unwrap(), crowd.size(unit).unwrap());
        assert_eq!(
            after.values().filter(|&&it| it == unit).count(),
            size * size,
            "{unit} is overlapped"
        );
        if from != to {
            let sized = by_size.entry(size).or_insert_with(|| {
                let mut sized = pathfinder.clone();
                sized.set_size(size).map(|()| sized).unwrap()
            });
            assert!(sized.neighbours(from).contains(&to), "{from} to {to} is no move");
            assert!(!before.is_immovable(unit).unwrap() && !before.is_busy(unit).unwrap());
            // In reading order from the unit's position, even if it stands astride a seam.
            let square = |covered: &BTreeMap<Point, Unit>, at: Point| {
                let mut tiles: Vec<Point> =
                    covered.keys().copied().filter(|it| covered[it] == unit).collect();
                tiles.sort_by_key(|it| (it.y < at.y, it.y, it.x < at.x, it.x));
                tiles
            };
            let steps = square(&earlier, from).into_iter().zip(square(&after, to));
            moves.extend(steps.map(|step| (step, unit)));
        }
    }
    for (&(from, to), unit) in &moves {
        let is_taken = |a, b| moves.get(&(a, b)).is_some_and(|other| other != unit);
        assert!(!is_taken(to, from), "{from} and {to} swap");
        let (a, b) = (Point::new(from.x, to.y), Point::new(to.x, from.y));
        let is_diagonal = pathfinder.distance(from, to).is_some_and(|it| it > 1.4 && it < 1.5);
        assert!(!is_diagonal || !is_taken(a, b) && !is_taken(b, a), "{from} to {to} is crossed");
    }
    count
}

#[test]
fn no_bodies_collide_whatever_changes_and_a_loaded_crowd_goes_on_identically() {
    let (mut moved, mut large) = (0, 0);
    for seed in seeds(400) {
        let (mut trial, mut crowd) = (Trial::with_links(seed), Crowd::new(seed));
        if trial.pathfinder.size() > 1 {
            continue;
        }
        let shared = trial.end();
        for round in 0..30 {
            for _ in 0..if round == 0 { trial.random.usize(..60) } else { 1 } {
                let at = trial.tile();
                let Ok(unit) = crowd.add(&trial.pathfinder, at) else { continue };
                let size = trial.random.usize(1..4);
                large +=
                    usize::from(crowd.set_size(&trial.pathfinder, unit, size).is_ok() && size > 1);
                crowd
                    .set_speed(unit, [None, None, Some(0.6), Some(2.0)][trial.random.usize(..4)])
                    .unwrap();
                match trial.random.usize(..10) {
                    0 => crowd.set_immovable(unit, true),
                    1 => crowd.clear_goal(unit),
                    2..6 => crowd.set_goal(unit, trial.end()),
                    _ => crowd.set_goal(unit, shared),
                }
                .unwrap();
            }
            match trial.random.u8(..5) {
                0 | 1 => trial.edit(),
                2 => trial.edit_links(),
                _ => {
                    let (to, guard) =
                        (trial.tile(), crowd.iter().find(|it| crowd.is_immovable(it.0).unwrap()));
                    guard.map(|guard| crowd.place(&trial.pathfinder, guard.0, to));
                }
            }
            while let Err(error) = crowd.clone().step(&trial.pathfinder) {
                let outside = if let Error::Outside { point, .. } = error {
                    crowd.unit_at(point)
                } else {
                    None
                };
                crowd.remove(error.walled_in().or(outside).ok_or(error).unwrap()).unwrap();
            }
            // The copy has searched nothing yet, so this holds each repair to a fresh search.
            let mut copy: Crowd =
                postcard::from_bytes(&postcard::to_allocvec(&crowd).unwrap()).unwrap();
            moved += turn(&mut crowd, &trial.pathfinder);
            copy.step(&trial.pathfinder).unwrap();
            assert_eq!(postcard::to_allocvec(&copy), postcard::to_allocvec(&crowd));
        }
    }
    assert!(moved > 20_000 && large > 500, "{moved}, {large}");
}

#[test]
fn a_lone_unit_of_any_size_takes_a_cheapest_path_on_any_shape_of_map() {
    let mut shaped = 0;
    for seed in seeds(2000) {
        let mut trial = Trial::new(seed);
        let (start, goal, mut small) = (trial.end(), trial.end(), trial.pathfinder.clone());
        let Ok(path) = trial.fresh(&trial.grid).field(goal).map(|it| it.cost(start)) else {
            continue;
        };
        let Some(cost) = path else { continue };
        small.set_size(1).unwrap();
        let mut crowd = Crowd::new(seed);
        let unit = send(&mut crowd, &small, start, goal);
        crowd.set_size(&small, unit, trial.pathfinder.size()).unwrap();
        let track = track(&mut crowd, &small, unit);
        let price = |it: &[Point]| {
            trial.reference.moves(it[0].into()).iter().find(|to| it[1] == to.0).unwrap().1
        };
        assert_close(track.windows(2).map(price).sum(), cost);
        assert!(crowd.has_arrived(unit).unwrap());
        shaped += usize::from(trial.is_shaped());
    }
    assert!(shaped > 100, "{shaped}");
}

#[test]
fn a_lone_unit_turns_once_on_open_ground() {
    for shape in 0..4 {
        let mut pathfinder = open_ground(60, 40);
        match shape {
            0 => {}
            1 => pathfinder.set_diagonal(Diagonal::Never),
            2 => pathfinder.set_diagonal_cost(1.0).unwrap(),
            _ => pathfinder.set_hex(Some(Hex::OddR)).unwrap(),
        }
        let mut crowd = Crowd::new(1);
        let unit = send(&mut crowd, &pathfinder, (2, 3), (57, 28));
        let place = |at: Point| pathfinder.hex().map_or(at, |hex| hex.to_axial(at).into());
        let track = track(&mut crowd, &pathfinder, unit);
        let mut headings: Vec<Point> =
            track.windows(2).map(|it| place(it[1]) - place(it[0])).collect();
        headings.dedup();
        assert_eq!(headings.len(), 2, "shape {shape}");
    }
}

#[test]
fn a_unit_stays_on_its_row_where_diagonals_are_free() {
    let mut pathfinder = open_ground(13, 7);
    pathfinder.set_diagonal_cost(1.0).unwrap();
    for (seed, stops_next_to_it) in (0..20).zip([false, true].into_iter().cycle()) {
        let mut crowd = Crowd::new(seed);
        let unit = send(&mut crowd, &pathfinder, (1, 3), (11, 3));
        if stops_next_to_it {
            let target = crowd.add(&pathfinder, (11, 3)).unwrap();
            crowd.set_immovable(target, true).unwrap();
        }
        let row = (1..=11 - i32::from(stops_next_to_it)).map(|x| Point::new(x, 3));
        assert_eq!(track(&mut crowd, &pathfinder, unit), row.collect::<Vec<_>>());
    }
}

#[test]
fn a_move_takes_its_cost_divided_by_the_speed() {
    let pathfinder = level(&".~".repeat(11));
    // The last move is made at once, so nineteen are waited for, which cost 49.
    for (speed, turns) in
        [(None, 20), (Some(1.0), 50), (Some(0.5), 99), (Some(0.7), 71), (Some(9.0), 20)]
    {
        let mut crowd = Crowd::new(0);
        let unit = send(&mut crowd, &pathfinder, (0, 0), (20, 0));
        crowd.set_speed(unit, speed).unwrap();
        let arrival =
            (1..200).find(|_| crowd.step(&pathfinder).and(crowd.has_arrived(unit)).unwrap());
        assert_eq!(arrival, Some(turns), "{speed:?}");
    }
}

#[test]
fn units_of_any_size_and_speed_give_way() {
    let niche = level(".........\n#.#######");
    let hall = level(".....#####.....\n...............\n...............\n.....#####.....");
    for seed in 0..50 {
        for (pathfinder, ends, sizes) in [
            (&niche, [(0, 0), (8, 0)], [1, 1]),
            (&hall, [(0, 1), (13, 1)], [2, 1]),
            (&hall, [(0, 1), (13, 1)], [2, 2]),
        ] {
            let mut crowd = Crowd::new(seed);
            let units = [0, 1].map(|it| send(&mut crowd, pathfinder, ends[it], ends[1 - it]));
            for (unit, size) in units.into_iter().zip(sizes) {
                crowd.set_size(pathfinder, unit, size).unwrap();
            }
            crowd.set_speed(units[seed as usize % 2], Some(0.4)).unwrap();
            let all_arrive = (0..300).any(|_| {
                turn(&mut crowd, pathfinder);
                units.iter().all(|&unit| crowd.has_arrived(unit).unwrap())
            });
            assert!(all_arrive, "seed {seed}, {sizes:?}");
        }
        let mut crowd = Crowd::new(seed);
        let ogre = send(&mut crowd, &hall, (0, 1), (13, 1));
        crowd.set_size(&hall, ogre, 2).unwrap();
        Rect::new((5, 1), 4, 2).points().for_each(|at| _ = crowd.add(&hall, at).unwrap());
        assert!(
            (0..100).any(|_| turn(&mut crowd, &hall) == 0 && crowd.has_arrived(ogre).unwrap()),
            "seed {seed}"
        );
    }
}

#[test]
fn a_mixed_group_sent_to_one_tile_comes_to_rest_round_it() {
    for seed in 0..12 {
        let (mut pathfinder, goal) = (open_ground(50, 24), Point::new(36, 12));
        pathfinder.set_wrap([None, Some(Wrap::Xy)][seed as usize % 2]).unwrap();
        let mut crowd = Crowd::new(seed);
        for number in 0..48 {
            let unit = send(&mut crowd, &pathfinder, (number % 6 * 3, number / 6 * 3), goal);
            crowd.set_size(&pathfinder, unit, [1, 1, 1, 1, 2, 1, 3][number as usize % 7]).unwrap();
            crowd.set_speed(unit, Some(0.5 + f64::from(number % 3) / 4.0)).unwrap();
        }
        (0..300).for_each(|_| _ = turn(&mut crowd, &pathfinder));
        assert!((0..20).all(|_| turn(&mut crowd, &pathfinder) == 0), "seed {seed}");
        // They cover 117 tiles, which a disc of radius 6.1 would just hold.
        assert!(
            crowd.iter().all(|(_, at)| pathfinder.distance(at, goal) < Some(12.0)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_bad_size_or_speed_is_refused_and_changes_nothing() {
    let (pathfinder, mut crowd) = (level("....\n...#"), Crowd::new(0));
    let [unit, other] = [(1, 0), (2, 0)].map(|at| crowd.add(&pathfinder, at).unwrap());
    let (before, mut hexagons) = (serde_json::to_string(&crowd).unwrap(), pathfinder.clone());
    hexagons.set_hex(Some(Hex::OddR)).unwrap();
    for (result, words) in [
        (crowd.set_size(&pathfinder, unit, 0), "from 1 to 16"),
        (crowd.set_size(&pathfinder, unit, 2), "(2, 0) is taken by unit 1"),
        (crowd.set_size(&pathfinder, other, 2), "too tight"),
        (crowd.set_size(&hexagons, unit, 2), "hexagons"),
        (crowd.set_speed(unit, Some(f64::NAN)), "speed is NaN"),
    ] {
        assert!(result.clone().unwrap_err().to_string().contains(words), "{result:?}");
    }
    assert_eq!(serde_json::to_string(&crowd).unwrap(), before);
    let error = crowd.step(&level("..#.\n....")).unwrap_err();
    assert!(matches!(error, Error::WalledIn { .. }) && error.walled_in() == Some(other));
}

#[test]
fn a_frozen_crowd_with_bodies_opens_and_goes_on() {
    let text = include_str!("../../data/frozen/crowd-2.json").trim();
    let bytes = include_bytes!("../../data/frozen/crowd-2.postcard");
    let mut crowd: Crowd = serde_json::from_str(text).unwrap();
    let from_bytes = postcard::from_bytes::<Crowd>(bytes).unwrap();
    assert_eq!(postcard::to_allocvec(&from_bytes), postcard::to_allocvec(&crowd));
    let later = serde_json::from_str::<Crowd>(&text.replace("\"version\":2", "\"version\":3"));
    assert!(later.unwrap_err().to_string().contains("version 3"));

    let (pathfinder, ogre) = (open_ground(4, 2), crowd.unit_at((1, 1)).unwrap());
    assert_eq!([(); 2].map(|()| crowd.step(&pathfinder)), [Ok(0), Ok(1)]);
    assert_eq!((crowd.size(ogre), crowd.speed(ogre)), (Ok(2), Ok(Some(0.5))));
}

#[test]
fn five_hundred_goals_take_little_memory() {
    let is_wall = |at: Point| (at.x % 16 == 0) != (at.y % 16 == 0) && (at.x + at.y) % 16 != 8;
    let grid = Grid::from_fn(256, 256, |at| is_wall(at) || at.x % 16 + at.y % 16 == 0).unwrap();
    let (pathfinder, mut crowd) = (Pathfinder::new(Finder::AStar, &grid, false), Crowd::new(0));
    let mut open: Vec<Point> =
        grid.bounds().points().filter(|&at| pathfinder.can_stand(at)).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut open);
    open.chunks(2).take(500).for_each(|ends| _ = send(&mut crowd, &pathfinder, ends[0], ends[1]));
    let memory =
        allocation_counter::measure(|| (0..100).for_each(|_| _ = crowd.step(&pathfinder).unwrap()));
    println!("{memory:?}");
    assert!(memory.bytes_max < 40_000_000, "{memory:?}");
}

#[test]
fn a_unit_that_needs_several_moves_to_get_clear_makes_way() {
    let pathfinder = open_ground(10, 10);
    for (sizes, idle, goal) in
        [([2, 2], (8, 4), (8, 4)), ([1, 3], (7, 4), (9, 5)), ([3, 1], (9, 5), (7, 4))]
    {
        for seed in 0..10 {
            let mut crowd = Crowd::new(seed);
            let units = [
                send(&mut crowd, &pathfinder, (0, 4), goal),
                crowd.add(&pathfinder, idle).unwrap(),
            ];
            for (unit, size) in units.into_iter().zip(sizes) {
                crowd.set_size(&pathfinder, unit, size).unwrap();
            }
            assert!((0..30).any(|_| turn(&mut crowd, &pathfinder) == 0));
            assert_eq!(crowd.position(units[0]).unwrap(), goal, "{sizes:?}");
        }
    }
}

#[test]
fn large_units_spread_to_every_side_of_their_goal() {
    let (pathfinder, goal) = (open_ground(70, 40), Point::new(50, 20));
    let mut crowd = Crowd::new(1);
    for number in 0..40 {
        let unit = send(&mut crowd, &pathfinder, (number % 5 * 3, 8 + number / 5 * 3), goal);
        crowd.set_size(&pathfinder, unit, 2).unwrap();
    }
    assert!((0..300).any(|_| turn(&mut crowd, &pathfinder) == 0));
    // They cover 160 tiles, which a disc of radius 7.1 would just hold.
    assert!(crowd.iter().all(|(_, at)| pathfinder.distance(at, goal) < Some(10.0)));
    assert!(crowd.iter().filter(|(_, at)| at.x > goal.x).count() >= 12);
}

#[test]
fn a_large_unit_covers_its_goal_from_the_side_that_it_can_reach() {
    let pathfinder = level("###....\n###....\n.......\n....###\n....###");
    for (start, end) in [((0, 3), (2, 2)), ((5, 0), (3, 1))] {
        let mut crowd = Crowd::new(0);
        let unit = send(&mut crowd, &pathfinder, start, (3, 2));
        crowd.set_size(&pathfinder, unit, 2).unwrap();
        assert_eq!(*track(&mut crowd, &pathfinder, unit).last().unwrap(), end);
        assert!(crowd.has_arrived(unit).unwrap());
    }
    let (pathfinder, mut crowd) = (open_ground(9, 9), Crowd::new(0));
    let unit = send(&mut crowd, &pathfinder, (0, 0), (2, 2));
    crowd.set_size(&pathfinder, unit, 3).unwrap();
    let arrivals = [(); 3].map(|()| (crowd.has_arrived(unit), crowd.step(&pathfinder)).0.unwrap());
    assert_eq!(arrivals, [false, false, true]);
}

#[test]
fn an_idle_unit_in_a_dead_end_does_not_keep_a_crowd_from_rest() {
    let mut pathfinder = level(".....#.\n.#.##..");
    pathfinder.set_diagonal(Diagonal::Never);
    for seed in 0..20 {
        let mut crowd = Crowd::new(seed);
        for start in [(2, 1), (4, 0), (3, 0)] {
            send(&mut crowd, &pathfinder, start, (0, 1));
        }
        crowd.add(&pathfinder, (1, 0)).unwrap();
        assert!((0..400).any(|_| turn(&mut crowd, &pathfinder) == 0), "seed {seed}");
    }
}

#[test]
fn large_and_idle_units_with_one_goal_come_to_rest() {
    for seed in 0..1500 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut pathfinder = open_ground(random.usize(5..10), random.usize(2..7));
        pathfinder.set_diagonal(Diagonal::ALL[seed as usize % 2]);
        let tiles: Vec<Point> = pathfinder.bounds().points().collect();
        let (mut crowd, goal) = (Crowd::new(seed), tiles[random.usize(..tiles.len())]);
        for _ in 0..6 {
            let Ok(unit) = crowd.add(&pathfinder, tiles[random.usize(..tiles.len())]) else {
                continue;
            };
            crowd.set_size(&pathfinder, unit, random.usize(1..4)).ok();
            crowd.set_speed(unit, random.bool().then_some(0.5)).unwrap();
            if random.bool() {
                crowd.set_goal(unit, goal).unwrap();
            }
        }
        (0..150).for_each(|_| _ = crowd.step(&pathfinder).unwrap());
        assert!((0..10).all(|_| turn(&mut crowd, &pathfinder) == 0), "seed {seed}");
    }
}

#[test]
fn a_large_unit_covers_its_goal_from_where_one_way_tiles_let_it() {
    let (mut pathfinder, mut crowd) = (open_ground(5, 5), Crowd::new(0));
    pathfinder.add_link(Link::one_way_tile((2, 1), (2, 0))).unwrap();
    let unit = send(&mut crowd, &pathfinder, (2, 0), (1, 1));
    crowd.set_size(&pathfinder, unit, 3).unwrap();
    assert_eq!(track(&mut crowd, &pathfinder, unit), [(2, 0), (1, 0)]);
    assert!(crowd.has_arrived(unit).unwrap());
}

#[test]
fn a_busy_unit_that_is_made_immovable_still_pays_for_its_move() {
    let (pathfinder, mut crowd) = (level(".~."), Crowd::new(0));
    let unit = send(&mut crowd, &pathfinder, (0, 0), (2, 0));
    crowd.set_speed(unit, Some(1.0)).unwrap();
    crowd.step(&pathfinder).and(crowd.set_immovable(unit, true)).unwrap();
    let busy = [(); 3].map(|()| crowd.step(&pathfinder).and(crowd.is_busy(unit)).unwrap());
    assert_eq!((busy, crowd.status(unit)), ([true, true, false], Ok(Status::Waiting)));
}

#[test]
fn any_crowd_on_any_shape_of_map_comes_to_rest_and_stays_so() {
    let mut jammed = 0;
    for seed in seeds(120) {
        let (mut trial, mut crowd) = (Trial::with_links(seed), Crowd::new(seed));
        if trial.pathfinder.size() > 1 {
            continue;
        }
        let shared = trial.end();
        for _ in 0..trial.random.usize(..24) {
            let at = trial.tile();
            let Ok(unit) = crowd.add(&trial.pathfinder, at) else { continue };
            crowd.set_size(&trial.pathfinder, unit, [1, 1, 1, 2, 3][trial.random.usize(..5)]).ok();
            crowd.set_speed(unit, (trial.random.u8(..4) == 0).then_some(3.0)).unwrap();
            crowd.set_priority(unit, trial.random.i32(-1..2)).unwrap();
            match trial.random.usize(..10) {
                0 => crowd.set_immovable(unit, true),
                1 => crowd.clear_goal(unit),
                2..4 => crowd.set_goal(unit, shared),
                4..6 => crowd.set_goal(unit, tilepath::Goal::next_to(shared)),
                _ => crowd.set_goal(unit, trial.end()),
            }
            .unwrap();
        }
        let rests = (0..5000).any(|_| (turn(&mut crowd, &trial.pathfinder), crowd.is_at_rest()).1);
        assert!(rests && (0..20).all(|_| turn(&mut crowd, &trial.pathfinder) == 0), "{crowd:?}");
        jammed += crowd.iter().filter(|it| crowd.status(it.0) == Ok(Status::Jammed)).count();
    }
    assert!(jammed > 10, "{jammed}");
}
