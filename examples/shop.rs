//! Guests and staff run endless errands in a shop whose aisles end in a wall.
//!
//! `cargo run --release --example shop -- 500` plays 500 units, and the default is 300. A terminal
//! shows the first turns. Each thousand turns then gets a line with its arrivals.

use std::{
    collections::BTreeMap,
    error::Error,
    io::{self, IsTerminal},
    thread,
    time::Duration,
};

use fastrand::Rng;
use tilepath::{Crowd, Diagonal, Finder, Goal, Grid, Pathfinder, Point, Status, Unit};

const FLOOR: char = '.';
const SHELF: char = '#';
/// A gap in the shelves that only staff may pass.
const HATCH: char = '+';
/// The staff's index among the pathfinders.
const STAFF: usize = 1;
const SHOWN_TURNS: usize = 300;

/// A street across the middle, with an aisle along every odd column.
fn tile(at: Point) -> char {
    match (at.x % 2, at.y) {
        (1, _) | (_, 12..16) => FLOOR,
        (_, 0 | 27) if at.x % 20 == 10 => HATCH,
        _ => SHELF,
    }
}

fn draw(grid: &Grid<char>, crowd: &Crowd) -> Result<(), tilepath::Error> {
    let mut frame = String::from("\x1b[H");
    for (at, &tile) in grid.iter() {
        frame.push(match crowd.unit_at(at) {
            Some(unit) if crowd.rules(unit)? == STAFF => 'S',
            Some(unit) if crowd.status(unit)? == Status::Waiting => 'w',
            Some(_) => 'o',
            None if tile == FLOOR => ' ',
            None => tile,
        });
        frame.extend((at.x as usize + 1 == grid.width()).then_some('\n'));
    }
    println!("{frame}S is staff, o is a guest, and w is a guest who is waiting");
    thread::sleep(Duration::from_millis(40));
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let usage = "the one argument is the number of units, from 1 to 900";
    let count = std::env::args().nth(1).map_or(Some(300), |it| it.parse::<usize>().ok());
    let count = count.filter(|it| (1..=900).contains(it)).ok_or(usage)?;
    let grid = Grid::from_fn(121, 28, tile)?;
    let [guests, staff] = [".", ".+"].map(|walkable| {
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, walkable);
        pathfinder.set_diagonal(Diagonal::Never);
        pathfinder
    });
    let all = |kind: char| -> Vec<Point> {
        grid.bounds().points().filter(|&at| tile(at) == kind).collect()
    };
    let (mut floor, shelves, mut random) = (all(FLOOR), all(SHELF), Rng::with_seed(1));
    random.shuffle(&mut floor);

    // Staff go to stand beside a shelf, and guests to anywhere on the floor.
    let mut send = |crowd: &mut Crowd, unit: Unit| match crowd.rules(unit)? {
        STAFF => crowd.set_goal(unit, Goal::next_to(shelves[random.usize(..shelves.len())])),
        _ => crowd.set_goal(unit, floor[random.usize(..floor.len())]),
    };
    let (mut crowd, mut sent_at) = (Crowd::new(1), BTreeMap::<Unit, usize>::new());
    for (number, &at) in floor[..count].iter().enumerate() {
        let unit = crowd.add(&guests, at)?;
        if number % 30 == 0 {
            crowd.set_rules(unit, STAFF)?;
            crowd.set_priority(unit, 1)?;
        }
        send(&mut crowd, unit)?;
        sent_at.insert(unit, 0);
    }

    let (is_live, mut arrivals, mut longest) = (io::stdout().is_terminal(), 0, 0);
    print!("{}", if is_live { "\x1b[2J" } else { "" });
    for turn in 1..=4000 {
        crowd.step_with(&[&guests, &staff])?;
        longest = sent_at.values().fold(longest, |longest, it| longest.max(turn - it));
        for unit in crowd.arrivals() {
            send(&mut crowd, unit)?;
            sent_at.insert(unit, turn);
            arrivals += 1;
        }
        if is_live && turn <= SHOWN_TURNS {
            draw(&grid, &crowd)?;
        }
        if turn % 1000 == 0 {
            let rate = f64::from(std::mem::take(&mut arrivals)) / 1000.0;
            println!(
                "to turn {turn}: {rate:.2} arrivals a turn; the longest errand so far took {longest} turns"
            );
        }
    }
    Ok(())
}
