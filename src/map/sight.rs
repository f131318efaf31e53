//! Passing from tile to tile: the corner rule, thin walls, and line of sight.

use super::{Line, Links};
use crate::{Diagonal, Point, types::movement::Direction};

/// What can be passed, by a unit or by its gaze.
pub(crate) struct Passability<'a, F> {
    pub(crate) rule: Diagonal,
    /// None where thin walls are already part of `is_open`.
    pub(crate) walls: Option<&'a Links>,
    pub(crate) is_open: F,
}

impl<F: Fn(Point) -> bool> Passability<'_, F> {
    /// Whether a step gets past the corner or thin wall on its way, whatever is at its ends.
    pub(crate) fn passes(&self, from: Point, direction: Direction) -> bool {
        let to = direction.step_from(from);
        let unwalled = |a: Point, b: Point| !self.walls.is_some_and(|links| links.has_wall(a, b));
        if !direction.is_diagonal() {
            return unwalled(from, to);
        }
        let (mut unwalled_sides, mut open_sides) = (0, 0);
        for side in direction.parts().map(|part| part.step_from(from)) {
            if unwalled(from, side) && unwalled(side, to) {
                unwalled_sides += 1;
                open_sides += u8::from((self.is_open)(side));
            }
        }
        // Even tunnelling does not get through an unbroken thin wall.
        unwalled_sides > 0 && open_sides >= self.rule.sides_needed()
    }

    /// Whether the line between two tiles is clear, whatever is at its ends.
    pub(crate) fn sees(&self, from: Point, to: Point) -> bool {
        let mut at = from;
        Line::new(from, to).all(|direction| {
            let passed = self.passes(at, direction);
            at = direction.step_from(at);
            passed && (at == to || (self.is_open)(at))
        })
    }
}
