//! Everything a search needs to know about one position, in two bytes.

use crate::{Diagonal, types::movement::Direction};

/// The legal moves out of a position, and some flags.
///
/// Under four-way movement the diagonal bits say which corners sight can pass; a finder masks
/// them off with [`Diagonal::directions`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveMask(u16);

impl MoveMask {
    const OPEN: u16 = 1 << 8;
    const ROUGH: u16 = 1 << 9;
    const LINKED: u16 = 1 << 10;
    const IRREGULAR: u16 = 1 << 11;
    /// On a plain hexagon, which diagonal neighbours it touches. All four mark an even seam.
    const TOUCHING: u16 = 0xF000;

    pub(crate) const BLOCKED: Self = Self(0);
    /// In the middle of open ground of one weight.
    pub(crate) const CLEAR: Self = Self::open(0xFF);

    pub(crate) const fn open(moves: u8) -> Self {
        Self(Self::OPEN | moves as u16)
    }

    #[inline(always)]
    pub(crate) const fn moves(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub(crate) const fn allows(self, direction: Direction) -> bool {
        self.moves() & direction.bit() != 0
    }

    #[inline(always)]
    pub(crate) const fn is_open(self) -> bool {
        self.0 & Self::OPEN != 0
    }

    /// Whether the 3 x 3 block around it holds two weights, a link or a fence. Elsewhere every
    /// step costs the same and can be taken back, which is what makes pruning and jumping sound.
    #[inline(always)]
    pub(crate) const fn is_rough(self) -> bool {
        self.0 & Self::ROUGH != 0
    }

    /// Whether a passage starts or ends here.
    #[inline(always)]
    pub(crate) const fn is_linked(self) -> bool {
        self.0 & Self::LINKED != 0
    }

    /// Whether it is not a square, or lies by a seam or near a step cost. Nothing may then be
    /// pruned, and its moves must be taken from [`View::moves`](super::View::moves). Such a
    /// position is also rough.
    #[inline(always)]
    pub(crate) const fn is_irregular(self) -> bool {
        self.0 & Self::IRREGULAR != 0
    }

    /// How much this position tells against jumps: 2 if it is beside a corner on open ground, 4 if it
    /// is rough, and one less if it is beside a wall. These were chosen by timing JPS and A* on 27
    /// maps of rocks, mud, rooms and mazes, so that JPS wins about where they add up to less than zero.
    #[inline]
    pub(crate) fn clutter(self) -> i8 {
        const BY_MOVES: [i8; 256] = {
            let (mut all, mut moves) = ([0; 256], 1);
            while moves < 256 {
                let (mut number, mut has_corner) = (4, false);
                while number < 8 {
                    let [a, b] = Direction::from_number(number).parts();
                    let around = a.bit() | b.bit();
                    has_corner |= moves as u8 & (around | 1 << number) == around;
                    number += 1;
                }
                all[moves] = 2 * (has_corner && moves >= 16) as i8 - (moves & 15 != 15) as i8;
                moves += 1;
            }
            all
        };
        BY_MOVES[usize::from(self.moves())] + 4 * i8::from(self.is_rough())
    }

    /// Whether it is neither irregular nor linked, so that its moves are plain steps.
    #[inline(always)]
    pub(crate) const fn has_only_plain_steps(self) -> bool {
        self.0 & (Self::IRREGULAR | Self::LINKED) == 0
    }

    /// For a hexagon with no seam, link, fence or extra cost near it, the diagonal neighbours that
    /// it touches, as four bits. Otherwise zero.
    #[inline(always)]
    pub(crate) const fn plain_hexagon(self) -> u8 {
        (self.0 >> 12) as u8
    }

    /// Whether it is a square that only a seam makes irregular, so that pruning is still sound.
    #[inline(always)]
    pub(crate) const fn is_even_seam(self) -> bool {
        self.0 & Self::TOUCHING == Self::TOUCHING
    }

    #[inline(always)]
    pub(crate) fn is_featureless(self) -> bool {
        self == Self::BLOCKED || self == Self::CLEAR
    }

    /// How many of `positions` in a row equal the first. Eight are compared at once.
    #[inline]
    pub(crate) fn run(masks: &[Self]) -> usize {
        let differs = |mask: &Self| mask.0 ^ masks[0].0;
        let is_same = |eight: &&[Self; 8]| eight.iter().fold(0, |any, it| any | differs(it)) == 0;
        let whole = 8 * masks.as_chunks().0.iter().take_while(is_same).count();
        whole + masks[whole..].iter().take_while(|mask| differs(mask) == 0).count()
    }

    pub(super) const fn roughened(self, moves: u8) -> Self {
        Self(self.0 & !(0xFF | Self::TOUCHING) | Self::ROUGH | moves as u16)
    }

    pub(super) const fn irregular(self, moves: u8) -> Self {
        Self(self.roughened(moves).0 | Self::IRREGULAR)
    }

    /// For a position that touches these six of its neighbours.
    pub(super) const fn hexagon(self, touching: u8) -> Self {
        Self(self.irregular(self.moves() & touching).0 | (touching as u16) << 8 & Self::TOUCHING)
    }

    pub(super) const fn even_seam(self) -> Self {
        Self(self.0 | Self::TOUCHING)
    }

    pub(super) const fn linked(self) -> Self {
        Self(self.roughened(self.moves()).0 | Self::LINKED)
    }
}

/// The moves that a rule allows, given which neighbours are open.
pub(super) const fn moves_among(neighbours: u8, rule: Diagonal) -> u8 {
    let straight = neighbours & 0x0F;
    // Diagonal `4 + n` lies between straight `n` and the next.
    let next = straight >> 1 | (straight & 1) << 3;
    let corners = match rule.sides_needed() {
        2 => straight & next,
        1 => straight | next,
        _ => 0x0F,
    };
    straight | neighbours & corners << 4
}

/// The position at the centre of each 3 x 3 block of open bits. Bit `3 * row + column` is that tile.
pub(super) fn by_block(rule: Diagonal) -> &'static [MoveMask; 512] {
    static TABLES: [[MoveMask; 512]; 3] = [
        block_table(Diagonal::Tunnelling),
        block_table(Diagonal::CornerCutting),
        block_table(Diagonal::NoCornerCutting),
    ];
    &TABLES[usize::from(rule.sides_needed())]
}

const fn block_table(rule: Diagonal) -> [MoveMask; 512] {
    let mut table = [MoveMask::BLOCKED; 512];
    let mut block = 0;
    while block < table.len() {
        let (mut neighbours, mut number) = (0, 0);
        while number < 8 {
            let (dx, dy) = Direction::from_number(number).delta();
            neighbours |= ((block >> (3 * dy + dx + 4) & 1) as u8) << number;
            number += 1;
        }
        if block >> 4 & 1 == 1 {
            table[block] = MoveMask::open(moves_among(neighbours, rule));
        }
        block += 1;
    }
    table
}
