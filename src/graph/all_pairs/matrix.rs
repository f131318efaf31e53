//! Floyd-Warshall on flat rows.
//!
//! Only a strictly shorter distance replaces a hop, and a hop never leads further from the goal.
//! Together these keep the hops free of loops, even with rounding and cycles that cost nothing.

use std::array::from_fn;

/// A node's number in the tables.
pub(super) type Hop = u16;

/// By node, the far end and cost of its edges: the cheapest to each other node, in order.
pub(super) type Exits = Vec<Vec<(Hop, f64)>>;

/// How many pivots are applied in one pass over the rows.
const PIVOTS: usize = 8;
/// How many columns are compared at once. Rows are padded to a multiple of this.
const LANES: usize = 8;

/// The distances from some pivots to `LANES` nodes.
type Tile<const P: usize> = [[f64; LANES]; P];

#[derive(Clone, Debug)]
pub(super) struct Matrix {
    nodes: usize,
    stride: usize,
    /// Infinite where there is no route.
    distances: Vec<f64>,
    /// Zero where there is no route; on the diagonal, the node itself.
    hops: Vec<Hop>,
}

impl Matrix {
    /// The tables of a graph with no edges.
    pub(super) fn apart(nodes: usize) -> Self {
        let stride = nodes.next_multiple_of(LANES);
        let (distances, hops) = (vec![f64::INFINITY; nodes * stride], vec![0; nodes * stride]);
        let mut matrix = Self { nodes, stride, distances, hops };
        (0..nodes).for_each(|node| matrix.set(node, node, 0.0, node as Hop));
        matrix
    }

    pub(super) fn new(exits: &Exits) -> Self {
        let mut matrix = Self::apart(exits.len());
        for (from, exits) in exits.iter().enumerate() {
            exits.iter().for_each(|&(to, cost)| matrix.set(from, to.into(), cost, to));
        }
        (0..exits.len()).step_by(PIVOTS).for_each(|first| matrix.pivot(first));
        matrix
    }

    /// The distances and hops from one node.
    #[inline]
    pub(super) fn row(&self, from: usize) -> (&[f64], &[Hop]) {
        let row = from * self.stride..from * self.stride + self.nodes;
        (&self.distances[row.clone()], &self.hops[row])
    }

    #[inline]
    pub(super) fn distance(&self, from: usize, to: usize) -> f64 {
        self.distances[from * self.stride + to]
    }

    #[inline]
    pub(super) fn hop(&self, from: usize, to: usize) -> Hop {
        self.hops[from * self.stride + to]
    }

    pub(super) fn set(&mut self, from: usize, to: usize, distance: f64, hop: Hop) {
        self.distances[from * self.stride + to] = distance;
        self.hops[from * self.stride + to] = hop;
    }

    /// Adds nodes with no edges, up to this many in all.
    pub(super) fn grow(&mut self, nodes: usize) {
        if nodes > self.nodes {
            let old = std::mem::replace(self, Self::apart(nodes));
            for from in 0..old.nodes {
                let ((distances, hops), first) = (old.row(from), from * self.stride);
                self.distances[first..][..old.nodes].copy_from_slice(distances);
                self.hops[first..][..old.nodes].copy_from_slice(hops);
            }
        }
    }

    /// Takes in a new or cheaper edge, with one pass over the rows.
    pub(super) fn add_edge(&mut self, from: usize, to: Hop, cost: f64) {
        let onward = self.distances[usize::from(to) * self.stride..][..self.stride].as_chunks().0;
        let onward: Vec<Tile<1>> = onward.iter().map(|&lanes| [lanes]).collect();
        for row in 0..self.nodes {
            let hop = if row == from { to } else { self.hop(row, from) };
            let via = self.distance(row, from) + cost;
            if via.is_finite() {
                self.relax(row, [via], [hop], &onward);
            }
        }
    }

