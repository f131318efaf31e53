//! Offering a cost to eight neighbours with no branch.

use crate::{kernel::State, movement::Direction};

const ROOM: usize = 256;

/// For each set of four directions, what to add to an offer so that only those can accept it.
const GATES: [[f64; 4]; 16] = {
    let (mut gates, mut number) = ([[f64::INFINITY; 4]; 16], 0);
    while number < 64 {
        if (number / 4) >> (number % 4) & 1 == 1 {
            gates[number / 4][number % 4] = 0.0;
        }
        number += 1;
    }
    gates
};

/// The neighbours whose costs fell. Which will is past predicting, so each is written down, and
/// the count moves on only for those that did.
pub(super) struct Gains {
    costs: [f64; ROOM],
    /// A state, above three bits for the direction back to the state that made the offer.
    moves: [u32; ROOM],
    count: usize,
}

impl Gains {
    /// How many states may be relaxed between two drains.
    pub(super) const STATES: usize = ROOM / 8;

    pub(super) fn new() -> Self {
        Self { costs: [0.0; ROOM], moves: [0; ROOM], count: 0 }
    }

    /// Makes the straight or diagonal offer to the neighbour in each direction of `moves`.
    #[inline(always)]
    pub(super) fn relax(
        &mut self,
        values: &mut [f64],
        state: usize,
        stride: usize,
        moves: u8,
        offers: [f64; 2],
    ) {
        let gates = [&GATES[usize::from(moves & 15)], &GATES[usize::from(moves >> 4)]];
        // The `min` changes nothing, but spares the writes their bounds checks.
        let mut count = self.count.min(ROOM - 8);
        let mut offer = |value: &mut f64, from: usize, number: usize| {
            let offer = offers[number / 4] + gates[number / 4][number % 4];
            let back = Direction::from_number(number as u8).opposite().number();
            self.costs[count] = offer;
            self.moves[count] = ((from as u32) << 3) + u32::from(back);
            count += usize::from(offer < *value);
            *value = if *value < offer { *value } else { offer };
        };
        let (above, below) = (state - stride, state + stride);
        let row = &mut values[state - 1..][..3];
        offer(&mut row[2], state + 1, 0);
        offer(&mut row[0], state - 1, 2);
        let row = &mut values[above - 1..][..3];
        offer(&mut row[0], above - 1, 6);
        offer(&mut row[1], above, 3);
        offer(&mut row[2], above + 1, 7);
        let row = &mut values[below - 1..][..3];
        offer(&mut row[0], below - 1, 5);
        offer(&mut row[1], below, 1);
        offer(&mut row[2], below + 1, 4);
        self.count = count;
    }

    /// Each new cost in the order it was set, with its state and the first step of its way.
    #[inline(always)]
    pub(super) fn drain(&mut self) -> impl Iterator<Item = (f64, State, Direction)> {
        let count = std::mem::take(&mut self.count);
        let gains = self.costs[..count].iter().zip(&self.moves);
        gains.map(|(&cost, &step)| (cost, step >> 3, Direction::from_number(step as u8)))
    }
}
