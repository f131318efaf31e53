//! A crowd's serde form. Its searches are left out: they follow from the map and the goals.
//!
//! A crowd in which no unit has a size or a speed is written with no version. Any other has zero
//! for `next_unit`, which every older reader refuses beside a unit, and one last field that begins
//! with a version. Formats without field names read that field only after such a zero.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};

use super::{
    Crowd, Member, Unit,
    body::{Body, check_size, check_speed},
    roam::Unrest,
};
use crate::{Error, Point, Rect, limits, walk::check_reach};

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Crowd")]
struct Stored {
    random: u64,
    next_unit: u64,
    units: Vec<StoredUnit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bodies: Option<Bodies>,
}

#[derive(Serialize, Deserialize)]
struct StoredUnit {
    unit: Unit,
    at: Point,
    #[serde(default)]
    goal: Option<Point>,
    #[serde(default)]
    immovable: bool,
    waited: u32,
    rank: u32,
    #[serde(default)]
    unrest: Unrest,
}

#[derive(Serialize, Deserialize)]
struct Bodies {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    next_unit: u64,
    /// Those with a size or a speed.
    units: Vec<StoredBody>,
}

#[derive(Serialize, Deserialize)]
struct StoredBody {
    unit: Unit,
    size: usize,
    speed: Option<f64>,
    debt: f64,
    seam: Option<Rect>,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        VERSION => Ok(VERSION),
        other => Err(de::Error::custom(format!(
            "the crowd was saved in version {other} of its form; this library reads up to {VERSION}"
        ))),
    }
}

impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut units, mut bodies) = (Vec::with_capacity(self.len()), Vec::new());
        for (&unit, &Member { at, goal, immovable, waited, rank, unrest, body }) in &self.members {
            units.push(StoredUnit { unit, at, goal, immovable, waited, rank, unrest });
            let Body { size, speed, debt, seam } = body;
            bodies.extend((body != Body::PLAIN).then_some(StoredBody {
                unit,
                size: size.into(),
                speed,
                debt,
                seam,
            }));
        }
        let bodies = (!bodies.is_empty()).then_some(Bodies {
            version: VERSION,
            next_unit: self.next_unit,
            units: bodies,
        });
        let next_unit = if bodies.is_some() { 0 } else { self.next_unit };
        Stored { random: self.random.0, next_unit, units, bodies }.serialize(serializer)
    }
}

impl StoredBody {
    fn checked(&self) -> Result<Body, Error> {
        check_speed(self.speed)?;
        let most = self.speed.map_or(0.0, |_| f64::MAX);
        limits::check_number("what a unit has yet to pay", self.debt, -most, most)?;
        if let Some(bounds) = self.seam {
            limits::check_size(bounds.width(), bounds.height())?;
            check_reach([bounds.min.x.into(), bounds.min.y.into()])?;
        }
        Ok(Body {
            size: check_size(self.size)?,
            speed: self.speed,
            debt: self.debt,
            seam: self.seam,
        })
    }
}

impl TryFrom<Stored> for Crowd {
    type Error = Error;

    fn try_from(Stored { random, next_unit, units, bodies }: Stored) -> Result<Self, Error> {
        let next_unit = bodies.as_ref().map_or(next_unit, |bodies| bodies.next_unit);
        let mut crowd = Self { next_unit, ..Self::new(random) };
        for StoredUnit { unit, at, goal, immovable, waited, rank, unrest } in units {
            if unit.0 >= next_unit {
                return Err(Error::invalid(format!(
                    "{unit} is listed, but next_unit is {next_unit}; it must be above them all"
                )));
            }
            let member = Member { at, goal, immovable, waited, rank, unrest, body: Body::PLAIN };
            if crowd.members.insert(unit, member).is_some() {
                return Err(Error::invalid(format!("{unit} is listed twice")));
            }
        }
        for body in bodies.iter().flat_map(|bodies| &bodies.units) {
            crowd.member_mut(body.unit)?.body = body.checked()?;
        }
        for (&unit, member) in &crowd.members {
            crowd.check_vacant(unit, member)?;
            crowd.places.extend(member.body.tiles(member.at).map(|tile| (tile, unit)));
        }
        Ok(crowd)
    }
}

impl<'de> Deserialize<'de> for Crowd {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const FIELDS: &[&str] = &["random", "next_unit", "units", "bodies"];
        from.deserialize_struct("Crowd", FIELDS, Fields)?.try_into().map_err(de::Error::custom)
    }
}

struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Stored;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a crowd")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Stored, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Stored, A::Error> {
        let missing = de::Error::missing_field;
        let random = fields.next_element()?.ok_or_else(|| missing("random"))?;
        let next_unit = fields.next_element()?.ok_or_else(|| missing("next_unit"))?;
        let units: Vec<StoredUnit> = fields.next_element()?.ok_or_else(|| missing("units"))?;
        let has_bodies = next_unit == 0 && !units.is_empty();
        let bodies = if has_bodies { fields.next_element()?.flatten() } else { None };
        Ok(Stored { random, next_unit, units, bodies })
    }
}
