//! A unit's size and speed, and where it can stand.

use super::{Crowd, Member, Unit, guide::Guide};
use crate::{
    Error, Pathfinder, Point, Rect, Wrap,
    kernel::State,
    limits::{MAX_CROWD_UNIT_SIZE, MAX_LINK_COST, check_number},
    map::{Layout, Plane, View},
    world::World,
};

/// Slower, and a unit would take more than ten million turns over the heaviest tile.
const LEAST_SPEED: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Body {
    pub(super) size: u8,
    /// The cost that it pays off in a turn. With none, every move takes one.
    pub(super) speed: Option<f64>,
    /// What it has yet to pay for its last move. Below zero, it has part of a turn in hand.
    pub(super) debt: f64,
    /// If it stands astride a seam, the bounds that its tiles wrap round.
    pub(super) seam: Option<Rect>,
}

impl Body {
    pub(super) const PLAIN: Self = Self { size: 1, speed: None, debt: 0.0, seam: None };

    /// The tiles that it covers at a position.
    #[inline]
    pub(super) fn tiles(self, at: Point) -> impl Iterator<Item = Point> {
        let size = i32::from(self.size);
        (0..size * size).map(move |number| {
            let tile = if number == 0 { at } else { at.shifted(number % size, number / size) };
            self.seam.map_or(tile, |bounds| {
                Plane { bounds, wrap: Some(Wrap::Xy), ..Plane::default() }.fold(tile)
            })
        })
    }

    pub(super) fn is_busy(self) -> bool {
        self.debt > 1e-9
    }

    /// Settles a turn in which it went from one position to another, or stayed.
    #[inline]
    pub(super) fn pay(&mut self, view: &View<'_>, from: State, to: State) {
        let Some(speed) = self.speed else { return };
        if from == to {
            self.debt = if self.is_busy() { self.debt - speed } else { 0.0 };
            return;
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

pub(super) fn check_size(size: usize) -> Result<u8, Error> {
    check_number("the size of a crowd's unit", size as f64, 1.0, MAX_CROWD_UNIT_SIZE as f64)
        .map(|()| size as u8)
}

pub(super) fn check_speed(speed: Option<f64>) -> Result<(), Error> {
    speed.map_or(Ok(()), |it| check_number("a unit's speed", it, LEAST_SPEED, MAX_LINK_COST))
}

impl Member {
    #[inline]
    pub(super) fn move_to(&mut self, layout: &Layout, at: Point) {
        (self.at, self.body.seam) = (at, seam(layout, at, self.body.size));
    }

    /// Refuses a unit that stood astride a seam which has since moved.
    #[inline]
    pub(super) fn check_seam(&self, layout: &Layout, unit: Unit) -> Result<(), Error> {
        if self.body.seam == seam(layout, self.at, self.body.size) {
            return Ok(());
        }
        Err(Error::WalledIn { unit, at: self.at, reason: "where the map's edge has moved" })
    }
}

#[inline]
fn seam(layout: &Layout, at: Point, size: u8) -> Option<Rect> {
    let far = at.shifted(i32::from(size) - 1, i32::from(size) - 1);
    (size > 1).then(|| layout.geometry().plane(at).bounds).filter(|bounds| !bounds.contains(far))
}

/// The number of a position that a unit of this size can stand on.
#[inline(always)]
pub(super) fn footing(
    guide: &mut Guide,
    world: &World,
    at: Point,
    size: u8,
    unit: Option<Unit>,
) -> Result<State, Error> {
    let (given, bounds) = (world.map.rules().size, world.map.layout().bounds());
    if given != 1 {
        return Err(Error::Unsupported(format!(
            "a crowd takes a pathfinder of size 1, but the pathfinder's size is {given}; use \
             Crowd::set_size for a larger unit"
        )));
    }
    let map = if size == 1 { &world.map } else { &guide.world(world, size)?.map };
    map.standing(at).ok_or_else(|| {
        let reason = if world.map.standing(at).is_some() {
            "which is too tight for it"
        } else {
            "which is blocked"
        };
        match unit {
            _ if !bounds.contains(at) => Error::Outside { point: at, bounds },
            Some(unit) => Error::WalledIn { unit, at, reason },
            None => Error::invalid(format!("a unit cannot stand at {at}, {reason}")),
        }
    })
}

/// Of the positions that cover the tile `goal`, in the region of `from`, the nearest to it.
pub(super) fn footing_over(world: &World, from: State, goal: Point) -> Option<Point> {
    let (map, regions) = (&world.map, &world.regions);
    let fits = |&at: &Point| map.standing(at).is_some_and(|it| regions.of(it) == regions.of(from));
    Some(goal).filter(fits).or_else(|| {
        map.tiles().weight(goal)?;
        let covering = map.geometry().around(Rect::at(goal), map.rules().size - 1, 0);
        covering
            .flat_map(Rect::points)
            .filter(fits)
            .min_by_key(|&at| map.geometry().remoteness(at, goal))
    })
}

impl Crowd {
    /// Makes a unit a square of `size` x `size` tiles, whose position is its top left tile. The
    /// pathfinder is still the one for a single tile; the crowd keeps a map for each larger size.
    ///
    /// ```
    /// # use tilepath::{Crowd, Finder, Grid, Pathfinder};
    /// let pathfinder = Pathfinder::new(Finder::AStar, &Grid::from_ascii("...\n...")?, '.');
    /// let mut crowd = Crowd::new(0);
    /// let ogre = crowd.add(&pathfinder, (0, 0))?;
    /// crowd.set_size(&pathfinder, ogre, 2)?;
    /// assert_eq!((crowd.unit_at((1, 1)), crowd.size(ogre)?), (Some(ogre), 2));
    /// # Ok::<(), tilepath::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`place`](Self::place) for where it stands. Also if the size is zero or past its
    /// [limit](MAX_CROWD_UNIT_SIZE), or more than 1 on hexagons.
    pub fn set_size(
        &mut self,
        pathfinder: &Pathfinder,
        unit: Unit,
        size: usize,
    ) -> Result<(), Error> {
        self.put(pathfinder, unit, self.position(unit)?, check_size(size)?)
    }

    /// The side of a unit, in tiles.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn size(&self, unit: Unit) -> Result<usize, Error> {
        Ok(self.member(unit)?.body.size.into())
    }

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
        let body = &mut self.member_mut(unit)?.body;
        (body.speed, body.debt) = (speed, speed.map_or(0.0, |speed| body.debt.max(-speed)));
        Ok(())
    }

    /// A unit's [speed](Self::set_speed).
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn speed(&self, unit: Unit) -> Result<Option<f64>, Error> {
        Ok(self.member(unit)?.body.speed)
    }

    /// Whether a unit is still paying for its last move, so that in the next turn it will neither
    /// walk nor give way.
    ///
    /// # Errors
    /// If the unit is not in the crowd.
    pub fn is_busy(&self, unit: Unit) -> Result<bool, Error> {
        Ok(self.member(unit)?.body.is_busy())
    }
}
