//! A grid's serde form: `{"origin": [x, y], "rows": [[tile, ..], ..]}`.
//!
//! Text formats may also give the rows alone, leave out the origin, or write a row of characters
//! as a string. A grid with floors, or with a level's tiling or thin walls, has a third field.

use std::{fmt, marker::PhantomData, sync::Arc};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        self, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor,
        value::MapAccessDeserializer,
    },
    ser::SerializeStruct,
};

use super::{Grid, RowBuilder};
use crate::{
    Floors, Point,
    map::Fixtures,
    types::stored::{Grown, Version, needed},
};

/// What the first form lacks.
#[derive(Serialize, Deserialize)]
struct Shape {
    version: Version<1>,
    origin: Point,
    floors: usize,
    fixtures: Option<Fixtures>,
}

/// The origin that says, in a format without field names, that a [`Shape`] follows.
const MARK: Point = Point::new(i32::MIN, i32::MIN);

/// A grid, to be saved as having this many floors.
pub(super) struct Written<'a, T> {
    pub(super) grid: &'a Grid<T>,
    pub(super) floors: usize,
}

impl<T: Serialize> Serialize for Written<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (origin, floors) = (self.grid.bounds.min, self.floors);
        let fixtures = self.grid.fixtures.as_ref().map(|it| it.within(self.grid.bounds));
        let fixtures = fixtures.filter(|it| *it != Fixtures::default());
        let has_shape = floors > 1 || fixtures.is_some();
        let is_marked = has_shape && !serializer.is_human_readable();
        let mut fields = serializer.serialize_struct("Grid", 2 + usize::from(has_shape))?;
        fields.serialize_field("origin", if is_marked { &MARK } else { &origin })?;
        fields.serialize_field("rows", &self.grid.rows().collect::<Vec<&[T]>>())?;
        if has_shape {
            let shape = Shape { version: Version, origin, floors, fixtures };
            fields.serialize_field("shape", &Some(shape))?;
        }
        fields.end()
    }
}

impl<T: Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let floors = self.geometry().floor(self.bounds.max) as usize + 1;
        Written { grid: self, floors }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(GridVisitor(PhantomData))
        } else {
            Stored::read(deserializer)?.into_grid()
        }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Grid", bound = "T: Deserialize<'de>")]
struct Stored<T> {
    #[serde(default)]
    origin: Point,
    rows: Rows<T>,
    #[serde(default)]
    shape: Option<Shape>,
}

#[derive(Deserialize)]
#[serde(transparent, bound = "T: Deserialize<'de>")]
struct Rows<T>(#[serde(deserialize_with = "rows")] Grid<T>);

impl<'de, T: Deserialize<'de>> Grown<'de> for Stored<T> {
    const NAME: &'static str = "Grid";
    const FIELDS: &'static [&'static str] = &["origin", "rows", "shape"];

    fn in_order<A: SeqAccess<'de>>(mut fields: A) -> Result<Self, A::Error> {
        let (origin, rows) = (needed(&mut fields, "origin")?, needed(&mut fields, "rows")?);
        let shape = if origin == MARK { needed(&mut fields, "shape")? } else { None };
        Ok(Self { origin, rows, shape })
    }
}

impl<T> Stored<T> {
    fn into_grid<E: de::Error>(self) -> Result<Grid<T>, E> {
        let Some(Shape { origin, floors, fixtures, .. }) = self.shape else {
            return self.rows.0.with_origin(self.origin).map_err(E::custom);
        };
        let grid = self.rows.0.with_origin(origin).map_err(E::custom)?;
        let floors = Floors::dividing(Grid { fixtures: fixtures.map(Arc::new), ..grid }, floors);
        floors.map(|it| it.0).map_err(E::custom)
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
