//! Fields that see a query's other units.

use super::{Basins, Field, Flow, Terms, nearest::nearest_goal};
use crate::{
    Error, Query, Rect,
    kernel::State,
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
        Field::new(&*self.world()?, &self.options, &flow.into())
    }

    /// Makes `field` what [`field`](Self::field) would give, in the same memory. It then has this
    /// query's options in place of its own.
    ///
    /// ```
    /// # use tilepath::{Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...\n.#.\n...")?, '.');
    /// let mut field = pathfinder.query().blocked([(1, 0)]).field((2, 0))?;
    /// field.recompute(&pathfinder, (2, 0))?;
    /// assert_eq!(field.cost((0, 0)), Some(6.0));
    /// pathfinder.query().blocked([(1, 2)]).recompute(&mut field, (2, 0))?;
    /// assert_eq!(field.cost((0, 0)), Some(2.0));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`field`](Self::field).
    pub fn recompute<'g>(&self, field: &mut Field, flow: impl Into<Flow<'g>>) -> Result<(), Error> {
        field.fill(&*self.world()?, &self.options, &flow.into())
    }
}

impl Field {
    /// Gives a first move to each position that the flood passed over because of an occupant. Given
    /// basins, that is the move which comes nearest to the goal, if any comes nearer than staying.
    /// Returns the positions so led.
    pub(super) fn lead_occupants(
        &mut self,
        map: &NavMap,
        overlay: Overlay<'_>,
        limit: f64,
        mut basins: Option<(&mut Basins, &Flow<'_>)>,
    ) -> Vec<State> {
        let Some(occupancy) = overlay.occupancy else { return Vec::new() };
        let tiles = occupancy.tiles().filter(|(_, it)| it.blocked || it.ends_move);
        let covering = tiles
            .flat_map(|(tile, _)| map.geometry().around(Rect::at(tile), map.rules().size - 1, 0));
        // All are chosen before any is noted, so that none leads on through another.
        let (mut firsts, mut stays): (Vec<(Move, f64)>, Vec<State>) = Default::default();
        for at in covering.flat_map(Rect::points) {
            let view = View::new(map, Overlay { mover: Some(at), ..overlay });
            let Some(state) = view.standing(at) else { continue };
            let (known, has_cost) = (basins.as_ref(), self.costs.at(state).is_finite());
            if has_cost && known.is_none_or(|it| !it.0.shortfall.ends.contains_key(&state)) {
                continue;
            }
            let own = known.and_then(|it| nearest_goal(&view, it.1, state)).map(|it| it.0);
            let (mut least, mut best) = ((own.unwrap_or(u128::MAX), f64::NEG_INFINITY), None);
            view.moves(state, false, |step| {
                let cost = self.costs.at(step.to) + self.onward.toll(step.to) + view.price(step);
                let rank = (known.map_or(0, |it| it.0.remoteness(step.to)), cost);
                if cost.is_finite() && cost <= limit && rank < least {
                    (least, best) = (rank, Some((step, cost)));
                }
            });
            firsts.extend(best);
            stays.extend((best.is_none() && !has_cost).then_some(state));
        }
        if let Some((Basins { shortfall, .. }, flow)) = &mut basins {
            for state in stays {
                let value = shortfall.add_end(&View::plain(map), flow, state);
                self.costs.replace(state, value.filter(|&it| it <= limit).unwrap_or(f64::INFINITY));
            }
            let led = firsts.iter().map(|it| it.0.from);
            shortfall.halts = led.filter(|it| shortfall.ends.contains_key(it)).collect();
            shortfall.halts.sort_unstable();
        }
        for &(step, cost) in &firsts {
            self.costs.lead_by(step, cost, &mut self.onward);
        }
        firsts.iter().map(|it| it.0.from).collect()
    }
}
