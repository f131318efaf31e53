//! Reach the stairs before the monsters wear you down: `cargo run --example dungeon`.
//!
//! The pathfinding is in `Game::new` and `Game::walk`, and the fog of war in `Game::look`.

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
use tilepath::{Crowd, Error, Finder, Grid, Pathfinder, Point, Unit};

const OPEN: char = '\'';
const SHUT: char = '+';
const MUD: char = '~';
const TORCH: f64 = 9.5;

struct Game {
    grid: Grid<char>,
    pathfinder: Pathfinder,
    crowd: Crowd,
    player: Unit,
    health: usize,
    /// The tiles in view, in reading order, and all that ever have been.
    seen: Vec<Point>,
    explored: HashSet<Point>,
}

impl Game {
    fn new() -> Result<Self, Error> {
        let map = Grid::from_ascii(include_str!("../maps/dungeon.txt"))?;
        let grid = map.map(|&tile| if tile == 'm' { '.' } else { tile });
        let weights = [('.', 1.0), ('>', 1.0), (OPEN, 1.0), (MUD, 5.0)];
        let pathfinder = Pathfinder::new(Finder::AStar, &grid, weights);

        let mut crowd = Crowd::new(1);
        let player = crowd.add(&pathfinder, (3, 2))?;
        crowd.set_immovable(player, true)?;
        for (at, _) in map.iter().filter(|(_, tile)| **tile == 'm') {
            crowd.add(&pathfinder, at)?;
        }
        let (seen, explored) = Default::default();
        let mut game = Self { grid, pathfinder, crowd, player, health: 20, seen, explored };
        game.look()?;
        Ok(game)
    }

    /// Walls and shut doors stop the light of the player's torch.
    fn look(&mut self) -> Result<(), Error> {
        let is_opaque = |at: Point| matches!(self.grid.get(at), Some(&('#' | SHUT)));
        self.seen =
            self.pathfinder.field_of_view(self.crowd.position(self.player)?, TORCH, is_opaque)?;
        self.explored.extend(&self.seen);
        Ok(())
    }

    /// The player steps, opens a door or waits. The monsters then move, twice if that was into mud.
    fn walk(&mut self, dx: i32, dy: i32) -> Result<(), Error> {
        let from = self.crowd.position(self.player)?;
        let to = Point::new(from.x + dx, from.y + dy);
        if self.grid.get(to) == Some(&SHUT) {
            self.grid.set(to, OPEN)?;
        } else if self.pathfinder.neighbours(from).contains(&to) && self.is_free(to) {
            self.crowd.place(&self.pathfinder, self.player, to)?;
        }

        let at = self.crowd.position(self.player)?;
        self.crowd.set_all_goals(at);
        for _ in 0..if self.grid.get(at) == Some(&MUD) { 2 } else { 1 } {
            self.crowd.step(&self.pathfinder)?;
        }
        let bites = self.pathfinder.neighbours(at).into_iter().filter(|&it| !self.is_free(it));
        self.health = self.health.saturating_sub(bites.count());
        self.look()
    }

    /// Shuts the doors beside the player, which takes a turn.
    fn shut_doors(&mut self) -> Result<(), Error> {
        for at in self.pathfinder.neighbours(self.crowd.position(self.player)?) {
            if self.grid.get(at) == Some(&OPEN) && self.is_free(at) {
                self.grid.set(at, SHUT)?;
            }
        }
        self.walk(0, 0)
    }

    fn is_free(&self, at: Point) -> bool {
        self.crowd.unit_at(at).is_none()
    }

    fn ending(&self) -> Option<&'static str> {
        if self.grid.get(self.crowd.position(self.player).ok()?) == Some(&'>') {
            Some("You escape down the stairs!")
        } else {
            (self.health == 0).then_some("The monsters have you.")
        }
    }

    fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        for (at, &tile) in self.grid.iter() {
            let is_seen = self.seen.binary_search(&at).is_ok();
            let look = match (self.crowd.unit_at(at).filter(|_| is_seen), tile) {
                _ if !self.explored.contains(&at) => "  ".stylize(),
                (Some(unit), _) if unit == self.player => "@ ".yellow().bold(),
                (Some(_), _) => "m ".red().bold(),
                (None, '#') => "  ".on_dark_grey(),
                (None, MUD) => "~~".dark_yellow(),
                (None, OPEN) => "' ".cyan(),
                (None, SHUT) => "++".cyan().bold(),
                (None, '>') => "> ".green().bold(),
                (None, _) if is_seen => ". ".white(),
                (None, _) => ". ".dark_grey(),
            };
            queue!(out, cursor::MoveTo(2 * at.x as u16, at.y as u16), Print(look))?;
        }
        let news = self.ending().unwrap_or("Reach the stairs (>). Mud (~) is slow.");
        let keys = "arrows, hjkl, yubn: move   space: wait   c: shut door   r: restart   q: quit";
        let status = format!("\r\nHealth {:2}   {news}\r\n{keys}", self.health);
        execute!(out, terminal::Clear(ClearType::FromCursorDown), Print(status))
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
            KeyCode::Char('c') => game.shut_doors()?,
            KeyCode::Char(' ') => game.walk(0, 0)?,
            KeyCode::Char('h') | KeyCode::Left => game.walk(-1, 0)?,
            KeyCode::Char('j') | KeyCode::Down => game.walk(0, 1)?,
            KeyCode::Char('k') | KeyCode::Up => game.walk(0, -1)?,
            KeyCode::Char('l') | KeyCode::Right => game.walk(1, 0)?,
            KeyCode::Char('y') => game.walk(-1, -1)?,
            KeyCode::Char('u') => game.walk(1, -1)?,
            KeyCode::Char('b') => game.walk(-1, 1)?,
            KeyCode::Char('n') => game.walk(1, 1)?,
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
