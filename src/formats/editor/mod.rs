//! What Tiled and LDtk maps have in common, once read.

mod affine;
mod contents;
mod files;
mod geometry;
mod layer;
mod object;
mod property;
mod shape;
mod tileset;

pub(crate) use affine::{Affine, Pair};
pub(crate) use contents::{Contents, FigureId};
pub(crate) use files::{Files, text};
pub(crate) use geometry::{Geometry, Stagger};
pub use layer::{Cell, Layer};
pub(crate) use layer::{Chunk, FLIP_BITS, MAX_CELLS, grid, place};
pub use object::Object;
pub use property::Property;
pub(crate) use property::{Properties, Scope};
pub(crate) use shape::{Figure, ObjectLayer, Outline, Shape};
pub(crate) use tileset::{Entry, Palette, Tileset};

use crate::Error;

/// The longest name of a layer with its groups, or of a property with its class, in bytes.
const MAX_NAME: usize = 1024;

/// `name` under `parent`. The limit keeps memory in proportion to the file.
pub(crate) fn joined(parent: &str, separator: char, name: &str) -> Result<String, Error> {
    if parent.len() + name.len() > MAX_NAME {
        return Err(Error::TooLarge(format!(
            "a name is longer than the limit of {MAX_NAME} bytes"
        )));
    }
    Ok(if parent.is_empty() { name.to_owned() } else { format!("{parent}{separator}{name}") })
}

/// Text from a file, made fit for a terminal.
pub(crate) fn printable(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '\\' | '"' | '\'' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    text.chars().take(400).map(escaped).collect()
}

pub(crate) fn in_file(file: &str, cause: Error) -> Error {
    Error::InFile { file: printable(file), cause: Box::new(cause) }
}

pub(crate) fn unknown<'a>(
    kind: &'static str,
    name: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Error {
    let choices: std::collections::BTreeSet<&str> = choices.into_iter().collect();
    let choices = choices.into_iter().filter(|choice| !choice.is_empty()).map(str::to_owned);
    Error::UnknownName { kind, name: name.to_owned(), choices: choices.collect() }
}
