//! Floyd-Warshall on flat rows.
//!
//! Only a strictly shorter distance replaces a hop, and a hop never leads further from the goal.
//! Together these keep the hops free of loops, even with rounding and cycles that cost nothing.

use std::array::from_fn;

use ordered_float::FloatCore;

/// A node's number in the tables.
pub(super) type Hop = u16;

/// By node, the far end and cost of its edges: the cheapest to each other node, in order.
pub(super) type Exits = Vec<Vec<(Hop, f64)>>;

/// How many pivots are applied in one pass over the rows.
const PIVOTS: usize = 8;
/// How many columns are compared at once. Rows are padded to a multiple of this.
const LANES: usize = 8;

/// The distances from some pivots to `LANES` nodes.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Tile<T, const P: usize>([[T; LANES]; P]);

#[derive(Clone, Debug)]
pub(super) struct Matrix<T = f64> {
    nodes: usize,
    stride: usize,
    /// Infinite where there is no route.
    distances: Vec<T>,
    /// Zero where there is no route; on the diagonal, the node itself.
    hops: Vec<Hop>,
}

impl Matrix {
    pub(super) fn new(exits: &Exits) -> Self {
        // Whole numbers add up exactly in an `f32` as far as 2^24, and a vector holds twice as many.
        let greatest = ((1 << 23) / exits.len().max(1)) as f64;
        let is_small = |cost: f64| cost <= greatest && f64::from(cost as u32) >= cost;
        if !exits.iter().flatten().all(|exit| is_small(exit.1)) {
            return Self::solved(exits, |cost| cost);
        }
        let Matrix { nodes, stride, distances, hops } = Matrix::solved(exits, |cost| cost as f32);
        Self { nodes, stride, distances: distances.into_iter().map(f64::from).collect(), hops }
    }
}

impl<T: FloatCore> Matrix<T> {
    /// The tables of a graph with no edges.
    pub(super) fn apart(nodes: usize) -> Self {
        let stride = nodes.next_multiple_of(LANES);
        let (distances, hops) = (vec![T::infinity(); nodes * stride], vec![0; nodes * stride]);
        let mut matrix = Self { nodes, stride, distances, hops };
        (0..nodes).for_each(|node| matrix.set(node, node, T::zero(), node as Hop));
        matrix
    }

    fn solved(exits: &Exits, narrow: fn(f64) -> T) -> Self {
        let mut matrix = Self::apart(exits.len());
        for (from, exits) in exits.iter().enumerate() {
            for &(to, cost) in exits {
                matrix.set(from, to.into(), narrow(cost), to);
            }
        }
        (0..exits.len()).step_by(PIVOTS).for_each(|first| matrix.pivot(first));
        matrix
    }

    /// The distances and hops from one node.
    #[inline]
    pub(super) fn row(&self, from: usize) -> (&[T], &[Hop]) {
        let row = from * self.stride..from * self.stride + self.nodes;
        (&self.distances[row.clone()], &self.hops[row])
    }

    #[inline]
    pub(super) fn distance(&self, from: usize, to: usize) -> T {
        self.distances[from * self.stride + to]
    }

    #[inline]
    pub(super) fn hop(&self, from: usize, to: usize) -> Hop {
        self.hops[from * self.stride + to]
    }

