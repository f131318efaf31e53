//! Drawing a path over its map in the terminal.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use tilepath::{Grid, Path, Point};

/// A map with more columns or rows than these is drawn at a smaller scale.
const COLUMNS: usize = 160;
const ROWS: usize = 120;

pub fn path(out: &mut impl Write, glyphs: &Grid<char>, path: &Path) -> io::Result<()> {
    let scale = glyphs.width().div_ceil(COLUMNS).max(glyphs.height().div_ceil(ROWS));
    let origin = glyphs.bounds().origin();
    let place =
        |at: Point| ((at.x - origin.x) as usize / scale, (at.y - origin.y) as usize / scale);
    let steps = path.steps().map(|at| (at, '*')).chain([(path.start(), 'S'), (path.end(), 'G')]);
    let marks: HashMap<(usize, usize), char> = steps.map(|(at, mark)| (place(at), mark)).collect();
    for (y, row) in glyphs.rows().step_by(scale).enumerate() {
        let drawn = row
            .iter()
            .step_by(scale)
            .enumerate()
            .map(|(x, glyph)| marks.get(&(x, y)).unwrap_or(glyph));
        writeln!(out, "{}", drawn.collect::<String>())?;
    }
    if scale > 1 {
        writeln!(out, "(one character for each {scale} x {scale} tiles)")?;
    }
    Ok(())
}
