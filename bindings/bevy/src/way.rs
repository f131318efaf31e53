//! A path, and the short walk that joins it from wherever the unit stands.

use bevy_math::DVec2;
use tilepath::{Error, Follower, NoPath, Path, Pathfinder};

use crate::Agent;

#[derive(Clone, Debug)]
pub(crate) struct Way {
    pub(crate) follower: Follower,
    pub(crate) shortfall: Option<NoPath>,
    /// From the follower to the unit. The unit closes this gap before the follower moves on.
    gap: DVec2,
}

impl Way {
    /// Joins `path` from a position anywhere on its first tile.
    pub(crate) fn new(pathfinder: &Pathfinder, path: &Path, from: DVec2) -> Result<Self, Error> {
        let follower = Follower::on_path(pathfinder, path)?;
        let mut way = Self { follower, shortfall: path.shortfall(), gap: DVec2::ZERO };
        way.push_to(from);
        // A unit that is past the middle of its tile should not go back to it.
        way.skip(way.gap.dot(way.path_heading()).max(0.0));
        // A follower inside a wall counts as broken, so it waits outside for a unit that is caught.
        while !pathfinder.can_stand(way.follower.tile()) && !way.follower.has_arrived() {
            way.skip(0.25);
        }
        if way.follower.is_walkable(pathfinder) {
            Ok(way)
        } else {
            Err(NoPath::StartBlocked.into())
        }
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

    pub(crate) fn advance(
        &mut self,
        pathfinder: &Pathfinder,
        agent: &Agent,
        seconds: f64,
    ) -> Result<(), Error> {
        let weight = agent.moves_by_cost.then(|| pathfinder.weight(self.follower.tile()));
        let gap = self.gap.length() * weight.flatten().unwrap_or(1.0);
        let distance = f64::from(agent.speed) * seconds;
        if distance < gap {
            self.gap *= 1.0 - distance / gap;
            return Ok(());
        }
        self.gap = DVec2::ZERO;
        if agent.moves_by_cost {
            self.follower.advance_by_cost(pathfinder, distance - gap)?;
        } else {
            self.follower.advance(distance - gap);
        }
        Ok(())
    }
}
