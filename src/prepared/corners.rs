//! The graph of convex corners, which holds a cheapest path between any two of them.
//!
//! See Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor
//! Grids", 2013.

use rustc_hash::FxHashMap;

use super::meter::{Meter, Stop, share_out, workers};
use crate::{
    kernel::State,
    map::{MoveMask, NavMap},
    types::movement::{Direction, Directions},
};

pub(super) struct Corners {
    /// In reading order.
    pub(super) states: Vec<State>,
    /// Pairs of corners, each once. The way from the first to the second is diagonal, then
    /// straight, and passes no other corner.
    pub(super) edges: Vec<(u32, u32)>,
}

/// Whether some diagonal move is barred although both its sides are open.
#[inline]
fn is_corner(mask: MoveMask) -> bool {
    let straight = mask.moves() & 0x0F;
    straight & (straight >> 1 | straight << 3) & !(mask.moves() >> 4) != 0
}

impl Corners {
    /// Gives up past `limit` corners or edges, or `steps` walked.
    pub(super) fn find(
        map: &NavMap,
        limit: usize,
        steps: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let states: Vec<State> = (0..)
            .zip(map.masks())
            .filter(|(_, mask)| is_corner(**mask))
            .map(|it| it.0)
            .take(limit + 1)
            .collect();
        Stop::unless(states.len() <= limit)?;
        let numbers: FxHashMap<State, u32> = states.iter().copied().zip(0..).collect();
        let mut scouts = workers(|| Scout { map, steps: 0 });
        let mut edges = Vec::new();
        for (batch, corners) in states.chunks(256).enumerate() {
            meter.report(batch * 256, states.len())?;
            let seen = share_out(&mut scouts, corners, |scout, &corner| scout.look_from(corner));
            for (from, seen) in (batch as u32 * 256..).zip(seen) {
                edges.extend(
                    seen.iter().map(|to| (from, numbers[to])).filter(|(from, to)| from < to),
                );
            }
            Stop::unless(
                edges.len() <= limit
                    && scouts.iter().map(|scout| scout.steps).sum::<u64>() <= steps,
            )?;
        }
        Ok(Self { states, edges })
    }
}

struct Scout<'a> {
    map: &'a NavMap,
    steps: u64,
}

impl Scout<'_> {
    /// The corners to which every shortest way is open and free of other corners.
    fn look_from(&mut self, origin: State) -> Vec<State> {
        let mut seen = Vec::new();
        let free: [u32; 8] = std::array::from_fn(|number| {
            self.walk(origin, Direction::from_number(number as u8), u32::MAX, &mut seen)
        });
        for diagonal in Directions(!Directions::STRAIGHT.0) {
            for straight in diagonal.parts() {
                let mut reach = free[straight.index()];
                for steps in 1..=free[diagonal.index()] {
                    reach = self.walk(
                        self.map.layout().leap(origin, diagonal, steps),
                        straight,
                        reach,
                        &mut seen,
                    );
                }
            }
        }
        seen
    }

    /// How many of up to `reach` steps land on neither a wall nor a corner. Notes the corner.
    #[inline]
    fn walk(
        &mut self,
        mut at: State,
        direction: Direction,
        reach: u32,
        seen: &mut Vec<State>,
    ) -> u32 {
        let (mut free, mut mask) = (0, self.map.mask(at));
        while free < reach && mask.allows(direction) {
            at = self.map.layout().step(at, direction);
            mask = self.map.mask(at);
            if mask != MoveMask::CLEAR && is_corner(mask) {
                seen.push(at);
                break;
            }
            free += 1;
        }
        self.steps += u64::from(free) + 1;
        free
    }
}
