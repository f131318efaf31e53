//! Fixed-point costs. Integers make equal paths tie exactly, on every platform.

use crate::Point;

/// A cost in parts of [`UNIT`].
pub(crate) type Cost = u64;

/// A straight step at weight 1.
///
/// 47,321 / 33,461 is a convergent of the square root of 2, short of it by 2 parts in 10^10, and
/// the factor 100 makes weights with two decimals exact. The dearest path within the limits, with
/// its links and an estimate, stays under 2^64.
pub(crate) const UNIT: Cost = 3_346_100;
const ROOT_TWO: Cost = 4_732_100;

/// Estimates are capped here so that adding one to a cost cannot overflow.
pub(crate) const MAX_ESTIMATE: Cost = 1 << 61;

/// Rounds down, so that whatever fits a budget in real numbers fits it here too.
#[inline]
pub(crate) fn to_fixed(value: f64) -> Cost {
    // The nudge keeps 0.29, which is stored a hair low, from losing a whole part.
    (value * (UNIT as f64 * (1.0 + 1e-14))) as Cost
}

pub(crate) fn to_float(cost: Cost) -> f64 {
    cost as f64 / UNIT as f64
}

/// A straight step, for lengths that no weight scales.
pub(crate) const STEP_LENGTH: u64 = UNIT / 100;

/// The length of the shortest steps between two points on open ground.
#[inline]
pub(crate) fn octile_length(a: Point, b: Point) -> u64 {
    let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
    u64::from(dx.max(dy)) * STEP_LENGTH + u64::from(dx.min(dy)) * ((ROOT_TWO - UNIT) / 100)
}

/// Whether `cost` is within `budget`, forgiving the rounding of a sum of floats.
pub(crate) fn fits(cost: f64, budget: f64) -> bool {
    cost <= budget * (1.0 + 1e-9)
}

/// What a unit may spend on one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) points: f64,
    /// Whether a step may begin with fewer points than it costs, so long as there are some.
    pub(crate) overspends: bool,
    /// The greatest cost, which holds even then.
    pub(crate) limit: f64,
}

impl Budget {
    pub(crate) fn fits(self, spent: f64) -> bool {
        fits(spent, self.points.min(self.limit))
    }

    /// Whether a step may raise what has been spent from `before` to `after`.
    pub(crate) fn allows(self, before: f64, after: f64) -> bool {
        self.fits(after) || self.overspends && !fits(self.points, before) && fits(after, self.limit)
    }
}

/// How long a diagonal step is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DiagonalLength {
    pub(crate) exact: f64,
    fixed: Cost,
    /// One part more for each diagonal step where it is no longer than a straight one. Otherwise
    /// paths that zigzag would tie with those that do not.
    pub(crate) bias: Cost,
}

impl DiagonalLength {
    pub(crate) const EUCLIDEAN: Self =
        Self { exact: std::f64::consts::SQRT_2, fixed: ROOT_TWO, bias: 0 };
    /// For hexagons, whose steps are all alike.
    pub(crate) const EQUAL: Self = Self { exact: 1.0, fixed: UNIT, bias: 0 };

    pub(crate) fn new(exact: f64) -> Self {
        let is_root_two = exact.to_bits() == Self::EUCLIDEAN.exact.to_bits();
        let fixed = to_fixed(exact);
        if is_root_two {
            Self::EUCLIDEAN
        } else {
            Self { exact, fixed, bias: Cost::from(fixed == UNIT) }
        }
    }

    /// The costs of a straight and a diagonal step onto this weight.
    pub(crate) fn step_costs(self, weight: f64) -> [Cost; 2] {
        let straight = to_fixed(weight);
        [
            straight,
            (u128::from(straight) * u128::from(self.fixed) / u128::from(UNIT)) as Cost + self.bias,
        ]
    }

    /// Whether a diagonal step is strictly cheaper than the two straight ones it replaces.
    pub(crate) fn is_shortcut(self) -> bool {
        self.fixed < 2 * UNIT
    }
}
