//! Progress, cancellation and threads, for the stages of preparing.

use crate::Error;

/// Why a stage did not finish.
#[derive(Debug)]
pub(super) enum Stop {
    Cancelled,
    /// It would take more memory or work than it is allowed. A cheaper method may still do.
    OverBudget,
}

impl Stop {
    /// Keeps a cancellation as an error, and turns running over budget into having no result.
    pub(super) fn sort<T>(result: Result<T, Self>) -> Result<Option<T>, Error> {
        match result {
            Ok(done) => Ok(Some(done)),
            Err(Self::OverBudget) => Ok(None),
            Err(Self::Cancelled) => Err(Error::Cancelled),
        }
    }

    pub(super) fn unless(affordable: bool) -> Result<(), Self> {
        if affordable { Ok(()) } else { Err(Self::OverBudget) }
    }
}

/// Reports to the user's callback, always from the thread that began the work.
pub(crate) struct Meter<'a> {
    carry_on: &'a mut dyn FnMut(f64) -> bool,
    stage: (f64, f64),
}

impl<'a> Meter<'a> {
    pub(crate) fn new(carry_on: &'a mut dyn FnMut(f64) -> bool) -> Self {
        Self { carry_on, stage: (0.0, 0.0) }
    }

    /// Begins a stage that ends with this share of the whole done.
    pub(super) fn stage(&mut self, until: f64) {
        self.stage = (self.stage.1, until);
    }

    pub(super) fn report(&mut self, done: usize, of: usize) -> Result<(), Stop> {
        let (from, until) = self.stage;
        let share = if done < of { from + (until - from) * done as f64 / of as f64 } else { until };
        if (self.carry_on)(share) { Ok(()) } else { Err(Stop::Cancelled) }
    }
}

/// Runs `work` on every item, each with a `worker` to itself, and keeps the results in order.
/// With rayon the workers run side by side; the results are the same either way.
pub(super) fn share_out<W: Send, I: Sync, R: Send>(
    workers: &mut [W],
    items: &[I],
    work: impl Fn(&mut W, &I) -> R + Sync,
) -> Vec<R> {
    let share = items.len().div_ceil(workers.len()).max(1);
    let run = |(worker, items): (&mut W, &[I])| {
        items.iter().map(|item| work(worker, item)).collect::<Vec<R>>()
    };
    #[cfg(feature = "rayon")]
    if items.len() > share {
        use rayon::prelude::*;
        let shares: Vec<Vec<R>> =
            workers.par_iter_mut().zip(items.par_chunks(share)).map(run).collect();
        return shares.into_iter().flatten().collect();
    }
    workers.iter_mut().zip(items.chunks(share)).flat_map(run).collect()
}

/// One worker for each thread that may be used.
pub(super) fn workers<W>(new: impl FnMut() -> W) -> Vec<W> {
    #[cfg(feature = "rayon")]
    let threads = rayon::current_num_threads().min(8);
    #[cfg(not(feature = "rayon"))]
    let threads = 1;
    std::iter::repeat_with(new).take(threads).collect()
}
