//! Working out positions from the terrain and the links, for a whole map or around an edit.

use super::{MoveMask, NavMap, Plane, clearance, mask, terrain::WINDOW};
use crate::{
    Point, Rect, Tiling,
    kernel::State,
    types::movement::{Direction, Directions},
};

impl NavMap {
    /// Brings everything that depends on `tiles` up to date. Returns the positions looked at, as
    /// one rectangle or, by a seam, several.
    pub(crate) fn refresh(&mut self, tiles: Rect) -> impl Iterator<Item = Rect> + use<> {
        let (geometry, size) = (*self.geometry(), self.rules.size);
        if let Some(squares) = &mut self.squares {
            for covering in geometry.around(tiles, size - 1, 0) {
                clearance::refresh(squares, &self.tiles, &self.links, size, covering);
                if let Some(costs) = &mut self.square_step_costs {
                    clearance::refresh_step_costs(costs, &self.tiles, size, covering);
                }
            }
        }
        let reach = self.tiling().reach();
        let touched = move || geometry.around(tiles, size - 1 + reach, reach);
        touched().for_each(|area| self.refresh_masks(area));
        touched()
    }

    /// For positions on one floor.
    fn refresh_masks(&mut self, area: Rect) {
        let plane = self.geometry().plane(area.min);
        self.count(area, -1);
        self.refresh_moves(area);
        match plane.tiling {
            Tiling::Squares if self.positions().is_uniform() => {}
            Tiling::Squares => self.mark_weight_changes(area),
            Tiling::Hexagons(_) => self.keep_six_moves(&plane, area),
            Tiling::Diamonds(_) => self.ask_for_every_move(area),
        }
        if self.geometry().has_seams() {
            self.mend_edges(&plane, area);
        }
        if self.has_step_costs() {
            self.apply_step_costs(area);
        }
        if !self.links.is_empty() {
            self.apply_links(&plane, area);
        }
        self.count(area, 1);
    }

    /// Adds an area's positions to the map's counts, or takes them away.
    fn count(&mut self, area: Rect, sign: isize) {
        for row in self.layout().rows(area) {
            let masks = self.masks[row.start as usize..row.end as usize].iter();
            let rough: i32 = masks.clone().map(|mask| i32::from(mask.is_rough())).sum();
            let clutter: i32 = masks.map(|mask| i32::from(mask.clutter())).sum();
            self.rough_positions = self.rough_positions.wrapping_add_signed(sign * rough as isize);
            self.clutter += sign as i64 * i64::from(clutter);
        }
    }

    fn refresh_moves(&mut self, area: Rect) {
        let (layout, table) = (*self.layout(), mask::by_block(self.rules.diagonal));
        let positions = self.squares.as_ref().unwrap_or(&self.tiles.terrain);
        for row in layout.rows(area) {
            let masks = &mut self.masks[row.start as usize..row.end as usize];
            for (first, masks) in row.step_by(WINDOW - 2).zip(masks.chunks_mut(WINDOW - 2)) {
                let west = first - 1;
                let [above, middle, below] = [
                    layout.step(west, Direction::NORTH),
                    west,
                    layout.step(west, Direction::SOUTH),
                ]
                .map(|it| positions.window(it));
                if middle == 0 {
                    masks.fill(MoveMask::BLOCKED);
                } else if above & middle & below == (1 << WINDOW) - 1 {
                    masks.fill(MoveMask::CLEAR);
                } else {
                    for (shift, mask) in masks.iter_mut().enumerate() {
                        let three = |window: usize| window >> shift & 7;
                        *mask = table[three(above) | three(middle) << 3 | three(below) << 6];
                    }
                }
            }
        }
    }

    fn mark_weight_changes(&mut self, area: Rect) {
        let layout = *self.layout();
        let positions = self.squares.as_ref().unwrap_or(&self.tiles.terrain);
        for state in layout.rows(area).flatten() {
            let mask = &mut self.masks[state as usize];
            let class = positions.class_number(state);
            let differs =
                |other: State| positions.class_number(other) != class && positions.is_open(other);
            let mut neighbours = Directions::ALL.map(|direction| layout.step(state, direction));
            if mask.is_open() && neighbours.any(differs) {
                *mask = mask.roughened(mask.moves());
            }
        }
    }

