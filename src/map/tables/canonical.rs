//! Which moves are worth trying after a given one.
//!
//! Among equally cheap paths, only the one that takes its diagonal steps first (its horizontal
//! ones, under four-way movement) is searched. See Harabor and Grastien, "Online Graph Pruning for
//! Pathfinding on Grid Maps", 2011, and Sturtevant and Rabin, "Canonical Orderings on Grids", 2016.
//! This is sound only at positions that are not rough.

use crate::{
    Diagonal,
    map::MoveMask,
    types::movement::{Direction, Directions},
};

/// Moves by how a position was entered and which moves it allows. Rows from 8 up prune nothing.
#[derive(Debug)]
pub(crate) struct Canonical([[u8; 256]; 16]);

impl Canonical {
    pub(crate) fn under(rule: Diagonal) -> &'static Self {
        static TABLES: [Canonical; 4] = [
            Canonical::new(Diagonal::Never),
            Canonical::new(Diagonal::NoCornerCutting),
            Canonical::new(Diagonal::CornerCutting),
            Canonical::new(Diagonal::Tunnelling),
        ];
        &TABLES[rule as usize]
    }

    /// The moves to try from a position that is not rough.
    #[inline(always)]
    pub(crate) fn after(&self, via: u8, mask: MoveMask) -> Directions {
        Directions(self.0[usize::from(via & 15)][usize::from(mask.moves())])
    }

    /// Whether a unit passing through in this direction could need to turn off its natural course.
    #[inline(always)]
    pub(crate) fn is_jump_point(&self, direction: Direction, mask: MoveMask) -> bool {
        let natural = self.after(direction.number(), MoveMask::CLEAR).0;
        mask.is_rough() || self.after(direction.number(), mask).0 & !natural != 0
    }

    const fn new(rule: Diagonal) -> Self {
        let mut table = [[0; 256]; 16];
        let mut entry = 0;
        while entry < 16 * 256 {
            let (via, moves) = (entry / 256, entry as u8);
            let wanted =
                if via < 8 { wanted(rule, Direction::from_number(via as u8), moves) } else { 0xFF };
            table[via][moves as usize] = moves & wanted & rule.directions().0;
            entry += 1;
        }
        Self(table)
    }
}

const fn wanted(rule: Diagonal, via: Direction, moves: u8) -> u8 {
    if via.is_diagonal() {
        let [a, b] = via.parts();
        via.bit()
            | a.bit()
            | b.bit()
            | past_corner(a, b.opposite(), moves)
            | past_corner(b, a.opposite(), moves)
    } else {
        let [left, right] = via.sides();
        via.bit() | forced(rule, via, left, moves) | forced(rule, via, right, moves)
    }
}

/// The diagonal between `ahead` and `side`, if the way round by `side` is blocked.
const fn past_corner(ahead: Direction, side: Direction, moves: u8) -> u8 {
    if moves & side.bit() == 0 { ahead.with(side).bit() } else { 0 }
}

/// The moves to one side of a straight course that the position before could not have made as cheaply.
const fn forced(rule: Diagonal, ahead: Direction, side: Direction, moves: u8) -> u8 {
    let wall_just_ended = moves & ahead.opposite().with(side).bit() == 0;
    match rule {
        Diagonal::Never if wall_just_ended || ahead.delta().1 == 0 => side.bit(),
        Diagonal::NoCornerCutting if wall_just_ended => side.bit() | ahead.with(side).bit(),
        Diagonal::Never | Diagonal::NoCornerCutting => 0,
        Diagonal::CornerCutting | Diagonal::Tunnelling => past_corner(ahead, side, moves),
    }
}
