//! A grid of weights in the making, and the cells of it that tiles and shapes cover.

use super::{Affine, Layer, Shape, frame::Frame, place, raster::Raster};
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
    pub(super) fn new(frame: Frame, weight: Option<f64>, any_overlap: bool) -> Self {
        let raster = Raster::new(frame.geometry, frame.bounds, false);
        Self { frame, cells: vec![weight; frame.bounds.area()], raster, any_overlap }
    }

    /// One with no cells, which only counts the work that shapes would be.
    pub(super) fn trial(frame: Frame, any_overlap: bool) -> Self {
        let raster = Raster::new(frame.geometry, frame.bounds, true);
        Self { frame, cells: Vec::new(), raster, any_overlap }
    }

    pub(super) fn cell(&mut self, at: Point) -> Option<&mut Option<f64>> {
        let bounds = self.frame.bounds;
        bounds.contains(at).then(|| self.cells.get_mut(place(bounds, at))).flatten()
    }

    /// Paints the cells under one tile of a layer.
    #[inline]
    pub(super) fn tile(
        &mut self,
        layer: &Layer,
        at: Point,
        mut brush: impl FnMut(Point, &mut Option<f64>),
    ) -> Result<(), Error> {
        let Some(area) = self.frame.cells_of(layer, at) else {
            let square = Shape::rectangle([at.x.into(), at.y.into()], [1.0; 2]);
            return self.shape(&square, layer.geometry.lattice, false, &mut brush);
        };
        for y in area.min.y..=area.max.y {
            for at in (area.min.x..=area.max.x).map(|x| Point::new(x, y)) {
                if let Some(cell) = self.cell(at) {
                    brush(at, cell);
                }
            }
        }
        Ok(())
    }

    /// Paints the cells under a shape. If it `is_wall`, it also bars the steps that it lies across.
    pub(super) fn shape(
        &mut self,
        shape: &Shape,
        outer: Affine,
        is_wall: bool,
        brush: Brush<'_>,
    ) -> Result<(), Error> {
        let mut paint = |at| brush(at, &mut self.cells[place(self.frame.bounds, at)]);
        self.raster.draw((shape, outer), self.any_overlap, is_wall, &mut paint)?;
        if is_wall && !self.any_overlap {
            let (cells, bounds) = (&self.cells, self.frame.bounds);
            self.raster.bar_steps(&|at| cells[place(bounds, at)].is_some())?;
        }
        Ok(())
    }

    /// Makes thin walls of the barred steps, but for those with an end that a later wall blocked.
    pub(super) fn settle_barred_steps(&mut self) {
        let is_open = |at: Point| self.cells[place(self.frame.bounds, at)].is_some();
        let barred = std::mem::take(&mut self.raster.barred).into_iter();
        self.raster.thin_walls.extend(barred.filter(|&(a, b)| is_open(a) && is_open(b)));
    }

    pub(super) fn wall(&mut self, shape: &Shape, outer: Affine) -> Result<(), Error> {
        self.shape(shape, outer, true, &mut |_, cell| *cell = None)
    }
}
