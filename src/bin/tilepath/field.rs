//! `tilepath field`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use serde::Serialize;
use tilepath::{Error, Field, Finder, Goal, Grid, Pathfinder, Point, render::Picture};

use crate::{
    Outcome, draw, ends, image,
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
        show(out, &level.glyphs, &level.pathfinder, field)?;
    }
    Ok(field.is_some())
}

fn show(
    out: &mut impl Write,
    glyphs: &Grid<char>,
    pathfinder: &Pathfinder,
    field: &Field,
) -> io::Result<()> {
    draw::tiles(out, glyphs.bounds(), pathfinder.hex(), |at| match field.cost(at) {
        Some(_) => arrow(pathfinder, at, field.next_step(at).unwrap_or(at)),
        None => *glyphs.get(at).unwrap_or(&' '),
    })?;
    let costs = glyphs.bounds().points().filter_map(|at| field.cost(at));
    let (reached, dearest) = (costs.clone().count(), costs.fold(0.0, f64::max));
    writeln!(out, "{reached} tiles reach a goal, the furthest at cost {dearest:.3}")
}

fn arrow(pathfinder: &Pathfinder, at: Point, next: Point) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', 'G', '→'], ['↙', '↓', '↘']];
    // Only a link leads further than a neighbour.
    if pathfinder.distance(at, next).is_none_or(|distance| distance > 1.5) {
        return '*';
    }
    // A neighbour that seems far away is across the seam.
    let is_far = |offset: i32| offset.abs() > 1 && pathfinder.wrap().is_some();
    let offset = <[i32; 2]>::from(next - at).map(|it| if is_far(it) { -it.signum() } else { it });
    let [from, to] = [at, at + Point::from(offset)].map(|tile| pathfinder.tiling().centre_of(tile));
    let [dx, dy] = [0, 1].map(|axis| (((to[axis] - from[axis]) * 2.0).round() as i32).signum());
    ARROWS[(dy + 1) as usize][(dx + 1) as usize]
}
