//! The collision shapes that Tiled's tilesets give to tiles: which are marked, and their walls.

use std::collections::BTreeSet;

use super::{
    Cell, Contents, Figure, Shape,
    marks::splits,
    paint::Painter,
    plan::{Effect, Rules},
    unknown,
};
use crate::Error;

/// `[LAYER][:CLASS]`, checked against a map.
#[derive(Clone, Debug)]
pub(super) struct ShapeMark {
    pub(super) layers: BTreeSet<usize>,
    object_layers: BTreeSet<usize>,
    label: Option<String>,
}

impl ShapeMark {
    pub(super) fn new(contents: &Contents, name: Option<&str>) -> Result<Self, Error> {
        if contents.is_ldtk {
            let message =
                "LDtk's tiles have no collision shapes; mark a tag as walls, as LAYER:TAG";
            return Err(Error::Unsupported(message.to_owned()));
        }
        let everywhere = Self {
            layers: (0..contents.layers.len()).collect(),
            object_layers: (0..contents.object_layers.len()).collect(),
            label: None,
        };
        let Some(name) = name else { return Ok(everywhere) };
        let fault = match Self::in_layer(contents, name) {
            Ok(mark) => return Ok(mark),
            Err(fault) => fault,
        };
        let labelled = |mark: Self, label: &str| {
            if contents.collision_shapes().any(|shape| shape.is_labelled(label)) {
                return Ok(Self { label: Some(label.to_owned()), ..mark });
            }
            let labels = contents.collision_shapes().flat_map(Figure::labels);
            let missing = contents.missing.first().map(|it| Error::clone(it));
            Err(missing.unwrap_or_else(|| unknown("class of shape", label, labels)))
        };
        let narrowed = splits(name)
            .find_map(|(layer, label)| Some((Self::in_layer(contents, layer).ok()?, label)));
        match narrowed {
            Some((mark, label)) => labelled(mark, label),
            None => labelled(everywhere, name).map_err(|_| fault),
        }
    }

    fn in_layer(contents: &Contents, name: &str) -> Result<Self, Error> {
        let objects = contents.figure_layers(name)?;
        let layers = match objects[..] {
            [] => contents.layers_named(name)?,
            _ => contents.cell_layers(name, false)?,
        };
        let [layers, object_layers] = [layers, objects].map(BTreeSet::from_iter);
        Ok(Self { layers, object_layers, label: None })
    }

    fn takes(&self, shape: &Figure) -> bool {
        self.label.as_ref().is_none_or(|label| shape.is_labelled(label))
    }
}

impl Contents {
    /// Those of every tile, whether it is used or not.
    fn collision_shapes(&self) -> impl Iterator<Item = &Figure> {
        let figures = self.object_layers.iter().flat_map(|layer| &layer.figures);
        self.entries().chain(figures.filter_map(Figure::entry)).flat_map(|entry| &entry.shapes)
    }
}

impl Rules {
    /// The marked collision shapes of a tile object in this object layer.
    pub(super) fn object_shapes<'a>(
        &'a self,
        layer: usize,
        figure: &'a Figure,
    ) -> impl Iterator<Item = &'a Shape> {
        let is_marked = move |shape: &&Figure| {
            self.shapes.iter().any(|it| it.object_layers.contains(&layer) && it.takes(shape))
        };
        figure.entry().into_iter().flat_map(|it| &it.shapes).filter(is_marked).map(|it| &it.shape)
    }
}

impl Painter<'_> {
    pub(super) fn collision_shapes(&mut self) -> Result<(), Error> {
        let (contents, rules, mut has_any) = (self.contents, &self.plan.rules, false);
        let is_hexagonal = contents.geometry.stagger.is_some_and(|it| it.is_hexagonal);
        for (place, layer) in contents.layers.iter().enumerate() {
            let marks: Vec<&ShapeMark> =
                rules.shapes.iter().filter(|it| it.layers.contains(&place)).collect();
            for Cell { at, value, flips } in layer.cells().take_while(|_| !marks.is_empty()) {
                if self.named(place, value)?.is_some() {
                    continue;
                }
                layer.palette.require(value)?;
                let Some((tileset, id)) = layer.palette.find(value) else { continue };
                let shapes = tileset.entries.get(&id).into_iter().flat_map(|entry| &entry.shapes);
                for figure in shapes.filter(|shape| marks.iter().any(|it| it.takes(shape))) {
                    let size = tileset.drawn_size.unwrap_or_else(|| tileset.size_of(id));
                    let drawn = tileset.drawn(id, size, flips, is_hexagonal);
                    let drawn = drawn.shifted(layer.geometry.centre(at)).shifted(contents.foot);
                    self.canvas.wall(&figure.shape, drawn)?;
                    has_any = true;
                }
            }
        }
        let layers: BTreeSet<usize> =
            rules.shapes.iter().flat_map(|it| &it.object_layers).copied().collect();
        let mut unread = None;
        for id in contents.figures(layers) {
            let figure = contents.figure(id);
            if !matches!(rules.figures.get(&id), Some(Effect::Weight(_))) {
                unread = unread.or(figure.fault());
                for shape in rules.object_shapes(id.0, figure) {
                    self.canvas.wall(shape, figure.shape.place)?;
                    has_any = true;
                }
            }
        }
        if let Some(cause) = unread {
            let message = format!("the collision shapes of an object are left out: {cause}");
            self.warnings.push(Error::invalid(message));
        } else if !has_any && !rules.shapes.is_empty() {
            if contents.collision_shapes().next().is_none() {
                return Err(contents.with_choices("no tileset of this map has a collision shape"));
            }
            self.warnings
                .push(Error::invalid("no marked layer uses a tile with a collision shape"));
        }
        Ok(())
    }
}
