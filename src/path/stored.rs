//! A path's serde form.
//!
//! A path on squares that do not wrap has only the fields of the first form. Any other leaves
//! `waypoints` empty, as its [mark](crate::types::stored), and has them in `shaped`. The query's
//! options come last of all, from version 3.

use std::sync::Arc;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, SeqAccess},
};

use super::{Path, Polyline, Way};
use crate::{
    Error, NoPath, Point, Rect, Tiling, Wrap, limits,
    map::{Geometry, Options, Rules},
    types::stored::{Grown, needed},
};

const WITHOUT_OPTIONS: u32 = 2;
const VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path")]
struct Stored {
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    options: Option<Options>,
}

/// A route on tiles that are not squares, or on a map that wraps.
#[derive(Serialize, Deserialize)]
struct Shaped {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    waypoints: Vec<Point>,
    /// None for squares. The names of hexagons are those of their layouts.
    #[serde(rename = "hex")]
    tiling: Option<Tiling>,
    seam: Option<Seam>,
}

/// The shape of a map that wraps.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Seam {
    wrap: Wrap,
    bounds: Rect,
    floors: usize,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        known @ (WITHOUT_OPTIONS | VERSION) => Ok(known),
        other => Err(de::Error::custom(format!(
            "the path was saved in version {other} of its form; this library reads up to {VERSION}"
        ))),
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { polyline, cost, goal, shortfall, unblocked, options, .. } = self.clone();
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
        let is_marked = !geometry.is_plain() || options.is_some() && !to.is_human_readable();
        let shaped = is_marked.then(|| Shaped {
            version: if options.is_some() { VERSION } else { WITHOUT_OPTIONS },
            waypoints: std::mem::take(&mut waypoints),
            tiling: Some(geometry.whole.tiling).filter(|&it| it != Tiling::Squares),
            seam: Seam::of(&geometry),
        });
        Stored {
            waypoints,
            cost,
            links,
            four_way_legs,
            goal: Some(goal),
            shortfall,
            unblocked,
            shaped,
            options: options.map(Arc::unwrap_or_clone),
        }
        .serialize(to)
    }
}

impl Seam {
    pub(crate) fn of(geometry: &Geometry) -> Option<Self> {
        let bounds = geometry.whole.bounds;
        geometry.whole.wrap.map(|wrap| Self {
            wrap,
            bounds,
            floors: geometry.floor(bounds.max) as usize + 1,
        })
    }

    /// The geometry that was saved, in its [form for paths](Geometry::for_paths).
    pub(crate) fn geometry(seam: Option<Self>, tiling: Tiling) -> Result<Geometry, Error> {
        let Some(Self { wrap, bounds, floors }) = seam else {
            return Ok(Geometry::default().shaped(tiling, None));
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
        let geometry = Geometry::new(bounds, floor_height as i32).shaped(tiling, Some(wrap));
        Rules { tiling, wrap: Some(wrap), ..Rules::default() }.check(&geometry)?;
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
        if stored.shaped.as_ref().is_some_and(|it| it.version == VERSION)
            && stored.options.is_none()
        {
            return Err(Error::invalid(format!(
                "a path of version {VERSION} must have its options"
            )));
        }
        let (waypoints, geometry) = match &stored.shaped {
            Some(shaped) => {
                (&shaped.waypoints, Seam::geometry(shaped.seam, shaped.tiling.unwrap_or_default())?)
            }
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
                if way == Way::FourWayLine {
                    Way::line(geometry.whole.tiling.has_corners())
                } else {
                    way
                },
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
            options: stored.options.map(Arc::new),
            ..Self::new(polyline, stored.cost)
        })
    }
}

impl<'de> Deserialize<'de> for Path {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Stored::read(from)?.try_into().map_err(de::Error::custom)
    }
}

impl<'de> Grown<'de> for Stored {
    const NAME: &'static str = "Path";
    const FIELDS: &'static [&'static str] = &[
        "waypoints",
        "cost",
        "links",
        "four_way_legs",
        "goal",
        "shortfall",
        "unblocked",
        "shaped",
        "options",
    ];

    fn in_order<A: SeqAccess<'de>>(mut fields: A) -> Result<Self, A::Error> {
        let waypoints: Vec<Point> = needed(&mut fields, "waypoints")?;
        let mut stored = Self {
            cost: needed(&mut fields, "cost")?,
            links: fields.next_element()?.unwrap_or_default(),
            four_way_legs: fields.next_element()?.unwrap_or_default(),
            goal: fields.next_element()?.flatten(),
            shortfall: fields.next_element()?.flatten(),
            unblocked: fields.next_element()?.flatten(),
            shaped: if waypoints.is_empty() { fields.next_element()?.flatten() } else { None },
            options: None,
            waypoints,
        };
        if stored.shaped.as_ref().is_some_and(|it| it.version > WITHOUT_OPTIONS) {
            stored.options = needed(&mut fields, "options")?;
        }
        Ok(stored)
    }
}
