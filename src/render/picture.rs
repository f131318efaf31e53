//! One map and what is drawn on it.

use std::fmt;

use super::{bitmap, colours::Shade, layout, svg};
use crate::{Error, Hex, Link, Path, Pathfinder, Point, Rect, Tiling, Wrap};

/// A larger map is drawn with several tiles to a pixel.
const MOST_CELLS_A_SIDE: usize = 2048;
/// On a larger map a hexagon would be too small to tell from a square.
const MOST_HEXAGONS_A_SIDE: usize = 128;
/// On a larger map an arrow would be too small to read.
const MOST_ARROWS_A_SIDE: usize = 100;
/// More would only blot out the map.
const MOST_THIN_WALLS: usize = 50_000;

/// From the centre to a corner of a hexagon whose neighbours are one cell away.
pub(super) const HEX_RADIUS: f64 = 0.577_350_269_189_625_8;

/// A map with its walls and weights, and whatever you add to it.
///
/// ```
/// use tilepath::{Finder, Grid, Pathfinder, render::Picture};
///
/// let grid = Grid::from_ascii("..~.\n.#~.\n....")?;
/// let pathfinder = Pathfinder::new(Finder::AStar, &grid, [('.', 1.0), ('~', 5.0)]);
/// let mut explored = Vec::new();
/// let path = pathfinder.query().trace((0, 0), (3, 0), |visit| explored.push(visit.entry().node))?;
/// let png = Picture::new(&pathfinder).title("A*").explored(explored).path(&path).to_png()?;
/// assert!(png.starts_with(b"\x89PNG"));
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "a picture is drawn by `to_svg` or `to_png`"]
pub struct Picture {
    pub(super) bounds: Rect,
    /// The side of a cell, in tiles.
    pub(super) step: usize,
    pub(super) columns: usize,
    pub(super) shades: Vec<Shade>,
    /// The two tiles that each parts.
    pub(super) thin_walls: Vec<[Point; 2]>,
    pub(super) unit_size: usize,
    /// None if the tiles are drawn as squares.
    pub(super) hex: Option<Hex>,
    pub(super) tiling: Tiling,
    pub(super) wrap: Option<Wrap>,
    pub(super) floor_height: usize,
    /// The least and greatest weights, if they differ.
    pub(super) weights: Option<[f64; 2]>,
    /// The least and greatest costs of a field.
    pub(super) costs: Option<[f64; 2]>,
    pub(super) has_explored: bool,
    pub(super) title: String,
    pub(super) paths: Vec<Path>,
    pub(super) figures: Vec<super::bodies::Figure>,
    pub(super) arrows: Vec<(Point, Point)>,
    pub(super) starts: Vec<Point>,
    pub(super) goals: Vec<Point>,
}

impl Picture {
    /// The pathfinder's map as it is now: walls dark, and ground the darker the more it weighs.
    /// Hexagons are drawn as such up to 128 a side, and a line parts one floor from the next.
    /// Thin walls are drawn if there are at most 50,000.
    pub fn new(pathfinder: &Pathfinder) -> Self {
        // A large unit's weights are those of its positions, and not of the tiles.
        let mut tiles = pathfinder.clone();
        let tiles = if tiles.set_size(1).is_ok() { &tiles } else { pathfinder };
        let bounds = tiles.bounds();
        let step = bounds.width().max(bounds.height()).div_ceil(MOST_CELLS_A_SIDE);
        let weights: Vec<Option<f64>> = sample(bounds, step, |at| tiles.weight(at));
        let range = range(&weights).filter(|[least, greatest]| least < greatest);
        let shade = |weight: f64| match range {
            Some([least, greatest]) => Shade::ground((weight / least).log(greatest / least)),
            None => Shade::ground(0.0),
        };
        let ground_floor = (0..bounds.height() as i32).take_while(|&row| {
            tiles.distance(bounds.origin(), bounds.origin() + (0, row)).is_some()
        });
        Self {
            hex: tiles
                .hex()
                .filter(|_| bounds.width().max(bounds.height()) <= MOST_HEXAGONS_A_SIDE),
            tiling: tiles.tiling(),
            wrap: tiles.wrap(),
            floor_height: ground_floor.count(),
            bounds,
            step,
            columns: bounds.width().div_ceil(step),
            shades: weights.iter().map(|weight| weight.map_or(Shade::WALL, shade)).collect(),
            thin_walls: thin_walls(pathfinder),
            unit_size: pathfinder.size(),
            weights: range,
            costs: None,
            has_explored: false,
            title: String::new(),
            paths: Vec::new(),
            figures: Vec::new(),
            arrows: Vec::new(),
            starts: Vec::new(),
            goals: Vec::new(),
        }
    }

