//! Saving and loading kept tables. Only the ways across are saved; the prices are read off the map.

use std::sync::Arc;

use super::{
    Kept,
    block::{Block, Contents},
    lane::Lane,
    square::{PITCH, RIM},
    tables::Tables,
};
use crate::{
    Repair,
    map::NavMap,
    prepared::{
        Meter,
        words::{Damaged, Reader, Writer},
    },
};

/// What comes before each block.
const MISSING: u32 = 0;
const NARROW: u32 = 1;
const WIDE: u32 = 2;

impl Kept {
    /// Whether a block starts at the map's own corner.
    pub(in crate::prepared) fn is_aligned(map: &NavMap) -> bool {
        let corner = map.layout().bounds().min;
        corner.x % PITCH as i32 == 0 && corner.y % PITCH as i32 == 0
    }

    pub(in crate::prepared) fn save(&self, to: &mut Writer) {
        let stock = self.read();
        to.word(u32::from(stock.shelf.repair == Repair::Manual));
        to.long(stock.budget as u64);
        for at in stock.shelf.grid.all.points() {
            match stock.shelf.get(at).map(|block| &block.contents) {
                Some(Contents::Narrow(tables)) => {
                    to.word(NARROW);
                    to.list(tables.across.as_flattened(), |&cost| [cost as u32]);
                }
                Some(Contents::Wide(tables)) => {
                    to.word(WIDE);
                    to.list(tables.across.as_flattened(), |&cost| {
                        [cost as u32, (cost >> 32) as u32]
                    });
                }
                _ => to.word(MISSING),
            }
        }
    }

    /// With `from_corner`, the data's blocks are counted from the map's corner. If those are not
    /// ours, they are made anew.
    pub(in crate::prepared) fn load(
        from: &mut Reader<'_>,
        map: &NavMap,
        from_corner: bool,
    ) -> Result<Self, Damaged> {
        let repair = if from.word()? == 0 { Repair::Automatic } else { Repair::Manual };
        let mut kept = Self::empty(map, repair, from.long()?.try_into().unwrap_or(usize::MAX));
        if from_corner && !Self::is_aligned(map) {
            kept.fill(map, &mut Meter::new(&mut |_| true)).map_err(|_| Damaged)?;
            return Ok(kept);
        }
        let shelf = &kept.stock().shelf;
        for at in shelf.grid.all.points() {
            let mut block = Block::unsolved(map, at);
            block.contents = match from.word()? {
                MISSING if matches!(block.contents, Contents::Closed) => Contents::Closed,
                MISSING => continue,
                NARROW => {
                    Contents::Narrow(solved_as(&block, from.list()?.map(|[cost]| cost as i32))?)
                }
                WIDE => {
                    let costs =
                        from.list()?.map(|[low, high]| i64::from(high) << 32 | i64::from(low));
                    Contents::Wide(solved_as(&block, costs)?)
                }
                _ => return Err(Damaged),
            };
            shelf.store(at, block);
        }
        kept.measure_landmarks(map);
        Ok(kept)
    }
}

fn solved_as<L: Lane>(
    block: &Block,
    costs: impl ExactSizeIterator<Item = L>,
) -> Result<Arc<Tables<L>>, Damaged> {
    let Contents::Unsolved(prices) = &block.contents else { return Err(Damaged) };
    let (mut tables, mut is_sound) =
        (Tables::unsolved(prices).ok_or(Damaged)?, costs.len() == RIM * RIM);
    for (entry, cost) in
        Arc::get_mut(&mut tables).ok_or(Damaged)?.across.as_flattened_mut().iter_mut().zip(costs)
    {
        is_sound &= (cost >= L::ZERO) & (cost <= Tables::greatest()) | (cost == L::NO_WAY);
        *entry = cost;
    }
    Damaged::unless(is_sound).map(|()| tables)
}
