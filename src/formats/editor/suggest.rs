//! Guessing how an author marked the walls.

use std::collections::{BTreeMap, BTreeSet};

use super::{Contents, Layer, Properties, Property};
use crate::limits::is_weight;

/// Parts of names that speak of walls, of walking, and of what leads over a wall.
const WALL: [&str; 12] = [
    "wall", "colli", "block", "solid", "obsta", "barrier", "impass", "unwalk", "nowalk", "boundar",
    "hitbox", "physic",
];
const WALK: [&str; 3] = ["walkable", "passable", "traversable"];
const FLOOR: [&str; 3] = ["floor", "ground", "walkable"];
const BRIDGE: [&str; 2] = ["bridge", "door"];
const WEIGHT: [&str; 2] = ["cost", "weight"];
/// Words that hold one of those, and mean something else.
const FALSE_FRIENDS: [&str; 5] = ["background", "foreground", "wallpaper", "indoor", "outdoor"];
const NEGATIONS: [&str; 4] = ["no", "non", "not", "un"];

/// A mark that a map's names and shapes make likely, from [`TileMap::suggestions`].
///
/// [`TileMap::suggestions`]: super::TileMap::suggestions
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The method of [`Loader`](super::Loader), such as `walls_objects`. The command's option has
    /// the same name: `--walls-objects`.
    pub mark: &'static str,
    /// What to give it, if it takes anything.
    pub argument: Option<String>,
}

fn speaks_of(name: &str, words: &[&str]) -> bool {
    let name = FALSE_FRIENDS.iter().fold(name.to_lowercase(), |name, it| name.replace(it, ""));
    let is_denied = |at: usize| {
        let mut before = name[..at].rsplit(|it: char| !it.is_alphabetic());
        before.find(|it| !it.is_empty()).is_some_and(|it| NEGATIONS.contains(&it))
    };
    !name.starts_with("camera")
        && words.iter().flat_map(|word| name.match_indices(word)).any(|(at, _)| !is_denied(at))
}

/// Whether a layer's own name, or its class, has one of the words.
fn is_called(name: &str, class: Option<&str>, words: &[&str]) -> bool {
    name.rsplit('/').take(1).chain(class).any(|label| speaks_of(label, words))
}

#[derive(Default)]
struct List {
    suggestions: Vec<Suggestion>,
    /// The properties with a value that is not true or false, and so could not be marked alone.
    not_truths: BTreeSet<String>,
    /// The properties that seem to be weights, and whether every value is one.
    weights: BTreeMap<String, bool>,
}

impl List {
    fn add(&mut self, mark: &'static str, argument: impl Into<String>) {
        let suggestion = Suggestion { mark, argument: Some(argument.into()) };
        if self.suggestions.len() < 24 && !self.suggestions.contains(&suggestion) {
            self.suggestions.push(suggestion);
        }
    }

    /// `prefix` is the layer and a colon, if the mark needs one.
    fn add_property(&mut self, prefix: &str, name: &str, value: &Property) {
        if value.truth().is_none() && speaks_of(name, &WALL) {
            self.not_truths.insert(format!("{prefix}{name}"));
        }
        if let Some(mark) = wall_property(name, value) {
            self.add("walls_property", format!("{prefix}{mark}"));
        }
    }

    fn add_objects(&mut self, contents: &Contents) {
        for layer in contents.object_layers.iter().filter(|layer| !layer.figures.is_empty()) {
            if speaks_of(&layer.name, &WALL) || is_called("", layer.scope.own.class(), &WALL) {
                self.add("walls_objects", &layer.name);
                continue;
            }
            let mut of_layer = layer.scope.chain().flat_map(|it| &it.values);
            if of_layer.any(|(name, value)| wall_property(name, value).is_some()) {
                self.add("walls_objects", &layer.name);
            }
            for figure in &layer.figures {
                let labels = figure.tags.iter().map(String::as_str).chain([&*figure.class]);
                for label in labels.filter(|label| speaks_of(label, &WALL)).take(4) {
                    self.add("walls_objects", format!("{}:{label}", layer.name));
                }
                let owners = figure.scope.chain().chain(figure.entry().map(|it| &it.properties));
                for name in owners.flat_map(|it| it.values.keys().take(64)) {
                    if let Some(value) = figure.property(name) {
                        self.add_property(&format!("{}:", layer.name), name, value);
                    }
                }
            }
        }
    }

