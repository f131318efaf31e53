//! Gathers the layers of one level, or joins those of several.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use super::document::{Definitions, Entity, Instance, LayerDefinition, Level, TilesetDefinition};
use crate::{
    Error, Point, Rect,
    formats::editor::{
        Chunk, Contents, Entry, FLIP_BITS, Figure, Geometry, Layer, MAX_CELLS, Object, ObjectLayer,
        Pair, Palette, Properties, Property, Scope, Shape, Tileset,
    },
    limits,
};

/// A tile or entity takes about as much memory as so many cells of an IntGrid.
const CELLS_PER_ITEM: usize = 32;

/// A layer's name, cell size and tileset, and whether it holds tiles. Levels share such a layer.
type LayerKey = (String, u32, Option<i64>, bool);

#[derive(Default)]
pub(super) struct Builder<'a> {
    values: HashMap<&'a str, Arc<Palette>>,
    tilesets: HashMap<i64, Arc<Palette>>,
    tags: BTreeSet<String>,
    usual_size: u32,
    is_world: bool,
    /// The offset at which each layer lies, whatever its offset in later levels.
    offsets: HashMap<String, Pair>,
    layers: Vec<Layer>,
    places: HashMap<LayerKey, usize>,
    object_layers: Vec<ObjectLayer>,
    object_places: HashMap<String, usize>,
    objects: Vec<Object>,
    /// The cell sizes of the IntGrid layers, and each level's corner and size in pixels.
    sizes: Vec<u32>,
    rooms: Vec<(Pair, [u32; 2])>,
    warnings: BTreeSet<String>,
    cells: u64,
}

impl<'a> Builder<'a> {
    pub fn new(definitions: &'a Definitions, usual_size: u32, is_world: bool) -> Self {
        let tags = definitions.tilesets.iter().flat_map(|tileset| &tileset.enum_tags);
        Self {
            values: definitions.layers.iter().map(|it| (&*it.identifier, values(it))).collect(),
            tilesets: definitions.tilesets.iter().map(|it| (it.uid, tagged_tiles(it))).collect(),
            tags: tags
                .filter(|it| !it.tile_ids.is_empty())
                .map(|it| it.enum_value_id.clone())
                .collect(),
            usual_size,
            is_world,
            ..Self::default()
        }
    }

    /// Adds a level whose top left is at this pixel.
    pub fn add(&mut self, level: Level, corner: Pair) -> Result<(), Error> {
        let name = level.identifier;
        let instances = level.layer_instances.ok_or_else(|| {
            Error::invalid(format!("the level {name:?} has no layers, and names no file"))
        })?;
        self.rooms.push((corner, [level.px_wid, level.px_hei]));
        // LDtk lists its top layer first.
        for (elevation, mut instance) in (0..instances.len()).rev().zip(instances) {
            let (size, offset) = (instance.cell_size, [instance.offset_x, instance.offset_y]);
            let geometry = Geometry::square(size)?.shifted(offset);
            let items = instance.grid_tiles.len()
                + instance.auto_layer_tiles.len()
                + instance.entities.len();
            self.cells += (instance.int_grid_csv.as_ref().map_or(0, Vec::len)
                + CELLS_PER_ITEM * (1 + items)) as u64;
            if self.cells > MAX_CELLS {
                return Err(Error::TooLarge(format!(
                    "the layers hold over {MAX_CELLS} cells, the limit"
                )));
            }
            if instance.kind == "Entities" || !instance.entities.is_empty() {
                self.add_entities(&mut instance, geometry.shifted(corner), elevation);
            }
            let is_int_grid = instance.kind == "IntGrid";
            let drawn = [0, 1].map(|axis| corner[axis] + offset[axis]);
            let is_whole = |pixel: Pair| pixel.iter().all(|it| it % f64::from(size) == 0.0);
            let mut shared = offset;
            if self.is_world {
                let first = if is_whole(drawn) { [0.0; 2] } else { offset };
                shared = *self.offsets.entry(instance.name.clone()).or_insert(first);
            }
            let geometry = Geometry::square(size)?.shifted(shared);
            let corner = [0, 1].map(|axis| drawn[axis] - shared[axis]);
            let bounds = match cells_at(corner, size, [instance.width, instance.height]) {
                Err(_) if !is_int_grid => continue,
                bounds => bounds?,
            };
            if is_int_grid && !is_whole(corner) {
                self.warnings.insert(format!(
                    "the level {name:?} does not begin on a whole cell of {:?}, so that layer's \
                     cells are moved to the nearest",
                    instance.name
                ));
            }
            let layer = |palette: Option<&Arc<Palette>>, chunks, is_ldtk_tiles| Layer {
                name: instance.name.clone(),
                is_visible: instance.visible.unwrap_or(true),
                scope: Arc::default(),
                palette: palette.cloned().unwrap_or_default(),
                bounds,
                geometry,
                chunks,
                elevation,
                is_ldtk_tiles,
            };
            if is_int_grid {
                let cells = int_grid(&instance.name, instance.int_grid_csv, bounds)?;
                let palette = self.values.get(&*instance.name);
                self.sizes.push(size);
                self.join(layer(palette, vec![Chunk { area: bounds, cells }], false), size, None);
            }
            // Tiles may be stacked in one cell, so each is a chunk of its own.
            let tiles =
                instance.auto_layer_tiles.iter().chain(&instance.grid_tiles).filter_map(|tile| {
                    let [x, y] = tile.px.map(|it| (it / f64::from(size)).round() as i32);
                    let at = Point::new(bounds.min.x.checked_add(x)?, bounds.min.y.checked_add(y)?);
                    let cells = vec![tile_value(tile.id?)?];
                    bounds.contains(at).then_some(Chunk { area: Rect::at(at), cells })
                });
            let chunks: Vec<Chunk> = tiles.collect();
            if !chunks.is_empty() || !is_int_grid && instance.kind != "Entities" {
                let palette = instance.tileset.and_then(|uid| self.tilesets.get(&uid));
                self.join(layer(palette, chunks, true), size, instance.tileset);
            }
        }
        Ok(())
    }

