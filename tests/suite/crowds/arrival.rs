//! Crowds that need a joint search: they arrive if they can, and else rest and say why.

use fastrand::Rng;
use tilepath::{Crowd, Diagonal, Finder, Grid, Pathfinder, Point, Status};

use super::moves::{arrive, crowd_of, level, positions, turn};
use crate::common::{
    random::{Trial, shaped_seeds},
    reference::At,
};

const LADDER: &str = "#.#\n#.#\n#.#\n...\n...\n#.#\n#.#\n#.#";
const LADDER_TRIPS: [(At, At); 6] = [
    ((1, 1), (2, 4)),
    ((0, 3), (1, 2)),
    ((1, 3), (1, 1)),
    ((1, 2), (2, 3)),
    ((2, 3), (1, 0)),
    ((1, 4), (1, 3)),
];

/// The turns until the crowd is at rest.
#[track_caller]
pub fn rest(crowd: &mut Crowd, pathfinder: &Pathfinder, most: usize) -> usize {
    let turns = (1..=most).find(|_| (turn(crowd, pathfinder), crowd.is_at_rest()).1);
    assert!((0..20).all(|_| turn(crowd, pathfinder) == 0), "{crowd:?}");
    turns.expect("the crowd comes to rest")
}

pub fn statuses(crowd: &Crowd) -> Vec<Status> {
    crowd.iter().map(|(unit, _)| crowd.status(unit).unwrap()).collect()
}

#[test]
fn six_units_sort_themselves_between_two_dead_ends() {
    let pathfinder = level(LADDER, Diagonal::Never);
    for seed in 0..100 {
        let mut crowd = crowd_of(&pathfinder, seed, LADDER_TRIPS);
        arrive(&mut crowd, &pathfinder, 200);
        let mut slow = crowd_of(&pathfinder, seed, LADDER_TRIPS);
        for (unit, at) in crowd.iter() {
            slow.set_speed(unit, Some(1.0 / f64::from(1 + at.y))).unwrap();
        }
        arrive(&mut slow, &pathfinder, 2000);
    }
}

#[test]
fn a_full_dead_end_is_turned_round() {
    let pathfinder = level("....##########\n..............\n....##########", Diagonal::Never);
    for seed in 0..20 {
        let trips = (4..14).map(|x| ((x, 1), (17 - x, 1)));
        arrive(&mut crowd_of(&pathfinder, seed, trips), &pathfinder, 1000);
    }
}

#[test]
fn units_that_cannot_pass_say_so_and_try_again_when_a_niche_opens() {
    for seed in 0..20 {
        let mut grid = Grid::from_ascii("...#.#...\n#########").unwrap();
        let pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
        let trips = [(0, 2), (2, 0), (4, 0), (6, 8), (7, 8)].map(|(a, b)| ((a, 0), (b, 0)));
        let mut crowd = crowd_of(&pathfinder, seed, trips);
        rest(&mut crowd, &pathfinder, 100);
        let (jammed, arrived) = (Status::Jammed, Status::Arrived);
        assert_eq!(statuses(&crowd), [jammed, jammed, Status::CutOff, Status::Waiting, arrived]);
        grid.set((1, 1), '.').unwrap();
        rest(&mut crowd, &pathfinder, 30);
        assert_eq!(statuses(&crowd)[..2], [arrived; 2]);
    }
}

#[test]
fn a_jam_ends_when_a_unit_leaves_it() {
    let pathfinder = level("....\n#.##", Diagonal::Never);
    let mut crowd = crowd_of(&pathfinder, 0, [((0, 0), (3, 0)), ((3, 0), (0, 0))]);
    let guard = crowd.add(&pathfinder, (1, 1)).unwrap();
    crowd.set_immovable(guard, true).unwrap();
    rest(&mut crowd, &pathfinder, 100);
    assert_eq!(statuses(&crowd), [Status::Jammed, Status::Jammed, Status::Idle]);
    crowd.remove(guard).unwrap();
    assert!(!crowd.is_at_rest());
    arrive(&mut crowd, &pathfinder, 30);
}

/// Twelve units in a corridor, of which the first two cannot change places. There are more ways to
/// stand in it than a search has memory for.
fn hopeless(pathfinder: &Pathfinder) -> Crowd {
    let trips = (0..12).map(|n| ((3 * n, 0), (3 * if n < 2 { 1 - n } else { n }, 0)));
    crowd_of(pathfinder, 0, trips)
}

fn is_searching(crowd: &Crowd) -> bool {
    postcard::to_allocvec(crowd).unwrap().len() > 20_000
}

#[test]
fn a_search_gives_up_within_its_memory_and_holds_nobody_else_up() {
    let map = format!("{}\n{}", ".".repeat(40), "#".repeat(40));
    let wide = LADDER.lines().map(|row| format!("\n{row:#<40}"));
    let pathfinder = level(&wide.fold(map, |all, row| all + &row), Diagonal::Never);
    let mut crowd = hopeless(&pathfinder);
    let memory = allocation_counter::measure(|| {
        for (start, goal) in LADDER_TRIPS {
            let unit = crowd.add(&pathfinder, (start.0, start.1 + 2)).unwrap();
            crowd.set_goal(unit, (goal.0, goal.1 + 2)).unwrap();
        }
        rest(&mut crowd, &pathfinder, 1000);
    });
    assert!((4_000_000..40_000_000).contains(&memory.bytes_max), "{memory:?}");
    let all = statuses(&crowd);
    assert!(all[..2].contains(&Status::Jammed) && all[2..] == [Status::Arrived; 16], "{all:?}");
}

