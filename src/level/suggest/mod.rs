//! Guessing how an author marked the walls.

mod clues;
mod start;
mod words;

use clues::{Clues, is_passable};
use start::free_the_start;
use words::{DECORATION, FLOOR, PLATFORM, Title, WALKABLE};

use super::{
    Contents, Entry, Figure, Geometry, Layer, Suggestion, marks::Marks, paint::paint, plan::Plan,
};
use crate::Grid;

/// More marks than this are no help to a reader, and each may cost a pass over the map.
const MAX_SUGGESTIONS: usize = 24;

/// Why a mark is likely, from the plainest reason down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    /// The author called a layer collision.
    Collision,
    /// A property, a class or a collision shape says so.
    Stated,
    /// A layer is named for what it shows, such as walls. A layer of collision overrules it.
    Picture,
    /// It counts only where nothing else does.
    Guess,
}

pub(super) fn suggest(contents: &Contents) -> Vec<Suggestion> {
    let mut clues = Clues::new(contents);
    let mut marks = clues.chosen();
    shorten_shapes(contents, &mut marks);
    drop_pictures_of_walls(contents, &mut marks);
    marks.extend(floors_and_bridges(contents, &marks).into_iter().map(|it| (Reason::Guess, it)));
    free_the_start(contents, &mut marks);
    marks.into_iter().map(|it| it.1).chain(clues.weight()).collect()
}

/// The grid that some marks give, and where its tiles are.
fn painted(
    contents: &Contents,
    given: &[(Reason, Suggestion)],
) -> Option<(Grid<Option<f64>>, Geometry)> {
    let mut marks = Marks::default();
    for (_, mark) in given {
        marks.add(mark);
    }
    let plan = Plan::new(contents, &marks).ok()?;
    Some((paint(contents, &plan).ok()?.0, plan.frame.geometry))
}

/// A layer named for walls is only their picture if plainer marks block most of it already.
fn drop_pictures_of_walls(contents: &Contents, marks: &mut Vec<(Reason, Suggestion)>) {
    let plain = &marks[..marks.partition_point(|it| it.0 < Reason::Picture)];
    let has_both = !plain.is_empty() && plain.len() < marks.len();
    let Some((walls, _)) = has_both.then(|| painted(contents, plain)).flatten() else { return };
    marks.retain(|mark| {
        let is_layer = mark.0 == Reason::Picture && mark.1.mark == "walls";
        let own = is_layer.then(|| painted(contents, std::slice::from_ref(mark))).flatten();
        own.filter(|it| it.0.bounds() == walls.bounds()).is_none_or(|(own, _)| {
            let cells = own.iter().filter(|it| it.1.is_none());
            cells.map(|it| if walls.get(it.0) == Some(&None) { -1 } else { 1 }).sum::<i64>() >= 0
        })
    });
}

/// One mark stands for the collision shapes of every layer, if none must be left out.
fn shorten_shapes(contents: &Contents, marks: &mut Vec<(Reason, Suggestion)>) {
    let mut figures = contents.object_layers.iter().flat_map(|layer| &layer.figures);
    let has_sensors = |entry: &Entry| entry.shapes.iter().any(is_passable);
    let is_left_out = |figure: &Figure| {
        figure
            .entry()
            .is_some_and(|it| has_sensors(it) || is_passable(figure) && !it.shapes.is_empty())
    };
    if let Some(first) = marks.iter().position(|it| it.1.mark == "walls_shapes")
        && !(contents.entries().any(has_sensors) || figures.any(is_left_out))
    {
        marks.retain(|it| it.1.mark != "walls_shapes");
        marks.insert(first, (Reason::Stated, Suggestion::bare("walls_shapes")));
    }
}

fn floors_and_bridges(contents: &Contents, walls: &[(Reason, Suggestion)]) -> Vec<Suggestion> {
    let mut found = Vec::new();
    let filled = |layer: &Layer| layer.cells().count();
    let most = contents.listed().iter().map(filled).max().unwrap_or(0);
    let best = walls.first().map(|it| it.0);
    // An author who draws collision cell by cell leaves a bridge's cells out of it.
    let needs_bridges =
        best.is_some() && !walls.iter().any(|it| it.0 == Reason::Collision && it.1.mark == "walls");
    for layer in contents.listed().iter().filter(|layer| layer.cells().next().is_some()) {
        let (title, count) = (Title(&layer.name, &layer.scope), filled(layer));
        // A layer with fewer cells than another is detail that lies on the floor.
        let is_base = best.is_none() && count == most && title.is(FLOOR);
        let mark = if title.is_walls() || title.is(DECORATION) {
            continue;
        } else if title.is(WALKABLE) && best != Some(Reason::Collision)
            || is_base && !is_side_view(layer)
        {
            if count == layer.bounds.area() {
                continue;
            }
            "floor"
        } else if best.is_none() && title.is(PLATFORM) && is_side_view(layer) {
            "walls"
        } else if needs_bridges && title.is(&["bridge"])
            || best == Some(Reason::Picture) && title.is(&["door"])
        {
            "bridge"
        } else {
            continue;
        };
        let suggestion = Suggestion::new(mark, &layer.name);
        if !found.contains(&suggestion) && found.len() < MAX_SUGGESTIONS {
            found.push(suggestion);
        }
    }
    found
}

/// Whether a layer is like a platformer's ground: mostly sky, and on most of the bottom row.
fn is_side_view(layer: &Layer) -> bool {
    let at_bottom = layer.cells().filter(|cell| cell.at.y == layer.bounds.max.y).count();
    2 * layer.cells().count() < layer.bounds.area() && 2 * at_bottom > layer.bounds.width()
}
