//! A better estimate for a search that has run long: the true distance round the large obstacles.
//!
//! A straight line knows nothing of a long wall, so the search tries every pillar in front of it.
//! Without the small obstacles the map has few corners, and one search back from the goal covers it
//! all. Taking walls away only shortens a way, so those distances are a lower bound, and a close
//! one. Distances by steps are up to 8% too long, and so would be a poor one.

use std::cell::{Cell, OnceCell};

use bitvec::vec::BitVec;

use super::{
    cone::Cone,
    course::{Course, Halt, Work},
    lattice::{Lattice, SLACK},
    obstacles::Obstacles,
    point,
};
use crate::{NoPath, types::vector::Vector};

/// Joining the walls into obstacles takes about as long as 12 crossings of a row for each wall. Among
/// many small obstacles it is likely to pay, and is done after the first count. Elsewhere it can only
/// show that a disc is shut out, and waits for the second.
const CROSSINGS_PER_WALL: [u64; 2] = [4, 64];
/// Obstacles are small if they have fewer runs than this on average. Pillars have 1 or 2.
const SMALL_OBSTACLE: u64 = 12;
/// No shorter search is worth improving.
const LEAST_CROSSINGS: u64 = 4096;
/// A point gains little from an outline that keeps more than this share of the walls.
const MOST_KEPT: f64 = 0.8;
/// With more beams to a row than this, asking takes longer than it saves.
const MOST_BEAMS: usize = 128;
/// A disc's search that still runs long overrates its estimate by each of these in turn, and so finds
/// a way at most that much longer than the least. Among pillars 8 tiles apart, a disc of radius 0.6
/// needs the last, or it tries every way of passing them.
const HASTES: [f64; 2] = [1.004, 1.015];
/// How far past its ends a beam is taken to reach, to cover rounding.
const MARGIN: f64 = 1e-6;

/// The part of a row that is seen from a root, and the length from that root to the goal.
#[derive(Clone, Copy, Debug)]
struct Beam {
    span: [f64; 2],
    root: Vector,
    beyond: f64,
}

#[derive(Debug)]
pub(super) struct Horizon {
    rows: Vec<Vec<Beam>>,
}

impl Horizon {
    /// Notes a cone that is about to cross its row.
    pub(super) fn add(&mut self, cone: &Cone, beyond: f64) {
        let [left, right] = cone.span();
        let span = [left - MARGIN, right + MARGIN];
        self.rows[cone.row as usize].push(Beam { span, root: cone.root, beyond });
    }

    /// None where the search from the goal did not come.
    pub(super) fn at(&self, at: Vector) -> Option<f64> {
        let rows = self.rows.get((at.y - SLACK) as usize..=(at.y + SLACK) as usize)?;
        let beams = rows.iter().flatten().filter(|it| (it.span[0]..=it.span[1]).contains(&at.x));
        beams.map(|it| it.beyond + it.root.distance(at)).reduce(f64::min)
    }

    /// The least length from the root of a cone that has left its first row.
    pub(super) fn through(&self, cone: &Cone) -> Option<f64> {
        let height = cone.height();
        let by = |beam: &Beam| {
            let [low, high] = beam.span.map(|x| (x - cone.root.x) / height);
            let slopes = [low.max(cone.slopes[0]), high.min(cone.slopes[1])];
            (slopes[0] <= slopes[1])
                .then(|| beam.beyond + Cone { slopes, ..*cone }.least_length(beam.root))
        };
        self.rows[cone.row as usize].iter().filter_map(by).reduce(f64::min)
    }
}

/// What has been found out on the way to a [`Horizon`].
#[derive(Debug, Default)]
pub(super) struct Outlook {
    has_counted_walls: Cell<bool>,
    /// The open squares without the small obstacles, unless that would gain little.
    outline: OnceCell<Option<BitVec>>,
}

