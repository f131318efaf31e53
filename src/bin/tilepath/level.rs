//! From a MAP argument and the movement options to a pathfinder.

use std::{ffi::OsString, path::PathBuf};

use tilepath::{
    Finder, Grid, Pathfinder, Point,
    formats::{Loader, Object, TileMap},
};

use crate::{Fault, advice::worded, editor::EditorArgs, input, movement::MovementArgs, tile::Tile};

/// The letters that mark a start and a goal.
pub const START: char = 'S';
pub const GOAL: char = 'G';

const EDITOR_EXTENSIONS: [&str; 11] =
    ["tmx", "tmj", "xml", "tsx", "tsj", "tx", "tj", "world", "tiled-project", "ldtk", "ldtkl"];

/// The map, and how a unit moves on it.
#[derive(clap::Args)]
pub struct MapArgs {
    /// A map: text, .json, .csv, .tsv, .png, Moving AI .map, Tiled (.tmx, .tmj, .world) or .ldtk
    #[arg(value_name = "MAP")]
    pub file: PathBuf,
    #[command(flatten)]
    pub movement: MovementArgs,
    /// A tile to walk on [default: . S G on text maps, 0 on number maps, ffffff on pictures]
    #[arg(long, value_name = "TILE", allow_hyphen_values = true)]
    walkable: Vec<String>,
    /// A tile to walk on, and what entering it costs
    #[arg(long, value_name = "TILE=N", allow_hyphen_values = true, value_parser = weighted_tile)]
    weight: Vec<(String, f64)>,
    /// The tile that fills the short rows of a text map, or the blank cells of a table
    #[arg(long, value_name = "TILE", allow_hyphen_values = true)]
    pad: Option<String>,
    /// In a table that Tiled exported, take a flipped or turned tile for the same tile
    #[arg(long)]
    ignore_flips: bool,
    #[command(flatten)]
    pub editor: EditorArgs,
}

/// What a MAP holds.
#[derive(Clone)]
pub enum Map {
    Tiles(Grid<Tile>),
    Layers(Box<TileMap>),
}

/// A loaded map.
pub struct Level {
    pub pathfinder: Pathfinder,
    /// How each tile is drawn in a terminal.
    pub glyphs: Grid<char>,
    /// Where the map itself marks a start, and a goal.
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
    /// The Tiled or `.ldtk` map that it came from, which can place a named object.
    pub layers: Option<Box<TileMap>>,
}

impl MapArgs {
    pub fn load(&self, finder: Finder) -> Result<Level, Fault> {
        self.load_with_ends(finder, &[])
    }

    /// `ends` are the letters that serve as a start or goal, and so are walkable in any case.
    pub fn load_with_ends(&self, finder: Finder, ends: &[char]) -> Result<Level, Fault> {
        self.level(self.read()?, finder, ends)
    }

    pub fn level(&self, map: Map, finder: Finder, ends: &[char]) -> Result<Level, Fault> {
        let mut level = match map {
            Map::Tiles(grid) => self.tile_level(&grid, finder, ends)?,
            Map::Layers(map) => layer_level(map, finder)?,
        };
        self.movement.apply(&mut level.pathfinder)?;
        if let Some(map) = &level.layers {
            // This refuses hexagons that would part other tiles than the file's thin walls do.
            map.configure(&mut level.pathfinder)?;
        }
        Ok(level)
    }

    /// Whether any option says what blocks or what can be walked on.
    pub fn has_marks(&self) -> bool {
        self.editor.marks_walls() || self.floor_option().is_some()
    }

    /// Whether movement is as the Moving AI benchmarks define it.
    pub fn is_standard(&self) -> bool {
        self.movement.is_standard()
            && self.walkable.is_empty()
            && self.weight.is_empty()
            && self.editor.weight_property.is_none()
    }

