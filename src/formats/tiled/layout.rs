//! Where each of Tiled's orientations draws tiles and objects.

use super::{assets::Resolved, document};
use crate::{
    Error,
    formats::editor::{Affine, Geometry, Outline, Pair, Shape, Stagger},
};

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub geometry: Geometry,
    /// From a tile's centre to the bottom left corner of its picture.
    pub foot: Pair,
    pub tile: Pair,
    /// From the numbers that the file gives an object to pixels.
    objects: Affine,
    is_isometric: bool,
}

impl Layout {
    pub fn of_map(map: &document::Map) -> Result<Self, Error> {
        let tile @ [width, height] = [map.tilewidth, map.tileheight];
        match map.orientation.as_deref().unwrap_or("orthogonal") {
            "orthogonal" => Self::skewed(tile, [0.0; 2]),
            "oblique" => Self::skewed(tile, [map.skewx, map.skewy]),
            "isometric" => Self::isometric(tile, [map.height as f64 * width / 2.0, 0.0]),
            name @ ("hexagonal" | "staggered") => Self::staggered(map, name, [width, height]),
            other => Err(Error::Unsupported(format!(
                "the map's orientation is {other:?}; choose from orthogonal, isometric, oblique, \
                 hexagonal, staggered"
            ))),
        }
    }

    pub fn skewed(tile @ [width, height]: Pair, [x, y]: Pair) -> Result<Self, Error> {
        let lattice = Affine { origin: [0.0; 2], across: [width, y], down: [x, height] };
        let objects = Affine { across: [1.0, y / width], down: [x / height, 1.0], ..lattice };
        let (geometry, foot) = (Geometry::new(lattice, None)?, lattice.apply([-0.5, 0.5]));
        Ok(Self { geometry, foot, tile, objects, is_isometric: false })
    }

    /// Objects are measured along the diagonal axes from the `top` corner, both in tile heights.
    pub fn isometric(tile: Pair, top: Pair) -> Result<Self, Error> {
        let [x, y] = tile.map(|side| side / 2.0);
        let lattice = Affine { origin: top, across: [x, y], down: [-x, y] };
        let objects = Affine { origin: top, across: [x / tile[1], 0.5], down: [-x / tile[1], 0.5] };
        let geometry = Geometry::new(lattice, None)?;
        Ok(Self { geometry, foot: [-x, y], tile, objects, is_isometric: true })
    }

    fn staggered(map: &document::Map, orientation: &str, tile: Pair) -> Result<Self, Error> {
        let bad = |what: &str| Err(Error::invalid(format!("a {orientation} map needs {what}")));
        let is_by_column = match map.staggeraxis.as_deref() {
            Some("x") => true,
            Some("y") => false,
            // Before Tiled 0.11 there was only the one way, and its maps say that they are 1.0.
            None if map.is_first_version => false,
            _ => return bad("a staggeraxis of x or y"),
        };
        let is_hexagonal = orientation == "hexagonal";
        let side = if is_hexagonal { map.hexsidelength } else { 0.0 };
        let [along, down] = if is_by_column { [tile[1], tile[0]] } else { tile };
        if !(0.0..=down).contains(&side) || along < 2.0 || down < 2.0 {
            return bad("tiles of 2 pixels or more, and a hexsidelength that fits in them");
        }
        // Tiled keeps to whole pixels, and so rounds these halves down.
        let (along, point) = ((along / 2.0).floor() * 2.0, ((down - side) / 2.0).floor());
        let (pitch, down) = (point + side, 2.0 * point + side);
        let turned = |[x, y]: Pair| if is_by_column { [y, x] } else { [x, y] };
        let [origin, across, step, picture] =
            [[0.0, point / 2.0], [along, 0.0], [0.0, pitch], [along, down]].map(turned);
        let shifts_even = map.staggerindex.as_deref() == Some("even");
        let stagger = Stagger { is_by_column, shifts_even, is_hexagonal, side: side / pitch };
        let geometry = Geometry::new(Affine { origin, across, down: step }, Some(stagger))?;
        let foot = [-picture[0] / 2.0, picture[1] / 2.0];
        Ok(Self { geometry, foot, tile, objects: Affine::IDENTITY, is_isometric: false })
    }

    pub fn shifted(self, offset: Pair) -> Self {
        Self {
            geometry: self.geometry.shifted(offset),
            objects: self.objects.shifted(offset),
            ..self
        }
    }

    /// An object's shape, and the pixel that it stands on.
    pub fn place(&self, object: &Resolved) -> (Shape, Pair) {
        let turn = Affine::rotation(object.degrees).shifted(self.objects.apply(object.at));
        let Some((tileset, id)) = &object.tile else {
            let place = self.objects.linear().then(turn);
            let shape = Shape { outline: object.outline.clone(), size: object.size, place };
            return (shape, place.apply(object.size.map(|side| side / 2.0)));
        };
        let own = tileset.size_of(*id);
        let size @ [width, height] =
            [0, 1].map(|axis| if object.size[axis] == 0.0 { own[axis] } else { object.size[axis] });
        let usual = [if self.is_isometric { 0.5 } else { 0.0 }, 1.0];
        let [across, down] = tileset.anchor.unwrap_or(usual);
        let drawn = tileset.drawn(*id, size, object.flips, false);
        let drawn = drawn.shifted([-across * width, (1.0 - down) * height]);
        let [x, y] = drawn.apply(own.map(|side| side / 2.0));
        let feet = turn.apply([x, y + (height - height.min(self.tile[1])) / 2.0]);
        (Shape { outline: Outline::Rectangle, size: own, place: drawn.then(turn) }, feet)
    }
}
