//! Hub labels: for each node, the few nodes above it through which all its shortest paths go.
//!
//! See Abraham, Delling, Goldberg and Werneck, "Hierarchical Hub Labelings for Shortest Paths",
//! 2012. Nodes are labelled from the top down for as long as the budget lasts, and a query climbs
//! from the rest until it meets labels.

use super::{
    contraction::MAX_LENGTH,
    hierarchy::Climb,
    meter::{Meter, Stop, share_out, workers},
    rows::Rows,
};

pub(super) const NODE_BITS: u32 = 22;
/// The climbs that one node may have.
pub(super) const MAX_CLIMBS: usize = 1 << (32 - NODE_BITS);

/// One entry of a label, which is sorted by hub.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hub {
    /// The hub, and above it which of the node's climbs leads there.
    pub(super) packed: u32,
    pub(super) distance: u32,
}

impl Hub {
    #[inline(always)]
    pub(super) fn node(self) -> u32 {
        self.packed & ((1 << NODE_BITS) - 1)
    }

    pub(super) fn climb(self) -> usize {
        (self.packed >> NODE_BITS) as usize
    }
}

/// Labels nodes in order, within `bytes` and `work`. Nodes of one level never climb to each other.
pub(super) fn label(
    climbs: &Rows<Climb>,
    levels: &[u32],
    bytes: usize,
    work: u64,
    meter: &mut Meter<'_>,
) -> Result<Rows<Hub>, Stop> {
    let mut labellers = workers(|| Labeller {
        distances: vec![MAX_LENGTH; levels.len()],
        candidates: Vec::new(),
        work: 0,
    });
    let mut labels = Rows::default();
    for batch in levels.chunk_by(|a, b| a == b).flat_map(|level| level.chunks(512)) {
        meter.report(labels.len() as usize, levels.len())?;
        let nodes: Vec<u32> = (labels.len()..).take(batch.len()).collect();
        let made = share_out(&mut labellers, &nodes, |labeller, &node| {
            labeller.label(node, climbs, &labels)
        });
        let needed: usize = made.iter().flatten().map(|label| size_of_val(&label[..]) + 4).sum();
        let spent: u64 = labellers.iter().map(|labeller| labeller.work).sum();
        if labels.bytes() + needed > bytes.min(u32::MAX as usize)
            || spent > work
            || made.iter().any(Option::is_none)
        {
            break;
        }
        made.into_iter().flatten().for_each(|label| labels.push(label));
    }
    labels.shrink_to_fit();
    Ok(labels)
}

struct Labeller {
    /// `MAX_LENGTH` for all but the candidates.
    distances: Vec<u32>,
    candidates: Vec<u32>,
    work: u64,
}

impl Labeller {
    /// None if a distance is too long to store.
    fn label(&mut self, node: u32, climbs: &Rows<Climb>, labels: &Rows<Hub>) -> Option<Vec<Hub>> {
        let (distances, mut too_long) = (&mut self.distances[..], false);
        let mut label = Vec::new();
        for (number, climb) in (0_u32..).zip(climbs.row(node)) {
            self.work += labels.row(climb.to).len() as u64;
            for hub in labels.row(climb.to) {
                let (known, distance) =
                    (&mut distances[hub.node() as usize], climb.length + hub.distance);
                too_long |= distance >= MAX_LENGTH;
                if distance < *known {
                    *known = distance;
                    label.push(Hub { packed: hub.node() | number << NODE_BITS, distance });
                }
            }
        }
        label.retain(|hub| hub.distance == distances[hub.node() as usize]);
        self.candidates.extend(label.iter().map(|hub| hub.node()));
        // A hub is needless if one above it lies on an equally short way to it.
        label.retain(|hub| {
            let above = labels.row(hub.node()).split_last().map_or(&[][..], |(_, above)| above);
            let covers =
                |other: &Hub| distances[other.node() as usize] + other.distance <= hub.distance;
            let found = above.iter().rposition(covers);
            self.work += (above.len() - found.unwrap_or(0)) as u64;
            found.is_none()
        });
        for candidate in self.candidates.drain(..) {
            distances[candidate as usize] = MAX_LENGTH;
        }
        label.push(Hub { packed: node, distance: 0 });
        label.sort_unstable_by_key(|hub| hub.node());
        (!too_long).then_some(label)
    }
}
