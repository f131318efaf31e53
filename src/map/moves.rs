//! The one rule for where a move leads and what it costs.
//!
//! A step costs its length times the weight entered, plus whatever the two tiles add. Fields,
//! crowds and tables must take their moves from here, which is right under every tiling,
//! wrapping, floors and step costs. A quicker way is sound only at a position that
//! [has only plain steps](MoveMask::has_only_plain_steps).

use super::{Line, MoveMask, Occupancy, VIA_LINK, View, tables::Jumps};
use crate::{
    Point, Rect,
    kernel::State,
    types::{
        cost::{Cost, to_fixed},
        movement::{Direction, Directions},
    },
};

/// A step or a passage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) from: State,
    pub(crate) to: State,
    /// The number of the step's direction, or [`VIA_LINK`].
    pub(crate) via: u8,
}

impl View<'_> {
    /// Calls `take` with each legal move out of a position or, if `inward`, into it.
    #[inline]
    pub(crate) fn moves(&self, state: State, inward: bool, mut take: impl FnMut(Move)) {
        let mask = self.mask(state);
        let steps = if inward {
            self.moves_into(state, mask)
        } else {
            Directions(mask.moves() & self.directions())
        };
        let mut between = |end: State, via: u8| {
            take(if inward {
                Move { from: end, to: state, via }
            } else {
                Move { from: state, to: end, via }
            });
        };
        for direction in steps {
            let via = if inward { direction.opposite() } else { direction };
            between(self.layout.neighbour(state, direction), via.number());
        }
        if mask.is_linked() {
            self.passages(state, inward, |end, _| between(end, VIA_LINK));
        }
    }

    /// What a legal move costs, as a path reports it.
    #[inline]
    pub(crate) fn price(&self, Move { from, to, via }: Move) -> f64 {
        if via == VIA_LINK {
            let cost = self.map.links().cost(self.layout.point(from), self.layout.point(to));
            return cost.unwrap_or(0.0) + self.extra_weight(to);
        }
        let direction = Direction::from_number(via);
        self.weight_entered(to) * self.step_length(direction) + self.step_extra(from, direction)
    }

    /// The same in fixed point, as a search counts it.
    #[inline]
    pub(crate) fn cost(&self, step: Move) -> Cost {
        if step.via == VIA_LINK {
            return to_fixed(self.price(step));
        }
        let direction = Direction::from_number(step.via);
        let entering = if self.is_buried(step.to) {
            self.map.positions().lightest().costs[usize::from(direction.is_diagonal())]
        } else {
            self.step_cost(step.to, direction)
        };
        let extra = self.step_extra(step.from, direction);
        if extra > 0.0 { entering + to_fixed(extra) } else { entering }
    }

    #[inline]
    pub(crate) fn step_length(&self, direction: Direction) -> f64 {
        if direction.is_diagonal() { self.map.rules().diagonal_length.exact } else { 1.0 }
    }

    /// The number of a move's [heading](super::Plane::heading), or [`VIA_LINK`]. Of equally cheap
    /// moves, a way that always takes the lowest turns only once on open ground.
    #[inline]
    pub(crate) fn heading(&self, step: Move) -> u8 {
        if step.via == VIA_LINK || self.map.tiling().has_corners() {
            return step.via;
        }
        let at = self.layout.point(step.from);
        self.map.geometry().whole.heading(at, Direction::from_number(step.via)).number()
    }

    /// A step out of a wall adds nothing, since the user's closure is asked only about open tiles.
    #[inline]
    fn step_extra(&self, from: State, direction: Direction) -> f64 {
        self.map
            .step_costs()
            .filter(|_| !self.is_buried(from))
            .map_or(0.0, |costs| costs.extra(from, direction))
    }

    /// A unit that digs its way out pays the map's least weight for each blocked position.
    #[inline]
    pub(crate) fn weight_entered(&self, state: State) -> f64 {
        if self.is_buried(state) {
            self.map.positions().lightest().weight
        } else {
            self.weight(state)
        }
    }

    /// The price of walking straight from a position to `to` or, if the way is barred, the steps
    /// that were possible. It is the line's length times the mean weight entered, plus whatever
    /// each pair of tiles adds. If `four_way`, corners are passed in two steps. `jumps` only
    /// makes a long line quicker.
    pub(crate) fn line_price(
        &self,
        from: State,
        to: Point,
        four_way: bool,
        jumps: Option<&Jumps>,
    ) -> Result<f64, usize> {
        let start = self.layout.point(from);
        let plane = self.map.geometry().plane(start);
        let (mut extras, mut at) = (0.0, from);
        let (steps, weights) = if self.is_regular() {
            self.walk(from, to, four_way, jumps)?
        } else {
            let (mut steps, mut weights) = (0, 0.0);
            for direction in plane.line(start, to, false) {
                let is_split = four_way && direction.is_diagonal();
                let parts = if is_split { direction.parts() } else { [direction; 2] };
                let passes_corner = self.mask(at).allows(direction);
                for part in parts.into_iter().take(1 + usize::from(is_split)) {
                    if !passes_corner || self.mask(at).moves() & self.directions() & part.bit() == 0
                    {
                        return Err(steps);
                    }
                    extras += self.step_extra(at, part);
                    at = self.layout.neighbour(at, part);
                    (steps, weights) = (steps + 1, weights + self.weight_entered(at));
                }
            }
            if self.layout.point(at) != to {
                return Err(steps.saturating_sub(1));
            }
            (steps, weights)
        };
        let (dx, dy) = plane.offset(start, to);
        Ok(extras
            + if dx == 0 || dy == 0 || !plane.tiling.has_corners() {
                weights
            } else if dx.abs() == dy.abs() && !four_way {
                weights * self.map.rules().diagonal_length.exact
            } else {
                plane.distance(start, to) * weights / steps as f64
            })
    }

    /// Walks straight from a position towards `to`, passing corners in two steps if `four_way`.
    /// Gives the steps taken and the sum of the weights entered or, if the way is barred, the
    /// steps that were possible. Only for a [regular](Self::is_regular) view.
    pub(crate) fn walk(
        &self,
        from: State,
        to: Point,
        four_way: bool,
        jumps: Option<&Jumps>,
    ) -> Result<(usize, f64), usize> {
        let mut line = Line::new(self.layout.point(from), to);
        let (mut at, mut steps, mut weights) = (from, 0, 0.0);
        let take = |mask: MoveMask, at: State, direction: Direction, steps: &mut usize| {
            if mask.moves() & self.directions() & direction.bit() == 0 {
                return Err(*steps);
            }
            *steps += 1;
            Ok(self.layout.step(at, direction))
        };
        let jumps = jumps.filter(|_| line.has_long_runs());
        let is_even = self.is_plain() && !four_way && self.map.positions().is_uniform();
        if is_even && jumps.is_none() {
            for direction in line {
                at = take(self.map.mask(at), at, direction, &mut steps)?;
            }
            return Ok((steps, steps as f64 * self.weight(at)));
        }
        while let Some(direction) = line.next() {
            let mut mask = self.mask(at);
            let mut last_part = direction;
            if four_way && direction.is_diagonal() {
                let first_part;
                [first_part, last_part] = direction.parts();
                let passable = if mask.allows(direction) { mask } else { MoveMask::BLOCKED };
                at = take(passable, at, first_part, &mut steps)?;
                (mask, weights) = (self.mask(at), weights + self.weight(at));
            }
            at = take(mask, at, last_part, &mut steps)?;
            weights += self.weight(at);
            let Some(jumps) = jumps else { continue };
            line.pass_run(|direction, most| {
                let count = self.even_run(jumps, at, direction, most);
                at = self.layout.leap(at, direction, count);
                steps += count as usize;
                weights += f64::from(count) * self.weight(at);
                count
            });
        }
        Ok((steps, if is_even { steps as f64 * self.weight(at) } else { weights }))
    }

    /// How many steps straight on, fewer than `most`, are sure to be legal and of one weight.
    fn even_run(&self, jumps: &Jumps, from: State, direction: Direction, most: u32) -> u32 {
        let occupants = self.overlay.occupancy.map_or(0, Occupancy::len);
        if !self.map.mask(from).allows(direction) || occupants > most as usize / 4 {
            return 0;
        }
        let ((column, row), at) = (self.layout.column_and_row(from), self.layout.point(from));
        let mut count = jumps.run_within(jumps.bit(direction, column, row), most) - 1;
        let (dx, dy) = direction.delta();
        for (tile, _) in self.overlay.occupancy.into_iter().flat_map(Occupancy::tiles) {
            let run = Rect::between(at, at.shifted(dx * count as i32, dy * count as i32));
            let near = Rect::at(tile).grown(self.map.rules().size, 1).intersection(run);
            if !near.is_empty() {
                let (dx, dy) = at.delta(near.nearest(at));
                count = ((dx + dy).unsigned_abs() as u32).saturating_sub(1);
            }
        }
        count
    }
}
