//! A grid of weights in the making, and the cells of it that tiles and shapes cover.

use super::{Affine, Layer, Shape, frame::Frame, layer::place, raster::Raster};
use crate::{Error, Point};

/// Changes one cell's weight, which is none for a wall.
pub(super) type Brush<'a> = &'a mut dyn FnMut(Point, &mut Option<f64>);

pub(super) struct Canvas {
    frame: Frame,
    pub(super) cells: Vec<Option<f64>>,
    pub(super) raster: Raster,
    pub(super) any_overlap: bool,
}

impl Canvas {
    pub(super) fn new(frame: Frame, weight: Option<f64>) -> Self {
        let raster = Raster::new(frame.geometry, frame.bounds);
        Self { frame, cells: vec![weight; frame.bounds.area()], raster, any_overlap: false }
    }

    /// Paints the cells under one tile of a layer.
    #[inline]
    pub(super) fn tile(
        &mut self,
        layer: &Layer,
        at: Point,
        mut brush: impl FnMut(Point, &mut Option<f64>),
    ) -> Result<(), Error> {
        let Some(cells_of) = self.frame.cells_of(layer) else {
            let square = Shape::rectangle([at.x.into(), at.y.into()], [1.0; 2]);
            return self.shape(&square, layer.geometry.lattice, false, &mut brush);
        };
        let area = cells_of(at);
        for y in area.min.y..=area.max.y {
            for at in (area.min.x..=area.max.x).map(|x| Point::new(x, y)) {
                if self.frame.bounds.contains(at) {
                    brush(at, &mut self.cells[place(self.frame.bounds, at)]);
                }
            }
        }
        Ok(())
    }

    /// Paints the cells under a shape. If it `is_wall`, a line makes thin walls.
    pub(super) fn shape(
        &mut self,
        shape: &Shape,
        outer: Affine,
        is_wall: bool,
        brush: Brush<'_>,
    ) -> Result<(), Error> {
        let mut paint = |at| brush(at, &mut self.cells[place(self.frame.bounds, at)]);
        self.raster.draw((shape, outer), self.any_overlap, is_wall, &mut paint)
    }

    pub(super) fn wall(&mut self, shape: &Shape, outer: Affine) -> Result<(), Error> {
        self.shape(shape, outer, true, &mut |_, cell| *cell = None)
    }
}
