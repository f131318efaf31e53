//! A* to one target on plain hexagons, run to its end in one go.
//!
//! It visits the same positions in the same order as the kernel does with [`Hexagons`] and
//! [`Levels`](crate::kernel::Levels), so a paused or traced search gives the same path. But here a
//! node is four bytes and not sixteen, and nothing is checked that cannot happen, which makes it
//! several times as fast.

use super::{Request, Run, method::Method, shaped::Bearing};
use crate::{
    Error, Path,
    finders::Hexagons,
    kernel::State,
    map::{NavMap, VIA_NOTHING},
    path::Way,
    types::{
        cost::Cost,
        movement::{Direction, Directions},
    },
};

const RING: usize = 64;
/// No step costs 32 grains, so on a map with fewer positions every cost fits a slot.
const MAX_STATES: usize = 1 << 24;
const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Sprint {
    /// By position: its cost in grains, and in the last three bits the direction of arrival.
    slots: Vec<u32>,
    /// The slots to empty before the next search.
    touched: Vec<State>,
    /// The positions waiting and what their slots then held, by total cost.
    stacks: Vec<Vec<(State, u32)>>,
}

impl Run {
    /// The costs of a grain and of a step in the estimate, if a sprint can do this search.
    fn sprint_costs(&self, request: &Request<'_>) -> Option<[Cost; 2]> {
        let (map, options) = (&request.world.map, request.options);
        let is_plain = self.method == Method::Hexagons
            && self.aim.targets.len() == 1
            && request.view.is_plain()
            && options.max_cost.is_none()
            && options.max_expansions.is_none()
            && request.prepared().is_none()
            && request.kept().is_none()
            && self.perimeter.due == u64::MAX
            && map.links().is_empty()
            && !map.has_step_costs()
            && map.layout().states() <= MAX_STATES;
        let [step, _] = is_plain.then(|| self.estimate.as_compass_steps())??;
        Some([Hexagons::grain(map), step]).filter(|costs| costs[0] > 1)
    }

    /// The whole of a search that has just begun, if a sprint can do it.
    pub(super) fn sprint(&mut self, request: &Request<'_>) -> Option<Result<Path, Error>> {
        let ([grain, step], map) = (self.sprint_costs(request)?, &request.world.map);
        let (layout, mut state) = (map.layout(), self.aim.targets[0]);
        let bearing = Bearing::new(layout, state, [step / grain, 0]);
        self.expanded = self.sprint.run(map, &bearing, grain, [self.aim.origin, state])?;
        self.polyline.restart(map.geometry(), layout.point(state));
        while state != self.aim.origin {
            let via = Direction::from_number(self.sprint.slots[state as usize] as u8);
            state = layout.neighbour(state, via.opposite());
            self.polyline.push(layout.point(state), Way::Line);
        }
        self.polyline.reverse();
        let cost = request.pricer().trust(&self.polyline);
        Some(cost.map(|cost| request.path(&self.polyline, cost, self.aim.shortfall, self.expanded)))
    }
}

impl Sprint {
    /// Gives the number of visits, unless there is no path.
    #[inline(never)]
    fn run(
        &mut self,
        map: &NavMap,
        bearing: &Bearing<'_>,
        grain: Cost,
        [origin, target]: [State; 2],
    ) -> Option<u64> {
        let (layout, masks, positions) = (*map.layout(), map.masks(), map.positions());
        for state in self.touched.drain(..) {
            self.slots[state as usize] = UNSEEN;
        }
        self.slots.resize(self.slots.len().max(masks.len()), UNSEEN);
        self.stacks.resize_with(RING, Vec::new);
        self.stacks.iter_mut().for_each(Vec::clear);
        let (slots, stacks, touched) =
            (&mut self.slots[..masks.len()], &mut self.stacks[..RING], &mut self.touched);
        // Every cost is a whole number of grains, which a multiplication finds exactly. That of a
        // wall means nothing, and is never used.
        let reciprocal = (1 << 52) / grain + 1;
        let entering =
            |to: State| (positions.class(to).costs[0].wrapping_mul(reciprocal) >> 52) as u32;

        let (mut level, mut visits) = (bearing.on_hexagons(origin) as usize % RING, 0);
        slots[origin as usize] = 0;
        touched.push(origin);
        stacks[level].push((origin, 0));
        loop {
            let Some((state, slot)) = stacks[level % RING].pop() else {
                level = (level..level + RING).find(|&it| !stacks[it % RING].is_empty())?;
                continue;
            };
            if slots[state as usize] != slot {
                continue;
            }
            visits += 1;
            if state == target {
                return Some(visits);
            }
            let mask = masks[state as usize];
            // Which offers will be taken is past predicting, so they are first listed with no branch.
            let (mut offers, mut count) = ([(0, 0); 8], 0);
            let mut list = |to: State, direction: Direction| {
                let cost = (slot >> 3) + entering(to);
                offers[count % 8] = (to, cost << 3 | u32::from(direction.number()));
                count += usize::from(mask.allows(direction))
                    & usize::from(cost < slots[to as usize] >> 3);
            };
            if let Some(ahead) =
                Hexagons::ahead(mask, if slot == 0 { VIA_NOTHING } else { slot as u8 & 7 })
            {
                for direction in ahead {
                    list(layout.step(state, direction), direction);
                }
            } else {
                Directions(mask.moves()).for_each(|way| list(layout.neighbour(state, way), way));
            }
            for &(to, slot) in &offers[..count] {
                slots[to as usize] = slot;
                touched.push(to);
                stacks[((slot >> 3) as usize + bearing.on_hexagons(to) as usize) % RING]
                    .push((to, slot));
            }
        }
    }
}
