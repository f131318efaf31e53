//! A path, and the short walk that joins it from wherever the unit stands.

use bevy_ecs::change_detection::Tick;
use bevy_math::DVec2;
use tilepath::{Error, Follower, NoPath, Path, Pathfinder, Point, Walk};

/// A follower that goes this far at a time is seen on every tile.
const STRIDE: f64 = 0.25;

#[derive(Clone, Debug)]
pub(crate) struct Way {
    pub(crate) follower: Follower,
    pub(crate) shortfall: Option<NoPath>,
    /// When the destination that it leads to was given.
    pub(crate) given: Tick,
    /// The path to go on by, if this way only leads back to that.
    pub(crate) onward: Option<Path>,
    /// From the follower to the unit. The unit closes this gap before the follower moves on.
    gap: DVec2,
}

/// What a unit has paid so far for the link at whose entrance it waits. It outlasts the way, or a
/// unit whose way is often replaced would never have paid enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Toll {
    link: (Point, [f64; 2]),
    paid: f64,
}

impl Way {
    /// Joins `path` from a position anywhere on `tile`. None if the path does not pass there, or
    /// cannot be walked from there.
    pub(crate) fn joining(
        pathfinder: &Pathfinder,
        path: &Path,
        (tile, from): (Point, DVec2),
        given: Tick,
    ) -> Option<Self> {
        let mut follower = Follower::on_path(pathfinder, path).ok()?;
        while follower.tile() != tile {
            if follower.has_arrived() {
                return None;
            }
            follower.advance(STRIDE);
        }
        let mut way =
            Self { follower, shortfall: path.shortfall(), given, onward: None, gap: DVec2::ZERO };
        way.push_to(from);
        // A unit that is past the middle of its tile should not go back to it.
        way.skip(way.gap.dot(way.path_heading()).max(0.0));
        // A follower inside a wall counts as broken, so it waits outside for a unit that is caught.
        while !pathfinder.can_stand(way.follower.tile()) && !way.follower.has_arrived() {
            way.skip(STRIDE);
        }
        way.follower.is_walkable(pathfinder).then_some(way)
    }

    pub(crate) fn on_walk(walk: &Walk, from: DVec2, given: Tick) -> Self {
        let follower = Follower::on_walk(walk);
        let gap = from - DVec2::from(follower.position());
        Self { follower, shortfall: walk.shortfall(), given, onward: None, gap }
    }

    /// Moves the follower on, and leaves the unit where it is.
    fn skip(&mut self, distance: f64) {
        let (before, heading) = (DVec2::from(self.follower.position()), self.path_heading());
        self.follower.advance(distance);
        let moved = DVec2::from(self.follower.position()) - before;
        // Across a seam or a link the unit jumps with the follower.
        self.gap -= if moved.length() > distance + 1e-6 { heading * distance } else { moved };
    }

    fn path_heading(&self) -> DVec2 {
        self.follower.heading().unwrap_or_default().into()
    }

    pub(crate) fn position(&self) -> DVec2 {
        DVec2::from(self.follower.position()) + self.gap
    }

    pub(crate) fn push_to(&mut self, position: DVec2) {
        self.gap = position - DVec2::from(self.follower.position());
    }

    pub(crate) fn has_arrived(&self) -> bool {
        self.follower.has_arrived() && self.gap == DVec2::ZERO
    }

    /// The entrance and the exit of the link that comes next, if one does.
    fn link(&self) -> Option<(Point, [f64; 2])> {
        let exit =
            self.follower.heading().is_none().then(|| self.follower.remaining_points().next());
        Some((self.follower.tile(), exit??))
    }

    /// Takes over what was paid on another way, if this one begins with the same link.
    pub(crate) fn credit(
        &mut self,
        pathfinder: &Pathfinder,
        toll: Option<Toll>,
    ) -> Result<(), Error> {
        if let Some(toll) = toll.filter(|toll| Some(toll.link) == self.link()) {
            self.follower.advance_by_cost(pathfinder, toll.paid)?;
        }
        Ok(())
    }

    /// Goes a distance or, `by_cost`, as far as that pays for.
    pub(crate) fn advance(
        &mut self,
        pathfinder: &Pathfinder,
        (distance, by_cost): (f64, bool),
        toll: &mut Option<Toll>,
    ) -> Result<(), Error> {
        let weight = by_cost.then(|| pathfinder.weight(self.follower.tile()));
        let gap = self.gap.length() * weight.flatten().unwrap_or(1.0);
        if distance < gap {
            self.gap *= 1.0 - distance / gap;
            return Ok(());
        }
        self.gap = DVec2::ZERO;
        if by_cost {
            let link = self.link();
            self.follower.advance_by_cost(pathfinder, distance - gap)?;
            *toll = link.filter(|_| self.link() == link).map(|link| {
                let earlier = toll.filter(|toll| toll.link == link).map_or(0.0, |toll| toll.paid);
                Toll { link, paid: earlier + distance - gap }
            });
        } else {
            self.follower.advance(distance - gap);
        }
        Ok(())
    }
}
