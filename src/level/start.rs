//! Keeping the suggested marks off the tile where the player begins.

use super::{
    Contents, Suggestion, marks::Marks, paint::paint, plan::Plan, suggest::Reason, words::is_start,
};

/// A start that some marks block.
struct Blocked {
    /// The mark that would open its tile.
    bridge: Suggestion,
    /// Whether it is deep in a wall, and not at its edge as when a unit's feet touch the ground.
    is_buried: bool,
}

fn blocked_starts(contents: &Contents, given: &[(Reason, Suggestion)]) -> Vec<Blocked> {
    let starts = contents.object_layers.iter().flat_map(|layer| {
        layer.figures.iter().filter_map(move |figure| {
            let label = figure.labels().find(|label| is_start(label))?;
            Some((&contents.objects[figure.object?], format!("{}:{label}", layer.name)))
        })
    });
    let (mut starts, mut marks) = (starts.peekable(), Marks::default());
    for (_, mark) in given {
        marks.add(mark);
    }
    let plan = starts.peek().and_then(|_| Plan::new(contents, &marks).ok());
    let painted = plan.and_then(|it| Some((paint(contents, &it).ok()?.0, it.frame.geometry)));
    let Some((grid, geometry)) = painted else { return Vec::new() };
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

/// Drops each mark that blocks a start. What the author stated is kept if the start is only at its
/// edge, and a bridge then opens that one tile.
pub(super) fn free_the_start(contents: &Contents, marks: &mut Vec<(Reason, Suggestion)>) {
    if blocked_starts(contents, marks).is_empty() {
        return;
    }
    // A floor blocks only where no other floor is, so the floors stand or fall together.
    let floors: Vec<(Reason, Suggestion)> =
        marks.iter().filter(|it| it.1.mark == "floor").cloned().collect();
    marks.retain(|mark| {
        let given = if mark.1.mark == "floor" { &floors } else { std::slice::from_ref(mark) };
        blocked_starts(contents, given).iter().all(|it| mark.0 <= Reason::Stated && !it.is_buried)
    });
    for Blocked { bridge, .. } in blocked_starts(contents, marks) {
        if marks.iter().all(|it| it.1 != bridge) {
            marks.push((Reason::Guess, bridge));
        }
    }
}
