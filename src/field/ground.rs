//! Where a query's options make the map differ for a field.

use bitvec::{bitvec, vec::BitVec};

use crate::{
    Rect,
    kernel::State,
    map::{NavMap, Occupancy, Overlay, View},
};

/// A view, with a quick test of where it must be asked in place of the map's own tables.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) view: &'a View<'a>,
    /// By state, or empty if the view is plain.
    pub(super) overlaid: &'a BitVec,
}

impl Ground<'_> {
    #[inline(always)]
    pub(super) fn is_overlaid(self, state: State) -> bool {
        let (word, bit) = (state / usize::BITS, state % usize::BITS);
        self.overlaid.as_raw_slice().get(word as usize).is_some_and(|word| word >> bit & 1 == 1)
    }
}

/// Marks the positions whose moves or weight an overlay may change. Those outside its area are
/// left out, since no way leads there.
pub(super) fn overlaid(map: &NavMap, overlay: Overlay<'_>) -> BitVec {
    let (layout, reach) = (map.layout(), map.tiling().reach());
    let mut marks = bitvec![0; if overlay.occupancy.is_some() || overlay.area.is_some() { layout.states() } else { 0 }];
    let tiles = overlay.occupancy.into_iter().flat_map(Occupancy::tiles);
    let near = tiles.flat_map(|(tile, _)| {
        map.geometry().around(Rect::at(tile), map.rules().size - 1 + reach, reach)
    });
    // On a map that wraps, the area may come round anywhere.
    let area = overlay.area.map(|area| {
        if map.wraps() {
            (layout.bounds(), Rect::EMPTY)
        } else {
            (area, area.grown(-reach, -reach))
        }
    });
    let edges = area
        .into_iter()
        .flat_map(|(area, inside)| area.intersection(layout.bounds()).without(inside));
    for row in near.chain(edges).flat_map(|area| layout.rows(area)) {
        marks[row.start as usize..row.end as usize].fill(true);
    }
    marks
}
