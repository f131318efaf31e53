//! A crowd's serde form, and the readers of its older forms.
//!
//! The costs to the goals are left out, since they follow from the map. The first form had the
//! fields `random`, `next_unit` and `units`. The second added `bodies`, marked by a `next_unit` of
//! zero. The third has `state` in place of both lists, marked by the greatest `next_unit`.

use std::borrow::Cow;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, SeqAccess},
};

use super::{Body, Crowd, Joint, Member, Pace, Status, Target, Unit, size::check_size};
use crate::{
    Error, Point, Rect,
    types::stored::{Grown, Version, needed},
};

const MARK: u64 = u64::MAX;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Crowd")]
struct Stored<'a> {
    random: u64,
    next_unit: u64,
    #[serde(default, skip_serializing)]
    units: Option<Vec<FirstUnit>>,
    #[serde(default, skip_serializing)]
    bodies: Option<Bodies>,
    #[serde(default)]
    state: Option<Whole<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Whole<'a> {
    version: Version<3>,
    next_unit: u64,
    units: Vec<(Unit, Cow<'a, Member>)>,
    arrivals: Cow<'a, [Unit]>,
    is_at_rest: bool,
    joint: Cow<'a, Joint>,
}

#[derive(Deserialize)]
struct FirstUnit {
    unit: Unit,
    at: Point,
    #[serde(default)]
    goal: Option<Point>,
    #[serde(default)]
    immovable: bool,
    waited: u32,
    rank: u32,
    #[serde(default, rename = "unrest")]
    _unrest: Unrest,
}

/// Read only to get past it.
#[derive(Default, Deserialize)]
#[allow(dead_code, reason = "formats without field names need the fields to be listed")]
struct Unrest {
    strain: u16,
    roams: u8,
    last: Option<Point>,
}

#[derive(Deserialize)]
struct Bodies {
    #[serde(rename = "version")]
    _version: Version<2>,
    next_unit: u64,
    /// Those with a size or a speed.
    units: Vec<SecondBody>,
}

#[derive(Deserialize)]
struct SecondBody {
    unit: Unit,
    size: usize,
    speed: Option<f64>,
    debt: f64,
    seam: Option<Rect>,
}

impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let state = Some(Whole {
            version: Version,
            next_unit: self.next_unit,
            units: self.members.iter().map(|(&unit, it)| (unit, Cow::Borrowed(it))).collect(),
            arrivals: Cow::Borrowed(&self.arrivals),
            is_at_rest: self.is_at_rest,
            joint: Cow::Borrowed(&self.joint),
        });
        Stored { random: self.random.0, next_unit: MARK, state, ..Stored::default() }
            .serialize(serializer)
    }
}

impl Crowd {
    fn enrol(&mut self, unit: Unit, mut member: Member) -> Result<(), Error> {
        if unit.0 >= self.next_unit {
            return Err(Error::invalid(format!(
                "{unit} is listed, but next_unit is {}; it must be above them all",
                self.next_unit
            )));
        }
        member.goal = member.goal.map(|it| self.shared(it));
        match self.members.insert(unit, member) {
            Some(_) => Err(Error::invalid(format!("{unit} is listed twice"))),
            None => Ok(()),
        }
    }

    fn read_older(&mut self, units: Vec<FirstUnit>, bodies: Option<Bodies>) -> Result<(), Error> {
        self.next_unit = bodies.as_ref().map_or(self.next_unit, |bodies| bodies.next_unit);
        for FirstUnit { unit, at, goal, immovable, waited, rank, .. } in units {
            let goal = goal.map(Target::Tile);
            let mut member = Member { at, goal, immovable, waited, rank, ..Member::default() };
            member.start_afresh();
            self.enrol(unit, member)?;
        }
        for SecondBody { unit, size, speed, debt, seam } in
            bodies.into_iter().flat_map(|it| it.units)
        {
            let member = self.member_mut(unit)?;
            (member.body, member.pace) =
                (Body { size: check_size(size)?, seam }, Pace { speed, debt });
            member.body.check()?;
            if member.waited == 0 && member.covers_goal() {
                member.status = Status::Arrived;
            }
        }
        Ok(())
    }
}

impl TryFrom<Stored<'_>> for Crowd {
    type Error = Error;

    fn try_from(
        Stored { random, next_unit, units, bodies, state }: Stored<'_>,
    ) -> Result<Self, Error> {
        let mut crowd = Self { next_unit, ..Self::new(random) };
        if let Some(Whole { next_unit, units, arrivals, is_at_rest, joint, .. }) = state {
            (crowd.next_unit, crowd.is_at_rest) = (next_unit, is_at_rest);
            (crowd.arrivals, crowd.joint) = (arrivals.into_owned(), joint.into_owned());
            units.into_iter().try_for_each(|(unit, it)| crowd.enrol(unit, it.into_owned()))?;
        } else {
            crowd.read_older(
                units.ok_or_else(|| Error::invalid("missing field `units`"))?,
                bodies,
            )?;
        }
        for (&unit, member) in &crowd.members {
            member.body.check().and(member.pace.check())?;
            crowd.check_vacant(unit, member)?;
            crowd.places.extend(member.body.tiles(member.at).map(|tile| (tile, unit)));
        }
        Ok(crowd)
    }
}

impl<'de> Grown<'de> for Stored<'_> {
    const NAME: &'static str = "Crowd";
    const FIELDS: &'static [&'static str] = &["random", "next_unit", "units", "bodies", "state"];

    fn in_order<A: SeqAccess<'de>>(mut fields: A) -> Result<Self, A::Error> {
        let (random, next_unit) =
            (needed(&mut fields, "random")?, needed(&mut fields, "next_unit")?);
        let mut stored = Self { random, next_unit, ..Self::default() };
        if next_unit == MARK {
            stored.state = needed(&mut fields, "state")?;
        } else {
            let units: &Vec<FirstUnit> = stored.units.insert(needed(&mut fields, "units")?);
            if next_unit == 0 && !units.is_empty() {
                stored.bodies = fields.next_element()?.flatten();
            }
        }
        Ok(stored)
    }
}

impl<'de> Deserialize<'de> for Crowd {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Stored::read(from)?.try_into().map_err(de::Error::custom)
    }
}
