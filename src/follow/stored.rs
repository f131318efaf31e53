//! A follower's serde form.
//!
//! One that keeps a query's options, goes across a seam or walks on diamonds has a last field that the first form
//! lacks. In a format without field names, empty `stops` are the [mark](crate::types::stored).

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, SeqAccess},
};

use super::{Follower, KeptQuery, Leg, Stop};
use crate::{
    Error, Rect, Tiling,
    limits::{MAX_SIDE, check_number},
    path::Seam,
    types::stored::{Grown, Version, needed},
    walk::{check_radius, check_reach},
};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Follower")]
struct Stored {
    stops: Vec<Stop>,
    share: f64,
    radius: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    more: Option<More>,
}

#[derive(Serialize, Deserialize)]
struct More {
    version: Version<2>,
    /// Empty unless the first field is.
    stops: Vec<Stop>,
    tiling: Tiling,
    seam: Option<Seam>,
    query: Option<KeptQuery>,
}

impl Serialize for Follower {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (mut stops, seam) = (self.stops.clone(), Seam::of(&self.geometry));
        let is_turned = self.radius.is_some() && self.geometry.whole.tiling != Tiling::Squares;
        let more = (seam.is_some() || self.query.is_some() || is_turned).then(|| More {
            version: Version,
            stops: if to.is_human_readable() { Vec::new() } else { std::mem::take(&mut stops) },
            tiling: self.geometry.whole.tiling,
            seam,
            query: self.query.clone(),
        });
        Stored { stops, share: self.share, radius: self.radius, more }.serialize(to)
    }
}

impl<'de> Grown<'de> for Stored {
    const NAME: &'static str = "Follower";
    const FIELDS: &'static [&'static str] = &["stops", "share", "radius", "more"];

    fn in_order<A: SeqAccess<'de>>(mut fields: A) -> Result<Self, A::Error> {
        let stops: Vec<Stop> = needed(&mut fields, "stops")?;
        let (share, radius) = (needed(&mut fields, "share")?, needed(&mut fields, "radius")?);
        let more = if stops.is_empty() { fields.next_element()?.flatten() } else { None };
        Ok(Self { stops, share, radius, more })
    }
}

impl<'de> Deserialize<'de> for Follower {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Stored::read(from)?.try_into().map_err(de::Error::custom)
    }
}

impl TryFrom<Stored> for Follower {
    type Error = Error;

    fn try_from(Stored { mut stops, share, radius, mut more }: Stored) -> Result<Self, Error> {
        check_radius(radius.unwrap_or(0.0))?;
        check_number("the share of a leg", share, 0.0, 1.0)?;
        stops.extend(more.iter_mut().flat_map(|more| more.stops.drain(..)));
        let tiling = more.as_ref().map_or(Tiling::Squares, |it| it.tiling);
        for stop in &mut stops {
            [stop.at, stop.tile.into()].into_iter().try_for_each(|it| check_reach(it.into()))?;
            check_number("the length of a leg", stop.offset.length(), 0.0, 2.0 * MAX_SIDE as f64)?;
            if let Leg::Slant(length) = stop.leg {
                check_number("the length of a step", length, 0.5, 2.0)?;
            }
            if radius.is_some() {
                // Only at the end of a link is the tile not simply the one under the position.
                let under = tiling.tile_under(stop.at);
                if !Rect::at(under).grown(2, 2).contains(stop.tile) {
                    stop.tile = under;
                }
            }
        }
        if stops.is_empty() {
            return Err(Error::invalid("the follower has no stops; it needs at least its end"));
        }
        stops.reverse();
        let mut follower = Self { share, ..Self::new(stops, radius) };
        if let Some(More { tiling, seam, query, .. }) = more {
            (follower.geometry, follower.query) = (Seam::geometry(seam, tiling)?, query);
            follower.query.iter_mut().for_each(|query| query.unblocked.sort_unstable());
        }
        Ok(follower)
    }
}