    fn join(&mut self, layer: Layer, size: u32, tileset: Option<i64>) {
        let key = (layer.name.clone(), size, tileset, layer.is_ldtk_tiles);
        if let Some(&place) = self.places.get(&key).filter(|_| self.rooms.len() > 1) {
            let joined = &mut self.layers[place];
            joined.bounds = joined.bounds.union(layer.bounds);
            joined.chunks.extend(layer.chunks);
        } else {
            self.places.insert(key, self.layers.len());
            self.layers.push(layer);
        }
    }

    fn add_entities(&mut self, instance: &mut Instance, geometry: Geometry, elevation: usize) {
        let place = *self.object_places.entry(instance.name.clone()).or_insert_with(|| {
            let name = instance.name.clone();
            self.object_layers.push(ObjectLayer {
                name,
                scope: Arc::default(),
                figures: Vec::new(),
                elevation,
            });
            self.object_layers.len() - 1
        });
        let (cell_size, origin) = (f64::from(instance.cell_size), geometry.lattice.origin);
        for Entity { name, cell, pivot, tags, px, width, height, fields } in
            instance.entities.drain(..)
        {
            let (name, size) =
                (Arc::<str>::from(name), [width, height].map(|it| it.unwrap_or(cell_size)));
            let position = geometry.lattice.apply(cell.map(|it| it + 0.5));
            let from_pixel =
                |px: Pair, back: Pair| [0, 1].map(|axis| origin[axis] + px[axis] - back[axis]);
            let back = [0, 1].map(|axis| pivot[axis] * size[axis]);
            let corner = px.map_or(geometry.lattice.apply(cell), |px| from_pixel(px, back));
            // A pivot on the far edge of the box would be in the next cell, so it is moved in.
            let inwards = pivot.map(|it| if it >= 1.0 { 0.5 } else { 0.0 });
            let pivot = px.map(|px| (cell_size, from_pixel(px, inwards)));
            self.objects.push(Object { name: name.clone(), class: name.clone(), position, pivot });
            let values =
                fields.into_iter().filter_map(|it| Some((it.name, Property::of_json(it.value)?)));
            let own = Properties { values: values.collect(), ..Properties::default() };
            self.object_layers[place].figures.push(Figure {
                class: name.clone(),
                name,
                tags: tags.into(),
                scope: Arc::new(Scope { own, outer: None }),
                shape: Shape::rectangle(corner, size),
                tile: None,
                object: Some(self.objects.len() - 1),
            });
        }
    }

