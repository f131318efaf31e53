//! The user's names for walls and weights, and the layers, values and objects that they mean.

use std::{collections::HashMap, sync::Arc};

use super::{Contents, Figure, FigureId, Layer, Scope, Suggestion, unknown};
use crate::Error;

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub(super) walls: Vec<String>,
    pub(super) wall_properties: Vec<String>,
    pub(super) wall_objects: Vec<String>,
    /// The layers whose tiles' collision shapes block. None stands for every layer.
    pub(super) wall_shapes: Vec<Option<String>>,
    pub(super) wall_sides: Vec<String>,
    pub(super) one_ways: Vec<String>,
    pub(super) floors: Vec<String>,
    pub(super) bridges: Vec<String>,
    pub(super) weight_property: Option<String>,
    pub(super) weights: Vec<(String, f64)>,
    pub(super) any_overlap: bool,
    pub(super) subdivision: Option<usize>,
}

impl Marks {
    /// One that lacks its argument adds nothing.
    pub(super) fn add(&mut self, Suggestion { mark, argument }: &Suggestion) {
        match (*mark, argument.clone()) {
            ("walls", name) => self.walls.extend(name),
            ("walls_property", name) => self.wall_properties.extend(name),
            ("walls_objects", name) => self.wall_objects.extend(name),
            ("walls_shapes", name) => self.wall_shapes.push(name),
            ("walls_sides", name) => self.wall_sides.extend(name),
            ("one_way", name) => self.one_ways.extend(name),
            ("floor", name) => self.floors.extend(name),
            ("bridge", name) => self.bridges.extend(name),
            ("weight_property", name @ Some(_)) => self.weight_property = name,
            ("weight", Some(pair)) => self.weights.extend(
                pair.rsplit_once('=')
                    .and_then(|(name, it)| Some((name.to_owned(), it.parse().ok()?))),
            ),
            ("any_overlap", _) => self.any_overlap = true,
            _ => {}
        }
    }

    pub(super) fn has_walls(&self) -> bool {
        let named = [
            &self.walls,
            &self.wall_properties,
            &self.wall_objects,
            &self.wall_sides,
            &self.one_ways,
            &self.floors,
        ];
        !self.wall_shapes.is_empty() || named.iter().any(|names| !names.is_empty())
    }
}

/// Which cells of a layer a name means.
#[derive(Clone, Debug, Default)]
pub(super) enum Cells {
    #[default]
    All,
    Numbered(u32),
    Named(Arc<str>),
    Tagged(Arc<str>),
}

impl Cells {
    pub(super) fn include(&self, layer: &Layer, value: u32) -> Result<bool, Error> {
        Ok(match self {
            Self::All => true,
            Self::Numbered(number) => *number == value,
            Self::Named(name) => {
                layer.palette.require(value)?;
                layer.value_name(value) == Some(name)
            }
            Self::Tagged(tag) => layer.palette.entry(value).is_some_and(|it| it.tags.contains(tag)),
        })
    }
}

/// Some cells of some layers, which are given by their places in the map, and some objects.
#[derive(Clone, Debug, Default)]
pub(super) struct Selection {
    pub(super) layers: Vec<usize>,
    pub(super) cells: Cells,
    pub(super) figures: Vec<FigureId>,
}

impl Selection {
    fn of_figures(figures: Vec<FigureId>) -> Self {
        Self { figures, ..Self::default() }
    }
}

/// The places of the layers that have this name or class, or are in a group that has. A name may
/// leave out the groups around it, if no whole name is the same and only one place has it.
fn matching<'a>(
    layers: &(impl Iterator<Item = (&'a str, &'a Scope)> + Clone),
    name: &str,
) -> Result<Vec<usize>, Error> {
    let wanted = format!("/{name}/");
    // The whole name of the layer or group that `name` would mean in a layer's path.
    let meant =
        |layer: &'a str| format!("/{layer}/").find(&wanted).map(|at| &layer[..at + name.len()]);
    let mut candidates = layers.clone().filter_map(|(layer, _)| meant(layer));
    let mut whole = candidates.clone().find(|it| *it == name);
    if whole.is_none() {
        whole = candidates.next();
        if let Some((a, b)) = whole.zip(candidates.find(|it| Some(*it) != whole)) {
            let message = format!("{name:?} could be {a:?} or {b:?}; give the whole name");
            return Err(Error::invalid(message));
        }
    }
    let is_meant = |(layer, scope): (&'a str, &Scope)| {
        whole.is_some() && meant(layer) == whole || scope.chain().any(|it| it.class() == Some(name))
    };
    Ok(layers.clone().enumerate().filter(|(_, it)| is_meant(*it)).map(|it| it.0).collect())
}

