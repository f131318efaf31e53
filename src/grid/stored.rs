//! A grid's serde form: `{"origin": [x, y], "rows": [[tile, ..], ..]}`.
//!
//! Text formats may also give the rows alone, leave out the origin, or write a row of characters
//! as a string.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        self, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor,
        value::MapAccessDeserializer,
    },
    ser::SerializeStruct,
};

use super::{Grid, RowBuilder};
use crate::Point;

impl<T: Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Grid", 2)?;
        fields.serialize_field("origin", &self.bounds.min)?;
        fields.serialize_field("rows", &self.rows().collect::<Vec<&[T]>>())?;
        fields.end()
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(GridVisitor(PhantomData))
        } else {
            Stored::deserialize(deserializer)?.into_grid()
        }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Grid", bound = "T: Deserialize<'de>")]
struct Stored<T> {
    #[serde(default)]
    origin: Point,
    #[serde(deserialize_with = "rows")]
    rows: Grid<T>,
}

impl<T> Stored<T> {
    fn into_grid<E: de::Error>(self) -> Result<Grid<T>, E> {
        self.rows.with_origin(self.origin).map_err(E::custom)
    }
}

fn rows<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Grid<T>, D::Error> {
    deserializer.deserialize_seq(GridVisitor(PhantomData))
}

struct GridVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for GridVisitor<T> {
    type Value = Grid<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows, or an object with \"rows\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Grid<T>, A::Error> {
        let mut builder = RowBuilder::default();
        while rows.next_element_seed(Row(&mut builder))?.is_some() {}
        builder.finish().map_err(de::Error::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Grid<T>, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(fields))?.into_grid()
    }
}

/// Reads one row straight into the builder, so that an oversized map is refused as it arrives.
struct Row<'a, T>(&'a mut RowBuilder<T>);

impl<T> Row<'_, T> {
    fn push<E: de::Error>(self, tiles: impl Iterator<Item = Result<T, E>>) -> Result<(), E> {
        let mut fault = None;
        let pushed =
            self.0.push(tiles.map_while(|tile| tile.map_err(|error| fault = Some(error)).ok()));
        fault.map_or_else(|| pushed.map_err(E::custom), Err)
    }
}

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Row<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(self)
        } else {
            deserializer.deserialize_seq(self)
        }
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Row<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row: a list of tiles, or a string")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut tiles: A) -> Result<(), A::Error> {
        self.push(std::iter::from_fn(|| tiles.next_element().transpose()))
    }

    fn visit_str<E: de::Error>(self, row: &str) -> Result<(), E> {
        self.push(row.chars().map(|tile| T::deserialize(tile.into_deserializer())))
    }
}
