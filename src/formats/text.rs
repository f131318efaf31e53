//! What the text formats share.

use crate::{Error, Grid, limits};

pub(super) fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// The lines of `text`, numbered from 1. They may end in LF, CRLF or CR.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(without_bom(text).lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// An error at a byte offset of `text`.
#[cfg(any(feature = "csv", feature = "tiled"))]
pub(super) fn error_at(text: &str, offset: usize, message: impl Into<String>) -> Error {
    let before = (0..=offset.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or("");
    let (line, last) = numbered_lines(before).last().unwrap_or((1, ""));
    if before.ends_with(['\r', '\n']) {
        Error::parse(line + 1, 1, message)
    } else {
        Error::parse(line, last.chars().count() + 1, message)
    }
}

/// A grid with one tile for each character. `expectation` says where `width` came from, and
/// `advice` follows it in an error.
pub(super) fn characters<'a>(
    rows: impl Iterator<Item = (usize, &'a str)> + Clone,
    width: usize,
    expectation: &str,
    advice: &str,
) -> Result<Grid<char>, Error> {
    let height = rows.clone().count();
    limits::check_size(width, height)?;
    for (line, row) in rows.clone() {
        let length = row.chars().count();
        if length != width {
            let message = format!("this row has {length} tiles, but {expectation} {width}{advice}");
            return Err(Error::parse(line, length.min(width) + 1, message));
        }
    }
    let mut tiles = Vec::with_capacity(width * height);
    rows.for_each(|(_, row)| tiles.extend(row.chars()));
    Grid::from_vec(width, height, tiles)
}
