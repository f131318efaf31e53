//! Which zones lead to which, on a map where some moves have no way back.
//!
//! A *zone* is a set of positions joined by moves that can be made both ways.

use rustc_hash::FxHashSet;

use super::union_find::UnionFind;

#[derive(Clone, Debug, Default)]
pub(super) struct OneWays {
    /// The zone of each piece of a region. Empty if no move leads from one zone to another.
    of_piece: Vec<u32>,
    /// The zone that a move leaves and the one that it enters, in order and each pair once.
    moves: Vec<(u32, u32)>,
}

impl OneWays {
    /// `zones` joins the pieces by two-way moves, and `moves` lists the rest by their pieces.
    pub(super) fn new(mut zones: UnionFind, mut moves: Vec<(u32, u32)>) -> Self {
        let mut renumber = |number: &mut dyn FnMut(u32) -> u32| {
            for ends in &mut moves {
                *ends = (number(ends.0), number(ends.1));
            }
            moves.retain(|(from, to)| from != to);
            moves.sort_unstable();
            moves.dedup();
            moves.clone()
        };
        // Stairs, and other pairs of moves that are each other's way back, make one zone of two.
        let between_roots = renumber(&mut |piece| zones.root(piece));
        for &(from, to) in &between_roots {
            if between_roots.binary_search(&(to, from)).is_ok() {
                zones.join(from, to);
            }
        }
        let of_piece = zones.into_numbers().0;
        let moves = renumber(&mut |piece| of_piece[piece as usize]);
        Self { of_piece: if moves.is_empty() { Vec::new() } else { of_piece }, moves }
    }

    /// How many pairs of zones a move joins.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    pub(super) fn zone(&self, piece: u32) -> u32 {
        self.of_piece.get(piece as usize).copied().unwrap_or(0)
    }

    fn after(&self, zone: u32) -> impl Iterator<Item = u32> {
        let first = self.moves.partition_point(|ends| ends.0 < zone);
        self.moves[first..].iter().take_while(move |ends| ends.0 == zone).map(|ends| ends.1)
    }

    /// The zones that can be reached from one, the nearest first, until `goal` is among them.
    pub(super) fn reach(&self, from: u32, goal: Option<u32>) -> FxHashSet<u32> {
        let (mut reached, mut queue, mut visited) = (FxHashSet::from_iter([from]), vec![from], 0);
        while visited < queue.len() && goal.is_none_or(|goal| !reached.contains(&goal)) {
            queue.extend(self.after(queue[visited]).filter(|&zone| reached.insert(zone)));
            visited += 1;
        }
        reached
    }
}
