//! A property that marks walls: `[LAYER:]NAME[=VALUE]`.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use super::{Contents, Entry, FigureId, Properties, Property, Suggestion, marks::splits, unknown};
use crate::Error;

pub(super) const TRUTH: &str = "true or false, or be given as NAME=VALUE";

#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub(super) name: String,
    value: Option<String>,
    /// The layers of cells that it is asked of, in order.
    pub(super) layers: Vec<usize>,
    /// The object layers that it is asked of. Only naming one brings it in.
    pub(super) object_layers: Vec<usize>,
}

impl Condition {
    /// Reads the mark in the first way that names a property of the map, the whole of it first.
    pub(super) fn new(contents: &Contents, mark: &str) -> Result<Self, Error> {
        let everywhere = (mark, (0..contents.layers.len()).collect(), Vec::new());
        let narrowed = splits(mark).filter_map(|(layer, rest)| {
            let cells = contents.cell_layers(layer, true).ok()?;
            let objects = contents.figure_layers(layer).ok()?;
            (cells.len() + objects.len() > 0).then_some((rest, cells, objects))
        });
        let (mut meant, mut typed) = (mark, mark);
        for (rest, layers, object_layers) in std::iter::once(everywhere).chain(narrowed) {
            let valued =
                rest.match_indices('=').map(|(at, _)| (&rest[..at], Some(&rest[at + 1..])));
            for (name, value) in std::iter::once((rest, None)).chain(valued) {
                (meant, typed) = (name, rest);
                if contents.has_property(name) || contents.objects_have(&object_layers, name) {
                    let (name, value) = (name.to_owned(), value.map(str::to_owned));
                    let condition = Self { name, value, layers, object_layers };
                    return condition.check_value(contents).map(|()| condition);
                }
            }
        }
        if let Some((layer, _)) = splits(meant).find(|(_, name)| contents.has_property(name)) {
            contents.layers_named(layer)?;
        }
        Err(contents.no_property(meant, |layer| advice_on_walls(layer, typed)))
    }

    /// Refuses a value that no tile, layer or object has, or a property that is always false.
    /// A tile counts even if it is not used.
    fn check_value(&self, contents: &Contents) -> Result<(), Error> {
        let typed = self.value.as_deref().unwrap_or("true");
        let figures = contents.figures(self.object_layers.iter().copied());
        let of_figures = figures.iter().flat_map(|&id| self.values(contents, id));
        let of_cells = contents.cell_properties().filter_map(|it| it.get(&self.name));
        let values: Vec<&Property> = of_cells.chain(of_figures).collect();
        // What cannot be read, or is neither true nor false, has a better error of its own.
        let is_unread = figures.iter().any(|&id| contents.figure(id).fault().is_some());
        if is_unread
            || !contents.missing.is_empty()
            || values.iter().any(|it| self.is_met(it) != Some(false))
        {
            return Ok(());
        }
        let known: BTreeSet<String> = values.iter().flat_map(|value| value.spellings()).collect();
        let fault = unknown("value", typed, known.iter().map(String::as_str));
        let of_objects = figures.iter().flat_map(|&id| contents.figure(id).scope.chain());
        let is_unseen = |it: &Properties| {
            let is_number = matches!(it.get(&self.name), Some(Property::Number(_)));
            is_number && it.enum_of(&self.name).is_some() || it.unseen_class(&self.name).is_some()
        };
        if contents.cell_properties().chain(of_objects).any(is_unseen) {
            let message = format!(
                "{fault}; the names of an enum and the defaults of a class are in the \
                 .tiled-project file"
            );
            return Err(Error::needs(message, [Suggestion::bare("project")]));
        }
        Err(fault)
    }

    pub(super) fn applies_to(&self, layer: usize) -> bool {
        self.layers.binary_search(&layer).is_ok()
    }

    /// Whether a value marks a wall, or none if it should be true or false and is neither.
    pub(super) fn is_met(&self, property: &Property) -> Option<bool> {
        self.value.as_ref().map_or_else(|| property.truth(), |value| Some(property.is(value)))
    }

