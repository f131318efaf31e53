//! A few units on small maps, held to a search of all their moves together.

use std::collections::HashSet;

use fastrand::Rng;
use tilepath::{Crowd, Diagonal, Finder, Grid, Pathfinder, Point};

use super::moves::turn;

const TURNS: usize = 300;

struct Puzzle {
    map: String,
    pathfinder: Pathfinder,
    starts: Vec<Point>,
    goals: Vec<Point>,
}

impl Puzzle {
    fn new(map: &str, rule: Diagonal, trips: &[[(i32, i32); 2]]) -> Self {
        let grid = Grid::from_ascii(map).unwrap();
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('~', 7.0)]);
        pathfinder.set_diagonal(rule);
        let [starts, goals] = [0, 1].map(|end| trips.iter().map(|it| it[end].into()).collect());
        Self { map: map.to_owned(), pathfinder, starts, goals }
    }

    /// None unless each unit could reach its goal alone.
    fn random(seed: u64, units: usize) -> Option<Self> {
        let mut random = Rng::with_seed(seed);
        let (width, height) = (random.usize(2..8), random.usize(2..6));
        let tiles = ["...#", "..#", "..~~#", "..~#"][random.usize(..4)].as_bytes();
        let mut tile = |_| char::from(tiles[random.usize(..tiles.len())]);
        let rows: Vec<String> = (0..height).map(|_| (0..width).map(&mut tile).collect()).collect();
        let rule = Diagonal::ALL[random.usize(..Diagonal::ALL.len())];
        let Self { map, pathfinder, .. } = Self::new(&rows.join("\n"), rule, &[]);
        let mut open: Vec<Point> = pathfinder.bounds().points().collect();
        open.retain(|&at| pathfinder.can_stand(at));
        let mut some = || {
            random.shuffle(&mut open);
            open.get(..units).map(<[Point]>::to_vec)
        };
        let (starts, goals) = (some()?, some()?);
        let is_open = starts.iter().zip(&goals).all(|(&a, &b)| pathfinder.can_reach(a, b));
        is_open.then_some(Self { map, pathfinder, starts, goals })
    }

    fn crowd(&self, seed: u64) -> Crowd {
        let mut crowd = Crowd::new(seed);
        for (&start, &goal) in self.starts.iter().zip(&self.goals) {
            let unit = crowd.add(&self.pathfinder, start).unwrap();
            crowd.set_goal(unit, goal).unwrap();
        }
        crowd
    }

    fn is_solved_by_a_crowd(&self, seed: u64) -> bool {
        let mut crowd = self.crowd(seed);
        assert!(
            (0..TURNS).any(|_| (turn(&mut crowd, &self.pathfinder), crowd.is_at_rest()).1),
            "seed {seed}"
        );
        crowd.iter().all(|(unit, _)| crowd.has_arrived(unit).unwrap())
    }

    fn has_a_solution(&self) -> bool {
        let (mut seen, mut open) = (HashSet::new(), vec![self.starts.clone()]);
        while let Some(places) = open.pop() {
            if places == self.goals {
                return true;
            }
            open.extend(self.turns_from(&places).into_iter().filter(|it| seen.insert(it.clone())));
        }
        false
    }

    /// Everywhere that the units could be after one turn.
    fn turns_from(&self, places: &[Point]) -> Vec<Vec<Point>> {
        places.iter().fold(vec![Vec::new()], |turns, &from| {
            let mut longer = Vec::new();
            for to in self.pathfinder.neighbours(from).into_iter().chain([from]) {
                // Two moves swap or cross just when they have the same middle.
                let middle = |a: Point, b: Point| (a.x + b.x, a.y + b.y);
                let clashes =
                    |(&a, &b): (&Point, &Point)| b == to || middle(a, b) == middle(from, to);
                let clear = turns.iter().filter(|turn| !places.iter().zip(*turn).any(clashes));
                longer.extend(clear.map(|turn| [&turn[..], &[to]].concat()));
            }
            longer
        })
    }
}

/// How many random puzzles have a solution, and how many of those a crowd misses.
fn misses(units: usize, seeds: u64) -> (usize, usize) {
    let (mut solvable, mut missed) = (0, 0);
    for seed in 0..seeds {
        let Some(puzzle) = Puzzle::random(seed, units) else { continue };
        if puzzle.is_solved_by_a_crowd(seed) {
            solvable += 1;
        } else if puzzle.has_a_solution() {
            let Puzzle { map, pathfinder, starts, goals } = puzzle;
            println!("seed {seed}, {}: {starts:?} to {goals:?}\n{map}", pathfinder.diagonal());
            (solvable, missed) = (solvable + 1, missed + 1);
        }
    }
    println!("{units} units miss {missed} of {solvable}");
    (solvable, missed)
}

#[test]
fn two_units_go_round_a_ring() {
    let (side, pillar) = (".".repeat(40), "#".repeat(38));
    let trips = [[(0, 0), (1, 0)], [(1, 0), (0, 1)]];
    for puzzle in [
        Puzzle::new(&format!("{side}\n.{pillar}.\n{side}"), Diagonal::Never, &trips),
        Puzzle::new(".....\n.###.\n.....", Diagonal::default(), &trips),
        Puzzle::new("##~~\n##..", Diagonal::Never, &[[(3, 0), (2, 1)], [(3, 1), (3, 1)]]),
    ] {
        assert!((0..100).all(|seed| puzzle.is_solved_by_a_crowd(seed)), "{}", puzzle.map);
    }
}

#[test]
fn two_units_arrive_if_they_can() {
    let (solvable, missed) = misses(2, 30_000);
    assert!(solvable > 20_000 && missed == 0, "{missed} of {solvable}");
}

#[test]
fn three_units_arrive_if_they_can() {
    let (solvable, missed) = misses(3, 30_000);
    assert!(solvable > 20_000 && missed == 0, "{missed} of {solvable}");
}

#[test]
fn four_units_arrive_if_they_can() {
    let (solvable, missed) = misses(4, 3000);
    assert!(solvable > 1500 && missed == 0, "{missed} of {solvable}");
}

#[test]
fn up_to_seven_units_undo_any_shuffle() {
    for (seed, units) in (0..4000).zip((4..=7).cycle()) {
        let Some(mut puzzle) = Puzzle::random(seed, units) else { continue };
        let mut random = Rng::with_seed(seed);
        puzzle.goals.clone_from(&puzzle.starts);
        for _ in 0..1000 {
            let unit = random.usize(..units);
            let to = random.choice(puzzle.pathfinder.neighbours(puzzle.goals[unit]));
            if let Some(to) = to.filter(|it| !puzzle.goals.contains(it)) {
                puzzle.goals[unit] = to;
            }
        }
        assert!(puzzle.is_solved_by_a_crowd(seed), "seed {seed}\n{}", puzzle.map);
    }
}

#[test]
fn a_crowd_saved_in_a_stand_off_goes_on_identically() {
    let puzzle = Puzzle::new("..~..", Diagonal::Never, &[[(0, 0), (4, 0)], [(4, 0), (1, 0)]]);
    let (mut crowd, mut copy) = (puzzle.crowd(0), puzzle.crowd(0));
    for _ in 0..TURNS {
        copy = postcard::from_bytes(&postcard::to_allocvec(&copy).unwrap()).unwrap();
        assert_eq!(copy.step(&puzzle.pathfinder), crowd.step(&puzzle.pathfinder));
        assert!(copy.iter().eq(crowd.iter()));
    }
}
