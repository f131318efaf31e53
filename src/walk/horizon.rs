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

/// Going over all the walls takes about as long as one expansion for this many of them.
const WALLS_PER_EXPANSION: u64 = 16;
/// No shorter search is worth improving.
const LEAST_EXPANSIONS: u64 = 256;
/// With more beams to a row than this, asking takes longer than it saves.
const MOST_BEAMS: usize = 128;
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
    /// The expansions that take about as long as counting the walls.
    pub(super) fn first_look(&self) -> u64 {
        LEAST_EXPANSIONS + self.lattice.open.len() as u64 / 256
    }

    /// Takes the next step towards a horizon. Each is taken only once the search has cost as much.
    #[cold]
    pub(super) fn look_ahead(&self) -> Result<(), Halt> {
        let (lattice, spent) = (&self.lattice, self.work.done.get() - self.began);
        if !self.outlook.has_counted_walls.replace(true) {
            self.due.set(self.work.done.get() + lattice.count_walls() / WALLS_PER_EXPANSION);
            return Ok(());
        }
        let (is_disc, mut is_parted) = (self.radius > SLACK, false);
        let outline = self.outlook.outline.get_or_init(|| {
            let obstacles = Obstacles::new(lattice, self.radius, self.ends);
            is_parted = is_disc && obstacles.part_the_ends && self.doors.is_empty();
            let (outline, share) = obstacles.outline(lattice, self.ends);
            // A disc's expansions are so much dearer that even the whole map is worth a search.
            (is_disc || share < 0.5).then_some(outline)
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
                &self.beacons,
                &mut horizon,
            );
            self.work.add(work.done.get());
            if !is_whole {
                self.due.set(self.work.done.get() + 3 * spent);
            } else if is_disc
                && self.beyond_the_rest.is_infinite()
                && horizon.at(self.ends[0]).is_none()
            {
                return Err(Halt::NoPath(NoPath::Unreachable));
            } else if horizon.rows.iter().map(Vec::len).sum::<usize>()
                <= MOST_BEAMS * horizon.rows.len()
            {
                self.horizon.get_or_init(|| horizon);
                self.is_hasty.set(self.radius > self.frame.hair());
                return Err(Halt::Restart);
            }
        }
        Ok(())
    }
}
