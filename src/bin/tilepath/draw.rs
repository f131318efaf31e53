//! Drawing a path over its map in the terminal.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use tilepath::{Grid, Hex, Path, Point, Rect};

/// A map with more columns or rows than these is drawn at a smaller scale.
const COLUMNS: usize = 160;
const ROWS: usize = 120;

pub fn path(
    out: &mut impl Write,
    glyphs: &Grid<char>,
    hex: Option<Hex>,
    path: &Path,
) -> io::Result<()> {
    let scale = glyphs.width().div_ceil(COLUMNS).max(glyphs.height().div_ceil(ROWS));
    let origin = glyphs.bounds().origin();
    let place =
        |at: Point| ((at.x - origin.x) as usize / scale, (at.y - origin.y) as usize / scale);
    let steps = path.steps().map(|at| (at, '*')).chain([(path.start(), 'S'), (path.end(), 'G')]);
    let marks: HashMap<(usize, usize), char> = steps.map(|(at, mark)| (place(at), mark)).collect();
    let (columns, rows) = (glyphs.width().div_ceil(scale), glyphs.height().div_ceil(scale));
    tiles(out, Rect::new(origin, columns, rows), hex.filter(|_| scale == 1), |at| {
        let (x, y) = ((at.x - origin.x) as usize, (at.y - origin.y) as usize);
        *marks
            .get(&(x, y))
            .or(glyphs.get(origin + Point::from((x * scale, y * scale))))
            .unwrap_or(&' ')
    })?;
    if scale > 1 {
        writeln!(out, "(one character for each {scale} x {scale} tiles)")?;
    }
    Ok(())
}

/// Writes a character for each tile. Hexagons are spaced out, so that they lie as they do on the map.
pub fn tiles(
    out: &mut impl Write,
    bounds: Rect,
    hex: Option<Hex>,
    glyph: impl Fn(Point) -> char,
) -> io::Result<()> {
    let is_pushed = |at: Point| match hex {
        Some(Hex::OddR) => at.y & 1 == 1,
        Some(Hex::EvenR) => at.y & 1 == 0,
        Some(Hex::OddQ) => at.x & 1 == 1,
        Some(Hex::EvenQ) => at.x & 1 == 0,
        _ => false,
    };
    for y in 0..bounds.height() {
        let row = Rect::new(bounds.origin() + (0, y as i32), bounds.width(), 1);
        let spaced = |is_shown: &dyn Fn(Point) -> bool| -> String {
            row.points().flat_map(|at| [if is_shown(at) { glyph(at) } else { ' ' }, ' ']).collect()
        };
        match hex.map(Hex::is_pointy) {
            None => writeln!(out, "{}", row.points().map(&glyph).collect::<String>())?,
            Some(true) => {
                let indent = if is_pushed(row.origin()) { " " } else { "" };
                writeln!(out, "{indent}{}", spaced(&|_| true).trim_end())?;
            }
            Some(false) => {
                writeln!(out, "{}", spaced(&|at| !is_pushed(at)).trim_end())?;
                writeln!(out, "{}", spaced(&is_pushed).trim_end())?;
            }
        }
    }
    Ok(())
}
