//! What the text formats share.

use crate::{Error, Grid, limits};

pub(super) fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// The lines of `text`, numbered from 1.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(without_bom(text).lines().map(|line| line.trim_end_matches('\r')))
}

/// A grid with one tile for each character. `expectation` says where `width` came from.
pub(super) fn characters<'a>(
    rows: impl Iterator<Item = (usize, &'a str)> + Clone,
    width: usize,
    expectation: &str,
) -> Result<Grid<char>, Error> {
    let height = rows.clone().count();
    limits::check_size(width, height)?;
    for (line, row) in rows.clone() {
        let length = row.chars().count();
        if length != width {
            let message = format!("this row has {length} tiles, but {expectation} {width}");
            return Err(Error::parse(line, length.min(width) + 1, message));
        }
    }
    let mut tiles = Vec::with_capacity(width * height);
    rows.for_each(|(_, row)| tiles.extend(row.chars()));
    Grid::from_vec(width, height, tiles)
}
