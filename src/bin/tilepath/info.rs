//! `tilepath info`.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    path::PathBuf,
};

use serde::Serialize;
use tilepath::{Finder, Grid, Point, formats::TileMap, render::Picture};

use crate::{
    Outcome, image,
    level::{Map, MapArgs},
    tile::Tile,
    write_json,
};

/// Describes a map: its size, and its tiles or its layers, properties, objects and levels
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// Draw the map's walls and weights in an .svg or .png file
    #[arg(long, value_name = "FILE", value_parser = image::file)]
    image: Option<PathBuf>,
    /// Print the size, origin and layers as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    width: usize,
    height: usize,
    /// The top left tile.
    origin: Point,
    layers: Vec<LayerReport<'a>>,
}

#[derive(Serialize)]
struct LayerReport<'a> {
    name: &'a str,
    nonempty: usize,
}

pub fn run(args: &Args, out: &mut impl Write) -> Outcome {
    if let Some(option) = args.map.movement.first_given() {
        return Err(format!("info moves no unit, so {option} has no effect; leave it out").into());
    }
    if let (Some(option), None) = (args.map.floor_option(), &args.image) {
        return Err(format!("info uses {option} only with --image; leave it out").into());
    }
    if let Some(file) = &args.image {
        image::save(file, &Picture::new(&args.map.load(Finder::default())?.pathfinder))?;
    }
    let map = args.map.read()?;
    let (bounds, layers) = match &map {
        Map::Tiles(grid) => (grid.bounds(), &[][..]),
        Map::Layers(map) => (map.bounds(), map.layers()),
    };
    let (width, height) = (bounds.width(), bounds.height());
    if args.json {
        let layers =
            layers.iter().map(|it| LayerReport { name: it.name(), nonempty: it.cells().count() });
        write_json(
            out,
            &Report { width, height, origin: bounds.origin(), layers: layers.collect() },
        )?;
    } else {
        writeln!(out, "{width} x {height} tiles, from {bounds}")?;
        match &map {
            Map::Tiles(grid) => tiles(out, grid)?,
            Map::Layers(map) => contents(out, map)?,
        }
    }
    Ok(true)
}

fn tiles(out: &mut impl Write, grid: &Grid<Tile>) -> io::Result<()> {
    let mut counts: BTreeMap<Tile, usize> = BTreeMap::new();
    grid.rows().flatten().for_each(|&tile| *counts.entry(tile).or_default() += 1);
    section(out, "tiles", counts.iter().map(|(tile, count)| format!("{tile}: {count}")))
}

/// Names are quoted and escaped, so that none can steer the terminal.
fn contents(out: &mut impl Write, map: &TileMap) -> io::Result<()> {
    let layers = map.layers().iter().map(|layer| {
        let (name, count, bounds) = (layer.name(), layer.cells().count(), layer.bounds());
        let hidden = if layer.is_visible() { "" } else { ", hidden" };
        let values: BTreeSet<u32> = layer.cells().map(|cell| cell.value).collect();
        let named =
            values.iter().filter_map(|&it| Some(format!("; {it} is {:?}", layer.value_name(it)?)));
        let (width, height, named) =
            (bounds.width(), bounds.height(), named.take(8).collect::<String>());
        format!("{name:?}: {count} of {width} x {height} cells filled{hidden}{named}")
    });
    section(out, "layers", layers)?;
    section(out, "properties", map.property_names().map(|name| format!("{name:?}")))?;
    let objects = map.objects().iter().filter_map(|object| {
        let label = [object.name(), object.class()].into_iter().find(|label| !label.is_empty())?;
        Some(format!("{label:?} at {}", map.tile_at(object.position())))
    });
    section(out, "objects", objects)?;
    section(out, "levels", map.level_names().map(|name| format!("{name:?}")))
}

fn section(
    out: &mut impl Write,
    heading: &str,
    lines: impl Iterator<Item = String>,
) -> io::Result<()> {
    for (place, line) in lines.enumerate() {
        if place == 0 {
            writeln!(out, "{heading}:")?;
        }
        writeln!(out, "  {line}")?;
    }
    Ok(())
}
