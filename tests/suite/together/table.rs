//! Tries every cell of the tables in `docs/combinations.md`.
//!
//! Each row has a scene in which its option or rule matters. A cell that says "yes" must change the
//! answer there, one that says "refused" must name the row, and a dash must change nothing.

use tilepath::{
    Crowd, Diagonal, Error, Finder, Floors, Follower, Grid, Hex, Link, Path, Pathfinder, Point,
    Query, Rect, Tiling, Wrap,
};

use crate::common::grid;

const START: (i32, i32) = (0, 2);
const GOAL: (i32, i32) = (8, 5);
const GROUND: &str = "\
.........
.........
....,,...
.........
....,,,..
.....,...
.........
.........";

struct Scene {
    grid: Grid<char>,
    pathfinder: Pathfinder,
    /// The option that the row is about, if it is on.
    option: Option<String>,
    row: String,
    follows: bool,
}

impl Scene {
    fn new(row: &str, is_on: bool) -> Self {
        let mut grid = grid(GROUND);
        let walls = match row {
            "nearest" => Rect::new(GOAL, 1, 1),
            "leave_blocked_start" => Rect::new(START, 1, 1),
            "dig_out" => Rect::new((0, 1), 2, 3),
            "size" => Rect::new((8, 6), 1, 1),
            _ => Rect::new(START, 0, 0),
        };
        grid.fill(walls, '#').unwrap();
        if row == "floors" && is_on {
            let halves = grid.rows().map(<[char]>::to_vec).collect::<Vec<_>>();
            let floors = halves.chunks(4).map(|rows| Grid::from_rows(rows.to_vec()).unwrap());
            grid = Grid::clone(&Floors::new(floors).unwrap());
        }
        let mut pathfinder = Pathfinder::new(Finder::AStar, &grid, ".,");
        let fence = (0..7).map(|y| ((3, y), (4, y)));
        match if is_on { row } else { "" } {
            "weights" => pathfinder.set_walkable(&grid, [('.', 1), (',', 9)]).unwrap(),
            "diagonal rule" => pathfinder.set_diagonal(Diagonal::Never),
            "diagonal cost" => pathfinder.set_last_resort_diagonal_cost(3.0).unwrap(),
            "size" => pathfinder.set_size(2).unwrap(),
            "hexagons" => pathfinder.set_hex(Some(Hex::OddR)).unwrap(),
            "diamonds" => pathfinder.set_tiling(Tiling::Diamonds(Hex::OddR)).unwrap(),
            "wrapping" => pathfinder.set_wrap(Some(Wrap::X)).unwrap(),
            "step cost" => {
                pathfinder.set_step_cost(&grid, |_, to| (*to == '.').then_some(0.5)).unwrap();
            }
            "portals" => pathfinder.add_link(Link::two_way((1, 2), (7, 5), 0.5)).unwrap(),
            "thin walls" => {
                pathfinder.add_links(fence.map(|(a, b)| Link::thin_wall(a, b))).unwrap();
            }
            "one-way tiles" => {
                pathfinder.add_links(fence.map(|(a, b)| Link::one_way_tile(b, a))).unwrap();
            }
            _ => {}
        }
        Self {
            grid,
            pathfinder,
            option: is_on.then(|| row.to_owned()),
            row: row.to_owned(),
            follows: false,
        }
    }

