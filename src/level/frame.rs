//! The size of the grid's cells, and where it lies.

use super::{Affine, Contents, Geometry, Layer, Pair, Shape, Suggestion, marks::Marks};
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
    /// lies with the layers of walls, however they were marked, if they all have one offset and
    /// it is not whole tiles. On an infinite map it also holds `shapes`.
    pub(super) fn new(
        contents: &Contents,
        marks: &Marks,
        used: &[&Layer],
        walls: &[&Layer],
        shapes: &[Shape],
    ) -> Result<Self, Error> {
        let (mut bounds, mut tiles) = common_tiles(contents, marks, used)?;
        let mut origins = walls.iter().map(|layer| layer.geometry.lattice.origin);
        let shared = origins.next().filter(|first| origins.all(|other| other.eq(first)));
        tiles.lattice.origin = contents.geometry.lattice.origin;
        tiles.lattice.origin =
            shared.filter(|&it| !is_whole(&tiles, it)).unwrap_or(tiles.lattice.origin);
        if contents.is_infinite {
            bounds = bounds.union(reach(&tiles, used, shapes)?);
        }

        let subdivision = marks.subdivision.unwrap_or(1);
        limits::check_number("the subdivision", subdivision as f64, 1.0, MAX_SUBDIVISION as f64)?;
        if subdivision > 1 && tiles.stagger.is_some() {
            return Err(Error::Unsupported(
                "the tiles of a hexagonal or staggered map cannot be subdivided".to_owned(),
            ));
        }
        let lattice = Affine::scale([1.0 / subdivision as f64; 2]).then(tiles.lattice);
        let bounds = resized(bounds, subdivision as f64)?;
        let mut frame =
            Self { bounds, geometry: Geometry { lattice, ..tiles }, tiles, subdivision };
        // A layer's last cells may reach past the end of its level, and finer cells need not.
        frame.bounds = frame.rooms(contents).reduce(Rect::union).unwrap_or(bounds);
        limits::check_size(frame.bounds.width(), frame.bounds.height())?;
        Ok(frame)
    }

    /// The cells of each level, which is moved to the nearest whole tile as its layers are.
    pub(super) fn rooms(&self, contents: &Contents) -> impl Iterator<Item = Rect> {
        let (lattice, side) = (self.tiles.lattice, self.subdivision as f64);
        let tile = [lattice.across[0], lattice.down[1]];
        contents.rooms.iter().map(move |(corner, size)| {
            let [x, y] = [0, 1].map(|axis| ((corner[axis] / tile[axis]).round() * side) as i32);
            let [width, height] =
                [0, 1].map(|axis| (f64::from(size[axis]) * side / tile[axis]).ceil() as usize);
            Rect::new((x, y), width, height)
        })
    }

    /// The cells on which a tile of this layer is drawn, unless its tiles are of another size.
    #[inline]
    pub(super) fn cells_of(&self, layer: &Layer, at: Point) -> Option<Rect> {
        layer.geometry.has_same_tiles(&self.tiles).then(|| {
            let (Point { x, y }, side) =
                (drawn_on(&self.tiles, layer, at), self.subdivision as i32);
            // A tile that is drawn far off the map must not overflow.
            let [x, y] = [x, y].map(|it| it.saturating_mul(side).min(i32::MAX - side));
            Rect { min: Point::new(x, y), max: Point::new(x + side - 1, y + side - 1) }
        })
    }
}

/// The tile that most of a layer's tile is drawn on. Half way, it is the nearer to its own place.
#[inline]
fn drawn_on(tiles: &Geometry, layer: &Layer, at: Point) -> Point {
    let (own, origin) = (layer.geometry.lattice.origin, tiles.lattice.origin);
    if own.eq(&origin) {
        return at;
    }
    let centre = layer.geometry.centre(at);
    tiles.tile([0, 1].map(|axis| centre[axis] - 1e-6 * (own[axis] - origin[axis])))
}

/// Whether a layer that begins at this pixel has its tiles exactly on others of the map.
fn is_whole(tiles: &Geometry, origin: Pair) -> bool {
    let moved = Geometry { lattice: Affine { origin, ..tiles.lattice }, ..*tiles };
    let centre = moved.centre(Point::new(0, 0));
    let nearest = tiles.centre(tiles.tile(centre));
    (0..2).all(|axis| (nearest[axis] - centre[axis]).abs() < 1e-6)
}

/// The rectangle around the tiles on which layers and shapes are drawn.
fn reach(tiles: &Geometry, layers: &[&Layer], shapes: &[Shape]) -> Result<Rect, Error> {
    let mut reached = Vec::new();
    for layer in layers.iter().filter(|layer| !layer.bounds.is_empty()) {
        reached.extend([layer.bounds.min, layer.bounds.max].map(|at| drawn_on(tiles, layer, at)));
    }
    for shape in shapes {
        let mut corners = Vec::new();
        // The fault of a shape that cannot be read comes out when it is painted.
        let is_area = shape.corners(0.0, &mut corners).unwrap_or(false);
        let middle = [0, 1]
            .map(|axis| corners.iter().map(|it| it[axis]).sum::<f64>() / corners.len() as f64);
        // An area that ends on a tile's edge does not reach into the next tile.
        let inset = if is_area { 1e-6 } else { 0.0 };
        reached.extend(corners.iter().map(|corner| {
            let inside = [0, 1].map(|axis| corner[axis] + inset * (middle[axis] - corner[axis]));
            tiles.tile(shape.place.apply(inside))
        }));
    }
    let far = f64::from(limits::MAX_ORIGIN);
    let mut coordinates = reached.iter().flat_map(|at| [at.x, at.y]);
    coordinates.try_for_each(|it| {
        limits::check_number("a marked tile's position", it.into(), -far, far)
    })?;
    Ok(reached.into_iter().map(Rect::at).fold(Rect::EMPTY, Rect::union))
}

/// The largest tiles of which those of every layer in use are made.
fn common_tiles(
    contents: &Contents,
    marks: &Marks,
    used: &[&Layer],
) -> Result<(Rect, Geometry), Error> {
    let Some(first) = used.first() else { return Ok((contents.bounds, contents.geometry)) };
    let others = used.iter().filter(|other| !other.geometry.has_same_tiles(&first.geometry));
    let (mut tiles, mut misfit) = (first.geometry, None);
    for other in others {
        let [own, usual] = [other, first].map(|it| it.geometry.lattice.origin);
        if own.ne(&usual) {
            misfit = Some((other, own, usual));
        }
        let [mut side, mut rest] = [tiles, other.geometry].map(|it| it.tile_width() as u32);
        while rest > 0 {
            (side, rest) = (rest, side % rest);
        }
        tiles = Geometry::square(side)?;
    }
    if let Some((other, own, usual)) = misfit.filter(|_| !marks.any_overlap)
        && !(is_whole(
            &Geometry::square(tiles.tile_width() as u32)?,
            [own[0] - usual[0], own[1] - usual[1]],
        ))
    {
        let message = format!(
            "the layers {:?} and {:?} have cells of different sizes at different offsets, so a \
             wall must block every cell that it overlaps",
            first.name, other.name
        );
        return Err(Error::needs(message, [Suggestion::bare("any_overlap")]));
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
