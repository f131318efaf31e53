//! One picture's map and marks, as shapes.

use std::collections::BTreeMap;

use super::{
    Picture,
    colours::{INK, PAPER, PATHS, Rgb, Shade},
    layout::Mark,
    picture::HEX_RADIUS,
    scene::Shape,
};
use crate::{Hex, Path, Point};

/// A path with more turns than this is painted on its cells, which opens sooner than a line.
const MOST_TURNS: usize = 4000;

pub(super) struct Panel<'a> {
    picture: &'a Picture,
    corner: [usize; 2],
    scale: usize,
    /// The pixel at the centre of the first cell.
    first: [f64; 2],
}

impl<'a> Panel<'a> {
    pub(super) fn new(picture: &'a Picture, corner: [usize; 2], scale: usize) -> Self {
        let [least, _] = picture.extent();
        let first = [0, 1].map(|axis| corner[axis] as f64 - least[axis] * scale as f64);
        Self { picture, corner, scale, first }
    }

    pub(super) fn draw(&self, shapes: &mut Vec<Shape>) {
        let (picture, scale) = (self.picture, self.scale as f32);
        let (mut cells, mut lines) = (picture.shades.clone(), Vec::new());
        for (number, path) in picture.paths.iter().enumerate() {
            let turns = path.waypoints();
            if turns.len() <= MOST_TURNS && turns.iter().all(|&at| picture.bounds.contains(at)) {
                self.path(path, PATHS[number % PATHS.len()], &mut lines);
            } else {
                for cell in path.steps().map_while(|at| picture.cell(at)) {
                    cells[cell] = Shade::path(number);
                }
            }
        }
        let (corner, columns) = (self.corner, picture.columns);
        match picture.hex {
            Some(hex) => self.hexagons(hex, &cells, shapes),
            None => shapes.push(Shape::Cells { corner, columns, scale: self.scale, shades: cells }),
        }
        self.floors(shapes);
        self.thin_walls(shapes);
        shapes.extend(
            picture
                .arrows
                .iter()
                .map(|&(at, next)| self.arrow(at, at + picture.step_between(at, next))),
        );
        shapes.extend(lines);
        shapes.extend(picture.figures.iter().filter_map(|it| it.shape(self.first, scale.into())));
        for (mark, positions) in [(Mark::Goal, &picture.goals), (Mark::Start, &picture.starts)] {
            for &at in positions.iter().filter(|&&at| picture.bounds.contains(at)) {
                mark.draw(self.centre(at), (0.32 * scale).max(5.0), shapes);
            }
        }
    }

    /// The middle of the unit that stands at a position.
    fn centre(&self, at: Point) -> [f32; 2] {
        let offset = self.picture.offset(at);
        [0, 1].map(|axis| (self.first[axis] + offset[axis] * self.scale as f64) as f32)
    }

    fn hexagons(&self, hex: Hex, cells: &[Shade], shapes: &mut Vec<Shape>) {
        // A little is left between them, which shows their outlines.
        let (radius, half) = (HEX_RADIUS as f32, 0.5);
        let size = self.scale as f32 - if self.scale >= 12 { 1.5 } else { 0.0 };
        let corners = [(0.0, -1.0), (1.0, -0.5), (1.0, 0.5), (0.0, 1.0), (-1.0, 0.5), (-1.0, -0.5)]
            .map(|(along, across)| (along * half * size, across * radius * size))
            .map(|(along, across)| if hex.is_pointy() { [along, across] } else { [across, along] });
        let mut centres: BTreeMap<Shade, Vec<[f32; 2]>> = BTreeMap::new();
        for (at, &shade) in self.picture.bounds.points().zip(cells) {
            centres.entry(shade).or_default().push(self.centre(at));
        }
        shapes.extend(centres.into_iter().map(|(shade, centres)| Shape::Hexagons {
            centres,
            corners,
            colour: shade.colour(),
        }));
    }

    fn floors(&self, shapes: &mut Vec<Shape>) {
        let (bounds, height) = (self.picture.bounds, self.picture.floor_height);
        let [least, greatest] = self.picture.extent();
        for row in (height..bounds.height()).step_by(height) {
            let [above, below] =
                [row - 1, row].map(|row| self.centre(bounds.origin() + (0, row as i32))[1]);
            let shift = (self.picture.unit_size - 1) as f32 / 2.0 * (below - above);
            let end = |x: f64| {
                [(self.first[0] + x * self.scale as f64) as f32, above.midpoint(below) - shift]
            };
            shapes.push(Shape::Line {
                points: vec![end(least[0]), end(greatest[0])],
                colour: INK,
                width: 3.0,
                is_dashed: false,
            });
        }
    }

    /// One on a seam is drawn at both sides of the map.
    fn thin_walls(&self, shapes: &mut Vec<Shape>) {
        let (picture, scale) = (self.picture, self.scale as f32);
        let to_tile = (picture.unit_size - 1) as f32 / 2.0 * scale / picture.step as f32;
        // Half of an edge, where the centres of its two tiles are 1 apart.
        let half = if picture.hex.is_some() { HEX_RADIUS as f32 / 2.0 } else { 0.5 };
        let edge = |a: Point, b: Point| {
            let ([ax, ay], [bx, by]) = (self.centre(a), self.centre(b));
            let [x, y] = [ax.midpoint(bx) - to_tile, ay.midpoint(by) - to_tile];
            Shape::Line {
                points: [-half, half].map(|it| [x + it * (ay - by), y + it * (bx - ax)]).into(),
                colour: Shade::WALL.colour(),
                width: (0.15 * scale).max(1.0),
                is_dashed: false,
            }
        };
        for &[a, b] in &picture.thin_walls {
            let step = picture.step_between(a, b);
            shapes.push(edge(a, a + step));
            shapes.extend((a + step != b).then(|| edge(b - step, b)));
        }
    }

    /// The unbroken lines of a path, which is parted at each link and wherever it crosses a seam.
    fn stretches(&self, path: &Path) -> Vec<Vec<[f32; 2]>> {
        let (mut links, mut steps) = (path.links().peekable(), path.steps().skip(1));
        let (mut done, mut line) = (Vec::new(), vec![self.centre(path.start())]);
        for leg in path.waypoints().windows(2) {
            // The tiles of the leg, and where each would lie if the map were repeated.
            let mut tiles = vec![(leg[0], leg[0])];
            while let Some(&(at, image)) = tiles.last().filter(|last| last.0 != leg[1]) {
                let next = steps.next().unwrap_or(leg[1]);
                tiles.push((next, image + self.picture.step_between(at, next)));
            }
            if links.next_if_eq(&(leg[0], leg[1])).is_some() {
                done.push(std::mem::take(&mut line));
                tiles.clear();
            }
            for (number, pair) in tiles.windows(2).enumerate() {
                let [before, after] = [pair[0], pair[1]].map(|(tile, image)| tile - image);
                if before != after {
                    let share = (number as f32 + 0.5) / (tiles.len() - 1) as f32;
                    let crossing = |shift: Point| {
                        let [from, to] =
                            [leg[0], tiles[tiles.len() - 1].1].map(|it| self.centre(it + shift));
                        [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
                    };
                    line.push(crossing(before));
                    done.push(std::mem::replace(&mut line, vec![crossing(after)]));
                }
            }
            line.push(self.centre(leg[1]));
        }
        done.push(line);
        done
    }

    fn path(&self, path: &Path, colour: Rgb, shapes: &mut Vec<Shape>) {
        let width = (0.25 * self.scale as f32).max(2.5);
        for points in self.stretches(path) {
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
