//! What the saved forms share, so that they can grow and old data still opens.
//!
//! A form grows by one last field, which begins with a version. A format without field names, such
//! as postcard, cannot tell whether that field is there. So the writer also puts a *mark*, a value
//! that is otherwise impossible, in a field of the first form.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};

/// Is written as its number, and refuses any other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Version<const NUMBER: u32>;

impl<const NUMBER: u32> Serialize for Version<NUMBER> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(NUMBER)
    }
}

impl<'de, const NUMBER: u32> Deserialize<'de> for Version<NUMBER> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match u32::deserialize(from)? {
            number if number == NUMBER => Ok(Self),
            other => Err(de::Error::custom(format!(
                "this was saved in version {other} of its form; this library reads up to {NUMBER}"
            ))),
        }
    }
}

/// A struct that has grown. Its derived `Deserialize` serves where fields have names.
pub(crate) trait Grown<'de>: Deserialize<'de> {
    const NAME: &'static str;
    const FIELDS: &'static [&'static str];

    /// Reads fields that have no names, and those added since the first form only after a mark.
    fn in_order<A: SeqAccess<'de>>(fields: A) -> Result<Self, A::Error>;

    fn read<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct(Self::NAME, Self::FIELDS, Fields(PhantomData))
    }
}

/// The next field, which must be there.
pub(crate) fn needed<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    fields: &mut A,
    name: &'static str,
) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| de::Error::missing_field(name))
}

struct Fields<T>(PhantomData<T>);

impl<'de, T: Grown<'de>> Visitor<'de> for Fields<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}", T::NAME.to_lowercase())
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::in_order(fields)
    }
}