    /// Writes one line above the map. It stays text, whatever it holds; PNG has only the letters
    /// of Latin-1, and shows others as `?`.
    pub fn title(mut self, title: &str) -> Self {
        let is_unfit = |it: char| {
            it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}')
        };
        self.title = title.replace(is_unfit, " ");
        self
    }

    /// Draws a path with its two ends, and its links dashed. Five paths in turn differ in colour,
    /// and one that leaves the map is drawn only so far.
    pub fn path(mut self, path: &Path) -> Self {
        self.paths.push(path.clone());
        self.start(path.start()).goal(path.end())
    }

    /// Marks a position with a disc.
    pub fn start(mut self, position: impl Into<Point>) -> Self {
        self.starts.push(position.into());
        self
    }

    /// Marks a position with a square.
    pub fn goal(mut self, position: impl Into<Point>) -> Self {
        self.goals.push(position.into());
        self
    }

    /// Tints tiles, such as those that [`Query::trace`](crate::Query::trace) visits.
    pub fn explored(mut self, tiles: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        for tile in tiles {
            if let Some(cell) = self.cell(tile.into()) {
                self.shades[cell] = self.shades[cell].explored();
                self.has_explored = true;
            }
        }
        self
    }

    /// Colours each walkable tile by a field's cost, where it has one: the darker, the farther.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder, Point, render::Picture};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....")?, '.');
    /// let picture = Picture::new(&pathfinder)
    ///     .field(|at| Some(at.x.into()))
    ///     .arrows(|at| (at.x > 0).then_some(Point::new(at.x - 1, at.y)));
    /// assert!(picture.to_svg()?.contains("cost 3"));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn field(mut self, mut cost: impl FnMut(Point) -> Option<f64>) -> Self {
        let costs = sample(self.bounds, self.step, |at| cost(at).filter(|cost| cost.is_finite()));
        self.costs = range(&costs);
        let [least, greatest] = self.costs.unwrap_or_default();
        for (shade, cost) in self.shades.iter_mut().zip(costs) {
            if let Some(cost) = cost.filter(|_| *shade != Shade::WALL) {
                *shade =
                    shade.with_cost((cost - least) / (greatest - least).max(f64::MIN_POSITIVE));
            }
        }
        self
    }

    /// Points from each tile towards a field's next step, on maps of up to 100 tiles a side.
    /// See [`field`](Self::field).
    pub fn arrows(mut self, mut next: impl FnMut(Point) -> Option<Point>) -> Self {
        if self.bounds.width().max(self.bounds.height()) <= MOST_ARROWS_A_SIDE {
            let steps = self.bounds.points().filter_map(|at| Some((at, next(at)?)));
            self.arrows = steps.filter(|(at, next)| at != next).collect();
        }
        self
    }

    /// The text of an SVG file.
    ///
    /// # Errors
    /// If the bitmap that stands in for a large map's rectangles cannot be encoded.
    pub fn to_svg(&self) -> Result<String, Error> {
        svg::write(&layout::scene(std::slice::from_ref(self)))
    }

    /// The bytes of a PNG file.
    ///
    /// # Errors
    /// If the bitmap cannot be encoded.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        bitmap::write(&layout::scene(std::slice::from_ref(self)))
    }

    /// The offset of a step, which across a seam is not that between the two tiles.
    pub(super) fn step_between(&self, from: Point, to: Point) -> Point {
        let (offset, periods) = (to - from, [self.bounds.width(), self.floor_height]);
        let unwrap = |offset: i32, axis: usize, other: Wrap| {
            let crosses = self.wrap.is_some_and(|wrap| wrap != other)
                && offset.unsigned_abs() as usize + 1 == periods[axis];
            if crosses { -offset.signum() } else { offset }
        };
        Point::new(unwrap(offset.x, 0, Wrap::Y), unwrap(offset.y, 1, Wrap::X))
    }

    /// The least and greatest corners of the drawing, in cells, from the first cell's centre.
    pub(super) fn extent(&self) -> [[f64; 2]; 2] {
        let Some(hex) = self.hex else {
            return [[-0.5; 2], [self.columns as f64 - 0.5, self.rows() as f64 - 0.5]];
        };
        let reach = if hex.is_pointy() { [0.5, HEX_RADIUS] } else { [HEX_RADIUS, 0.5] };
        self.bounds.points().map(|at| self.offset(at)).fold(
            [[0.0; 2]; 2],
            |[least, greatest], centre| {
                [
                    [0, 1].map(|axis| f64::min(least[axis], centre[axis] - reach[axis])),
                    [0, 1].map(|axis| f64::max(greatest[axis], centre[axis] + reach[axis])),
                ]
            },
        )
    }

    /// From the first cell's centre to that of a unit at this position, in cells.
    pub(super) fn offset(&self, at: Point) -> [f64; 2] {
        let origin = self.bounds.origin();
        if let Some(hex) = self.hex {
            let [at, origin] = [at, origin].map(|tile| hex.to_pixel(tile, HEX_RADIUS));
            return [at[0] - origin[0], at[1] - origin[1]];
        }
        [(at.x, origin.x), (at.y, origin.y)].map(|(at, origin)| {
            (f64::from(at) - f64::from(origin) + self.unit_size as f64 / 2.0) / self.step as f64
                - 0.5
        })
    }

    pub(super) fn rows(&self) -> usize {
        self.shades.len() / self.columns
    }

    /// The place in `shades` of a tile on the map.
    pub(super) fn cell(&self, tile: Point) -> Option<usize> {
        let origin = self.bounds.origin();
        let along = |tile: i32, origin: i32| tile.abs_diff(origin) as usize / self.step;
        let place = || along(tile.y, origin.y) * self.columns + along(tile.x, origin.x);
        self.bounds.contains(tile).then(place)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Picture");
        fields.field("title", &self.title).field("bounds", &self.bounds).finish_non_exhaustive()
    }
}

