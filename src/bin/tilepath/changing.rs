//! Reading the changing-map scenarios of the Grid-based Path Planning Competition.

use std::{path::PathBuf, str::FromStr};

use tilepath::{Grid, Point, Rect};

/// The lines that are not blank, each with its number.
struct Lines<'a> {
    rest: Box<dyn Iterator<Item = (usize, &'a str)> + 'a>,
    number: usize,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        let lines =
            text.trim_start_matches('\u{feff}').lines().flat_map(|it| it.trim_end().split('\r'));
        let rest =
            Box::new((1..).zip(lines.map(str::trim_end)).filter(|(_, line)| !line.is_empty()));
        Self { rest, number: 1 }
    }

    fn next(&mut self) -> Option<&'a str> {
        self.rest.next().inspect(|line| self.number = line.0).map(|line| line.1)
    }

    fn fault(&self, message: &str) -> String {
        format!("line {}: {message}", self.number)
    }

    /// What follows `key` on the next line, which should look like `form`.
    fn value<T: FromStr>(&mut self, key: &str, form: &str) -> Result<T, String> {
        let value =
            self.next().and_then(|line| line.trim_start().strip_prefix(key)?.trim().parse().ok());
        value.ok_or_else(|| self.fault(&format!("expected \"{key}{form}\"")))
    }

    fn expect(&mut self, wanted: &str) -> Result<(), String> {
        let is_right =
            self.next().is_some_and(|line| line.split_whitespace().eq(wanted.split(' ')));
        if is_right { Ok(()) } else { Err(self.fault(&format!("expected \"{wanted}\""))) }
    }

    /// The width and the height.
    fn size(&mut self) -> Result<(usize, usize), String> {
        let height = self.value("height", " N")?;
        Ok((self.value("width", " N")?, height))
    }
}

pub enum Action {
    /// Lays the patch of this number with its top left here.
    Patch(usize, Point),
    Query {
        start: Point,
        goal: Point,
        cost: f64,
    },
}

pub struct Command {
    pub line: usize,
    pub bucket: u64,
    pub action: Action,
}

pub struct Scenario {
    /// All floor.
    pub map: Grid<char>,
    /// Relative to the scenario's own folder.
    pub patch_file: PathBuf,
    pub commands: Vec<Command>,
}

impl Scenario {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut lines = Lines::new(text);
        lines
            .expect("version 2")
            .map_err(|it| format!("{it}; one of version 1 is for tilepath scen"))?;
        let (width, height) = lines.size()?;
        let map =
            Grid::from_fn(width, height, |_| '.').map_err(|it| lines.fault(&it.to_string()))?;
        lines.expect("cost 1 octile")?;
        let patch_file = lines.value("patch", " FILE")?;
        lines.expect("commands")?;
        let mut commands = Vec::new();
        while let Some(line) = lines.next() {
            let form = "expected \"P BUCKET PATCH X Y\" or \"Q BUCKET SX SY GX GY COST\"";
            let (bucket, action) = command(line).ok_or_else(|| lines.fault(form))?;
            commands.push(Command { line: lines.number, bucket, action });
        }
        Ok(Self { map, patch_file, commands })
    }

    /// Refuses a command whose patch is not there or does not fit on the map.
    pub fn check(&self, patches: &[Grid<char>]) -> Result<(), String> {
        for Command { line, action, .. } in &self.commands {
            let &Action::Patch(number, at) = action else { continue };
            let patch = patches.get(number).ok_or_else(|| {
                format!("line {line}: there is no patch {number}, as there are {}", patches.len())
            })?;
            let (bounds, far) = (self.map.bounds(), Rect::new(at, patch.width(), patch.height()));
            if !far.points().all(|tile| bounds.contains(tile)) || !bounds.contains(at) {
                return Err(format!("line {line}: patch {number} at {at} does not fit on the map"));
            }
        }
        Ok(())
    }
}

fn command(line: &str) -> Option<(u64, Action)> {
    let point = |x: &str, y: &str| Some(Point::new(x.parse().ok()?, y.parse().ok()?));
    match line.split_whitespace().take(8).collect::<Vec<&str>>()[..] {
        ["P", bucket, patch, x, y] => {
            Some((bucket.parse().ok()?, Action::Patch(patch.parse().ok()?, point(x, y)?)))
        }
        ["Q", bucket, sx, sy, gx, gy, cost] => {
            let query = Action::Query {
                start: point(sx, sy)?,
                goal: point(gx, gy)?,
                cost: cost.parse().ok()?,
            };
            Some((bucket.parse().ok()?, query))
        }
        _ => None,
    }
}

/// Reads a patch file.
pub fn patches(text: &str) -> Result<Vec<Grid<char>>, String> {
    let mut lines = Lines::new(text);
    lines.expect("type patch")?;
    let mut patches = Vec::new();
    for number in 0..lines.value::<usize>("patches", " N")? {
        lines.expect(&format!("patch {number}"))?;
        let ((width, height), mut tiles) = (lines.size()?, Vec::new());
        lines.expect("map")?;
        for _ in 0..height {
            let row = lines.next().filter(|row| row.chars().count() == width);
            let fault = || {
                lines.fault(&format!("patch {number} should have {height} rows of {width} tiles"))
            };
            tiles.extend(row.ok_or_else(fault)?.chars());
        }
        patches
            .push(Grid::from_vec(width, height, tiles).map_err(|it| lines.fault(&it.to_string()))?);
    }
    Ok(patches)
}
