//! Whether Theta*'s lines are clear, on a map where only whole tiles bar them.
//!
//! Walking each line would take most of a search's time. But a clear line nearly always runs beside
//! others known to be clear, and a barred one meets the wall that barred its neighbour.

#![allow(clippy::needless_bitwise_bool, reason = "these tests are past predicting")]

use std::cell::Cell;

use crate::{
    Point,
    kernel::{Sink, State},
    map::{Line, NavMap, VIA_NOTHING, View, tables::Jumps},
    types::movement::Direction,
};

/// How many steps back from its end a line looks for clear ones beside it.
const LOOK_BACK: usize = 6;
/// Lines from one turn into one square of `1 << SQUARE` tiles a side share a note of the last wall met.
const SQUARE: u32 = 3;
const NOTES: usize = 16;

pub(super) struct Sightlines<'a> {
    map: &'a NavMap,
    jumps: &'a Jumps,
    /// Blocked positions, by a hash of the square and the turn. At first each is a corner of the border.
    walls: [[Cell<State>; NOTES]; NOTES],
}

impl<'a> Sightlines<'a> {
    pub(super) fn new(map: &'a NavMap, jumps: &'a Jumps) -> Self {
        Self { map, jumps, walls: Default::default() }
    }

    /// Whether the line from `turn` to `to`, which lies (dx, dy) from it, is clear.
    ///
    /// It passes between the two positions just before `to`. If both were reached by lines from
    /// `turn`, no tile can fit between those.
    #[inline(always)]
    pub(super) fn is_clear(
        &self,
        turn: State,
        to: State,
        (dx, dy): (i64, i64),
        sink: &impl Sink,
    ) -> bool {
        let (is_wide, is_tall) = (i64::from(dx.abs() >= dy.abs()), i64::from(dy.abs() >= dx.abs()));
        let comes_by = |last_step: Direction| {
            let before = self.map.layout().step(to, last_step.opposite());
            self.map.mask(before).allows(last_step) && is_seen(turn, before, sink)
        };
        comes_by(Direction::towards(dx * is_wide, dy * is_tall))
            && comes_by(Direction::towards(dx, dy))
            || self.is_clear_further_back(turn, to, sink)
    }

    #[inline(never)]
    fn is_clear_further_back(&self, turn: State, to: State, sink: &impl Sink) -> bool {
        let (map, layout) = (self.map, self.map.layout());
        let (start, end) = (layout.point(turn), layout.point(to));
        let square = |along: i32, turn: i32| {
            (along >> SQUARE).wrapping_add(turn.wrapping_mul(5)) as usize % NOTES
        };
        let wall = &self.walls[square(end.y, start.y)][square(end.x, start.x)];
        let (dx, dy) = start.delta(end);
        // How far to one side of the line a position lies, times the line's length.
        let aside = |at: Point| start.delta(at).0 * dy - start.delta(at).1 * dx;
        let known = layout.point(wall.get());
        let is_between = |a: i32, b: i32, middle: i32| (a.min(b) <= middle) & (middle <= a.max(b));
        if (2 * aside(known).abs() < dx.abs() + dy.abs())
            & is_between(start.x, end.x, known.x)
            & is_between(start.y, end.y, known.y)
        {
            return false;
        }
        let step = |at: State, direction: Direction| {
            let next = layout.step(at, direction);
            if map.mask(at).allows(direction) {
                return Some(next);
            } else if !map.mask(next).is_open() {
                wall.set(next);
            }
            None
        };
        let mut at = to;
        for direction in Line::new(end, start).take(LOOK_BACK) {
            let Some(next) = step(at, direction) else { return false };
            at = next;
            if at == turn {
                return true;
            } else if is_seen(turn, at, sink) {
                // The line passes between this position and the next across it, as above.
                let side = aside(layout.point(at)).signum();
                let across = if dx.abs() > dy.abs() {
                    Direction::towards(0, side * dx)
                } else {
                    Direction::towards(-side * dy, 0)
                };
                if side == 0 || is_seen(turn, layout.step(at, across), sink) {
                    return true;
                }
            }
        }
        if Line::new(start, end).has_long_runs() {
            let four_way = map.rules().is_four_way();
            return View::plain(map).walk(turn, end, four_way, Some(self.jumps)).is_ok();
        }
        // From the turn, since the wall beside that is the likeliest to be in the way.
        Line::new(start, end).try_fold(turn, step).is_some()
    }
}

/// Whether a position was reached by a line from `turn`.
#[inline(always)]
fn is_seen(turn: State, state: State, sink: &impl Sink) -> bool {
    sink.known(state).is_some_and(|it| it.parent == turn && it.via < VIA_NOTHING)
}
