//! The forms that a rule for walkable tiles can take.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use crate::{Error, Tiling, limits::is_weight};

/// Which tiles of type `T` a unit can walk on, and at what weight.
///
/// A step costs its length times the weight of the tile entered. A weight is any number within
/// the [limits](crate::limits); forms that give none use 1. `Form` is inferred.
///
/// ```
/// use tilepath::{Finder::AStar, Grid, Pathfinder};
///
/// let grid = Grid::from_ascii(".~#")?;
/// Pathfinder::new(AStar, &grid, '.'); // one value
/// Pathfinder::new(AStar, &grid, ['.', '~']); // several: an array, slice or vector
/// Pathfinder::new(AStar, &grid, ".~"); // several characters
/// Pathfinder::new(AStar, &grid, [('.', 0.5), ('~', 7.0)]); // weights: pairs or a map
/// Pathfinder::new(AStar, &grid, |tile: &char| *tile != '#'); // a predicate
/// Pathfinder::new(AStar, &grid, |tile: &char| (*tile == '.').then_some(2.0)); // weights
/// # Ok::<(), tilepath::Error>(())
/// ```
///
/// A closure must give the same answer for the same tile every time. To leave out its type, use
/// [`Pathfinder::with_predicate`](crate::Pathfinder::with_predicate) or
/// [`Pathfinder::with_weights`](crate::Pathfinder::with_weights).
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say which tiles of type `{T}` are walkable",
    note = "give a tile, an array of tiles, an array of (tile, weight) pairs, or a closure that \
            takes `&{T}` and returns `bool` or `Option<f64>`"
)]
pub trait Walkable<T, Form>: sealed::IntoRule<T, Form> {}

impl<T, Form, W: sealed::IntoRule<T, Form>> Walkable<T, Form> for W {}

use sealed::{IntoRule, Weigh, form};
pub(crate) use sealed::{Rule, StepCost};

mod sealed {
    use std::sync::Arc;

    use crate::{Error, Tiling};

    pub trait IntoRule<T, Form> {
        fn into_rule(self) -> Rule<T>;
    }

    /// Takes a row at a time, so that the user's closure is inlined into the loop over it, and
    /// gives the length and weight of each run of like tiles.
    pub type Weigh<T> = dyn Fn(&[T], &mut dyn FnMut(usize, Option<f64>)) + Send + Sync;

    /// What a step from the first tile to the second adds, or none if it is forbidden.
    pub type StepCost<T> = dyn Fn(&T, &T) -> Option<f64> + Send + Sync;

    #[allow(missing_debug_implementations)]
    pub struct Rule<T> {
        pub(crate) step_cost: Option<Arc<StepCost<T>>>,
        /// The tiling whose neighbours `step_cost` is asked about.
        pub(crate) tiling: Tiling,
        pub(crate) weigh: Arc<Weigh<T>>,
        /// What is wrong with the rule itself, whatever the tiles.
        pub(crate) fault: Option<Error>,
    }

    /// Markers that keep the forms' implementations apart.
    #[allow(missing_debug_implementations)]
    pub mod form {
        pub struct Value;
        pub struct Values;
        pub struct Pairs;
        pub struct Predicate;
        pub struct Weights;
    }
}

impl<T> Rule<T> {
    fn new(weight: impl Fn(&T) -> Option<f64> + Send + Sync + 'static) -> Self {
        let weigh: Arc<Weigh<T>> = Arc::new(move |mut tiles, take_run| {
            while let Some((first, rest)) = tiles.split_first() {
                let first = weight(first);
                let alike = rest.iter().take_while(|tile| weight(tile) == first).count();
                take_run(alike + 1, first);
                tiles = &rest[alike..];
            }
        });
        Self { weigh, step_cost: None, tiling: Tiling::Squares, fault: None }
    }

    pub(crate) fn weigh(&self, tiles: &[T], take_run: &mut dyn FnMut(usize, Option<f64>)) {
        (self.weigh)(tiles, take_run);
    }
}