    /// Does the work of `PIVOTS` rounds of the textbook's outer loop, with the same result to the
    /// last bit, but reads and writes each row once.
    fn pivot(&mut self, first: usize) {
        let pivots = (self.nodes - first).min(PIVOTS);
        // Each pivot's row as it stands when its own round comes.
        let mut onward = vec![[[f64::INFINITY; LANES]; PIVOTS]; self.stride / LANES];
        for pivot in 0..pivots {
            self.pass_through(first + pivot, first, 0, &onward);
            let row = self.distances[(first + pivot) * self.stride..].as_chunks().0;
            onward.iter_mut().zip(row).for_each(|(tile, &lanes)| tile[pivot] = lanes);
        }
        for row in 0..self.nodes {
            let done = if (first..first + pivots).contains(&row) { row - first } else { 0 };
            self.pass_through(row, first, done, &onward);
        }
    }

    /// Lets the routes from one node pass through the pivots that begin at `first`, but for some
    /// that are `done` already.
    fn pass_through(&mut self, row: usize, first: usize, done: usize, onward: &[Tile<PIVOTS>]) {
        let mut via: [f64; PIVOTS] = from_fn(|pivot| self.distance(row, first + pivot));
        via[..done].fill(f64::INFINITY);
        if via.iter().all(|distance| distance.is_infinite()) {
            return;
        }
        let mut hops: [Hop; PIVOTS] = from_fn(|pivot| self.hop(row, first + pivot));
        for late in 1..PIVOTS {
            let (tile, lane) = (&onward[(first + late) / LANES], (first + late) % LANES);
            for early in 0..late {
                if via[early] + tile[early][lane] < via[late] {
                    (via[late], hops[late]) = (via[early] + tile[early][lane], hops[early]);
                }
            }
        }
        self.relax(row, via, hops, onward);
    }

    /// Shortens one row's routes by way of pivots that are `via` away, beginning with `hops`.
    ///
    /// Few routes get shorter in any one pass. So the inner loop, which the compiler vectorises,
    /// finds only the least distances, and the pivot to thank is looked for afterwards.
    #[inline(never)]
    fn relax<const P: usize>(
        &mut self,
        row: usize,
        via: [f64; P],
        hops: [Hop; P],
        onward: &[Tile<P>],
    ) {
        let row = row * self.stride..(row + 1) * self.stride;
        let known = self.distances[row.clone()].as_chunks_mut::<LANES>().0.iter_mut();
        let known = known.zip(self.hops[row].as_chunks_mut::<LANES>().0);
        for ((distances, next), tile) in known.zip(onward) {
            let mut least = *distances;
            for pivot in 0..P {
                for lane in 0..LANES {
                    let distance = via[pivot] + tile[pivot][lane];
                    least[lane] = if least[lane] < distance { least[lane] } else { distance };
                }
            }
            let mut shorter = 0_u32;
            for lane in 0..LANES {
                shorter |= u32::from(least[lane] < distances[lane]) << lane;
            }
            *distances = least;
            while shorter != 0 {
                let lane = shorter.trailing_zeros() as usize % LANES;
                shorter &= shorter - 1;
                let mut winners = 0_u32;
                for pivot in 0..P {
                    winners |=
                        u32::from(via[pivot] + tile[pivot][lane] <= distances[lane]) << pivot;
                }
                next[lane] = hops[winners.trailing_zeros() as usize % P];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_textbook_to_the_last_bit() {
        let mut random = fastrand::Rng::with_seed(1);
        for nodes in (0..60).chain(20..60) {
            let (mut exits, mut plain) = (vec![Vec::new(); nodes], Matrix::apart(nodes));
            let pairs = || (0..nodes).flat_map(|from| (0..nodes).map(move |to| (from, to)));
            for (from, to) in pairs().filter(|(from, to)| from != to) {
                if random.usize(..nodes) < 3 {
                    let cost = f64::from(random.u8(..5)) * 0.1;
                    exits[from].push((to as Hop, cost));
                    plain.set(from, to, cost, to as Hop);
                }
            }
            for pivot in 0..nodes {
                for (from, to) in pairs() {
                    let distance = plain.distance(from, pivot) + plain.distance(pivot, to);
                    if distance < plain.distance(from, to) {
                        plain.set(from, to, distance, plain.hop(from, pivot));
                    }
                }
            }
            let blocked = Matrix::new(&exits);
            assert_eq!((blocked.distances, blocked.hops), (plain.distances, plain.hops));
        }
    }
}
