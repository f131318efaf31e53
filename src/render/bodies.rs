//! Lines and discs at real positions, for walks and the units that follow them.

use std::f64::consts::FRAC_1_SQRT_2;

use super::{
    Picture,
    colours::{PATHS, START},
    scene::Shape,
};
use crate::Tiling;

/// A mark at real positions.
#[derive(Clone)]
pub(super) enum Figure {
    Line(Vec<[f64; 2]>),
    Disc([f64; 2], f64),
}

impl Picture {
    /// Draws a line through real positions, such as a [part](crate::Walk::parts) of a walk.
    /// Positions are those of a [`Follower`](crate::Follower). One far off the map is left out.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder, render::Picture};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...\n.#.")?, '.');
    /// let walk = pathfinder.find_walk((0.5, 1.5), (2.5, 1.5), 0.3)?;
    /// let picture = Picture::new(&pathfinder).line(walk.points().to_vec()).disc((0.5, 1.5), 0.3);
    /// assert!(picture.to_svg()?.contains("<circle"));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    pub fn line(mut self, points: impl IntoIterator<Item = impl Into<[f64; 2]>>) -> Self {
        let points = points.into_iter().filter_map(|at| self.real_offset(at.into())).collect();
        self.figures.push(Figure::Line(points));
        self
    }

    /// Draws a disc at a real position, with a radius in tiles. See [`line`](Self::line).
    pub fn disc(mut self, centre: impl Into<[f64; 2]>, radius: f64) -> Self {
        let radius = radius.max(0.0).min(self.bounds.width().max(self.bounds.height()) as f64);
        let disc =
            self.real_offset(centre.into()).map(|at| Figure::Disc(at, radius / self.step as f64));
        self.figures.extend(disc);
        self
    }

    /// How many cells a position is from the centre of the first, if it is near the map.
    fn real_offset(&self, [x, y]: [f64; 2]) -> Option<[f64; 2]> {
        let origin = self.bounds.origin();
        let offset = if let Some(hex) = self.hex {
            let [left, top] = hex.to_pixel(origin, super::picture::HEX_RADIUS);
            [x - left, y - top]
        } else {
            // Staggered tiles are drawn as the squares of their grid, each round its own middle.
            let tile = self.tiling.tile_at([x, y]);
            let [left, top] = self.tiling.centre_of(tile);
            let scale = if self.tiling == Tiling::Squares { 1.0 } else { FRAC_1_SQRT_2 };
            let cells = |tiles: i64, aside: f64| {
                (tiles as f64 + 0.5 + aside * scale) / self.step as f64 - 0.5
            };
            let (dx, dy) = origin.delta(tile);
            [cells(dx, x - left), cells(dy, y - top)]
        };
        let is_near = |offset: f64, cells: usize| (-2.0..cells as f64 + 2.0).contains(&offset);
        (is_near(offset[0], self.columns) && is_near(offset[1], self.rows())).then_some(offset)
    }
}

impl Figure {
    /// For a panel whose first cell has its centre at the pixel `first`.
    pub(super) fn shape(&self, first: [f64; 2], scale: f64) -> Option<Shape> {
        let pixel = |at: &[f64; 2]| [0, 1].map(|axis| (first[axis] + at[axis] * scale) as f32);
        match self {
            Self::Line(points) => (points.len() > 1).then(|| Shape::Line {
                points: points.iter().map(pixel).collect(),
                colour: PATHS[0],
                width: (0.1 * scale as f32).max(1.5),
                is_dashed: false,
            }),
            Self::Disc(centre, radius) => {
                let radius = ((radius * scale) as f32).max(3.0);
                Some(Shape::Disc { centre: pixel(centre), radius, colour: START })
            }
        }
    }
}
