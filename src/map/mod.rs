//! The navigation map: where one kind of unit may step, and at what cost.
//!
//! The tiling, walkability, weights, the diagonal rule, size and links are all settled here, once,
//! so that no finder can forget one. A *tile* is a cell of the grid; a *position* is where a unit stands,
//! named by its top-left tile.

mod clearance;
mod escape;
mod fixtures;
mod layout;
mod links;
mod mask;
mod moves;
mod occupancy;
mod options;
mod overlay;
mod refresh;
mod rules;
mod shadows;
mod sight;
mod step_costs;
pub(crate) mod tables;
mod terrain;
mod tile_weights;
mod tiling;
mod view;

pub(crate) use escape::Escape;
pub(crate) use fixtures::Fixtures;
pub(crate) use layout::Layout;
pub(crate) use links::{FEW_PASSAGES, Links};
pub(crate) use mask::MoveMask;
pub(crate) use moves::Move;
pub(crate) use occupancy::{Occupancy, Occupant};
pub(crate) use options::Options;
pub(crate) use overlay::Overlay;
pub(crate) use rules::Rules;
pub(crate) use shadows::Seen;
pub(crate) use sight::Passability;
pub(crate) use step_costs::{Extras, StepCosts};
pub(crate) use terrain::{Class, Terrain};
pub(crate) use tile_weights::{Edit, TileWeights};
pub(crate) use tiling::{Geometry, Line, Place, Plane};
pub(crate) use view::View;

use std::sync::Arc;

use crate::{
    Link, Point, Rect, Tiling,
    kernel::State,
    types::{
        cost::{Cost, to_fixed},
        movement::{Direction, Directions},
    },
};

/// A search node's `via` is the number of the direction that it was entered by, or one of these.
pub(crate) const VIA_NOTHING: u8 = 8;
pub(crate) const VIA_LINK: u8 = 9;

#[derive(Clone, Debug)]
pub(crate) struct NavMap {
    tiles: TileWeights,
    /// The terrain by position, where that is not the terrain by tile.
    squares: Option<Terrain>,
    /// The step costs by position, where those are not the costs by tile.
    square_step_costs: Option<StepCosts>,
    rules: Rules,
    links: Links,
    masks: Vec<MoveMask>,
    rough_positions: usize,
    /// The sum of every position's.
    clutter: i64,
}

impl NavMap {
    pub(crate) fn new(mut tiles: TileWeights, rules: Rules, links: Links) -> Self {
        let (states, bounds) = (tiles.layout.states(), tiles.layout.bounds());
        tiles.layout = tiles.layout.shaped(rules.tiling, rules.wrap);
        tiles.terrain.set_diagonal_length(rules.diagonal_length);
        let squares = (rules.size > 1).then(|| Terrain::blocked(states, rules.diagonal_length));
        let square_step_costs = (rules.size > 1 && tiles.step_costs.is_some())
            .then(|| StepCosts::free(states, rules.tiling));
        let mut map = Self {
            tiles,
            squares,
            square_step_costs,
            rules,
            links,
            masks: vec![MoveMask::BLOCKED; states],
            rough_positions: 0,
            clutter: 0,
        };
        map.refresh(bounds).for_each(drop);
        map
    }

    /// Returns whether the tile, which is on the map, changed. If so, it needs a `refresh`.
    pub(crate) fn set_weight(&mut self, tile: Point, weight: Option<f64>) -> bool {
        let mended = self.tiles.bad_weights.remove(&tile).is_some();
        self.tiles.terrain.set(self.tiles.layout.state_inside(tile), weight) || mended
    }

    /// As [`set_weight`](Self::set_weight), for what the steps out of a tile add.
    pub(crate) fn set_extras(&mut self, tile: Point, extras: &Extras) -> bool {
        let state = self.layout().state_inside(tile);
        self.tiles.step_costs.as_mut().is_some_and(|costs| costs.set(state, extras))
    }

    /// Takes other bounds and floors. Whatever falls outside them must be blocked already, and
    /// whatever they add is blocked too.
    pub(crate) fn reshape(&mut self, geometry: Geometry, capacity: Rect) {
        let old = *self.layout();
        let new =
            Layout::with_capacity(geometry.shaped(self.rules.tiling, self.rules.wrap), capacity);
        self.tiles.reshape(new);
        if capacity != old.capacity() {
            new.take_over(&old, &mut self.masks, &MoveMask::BLOCKED);
            self.squares.iter_mut().for_each(|squares| squares.reallocate(&old, &new));
            self.square_step_costs.iter_mut().for_each(|costs| costs.reallocate(&old, &new));
        }
    }

    pub(crate) fn set_fixtures(&mut self, fixtures: &Arc<Fixtures>) {
        self.tiles.fixtures = Some(Arc::clone(fixtures));
    }

    /// The link's ends need a `refresh`.
    pub(crate) fn set_link(&mut self, link: Link, present: bool) {
        if present { self.links.add(link) } else { self.links.remove(link) }
    }

    #[inline(always)]
    pub(crate) fn tiles(&self) -> &TileWeights {
        &self.tiles
    }

    #[inline(always)]
    pub(crate) fn positions(&self) -> &Terrain {
        self.squares.as_ref().unwrap_or(&self.tiles.terrain)
    }

    #[inline(always)]
    pub(crate) fn layout(&self) -> &Layout {
        &self.tiles.layout
    }

    #[inline(always)]
    pub(crate) fn geometry(&self) -> &Geometry {
        self.layout().geometry()
    }