impl<T> Clone for Rule<T> {
    fn clone(&self) -> Self {
        Self {
            weigh: Arc::clone(&self.weigh),
            step_cost: self.step_cost.clone(),
            tiling: self.tiling,
            fault: self.fault.clone(),
        }
    }
}

impl<T: PartialEq + Send + Sync + 'static> Rule<T> {
    /// For a rule that looks tiles up in a list, which is worth doing only once for a run.
    fn of_list(weight: impl Fn(&T) -> Option<f64> + Send + Sync + 'static) -> Self {
        let weigh: Arc<Weigh<T>> = Arc::new(move |tiles, take_run| {
            tiles.chunk_by(T::eq).for_each(|run| take_run(run.len(), weight(&run[0])));
        });
        Self { weigh, step_cost: None, tiling: Tiling::Squares, fault: None }
    }

    fn of_values(values: impl IntoIterator<Item = T>) -> Self {
        let values: Vec<T> = values.into_iter().collect();
        Self::of_list(move |tile| values.iter().any(|value| value == tile).then_some(1.0))
    }

    /// Of two pairs for one tile, the later counts, as it would in a map.
    fn of_pairs<W: Into<f64>>(pairs: impl IntoIterator<Item = (T, W)>) -> Self {
        let pairs: Vec<(T, f64)> =
            pairs.into_iter().map(|(tile, weight)| (tile, weight.into())).collect();
        let bad = pairs.iter().map(|pair| pair.1).find(|&weight| !is_weight(weight));
        let weight = move |tile: &T| pairs.iter().rfind(|pair| pair.0 == *tile).map(|pair| pair.1);
        Self {
            fault: bad.map(|weight| Error::BadWeight { weight, at: None }),
            ..Self::of_list(weight)
        }
    }
}

impl<T: PartialEq + Send + Sync + 'static> IntoRule<T, form::Value> for T {
    fn into_rule(self) -> Rule<T> {
        Rule::new(move |tile| (*tile == self).then_some(1.0))
    }
}

impl IntoRule<char, form::Values> for &str {
    fn into_rule(self) -> Rule<char> {
        Rule::of_values(self.chars())
    }
}

macro_rules! collections {
    ($([$($generics:tt)*] $form:ident, $collection:ty, |$it:ident| $rule:expr;)*) => {$(
        impl<T: PartialEq + Send + Sync + 'static, $($generics)*> IntoRule<T, form::$form> for $collection {
            fn into_rule(self) -> Rule<T> {
                let $it = self;
                $rule
            }
        }
    )*};
}
collections! {
    [const N: usize] Values, [T; N], |values| Rule::of_values(values);
    [] Values, Vec<T>, |values| Rule::of_values(values);
    [W: Into<f64>, const N: usize] Pairs, [(T, W); N], |pairs| Rule::of_pairs(pairs);
    [W: Into<f64>] Pairs, Vec<(T, W)>, |pairs| Rule::of_pairs(pairs);
    [W: Into<f64>] Pairs, BTreeMap<T, W>, |pairs| Rule::of_pairs(pairs);
    [W: Into<f64>, S] Pairs, HashMap<T, W, S>, |pairs| Rule::of_pairs(pairs);
}

impl<T: PartialEq + Clone + Send + Sync + 'static> IntoRule<T, form::Values> for &[T] {
    fn into_rule(self) -> Rule<T> {
        Rule::of_values(self.iter().cloned())
    }
}

impl<T: PartialEq + Clone + Send + Sync + 'static, W: Into<f64> + Copy> IntoRule<T, form::Pairs>
    for &[(T, W)]
{
    fn into_rule(self) -> Rule<T> {
        Rule::of_pairs(self.iter().cloned())
    }
}

impl<T, F: Fn(&T) -> bool + Send + Sync + 'static> IntoRule<T, form::Predicate> for F {
    fn into_rule(self) -> Rule<T> {
        Rule::new(move |tile| self(tile).then_some(1.0))
    }
}

impl<T, F: Fn(&T) -> Option<f64> + Send + Sync + 'static> IntoRule<T, form::Weights> for F {
    fn into_rule(self) -> Rule<T> {
        Rule::new(self)
    }
}