/// Each way to read `name` as `Layer:rest`, since either part may hold a colon of its own.
pub(super) fn splits(name: &str) -> impl Iterator<Item = (&str, &str)> {
    name.rmatch_indices(':').map(|(at, _)| (&name[..at], &name[at + 1..]))
}

impl Contents {
    /// The layers of cells that a name means, with or without those that hold LDtk's tiles.
    pub(super) fn cell_layers(&self, name: &str, with_tiles: bool) -> Result<Vec<usize>, Error> {
        let layers = if with_tiles { &self.layers } else { self.listed() };
        matching(&layers.iter().map(|layer| (layer.name(), &*layer.scope)), name)
    }

    pub(super) fn figure_layers(&self, name: &str) -> Result<Vec<usize>, Error> {
        matching(&self.object_layers.iter().map(|layer| (&*layer.name, &*layer.scope)), name)
    }

    /// At least one layer of cells. An IntGrid's name means its values, not the tiles drawn on it.
    pub(super) fn layers_named(&self, name: &str) -> Result<Vec<usize>, Error> {
        for with_tiles in [false, true] {
            let found = self.cell_layers(name, with_tiles)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        let last = format!("/{name}");
        Err(if !self.figure_layers(name)?.is_empty() {
            let kind = if self.is_ldtk { "entities" } else { "objects" };
            let message = format!("the layer {name:?} holds {kind}, not cells");
            Error::needs(message, [Suggestion::new("walls_objects", name)])
        } else if self.image_layers.iter().any(|it| it == name || it.ends_with(&last)) {
            Error::Unsupported(format!("the layer {name:?} holds a picture; name a layer of tiles"))
        } else {
            unknown("layer", name, self.layers.iter().map(Layer::name))
        })
    }

    /// `Layer` or `Layer:value`, where only the second may mean objects.
    pub(super) fn select_walls(&self, name: &str) -> Result<Selection, Error> {
        match self.layers_named(name) {
            Ok(layers) => Ok(Selection { layers, ..Selection::default() }),
            Err(fault) => self.select_in_layer(name).unwrap_or(Err(fault)),
        }
    }

    /// `Layer` or `Layer:value`, of cells and objects alike.
    pub(super) fn select_any(&self, name: &str) -> Result<Selection, Error> {
        match (self.select_walls(name), self.figure_layers(name).unwrap_or_default()) {
            (cells, layers) if layers.is_empty() => cells,
            (cells, layers) => {
                Ok(Selection { figures: self.figures(layers), ..cells.unwrap_or_default() })
            }
        }
    }

    /// `Layer` or `Layer:class`, of objects.
    pub(super) fn select_figures(&self, name: &str) -> Result<Vec<FigureId>, Error> {
        let layers = self.figure_layers(name)?;
        if !layers.is_empty() {
            return Ok(self.figures(layers));
        }
        self.figures_in_layer(name).unwrap_or_else(|| match self.layers_named(name) {
            Ok(_) => Err(Error::needs(
                format!("the layer {name:?} holds cells, not objects"),
                [Suggestion::new("walls", name)],
            )),
            Err(_) => {
                Err(unknown("object layer", name, self.object_layers.iter().map(|it| &*it.name)))
            }
        })
    }

    /// `Layer:value`, `value`, or a layer of objects.
    pub(super) fn select_value(&self, name: &str, walls: &[usize]) -> Result<Selection, Error> {
        self.select_in_layer(name).unwrap_or_else(|| match name.parse::<u32>() {
            // Each IntGrid gives the numbers its own meanings.
            Ok(_) if self.is_ldtk => self.select(walls, name),
            _ => self.select(&(0..self.layers.len()).collect::<Vec<usize>>(), name).or_else(
                |fault| {
                    let figures = self.labelled(self.figures(0..self.object_layers.len()), name);
                    let figures = figures.or_else(|_| self.select_figures(name));
                    figures.map(Selection::of_figures).map_err(|_| fault)
                },
            ),
        })
    }

    fn select_in_layer(&self, name: &str) -> Option<Result<Selection, Error>> {
        let cells = splits(name).find_map(|(layer, value)| {
            let layers = self.cell_layers(layer, true).ok().filter(|it| !it.is_empty())?;
            Some(self.select(&layers, value))
        });
        match (cells, self.figures_in_layer(name)) {
            (None, Some(figures)) | (Some(Err(_)), Some(figures @ Ok(_))) => {
                Some(figures.map(Selection::of_figures))
            }
            (cells, _) => cells,
        }
    }

    fn figures_in_layer(&self, name: &str) -> Option<Result<Vec<FigureId>, Error>> {
        splits(name).find_map(|(layer, label)| {
            let layers = self.figure_layers(layer).ok().filter(|it| !it.is_empty())?;
            Some(self.labelled(self.figures(layers), label))
        })
    }

    /// Those of `among` that have this class, name or tag.
    fn labelled(&self, among: Vec<FigureId>, label: &str) -> Result<Vec<FigureId>, Error> {
        let those = |test: &dyn Fn(&Figure) -> bool| -> Vec<FigureId> {
            among.iter().copied().filter(|&id| test(self.figure(id))).collect()
        };
        // An object whose template or tileset is missing may have the class from there.
        let unread = those(&|it| it.class.is_empty() && it.fault().is_some());
        if let Some(fault) = unread.first().and_then(|&id| self.figure(id).fault()) {
            return Err(fault.clone());
        }
        let found = those(&|it| it.is_labelled(label));
        if found.is_empty() {
            let labels = among.into_iter().flat_map(|id| self.figure(id).labels());
            return Err(unknown("class", label, labels));
        }
        Ok(found)
    }

    /// Those of `layers` in which the value has a meaning: as a number, a name or else a tag.
    fn select(&self, layers: &[usize], value: &str) -> Result<Selection, Error> {
        let readings = match value.parse() {
            Ok(0) => return Err(Error::invalid("0 is an empty cell, and not a value of a layer")),
            Ok(number) => vec![Cells::Numbered(number)],
            Err(_) => vec![Cells::Named(value.into()), Cells::Tagged(value.into())],
        };
        let mut names = Vec::new();
        for cells in &readings {
            // A Tiled map's layers all share one palette.
            let mut verdicts = HashMap::new();
            let mut knows = |place: &usize| {
                let (layer, palette) = (&self.layers[*place], &self.layers[*place].palette);
                let is_defined = *verdicts.entry(Arc::as_ptr(palette)).or_insert_with(|| {
                    let labels = palette.entries().flat_map(|it| it.tags.iter().chain([&it.name]));
                    names.extend(labels.map(|label| &**label));
                    match cells {
                        Cells::Numbered(number) => palette.defines(*number),
                        Cells::Tagged(tag) => palette.entries().any(|it| it.tags.contains(tag)),
                        _ => !value.is_empty() && palette.entries().any(|it| &*it.name == value),
                    }
                });
                match *cells {
                    Cells::Numbered(_) if layer.is_ldtk_tiles => false,
                    // A level's own file, or an old tileset, defines no numbers but by using them.
                    Cells::Numbered(number) => {
                        is_defined || layer.cells().any(|it| it.value == number)
                    }
                    _ => is_defined,
                }
            };
            let layers: Vec<usize> = layers.iter().copied().filter(&mut knows).collect();
            if !layers.is_empty() {
                return Ok(Selection { layers, cells: cells.clone(), figures: Vec::new() });
            }
        }
        Err(match (&readings[0], self.missing.first()) {
            (Cells::Named(_), Some(missing)) => Error::clone(missing),
            (Cells::Numbered(_), _) if names.iter().all(|name| name.is_empty()) => {
                Error::invalid(format!(
                    "unknown value {value:?}; the file does not define it, and no cell holds it"
                ))
            }
            _ => unknown("value", value, names),
        })
    }
}
