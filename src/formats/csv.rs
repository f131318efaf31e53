//! Maps as CSV or TSV, as Tiled and spreadsheets save them.

use std::{collections::HashSet, fmt::Display, str::FromStr};

use csv::{ReaderBuilder, StringRecord};

use super::text::{error_at, without_bom};
use crate::{Error, Grid, limits};

const ADVICE: &str = "say which tile to pad the blanks with";

impl<T: FromStr<Err: Display>> Grid<T> {
    /// Reads a table with one cell for each tile, parted by commas, semicolons or tabs.
    ///
    /// Quotes, spaces around cells, trailing separators, empty rows, and titles or column names
    /// above the table make no difference. Tiled writes -1 where a layer has no tile.
    ///
    /// ```
    /// let grid = tilepath::Grid::<i32>::from_csv("Cellar;;\n-1;4;\n-1;-1;\n")?;
    /// assert_eq!((grid.width(), grid.height(), grid.get((1, 0))), (2, 2, Some(&4)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// With the line and the table's column, if a cell is blank or not a `T`, or the rows differ
    /// in length. Also if a row of different letters, which may be tiles or column names, stands
    /// above numbers, or the map is empty or past the [limits].
    pub fn from_csv(text: &str) -> Result<Self, Error> {
        let table = Table::new(text);
        let (mut tiles, mut width, mut height) = (Vec::new(), 0, 0);
        let (mut first, mut is_uniform, mut gap, mut inner_gap) = (None, true, None, None);
        table.each_row::<T>(|row, _| {
            let length = cells(row).rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            if length == 0 {
                gap = gap.take().or_else(|| (height > 0).then(|| row.clone()));
                return Ok(());
            }
            width = if height == 0 { length } else { width };
            height += 1;
            limits::check_size(width, height)?;
            for (column, cell) in cells(row).take(length.min(width)).enumerate() {
                if cell.is_empty() {
                    return Err(table.error(row, column, format!("this cell is blank; {ADVICE}")));
                }
                is_uniform = is_uniform && first.get_or_insert_with(|| cell.to_owned()) == cell;
                tiles.push(table.tile(row, column, cell)?);
            }
            if length != width {
                let message = format!(
                    "this row has {length} tiles, but the first has {width}; if cells are left \
                     blank on purpose, {ADVICE}"
                );
                return Err(table.error(row, length.min(width), message));
            }
            inner_gap = inner_gap.take().or(gap.take());
            Ok(())
        })?;
        // Between rows of nothing but walls, a row of blanks may well be the floor.
        match inner_gap.filter(|_| is_uniform) {
            Some(row) => {
                Err(table.error(&row, 0, format!("this row is blank; remove it, or {ADVICE}")))
            }
            None => Self::from_vec(width, height, tiles),
        }
    }

    /// As [`from_csv`](Self::from_csv), where every blank or missing cell is the tile `blank`.
    /// Trailing separators, and rows of separators alone, are then cells too.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_csv_padded("#,,#\n,,\n#", '.')?;
    /// assert_eq!(grid, tilepath::Grid::from_ascii("#.#\n...\n#..")?);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a cell is not a `T`, a title has a row of blanks under it, or the map is empty or past
    /// the [limits].
    pub fn from_csv_padded(text: &str, blank: T) -> Result<Self, Error>
    where
        T: Clone,
    {
        let (table, mut rows, mut width) = (Table::new(text), Vec::new(), 0);
        table.each_row::<T>(|row, is_under_title| {
            if is_under_title {
                let message = "this blank row could be a gap under the title or a row of the map; \
                               remove the title, and the gap if it is one";
                return Err(table.error(row, 0, message.to_owned()));
            }
            width = width.max(row.len());
            limits::check_size(width, rows.len() + 1)?;
            let tiles = cells(row).enumerate().map(|(column, cell)| match cell {
                "" => Ok(blank.clone()),
                _ => table.tile(row, column, cell),
            });
            rows.push(tiles.collect::<Result<Vec<T>, Error>>()?);
            Ok(())
        })?;
        let blanks = std::iter::repeat(blank);
        Self::from_rows(
            rows.into_iter().map(|row| row.into_iter().chain(blanks.clone()).take(width)),
        )
    }
}

impl Grid<i32> {
    /// Reads a layer that Tiled exported as CSV, in which a flipped or turned tile is the same
    /// tile. An empty cell is -1.
    ///
    /// ```
    /// let grid = tilepath::Grid::from_tiled_csv("-1,3,-2147483645,1073741827\n")?;
    /// assert_eq!(grid, tilepath::Grid::from_rows([[-1, 3, 3, 3]])?);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`from_csv`](Self::from_csv).
    pub fn from_tiled_csv(text: &str) -> Result<Self, Error> {
        // Tiled has written the flip bits both with a sign and without.
        let grid = Grid::<i64>::from_csv(text)?;
        match grid.iter().find(|(_, id)| !(i32::MIN.into()..=u32::MAX.into()).contains(*id)) {
            Some((at, id)) => Err(Error::invalid(format!("{id} at {at} is not a tile's id"))),
            None => Ok(grid.map(|&id| if id as i32 == -1 { -1 } else { id as i32 & 0x0FFF_FFFF })),
        }
    }
}

