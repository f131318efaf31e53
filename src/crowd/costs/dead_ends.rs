//! Corridors that end in a wall. Each is found when a unit first comes to it.

use rustc_hash::FxHashMap;

use super::Moves;
use crate::kernel::State;

/// For each position with at most two moves that has been looked at, its [depth](Moves::depth).
pub(super) type DeadEnds = FxHashMap<State, u32>;

impl Moves<'_> {
    /// How many moves a position is from the junction at the mouth of its dead end, or zero if it
    /// is not in one. A corridor with a one-way move is not counted.
    #[inline]
    pub(in crate::crowd) fn depth(&self, state: State) -> u32 {
        if self.count(state) > 2 {
            return 0;
        }
        let known = self.dead_ends.borrow().get(&state).copied();
        known.unwrap_or_else(|| self.find_depth(state))
    }

    /// A corridor position's neighbours, if it has one or two and the moves to them go both ways.
    fn corridor(&self, state: State) -> Option<[Option<State>; 2]> {
        if self.count(state) > 2 {
            return None;
        }
        let (mut sides, mut is_two_way) = ([None; 2], true);
        self.view.moves(state, false, |step| {
            sides = [Some(step.to), sides[0]];
            is_two_way &= step.to != state && self.allows(step.to, state);
        });
        self.view.moves(state, true, |step| is_two_way &= sides.contains(&Some(step.from)));
        (is_two_way && sides[0] != sides[1]).then_some(sides)
    }

    #[cold]
    fn find_depth(&self, state: State) -> u32 {
        let (mut line, mut is_shut) = (vec![state], [false; 2]);
        for (side, mut next) in self.corridor(state).into_iter().flatten().enumerate() {
            let mut back = state;
            line.reverse();
            while let Some((at, sides)) =
                next.filter(|&it| it != state).and_then(|it| Some((it, self.corridor(it)?)))
            {
                line.push(at);
                (next, back) = (sides.into_iter().flatten().find(|&it| it != back), at);
            }
            is_shut[side] = next.is_none();
        }
        // The line now runs from the end of the first side to the end of the second.
        if is_shut[0] {
            line.reverse();
        }
        let (mut depths, is_dead_end) = (self.dead_ends.borrow_mut(), is_shut[0] != is_shut[1]);
        depths.extend(line.into_iter().zip((1..).map(|depth| if is_dead_end { depth } else { 0 })));
        depths[&state]
    }
}
