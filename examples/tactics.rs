//! A skirmish on hexagons: `cargo run --example tactics`.
//!
//! The pathfinding is in `Game::new`, `Game::query`, `Game::range` and `Game::enemy_turn`, and the
//! fog of war in `Game::seen`.

use std::{
    collections::HashSet,
    io::{self, Write},
};

use crossterm::{
    cursor,
    event::{self, KeyCode, KeyModifiers},
    execute, queue,
    style::{Print, Stylize},
    terminal::{self, ClearType},
};
use tilepath::{Error, Finder, Goal, Grid, Hex, MoveRange, Pathfinder, Point, Query};

const MAP: &str = "\
....ff....~~..e...
.K..fff...~...f...
......f..^^...ff.e
..K.....^^~.......
....f.....~~..^e..
.K..ff.....=..^...
.....f....~~....e.
..........~..ff...";
/// Plain, bridge, forest and hill. Nobody swims.
const TERRAIN: [(char, i32); 4] = [('.', 1), ('=', 1), ('f', 2), ('^', 3)];
const POINTS: f64 = 4.0;
const SIGHT: f64 = 7.0;

#[derive(Clone, Copy)]
struct Unit {
    at: Point,
    is_ours: bool,
    health: u8,
}

struct Game {
    grid: Grid<char>,
    pathfinder: Pathfinder,
    /// Ours come first.
    units: Vec<Unit>,
    active: usize,
    cursor: Point,
}

impl Game {
    fn new() -> Result<Self, Error> {
        let map = Grid::from_ascii(MAP)?;
        let grid = map.map(|&tile| if "Ke".contains(tile) { '.' } else { tile });
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, TERRAIN);
        pathfinder.set_hex(Some(Hex::OddR))?;

