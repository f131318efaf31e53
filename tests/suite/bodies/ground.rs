//! A plain statement of where a disc may go. It shares no code with the library.

use std::f64::consts::{FRAC_PI_2, PI};

use fastrand::Rng;
use tilepath::{Finder, Grid, Pathfinder, Point};

pub type At = [f64; 2];

pub fn distance(a: At, b: At) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn between(a: At, b: At, share: f64) -> At {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

fn distance_to_line(at: At, a: At, b: At) -> f64 {
    let along = (at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1]);
    distance(at, between(a, b, (along / distance(a, b).powi(2).max(1e-300)).clamp(0.0, 1.0)))
}

/// The shares of a line at which it meets a line of the grid, its ends included, in order.
pub fn cuts(a: At, b: At) -> Vec<f64> {
    let mut cuts = vec![0.0, 1.0];
    for (from, to) in a.into_iter().zip(b).filter(|(from, to)| (from - to).abs() > 1e-12) {
        let lines = from.min(to).ceil() as i32..=from.max(to).floor() as i32;
        cuts.extend(lines.map(|line| (f64::from(line) - from) / (to - from)));
    }
    cuts.sort_by(f64::total_cmp);
    cuts
}

/// Whether a disc that slides from `a` to `b` keeps off a thin wall.
fn keeps_off_thin_wall(a: At, b: At, radius: f64, [c, d]: [At; 2]) -> bool {
    let side =
        |a: At, b: At, at: At| (b[0] - a[0]) * (at[1] - a[1]) - (b[1] - a[1]) * (at[0] - a[0]);
    let crosses = side(a, b, c) * side(a, b, d) <= 0.0 && side(c, d, a) * side(c, d, b) < 0.0;
    let gaps =
        [(a, c, d), (b, c, d), (c, a, b), (d, a, b)].map(|it| distance_to_line(it.0, it.1, it.2));
    !crosses && gaps.iter().all(|&gap| gap > radius - 2e-9)
}

pub struct Ground {
    pub thin_walls: Vec<[At; 2]>,
    pub grid: Grid<char>,
    pub pathfinder: Pathfinder,
    pub random: Rng,
}

impl Ground {
    /// Scattered walls or blocks of them, at an origin that may be negative.
    pub fn new(seed: u64, most_side: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        let (width, height) = (random.usize(1..=most_side), random.usize(1..=most_side));
        let (share, block) = ([0.03, 0.1, 0.2, 0.35][random.usize(..4)], random.i32(1..=3));
        let walls: Vec<bool> = (0..width * height).map(|_| random.f64() < share).collect();
        let tile = |at: Point| {
            if walls[(at.y / block) as usize * width + (at.x / block) as usize] { '#' } else { '.' }
        };
        let origin = (random.i32(-9..3), random.i32(-9..3));
        let grid = Grid::from_fn(width, height, tile).unwrap().with_origin(origin).unwrap();
        Self {
            pathfinder: Pathfinder::new(Finder::AStar, &grid, '.'),
            grid,
            random,
            thin_walls: Vec::new(),
        }
    }

    pub fn tile(&mut self) -> Point {
        let origin = self.grid.bounds().origin();
        let (x, y) =
            (self.random.usize(..self.grid.width()), self.random.usize(..self.grid.height()));
        Point::new(origin.x + x as i32, origin.y + y as i32)
    }

    /// Often on a line of the grid or in line with its corners, where rounding matters most.
    pub fn position(&mut self) -> At {
        let (tile, kind) = (self.tile(), self.random.u8(..4));
        [tile.x, tile.y].map(|it| match kind {
            0 => f64::from(it) + 0.5,
            1 => f64::from(it) + f64::from(self.random.u8(..=2)) / 2.0,
            2 => f64::from(it) + f64::from(self.random.u8(..=10)) / 10.0,
            _ => f64::from(it) + self.random.f64(),
        })
    }

    pub fn edit(&mut self) {
        let (tile, letter) = (self.tile(), if self.random.bool() { '#' } else { '.' });
        self.grid.set(tile, letter).unwrap();
    }

    fn is_wall(&self, x: i32, y: i32) -> bool {
        self.grid.get((x, y)) != Some(&'.')
    }

    /// Whether the four squares at a lattice point are walls, in reading order.
    fn walls_at(&self, x: i32, y: i32) -> [bool; 4] {
        [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(dx, dy)| self.is_wall(x + dx, y + dy))
    }

    fn is_pinch(&self, at: At) -> bool {
        let [x, y] = at.map(f64::round);
        let walls = self.walls_at(x as i32, y as i32);
        distance(at, [x, y]) < 1e-9
            && matches!(walls, [true, false, false, true] | [false, true, true, false])
    }

