//! A navigation map as one query sees it.

use super::{Layout, Line, MoveMask, NavMap, Occupancy, Occupant, Terrain};
use crate::{
    Point, Rect,
    kernel::State,
    types::{
        cost::{Cost, to_fixed},
        movement::{Direction, Directions},
    },
};

/// What one query lays over the map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overlay<'a> {
    pub(crate) occupancy: Option<&'a Occupancy>,
    /// The positions to stay among.
    pub(crate) area: Option<Rect>,
    /// Where the unit stands. Occupants under it neither block it nor stop it staying.
    pub(crate) mover: Option<Point>,
    /// Goal tiles, in order, which occupants do not block.
    pub(crate) targets: &'a [Point],
    /// A blocked position that the unit may step out of.
    pub(crate) escape: Option<Point>,
}

/// Finders read the map only through this, so they all honour a query's options alike.
#[derive(Clone, Debug)]
pub(crate) struct View<'a> {
    pub(crate) map: &'a NavMap,
    pub(crate) layout: &'a Layout,
    positions: &'a Terrain,
    masks: &'a [MoveMask],
    overlay: Overlay<'a>,
    plain: bool,
    clipped: std::cell::Cell<bool>,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(map: &'a NavMap, overlay: Overlay<'a>) -> Self {
        Self {
            map,
            layout: map.layout(),
            positions: map.positions(),
            masks: map.masks(),
            plain: overlay.occupancy.is_none()
                && overlay.area.is_none()
                && overlay.escape.is_none(),
            overlay,
            clipped: std::cell::Cell::new(false),
        }
    }

    pub(crate) fn plain(map: &'a NavMap) -> Self {
        Self::new(map, Overlay::default())
    }

    /// Whether this is the map as it is, so that the tables made from it apply.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.plain
    }

    /// Whether some move was withheld because it left the area.
    pub(crate) fn was_clipped(&self) -> bool {
        self.clipped.get()
    }

    /// The positions on the map and in the area.
    pub(crate) fn bounds(&self) -> Rect {
        self.overlay
            .area
            .map_or(self.layout.bounds(), |area| area.intersection(self.layout.bounds()))
    }

    #[inline(always)]
    pub(crate) fn mask(&self, state: State) -> MoveMask {
        let mask = self.masks[state as usize];
        if self.plain {
            return mask;
        }
        let (at, overlay) = (self.layout.point(state), &self.overlay);
        let near_occupant = overlay.occupancy.is_some_and(|occupancy| occupancy.may_be_near(at));
        if near_occupant || overlay.area.is_some() || overlay.escape.is_some() {
            self.overlaid(mask, state, near_occupant)
        } else {
            mask
        }
    }

    fn overlaid(&self, mut mask: MoveMask, state: State, near_occupant: bool) -> MoveMask {
        let at = self.layout.point(state);
        if !mask.is_open() && self.overlay.escape != Some(at) {
            return mask;
        }
        let mut rough = self.overlay.escape.is_some_and(|escape| escape.squared_distance(at) <= 2);
        if near_occupant || rough {
            let own = self.occupant(at);
            rough |= own.extra_weight > 0.0;
            let neighbours = Directions::ALL.such_that(|direction| {
                let occupant = self.occupant(direction.step_from(at));
                rough |= occupant.blocked || occupant.extra_weight > 0.0;
                !occupant.blocked && self.positions.is_open(self.layout.step(state, direction))
            });
            if own.blocked {
                return MoveMask::BLOCKED;
            } else if rough {
                mask = mask.roughened(self.map.moves_among(at, neighbours));
            }
        }
        if let Some(area) = self.overlay.area.filter(|area| !area.grown(-1, -1).contains(at)) {
            if !area.contains(at) {
                return MoveMask::BLOCKED;
            }
            let inside = Directions(mask.moves()).such_that(|to| area.contains(to.step_from(at)));
            self.clipped
                .set(self.clipped.get() || (mask.moves() ^ inside) & self.directions() != 0);
            mask = mask.roughened(inside);
        }
        mask
    }

    /// The occupants under a unit at `position`, taken together.
    pub(crate) fn occupant(&self, position: Point) -> Occupant {
        let mut all = Occupant::default();
        let Some(occupancy) =
            self.overlay.occupancy.filter(|occupancy| occupancy.may_be_near(position))
        else {
            return all;
        };
        let rules = self.map.rules();
        let mut add = |tile: Point| {
            let Some(occupant) = occupancy.get(tile) else { return };
            let is_own = self.overlay.mover.is_some_and(|mover| rules.square(mover).contains(tile));
            all.blocked |=
                occupant.blocked && !is_own && self.overlay.targets.binary_search(&tile).is_err();
            all.no_stop |= occupant.no_stop && !is_own;
            all.extra_weight = all.extra_weight.max(occupant.extra_weight);
        };
        if rules.size == 1 {
            add(position);
        } else {
            rules.square(position).points().for_each(add);
        }
        all
    }

    /// The position's number, if the unit may be there.
    pub(crate) fn standing(&self, position: Point) -> Option<State> {
        self.map.standing(position).filter(|_| {
            self.plain || self.bounds().contains(position) && !self.occupant(position).blocked
        })
    }

    /// The position's number, if a path may begin there.
    pub(crate) fn starting(&self, position: Point) -> Option<State> {
        let escape =
            || self.overlay.escape.filter(|&it| it == position && self.bounds().contains(it));
        self.standing(position).or_else(|| self.layout.state(escape()?))
    }

    /// The position's number, if a path may end there.
    pub(crate) fn stopping(&self, position: Point) -> Option<State> {
        self.standing(position).filter(|_| !self.occupant(position).no_stop)
    }

    /// The directions that the diagonal rule lets a unit step in, as bits.
    #[inline(always)]
    pub(crate) fn directions(&self) -> u8 {
        self.map.rules().diagonal.directions().0
    }

    /// The directions of the neighbours from which a step leads here.
    #[inline]
    pub(crate) fn moves_into(&self, state: State, mask: MoveMask) -> Directions {
        if !mask.is_rough() {
            return Directions(mask.moves() & self.directions());
        }
        let leads_here =
            |to: Direction| self.mask(self.layout.step(state, to)).allows(to.opposite());
        Directions(Directions(self.directions()).such_that(leads_here))
    }

    #[inline(always)]
    fn extra_weight(&self, state: State) -> f64 {
        if self.overlay.occupancy.is_none() {
            0.0
        } else {
            self.occupant(self.layout.point(state)).extra_weight
        }
    }

    #[inline]
    pub(crate) fn weight(&self, state: State) -> f64 {
        self.positions.class(state).weight + self.extra_weight(state)
    }

    /// The costs of a straight and a diagonal step from a position that is not rough.
    #[inline(always)]
    pub(crate) fn even_costs(&self, state: State) -> [Cost; 2] {
        self.positions.class(state).costs
    }

    /// The cost of a step in this direction onto `to`.
    #[inline(always)]
    pub(crate) fn step_cost(&self, to: State, direction: Direction) -> Cost {
        let side = usize::from(direction.is_diagonal());
        if self.overlay.occupancy.is_some() && self.extra_weight(to) > 0.0 {
            self.map.rules().diagonal_length.step_costs(self.weight(to))[side]
        } else {
            self.positions.class(to).costs[side]
        }
    }

    /// Calls `take` with the far end and cost of each usable passage out of a linked position or, if
    /// `inward`, into it.
    pub(crate) fn passages(&self, state: State, inward: bool, mut take: impl FnMut(State, Cost)) {
        for (end, cost) in self.map.links().passages_at(self.layout.point(state), inward) {
            if let Some(end) = self.standing(end) {
                take(end, to_fixed(cost + self.extra_weight(if inward { state } else { end })));
            } else if self.map.standing(end).is_some() && !self.bounds().contains(end) {
                self.clipped.set(true);
            }
        }
    }

    /// The cost of the passage between two positions, if there is one and it is usable.
    pub(crate) fn passage_cost(&self, from: Point, to: Point) -> Option<f64> {
        self.standing(from)?;
        Some(self.map.links().cost(from, to)? + self.extra_weight(self.standing(to)?))
    }

    /// Walks straight from a position towards `to`, passing corners in two steps if `four_way`.
    /// Gives the steps taken and the sum of the weights entered or, if the way is barred, the
    /// steps that were possible.
    pub(crate) fn walk(
        &self,
        from: State,
        to: Point,
        four_way: bool,
    ) -> Result<(usize, f64), usize> {
        let line = Line::new(self.layout.point(from), to);
        let (mut at, mut steps, mut weights) = (from, 0, 0.0);
        let mut take = |mask: MoveMask, at: State, direction: Direction| {
            if mask.moves() & self.directions() & direction.bit() == 0 {
                return Err(steps);
            }
            steps += 1;
            Ok(self.layout.step(at, direction))
        };
        if self.plain && !four_way && self.positions.is_uniform() {
            // Theta* spends most of its time here.
            for direction in line {
                at = take(self.masks[at as usize], at, direction)?;
            }
            return Ok((steps, steps as f64 * self.weight(at)));
        }
        for direction in line {
            let mut mask = self.mask(at);
            let mut last_part = direction;
            if four_way && direction.is_diagonal() {
                let first_part;
                [first_part, last_part] = direction.parts();
                at = take(
                    if mask.allows(direction) { mask } else { MoveMask::BLOCKED },
                    at,
                    first_part,
                )?;
                (mask, weights) = (self.mask(at), weights + self.weight(at));
            }
            at = take(mask, at, last_part)?;
            weights += self.weight(at);
        }
        Ok((steps, weights))
    }
}
