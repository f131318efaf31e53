//! `tilepath path`.

use std::io::Write;

use serde::Serialize;
use tilepath::{Error, Finder, Goal, Heuristic, NoPath, Path, Point};

use crate::{
    Fault, Outcome, draw, input,
    level::{Level, MapArgs},
    write_json,
};

/// Finds a path and draws it on the map
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    ends: Ends,
    /// astar, dijkstra, bfs, bibfs, dfs, jps or thetastar
    #[arg(long, value_name = "NAME", default_value_t)]
    finder: Finder,
    /// manhattan, euclidean, chebyshev, octile or zero [default: the tightest that is exact]
    #[arg(long, value_name = "NAME")]
    heuristic: Option<Heuristic>,
    /// If the goal cannot be reached, get as near to it as possible
    #[arg(long)]
    nearest: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// Where a path starts and ends.
#[derive(clap::Args)]
pub struct Ends {
    /// The start [default: the map's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = input::point)]
    from: Option<Point>,
    /// The goal; repeat it for the cheapest of several [default: the map's G]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = input::point)]
    to: Vec<Point>,
}

impl Ends {
    pub fn on(&self, level: &Level) -> Result<(Point, Goal<'static>), Fault> {
        let start = match (self.from, &level.starts[..]) {
            (Some(start), _) | (None, &[start]) => start,
            (None, []) => return Err("the map marks no start; give one with --from X,Y".into()),
            (None, [a, b, ..]) => {
                return Err(format!(
                    "the map marks a start at {a} and at {b}; choose with --from X,Y"
                )
                .into());
            }
        };
        let goals = if self.to.is_empty() { &level.goals } else { &self.to };
        if goals.is_empty() {
            return Err("the map marks no goal; give one with --to X,Y".into());
        }
        Ok((start, Goal::any_of(goals)))
    }
}

/// With no path, the numbers are null and the lists empty.
#[derive(Default, Serialize)]
struct Report {
    cost: Option<f64>,
    length: Option<f64>,
    waypoints: Vec<Point>,
    steps: Vec<Point>,
    expanded: Option<u64>,
    goal: Option<Point>,
    shortfall: Option<NoPath>,
}

impl From<&Path> for Report {
    fn from(path: &Path) -> Self {
        Self {
            cost: Some(path.cost()),
            length: Some(path.length()),
            waypoints: path.waypoints().to_vec(),
            steps: path.steps().collect(),
            expanded: Some(path.expanded()),
            goal: Some(path.goal()),
            shortfall: path.shortfall(),
        }
    }
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let mut level = args.map.load(args.finder)?;
    if let Some(heuristic) = args.heuristic {
        level.pathfinder.set_heuristic(heuristic);
    }
    let (start, goal) = args.ends.on(&level)?;
    let query = level.pathfinder.query();
    let query = if args.nearest { query.nearest() } else { query };
    let path = match query.find_path(start, goal) {
        Ok(path) => path,
        Err(Error::NoPath(cause)) => {
            if args.json {
                write_json(out, &Report { shortfall: Some(cause), ..Report::default() })?;
            }
            eprintln!("no path: {cause}");
            return Ok(false);
        }
        Err(error) => return Err(error.into()),
    };
    if args.json {
        write_json(out, &Report::from(&path))?;
    } else {
        draw::path(out, &level.glyphs, &path)?;
        let (end, cost, steps, expanded) =
            (path.end(), path.cost(), path.steps().count() - 1, path.expanded());
        writeln!(
            out,
            "{}: {start} to {end}, cost {cost:.3}, {steps} steps, {expanded} expanded",
            args.finder
        )?;
        if let Some(cause) = path.shortfall() {
            writeln!(out, "stops short of {}: {cause}", path.goal())?;
        }
    }
    Ok(true)
}
