//! From marks and layers to a grid of weights.

use rustc_hash::FxHashMap;

use super::{
    Cell, Contents, Geometry, Layer, Property,
    layer::{grid, place},
    marks::{Cells, Marks},
    unknown,
};
use crate::{
    Error, Grid, Rect,
    limits::{MAX_WEIGHT, MIN_WEIGHT, is_weight},
};

/// Marks that have been checked against a map.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) bounds: Rect,
    pub(super) geometry: Geometry,
    marks: Marks,
    /// The weight where no layer gives one.
    ground: f64,
    /// For each layer, the cells that were named and what they are. The last match counts.
    named: Vec<Vec<(Cells, Effect)>>,
}

#[derive(Clone, Copy, Debug)]
enum Effect {
    Nothing,
    Wall,
    Weight(f64),
}

impl Plan {
    pub(super) fn new(contents: &Contents, marks: &Marks) -> Result<Self, Error> {
        let properties = &contents.property_names;
        let mut wanted = marks.wall_properties.iter().chain(&marks.weight_property);
        if let Some(name) = wanted.find(|name| !properties.contains(*name)) {
            return Err(unknown("property", name, properties.iter().map(String::as_str)));
        }
        let (mut named, mut ground) = (vec![Vec::new(); contents.layers.len()], 1.0);
        let mut walls = Vec::new();
        for name in &marks.walls {
            let (layers, cells) = contents.select_walls(name)?;
            for layer in layers {
                named[layer].push((cells.clone(), Effect::Wall));
                walls.push(layer);
            }
        }
        for &(ref name, weight) in &marks.weights {
            if !is_weight(weight) {
                return Err(Error::BadWeight { weight, at: None });
            } else if name == "0" {
                ground = weight;
            } else if !(marks.walls.is_empty() && marks.wall_properties.is_empty()) {
                let (layers, cells) = contents.select_value(name, &walls)?;
                for layer in layers {
                    named[layer].push((cells.clone(), Effect::Weight(weight)));
                }
            }
        }
        let used = contents.layers.iter().zip(&named).filter(|(_, named)| !named.is_empty());
        let (bounds, mut geometry) = frame(contents, &used.map(|used| used.0).collect::<Vec<_>>())?;
        geometry.origin = origin(contents, &walls, &marks.wall_properties);
        Ok(Self { bounds, geometry, marks: marks.clone(), ground, named })
    }

    pub(super) fn grid(&self, contents: &Contents) -> Result<Grid<Option<f64>>, Error> {
        let Marks { walls, wall_properties, weight_property, .. } = &self.marks;
        if walls.is_empty() && wall_properties.is_empty() {
            return Err(no_walls(contents));
        }
        let reads_properties = !wall_properties.is_empty() || weight_property.is_some();
        let mut layers: Vec<_> = contents.layers.iter().zip(&self.named).collect();
        layers.retain(|(_, named)| reads_properties || !named.is_empty());
        // LDtk lists its top layer first.
        if contents.is_ldtk {
            layers.reverse();
        }
        let mut tiles = vec![Some(self.ground); self.bounds.area()];
        for (layer, named) in layers {
            let mut effects = FxHashMap::default();
            for cell in layer.cells() {
                let effect = match effects.get(&cell.value) {
                    Some(effect) => *effect,
                    None => *effects.entry(cell.value).or_insert(self.effect(layer, named, cell)?),
                };
                let tile = &mut tiles[place(self.bounds, cell.at)];
                match effect {
                    Effect::Nothing => {}
                    Effect::Wall => *tile = None,
                    Effect::Weight(weight) => *tile = tile.and(Some(weight)),
                }
            }
        }
        grid(self.bounds, tiles)
    }

    fn effect(
        &self,
        layer: &Layer,
        named: &[(Cells, Effect)],
        cell: Cell,
    ) -> Result<Effect, Error> {
        if let Some((_, effect)) = named.iter().rfind(|it| it.0.include(layer, cell.value)) {
            return Ok(*effect);
        }
        let values =
            |name| layer.tile_property(cell.value, name).into_iter().chain(layer.property(name));
        let bad = |name: &str, value: &Property, right: &str| {
            let (at, layer) = (cell.at, &layer.name);
            Error::invalid(format!(
                "at {at} in the layer {layer:?}, the property {name:?} is {value}; it must be {right}"
            ))
        };
        for name in &self.marks.wall_properties {
            for value in values(name) {
                if value.truth().ok_or_else(|| bad(name, value, "true or false"))? {
                    return Ok(Effect::Wall);
                }
            }
        }
        let name = self.marks.weight_property.as_deref();
        let Some((name, value)) = name.and_then(|name| Some((name, values(name).next()?))) else {
            return Ok(Effect::Nothing);
        };
        let weight = value.number().filter(|&weight| is_weight(weight)).map(Effect::Weight);
        weight
            .ok_or_else(|| bad(name, value, &format!("a weight from {MIN_WEIGHT} to {MAX_WEIGHT}")))
    }
}

/// The cells and their size in the layers in use, which in LDtk need not be the level's usual ones.
fn frame(contents: &Contents, used: &[&Layer]) -> Result<(Rect, Geometry), Error> {
    let Some(first) = used.first() else { return Ok((contents.bounds, contents.geometry)) };
    if let Some(other) = used.iter().find(|other| !other.geometry.has_same_tiles(&first.geometry)) {
        return Err(Error::Unsupported(format!(
            "the layers {:?} and {:?} have cells of different sizes; name layers of one size",
            first.name, other.name
        )));
    }
    let base = if contents.is_ldtk { first.bounds } else { contents.bounds };
    let bounds = used.iter().fold(base, |all, layer| all.union(layer.bounds));
    crate::limits::check_size(bounds.width(), bounds.height())?;
    Ok((bounds, first.geometry))
}

/// Where the grid lies in pixels: with the layers of walls, however they were marked, if they
/// all have one offset.
fn origin(contents: &Contents, named: &[usize], properties: &[String]) -> [f64; 2] {
    let usual = contents.geometry.origin;
    if contents.layers.iter().all(|layer| layer.geometry.origin.eq(&usual)) {
        return usual;
    }
    let is_true = |value: Option<&Property>| value.and_then(Property::truth) == Some(true);
    let blocks = |layer: &&Layer| {
        properties.iter().any(|name| {
            is_true(layer.property(name))
                || layer.cells().any(|cell| is_true(layer.tile_property(cell.value, name)))
        })
    };
    let named = named.iter().map(|&place| &contents.layers[place]);
    let walls = named.chain(contents.layers.iter().filter(blocks));
    let mut origins = walls.map(|layer| layer.geometry.origin);
    origins.next().filter(|first| origins.all(|other| other.eq(first))).unwrap_or(usual)
}

fn no_walls(contents: &Contents) -> Error {
    const SHOWN: usize = 64;
    fn list<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
        let all = names.len();
        let shown: Vec<String> = names.take(SHOWN).map(|name| format!("{name:?}")).collect();
        match all {
            0 => "none".to_owned(),
            1..=SHOWN => shown.join(", "),
            _ => format!("{} and {} more", shown.join(", "), all - SHOWN),
        }
    }
    Error::invalid(format!(
        "nothing is marked as a wall; name a layer (--walls, Loader::walls) or a property \
         (--walls-property, Loader::walls_property)\n  layers: {}\n  properties: {}",
        list(contents.layers.iter().map(Layer::name)),
        list(contents.property_names.iter().map(String::as_str)),
    ))
}
