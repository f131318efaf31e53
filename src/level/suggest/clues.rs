//! Every mark that a level's names, properties and shapes speak for, each with its reason.

use std::collections::{BTreeMap, BTreeSet};

use super::super::{
    Contents, Entry, Figure, Layer, ObjectLayer, Outline, Properties, Property,
    sides::{listed_sides, stem_and_side},
};
use super::{
    MAX_SUGGESTIONS, Reason, Suggestion,
    words::{
        COLLISION, DECORATION, ONE_WAY, OVERHEAD, PASSABLE, PLATFORM, Title, WALKABLE, WEIGHT,
        speaks_of, speaks_of_walls,
    },
};
use crate::limits::is_weight;

#[derive(Default)]
pub(super) struct Clues {
    marks: Vec<(Reason, Suggestion)>,
    /// The properties with a value that is not true or false, and so could not be marked alone.
    not_truths: BTreeSet<String>,
    /// The properties that seem to be weights, and whether every value is one.
    weights: BTreeMap<String, bool>,
    /// Whether a property must be marked layer by layer, since one over the units' heads has it.
    is_narrowed: bool,
    /// How many cells a property of their tile blocks, and how many others have a collision shape.
    by_property: usize,
    by_shape: usize,
}

impl Clues {
    pub(super) fn new(contents: &Contents) -> Self {
        let overhead = contents.layers.iter().filter(|it| is_overhead(it));
        let is_narrowed = !contents.is_ldtk
            && overhead.into_iter().any(|layer| {
                tally(layer)
                    .into_keys()
                    .filter_map(|it| layer.palette.entry(it))
                    .any(has_wall_property)
            });
        let mut clues = Self { is_narrowed, ..Self::default() };
        contents.object_layers.iter().for_each(|layer| clues.add_objects(layer));
        for layer in contents.layers.iter().filter(|it| !is_overhead(it)) {
            clues.add_cells(contents, layer);
        }
        for layer in &contents.object_layers {
            let tiles =
                layer.figures.iter().filter(|it| !is_passable(it)).filter_map(Figure::entry);
            clues.by_shape += tiles.clone().filter(|it| !it.shapes.is_empty()).count();
            clues.add_shapes(&layer.name, tiles);
        }
        clues
    }

    /// The first property that seems to be a weight, since a loader takes only one.
    pub(super) fn weight(&self) -> Option<Suggestion> {
        self.weights.iter().find(|it| *it.1).map(|it| Suggestion::new("weight_property", it.0))
    }

    fn add(&mut self, reason: Reason, mark: &'static str, argument: impl Into<String>) {
        self.push(reason, Suggestion::new(mark, argument));
    }

    fn push(&mut self, reason: Reason, suggestion: Suggestion) {
        let alike = self.marks.iter().filter(|it| it.0 == reason).count();
        if alike < MAX_SUGGESTIONS && self.marks.iter().all(|it| it.1 != suggestion) {
            self.marks.push((reason, suggestion));
        }
    }

    /// Says whether it makes a wall. `prefix` is the layer and a colon, if the mark needs one.
    fn add_property(&mut self, prefix: &str, name: &str, value: &Property) -> bool {
        if value.truth().is_none() && speaks_of_walls(name) {
            self.not_truths.insert(format!("{prefix}{name}"));
        }
        let mark = wall_property(name, value);
        let is_vague = speaks_of_walls(name) && !speaks_of(name, COLLISION);
        let reason = if is_vague { Reason::Picture } else { Reason::Stated };
        mark.map(|it| self.add(reason, "walls_property", format!("{prefix}{it}"))).is_some()
    }

    /// Says whether a tile's property is about its sides.
    fn add_sides(&mut self, name: &str, value: &Property) -> bool {
        let (stem, is_set) = match stem_and_side(name) {
            Some((stem, _)) => (stem, value.truth() == Some(true)),
            None if listed_sides(value).is_some_and(|it| !it.is_empty()) => (name, true),
            None => return false,
        };
        let mark = if speaks_of(stem, ONE_WAY) { "one_way" } else { "walls_sides" };
        if is_set && (mark == "one_way" || speaks_of_walls(stem)) {
            self.add(Reason::Stated, mark, stem);
            self.not_truths.extend((stem == name).then(|| name.to_owned()));
        }
        true
    }

