//! `tilepath replay`.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    time::Instant,
};

use serde::Serialize;
use tilepath::{Error, Finder, Grid, Pathfinder, Point};

use crate::{
    Fault, Outcome,
    changing::{self, Action, Command, Scenario},
    write_json,
};

/// Replays the edits and queries of a Grid-based Path Planning Competition scenario, and times them
#[derive(clap::Args)]
pub struct Args {
    /// A .scen file of version 2, with its patch file beside it
    #[arg(value_name = "SCEN")]
    scenario: PathBuf,
    /// Make tile T walkable at weight N; '.' is floor, and other tiles block
    #[arg(long, value_name = "T=N", value_parser = weight, allow_hyphen_values = true)]
    weight: Vec<(char, f64)>,
    /// astar, dijkstra, bfs, bibfs, dfs, jps or thetastar
    #[arg(long, value_name = "NAME", default_value_t)]
    finder: Finder,
    /// Keep tables that follow the edits, to answer far sooner
    #[arg(long)]
    keep_prepared: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    costs: Vec<Option<f64>>,
    ticks_us: Vec<f64>,
    setup_s: f64,
    prepared_bytes: usize,
    prepared_shortfall: usize,
}

fn weight(text: &str) -> Result<(char, f64), String> {
    let pair = text
        .rsplit_once('=')
        .and_then(|(tile, weight)| tile.parse().ok().zip(weight.trim().parse().ok()));
    pair.ok_or_else(|| "write a weight as one character, = and a number, such as m=3".to_owned())
}

fn read<T>(file: &Path, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T, String> {
    let text = fs::read_to_string(file).map_err(|cause| cause.to_string());
    text.and_then(|text| parse(&text))
        .map_err(|cause| format!("{}: {cause}", file.display().to_string().escape_debug()))
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let scenario = read(&args.scenario, Scenario::parse)?;
    let folder = args.scenario.parent().unwrap_or(Path::new(""));
    let patches = read(&folder.join(&scenario.patch_file), changing::patches)?;
    scenario.check(&patches).map_err(|cause| format!("{}: {cause}", args.scenario.display()))?;
    let report = replay(args, scenario.map, &patches, &scenario.commands)?;
    if args.json {
        write_json(out, &report)?;
        return Ok(true);
    }
    let listed = scenario.commands.iter().filter_map(|command| match command.action {
        Action::Query { cost, .. } => Some(cost.max(0.0)),
        Action::Patch(..) => None,
    });
    let differ = listed
        .zip(&report.costs)
        .filter(|(listed, found)| (found.unwrap_or(0.0) - listed).abs() > 0.001);
    let (queries, pathless) =
        (report.costs.len(), report.costs.iter().filter(|it| it.is_none()).count());
    writeln!(
        out,
        "{queries} queries, {pathless} with no path, {} unlike the listed cost",
        differ.count()
    )?;
    let ticks = report.ticks_us.len();
    let mean = report.ticks_us.iter().fold(0.0, |sum, it| sum + it) / ticks.max(1) as f64;
    let worst = report.ticks_us.iter().copied().fold(0.0, f64::max);
    writeln!(
        out,
        "{}: {ticks} ticks of {:.3} ms, the worst {:.3} ms",
        args.finder,
        mean / 1e3,
        worst / 1e3
    )?;
    writeln!(
        out,
        "set up in {:.2} s, with {:.1} MB prepared",
        report.setup_s,
        report.prepared_bytes as f64 / 1e6
    )?;
    if report.prepared_shortfall > 0 {
        writeln!(
            out,
            "tables for the whole map would take {:.1} MB more",
            report.prepared_shortfall as f64 / 1e6
        )?;
    }
    Ok(true)
}

fn replay(
    args: &Args,
    mut grid: Grid<char>,
    patches: &[Grid<char>],
    commands: &[Command],
) -> Result<Report, Fault> {
    let lay = |grid: &mut Grid<char>, number: usize, at: Point| {
        grid.set_many(patches[number].iter().map(|(offset, &tile)| (at + offset, tile)))
    };
    let clock = Instant::now();
    let first_query = commands.iter().position(|it| matches!(it.action, Action::Query { .. }));
    let (setup, play) = commands.split_at(first_query.unwrap_or(commands.len()));
    for command in setup {
        if let Action::Patch(number, at) = command.action {
            lay(&mut grid, number, at)?;
        }
    }
    let floor = args.weight.iter().all(|it| it.0 != '.').then_some(('.', 1.0));
    let weights: Vec<(char, f64)> = args.weight.iter().copied().chain(floor).collect();
    let mut pathfinder = Pathfinder::try_new(args.finder, &grid, weights)?;
    if args.keep_prepared {
        pathfinder.keep_prepared()?;
    }
    let (setup_s, mut prepared_bytes) =
        (clock.elapsed().as_secs_f64(), pathfinder.prepared_bytes());

    let (mut costs, mut ticks_us) = (Vec::new(), Vec::new());
    for tick in play.chunk_by(|a, b| a.bucket == b.bucket) {
        let clock = Instant::now();
        for command in tick {
            match command.action {
                Action::Patch(number, at) => lay(&mut grid, number, at)?,
                Action::Query { start, goal, .. } => {
                    costs.push(match pathfinder.find_path(start, goal) {
                        Ok(path) => Some(path.cost()),
                        Err(Error::NoPath(_)) => None,
                        Err(error) => return Err(error.into()),
                    });
                }
            }
        }
        ticks_us.push(clock.elapsed().as_secs_f64() * 1e6);
        prepared_bytes = prepared_bytes.max(pathfinder.prepared_bytes());
    }
    Ok(Report {
        costs,
        ticks_us,
        setup_s,
        prepared_bytes,
        prepared_shortfall: pathfinder.prepared_shortfall(),
    })
}
