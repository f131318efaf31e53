//! Printing a search as it goes: a table after each visit.

use std::{
    collections::HashMap,
    fmt::Display,
    io::{self, Write},
};

use tilepath::{Entry, Finder, Visit};

use crate::tile::is_unfit;

/// Hand [`show`](Self::show) to a query's `trace`, then call [`finish`](Self::finish).
pub struct Tracer<'a> {
    out: &'a mut dyn Write,
    visits: u64,
    /// In a search from both ends, the end that each node was reached from.
    sides: Option<HashMap<String, &'static str>>,
    /// A search cannot be told of a failed write, so the first is kept for the end.
    written: io::Result<()>,
}

impl<'a> Tracer<'a> {
    pub fn new(out: &'a mut dyn Write, finder: Finder) -> Self {
        let sides = (finder == Finder::BiBfs).then(HashMap::new);
        Self { out, visits: 0, sides, written: Ok(()) }
    }

    /// Prints the node visited, then the frontier with the next first.
    pub fn show<N: Display>(&mut self, visit: &Visit<'_, N>) {
        self.visits += 1;
        if self.written.is_ok() {
            let number = format!("visit {}", self.visits);
            let side = if self.sides.is_some() { "side" } else { "" };
            let mut rows =
                vec![["", "node", "cost", "estimate", "predecessor", side].map(String::from)];
            rows.push(self.row(&number, visit.entry()));
            rows.extend(visit.frontier().iter().map(|entry| self.row("frontier", entry)));
            self.written = table(self.out, &rows);
        }
    }

    pub fn finish(self) -> io::Result<()> {
        self.written?;
        self.out.flush()
    }

    fn row<N: Display>(&mut self, role: &str, entry: &Entry<N>) -> [String; 6] {
        let side = self.sides.as_mut().map_or("", |sides| {
            // The start is visited first, so any other node with no predecessor is a goal.
            let root = if sides.is_empty() { "start" } else { "goal" };
            let before = entry.predecessor.as_ref().and_then(|it| sides.get(&it.to_string()));
            let side = before.copied().unwrap_or(root);
            sides.entry(entry.node.to_string()).or_insert(side)
        });
        let predecessor = entry.predecessor.as_ref().map_or("-".to_owned(), plain);
        let (cost, estimate) = (number(entry.cost), number(entry.estimate));
        [role.to_owned(), plain(&entry.node), cost, estimate, predecessor, side.to_owned()]
    }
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
        if is_unfit(character) {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}
