//! Keeping the suggested marks off the tile where the player begins.

use super::{Contents, Figure, Reason, Suggestion, painted, words::is_start};

/// An object that covers more tiles than this is an area in which things appear, and no start.
const MAX_START_TILES: f64 = 6.0;

/// A start that some marks block.
struct Blocked {
    /// The mark that would open its tile.
    bridge: Suggestion,
    /// Whether it is deep in a wall, and not at its edge as when a unit's feet touch the ground.
    is_buried: bool,
}

fn blocked_starts(contents: &Contents, given: &[(Reason, Suggestion)]) -> Vec<Blocked> {
    let is_small = |it: &Figure| {
        let pixels = it.shape.size[0] * it.shape.size[1] * it.shape.place.area();
        (pixels / contents.geometry.lattice.area()).abs() <= MAX_START_TILES
    };
    // Several objects that are only called spawn are where monsters appear.
    let figures = contents.object_layers.iter().flat_map(|layer| &layer.figures);
    let spawns =
        figures.filter(|it| it.labels().any(|it| it.eq_ignore_ascii_case("spawn"))).count();
    let starts = contents.object_layers.iter().flat_map(|layer| {
        layer.figures.iter().filter_map(move |figure| {
            let label = figure.labels().find(|label| is_start(label) && is_small(figure))?;
            if spawns > 1 && label.eq_ignore_ascii_case("spawn") {
                return None;
            }
            Some((&contents.objects[figure.object?], format!("{}:{label}", layer.name)))
        })
    });
    let mut starts = starts.peekable();
    let Some((grid, geometry)) = starts.peek().and_then(|_| painted(contents, given)) else {
        return Vec::new();
    };
    let blocked = starts.filter_map(|(object, name)| {
        let at = geometry.tile(object.position_on(geometry.tile_width()));
        grid.get(at)?.is_none().then(|| {
            let mut around = [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter();
            let is_buried =
                !around.any(|(x, y)| matches!(grid.get(at.shifted(x, y)), Some(Some(_))));
            Blocked { bridge: Suggestion::new("bridge", name), is_buried }
        })
    });
    blocked.collect()
}

/// Drops each mark that blocks a start. A layer of collision is kept, and so is what the author
/// stated if the start is only at its edge. A bridge then opens the start's own tile.
pub(super) fn free_the_start(contents: &Contents, marks: &mut Vec<(Reason, Suggestion)>) {
    if blocked_starts(contents, marks).is_empty() {
        return;
    }
    // A floor blocks only where no other floor is, so the floors stand or fall together.
    let floors: Vec<(Reason, Suggestion)> =
        marks.iter().filter(|it| it.1.mark == "floor").cloned().collect();
    marks.retain(|mark| {
        let given = if mark.1.mark == "floor" { &floors } else { std::slice::from_ref(mark) };
        mark.0 == Reason::Collision
            || blocked_starts(contents, given)
                .iter()
                .all(|it| mark.0 == Reason::Stated && !it.is_buried)
    });
    for Blocked { bridge, .. } in blocked_starts(contents, marks) {
        if marks.iter().all(|it| it.1 != bridge) {
            marks.push((Reason::Guess, bridge));
        }
    }
}
