//! `tilepath path`.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use serde::Serialize;
use tilepath::{Error, Finder, Heuristic, NoPath, Path, Point, render::Picture};

use crate::{Outcome, draw, ends::Ends, image, level::MapArgs, prepare, trace::Tracer, write_json};

/// Finds a path and draws it on the map
#[derive(clap::Args)]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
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
    /// Of the cheapest paths, take the one nearest to the straight line
    #[arg(long)]
    ruler: bool,
    /// Spend seconds on tables first, to answer far sooner
    #[arg(long)]
    prepare: bool,
    /// Print a table of the frontier after each visit; with --json, to standard error
    #[arg(long)]
    trace: bool,
    /// Draw the map, the tiles explored and the path in an .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = image::file)]
    image: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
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
    let (mut level, trip) = args.ends.load(&args.map, args.finder)?;
    if let Some(heuristic) = args.heuristic {
        level.pathfinder.set_heuristic(heuristic);
    }
    if args.prepare {
        prepare::run(&mut level.pathfinder)?;
    }
    let (start, goal) = (trip.start, trip.goal());
    let query = level.pathfinder.query();
    let query = if args.nearest { query.nearest() } else { query };
    let query = if args.ruler { query.ruler() } else { query };
    let answer = if args.trace {
        let mut aside = BufWriter::new(io::stderr());
        let mut tracer = Tracer::new(if args.json { &mut aside } else { out }, args.finder);
        let answer = query.trace(start, goal, |visit| tracer.show(visit));
        tracer.finish()?;
        answer
    } else {
        query.find_path(start, goal)
    };
    if let (Some(file), Ok(_) | Err(Error::NoPath(_))) = (&args.image, &answer) {
        let map = Picture::new(&level.pathfinder);
        image::save(file, &image::search(map, &query, &trip, args.finder, answer.as_ref().ok()))?;
    }
    let path = match answer {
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
        draw::path(out, &level.glyphs, level.pathfinder.hex(), &path)?;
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
