//! The corners in view of every position, ready listed.

use super::{
    Hierarchy,
    words::{Damaged, Reader, Writer},
};
use crate::{
    kernel::State,
    map::{NavMap, tables::Jumps},
    types::movement::{Direction, Directions},
};

const END: u32 = u32::MAX;

/// What a JPS expansion from each position would find. A sweep finds what the sweep from its next
/// position does, and up to two corners more, so each diagonal stretch of open ground needs only
/// one list, which its positions enter at different places.
#[derive(Debug)]
pub(super) struct VisibleCorners {
    /// For each position and diagonal.
    entries: Vec<[u32; 4]>,
    corners: Vec<u32>,
}

impl VisibleCorners {
    /// None if that would take more than `budget`.
    pub(super) fn new(
        map: &NavMap,
        jumps: &Jumps,
        hierarchy: &Hierarchy,
        budget: usize,
    ) -> Option<Self> {
        let layout = map.layout();
        let room = budget.checked_sub(layout.states().checked_mul(size_of::<[u32; 4]>())?)?
            / size_of::<u32>();
        let mut visible_corners =
            Self { entries: vec![[0; 4]; layout.states()], corners: Vec::new() };
        let corner_ahead = |at: State, direction: Direction| {
            let (column, row) = layout.column_and_row(at);
            let finds = jumps.signs()[layout.step(at, direction) as usize]
                & map.mask(at).moves()
                & direction.bit()
                != 0;
            finds.then(|| {
                hierarchy.nodes
                    [&layout.leap(at, direction, jumps.run(jumps.bit(direction, column, row)))]
            })
        };
        for (number, diagonal) in Directions(!Directions::STRAIGHT.0).enumerate() {
            // Each diagonal's list also covers one of the four straight runs from the position itself.
            let [own, other] =
                [number, (number + 1) % 4].map(|side| Direction::from_number(side as u8));
            let firsts = (0..)
                .zip(map.masks())
                .filter(|(_, mask)| mask.is_open() && !mask.allows(diagonal.opposite()));
            for (first, _) in firsts {
                let onward =
                    |&at: &State| map.mask(at).allows(diagonal).then(|| layout.step(at, diagonal));
                for at in std::iter::successors(Some(first), onward) {
                    visible_corners.corners.extend(corner_ahead(at, other).filter(|_| at != first));
                    visible_corners.entries[at as usize][number] =
                        visible_corners.corners.len() as u32;
                    visible_corners.corners.extend(corner_ahead(at, own));
                }
                visible_corners.corners.push(END);
                if visible_corners.corners.len() > room {
                    return None;
                }
            }
        }
        visible_corners.corners.shrink_to_fit();
        Some(visible_corners)
    }

    pub(super) fn save(&self, to: &mut Writer) {
        to.list(&self.entries, |&entries| entries);
        to.list(&self.corners, |&corner| [corner]);
    }

    /// For a hierarchy of this many corners.
    pub(super) fn load(from: &mut Reader<'_>, map: &NavMap, count: usize) -> Result<Self, Damaged> {
        let entries: Vec<[u32; 4]> = from.list()?.collect();
        let corners: Vec<u32> = from.list()?.map(|[corner]| corner).collect();
        Damaged::unless(
            entries.len() == map.layout().states()
                && entries.as_flattened().iter().all(|&entry| entry as usize <= corners.len())
                && corners.iter().all(|&corner| corner == END || (corner as usize) < count),
        )?;
        Ok(Self { entries, corners })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.corners[..])
    }

    /// The first word of each of a position's lists, mixed.
    #[inline]
    pub(super) fn firsts(&self, state: State) -> u32 {
        let firsts =
            self.entries[state as usize].iter().filter_map(|&it| self.corners.get(it as usize));
        firsts.fold(0, |all, first| all | first)
    }

    #[inline]
    pub(super) fn list(&self, state: State, seen: &mut Vec<u32>) {
        for entry in self.entries[state as usize] {
            seen.extend(self.corners[entry as usize..].iter().take_while(|&&corner| corner != END));
        }
    }
}
