//! A seeded random map, held both by the library and by the reference.

use fastrand::Rng;
use tilepath::{Diagonal, Finder, Floors, Grid, Hex, Link, Pathfinder, Rect, Tiling, Wrap};

use super::{
    reference::{At, Reference, tile_weight},
    shape::slope,
};

/// From this seed on, a trial with links may also have hexagons, seams, floors and slopes.
const SHAPED: u64 = 1_000_000;
/// From this one on, its tiles are diamonds.
const DIAMONDS: u64 = 2_000_000;

/// This many seeds for plain maps, and then a few more for maps of every shape.
pub fn seeds(count: u64) -> impl Iterator<Item = u64> {
    (0..count).chain(shaped_seeds(count))
}

pub fn shaped_seeds(count: u64) -> impl Iterator<Item = u64> {
    (SHAPED..SHAPED + count).chain(DIAMONDS..DIAMONDS + count / 4)
}

pub struct Trial {
    pub seed: u64,
    pub random: Rng,
    pub grid: Grid<char>,
    pub pathfinder: Pathfinder,
    pub reference: Reference,
    tiles: &'static [u8],
}

impl Drop for Trial {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let Reference { diagonal, size, diagonal_cost, .. } = self.reference;
            eprintln!("seed {}: {diagonal}, size {size}, diagonal cost {diagonal_cost}", self.seed);
            let Reference { hex, diamonds, wrap, floors, has_slopes, .. } = self.reference;
            eprintln!(
                "{hex:?}, diamonds {diamonds:?}, {wrap:?}, {floors} floors, slopes: {has_slopes}"
            );
            eprintln!(
                "{:?} from {}, {:?}",
                self.pathfinder,
                self.grid.bounds(),
                self.pathfinder.links()
            );
            self.grid.rows().for_each(|row| eprintln!("{}", row.iter().collect::<String>()));
        }
    }
}

