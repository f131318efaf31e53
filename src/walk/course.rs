//! What the searches for one walk share: its ends, the links, a lower bound and the limits.

use std::cell::{Cell, OnceCell};

use super::{
    Frame, Ground,
    cone::Cone,
    fit::fit_in,
    horizon::{Horizon, Outlook},
    lattice::Lattice,
};
use crate::{NoPath, Point, types::vector::Vector};

/// Stands for the goal among the numbers of the doors.
pub(super) const GOAL: usize = usize::MAX;

/// Working the doors into the estimate may look at this many pairs of them: about 2 ms.
const MOST_PAIRS: usize = 1 << 20;

/// A link that the disc can take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Door {
    pub(super) tiles: [Point; 2],
    pub(super) entrance: Vector,
    pub(super) exit: Vector,
    /// Its cost, as a length on the lightest ground.
    pub(super) length: f64,
}

/// A place on a way, and the number of the door that leads there, if one does.
pub(super) type Spot = (Vector, Option<usize>);

/// Why a search has ended without a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    NoPath(NoPath),
    /// The estimate is now so much better that the search should begin again.
    Restart,
}

/// The expansions that a walk has made, and the most that it may.
#[derive(Debug)]
pub(super) struct Work {
    pub(super) done: Cell<u64>,
    pub(super) most: Cell<u64>,
}

impl Work {
    pub(super) fn up_to(most: u64) -> Self {
        Self { done: Cell::new(0), most: Cell::new(most) }
    }

    pub(super) fn left(&self) -> u64 {
        self.most.get().saturating_sub(self.done.get())
    }

    pub(super) fn add(&self, expansions: u64) {
        self.done.set(self.done.get() + expansions);
    }
}

pub(super) fn doors(ground: &Ground<'_>, lattice: &Lattice<'_>, radius: f64) -> Vec<Door> {
    // An end is at the middle of its tile, or as near to that as the disc fits.
    let end = |tile: Point| {
        let square = ground.frame.square(tile);
        let middle = Vector::from(square) + Vector::new(0.5, 0.5);
        if radius <= 0.5 {
            Some(middle)
        } else {
            fit_in(lattice, square, middle, radius, &|_| true)
        }
    };
    let door = |(from, to, _): (Point, Point, f64)| {
        let length = ground.link_cost([from, to])? / ground.lightest();
        Some(Door { tiles: [from, to], entrance: end(from)?, exit: end(to)?, length })
    };
    ground.map.links().passages().filter_map(door).collect()
}

pub(super) struct Course<'a> {
    pub(super) lattice: Lattice<'a>,
    pub(super) frame: Frame,
    pub(super) radius: f64,
    pub(super) ends: [Vector; 2],
    pub(super) doors: &'a [Door],
    /// The goal and each entrance, with its number, from the top down.
    pub(super) targets: Vec<(Vector, usize)>,
    /// The goal and the entrances worth heading for, each with the least length that remains there.
    pub(super) beacons: Vec<(Vector, f64)>,
    /// The same, with the entrances that would be worth it only if there were walls.
    pub(super) sources: Vec<(Vector, f64)>,
    /// The least length that remains at any other entrance.
    pub(super) beyond_the_rest: f64,
    /// The greatest length that the greatest cost could pay for.
    pub(super) longest: f64,
    pub(super) work: &'a Work,
    /// After how many crossings of a row the present search next tries to improve its estimate.
    pub(super) due: Cell<u64>,
    /// The expansions that had been made before this course.
    pub(super) began: u64,
    pub(super) outlook: Outlook,
    pub(super) horizon: OnceCell<Horizon>,
    /// What a search multiplies its estimates by.
    pub(super) haste: Cell<f64>,
}

impl<'a> Course<'a> {
    /// One with no targets, no estimate and no limit but that of `work`.
    pub(super) fn aimless(lattice: Lattice<'a>, frame: Frame, work: &'a Work) -> Self {
        Self {
            lattice,
            frame,
            radius: 0.0,
            ends: [Vector::default(); 2],
            doors: &[],
            targets: Vec::new(),
            beacons: Vec::new(),
            sources: Vec::new(),
            beyond_the_rest: 0.0,
            longest: f64::INFINITY,
            work,
            due: Cell::new(u64::MAX),
            began: work.done.get(),
            outlook: Outlook::default(),
            horizon: OnceCell::new(),
            haste: Cell::new(1.0),
        }
    }

