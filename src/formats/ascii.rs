//! Maps typed as text, one character to a tile.

use super::text::{characters, numbered_lines};
use crate::{Error, Grid};

impl Grid<char> {
    /// Reads a map with one line for each row and one character, ASCII or not, for each tile.
    ///
    /// A byte-order mark, CRLF line ends and blank lines at the ends make no difference.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_ascii("..#\n.~.\n")?;
    /// assert_eq!(grid.get((1, 1)), Some(&'~'));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in length, or the map is empty or past the [limits](crate::limits).
    pub fn from_ascii(text: &str) -> Result<Self, Error> {
        let lines = numbered_lines(text);
        let first_drawn = lines.clone().find(|(_, row)| !row.trim().is_empty());
        let width = first_drawn.map_or(0, |(_, row)| row.chars().count());
        // A line of spaces as wide as the map is a row of it.
        let is_row =
            |row: &str| !row.trim().is_empty() || width > 0 && row.chars().count() == width;
        let last = lines.clone().filter(|(_, row)| is_row(row)).last().map_or(0, |(line, _)| line);
        characters(lines.take(last).skip_while(|(_, row)| !is_row(row)), width, "the first has")
    }
}
