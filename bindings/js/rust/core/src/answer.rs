//! Answers as lists of numbers. A list of one number is the reason why there is no way.

use tilepath::{Error, NoPath, Path, Point};
use wasm_bindgen::prelude::*;

use crate::Result;

const REASONS: [(NoPath, &str); 11] = [
    (NoPath::Unreachable, "unreachable"),
    (NoPath::StartOutside, "start-outside"),
    (NoPath::StartBlocked, "start-blocked"),
    (NoPath::StartTooTight, "start-too-tight"),
    (NoPath::GoalOutside, "goal-outside"),
    (NoPath::GoalBlocked, "goal-blocked"),
    (NoPath::GoalTooTight, "goal-too-tight"),
    (NoPath::GoalOccupied, "goal-occupied"),
    (NoPath::CostLimit, "cost-limit"),
    (NoPath::ExpansionLimit, "expansion-limit"),
    (NoPath::AreaLimit, "area-limit"),
];

#[wasm_bindgen]
pub fn reason_name(index: usize) -> String {
    REASONS.get(index).unwrap_or(&REASONS[0]).1.to_owned()
}

fn reason_index(reason: NoPath) -> f64 {
    REASONS.iter().position(|known| known.0 == reason).unwrap_or(0) as f64
}

pub fn pair(point: Point) -> [f64; 2] {
    [point.x.into(), point.y.into()]
}

/// Having no way is an answer; only bad input throws.
pub fn or_reason(answer: std::result::Result<Vec<f64>, Error>) -> Result<Vec<f64>> {
    match answer {
        Err(Error::NoPath(reason)) => Ok(vec![reason_index(reason)]),
        other => Ok(other?),
    }
}

/// Seven figures, then the waypoints, then the steps.
pub fn path(path: &Path) -> Vec<f64> {
    let [x, y] = pair(path.goal());
    let shortfall = path.shortfall().map_or(-1.0, reason_index);
    let (expanded, waypoints) = (path.expanded() as f64, path.waypoints());
    let mut list =
        vec![path.cost(), path.length(), expanded, shortfall, x, y, waypoints.len() as f64];
    for point in waypoints.iter().copied().chain(path.steps()) {
        list.extend_from_slice(&pair(point));
    }
    list
}
