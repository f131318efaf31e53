//! Where a field leads from the positions that have no way to a goal.
//!
//! The positions nearest to the goal become ends, and take all that lead to them as their *basin*.
//! The nearest of those left then do the same, and so on. Basin 0 is that of the goal itself.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::Flow;
use crate::{Error, NoPath, Point, Rect, kernel::State, map::View, search::Nearest};

const NONE: u32 = u32::MAX;
/// Positions are measured a square of this side at a time, so that few are measured at all.
const SQUARE: usize = 16;

/// The ends of a field's ways that are only near a goal.
#[derive(Clone, Debug)]
pub(super) struct Shortfall {
    pub(super) cause: NoPath,
    /// The goal tile that each is nearest to, and the end's own cost.
    pub(super) ends: FxHashMap<State, (Point, f64)>,
    /// The ends in a zone of control that have a way on, for a unit that starts there, in order.
    pub(super) halts: Vec<State>,
}

pub(super) struct Basin {
    /// Of its ends from the goal, as `Geometry::remoteness` gives it.
    pub(super) remoteness: u128,
    pub(super) ends: Vec<(State, f64)>,
    pub(super) members: Vec<State>,
}

pub(super) struct Basins {
    /// The nearest first.
    pub(super) list: Vec<Basin>,
    /// By state.
    pub(super) numbers: Vec<u32>,
    pub(super) shortfall: Shortfall,
}

impl Basins {
    /// `goals` are the positions that really are the goal, or why there is none.
    pub(super) fn around(
        view: &View<'_>,
        flow: &Flow<'_>,
        goals: Result<Vec<(State, f64)>, Error>,
    ) -> Result<Self, Error> {
        flow.goal.check_has_place()?;
        let (goals, cause) = match goals {
            Err(Error::NoPath(cause)) => (Vec::new(), cause),
            goals => (goals?, NoPath::Unreachable),
        };
        let shortfall = Shortfall { cause, ends: FxHashMap::default(), halts: Vec::new() };
        let numbers = vec![NONE; view.layout.states()];
        let mut basins = Self { list: Vec::new(), numbers, shortfall };
        basins.add(view, 0, goals);

        let (geometry, tiles, bounds) = (view.map.geometry(), flow.goal.tiles(), view.bounds());
        let along = |side: usize| (0..side as i32).step_by(SQUARE);
        let corners =
            along(bounds.height()).flat_map(|y| along(bounds.width()).map(move |x| (x, y)));
        let squares =
            corners.map(|it| Rect::new(bounds.min + it, SQUARE, SQUARE).intersection(bounds));
        let has_stray = |area: &Rect| {
            let mut states = view.layout.rows(*area).flatten();
            states.any(|it| basins.numbers[it as usize] == NONE && view.map.mask(it).is_open())
        };
        let squares: Vec<Rect> =
            squares.flat_map(|it| geometry.around(it, 0, 0)).filter(has_stray).collect();
        // Each entry is a square or else a position, so a square is opened before its equals go.
        let measure = Nearest::<()>::new(geometry, Vec::new());
        let entries =
            (0..).zip(&squares).map(|(number, &it)| (measure.least(tiles, it), false, number));
        let mut queue: BinaryHeap<Reverse<(u128, bool, u32)>> = entries.map(Reverse).collect();
        let mut ends = Vec::new();
        while let Some(Reverse((remoteness, is_position, number))) = queue.pop() {
            if !is_position {
                let stops = squares[number as usize].points().filter_map(|at| view.stopping(at));
                for state in stops.filter(|&it| basins.numbers[it as usize] == NONE) {
                    let nearest = nearest_goal(view, flow, state);
                    queue.extend(nearest.map(|it| Reverse((it.0, true, state))));
                }
            } else if basins.numbers[number as usize] == NONE {
                ends.extend(basins.shortfall.add_end(view, flow, number).map(|it| (number, it)));
            }
            if !ends.is_empty() && queue.peek().is_none_or(|next| next.0.0 > remoteness) {
                basins.add(view, remoteness, std::mem::take(&mut ends));
            }
        }
        if basins.list.iter().all(|it| it.ends.is_empty()) { Err(cause.into()) } else { Ok(basins) }
    }

    fn add(&mut self, view: &View<'_>, remoteness: u128, ends: Vec<(State, f64)>) {
        let (number, mut members, mut visited) = (self.list.len() as u32, Vec::new(), 0);
        let mut take = |members: &mut Vec<State>, state: State| {
            if self.numbers[state as usize] == NONE {
                self.numbers[state as usize] = number;
                members.push(state);
            }
        };
        for end in &ends {
            take(&mut members, end.0);
        }
        while let Some(&state) = members.get(visited) {
            view.moves(state, true, |step| take(&mut members, step.from));
            visited += 1;
        }
        self.list.push(Basin { remoteness, ends, members });
    }

    /// How near to the goal the way from a position comes.
    pub(super) fn remoteness(&self, state: State) -> u128 {
        self.list.get(self.numbers[state as usize] as usize).map_or(u128::MAX, |it| it.remoteness)
    }
}

impl Shortfall {
    /// Gives the end's cost, which is the starting value of its goal.
    pub(super) fn add_end(&mut self, view: &View<'_>, flow: &Flow<'_>, end: State) -> Option<f64> {
        let goal = nearest_goal(view, flow, end)?.1;
        let values = flow.values.iter().filter(|pair| pair.0 == goal).map(|pair| pair.1);
        let value = values.reduce(f64::min).unwrap_or(0.0);
        self.ends.insert(end, (goal, value));
        Some(value)
    }
}

/// The goal tile nearest to a position, and how remote it is.
pub(super) fn nearest_goal(
    view: &View<'_>,
    flow: &Flow<'_>,
    state: State,
) -> Option<(u128, Point)> {
    let (geometry, at) = (view.map.geometry(), view.layout.point(state));
    flow.goal.tiles().iter().map(|&it| (geometry.remoteness(at, it), it)).min_by_key(|it| it.0)
}