    /// The first option given that only says what can be walked on, and at what weight.
    pub fn floor_option(&self) -> Option<&'static str> {
        // Naming a space also changes how a text map is read.
        let options = [
            ("--walkable", self.walkable.iter().any(|name| name != " ")),
            ("--weight", self.weight.iter().any(|(name, _)| name != " ")),
            ("--weight-property", self.editor.weight_property.is_some()),
        ];
        options.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }

    pub fn read(&self) -> Result<Map, Fault> {
        let letters = |grid: Grid<char>| grid.map(|&letter| Tile::Letter(letter));
        let (extension, file, pad) = (self.extension(), &self.file, self.pad.as_deref());
        let extension = extension.to_str().unwrap_or("");
        if let Some(kind) = input::foreign_kind(extension).filter(|_| !file.is_dir()) {
            return Err(format!(
                "{}: this is {kind}, which is not read; give a Tiled or LDtk map, or save the tiles \
                 as text, CSV, JSON or PNG",
                file.display()
            )
            .into());
        }
        let is_editors = EDITOR_EXTENSIONS.contains(&extension) || file.is_dir();
        let grid = match (extension, pad) {
            (_, Some(_)) if is_editors || matches!(extension, "json" | "map" | "png") => {
                return Err("--pad is for text maps and tables".into());
            }
            _ if is_editors => None,
            ("json", _) => input::read(file, input::rows_as_json)?,
            ("map", _) => Some(letters(input::read(file, Grid::from_moving_ai)?)),
            ("png", _) => Some(input::picture(file)?),
            ("csv" | "tsv" | "tab", None) => {
                let padded = |text: &str| Grid::from_csv_padded(text, Tile::Number(0));
                Some(self.table(input::read_unpadded(file, Grid::from_csv, padded)?)?)
            }
            ("csv" | "tsv" | "tab", Some(pad)) => {
                let pad = pad.parse().map_err(|_| "--pad takes one tile")?;
                Some(self.table(input::read(file, |text| Grid::from_csv_padded(text, pad))?)?)
            }
            _ => {
                let pad =
                    pad.map(str::parse).transpose().map_err(|_| "--pad takes one character")?;
                let walks_on_spaces = self.named_tiles().any(|(name, _)| name == " ");
                let parse = |text: &str, pad: Option<char>| match pad {
                    _ if walks_on_spaces => Grid::from_ascii_verbatim(text, pad),
                    Some(pad) => Grid::from_ascii_padded(text, pad),
                    None => Grid::from_ascii(text),
                };
                let padded = |text: &str| parse(text, pad.or(Some('#')));
                Some(letters(input::read_unpadded(file, |text| parse(text, pad), padded)?))
            }
        };
        if self.ignore_flips && !matches!(extension, "csv" | "tsv" | "tab") {
            return Err("--ignore-flips is for the tables that Tiled exports".into());
        }
        match grid {
            None => Ok(Map::Layers(Box::new(self.loader().open()?))),
            Some(grid) if self.editor == EditorArgs::default() => Ok(Map::Tiles(grid)),
            Some(_) => {
                Err("the options that name layers, properties, shapes and levels are for Tiled \
                            and LDtk maps; on this one, name the floor with --walkable TILE"
                    .into())
            }
        }
    }

    fn extension(&self) -> OsString {
        self.file.extension().unwrap_or_default().to_ascii_lowercase()
    }

    /// The tiles to walk on that were asked for, with their weights.
    fn named_tiles(&self) -> impl Iterator<Item = (&str, f64)> {
        let plain = self.walkable.iter().map(|name| (name.as_str(), 1.0));
        plain.chain(self.weight.iter().map(|(name, weight)| (name.as_str(), *weight)))
    }

    pub fn loader(&self) -> Loader<'static> {
        let loader = self.editor.loader(&self.file);
        self.named_tiles().fold(loader, |loader, (value, weight)| loader.weight(value, weight))
    }

    /// Settles a table's digits: with a `.` for floor they are characters, and otherwise numbers,
    /// among which a stray letter is a slip, such as O for 0, or a column's name.
    fn table(&self, grid: Grid<Tile>) -> Result<Grid<Tile>, Fault> {
        let grid = if self.ignore_flips { grid.map(|tile| tile.unflipped()) } else { grid };
        let tiles = || grid.rows().flatten();
        if let Some(tile) = tiles().find(|tile| tile.unflipped() != **tile) {
            let plain = tile.unflipped();
            eprintln!(
                "note: {tile} may be Tiled's tile {plain}, flipped; if so, give --ignore-flips"
            );
        }
        if tiles().any(|&tile| tile == Tile::Letter('.')) {
            let as_letter = |number: i32| char::from_digit(number as u32, 10).map(Tile::Letter);
            return Ok(grid.map(|&tile| match tile {
                Tile::Number(number) => as_letter(number).unwrap_or(tile),
                _ => tile,
            }));
        }
        if self.walkable.is_empty() && tiles().any(|&tile| tile == Tile::Number(-1)) {
            eprintln!("note: this walks on 0; to walk on Tiled's empty cells, give --walkable -1");
        }
        let is_stray = |(_, tile): &(Point, &Tile)| match **tile {
            Tile::Number(_) | Tile::Colour(_) | Tile::Letter(START | GOAL) => false,
            Tile::Letter(letter) => letter.is_alphanumeric(),
        };
        let walks_on_letters =
            self.named_tiles().any(|(name, _)| name.contains(char::is_alphabetic));
        let stray = grid.iter().find(is_stray);
        match stray.filter(|_| !walks_on_letters && has_numbers(&grid)) {
            None => Ok(grid),
            Some((at, tile)) => Err(format!(
                "{}: the tile at {at} is {tile}, but this is a table of numbers; correct it, or \
                 remove the row if it names the columns",
                self.file.display()
            )
            .into()),
        }
    }

    fn tile_level(&self, grid: &Grid<Tile>, finder: Finder, ends: &[char]) -> Result<Level, Fault> {
        let has_markers = self.extension() != "map";
        let has = |tile: Tile| grid.rows().any(|row| row.contains(&tile));
        let is_text = !has_numbers(grid) || has(Tile::Letter('.'));
        let is_picture = self.extension() == "png";
        let mut weights: Vec<(Tile, f64)> = Vec::new();
        if self.walkable.is_empty() {
            let floor = if is_picture {
                Tile::WHITE
            } else if is_text {
                Tile::Letter('.')
            } else {
                Tile::Number(0)
            };
            weights
                .extend([floor, Tile::Letter(START), Tile::Letter(GOAL)].map(|tile| (tile, 1.0)));
        } else if has_markers {
            weights.extend(ends.iter().map(|&letter| (Tile::Letter(letter), 1.0)));
        }
        for (name, weight) in self.named_tiles() {
            // A table may mix letters and numbers.
            let in_table = |fault| name.parse().ok().filter(|&tile| has(tile)).ok_or(fault);
            let tile = if is_picture { Tile::colour(name) } else { Tile::named(name, is_text) };
            weights.push((tile.or_else(in_table)?, weight));
        }
        let is_terrain = |tile: &Tile| !has_markers || !matches!(tile, Tile::Letter(START | GOAL));
        if !weights.iter().any(|(tile, _)| is_terrain(tile) && has(*tile))
            && grid.rows().flatten().any(is_terrain)
        {
            eprintln!(
                "note: this map has no floor to walk on; name it with --walkable TILE (tilepath \
                 info lists the tiles)"
            );
        }
        let marked = |letter: char| {
            let marks = grid.iter().filter(|(_, tile)| **tile == Tile::Letter(letter));
            if has_markers { marks.map(|(at, _)| at).collect() } else { Vec::new() }
        };
        Ok(Level {
            pathfinder: Pathfinder::try_new(finder, grid, weights)?,
            glyphs: grid.map(|tile| tile.glyph()),
            starts: marked(START),
            goals: marked(GOAL),
            layers: None,
        })
    }
}

