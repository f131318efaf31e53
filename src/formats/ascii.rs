//! Maps typed as text, one character to a tile.

use super::{
    foreign,
    text::{characters, numbered_lines},
};
use crate::{Error, Grid, limits};

const BLANKS: [char; 2] = [' ', '\t'];
const ADVICE: &str = "; if an editor removed trailing spaces, pad the rows";

/// A line's number and text.
type Row<'a> = (usize, &'a str);

impl Grid<char> {
    /// Reads a map with one line for each row and one character, ASCII or not, for each tile.
    ///
    /// A byte-order mark, any kind of line end and blank lines at the ends make no difference.
    /// Nor do the spaces around a rectangle of other characters, or the indentation of a literal
    /// that opens with a line break. Any other space is a tile. If the floor is spaces, use
    /// [`from_ascii_verbatim`](Self::from_ascii_verbatim), which keeps them all.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_ascii("
    ///     ..#
    ///     .~.
    /// ")?;
    /// assert_eq!(grid.get((1, 1)), Some(&'~'));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in length or hold tabs, or the map is empty or past the [limits].
    pub fn from_ascii(text: &str) -> Result<Self, Error> {
        grid(&rows(text)?, None)
    }

    /// As [`from_ascii`](Self::from_ascii), filling short rows with `pad` up to the longest.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_ascii_padded("###\n#\n###", ' ')?;
    /// assert_eq!(grid.get((2, 1)), Some(&' '));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rows hold tabs, or the map is empty or past the [limits].
    pub fn from_ascii_padded(text: &str, pad: char) -> Result<Self, Error> {
        grid(&rows(text)?, Some(pad))
    }

    /// As [`from_ascii`](Self::from_ascii), but every space is a tile, in indentation and in lines
    /// of nothing else too. Short rows are filled with `pad`, if there is one.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_ascii_verbatim("    \n #+ \n    ", None)?;
    /// assert_eq!((grid.width(), grid.height(), grid.get((2, 1))), (4, 3, Some(&'+')));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As `from_ascii`. Also if `pad` is a space, and an empty line at either end may be a row.
    pub fn from_ascii_verbatim(text: &str, pad: Option<char>) -> Result<Self, Error> {
        foreign::check_plain(text)?;
        let lines = numbered_lines(text);
        let mut typed = lines.clone().filter(|line| !line.1.trim_matches('\t').is_empty());
        let Some(first) = typed.next() else { return grid(&[], pad) };
        let last = typed.last().unwrap_or(first);
        limits::check_size(1, last.0 - first.0 + 1)?;
        let mut rows: Vec<Row<'_>> = lines.clone().take(last.0).skip(first.0 - 1).collect();
        let tabs = |row: &Row<'_>| row.1.find(|letter| letter != '\t');
        let margin = rows.iter().filter_map(tabs).min().unwrap_or(0);
        for row in &mut rows {
            row.1 = row.1.get(margin..).unwrap_or("");
        }
        let grid = grid(&rows, pad)?;
        // Beyond an edge with no floor on it, another row could not be walked to.
        let is_open =
            |row: Option<&[char]>| pad == Some(' ') && row.is_some_and(|it| it.contains(&' '));
        let above = (first.0 > 1 && is_open(grid.rows().next())).then(|| first.0 - 1);
        let below = (lines.count() > last.0 && is_open(grid.rows().last())).then_some(last.0 + 1);
        match above.or(below) {
            None => Ok(grid),
            Some(line) => Err(Error::parse(
                line,
                1,
                "this empty line could be a gap or a row of floor; remove it, or type a space in it",
            )),
        }
    }
}

