//! The estimates that a user can choose or supply.

use std::{f64::consts::SQRT_2, fmt, sync::Arc};

use crate::{Error, Point, types::names::by_name};

/// A built-in estimate of the distance left.
///
/// In a search it is scaled by the map's least weight and allows for links and for the cost of a
/// diagonal, so only `Manhattan` with diagonal moves, or `Octile` and `Manhattan` with Theta*, can
/// overestimate. By default a pathfinder uses the tightest one that cannot.
///
/// ```
/// use tilepath::Heuristic;
///
/// assert_eq!("EUCLIDIAN".parse::<Heuristic>()?.estimate(3.0, -4.0), 5.0);
/// # Ok::<(), tilepath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// Columns plus rows.
    Manhattan,
    /// The straight line. Jumper's `EUCLIDIAN`.
    Euclidean,
    /// The greater of columns and rows. Jumper's `DIAGONAL`.
    Chebyshev,
    /// Diagonal steps, then straight ones. Jumper's `CARDINTCARD`.
    Octile,
    /// No estimate, which makes A* into Dijkstra.
    Zero,
}

impl Heuristic {
    /// Every built-in heuristic.
    pub const ALL: &'static [Self] =
        &[Self::Manhattan, Self::Euclidean, Self::Chebyshev, Self::Octile, Self::Zero];

    /// The name that `parse` reads, in any letter case, and `Display` writes.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Manhattan => "manhattan",
            Self::Euclidean => "euclidean",
            Self::Chebyshev => "chebyshev",
            Self::Octile => "octile",
            Self::Zero => "zero",
        }
    }

    /// The estimate for a goal `dx` columns and `dy` rows away, at weight 1.
    #[must_use]
    pub fn estimate(self, dx: f64, dy: f64) -> f64 {
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        match self {
            Self::Manhattan => long + short,
            Self::Euclidean => (dx * dx + dy * dy).sqrt(),
            Self::Chebyshev => long,
            Self::Octile => long - short + short * SQRT_2,
            Self::Zero => 0.0,
        }
    }
}

by_name!(
    Heuristic,
    "heuristic",
    &[("euclidian", Self::Euclidean), ("diagonal", Self::Chebyshev), ("cardintcard", Self::Octile)]
);

/// What [`Pathfinder::set_heuristic`](crate::Pathfinder::set_heuristic) takes: a name, a
/// [`Heuristic`], or a closure of `(dx: f64, dy: f64)` or of `(tile: Point, goal: Point)`.
///
/// `Form` is inferred. `Output` is a `Result` for a name, which can be wrong, and `()` otherwise.
pub trait IntoHeuristic<Form>: sealed::Install<Form> {}

impl<Form, H: sealed::Install<Form>> IntoHeuristic<Form> for H {}

pub(crate) use sealed::Estimator;
use sealed::Install;

mod sealed {
    use super::{Arc, Heuristic, Point};

    pub trait Install<Form> {
        type Output;
        fn install(self, estimator: &mut Estimator) -> Self::Output;
    }

    #[derive(Clone, Default)]
    pub enum Estimator {
        #[default]
        Tightest,
        Named(Heuristic),
        /// Of a tile and its goal.
        Custom(Arc<dyn Fn(Point, Point) -> f64 + Send + Sync>),
    }
}

impl fmt::Debug for Estimator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tightest => "default",
            Self::Named(heuristic) => heuristic.name(),
            Self::Custom(_) => "closure",
        })
    }
}

impl Install<Self> for Heuristic {
    type Output = ();

    fn install(self, estimator: &mut Estimator) {
        *estimator = Estimator::Named(self);
    }
}

macro_rules! names {
    ($($text:ty),*) => {$(
        impl Install<Heuristic> for $text {
            type Output = Result<(), Error>;

            fn install(self, estimator: &mut Estimator) -> Self::Output {
                self.parse().map(|heuristic: Heuristic| heuristic.install(estimator))
            }
        }
    )*};
}
names!(&str, String, &String);

impl<F: Fn(Point, Point) -> f64 + Send + Sync + 'static> Install<Point> for F {
    type Output = ();

    fn install(self, estimator: &mut Estimator) {
        *estimator = Estimator::Custom(Arc::new(self));
    }
}

impl<F: Fn(f64, f64) -> f64 + Send + Sync + 'static> Install<f64> for F {
    type Output = ();

    fn install(self, estimator: &mut Estimator) {
        *estimator = Estimator::Custom(Arc::new(move |tile, goal| {
            let (dx, dy) = tile.delta(goal);
            self(dx as f64, dy as f64)
        }));
    }
}
