//! `tilepath field`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use serde::Serialize;
use tilepath::{Error, Field, Finder, Goal, Grid, Point, render::Picture};

use crate::{
    Outcome, ends, image,
    level::{GOAL, MapArgs},
    write_json,
};

/// Works out the cost to a goal from every tile, and draws the way there
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The goal, or the name of objects; repeat it for the cheapest of several [default: G, or Goal]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<String>,
    /// Draw the costs and the ways in an .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = image::file)]
    image: Option<PathBuf>,
    /// Print the costs as JSON, row by row, with null where there is no way
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    costs: Vec<Vec<Option<f64>>>,
    /// The tile that the first cost is for.
    origin: Point,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let level = args
        .map
        .load_with_ends(Finder::default(), if args.to.is_empty() { &[GOAL] } else { &[] })?;
    let goals = &ends::goals(&level, &args.to)?;
    let field = match level.pathfinder.field(Goal::any_of(goals)) {
        Ok(field) => Some(field),
        Err(Error::NoPath(cause)) => {
            eprintln!("no path: {cause}");
            None
        }
        Err(error) => return Err(error.into()),
    };
    if let Some(file) = &args.image {
        let picture = Picture::new(&level.pathfinder)
            .field(|at| field.as_ref()?.cost(at))
            .arrows(|at| field.as_ref()?.next_step(at));
        image::save(file, &goals.iter().fold(picture, Picture::goal))?;
    }
    if args.json {
        let bounds = level.pathfinder.bounds();
        let mut costs = bounds.points().map(|at| field.as_ref()?.cost(at));
        let rows = (0..bounds.height()).map(|_| costs.by_ref().take(bounds.width()).collect());
        write_json(out, &Report { costs: rows.collect(), origin: bounds.origin() })?;
    } else if let Some(field) = &field {
        draw(out, &level.glyphs, field)?;
    }
    Ok(field.is_some())
}

fn draw(out: &mut impl Write, glyphs: &Grid<char>, field: &Field) -> io::Result<()> {
    let (mut reached, mut dearest) = (0, 0.0_f64);
    for (at, &glyph) in glyphs.iter() {
        let cost = field.cost(at);
        reached += usize::from(cost.is_some());
        dearest = dearest.max(cost.unwrap_or(0.0));
        write!(out, "{}", if cost.is_some() { arrow(at, field.next_step(at)) } else { glyph })?;
        if glyphs.get((at.x + 1, at.y)).is_none() {
            writeln!(out)?;
        }
    }
    writeln!(out, "{reached} tiles reach a goal, the furthest at cost {dearest:.3}")
}

fn arrow(at: Point, next: Option<Point>) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', 'G', '→'], ['↙', '↓', '↘']];
    let next = next.unwrap_or(at);
    let row = ARROWS.get((next.y - at.y + 1) as usize);
    // Only a link leads further than a neighbour.
    row.and_then(|row| row.get((next.x - at.x + 1) as usize)).copied().unwrap_or('*')
}
