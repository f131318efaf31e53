//! A walk's serde form.
//!
//! One that is more than its points and radius has a last field that the first form lacks. In a
//! format without field names, empty `points` are the [mark](crate::types::stored).

use std::sync::Arc;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, SeqAccess},
};

use super::{Jump, Walk, check_radius, check_reach};
use crate::{
    Error, NoPath, Point, Tiling,
    limits::check_number,
    map::Options,
    types::{
        stored::{Grown, Version, needed},
        vector::Vector,
    },
};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Walk")]
struct Stored {
    points: Vec<[f64; 2]>,
    radius: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    more: Option<More>,
}

#[derive(Serialize, Deserialize)]
struct More {
    version: Version<2>,
    /// Empty unless the first field is.
    points: Vec<[f64; 2]>,
    cost: f64,
    links: Vec<Jump>,
    shortfall: Option<NoPath>,
    begins_in_a_wall: bool,
    tiling: Tiling,
    options: Option<Options>,
    unblocked: Vec<Point>,
}

impl Serialize for Walk {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let is_plain = self.cost.to_bits() == self.length().to_bits()
            && self.jumps.is_empty()
            && self.options.is_none()
            && self.tiling == Tiling::Squares;
        let mut points = self.points.clone();
        let more = (!is_plain).then(|| More {
            version: Version,
            points: if to.is_human_readable() { Vec::new() } else { std::mem::take(&mut points) },
            cost: self.cost,
            links: self.jumps.clone(),
            shortfall: self.shortfall,
            begins_in_a_wall: self.begins_in_a_wall,
            tiling: self.tiling,
            options: self.options.as_deref().cloned(),
            unblocked: self.unblocked.clone(),
        });
        Stored { points, radius: self.radius, more }.serialize(to)
    }
}

impl<'de> Grown<'de> for Stored {
    const NAME: &'static str = "Walk";
    const FIELDS: &'static [&'static str] = &["points", "radius", "more"];

    fn in_order<A: SeqAccess<'de>>(mut fields: A) -> Result<Self, A::Error> {
        let points: Vec<[f64; 2]> = needed(&mut fields, "points")?;
        let radius = needed(&mut fields, "radius")?;
        let more = if points.is_empty() { fields.next_element()?.flatten() } else { None };
        Ok(Self { points, radius, more })
    }
}

impl<'de> Deserialize<'de> for Walk {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Stored::read(from)?.try_into().map_err(de::Error::custom)
    }
}

impl TryFrom<Stored> for Walk {
    type Error = Error;

    fn try_from(Stored { mut points, radius, mut more }: Stored) -> Result<Self, Error> {
        check_radius(radius)?;
        points.extend(more.iter_mut().flat_map(|more| more.points.drain(..)));
        points.iter().try_for_each(|&point| check_reach(point))?;
        if points.is_empty() {
            return Err(Error::invalid("the walk has no points; it needs at least its start"));
        }
        let walk = Self::through(points, radius);
        let Some(mut more) = more else { return Ok(Self { cost: walk.length(), ..walk }) };
        check_number("the cost", more.cost, 0.0, f64::MAX)?;
        let exits = more.links.iter().map(|it| it.exit);
        if ![0].into_iter().chain(exits).chain([walk.points.len()]).is_sorted_by(|a, b| a < b) {
            return Err(Error::invalid("the walk's links must lead to its points, in order"));
        }
        let mut tiles = more.links.iter().flat_map(|it| it.tiles);
        tiles.try_for_each(|tile| check_reach(Vector::from(tile).into()))?;
        more.unblocked.sort_unstable();
        Ok(Self {
            cost: more.cost,
            jumps: more.links,
            shortfall: more.shortfall,
            begins_in_a_wall: more.begins_in_a_wall,
            tiling: more.tiling,
            options: more.options.map(Arc::new),
            unblocked: more.unblocked,
            ..walk
        })
    }
}
