//! Reading a cheapest path off exact costs, by always going to a position that is cheaper by just
//! the price of the way there.
//!
//! Whatever bound guided the search, every position on a cheapest path has its exact cost, and no
//! other can pass that test. So each choice here depends on the map alone.

use super::{
    Blocks, Distances,
    block::Block,
    distances::Patch,
    prices::Inside,
    square::{MARGIN, PITCH, RIM_PLACES, SIDE, WAYS, beyond, each_bit, place_in, rim_number},
};
use crate::{
    Point, Rect, Tiling,
    path::{Polyline, Way},
    types::cost::Cost,
};

/// Where there is a choice and no way straight on, diagonals come first, as they do for A*.
const PREFERRED: [usize; 8] = [1, 3, 5, 7, 0, 4, 2, 6];

/// A step's place in [`WAYS`], and how many such steps follow each other.
type Run = (usize, usize);

fn run(dx: i32, dy: i32) -> Run {
    let way =
        [[1, 2, 3], [0, 0, 4], [7, 6, 5]][(dy.signum() + 1) as usize][(dx.signum() + 1) as usize];
    (way, dx.abs().max(dy.abs()) as usize)
}

struct Walker<'a> {
    at: Point,
    /// From here to the goal.
    cost: Cost,
    /// The last step's place in [`WAYS`].
    heading: usize,
    is_four_way: bool,
    is_on_squares: bool,
    polyline: &'a mut Polyline,
}

impl Walker<'_> {
    #[inline]
    fn go(&mut self, (way, steps): Run) {
        let (dx, dy) = WAYS[way].delta();
        // On hexagons, steps that are alike in the grid need not make a straight line.
        let (legs, steps) =
            if self.is_on_squares { (steps.min(1), steps as i32) } else { (steps, 1) };
        for _ in 0..legs {
            if way != self.heading || !self.is_on_squares {
                self.polyline.push(self.at, Way::Line);
            }
            (self.at, self.heading) = (self.at.shifted(dx * steps, dy * steps), way);
        }
    }

    /// Goes as far as the costs inside one block lead.
    fn descend(&mut self, block: &Block, inside: &Inside, mut place: usize) {
        loop {
            let (cost, next) =
                (inside[place + MARGIN], |way: usize| inside[beyond(place + MARGIN, way)]);
            let is_cheapest =
                |&way: &usize| next(way) < cost && cost - next(way) == block.price(place, way);
            let Some(way) = [self.heading].into_iter().chain(PREFERRED).find(is_cheapest) else {
                return;
            };
            (self.cost, place) = (self.cost - (cost - next(way)), beyond(place, way));
            self.go((way, 1));
        }
    }

    /// Follows runs that stay in the block, if they cost just this much.
    #[inline]
    fn try_runs(&mut self, block: &Block, mut place: usize, runs: [Run; 2], cost: Cost) -> bool {
        let mut sum: Cost = 0;
        for (way, steps) in runs {
            for _ in 0..steps {
                (sum, place) = (sum.saturating_add(block.price(place, way)), beyond(place, way));
            }
        }
        if sum == cost {
            self.cost -= cost;
            for run in runs {
                self.go(run);
            }
        }
        sum == cost
    }

    /// Goes straight on across a block from its rim, if that is a cheapest way.
    fn go_straight_on(&mut self, block: &Block, patch: &Patch) -> bool {
        let (place, (dx, dy)) = (place_in(patch.block, self.at), WAYS[self.heading].delta());
        let room = |along: usize, delta: i32| [along, PITCH, PITCH - along][(delta + 1) as usize];
        let steps = room(place % SIDE, dx).min(room(place / SIDE, dy));
        let end = place.wrapping_add_signed((dx + dy * SIDE as i32) as isize * steps as isize);
        let Some((entry, exit)) = rim_number(place).zip(rim_number(end)) else { return false };
        let cost = self.cost.saturating_sub(patch.rim[exit]);
        cost > 0
            && block.between(entry, exit).is_none_or(|least| least == cost)
            && self.try_runs(block, place, [(self.heading, steps), (0, 0)], cost)
    }

    /// Goes from one place of a block to another, whose cheapest way is known to cost this much.
    fn cross(&mut self, block: &Block, [place, end]: [usize; 2], cost: Cost) {
        // Two straight runs are often a cheapest way, and need no flood.
        let (dx, dy) = (
            (end % SIDE) as i32 - (place % SIDE) as i32,
            (end / SIDE) as i32 - (place / SIDE) as i32,
        );
        let both = dx.abs().min(dy.abs());
        let (x, y) =
            if self.is_four_way { (dx, 0) } else { (both * dx.signum(), both * dy.signum()) };
        let (a, b) = (run(x, y), run(dx - x, dy - y));
        let orders = if b.0 == self.heading { [[b, a], [a, b]] } else { [[a, b], [b, a]] };
        if !orders.into_iter().any(|runs| self.try_runs(block, place, runs, cost)) {
            let inside = block.flood_between(place, end, cost);
            if inside[place + MARGIN] == cost {
                self.descend(block, &inside, place);
            }
        }
    }
}

