//! The navigation map: where one kind of unit may step, and at what cost.
//!
//! Walkability, weights, the diagonal rule, size and links are all settled here, once, so that no
//! finder can forget one. A *tile* is a square of the grid; a *position* is where a unit stands,
//! named by its top-left tile.

mod clearance;
mod layout;
mod line;
mod links;
mod mask;
mod occupancy;
mod refresh;
mod sight;
pub(crate) mod tables;
mod terrain;
mod tile_weights;
mod view;

pub(crate) use layout::Layout;
pub(crate) use line::Line;
pub(crate) use links::Links;
pub(crate) use mask::MoveMask;
pub(crate) use occupancy::{Occupancy, Occupant};
pub(crate) use sight::Passability;
pub(crate) use terrain::Terrain;
pub(crate) use tile_weights::TileWeights;
pub(crate) use view::{Overlay, View};

use crate::{
    Diagonal, Error, Link, Point, Rect,
    kernel::State,
    types::{
        cost::DiagonalLength,
        movement::{Direction, Directions},
    },
};

/// A search node's `via` is the number of the direction that it was entered by, or one of these.
pub(crate) const VIA_NOTHING: u8 = 8;
pub(crate) const VIA_LINK: u8 = 9;

/// How a unit moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    pub(crate) diagonal: Diagonal,
    pub(crate) diagonal_length: DiagonalLength,
    pub(crate) size: i32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { diagonal: Diagonal::default(), diagonal_length: DiagonalLength::EUCLIDEAN, size: 1 }
    }
}

impl Rules {
    pub(crate) fn is_four_way(&self) -> bool {
        self.diagonal == Diagonal::Never
    }

    /// Lines at any angle are priced by their real length, which a set diagonal cost contradicts.
    pub(crate) fn check_any_angle(&self, feature: &str) -> Result<(), Error> {
        if self.diagonal_length == DiagonalLength::EUCLIDEAN {
            return Ok(());
        }
        Err(Error::Unsupported(format!(
            "{feature} cannot be used with a diagonal cost of {}: it measures real lengths",
            self.diagonal_length.exact
        )))
    }

    /// The tiles that a unit at `position` covers.
    pub(crate) fn square(&self, position: Point) -> Rect {
        Rect::at(position).grown(0, self.size - 1)
    }

    /// The positions at which a unit covers some tile of `tiles`.
    pub(crate) fn covering(&self, tiles: Rect) -> Rect {
        tiles.grown(self.size - 1, 0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct NavMap {
    tiles: TileWeights,
    /// The terrain by position, where that is not the terrain by tile.
    squares: Option<Terrain>,
    rules: Rules,
    links: Links,
    masks: Vec<MoveMask>,
    rough_positions: usize,
}

impl NavMap {
    pub(crate) fn new(mut tiles: TileWeights, rules: Rules, links: Links) -> Self {
        let (states, bounds) = (tiles.layout.states(), tiles.layout.bounds());
        tiles.terrain.set_diagonal_length(rules.diagonal_length);
        let squares = (rules.size > 1).then(|| Terrain::blocked(states, rules.diagonal_length));
        let mut map = Self {
            tiles,
            squares,
            rules,
            links,
            masks: vec![MoveMask::BLOCKED; states],
            rough_positions: 0,
        };
        map.refresh(bounds);
        map
    }

    /// Returns whether the tile, which is on the map, changed. If so, it needs a `refresh`.
    pub(crate) fn set_weight(&mut self, tile: Point, weight: Option<f64>) -> bool {
        let mended = self.tiles.bad_weights.remove(&tile).is_some();
        self.tiles.terrain.set(self.tiles.layout.state_inside(tile), weight) || mended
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

    /// Whether so little of the map is rough that jumps, which start afresh in every direction
    /// from each rough position, save more than they cost.
    #[inline]
    pub(crate) fn is_mostly_even(&self) -> bool {
        self.rough_positions <= (self.masks.len() / 8).max(256)
    }

    /// The position's number, if a unit can stand there.
    #[inline]
    pub(crate) fn standing(&self, position: Point) -> Option<State> {
        self.layout().state(position).filter(|&state| self.mask(state).is_open())
    }

    /// What a unit can pass, given which positions are open.
    pub(crate) fn passability<F: Fn(Point) -> bool>(&self, is_open: F) -> Passability<'_, F> {
        let walls = (self.rules.size == 1).then_some(&self.links);
        Passability { rule: self.rules.diagonal, walls, is_open }
    }

    /// The legal moves from `at`, if its open neighbours are these.
    fn moves_among(&self, at: Point, neighbours: u8) -> u8 {
        let moves = mask::moves_among(neighbours, self.rules.diagonal);
        if !self.links.has_fences() {
            return moves;
        }
        let passability = self.passability(|side: Point| {
            let (dx, dy) = at.delta(side);
            neighbours & Direction::towards(dx, dy).bit() != 0
        });
        Directions(moves).such_that(|direction| {
            let (dx, dy) = direction.delta();
            let mut arrows = [at, direction.step_from(at)]
                .into_iter()
                .flat_map(|end| self.links.arrows_in(self.rules.square(end)))
                .map(|(_, arrow)| arrow.delta());
            passability.passes(at, direction) && arrows.all(|(x, y)| x * dx + y * dy >= 0)
        })
    }
}
