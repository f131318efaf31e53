//! From pictures to shapes: panels, their titles and the key.

use super::{
    Picture,
    colours::{GOAL, INK, PAPER, PATHS, Rgb, START, Shade},
    scene::{LETTER, Scene, Shape},
};
use crate::{Path, Point};

const MARGIN: usize = 12;
const LINE: usize = LETTER[1] + 4;
/// A panel is widened for a title of up to this many letters.
const LONGEST_TITLE: usize = 60;
/// A path with more turns than this is painted on its cells, which opens sooner than a line.
const MOST_TURNS: usize = 4000;

pub(super) fn scene(pictures: &[Picture]) -> Scene {
    let side = if pictures.len() > 1 { 480 } else { 1024 };
    let scale = |it: &Picture| (side / it.columns.max(it.rows())).clamp(1, 40);
    let largest = |size: &dyn Fn(&Picture) -> usize| pictures.iter().map(size).max().unwrap_or(0);
    let title = largest(&|it| it.title.chars().count().min(LONGEST_TITLE) * LETTER[0]);
    let heading = if title > 0 { LINE } else { 0 };
    let panel = [
        largest(&|it| it.columns * scale(it)).max(title),
        largest(&|it| it.rows() * scale(it)) + heading,
    ];
    let pitch = panel.map(|side| side + MARGIN);
    // As many panels in a row as make the sheet a little wider than it is tall.
    let is_wide =
        |across: &usize| 3 * across * pitch[0] >= 4 * pictures.len().div_ceil(*across) * pitch[1];
    let across = (1..=pictures.len()).find(is_wide).unwrap_or(pictures.len().max(1));

    let mut shapes = Vec::new();
    for (place, picture) in pictures.iter().enumerate() {
        let [x, y] = [MARGIN + place % across * pitch[0], MARGIN + place / across * pitch[1]];
        if !picture.title.is_empty() {
            let text = picture.title.chars().take(panel[0] / LETTER[0]).collect();
            shapes.push(Shape::Text { corner: [x, y], text });
        }
        Panel { picture, corner: [x, y + heading], scale: scale(picture) }.draw(&mut shapes);
    }
    let width = (MARGIN + across * pitch[0]).max(240);
    let top = MARGIN + pictures.len().div_ceil(across) * pitch[1];
    Scene { size: [width, key(pictures, width, top, &mut shapes)], shapes }
}

struct Panel<'a> {
    picture: &'a Picture,
    corner: [usize; 2],
    scale: usize,
}

