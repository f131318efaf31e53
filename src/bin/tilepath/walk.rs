//! `tilepath walk`.

use std::{io::Write, path::PathBuf};

use serde::Serialize;
use tilepath::{Error, Finder, Point, Walk, render::Picture};

use crate::{Outcome, image, level::MapArgs, write_json};

/// Finds the cheapest way for a disc, at any angle and between any positions
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The start; the middle of the tile 3,1 is 3.5,1.5
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = position)]
    from: [f64; 2],
    /// The goal
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = position)]
    to: [f64; 2],
    /// How far to keep from every wall, in tiles
    #[arg(long, value_name = "R", allow_hyphen_values = true, default_value_t = 0.0)]
    radius: f64,
    /// Draw the map and the walk in an .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = image::file)]
    image: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// With no walk, the list is empty and the length and the cost are null.
#[derive(Serialize)]
struct Report<'a> {
    points: &'a [[f64; 2]],
    length: Option<f64>,
    cost: Option<f64>,
    /// The entrance and the exit of each link taken.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    links: Vec<(Point, Point)>,
}

fn position(text: &str) -> Result<[f64; 2], &'static str> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    let pair = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    pair.map(Into::into).ok_or("write a position as X,Y with a point for decimals, such as 3.5,-1")
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    let pathfinder = args.map.load(Finder::default())?.pathfinder;
    if pathfinder.size() > 1 {
        return Err("--size cannot be used with walk; give the unit a --radius".into());
    }
    let walk = match pathfinder.find_walk(args.from, args.to, args.radius) {
        Ok(walk) => Some(walk),
        Err(Error::NoPath(cause)) => {
            eprintln!("no path: {cause}");
            None
        }
        Err(error) => return Err(error.into()),
    };
    let (points, length) =
        (walk.as_ref().map_or(&[][..], Walk::points), walk.as_ref().map(Walk::length));
    if let Some(file) = &args.image {
        let title = length.map_or("no path".to_owned(), |it| format!("length {it:.2}"));
        let parts = walk.iter().flat_map(Walk::parts);
        let picture =
            parts.fold(Picture::new(&pathfinder).title(&title), |it, part| it.line(part.to_vec()));
        image::save(file, &picture.disc(args.from, args.radius).disc(args.to, args.radius))?;
    }
    if args.json {
        let links = walk.iter().flat_map(Walk::links).collect();
        write_json(out, &Report { points, length, cost: walk.as_ref().map(Walk::cost), links })?;
    } else if let Some(walk) = &walk {
        points.iter().try_for_each(|[x, y]| writeln!(out, "{x:.3}, {y:.3}"))?;
        writeln!(out, "length {:.3}\ncost {:.3}", walk.length(), walk.cost())?;
    }
    Ok(walk.is_some())
}
