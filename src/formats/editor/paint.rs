//! From a plan to a grid of weights: floors first, then walls and weights, and bridges last.

use std::collections::{BTreeMap, BTreeSet, hash_map::Entry};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Affine, Cell, Contents, Layer, Property, Shape,
    canvas::Canvas,
    condition::TRUTH,
    layer::grid,
    marks::Selection,
    plan::{Effect, Plan, unseen_defaults},
    quoted,
};
use crate::{
    Error, Grid, Point,
    limits::{MAX_WEIGHT, MIN_WEIGHT, is_weight},
};

/// What painting finds that a grid cannot hold.
#[derive(Clone, Debug)]
pub(super) struct Findings {
    pub(super) thin_walls: BTreeSet<(Point, Point)>,
    pub(super) warnings: Vec<String>,
}

struct Painter<'a> {
    contents: &'a Contents,
    plan: &'a Plan,
    canvas: Canvas,
    /// For each marked property, the classes whose defaults might have set it.
    unseen: BTreeMap<&'a str, BTreeSet<&'a str>>,
    /// The classes of which some tile sets the weight, and which may thus have a default for it.
    weighted: BTreeSet<&'a str>,
    warnings: Vec<String>,
}

pub(super) fn paint(
    contents: &Contents,
    plan: &Plan,
) -> Result<(Grid<Option<f64>>, Findings), Error> {
    let is_all_floor = plan.rules.floors.is_empty() && contents.rooms.is_empty();
    let canvas = Canvas::new(plan.frame, is_all_floor.then_some(plan.rules.ground));
    let (unseen, warnings) = (BTreeMap::new(), plan.warnings(contents));
    let name = plan.marks.weight_property.as_deref().unwrap_or("");
    let tiles = contents.layers.iter().take(1).flat_map(|layer| layer.palette.entries());
    let weighted =
        tiles.filter(|it| it.properties.get(name).is_some()).map(|it| &*it.name).collect();
    let mut painter = Painter { contents, plan, canvas, unseen, weighted, warnings };
    painter.floors()?;
    let objects = contents.object_layers.iter().map(|it| (it.elevation, false)).zip(0..);
    let cells = contents.layers.iter().map(|it| (it.elevation, true)).zip(0..);
    for ((_, is_cells), place) in objects.chain(cells).collect::<BTreeSet<_>>() {
        if is_cells { painter.layer(place) } else { painter.figures(place) }?;
    }
    painter.collision_shapes()?;
    painter.bridges()?;

    let Painter { canvas, unseen, mut warnings, .. } = painter;
    warnings.extend(unseen.iter().filter_map(|(name, classes)| unseen_defaults(name, classes)));
    let findings = Findings { thin_walls: canvas.raster.thin_walls, warnings };
    Ok((grid(plan.frame.bounds, canvas.cells)?, findings))
}

impl<'a> Painter<'a> {
    fn floors(&mut self) -> Result<(), Error> {
        let (rules, ground) = (&self.plan.rules, Some(self.plan.rules.ground));
        // A level may end part of the way through its last cell.
        self.canvas.any_overlap = true;
        let side = self.plan.frame.tiles.tile_width();
        for &(corner, size) in self.contents.rooms.iter().filter(|_| rules.floors.is_empty()) {
            // It is moved to the nearest whole cell, as its layers are.
            let room =
                Shape::rectangle(corner.map(|it| (it / side).round() * side), size.map(f64::from));
            self.canvas.shape(&room, Affine::IDENTITY, false, &mut |_, cell| *cell = ground)?;
        }
        self.canvas.any_overlap = self.plan.marks.any_overlap;
        rules.floors.iter().try_for_each(|floor| self.open(floor, false, &mut |_| {}))
    }

    /// A thin wall between two cells of a bridge is opened too; one along its side is a railing.
    fn bridges(&mut self) -> Result<(), Error> {
        let (mut opened, has_walls) =
            (FxHashSet::default(), !self.canvas.raster.thin_walls.is_empty());
        for bridge in &self.plan.rules.bridges {
            self.open(bridge, true, &mut |at| opened.extend(has_walls.then_some(at)))?;
        }
        self.canvas.raster.thin_walls.retain(|(a, b)| !(opened.contains(a) && opened.contains(b)));
        Ok(())
    }

