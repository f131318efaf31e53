//! The size of the grid's cells, and where it lies.

use super::{Affine, Contents, Geometry, Layer, marks::Marks};
use crate::{Error, Point, Rect, limits};

/// The most cells along a tile's side.
const MAX_SUBDIVISION: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) bounds: Rect,
    pub(super) geometry: Geometry,
    /// The tiles before they were subdivided, and how many cells lie along the side of one.
    pub(super) tiles: Geometry,
    subdivision: usize,
}

impl Frame {
    /// The cells of the layers in use, which in LDtk need not be the level's usual ones. The grid
    /// lies with the layers of walls, however they were marked, if they all have one offset.
    pub(super) fn new(
        contents: &Contents,
        marks: &Marks,
        used: &[&Layer],
        walls: &[&Layer],
    ) -> Result<Self, Error> {
        let (bounds, mut tiles) = common_tiles(contents, marks, used)?;
        let mut origins = walls.iter().map(|layer| layer.geometry.lattice.origin);
        let shared = origins.next().filter(|first| origins.all(|other| other.eq(first)));
        tiles.lattice.origin = shared.unwrap_or(contents.geometry.lattice.origin);

        let subdivision = marks.subdivision.unwrap_or(1);
        limits::check_number("the subdivision", subdivision as f64, 1.0, MAX_SUBDIVISION as f64)?;
        if subdivision > 1 && tiles.stagger.is_some() {
            return Err(Error::Unsupported(
                "the tiles of a hexagonal or staggered map cannot be subdivided".to_owned(),
            ));
        }
        let lattice = Affine::scale([1.0 / subdivision as f64; 2]).then(tiles.lattice);
        let bounds = resized(bounds, subdivision as f64)?;
        Ok(Self { bounds, geometry: Geometry { lattice, ..tiles }, tiles, subdivision })
    }

    /// The cells that make up a tile of this layer, unless its tiles are of another size.
    pub(super) fn cells_of(&self, layer: &Layer) -> Option<impl Fn(Point) -> Rect + use<>> {
        let side = self.subdivision as i32;
        let cells = move |Point { x, y }| {
            let min = Point::new(x * side, y * side);
            Rect { min, max: Point::new(min.x + side - 1, min.y + side - 1) }
        };
        layer.geometry.has_same_tiles(&self.tiles).then_some(cells)
    }
}

/// The largest tiles of which those of every layer in use are made.
fn common_tiles(
    contents: &Contents,
    marks: &Marks,
    used: &[&Layer],
) -> Result<(Rect, Geometry), Error> {
    let Some(first) = used.first() else { return Ok((contents.bounds, contents.geometry)) };
    let others = used.iter().filter(|other| !other.geometry.has_same_tiles(&first.geometry));
    let mut tiles = first.geometry;
    for other in others {
        if other.geometry.lattice.origin.ne(&first.geometry.lattice.origin) && !marks.any_overlap {
            return Err(Error::Unsupported(format!(
                "the layers {:?} and {:?} have cells of different sizes at different offsets; to \
                 block every cell that a wall reaches, give --any-overlap (Loader::any_overlap)",
                first.name, other.name
            )));
        }
        let [mut side, mut rest] = [tiles, other.geometry].map(|it| it.tile_width() as u32);
        while rest > 0 {
            (side, rest) = (rest, side % rest);
        }
        tiles = Geometry::square(side)?;
    }
    let mut bounds = if contents.is_ldtk { Rect::EMPTY } else { contents.bounds };
    for layer in used.iter().filter(|layer| !layer.bounds.is_empty()) {
        let factor = layer.geometry.tile_width() / tiles.tile_width();
        let is_same = layer.geometry.has_same_tiles(&tiles);
        bounds = bounds.union(if is_same { layer.bounds } else { resized(layer.bounds, factor)? });
    }
    limits::check_size(bounds.width(), bounds.height())?;
    Ok((bounds, tiles))
}

/// The same area in cells of which a whole number, `factor`, lie along a tile's side.
fn resized(bounds: Rect, factor: f64) -> Result<Rect, Error> {
    let [width, height] = [bounds.width(), bounds.height()].map(|it| (it as f64 * factor) as usize);
    limits::check_size(width, height)?;
    let origin = [bounds.min.x, bounds.min.y].map(|it| f64::from(it) * factor);
    let far = f64::from(limits::MAX_ORIGIN);
    origin.iter().try_for_each(|&it| limits::check_number("the grid's origin", it, -far, far))?;
    Ok(Rect::new((origin[0] as i32, origin[1] as i32), width, height))
}
