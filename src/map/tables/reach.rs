//! Whether one position leads to another, by a search of the chunks' pieces from both ends.
//!
//! It needs no table of the whole map. So it answers soon after an edit, and it can answer for a
//! map that has a few walls more than the real one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Regions,
    labels::{Labels, label},
    pieces::{Piece, Pieces},
};
use crate::{
    Point, Rect,
    kernel::State,
    map::{VIA_LINK, View},
};

/// How the pieces of one chunk are left and entered.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Doors {
    /// The steps out, and the steps in: each piece with another that a step joins it to, in order.
    steps: [Vec<(u16, Piece)>; 2],
    /// If not, every step has a way back, and the first list serves for both.
    is_directed: bool,
    /// The ends of passages, in the order of their pieces. Where those lead is asked each time,
    /// since an edit there does not reach this chunk.
    landings: Vec<(u16, Point)>,
}

impl Doors {
    fn new(view: &View<'_>, area: Rect, piece_of: impl Fn(State) -> Piece) -> Self {
        let (map, reach) = (view.map, view.map.tiling().reach());
        let (inside, is_directed) = (area.grown(-reach, -reach), map.is_directed());
        let mut doors = Self { is_directed, ..Self::default() };
        for (at, state) in area.points().zip(view.layout.rows(area).flatten()) {
            let (mask, is_on_rim) = (map.mask(state), !inside.contains(at));
            // Elsewhere every step stays in its piece.
            let may_leave =
                is_on_rim || mask.is_rough() && (is_directed || map.wraps() && map.has_floors());
            if !(may_leave || mask.is_linked()) || !view.mask(state).is_open() {
                continue;
            }
            let own = piece_of(state);
            doors.landings.extend(mask.is_linked().then_some((own.1, at)));
            for inward in [false, true].into_iter().take(1 + usize::from(is_directed)) {
                let steps = &mut doors.steps[usize::from(inward)];
                view.moves(state, inward, |step| {
                    let door = (own.1, piece_of(if inward { step.from } else { step.to }));
                    if step.via != VIA_LINK && door.1 != own && steps.last() != Some(&door) {
                        steps.push(door);
                    }
                });
            }
        }
        for steps in &mut doors.steps {
            steps.sort_unstable();
            steps.dedup();
        }
        doors.landings.sort_unstable();
        doors
    }

    fn steps(&self, inward: bool) -> &[(u16, Piece)] {
        &self.steps[usize::from(inward && self.is_directed)]
    }
}

/// The entries of one piece, in a list that is in their order.
fn of_piece<T>(list: &[(u16, T)], piece: u16) -> impl Iterator<Item = &T> {
    let first = list.partition_point(|it| it.0 < piece);
    list[first..].iter().take_while(move |it| it.0 == piece).map(|it| &it.1)
}

/// The pieces of the map as a view sees them.
pub(super) struct PieceGraph<'a> {
    view: &'a View<'a>,
    pieces: &'a Pieces,
    /// For the chunks in which the view differs from the map.
    labels: FxHashMap<usize, Labels>,
    doors: FxHashMap<usize, Doors>,
    /// The steps between those chunks and others, by the other's piece and whether they enter it.
    new_steps: FxHashMap<(Piece, bool), Vec<Piece>>,
}

/// The pieces that one end of a search has met.
pub(super) struct Side {
    met: FxHashSet<Piece>,
    queue: Vec<Piece>,
    visited: usize,
}

impl Side {
    pub(super) fn new(end: Piece) -> Self {
        Self { met: FxHashSet::from_iter([end]), queue: vec![end], visited: 0 }
    }
}

impl<'a> PieceGraph<'a> {
    /// `changed` holds every position whose moves in the view are not those of the map.
    pub(super) fn new(view: &'a View<'a>, pieces: &'a Pieces, changed: &[Rect]) -> Self {
        let mut areas = FxHashMap::<usize, Rect>::default();
        for &area in changed {
            for chunk in pieces.chunks_in(area) {
                areas.entry(chunk).and_modify(|it| *it = it.union(area)).or_insert(area);
            }
        }
        let relabel = |(chunk, area)| (chunk, label(view, pieces.area(chunk), area));
        let labels = areas.into_iter().map(relabel).collect();
        let (doors, new_steps) = Default::default();
        let mut graph = Self { view, pieces, labels, doors, new_steps };
        for &chunk in graph.labels.keys() {
            let doors = Doors::new(view, pieces.area(chunk), |state| graph.piece(state));
            for inward in [false, true] {
                for &(own, other) in doors.steps(inward) {
                    if !graph.labels.contains_key(&other.0) {
                        graph.new_steps.entry((other, !inward)).or_default().push((chunk, own));
                    }
                }
            }
            graph.doors.insert(chunk, doors);
        }
        graph
    }