impl Trial {
    /// Every 36 consecutive seeds cover each diagonal rule, size and kind of weights.
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (width, height) = match random.u8(..8) {
            0 => (random.usize(62..140), random.usize(3..9)),
            1 => (random.usize(3..9), random.usize(62..140)),
            _ => (random.usize(1..22), random.usize(1..22)),
        };
        Self::sized(seed, width, height)
    }

    pub fn sized(seed: u64, width: usize, height: usize) -> Self {
        let mut random = Rng::with_seed(!seed);
        let (diagonal, size) = (Diagonal::ALL[seed as usize % 4], [1, 2, 3][seed as usize / 4 % 3]);
        let size = if (seed / 36).is_multiple_of(2) { size } else { 1 };
        let tiles: &[u8] = [&b"##.."[..], b"##..3r", b"#.2579rt"][seed as usize / 12 % 3];
        let origin = (random.i32(-70..70), random.i32(-70..70));
        let clutter = [0.0, 0.05, 0.15, 0.35][random.usize(..4)] / f64::from(size * size);
        let noisy = tiles.len() > 6 && random.bool();
        let tile = |_| match () {
            () if random.f64() < clutter => '#',
            () if noisy => char::from(tiles[random.usize(1..tiles.len())]),
            () => '.',
        };
        let grid = Grid::from_fn(width, height, tile).unwrap().with_origin(origin).unwrap();
        let mut pathfinder =
            Pathfinder::with_weights(Finder::AStar, &grid, |tile| tile_weight(*tile));
        pathfinder.set_diagonal(diagonal);
        pathfinder.set_size(size as usize).unwrap();
        let reference = Reference::new(&grid, diagonal, size);
        let mut trial = Self { seed, random, grid, pathfinder, reference, tiles };
        for _ in 0..width * height / 40 {
            trial.edit();
        }
        trial
    }

    /// Also has links of every kind, and sometimes a diagonal cost.
    pub fn with_links(seed: u64) -> Self {
        let mut trial = if seed >= SHAPED { Self::shaped(seed) } else { Self::new(seed) };
        if trial.random.u8(..4) == 0 && trial.reference.hex.is_none() {
            trial.reference.diagonal_cost = [1.0, 1.5, 2.0][trial.random.usize(..3)];
            trial.pathfinder.set_diagonal_cost(trial.reference.diagonal_cost).unwrap();
            if trial.is_shaped() && trial.random.bool() {
                trial.reference.diagonal_cost = [2.25, 7.0][trial.random.usize(..2)];
                trial
                    .pathfinder
                    .set_last_resort_diagonal_cost(trial.reference.diagonal_cost)
                    .unwrap();
            }
        }
        for _ in 0..[0, 3, 12, 45][trial.random.usize(..4)] {
            trial.edit_links();
        }
        trial
    }

    fn shaped(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let hex = Hex::ALL.get(random.usize(..10)).copied();
        let wrap = Wrap::ALL.get(random.usize(..5)).copied();
        let diamonds = (seed >= DIAMONDS).then(|| Hex::ALL[random.usize(..4)]);
        let (hex, wrap) = if diamonds.is_some() { (None, None) } else { (hex, wrap) };
        let (floors, has_slopes) = ([1, 1, 1, 2, 3][random.usize(..5)], random.u8(..3) == 0);
        let (mut width, mut height) = match random.u8(..12) {
            0 => (random.usize(62..70), random.usize(5..7)),
            1 => (random.usize(5..7), random.usize(62..70) / floors),
            _ => (random.usize(5..18), random.usize(5..6 + 12 / floors)),
        };
        if let Some(hex) = hex.or(diamonds) {
            let staggered = if hex.is_pointy() { &mut height } else { &mut width };
            *staggered += *staggered % 2;
        }
        let mut trial = Self::sized(seed, width, height * floors);
        let origin = trial.grid.bounds().origin();
        let rows: Vec<Vec<char>> = trial.grid.rows().map(<[char]>::to_vec).collect();
        let floor = |rows: &[Vec<char>]| {
            Grid::from_rows(rows.to_vec()).unwrap().with_origin(origin).unwrap()
        };
        let house = Floors::new(rows.chunks(height).map(floor)).unwrap();
        trial.grid.replace(Grid::clone(&house)).unwrap();
        let size = if hex.or(diamonds).is_some() { 1 } else { trial.reference.size };
        let plain = Reference::new(&trial.grid, trial.reference.diagonal, size);
        trial.reference =
            Reference { hex, diamonds, wrap, floors: floors as i32, has_slopes, ..plain };
        trial.pathfinder = trial.fresh(&trial.grid);
        if has_slopes {
            trial.tiles = if trial.tiles.len() > 4 { b"#.,,::3r" } else { b"#.,:" };
            (0..width * height / 12).for_each(|_| trial.edit());
        }
        for _ in 1..floors * floors {
            let (a, b) = (trial.end(), trial.tile());
            if trial.pathfinder.add_link(Link::two_way(a, b, 1.5)).is_ok() {
                trial.reference.passages.extend([((a, b), 1.5), ((b, a), 1.5)]);
            }
        }
        trial
    }

    pub fn is_shaped(&self) -> bool {
        self.seed >= SHAPED
    }

    /// A pathfinder with the reference's rules and the trial's links, that has seen no edit.
    pub fn fresh(&self, grid: &Grid<char>) -> Pathfinder {
        let Reference { diagonal, diagonal_cost, size, hex, wrap, .. } = self.reference;
        let mut fresh = Pathfinder::with_weights(Finder::AStar, grid, |tile| tile_weight(*tile));
        fresh
            .set_tiling(self.reference.diamonds.map_or(Tiling::Squares, Tiling::Diamonds))
            .unwrap();
        if self.reference.has_slopes {
            fresh.set_step_cost(grid, |from, to| slope(*from, *to)).unwrap();
        }
        fresh.set_diagonal(diagonal);
        fresh.set_size(size as usize).unwrap();
        fresh
            .set_diagonal_cost(diagonal_cost)
            .or_else(|_| fresh.set_last_resort_diagonal_cost(diagonal_cost))
            .unwrap();
        fresh.set_wrap(wrap).unwrap();
        fresh.set_hex(hex).unwrap();
        fresh.add_links(self.pathfinder.links().into_iter().rev()).unwrap();
        fresh
    }

    pub fn tile(&mut self) -> At {
        let origin = self.grid.bounds().origin();
        let (width, height) = (self.grid.width() as i32, self.grid.height() as i32);
        (origin.x + self.random.i32(0..width), origin.y + self.random.i32(0..height))
    }

    /// Usually a position that the unit can stand on, but now and then a wall or off the map.
    pub fn end(&mut self) -> At {
        let mut at = self.tile();
        match self.random.u8(..24) {
            0 => return (at.0 + self.random.i32(-30..30), at.1 + self.random.i32(-30..30)),
            1..4 => return at,
            _ => {}
        }
        for _ in 0..20 {
            if !self.reference.can_stand(at) {
                at = self.tile();
            }
        }
        at
    }

    /// Changes a tile, a few tiles or a patch.
    pub fn edit(&mut self) {
        let tile = char::from(self.tiles[self.random.usize(..self.tiles.len())]);
        let at = self.tile();
        match self.random.u8(..4) {
            0 => self
                .grid
                .fill(Rect::new(at, self.random.usize(1..7), self.random.usize(1..4)), tile),
            1 => {
                let edits = [(at, tile), (self.tile(), '.'), (self.tile(), tile)];
                self.grid.set_many(edits)
            }
            _ => self.grid.set(at, tile),
        }
        .unwrap();
        self.reference.grid = self.grid.clone();
    }

    /// Adds a link, or removes one.
    pub fn edit_links(&mut self) {
        let (a, far, cost) =
            (self.tile(), self.tile(), [0.0, 0.5, 3.0, 20.0][self.random.usize(..4)]);
        let mut step = [(1, 0), (0, 1), (-1, 0), (0, -1)][self.random.usize(..4)];
        if self.reference.hex.or(self.reference.diamonds).is_some() {
            let touching = self.reference.around(a).filter(|it| !it.1).map(|it| it.0);
            step = self.random.choice(touching.collect::<Vec<At>>()).unwrap();
        }
        let (beside, reference) = (self.reference.shift(a, step), &mut self.reference);
        let link = match self.random.u8(..8) {
            0 if a != far => {
                reference.passages.insert((a, far), cost);
                Link::one_way(a, far, cost)
            }
            1 if a != far => {
                reference.passages.extend([((a, far), cost), ((far, a), cost)]);
                Link::two_way(a, far, cost)
            }
            2 if self.seed % 5 < 3 => {
                reference.arrows.insert(a, step);
                let is_inside = self.grid.bounds().contains(beside);
                Link::one_way_tile(a, if is_inside { beside } else { (a.0 + step.0, a.1 + step.1) })
            }
            3..7 if self.grid.bounds().contains(beside) => {
                reference.walls.extend([(a, beside), (beside, a)]);
                Link::thin_wall(a, beside)
            }
            _ => return self.remove_link(),
        };
        self.pathfinder.add_link(link).unwrap();
    }

    pub fn remove_link(&mut self) {
        let Some(link) = self.random.choice(self.pathfinder.links()) else { return };
        assert!(self.pathfinder.remove_link(link));
        let reference = &mut self.reference;
        let was_there = match link {
            Link::OneWay { from, to, .. } => {
                reference.passages.remove(&(from.into(), to.into())).is_some()
            }
            Link::TwoWay { a, b, .. } => [(a, b), (b, a)]
                .iter()
                .all(|&(a, b)| reference.passages.remove(&(a.into(), b.into())).is_some()),
            Link::ThinWall { a, b, .. } => {
                [(a, b), (b, a)].iter().all(|&(a, b)| reference.walls.remove(&(a.into(), b.into())))
            }
            Link::OneWayTile { at, .. } => reference.arrows.remove(&at.into()).is_some(),
            _ => false,
        };
        assert!(was_there);
    }

    /// The finders that have a meaning under this trial's diagonal cost.
    pub fn finders(&self) -> Vec<Finder> {
        Finder::ALL
            .iter()
            .copied()
            .filter(|&finder| finder != Finder::ThetaStar || self.has_real_lengths())
            .collect()
    }

    pub fn has_real_lengths(&self) -> bool {
        self.reference.hex.is_none()
            && self.reference.diagonal_cost.to_bits() == std::f64::consts::SQRT_2.to_bits()
    }
}
