//! What a file holds, whatever the marks.

use std::{collections::BTreeSet, sync::Arc};

use super::{Figure, Geometry, Layer, Object, ObjectLayer, Pair};
use crate::{Error, Rect};

#[derive(Clone, Debug)]
pub(crate) struct Contents {
    pub is_ldtk: bool,
    /// Whether it reaches as far as anything is drawn.
    pub is_infinite: bool,
    pub bounds: Rect,
    pub geometry: Geometry,
    /// From a tile's centre to the bottom left corner of its picture, in pixels.
    pub foot: Pair,
    /// The tile layers or IntGrid layers and, after them, those that hold LDtk's tiles.
    pub layers: Vec<Layer>,
    pub object_layers: Vec<ObjectLayer>,
    pub image_layers: Vec<String>,
    pub objects: Vec<Object>,
    /// Objects whose templates or tilesets cannot be read: any name of their own, and the cause.
    /// They spoil no tile, so the fault waits until an object is asked for.
    pub unplaced: Vec<(Option<String>, Arc<Error>)>,
    /// Why each missing tileset could not be read.
    pub missing: Vec<Arc<Error>>,
    pub property_names: BTreeSet<String>,
    pub levels: Vec<String>,
    /// The corner and size in pixels of each LDtk level, or each map of a Tiled world.
    /// There is no floor between them.
    pub rooms: Vec<(Pair, [u32; 2])>,
    pub warnings: Vec<Error>,
}

/// An object layer's place in the map, and an object's place in that layer.
pub(crate) type FigureId = (usize, usize);

impl Contents {
    pub fn new(is_ldtk: bool, bounds: Rect, geometry: Geometry) -> Self {
        Self {
            is_ldtk,
            is_infinite: false,
            bounds,
            geometry,
            foot: [0.0; 2],
            layers: Vec::new(),
            object_layers: Vec::new(),
            image_layers: Vec::new(),
            objects: Vec::new(),
            unplaced: Vec::new(),
            missing: Vec::new(),
            property_names: BTreeSet::new(),
            levels: Vec::new(),
            rooms: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The layers whose values mean something by themselves: all but those of LDtk's tiles.
    pub(crate) fn listed(&self) -> &[Layer] {
        &self.layers[..self.layers.partition_point(|layer| !layer.is_ldtk_tiles)]
    }

    pub(crate) fn figure(&self, (layer, place): FigureId) -> &Figure {
        &self.object_layers[layer].figures[place]
    }

    /// The objects of these object layers.
    pub(crate) fn figures(&self, layers: impl IntoIterator<Item = usize>) -> Vec<FigureId> {
        let of =
            |layer: usize| (0..self.object_layers[layer].figures.len()).map(move |it| (layer, it));
        layers.into_iter().flat_map(of).collect()
    }
}
