//! The user's names for walls and weights, and the layers and values that they mean.

use std::{collections::HashMap, sync::Arc};

use super::{Contents, Layer, unknown};
use crate::Error;

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub(super) walls: Vec<String>,
    pub(super) wall_properties: Vec<String>,
    pub(super) weight_property: Option<String>,
    pub(super) weights: Vec<(String, f64)>,
}

/// Which cells of a layer a name means.
#[derive(Clone, Debug)]
pub(super) enum Cells {
    All,
    Numbered(u32),
    Named(Arc<str>),
}

impl Cells {
    fn of(value: &str) -> Self {
        value.parse().map_or_else(|_| Self::Named(value.into()), Self::Numbered)
    }

    pub(super) fn include(&self, layer: &Layer, value: u32) -> bool {
        match self {
            Self::All => true,
            Self::Numbered(number) => *number == value,
            Self::Named(name) => layer.value_name(value) == Some(name),
        }
    }
}

/// Some cells of some layers, which are given by their places in the map.
pub(super) type Selection = (Vec<usize>, Cells);

impl Contents {
    /// The layers with this whole name, or in this group, or else with this name in any group.
    pub(super) fn layers_named(&self, name: &str) -> Result<Vec<usize>, Error> {
        let those = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.layers.len()).filter(|&place| test(&self.layers[place].name)).collect()
        };
        let (group, last) = (format!("{name}/"), format!("/{name}"));
        let mut found = those(&|layer| layer == name);
        if found.is_empty() {
            found = those(&|layer| layer.starts_with(&group));
        }
        if !found.is_empty() {
            return Ok(found);
        }
        let is_meant = |other: &&(String, _)| other.0 == name || other.0.ends_with(&last);
        match (&those(&|layer| layer.ends_with(&last))[..], self.others.iter().find(is_meant)) {
            (&[only], _) => Ok(vec![only]),
            (&[a, b, ..], _) => Err(Error::invalid(format!(
                "{name:?} could be {:?} or {:?}; give the whole name",
                self.layers[a].name, self.layers[b].name
            ))),
            ([], Some((_, kind))) => Err(Error::Unsupported(format!(
                "the layer {name:?} holds {kind}; name a Tiled tile layer or an LDtk IntGrid layer"
            ))),
            ([], None) => Err(unknown("layer", name, self.layers.iter().map(Layer::name))),
        }
    }

    /// `Layer` or `Layer:value`.
    pub(super) fn select_walls(&self, name: &str) -> Result<Selection, Error> {
        match self.layers_named(name) {
            Ok(layers) => Ok((layers, Cells::All)),
            Err(fault) => self.select_in_layer(name).unwrap_or(Err(fault)),
        }
    }

    /// `Layer:value` or `value`.
    pub(super) fn select_value(&self, name: &str, walls: &[usize]) -> Result<Selection, Error> {
        self.select_in_layer(name).unwrap_or_else(|| match Cells::of(name) {
            // Each IntGrid gives the numbers its own meanings.
            Cells::Numbered(_) if self.is_ldtk => self.select(walls, name),
            _ => self.select(&(0..self.layers.len()).collect::<Vec<usize>>(), name),
        })
    }

    fn select_in_layer(&self, name: &str) -> Option<Result<Selection, Error>> {
        let (layer, value) = name.rsplit_once(':')?;
        Some(self.select(&self.layers_named(layer).ok()?, value))
    }

    /// Those of `layers` in which the value has a meaning.
    fn select(&self, layers: &[usize], value: &str) -> Result<Selection, Error> {
        let cells = Cells::of(value);
        if matches!(cells, Cells::Numbered(0)) {
            return Err(Error::invalid("0 is an empty cell, and not a value of a layer"));
        }
        // A Tiled map's layers all share one palette.
        let (mut verdicts, mut names) = (HashMap::new(), Vec::new());
        let mut knows = |place: &usize| {
            let (layer, palette) = (&self.layers[*place], &self.layers[*place].palette);
            let is_defined = *verdicts.entry(Arc::as_ptr(palette)).or_insert_with(|| {
                names.extend(palette.entries().map(|entry| entry.0.as_str()));
                match cells {
                    Cells::Numbered(number) => palette.defines(number),
                    _ => !value.is_empty() && palette.entries().any(|entry| entry.0 == value),
                }
            });
            // A level's own file, or an old tileset, defines no numbers but by using them.
            is_defined
                || matches!(cells, Cells::Numbered(number) if layer.cells().any(|it| it.value == number))
        };
        let found: Vec<usize> = layers.iter().copied().filter(&mut knows).collect();
        match (&found[..], &cells) {
            ([], Cells::Numbered(_)) if names.iter().all(|name| name.is_empty()) => {
                Err(Error::invalid(format!(
                    "unknown value {value:?}; the file does not define it, and no cell holds it"
                )))
            }
            ([], _) => Err(unknown("value", value, names)),
            _ => Ok((found, cells)),
        }
    }
}
