//! A path's serde form.

use serde::{Deserialize, Serialize};

use super::{Path, Polyline, Way};
use crate::{Error, NoPath, Point, Rect, limits};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path")]
pub(super) struct Stored {
    waypoints: Vec<Point>,
    cost: f64,
    /// The legs that are links. Leg 0 leaves the first waypoint.
    #[serde(default)]
    links: Vec<usize>,
    /// The slanting legs that are walked without diagonal steps.
    #[serde(default)]
    four_way_legs: Vec<usize>,
    #[serde(default)]
    goal: Option<Point>,
    #[serde(default)]
    shortfall: Option<NoPath>,
    /// The tiles that units do not block, if not the goal alone.
    #[serde(default)]
    unblocked: Option<Vec<Point>>,
}

impl From<Path> for Stored {
    fn from(Path { polyline, cost, goal, shortfall, unblocked, .. }: Path) -> Self {
        let segments = |way: Way| {
            polyline
                .unusual
                .iter()
                .filter(|segment| segment.1 == way)
                .map(|segment| segment.0)
                .collect()
        };
        let (links, four_way_legs) = (segments(Way::Link), segments(Way::FourWayLine));
        Self {
            waypoints: polyline.waypoints,
            cost,
            links,
            four_way_legs,
            goal: Some(goal),
            shortfall,
            unblocked,
        }
    }
}

impl TryFrom<Stored> for Path {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self, Error> {
        let (&start, rest) = stored
            .waypoints
            .split_first()
            .ok_or_else(|| Error::invalid("a path needs a waypoint"))?;
        limits::check_number("a path's cost", stored.cost, 0.0, f64::MAX)?;
        let reach = limits::MAX_ORIGIN + limits::MAX_SIDE as i32;
        let all_maps = Rect::between((-reach, -reach), (reach, reach));
        if let Some(point) = stored.waypoints.iter().find(|&&point| !all_maps.contains(point)) {
            return Err(Error::TooLarge(format!("the waypoint {point} is outside any map")));
        }
        let mut ways = vec![Way::Line; rest.len()];
        for (segments, way) in
            [(&stored.four_way_legs, Way::FourWayLine), (&stored.links, Way::Link)]
        {
            for &segment in segments {
                *ways
                    .get_mut(segment)
                    .ok_or_else(|| Error::invalid(format!("the path has no leg {segment}")))? = way;
            }
        }
        let mut polyline = Polyline::new(start);
        rest.iter().zip(ways).for_each(|(&to, way)| polyline.push(to, way));
        let goal = stored.goal.unwrap_or(polyline.end());
        let mut unblocked = stored.unblocked;
        if let Some(tiles) = &mut unblocked {
            tiles.sort_unstable();
        }
        Ok(Self {
            goal,
            unblocked,
            shortfall: stored.shortfall,
            ..Self::new(polyline, stored.cost)
        })
    }
}