    pub(super) fn set(&mut self, from: usize, to: usize, distance: T, hop: Hop) {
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
    pub(super) fn add_edge(&mut self, from: usize, to: Hop, cost: T) {
        let onward = self.distances[usize::from(to) * self.stride..][..self.stride].as_chunks().0;
        let onward: Vec<Tile<T, 1>> = onward.iter().map(|&lanes| Tile([lanes])).collect();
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
        let mut onward = vec![Tile([[T::infinity(); LANES]; PIVOTS]); self.stride / LANES];
        for pivot in 0..pivots {
            self.pass_through(first + pivot, first, 0, &onward);
            let row = self.distances[(first + pivot) * self.stride..].as_chunks().0;
            onward.iter_mut().zip(row).for_each(|(tile, &lanes)| tile.0[pivot] = lanes);
        }
        for row in 0..self.nodes {
            let done = if (first..first + pivots).contains(&row) { row - first } else { 0 };
            self.pass_through(row, first, done, &onward);
        }
    }

    /// Lets the routes from one node pass through the pivots that begin at `first`, but for some
    /// that are `done` already.
    fn pass_through(&mut self, row: usize, first: usize, done: usize, onward: &[Tile<T, PIVOTS>]) {
        let mut via: [T; PIVOTS] = from_fn(|pivot| self.distance(row, first + pivot));
        via[..done].fill(T::infinity());
        if via.iter().all(|distance| distance.is_infinite()) {
            return;
        }
        let mut hops: [Hop; PIVOTS] = from_fn(|pivot| self.hop(row, first + pivot));
        for late in 1..PIVOTS {
            let (tile, lane) = (&onward[(first + late) / LANES].0, (first + late) % LANES);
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
    /// Few routes get shorter in any one pass. So the inner loop finds only the least distances,
    /// and the pivot to thank is looked for afterwards.
    #[inline(never)]
    fn relax<const P: usize>(
        &mut self,
        row: usize,
        via: [T; P],
        hops: [Hop; P],
        onward: &[Tile<T, P>],
    ) {
        const RUN: usize = u64::BITS as usize;
        let row = row * self.stride..(row + 1) * self.stride;
        let runs = self.distances[row.clone()].chunks_mut(RUN).zip(self.hops[row].chunks_mut(RUN));
        for ((distances, next), tiles) in runs.zip(onward.chunks(RUN / LANES)) {
            let mut shorter = lower(distances.as_chunks_mut().0, via, tiles);
            while shorter != 0 {
                let column = shorter.trailing_zeros() as usize;
                shorter &= shorter - 1;
                let (Tile(tile), least) = (&tiles[column / LANES], distances[column]);
                let wins = |pivot: usize| via[pivot] + tile[pivot][column % LANES] <= least;
                let winners = (0..P).fold(0, |all, pivot| all | u32::from(wins(pivot)) << pivot);
                next[column] = hops[winners.trailing_zeros() as usize % P];
            }
        }
    }
}

/// The inner loop, which the compiler vectorises. Gives a bit for each distance that it lowered.
#[inline(always)]
fn lower<T: FloatCore, const P: usize>(
    known: &mut [[T; LANES]],
    via: [T; P],
    tiles: &[Tile<T, P>],
) -> u64 {
    let mut lowered = 0;
    for (distances, Tile(tile)) in known.iter_mut().zip(tiles).rev() {
        let mut least = *distances;
        for pivot in 0..P {
            for lane in 0..LANES {
                // Not `min`, whose care for NaN takes several instructions.
                let distance = via[pivot] + tile[pivot][lane];
                least[lane] = if least[lane] < distance { least[lane] } else { distance };
            }
        }
        let mut lanes = 0;
        for lane in 0..LANES {
            lanes |= u64::from(least[lane] < distances[lane]) << lane;
        }
        *distances = least;
        lowered = lowered << LANES | lanes;
    }
    lowered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_textbook_to_the_last_bit() {
        let mut random = fastrand::Rng::with_seed(1);
        for (nodes, unit) in
            (0..80).flat_map(|nodes| [0.1, 1.0, 26_213.0, 3_000_001.0].map(|it| (nodes, it)))
        {
            let (mut exits, mut plain) = (vec![Vec::new(); nodes], Matrix::apart(nodes));
            let pairs = || (0..nodes).flat_map(|from| (0..nodes).map(move |to| (from, to)));
            for (from, to) in pairs().filter(|(from, to)| from != to) {
                if random.usize(..nodes) < 3 {
                    let cost = f64::from(random.u8(..5)) * unit;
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