fn grid(rows: &[Row<'_>], pad: Option<char>) -> Result<Grid<char>, Error> {
    if let Some((line, before)) =
        rows.iter().find_map(|row| Some((row.0, row.1.split_once('\t')?.0)))
    {
        let message = "a tab is not a tile; use spaces, or read a table of cells as TSV";
        return Err(Error::parse(line, length(before) + 1, message));
    }
    let mut widths = rows.iter().map(|row| length(row.1));
    let Some(pad) = pad else {
        return characters(
            rows.iter().copied(),
            widths.next().unwrap_or(0),
            "the first has",
            ADVICE,
        );
    };
    let width = widths.max().unwrap_or(0);
    limits::check_size(width, rows.len())?;
    Grid::from_rows(rows.iter().map(|row| row.1.chars().chain(std::iter::repeat(pad)).take(width)))
}

/// The rows of the map, without the white space that is no part of it.
fn rows(text: &str) -> Result<Vec<Row<'_>>, Error> {
    foreign::check_plain(text)?;
    let lines = numbered_lines(text);
    let mut drawn = lines.clone().filter(|line| !is_blank(line.1));
    let Some(first) = drawn.next() else { return Ok(Vec::new()) };
    let last = drawn.last().unwrap_or(first);
    limits::check_size(length(first.1.trim_matches(BLANKS)), last.0 - first.0 + 1)?;
    let mut rows: Vec<Row<'_>> = lines.clone().take(last.0).skip(first.0 - 1).collect();

    if is_rectangle(&rows) {
        for row in &mut rows {
            row.1 = row.1.trim_matches(BLANKS);
        }
    } else {
        let is_literal = first.0 > 1 && lines.clone().next().is_some_and(|line| line.1.is_empty());
        let margin = margin(&rows, if is_literal { &BLANKS } else { &['\t'] });
        // A line of spaces as wide as the map is a row of it.
        let width = length(first.1);
        let is_row = |line: &Row<'_>| !is_blank(line.1) || length(line.1) == width;
        let end = lines.clone().filter(is_row).last().map_or(last.0, |line| line.0);
        let kept = lines.clone().take(end).skip_while(|line| !is_row(line));
        let kept = kept.map(|(line, row)| (line, row.get(margin..).unwrap_or("")));
        rows = kept.take(limits::MAX_SIDE + 1).collect();
    }
    Ok(rows)
}

/// Whether the drawn characters outline a rectangle, so that white space around it is layout.
fn is_rectangle(rows: &[Row<'_>]) -> bool {
    let mut drawn = rows.iter().map(|row| row.1.trim_matches(BLANKS));
    let top = drawn.clone().next().unwrap_or("");
    let (width, bottom) = (length(top), drawn.clone().next_back().unwrap_or(""));
    // A literal's first row may follow the quote, or a backslash that swallows its indentation.
    let is_ragged = rows.iter().any(|row| length(row.1) != length(rows[0].1));
    let follows_quote = rows[0].0 == 1 && indentation(rows[0].1).is_empty() && is_ragged;
    let mut indents = rows.iter().skip(follows_quote.into()).map(|row| indentation(row.1));
    let indent = indents.next();
    // One kind of wall and two ends are no map: there the spaces are the floor.
    let mut terrain = drawn.clone().flat_map(str::chars).filter(|tile| !matches!(tile, 'S' | 'G'));
    let has_floor = terrain.next().is_some_and(|one| one == '.' || terrain.any(|it| it != one));
    indents.all(|other| Some(other) == indent)
        && !(top.contains(' ') || bottom.contains(' '))
        && has_floor
        && drawn.all(|row| length(row) == width)
}

/// How many of the `blanks` every drawn row starts with.
fn margin(rows: &[Row<'_>], blanks: &[char]) -> usize {
    let drawn = rows.iter().map(|row| row.1).filter(|row| !is_blank(row));
    drawn.map(|row| row.len() - row.trim_start_matches(blanks).len()).min().unwrap_or(0)
}

fn indentation(row: &str) -> &str {
    &row[..row.len() - row.trim_start_matches(BLANKS).len()]
}

fn is_blank(row: &str) -> bool {
    row.trim().is_empty()
}

fn length(row: &str) -> usize {
    row.chars().count()
}