    pub fn finish(mut self, levels: Vec<String>) -> Result<Contents, Error> {
        let sizes = self.sizes.into_iter();
        let size = sizes.min_by_key(|&size| size != self.usual_size).unwrap_or(self.usual_size);
        let (geometry, mut bounds) = (Geometry::square(size)?, Rect::EMPTY);
        for (corner, sides) in &self.rooms {
            bounds =
                bounds.union(cells_at(*corner, size, sides.map(|it| it.div_ceil(size) as usize))?);
        }
        let mut all = self.layers.iter().map(Layer::bounds).chain([bounds]);
        all.try_for_each(|area| limits::check_size(area.width(), area.height()))?;
        self.layers.sort_by_key(|layer| layer.is_ldtk_tiles);
        Ok(Contents {
            layers: self.layers,
            object_layers: self.object_layers,
            objects: self.objects,
            property_names: self.tags,
            levels,
            rooms: self.rooms,
            warnings: self.warnings.into_iter().map(Error::invalid).collect(),
            ..Contents::new(true, bounds, geometry)
        })
    }
}

/// So many cells, from the one whose corner is nearest to a pixel.
fn cells_at(pixel: Pair, size: u32, [width, height]: [usize; 2]) -> Result<Rect, Error> {
    limits::check_size(width, height)?;
    let (corner, far) =
        (pixel.map(|it| (it / f64::from(size)).round()), f64::from(limits::MAX_ORIGIN));
    corner.iter().try_for_each(|&it| limits::check_number("a level's position", it, -far, far))?;
    Ok(Rect::new((corner[0] as i32, corner[1] as i32), width, height))
}

/// Tile ids begin at 0, which in a layer is an empty cell.
fn tile_value(id: i64) -> Option<u32> {
    u32::try_from(id).ok().filter(|&id| id < !FLIP_BITS).map(|id| id + 1)
}

fn palette(tileset: Tileset) -> Arc<Palette> {
    Arc::new(Palette([(0, Arc::new(tileset))].into()))
}

fn values(layer: &LayerDefinition) -> Arc<Palette> {
    let groups = layer.int_grid_values_groups.iter();
    let groups: HashMap<i64, Arc<str>> =
        groups.filter_map(|it| Some((it.uid, it.identifier.as_deref()?.into()))).collect();
    let entries = layer.int_grid_values.iter().map(|it| {
        let tags = it.group_uid.and_then(|uid| groups.get(&uid).cloned()).into_iter().collect();
        (
            it.number,
            Entry { name: it.identifier.as_deref().unwrap_or("").into(), tags, ..Entry::default() },
        )
    });
    palette(Tileset { entries: entries.collect(), ..Tileset::default() })
}

/// A tag is also a property that is true, so that it can be marked in every layer at once.
fn tagged_tiles(definition: &TilesetDefinition) -> Arc<Palette> {
    let mut tileset = Tileset::default();
    for tag in &definition.enum_tags {
        let name: Arc<str> = tag.enum_value_id.as_str().into();
        for value in tag.tile_ids.iter().filter_map(|&id| tile_value(id)) {
            let entry = tileset.entries.entry(value).or_default();
            entry.tags.push(name.clone());
            if name.len() <= 256 {
                entry.properties.values.insert(name.to_string(), Property::Bool(true));
            }
        }
    }
    palette(tileset)
}

fn int_grid(name: &str, cells: Option<Vec<u32>>, bounds: Rect) -> Result<Vec<u32>, Error> {
    let fault = |cause: String| Err(Error::invalid(format!("the layer {name:?} {cause}")));
    let Some(cells) = cells else {
        return fault("has no intGridCsv; save the project with LDtk 0.8 or later".to_owned());
    };
    if cells.len() != bounds.area() {
        let (width, height) = (bounds.width(), bounds.height());
        return fault(format!("is {width} x {height}, but holds {} cells", cells.len()));
    }
    match cells.iter().find(|&value| value & FLIP_BITS != 0) {
        Some(value) => fault(format!("holds the value {value}; the limit is {}", !FLIP_BITS)),
        None => Ok(cells),
    }
}