    fn query(&self) -> Query<'_> {
        let (query, column) = (self.pathfinder.query(), Rect::new((3, 0), 1, 7).points());
        match self.option.as_deref().unwrap_or_default() {
            "blocked" => query.blocked(column),
            "dearer" => query.dearer(column, 9.0),
            "avoid" => query.avoid(Rect::new((1, 1), 7, 4).points(), 9.0),
            "facing" => query.facing((-1.0, 0.0)).turn_cost(0.25),
            "no_stopping" => query.no_stopping([GOAL]),
            "zones_of_control" => query.zones_of_control(column),
            // A follower's first path must fit its limit, so that only the detour is past it.
            "within" => query.within(Rect::new((0, 2), if self.follows { 9 } else { 8 }, 4)),
            "max_cost" => query.max_cost(if self.follows { 10.0 } else { 8.0 }),
            "max_expansions" => query.max_expansions(if self.follows { 9 } else { 1 }),
            "turn_cost" => query.turn_cost(0.25),
            "nearest" => query.nearest(),
            "leave_blocked_start" => query.leave_blocked_start(),
            "dig_out" => query.dig_out(),
            "overspend" => query.overspend(),
            "ruler" => query.ruler(),
            // A facing acts through a turn cost, so it is compared with that alone.
            _ if self.row == "facing" => query.turn_cost(0.25),
            _ => query,
        }
    }

    /// The answer to a question, as text.
    fn ask(&mut self, question: &str) -> Result<String, Error> {
        let text = |path: &Path| format!("{:?} {:.6}", path.waypoints(), path.cost());
        let everywhere = self.grid.bounds().points();
        Ok(match question {
            "Path" => text(&self.query().find_path(START, GOAL)?),
            "Paused search" => {
                let mut search = self.query().search(START, GOAL)?;
                text(
                    &(0..)
                        .find_map(|_| search.advance(&self.pathfinder, 3).transpose())
                        .unwrap()?,
                )
            }
            "Range" => {
                let [short, long] = [2.5, 20.0].map(|budget| self.query().range(START, budget));
                format!(
                    "{:?}",
                    [short?, long?]
                        .map(|it| (it.iter().count(), it.path_to(GOAL).as_ref().map(text)))
                )
            }
            "Plan" => format!(
                "{:?}",
                self.query()
                    .plan_turns(START, GOAL, 2.5, 2.5)?
                    .moves()
                    .iter()
                    .map(text)
                    .collect::<Vec<_>>()
            ),
            "Field" => {
                let mut field = self.query().field(GOAL)?;
                field.recompute(&self.pathfinder, GOAL)?;
                format!("{:?}", everywhere.map(|at| field.cost(at)).collect::<Vec<_>>())
            }
            "Follower" => self.follow()?,
            "Walk" => {
                let tiling = self.pathfinder.tiling();
                let [start, goal] = [START, GOAL].map(|it| tiling.centre_of(it));
                let walk = self.query().find_walk(start, goal, 0.25)?;
                format!("{:?} {:.6}", walk.points(), walk.cost())
            }
            "Crowd" => {
                let mut crowd = Crowd::new(1);
                let unit = crowd.add(&self.pathfinder, START)?;
                crowd.set_goal(unit, GOAL)?;
                let turn = |_| crowd.step(&self.pathfinder).and_then(|_| crowd.position(unit));
                format!("{:?}", (0..20).map(turn).collect::<Result<Vec<Point>, Error>>()?)
            }
            _ => panic!("there is no question {question}"),
        })
    }

    /// Follows a path that a new wall breaks, so that what counts is how it is mended.
    fn follow(&mut self) -> Result<String, Error> {
        self.follows = true;
        if self.option.as_deref() == Some("no_stopping") {
            // A follower has its end already, so the option can only name other tiles.
            let path = self.pathfinder.query().no_stopping([(1, 0)]).find_path(START, GOAL)?;
            return self.mend_and_walk(&path);
        }
        let path = self.query().find_path(START, GOAL)?;
        self.mend_and_walk(&path)
    }

    fn mend_and_walk(&mut self, path: &Path) -> Result<String, Error> {
        let mut unit = Follower::on_path(&self.pathfinder, path)?;
        self.grid.fill(Rect::new((6, 1), 1, 6), '#')?;
        unit.mend(&self.pathfinder)?;
        let points: Vec<[f64; 2]> = unit.remaining_points().collect();
        Ok(format!("{points:?} {:.6}", unit.advance_by_cost(&self.pathfinder, 100.0)?))
    }
}

/// The rows of each table that has a column for paths, the heading first.
fn tables() -> Vec<Vec<Vec<&'static str>>> {
    let cells = |line: &'static str| {
        line.trim_matches('|').split('|').map(|it| it.trim_matches([' ', '`'])).collect()
    };
    let blocks = include_str!("../../../docs/combinations.md").split("\n\n");
    let tables = blocks.filter(|block| block.starts_with('|') && block.contains("| Path |"));
    tables
        .map(|table| table.lines().filter(|it| !it.contains("---")).map(cells).collect())
        .collect()
}

#[test]
fn every_cell_is_honoured_or_refused_by_name() {
    let (mut cells, mut faults) = (0, Vec::new());
    for table in tables() {
        for row in &table[1..] {
            for (question, &cell) in table[0].iter().zip(row).skip(1) {
                let [off, on] = [false, true].map(|is_on| Scene::new(row[0], is_on).ask(question));
                let found = match &on {
                    Err(Error::Unsupported(message)) if message.contains(row[0]) => "refused",
                    Ok(_) | Err(Error::NoPath(_)) => {
                        if on == off {
                            "-"
                        } else {
                            "yes"
                        }
                    }
                    Err(_) => "an error that does not name it",
                };
                if found != cell {
                    faults.push(format!("{} with {question}: {found}, not {cell}: {on:?}", row[0]));
                }
                cells += 1;
            }
        }
    }
    assert!(faults.is_empty() && cells > 170, "{cells} cells: {faults:#?}");
}

#[test]
fn every_option_of_a_query_has_a_row() {
    let source = include_str!("../../../src/pathfinder/query/mod.rs");
    let methods = source.split("pub fn ").skip(1).map(|it| it.split('(').next().unwrap());
    let rows: Vec<&str> = tables()[0].iter().map(|row| row[0]).collect();
    let missing: Vec<&str> = methods.filter(|name| !rows.contains(name)).collect();
    assert!(missing.is_empty() && rows.len() > 13, "{missing:?}");
}
