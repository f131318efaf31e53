//! Reading files and arguments.

use std::{fs, path::Path};

use tilepath::{Pathfinder, Point, formats::Scenario};

use crate::Fault;

/// Reads a text file and parses it, naming the file in any error.
pub fn read<T>(
    file: &Path,
    parse: impl FnOnce(&str) -> Result<T, tilepath::Error>,
) -> Result<T, Fault> {
    let in_file = |cause: &dyn std::fmt::Display| format!("{}: {cause}", file.display());
    let text = fs::read_to_string(file).map_err(|cause| in_file(&cause))?;
    Ok(parse(&text).map_err(|cause| in_file(&cause))?)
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
