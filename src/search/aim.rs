//! What a search should head for, settled from the regions before any node is expanded.

use std::ops::ControlFlow::{Break, Continue};

use super::{Request, arrival::Surroundings, nearest::Nearest};
use crate::{NoPath, Point, Rect, kernel::State, map::View};

/// The most positions that are listed for a search back from the goal.
const MAX_ENDS: usize = 2048;
/// A target that is seen from fewer positions than this is hemmed in, and the search heads for
/// those positions and not for its whole range. Counting them takes a few microseconds.
const FEW_VIEWPOINTS: usize = 512;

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

/// The regions that a unit starts in.
enum Homes {
    Standing {
        origin: State,
        region: u32,
    },
    /// A unit that steps out of a wall may have a region on each side.
    Buried(Vec<u32>),
}

impl Homes {
    #[inline]
    fn new(request: &Request<'_>, origin: State) -> Result<Self, NoPath> {
        let (view, regions) = (&request.view, &request.world.regions);
        if view.map.mask(origin).is_open() {
            return Ok(Self::Standing { origin, region: regions.of(origin) });
        }
        let mut around: Vec<u32> =
            view.exits(origin).into_iter().map(|it| regions.of(it)).collect();
        around.sort_unstable();
        around.dedup();
        let causes = [NoPath::StartOutside, NoPath::StartBlocked, NoPath::StartTooTight];
        if around.is_empty() {
            Err(obstacle(view, request.start, causes))
        } else {
            Ok(Self::Buried(around))
        }
    }

    #[inline]
    fn has(&self, region: u32) -> bool {
        match self {
            Self::Standing { region: own, .. } => region == *own,
            Self::Buried(regions) => regions.contains(&region),
        }
    }

    /// Gives a position's number, if the unit may stop there and the regions let it get there.
    #[inline]
    fn candidates(&self, request: &Request<'_>) -> impl Fn(Point) -> Option<State> {
        let (view, regions) = (&request.view, &request.world.regions);
        let may_lead = match *self {
            Self::Standing { origin, .. } if view.map.is_directed() => {
                Some(regions.may_lead(origin))
            }
            _ => None,
        };
        move |at: Point| {
            let state = view.stopping(at).filter(|&state| self.has(regions.of(state)))?;
            may_lead.as_ref().is_none_or(|may_lead| may_lead(state)).then_some(state)
        }
    }
}

impl Aim {
    #[inline]
    pub(crate) fn take(&mut self, request: &Request<'_>) -> Result<(), NoPath> {
        self.origin = origin(&request.view, request.start)?;
        let homes = Homes::new(request, self.origin)?;
        self.targets.clear();
        self.shortfall = self.list_targets(request, homes.candidates(request)).err();
        match self.shortfall {
            Some(cause) if request.options.nearest => self.take_nearest(request, cause, &|_| true),
            Some(cause) => Err(cause),
            None => Ok(()),
        }
    }

    /// Aims at the positions nearest to the goal among those that `may_be_reached`.
    pub(super) fn take_nearest(
        &mut self,
        request: &Request<'_>,
        cause: NoPath,
        may_be_reached: &dyn Fn(State) -> bool,
    ) -> Result<(), NoPath> {
        let (view, homes) = (&request.view, Homes::new(request, self.origin)?);
        let (candidate, areas) =
            (homes.candidates(request), || request.world.regions.areas(|it| homes.has(it)));
        let mut nearest = Nearest::new(view.map.geometry(), std::mem::take(&mut self.targets));
        nearest.around(request.goal.tiles(), view.bounds(), areas, |at| {
            candidate(at).filter(|&state| may_be_reached(state))
        });
        (self.targets, self.shortfall) = (nearest.found, Some(cause));
        self.targets.sort_unstable();
        self.targets.dedup();
        if self.targets.is_empty() { Err(cause) } else { Ok(()) }
    }

    /// Rectangles, each on one floor, that hold every position where the search could end. There
    /// are none if the goal has no place.
    #[inline]
    pub(super) fn areas(&self, request: &Request<'_>) -> impl Iterator<Item = Rect> {
        let map = &request.world.map;
        let around = self
            .targets
            .is_empty()
            .then(|| request.goal.surroundings(map).ok())
            .flatten()
            .flatten();
        let pieces: Vec<Rect> = around.map_or_else(Vec::new, |around| {
            let (mut seen, mut count) = (Rect::EMPTY, 0);
            let outcome = request.goal.visit_viewpoints(map, |at| {
                (seen, count) = (seen.union(Rect::at(at)), count + 1);
                if count < FEW_VIEWPOINTS { Continue(()) } else { Break(()) }
            });
            let all = around.pieces().filter(|_| outcome != Some(Continue(())));
            let few = around.pieces().map(|piece| piece.intersection(seen));
            all.chain(few.filter(|it| outcome == Some(Continue(())) && !it.is_empty())).collect()
        });
        self.targets.iter().map(|&target| Rect::at(map.layout().point(target))).chain(pieces)
    }

    /// Lists in order the positions where the unit first stands on open ground.
    pub(super) fn list_origins(&self, view: &View<'_>, origins: &mut Vec<State>) {
        origins.clear();
        if view.map.mask(self.origin).is_open() {
            origins.push(self.origin);
        } else {
            origins.extend(view.exits(self.origin));
            origins.sort_unstable();
        }
    }

    /// Lists every position where the search could end, for a search back from there. The list is
    /// empty if there are too many to tell.
    pub(super) fn list_ends(&self, request: &Request<'_>, ends: &mut Vec<State>) {
        ends.clone_from(&self.targets);
        let (view, goal) = (&request.view, request.goal);
        let (true, Ok(Some(around))) = (ends.is_empty(), goal.surroundings(view.map)) else {
            return;
        };
        let mut add = |at: Point| {
            ends.extend(view.stopping(at));
            if ends.len() <= MAX_ENDS { Continue(()) } else { Break(()) }
        };
        let outcome = goal.visit_viewpoints(view.map, &mut add).unwrap_or_else(|| {
            let all = around.pieces().filter(|_| around.area.area() <= 2 * MAX_ENDS);
            all.flat_map(Rect::points).filter(|&at| goal.accepts(view.map, at)).try_for_each(add)
        });
        if outcome.is_break() {
            ends.clear();
        }
        ends.sort_unstable();
        ends.dedup();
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
        } else if let Some(outcome) =
            goal.visit_viewpoints(view.map, |at| candidate(at).map_or(Continue(()), |_| Break(())))
        {
            outcome.is_break()
        } else {
            let radii = 0..area.width().max(area.height()) as i32;
            let mut around = radii.flat_map(|radius| area.ring(centre, radius));
            around.any(|image| arrives(plane.fold(image)).is_some())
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
        } else if request.options.area.is_none() || all.clone().all(|at| view.is_in_area(at)) {
            Err(NoPath::Unreachable)
        } else {
            Err(NoPath::AreaLimit)
        }
    }
}
