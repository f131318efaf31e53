//! A property that marks walls: `[LAYER:]NAME[=VALUE]`.

use std::{collections::HashSet, sync::Arc};

use super::{Contents, Properties, Property, contents::FigureId, marks::splits, unknown};
use crate::Error;

pub(super) const PROJECT_ADVICE: &str =
    "give the .tiled-project file with --project (Loader::project)";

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
        let mut meant = mark;
        for (rest, layers, object_layers) in std::iter::once(everywhere).chain(narrowed) {
            let valued =
                rest.match_indices('=').map(|(at, _)| (&rest[..at], Some(&rest[at + 1..])));
            for (name, value) in std::iter::once((rest, None)).chain(valued) {
                meant = name;
                if contents.has_property(name) || contents.objects_have(&object_layers, name) {
                    let (name, value) = (name.to_owned(), value.map(str::to_owned));
                    return Ok(Self { name, value, layers, object_layers });
                }
            }
        }
        match splits(meant).find(|(_, name)| contents.has_property(name)) {
            Some((layer, _)) => contents.layers_named(layer).and(Err(contents.no_property(meant))),
            None => Err(contents.no_property(meant)),
        }
    }

    pub(super) fn applies_to(&self, layer: usize) -> bool {
        self.layers.binary_search(&layer).is_ok()
    }

    /// Whether a value marks a wall, or none if it should be true or false and is neither.
    pub(super) fn is_met(&self, property: &Property) -> Option<bool> {
        self.value.as_ref().map_or_else(|| property.truth(), |value| Some(property.is(value)))
    }

    /// The objects of these layers that meet it, themselves or by their layer.
    pub(super) fn figures(
        &self,
        contents: &Contents,
        layers: impl IntoIterator<Item = usize>,
    ) -> Vec<FigureId> {
        let meets = |id: &FigureId| {
            let of_layer = contents.object_layers[id.0].scope.get(&self.name);
            let mut values = contents.figure(*id).property(&self.name).into_iter().chain(of_layer);
            values.any(|value| self.is_met(value) == Some(true))
        };
        contents.figures(layers).into_iter().filter(meets).collect()
    }
}

impl Contents {
    /// The properties of every layer of cells, group around one, and tile.
    fn cell_properties(&self) -> impl Iterator<Item = &Properties> {
        let mut seen = HashSet::new();
        let palettes = self.layers.iter().map(|layer| &layer.palette);
        let palettes = palettes.filter(move |palette| seen.insert(Arc::as_ptr(palette)));
        let tiles = palettes.flat_map(|palette| palette.entries()).map(|entry| &entry.properties);
        self.layers.iter().flat_map(|layer| layer.scope.chain()).chain(tiles)
    }

    pub(super) fn has_property(&self, name: &str) -> bool {
        self.property_names.contains(name)
            || self.cell_properties().any(|it| it.get(name).is_some())
    }

    fn objects_have(&self, layers: &[usize], name: &str) -> bool {
        layers.iter().map(|&place| &self.object_layers[place]).any(|layer| {
            layer.scope.get(name).is_some()
                || layer.figures.iter().any(|figure| figure.property(name).is_some())
        })
    }

    /// Why no cell has this property.
    pub(super) fn no_property(&self, name: &str) -> Error {
        if let Some(missing) = self.missing.first() {
            return Error::clone(missing);
        }
        if let Some(place) =
            (0..self.object_layers.len()).find(|&it| self.objects_have(&[it], name))
        {
            let layer = &self.object_layers[place].name;
            return Error::Unsupported(format!(
                "only objects have the property {name:?}; to make walls of them, give \
                 --walls-objects {layer:?} or --walls-property {:?}",
                format!("{layer}:{name}")
            ));
        }
        let fault = unknown("property", name, self.property_names.iter().map(String::as_str));
        match self.cell_properties().filter_map(|it| it.unseen_class(name)).min() {
            Some(class) => Error::invalid(format!(
                "{fault}; if it is a default of a class such as {class:?}, {PROJECT_ADVICE}"
            )),
            None => fault,
        }
    }
}
