//! Where a path starts and ends.

use tilepath::{Finder, Goal, Point};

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
        let goals = tiles(&level, &self.to, &level.goals)?;
        if goals.is_empty() {
            return Err("the map marks no goal; give one with --to X,Y".into());
        }
        Ok((level, Trip { start, goals }))
    }
}

/// The tiles that these points and names mean or, with none given, those that the map marks.
fn tiles(level: &Level, given: &[String], marked: &[Point]) -> Result<Vec<Point>, Fault> {
    let mut tiles = if given.is_empty() { marked.to_vec() } else { Vec::new() };
    for place in given {
        match (input::point(place), &level.layers) {
            (Ok(point), _) => tiles.push(point),
            (Err(advice), None) => return Err(format!("{place:?} is not a point; {advice}").into()),
            (Err(advice), Some(map)) => {
                tiles.extend(
                    map.locate_all(place).map_err(|cause| format!("{cause}; or {advice}"))?,
                );
            }
        }
    }
    Ok(tiles)
}
