//! LDtk's Super Simple Export: a folder for each level, with `data.json` and a table for each
//! IntGrid layer.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    assemble,
    document::{Definitions, Entity, Field, Instance, Level, Project},
};
use crate::{
    Error, Grid,
    formats::{
        Suggestion,
        editor::{Contents, Files, joined},
    },
    types::json,
};

#[derive(Deserialize)]
struct Data {
    identifier: String,
    /// So the editor spells it.
    #[serde(rename = "uniqueIdentifer")]
    iid: Option<String>,
    x: Option<f64>,
    y: Option<f64>,
    width: u32,
    height: u32,
    entities: BTreeMap<String, Vec<Placed>>,
}

#[derive(Deserialize)]
struct Placed {
    layer: String,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    #[serde(rename = "customFields", default)]
    fields: BTreeMap<String, serde_json::Value>,
}

/// With no text, the map is the folder of one level, or the folder that holds those of all.
pub(crate) fn read(
    text: Option<&str>,
    wanted: Option<&str>,
    is_world: bool,
    files: Files<'_>,
    project_file: Option<(&str, Files<'_>)>,
) -> Result<Contents, Error> {
    let read_project = |(name, files): (&str, Files<'_>)| files.read(name, json::parse::<Project>);
    let mut project = project_file.map(read_project).transpose()?.unwrap_or_default();
    let mut levels = Vec::new();
    if let Some(text) = text {
        levels.push(level(json::parse(text)?, "", files, &project.defs)?);
    } else {
        let inner = files.list("").into_iter().map(|name| format!("{name}/"));
        for folder in std::iter::once(String::new()).chain(inner) {
            let name = format!("{folder}data.json");
            if files.exists(&name) {
                levels.push(level(files.read(&name, json::parse)?, &folder, files, &project.defs)?);
            }
        }
    }
    if levels.is_empty() {
        return Err(Error::invalid(
            "this is a folder, and holds no data.json of LDtk's Super Simple Export",
        ));
    }
    let unknown = put_in_place(&mut project, levels);
    if is_world && any_overlap(&unknown) {
        return Err(Error::needs(
            "the export does not say where its levels lie, as the .ldtk project does",
            [Suggestion::bare("project")],
        ));
    }
    project.levels.extend(unknown);
    let mut contents = assemble(project, wanted, is_world, files)?;
    if project_file.is_none() && !contents.objects.is_empty() {
        let warning = "the export gives no pivots, which are taken to be top left, and without an \
                       IntGrid no cell size, which is then 16; the .ldtk project has the real ones";
        contents.warnings.push(Error::needs(warning, [Suggestion::bare("project")]));
    }
    Ok(contents)
}

/// Puts the exported levels in place of the project's own, since only the project knows their
/// worlds, order and depths. Gives back those that it does not have.
fn put_in_place(project: &mut Project, exported: Vec<Level>) -> Vec<Level> {
    let mut exported: BTreeMap<usize, Level> = exported.into_iter().enumerate().collect();
    let names = exported.iter().map(|(&place, it)| (it.identifier.clone(), place));
    let iids = exported.iter().filter_map(|(&place, it)| Some((it.iid.clone()?, place)));
    let places: BTreeMap<String, usize> = names.chain(iids).collect();
    let worlds = project.worlds.iter_mut().map(|world| &mut world.levels);
    for levels in std::iter::once(&mut project.levels).chain(worlds) {
        let own = std::mem::take(levels).into_iter();
        levels.extend(own.filter_map(|own| {
            let place = own.iid.iter().chain([&own.identifier]).find_map(|it| places.get(it))?;
            Some(Level { world_depth: own.world_depth, ..exported.remove(place)? })
        }));
    }
    exported.into_values().collect()
}

/// Levels seem to overlap if they are of different worlds or depths, or in a linear layout.
fn any_overlap(levels: &[Level]) -> bool {
    let spans = |level: &Level| {
        [(level.world_x, level.px_wid), (level.world_y, level.px_hei)]
            .map(|(start, side)| (start.unwrap_or(0.0), start.unwrap_or(0.0) + f64::from(side)))
    };
    let overlap = |a: &Level, b: &Level| {
        spans(a).into_iter().zip(spans(b)).all(|(a, b)| a.0 < b.1 && b.0 < a.1)
    };
    (1..levels.len()).any(|last| levels[..last].iter().any(|it| overlap(it, &levels[last])))
}

fn level(
    data: Data,
    folder: &str,
    files: Files<'_>,
    definitions: &Definitions,
) -> Result<Level, Error> {
    let mut instances = Vec::new();
    for file in files.list(folder) {
        let Some(name) = file.strip_suffix(".csv") else { continue };
        let defined =
            definitions.layers.iter().find(|it| it.identifier == name).and_then(|it| it.grid_size);
        instances.push(files.read(&format!("{folder}{file}"), |text| {
            let table = Grid::<u32>::from_csv(text)?;
            let (width, height) = (table.width(), table.height());
            let cells = table.rows().flatten().copied().collect();
            let fits = |size: &u32| {
                *size > 0
                    && [data.width, data.height].map(|it| it.div_ceil(*size) as usize)
                        == [width, height]
            };
            // A level need not end on a whole cell, so several sizes may fit. The likeliest is taken.
            let least = data.width.div_ceil(width as u32).max(data.height.div_ceil(height as u32));
            let exact = Some(least).filter(|it| data.width.checked_rem(*it) == Some(0));
            let likely = [defined, exact, least.checked_next_power_of_two(), Some(least)];
            let cell_size = likely.into_iter().flatten().find(fits).ok_or_else(|| {
                Error::invalid(format!(
                    "{width} x {height} square cells do not make up the level's size"
                ))
            })?;
            let (name, kind) = (name.to_owned(), "IntGrid".to_owned());
            Ok(Instance {
                name,
                kind,
                width,
                height,
                cell_size,
                int_grid_csv: Some(cells),
                ..Instance::default()
            })
        })?);
    }
    // With cells of one pixel, an entity is exactly where it stands.
    let mut layers: BTreeMap<String, Vec<Entity>> = BTreeMap::new();
    for (name, placed) in data.entities {
        let definition = definitions.entities.iter().find(|it| it.identifier == name);
        let pivot = definition.map_or([0.0; 2], |it| [it.pivot_x, it.pivot_y]);
        for Placed { layer, x, y, width, height, fields } in placed {
            layers.entry(layer).or_default().push(Entity {
                name: joined("", '/', &name)?,
                cell: [x - pivot[0].floor(), y - pivot[1].floor()],
                pivot,
                tags: definition.map(|it| it.tags.clone()).unwrap_or_default(),
                px: Some([x, y]),
                width: Some(width),
                height: Some(height),
                fields: fields.into_iter().map(|(name, value)| Field { name, value }).collect(),
            });
        }
    }
    let entities = layers.into_iter().map(|(name, entities)| Instance {
        name,
        kind: "Entities".to_owned(),
        cell_size: 1,
        entities,
        ..Instance::default()
    });
    // The top layer comes first. Without the project, entities are taken to be on top.
    instances.splice(..0, entities);
    instances.sort_by_cached_key(|layer| {
        definitions.layers.iter().position(|it| it.identifier == layer.name)
    });
    let Data { identifier, iid, x: world_x, y: world_y, width: px_wid, height: px_hei, .. } = data;
    Ok(Level {
        identifier,
        iid,
        px_wid,
        px_hei,
        world_x,
        world_y,
        layer_instances: Some(instances),
        ..Level::default()
    })
}
