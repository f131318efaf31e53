//! Marks that have been checked against a map.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Contents, FigureId, Layer, Property, Shape, Suggestion,
    collision::ShapeMark,
    condition::{Condition, advice_on_walls, advice_on_weights},
    frame::Frame,
    marks::{Cells, Marks, Selection},
    sides::SideMark,
};
use crate::{Error, limits::is_weight};

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) frame: Frame,
    pub(super) marks: Marks,
    pub(super) rules: Rules,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    /// The weight where no layer gives one.
    pub(super) ground: f64,
    /// For each layer, the cells that were named and what they are. The last match counts.
    pub(super) named: Vec<Vec<(Cells, Effect)>>,
    pub(super) figures: BTreeMap<FigureId, Effect>,
    pub(super) conditions: Vec<Condition>,
    pub(super) shapes: Vec<ShapeMark>,
    pub(super) sides: Vec<SideMark>,
    pub(super) floors: Vec<Selection>,
    pub(super) bridges: Vec<Selection>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Effect {
    Nothing,
    Wall,
    Weight(f64),
}

impl Plan {
    pub(super) fn new(contents: &Contents, marks: &Marks) -> Result<Self, Error> {
        let (rules, mut walls) = Rules::new(contents, marks)?;
        let areas = rules.floors.iter().chain(&rules.bridges).flat_map(|it| &it.layers);
        let mut used: BTreeSet<usize> = areas.copied().collect();
        used.extend((0..contents.layers.len()).filter(|&place| !rules.named[place].is_empty()));
        walls.extend(rules.floors.iter().flat_map(|floor| &floor.layers));
        // Finding the other layers of walls takes a pass over their cells, and seldom matters.
        let unnamed = (0..contents.layers.len()).filter(|&place| rules.blocks_in(contents, place));
        if contents.layers.iter().any(|layer| layer.geometry != contents.geometry) {
            let unnamed: Vec<usize> = unnamed.collect();
            used.extend(&unnamed);
            walls.extend(unnamed);
        }
        let layer = |place: usize| &contents.layers[place];
        let used: Vec<&Layer> = used.into_iter().map(layer).collect();
        let walls: Vec<&Layer> = walls.into_iter().map(layer).collect();
        let frame = Frame::new(contents, marks, &used, &walls, &rules.marked_shapes(contents))?;
        Ok(Self { frame, marks: marks.clone(), rules })
    }

    /// What the author may have meant as walls, and these marks leave open.
    pub(super) fn warnings(&self, contents: &Contents) -> Vec<Error> {
        let (rules, mut warnings) = (&self.rules, Vec::new());
        let has_effect: BTreeSet<usize> = rules.figures.keys().map(|id| id.0).collect();
        let unused = || (0..contents.object_layers.len()).filter(|it| !has_effect.contains(it));
        let name = |place: usize| &contents.object_layers[place].name;
        let left_out = |mark: &str, layer: &str, advice: Vec<Suggestion>| {
            Error::needs(format!("the mark {mark:?} leaves out the objects of {layer:?}"), advice)
        };
        for mark in &self.marks.walls {
            let inside = contents.figure_layers(mark).unwrap_or_default().into_iter();
            warnings.extend(
                inside.filter(|it| !has_effect.contains(it)).map(name).map(|layer| {
                    left_out(mark, layer, vec![Suggestion::new("walls_objects", layer)])
                }),
            );
        }
        for (condition, mark) in rules.conditions.iter().zip(&self.marks.wall_properties) {
            if condition.layers.len() == contents.layers.len() && condition.object_layers.is_empty()
            {
                let met = condition.figures(contents, unused()).into_iter().map(|id| name(id.0));
                warnings.extend(
                    met.collect::<BTreeSet<_>>()
                        .into_iter()
                        .map(|layer| left_out(mark, layer, advice_on_walls(layer, mark))),
                );
            }
            let figures = contents.figures(condition.object_layers.iter().copied()).into_iter();
            let unset = figures
                .map(|id| contents.figure(id))
                .filter(|it| it.property(&condition.name).is_none());
            let classes = unset
                .filter_map(|it| it.scope.chain().find_map(|it| it.unseen_class(&condition.name)));
            warnings.extend(unseen_defaults(&condition.name, &classes.collect()));
        }
        if let Some(mark) = &self.marks.weight_property {
            let weighed = unused().filter(|&it| contents.objects_have(&[it], mark)).map(name);
            warnings.extend(
                weighed
                    .map(|layer| left_out(mark, layer, advice_on_weights(contents, layer, mark))),
            );
        }
        warnings
    }
}

