//! A colony of 200 that digs rock, hauls the stone, and builds roads and walls with it.
//!
//! The map changes on nearly every tick. It is played twice, to show what keeping it prepared saves.

use std::time::{Duration, Instant};

use fastrand::Rng;
use tilepath::{Error, Finder, Goal, Grid, Pathfinder, Point, Rect};

const SIDE: i32 = 192;
const TICKS: usize = 1500;

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Soil,
    Mud,
    Road,
    Rock,
    Wall,
}

#[derive(Clone, Copy)]
enum Job {
    Dig(Point),
    /// Carries a stone there, and makes this of it.
    Build(Point, Ground),
}

struct Colonist {
    at: Point,
    job: Option<Job>,
    /// The steps still to take, the next last.
    steps: Vec<Point>,
}

struct Colony {
    grid: Grid<Ground>,
    pathfinder: Pathfinder,
    colonists: Vec<Colonist>,
    /// What is still to be built, the next last.
    plans: Vec<(Point, Ground)>,
    random: Rng,
    /// The time spent on paths and edits, and how many of each there were.
    spent: Duration,
    paths: usize,
    edits: usize,
}

impl Colony {
    fn new() -> Result<Self, Error> {
        let mut random = Rng::with_seed(1);
        let mut grid = Grid::from_fn(SIDE as usize, SIDE as usize, |_| Ground::Soil)?;
        for ground in [Ground::Mud, Ground::Mud, Ground::Rock].repeat(50) {
            let corner = (random.i32(0..SIDE), random.i32(0..SIDE));
            grid.fill(Rect::new(corner, random.usize(4..18), random.usize(4..18)), ground)?;
        }
        let square = Rect::new((SIDE / 2 - 10, SIDE / 2 - 5), 20, 10);
        grid.fill(square, Ground::Soil)?;
        let roads = (0..SIDE).flat_map(|n| [(n, SIDE / 2), (SIDE / 2, n), (n, SIDE / 4)]);
        let fences = (40..SIDE - 40).filter(|n| n % 8 != 0).flat_map(|n| [(n, 30), (n, SIDE - 30)]);
        let plans = fences.map(|at| (at, Ground::Wall)).chain(roads.map(|at| (at, Ground::Road)));
        let pathfinder = Pathfinder::with_weights(Finder::AStar, &grid, |ground| match ground {
            Ground::Road => Some(0.6),
            Ground::Soil => Some(1.0),
            Ground::Mud => Some(3.0),
            Ground::Rock | Ground::Wall => None,
        });
        Ok(Self {
            colonists: square
                .points()
                .map(|at| Colonist { at, job: None, steps: vec![] })
                .collect(),
            plans: plans.map(|(at, ground)| (at.into(), ground)).collect(),
            grid,
            pathfinder,
            random,
            spent: Duration::ZERO,
            paths: 0,
            edits: 0,
        })
    }

    fn tick(&mut self) -> Result<(), Error> {
        for number in 0..self.colonists.len() {
            let colonist = &mut self.colonists[number];
            match (colonist.steps.pop(), colonist.job) {
                (Some(next), _) if self.pathfinder.neighbours(colonist.at).contains(&next) => {
                    colonist.at = next;
                }
                // Something has been built in the way.
                (Some(_), Some(job)) => self.send(number, job),
                (_, Some(Job::Dig(rock))) if self.grid.get(rock) == Some(&Ground::Rock) => {
                    self.edit(rock, Ground::Soil)?;
                    self.colonists[number].job = None;
                    if let Some((site, ground)) = self.plans.pop() {
                        self.send(number, Job::Build(site, ground));
                    }
                }
                (_, Some(Job::Build(site, ground))) => {
                    self.edit(site, ground)?;
                    self.colonists[number].job = None;
                }
                _ => {
                    let tile = Point::new(self.random.i32(0..SIDE), self.random.i32(0..SIDE));
                    if self.grid.get(tile) == Some(&Ground::Rock) {
                        self.send(number, Job::Dig(tile));
                    }
                }
            }
        }
        Ok(())
    }

    /// A job that cannot be reached, such as the middle of a rock, is dropped.
    fn send(&mut self, number: usize, job: Job) {
        let (colonist, Job::Dig(tile) | Job::Build(tile, _)) = (&mut self.colonists[number], job);
        let clock = Instant::now();
        let query = self.pathfinder.query().leave_blocked_start();
        let path = query.find_path(colonist.at, Goal::next_to(tile)).ok();
        (self.spent, self.paths) =
            (self.spent + clock.elapsed(), self.paths + usize::from(path.is_some()));
        colonist.job = path.is_some().then_some(job);
        colonist.steps = path.iter().flat_map(|path| path.steps().skip(1)).collect();
        colonist.steps.reverse();
        // One who has been walled in steps out at once.
        if !self.pathfinder.can_stand(colonist.at) {
            colonist.at = colonist.steps.pop().unwrap_or(colonist.at);
        }
    }

    fn edit(&mut self, tile: Point, ground: Ground) -> Result<(), Error> {
        let clock = Instant::now();
        self.grid.set(tile, ground)?;
        (self.spent, self.edits) = (self.spent + clock.elapsed(), self.edits + 1);
        Ok(())
    }

    /// One character for every 2 x 4 tiles: the rarest thing there.
    fn draw(&self) {
        let signs =
            [(Ground::Wall, '+'), (Ground::Road, '='), (Ground::Rock, '#'), (Ground::Mud, '~')];
        let sign = |area: Rect| {
            let holds = |ground: Ground| area.points().any(|at| self.grid.get(at) == Some(&ground));
            let is_peopled = self.colonists.iter().any(|colonist| area.contains(colonist.at));
            if is_peopled {
                '@'
            } else {
                signs.iter().find(|it| holds(it.0)).map_or(' ', |it| it.1)
            }
        };
        for y in (0..SIDE).step_by(4) {
            println!(
                "{}",
                (0..SIDE).step_by(2).map(|x| sign(Rect::new((x, y), 2, 4))).collect::<String>()
            );
        }
    }
}

fn main() -> Result<(), Error> {
    for (name, is_kept) in [("kept prepared", true), ("unprepared", false)] {
        let mut colony = Colony::new()?;
        if is_kept {
            colony.pathfinder.keep_prepared()?;
        }
        (0..TICKS).try_for_each(|_| colony.tick())?;
        if is_kept {
            colony.draw();
        }
        let Colony { spent, paths, edits, .. } = colony;
        println!("{name}: {paths} paths and {edits} edits in {TICKS} ticks took {spent:.0?}");
    }
    Ok(())
}
