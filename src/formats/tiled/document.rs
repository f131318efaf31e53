//! A Tiled file as it is written. serde fills these from JSON, and `tmx` from XML.

use std::{collections::BTreeMap, fmt, sync::Arc};

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use crate::{
    Error,
    formats::editor::{Outline, Properties, Property, joined},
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
    pub staggeraxis: Option<String>,
    pub staggerindex: Option<String>,
    #[serde(default)]
    pub hexsidelength: f64,
    #[serde(skip)]
    pub is_first_version: bool,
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
    pub class: Option<String>,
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
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub text: Option<de::IgnoredAny>,
    pub polygon: Option<Vec<Corner>>,
    pub polyline: Option<Vec<Corner>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Corner {
    pub x: f64,
    pub y: f64,
}

impl Object {
    /// Its outline, if it says that it has one other than a rectangle.
    pub fn outline(&self) -> Option<Outline> {
        let mut corners = self.polygon.iter().chain(&self.polyline).flatten();
        if corners.any(|it| it.x.is_nan() || it.y.is_nan()) {
            let (x, y) = (self.x, self.y);
            let message = format!("the object at the pixel ({x}, {y}) has a point that is not X,Y");
            return Some(Outline::Unreadable(Arc::new(Error::invalid(message))));
        }
        let points = |corners: &[Corner]| corners.iter().map(|it| [it.x, it.y]).collect();
        let polygon = self.polygon.as_deref().map(|it| Outline::Polygon(points(it)));
        polygon
            .or_else(|| self.polyline.as_deref().map(|it| Outline::Polyline(points(it))))
            .or(self.ellipse.then_some(Outline::Ellipse))
            .or(self.capsule.then_some(Outline::Capsule))
            .or((self.point || self.text.is_some()).then_some(Outline::Empty))
    }
}

/// How a tileset's collision shapes are measured.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ShapeGrid {
    pub orientation: String,
    pub width: f64,
    pub height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Shapes {
    pub objects: Vec<Object>,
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
    pub tileheight: Option<f64>,
    pub tileoffset: Corner,
    pub tilerendersize: String,
    pub fillmode: String,
    pub grid: ShapeGrid,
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
    /// The size of a picture of its own, and of the part of it that is used.
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub objectgroup: Option<Shapes>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub class: Option<String>,
    #[serde(deserialize_with = "properties")]
    pub properties: Properties,
}

#[derive(Deserialize)]
pub(super) struct OldProperties(#[serde(deserialize_with = "properties")] pub Properties);

/// A property, or a member of a project's class.
#[derive(Deserialize)]
pub(super) struct Member {
    name: String,
    #[serde(default = "no_value")]
    value: Value,
    #[serde(alias = "propertyType")]
    propertytype: Option<String>,
}

fn no_value() -> Value {
    Value::String(String::new())
}

/// Reads a list of names and values or, as before Tiled 1.2, an object.
fn properties<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Properties, D::Error> {
    let members = match Value::deserialize(deserializer)? {
        list @ Value::Array(_) => Vec::deserialize(list).map_err(de::Error::custom)?,
        value => vec![Member { name: String::new(), value, propertytype: None }],
    };
    from_members(members).map_err(de::Error::custom)
}

pub(super) fn from_members(members: Vec<Member>) -> Result<Properties, Error> {
    let mut found = Properties::default();
    for Member { name, value, propertytype } in members {
        let name = joined("", '.', &name)?;
        let is_class = value.is_object();
        flatten(name.clone(), value, &mut found)?;
        match propertytype {
            Some(class) if is_class => found.set_class(&name, &class),
            Some(kind) => found.set_enum(&name, &kind),
            None => {}
        }
    }
    Ok(found)
}

fn flatten(name: String, value: Value, found: &mut Properties) -> Result<(), Error> {
    if let Value::Object(members) = value {
        return members
            .into_iter()
            .try_for_each(|(key, it)| flatten(joined(&name, '.', &key)?, it, found));
    }
    found.values.extend(Property::of_json(value).map(|property| (name, property)));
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
