//! The cheapest way between two positions where the disc fits.
//!
//! The shortest way comes first, and on ground of one weight it is the answer. Otherwise it bounds
//! a search by steps, whose way is then straightened, and the cheaper of the two is taken.

use super::{
    Ground, Lattice, Site,
    clearance::Capsule,
    course::{Course, Door, Halt, Spot, Work},
    disc,
    lattice::SLACK,
    point,
    refine::Refiner,
    steps::{Purpose, Steps},
};
use crate::{
    NoPath, Point,
    search::Run,
    types::{cost::fits, vector::Vector},
};

/// Steps are at most this much longer than the straight line that they follow.
const STEPS_OVER_LINE: f64 = 1.083;

/// All that stays the same while the ways of one walk are sought.
pub(super) struct Router<'a> {
    pub(super) site: &'a Site<'a>,
    /// Among thin walls it is at least a [hair](super::Frame::hair).
    pub(super) radius: f64,
    /// What it would be if there were no thin walls.
    pub(super) bare_radius: f64,
    pub(super) doors: Vec<Door>,
    pub(super) work: Work,
}

impl Router<'_> {
    pub(super) fn course(&self, ends: [Vector; 2]) -> Course<'_> {
        let aimless = Course::aimless(self.site.lattice(), self.site.ground.frame, &self.work);
        aimless.between(ends, self.radius, &self.doors)
    }

    /// False only if the regions show that no way leads from one square to another.
    pub(super) fn may_lead(&self, from: Point, to: Point) -> bool {
        let (world, frame) = (self.site.world, &self.site.ground.frame);
        let states = [from, to].map(|it| world.map.standing(frame.tile(it)?));
        match states {
            // Those of a large unit say nothing about a disc.
            [Some(from), Some(to)] if world.map.rules().size == 1 => {
                world.regions.leads(&world.map, from, to)
            }
            _ => true,
        }
    }

    /// The same for two positions, which may each touch several squares.
    pub(super) fn may_join(&self, [start, goal]: [Vector; 2]) -> bool {
        let lattice = self.site.lattice();
        lattice.squares_at(start).any(|a| lattice.squares_at(goal).any(|b| self.may_lead(a, b)))
    }

    pub(super) fn cost(&self, ground: &Ground<'_>, spots: &[Spot]) -> f64 {
        let cost = |leg: &[Spot]| match leg[1].1 {
            Some(door) => ground.link_cost(self.doors[door].tiles).unwrap_or(0.0),
            None => ground.cost(leg[0].0, leg[1].0),
        };
        spots.windows(2).map(cost).sum()
    }

    /// A way that costs at most `most`.
    pub(super) fn route(
        &self,
        run: &mut Run,
        ends: [Vector; 2],
        most: f64,
    ) -> Result<Vec<Spot>, NoPath> {
        if ends[0] == ends[1] {
            return Ok(vec![(ends[0], None)]);
        } else if !self.may_join(ends) {
            return Err(NoPath::Unreachable);
        }
        let (paid, chosen) = (&self.site.ground, self.site.ground.for_choosing());
        let lightest = paid.lightest();
        let course =
            &Course { longest: most / lightest * (1.0 + 1e-9) + SLACK, ..self.course(ends) };
        let mut best = self.shortest(run, course)?;
        if !chosen.is_even() {
            let length = |leg: &[Spot]| {
                leg[1].1.map_or(leg[0].0.distance(leg[1].0), |it| self.doors[it].length)
            };
            let (cost, least) =
                (self.cost(&chosen, &best), best.windows(2).map(length).sum::<f64>() * lightest);
            if !fits(cost, least) {
                // The greatest cost is no bound on the steps, since straightening can halve their cost.
                let most = cost * STEPS_OVER_LINE + 2.0 * lightest;
                match Steps::new(course, chosen).search(run, &Purpose { most, nearest_to: None }) {
                    Ok((steps, _)) => {
                        let refined = self.refined(course, &steps);
                        if !fits(cost, self.cost(&chosen, &refined)) {
                            best = refined;
                        }
                    }
                    Err(cause @ NoPath::ExpansionLimit) => return Err(cause),
                    Err(_) => {}
                }
            }
        }
        if most.is_infinite() || fits(self.cost(paid, &best), most) {
            Ok(best)
        } else {
            Err(NoPath::CostLimit)
        }
    }

    /// Thin walls make the search several times slower. So it is first made without them, and that
    /// way stands unless it meets one.
    pub(super) fn shortest(&self, run: &mut Run, course: &Course<'_>) -> Result<Vec<Spot>, NoPath> {
        if course.lattice.fences.is_some() {
            let bare = Course::aimless(
                Lattice { fences: None, ..course.lattice },
                course.frame,
                &self.work,
            );
            let bare = Course {
                longest: course.longest,
                ..bare.between(course.ends, self.bare_radius, &self.doors)
            };
            let spots = search(run, &bare)?;
            let keeps_off = |leg: &[Spot]| {
                let capsule = Capsule { from: leg[0].0, to: leg[1].0, radius: self.radius };
                leg[1].1.is_some() || capsule.keeps_off_fences(&course.lattice, SLACK)
            };
            if spots.windows(2).all(keeps_off) {
                return Ok(spots);
            }
        }
        search(run, course)
    }

    /// Straightens each part of a way of steps that lies between links.
    pub(super) fn refined(&self, course: &Course<'_>, steps: &[Spot]) -> Vec<Spot> {
        let (refiner, mut spots) =
            (Refiner { course, ground: self.site.ground.for_choosing() }, Vec::new());
        for part in steps.chunk_by(|_, next| next.1.is_none()) {
            let points = refiner.refined(&part.iter().map(|it| it.0).collect::<Vec<Vector>>());
            spots.push(part[0]);
            spots.extend(points[1..].iter().map(|&at| (at, None)));
        }
        bends(&spots)
    }
}

fn search(run: &mut Run, course: &Course<'_>) -> Result<Vec<Spot>, NoPath> {
    loop {
        let found = if course.radius > SLACK {
            disc::shortest(course)
        } else {
            point::shortest(course, &mut run.pools.dense)
        };
        match found {
            Ok(spots) => return Ok(bends(&spots)),
            Err(Halt::NoPath(cause)) => return Err(cause),
            Err(Halt::Restart) => {}
        }
    }
}

/// Drops each spot at which the way neither turns nor meets a link.
fn bends(spots: &[Spot]) -> Vec<Spot> {
    let mut kept = vec![spots[0]];
    for pair in spots[1..].windows(2) {
        let (before, after) = (pair[0].0 - kept[kept.len() - 1].0, pair[1].0 - pair[0].0);
        let turns = before.cross(after).abs() > 1e-11 * (before + after).length();
        if turns || pair[0].1.or(pair[1].1).is_some() {
            kept.push(pair[0]);
        }
    }
    kept.extend(spots[1..].last());
    kept
}
