//! Reading a cheapest path off exact costs, by always stepping to a position that is cheaper by
//! just the price of the step.

use super::{
    Blocks, Distances,
    block::Block,
    square::{GAPS, MARGIN, RIM_PLACES, WAYS, each_bit, rim_number},
    tables::Inside,
};
use crate::{
    Point, Rect,
    path::{Polyline, Way},
    types::cost::Cost,
};

/// Where there is a choice and no way straight on, diagonals come first, as they do for A*.
const PREFERRED: [usize; 8] = [1, 3, 5, 7, 0, 4, 2, 6];

struct Walker<'a> {
    at: Point,
    /// From here to the goal.
    cost: Cost,
    /// The last step's place in [`WAYS`].
    heading: usize,
    polyline: &'a mut Polyline,
}

impl Walker<'_> {
    /// Goes as far as the costs inside one block lead.
    fn descend(&mut self, block: &Block, inside: &Inside, mut place: usize) {
        loop {
            let next = |way: usize| {
                if way < 4 { place + MARGIN - GAPS[way] } else { place + MARGIN + GAPS[way - 4] }
            };
            let is_cheapest = |&way: &usize| {
                inside[next(way)].saturating_add(block.price(place, way)) == self.cost
            };
            let Some(way) = [self.heading].into_iter().chain(PREFERRED).find(is_cheapest) else {
                return;
            };
            (self.cost, self.heading) = (inside[next(way)], way);
            (self.at, place) = (WAYS[way].step_from(self.at), next(way) - MARGIN);
            self.polyline.push(self.at, Way::Line);
        }
    }
}

impl Distances {
    /// Puts a cheapest path from the start into `polyline`, on a map with no passage and no seam to
    /// cross. None if the cost is not known, or the map has changed since it was.
    pub(crate) fn descend(&self, blocks: Blocks<'_>, polyline: &mut Polyline) -> Option<()> {
        polyline.restart(blocks.map.geometry(), self.start);
        let cost = self.exact_cost()?;
        let mut walker = Walker { at: self.start, cost, heading: PREFERRED[0], polyline };
        let mut patch = &self.patches[0];
        loop {
            let (place, before) = (self.grid.place(patch.block, walker.at), walker.cost);
            blocks.with(patch.block, |block| {
                if let Some(inside) = patch.inside {
                    return walker.descend(block, &self.insides[inside as usize], place);
                }
                let mut inside = [Cost::MAX; _];
                for exit in each_bit(!patch.own) {
                    inside[usize::from(RIM_PLACES[exit]) + MARGIN] = patch.rim[exit];
                }
                if block.flood_to(&mut inside, place, walker.cost) {
                    walker.descend(block, &inside, place);
                }
            });
            if walker.cost == 0 {
                return Some(());
            }
            let sharing = self.grid.holding(Rect::at(walker.at)).points();
            let last = patch.block;
            patch =
                sharing.filter_map(|block| Some(&self.patches[self.patch(block)?])).find(|it| {
                    rim_number(self.grid.place(it.block, walker.at))
                        .is_some_and(|number| it.own >> number & 1 == 1)
                })?;
            if walker.cost == before && patch.block == last {
                return None;
            }
        }
    }
}
