//! What a search should head for, settled from the regions before any node is expanded.

use super::{Request, arrival::Surroundings, nearest::Nearest};
use crate::{NoPath, Point, kernel::State, map::View};

/// Lines of sight are dear, so after this many the rest are left to the search, which can pause.
const MAX_TRIES: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Aim {
    pub(crate) origin: State,
    /// In order. If there are none, each position visited is put to the goal.
    pub(crate) targets: Vec<State>,
    /// Why the targets are only the positions nearest to the goal.
    pub(crate) shortfall: Option<NoPath>,
}

/// The first position of a path, or why there can be none.
#[inline]
pub(crate) fn origin(view: &View<'_>, start: Point) -> Result<State, NoPath> {
    view.starting(start).ok_or_else(|| {
        obstacle(view, start, [NoPath::StartOutside, NoPath::StartBlocked, NoPath::StartTooTight])
    })
}

/// Why a path cannot end at a position where the unit may not stop.
pub(crate) fn goal_obstacle(view: &View<'_>, at: Point) -> NoPath {
    obstacle(view, at, [NoPath::GoalOutside, NoPath::GoalBlocked, NoPath::GoalTooTight])
}

/// Why a unit cannot stop at `at`, given the causes for outside, blocked and too tight.
fn obstacle(view: &View<'_>, at: Point, [outside, blocked, too_tight]: [NoPath; 3]) -> NoPath {
    if !view.layout.bounds().contains(at) {
        outside
    } else if view.map.tiles().weight(at).is_none() {
        blocked
    } else if view.map.standing(at).is_none() {
        too_tight
    } else if view.is_in_area(at) {
        NoPath::GoalOccupied
    } else {
        NoPath::AreaLimit
    }
}

impl Aim {
    #[inline]
    pub(crate) fn take(&mut self, request: &Request<'_>) -> Result<(), NoPath> {
        let (view, regions) = (&request.view, &request.world.regions);
        self.origin = origin(view, request.start)?;
        // A unit that steps out of a wall may have a region on each side.
        let (own, mut around);
        let homes: &[u32] = if view.map.mask(self.origin).is_open() {
            own = [regions.of(self.origin)];
            &own
        } else {
            around = view.exits(self.origin);
            around.iter_mut().for_each(|exit| *exit = regions.of(*exit));
            around.sort_unstable();
            around.dedup();
            &around
        };
        if homes.is_empty() {
            return Err(obstacle(
                view,
                request.start,
                [NoPath::StartOutside, NoPath::StartBlocked, NoPath::StartTooTight],
            ));
        }
        let candidate =
            |at: Point| view.stopping(at).filter(|&state| homes.contains(&regions.of(state)));

        self.targets.clear();
        self.shortfall = self.list_targets(request, candidate).err();
        match self.shortfall {
            Some(cause) if !request.options.nearest => Err(cause),
            Some(cause) => {
                let mut nearest =
                    Nearest::new(view.map.geometry(), std::mem::take(&mut self.targets));
                nearest.around(request.goal.tiles(), view.bounds(), candidate);
                self.targets = nearest.found;
                self.targets.sort_unstable();
                self.targets.dedup();
                if self.targets.is_empty() { Err(cause) } else { Ok(()) }
            }
            None => Ok(()),
        }
    }

    #[inline]
    fn list_targets(
        &mut self,
        request: &Request<'_>,
        candidate: impl Fn(Point) -> Option<State>,
    ) -> Result<(), NoPath> {
        let (view, goal) = (&request.view, request.goal);
        let Some(Surroundings { plane, area, centre }) = goal.surroundings(view.map)? else {
            self.targets.extend(goal.positions().iter().filter_map(|&at| candidate(at)));
            return match goal.positions() {
                _ if !self.targets.is_empty() => Ok(()),
                [] => Ok(()),
                all if all.iter().any(|&at| view.stopping(at).is_some()) => {
                    Err(NoPath::Unreachable)
                }
                [first, ..] => Err(goal_obstacle(view, *first)),
            };
        };
        let all = area.points().map(|image| plane.fold(image));
        let arrives = |at: Point| candidate(at).filter(|_| goal.accepts(view.map, at));
        let possible = if goal.is_next_to() {
            self.targets.extend(all.clone().filter_map(arrives));
            self.targets.sort_unstable();
            !self.targets.is_empty()
        } else {
            let radii = 0..area.width().max(area.height()) as i32;
            let around =
                radii.flat_map(|radius| area.ring(centre, radius)).map(|it| plane.fold(it));
            let mut tries = around.filter(|&at| candidate(at).is_some());
            tries.by_ref().take(MAX_TRIES).any(|at| goal.accepts(view.map, at))
                || tries.any(|at| goal.is_in_range(view.map, at))
        };
        let is_occupied = |at: Point| {
            view.is_in_area(at) && view.map.standing(at).is_some() && view.stopping(at).is_none()
        };
        let mut beside = all
            .clone()
            .filter(|&at| view.map.standing(at).is_some() && goal.accepts(view.map, at))
            .peekable();
        if possible {
            Ok(())
        } else if goal.is_next_to() && beside.peek().is_some() && beside.all(is_occupied) {
            Err(NoPath::GoalOccupied)
        } else if view.is_plain() || all.clone().all(|at| view.is_in_area(at)) {
            Err(NoPath::Unreachable)
        } else {
            Err(NoPath::AreaLimit)
        }
    }
}
