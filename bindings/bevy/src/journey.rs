//! One unit's progress: waiting for a path, then walking it.

use bevy_ecs::{change_detection::Tick, prelude::*};
use bevy_math::{DVec2, Vec3};
use tilepath::{Follower, NoPath, Pathfinder, Point, Search};

use crate::{Agent, Destination, Failure, map::Projection, way::Way};

/// How far an [`Agent`] has got. The plug-in adds it and keeps it up to date; a game only reads it.
#[derive(Component, Clone, Debug, Default)]
pub struct Journey {
    order: Option<Order>,
    stage: Stage,
    /// The tile that the unit was last known to be on.
    tile: Option<Point>,
    reroutes: u32,
    /// Its place in the line for the budget, once it has one. The lowest goes first.
    pub(crate) ticket: Option<u64>,
}

/// What a journey was begun for. If any of it changes, the journey begins again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Order {
    /// When the destination last changed.
    pub(crate) given: Tick,
    pub(crate) map: Entity,
    pub(crate) projection: Projection,
}

#[derive(Clone, Debug, Default)]
enum Stage {
    #[default]
    Idle,
    Waiting {
        position: DVec2,
        start: Point,
        search: Option<Box<Search>>,
    },
    Walking(Box<Way>),
}

impl Journey {
    /// Whether the unit stands still until a search ends.
    #[must_use]
    pub fn is_waiting(&self) -> bool {
        matches!(self.stage, Stage::Waiting { .. })
    }

    /// The unit's progress along its path, in tiles. None unless it is walking.
    #[must_use]
    pub fn follower(&self) -> Option<&Follower> {
        match &self.stage {
            Stage::Walking(way) => Some(&way.follower),
            _ => None,
        }
    }

    /// How many times an edit has broken the way to the latest destination.
    #[must_use]
    pub fn reroutes(&self) -> u32 {
        self.reroutes
    }

    pub(crate) fn is_idle(&self) -> bool {
        matches!(self.stage, Stage::Idle)
    }

    pub(crate) fn stop(&mut self) {
        (self.order, self.stage, self.ticket) = (None, Stage::Idle, None);
    }

    /// Takes up what has happened since the last frame: a new order, a push or an edit.
    pub(crate) fn review(
        &mut self,
        order: &Order,
        pathfinder: &Pathfinder,
        translation: Vec3,
    ) -> Result<(), Failure> {
        let projection = &order.projection;
        let locate = || projection.position(translation).ok_or(Failure::BadPosition);
        let tile_at = |position: DVec2| projection.tile_after(position, self.tile);
        let is_current = match &mut self.stage {
            _ if self.order.as_ref() != Some(order) => {
                (self.order, self.reroutes) = (Some(*order), 0);
                false
            }
            Stage::Idle => false,
            Stage::Waiting { position, start, .. } => {
                *position = locate()?;
                tile_at(*position) == *start
            }
            Stage::Walking(way) => {
                let mut is_on_its_tile = true;
                if projection.place(translation, way.position()) != translation {
                    is_on_its_tile = tile_at(locate()?) == tile_at(way.position());
                    way.push_to(locate()?);
                }
                let is_broken = is_on_its_tile && !way.follower.is_walkable(pathfinder);
                self.reroutes = self.reroutes.saturating_add(is_broken.into());
                is_on_its_tile && !is_broken
            }
        };
        if !is_current {
            let position = locate()?;
            self.stage = Stage::Waiting { position, start: tile_at(position), search: None };
        }
        Ok(())
    }

    /// Searches a little further, and sets out if that finds the path.
    pub(crate) fn search(
        &mut self,
        destination: &Destination,
        pathfinder: &Pathfinder,
        expansions: u64,
    ) -> Result<(), Failure> {
        let Stage::Waiting { position, start, search } = &mut self.stage else { return Ok(()) };
        let search = match search {
            Some(search) => search,
            None => search.insert(Box::new(destination.search(pathfinder, *start)?)),
        };
        if let Some(path) = search.advance(pathfinder, expansions)? {
            self.stage = Stage::Walking(Box::new(Way::new(pathfinder, &path, *position)?));
            self.ticket = None;
        }
        Ok(())
    }

    /// Gives the translation after walking for a time. None unless the unit is walking.
    pub(crate) fn walk(
        &mut self,
        agent: &Agent,
        pathfinder: &Pathfinder,
        translation: Vec3,
        seconds: f64,
    ) -> Result<Option<Vec3>, Failure> {
        let (Stage::Walking(way), Some(order)) = (&mut self.stage, &self.order) else {
            return Ok(None);
        };
        way.advance(pathfinder, agent, seconds)?;
        self.tile = Some(way.follower.tile());
        Ok(Some(order.projection.place(translation, way.position())))
    }

    /// The last tile and the path's shortfall, once the unit is there.
    pub(crate) fn arrival(&self) -> Option<(Point, Option<NoPath>)> {
        match &self.stage {
            Stage::Walking(way) if way.has_arrived() => Some((way.follower.tile(), way.shortfall)),
            _ => None,
        }
    }
}
