//! Working out positions from the terrain and the links, for a whole map or around an edit.

use super::{MoveMask, NavMap, clearance, mask, terrain::WINDOW};
use crate::{
    Rect,
    kernel::State,
    types::movement::{Direction, Directions},
};

impl NavMap {
    /// Brings everything that depends on `tiles` up to date. Returns the positions looked at.
    pub(crate) fn refresh(&mut self, tiles: Rect) -> Rect {
        let covering = self.rules.covering(tiles);
        if let Some(squares) = &mut self.squares {
            clearance::refresh(squares, &self.tiles, &self.links, self.rules.size, covering);
        }
        let area = covering.grown(1, 1).intersection(self.layout().bounds());
        self.rough_positions -= self.count_rough(area);
        self.refresh_moves(area);
        if !self.positions().is_uniform() {
            self.mark_weight_changes(area);
        }
        if !self.links.is_empty() {
            self.apply_links(area);
        }
        self.rough_positions += self.count_rough(area);
        area
    }

    fn count_rough(&self, area: Rect) -> usize {
        let rows =
            self.layout().rows(area).map(|row| &self.masks[row.start as usize..row.end as usize]);
        rows.map(|masks| masks.iter().map(|mask| u16::from(mask.is_rough())).sum::<u16>())
            .map(usize::from)
            .sum()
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

    fn apply_links(&mut self, area: Rect) {
        let (layout, rules) = (*self.layout(), self.rules);
        let arrows = self.links.arrows_in(area.grown(1, rules.size));
        let walls = self.links.walls_in(area.grown(2, 1)).filter(|_| rules.size == 1);
        let fenced: Vec<Rect> = arrows
            .map(|(at, _)| rules.covering(Rect::at(at)))
            .chain(walls.map(|(a, b)| Rect::between(a, b)))
            .collect();
        for at in fenced.into_iter().flat_map(|fence| fence.grown(1, 1).intersection(area).points())
        {
            if let Some(state) = self.standing(at) {
                let is_open =
                    |direction: Direction| self.positions().is_open(layout.step(state, direction));
                let moves = self.moves_among(at, Directions::ALL.such_that(is_open));
                self.masks[state as usize] = self.mask(state).roughened(moves);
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
