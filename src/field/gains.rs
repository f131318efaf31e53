//! Offering costs to the neighbours of a few states, with no branch on who accepts.
//!
//! A neighbour accepts an offer that is lower than its own cost: a *gain*. The processor cannot
//! predict which neighbours will, so each gain is noted as a bit and the bits are read afterwards.
//! Listing the gains at a running index would be shorter, but many processors then hold up every
//! later load until the address of that store is known.

use super::queue::Key;
use crate::{kernel::State, map::Layout, types::movement::Direction};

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

/// What one state offers.
#[derive(Clone, Copy, Default)]
pub(super) struct Offers {
    pub(super) state: State,
    /// The directions of the neighbours that may accept.
    pub(super) moves: u8,
    /// To a straight and to a diagonal neighbour.
    pub(super) keys: [Key; 2],
}

impl Offers {
    /// How many states' acceptances fit in one word.
    pub(super) const TOGETHER: usize = 8;

    /// Lowers the neighbours' values, and gives the directions of those that fell.
    #[inline(always)]
    fn relax(&self, values: &mut [f64], stride: usize) -> u8 {
        let gates = [&GATES[usize::from(self.moves & 15)], &GATES[usize::from(self.moves >> 4)]];
        let (offers, mut fell) = (self.keys.map(|it| it.cost), 0);
        let mut offer = |value: &mut f64, number: usize| {
            let offer = offers[number / 4] + gates[number / 4][number % 4];
            fell |= u8::from(offer < *value) << number;
            *value = if *value < offer { *value } else { offer };
        };
        let state = self.state as usize;
        let row = &mut values[state - 1..][..3];
        offer(&mut row[2], 0);
        offer(&mut row[0], 2);
        let row = &mut values[state - stride - 1..][..3];
        offer(&mut row[0], 6);
        offer(&mut row[1], 3);
        offer(&mut row[2], 7);
        let row = &mut values[state + stride - 1..][..3];
        offer(&mut row[0], 5);
        offer(&mut row[1], 1);
        offer(&mut row[2], 4);
        fell
    }
}

/// Makes the offers of up to [`Offers::TOGETHER`] states. Gives each offer that was accepted, in order, with who
/// accepted it and the first step of their way.
#[inline(always)]
pub(super) fn gains<'a>(
    offers: &'a [Offers],
    values: &mut [f64],
    layout: &'a Layout,
) -> impl Iterator<Item = (Key, State, Direction)> + use<'a> {
    let stride = layout.padded_size().0 as usize;
    let mut fell = 0;
    for (place, offer) in offers.iter().enumerate() {
        fell |= u64::from(offer.relax(values, stride)) << (8 * place);
    }
    set_bits(fell).map(|bit| {
        let (offer, direction) = (&offers[bit / 8], Direction::from_number(bit as u8));
        let key = offer.keys[usize::from(direction.is_diagonal())];
        (key, layout.step(offer.state, direction), direction.opposite())
    })
}

#[inline(always)]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
