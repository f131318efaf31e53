//! Times walks beside the `polyanya` crate, and beside the `pathfinding` crate's A* on tiles.
//!
//! Usage: polyanya MAP... Each is a Moving AI map with its scenario in MAP.scen. About 200 rows,
//! spread evenly, are asked between tile centres, and the median of three passes counts. A disc
//! is asked a tenth of them.

use std::{
    collections::BTreeSet,
    error::Error,
    hint::black_box,
    time::{Duration, Instant},
};

use polyanya::{Mesh, Triangulation, geo};
use tilepath::{Finder, Grid, Pathfinder, Point, formats::Scenario};

type Tile = (i32, i32);

const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = 6_074_001_000;
const STEPS: [Tile; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// The tiles that can be reached from one.
struct Region {
    width: i32,
    height: i32,
    open: Vec<bool>,
}

impl Region {
    fn new(pathfinder: &Pathfinder, from: Point) -> Self {
        let bounds = pathfinder.bounds();
        let open = bounds.points().map(|at| pathfinder.can_reach(from, at)).collect();
        Self { width: bounds.width() as i32, height: bounds.height() as i32, open }
    }

    fn holds(&self, (x, y): Tile) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && self.open[(y * self.width + x) as usize]
    }

    fn astar(&self, start: Tile, goal: Tile) -> Option<u64> {
        let successors = |&(x, y): &Tile| {
            STEPS.into_iter().filter_map(move |(dx, dy)| {
                let (to, straight) = ((x + dx, y + dy), dx == 0 || dy == 0);
                let legal =
                    self.holds(to) && (straight || self.holds((to.0, y)) && self.holds((x, to.1)));
                legal.then_some((to, if straight { STRAIGHT } else { DIAGONAL }))
            })
        };
        let octile = |&(x, y): &Tile| {
            let (dx, dy) = (u64::from(x.abs_diff(goal.0)), u64::from(y.abs_diff(goal.1)));
            dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
        };
        pathfinding::prelude::astar(&start, successors, octile, |&at| at == goal).map(|it| it.1)
    }

    /// The corners of each outline, the outer one first.
    fn outlines(&self) -> Vec<geo::LineString<f32>> {
        let beside = |(x, y): Tile, side: usize| (x + STEPS[side % 4].0, y + STEPS[side % 4].1);
        let tiles = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        let mut edges: BTreeSet<(Tile, usize)> =
            tiles.flat_map(|tile| (0..4).map(move |side| (tile, side))).collect();
        edges.retain(|&(tile, side)| self.holds(tile) && !self.holds(beside(tile, side)));
        let mut outlines = Vec::new();
        let mut first = edges.iter().copied().find(|edge| edge.1 == 2);
        while let Some((mut tile, mut side)) = first {
            let mut corners = Vec::new();
            while edges.remove(&(tile, side)) {
                let (ahead, (dx, dy)) = (beside(tile, side + 1), STEPS[4 + side]);
                let corner = ((tile.0 + (dx + 1) / 2) as f32, (tile.1 + (dy + 1) / 2) as f32);
                let before = side;
                (tile, side) = match (self.holds(ahead), self.holds(beside(ahead, side))) {
                    (false, _) => (tile, (side + 1) % 4),
                    (true, false) => (ahead, side),
                    (true, true) => (beside(ahead, side), (side + 3) % 4),
                };
                corners.extend((side != before).then_some(corner));
            }
            outlines.push(corners.into());
            first = edges.first().copied();
        }
        outlines
    }

    /// Made as the crate's manual advises: triangulated, merged and baked.
    fn mesh(&self) -> (Mesh, Duration) {
        let mut holes = self.outlines();
        let polygon = geo::Polygon::new(holes.remove(0), holes);
        let clock = Instant::now();
        let mut mesh = Triangulation::from_geo_polygon(polygon).as_navmesh();
        mesh.merge_polygons();
        mesh.bake();
        (mesh, clock.elapsed())
    }
}

/// The mean microseconds of a query, in the median of three passes.
fn time<T>(trips: &[[Tile; 2]], ask: impl Fn(Tile, Tile) -> T) -> f64 {
    let mut passes = [(); 3].map(|()| {
        let clock = Instant::now();
        trips.iter().for_each(|&[start, goal]| drop(black_box(ask(start, goal))));
        clock.elapsed().as_secs_f64() * 1e6 / trips.len() as f64
    });
    passes.sort_by(f64::total_cmp);
    passes[1]
}

fn centre((x, y): Tile) -> [f64; 2] {
    [f64::from(x) + 0.5, f64::from(y) + 0.5]
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut ratios, mut levels) = (Vec::new(), Vec::new());
    for file in std::env::args().skip(1) {
        let grid = Grid::from_moving_ai(&std::fs::read_to_string(&file)?)?;
        let scenario = Scenario::from_moving_ai(&std::fs::read_to_string(format!("{file}.scen"))?)?;
        let (pathfinder, rows) = (Pathfinder::new(Finder::AStar, &grid, ".GS"), scenario.rows());
        let region = Region::new(&pathfinder, rows.last().ok_or("the scenario is empty")?.start);
        let spread = rows.iter().step_by((rows.len() / 200).max(1));
        let mut trips: Vec<[Tile; 2]> =
            spread.map(|row| [row.start.into(), row.goal.into()]).collect();
        trips.retain(|trip| region.holds(trip[0]));

        let walk = |start, goal, radius| pathfinder.find_walk(centre(start), centre(goal), radius);
        let baseline = time(&trips, |start, goal| region.astar(start, goal));
        let point = time(&trips, |start, goal| walk(start, goal, 0.0));
        let few: Vec<[Tile; 2]> = trips.iter().copied().skip(5).step_by(10).collect();
        let (disc, ratio) = (time(&few, |start, goal| walk(start, goal, 0.4)), baseline / point);
        println!("{file}: {} rows", trips.len());
        println!(
            "  A* {baseline:.0} us, walk {point:.0} us ({ratio:.1}x), radius 0.4 {disc:.0} us"
        );
        ratios.push(ratio);
        levels.push((file, pathfinder, region, trips));
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("walks are {mean:.1} times as fast as A*, by geometric mean");

    for (file, pathfinder, region, trips) in levels {
        let (mesh, building) = region.mesh();
        let place = |tile: Tile| polyanya::Coords::on_mesh(centre(tile).map(|it| it as f32).into());
        let theirs = |start, goal| mesh.path(place(start), place(goal)).map(|it| it.length);
        println!("{file}: polyanya's mesh {building:.2?}");
        let (mut longer, mut shorter) = (0, 0);
        for &[start, goal] in &trips {
            let ours = pathfinder.find_walk(centre(start), centre(goal), 0.0)?.length();
            let excess = theirs(start, goal).map_or(f64::INFINITY, f64::from) - ours;
            longer += u32::from(excess > 0.02);
            shorter += u32::from(excess < -0.02);
        }
        println!("  {:.0} us; {longer} longer or missing, {shorter} shorter", time(&trips, theirs));
    }
    Ok(())
}
