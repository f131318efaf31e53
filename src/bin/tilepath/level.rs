//! From a MAP argument and the movement options to a pathfinder.

use std::{fmt, path::PathBuf};

use serde::{Deserialize, Deserializer, de};
use tilepath::{Diagonal, Finder, Grid, Pathfinder, Point};

use crate::{Fault, input};

/// The map, and how a unit moves on it.
#[derive(clap::Args)]
pub struct MapArgs {
    /// A text map, a .json map or a Moving AI .map
    #[arg(value_name = "MAP")]
    pub file: PathBuf,
    /// never, no-corner-cutting, corner-cutting or tunnelling
    #[arg(long, value_name = "RULE", default_value_t)]
    diagonal: Diagonal,
    /// A tile to walk on [default: . S G on text maps, 0 on number maps]
    #[arg(long, value_name = "TILE", allow_hyphen_values = true)]
    walkable: Vec<String>,
    /// A tile to walk on, and what entering it costs
    #[arg(long, value_name = "TILE=N", allow_hyphen_values = true, value_parser = weighted_tile)]
    weight: Vec<(String, f64)>,
    /// The side of the unit, in tiles
    #[arg(long, value_name = "N", default_value_t = 1)]
    size: usize,
}

/// A loaded map.
pub struct Level {
    pub pathfinder: Pathfinder,
    /// How each tile is drawn in a terminal.
    pub glyphs: Grid<char>,
    /// Where the map itself marks a start, and a goal.
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
}

impl MapArgs {
    pub fn load(&self, finder: Finder) -> Result<Level, Fault> {
        let extension = self.file.extension().unwrap_or_default().to_ascii_lowercase();
        let letters = |grid: Grid<char>| grid.map(|&letter| Tile::Letter(letter));
        let grid = match extension.to_str() {
            Some("json") => input::read(&self.file, Grid::from_json)?,
            Some("map") => letters(input::read(&self.file, Grid::from_moving_ai)?),
            _ => letters(input::read(&self.file, Grid::from_ascii)?),
        };
        let mut pathfinder = Pathfinder::try_new(finder, &grid, self.weights(&grid)?)?;
        pathfinder.set_diagonal(self.diagonal);
        pathfinder.set_size(self.size)?;
        let marked = |letter: char| {
            let marks = grid.iter().filter(|(_, tile)| **tile == Tile::Letter(letter));
            if extension == "map" { Vec::new() } else { marks.map(|(at, _)| at).collect() }
        };
        Ok(Level {
            pathfinder,
            glyphs: grid.map(|tile| tile.glyph()),
            starts: marked('S'),
            goals: marked('G'),
        })
    }

    /// Whether movement is as the Moving AI benchmarks define it.
    pub fn is_standard(&self) -> bool {
        self.diagonal == Diagonal::default()
            && self.size == 1
            && self.walkable.is_empty()
            && self.weight.is_empty()
    }

    fn weights(&self, grid: &Grid<Tile>) -> Result<Vec<(Tile, f64)>, Fault> {
        let is_text = matches!(grid.get(grid.bounds().origin()), Some(Tile::Letter(_)));
        let defaults: &[&str] = match (self.walkable.is_empty(), is_text) {
            (false, _) => &[],
            (true, true) => &[".", "S", "G"],
            (true, false) => &["0"],
        };
        let plain = defaults.iter().copied().chain(self.walkable.iter().map(String::as_str));
        let weighted = self.weight.iter().map(|(name, weight)| (name.as_str(), *weight));
        let pairs = plain.map(|name| (name, 1.0)).chain(weighted);
        pairs.map(|(name, weight)| Ok((Tile::named(name, is_text)?, weight))).collect()
    }
}

fn weighted_tile(text: &str) -> Result<(String, f64), String> {
    let pair = text
        .rsplit_once('=')
        .and_then(|(tile, weight)| Some((tile.to_owned(), weight.trim().parse().ok()?)));
    pair.ok_or_else(|| "write a tile and its weight as TILE=N, such as ~=2.5".to_owned())
}

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Letter(char),
    Number(i32),
}

impl Tile {
    fn named(name: &str, is_text: bool) -> Result<Self, String> {
        if is_text {
            name.parse()
                .map(Self::Letter)
                .map_err(|_| format!("this map's tiles are single characters, and {name:?} is not"))
        } else {
            name.parse()
                .map(Self::Number)
                .map_err(|_| format!("this map's tiles are whole numbers, and {name:?} is not"))
        }
    }

    fn glyph(self) -> char {
        match self {
            Self::Letter(letter) if letter.is_control() => char::REPLACEMENT_CHARACTER,
            Self::Letter(letter) => letter,
            Self::Number(0) => '.',
            Self::Number(number) => char::from_digit(number as u32, 10).unwrap_or('#'),
        }
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TileVisitor)
    }
}

struct TileVisitor;

impl de::Visitor<'_> for TileVisitor {
    type Value = Tile;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tile: a whole number of up to 32 bits, or one character")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Tile, E> {
        number
            .try_into()
            .map(Tile::Number)
            .map_err(|_| E::invalid_value(de::Unexpected::Signed(number), &self))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Tile, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Tile, E> {
        text.parse()
            .map(Tile::Letter)
            .map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
