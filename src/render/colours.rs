//! The palette. Paths and marks take Okabe and Ito's colours for colour-blind readers; weights
//! and costs go from light to dark, so that they need no hue at all.

pub(super) type Rgb = [u8; 3];

pub(super) const PAPER: Rgb = [255, 255, 255];
pub(super) const INK: Rgb = [0, 0, 0];
pub(super) const PATHS: [Rgb; 5] =
    [[213, 94, 0], [0, 114, 178], [204, 121, 167], [0, 158, 115], [240, 228, 66]];
pub(super) const START: Rgb = [0, 114, 178];
pub(super) const GOAL: Rgb = [240, 228, 66];

const STONE: Rgb = [52, 56, 64];
const SKY: Rgb = [86, 180, 233];
const GROUND: [Rgb; 2] = [[246, 243, 234], [168, 140, 84]];
const FIELD: [Rgb; 3] = [[253, 246, 190], [120, 200, 185], [66, 110, 190]];

/// What a cell shows, as a place in the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shade(pub u8);

/// The steps of a ramp.
const LEVELS: u8 = 32;
const FIRST_COST: u8 = LEVELS;
const EXPLORED: u8 = 2 * LEVELS;
const WALL: u8 = 2 * EXPLORED;

impl Shade {
    pub const WALL: Self = Self(WALL);

    /// Ground, from 0 for the lightest weight to 1 for the heaviest.
    pub fn ground(share: f64) -> Self {
        Self((share.clamp(0.0, 1.0) * f64::from(LEVELS - 1)).round() as u8)
    }

    pub fn path(number: usize) -> Self {
        Self(WALL + 1 + (number % PATHS.len()) as u8)
    }

    /// This cell with a field's cost, from 0 at the goal to 1 farthest from it.
    pub fn with_cost(self, share: f64) -> Self {
        Self((self.0 & EXPLORED) | (FIRST_COST + Self::ground(share).0))
    }

    pub fn explored(self) -> Self {
        if self == Self::WALL { self } else { Self(self.0 | EXPLORED) }
    }

    pub fn colour(self) -> Rgb {
        let share = f64::from(self.0 % LEVELS) / f64::from(LEVELS - 1);
        match self.0 {
            0..FIRST_COST => mix(GROUND[0], GROUND[1], share),
            FIRST_COST..EXPLORED if share < 0.5 => mix(FIELD[0], FIELD[1], 2.0 * share),
            FIRST_COST..EXPLORED => mix(FIELD[1], FIELD[2], 2.0 * share - 1.0),
            EXPLORED..WALL => mix(Self(self.0 - EXPLORED).colour(), SKY, 0.55),
            WALL => STONE,
            path => PATHS[usize::from(path - WALL - 1) % PATHS.len()],
        }
    }
}

pub(super) fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    [0, 1, 2]
        .map(|it| (f64::from(from[it]) * (1.0 - share) + f64::from(to[it]) * share).round() as u8)
}
