//! `tilepath scen`.

use std::{
    hint::black_box,
    io::Write,
    num::NonZeroU32,
    path::PathBuf,
    time::{Duration, Instant},
};

use indicatif::ProgressBar;
use serde::Serialize;
use tilepath::{Error, Finder, Pathfinder, Point, formats::ScenarioRow};

use crate::{Fault, Outcome, input, level::MapArgs, prepare, write_json};

/// Some scenarios list their costs to two decimals.
const TOLERANCE: f64 = 0.01;
/// Rows between looks at the clock and the progress bar.
const BATCH: usize = 64;

/// Checks and times every query of a Moving AI scenario; exits 1 if a cost is wrong
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// A Moving AI .scen file for that map
    #[arg(value_name = "SCEN")]
    scenario: PathBuf,
    /// astar, dijkstra, bfs, bibfs, dfs, jps or thetastar
    #[arg(long, value_name = "NAME", default_value_t)]
    finder: Finder,
    /// Spend seconds on tables first, to answer far sooner
    #[arg(long)]
    prepare: bool,
    /// Also time collecting every step of each path
    #[arg(long)]
    steps: bool,
    /// Time this many passes, and report the best
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroU32,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    costs: Vec<Option<f64>>,
    mean_us: f64,
    load_s: f64,
    #[serde(flatten)]
    prepared: Option<prepare::Report>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let clock = Instant::now();
    let mut pathfinder = args.map.load(args.finder)?.pathfinder;
    let load_s = clock.elapsed().as_secs_f64();
    let scenario = input::scenario(&args.scenario, &pathfinder)?;
    let rows = scenario.rows();
    let prepared = args.prepare.then(|| prepare::run(&mut pathfinder)).transpose()?;

    let bar = ProgressBar::new(rows.len() as u64 * u64::from(args.repeat.get()));
    let (mut costs, mut best) = (Vec::with_capacity(rows.len()), Duration::MAX);
    for _ in 0..args.repeat.get() {
        best = best.min(pass(&pathfinder, rows, args.steps, &mut costs, &bar)?);
    }
    bar.finish_and_clear();
    let report = Report {
        costs,
        mean_us: best.as_secs_f64() * 1e6 / rows.len().max(1) as f64,
        load_s,
        prepared,
    };

    let is_checked = args.map.is_standard()
        && matches!(args.finder, Finder::AStar | Finder::Dijkstra | Finder::Jps);
    let answers = rows.iter().zip(&report.costs);
    let wrong: Vec<_> =
        answers.filter(|&(row, &cost)| is_checked && !agrees(&pathfinder, row, cost)).collect();
    for (row, cost) in wrong.iter().take(10) {
        let found = cost.map_or("no path".to_owned(), |cost| cost.to_string());
        eprintln!(
            "line {}: the scenario lists {}, but {} finds {found}",
            row.line, row.cost, args.finder
        );
    }
    if args.json {
        write_json(out, &report)?;
    } else {
        let pathless = report.costs.iter().filter(|cost| cost.is_none()).count();
        let verdict = if is_checked {
            format!("{} wrong", wrong.len())
        } else {
            "not compared, as the listed costs are for the cheapest path under the default rules"
                .to_owned()
        };
        writeln!(out, "{} rows, {pathless} with no path, {verdict}", rows.len())?;
        writeln!(
            out,
            "{}: {:.2} us a query, after {load_s:.3} s to load",
            args.finder, report.mean_us
        )?;
        if let Some(prepare::Report { prepare_s, prepared_bytes }) = prepared {
            writeln!(
                out,
                "prepared in {prepare_s:.2} s and {:.1} MB",
                prepared_bytes as f64 / 1e6
            )?;
        }
    }
    Ok(wrong.is_empty())
}

/// Answers every row into `costs`, and gives the time that the queries took.
fn pass(
    pathfinder: &Pathfinder,
    rows: &[ScenarioRow],
    with_steps: bool,
    costs: &mut Vec<Option<f64>>,
    bar: &ProgressBar,
) -> Result<Duration, Fault> {
    costs.clear();
    let mut spent = Duration::ZERO;
    for batch in rows.chunks(BATCH) {
        let clock = Instant::now();
        for row in batch {
            costs.push(match pathfinder.find_path(row.start, row.goal) {
                Ok(path) => {
                    if with_steps {
                        black_box(path.steps().collect::<Vec<Point>>());
                    }
                    Some(path.cost())
                }
                Err(Error::NoPath(_)) => None,
                Err(error) => return Err(error.into()),
            });
        }
        spent += clock.elapsed();
        bar.inc(batch.len() as u64);
    }
    Ok(spent)
}

/// The published files list 0 for an unreachable goal, and some have ends on blocked tiles.
fn agrees(pathfinder: &Pathfinder, row: &ScenarioRow, found: Option<f64>) -> bool {
    let has_blocked_end = !pathfinder.can_stand(row.start) || !pathfinder.can_stand(row.goal);
    has_blocked_end || (found.unwrap_or(0.0) - row.cost).abs() <= TOLERANCE
}