impl Course<'_> {
    /// The crossings that take about as long as counting the walls.
    pub(super) fn first_look(&self) -> u64 {
        LEAST_CROSSINGS + self.lattice.open.len() as u64 / 2
    }

    /// Takes the next step towards a horizon. Each is taken only once the search has cost as much.
    #[cold]
    pub(super) fn look_ahead(&self, crossings: u64) -> Result<(), Halt> {
        let (lattice, spent) = (&self.lattice, self.work.done.get() - self.began);
        if self.horizon.get().is_some() {
            let next = HASTES.into_iter().find(|&it| it > self.haste.get());
            let is_last = next == HASTES.last().copied();
            self.haste.set(next.unwrap_or(self.haste.get()));
            self.due.set(if is_last { u64::MAX } else { crossings });
            return Err(Halt::Restart);
        } else if !self.outlook.has_counted_walls.replace(true) {
            let [runs, obstacles] = lattice.count_walls();
            let walls =
                runs + lattice.fences.map_or(0, |it| it.upright.len() + it.level.len()) as u64;
            let is_scattered = obstacles * SMALL_OBSTACLE > walls;
            let due = crossings + walls * CROSSINGS_PER_WALL[usize::from(!is_scattered)];
            self.due.set(if is_scattered || self.radius > SLACK { due } else { u64::MAX });
            return Ok(());
        }
        let (is_disc, mut is_parted) = (self.radius > SLACK, false);
        let outline = self.outlook.outline.get_or_init(|| {
            let obstacles = Obstacles::new(lattice, self.radius, self.ends);
            is_parted = is_disc && obstacles.part_the_ends && self.doors.is_empty();
            let (outline, share) = obstacles.outline(lattice, self.ends);
            // A disc's expansions are so much dearer that even the whole map is worth a search.
            (is_disc || share < MOST_KEPT).then_some(outline)
        });
        self.due.set(u64::MAX);
        if is_parted {
            return Err(Halt::NoPath(NoPath::Unreachable));
        }
        if let Some(outline) = outline {
            let work =
                Work::up_to(if is_disc { spent } else { spent / 2 }.min(self.work.left() / 2));
            let outline = Lattice { open: outline.as_raw_slice(), fences: None, ..*lattice };
            let mut horizon = Horizon { rows: vec![Vec::new(); lattice.rows as usize] };
            let is_whole = point::survey(
                &Course::aimless(outline, self.frame, &work),
                &self.sources,
                &mut horizon,
            );
            self.work.add(work.done.get());
            if !is_whole {
                self.due.set(4 * crossings);
            } else if is_disc
                && self.beyond_the_rest.is_infinite()
                && horizon.at(self.ends[0]).is_none()
            {
                return Err(Halt::NoPath(NoPath::Unreachable));
            } else if horizon.rows.iter().map(Vec::len).sum::<usize>()
                <= MOST_BEAMS * horizon.rows.len()
            {
                self.horizon.get_or_init(|| horizon);
                if self.radius > self.frame.hair() {
                    self.due.set(crossings / 2);
                }
                return Err(Halt::Restart);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::{
        Site,
        course::{Work, doors},
        route::Router,
    };
    use crate::{Finder, Grid, Link, Pathfinder, Point, Rect, map::Options, types::vector::Vector};

    #[test]
    fn a_horizon_loses_no_way_and_lengthens_none() {
        let mut with_horizon = 0;
        for (seed, radius) in (0..1500).zip([0.0, 0.0, 0.3, 0.6, 0.75].into_iter().cycle()) {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut tile = || Point::new(random.i32(0..40), random.i32(0..40));
            let walls = [(1, 25), (25, 1), (2, 15), (15, 1)].map(|(x, y)| Rect::new(tile(), x, y));
            let pillars: Vec<Point> = (0..50).map(|_| tile()).collect();
            let is_wall =
                |at: Point| walls.iter().any(|it| it.contains(at)) != pillars.contains(&at);
            let mut pathfinder =
                Pathfinder::new(Finder::AStar, &Grid::from_fn(40, 40, is_wall).unwrap(), false);
            for _ in 0..seed % 3 {
                let _ = pathfinder.add_link(Link::one_way(tile(), tile(), 2.0));
            }
            let (world, options) = (pathfinder.world().unwrap(), Options::default());
            let site = Site::new(&world, &pathfinder.sheets, &options, &[]).unwrap();
            let ends = [tile(), tile()]
                .map(|it| Vector::from(it) + Vector::new(0.5, 0.5) * (seed % 2) as f64);
            if ends[0] == ends[1] || !ends.iter().all(|&it| site.lets_slide([it; 2], radius, false))
            {
                continue;
            }
            let (doors, work) =
                (doors(&site.ground, &site.lattice(), radius), Work::up_to(u64::MAX));
            let router = Router { site: &site, radius, bare_radius: radius, doors, work };
            let [plain, guided] = [u64::MAX, 0].map(|due| {
                let course = router.course(ends.map(|it| router.locate(it)));
                // As if it had run long already, so that the survey has all the time that it needs.
                router.work.add(1 << 20);
                course.outlook.has_counted_walls.set(true);
                course.due.set(due);
                let spots = pathfinder.scratch.with(|run| router.shortest(run, &course));
                with_horizon += usize::from(course.horizon.get().is_some());
                spots.map(|it| router.cost(&site.ground, &it))
            });
            let margin = if radius > 0.0 { 1.015 } else { 1.0 + 1e-9 };
            assert_eq!(plain.err(), guided.err(), "seed {seed}");
            assert!(
                guided.unwrap_or(0.0) <= plain.unwrap_or(0.0) * margin,
                "seed {seed}: {plain:?}, {guided:?}"
            );
        }
        assert!(with_horizon > 500, "{with_horizon}");
    }
}
