//! Where a path starts and ends.

use tilepath::{Finder, Goal, Point, formats::TileMap};

use crate::{
    Fault, input,
    level::{GOAL, Level, MapArgs, START},
};

#[derive(clap::Args)]
pub struct Ends {
    /// The start, or the name of an object [default: the map's S, or its object Start]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<String>,
    /// The goal, or the name of objects; repeat it for the cheapest of several [default: G, or Goal]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<String>,
}

/// The ends, as tiles of a map.
pub struct Trip {
    pub start: Point,
    pub goals: Vec<Point>,
}

impl Trip {
    pub fn goal(&self) -> Goal<'static> {
        Goal::any_of(&self.goals)
    }
}

impl Ends {
    /// Loads the map, and finds the ends on it.
    pub fn load(&self, map: &MapArgs, finder: Finder) -> Result<(Level, Trip), Fault> {
        let letters = [self.from.is_none().then_some(START), self.to.is_empty().then_some(GOAL)];
        let letters: Vec<char> = letters.into_iter().flatten().collect();
        let level = map.load_with_ends(finder, &letters)?;
        let start = match tiles(&level, self.from.as_slice(), &level.starts)?[..] {
            [start] => start,
            [] => return Err("the map marks no start; give one with --from X,Y".into()),
            [a, b, ..] => {
                let places = format!("the map marks a start at {a} and at {b}");
                return Err(format!("{places}; choose with --from X,Y").into());
            }
        };
        let goals = goals(&level, &self.to)?;
        Ok((level, Trip { start, goals }))
    }
}

/// The tiles that `--to` gave or, with none, those that the map marks.
pub fn goals(level: &Level, given: &[String]) -> Result<Vec<Point>, Fault> {
    let goals = tiles(level, given, &level.goals)?;
    if goals.is_empty() {
        return Err("the map marks no goal; give one with --to X,Y".into());
    }
    Ok(goals)
}

/// The tiles that these points and names mean or, with none given, those that the map marks.
fn tiles(level: &Level, given: &[String], marked: &[Point]) -> Result<Vec<Point>, Fault> {
    let mut tiles = if given.is_empty() { marked.to_vec() } else { Vec::new() };
    for place in given {
        match (input::point(place), &level.layers) {
            (Ok(point), _) => tiles.push(point),
            (Err(advice), None) => return Err(format!("{place:?} is not a point; {advice}").into()),
            (Err(advice), Some(map)) => {
                tiles.extend(map.locate_all(place).map_err(|cause| match recased(map, place) {
                    Some(label) => format!("{cause}; letter case counts, so write {label:?}"),
                    None => format!("{cause}; or {advice}"),
                })?);
            }
        }
    }
    Ok(tiles)
}

/// An object's name or class that differs from `name` only in letter case.
fn recased<'a>(map: &'a TileMap, name: &str) -> Option<&'a str> {
    let mut labels = map.objects().iter().flat_map(|object| [object.name(), object.class()]);
    labels.find(|&label| label != name && label.to_lowercase() == name.to_lowercase())
}
