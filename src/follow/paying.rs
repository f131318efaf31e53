//! Advancing by a cost, so that slow ground takes longer to cross.

use super::{Follower, Stop};
use crate::{Error, Pathfinder, map::View};

impl Follower {
    /// Goes as far as `cost` pays for on the map as it is now, and gives back what is left. It
    /// stops early at the end, and before a wall.
    ///
    /// A step or a link of a path costs what it does in its query's search. A walk costs its length times
    /// the weight under the unit's middle. A negative cost or NaN pays for nothing.
    ///
    /// ```
    /// # use tilepath::{Finder, Follower, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("..~")?, [('.', 1), ('~', 4)]);
    /// let mut unit = Follower::on_path(&pathfinder, &pathfinder.find_path((0, 0), (2, 0))?)?;
    /// unit.advance_by_cost(&pathfinder, 2.0)?;
    /// assert_eq!(unit.position(), [1.75, 0.5]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a weight is bad.
    pub fn advance_by_cost(&mut self, pathfinder: &Pathfinder, cost: f64) -> Result<f64, Error> {
        let world = pathfinder.world()?;
        let mut left = cost.max(0.0);
        self.fit_options(&world.map);
        while let Some(next) = self.next().filter(|_| left > 0.0) {
            let stretch = if self.radius.is_some() {
                self.stretch_of_walk(&world.map, &next)
            } else {
                let view = self.view(&world.map, self.passed().tile);
                self.price_of_leg(&view, &next).map(|price| (price, 1.0))
            };
            let Some((whole, until)) = stretch else { break };
            left = self.spend(left, whole, until);
        }
        Ok(left)
    }

    /// What the whole of the present leg of a path costs, if the rest of it can be walked.
    fn price_of_leg(&self, view: &View<'_>, next: &Stop) -> Option<f64> {
        self.price(view, &self.passed(), next).or_else(|| {
            // What has changed behind a unit that is already on the next tile does not stop it.
            let view = self.view(view.map, next.tile);
            let state = view.starting(next.tile).filter(|_| self.is_past_half_way())?;
            Some(next.offset.length() * view.weight_entered(state))
        })
    }

    /// What the leg between two stops of a path costs, with any turn into it, if it is legal.
    pub(super) fn price(&self, view: &View<'_>, from: &Stop, to: &Stop) -> Option<f64> {
        let query = self.query.as_ref().filter(|_| from.turns_into(to));
        Some(to.price(view, from.tile)? + query.map_or(0.0, |query| query.options.turn_cost))
    }
}
