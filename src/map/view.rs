//! A navigation map as one query sees it.

use std::rc::Rc;

use super::{Escape, Layout, MoveMask, NavMap, Overlay, Terrain};
use crate::{
    Point, Rect,
    kernel::State,
    types::{
        cost::{Cost, to_fixed},
        movement::{Direction, Directions},
    },
};

/// Finders read the map only through this, so they all honour a query's options alike.
#[derive(Clone, Debug)]
pub(crate) struct View<'a> {
    pub(crate) map: &'a NavMap,
    pub(crate) layout: &'a Layout,
    pub(super) positions: &'a Terrain,
    masks: &'a [MoveMask],
    pub(super) overlay: Overlay<'a>,
    pub(super) way_out: Option<Rc<Escape>>,
    plain: bool,
    pub(super) clipped: std::cell::Cell<bool>,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(map: &'a NavMap, overlay: Overlay<'a>) -> Self {
        let mut view = Self {
            map,
            way_out: None,
            layout: map.layout(),
            positions: map.positions(),
            masks: map.masks(),
            plain: overlay.occupancy.is_none()
                && overlay.area.is_none()
                && overlay.escape.is_none(),
            overlay,
            clipped: std::cell::Cell::new(false),
        };
        if overlay.digs {
            view.find_way_out();
        }
        view
    }

    #[cold]
    fn find_way_out(&mut self) {
        let allowed = |at: Point| self.is_in_area(at) && !self.occupant(at).blocked;
        let start = self.overlay.escape.and_then(|start| self.layout.state(start));
        self.way_out = start.map(|start| Rc::new(Escape::new(self.map, start, allowed)));
    }

    /// The open positions that a unit comes to first from where it may start.
    pub(crate) fn exits(&self, start: State) -> Vec<State> {
        let steps = Directions(self.mask(start).moves() & self.directions());
        match &self.way_out {
            Some(escape) => escape.exits.clone(),
            None => steps.map(|direction| self.layout.neighbour(start, direction)).collect(),
        }
    }

    /// Whether this is a blocked position that the unit may be leaving.
    #[inline]
    pub(super) fn is_buried(&self, state: State) -> bool {
        self.overlay.escape.is_some() && !self.masks[state as usize].is_open()
    }

    /// Whether no position is [irregular](MoveMask::is_irregular).
    #[inline]
    pub(crate) fn is_regular(&self) -> bool {
        self.map.is_regular() && self.way_out.is_none()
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

    /// The same view, with no memory of that.
    pub(crate) fn unclipped(&self) -> Self {
        Self { clipped: false.into(), ..self.clone() }
    }

    /// The same view for choosing a way, in which penalties count, or for paying for one.
    #[inline]
    pub(crate) fn with_penalties(mut self, adds_penalties: bool) -> Self {
        self.overlay.adds_penalties = adds_penalties;
        self
    }

    #[inline]
    pub(crate) fn adds_penalties(&self) -> bool {
        self.overlay.adds_penalties
    }

    /// The [heading](super::Plane::heading) that the unit starts with.
    #[inline]
    pub(crate) fn facing(&self) -> Option<Direction> {
        self.overlay.facing
    }

    pub(crate) fn with_facing(mut self, facing: Option<Direction>) -> Self {
        self.overlay.facing = facing;
        self
    }

    /// Whether a straight leg from the start begins with a turn.
    pub(crate) fn turns_at_first(&self, from: Point, to: Point) -> bool {
        self.overlay.facing.is_some_and(|facing| {
            let plane = self.map.geometry().plane(from);
            let (dx, dy) = plane.offset(from, to);
            let is_one_way = plane.tiling.is_axis((dx, dy)) || dx.abs() == dy.abs();
            !is_one_way || Direction::towards(dx, dy) != facing
        })
    }

    /// A rectangle of the map that holds every position in the area.
    pub(crate) fn bounds(&self) -> Rect {
        let area = self.overlay.area.filter(|_| !self.map.wraps());
        area.map_or(self.layout.bounds(), |area| area.intersection(self.layout.bounds()))
    }

    /// Whether a position on the map is in the area, which may reach across the seam.
    #[inline]
    pub(crate) fn is_in_area(&self, at: Point) -> bool {
        self.overlay.area.is_none_or(|area| {
            let plane = self.map.geometry().plane(at);
            let bounds = self.layout.bounds();
            // An area reaches across the seam of its own floors only.
            let floors = Rect { min: bounds.nearest(area.min), max: bounds.nearest(area.max) };
            area.contains(at)
                || plane.is_in(area, at) && !floors.intersection(plane.bounds).is_empty()
        })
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

    /// The position's number, if the unit may be there.
    pub(crate) fn standing(&self, position: Point) -> Option<State> {
        self.map
            .standing(position)
            .filter(|_| self.plain || self.is_in_area(position) && !self.occupant(position).blocked)
    }

    /// The position's number, if a path may begin there.
    pub(crate) fn starting(&self, position: Point) -> Option<State> {
        let escape = || self.overlay.escape.filter(|&it| it == position && self.is_in_area(it));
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
            |to: Direction| self.mask(self.layout.neighbour(state, to)).allows(to.opposite());
        Directions(Directions(self.directions()).such_that(leads_here))
    }

    #[inline(always)]
    pub(super) fn extra_weight(&self, state: State) -> f64 {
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

    /// The cost of a step in this direction onto `to`, from a position that is not irregular.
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
        let at = self.layout.point(state);
        for (far, cost) in self.map.links().passages_at(at, inward) {
            let entrance = if inward { far } else { at };
            if self.is_held_at(entrance) {
                continue;
            }
            if let Some(end) = self.standing(far) {
                take(end, to_fixed(cost + self.extra_weight(if inward { state } else { end })));
            } else if self.map.standing(far).is_some() && !self.is_in_area(far) {
                self.clipped.set(true);
            }
        }
    }

    /// The cost of the passage between two positions, if there is one and it is usable.
    pub(crate) fn passage_cost(&self, from: Point, to: Point) -> Option<f64> {
        self.standing(from).filter(|_| !self.is_held_at(from))?;
        Some(self.map.links().cost(from, to)? + self.extra_weight(self.standing(to)?))
    }
}