fn has_numbers(grid: &Grid<Tile>) -> bool {
    grid.rows().flatten().any(|tile| matches!(tile, Tile::Number(_)))
}

pub fn print_notes(map: &TileMap) {
    for doubt in map.doubts() {
        eprintln!("note: {}", worded(&doubt));
    }
}

fn layer_level(map: Box<TileMap>, finder: Finder) -> Result<Level, Fault> {
    let grid = map.grid()?;
    print_notes(&map);
    if grid.rows().flatten().all(Option::is_none) {
        eprintln!(
            "note: every tile is a wall; mark only the layers that block, or let a value through \
             with --walkable VALUE"
        );
    }
    let marked = |word: &str| {
        let labels = |object: &&Object| {
            [object.name(), object.class()].iter().any(|label| label.eq_ignore_ascii_case(word))
        };
        map.objects().iter().filter(labels).map(|object| map.tile_at(object.position())).collect()
    };
    Ok(Level {
        pathfinder: Pathfinder::try_new(finder, &grid, |weight: &Option<f64>| *weight)?,
        glyphs: grid.map(|weight| match *weight {
            None => '#',
            Some(weight) if weight > 1.0 => '~',
            Some(weight) if weight < 1.0 => '=',
            Some(_) => '.',
        }),
        starts: marked("start"),
        goals: marked("goal"),
        layers: Some(map),
    })
}

fn weighted_tile(text: &str) -> Result<(String, f64), String> {
    let pair = text
        .rsplit_once('=')
        .and_then(|(tile, weight)| Some((tile.to_owned(), weight.trim().parse().ok()?)));
    pair.ok_or_else(|| "write a tile and its weight as TILE=N, such as ~=2.5".to_owned())
}
