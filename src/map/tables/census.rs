//! The size, bounds and positions of each region, added up from those of the chunks' groups.

use super::{Regions, pieces::Pieces};
use crate::{Point, Region, kernel::State, map::NavMap};

impl Pieces {
    /// The part of a region that each group of a chunk is.
    fn census(&self, map: &NavMap, number: usize) -> &[Option<Region>] {
        let chunk = &self.chunks[number];
        chunk.census.get_or_init(|| {
            let mut parts = vec![None; chunk.groups as usize];
            let group = |it: State| map.mask(it).is_open().then(|| chunk.group(self.label(it)));
            for row in map.layout().rows(self.area(number)) {
                let mut state = row.start;
                while state < row.end {
                    let own = group(state);
                    let length = (state..row.end).take_while(|&it| group(it) == own).count();
                    if let Some(own) = own {
                        Region::run(map.layout().point(state), length)
                            .add_to(&mut parts[usize::from(own)]);
                    }
                    state += length as State;
                }
            }
            parts
        })
    }
}

impl Regions {
    /// Each region, by its number.
    pub(crate) fn census(&self, map: &NavMap) -> &[Option<Region>] {
        self.census.get_or_init(|| {
            let mut regions = vec![None; self.count()];
            for chunk in 0..self.pieces.chunks.len() {
                for (region, part) in self.parts(map, chunk) {
                    part.add_to(&mut regions[region as usize]);
                }
            }
            regions
        })
    }

    /// The positions of a region, in reading order.
    pub(crate) fn positions(&self, map: &NavMap, region: u32) -> Vec<Point> {
        let Some(whole) = self.census(map)[region as usize] else { return Vec::new() };
        let mut positions = Vec::with_capacity(whole.size());
        for chunk in self.pieces.chunks_in(whole.bounds()) {
            let mut own = None;
            self.parts(map, chunk).filter(|it| it.0 == region).for_each(|it| it.1.add_to(&mut own));
            let is_inside = |&at: &Point| map.standing(at).is_some_and(|it| self.of(it) == region);
            positions.extend(own.into_iter().flat_map(|it| it.bounds().points()).filter(is_inside));
        }
        // Each chunk's are in order already, and this sort merges such runs.
        positions.sort();
        positions
    }

    /// The parts of regions in one chunk, each with its region's number.
    fn parts(&self, map: &NavMap, chunk: usize) -> impl Iterator<Item = (u32, Region)> {
        let parts = self.of_groups(chunk).iter().zip(self.pieces.census(map, chunk));
        parts.filter_map(|(&region, &part)| Some((region, part?)))
    }
}
