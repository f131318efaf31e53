//! Tiled's `.world` files, which say where several maps lie.

use regex_lite::Regex;
use serde::Deserialize;

use super::{assets::folder_of, project::Project, read_map};
use crate::{
    Error, Rect,
    formats::editor::{Affine, Contents, Files, MAX_CELLS, Pair, printable},
    limits,
    types::json,
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Placed>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Placed {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// Places each file of the world's folder by two numbers in its name.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

impl Pattern {
    fn maps(&self, files: Files<'_>) -> Result<Vec<Placed>, Error> {
        let regex = Regex::new(&self.regexp).ok().filter(|it| it.captures_len() == 3);
        let regex = regex.ok_or_else(|| {
            Error::invalid(format!(
                "the pattern {:?} is not a regular expression with two groups, for x and y",
                self.regexp
            ))
        })?;
        let placed = |file_name: String| {
            let found = regex.captures(&file_name)?;
            let [x, y] = [1, 2].map(|group| found.get(group)?.as_str().parse::<f64>().ok());
            let x = x? * self.multiplier_x.unwrap_or(1.0) + self.offset_x;
            let y = y? * self.multiplier_y.unwrap_or(1.0) + self.offset_y;
            Some(Placed { file_name, x, y })
        };
        Ok(files.list("").into_iter().filter_map(placed).collect())
    }
}

pub(crate) fn read(
    text: &str,
    files: Files<'_>,
    project: Option<(&str, Files<'_>)>,
) -> Result<Contents, Error> {
    let World { mut maps, patterns } = json::parse(text)?;
    for pattern in patterns {
        maps.extend(pattern.maps(files)?);
    }
    let mut project = project.map(|(name, files)| files.read(name, Project::read)).transpose()?;
    let (mut world, mut cells) = (None, 0);
    for Placed { file_name, x, y } in maps {
        files.read(&file_name, |text| {
            let map = read_map(text, files, folder_of(&file_name), project.as_mut())?;
            cells += map.layers.iter().map(|layer| layer.bounds.area() as u64).sum::<u64>();
            if cells > MAX_CELLS {
                let message = format!("the world's layers hold over {MAX_CELLS} cells, the limit");
                return Err(Error::TooLarge(message));
            }
            let empty =
                || Contents { foot: map.foot, ..Contents::new(false, Rect::EMPTY, map.geometry) };
            join(world.get_or_insert_with(empty), map, &file_name, [x, y])
        })?;
    }
    world.ok_or_else(|| Error::invalid("the world lists no map, and no file matches a pattern"))
}

/// Adds a map whose top left is at this pixel. Its layers stay its own, as its tilesets are.
fn join(world: &mut Contents, mut map: Contents, name: &str, corner: Pair) -> Result<(), Error> {
    let lattice = world.geometry.lattice;
    let tile = [lattice.across[0], lattice.down[1]];
    if map.geometry != world.geometry
        || map.geometry.stagger.is_some()
        || lattice != Affine::scale(tile)
    {
        let message = "to be one grid, a world's maps must be orthogonal, with tiles of one size";
        return Err(Error::Unsupported(message.to_owned()));
    }
    let (shift, far) = (lattice.undo(corner).map(f64::round), f64::from(limits::MAX_ORIGIN));
    for (own, shift) in [map.bounds.min.x, map.bounds.min.y].into_iter().zip(shift) {
        limits::check_number("a map's position", shift, -far, far)?;
        limits::check_number("a map's position", shift + f64::from(own), -far, far)?;
    }
    let pixels = lattice.apply(shift);
    if pixels.ne(&corner) {
        world.warnings.push(Error::invalid(format!(
            "{} does not begin on a whole tile, so it is moved to the nearest",
            printable(name)
        )));
    }
    let moved = |area: Rect| {
        let corner = area.min.shifted(shift[0] as i32, shift[1] as i32);
        if area.is_empty() { area } else { Rect::new(corner, area.width(), area.height()) }
    };
    let (bounds, below) = (moved(map.bounds), world.layers.len());
    world.bounds = world.bounds.union(bounds);
    limits::check_size(world.bounds.width(), world.bounds.height())?;
    let size = lattice.apply([bounds.width() as f64, bounds.height() as f64]).map(|it| it as u32);
    world.rooms.push((lattice.apply([bounds.min.x.into(), bounds.min.y.into()]), size));
    for layer in &mut map.layers {
        (layer.bounds, layer.elevation) = (moved(layer.bounds), layer.elevation + below);
        layer.chunks.iter_mut().for_each(|chunk| chunk.area = moved(chunk.area));
    }
    for layer in &mut map.object_layers {
        layer.elevation += below;
        for figure in &mut layer.figures {
            figure.shape.place = figure.shape.place.shifted(pixels);
            figure.object = figure.object.map(|place| place + world.objects.len());
        }
    }
    for object in &mut map.objects {
        object.position = [0, 1].map(|axis| object.position[axis] + pixels[axis]);
    }
    world.layers.extend(map.layers);
    world.object_layers.extend(map.object_layers);
    world.image_layers.extend(map.image_layers);
    world.objects.extend(map.objects);
    world.unplaced.extend(map.unplaced);
    world.missing.extend(map.missing);
    world.property_names.extend(map.property_names);
    Ok(())
}