    fn add_cells(&mut self, contents: &Contents, layer: &Layer, values: &BTreeSet<u32>) {
        let entries = || values.iter().filter_map(|&value| layer.palette.entry(value));
        let is_walls =
            speaks_of(&layer.name, &WALL) || is_called("", layer.scope.own.class(), &WALL);
        let labels = entries().flat_map(|it| it.tags.iter().chain([&it.name]));
        let labels: BTreeSet<&str> =
            labels.map(|it| &**it).filter(|it| speaks_of(it, &WALL)).collect();
        // An IntGrid layer is drawn for the game's rules, whatever it is called.
        let is_int_grid = contents.is_ldtk && !layer.is_ldtk_tiles;
        let is_decoration = layer.is_ldtk_tiles && !contents.listed().is_empty();
        if is_int_grid && labels.is_empty() || !is_int_grid && is_walls && !is_decoration {
            self.add("walls", &layer.name);
        } else {
            for label in labels {
                self.add("walls", format!("{}:{label}", layer.name));
            }
        }
        let owners = entries().map(|entry| &entry.properties).chain(layer.scope.chain());
        for (name, value) in owners.filter(|_| !contents.is_ldtk).flat_map(Properties::listed) {
            self.add_property("", &name, value);
            if speaks_of(&name, &WEIGHT) {
                *self.weights.entry(name).or_insert(true) &= value.number().is_some_and(is_weight);
            }
        }
    }
}

/// The mark by which this property would make a wall, if it seems meant to.
fn wall_property(name: &str, value: &Property) -> Option<String> {
    match (speaks_of(name, &WALL), value.truth(), value) {
        (true, Some(true), _) => Some(name.to_owned()),
        (true, None, Property::Text(text)) => Some(format!("{name}={text}")),
        (false, Some(false), _) if speaks_of(name, &WALK) => Some(format!("{name}=false")),
        (false, None, Property::Text(text))
            if WALL.iter().any(|it| text.to_lowercase().starts_with(it)) && !text.contains(' ') =>
        {
            Some(format!("{name}={text}"))
        }
        _ => None,
    }
}

pub(super) fn suggest(contents: &Contents) -> Vec<Suggestion> {
    let mut list = List::default();
    list.add_objects(contents);
    let figures = contents.object_layers.iter().flat_map(|layer| &layer.figures);
    let mut has_shapes = figures.filter_map(|it| it.entry()).any(|entry| !entry.shapes.is_empty());
    let mut filled = BTreeMap::new();
    for layer in &contents.layers {
        let values: BTreeSet<u32> = layer.cells().map(|cell| cell.value).collect();
        if !values.is_empty() {
            list.add_cells(contents, layer, &values);
            has_shapes |= values
                .iter()
                .filter_map(|&it| layer.palette.entry(it))
                .any(|it| !it.shapes.is_empty());
            filled.insert(layer.elevation, layer);
        }
    }
    if has_shapes {
        list.suggestions.push(Suggestion { mark: "walls_shapes", argument: None });
    }
    for Suggestion { mark, argument } in &mut list.suggestions {
        let is_mixed =
            |it: &&mut String| *mark == "walls_property" && list.not_truths.contains(*it);
        argument.as_mut().filter(is_mixed).into_iter().for_each(|it| it.push_str("=true"));
    }
    let has_walls = !list.suggestions.is_empty();
    for (place, layer) in filled.into_values().filter(|it| !it.is_ldtk_tiles).enumerate() {
        let is = |words: &[&str]| is_called(&layer.name, layer.scope.own.class(), words);
        let is_floor = is(&FLOOR) || place == 0 && !has_walls;
        if is(&BRIDGE) {
            list.add("bridge", &layer.name);
        } else if is_floor && !is(&WALL) && layer.cells().count() < layer.bounds.area() {
            list.add("floor", &layer.name);
        }
    }
    // A loader takes only one.
    if let Some((name, _)) = std::mem::take(&mut list.weights).into_iter().find(|it| it.1) {
        list.add("weight_property", name);
    }
    list.suggestions
}
