//! The Moving AI benchmark formats: `.map` and `.scen`.

use std::str::FromStr;

use super::text::{characters, numbered_lines};
use crate::{Error, Grid, Point, limits};

impl Grid<char> {
    /// Reads a Moving AI `.map`. In those benchmarks `.`, `G` and `S` are walkable.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_moving_ai("type octile\nheight 1\nwidth 3\nmap\n.@.\n")?;
    /// assert_eq!(grid.get((1, 0)), Some(&'@'));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// With the line and column, if the header is wrong or disagrees with the rows. Also if the
    /// map is past the [limits].
    pub fn from_moving_ai(text: &str) -> Result<Self, Error> {
        let mut lines = numbered_lines(text).filter(|(_, line)| !line.trim().is_empty());
        let (mut width, mut height, mut last_line) = (None, None, 1);
        let size = loop {
            let Some((line, text)) = lines.next() else { break None };
            last_line = line;
            let mut fields = Fields { line, text, rest: text };
            match fields.word().to_ascii_lowercase().as_str() {
                "type" if fields.word().eq_ignore_ascii_case("octile") => {}
                "type" => {
                    return Err(Error::parse(line, 6, "only maps of type octile can be read"));
                }
                "width" => width = Some(fields.number::<usize>("the width")?),
                "height" => height = Some(fields.number::<usize>("the height")?),
                "map" => break width.zip(height),
                _ => break None,
            }
        };
        let header = "a header is the lines \"type octile\", \"height N\", \"width N\" and \"map\"";
        let (width, height) = size.ok_or_else(|| Error::parse(last_line, 1, header))?;
        limits::check_size(width, height)?;

        let rows = lines.map(|(line, row)| (line, row.trim_end()));
        let count = rows.clone().count();
        if count != height {
            let line = rows.take(height + 1).last().map_or(last_line, |(line, _)| line);
            return Err(Error::parse(
                line,
                1,
                format!("there are {count} rows, but the header says {height}"),
            ));
        }
        characters(rows, width, "the header says", "")
    }
}

/// A Moving AI `.scen` file: queries on one map, with their known costs.
///
/// ```
/// let text = "version 1\n0\troom.map\t8\t8\t1\t1\t4\t1\t3.0\n";
/// let scenario = tilepath::formats::Scenario::from_moving_ai(text)?;
/// assert_eq!(scenario.rows()[0].goal, (4, 1));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario(Vec<ScenarioRow>);

/// One query of a [`Scenario`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenarioRow {
    /// Its line in the file, from 1.
    pub line: usize,
    /// The width and height of the map that it was made for.
    pub map_size: (usize, usize),
    /// Where the path starts.
    pub start: Point,
    /// Where it ends.
    pub goal: Point,
    /// The least cost without corner cutting. Some files give 0 where there is no path.
    pub cost: f64,
}

impl Scenario {
    /// Reads the text of a `.scen` file, its columns parted by tabs or spaces.
    ///
    /// # Errors
    /// With the line and column, if the version line is missing or a row is malformed.
    pub fn from_moving_ai(text: &str) -> Result<Self, Error> {
        let mut lines = numbered_lines(text).filter(|(_, line)| !line.trim().is_empty());
        let (line, first) = lines.next().unwrap_or((1, ""));
        let words: Vec<&str> = first.split_whitespace().take(3).collect();
        if !matches!(words[..], ["version", "1" | "1.0"]) {
            return Err(Error::parse(line, 1, "a scenario starts with the line \"version 1\""));
        }
        lines.map(|(line, text)| scenario_row(line, text)).collect::<Result<_, Error>>().map(Self)
    }

    /// The queries, in the file's order.
    #[must_use]
    pub fn rows(&self) -> &[ScenarioRow] {
        &self.0
    }
}

fn scenario_row(line: usize, text: &str) -> Result<ScenarioRow, Error> {
    let columns = text.split_whitespace().count();
    if columns < 9 {
        let message =
            format!("a row has 9 columns (bucket, map, size, start, goal, cost), not {columns}");
        return Err(Error::parse(line, text.chars().count() + 1, message));
    }
    let mut fields = Fields { line, text, rest: text };
    fields.number::<u64>("the bucket")?;
    // The map's name may hold spaces.
    for _ in 0..columns - 8 {
        fields.word();
    }
    Ok(ScenarioRow {
        line,
        map_size: (fields.number("the width")?, fields.number("the height")?),
        start: Point::new(fields.number("the start's x")?, fields.number("the start's y")?),
        goal: Point::new(fields.number("the goal's x")?, fields.number("the goal's y")?),
        cost: fields.number("the cost")?,
    })
}

/// The words of one line, read so that an error can give its column.
struct Fields<'a> {
    line: usize,
    text: &'a str,
    rest: &'a str,
}

impl<'a> Fields<'a> {
    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_start();
        let word;
        (word, self.rest) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        word
    }

    fn number<N: FromStr>(&mut self, meaning: &str) -> Result<N, Error> {
        let word = self.word();
        word.parse().map_err(|_| {
            let before = &self.text[..self.text.len() - self.rest.len() - word.len()];
            Error::parse(
                self.line,
                before.chars().count() + 1,
                format!("{word:.40?} is not a number for {meaning}"),
            )
        })
    }
}
