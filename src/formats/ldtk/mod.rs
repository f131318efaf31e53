//! LDtk projects and level files, by the editor's JSON reference (1.5.3).

mod builder;
mod document;
mod simple;

use builder::Builder;
use document::{Level, Project};
pub(crate) use simple::read as read_simple;

use super::editor::{Contents, Files, joined, unknown};
use crate::{Error, types::json};

/// Reads the level `wanted` or, if `is_world`, all of the world that holds it.
pub(crate) fn read(
    text: &str,
    wanted: Option<&str>,
    is_world: bool,
    files: Files<'_>,
) -> Result<Contents, Error> {
    let mut project: Project = json::parse(text)?;
    if project.levels.is_empty() && project.worlds.is_empty() {
        // A level's own file, which does not name its values.
        project.levels.push(json::parse(text).map_err(|cause| match project.defs.layers[..] {
            [] => cause,
            _ => Error::invalid("the project has no levels"),
        })?);
    }
    assemble(project, wanted, is_world, files)
}

fn assemble(
    project: Project,
    wanted: Option<&str>,
    is_world: bool,
    files: Files<'_>,
) -> Result<Contents, Error> {
    let Project { default_grid_size, world_layout, defs, mut levels, worlds } = project;
    let mut names: Vec<String> = levels.iter().map(|level| level.identifier.clone()).collect();
    let mut spans = vec![(0..levels.len(), world_layout)];
    for world in worlds {
        spans.push((levels.len()..levels.len() + world.levels.len(), world.layout));
        for level in world.levels {
            names.push(joined(&world.identifier, '/', &level.identifier)?);
            levels.push(level);
        }
    }
    let chosen = choose(&levels, &names, wanted)?;
    let world = spans.into_iter().find(|span| is_world && span.0.contains(&chosen));
    let (span, layout) = world.unwrap_or((chosen..chosen + 1, None));
    let (usual_size, depth) = (default_grid_size.unwrap_or(16), levels[chosen].world_depth);
    let (mut builder, mut end) = (Builder::new(&defs, usual_size, is_world), 0.0);
    for level in levels.drain(span).filter(|level| level.world_depth == depth) {
        // A linear layout gives no positions: its levels follow each other, on whole cells.
        let mut advance = |side: u32| {
            let (start, cell) = (end, usual_size.max(1));
            end += f64::from(side.div_ceil(cell)) * f64::from(cell);
            start
        };
        let corner = match layout.as_deref() {
            _ if !is_world => [0.0; 2],
            Some("LinearHorizontal") => [advance(level.px_wid), 0.0],
            Some("LinearVertical") => [0.0, advance(level.px_hei)],
            _ => [level.world_x, level.world_y].map(Option::unwrap_or_default),
        };
        match (&level.layer_instances, &level.external_rel_path) {
            (None, Some(file)) => {
                files.read(file, |text| builder.add(json::parse(text)?, corner))?;
            }
            _ => builder.add(level, corner)?,
        }
    }
    builder.finish(names)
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