fn thin_walls(pathfinder: &Pathfinder) -> Vec<[Point; 2]> {
    let (bounds, links) = (pathfinder.bounds(), pathfinder.links().into_iter());
    let walls = links.filter_map(|link| match link {
        Link::ThinWall { a, b } if bounds.contains(a) && bounds.contains(b) => Some([a, b]),
        _ => None,
    });
    let walls: Vec<[Point; 2]> = walls.collect();
    if walls.len() <= MOST_THIN_WALLS { walls } else { Vec::new() }
}

/// The mean value in each block of `step` x `step` tiles, unless half of them have none.
fn sample(
    bounds: Rect,
    step: usize,
    mut value: impl FnMut(Point) -> Option<f64>,
) -> Vec<Option<f64>> {
    let (origin, width, height) = (bounds.origin(), bounds.width(), bounds.height());
    let corners =
        (0..height).step_by(step).flat_map(|y| (0..width).step_by(step).map(move |x| (x, y)));
    let mean = |(x, y): (usize, usize)| {
        let (columns, rows) = (step.min(width - x), step.min(height - y));
        let block = Rect::new((origin.x + x as i32, origin.y + y as i32), columns, rows);
        // A running mean is exact where the values are equal.
        let (mean, count) =
            block.points().filter_map(&mut value).fold((0.0, 0), |(mean, count), value| {
                (mean + (value - mean) / (count + 1) as f64, count + 1)
            });
        (2 * count > columns * rows).then_some(mean)
    };
    corners.map(mean).collect()
}

fn range(values: &[Option<f64>]) -> Option<[f64; 2]> {
    let each = values.iter().flatten().map(|&value| [value; 2]);
    each.reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])])
}
