//! Properties that close a side of a tile, or make it one-way: `[LAYER:]NAME[=SIDE]`.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Cell, Contents, Layer, Property, marks::splits, paint::Painter, unknown};
use crate::{Error, Point, limits::MAX_LINKS};

/// The step across a side.
type Side = (i32, i32);

const SIDES: [(&str, Side); 10] = [
    ("left", (-1, 0)),
    ("west", (-1, 0)),
    ("right", (1, 0)),
    ("east", (1, 0)),
    ("up", (0, -1)),
    ("top", (0, -1)),
    ("north", (0, -1)),
    ("down", (0, 1)),
    ("bottom", (0, 1)),
    ("south", (0, 1)),
];

/// A side by its name, or by the initial of a point of the compass.
fn side(word: &str) -> Option<Side> {
    let word = word.to_lowercase();
    let is_initial = matches!(&*word, "n" | "e" | "s" | "w");
    SIDES.iter().find(|it| it.0 == word || is_initial && it.0.starts_with(&word)).map(|it| it.1)
}

/// The sides that a value lists, unless it holds anything else.
pub(super) fn listed_sides(value: &Property) -> Option<Vec<Side>> {
    if value.truth() == Some(false) {
        return Some(Vec::new());
    }
    let text = value.spellings().join(",");
    let words = text.split([',', ' ', '|', ';']);
    words.filter(|it| !it.is_empty() && !it.eq_ignore_ascii_case("none")).map(side).collect()
}

/// A name such as `collide_left` or `collideLeft`, as its stem and its side.
pub(super) fn stem_and_side(name: &str) -> Option<(&str, Side)> {
    SIDES.iter().find_map(|&(word, side)| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(word.len())?)?;
        let stem = stem.trim_end_matches(['_', '-', '.', ' ']);
        (end.eq_ignore_ascii_case(word) && !stem.is_empty()).then_some((stem, side))
    })
}

#[derive(Clone, Debug)]
pub(super) struct SideMark {
    layers: Vec<usize>,
    /// Each property, and the side that it means when true. With none, its value lists the sides.
    properties: Vec<(String, Option<Side>)>,
    is_one_way: bool,
}

impl SideMark {
    pub(super) fn new(contents: &Contents, mark: &str, is_one_way: bool) -> Result<Self, Error> {
        if contents.geometry.stagger.is_some() {
            let message = "the tiles of a hexagonal or staggered map have no left, right, top and \
                           bottom sides to mark";
            return Err(Error::Unsupported(message.to_owned()));
        }
        let narrowed = splits(mark)
            .filter_map(|(layer, rest)| Some((rest, contents.layers_named(layer).ok()?)));
        let everywhere = (mark, (0..contents.layers.len()).collect());
        let mut meant = mark;
        for (rest, layers) in std::iter::once(everywhere).chain(narrowed) {
            let (name, word) = rest.split_once('=').map_or((rest, None), |it| (it.0, Some(it.1)));
            let named =
                |it: &str| side(it).ok_or_else(|| unknown("side", it, SIDES.map(|it| it.0)));
            let given = word.map(named).transpose()?;
            let suffixed = contents.property_names.iter().filter_map(|property| {
                let (stem, side) = stem_and_side(property).filter(|_| given.is_none())?;
                (stem == name || property == name).then(|| (property.clone(), Some(side)))
            });
            let mut properties: Vec<(String, Option<Side>)> = suffixed.collect();
            // Beside `collide_left`, a `collide` that is true means the whole tile, and no side.
            let mut values = contents.cell_properties().filter_map(|it| it.get(name));
            let lists = |it: &Property| listed_sides(it).is_some_and(|sides| !sides.is_empty());
            if contents.has_property(name) && (properties.is_empty() || values.any(lists)) {
                properties.push((name.to_owned(), given));
            }
            if !properties.is_empty() {
                return Ok(Self { layers, properties, is_one_way });
            }
            meant = name;
        }
        Err(contents.no_property(meant, |_| Vec::new()))
    }

    pub(super) fn is_used_in(&self, place: usize, layer: &Layer) -> bool {
        self.layers.contains(&place)
            && layer.cells().any(|cell| self.sides(layer, cell).is_ok_and(|it| !it.is_empty()))
    }

    /// The sides of a cell's tile, before it is flipped.
    fn sides(&self, layer: &Layer, cell: Cell) -> Result<Vec<Side>, Error> {
        layer.palette.require(cell.value)?;
        let mut sides = Vec::new();
        let bad = |what: String| {
            Error::invalid(format!("at {} in the layer {:?}, {what}", cell.at, layer.name))
        };
        for (name, side) in &self.properties {
            let value = layer.tile_property(cell.value, name).or_else(|| layer.property(name));
            let Some(value) = value else { continue };
            let (found, right) = match side {
                Some(side) => (value.truth().map(|it| vec![*side; it.into()]), "true or false"),
                None if value.truth() == Some(true) && !self.is_one_way => {
                    (Some(vec![(-1, 0), (1, 0), (0, -1), (0, 1)]), "")
                }
                None => (listed_sides(value), "left, right, up or down, or be given as NAME=SIDE"),
            };
            let wrong = || bad(format!("the property {name:?} is {value}; it must be {right}"));
            sides.extend(found.ok_or_else(wrong)?);
        }
        if self.is_one_way && sides.iter().any(|side| *side != sides[0]) {
            return Err(bad("a one-way tile has several directions; it must have one".to_owned()));
        }
        Ok(sides)
    }
}

/// Tiled swaps a tile's axes first, and then mirrors it.
fn flipped((x, y): Side, flips: u8) -> Side {
    let (x, y) = if flips & 2 == 0 { (x, y) } else { (y, x) };
    (if flips & 8 == 0 { x } else { -x }, if flips & 4 == 0 { y } else { -y })
}

impl Painter<'_> {
    pub(super) fn sides(&mut self) -> Result<(), Error> {
        let frame = self.plan.frame;
        let marks = self.plan.rules.sides.iter();
        for (mark, &place) in marks.flat_map(|mark| mark.layers.iter().map(move |it| (mark, it))) {
            let (layer, mut known) = (&self.contents.layers[place], FxHashMap::default());
            for cell in layer.cells() {
                let sides = match known.entry(cell.value) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(mark.sides(layer, cell)?),
                };
                for (dx, dy) in sides.iter().map(|&side| flipped(side, cell.flips)) {
                    let Some(area) = frame.cells_of(layer, cell.at) else { continue };
                    for at in area.points().filter(|&at| frame.bounds.contains(at)) {
                        let next: Point = at.shifted(dx, dy);
                        if mark.is_one_way {
                            self.one_way_tiles.insert(at, next);
                        } else if !area.contains(next) && frame.bounds.contains(next) {
                            self.canvas.raster.thin_walls.insert((at.min(next), at.max(next)));
                        }
                    }
                }
                if self.one_way_tiles.len() + self.canvas.raster.thin_walls.len() > MAX_LINKS {
                    return Err(Error::TooLarge(format!(
                        "the thin walls and one-way tiles are past the limit of {MAX_LINKS}"
                    )));
                }
            }
        }
        Ok(())
    }
}