    /// Makes a selection walkable, at its own weight if it `is_weighed` and has one.
    fn open(
        &mut self,
        selection: &Selection,
        is_weighed: bool,
        seen: &mut dyn FnMut(Point),
    ) -> Result<(), Error> {
        let (contents, rules) = (self.contents, &self.plan.rules);
        let mut brush = |effect: Option<Effect>, at, cell: &mut Option<f64>| {
            seen(at);
            *cell =
                Some(if let Some(Effect::Weight(weight)) = effect { weight } else { rules.ground });
        };
        for &place in &selection.layers {
            let layer = &contents.layers[place];
            for cell in layer.cells() {
                if selection.cells.include(layer, cell.value)? {
                    let effect = is_weighed.then(|| self.weight(place, cell)).transpose()?;
                    self.canvas.tile(layer, cell.at, |at, cell| brush(effect, at, cell))?;
                }
            }
        }
        for id in &selection.figures {
            let effect = rules.figures.get(id).copied().filter(|_| is_weighed);
            let shape = &contents.figure(*id).shape;
            self.canvas
                .shape(shape, Affine::IDENTITY, false, &mut |at, cell| brush(effect, at, cell))?;
        }
        Ok(())
    }

    fn layer(&mut self, place: usize) -> Result<(), Error> {
        let (layer, rules) = (&self.contents.layers[place], &self.plan.rules);
        let reads_properties = self.plan.marks.weight_property.is_some()
            || rules.conditions.iter().any(|condition| condition.applies_to(place));
        if rules.named[place].is_empty() && !reads_properties {
            return Ok(());
        }
        let (mut effects, mut walled) = (FxHashMap::default(), None);
        for cell in layer.cells() {
            let effect = match effects.entry(cell.value) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(self.effect(place, cell)?),
            };
            match effect {
                (Effect::Nothing, _) => {}
                (Effect::Wall, _) => self.canvas.tile(layer, cell.at, |_, it| *it = None)?,
                (Effect::Weight(weight), is_named) => {
                    self.canvas.tile(layer, cell.at, |_, it| {
                        walled = walled.or((is_named && it.is_none()).then_some(cell));
                        *it = it.and(Some(weight));
                    })?;
                }
            }
        }
        let is_bridge = rules.bridges.iter().any(|bridge| bridge.layers.contains(&place));
        if let Some(Cell { at, value, .. }) = walled.filter(|_| !is_bridge && !layer.is_ldtk_tiles)
        {
            let mark = format!("{}:{value}", layer.name);
            self.warnings.push(format!(
                "{mark:?} is walkable, but at {at} it lies over a wall, which still blocks; to \
                 open such tiles, give --bridge {}",
                quoted(&mark)
            ));
        }
        Ok(())
    }

    fn named(&self, place: usize, value: u32) -> Result<Option<Effect>, Error> {
        for (cells, effect) in self.plan.rules.named[place].iter().rev() {
            if cells.include(&self.contents.layers[place], value)? {
                return Ok(Some(*effect));
            }
        }
        Ok(None)
    }

    /// What a cell's value does, and whether that is because it was named.
    fn effect(&mut self, place: usize, cell: Cell) -> Result<(Effect, bool), Error> {
        if let Some(effect) = self.named(place, cell.value)? {
            return Ok((effect, true));
        }
        let layer = &self.contents.layers[place];
        let conditions = self.plan.rules.conditions.iter().filter(|it| it.applies_to(place));
        for condition in conditions.clone() {
            for value in values(layer, cell, &condition.name) {
                let bad = || bad_value(layer, cell, &condition.name, value, TRUTH);
                if condition.is_met(value).ok_or_else(bad)? {
                    return Ok((Effect::Wall, false));
                }
            }
        }
        for condition in conditions {
            layer.palette.require(cell.value)?;
            let name = condition.name.as_str();
            let tile = layer.palette.entry(cell.value).map(|entry| &entry.properties);
            let of_layer = layer.scope.chain().filter(|_| layer.property(name).is_none());
            let classes = tile.into_iter().chain(of_layer).filter_map(|it| it.unseen_class(name));
            self.unseen.entry(name).or_default().extend(classes);
        }
        if let Some(name) = self.plan.marks.weight_property.as_deref() {
            let tile = layer.palette.entry(cell.value).map(|entry| &entry.properties);
            let class = tile.and_then(|it| it.unseen_class(name));
            let class = class.filter(|it| name.contains('.') || self.weighted.contains(it));
            self.unseen.entry(name).or_default().extend(class);
        }
        Ok((self.weight(place, cell)?, false))
    }

    /// The weight that a cell is given by name, or else by the property.
    fn weight(&self, place: usize, cell: Cell) -> Result<Effect, Error> {
        let layer: &'a Layer = &self.contents.layers[place];
        if let Some(weight @ Effect::Weight(_)) = self.named(place, cell.value)? {
            return Ok(weight);
        }
        let Some(name) = &self.plan.marks.weight_property else { return Ok(Effect::Nothing) };
        layer.palette.require(cell.value)?;
        let Some(value) = values(layer, cell, name).next() else { return Ok(Effect::Nothing) };
        value.number().filter(|&weight| is_weight(weight)).map(Effect::Weight).ok_or_else(|| {
            bad_value(
                layer,
                cell,
                name,
                value,
                &format!("a weight from {MIN_WEIGHT} to {MAX_WEIGHT}"),
            )
        })
    }

    fn figures(&mut self, place: usize) -> Result<(), Error> {
        let (rules, lines) = (&self.plan.rules, self.canvas.raster.thin_walls.len());
        let (mut has_walls, mut blocks) = (false, false);
        for (&id, &effect) in rules.figures.range((place, 0)..(place + 1, 0)) {
            let figure = self.contents.figure(id);
            let has_shapes = figure.entry().is_some_and(|entry| !entry.shapes.is_empty());
            match effect {
                Effect::Weight(weight) => {
                    let brush = &mut |_, cell: &mut Option<f64>| *cell = cell.and(Some(weight));
                    self.canvas.shape(&figure.shape, Affine::IDENTITY, false, brush)?;
                }
                // A tile's collision shapes, where they count, say more than its whole picture.
                _ if has_shapes && rules.shape_object_layers.contains(&id.0) => {}
                _ => {
                    let brush = &mut |_, cell: &mut Option<f64>| (*cell, blocks) = (None, true);
                    self.canvas.shape(&figure.shape, Affine::IDENTITY, true, brush)?;
                    has_walls = true;
                }
            }
        }
        let has_lines = self.canvas.raster.thin_walls.len() > lines;
        if has_walls && !(blocks || has_lines || self.canvas.any_overlap) {
            self.warnings.push(format!(
                "the objects of {:?} hold no tile's centre; to block every tile that they \
                 overlap, give --any-overlap",
                self.contents.object_layers[place].name
            ));
        }
        Ok(())
    }

    fn collision_shapes(&mut self) -> Result<(), Error> {
        let (contents, rules, mut has_any) = (self.contents, &self.plan.rules, false);
        let is_hexagonal = contents.geometry.stagger.is_some_and(|it| it.is_hexagonal);
        for &place in &rules.shape_layers {
            let layer = &contents.layers[place];
            for Cell { at, value, flips } in layer.cells() {
                if self.named(place, value)?.is_some() {
                    continue;
                }
                layer.palette.require(value)?;
                let Some((tileset, id)) = layer.palette.find(value) else { continue };
                for shape in tileset.entries.get(&id).iter().flat_map(|entry| &entry.shapes) {
                    let size = tileset.drawn_size.unwrap_or_else(|| tileset.size_of(id));
                    let drawn = tileset.drawn(id, size, flips, is_hexagonal);
                    self.canvas.wall(
                        shape,
                        drawn.shifted(layer.geometry.centre(at)).shifted(contents.foot),
                    )?;
                    has_any = true;
                }
            }
        }
        let mut unread = None;
        for id in contents.figures(rules.shape_object_layers.iter().copied()) {
            let figure = contents.figure(id);
            if !matches!(rules.figures.get(&id), Some(Effect::Weight(_))) {
                unread = unread.or(figure.fault());
                for shape in figure.entry().iter().flat_map(|entry| &entry.shapes) {
                    self.canvas.wall(shape, figure.shape.place)?;
                    has_any = true;
                }
            }
        }
        self.warnings.extend(unread.map(|it| format!("--walls-shapes leaves out an object: {it}")));
        if !has_any && !self.plan.marks.wall_shapes.is_empty() {
            self.warnings.push("--walls-shapes found no tile with a collision shape".to_owned());
        }
        Ok(())
    }
}

/// A property's value on a cell's tile, and then on its layer.
fn values<'a>(
    layer: &'a Layer,
    cell: Cell,
    name: &str,
) -> impl Iterator<Item = &'a Property> + use<'a> {
    layer.tile_property(cell.value, name).into_iter().chain(layer.property(name))
}

fn bad_value(layer: &Layer, cell: Cell, name: &str, value: &Property, right: &str) -> Error {
    let (at, layer) = (cell.at, &layer.name);
    Error::invalid(format!(
        "at {at} in the layer {layer:?}, the property {name:?} is {value}; it must be {right}"
    ))
}
