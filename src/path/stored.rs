//! A path's serde form.
//!
//! A path on squares that do not wrap is written as it always was. Any other leaves `waypoints`
//! empty, which every older reader refuses, and adds one last field that begins with a version.
//! Formats without field names read that field only after an empty `waypoints`.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};

use super::{Path, Polyline, Way};
use crate::{
    Error, Hex, NoPath, Point, Rect, Wrap, limits,
    map::{Geometry, Rules},
};

const VERSION: u32 = 2;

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shaped: Option<Shaped>,
}

/// A route on hexagons, or on a map that wraps.
#[derive(Serialize, Deserialize)]
struct Shaped {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    waypoints: Vec<Point>,
    hex: Option<Hex>,
    seam: Option<Seam>,
}

#[derive(Serialize, Deserialize)]
struct Seam {
    wrap: Wrap,
    bounds: Rect,
    floors: usize,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(format!(
            "the path was saved in version {other} of its form; this library reads up to {VERSION}"
        ))),
    }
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
        let Polyline { mut waypoints, geometry, .. } = polyline;
        let (bounds, hex) = (geometry.whole.bounds, geometry.whole.hex);
        let floors = geometry.floor(bounds.max) as usize + 1;
        let seam = geometry.whole.wrap.map(|wrap| Seam { wrap, bounds, floors });
        let shaped = (!geometry.is_plain()).then(|| Shaped {
            version: VERSION,
            waypoints: std::mem::take(&mut waypoints),
            hex,
            seam,
        });
        Self {
            waypoints,
            cost,
            links,
            four_way_legs,
            goal: Some(goal),
            shortfall,
            unblocked,
            shaped,
        }
    }
}

impl Shaped {
    fn geometry(&self) -> Result<Geometry, Error> {
        let Some(Seam { wrap, bounds, floors }) = self.seam else {
            return Ok(Geometry::default().shaped(self.hex, None));
        };
        limits::check_size(bounds.width(), bounds.height())?;
        check_point(bounds.min, all_maps())?;
        if !bounds.height().is_multiple_of(floors) {
            return Err(Error::invalid(format!(
                "{} rows do not make {floors} floors",
                bounds.height()
            )));
        }
        let floor_height = if floors == 1 { 0 } else { bounds.height() / floors };
        let geometry = Geometry::new(bounds, floor_height as i32).shaped(self.hex, Some(wrap));
        Rules { hex: self.hex, wrap: Some(wrap), ..Rules::default() }.check(&geometry)?;
        Ok(geometry)
    }
}

fn all_maps() -> Rect {
    let reach = limits::MAX_ORIGIN + limits::MAX_SIDE as i32;
    Rect::between((-reach, -reach), (reach, reach))
}

fn check_point(point: Point, bounds: Rect) -> Result<(), Error> {
    if !all_maps().contains(point) {
        Err(Error::TooLarge(format!("the waypoint {point} is outside any map")))
    } else if bounds.contains(point) {
        Ok(())
    } else {
        Err(Error::Outside { point, bounds })
    }
}

impl TryFrom<Stored> for Path {
    type Error = Error;

    fn try_from(stored: Stored) -> Result<Self, Error> {
        let (waypoints, geometry) = match &stored.shaped {
            Some(shaped) => (&shaped.waypoints, shaped.geometry()?),
            None => (&stored.waypoints, Geometry::default()),
        };
        let (&start, rest) =
            waypoints.split_first().ok_or_else(|| Error::invalid("a path needs a waypoint"))?;
        limits::check_number("a path's cost", stored.cost, 0.0, f64::MAX)?;
        let bounds = geometry.whole.wrap.map_or(all_maps(), |_| geometry.whole.bounds);
        waypoints.iter().try_for_each(|&point| check_point(point, bounds))?;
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
        let mut polyline = Polyline::new(&geometry, start);
        for (&to, way) in rest.iter().zip(ways) {
            let (from, leg) = (polyline.end(), Rect::between(polyline.end(), to));
            // Its steps could otherwise be far more than any map has.
            if leg.width().max(leg.height()) > limits::MAX_SIDE {
                return Err(Error::TooLarge(format!(
                    "the leg from {from} to {to} fits no map; a side is at most {} tiles",
                    limits::MAX_SIDE
                )));
            } else if way != Way::Link && geometry.floor(from) != geometry.floor(to) {
                return Err(Error::invalid(format!(
                    "the leg from {from} to {to} changes floor without a link"
                )));
            }
            polyline.push(
                to,
                if way == Way::FourWayLine { Way::line(geometry.whole.hex.is_none()) } else { way },
            );
        }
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

impl<'de> Deserialize<'de> for Path {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const FIELDS: &[&str] = &[
            "waypoints",
            "cost",
            "links",
            "four_way_legs",
            "goal",
            "shortfall",
            "unblocked",
            "shaped",
        ];
        from.deserialize_struct("Path", FIELDS, Fields)?.try_into().map_err(de::Error::custom)
    }
}

struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Stored;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a path")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Stored, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Stored, A::Error> {
        let waypoints: Vec<Point> =
            fields.next_element()?.ok_or_else(|| de::Error::missing_field("waypoints"))?;
        Ok(Stored {
            cost: fields.next_element()?.ok_or_else(|| de::Error::missing_field("cost"))?,
            links: fields.next_element()?.unwrap_or_default(),
            four_way_legs: fields.next_element()?.unwrap_or_default(),
            goal: fields.next_element()?.flatten(),
            shortfall: fields.next_element()?.flatten(),
            unblocked: fields.next_element()?.flatten(),
            shaped: if waypoints.is_empty() { fields.next_element()?.flatten() } else { None },
            waypoints,
        })
    }
}
