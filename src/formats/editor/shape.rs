//! The shapes that authors draw, and the objects that have them.

use std::sync::Arc;

use super::{Affine, Entry, Pair, Property, Scope, Tileset};
use crate::Error;

#[derive(Clone, Debug, Default)]
pub(crate) enum Outline {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Arc<[Pair]>),
    Polyline(Arc<[Pair]>),
    /// A point or a text, which covers nothing.
    Empty,
    /// What is wrong with it, which matters only if it is drawn.
    Unreadable(Arc<Error>),
}

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub outline: Outline,
    /// The size of the box from (0, 0) that a rectangle, ellipse or capsule fills.
    pub size: Pair,
    /// From the outline's own units to pixels.
    pub place: Affine,
}

impl Shape {
    pub fn rectangle(corner: Pair, size: Pair) -> Self {
        Self { outline: Outline::Rectangle, size, place: Affine::IDENTITY.shifted(corner) }
    }

    /// Lists its corners in its own units, of which `scale` tiles make one, and says whether they
    /// enclose an area. Otherwise they are a line.
    pub(crate) fn corners(&self, scale: f64, corners: &mut Vec<Pair>) -> Result<bool, Error> {
        let [width, height] = self.size;
        let radii = match &self.outline {
            Outline::Unreadable(cause) => return Err(Error::clone(cause)),
            Outline::Empty => return Ok(false),
            Outline::Polygon(points) | Outline::Polyline(points) => {
                corners.extend_from_slice(points);
                return Ok(matches!(self.outline, Outline::Polygon(_)) && !is_straight(points));
            }
            _ if width == 0.0 || height == 0.0 => {
                corners.extend([[0.0; 2], self.size]);
                return Ok(false);
            }
            Outline::Rectangle => {
                corners.extend([[0.0; 2], [width, 0.0], self.size, [0.0, height]]);
                return Ok(true);
            }
            Outline::Ellipse => self.size.map(|side| side.abs() / 2.0),
            Outline::Capsule => [width.abs().min(height.abs()) / 2.0; 2],
        };
        // With so many sides, a curve strays from its place by under a thousandth of a tile.
        let steps = ((32.0 * scale * radii[0].max(radii[1])) as u32).clamp(16, 2048);
        let turn = Affine::rotation(90.0 / f64::from(steps));
        let middle = self.size.map(|side| side / 2.0);
        let straight = [0, 1].map(|axis| middle[axis].abs() - radii[axis]);
        for [x, y] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
            // Each quarter begins on an axis, and a capsule's straight sides lie between them.
            let centre = [middle[0] + (x - y) * straight[0], middle[1] + (x + y) * straight[1]];
            let place = Affine::scale(radii).shifted(centre);
            let arc = std::iter::successors(Some([x, y]), |&towards| Some(turn.apply(towards)));
            corners.extend(arc.take(steps as usize + 1).map(|towards| place.apply(towards)));
        }
        Ok(true)
    }
}

fn is_straight(points: &[Pair]) -> bool {
    let steps = points.iter().map(|point| [point[0] - points[0][0], point[1] - points[0][1]]);
    let mut steps = steps.filter(|step| step[0] != 0.0 || step[1] != 0.0);
    steps.next().is_none_or(|[x, y]| steps.all(|step| x * step[1] - y * step[0] == 0.0))
}

/// A Tiled object layer or an LDtk entity layer.
#[derive(Clone, Debug)]
pub(crate) struct ObjectLayer {
    pub name: String,
    pub scope: Arc<Scope>,
    pub figures: Vec<Figure>,
    /// It is drawn under the layers of cells whose elevation is this or more.
    pub elevation: usize,
}

/// An object as it is drawn, with all that it can be chosen by.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub name: Arc<str>,
    pub class: Arc<str>,
    pub tags: Arc<[String]>,
    /// Its own properties, within its template's.
    pub scope: Arc<Scope>,
    pub shape: Shape,
    /// A tile object's tileset and its number there. The shape's units are the tile's pixels.
    pub tile: Option<(Arc<Tileset>, u32)>,
    /// Its place among the map's [`Object`](super::Object)s, if it is one of them.
    pub object: Option<usize>,
}

impl Figure {
    /// Its class, its name and its tags.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> + Clone {
        let tags = self.tags.iter().map(String::as_str);
        [&*self.class, &*self.name].into_iter().chain(tags).filter(|label| !label.is_empty())
    }

    /// The empty label means those that have no other.
    pub(crate) fn is_labelled(&self, label: &str) -> bool {
        self.labels().any(|own| own == label) || label.is_empty() && self.labels().next().is_none()
    }

    pub(crate) fn entry(&self) -> Option<&Entry> {
        self.tile.as_ref().and_then(|(tileset, id)| tileset.entries.get(id))
    }

    /// What it, its template or its tile sets comes before any default of its class. As in Tiled,
    /// a class of its own hides the defaults of its template's class and its tile's.
    pub(crate) fn property(&self, name: &str) -> Option<&Property> {
        let mut all = self.scope.chain().chain(self.entry().map(|entry| &entry.properties));
        let set = all.clone().find_map(|it| it.values.get(name));
        set.or_else(|| all.clone().find_map(|it| it.member_default(name)))
            .or_else(|| all.find(|it| it.class().is_some())?.get(name))
    }

    /// Why its shape, and perhaps its class and properties, cannot be known.
    pub(crate) fn fault(&self) -> Option<&Error> {
        if let Outline::Unreadable(cause) = &self.shape.outline { Some(cause) } else { None }
    }
}