    /// By position.
    #[inline(always)]
    pub(crate) fn step_costs(&self) -> Option<&StepCosts> {
        self.square_step_costs.as_ref().or(self.tiles.step_costs.as_ref())
    }

    #[inline]
    pub(crate) fn tiling(&self) -> Tiling {
        self.rules.tiling
    }

    /// Whether a diagonal step costs no more than a straight one, so that a zigzag is free.
    pub(crate) fn has_free_diagonals(&self) -> bool {
        let rules = self.rules();
        rules.diagonal_length.exact <= 1.0 && !rules.is_four_way() && rules.tiling.has_corners()
    }

    #[inline]
    pub(crate) fn wraps(&self) -> bool {
        self.rules.wrap.is_some()
    }

    #[inline]
    pub(crate) fn has_floors(&self) -> bool {
        self.geometry().floor_height > 0
    }

    /// Whether a step's price can depend on the tile that it leaves.
    #[inline]
    pub(crate) fn has_step_costs(&self) -> bool {
        self.tiles.step_costs.is_some()
    }

    /// Whether no position is [irregular](MoveMask::is_irregular).
    #[inline]
    pub(crate) fn is_regular(&self) -> bool {
        self.tiling() == Tiling::Squares && !self.wraps() && !self.has_step_costs()
    }

    /// Whether some move may have no way back.
    #[inline]
    pub(crate) fn is_directed(&self) -> bool {
        self.links.is_directed()
            || self.tiles.step_costs.as_ref().is_some_and(StepCosts::forbids_any)
    }

    #[inline(always)]
    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline(always)]
    pub(crate) fn links(&self) -> &Links {
        &self.links
    }

    #[inline(always)]
    pub(crate) fn masks(&self) -> &[MoveMask] {
        &self.masks
    }

    #[inline(always)]
    pub(crate) fn mask(&self, state: State) -> MoveMask {
        self.masks[state as usize]
    }

    /// Whether jumps save more than they cost. They start afresh in every direction from each rough
    /// position, and gain by long walls that make a search of steps spread. See [`MoveMask::clutter`].
    #[inline]
    pub(crate) fn suits_jumps(&self) -> bool {
        // On a small map neither way takes long, so the finder that was asked for runs.
        self.rough_positions <= (self.layout().bordered_area() / 8).max(256) && self.clutter <= 1024
    }

    /// Whether so very little is rough that jumps may beat any tables that follow edits.
    #[inline]
    pub(crate) fn is_nearly_even(&self) -> bool {
        self.rough_positions <= self.layout().bordered_area() / 64
    }

    /// The greatest fixed-point cost of a path that costs at most `points`.
    pub(crate) fn budget(&self, points: f64) -> Cost {
        let fixed = to_fixed(points);
        let most_steps = fixed / self.positions().lightest().costs[0];
        fixed.saturating_add(
            self.rules.diagonal_length.bias * most_steps.min(self.layout().bordered_area() as Cost),
        )
    }

    /// The position's number, if a unit can stand there.
    #[inline]
    pub(crate) fn standing(&self, position: Point) -> Option<State> {
        self.layout().state(position).filter(|&state| self.mask(state).is_open())
    }

    /// Calls `take` with both ends of each legal step across a seam.
    pub(crate) fn for_each_seam_step(&self, mut take: impl FnMut(State, State)) {
        let (layout, allowed) = (self.layout(), self.rules.diagonal.directions().0);
        for floor in self.geometry().around(layout.bounds(), 0, 0).take_while(|_| self.wraps()) {
            for from in floor.edges().into_iter().flat_map(|edge| layout.rows(edge).flatten()) {
                for direction in Directions(self.mask(from).moves() & allowed) {
                    let to = layout.neighbour(from, direction);
                    if to != layout.step(from, direction) {
                        take(from, to);
                    }
                }
            }
        }
    }

    /// What a unit can pass, given which positions are open.
    pub(crate) fn passability<F: Fn(Point) -> bool>(&self, is_open: F) -> Passability<'_, F> {
        let walls = (self.rules.size == 1).then_some(&self.links);
        Passability { map: self, walls, is_open }
    }

    /// The legal moves from a position, if its open neighbours are these.
    fn moves_among(&self, state: State, neighbours: u8) -> u8 {
        let mut moves = mask::moves_among(neighbours, self.rules.diagonal);
        if let Some(costs) = self.step_costs().filter(|_| self.positions().is_open(state)) {
            // Under four-way movement the diagonal bits are for sight, which these leave alone.
            moves &= !self
                .rules
                .diagonal
                .directions()
                .such_that(|to| costs.extra(state, to).is_infinite());
        }
        if self.tiling().has_corners() && !self.links.has_fences() {
            return moves;
        }
        let at = self.layout().point(state);
        let plane = self.geometry().plane(at);
        moves &= plane.tiling.directions(at);
        if !self.links.has_fences() {
            return moves;
        }
        let passability = self.passability(|side: Point| {
            let (dx, dy) = plane.offset(at, side);
            neighbours & Direction::towards(dx, dy).bit() != 0
        });
        Directions(moves).such_that(|direction| {
            let step = [at, plane.tiling.step(at, direction)];
            let mut arrows = step
                .into_iter()
                .flat_map(|end| plane.pieces(self.rules.square(end)))
                .flat_map(|tiles| self.links.arrows_in(tiles));
            passability.passes(&plane, at, direction)
                && !arrows.any(|(tile, arrow)| plane.opposes(step, [tile, arrow.step_from(tile)]))
        })
    }
}
