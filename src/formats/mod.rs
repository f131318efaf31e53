//! Reading maps, one file for each format.

mod ascii;
#[cfg(feature = "json")]
mod json;
mod moving_ai;
mod text;

pub use moving_ai::{Scenario, ScenarioRow};
