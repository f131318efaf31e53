//! `tilepath info`.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;
use tilepath::{
    Finder, Grid, Point,
    formats::{Loader, Suggestion, TileMap},
    render::Picture,
};

use crate::{
    Outcome,
    advice::{option, typed, worded},
    image,
    level::{Map, MapArgs, print_notes},
    tile::Tile,
    write_json,
};

/// The most kinds of tile, or of object, that are listed.
const MAX_LISTED: usize = 40;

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
        print_notes(map);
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
            (None, Map::Layers(map)) => suggest(out, map, &args.map)?,
            (None, Map::Tiles(_)) => {}
        }
    }
    Ok(true)
}

fn tiles(out: &mut impl Write, grid: &Grid<Tile>) -> io::Result<()> {
    let mut counts: BTreeMap<Tile, usize> = BTreeMap::new();
    grid.rows().flatten().for_each(|&tile| *counts.entry(tile).or_default() += 1);
    let lines = counts.iter().map(|(tile, &count)| (count, format!("{tile}: {count}")));
    section(out, "tiles", commonest(lines.collect()))
}

/// The lines as they are or, if they are many, those with the greatest counts.
fn commonest(mut lines: Vec<(usize, String)>) -> impl Iterator<Item = String> {
    let more = lines.len().checked_sub(MAX_LISTED).filter(|&more| more > 0);
    if more.is_some() {
        lines.sort_by_key(|line| std::cmp::Reverse(line.0));
    }
    let shown = lines.into_iter().take(MAX_LISTED).map(|line| line.1);
    shown.chain(more.map(|more| format!("and {more} more kinds")))
}

/// Gathers the items of each name, in the order in which the names first come.
fn by_name<'a, T>(
    items: impl Iterator<Item = (&'a str, T)>,
) -> impl Iterator<Item = (&'a str, Vec<T>)> {
    let (mut places, mut groups) = (BTreeMap::new(), Vec::new());
    for (name, item) in items {
        let place = *places.entry(name).or_insert_with(|| {
            groups.push((name, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups.into_iter()
}

/// One line for each name or class.
fn objects(map: &TileMap) -> impl Iterator<Item = String> {
    let labelled = map.objects().iter().filter_map(|object| {
        let label = [object.name(), object.class()].into_iter().find(|label| !label.is_empty())?;
        Some((label, map.tile_at(object.position())))
    });
    let lines = by_name(labelled).map(|(label, tiles)| match tiles[..] {
        [only] => (1, format!("{label:?} at {only}")),
        _ => (tiles.len(), format!("{label:?} at {} and {} more", tiles[0], tiles.len() - 1)),
    });
    commonest(lines.collect())
}

/// Names are quoted and escaped, so that none can steer the terminal.
fn contents(out: &mut impl Write, map: &TileMap) -> io::Result<()> {
    let layers = by_name(map.layers().iter().map(|it| (it.name(), it))).map(|(name, alike)| {
        let (layer, count) = (alike[0], alike.iter().map(|it| it.cells().count()).sum::<usize>());
        if alike.len() > 1 {
            return format!("{name:?}: {count} cells filled, in {} layers", alike.len());
        }
        let hidden = if layer.is_visible() { "" } else { ", hidden" };
        let values: BTreeSet<u32> = layer.cells().map(|cell| cell.value).collect();
        let named =
            values.iter().filter_map(|&it| Some(format!("; {it} is {:?}", layer.value_name(it)?)));
        let (width, height, named) =
            (layer.bounds().width(), layer.bounds().height(), named.take(8).collect::<String>());
        format!("{name:?}: {count} of {width} x {height} cells filled{hidden}{named}")
    });
    section(out, "layers", layers)?;
    let object_layers = by_name(map.object_layers())
        .map(|(name, counts)| format!("{name:?}: {} objects", counts.iter().sum::<usize>()));
    section(out, "object layers", object_layers)?;
    section(out, "properties", map.property_names().map(|name| format!("{name:?}")))?;
    section(out, "objects", objects(map))?;
    section(out, "levels", map.level_names().map(|name| format!("{name:?}")))
}

/// The marks that a loader's map suggests, and that map with them.
fn suggested(
    loader: Loader<'_>,
    map: &TileMap,
) -> (Vec<Suggestion>, Result<TileMap, tilepath::Error>) {
    let marks = map.suggestions();
    let marked = marks.iter().fold(loader, Loader::apply).open();
    (marks, marked)
}

fn suggest(out: &mut impl Write, map: &TileMap, args: &MapArgs) -> io::Result<()> {
    let levels = map.level_names().count();
    let (mut marks, mut marked) = suggested(args.loader(), map);
    let grid_of =
        |map: &Result<TileMap, tilepath::Error>| map.as_ref().map_err(Clone::clone)?.grid();
    let (mut grid, mut project) = (grid_of(&marked), None);
    // A project is worth naming only if it changes something.
    if let Some(path) =
        project_near(&args.file).filter(|_| levels == 0 && args.editor.project.is_none())
        && let Ok(with_project) = args.loader().project(&path).open()
    {
        let (other_marks, other) = suggested(args.loader().project(&path), &with_project);
        let other_grid = grid_of(&other);
        if other_marks != marks || other_grid != grid {
            (marks, marked, grid) = (other_marks, other, other_grid);
            project = Some(option("project", &path.to_string_lossy()));
        }
    }
    let (weights, marks): (Vec<Suggestion>, Vec<Suggestion>) =
        marks.into_iter().partition(|it| it.mark == "weight_property");
    if levels > 1 {
        writeln!(out, "this is one level; --level chooses another, and --world joins them")?;
    }
    section(out, "likely weights, for finding paths", weights.iter().map(typed))?;
    match grid.and_then(|grid| Ok((grid, marked?.thin_walls()?.len()))) {
        _ if marks.is_empty() => writeln!(out, "no name, property or shape looks like a wall")?,
        Ok((grid, thin_walls)) => {
            let blocked = grid.rows().flatten().filter(|tile| tile.is_none()).count();
            let all = grid.width() * grid.height();
            writeln!(
                out,
                "the marks below block {blocked} of {all} tiles, and make {thin_walls} thin walls"
            )?;
        }
        Err(fault) => eprintln!("note: the likely marks cannot be counted: {}", worded(&fault)),
    }
    section(out, "likely marks", marks.iter().map(typed).chain(project))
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
