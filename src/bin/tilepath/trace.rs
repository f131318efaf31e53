//! Printing a search as it goes: a table after each visit.

use std::{
    fmt::Display,
    io::{self, Write},
};

use tilepath::{Entry, Visit};

/// Hand [`show`](Self::show) to a query's `trace`, then call [`finish`](Self::finish).
pub struct Tracer<'a> {
    out: &'a mut dyn Write,
    visits: u64,
    /// A search cannot be told of a failed write, so the first is kept for the end.
    written: io::Result<()>,
}

impl<'a> Tracer<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, visits: 0, written: Ok(()) }
    }

    /// Prints the node visited, then the frontier with the next first.
    pub fn show<N: Display>(&mut self, visit: &Visit<'_, N>) {
        self.visits += 1;
        if self.written.is_ok() {
            let number = format!("visit {}", self.visits);
            let mut rows = vec![["", "node", "cost", "estimate", "predecessor"].map(String::from)];
            rows.push(row(&number, visit.entry()));
            rows.extend(visit.frontier().iter().map(|entry| row("frontier", entry)));
            self.written = table(self.out, &rows);
        }
    }

    pub fn finish(self) -> io::Result<()> {
        self.written?;
        self.out.flush()
    }
}

fn row<N: Display>(role: &str, entry: &Entry<N>) -> [String; 5] {
    let predecessor = entry.predecessor.as_ref().map_or("-".to_owned(), plain);
    [role.to_owned(), plain(&entry.node), number(entry.cost), number(entry.estimate), predecessor]
}

/// Lines up the columns, and ends with an empty line.
pub fn table<const COLUMNS: usize>(
    out: &mut dyn Write,
    rows: &[[String; COLUMNS]],
) -> io::Result<()> {
    // One very long name should not stretch every line.
    const WIDEST: usize = 60;
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count().min(WIDEST)).max().unwrap_or(0)
    });
    for row in rows {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}"));
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    writeln!(out)
}

/// With as many as three decimals, or in scientific notation if that would hide the number.
pub fn number(value: f64) -> String {
    if value == 0.0 || (0.001..1e15).contains(&value) {
        format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        format!("{value:.3e}")
    }
}

/// The user's text, with whatever could command a terminal spelt out.
pub fn plain(text: &impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        if character.is_control() {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}
