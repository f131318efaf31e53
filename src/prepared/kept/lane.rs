//! Costs in a form that the compiler can add and compare many at a time.

use std::{
    fmt::Debug,
    ops::{BitOr, BitXor},
    sync::LazyLock,
};

use fearless_simd::Level;

use crate::types::cost::Cost;

/// An entry of a block's tables. Most blocks fit in 32 bits, which halves their time and memory.
///
/// Many processors have a vector minimum only for floats, above all in 64 bits. Read as floats,
/// the integers from `ZERO` to `NO_WAY + SPAN` keep their order, so lanes are added as integers
/// and compared as floats. No rounding is involved.
pub(super) trait Lane:
    Copy + Debug + Ord + BitOr<Output = Self> + BitXor<Output = Self>
{
    type Float: Copy;

    /// Stands for a cost of nothing. Anything less would read as a subnormal float.
    const ZERO: Self;
    const NO_WAY: Self;
    /// The most that may be added to a lane.
    const SPAN: Cost;
    /// The cost of a move that is not allowed.
    const BARRED: Self;

    fn from_cost(cost: Cost) -> Self;
    /// `BARRED` becomes `Cost::MAX`.
    fn to_cost(self) -> Cost;
    fn to_float(self) -> Self::Float;
    fn from_float(float: Self::Float) -> Self;
    /// The lesser of `least` and `self + step`.
    fn undercut(self, step: Self, least: Self::Float) -> Self::Float;
}

macro_rules! lane {
    ($integer:ty, $float:ty, $no_way:expr, $span:expr) => {
        impl Lane for $integer {
            type Float = $float;

            const ZERO: Self = <$float>::MIN_POSITIVE.to_bits() as Self;
            const NO_WAY: Self = $no_way;
            const SPAN: Cost = $span;
            const BARRED: Self = -1;

            #[inline(always)]
            fn from_cost(cost: Cost) -> Self {
                cost as Self
            }

            #[inline(always)]
            fn to_cost(self) -> Cost {
                self as Cost
            }

            #[inline(always)]
            fn to_float(self) -> $float {
                <$float>::from_bits(self.cast_unsigned())
            }

            #[inline(always)]
            fn from_float(float: $float) -> Self {
                float.to_bits().cast_signed()
            }

            #[inline(always)]
            fn undercut(self, step: Self, least: $float) -> $float {
                let sum = self.wrapping_add(step).to_float();
                if least < sum { least } else { sum }
            }
        }
    };
}

lane!(i32, f32, 0x6700_0000, 0x1800_0000);
lane!(i64, f64, 1 << 62, 1 << 60);

/// The widest vectors that this processor has.
#[inline]
pub(super) fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(Level::new);
    *LEVEL
}
