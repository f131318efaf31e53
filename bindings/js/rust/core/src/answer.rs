//! Answers as lists of numbers. A list of one number is the reason why there is no way.

use tilepath::{Error, NoPath, Path, Point, TurnPlan, Walk};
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

pub fn pairs(points: impl IntoIterator<Item = Point>) -> Vec<f64> {
    points.into_iter().flat_map(pair).collect()
}

/// As [`or_reason`], for an answer that is an object.
pub fn or_none<T>(answer: std::result::Result<T, Error>) -> Result<Option<T>> {
    match answer {
        Err(Error::NoPath(_)) => Ok(None),
        other => Ok(Some(other?)),
    }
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

/// Adds a list, after its length.
fn add_part(list: &mut Vec<f64>, part: &[f64]) {
    list.push(part.len() as f64);
    list.extend_from_slice(part);
}

/// The turns and the points left, then the whole path and each move as parts.
pub fn plan(plan: &TurnPlan) -> Vec<f64> {
    let mut list = vec![plan.turns() as f64, plan.left()];
    for part in [plan.path()].into_iter().chain(plan.moves()) {
        add_part(&mut list, &path(part));
    }
    list
}

/// Three figures, then the points between links as parts.
pub fn walk(walk: &Walk) -> Vec<f64> {
    let mut list = vec![walk.length(), walk.cost(), walk.shortfall().map_or(-1.0, reason_index)];
    for part in walk.parts() {
        add_part(&mut list, part.as_flattened());
    }
    list
}
