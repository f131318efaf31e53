//! The map, the journeys and the edits, which are the same for every plug-in.

use std::collections::HashSet;

use bevy_tilepath::prelude::{Finder, Grid, Pathfinder, Point, TileRect};

pub const SIDE: usize = 256;
pub const AGENTS: usize = 1_000;
pub const FRAMES: usize = 1_200;
/// In tiles a second, at 60 frames a second.
pub const SPEED: f32 = 30.0;
/// A wall that is built stands for this many frames.
const LIFE: usize = 120;

pub struct Scene {
    /// True where a tile is open.
    pub grid: Grid<bool>,
    pub journeys: Vec<Trip>,
    /// For each frame, the tiles that it opens or closes.
    pub edits: Vec<Vec<(Point, bool)>>,
}

pub struct Trip {
    pub start: Point,
    pub goal: Point,
    /// The length of a shortest path before any edit.
    pub shortest: f64,
}

impl Scene {
    /// Buildings of up to 12 x 12 on open ground, and `walls` new walls of one tile in each frame.
    pub fn new(walls: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let tile = |random: &mut fastrand::Rng| {
            Point::new(random.i32(0..SIDE as i32), random.i32(0..SIDE as i32))
        };
        let mut closed = HashSet::new();
        for _ in 0..400 {
            let building =
                TileRect::new(tile(&mut random), random.usize(1..=12), random.usize(1..=12));
            closed.extend(building.points());
        }
        let grid =
            Grid::from_fn(SIDE, SIDE, |at| !closed.contains(&at)).expect("the size is small");

        let pathfinder = Pathfinder::new(Finder::Jps, &grid, true);
        let mut journeys = Vec::new();
        while journeys.len() < AGENTS {
            let (start, goal) = (tile(&mut random), tile(&mut random));
            if let Some(path) = pathfinder.find_path(start, goal).ok().filter(|_| start != goal) {
                journeys.push(Trip { start, goal, shortest: path.length() });
            }
        }

        // No wall is built on a building, a goal or a tile that has had one.
        closed.extend(journeys.iter().map(|it| it.goal));
        let mut edits = vec![Vec::new(); FRAMES + LIFE];
        for frame in 0..FRAMES {
            let tiles = std::iter::repeat_with(|| tile(&mut random));
            for at in tiles.filter(|&at| closed.insert(at)).take(walls) {
                edits[frame].push((at, false));
                edits[frame + LIFE].push((at, true));
            }
        }
        edits.truncate(FRAMES);
        Self { grid, journeys, edits }
    }
}
