//! Numbering the connected pieces of one chunk.

use super::{pieces::SIDE, union_find::UnionFind};
use crate::{
    Point, Rect,
    kernel::State,
    map::{Layout, MoveMask, View},
    types::movement::{Direction, Directions},
};

const WEST: u8 = Direction::WEST.bit();
const NORTH: u8 = Direction::NORTH.bit();
const NORTH_WEST: u8 = Direction::NORTH_WEST.bit();
const NORTH_EAST: u8 = Direction::NORTH_EAST.bit();

/// The piece that each open position of a chunk is in.
pub(super) struct Labels {
    origin: Point,
    pub(super) rows: Vec<[u16; SIDE]>,
    pub(super) pieces: u32,
}

impl Labels {
    #[inline]
    pub(super) fn at(&self, position: Point) -> u16 {
        self.rows[(position.y - self.origin.y) as usize][(position.x - self.origin.x) as usize]
    }
}

/// The neighbours that this position can step to and back from, as bits.
#[inline]
pub(super) fn joined(view: &View<'_>, state: State, mask: MoveMask) -> u8 {
    let outward = mask.moves() & view.directions();
    if mask.is_rough() && view.map.is_directed() {
        outward & view.moves_into(state, mask).0
    } else {
        outward
    }
}

/// Whether a step goes round the world. The regions join those ends themselves.
#[inline]
pub(super) fn crosses_seam(layout: &Layout, from: State, way: Direction) -> bool {
    layout.geometry().whole.wrap.is_some() && layout.neighbour(from, way) != layout.step(from, way)
}

/// Labels the `area` of a chunk. The view differs from the map only in `changed`.
pub(super) fn label(view: &View<'_>, area: Rect, changed: Rect) -> Labels {
    let mut labels = Labels { origin: area.min, rows: vec![[0; SIDE]; area.height()], pieces: 0 };
    let sets = if view.map.tiling().steps_by_grid() {
        join_by_rows(view, area, changed, &mut labels.rows)
    } else {
        join_by_moves(view, area, &mut labels)
    };
    let (numbers, pieces) = sets.into_numbers();
    if pieces <= 1 {
        labels.rows.fill([0; SIDE]);
    } else {
        for label in labels.rows.as_flattened_mut() {
            *label = numbers[usize::from(*label)] as u16;
        }
    }
    Labels { pieces, ..labels }
}

/// Labels each position apart, and joins it to its neighbours wherever they lie in the grid.
fn join_by_moves(view: &View<'_>, area: Rect, labels: &mut Labels) -> UnionFind {
    let (layout, mut sets) = (view.layout, UnionFind::default());
    for (row_number, row) in layout.rows(area).enumerate() {
        for (column, state) in row.enumerate() {
            let mask = view.mask(state);
            let label = if mask.is_open() { sets.add() } else { 0 };
            labels.rows[row_number][column] = label as u16;
            for other in Directions(joined(view, state, mask)).map(|it| layout.neighbour(state, it))
            {
                if other < state && area.contains(layout.point(other)) {
                    sets.join(label, labels.at(layout.point(other)).into());
                }
            }
        }
    }
    sets
}

/// The same by runs, for a tiling whose neighbours lie side by side in the grid.
fn join_by_rows(view: &View<'_>, area: Rect, changed: Rect, rows: &mut [[u16; SIDE]]) -> UnionFind {
    let (layout, mut sets, mut overlaid) = (view.layout, UnionFind::default(), Vec::new());
    // Weights, and passages, make a position rough without barring any of its steps.
    let is_unfenced = view.map.is_regular() && !view.map.links().has_fences();
    for (row_number, row) in layout.rows(area).enumerate() {
        let mut masks = &view.map.masks()[row.start as usize..row.end as usize];
        if (changed.min.y..=changed.max.y).contains(&(area.min.y + row_number as i32)) {
            overlaid.clear();
            overlaid.extend(row.clone().map(|state| view.mask(state)));
            masks = &overlaid;
        }
        let behind = if row_number == 0 { WEST } else { WEST | NORTH | NORTH_WEST | NORTH_EAST };
        let (mut column, mut label) = (0, 0);
        while let Some(&mask) = masks.get(column) {
            let state = row.start + column as State;
            let mut ties = joined(view, state, mask) & behind;
            if column == 0 {
                ties &= !(WEST | NORTH_WEST);
            }
            if mask.is_irregular() && view.map.wraps() {
                ties = Directions(ties).such_that(|to| !crosses_seam(layout, state, to));
            }
            if column + 1 == masks.len() {
                ties &= !NORTH_EAST;
            }
            if ties & WEST == 0 && mask.is_open() {
                label = sets.add() as u16;
            }
            // Away from fences, the tile to the north is already joined to both of its sides,
            // and to this row if the tile to the north-west is.
            if ties & NORTH != 0 && (is_unfenced || !mask.is_rough()) {
                ties = if ties & (WEST | NORTH_WEST) == WEST | NORTH_WEST { 0 } else { NORTH };
            }
            for direction in Directions(ties & !WEST) {
                let above = column.wrapping_add_signed(direction.delta().0 as isize);
                sets.join(u32::from(label), u32::from(rows[row_number - 1][above]));
            }
            // In a run of clear or blocked positions, the first does the joining for all.
            let length = if mask.is_featureless() { MoveMask::run(&masks[column..]) } else { 1 };
            rows[row_number][column..][..length].fill(label);
            column += length;
        }
    }
    sets
}
