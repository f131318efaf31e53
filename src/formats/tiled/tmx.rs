//! Tiled's XML files: maps, tilesets and templates.

use super::{
    document::{Chunk, Data, Layer, Map, Object, Template, Tile, Tiles, Tileset},
    xml::Element,
};
use crate::{
    Error,
    formats::editor::{Properties, Property, joined},
};

pub(super) fn map(text: &str) -> Result<Map, Error> {
    let map = Element::parse(text, "map")?;
    Ok(Map {
        orientation: map.string("orientation"),
        width: map.required("width")?,
        height: map.required("height")?,
        tilewidth: map.required("tilewidth")?,
        tileheight: map.required("tileheight")?,
        skewx: map.number("skewx")?.unwrap_or(0.0),
        skewy: map.number("skewy")?.unwrap_or(0.0),
        infinite: map.flag("infinite").unwrap_or(false),
        tilesets: map.all("tileset").map(tileset_in).collect::<Result<_, _>>()?,
        layers: layers(map.children)?,
    })
}

pub(super) fn tileset(text: &str) -> Result<Tileset, Error> {
    tileset_in(&Element::parse(text, "tileset")?)
}

pub(super) fn template(text: &str) -> Result<Template, Error> {
    let template = Element::parse(text, "template")?;
    let only = template.all("object").next().ok_or_else(|| template.error("has no <object>"))?;
    let tileset = template.all("tileset").next().map(tileset_in).transpose()?;
    Ok(Template { object: object(only)?, tileset })
}

fn layers(elements: Vec<Element<'_>>) -> Result<Vec<Layer>, Error> {
    let kinds = ["layer", "objectgroup", "imagelayer", "group"];
    elements.into_iter().filter(|element| kinds.contains(&&*element.name)).map(layer).collect()
}

fn layer(mut element: Element<'_>) -> Result<Layer, Error> {
    let mut layer = Layer {
        kind: if element.name == "layer" { "tilelayer".to_owned() } else { element.name.clone() },
        name: element.string("name").unwrap_or_default(),
        visible: element.flag("visible"),
        offsetx: element.number("offsetx")?.unwrap_or(0.0),
        offsety: element.number("offsety")?.unwrap_or(0.0),
        properties: properties(&element)?,
        x: element.number("x")?.unwrap_or(0.0),
        y: element.number("y")?.unwrap_or(0.0),
        width: element.number("width")?,
        height: element.number("height")?,
        objects: element.all("object").map(object).collect::<Result<_, _>>()?,
        ..Layer::default()
    };
    if let Some(data) = element.children.iter_mut().find(|child| child.name == "data") {
        (layer.encoding, layer.compression) = (data.string("encoding"), data.string("compression"));
        let chunks = data.children.iter_mut().filter(|child| child.name == "chunk");
        layer.chunks = chunks.map(chunk).collect::<Result<_, _>>()?;
        layer.data = cells(data);
    }
    Ok(Layer { layers: layers(element.children)?, ..layer })
}

fn chunk(element: &mut Element<'_>) -> Result<Chunk, Error> {
    Ok(Chunk {
        x: element.required("x")?,
        y: element.required("y")?,
        width: element.required("width")?,
        height: element.required("height")?,
        data: cells(element).unwrap_or(Data::Cells(Vec::new())),
    })
}

fn cells(element: &mut Element<'_>) -> Option<Data> {
    if element.gids.is_empty() {
        let text = std::mem::take(&mut element.text);
        (!text.trim().is_empty()).then_some(Data::Encoded(text))
    } else {
        Some(Data::Cells(std::mem::take(&mut element.gids)))
    }
}

fn object(element: &Element<'_>) -> Result<Object, Error> {
    Ok(Object {
        name: element.string("name"),
        kind: element.string("type"),
        class: element.string("class"),
        x: element.number("x")?.unwrap_or(0.0),
        y: element.number("y")?.unwrap_or(0.0),
        width: element.number("width")?,
        height: element.number("height")?,
        rotation: element.number("rotation")?,
        gid: element.number("gid")?,
        template: element.string("template"),
    })
}

fn tileset_in(element: &Element<'_>) -> Result<Tileset, Error> {
    let tile = |tile: &Element<'_>| {
        let (kind, class) = (tile.string("type"), tile.string("class"));
        Ok(Tile { id: tile.required("id")?, kind, class, properties: properties(tile)? })
    };
    Ok(Tileset {
        firstgid: element.number("firstgid")?,
        source: element.string("source"),
        tilewidth: element.number("tilewidth")?,
        tilecount: element.number("tilecount")?,
        objectalignment: element.string("objectalignment"),
        tiles: Some(Tiles::List(element.all("tile").map(tile).collect::<Result<_, Error>>()?)),
        ..Tileset::default()
    })
}

fn properties(owner: &Element<'_>) -> Result<Properties, Error> {
    let mut found = Properties::new();
    gather("", owner, &mut found)?;
    Ok(found)
}

fn gather(class: &str, owner: &Element<'_>, found: &mut Properties) -> Result<(), Error> {
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name = joined(class, '.', property.get("name").unwrap_or(""))?;
        let value = match property.get("type") {
            Some("class" | "list") => {
                gather(&name, property, found)?;
                continue;
            }
            Some("int" | "float" | "object") => {
                Property::Number(property.number("value")?.unwrap_or(0.0))
            }
            Some("bool") => match property.get("value").unwrap_or("false") {
                "true" | "1" => Property::Bool(true),
                "false" | "0" => Property::Bool(false),
                other => Property::Text(other.to_owned()),
            },
            _ => Property::Text(property.get("value").unwrap_or(&property.text).to_owned()),
        };
        found.insert(name, value);
    }
    Ok(())
}