    /// Its values on an object, and then on the object's layer.
    fn values<'a>(
        &self,
        contents: &'a Contents,
        id: FigureId,
    ) -> impl Iterator<Item = &'a Property> {
        let of_layer = contents.object_layers[id.0].scope.get(&self.name);
        contents.figure(id).property(&self.name).into_iter().chain(of_layer)
    }

    /// The objects of these layers that meet it, themselves or by their layer.
    pub(super) fn figures(
        &self,
        contents: &Contents,
        layers: impl IntoIterator<Item = usize>,
    ) -> Vec<FigureId> {
        let meets =
            |id: &FigureId| self.values(contents, *id).any(|it| self.is_met(it) == Some(true));
        contents.figures(layers).into_iter().filter(meets).collect()
    }

    /// Refuses an object that it is asked of, and of which it is neither true nor false.
    pub(super) fn check_figures(&self, contents: &Contents) -> Result<(), Error> {
        for id in contents.figures(self.object_layers.iter().copied()) {
            if let Some(value) = self.values(contents, id).find(|it| self.is_met(it).is_none()) {
                return Err(Error::invalid(format!(
                    "on an object of the layer {:?}, the property {:?} is {value}; it must be \
                     {TRUTH}",
                    contents.object_layers[id.0].name, self.name
                )));
            }
        }
        Ok(())
    }
}

/// How to make walls of the objects of `layer` that a mark of a property leaves out.
pub(super) fn advice_on_walls(layer: &str, mark: &str) -> Vec<Suggestion> {
    let narrowed = Suggestion::new("walls_property", format!("{layer}:{mark}"));
    vec![Suggestion::new("walls_objects", layer), narrowed]
}

/// How to give the objects of `layer` the weight that the first of them has in a property.
pub(super) fn advice_on_weights(contents: &Contents, layer: &str, name: &str) -> Vec<Suggestion> {
    let layers = contents.object_layers.iter().filter(|it| it.name == layer);
    let mut values = layers.flat_map(|layer| {
        layer.figures.iter().filter_map(|it| it.property(name)).chain(layer.scope.get(name))
    });
    let weight = values.find_map(Property::number);
    weight.map(|it| Suggestion::new("weight", format!("{layer}={it}"))).into_iter().collect()
}

impl Contents {
    /// What the tilesets say of their tiles, once however many layers use them.
    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        let mut seen = HashSet::new();
        let palettes = self.layers.iter().map(|layer| &layer.palette);
        palettes.filter(move |it| seen.insert(Arc::as_ptr(it))).flat_map(|it| it.entries())
    }

    /// The properties of every layer of cells, group around one, and tile.
    pub(super) fn cell_properties(&self) -> impl Iterator<Item = &Properties> {
        let tiles = self.entries().map(|entry| &entry.properties);
        self.layers.iter().flat_map(|layer| layer.scope.chain()).chain(tiles)
    }

    pub(super) fn has_property(&self, name: &str) -> bool {
        self.property_names.contains(name)
            || self.cell_properties().any(|it| it.get(name).is_some())
    }

    pub(super) fn objects_have(&self, layers: &[usize], name: &str) -> bool {
        layers.iter().map(|&place| &self.object_layers[place]).any(|layer| {
            layer.scope.get(name).is_some()
                || layer.figures.iter().any(|figure| figure.property(name).is_some())
        })
    }

    /// Why no cell has this property. `advice` is for a layer whose objects have it.
    pub(super) fn no_property(
        &self,
        name: &str,
        advice: impl Fn(&str) -> Vec<Suggestion>,
    ) -> Error {
        if let Some(missing) = self.missing.first() {
            return Error::clone(missing);
        }
        if let Some(place) =
            (0..self.object_layers.len()).find(|&it| self.objects_have(&[it], name))
        {
            let layer = &self.object_layers[place].name;
            let message =
                format!("only objects have the property {name:?}, in the layer {layer:?}");
            return Error::needs(message, advice(layer));
        }
        let fault = unknown("property", name, self.property_names.iter().map(String::as_str));
        match self.cell_properties().filter_map(|it| it.unseen_class(name)).min() {
            Some(class) => Error::needs(
                format!(
                    "{fault}; if it is a default of a class such as {class:?}, it is in the \
                     .tiled-project file"
                ),
                [Suggestion::bare("project")],
            ),
            None => fault,
        }
    }
}
