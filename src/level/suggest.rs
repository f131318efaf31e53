//! Guessing how an author marked the walls.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Contents, Entry, Figure, Layer, ObjectLayer, Outline, Properties, Property, Scope, Suggestion,
    sides::{listed_sides, stem_and_side},
    start::free_the_start,
    words::{
        COLLISION, DECORATION, FLOOR, ONE_WAY, PASSABLE, PLATFORM, WALKABLE, WEIGHT, speaks_of,
        speaks_of_walls,
    },
};
use crate::limits::is_weight;

/// More marks than this are no help to a reader, and each may cost a pass over the map.
const MAX_SUGGESTIONS: usize = 24;

/// Why a mark is likely, from the plainest reason down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    /// The author called a layer collision.
    Collision,
    /// A property, a class or a collision shape says so.
    Stated,
    /// A layer is named for what it shows, such as walls. A layer of collision overrules it.
    Picture,
    /// It counts only where nothing else does.
    Guess,
}

#[derive(Default)]
struct List {
    marks: Vec<(Reason, Suggestion)>,
    /// The properties with a value that is not true or false, and so could not be marked alone.
    not_truths: BTreeSet<String>,
    /// The properties that seem to be weights, and whether every value is one.
    weights: BTreeMap<String, bool>,
}

/// A layer's own name and class, and those of its groups.
struct Title<'a>(&'a str, &'a Scope);

impl Title<'_> {
    fn own(&self, test: impl Fn(&str) -> bool) -> bool {
        self.0.rsplit('/').take(1).chain(self.1.own.class()).any(test)
    }

    fn is(&self, words: &[&str]) -> bool {
        self.own(|label| speaks_of(label, words))
    }

    fn is_collision(&self) -> bool {
        self.0
            .split('/')
            .chain(self.1.own.class())
            .any(|it| speaks_of(it, COLLISION) && speaks_of_walls(it))
    }

    fn is_walls(&self) -> bool {
        self.is_collision() || self.own(speaks_of_walls) && !self.is(DECORATION)
    }
}

impl List {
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
        mark.map(|it| self.add(Reason::Stated, "walls_property", format!("{prefix}{it}"))).is_some()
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
        let values: BTreeSet<u32> = layer.cells().map(|cell| cell.value).collect();
        let entries = || values.iter().filter_map(|&value| layer.palette.entry(value));
        let (name, title) = (&layer.name, Title(&layer.name, &layer.scope));
        // Where the tiles themselves say which of them block, the layer's name says less.
        let mut tiles_say = false;
        let owners = entries().map(|entry| &entry.properties).chain(layer.scope.chain());
        let owners = owners.filter(|_| !contents.is_ldtk && !values.is_empty());
        for (property, value) in owners.flat_map(Properties::listed) {
            if contents.geometry.stagger.is_some() || !self.add_sides(&property, value) {
                tiles_say |= self.add_property("", &property, value);
            }
            if speaks_of(&property, WEIGHT) {
                *self.weights.entry(property).or_insert(true) &=
                    value.number().is_some_and(is_weight);
            }
        }
        // A game that marks its tiles with a property does not go by the shapes of the others.
        tiles_say = tiles_say || self.add_shapes(name, entries());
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
    fn chosen(&mut self) -> Vec<(Reason, Suggestion)> {
        let mut marks = std::mem::take(&mut self.marks);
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
fn is_passable(figure: &Figure) -> bool {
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

pub(super) fn suggest(contents: &Contents) -> Vec<Suggestion> {
    let mut list = List::default();
    contents.object_layers.iter().for_each(|layer| list.add_objects(layer));
    contents.layers.iter().for_each(|layer| list.add_cells(contents, layer));
    for layer in &contents.object_layers {
        let tiles = layer.figures.iter().filter(|it| !is_passable(it)).filter_map(Figure::entry);
        list.add_shapes(&layer.name, tiles);
    }
    let mut marks = list.chosen();
    shorten_shapes(contents, &mut marks);
    marks.extend(floors_and_bridges(contents, &marks).into_iter().map(|it| (Reason::Guess, it)));
    free_the_start(contents, &mut marks);
    // A loader takes only one.
    let weight = list.weights.into_iter().find(|it| it.1);
    let weight = weight.map(|(name, _)| Suggestion::new("weight_property", name));
    marks.into_iter().map(|it| it.1).chain(weight).collect()
}

/// One mark stands for the collision shapes of every layer, if none must be left out.
fn shorten_shapes(contents: &Contents, marks: &mut Vec<(Reason, Suggestion)>) {
    let mut figures = contents.object_layers.iter().flat_map(|layer| &layer.figures);
    let has_sensors = |entry: &Entry| entry.shapes.iter().any(is_passable);
    let is_left_out = |figure: &Figure| {
        figure
            .entry()
            .is_some_and(|it| has_sensors(it) || is_passable(figure) && !it.shapes.is_empty())
    };
    if let Some(first) = marks.iter().position(|it| it.1.mark == "walls_shapes")
        && !(contents.entries().any(has_sensors) || figures.any(is_left_out))
    {
        marks.retain(|it| it.1.mark != "walls_shapes");
        marks.insert(first, (Reason::Stated, Suggestion::bare("walls_shapes")));
    }
}

fn floors_and_bridges(contents: &Contents, walls: &[(Reason, Suggestion)]) -> Vec<Suggestion> {
    let mut found = Vec::new();
    let filled = |layer: &Layer| layer.cells().count();
    let most = contents.listed().iter().map(filled).max().unwrap_or(0);
    let best = walls.first().map(|it| it.0);
    for layer in contents.listed().iter().filter(|layer| layer.cells().next().is_some()) {
        let (title, count) = (Title(&layer.name, &layer.scope), filled(layer));
        // A layer with fewer cells than another is detail that lies on the floor.
        let is_base = best.is_none() && count == most && title.is(FLOOR);
        let mark = if title.is_walls() || title.is(DECORATION) {
            continue;
        } else if title.is(WALKABLE) && best != Some(Reason::Collision)
            || is_base && !is_side_view(layer)
        {
            if count == layer.bounds.area() {
                continue;
            }
            "floor"
        } else if best.is_none() && title.is(PLATFORM) && is_side_view(layer) {
            "walls"
        } else if best.is_some() && title.is(&["bridge"])
            || best == Some(Reason::Picture) && title.is(&["door"])
        {
            "bridge"
        } else {
            continue;
        };
        let suggestion = Suggestion::new(mark, &layer.name);
        if !found.contains(&suggestion) && found.len() < MAX_SUGGESTIONS {
            found.push(suggestion);
        }
    }
    found
}

/// Whether a layer is like a platformer's ground: mostly sky, and on most of the bottom row.
fn is_side_view(layer: &Layer) -> bool {
    let at_bottom = layer.cells().filter(|cell| cell.at.y == layer.bounds.max.y).count();
    2 * layer.cells().count() < layer.bounds.area() && 2 * at_bottom > layer.bounds.width()
}
