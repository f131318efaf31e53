//! What Tiled and LDtk maps have in common, once read.

mod affine;
mod canvas;
mod condition;
mod contents;
mod files;
mod frame;
mod geometry;
mod layer;
mod loader;
mod marking;
mod marks;
mod object;
mod paint;
mod plan;
mod property;
mod raster;
mod shape;
mod suggest;
mod tile_map;
mod tileset;

pub(super) use affine::{Affine, Pair};
pub(super) use contents::Contents;
pub(super) use files::Files;
pub(super) use geometry::{Geometry, Stagger};
pub use layer::{Cell, Layer};
pub(super) use layer::{Chunk, FLIP_BITS, MAX_CELLS};
pub use loader::Loader;
pub use object::Object;
pub use property::Property;
pub(super) use property::{Properties, Scope};
pub(super) use shape::{Figure, ObjectLayer, Outline, Shape};
pub use suggest::Suggestion;
pub use tile_map::TileMap;
pub(super) use tileset::{Entry, Palette, Tileset};

use crate::Error;

/// The longest name of a layer with its groups, or of a property with its class, in bytes.
const MAX_NAME: usize = 1024;

/// `name` under `parent`. The limit keeps memory in proportion to the file.
pub(super) fn joined(parent: &str, separator: char, name: &str) -> Result<String, Error> {
    if parent.len() + name.len() > MAX_NAME {
        return Err(Error::TooLarge(format!(
            "a name is longer than the limit of {MAX_NAME} bytes"
        )));
    }
    Ok(if parent.is_empty() { name.to_owned() } else { format!("{parent}{separator}{name}") })
}

/// Text from a file, made fit for a terminal.
pub(super) fn printable(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '\\' | '"' | '\'' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    text.chars().take(400).map(escaped).collect()
}

/// An option's argument, for advice that may be pasted into a shell.
fn quoted(text: &str) -> String {
    let plain = format!("{text:?}");
    if plain.contains(['$', '`', '!', '\\']) {
        format!("$'{}'", text.as_bytes().escape_ascii())
    } else {
        plain
    }
}

pub(super) fn in_file(file: &str, cause: Error) -> Error {
    Error::InFile { file: printable(file), cause: Box::new(cause) }
}

pub(super) fn unknown<'a>(
    kind: &'static str,
    name: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Error {
    let choices: std::collections::BTreeSet<&str> = choices.into_iter().collect();
    let choices = choices.into_iter().filter(|choice| !choice.is_empty()).map(str::to_owned);
    Error::UnknownName { kind, name: name.to_owned(), choices: choices.collect() }
}
