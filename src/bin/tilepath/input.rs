//! Reading files and arguments.

use std::{collections::BTreeMap, fs, path::Path};

use serde::de::IgnoredAny;
use tilepath::{Grid, Pathfinder, Point, formats::Scenario};

use crate::{Fault, tile::Tile};

/// What the JSON files of editors hold, be they maps or not.
const EDITOR_KEYS: [&str; 9] = [
    "layers",
    "levels",
    "worlds",
    "layerInstances",
    "maps",
    "patterns",
    "tilecount",
    "tilewidth",
    "object",
];

/// Reads a text file and parses it, naming the file in any error.
pub fn read<T>(
    file: &Path,
    parse: impl FnOnce(&str) -> Result<T, tilepath::Error>,
) -> Result<T, Fault> {
    let in_file = |cause: &dyn std::fmt::Display| format!("{}: {cause}", file.display());
    let text = fs::read_to_string(file).map_err(|cause| in_file(&cause))?;
    Ok(parse(&text).map_err(|cause| in_file(&cause))?)
}

/// As [`read`], advising `--pad` if that would mend the file.
pub fn read_unpadded<T>(
    file: &Path,
    parse: impl FnOnce(&str) -> Result<T, tilepath::Error>,
    parse_padded: impl FnOnce(&str) -> Result<T, tilepath::Error>,
) -> Result<T, Fault> {
    read(file, parse).map_err(|fault| match read(file, parse_padded) {
        Ok(_) => format!("{fault}\n  give --pad TILE, such as --pad ' ' for a text map").into(),
        Err(_) => fault,
    })
}

pub fn picture(file: &Path) -> Result<Grid<Tile>, Fault> {
    let in_file = |cause: &dyn std::fmt::Display| format!("{}: {cause}", file.display());
    let bytes = fs::read(file).map_err(|cause| in_file(&cause))?;
    Ok(Grid::from_png(&bytes).map_err(|cause| in_file(&cause))?.map(|&it| Tile::Colour(it)))
}

/// What a file with this extension is, if people take it for a map and we do not read it.
pub fn foreign_kind(extension: &str) -> Option<&'static str> {
    Some(match extension {
        "tscn" | "tres" | "scn" | "res" | "escn" => "a Godot scene or resource",
        "unity" | "prefab" | "asset" => "a Unity scene or asset",
        "yy" | "gmx" => "a GameMaker room",
        "oel" | "ogmo" => "an Ogmo file",
        "lua" => "Lua code, such as Tiled's Lua export",
        "svg" => "an SVG drawing",
        "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "tga" | "psd" | "ase" | "aseprite" => {
            "a picture that is not a PNG"
        }
        "xlsx" | "xls" | "ods" => "a spreadsheet",
        "zip" | "gz" => "an archive",
        _ => return None,
    })
}

/// The grid in a `.json` file, or none if the file is an editor's, which has no rows.
pub fn rows_as_json(text: &str) -> Result<Option<Grid<Tile>>, tilepath::Error> {
    #[allow(clippy::zero_sized_map_values, reason = "serde reads no set from an object")]
    let keys: BTreeMap<String, IgnoredAny> =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
    let has = |key: &str| keys.contains_key(key);
    if !has("rows") && EDITOR_KEYS.into_iter().any(has) {
        return Ok(None);
    }
    for key in keys.keys().filter(|key| !matches!(key.as_str(), "origin" | "rows")).take(8) {
        eprintln!("note: the key {key:?} is ignored; a grid has only \"origin\" and \"rows\"");
    }
    Grid::from_json(text).map(Some)
}

/// Reads a scenario, which must be for a map of this size.
pub fn scenario(file: &Path, pathfinder: &Pathfinder) -> Result<Scenario, Fault> {
    let (scenario, bounds) = (read(file, Scenario::from_moving_ai)?, pathfinder.bounds());
    let (width, height) = (bounds.width(), bounds.height());
    match scenario.rows().iter().find(|row| row.map_size != (width, height)) {
        None => Ok(scenario),
        Some(row) => {
            let (file, line, (for_width, for_height)) = (file.display(), row.line, row.map_size);
            Err(format!("{file}: line {line} is for a map of {for_width} x {for_height}, not {width} x {height}").into())
        }
    }
}

pub fn point(text: &str) -> Result<Point, String> {
    let number = |text: &str| text.trim().parse::<i32>().ok();
    let point = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    point
        .map(Point::from)
        .ok_or_else(|| "write a point as X,Y in whole numbers, such as 3,-1".to_owned())
}
