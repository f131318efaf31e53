//! `tilepath compare`.

use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use serde::Serialize;
use tilepath::{
    Error, Finder, Heuristic, Path, Pathfinder,
    render::{Picture, Sheet},
};

use crate::{
    Outcome,
    ends::{Ends, Trip},
    image,
    level::MapArgs,
    write_json,
};

/// A finder's time is its best of this many runs, or of as many as start within `PATIENCE`.
const RUNS: usize = 25;
const PATIENCE: Duration = Duration::from_millis(100);

/// Runs every finder on one query, and shows them side by side
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    ends: Ends,
    /// manhattan, euclidean, chebyshev, octile or zero [default: the tightest that is exact]
    #[arg(long, value_name = "NAME")]
    heuristic: Option<Heuristic>,
    /// Draw a panel for each finder in an .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = image::file)]
    image: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    finders: Vec<Row>,
}

/// With no path, all but the time are null.
#[derive(Serialize)]
struct Row {
    finder: Finder,
    cost: Option<f64>,
    steps: Option<usize>,
    expanded: Option<u64>,
    time_us: f64,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let (level, trip) = args.ends.load(&args.map, Finder::default())?;
    let mut pathfinder = level.pathfinder;
    if let Some(heuristic) = args.heuristic {
        pathfinder.set_heuristic(heuristic);
    }
    let map = args.image.as_ref().map(|_| Picture::new(&pathfinder));
    let (mut rows, mut panels, mut failure) = (Vec::new(), Vec::new(), None);
    let is_hexagonal = pathfinder.hex().is_some();
    for &finder in Finder::ALL.iter().filter(|&&it| it != Finder::ThetaStar || !is_hexagonal) {
        pathfinder.set_finder(finder);
        let path = match pathfinder.find_path(trip.start, trip.goal()) {
            Ok(path) => Some(path),
            Err(Error::NoPath(cause)) => {
                failure = Some(cause);
                None
            }
            Err(error) => return Err(error.into()),
        };
        let path = path.as_ref();
        rows.push(Row {
            finder,
            cost: path.map(Path::cost),
            steps: path.map(|path| path.steps().count() - 1),
            expanded: path.map(Path::expanded),
            time_us: best_time(&pathfinder, &trip).as_secs_f64() * 1e6,
        });
        panels.extend(
            map.clone().map(|map| image::search(map, &pathfinder.query(), &trip, finder, path)),
        );
    }
    if let Some(file) = &args.image {
        image::save_sheet(file, &Sheet::new(panels))?;
    }
    if args.json {
        write_json(out, &Report { finders: rows })?;
    } else {
        table(out, &rows)?;
    }
    Ok(failure.inspect(|cause| eprintln!("no path: {cause}")).is_none())
}

fn best_time(pathfinder: &Pathfinder, trip: &Trip) -> Duration {
    let began = Instant::now();
    let time = |_| {
        let (goal, clock) = (trip.goal(), Instant::now());
        drop(std::hint::black_box(pathfinder.find_path(trip.start, goal)));
        clock.elapsed()
    };
    let runs = (0..RUNS).take_while(|&run| run == 0 || began.elapsed() < PATIENCE);
    runs.map(time).min().unwrap_or_default()
}

fn table(out: &mut impl Write, rows: &[Row]) -> std::io::Result<()> {
    writeln!(
        out,
        "{:<10} {:>12} {:>8} {:>9} {:>12}",
        "finder", "cost", "steps", "expanded", "time (us)"
    )?;
    for Row { finder, cost, steps, expanded, time_us } in rows {
        let cells = [
            cost.map(|cost| format!("{cost:.3}")),
            steps.map(|steps| steps.to_string()),
            expanded.map(|expanded| expanded.to_string()),
        ];
        let [cost, steps, expanded] = cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
        writeln!(out, "{finder:<10} {cost:>12} {steps:>8} {expanded:>9} {time_us:>12.1}")?;
    }
    Ok(())
}
