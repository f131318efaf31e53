//! `tilepath crowd`.

use std::{
    collections::HashMap,
    io::{self, IsTerminal, Write},
    path::PathBuf,
    time::Duration,
};

use serde::Serialize;
use tilepath::{Crowd, Finder, Grid, Pathfinder, Point, formats::ScenarioRow};

use crate::{Fault, Outcome, input, level::MapArgs, write_json};

const FRAME: Duration = Duration::from_millis(60);

/// Moves the units of a scenario to their goals together, with no collision
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// A Moving AI .scen file, with a row for each unit
    #[arg(value_name = "SCEN")]
    scenario: PathBuf,
    /// How many rows to take, from the first
    #[arg(long, value_name = "N")]
    units: usize,
    /// The most turns to play; it ends sooner once all have arrived or come to rest
    #[arg(long, value_name = "N", default_value_t = 1000)]
    turns: usize,
    /// Breaks ties between equally good moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print every unit's position on each turn as JSON, the starts first, and how many arrived
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    turns: Vec<Vec<Point>>,
    /// How many units are on their goals at the end.
    arrived: usize,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let level = args.map.load(Finder::default())?;
    let (pathfinder, file) = (&level.pathfinder, args.scenario.display());
    if pathfinder.size() > 1 {
        return Err("--size cannot be used with crowd, whose pathfinder's size is 1".into());
    }
    let scenario = input::scenario(&args.scenario, pathfinder)?;
    let (units, all) = (args.units, scenario.rows());
    let too_few = || format!("{file}: --units is {units}, but there are {} rows", all.len());
    let rows = all.get(..units).ok_or_else(too_few)?;
    let mut crowd = Crowd::new(args.seed);
    for row in rows {
        let unit = crowd.add(pathfinder, row.start);
        crowd.set_goal(unit.map_err(|it| format!("{file}: line {}: {it}", row.line))?, row.goal)?;
    }
    let turns = play(crowd, pathfinder, rows, args.turns)?;
    let arrived = arrived(rows, &turns[turns.len() - 1]);
    if args.json {
        write_json(out, &Report { turns, arrived })?;
    } else {
        show(out, &level.glyphs, rows, &turns)?;
        if arrived < units {
            let cause =
                if turns.len() > args.turns { "--turns ran out" } else { "all are at rest" };
            writeln!(out, "{} of {units} units have not arrived: {cause}", units - arrived)?;
        }
    }
    let stranded = rows.iter().find(|row| !pathfinder.can_reach(row.start, row.goal));
    if let Some(ScenarioRow { line, start, goal, .. }) = stranded {
        eprintln!("no path: {file}: line {line}: {goal} cannot be reached from {start}");
    }
    Ok(stranded.is_none())
}

fn play(
    mut crowd: Crowd,
    pathfinder: &Pathfinder,
    rows: &[ScenarioRow],
    most: usize,
) -> Result<Vec<Vec<Point>>, Fault> {
    let positions = |crowd: &Crowd| crowd.iter().map(|(_, at)| at).collect::<Vec<Point>>();
    let (mut turns, mut still) = (vec![positions(&crowd)], 0);
    while turns.len() <= most && arrived(rows, &turns[turns.len() - 1]) < rows.len() {
        still = if crowd.step(pathfinder)? == 0 { still + 1 } else { 0 };
        turns.push(positions(&crowd));
        if crowd.is_at_rest() {
            turns.truncate(turns.len() - still);
            break;
        }
    }
    Ok(turns)
}

fn arrived(rows: &[ScenarioRow], positions: &[Point]) -> usize {
    rows.iter().zip(positions).filter(|(row, at)| row.goal == **at).count()
}

/// Plays the turns in a terminal. A pipe or file gets the last alone, as plain text.
fn show(
    out: &mut impl Write,
    glyphs: &Grid<char>,
    rows: &[ScenarioRow],
    turns: &[Vec<Point>],
) -> io::Result<()> {
    let is_live = io::stdout().is_terminal();
    for (turn, positions) in
        turns.iter().enumerate().skip(if is_live { 0 } else { turns.len() - 1 })
    {
        let goals = rows.iter().map(|row| (row.goal, 'x'));
        let units = rows.iter().zip(positions);
        let units = units.map(|(row, &at)| (at, if row.goal == at { 'O' } else { 'o' }));
        let marks: HashMap<Point, char> = goals.chain(units).collect();
        if is_live {
            // Each frame is drawn over the last, from the top of the screen.
            write!(out, "{}\x1b[H", if turn == 0 { "\x1b[2J" } else { "" })?;
        }
        let mut tiles = glyphs.iter().map(|(at, glyph)| marks.get(&at).unwrap_or(glyph));
        for _ in 0..glyphs.height() {
            writeln!(out, "{}", tiles.by_ref().take(glyphs.width()).collect::<String>())?;
        }
        let (arrived, all) = (arrived(rows, positions), rows.len());
        writeln!(
            out,
            "turn {turn}: {arrived} of {all} units on their goals (O; o is on its way to an x)  "
        )?;
        if is_live {
            out.flush()?;
            std::thread::sleep(FRAME);
        }
    }
    Ok(())
}