/// The warning that these classes may give a property a value, in a file that was not given.
pub(super) fn unseen_defaults(property: &str, classes: &BTreeSet<&str>) -> Option<Error> {
    let shown: Vec<String> = classes.iter().take(8).map(|class| format!("{class:?}")).collect();
    let more = if classes.len() > shown.len() { " and others" } else { "" };
    (!classes.is_empty()).then(|| {
        let classes = shown.join(", ");
        let message = format!(
            "{property:?} is taken as unset on the class {classes}{more}, whose defaults are not \
             in the map but in the .tiled-project file"
        );
        Error::needs(message, [Suggestion::bare("project")])
    })
}

impl Rules {
    /// The rules, and the layers that are named as walls.
    fn new(contents: &Contents, marks: &Marks) -> Result<(Self, Vec<usize>), Error> {
        let named = vec![Vec::new(); contents.layers.len()];
        let (mut rules, mut walls) = (Self { ground: 1.0, named, ..Self::default() }, Vec::new());
        for mark in &marks.wall_properties {
            let condition = Condition::new(contents, mark)?;
            condition.check_figures(contents)?;
            // An object that cannot be read may have the property, so its fault must come out.
            let layers = condition.object_layers.iter().copied();
            let mut figures = contents.figures(layers.clone());
            figures.retain(|&id| contents.figure(id).fault().is_some());
            figures.extend(condition.figures(contents, layers));
            rules.give(Selection { figures, ..Selection::default() }, Effect::Wall);
            rules.conditions.push(condition);
        }
        if let Some(name) = marks.weight_property.as_ref().filter(|it| !contents.has_property(it)) {
            return Err(
                contents.no_property(name, |layer| advice_on_weights(contents, layer, name))
            );
        }
        for name in &marks.walls {
            let selection = contents.select_walls(name)?;
            walls.extend(&selection.layers);
            rules.give(selection, Effect::Wall);
        }
        for name in &marks.wall_objects {
            let figures = contents.select_figures(name)?;
            rules.give(Selection { figures, ..Selection::default() }, Effect::Wall);
        }
        for name in &marks.wall_shapes {
            rules.shapes.push(ShapeMark::new(contents, name.as_deref())?);
        }
        for (names, is_one_way) in [(&marks.wall_sides, false), (&marks.one_ways, true)] {
            for name in names {
                rules.sides.push(SideMark::new(contents, name, is_one_way)?);
            }
        }
        let select = |names: &[String]| -> Result<Vec<Selection>, Error> {
            names.iter().map(|name| contents.select_any(name)).collect()
        };
        (rules.floors, rules.bridges) = (select(&marks.floors)?, select(&marks.bridges)?);
        let floors = rules.floors.iter().flat_map(|floor| &floor.layers);
        let numbered: Vec<usize> = walls.iter().chain(floors).copied().collect();
        for &(ref name, weight) in &marks.weights {
            if !is_weight(weight) {
                return Err(Error::BadWeight { weight, at: None });
            } else if name == "0" {
                rules.ground = weight;
            } else if marks.has_walls() {
                rules.give(contents.select_value(name, &numbered)?, Effect::Weight(weight));
            }
        }
        Ok((rules, walls))
    }

    fn give(&mut self, selection: Selection, effect: Effect) {
        for layer in selection.layers {
            self.named[layer].push((selection.cells.clone(), effect));
        }
        self.figures.extend(selection.figures.into_iter().map(|id| (id, effect)));
    }

    /// The shapes of the objects that any mark takes, if the map is one that grows to hold them.
    fn marked_shapes(&self, contents: &Contents) -> Vec<Shape> {
        if !contents.is_infinite {
            return Vec::new();
        }
        let areas = self.floors.iter().chain(&self.bridges).flat_map(|it| &it.figures);
        let whole = self.figures.keys().chain(areas).map(|&id| contents.figure(id).shape.clone());
        let parts = contents.figures(0..contents.object_layers.len()).into_iter().flat_map(|id| {
            let figure = contents.figure(id);
            self.object_shapes(id.0, figure)
                .map(|it| Shape { place: it.place.then(figure.shape.place), ..it.clone() })
        });
        whole.chain(parts).collect()
    }

    /// Whether a property or a collision shape makes a wall in this layer.
    fn blocks_in(&self, contents: &Contents, place: usize) -> bool {
        let layer = &contents.layers[place];
        let has_shapes = |value| layer.palette.entry(value).is_some_and(|it| !it.shapes.is_empty());
        let is_met = |condition: &Condition| {
            let meets =
                |it: Option<&Property>| it.and_then(|it| condition.is_met(it)) == Some(true);
            meets(layer.property(&condition.name))
                || layer.cells().any(|cell| meets(layer.tile_property(cell.value, &condition.name)))
        };
        self.conditions.iter().filter(|it| it.applies_to(place)).any(is_met)
            || self.sides.iter().any(|it| it.is_used_in(place, layer))
            || self.shapes.iter().any(|it| it.layers.contains(&place))
                && layer.cells().any(|cell| has_shapes(cell.value))
    }
}
