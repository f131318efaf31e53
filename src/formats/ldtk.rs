//! LDtk projects and level files, by the editor's JSON reference (1.5.3).

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use serde::Deserialize;

use super::editor::{
    Chunk, Contents, Entries, FLIP_BITS, Files, Geometry, Layer, Object, Palette, Properties,
    joined, unknown,
};
use crate::{Error, Rect, limits, types::json};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    default_grid_size: Option<u32>,
    defs: Definitions,
    levels: Vec<Level>,
    worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    #[serde(default)]
    int_grid_values: Vec<Value>,
}

#[derive(Deserialize)]
struct Value {
    #[serde(default)]
    value: u32,
    identifier: Option<String>,
}

#[derive(Deserialize)]
struct World {
    identifier: String,
    levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    iid: Option<String>,
    px_wid: u32,
    px_hei: u32,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Instance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Instance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    cell_size: u32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: f64,
    visible: Option<bool>,
    int_grid_csv: Option<Vec<u32>>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    /// Unlike its pixel, this is the cell that it stands in wherever its pivot is.
    #[serde(rename = "__grid")]
    cell: [f64; 2],
}

pub(super) fn read(text: &str, wanted: Option<&str>, files: Files<'_>) -> Result<Contents, Error> {
    let Project { default_grid_size, defs, mut levels, worlds } = json::parse(text)?;
    if levels.is_empty() && worlds.is_empty() {
        // A level's own file, which does not name its values.
        levels.push(json::parse(text).map_err(|cause| match defs.layers[..] {
            [] => cause,
            _ => Error::invalid("the project has no levels"),
        })?);
    }
    let mut names: Vec<String> = levels.iter().map(|level| level.identifier.clone()).collect();
    for world in worlds {
        for level in world.levels {
            names.push(joined(&world.identifier, '/', &level.identifier)?);
            levels.push(level);
        }
    }
    let mut level = levels.swap_remove(choose(&levels, &names, wanted)?);
    let usual_size = default_grid_size.unwrap_or(16);
    let build = |level| contents(level, &defs, usual_size, names);
    match (&level.layer_instances, level.external_rel_path.take()) {
        (None, Some(file)) => files.read(&file, |text| build(json::parse(text)?)),
        _ => build(level),
    }
}

fn choose(levels: &[Level], names: &[String], wanted: Option<&str>) -> Result<usize, Error> {
    let Some(wanted) = wanted else {
        return levels
            .first()
            .map(|_| 0)
            .ok_or_else(|| Error::invalid("the project has no levels"));
    };
    let mut found = (0..levels.len()).filter(|&place| {
        let Level { identifier, iid, .. } = &levels[place];
        names[place] == wanted || identifier == wanted || iid.as_deref() == Some(wanted)
    });
    match (found.next(), found.next()) {
        (Some(only), None) => Ok(only),
        (Some(a), Some(b)) => Err(Error::invalid(format!(
            "{wanted:?} could be {:?} or {:?}; give the whole name",
            names[a], names[b]
        ))),
        (None, _) => Err(unknown("level", wanted, names.iter().map(String::as_str))),
    }
}

fn contents(
    level: Level,
    definitions: &Definitions,
    usual_size: u32,
    levels: Vec<String>,
) -> Result<Contents, Error> {
    let palettes: HashMap<&str, Arc<Palette>> =
        definitions.layers.iter().map(|layer| (&*layer.identifier, palette(layer))).collect();
    let instances = level.layer_instances.ok_or_else(|| {
        Error::invalid(format!("the level {:?} has no layers, and names no file", level.identifier))
    })?;
    let int_grids = instances.iter().filter(|instance| instance.kind == "IntGrid");
    let sizes = int_grids.map(|instance| instance.cell_size);
    let size = sizes.min_by_key(|&size| size != usual_size).unwrap_or(usual_size);
    let geometry = square(size)?;
    let [width, height] = [level.px_wid, level.px_hei].map(|side| side.div_ceil(size) as usize);
    limits::check_size(width, height)?;

    let (mut layers, mut others, mut objects) = (Vec::new(), Vec::new(), Vec::new());
    for instance in instances {
        let geometry = square(instance.cell_size)?.shifted([instance.offset_x, instance.offset_y]);
        objects.extend(instance.entity_instances.iter().map(|Entity { name, cell: [x, y] }| {
            let name: Arc<str> = name.as_str().into();
            Object { class: name.clone(), name, position: geometry.pixel(x + 0.5, y + 0.5) }
        }));
        match instance.kind.as_str() {
            "IntGrid" => {
                let palette = palettes.get(&*instance.name).cloned().unwrap_or_default();
                layers.push(int_grid(instance, geometry, palette)?);
            }
            "Entities" => others.push((instance.name, "entities")),
            _ => others.push((instance.name, "pictures")),
        }
    }
    let (bounds, property_names) = (Rect::new((0, 0), width, height), BTreeSet::new());
    Ok(Contents {
        is_ldtk: true,
        bounds,
        geometry,
        layers,
        others,
        objects,
        unplaced: Vec::new(),
        property_names,
        levels,
    })
}

fn square(side: u32) -> Result<Geometry, Error> {
    Geometry::new([0.0; 2], [side.into(), 0.0], [0.0, side.into()])
}

fn palette(layer: &LayerDefinition) -> Arc<Palette> {
    let entry =
        |it: &Value| (it.value, (it.identifier.clone().unwrap_or_default(), Properties::new()));
    let entries: Entries = layer.int_grid_values.iter().map(entry).collect();
    Arc::new(Palette { sets: [(0, Arc::new(entries))].into(), ..Palette::default() })
}

fn int_grid(instance: Instance, geometry: Geometry, palette: Arc<Palette>) -> Result<Layer, Error> {
    let Instance { name, width, height, visible, int_grid_csv, .. } = instance;
    let fault = |cause: String| Err(Error::invalid(format!("the layer {name:?} {cause}")));
    limits::check_size(width, height)?;
    let Some(cells) = int_grid_csv else {
        return fault("has no intGridCsv; save the project with LDtk 0.8 or later".to_owned());
    };
    if cells.len() != width * height {
        return fault(format!("is {width} x {height}, but holds {} cells", cells.len()));
    }
    if let Some(value) = cells.iter().find(|&value| value & FLIP_BITS != 0) {
        return fault(format!("holds the value {value}; the limit is {}", !FLIP_BITS));
    }
    let bounds = Rect::new((0, 0), width, height);
    let (chunks, is_visible) = (vec![Chunk { area: bounds, cells }], visible.unwrap_or(true));
    Ok(Layer { name, is_visible, bounds, geometry, chunks, scope: Arc::default(), palette })
}