    fn add_objects(&mut self, layer: &ObjectLayer) {
        let (name, title) = (&layer.name, Title(&layer.name, &layer.scope));
        let drawn = layer.figures.iter().filter(|it| !matches!(it.shape.outline, Outline::Empty));
        let mut of_layer = layer.scope.chain().flat_map(|it| &it.values);
        let is_walls = title.is_walls() || of_layer.any(|it| wall_property(it.0, it.1).is_some());
        let is_plain = |it: &Figure| it.tile.is_none() && it.labels().next().is_none();
        let reason = match (title.is_collision(), drawn.clone().all(|it| it.tile.is_some())) {
            (true, _) => Reason::Collision,
            (false, true) if title.is_walls() => Reason::Picture,
            (false, _) => Reason::Stated,
        };
        if drawn.clone().next().is_none() {
            return;
        } else if is_walls && !drawn.clone().any(is_passable) {
            return self.add(reason, "walls_objects", name);
        } else if title.is(PLATFORM) && drawn.clone().all(is_plain) {
            self.add(Reason::Picture, "walls_objects", name);
        }
        let names_walls = drawn.clone().any(|it| wall_label(it).is_some());
        for figure in drawn.filter(|it| !is_passable(it)) {
            let own = figure.labels().next();
            // Where some objects are called walls, those called something else are not.
            let is_other = names_walls && own.is_some() && !title.is_collision();
            let label = wall_label(figure).or((is_walls && !is_other).then(|| own.unwrap_or("")));
            if let Some(label) = label {
                self.add(reason, "walls_objects", format!("{name}:{label}"));
                continue;
            }
            let owners = figure.scope.chain().chain(figure.entry().map(|it| &it.properties));
            for (property, _) in owners.flat_map(|it| it.listed().take(64)) {
                if let Some(value) = figure.property(&property) {
                    self.add_property(&format!("{name}:"), &property, value);
                }
            }
        }
    }

    fn add_cells(&mut self, contents: &Contents, layer: &Layer) {
        let tally = tally(layer);
        for (entry, count) in
            tally.iter().filter_map(|it| Some((layer.palette.entry(*it.0)?, it.1)))
        {
            if has_wall_property(entry) {
                self.by_property += count;
            } else if !entry.shapes.is_empty() {
                self.by_shape += count;
            }
        }
        let values: BTreeSet<u32> = tally.into_keys().collect();
        let entries = || values.iter().filter_map(|&value| layer.palette.entry(value));
        let (name, title) = (&layer.name, Title(&layer.name, &layer.scope));
        // Where the tiles themselves say which of them block, the layer's name says less.
        let mut tiles_say = false;
        let prefix = if self.is_narrowed { format!("{name}:") } else { String::new() };
        let owners = entries().map(|entry| &entry.properties).chain(layer.scope.chain());
        let owners = owners.filter(|_| !contents.is_ldtk && !values.is_empty());
        for (property, value) in owners.flat_map(Properties::listed) {
            if contents.geometry.stagger.is_some() || !self.add_sides(&property, value) {
                tiles_say |= self.add_property(&prefix, &property, value);
            }
            if speaks_of(&property, WEIGHT) {
                *self.weights.entry(property).or_insert(true) &=
                    value.number().is_some_and(is_weight);
            }
        }
        tiles_say |= self.add_shapes(name, entries());
        let labels = entries().flat_map(|it| it.tags.iter().chain([&it.name]));
        let walls: BTreeSet<&str> =
            labels.map(|it| &**it).filter(|it| speaks_of_walls(it)).collect();
        // An IntGrid layer is often drawn for the game's rules, whatever it is called.
        let is_int_grid = contents.is_ldtk && !layer.is_ldtk_tiles;
        let is_drawn_on_int_grid = layer.is_ldtk_tiles && !contents.listed().is_empty();
        let reason = match (title.is_collision(), title.is_walls()) {
            _ if is_drawn_on_int_grid => None,
            (true, _) => Some(Reason::Collision),
            (false, true) if !tiles_say => Some(Reason::Picture),
            _ => {
                (is_int_grid && walls.is_empty() && !title.is(DECORATION)).then_some(Reason::Guess)
            }
        };
        let is_open = |value: u32| {
            layer
                .value_name(value)
                .is_some_and(|it| speaks_of(it, PASSABLE) && !speaks_of_walls(it))
        };
        match reason {
            // An empty layer of collision still says that nothing blocks.
            Some(reason) if values.is_empty() && reason != Reason::Collision => {}
            Some(reason) if !values.iter().any(|&it| is_open(it)) => {
                self.add(reason, "walls", name);
            }
            Some(reason) => {
                for &value in values.iter().filter(|&&it| !is_open(it)) {
                    let label = layer.value_name(value).map_or(value.to_string(), str::to_owned);
                    self.add(reason, "walls", format!("{name}:{label}"));
                }
            }
            None => {
                let reason = if contents.is_ldtk { Reason::Picture } else { Reason::Stated };
                for label in walls.into_iter().filter(|_| !title.is(DECORATION)) {
                    let is_plain = speaks_of(label, COLLISION);
                    self.add(
                        if is_plain { Reason::Stated } else { reason },
                        "walls",
                        format!("{name}:{label}"),
                    );
                }
            }
        }
    }