    #[inline]
    pub(super) fn piece(&self, state: State) -> Piece {
        let (chunk, label) = self.pieces.of(state);
        let relabelled = self.labels.get(&chunk).map(|it| it.at(self.view.layout.point(state)));
        (chunk, relabelled.unwrap_or(label))
    }

    fn doors_on_map(&self, chunk: usize) -> &Doors {
        self.pieces.chunks[chunk].doors.get_or_init(|| {
            let view = View::plain(self.view.map);
            Doors::new(&view, self.pieces.area(chunk), |state| self.pieces.of(state))
        })
    }

    fn neighbours(&self, piece: Piece, inward: bool, mut take: impl FnMut(Piece)) {
        let changed = self.doors.get(&piece.0);
        let doors = changed.unwrap_or_else(|| self.doors_on_map(piece.0));
        for &other in of_piece(doors.steps(inward), piece.1) {
            if changed.is_some() || !self.labels.contains_key(&other.0) {
                take(other);
            }
        }
        self.new_steps.get(&(piece, inward)).into_iter().flatten().for_each(|&it| take(it));
        for &landing in of_piece(&doors.landings, piece.1) {
            let state = self.view.layout.state_inside(landing);
            self.view.passages(state, inward, |end, _| take(self.piece(end)));
        }
    }

    /// Whether `start` leads to the end that `goal` began from, or none if that takes more moves than
    /// `budget`. The goal's side can be used again for another start.
    pub(super) fn leads(&self, start: Piece, goal: &mut Side, budget: &mut usize) -> Option<bool> {
        let (mut start, mut has_met) = (Side::new(start), goal.met.contains(&start));
        while !has_met {
            // The side that has done less goes next, so a small dead end is soon found out.
            let inward = goal.visited < start.visited;
            if [&start, &*goal].iter().any(|side| side.visited == side.queue.len()) {
                return Some(false);
            } else if *budget == 0 {
                return None;
            }
            let (side, other) = if inward { (&mut *goal, &start) } else { (&mut start, &*goal) };
            side.visited += 1;
            self.neighbours(side.queue[side.visited - 1], inward, |next| {
                *budget = budget.saturating_sub(1);
                if side.met.insert(next) {
                    side.queue.push(next);
                    has_met |= other.met.contains(&next);
                }
            });
        }
        Some(true)
    }
}

impl Regions {
    /// Whether some route has a path on the map, and none in a view that blocks `walls`.
    pub(crate) fn is_any_cut(
        &self,
        view: &View<'_>,
        walls: &[Point],
        routes: &[[State; 2]],
    ) -> bool {
        let (map, reach) = (view.map, view.map.tiling().reach());
        let around = |&tile: &Point| {
            map.geometry().around(Rect::at(tile), map.rules().size - 1 + reach, reach)
        };
        let changed: Vec<Rect> = walls.iter().flat_map(around).collect();
        let graph = PieceGraph::new(view, &self.pieces, &changed);
        // Most walls leave the pieces joined just as they were.
        let is_alike = graph.doors.iter().all(|(&chunk, new)| new == graph.doors_on_map(chunk));
        let mut goals = FxHashMap::<Piece, Side>::default();
        routes.iter().any(|&[start, goal]| {
            let [from, to] = [start, goal].map(|end| graph.piece(end));
            let mut leads = || {
                let side = goals.entry(to).or_insert_with(|| Side::new(to));
                is_alike && [from, to] == [start, goal].map(|end| self.pieces.of(end))
                    || graph.leads(from, side, &mut { usize::MAX }) == Some(true)
            };
            self.of(start) == self.of(goal)
                && !(view.mask(start).is_open() && view.mask(goal).is_open() && leads())
                && self.leads(map, start, goal)
        })
    }
}
