//! A unit's speed.

use serde::{Deserialize, Serialize};

use super::{Crowd, Unit};
use crate::{
    Error,
    kernel::State,
    limits::{MAX_LINK_COST, check_number},
    map::View,
};

/// Slower, and a unit would take more than ten million turns over the heaviest tile.
const LEAST_SPEED: f64 = 0.001;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pace {
    /// The cost that it pays off in a turn. With none, every move takes one.
    pub(super) speed: Option<f64>,
    /// What it has yet to pay for its last move. Below zero, it has part of a turn in hand.
    pub(super) debt: f64,
}

impl Pace {
    /// For one that has been loaded.
    pub(super) fn check(self) -> Result<(), Error> {
        check_speed(self.speed)?;
        let most = self.speed.map_or(0.0, |_| f64::MAX);
        check_number("what a unit has yet to pay", self.debt, -most, most)
    }

    /// Settles a turn in which it stayed where it was.
    pub(super) fn wait(&mut self) {
        self.debt = self.speed.filter(|_| self.is_busy()).map_or(0.0, |speed| self.debt - speed);
    }

    pub(super) fn is_busy(self) -> bool {
        self.debt > 1e-9
    }

    /// Settles a turn in which it went from one position to another, or stayed.
    #[inline]
    pub(super) fn pay(&mut self, view: &View<'_>, from: State, to: State) {
        let Some(speed) = self.speed else { return };
        if from == to {
            return self.wait();
        }
        let mut price = f64::MAX;
        view.moves(from, false, |step| {
            if step.to == to {
                price = price.min(view.price(step));
            }
        });
        // It makes one move a turn at most, and cannot save what a cheap one leaves over.
        self.debt = (self.debt + price - speed).max(self.debt.min(0.0));
    }
}

fn check_speed(speed: Option<f64>) -> Result<(), Error> {
    speed.map_or(Ok(()), |it| check_number("a unit's speed", it, LEAST_SPEED, MAX_LINK_COST))
}

impl Crowd {
    /// Gives a unit the cost that it can pay in a turn, so that a move takes its cost divided by
    /// the speed. The unit moves at once, and is [busy](Self::is_busy) for the rest of that time.
    ///
    /// No unit makes more than one move in a turn, so give the fastest a speed near the weight of
    /// the lightest ground. With none, which is the default, every move takes one turn.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii(".~.")?, [('.', 1), ('~', 3)]);
    /// let mut crowd = Crowd::new(0);
    /// let cart = crowd.add(&pathfinder, (0, 0))?;
    /// crowd.set_goal(cart, (2, 0))?;
    /// crowd.set_speed(cart, Some(1.0))?;
    /// assert_eq!([(); 4].map(|()| crowd.step(&pathfinder)), [Ok(1), Ok(0), Ok(0), Ok(1)]);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the unit is not in the crowd, or the speed is not from 0.001 to 1,000,000.
    pub fn set_speed(&mut self, unit: Unit, speed: Option<f64>) -> Result<(), Error> {
        check_speed(speed)?;
        let pace = &mut self.member_mut(unit)?.pace;
        (pace.speed, pace.debt) = (speed, speed.map_or(0.0, |speed| pace.debt.max(-speed)));
        Ok(())
    }

    /// A unit's [speed](Self::set_speed).
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn speed(&self, unit: Unit) -> Result<Option<f64>, Error> {
        Ok(self.member(unit)?.pace.speed)
    }

    /// Whether a unit is still paying for its last move, so that in the next turn it will neither
    /// walk nor give way.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn is_busy(&self, unit: Unit) -> Result<bool, Error> {
        Ok(self.member(unit)?.pace.is_busy())
    }
}