    /// Says whether these tiles of a layer have collision shapes that block.
    fn add_shapes<'a>(&mut self, layer: &str, tiles: impl Iterator<Item = &'a Entry>) -> bool {
        let (sensors, solid): (Vec<&Figure>, Vec<&Figure>) =
            tiles.flat_map(|entry| &entry.shapes).partition(|it| is_passable(it));
        for shape in &solid {
            let label =
                if sensors.is_empty() { None } else { Some(shape.labels().next().unwrap_or("")) };
            let mark = label.map_or(layer.to_owned(), |label| format!("{layer}:{label}"));
            self.add(Reason::Stated, "walls_shapes", mark);
        }
        !solid.is_empty()
    }

    /// The marks that no plainer one overrules, the plainest first.
    pub(super) fn chosen(&mut self) -> Vec<(Reason, Suggestion)> {
        let mut marks = std::mem::take(&mut self.marks);
        // Where a property marks most of what blocks, the game goes by that and not by shapes.
        marks.retain(|it| it.1.mark != "walls_shapes" || self.by_shape >= self.by_property);
        marks.sort_by_key(|it| it.0);
        let best = marks.first().map(|it| it.0);
        marks.retain(|it| match it.0 {
            Reason::Picture => best != Some(Reason::Collision),
            Reason::Guess => best == Some(Reason::Guess),
            _ => true,
        });
        for (_, Suggestion { mark, argument }) in &mut marks {
            let is_mixed =
                |it: &&mut String| *mark == "walls_property" && self.not_truths.contains(*it);
            argument.as_mut().filter(is_mixed).into_iter().for_each(|it| it.push_str("=true"));
        }
        marks.truncate(MAX_SUGGESTIONS);
        marks
    }
}

/// A class says what an object is, so beside one its name, such as "block the door", is passed over.
fn wall_label(figure: &Figure) -> Option<&str> {
    let is_mere_name =
        |label: &str| !figure.class.is_empty() && label != &*figure.class && label == &*figure.name;
    let mut labels = figure.labels().filter(|label| !is_mere_name(label));
    labels.find(|label| speaks_of_walls(label) && !speaks_of(label, DECORATION))
}

/// Whether an object or a collision shape is something that units pass through.
pub(super) fn is_passable(figure: &Figure) -> bool {
    let mut properties = figure.scope.chain().flat_map(|it| &it.values);
    properties
        .any(|(name, it)| speaks_of(name, &["sensor", "trigger"]) && *it == Property::Bool(true))
        || figure
            .labels()
            .any(|it| speaks_of(it, PASSABLE) && !speaks_of(it, &["floor"]) && !speaks_of_walls(it))
}

/// The mark by which this property would make a wall, if it seems meant to.
fn wall_property(name: &str, value: &Property) -> Option<String> {
    let is_word = |text: &String| !text.contains([' ', '.', '/']) && speaks_of_walls(text);
    match (speaks_of_walls(name), value.truth(), value) {
        (_, _, Property::Enum { names, .. }) => {
            let walks = |it: &&String| speaks_of_walls(name) && speaks_of(it, &["walk", "move"]);
            names.iter().find(|it| is_word(it) || walks(it)).map(|it| format!("{name}={it}"))
        }
        (true, Some(true), _) => Some(name.to_owned()),
        (true, None, Property::Text(text))
            if !speaks_of(text, &["no"]) && !speaks_of(text, PASSABLE) =>
        {
            Some(format!("{name}={text}"))
        }
        (false, Some(false), _) if speaks_of(name, WALKABLE) => Some(format!("{name}=false")),
        (false, None, Property::Text(text)) if is_word(text) => Some(format!("{name}={text}")),
        _ => None,
    }
}

/// How many cells of a layer have each value.
fn tally(layer: &Layer) -> BTreeMap<u32, usize> {
    let mut counts = BTreeMap::new();
    layer.cells().for_each(|cell| *counts.entry(cell.value).or_default() += 1);
    counts
}

fn is_overhead(layer: &Layer) -> bool {
    let title = Title(&layer.name, &layer.scope);
    title.is(OVERHEAD) && !title.is_collision()
}

fn has_wall_property(tile: &Entry) -> bool {
    tile.properties.listed().any(|(name, value)| wall_property(&name, value).is_some())
}
