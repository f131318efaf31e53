//! What a walk costs: its length in each tile times that tile's weight.

use super::Frame;
use crate::{
    Point,
    map::{NavMap, Occupant, Options},
    types::vector::Vector,
};

/// The tiles' weights under one query's options. Positions are those of the lattice.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) map: &'a NavMap,
    pub(crate) frame: Frame,
    pub(super) options: &'a Options,
    /// The tiles, in order, that the query's units do not block.
    pub(super) unblocked: &'a [Point],
    /// Whether a way is being chosen, and not paid for. Penalties then count, and an edge has the
    /// weight of its heavier side, so that a walk keeps just clear of dear ground.
    is_choosing: bool,
}

impl<'a> Ground<'a> {
    pub(crate) fn new(map: &'a NavMap, options: &'a Options, unblocked: &'a [Point]) -> Self {
        Self { map, frame: Frame::new(map.geometry()), options, unblocked, is_choosing: false }
    }

    pub(super) fn for_choosing(self) -> Self {
        Self { is_choosing: true, ..self }
    }

    pub(super) fn lightest(&self) -> f64 {
        self.map.tiles().terrain.lightest().weight
    }

    /// Whether every tile has the same weight.
    pub(super) fn is_even(&self) -> bool {
        let mut occupants = self.options.occupants();
        self.map.tiles().terrain.is_uniform() && occupants.all(|it| self.extra(it.1) == 0.0)
    }

    fn extra(&self, occupant: Occupant) -> f64 {
        occupant.extra_weight + if self.is_choosing { occupant.penalty } else { 0.0 }
    }

    /// What the query adds to a tile's weight, or none if it shuts the tile.
    #[inline]
    fn added(&self, tile: Point) -> Option<f64> {
        let occupant = self.options.occupancy.as_ref().and_then(|it| it.get(tile));
        let is_blocked =
            occupant.is_some_and(|it| it.blocked) && self.unblocked.binary_search(&tile).is_err();
        (!is_blocked && self.options.area.is_none_or(|area| area.contains(tile)))
            .then(|| occupant.map_or(0.0, |it| self.extra(it)))
    }

    #[inline]
    pub(super) fn weight(&self, square: Point) -> Option<f64> {
        let tile = self.frame.tile(square)?;
        Some(self.map.tiles().weight(tile)? + self.added(tile)?)
    }

    /// The weight under a position. On an edge, the lighter tile is the one paid for.
    #[inline]
    fn weight_at(&self, at: Vector) -> Option<f64> {
        let near = Vector::new(self.frame.slack, self.frame.slack) * 2.0;
        let (first, last) = ((at - near).tile(), (at + near).tile());
        if first == last {
            return self.weight(first);
        }
        let squares = [first, last, Point::new(first.x, last.y), Point::new(last.x, first.y)];
        let weights = squares.into_iter().filter_map(|it| self.weight(it));
        weights.reduce(if self.is_choosing { f64::max } else { f64::min })
    }

    /// What a link costs, if it is there and both of its ends are open.
    pub(crate) fn link_cost(&self, [from, to]: [Point; 2]) -> Option<f64> {
        let added = |tile: Point| self.map.tiles().weight(tile).and(self.added(tile));
        added(from)?;
        Some(self.map.links().cost(from, to)? + added(to)?)
    }

    /// For a leg of which `share` is done: the weight ahead, and the share at which that tile ends.
    /// A unit that `digs` pays the map's least weight in a wall.
    #[inline]
    pub(crate) fn stretch(
        &self,
        [from, to]: [Vector; 2],
        share: f64,
        digs: bool,
    ) -> Option<(f64, f64)> {
        let (offset, slack) = (to - from, self.frame.slack);
        let at = from + offset * share;
        let to_edge = |at: f64, speed: f64| {
            let ahead = at * speed.signum();
            ((ahead + slack).floor() + 1.0 - ahead) / speed.abs()
        };
        let until = (share + to_edge(at.x, offset.x).min(to_edge(at.y, offset.y))).min(1.0);
        let weight = self.weight_at(from + offset * share.midpoint(until));
        Some((weight.or_else(|| digs.then(|| self.lightest()))?, until))
    }

    /// What a straight leg costs. It does not ask whether the leg can be walked.
    pub(crate) fn cost(&self, from: Vector, to: Vector) -> f64 {
        let (mut share, mut sum) = (0.0, 0.0);
        while share < 1.0
            && let Some((weight, until)) = self.stretch([from, to], share, true)
        {
            (share, sum) = (until, sum + weight * (until - share));
        }
        sum * from.distance(to)
    }
}
