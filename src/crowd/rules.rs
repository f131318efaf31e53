//! A unit's own rules of movement, and its right of way.

use super::{Crowd, route::Route};
use crate::{Error, Unit, limits::check_number};

impl Crowd {
    /// Has a unit move by the pathfinder with this index in the list that
    /// [`step_with`](Self::step_with) is given. The default is 0. Give that same pathfinder to
    /// [`add`](Self::add), [`place`](Self::place) and [`set_size`](Self::set_size) for this unit.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Grid, Pathfinder, Status};
    /// let grid = Grid::from_ascii(".+.\n.#.")?;
    /// let [guests, staff] = [".", ".+"].map(|floor| Pathfinder::new(Finder::AStar, &grid, floor));
    /// let mut crowd = Crowd::new(0);
    /// let (clerk, guest) = (crowd.add(&staff, (0, 0))?, crowd.add(&guests, (0, 1))?);
    /// crowd.set_rules(clerk, 1)?;
    /// crowd.set_all_goals((2, 1));
    /// crowd.step_with(&[&guests, &staff])?;
    /// assert_eq!((crowd.status(clerk)?, crowd.status(guest)?), (Status::Moving, Status::CutOff));
    /// assert_eq!(crowd.rules(clerk)?, 1);
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the unit is not in the crowd, or the index is more than 255.
    pub fn set_rules(&mut self, unit: Unit, index: usize) -> Result<(), Error> {
        check_number("the index of a unit's rules", index as f64, 0.0, u8::MAX.into())?;
        self.change(unit, |member| {
            let before = std::mem::replace(&mut member.rules, index as u8);
            if before == member.rules { Route::default() } else { member.start_afresh() }
        })
    }

    /// The index of a unit's [rules](Self::set_rules).
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn rules(&self, unit: Unit) -> Result<usize, Error> {
        Ok(self.member(unit)?.rules.into())
    }

    /// Gives a unit the right of way over those with a lower priority. The default is 0. It still
    /// gives way where that is the only way past, and once it has arrived.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...\n#.#\n...")?, '.');
    /// let mut crowd = Crowd::new(0);
    /// let [guest, medic] = [crowd.add(&pathfinder, (0, 0))?, crowd.add(&pathfinder, (2, 0))?];
    /// crowd.set_priority(medic, 1)?;
    /// crowd.set_goal(guest, (0, 2))?;
    /// crowd.set_goal(medic, (2, 2))?;
    /// crowd.step(&pathfinder)?;
    /// assert_eq!((crowd.unit_at((1, 0)), crowd.priority(medic)?), (Some(medic), 1));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn set_priority(&mut self, unit: Unit, priority: i32) -> Result<(), Error> {
        self.member_mut(unit)?.priority = priority;
        Ok(())
    }

    /// A unit's [priority](Self::set_priority).
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn priority(&self, unit: Unit) -> Result<i32, Error> {
        Ok(self.member(unit)?.priority)
    }
}