impl Panel<'_> {
    fn draw(&self, shapes: &mut Vec<Shape>) {
        let (picture, scale) = (self.picture, self.scale as f32);
        let (mut cells, mut lines) = (picture.shades.clone(), Vec::new());
        for (number, path) in picture.paths.iter().enumerate() {
            let turns = path.waypoints();
            if turns.len() <= MOST_TURNS && turns.iter().all(|&at| picture.bounds.contains(at)) {
                self.path(path, PATHS[number % PATHS.len()], &mut lines);
            } else {
                for cell in path.steps().filter_map(|at| picture.cell(at)) {
                    cells[cell] = Shade::path(number);
                }
            }
        }
        let (corner, columns) = (self.corner, picture.columns);
        shapes.push(Shape::Cells { corner, columns, scale: self.scale, shades: cells });
        shapes.extend(picture.arrows.iter().map(|&(at, next)| self.arrow(at, next)));
        shapes.extend(lines);
        for (mark, positions) in [(Mark::Goal, &picture.goals), (Mark::Start, &picture.starts)] {
            for &at in positions.iter().filter(|&&at| picture.bounds.contains(at)) {
                mark.draw(self.centre(at), (0.32 * scale).max(5.0), shapes);
            }
        }
    }

    /// The middle of the unit that stands at a position.
    fn centre(&self, at: Point) -> [f32; 2] {
        let (picture, origin) = (self.picture, self.picture.bounds.origin());
        [(at.x, origin.x, self.corner[0]), (at.y, origin.y, self.corner[1])].map(
            |(at, origin, corner)| {
                let tiles = f64::from(at) - f64::from(origin) + picture.unit_size as f64 / 2.0;
                (corner as f64 + tiles * self.scale as f64 / picture.step as f64) as f32
            },
        )
    }

    fn path(&self, path: &Path, colour: Rgb, shapes: &mut Vec<Shape>) {
        let width = (0.25 * self.scale as f32).max(2.5);
        let mut links = path.links().peekable();
        let is_walked = |a: &Point, b: &Point| links.next_if_eq(&(*a, *b)).is_none();
        for stretch in path.waypoints().chunk_by(is_walked) {
            let points: Vec<[f32; 2]> = stretch.iter().map(|&at| self.centre(at)).collect();
            // A pale edge sets the line off from any ground, whatever hues the reader can see.
            for (colour, width) in [(PAPER, width + 1.5), (colour, width)] {
                shapes.push(Shape::Line {
                    points: points.clone(),
                    colour,
                    width,
                    is_dashed: false,
                });
            }
        }
        for (entrance, exit) in path.links() {
            let points = vec![self.centre(entrance), self.centre(exit)];
            shapes.push(Shape::Line { points, colour, width: 0.6 * width, is_dashed: true });
        }
    }

    fn arrow(&self, at: Point, next: Point) -> Shape {
        let ([x, y], [to_x, to_y], scale) = (self.centre(at), self.centre(next), self.scale as f32);
        let reach = 0.28 * scale / (to_x - x).hypot(to_y - y);
        let (dx, dy) = ((to_x - x) * reach, (to_y - y) * reach);
        let place =
            |(along, aside): (f32, f32)| [x + along * dx - aside * dy, y + along * dy + aside * dx];
        let points = [(-1.0, 0.0), (1.0, 0.0), (0.3, 0.55), (1.0, 0.0), (0.3, -0.55)].map(place);
        Shape::Line {
            points: points.into(),
            colour: INK,
            width: (scale / 24.0).max(0.8),
            is_dashed: false,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Start,
    Goal,
    Swatch(Shade),
}

impl Mark {
    /// The two ends differ in shape and lightness as well as in hue.
    fn draw(self, centre: [f32; 2], radius: f32, shapes: &mut Vec<Shape>) {
        let disc = |radius, colour| Shape::Disc { centre, radius, colour };
        let square = |radius, colour| Shape::Square { centre, radius, colour };
        shapes.extend(match self {
            Self::Start => [disc(radius + 2.0, PAPER), disc(radius + 0.5, START)],
            Self::Goal => [square(radius + 1.0, INK), square(radius - 1.0, GOAL)],
            Self::Swatch(shade) => [square(radius + 1.0, [150; 3]), square(radius, shade.colour())],
        });
    }
}

/// Draws the key from `top` down, and gives the height of the whole scene.
fn key(pictures: &[Picture], width: usize, top: usize, shapes: &mut Vec<Shape>) -> usize {
    let (mut drawn, mut x, mut y) = (Vec::new(), MARGIN, top);
    for entry in pictures.iter().flat_map(entries) {
        if drawn.contains(&entry) {
            continue;
        }
        let length = LINE + entry.1.len() * LETTER[0] + MARGIN;
        if x + length > width && x > MARGIN {
            (x, y) = (MARGIN, y + LINE);
        }
        entry.0.draw([(x + 8) as f32, (y + LETTER[1] / 2) as f32], 6.0, shapes);
        shapes.push(Shape::Text { corner: [x + LINE - 4, y], text: entry.1.clone() });
        drawn.push(entry);
        x += length;
    }
    y + LETTER[1] + MARGIN
}

fn entries(picture: &Picture) -> Vec<(Mark, String)> {
    let ground = Shade::ground(0.0);
    let shown = [
        (!picture.starts.is_empty(), Mark::Start, "start"),
        (!picture.goals.is_empty(), Mark::Goal, "goal"),
        (picture.paths.len() == 1, Mark::Swatch(Shade::path(0)), "path"),
        (picture.has_explored, Mark::Swatch(ground.explored()), "explored"),
        (true, Mark::Swatch(Shade::WALL), "wall"),
    ];
    let shown = shown.into_iter().filter(|entry| entry.0);
    let mut entries: Vec<_> = shown.map(|(_, mark, label)| (mark, label.to_owned())).collect();
    let (name, range, shades) = match picture.costs {
        Some(_) => ("cost", picture.costs, [0.0, 1.0].map(|share| ground.with_cost(share))),
        None => ("weight", picture.weights, [0.0, 1.0].map(Shade::ground)),
    };
    for (value, shade) in range.into_iter().flatten().zip(shades) {
        entries.push((Mark::Swatch(shade), format!("{name} {}", (value * 100.0).round() / 100.0)));
    }
    entries
}
