//! Fields that see a query's other units.

use super::{Field, Flow, Terms};
use crate::{
    Error, Query, Rect,
    map::{Move, NavMap, Overlay, View},
};

impl Query<'_> {
    /// As [`Pathfinder::field`](crate::Pathfinder::field), with this query's tiles, rectangle,
    /// greatest cost and [`nearest`](Flow::nearest).
    ///
    /// No way leads through a [`blocked`](Self::blocked) tile or a
    /// [zone of control](Self::zones_of_control), but each has a way off it, so you can list the
    /// units that follow the field. Leave out those larger than a tile: they would block themselves.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("....")?, '.');
    /// let field = pathfinder.query().blocked([(1, 0)]).field((3, 0))?;
    /// assert_eq!((field.cost((0, 0)), field.cost((1, 0))), (None, Some(2.0)));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Pathfinder::field`](crate::Pathfinder::field). A field has no start and one way on from
    /// each position, so a turn cost, a limit on expansions and a blocked start are refused.
    pub fn field<'g>(&self, flow: impl Into<Flow<'g>>) -> Result<Field, Error> {
        self.field_for(&flow.into())
    }

    fn field_for(&self, flow: &Flow<'_>) -> Result<Field, Error> {
        let (world, options) = (self.world()?, &self.options);
        let unfit = [
            (options.turn_cost > 0.0, "turn_cost", "one way on from each position"),
            (options.max_expansions.is_some(), "max_expansions", "a greatest cost instead"),
            (options.has_ruler, "ruler", "no start"),
            (options.digs_out, "dig_out", "no start"),
            (options.leaves_blocked_start, "leave_blocked_start", "no start"),
        ];
        match unfit.into_iter().find(|option| option.0) {
            Some((_, name, reason)) => Err(Error::Unsupported(format!(
                "{name} cannot be used with a field, which has {reason}"
            ))),
            None => Field::new(&world, options, flow),
        }
    }
}

impl Field {
    /// Gives a first move to each position that the flood passed over because of an occupant.
    pub(super) fn lead_occupants(&mut self, map: &NavMap, overlay: Overlay<'_>, limit: f64) {
        let Some(occupancy) = overlay.occupancy else { return };
        let tiles = occupancy.tiles().filter(|(_, it)| it.blocked || it.ends_move);
        let covering = tiles
            .flat_map(|(tile, _)| map.geometry().around(Rect::at(tile), map.rules().size - 1, 0));
        // All are chosen before any is noted, so that none leads on through another.
        let mut firsts: Vec<(Move, f64)> = Vec::new();
        for at in covering.flat_map(Rect::points).filter(|&at| self.costs.reached(at).is_none()) {
            let view = View::new(map, Overlay { mover: Some(at), ..overlay });
            let (Some(state), mut best) = (view.standing(at), None) else { continue };
            view.moves(state, false, |step| {
                let cost = self.costs.at(step.to) + self.onward.toll(step.to) + view.price(step);
                if cost.is_finite() && cost <= limit && best.is_none_or(|(_, least)| cost < least) {
                    best = Some((step, cost));
                }
            });
            firsts.extend(best);
        }
        for (step, cost) in firsts {
            self.costs.lead_by(step, cost, &mut self.onward);
        }
    }
}
