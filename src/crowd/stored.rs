//! A crowd's serde form. Its fields are left out: they follow from the map and the goals.

use serde::{Deserialize, Serialize, Serializer};

use super::{Crowd, Member, Unit, roam::Unrest};
use crate::{Error, Point};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Crowd")]
pub(super) struct Stored {
    random: u64,
    next_unit: u64,
    units: Vec<StoredUnit>,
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

impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let units = self.members.iter().map(|(&unit, member)| {
            let Member { at, goal, immovable, waited, rank, unrest } = *member;
            StoredUnit { unit, at, goal, immovable, waited, rank, unrest }
        });
        Stored { random: self.random.0, next_unit: self.next_unit, units: units.collect() }
            .serialize(serializer)
    }
}

impl TryFrom<Stored> for Crowd {
    type Error = Error;

    fn try_from(Stored { random, next_unit, units }: Stored) -> Result<Self, Error> {
        let mut crowd = Self { next_unit, ..Self::new(random) };
        for StoredUnit { unit, at, goal, immovable, waited, rank, unrest } in units {
            if unit.0 >= next_unit {
                return Err(Error::invalid(format!(
                    "{unit} is listed, but next_unit is {next_unit}; it must be above them all"
                )));
            }
            let member = Member { at, goal, immovable, waited, rank, unrest };
            if crowd.members.insert(unit, member).is_some() {
                return Err(Error::invalid(format!("{unit} is listed twice")));
            }
            crowd.check_vacant(at)?;
            crowd.places.insert(at, unit);
        }
        Ok(crowd)
    }
}
