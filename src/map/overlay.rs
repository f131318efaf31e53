//! What one query lays over the map: other units, an area to keep to, and a blocked start.

use super::{MoveMask, Occupancy, Occupant, View};
use crate::{
    Point, Rect,
    kernel::State,
    types::movement::{Direction, Directions},
};

/// What one query lays over the map.
#[derive(Clone, Copy, Debug, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is an option of its own")]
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
    /// Whether it may then go on through blocked positions, until it comes out.
    pub(crate) digs: bool,
    /// Whether the moves out of a zone of control stay, for a search that spans several turns.
    pub(crate) leaves_zones: bool,
    /// Whether penalties count as weight. They do when a way is chosen, and not when it is paid for.
    pub(crate) adds_penalties: bool,
    /// The [heading](super::Plane::heading) that the unit starts with.
    pub(crate) facing: Option<Direction>,
}

impl View<'_> {
    /// The mask of a position that the overlay may change.
    pub(super) fn overlaid(
        &self,
        mut mask: MoveMask,
        state: State,
        near_occupant: bool,
    ) -> MoveMask {
        let (at, layout) = (self.layout.point(state), self.layout);
        if let Some(moves) = self.way_out.as_ref().and_then(|escape| escape.moves(state)) {
            return mask.irregular(moves);
        } else if !mask.is_open() && self.overlay.escape != Some(at) {
            return mask;
        }
        let plane = self.map.geometry().plane(at);
        let mut rough =
            self.overlay.escape.is_some_and(|escape| plane.squared_distance(escape, at) <= 2);
        if near_occupant || rough {
            let own = self.occupant(at);
            rough |= own.extra_weight > 0.0 || own.ends_move;
            let neighbours = Directions::ALL.such_that(|direction| {
                let occupant = self.occupant(plane.step(at, direction));
                rough |= occupant.blocked || occupant.extra_weight > 0.0 || occupant.ends_move;
                !occupant.blocked && self.positions.is_open(layout.neighbour(state, direction))
            });
            if own.blocked {
                return MoveMask::BLOCKED;
            } else if rough {
                let moves =
                    if self.is_held(at, own) { 0 } else { self.map.moves_among(state, neighbours) };
                let is_regular = mask.is_open() || self.map.is_regular();
                mask = if is_regular { mask.roughened(moves) } else { mask.irregular(moves) };
            }
        }
        if self.way_out.as_ref().is_some_and(|escape| escape.exits.binary_search(&state).is_ok()) {
            mask = mask.irregular(mask.moves());
        }
        let is_near_edge = |area: Rect| {
            let reach = plane.tiling.reach();
            mask.is_irregular() && self.map.wraps() || !area.grown(-reach, -reach).contains(at)
        };
        if self.overlay.area.is_some_and(is_near_edge) {
            if !self.is_in_area(at) {
                return MoveMask::BLOCKED;
            }
            let inside =
                Directions(mask.moves()).such_that(|to| self.is_in_area(plane.step(at, to)));
            self.clipped
                .set(self.clipped.get() || (mask.moves() ^ inside) & self.directions() != 0);
            mask = mask.roughened(inside);
        }
        mask
    }

    /// Whether a unit that has come to `position`, where this is under it, can go no further.
    fn is_held(&self, position: Point, under: Occupant) -> bool {
        under.ends_move && !self.overlay.leaves_zones && self.overlay.mover != Some(position)
    }

    /// Whether a move that comes to `position` must end there, in a zone of control.
    pub(crate) fn is_held_at(&self, position: Point) -> bool {
        self.is_held(position, self.occupant(position))
    }

    /// The occupants under a unit at `position`, taken together.
    pub(crate) fn occupant(&self, position: Point) -> Occupant {
        let mut all = Occupant::default();
        let Some(occupancy) =
            self.overlay.occupancy.filter(|occupancy| occupancy.may_be_near(position))
        else {
            return all;
        };
        let (rules, geometry) = (self.map.rules(), self.map.geometry());
        let mut add = |tile: Point| {
            let Some(occupant) = occupancy.get(tile) else { return };
            let is_own = self.overlay.mover.is_some_and(|mover| {
                geometry.floor(mover) == geometry.floor(tile)
                    && geometry.plane(mover).is_in(rules.square(mover), tile)
            });
            all.blocked |=
                occupant.blocked && !is_own && self.overlay.targets.binary_search(&tile).is_err();
            all.no_stop |= occupant.no_stop && !is_own;
            all.ends_move |= occupant.ends_move;
            let penalty = if self.overlay.adds_penalties { occupant.penalty } else { 0.0 };
            all.extra_weight = all.extra_weight.max(occupant.extra_weight + penalty);
        };
        if rules.size == 1 {
            add(position);
        } else {
            let plane = geometry.plane(position);
            rules.square(position).points().for_each(|tile| add(plane.fold(tile)));
        }
        all
    }
}