struct Table<'a> {
    text: &'a str,
    separator: u8,
}

impl<'a> Table<'a> {
    /// The separator is the commonest in the last row, as a title above may hold any of them.
    fn new(text: &'a str) -> Self {
        let text = without_bom(text);
        let mut lines = text.rsplit(['\r', '\n']).map(str::trim);
        let last = lines.find(|line| line.contains(['\t', ';', ','])).unwrap_or("");
        let unquoted = last.split('"').step_by(2).flat_map(str::bytes);
        let count = |separator: &u8| unquoted.clone().filter(|byte| byte == separator).count();
        let commonest = [b';', b',', b'\t'].into_iter().rev().max_by_key(count);
        Self { text, separator: commonest.filter(|it| count(it) > 0).unwrap_or(b'\t') }
    }

    /// Visits the rows below any titles, each with whether it is a blank one just under them.
    fn each_row<T: FromStr<Err: Display>>(
        &self,
        mut visit: impl FnMut(&StringRecord, bool) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.separator);
        let (mut reader, mut row) =
            (builder.from_reader(self.text.as_bytes()), StringRecord::new());
        let (mut title, mut has_begun, mut is_wide) = (None, false, false);
        let (mut names, mut has_numbers) = (None, false);
        while reader.read_record(&mut row).map_err(|fault| Error::invalid(fault.to_string()))? {
            if row.len() == 1 && cells(&row).all(str::is_empty) {
                continue;
            }
            if !has_begun && is_title::<T>(&row) {
                title = Some(row.clone());
                continue;
            }
            if !has_begun {
                names = may_name_columns(&row).then(|| row.clone());
            } else if names.is_some() {
                has_numbers |= cells(&row).any(is_number);
                let is_plain = |cell| matches!(cell, "" | "S" | "G") || is_number(cell);
                names = names.filter(|_| cells(&row).all(is_plain));
            }
            has_begun = has_begun || cells(&row).any(|cell| !cell.is_empty());
            is_wide |= row.len() > 1;
            visit(&row, title.is_some() && !has_begun)?;
        }
        // With no table below it, what looked like a title was a row of bad tiles.
        if let Some(row) = title.filter(|_| !(has_begun && is_wide)) {
            for (column, cell) in cells(&row).enumerate() {
                self.tile::<T>(&row, column, cell)?;
            }
        }
        names.filter(|_| has_numbers).map_or(Ok(()), |row| {
            let message = "this row is letters, and the rest are numbers; remove it if it names \
                           the columns, or else write its tiles as numbers";
            Err(self.error(&row, 0, message.to_owned()))
        })
    }

    fn tile<T: FromStr<Err: Display>>(
        &self,
        row: &StringRecord,
        column: usize,
        cell: &str,
    ) -> Result<T, Error> {
        cell.parse().map_err(|cause| {
            let shown: String = cell.chars().take(40).collect();
            self.error(row, column, format!("{shown:?} is not a tile: {cause}"))
        })
    }

    fn error(&self, row: &StringRecord, column: usize, message: String) -> Error {
        // A row's position is before any empty lines that lead to it.
        let start = row.position().map_or(0, |position| position.byte() as usize);
        let rest = self.text.get(start..).unwrap_or("").trim_start_matches(['\r', '\n']);
        match error_at(self.text, self.text.len() - rest.len(), message) {
            Error::Parse { line, message, .. } => Error::parse(line, column + 1, message),
            other => other,
        }
    }
}

fn cells(row: &StringRecord) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
    (0..row.len()).map(|column| row[column].trim())
}

/// Whether a row is words, all different and none of them a tile.
fn is_title<T: FromStr>(row: &StringRecord) -> bool {
    let (mut seen, filled) = (HashSet::new(), || cells(row).filter(|cell| !cell.is_empty()));
    let is_word = |cell: &str| cell.chars().count() > 1 && cell.contains(char::is_alphabetic);
    filled().all(|cell| cell.parse::<T>().is_err() && seen.insert(cell)) && filled().any(is_word)
}

/// Whether a row is several different letters or words, other than a start and a goal.
fn may_name_columns(row: &StringRecord) -> bool {
    let (mut seen, mut filled) = (HashSet::new(), cells(row).filter(|cell| !cell.is_empty()));
    filled.all(|cell| cell.starts_with(char::is_alphabetic) && seen.insert(cell))
        && seen.len() > 1
        && seen.iter().any(|cell| !matches!(*cell, "S" | "G"))
}

fn is_number(cell: &str) -> bool {
    cell.parse().is_ok_and(f64::is_finite)
}
