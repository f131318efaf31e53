//! The `tilepath` command. It uses the library through its public API alone.

mod advice;
mod changing;
mod compare;
mod crowd;
mod draw;
mod editor;
mod ends;
mod field;
mod graph;
mod image;
mod info;
mod input;
mod level;
mod movement;
mod path;
mod prepare;
mod replay;
mod scen;
mod tile;
mod trace;
mod walk;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

/// Finds paths on tile maps. Exits 0 with a path, 1 with none, and 2 on bad input.
#[derive(Parser)]
#[command(name = "tilepath", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Path(path::Args),
    Walk(walk::Args),
    Scen(scen::Args),
    Replay(replay::Args),
    Field(field::Args),
    Crowd(crowd::Args),
    Graph(graph::Args),
    Info(info::Args),
    Compare(compare::Args),
}

/// Whether the answer was yes (exit 0) or no (exit 1). An error is bad input (exit 2).
type Outcome = Result<bool, Fault>;
type Fault = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = match Cli::parse().command {
        Command::Path(args) => path::run(&args, &mut out),
        Command::Walk(args) => walk::run(&args, &mut out),
        Command::Scen(args) => scen::run(&args, &mut out),
        Command::Replay(args) => replay::run(&args, &mut out),
        Command::Field(args) => field::run(&args, &mut out),
        Command::Crowd(args) => crowd::run(&args, &mut out),
        Command::Graph(args) => graph::run(&args, &mut out),
        Command::Info(args) => info::run(&args, &mut out),
        Command::Compare(args) => compare::run(&args, &mut out),
    };
    match outcome.and_then(|yes| Ok(out.flush().map(|()| yes)?)) {
        Ok(yes) => ExitCode::from(u8::from(!yes)),
        Err(fault) if fault.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(fault) => {
            let message = fault.downcast_ref().map_or_else(|| fault.to_string(), advice::worded);
            eprintln!("error: {message}");
            ExitCode::from(2)
        }
    }
}

/// A reader such as `head` has seen enough, which is no fault of ours.
fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
