//! The least distance offered for each node during one lookup, and who offered it.

use super::labels::NODE_BITS;

const DISTANCE_BITS: u32 = 34;
/// Longer than any distance that can be counted.
pub(super) const UNKNOWN: u64 = (1 << DISTANCE_BITS) - 1;
/// No path this long is looked up, so that adding a label's distance to one stays countable.
pub(super) const TOO_LONG: u64 = UNKNOWN / 2;

/// A distance and a node in one number that sorts by the distance.
#[inline(always)]
pub(super) fn pack(distance: u64, node: u32) -> u64 {
    distance << NODE_BITS | u64::from(node)
}

#[inline(always)]
pub(super) fn unpack(packed: u64) -> (u64, u32) {
    (packed >> NODE_BITS, packed as u32 & ((1 << NODE_BITS) - 1))
}

/// A falling stamp above the distance makes every old entry lose to a new one, so an offer is one
/// `min` and the entries are seldom cleared.
#[derive(Clone, Debug, Default)]
pub(super) struct Offers {
    entries: Vec<u64>,
    stamp: u64,
}

impl Offers {
    pub(super) fn reset(&mut self, nodes: usize) {
        if self.stamp == 0 || self.entries.len() < nodes {
            self.entries.clear();
            self.entries.resize(nodes, u64::MAX >> 1);
            self.stamp = u64::MAX >> (1 + DISTANCE_BITS + NODE_BITS) << DISTANCE_BITS;
        }
        self.stamp -= 1 << DISTANCE_BITS;
    }

    /// `distance` is under `UNKNOWN`.
    #[inline(always)]
    pub(super) fn offer(&mut self, node: u32, distance: u64, by: u32) {
        let entry = &mut self.entries[node as usize];
        *entry = (*entry).min(pack(self.stamp + distance, by));
    }

    /// More than `UNKNOWN` if there has been no offer, but small enough to add to and pack.
    #[inline(always)]
    pub(super) fn distance(&self, node: u32) -> u64 {
        unpack(self.entries[node as usize]).0 - self.stamp
    }

    pub(super) fn offered_by(&self, node: u32) -> u32 {
        unpack(self.entries[node as usize]).1
    }
}
