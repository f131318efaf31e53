//! Tiled maps, by the editor's references for TMX and JSON (1.12).

mod assets;
mod cells;
mod document;
mod layout;
mod project;
mod tmx;
mod world;
mod xml;

use std::sync::Arc;

use assets::Assets;
use layout::Layout;
use project::Project;
use serde::de::DeserializeOwned;
pub(crate) use world::read as read_world;

use super::editor::{
    Affine, Chunk, Contents, Figure, Files, Geometry, Layer, MAX_CELLS, Object, ObjectLayer,
    Outline, Scope, Shape, joined,
};
use crate::{Error, Rect, limits};

pub(crate) fn read(
    text: &str,
    files: Files<'_>,
    project: Option<(&str, Files<'_>)>,
) -> Result<Contents, Error> {
    let mut project = project.map(|(name, files)| files.read(name, Project::read)).transpose()?;
    read_map(text, files, "", project.as_mut())
}

/// `folder` leads from that of `files` to the map's.
fn read_map(
    text: &str,
    files: Files<'_>,
    folder: &str,
    project: Option<&mut Project>,
) -> Result<Contents, Error> {
    let mut map = parse(text, tmx::map)?;
    let layout = Layout::of_map(&map)?;
    let whole = Rect::new((0, 0), map.width, map.height);
    if !map.infinite {
        limits::check_size(map.width, map.height)?;
    }

    // Every size is checked before a byte is unpacked.
    let mut extent = Extent { whole, is_infinite: map.infinite, drawn: Rect::EMPTY, cells: 0 };
    extent.measure(&mut map.layers)?;
    let bounds = if map.infinite && !extent.drawn.is_empty() { extent.drawn } else { whole };
    limits::check_size(bounds.width(), bounds.height())?;

    let assets = Assets::new(files, folder, project, layout.tile, map.tilesets)?;
    let mut builder = Builder { assets, contents: Contents::new(false, bounds, layout.geometry) };
    builder.add(map.layers, "", layout, None)?;
    let Assets { property_names, missing, .. } = builder.assets;
    Ok(Contents {
        property_names,
        missing,
        foot: layout.foot,
        is_infinite: map.infinite,
        ..builder.contents
    })
}

/// A map may be in one format, and its tilesets and templates in the other.
fn parse<T: DeserializeOwned>(text: &str, xml: fn(&str) -> Result<T, Error>) -> Result<T, Error> {
    if text.trim_start().starts_with('<') { xml(text) } else { crate::types::json::parse(text) }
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
    contents: Contents,
}

impl Builder<'_> {
    /// Adds the layers of a group, which lends them its name, offset and properties.
    fn add(
        &mut self,
        layers: Vec<document::Layer>,
        group: &str,
        layout: Layout,
        scope: Option<&Arc<Scope>>,
    ) -> Result<(), Error> {
        for mut layer in layers {
            let name = joined(group, '/', &layer.name)?;
            let layout = layout.shifted([layer.offsetx, layer.offsety]);
            let own = std::mem::take(&mut layer.properties);
            let own = self.assets.classed(own, layer.class.as_deref().unwrap_or(""))?;
            if matches!(&*layer.kind, "tilelayer" | "group") {
                self.assets.property_names.extend(own.listed().map(|(name, _)| name));
            }
            let scope = Arc::new(Scope { own, outer: scope.cloned() });
            match &*layer.kind {
                "tilelayer" => self.add_tiles(layer, name, layout.geometry, scope)?,
                "group" => self.add(layer.layers, &name, layout, Some(&scope))?,
                "objectgroup" => {
                    let figures =
                        layer.objects.into_iter().map(|it| self.add_object(it, &layout)).collect();
                    let elevation = self.contents.layers.len();
                    self.contents.object_layers.push(ObjectLayer {
                        name,
                        scope,
                        figures,
                        elevation,
                    });
                }
                "imagelayer" => self.contents.image_layers.push(name),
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
        let (is_visible, palette) = (layer.visible.unwrap_or(true), self.assets.palette.clone());
        self.contents.layers.push(Layer {
            name,
            is_visible,
            bounds,
            geometry,
            chunks,
            scope,
            palette,
            elevation: self.contents.layers.len(),
            is_ldtk_tiles: false,
        });
        Ok(())
    }

    fn add_object(&mut self, object: document::Object, layout: &Layout) -> Figure {
        let own_name = object.name.clone();
        let own_class = object.kind.clone().or_else(|| object.class.clone()).unwrap_or_default();
        match self.assets.resolve(object) {
            Ok(object) => {
                let (shape, position) = layout.place(&object);
                let (name, class) = (object.name.clone(), object.class.clone());
                self.contents.objects.push(Object { name, class, position, pivot: None });
                object.figure(shape, Some(self.contents.objects.len() - 1))
            }
            Err(cause) => {
                let (name, class) = (own_name.as_deref().unwrap_or("").into(), own_class.into());
                self.contents.unplaced.push((own_name, cause.clone()));
                let shape = Shape {
                    outline: Outline::Unreadable(cause),
                    size: [0.0; 2],
                    place: Affine::IDENTITY,
                };
                assets::Resolved { name, class, ..Default::default() }.figure(shape, None)
            }
        }
    }
}
