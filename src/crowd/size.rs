//! A unit's size, and where it can stand.

use serde::{Deserialize, Serialize};

use super::{
    Crowd, Member, Unit,
    costs::{Costs, Kind},
    goals::Target,
};
use crate::{
    Error, Pathfinder, Point, Rect, Wrap,
    kernel::State,
    limits::{self, MAX_CROWD_UNIT_SIZE, check_number},
    map::{Layout, Plane},
    walk::check_reach,
    world::World,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Body {
    pub(super) size: u8,
    /// If it stands astride a seam, the bounds that its tiles wrap round.
    pub(super) seam: Option<Rect>,
}

impl Default for Body {
    fn default() -> Self {
        Self { size: 1, seam: None }
    }
}

impl Body {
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

    /// For one that has been loaded.
    pub(super) fn check(self) -> Result<(), Error> {
        if let Some(bounds) = self.seam {
            limits::check_size(bounds.width(), bounds.height())?;
            check_reach([bounds.min.x.into(), bounds.min.y.into()])?;
        }
        check_size(self.size.into()).map(drop)
    }
}

pub(super) fn check_size(size: usize) -> Result<u8, Error> {
    check_number("the size of a crowd's unit", size as f64, 1.0, MAX_CROWD_UNIT_SIZE as f64)
        .map(|()| size as u8)
}

impl Member {
    #[inline]
    pub(super) fn kind(&self) -> Kind {
        Kind { rules: self.rules, size: self.body.size }
    }

    /// Whether its goal is one tile, and it stands over that.
    pub(super) fn covers_goal(&self) -> bool {
        matches!(self.goal, Some(Target::Tile(goal)) if self.body.tiles(self.at).any(|it| it == goal))
    }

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

/// The number of a position that a unit of this kind can stand on.
#[inline(always)]
pub(super) fn footing(
    costs: &mut Costs,
    world: &World,
    at: Point,
    kind: Kind,
    unit: Option<Unit>,
) -> Result<State, Error> {
    let (given, bounds) = (world.map.rules().size, world.map.layout().bounds());
    if given != 1 {
        return Err(Error::Unsupported(format!(
            "a crowd takes a pathfinder of size 1, but the pathfinder's size is {given}; use \
             Crowd::set_size for a larger unit"
        )));
    }
    let map = if kind.size == 1 { &world.map } else { &costs.world(world, kind)?.map };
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

/// Of the positions that cover the tile `goal`, and that `from` leads to, the nearest to it.
pub(super) fn footing_over(world: &World, from: State, goal: Point) -> Option<Point> {
    let (map, regions) = (&world.map, &world.regions);
    let fits = |&at: &Point| map.standing(at).is_some_and(|it| regions.leads(map, from, it));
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
}
