//! Tiled maps, by the editor's references for TMX and JSON (1.12).

mod assets;
mod cells;
mod document;
mod tmx;
mod xml;

use std::sync::Arc;

use assets::Assets;
use serde::de::DeserializeOwned;

use super::editor::{Chunk, Contents, Files, Geometry, Layer, Object, Palette, Scope, joined};
use crate::{Error, Rect, limits};

/// The most cells in all of a map's layers together: four layers of the largest size.
const MAX_CELLS: u64 = 4 * limits::MAX_TILES as u64;

pub(super) fn read(text: &str, files: Files<'_>) -> Result<Contents, Error> {
    let mut map = parse(text, tmx::map)?;
    let (geometry, is_isometric) = lattice(&map)?;
    let whole = Rect::new((0, 0), map.width, map.height);
    if !map.infinite {
        limits::check_size(map.width, map.height)?;
    }

    // Every size is checked before a byte is unpacked.
    let mut extent = Extent { whole, is_infinite: map.infinite, drawn: Rect::EMPTY, cells: 0 };
    extent.measure(&mut map.layers)?;
    let bounds = if map.infinite && !extent.drawn.is_empty() { extent.drawn } else { whole };
    limits::check_size(bounds.width(), bounds.height())?;

    let assets = Assets::new(files, map.tilesets)?;
    let (layers, others, objects, unplaced, property_names, levels) = Default::default();
    let mut builder = Builder {
        palette: Arc::new(assets.palette()),
        assets,
        tile: [map.tilewidth, map.tileheight],
        is_isometric,
        contents: Contents {
            is_ldtk: false,
            bounds,
            geometry,
            layers,
            others,
            objects,
            unplaced,
            property_names,
            levels,
        },
    };
    builder.add(map.layers, "", geometry, None)?;
    Ok(Contents { property_names: builder.assets.property_names, ..builder.contents })
}

/// A map may be in one format, and its tilesets and templates in the other.
fn parse<T: DeserializeOwned>(text: &str, xml: fn(&str) -> Result<T, Error>) -> Result<T, Error> {
    if text.trim_start().starts_with('<') { xml(text) } else { crate::types::json::parse(text) }
}

/// Where the tiles are drawn, and whether as diamonds.
fn lattice(map: &document::Map) -> Result<(Geometry, bool), Error> {
    let (width, height) = (map.tilewidth, map.tileheight);
    match map.orientation.as_deref().unwrap_or("orthogonal") {
        "orthogonal" => Ok((Geometry::new([0.0; 2], [width, 0.0], [0.0, height])?, false)),
        "oblique" => Ok((Geometry::new([0.0; 2], [width, map.skewy], [map.skewx, height])?, false)),
        "isometric" => {
            let (x, y) = (width / 2.0, height / 2.0);
            Ok((Geometry::new([map.height as f64 * x, 0.0], [x, y], [-x, y])?, true))
        }
        other => Err(Error::Unsupported(format!(
            "the map's orientation is {other:?}, whose tiles do not adjoin as a square grid's do; \
             only orthogonal, isometric and oblique maps can be read"
        ))),
    }
}

struct Extent {
    whole: Rect,
    is_infinite: bool,
    drawn: Rect,
    cells: u64,
}

impl Extent {
    /// Checks the tile layers' sizes, and leaves each one's data in chunks.
    fn measure(&mut self, layers: &mut [document::Layer]) -> Result<(), Error> {
        for layer in layers {
            self.measure(&mut layer.layers)?;
            let fault =
                |cause: String| Error::invalid(format!("the layer {:?} {cause}", layer.name));
            if layer.kind != "tilelayer" {
                continue;
            }
            if (layer.x, layer.y) != (0.0, 0.0) {
                return Err(fault(
                    "has an x or y other than 0; save it with a current Tiled".into(),
                ));
            }
            let (map_width, map_height) = (self.whole.width(), self.whole.height());
            let (width, height) =
                (layer.width.unwrap_or(map_width), layer.height.unwrap_or(map_height));
            if !self.is_infinite && (width, height) != (map_width, map_height) {
                return Err(fault(format!(
                    "is {width} x {height}, but the map's size is {map_width} x {map_height}"
                )));
            }
            match layer.data.take() {
                Some(document::Data::Cells(cells)) if cells.is_empty() && self.is_infinite => {}
                Some(data) => {
                    layer.chunks.push(document::Chunk { x: 0, y: 0, width, height, data });
                }
                None if self.is_infinite || !layer.chunks.is_empty() => {}
                None => return Err(fault("has no data".into())),
            }
            for &document::Chunk { x, y, width, height, .. } in &layer.chunks {
                limits::check_size(width, height)?;
                let (area, far) = (Rect::new((x, y), width, height), limits::MAX_ORIGIN);
                let room = if self.is_infinite {
                    Rect::between((-far, -far), (far, far))
                } else {
                    self.whole
                };
                if room.union(area) != room {
                    return Err(fault(format!("has a chunk from {area}, which is outside {room}")));
                }
                self.drawn = self.drawn.union(area);
                self.cells += area.area() as u64;
            }
        }
        if self.cells > MAX_CELLS {
            let cells = self.cells;
            return Err(Error::TooLarge(format!(
                "the layers hold {cells} cells; the limit is {MAX_CELLS}"
            )));
        }
        Ok(())
    }
}

