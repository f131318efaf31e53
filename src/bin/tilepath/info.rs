//! `tilepath info`.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;
use tilepath::{
    Finder, Grid, Point,
    formats::{Suggestion, TileMap},
    render::Picture,
};

use crate::{
    Outcome, image,
    level::{Map, MapArgs},
    tile::{Tile, is_unfit},
    write_json,
};

/// Describes a map and suggests how to mark its walls or, with marks, counts what they block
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
    /// With marks, how many tiles they block and how many thin walls they make.
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    thin_walls: Option<usize>,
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
    if let (Some(option), None, false) = (args.map.floor_option(), &args.image, args.json) {
        return Err(format!("info uses {option} only with --image or --json; leave it out").into());
    }
    let map = args.map.read()?;
    let (mut blocked, mut thin_walls) = (None, None);
    if args.map.has_marks() || args.image.is_some() {
        let pathfinder = args.map.level(map.clone(), Finder::default(), &[])?.pathfinder;
        if let Some(file) = &args.image {
            image::save(file, &Picture::new(&pathfinder))?;
        }
        if args.map.has_marks() {
            blocked =
                Some(pathfinder.bounds().points().filter(|&at| !pathfinder.can_stand(at)).count());
            thin_walls =
                Some(if let Map::Layers(map) = &map { map.thin_walls()?.len() } else { 0 });
        }
    } else if let Map::Layers(map) = &map {
        for warning in map.warnings() {
            eprintln!("note: {warning}");
        }
    }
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
            &Report {
                width,
                height,
                origin: bounds.origin(),
                layers: layers.collect(),
                blocked,
                thin_walls,
            },
        )?;
    } else {
        writeln!(out, "{width} x {height} tiles, from {bounds}")?;
        match &map {
            Map::Tiles(grid) => tiles(out, grid)?,
            Map::Layers(map) => contents(out, map)?,
        }
        match (blocked.zip(thin_walls), &map) {
            (Some((tiles, walls)), _) => {
                writeln!(out, "blocked: {tiles} tiles, and {walls} thin walls")?;
            }
            (None, Map::Layers(map)) => suggest(out, map, &args.map.file)?,
            (None, Map::Tiles(_)) => {}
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
    let object_layers =
        map.object_layers().map(|(name, count)| format!("{name:?}: {count} objects"));
    section(out, "object layers", object_layers)?;
    section(out, "properties", map.property_names().map(|name| format!("{name:?}")))?;
    let objects = map.objects().iter().filter_map(|object| {
        let label = [object.name(), object.class()].into_iter().find(|label| !label.is_empty())?;
        Some(format!("{label:?} at {}", map.tile_at(object.position())))
    });
    section(out, "objects", objects)?;
    section(out, "levels", map.level_names().map(|name| format!("{name:?}")))
}

fn suggest(out: &mut impl Write, map: &TileMap, file: &Path) -> io::Result<()> {
    let typed = |it: Suggestion| option(&it.mark.replace('_', "-"), it.argument.as_deref());
    let (weights, marks): (Vec<Suggestion>, Vec<Suggestion>) =
        map.suggestions().into_iter().partition(|it| it.mark == "weight_property");
    let levels = map.level_names().count();
    let project = project_near(file).filter(|_| levels == 0);
    let project = project.map(|path| option("project", Some(&path.to_string_lossy())));
    let world = (levels > 1).then(|| option("world", None));
    section(out, "likely weights, for finding paths", weights.into_iter().map(typed))?;
    section(out, "likely marks", marks.into_iter().map(typed).chain(project).chain(world))
}

/// A Tiled project in the map's folder, or in one of the nearest around it.
fn project_near(file: &Path) -> Option<PathBuf> {
    file.ancestors().skip(1).take(4).find_map(|folder| {
        let names = folder
            .join(".")
            .read_dir()
            .ok()?
            .filter_map(|it| Some(folder.join(it.ok()?.file_name())));
        names.filter(|path| path.extension().is_some_and(|it| it == "tiled-project")).min()
    })
}

/// An option as it is typed in a shell, where the argument stays text whatever it holds.
fn option(name: &str, argument: Option<&str>) -> String {
    let Some(text) = argument else { return format!("--{name}") };
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-./:=".contains(letter);
    let quoted = if text.contains(is_unfit) {
        format!(
            "$'{}'",
            text.bytes().flat_map(std::ascii::escape_default).map(char::from).collect::<String>()
        )
    } else if text.starts_with(char::is_alphanumeric) && text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    };
    format!("--{name}{}{quoted}", if text.starts_with('-') { '=' } else { ' ' })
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