#[test]
fn a_crowd_saved_in_mid_search_goes_on_identically_even_on_other_bounds() {
    let corridor = |left: usize| {
        let row = |floor: &str| "#".repeat(left) + &floor.repeat(40);
        let grid = Grid::from_ascii(&format!("{}\n{}", row("."), row("#"))).unwrap();
        grid.with_origin((-(left as i32), 0)).unwrap()
    };
    let mut grid = corridor(0);
    let (pathfinder, still) = (Pathfinder::new(Finder::AStar, &grid, '.'), corridor(0));
    let (mut crowd, still) = (hopeless(&pathfinder), Pathfinder::new(Finder::AStar, &still, '.'));
    assert!((0..200).any(|_| (turn(&mut crowd, &pathfinder), is_searching(&crowd)).1));
    for left in 0..6 {
        let mut copy: Crowd = if left % 2 == 0 {
            postcard::from_bytes(&postcard::to_allocvec(&crowd).unwrap()).unwrap()
        } else {
            serde_json::from_str(&serde_json::to_string(&crowd).unwrap()).unwrap()
        };
        grid.replace(corridor(left)).unwrap();
        assert_eq!(crowd.step(&pathfinder), copy.step(&still));
        assert!(postcard::to_allocvec(&crowd) == postcard::to_allocvec(&copy));
    }
    grid.set((5, 1), '.').unwrap();
    arrive(&mut crowd, &pathfinder, 200);
}

#[test]
fn a_crowd_arrives_while_its_map_slides() {
    let slid = |by: usize| {
        let rows: Vec<String> = LADDER.lines().map(|row| "#".repeat(by) + row).collect();
        Grid::from_ascii(&rows.join("\n")).unwrap().with_origin((-(by as i32), 0)).unwrap()
    };
    for seed in 0..20 {
        let (mut grid, still) = (slid(0), level(LADDER, Diagonal::Never));
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, '.');
        pathfinder.set_diagonal(Diagonal::Never);
        let [mut crowd, mut twin] = [(); 2].map(|()| crowd_of(&still, seed, LADDER_TRIPS));
        for number in 0..200 {
            grid.replace(slid(number % 5)).unwrap();
            assert_eq!(turn(&mut crowd, &pathfinder), turn(&mut twin, &still));
            assert_eq!(positions(&crowd), positions(&twin));
        }
        assert_eq!(statuses(&crowd), [Status::Arrived; 6]);
    }
}

#[test]
fn units_undo_a_shuffle_on_every_shape_of_map() {
    let mut crowds = 0;
    for seed in shaped_seeds(400) {
        let (mut trial, mut random) = (Trial::with_links(seed), Rng::with_seed(seed));
        // Half of the tiles are walled up, which leaves many narrow places.
        for _ in 0..trial.grid.width() * trial.grid.height() / 2 {
            let at = trial.tile();
            trial.grid.set(at, '#').unwrap();
        }
        let pathfinder = &trial.pathfinder;
        let mut open: Vec<Point> =
            pathfinder.bounds().points().filter(|&at| pathfinder.can_stand(at)).collect();
        let is_two_way = |&at: &Point| {
            pathfinder.neighbours(at).iter().all(|&to| pathfinder.neighbours(to).contains(&at))
        };
        if pathfinder.size() > 1 || open.len() < 4 || !open.iter().all(is_two_way) {
            continue;
        }
        random.shuffle(&mut open);
        let mut goals = open[..(open.len() / 3).min(16)].to_vec();
        for _ in 0..3000 {
            let unit = random.usize(..goals.len());
            let to = random.choice(pathfinder.neighbours(goals[unit]));
            goals[unit] = to.filter(|it| !goals.contains(it)).unwrap_or(goals[unit]);
        }
        let mut crowd = crowd_of(pathfinder, seed, open.iter().copied().zip(goals.clone()));
        assert!((0..1500).any(|_| crowd.step(pathfinder).is_ok() && crowd.is_at_rest()));
        assert_eq!(positions(&crowd), goals);
        crowds += 1;
    }
    assert!(crowds > 80, "{crowds}");
}

/// A maze of 31 x 31 with corridors one tile wide, and one way between any two tiles.
fn maze(random: &mut Rng) -> Grid<char> {
    let mut grid = Grid::from_fn(31, 31, |at| if at == (1, 1) { '.' } else { '#' }).unwrap();
    let mut way = vec![(1, 1)];
    while let Some(&(x, y)) = way.last() {
        let mut sides = vec![(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)];
        sides.retain(|&it| grid.get(it) == Some(&'#'));
        let Some(next) = random.choice(sides) else {
            way.pop();
            continue;
        };
        let between = (i32::midpoint(x, next.0), i32::midpoint(y, next.1));
        grid.set(next, '.').and(grid.set(between, '.')).unwrap();
        way.push(next);
    }
    grid
}

/// The search over joint moves runs out of work here, so units must change places in pairs.
#[test]
fn eighty_units_arrive_in_a_maze_with_no_loops() {
    let mut random = Rng::with_seed(1);
    let mut pathfinder = Pathfinder::new(Finder::AStar, &maze(&mut random), '.');
    pathfinder.set_diagonal(Diagonal::Never);
    let mut open: Vec<Point> =
        pathfinder.bounds().points().filter(|&at| pathfinder.can_stand(at)).collect();
    let [starts, goals] = [(); 2].map(|()| (random.shuffle(&mut open), open[..80].to_vec()).1);
    arrive(&mut crowd_of(&pathfinder, 1, starts.into_iter().zip(goals)), &pathfinder, 6000);
}
