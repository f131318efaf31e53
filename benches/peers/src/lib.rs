//! What the comparisons share.

use std::{hint::black_box, time::Instant};

/// The median of several passes over `cases`, in microseconds a case.
pub fn micros<T: Copy, R>(passes: usize, cases: &[T], mut work: impl FnMut(T) -> R) -> f64 {
    let pass = |_| {
        let began = Instant::now();
        cases.iter().for_each(|&case| drop(black_box(work(case))));
        began.elapsed().as_secs_f64() * 1e6 / cases.len() as f64
    };
    let mut times: Vec<f64> = (0..passes).map(pass).collect();
    times.sort_by(f64::total_cmp);
    times[passes / 2]
}