    fn keep_six_moves(&mut self, plane: &Plane, area: Rect) {
        let touching = [0, 1].map(|y| [0, 1].map(|x| plane.tiling.directions(Point::new(x, y))));
        for (at, state) in area.points().zip(self.layout().rows(area).flatten()) {
            let mask = &mut self.masks[state as usize];
            if mask.is_open() {
                *mask = mask.hexagon(touching[at.y as usize & 1][at.x as usize & 1]);
            }
        }
    }

    fn ask_for_every_move(&mut self, area: Rect) {
        for state in self.layout().rows(area).flatten() {
            if self.mask(state).is_open() {
                self.masks[state as usize] = self.mask(state).irregular(self.moves_from(state));
            }
        }
    }

    /// The legal moves from an open position, worked out under every rule.
    fn moves_from(&self, state: State) -> u8 {
        let is_open = |to: Direction| self.positions().is_open(self.layout().neighbour(state, to));
        self.moves_among(state, Directions::ALL.such_that(is_open))
    }

    /// At a floor's edge, the tiles beside a position in the grid are not its neighbours.
    fn mend_edges(&mut self, plane: &Plane, area: Rect) {
        let (Rect { min, max }, [width, height]) = (plane.bounds, plane.periods());
        for at in plane.bounds.edges().into_iter().flat_map(|edge| edge.intersection(area).points())
        {
            let Some(state) = self.standing(at) else { continue };
            let (mask, moves) = (self.mask(state), self.moves_from(state));
            let on_seam = width > 0 && (at.x == min.x || at.x == max.x)
                || height > 0 && (at.y == min.y || at.y == max.y);
            let (positions, layout) = (self.positions(), self.layout());
            let differs = |other: State| {
                positions.is_open(other)
                    && positions.class_number(other) != positions.class_number(state)
            };
            let is_rough = plane.tiling != Tiling::Squares
                || Directions::ALL.into_iter().any(|to| differs(layout.neighbour(state, to)));
            self.masks[state as usize] = match is_rough {
                true if on_seam => mask.irregular(moves),
                false if on_seam => mask.irregular(moves).even_seam(),
                true => mask.roughened(moves),
                false => MoveMask::open(moves),
            };
        }
    }

    /// Pruning compares ways through the 3 x 3 block around a position, so a cost on any step out
    /// of that block makes the position irregular.
    fn apply_step_costs(&mut self, area: Rect) {
        let layout = *self.layout();
        for state in layout.rows(area).flatten() {
            let Some(costs) = self.step_costs().filter(|_| self.mask(state).is_open()) else {
                continue;
            };
            let adds = |from: State| costs.at(from).iter().any(|&extra| extra > 0.0);
            if adds(state)
                || Directions::ALL.into_iter().any(|to| adds(layout.neighbour(state, to)))
            {
                self.masks[state as usize] = self.mask(state).irregular(self.moves_from(state));
            }
        }
    }

    fn apply_links(&mut self, plane: &Plane, area: Rect) {
        let (layout, rules, links) = (*self.layout(), self.rules, &self.links);
        let arrows =
            plane.pieces(area.grown(1, rules.size)).flat_map(|piece| links.arrows_in(piece));
        let walls = plane.pieces(area.grown(2, 2)).flat_map(|piece| links.walls_in(piece));
        let walls = walls.filter(|&(a, b)| rules.size == 1 && plane.share_edge(a, b));
        let fenced: Vec<Rect> = arrows
            .map(|(at, _)| rules.covering(Rect::at(at)))
            // Round each of a wall's two tiles, which is just what an edit of that wall refreshes.
            .chain(walls.flat_map(|(a, b)| [a, b].map(Rect::at)))
            .flat_map(|fence| plane.pieces(fence.grown(1, 1)))
            .collect();
        for at in fenced.into_iter().flat_map(|fence| fence.intersection(area).points()) {
            if let Some(state) = self.standing(at) {
                self.masks[state as usize] = self.mask(state).roughened(self.moves_from(state));
            }
        }
        for end in self.links.passage_ends_in(area) {
            let mask = &mut self.masks[layout.state_inside(end) as usize];
            if mask.is_open() {
                *mask = mask.linked();
            }
        }
    }
}