    fn is_on_floor(&self, [x, y]: At) -> bool {
        let near = |it: f64| [it - 1e-9, it + 1e-9].map(|it| it.floor() as i32);
        near(x).into_iter().any(|x| near(y).into_iter().any(|y| !self.is_wall(x, y)))
    }

    /// Cuts the line where it crosses the grid, and looks at each cut and each piece.
    fn sees(&self, a: At, b: At) -> bool {
        let slips = |at: At| self.is_pinch(at) && distance(at, a).min(distance(at, b)) > 1e-9;
        cuts(a, b).windows(2).all(|pair| {
            self.is_on_floor(between(a, b, pair[0].midpoint(pair[1])))
                && !slips(between(a, b, pair[0]))
        })
    }

    /// Whether a disc can slide from `a` to `b`.
    pub fn is_clear(&self, a: At, b: At, radius: f64) -> bool {
        let span = |axis: usize| {
            (a[axis].min(b[axis]) - radius).floor() as i32
                ..=(a[axis].max(b[axis]) + radius).floor() as i32
        };
        let keeps_off = |x: f64, y: f64| {
            let corners = [[x, y], [x + 1.0, y], [x, y + 1.0], [x + 1.0, y + 1.0]];
            let from_end =
                |at: At| distance(at, [at[0].clamp(x, x + 1.0), at[1].clamp(y, y + 1.0)]);
            let gaps = corners.into_iter().map(|it| distance_to_line(it, a, b));
            gaps.chain([from_end(a), from_end(b)]).all(|gap| gap > radius - 2e-9)
        };
        self.sees(a, b)
            && self.thin_walls.iter().all(|&wall| keeps_off_thin_wall(a, b, radius, wall))
            && (radius == 0.0
                || span(1)
                    .all(|y| span(0).all(|x| !self.is_wall(x, y) || keeps_off(x.into(), y.into()))))
    }

    pub fn can_walk(&self, points: &[At], radius: f64) -> bool {
        let inner = points.get(1..points.len() - 1).unwrap_or_default();
        points.windows(2).all(|ends| self.is_clear(ends[0], ends[1], radius))
            && !inner.iter().any(|&at| self.is_pinch(at))
    }

    /// Each convex corner, with the angle at which its free quarter begins.
    pub fn corners(&self) -> Vec<(At, f64)> {
        let corner = |at: Point| {
            let walls = self.walls_at(at.x, at.y);
            let wall = walls.iter().position(|&it| it)?;
            (walls.iter().filter(|&&it| it).count() == 1)
                .then(|| ([at.x.into(), at.y.into()], [0.0, FRAC_PI_2, -FRAC_PI_2, PI][wall]))
        };
        self.grid.bounds().points().filter_map(corner).collect()
    }

    /// The corners or, for a disc, those of polygons of 32 sides round them and the ends of thin walls.
    pub fn places_round_corners(&self, radius: f64) -> Vec<At> {
        let (sides, step) = (if radius > 0.0 { 8 } else { 1 }, FRAC_PI_2 / 8.0);
        let tips = self.thin_walls.as_flattened().iter();
        let quarters = tips.flat_map(|&at| [0.0, FRAC_PI_2, -FRAC_PI_2, PI].map(|it| (at, it)));
        let mut places = Vec::new();
        for ([x, y], first) in self.corners().into_iter().chain(quarters) {
            let reach = radius / (step / 2.0).cos();
            let angles = (0..sides).map(|side| first + (f64::from(side) + 0.5) * step);
            places.extend(angles.map(|angle| [x + reach * angle.cos(), y + reach * angle.sin()]));
        }
        places
    }

    /// The least length in the visibility graph of those places. That is a way that the disc can
    /// go, and seldom 0.4% above the least.
    pub fn shortest(&self, start: At, goal: At, radius: f64) -> Option<f64> {
        let nodes = [vec![start, goal], self.places_round_corners(radius)].concat();
        let mut open: Vec<(f64, At)> = nodes[1..].iter().map(|&at| (f64::INFINITY, at)).collect();
        open.retain(|&(_, at)| self.is_clear(at, at, radius));
        let (mut length, mut at) = (0.0, start);
        while distance(at, goal) > 0.0 {
            for (best, next) in &mut open {
                if length + distance(at, *next) < *best && self.is_clear(at, *next, radius) {
                    *best = length + distance(at, *next);
                }
            }
            let rank = |it: usize| open[it].0 + distance(open[it].1, goal);
            let least = (0..open.len()).min_by(|&a, &b| rank(a).total_cmp(&rank(b)))?;
            (length, at) = Some(open.swap_remove(least)).filter(|it| it.0.is_finite())?;
        }
        Some(length)
    }
}