    pub(super) fn between(self, ends: [Vector; 2], radius: f64, doors: &'a [Door]) -> Self {
        let entrances = doors.iter().map(|door| door.entrance).zip(0..);
        let mut targets: Vec<(Vector, usize)> = entrances.chain([(ends[1], GOAL)]).collect();
        targets.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        let mut course = Self { radius, ends, doors, targets, ..self };
        course.due.set(course.first_look());
        course.place_beacons();
        course
    }

    /// Dijkstra's algorithm over the doors, back from the goal, as if there were no walls.
    fn place_beacons(&mut self) {
        let [start, goal] = self.ends;
        let mut waiting: Vec<(f64, &Door)> =
            self.doors.iter().map(|it| (f64::INFINITY, it)).collect();
        let (mut next, mut pairs) = ((goal, 0.0), 0);
        self.beyond_the_rest = f64::INFINITY;
        loop {
            self.sources.push(next);
            if self.estimate(next.0) > next.1 {
                self.beacons.push(next);
                let floor = self.frame.floor_of(next.0.y);
                for (least, door) in &mut waiting {
                    if self.frame.floor_of(door.exit.y) == floor {
                        *least = least.min(door.length + door.exit.distance(next.0) + next.1);
                    }
                }
            }
            let nearest = (0..waiting.len()).min_by(|&a, &b| waiting[a].0.total_cmp(&waiting[b].0));
            let Some((beyond, door)) = nearest.map(|it| waiting.swap_remove(it)) else { return };
            pairs += waiting.len();
            // Doors that leave far more to go than the whole walk seems to need hardly matter.
            if pairs > MOST_PAIRS || beyond >= 2.0 * self.estimate(start) + 16.0 {
                self.beyond_the_rest = beyond;
                return;
            }
            next = (door.entrance, beyond);
        }
    }

    /// The least length to the goal from row `y`, given that to each beacon on its floor.
    #[inline(always)]
    pub(super) fn by_beacons(&self, y: f64, length_to: impl Fn(Vector) -> f64) -> f64 {
        let (floor, mut least) = (self.frame.floor_of(y), self.beyond_the_rest);
        for &(at, beyond) in &self.beacons {
            if self.frame.floor_of(at.y) == floor {
                least = least.min(length_to(at) + beyond);
            }
        }
        least
    }

    /// No way from here to the goal is shorter. It is infinite on a floor that leads nowhere.
    #[inline]
    pub(super) fn estimate(&self, at: Vector) -> f64 {
        self.raised(self.by_beacons(at.y, |beacon| at.distance(beacon)), |it| it.at(at))
    }

    /// The same from the root of a cone, for the ways that go on through it.
    #[inline]
    pub(super) fn estimate_through(&self, cone: &Cone) -> f64 {
        let direct = self.by_beacons(cone.root.y, |beacon| cone.least_length(beacon));
        self.raised(direct, |it| it.through(cone))
    }

    #[inline(always)]
    pub(super) fn raised(&self, direct: f64, ask: impl FnOnce(&Horizon) -> Option<f64>) -> f64 {
        self.horizon
            .get()
            .and_then(ask)
            .map_or(direct, |it| it.min(self.beyond_the_rest).max(direct))
    }

    /// Counts an expansion that can lead to no less than `least`, unless the search must halt. Its
    /// cones have crossed so many rows, which says better than its expansions how long it has taken.
    #[inline]
    pub(super) fn expand(&self, least: f64, crossings: u64) -> Result<(), Halt> {
        if least > self.longest * self.haste.get() {
            return Err(Halt::NoPath(NoPath::CostLimit));
        } else if crossings >= self.due.get() {
            self.look_ahead(crossings)?;
        }
        if self.work.left() == 0 {
            return Err(Halt::NoPath(NoPath::ExpansionLimit));
        }
        self.work.add(1);
        Ok(())
    }
}