        let side = |mark: char, health: u8| {
            let tiles = map.iter().filter(move |(_, tile)| **tile == mark);
            tiles.map(move |(at, _)| Unit { at, is_ours: mark == 'K', health })
        };
        let units: Vec<Unit> = side('K', 4).chain(side('e', 2)).collect();
        Ok(Self { grid, pathfinder, cursor: units[0].at, units, active: 0 })
    }

    fn side(&self, is_ours: bool) -> impl Iterator<Item = Point> {
        let living = self.units.iter().filter(move |it| it.is_ours == is_ours && it.health > 0);
        living.map(|unit| unit.at)
    }

    /// A unit passes through friends, and must stop on coming next to a foe.
    fn query(&self, is_ours: bool) -> Query<'_> {
        let zones = self.side(!is_ours).flat_map(|foe| self.pathfinder.ring(foe, 1.0));
        let query = self.pathfinder.query().blocked(self.side(!is_ours));
        query.no_stopping(self.side(is_ours)).zones_of_control(zones).overspend()
    }

    /// The tiles that any of our knights sees. Forests and hills hide what lies behind them.
    fn seen(&self) -> Result<HashSet<Point>, Error> {
        let is_opaque = |at: Point| matches!(self.grid.get(at), Some('f' | '^'));
        let views =
            self.side(true).map(|knight| self.pathfinder.field_of_view(knight, SIGHT, is_opaque));
        Ok(views.collect::<Result<Vec<_>, Error>>()?.into_iter().flatten().collect())
    }

    fn range(&self) -> Result<MoveRange, Error> {
        self.query(true).range(self.units[self.active].at, POINTS)
    }

    /// Each enemy takes the first move of its quickest way to any of our knights.
    fn enemy_turn(&mut self) {
        for number in 0..self.units.len() {
            let Unit { at, is_ours: false, health: 1.. } = self.units[number] else { continue };
            let goal = Goal::any_of(self.side(true).flat_map(|it| self.pathfinder.neighbours(it)));
            let plan = self.query(false).nearest().plan_turns(at, goal, POINTS, POINTS);
            self.act(number, plan.ok().and_then(|plan| plan.ends().next()).unwrap_or(at));
        }
    }

    /// Moves a unit, which then strikes the weakest foe beside it.
    fn act(&mut self, number: usize, to: Point) {
        self.units[number].at = to;
        let is_ours = self.units[number].is_ours;
        let foes = self.units.iter_mut().filter(|it| it.is_ours != is_ours && it.health > 0);
        let beside = foes.filter(|foe| Hex::OddR.distance(foe.at, to) == 1);
        if let Some(foe) = beside.min_by_key(|foe| foe.health) {
            foe.health -= 1;
        }
    }

    fn order(&mut self) -> Result<(), Error> {
        if !self.range()?.contains(self.cursor) {
            return Ok(());
        }
        self.act(self.active, self.cursor);
        let next = |game: &Self, first: usize| {
            (first..game.units.len())
                .find(|&it| game.units[it].is_ours && game.units[it].health > 0)
        };
        self.active = next(self, self.active + 1).unwrap_or_else(|| {
            self.enemy_turn();
            next(self, 0).unwrap_or(0)
        });
        self.cursor = self.units[self.active].at;
        Ok(())
    }

    fn ending(&self) -> Option<&'static str> {
        let endings = [(true, "Your knights have fallen."), (false, "The field is yours!")];
        endings.into_iter().find(|it| self.side(it.0).next().is_none()).map(|it| it.1)
    }

    fn draw(&self, out: &mut impl Write) -> Result<(), Box<dyn std::error::Error>> {
        let (range, seen) = (self.range()?, self.seen()?);
        let way: Vec<Point> =
            range.path_to(self.cursor).iter().flat_map(tilepath::Path::steps).collect();
        for (at, &tile) in self.grid.iter() {
            let unit = self.units.iter().find(|unit| unit.at == at && unit.health > 0);
            let look = match (unit, tile) {
                _ if !seen.contains(&at) => format!("{tile}{tile}").dark_grey(),
                (Some(unit), _) if unit.is_ours => format!("K{}", unit.health).yellow().bold(),
                (Some(unit), _) => format!("e{}", unit.health).red().bold(),
                (None, 'f') => "ff".to_owned().green(),
                (None, '~') => "~~".to_owned().cyan(),
                (None, _) => format!("{tile}{tile}").grey(),
            };
            let is_threatened =
                self.side(false).any(|foe| seen.contains(&foe) && Hex::OddR.distance(foe, at) == 1);
            let look = match (range.contains(at), is_threatened) {
                _ if way.contains(&at) => look.on_dark_magenta(),
                (true, true) => look.on_dark_red(),
                (true, false) => look.on_dark_blue(),
                (false, _) => look,
            };
            let [left, right] = if at == self.cursor { ['[', ']'] } else { [' '; 2] };
            let place = cursor::MoveTo((4 * at.x + 2 * (at.y % 2)) as u16, 2 * at.y as u16);
            queue!(out, place, Print(left), Print(look), Print(right))?;
        }
        let news = self
            .ending()
            .unwrap_or("Blue is in range. Red, beside a foe, ends the move. Grey is fog.");
        let keys = "arrows, hjkl: aim   space: move and strike   r: restart   q: quit";
        let status = format!("\r\n\r\n{news}\r\n{keys}");
        Ok(execute!(out, terminal::Clear(ClearType::FromCursorDown), Print(status))?)
    }

    fn aim(&mut self, dx: i32, dy: i32) {
        if self.grid.bounds().contains(self.cursor + (dx, dy)) {
            self.cursor += (dx, dy);
        }
    }
}

fn play(out: &mut impl Write) -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new()?;
    loop {
        game.draw(out)?;
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        match key.code {
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
            KeyCode::Char('q') | KeyCode::Esc => return Ok(()),
            KeyCode::Char('r') => game = Game::new()?,
            _ if game.ending().is_some() => {}
            KeyCode::Char(' ') | KeyCode::Enter => game.order()?,
            KeyCode::Char('h') | KeyCode::Left => game.aim(-1, 0),
            KeyCode::Char('j') | KeyCode::Down => game.aim(0, 1),
            KeyCode::Char('k') | KeyCode::Up => game.aim(0, -1),
            KeyCode::Char('l') | KeyCode::Right => game.aim(1, 0),
            _ => {}
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut out = io::BufWriter::new(io::stdout());
    terminal::enable_raw_mode()?;
    execute!(out, terminal::EnterAlternateScreen, cursor::Hide)?;
    let outcome = play(&mut out);
    execute!(out, cursor::Show, terminal::LeaveAlternateScreen)?;
    terminal::disable_raw_mode()?;
    outcome
}
