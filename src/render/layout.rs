//! From pictures to shapes: panels, their titles and the key.

use super::{
    Picture,
    colours::{GOAL, INK, PAPER, START, Shade},
    panel::Panel,
    scene::{LETTER, Scene, Shape},
};

const MARGIN: usize = 12;
const LINE: usize = LETTER[1] + 4;
/// A panel is widened for a title of up to this many letters.
const LONGEST_TITLE: usize = 60;

pub(super) fn scene(pictures: &[Picture]) -> Scene {
    let side = if pictures.len() > 1 { 480 } else { 1024 };
    let scale = |it: &Picture| (side / it.columns.max(it.rows())).clamp(1, 40);
    let largest = |size: &dyn Fn(&Picture) -> usize| pictures.iter().map(size).max().unwrap_or(0);
    let title = largest(&|it| it.title.chars().count().min(LONGEST_TITLE) * LETTER[0]);
    let pixels = |it: &Picture, axis: usize| {
        let [least, greatest] = it.extent();
        ((greatest[axis] - least[axis]) * scale(it) as f64).ceil() as usize
    };
    let heading = if title > 0 { LINE } else { 0 };
    let panel = [largest(&|it| pixels(it, 0)).max(title), largest(&|it| pixels(it, 1)) + heading];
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
        Panel::new(picture, [x, y + heading], scale(picture)).draw(&mut shapes);
    }
    let width = (MARGIN + across * pitch[0]).max(240);
    let top = MARGIN + pictures.len().div_ceil(across) * pitch[1];
    Scene { size: [width, key(pictures, width, top, &mut shapes)], shapes }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Start,
    Goal,
    Swatch(Shade),
}

impl Mark {
    /// The two ends differ in shape and lightness as well as in hue.
    pub(super) fn draw(self, centre: [f32; 2], radius: f32, shapes: &mut Vec<Shape>) {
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
