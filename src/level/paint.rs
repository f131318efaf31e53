//! From a plan to a grid of weights: floors first, then walls and weights, and bridges last.

use std::{
    collections::{BTreeMap, BTreeSet, hash_map::Entry},
    sync::Arc,
};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Affine, Cell, Contents, Layer, Outline, Property, Suggestion,
    canvas::Canvas,
    condition::TRUTH,
    grid,
    marks::Selection,
    place,
    plan::{Effect, Plan, unseen_defaults},
};
use crate::{
    Error, Grid, Point, Rect,
    limits::{MAX_WEIGHT, MIN_WEIGHT, is_weight},
    map::Fixtures,
};

/// What painting finds besides the weights.
#[derive(Clone, Debug)]
pub(super) struct Findings {
    pub(super) fixtures: Arc<Fixtures>,
    pub(super) warnings: Vec<Error>,
}

pub(super) struct Painter<'a> {
    pub(super) contents: &'a Contents,
    pub(super) plan: &'a Plan,
    pub(super) canvas: Canvas,
    /// The tile that each points at.
    pub(super) one_way_tiles: BTreeMap<Point, Point>,
    /// For each marked property, the classes whose defaults might have set it.
    unseen: BTreeMap<&'a str, BTreeSet<&'a str>>,
    /// The classes of which some tile sets the weight, and which may thus have a default for it.
    weighted: BTreeSet<&'a str>,
    pub(super) warnings: Vec<Error>,
}

pub(super) fn paint(
    contents: &Contents,
    plan: &Plan,
) -> Result<(Grid<Option<f64>>, Findings), Error> {
    let (frame, any_overlap) = (plan.frame, plan.marks.any_overlap);
    // Shapes past their limit are refused before the grid takes any time or memory.
    Painter::new(contents, plan, Canvas::trial(frame, any_overlap)).try_shapes()?;

    let ground = plan.rules.floors.is_empty().then_some(plan.rules.ground);
    let mut painter = Painter::new(contents, plan, Canvas::new(frame, ground, any_overlap));
    plan.rules.floors.iter().try_for_each(|floor| painter.open(floor, false, &mut |_| {}))?;
    let objects = contents.object_layers.iter().map(|it| (it.elevation, false)).zip(0..);
    let cells = contents.layers.iter().map(|it| (it.elevation, true)).zip(0..);
    for ((_, is_cells), place) in objects.chain(cells).collect::<BTreeSet<_>>() {
        if is_cells { painter.layer(place) } else { painter.figures(place) }?;
    }
    painter.collision_shapes()?;
    painter.canvas.settle_barred_steps();
    painter.sides()?;
    painter.bridges()?;
    painter.block_between_levels();

    let Painter { canvas, one_way_tiles, unseen, warnings: found, .. } = painter;
    let mut warnings = plan.warnings(contents);
    warnings.extend(found);
    warnings.extend(unseen.iter().filter_map(|(name, classes)| unseen_defaults(name, classes)));
    let fixtures = Arc::new(Fixtures {
        tiling: frame.geometry.tiling(),
        thin_walls: canvas.raster.thin_walls.into_iter().collect(),
        one_way_tiles: one_way_tiles.into_iter().collect(),
    });
    let mut grid = grid(frame.bounds, canvas.cells)?;
    grid.fixtures = Some(Arc::clone(&fixtures));
    Ok((grid, Findings { fixtures, warnings }))
}

impl<'a> Painter<'a> {
    fn new(contents: &'a Contents, plan: &'a Plan, canvas: Canvas) -> Self {
        let name = plan.marks.weight_property.as_deref().unwrap_or("");
        let weighted = contents.entries().filter(|it| it.properties.get(name).is_some());
        let weighted = weighted.map(|it| &*it.name).collect();
        let (one_way_tiles, unseen, warnings) = Default::default();
        Self { contents, plan, canvas, one_way_tiles, unseen, weighted, warnings }
    }

    /// Draws every marked shape, and no layer of cells.
    fn try_shapes(&mut self) -> Result<(), Error> {
        let rules = &self.plan.rules;
        for id in rules.floors.iter().chain(&rules.bridges).flat_map(|it| &it.figures) {
            let shape = &self.contents.figure(*id).shape;
            self.canvas.shape(shape, Affine::IDENTITY, false, &mut |_, _| {})?;
        }
        (0..self.contents.object_layers.len()).try_for_each(|place| self.figures(place))?;
        self.collision_shapes()
    }

    fn block_between_levels(&mut self) {
        if self.contents.rooms.len() > 1 {
            let (frame, cells) = (&self.plan.frame, &mut self.canvas.cells);
            let mut is_inside = vec![false; cells.len()];
            for Rect { min, max } in frame.rooms(self.contents).filter(|room| !room.is_empty()) {
                for y in min.y..=max.y {
                    let [from, to] = [min.x, max.x].map(|x| place(frame.bounds, Point::new(x, y)));
                    is_inside[from..=to].fill(true);
                }
            }
            cells.iter_mut().zip(is_inside).filter(|it| !it.1).for_each(|(cell, _)| *cell = None);
        }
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
            let (figure, mut is_covered) = (contents.figure(*id), false);
            self.canvas.shape(&figure.shape, Affine::IDENTITY, false, &mut |at, cell| {
                is_covered = true;
                brush(effect, at, cell);
            })?;
            // A bridge too small to hold a tile's centre, such as a point, opens the tile under it.
            let is_line = matches!(figure.shape.outline, Outline::Polyline(_));
            if let Some(object) = figure.object.filter(|_| is_weighed && !is_covered && !is_line) {
                let geometry = self.plan.frame.geometry;
                let at = geometry.tile(contents.objects[object].position_on(geometry.tile_width()));
                self.canvas.cell(at).into_iter().for_each(|cell| brush(effect, at, cell));
            }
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
            let message = format!(
                "{mark:?} is walkable, but at {at} it lies over a wall, which only a bridge opens"
            );
            self.warnings.push(Error::needs(message, [Suggestion::new("bridge", mark)]));
        }
        Ok(())
    }

    pub(super) fn named(&self, place: usize, value: u32) -> Result<Option<Effect>, Error> {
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
        let count = |it: &Canvas| it.raster.thin_walls.len() + it.raster.barred.len();
        let (rules, lines) = (&self.plan.rules, count(&self.canvas));
        let (mut has_walls, mut blocks) = (false, false);
        for (&id, &effect) in rules.figures.range((place, 0)..(place + 1, 0)) {
            let figure = self.contents.figure(id);
            let has_shapes = rules.object_shapes(place, figure).next().is_some();
            match effect {
                Effect::Weight(weight) => {
                    let brush = &mut |_, cell: &mut Option<f64>| *cell = cell.and(Some(weight));
                    self.canvas.shape(&figure.shape, Affine::IDENTITY, false, brush)?;
                }
                // A tile's collision shapes, where they count, say more than its whole picture.
                _ if has_shapes => {}
                _ => {
                    let brush = &mut |_, cell: &mut Option<f64>| (*cell, blocks) = (None, true);
                    self.canvas.shape(&figure.shape, Affine::IDENTITY, true, brush)?;
                    has_walls = true;
                }
            }
        }
        let has_lines = count(&self.canvas) > lines;
        if has_walls && !(blocks || has_lines || self.canvas.any_overlap) {
            let message = format!(
                "the objects of {:?} hold no tile's centre and bar no step",
                self.contents.object_layers[place].name
            );
            self.warnings.push(Error::needs(message, [Suggestion::bare("any_overlap")]));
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