impl Distances {
    /// Puts a cheapest path from the start into `polyline`, on a map with no passage and no seam to
    /// cross. None if the cost is not known, or the map has changed since it was.
    pub(crate) fn descend(&self, blocks: Blocks<'_>, polyline: &mut Polyline) -> Option<()> {
        polyline.restart(blocks.map.geometry(), self.start);
        let (cost, is_four_way) = (self.exact_cost()?, blocks.map.rules().is_four_way());
        let is_on_squares = blocks.map.tiling() == Tiling::Squares;
        let mut walker = Walker {
            at: self.start,
            cost,
            heading: PREFERRED[0],
            is_four_way,
            is_on_squares,
            polyline,
        };
        while walker.cost > 0 {
            let before = walker.cost;
            self.advance_walker(blocks, &mut walker);
            if walker.cost == before {
                return None;
            }
        }
        walker.polyline.push(walker.at, Way::Line);
        Some(())
    }

    /// Takes the walker on through one of the blocks that hold its position.
    fn advance_walker(&self, blocks: Blocks<'_>, walker: &mut Walker<'_>) {
        let (at, cost) = (walker.at, walker.cost);
        let holding = self.grid.holding(Rect::at(at)).points();
        let patches = holding.filter_map(|block| Some(&self.patches[self.patch(block)?]));
        for patch in patches.clone().filter(|it| it.has_goal) {
            let (place, inside) =
                (place_in(patch.block, at), &self.insides[patch.inside.unwrap_or(0) as usize]);
            if inside[place + MARGIN] == cost {
                walker.descend(blocks.get(patch.block, &mut None), inside, place);
            }
            if walker.cost < cost {
                return;
            }
        }

        let (dx, dy) = WAYS[walker.heading].delta();
        let ahead = self.grid.holding(Rect::at(at.shifted(dx.min(0), dy.min(0)))).max;
        let mut ahead = patches.clone().filter(|it| it.block == ahead && at != self.start);
        if ahead.any(|patch| walker.go_straight_on(blocks.get(patch.block, &mut None), patch)) {
            return;
        }

        // The exit that is nearest to the goal. Any other depends on the order of the visits.
        let mut choice = (cost, at, 0);
        for patch in patches {
            let (place, mut made, mut flooded) = (place_in(patch.block, at), None, None);
            let exits = each_bit(patch.exits)
                .fold(0, |all, it| all | u64::from(patch.rim[it] < choice.0) << it);
            if exits == 0 {
                continue;
            }
            let block = blocks.get(patch.block, &mut made);
            for exit in each_bit(exits) {
                let across = match rim_number(place) {
                    Some(entry) => block.between(entry, exit).unwrap_or_else(|| {
                        flooded.get_or_insert_with(|| block.ways_out(place))[exit]
                    }),
                    None => self.ways_out[exit],
                };
                if patch.rim[exit] < choice.0 && across == cost - patch.rim[exit] {
                    choice = (patch.rim[exit], patch.block, exit);
                }
            }
        }
        let (rest, block, exit) = choice;
        if rest < cost {
            let places = [place_in(block, at), usize::from(RIM_PLACES[exit])];
            walker.cross(blocks.get(block, &mut None), places, cost - rest);
        }
    }
}
