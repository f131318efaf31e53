//! A Tiled file as it is written. serde fills these from JSON, and `tmx` from XML.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use crate::{
    Error,
    formats::editor::{Properties, Property, joined},
};

#[derive(Deserialize)]
pub(super) struct Map {
    pub orientation: Option<String>,
    pub width: usize,
    pub height: usize,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(default)]
    pub skewx: f64,
    #[serde(default)]
    pub skewy: f64,
    #[serde(default)]
    pub infinite: bool,
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
    pub x: f64,
    pub y: f64,
    pub width: Option<usize>,
    pub height: Option<usize>,
    pub encoding: Option<String>,
    pub compression: Option<String>,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    pub data: Data,
}

pub(super) enum Data {
    Cells(Vec<u32>),
    Encoded(String),
}

/// What an object leaves out comes from its template.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// Tiled 1.9's word for the type.
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub template: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: Option<u32>,
    pub source: Option<String>,
    pub tilewidth: Option<f64>,
    pub tilecount: Option<u32>,
    pub objectalignment: Option<String>,
    pub tiles: Option<Tiles>,
    /// Where JSON kept the tiles' properties before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, OldProperties>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a list of tiles, each with its id and a list of properties")]
pub(super) enum Tiles {
    List(Vec<Tile>),
    /// Before Tiled 1.2.
    ById(BTreeMap<String, Tile>),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

#[derive(Deserialize)]
pub(super) struct OldProperties(#[serde(deserialize_with = "properties")] pub Properties);

/// Reads a list of names and values or, as before Tiled 1.2, an object.
fn properties<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Properties, D::Error> {
    #[derive(Deserialize)]
    struct Named {
        name: String,
        #[serde(default)]
        value: Value,
    }

    let mut found = Properties::new();
    let members = match Value::deserialize(deserializer)? {
        list @ Value::Array(_) => {
            let list = Vec::<Named>::deserialize(list).map_err(de::Error::custom)?;
            Value::Object(list.into_iter().map(|named| (named.name, named.value)).collect())
        }
        other => other,
    };
    flatten(String::new(), members, &mut found).map_err(de::Error::custom)?;
    Ok(found)
}

fn flatten(name: String, value: Value, found: &mut Properties) -> Result<(), Error> {
    let property = match value {
        Value::Bool(truth) => Some(Property::Bool(truth)),
        Value::Number(number) => number.as_f64().map(Property::Number),
        Value::String(text) => Some(Property::Text(text)),
        Value::Object(members) => {
            let mut members = members.into_iter();
            return members.try_for_each(|(key, it)| flatten(joined(&name, '.', &key)?, it, found));
        }
        Value::Null | Value::Array(_) => None,
    };
    found.extend(property.map(|property| (name, property)));
    Ok(())
}

/// By hand, as an untagged enum would first copy each cell into 32 bytes.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> de::Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tile ids, or a string of base64")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Encoded(text.to_owned()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, cells: A) -> Result<Data, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(cells)).map(Data::Cells)
    }
}
