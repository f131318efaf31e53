//! What a search should head for, settled from the regions before any node is expanded.

use super::Job;
use crate::{NoPath, Point, goal::Kind, kernel::State, movement::Directions, navmap::View};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Aim {
    pub(super) origin: State,
    /// In order. If there are none, each position visited is put to the goal.
    pub(super) targets: Vec<State>,
    /// Why the targets are only the positions nearest to the goal.
    pub(super) shortfall: Option<NoPath>,
}

/// The first position of a path, or why there can be none.
#[inline]
pub(crate) fn origin(view: &View<'_>, start: Point) -> Result<State, NoPath> {
    view.starting(start).ok_or_else(|| {
        obstacle(view, start, [NoPath::StartOutside, NoPath::StartBlocked, NoPath::StartTooTight])
    })
}

/// Why a unit cannot stop at `at`, given the causes for outside, blocked and too tight.
fn obstacle(view: &View<'_>, at: Point, [outside, blocked, too_tight]: [NoPath; 3]) -> NoPath {
    if !view.layout.bounds().contains(at) {
        outside
    } else if view.map.tiles().weight(at).is_none() {
        blocked
    } else if view.map.standing(at).is_none() {
        too_tight
    } else if view.bounds().contains(at) {
        NoPath::GoalOccupied
    } else {
        NoPath::AreaLimit
    }
}

impl Aim {
    #[inline]
    pub(super) fn take(&mut self, job: &Job<'_>) -> Result<(), NoPath> {
        let (view, regions) = (&job.view, &job.world.regions);
        self.origin = origin(view, job.start)?;
        // A unit that steps out of a wall may have a region on each side.
        let mut home = [0; 8];
        let mut homes = 0;
        if view.map.cell(self.origin).is_open() {
            (home[0], homes) = (regions.of(self.origin), 1);
        } else {
            for direction in Directions(view.cell(self.origin).moves() & view.directions()) {
                home[homes] = regions.of(view.layout.step(self.origin, direction));
                homes += 1;
            }
        }
        if homes == 0 {
            return Err(obstacle(
                view,
                job.start,
                [NoPath::StartOutside, NoPath::StartBlocked, NoPath::StartTooTight],
            ));
        }
        let candidate = |at: Point| {
            view.stopping(at).filter(|&state| home[..homes].contains(&regions.of(state)))
        };

        self.targets.clear();
        self.shortfall = self.list_targets(job, candidate).err();
        match self.shortfall {
            Some(cause) if !job.options.nearest => Err(cause),
            Some(cause) => {
                self.list_nearest(job, candidate);
                if self.targets.is_empty() { Err(cause) } else { Ok(()) }
            }
            None => Ok(()),
        }
    }

    #[inline]
    fn list_targets(
        &mut self,
        job: &Job<'_>,
        candidate: impl Fn(Point) -> Option<State>,
    ) -> Result<(), NoPath> {
        let (view, goal) = (&job.view, job.goal);
        let (Some(area), &[target]) = (goal.surroundings(view.map), goal.tiles()) else {
            self.targets.extend(goal.positions().iter().filter_map(|&at| candidate(at)));
            return match goal.positions() {
                _ if !self.targets.is_empty() => Ok(()),
                [] => Ok(()),
                all if all.iter().any(|&at| view.stopping(at).is_some()) => {
                    Err(NoPath::Unreachable)
                }
                [first, ..] => Err(obstacle(
                    view,
                    *first,
                    [NoPath::GoalOutside, NoPath::GoalBlocked, NoPath::GoalTooTight],
                )),
            };
        };
        if !view.layout.bounds().contains(target) {
            return Err(NoPath::GoalOutside);
        }
        let arrives = |at: Point| candidate(at).filter(|_| goal.accepts(view.map, at));
        let possible = if let Kind::NextTo(_) = goal.0 {
            self.targets.extend(area.points().filter_map(arrives));
            !self.targets.is_empty()
        } else {
            let radii = 0..area.width().max(area.height()) as i32;
            radii.flat_map(|radius| area.ring(target, radius)).any(|at| arrives(at).is_some())
        };
        if possible {
            Ok(())
        } else if area.intersection(view.bounds()) == area {
            Err(NoPath::Unreachable)
        } else {
            Err(NoPath::AreaLimit)
        }
    }

    /// Looks outward from each of the goal's tiles until nothing nearer can turn up.
    fn list_nearest(&mut self, job: &Job<'_>, candidate: impl Fn(Point) -> Option<State>) {
        let (bounds, mut least) = (job.view.bounds(), u128::MAX);
        for &tile in job.goal.tiles() {
            let centre = bounds.nearest(tile);
            for radius in 0..bounds.width().max(bounds.height()) as i32 {
                if tile.squared_distance(centre) + (radius as u128).pow(2) > least {
                    break;
                }
                for at in bounds.ring(centre, radius) {
                    let distance = at.squared_distance(tile);
                    let Some(state) = (distance <= least).then(|| candidate(at)).flatten() else {
                        continue;
                    };
                    if distance < least {
                        least = distance;
                        self.targets.clear();
                    }
                    self.targets.push(state);
                }
            }
        }
        self.targets.sort_unstable();
        self.targets.dedup();
    }
}
