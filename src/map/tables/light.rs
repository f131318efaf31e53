//! Where the few tiles lie that are lighter than the usual ground.
//!
//! An estimate must count every step at the least weight that it could have. Without this, one tile
//! of road anywhere would weaken it everywhere.

use crate::{
    Point, Rect,
    map::{NavMap, Terrain},
    types::cost::Cost,
};

/// The map is cut into this many columns and rows, and each cell has a box round its light tiles.
const CELLS: usize = 3;
/// Ground is usual once it, with all that is lighter, is one part in this many of the open map.
const RARITY: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct LightGround {
    /// The costs of a straight and a diagonal step onto the usual ground.
    usual: [Cost; 2],
    boxes: [Rect; CELLS * CELLS],
    is_stale: bool,
}

fn usual(terrain: &Terrain) -> [Cost; 2] {
    let mut tiles = 0;
    let mut classes = terrain.classes().take(16);
    let usual = classes.find(|class| {
        tiles += class.tiles as usize;
        tiles * RARITY > terrain.open_tiles()
    });
    usual.unwrap_or(terrain.lightest()).costs
}

fn cells(bounds: Rect) -> impl Iterator<Item = Rect> {
    let (width, height) = (bounds.width().div_ceil(CELLS), bounds.height().div_ceil(CELLS));
    Rect::new((0, 0), CELLS, CELLS).points().map(move |Point { x, y }| {
        Rect::new(bounds.min.shifted(x * width as i32, y * height as i32), width, height)
    })
}

impl LightGround {
    pub(crate) fn new(map: &NavMap) -> Self {
        let (usual, boxes) = (usual(map.positions()), [Rect::EMPTY; _]);
        let mut light = Self { usual, boxes, is_stale: false };
        light.refresh(map, map.layout().bounds());
        light
    }

    /// Catches up with changed positions in `area`, unless the usual ground is now another.
    pub(crate) fn refresh(&mut self, map: &NavMap, area: Rect) {
        let (terrain, layout) = (map.positions(), map.layout());
        self.is_stale |= usual(terrain) != self.usual;
        if self.is_stale || terrain.lightest().costs[0] >= self.usual[0] {
            self.boxes = [Rect::EMPTY; _];
            return;
        }
        let has_light = |area: Rect| {
            let mut states = layout.rows(area).flatten();
            states.any(|it| terrain.class(it).costs[0] < self.usual[0] && terrain.is_open(it))
        };
        // Closing in from the edges, so that an area that is full of roads is soon done with.
        let around_light = |area: Rect| {
            let Rect { mut min, mut max } = area.intersection(layout.bounds());
            let mut rows =
                (min.y..=max.y).filter(|&y| has_light(Rect::between((min.x, y), (max.x, y))));
            let Some(top) = rows.next() else { return Rect::EMPTY };
            (min.y, max.y) = (top, rows.next_back().unwrap_or(top));
            let mut columns =
                (min.x..=max.x).filter(|&x| has_light(Rect::between((x, min.y), (x, max.y))));
            let left = columns.next().unwrap_or(min.x);
            (min.x, max.x) = (left, columns.next_back().unwrap_or(left));
            Rect { min, max }
        };
        for (known, cell) in self.boxes.iter_mut().zip(cells(layout.bounds())) {
            let is_touched = |edge: &Rect| !edge.intersection(area).is_empty();
            // A box can shrink only if one of its edges has lost its last light tile.
            if !known.is_empty()
                && known
                    .edges()
                    .into_iter()
                    .filter(is_touched)
                    .any(|it| around_light(it).is_empty())
            {
                *known = around_light(*known);
            }
            *known = known.union(around_light(cell.intersection(area)));
        }
    }

    /// Shares the light ground out among the cells of a map that has other bounds.
    pub(crate) fn reshape(&mut self, map: &NavMap) {
        let boxes = std::mem::replace(&mut self.boxes, [Rect::EMPTY; _]);
        for area in boxes.into_iter().filter(|it| !it.is_empty()) {
            self.refresh(map, area);
        }
    }

    #[inline]
    pub(crate) fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// The usual costs, and boxes that hold all lighter ground. None if there is no such ground, or
    /// it is so spread out that knowing where would not help.
    #[inline]
    pub(crate) fn boxes(
        &self,
        map: &NavMap,
    ) -> Option<([Cost; 2], impl Iterator<Item = Rect> + use<>)> {
        let boxes = self.boxes.into_iter().filter(|it| !it.is_empty());
        let helps = map.positions().lightest().costs[0] < self.usual[0]
            && 4 * boxes.clone().map(Rect::area).sum::<usize>() <= map.layout().bounds().area();
        helps.then_some((self.usual, boxes))
    }
}
