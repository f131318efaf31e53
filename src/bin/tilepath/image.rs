//! `--image FILE`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use tilepath::{
    Finder, Query,
    render::{Picture, Sheet},
};

use crate::{Fault, ends::Trip};

/// The `value_parser` of `--image`, which refuses a bad name before any work is done.
pub fn file(name: &str) -> Result<PathBuf, &'static str> {
    is_png(name.as_ref()).map(|_| name.into())
}

fn is_png(file: &Path) -> Result<bool, &'static str> {
    match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => Ok(true),
        Some("svg") => Ok(false),
        _ => Err("a picture's name must end in .svg or .png"),
    }
}

/// Saves a picture as SVG or PNG, by the file's extension.
pub fn save(file: &Path, picture: &Picture) -> Result<(), Fault> {
    save_sheet(file, &Sheet::new([picture.clone()]))
}

pub fn save_sheet(file: &Path, sheet: &Sheet) -> Result<(), Fault> {
    let bytes = if is_png(file)? { sheet.to_png()? } else { sheet.to_svg()?.into_bytes() };
    Ok(fs::write(file, bytes).map_err(|cause| format!("{}: {cause}", file.display()))?)
}

/// Draws on `map` the tiles that a query explores, and the path that it found.
pub fn search(
    map: Picture,
    query: &Query<'_>,
    trip: &Trip,
    finder: Finder,
    path: Option<&tilepath::Path>,
) -> Picture {
    let mut explored = Vec::new();
    // The caller has the answer already.
    query.trace(trip.start, trip.goal(), |visit| explored.push(visit.entry().node)).ok();
    let picture = trip.goals.iter().fold(map.explored(explored), Picture::goal);
    match path {
        Some(path) => {
            let (cost, expanded) = (path.cost(), path.expanded());
            picture.path(path).title(&format!("{finder}: cost {cost:.1}, {expanded} expanded"))
        }
        None => picture.start(trip.start).title(&format!("{finder}: no path")),
    }
}
