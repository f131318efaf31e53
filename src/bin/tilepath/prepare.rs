//! `--prepare`.

use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use tilepath::Pathfinder;

use crate::Fault;

#[derive(Clone, Copy, Serialize)]
pub struct Report {
    pub prepare_s: f64,
    pub prepared_bytes: usize,
}

/// Prepares the map, with a progress bar on a terminal.
pub fn run(pathfinder: &mut Pathfinder) -> Result<Report, Fault> {
    const STEPS: u64 = 1000;
    let style = ProgressStyle::with_template("preparing {wide_bar} {percent}%")?;
    let (bar, clock) = (ProgressBar::new(STEPS).with_style(style), Instant::now());
    let prepared = pathfinder.preparation().run_with_progress(|done| {
        bar.set_position((done * STEPS as f64) as u64);
        true
    });
    bar.finish_and_clear();
    let prepared = prepared?;
    pathfinder.install(&prepared)?;
    Ok(Report { prepare_s: clock.elapsed().as_secs_f64(), prepared_bytes: prepared.bytes() })
}