struct Builder<'a> {
    assets: Assets<'a>,
    palette: Arc<Palette>,
    tile: [f64; 2],
    is_isometric: bool,
    contents: Contents,
}

impl Builder<'_> {
    /// Adds the layers of a group, which lends them its name, offset and properties.
    fn add(
        &mut self,
        layers: Vec<document::Layer>,
        group: &str,
        geometry: Geometry,
        scope: Option<&Arc<Scope>>,
    ) -> Result<(), Error> {
        for mut layer in layers {
            let name = joined(group, '/', &layer.name)?;
            let geometry = geometry.shifted([layer.offsetx, layer.offsety]);
            if matches!(&*layer.kind, "tilelayer" | "group") {
                self.assets.property_names.extend(layer.properties.keys().cloned());
            }
            let own = std::mem::take(&mut layer.properties);
            let scope = Arc::new(Scope { own, group: scope.cloned() });
            match &*layer.kind {
                "tilelayer" => self.add_tiles(layer, name, geometry, scope)?,
                "group" => self.add(layer.layers, &name, geometry, Some(&scope))?,
                "objectgroup" => {
                    for object in layer.objects {
                        self.add_object(object, geometry);
                    }
                    self.contents.others.push((name, "objects"));
                }
                "imagelayer" => self.contents.others.push((name, "a picture")),
                other => {
                    return Err(Error::invalid(format!(
                        "the layer {name:?} has the unknown type {other:?}; choose from tilelayer, \
                         objectgroup, imagelayer, group"
                    )));
                }
            }
        }
        Ok(())
    }

    fn add_tiles(
        &mut self,
        layer: document::Layer,
        name: String,
        geometry: Geometry,
        scope: Arc<Scope>,
    ) -> Result<(), Error> {
        let [encoding, compression] =
            [layer.encoding, layer.compression].map(Option::unwrap_or_default);
        let (mut chunks, mut bounds) = (Vec::with_capacity(layer.chunks.len()), Rect::EMPTY);
        for document::Chunk { x, y, width, height, data } in layer.chunks {
            let area = Rect::new((x, y), width, height);
            let cells = cells::decode(data, &encoding, &compression, area).map_err(|cause| {
                Error::invalid(format!("in the layer {name:?}, the data from {area} {cause}"))
            })?;
            bounds = bounds.union(area);
            chunks.push(Chunk { area, cells });
        }
        let (is_visible, palette) = (layer.visible.unwrap_or(true), self.palette.clone());
        self.contents.layers.push(Layer {
            name,
            is_visible,
            bounds,
            geometry,
            chunks,
            scope,
            palette,
        });
        Ok(())
    }

    fn add_object(&mut self, object: document::Object, geometry: Geometry) {
        // An isometric map measures objects along its diagonal axes, both in tile heights.
        let unit = if self.is_isometric { [self.tile[1]; 2] } else { self.tile };
        let pixel = |x: f64, y: f64| geometry.pixel(x / unit[0], y / unit[1]);
        let (x, y) = (object.x, object.y);
        let (origin, name) = (pixel(x, y), object.name.clone());
        let shape = match self.assets.shape(object) {
            Ok(shape) => shape,
            Err(cause) => return self.contents.unplaced.push((name, cause)),
        };
        let [dx, dy] = if shape.is_tile {
            let [width, height] = [0, 1].map(|axis| match shape.size[axis] {
                0.0 => self.tile[axis],
                side => side,
            });
            let usual = [if self.is_isometric { 0.5 } else { 0.0 }, 1.0];
            let [across, down] = shape.anchor.unwrap_or(usual);
            [(0.5 - across) * width, (1.0 - down) * height - height.min(self.tile[1]) / 2.0]
        } else {
            let middle = pixel(x + shape.size[0] / 2.0, y + shape.size[1] / 2.0);
            [middle[0] - origin[0], middle[1] - origin[1]]
        };
        let (sine, cosine) = shape.degrees.to_radians().sin_cos();
        let position = [origin[0] + dx * cosine - dy * sine, origin[1] + dx * sine + dy * cosine];
        self.contents.objects.push(Object { name: shape.name, class: shape.class, position });
    }
}
